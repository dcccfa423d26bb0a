"""The play-tennis lesson."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, ClassVar, Literal

import numpy as np
from numpy.random import Generator

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_DEPTH
from splitviz.data.dataset import Dataset
from splitviz.data.request import Needs
from splitviz.engine import Tree, grow
from splitviz.engine.criteria import Entropy
from splitviz.engine.id3 import Id3
from splitviz.lesson.by_hand import ByHand, Sheet
from splitviz.lesson.data_scene import DataScene
from splitviz.lesson.facts import Facts, by_feature, tree_facts
from splitviz.lesson.lone_leaf import LoneLeaf, obstacle
from splitviz.lesson.options import Option
from splitviz.lesson.scene import Painter, Scene
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.story.exercise import Ask
from splitviz.text.messages import message

from . import exercises, practice, script
from .lesson import Lesson, branch_orders
from .picture import Picture
from .terms import Terms
from .worksheet import Worksheet

_SHORT_TABLE, _DEPTH_FOR_A_LONG_TABLE = 30, 2


# Not a SplitScene, whose options are CART's and would mean nothing here.
class PlayTennis(DataScene, ByHand):
    """Grow a tree by information gain, with a branch for each value, and read it as rules."""

    question = message("Which question tells us most?")
    default_data = "tennis"
    needs = Needs(usual=None)
    hand_options: ClassVar[Mapping[str, object]] = {"score": "gain", "max_depth": 2}
    story = practice.STORY

    score: Annotated[Literal["gain", "gain-ratio"], Option("what chooses a feature", group="Tree")] = "gain"
    max_depth: Annotated[
        int | None,
        Option(
            "the most questions from root to leaf, or none for a full tree "
            f"(default: {_DEPTH_FOR_A_LONG_TABLE}, or no limit on up to {_SHORT_TABLE} rows)",
            "N",
            "Tree",
            1,
            MAX_DEPTH,
            liftable=True,
        ),
    ] = None

    @property
    def criterion_name(self) -> str:
        return "entropy"

    @property
    def shows_points(self) -> bool:
        return False

    @cached_property
    def growth(self) -> Id3:
        dataset = self.dataset
        if not dataset.classes:
            raise InputError(
                f"ID3 predicts classes, but {dataset.target.name} is read as a number. "
                "Name another --y, or use the scene grow. If it has few values, add --task classification."
            )
        usual_depth = _DEPTH_FOR_A_LONG_TABLE if len(dataset) > _SHORT_TABLE else None
        return Id3(
            Entropy(len(dataset.classes)),
            max_depth=self.max_depth or usual_depth,
            values=branch_orders(dataset),
            by_ratio=self.score == "gain-ratio",
        )

    @cached_property
    def tree(self) -> Tree:
        return grow(self.dataset.x, self.dataset.y, self.growth)

    @cached_property
    def lesson(self) -> Lesson:
        return Lesson(self.dataset, self.growth, self.tree)

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.lesson, self.words)

    @property
    def _why_no_split(self) -> str:
        return obstacle(self.words, self.growth, self.tree.root.group)

    def stand_in(self) -> Scene | None:
        if self.tree.root.split:
            return None
        return LoneLeaf(words=self.words, leaf=self.tree.root, reason=self._why_no_split)

    def steps(self) -> list[Step]:
        return script.steps(self.lesson, self.terms)

    def quiz(self) -> list[Ask]:
        return exercises.quiz(self.lesson, self.terms)

    def painter(self, page: Page) -> Painter:
        return Picture(self.lesson, self.terms, page).paint

    def practice_table(self, random: Generator, rows: int | None) -> Dataset:
        return practice.journeys(random, rows or practice.USUAL_ROWS)

    def is_friendly(self) -> bool:
        return practice.is_friendly(self.lesson)

    def worksheet(self) -> Sheet:
        if not self.tree.root.split:
            raise InputError(f"There is nothing to split: {self._why_no_split}. Use another table.")
        return Worksheet(self.lesson, self.terms).sheet()

    def summary(self) -> list[str]:
        tree = self.tree
        if not tree.root.split:
            return [*super().summary(), f"nothing to split: {self._why_no_split}"]
        size = f"{len(tree.leaves):,} leaves, depth {tree.depth}"
        if self.lesson.limited_leaves:
            size += " (stopped by --max-depth)"
        return [*super().summary(), f"first split on {self.words.name(tree.root.split.feature)}", size]

    def facts(self, brief: bool) -> Facts:
        dataset = self.dataset
        gains, ratios = np.zeros((2, len(dataset.features)))
        for offer in self.lesson.root.offers if self.tree.root.split else ():
            gains[offer.feature], ratios[offer.feature] = offer.gain, offer.gain_ratio
        scores = {"gains": by_feature(dataset, gains), "gain_ratios": by_feature(dataset, ratios)}
        return super().facts(brief) | {"score": self.score} | scores | tree_facts(dataset, self.tree)
