"""The numbers of a forest that the lesson grows itself."""

from dataclasses import dataclass
from functools import cached_property
from math import isqrt

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine import Growth, Node, Tree
from splitviz.engine.arrays import Ints
from splitviz.engine.forest import bootstrap, grow_trees
from splitviz.engine.scan import TIE

from .comparison import Comparison, compare
from .lesson import OTHER_TREES, Exhibit, Lesson
from .scorecard import Scorecard


def rival_features(dataset: Dataset, allowed: int) -> int:
    """For the forest to compare with: bagging or, beside bagging, Breiman's square root or third."""
    count = len(dataset.features)
    if allowed < count:
        return count
    return isqrt(count) if dataset.classes else max(count // 3, 1)


@dataclass(frozen=True, eq=False)
class Grown(Lesson):
    growth: Growth
    single_tree: Tree
    trees_wanted: int
    features_allowed: int
    seed: int
    compares: bool

    def _forest(self, size: int, allowed: int) -> Scorecard:
        x, y = self.dataset.x, self.dataset.y
        return Scorecard(self.dataset, grow_trees(x, y, self.growth, size, allowed, self.seed))

    @cached_property
    def scores(self) -> Scorecard:
        return self._forest(self.trees_wanted, self.features_allowed)

    @property
    def is_out_of_bag(self) -> bool:
        return True

    @property
    def allows_all(self) -> bool:
        return self.features_allowed == len(self.dataset.features)

    def draws(self, index: int) -> Ints:
        """How many times each row is in one tree's resample."""
        rows = bootstrap(len(self.dataset), self.seed, index, self.growth.weights(self.dataset.y))
        return np.bincount(rows, minlength=len(self.dataset))

    @cached_property
    def _resampled(self) -> list[Tree]:
        """Trees that differ from the single tree by their rows alone, with every feature allowed."""
        bagging = self.comparison.bagging.scores if self.comparison else self.scores
        if not (self.comparison or self.allows_all) or self.size < OTHER_TREES:
            bagging = self._forest(OTHER_TREES, len(self.dataset.features))
        return bagging.trees[:OTHER_TREES]

    @cached_property
    def lone_trees(self) -> list[Exhibit]:
        others = (
            Exhibit(tree, self.dataset, self.draws(index)) for index, tree in enumerate(self._resampled)
        )
        return [Exhibit(self.single_tree, self.dataset, None), *others]

    @cached_property
    def first(self) -> Exhibit:
        return Exhibit(self.trees[0], self.dataset, self.draws(0))

    def allowed_at(self, node: Node) -> tuple[int, ...] | None:
        return node.drawn

    @cached_property
    def resampling_matters(self) -> bool:
        x, usual = self.dataset.x, self.single_tree.predict(self.dataset.x)
        rounding = TIE * np.abs(usual).max()
        return any(np.abs(tree.predict(x) - usual).max() > rounding for tree in self._resampled)

    @cached_property
    def comparison(self) -> Comparison | None:
        if not self.compares:
            return None
        other = rival_features(self.dataset, self.features_allowed)
        forests = {self.features_allowed: self.scores, other: self._forest(self.size, other)}
        return compare(self.dataset, forests)
