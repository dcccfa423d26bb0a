"""What all the trees of a forest or a boosted model credit to each feature."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from splitviz.data.fitted import FittedBooster, FittedForest, ImportanceKind, Library
from splitviz.engine import Tree
from splitviz.engine.arrays import Floats, Ints
from splitviz.engine.scan import TIE
from splitviz.engine.tree import as_shares


@dataclass(frozen=True, eq=False)
class Ensemble:
    """A tree that earns nothing is left out of all but `trees` and `uses`."""

    trees: Sequence[Tree]
    is_forest: bool  # its trees' shares are averaged; a booster's credits are added up
    kind: ImportanceKind = "impurity"
    trees_a_round: int = 1
    library: Library | None = None  # if its own default is another measure

    @classmethod
    def of_fitted(cls, fitted: FittedForest | FittedBooster) -> "Ensemble":
        trees, kind = fitted.predictor.trees, fitted.importance_kind
        if isinstance(fitted, FittedForest):
            return cls(trees, is_forest=True, kind=kind)
        library = None if fitted.library == "scikit-learn" else fitted.library
        return cls(
            trees, is_forest=False, kind=kind, trees_a_round=len(fitted.predictor.start), library=library
        )

    @cached_property
    def _credits(self) -> Floats:
        return np.array([tree.credits() for tree in self.trees])

    @cached_property
    def earners(self) -> Ints:
        """The places of the trees that earn something."""
        return np.flatnonzero(self._credits.any(axis=1))

    @property
    def idle(self) -> int:
        return len(self.trees) - len(self.earners)

    @cached_property
    def first(self) -> int:
        """The place of the tree that is worked through."""
        if len(self.earners):
            return int(self.earners[0])
        return next(place for place, tree in enumerate(self.trees) if tree.root.split)

    @property
    def first_class(self) -> int:
        """The class that a booster's first tree scores. Of two, only the second is scored."""
        return self.first % self.trees_a_round if self.trees_a_round > 1 else 1

    @cached_property
    def amounts(self) -> Floats:
        """For each tree and feature, its share in a forest or its credit in a booster."""
        credits = self._credits[self.earners]
        return credits / credits.sum(axis=1, keepdims=True) if self.is_forest else credits

    @cached_property
    def running(self) -> Floats:
        """The average or the total of those, up to and including each tree."""
        totals = self.amounts.cumsum(axis=0)
        return totals / np.arange(1, len(totals) + 1)[:, None] if self.is_forest else totals

    @cached_property
    def importances(self) -> Floats:
        return as_shares(self.amounts.sum(axis=0))

    @cached_property
    def uses(self) -> Ints:
        return np.asarray(np.sum([tree.uses() for tree in self.trees], axis=0))

    @property
    def example(self) -> int:
        """The feature for which the first two trees are combined on screen. If it can be, both credit it."""
        totals, is_in_both = self.running[1], self.amounts[:2].all(axis=0)
        return int((totals * is_in_both if is_in_both.any() else totals).argmax())

    def extremes(self, feature: int) -> tuple[float, float]:
        own = self.amounts[:, feature]
        return float(own.min()), float(own.max())

    def wins(self, feature: int) -> int:
        """In how many trees no feature gets more."""
        return int((self.amounts[:, feature] * (1 + TIE) >= self.amounts.max(axis=1)).sum())

    @property
    def early_trees(self) -> int:
        """How many trees the first half of the rounds have."""
        return len(self.trees) // self.trees_a_round // 2 * self.trees_a_round

    @property
    def early_share(self) -> float:
        return float(self._credits[: self.early_trees].sum() / self._credits.sum())

    @cached_property
    def by_library(self) -> Floats:
        """The library's own default: XGBoost's average gain a split, scaled, or LightGBM's count."""
        if self.library == "xgboost":
            return as_shares(self._credits.sum(axis=0) / np.maximum(self.uses, 1))
        return self.uses.astype(np.float64)
