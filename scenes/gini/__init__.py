"""Choosing a split by arithmetic."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, ClassVar

from numpy.random import Generator

from splitviz.base.errors import InputError
from splitviz.data.dataset import Dataset
from splitviz.data.request import Needs
from splitviz.lesson.by_hand import ByHand, Sheet
from splitviz.lesson.facts import Facts, cut_facts, search_facts
from splitviz.lesson.options import Option
from splitviz.lesson.practice import check_criterion
from splitviz.lesson.scene import Painter
from splitviz.lesson.split_scene import SplitScene
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.story.exercise import Ask
from splitviz.text.messages import message
from splitviz.words.paper_cuts import check_splits

from . import exercises, practice, script
from .lesson import Lesson
from .picture import Picture
from .terms import Terms
from .worksheet import Worksheet, cuts_to_work

_SEVEN_POINT_CUTS = ("x2<=1.7", "x1<=5.7", "x1<=8.25")


class Gini(SplitScene, ByHand):
    """Work out a few cuts' impurity term by term, compare them, and confirm with the full scan."""

    question = message("Which cut is best?")
    default_data = "seven-points"
    needs = Needs(most=2)
    hand_options: ClassVar[Mapping[str, object]] = {"criterion": None, "cut": ()}

    cut: Annotated[tuple[str, ...], Option("a cut to work out; repeat for more", '"x1<=5.7"')] = ()

    @property
    def typed_cuts(self) -> tuple[str, ...]:
        return self.cut

    @cached_property
    def lesson(self) -> Lesson:
        is_default = isinstance(self.data, str | None) and self.data in (None, self.default_data)
        is_whole = self.dataset.target.name == "class" and len(self.dataset.features) == 2
        usual = _SEVEN_POINT_CUTS if is_default and is_whole and self.min_samples_leaf == 1 else ()
        return Lesson(self.dataset, self.growth, self.tree, self.cut or usual)

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.lesson, self.words)

    def steps(self) -> list[Step]:
        return script.steps(self.lesson, self.terms)

    def quiz(self) -> list[Ask]:
        return exercises.quiz(self.lesson, self.terms)

    def practice_table(self, random: Generator, rows: int | None) -> Dataset:
        check_criterion(self.criterion, "classification")
        if self.cut:
            raise InputError("--cut names a cut of your own table, so a worksheet needs --data with it.")
        return practice.table(random, rows or practice.USUAL_ROWS)

    def is_friendly(self) -> bool:
        return self.splits and practice.is_friendly(self.lesson, cuts_to_work(self.lesson))

    def worksheet(self) -> Sheet:
        check_splits(self.dataset, self.tree)
        return Worksheet(self.lesson, self.words).sheet()

    def painter(self, page: Page) -> Painter:
        return Picture(self.lesson, self.terms, page).paint

    def facts(self, brief: bool) -> Facts:
        if not self.splits:
            return super().facts(brief) | {"cuts": [], "scan": []}
        return super().facts(brief) | {
            "cuts": [cut_facts(self.dataset, trial.cut) for trial in self.lesson.trials],
            "scan": search_facts(self.dataset, self.lesson.searches, brief),
        }
