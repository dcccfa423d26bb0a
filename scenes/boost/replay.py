"""The numbers of `boost` for a model fitted elsewhere. It may or may not have seen the rows supplied."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.data.fitted import FittedBooster
from splitviz.data.models.members import with_one_tree
from splitviz.engine import Node, Tree
from splitviz.engine.arrays import Floats
from splitviz.engine.questions import Question, Threshold
from splitviz.engine.scan import TIE

from .lesson import Lesson


@dataclass(frozen=True, eq=False)
class Replay(Lesson):
    """No rows are dealt. A node's value is the model's own step, and its count is of the rows supplied."""

    booster: FittedBooster

    @cached_property
    def column(self) -> int:
        """The commonest class's here, among those that have a tree with a split."""
        columns = range(len(self.model.start))
        splitting = [k for k in columns if any(stage.trees[k].root.split for stage in self.model.stages)]
        return max(splitting, key=lambda k: np.count_nonzero(self.dataset.y == k))

    @cached_property
    def members(self) -> dict[int, Dataset]:
        """For each slow round, its tree beside the residuals that it met."""
        width = len(self.model.start)
        return {n: with_one_tree(self.dataset, (n - 1) * width + self.column) for n in self.slow_rounds}

    def small_tree(self, number: int) -> Tree:
        model = self.members[number].model
        assert model
        return model.tree

    def fit(self, number: int) -> Floats | None:
        """A class's steps are added to a score, so they are not on the scale of its residuals."""
        if self.dataset.classes:
            return None
        return self.model.stages[number - 1].moves(self.dataset.x[self.shown_rows])[:, 0]

    @cached_property
    def far_predictions(self) -> Floats:
        """Numbers outside the range of the truths here: at the start, at the end, and the furthest of all."""
        stages, y = self.predictions(self.shown_rows), self.dataset.y
        numbers = np.concatenate([stages[0], stages[-1], [np.min(stages), np.max(stages)]])
        return np.asarray(numbers[(numbers < y.min()) | (numbers > y.max())])

    def marked_leaf(self, number: int) -> Node:
        """The one whose step is read out: it has the most rows."""
        return max(self.small_tree(number).leaves, key=lambda leaf: leaf.group.n)

    def _meaning(self, question: Question) -> tuple[object, ...]:
        """Two thresholds differ even if no row supplied lies between them."""
        threshold = question.threshold if isinstance(question, Threshold) else None
        return *super()._meaning(question), threshold

    @property
    def ends_higher(self) -> bool:
        return self._rises(0, self.rounds)

    @property
    def turns_up(self) -> bool:
        """Whether the error falls for some rounds, and ends clearly above that."""
        return self.lowest > 0 and self.ends_above_lowest

    def harms(self, number: int) -> bool:
        return self._rises(number - 1, number)

    def _rises(self, before: int, after: int) -> bool:
        errors = self.row_errors
        return errors[after] - errors[before] > TIE * errors[0]

    @property
    def quick_harmful(self) -> int:
        return sum(map(self.harms, self.quick_rounds))
