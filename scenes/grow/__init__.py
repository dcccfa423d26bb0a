"""The tree and its regions, growing side by side."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

from numpy.random import Generator

from splitviz.data.dataset import Dataset
from splitviz.lesson.by_hand import ByHand, Sheet
from splitviz.lesson.model_scenes import ReplayScene
from splitviz.lesson.practice import check_criterion
from splitviz.lesson.scene import Painter
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.story.exercise import Ask
from splitviz.text.messages import message
from splitviz.words.paper_cuts import check_splits

from . import exercises, practice, script
from .hand_growth import HandGrowth
from .lesson import Lesson
from .picture import picture_of
from .worksheet import Worksheet, check_depth


class Grow(ReplayScene, ByHand):
    """Grow a tree one greedy split at a time, beside the regions it cuts."""

    default_data = "paraboloid"
    needs_gap_notice = False  # its branches say where a gap goes
    hand_options: ClassVar[Mapping[str, object]] = {"criterion": None, "max_depth": 2}

    @property
    def question(self) -> str:
        if self.dataset.model:
            return message("How is this fitted tree built up?")
        return message("How does a tree grow?")

    @cached_property
    def lesson(self) -> Lesson:
        return Lesson(self.dataset, self.growth, self.tree)

    def steps(self) -> list[Step]:
        return script.steps(self.lesson, self.words)

    def quiz(self) -> list[Ask]:
        return exercises.quiz(self.lesson, self.words)

    def practice_table(self, random: Generator, rows: int | None) -> Dataset:
        check_criterion(self.criterion, "classification")
        check_depth(self.max_depth)
        return practice.table(random, rows or practice.USUAL_ROWS)

    def is_friendly(self) -> bool:
        return self.splits and practice.is_friendly(HandGrowth(self.lesson))

    def worksheet(self) -> Sheet:
        check_depth(self.max_depth)
        check_splits(self.dataset, self.tree)
        return Worksheet(HandGrowth(self.lesson), self.words, self.max_depth).sheet()

    def painter(self, page: Page) -> Painter:
        return picture_of(self.lesson, self.words, page).paint
