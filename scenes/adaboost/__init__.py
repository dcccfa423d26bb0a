"""AdaBoost: each stump heeds the rows that the ones before it got wrong."""

from collections.abc import Mapping
from functools import cached_property
from math import isfinite
from typing import Annotated, ClassVar

from numpy.random import Generator

from splitviz.base.errors import InputError
from splitviz.data.dataset import Dataset
from splitviz.engine import Growth, criterion_named
from splitviz.engine.adaboost import Round
from splitviz.engine.criteria import FOR_CLASSES
from splitviz.lesson.by_hand import ByHand, Sheet
from splitviz.lesson.facts import Facts, by_feature, question_facts
from splitviz.lesson.options import Option
from splitviz.lesson.scene import Painter
from splitviz.lesson.split_scene import SplitScene
from splitviz.panels.plots.territories import needs_territories
from splitviz.panels.plots.thinning import drawn_rows
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.story.exercise import Ask
from splitviz.text.messages import message, sentences

from . import exercises, practice, script, sheet_figure
from .lesson import Lesson, classes_of, question_of
from .picture import Picture
from .terms import Terms, stumps
from .worksheet import Worksheet


# Not a TreeScene: a stump has no depth to limit, and the lesson starts from equal weights.
class AdaBoost(SplitScene, ByHand):
    """Fit stumps one after another, each to rows reweighted by the last one's mistakes, and let them vote."""

    question = message("Can stumps learn from mistakes?")
    default_data = "ten-points"
    hand_options: ClassVar[Mapping[str, object]] = {"criterion": None}
    story = practice.STORY

    trees: Annotated[int, Option("rounds of boosting, a stump each", "N", least=1, most=500)] = 20

    def load_dataset(self) -> Dataset:
        dataset = super().load_dataset()
        if not dataset.classes:
            raise InputError(
                f"AdaBoost predicts classes, but {dataset.target.name} is read as a number. "
                "Name another --y, or use the scene boost. If it has few values, add --task classification."
            )
        return dataset

    @cached_property
    def lesson(self) -> Lesson:
        return Lesson(self.dataset, self.growth, self.trees, drawn_rows(self.dataset))

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.lesson, self.words)

    def steps(self) -> list[Step]:
        return script.steps(self.lesson, self.terms)

    def quiz(self) -> list[Ask]:
        return exercises.quiz(self.lesson, self.terms)

    def painter(self, page: Page) -> Painter:
        return Picture(self.lesson, self.terms, page).paint

    @cached_property
    def _on_paper(self) -> Lesson:
        return Lesson(self.dataset, self.growth, practice.ROUNDS, drawn_rows(self.dataset))

    def practice_table(self, random: Generator, rows: int | None) -> Dataset:
        name = self.criterion if self.criterion in FOR_CLASSES else "gini"  # any other is refused later
        return practice.friendly_table(random, rows, Growth(criterion_named(name, 2), max_depth=1))

    def is_friendly(self) -> bool:
        return self.splits and practice.is_friendly(self._on_paper)

    def worksheet(self) -> Sheet:
        if not self.splits:
            raise InputError(f"There is no stump to find: {self.why_no_split}. Use other rows.")
        sheet = Worksheet(self._on_paper, self.words, self.criterion_name)
        return Sheet(sheet.briefing, sheet.exercises, sheet_figure.figures(self._on_paper, self.words))

    def notices(self) -> list[str]:
        if not self.splits:
            return super().notices()
        rings = message("A ring marks a mistake.") if self.lesson.has_few_mistakes else None
        key = sentences(message("A larger dot has more weight."), rings)
        notices = [key, *super().notices()]
        if self.lesson.has_vote and needs_territories(self.dataset):
            notices.append(message("A hollow marker shows which class leads in its region."))
        return notices

    def outcome(self) -> list[str]:
        lesson = self.lesson
        if not lesson.rounds:
            return ["the first stump is no better than chance"]
        phrases = [stumps(len(lesson.rounds)), f"training error {self.terms.rate(lesson.train_errors[-1])}"]
        if lesson.model.is_perfect:
            phrases.append("stopped, as the stump makes no mistake")
        elif lesson.model.refused:
            phrases.append("stopped, as the next stump is no better than chance")
        return phrases

    def facts(self, brief: bool) -> Facts:
        if not self.splits:
            return super().facts(brief) | {"rounds": [], "stopped": "no-split"}
        lesson, model = self.lesson, self.lesson.model
        stopped = "chance" if model.refused else None
        return super().facts(brief) | {
            "importances": by_feature(self.dataset, model.importances()),
            "rounds": list(map(self._round_facts, lesson.rounds, lesson.train_errors)),
            "stopped": "perfect" if model.is_perfect else stopped,
        }

    def _round_facts(self, fitted: Round, train: float) -> Facts:
        leaves = ({"prediction": self.dataset.written_classes[label]} for label in classes_of(fitted.stump))
        return question_facts(self.dataset, question_of(fitted.stump), leaves) | {
            "error": fitted.error,
            "alpha": fitted.alpha if isfinite(fitted.alpha) else None,  # JSON has no infinity
            "train": train,
        }
