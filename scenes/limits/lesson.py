"""The numbers of `limits`: trees on three tables that each defeat them in one way."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine import Growth, Node, Search, Split, Threshold, Tree, criterion_named, grow
from splitviz.engine.validation import mean_loss

BEYOND = 9.0  # an x past the trend's data
_STAIRCASE_DEPTH, _TREND_DEPTH = 6, 3


@dataclass(frozen=True)
class Stair:
    depth: int
    leaves: int
    error: float  # on fresh points


def _growth(dataset: Dataset, depth: int) -> Growth:
    return Growth(
        criterion_named("gini" if dataset.classes else "squared_error", len(dataset.classes)), depth
    )


def _grown(dataset: Dataset, depth: int) -> Tree:
    return grow(dataset.x, dataset.y, _growth(dataset, depth))


@dataclass(frozen=True, eq=False)
class Lesson:
    xor: Dataset
    diagonal: Dataset
    fresh: Dataset  # more points from the diagonal's source
    trend: Dataset

    @cached_property
    def xor_searches(self) -> list[Search]:
        return [_growth(self.xor, 1).search(self.xor.column(feature)) for feature in (0, 1)]

    @property
    def best_first_score(self) -> float:
        return min(search.best_score for search in self.xor_searches)

    @cached_property
    def greedy(self) -> Tree:
        return _grown(self.xor, 2)

    @cached_property
    def centred(self) -> Tree:
        """From a root that greed would not choose, at x1 = 0."""
        return self._starting_with(Threshold(feature=0, threshold=0.0))

    def _starting_with(self, first_cut: Threshold) -> Tree:
        """Under that cut, each half gets its own best split."""
        root = Split(first_cut, children=(1, 2))
        nodes = {0: replace(self.greedy.root, split=root)}
        for half_id, rows in root.part(self.xor.x, np.arange(len(self.xor))):
            stump = _grown(self.xor.take(rows), 1)
            assert stump.root.split
            split = replace(stump.root.split, children=(2 * half_id + 1, 2 * half_id + 2))
            nodes[half_id] = Node(half_id, 0, 1, stump.root.group, split)
            for leaf_id, leaf in zip(split.children, stump.leaves, strict=True):
                nodes[leaf_id] = Node(leaf_id, half_id, 2, leaf.group)
        return Tree(dict(sorted(nodes.items())), self.greedy.n_features)

    @property
    def greedy_error(self) -> float:
        return mean_loss(self.greedy, self.xor.x, self.xor.y)

    @property
    def centred_error(self) -> float:
        return mean_loss(self.centred, self.xor.x, self.xor.y)

    def error_after(self, first_cut: Threshold) -> float:
        return mean_loss(self._starting_with(first_cut), self.xor.x, self.xor.y)

    @cached_property
    def staircase(self) -> Tree:
        return _grown(self.diagonal, _STAIRCASE_DEPTH)

    @cached_property
    def stairs(self) -> list[Stair]:
        tops = map(self.staircase.to_depth, range(1, self.staircase.depth + 1))
        return [Stair(top.depth, len(top.leaves), mean_loss(top, self.fresh.x, self.fresh.y)) for top in tops]

    @cached_property
    def steps_up(self) -> Tree:
        """The tree on the trend."""
        return _grown(self.trend, _TREND_DEPTH)

    @property
    def flat_prediction(self) -> float:
        return self.steps_up.leaves[-1].group.prediction
