"""The split scan on one feature."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, ClassVar

import numpy as np
from numpy.random import Generator

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_ROWS
from splitviz.data.dataset import Dataset
from splitviz.data.request import Needs
from splitviz.engine import Tree
from splitviz.engine.scan import Score, Thresholds
from splitviz.lesson.by_hand import ByHand, Sheet
from splitviz.lesson.facts import BRIEF_ROWS, Facts, cut_facts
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
from .worksheet import Worksheet


class OneD(SplitScene, ByHand):
    """Sweep a threshold across one feature and keep the split with the least error."""

    question = message("Where should the tree split?")
    default_data = "two-clusters"
    needs = Needs(most=1, usual=1, task="regression")
    hand_options: ClassVar[Mapping[str, object]] = {"criterion": None}

    cut: Annotated[tuple[str, ...], Option("a guess from the class; repeat for more", '"x<=0.2"')] = ()
    thresholds: Annotated[Thresholds, Option("try CART's midpoints, or an even grid")] = "midpoints"
    grid_points: Annotated[
        int | None, Option("points in the grid (default: the rows)", "N", least=3, most=MAX_ROWS)
    ] = None
    score: Annotated[Score, Option("weight each side by its size, or just add the two")] = "weighted"

    @property
    def typed_cuts(self) -> tuple[str, ...]:
        return self.cut

    @cached_property
    def lesson(self) -> Lesson:
        is_grid = self.thresholds == "grid"
        if self.grid_points and not is_grid:
            raise InputError("--grid-points sizes the grid, so it needs --thresholds grid.")
        if is_grid and self.dataset.features[0].kind == "category":
            raise InputError("A text feature has no scale for a grid to divide. Leave out --thresholds grid.")
        if is_grid and len(self.dataset) == 2 and not self.grid_points:
            raise InputError("A grid over two rows has no interior point. Add --grid-points 5.")
        return Lesson(self.dataset, self.growth, self.thresholds, self.grid_points, self.score, self.cut)

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.lesson, self.words)

    @property
    def tree(self) -> Tree:
        return self.lesson.tree

    @property
    def why_no_split(self) -> str:
        return script.grid_obstacle(self.lesson) or super().why_no_split

    def steps(self) -> list[Step]:
        return script.steps(self.lesson, self.terms)

    def quiz(self) -> list[Ask]:
        return exercises.quiz(self.lesson, self.terms)

    def practice_table(self, random: Generator, rows: int | None) -> Dataset:
        check_criterion(self.criterion, "regression")
        return practice.table(random, rows or practice.USUAL_ROWS)

    def is_friendly(self) -> bool:
        return self.splits and practice.is_friendly(self.lesson)

    def worksheet(self) -> Sheet:
        check_splits(self.dataset, self.tree)
        return Worksheet(self.lesson, self.words).sheet()

    def painter(self, page: Page) -> Painter:
        return Picture(self.lesson, self.terms, page).paint

    def facts(self, brief: bool) -> Facts:
        lesson, dataset = self.lesson, self.dataset
        facts = super().facts(brief) | {"thresholds": self.thresholds, "score": self.score}
        if not self.splits:
            return facts | {"scan": []}
        scan = lesson.scan
        shown = np.argsort(scan.scores, kind="stable")[:BRIEF_ROWS] if brief else range(len(scan))
        facts["scan"] = [cut_facts(dataset, lesson.lineup.cut(scan[index])) for index in shown]
        facts["cuts"] = [cut_facts(dataset, guess.cut) | {"score": guess.score} for guess in lesson.guesses]
        if lesson.is_variant:
            facts["cart"] = cut_facts(dataset, lesson.entrants[-1].cut)
        return facts
