"""The numbers of `forest`, whether it grows its trees or replays a model's."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine import Node, Tree
from splitviz.engine.arrays import Floats, Ints
from splitviz.engine.forest import votes
from splitviz.engine.scan import highest

from .comparison import Comparison
from .scorecard import Scorecard

OTHER_TREES = 3  # shown one by one, after the first
_DISAGREEMENT = 0.88  # the trees disagree more on the polled row than on this share of the others


class Exhibit(NamedTuple):
    """A tree that is drawn in full."""

    tree: Tree
    dataset: Dataset  # whose `model` is this tree, if the tree's own record is not of these rows
    draws: Ints | None  # how many times it drew each row; None to show each row once


@dataclass(frozen=True, eq=False)
class Lesson(ABC):
    dataset: Dataset
    pollable_rows: Ints

    @property
    @abstractmethod
    def scores(self) -> Scorecard: ...

    @property
    @abstractmethod
    def is_out_of_bag(self) -> bool:
        """Whether each tree's resample of these rows is known. If not, every tree judges every row."""

    @property
    @abstractmethod
    def lone_trees(self) -> list[Exhibit]:
        """Those that open the lesson."""

    @property
    @abstractmethod
    def first(self) -> Exhibit:
        """The forest's first tree."""

    @abstractmethod
    def allowed_at(self, node: Node) -> tuple[int, ...] | None:
        """The features that a split of the first tree could use, if that is known."""

    @property
    def comparison(self) -> Comparison | None:
        return None

    @property
    def trees(self) -> list[Tree]:
        return self.scores.trees

    @property
    def size(self) -> int:
        return len(self.trees)

    @cached_property
    def first_draw(self) -> tuple[int, int]:
        """How many rows it leaves out, and how many it repeats."""
        draws = self.first.draws
        assert draws is not None
        return int((draws == 0).sum()), int((draws > 1).sum())

    @cached_property
    def _polled(self) -> tuple[int, Floats]:
        points = self.dataset.x[self.pollable_rows]
        answers = np.array([votes(tree, points) for tree in self.trees])
        disagreement = answers.var(axis=0).reshape(len(points), -1).sum(axis=1)
        place = np.argsort(disagreement, kind="stable")[int(_DISAGREEMENT * len(points))]
        return int(self.pollable_rows[place]), answers[:, place].copy()

    @property
    def polled_row(self) -> int:
        """One on which the trees disagree more than on most."""
        return self._polled[0]

    @property
    def poll(self) -> tuple[Floats, Floats]:
        """That row's values, and each tree's vote on it."""
        return self.dataset.x[self.polled_row], self._polled[1]

    @cached_property
    def first_path(self) -> list[Node]:
        """Its way down the first tree."""
        return self.first.tree.path(self.poll[0])

    @property
    def answers(self) -> Floats:
        """Each tree's number for it, or its share for the class that leads."""
        return self.poll[1][:, self.leading_classes[0]] if self.dataset.classes else self.poll[1]

    @property
    def average_vote(self) -> float:
        """For classes, the largest average share."""
        return float(self.answers.mean())

    @cached_property
    def leading_classes(self) -> list[int]:
        return highest(self.poll[1].mean(axis=0))

    @property
    def prediction(self) -> float:
        """The forest's, for that row."""
        return self.leading_classes[0] if self.dataset.classes else self.average_vote
