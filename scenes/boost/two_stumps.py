"""The numbers of `boost` on paper: every row trains, and each of two rounds adds a stump."""

from dataclasses import dataclass
from functools import cached_property

from splitviz.data.dataset import Dataset
from splitviz.engine import Cut, Growth, Question, Rows, Tree
from splitviz.engine.arrays import Floats
from splitviz.engine.boosting import Boosted, boost
from splitviz.engine.search import cut_by

_ROUNDS = 2


@dataclass(frozen=True, eq=False)
class TwoStumps:
    """The target is a number. A list of stages starts with the one before any stump."""

    dataset: Dataset
    growth: Growth
    learning_rate: float

    @cached_property
    def model(self) -> Boosted:
        return boost(self.dataset.x, self.dataset.y, 0, self.growth, _ROUNDS, self.learning_rate)

    @property
    def start(self) -> float:
        return float(self.model.start[0])

    @property
    def stumps(self) -> list[Tree]:
        return self.model.trees

    @property
    def questions(self) -> list[Question]:
        """Of the stumps that have one."""
        return [stump.root.split.question for stump in self.stumps if stump.root.split]

    @property
    def is_a_curve(self) -> bool:
        """Whether the model is a step function of one number."""
        return [feature.kind for feature in self.dataset.features] == ["number"]

    @property
    def has_a_tie(self) -> bool:
        return any(stump.root.split.tied for stump in self.stumps if stump.root.split)

    @cached_property
    def predictions(self) -> list[Floats]:
        return [scores[:, 0] for scores in self.model.staged_scores(self.dataset.x)]

    @cached_property
    def residuals(self) -> list[Floats]:
        return [self.dataset.y - stage for stage in self.predictions]

    @property
    def errors(self) -> list[float]:
        return [self.model.loss.mean(self.dataset.y, stage[:, None]) for stage in self.predictions]

    def cut(self, question: Question, stage: int) -> Cut:
        """How any question would part the residuals of a stage."""
        rows = Rows(question.feature, self.dataset.x[:, question.feature], self.residuals[stage])
        return cut_by(question, rows, self.growth.criterion)
