"""The records of a model that was fitted elsewhere. Its features are the dataset's, in the same order."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from splitviz.engine import Group, Tree
from splitviz.engine.arrays import Ints
from splitviz.engine.boosting import Boosted
from splitviz.engine.forest import Averaged

# What a split earns for its feature: the impurity that it removes, or a booster's own score for it.
ImportanceKind = Literal["impurity", "gain"]
Library = Literal["scikit-learn", "xgboost", "lightgbm"]


@dataclass(frozen=True)
class Model:
    """One tree, to be replayed."""

    tree: Tree  # wholly the model's own record: its rows, weights, impurities and predictions
    criterion: str
    supplied: Mapping[int, Group]  # by node id, the dataset's rows that reach it; there may be none
    weighted: bool  # its rows did not count one each: class or sample weights, or a bootstrap
    # Of a booster's tree, whose target is the residuals: what its values are steps in.
    steps_in: Literal["target", "score"] | None = None

    @cached_property
    def counts_differ(self) -> bool:
        return any(node.group.n != self.supplied[node.id].n for node in self.tree.nodes.values())

    @cached_property
    def stands_apart(self) -> bool:
        """Whether its record is not that of these rows: it had others, weights or a constraint."""
        if self.counts_differ or self.weighted:
            return True
        own = np.array([node.group.value for node in self.tree.nodes.values()])
        seen = np.array([self.supplied[node_id].value for node_id in self.tree.nodes])
        return not np.allclose(own, seen, rtol=1e-12, atol=1e-6 * np.ptp(own, axis=0).max())


@dataclass(frozen=True, eq=False, kw_only=True)
class FittedForest:
    name: str  # its class, such as ExtraTreesClassifier
    predictor: Averaged
    criterion: str
    inputs: int  # its own features, among which each one-hot piece of a column counts
    inputs_allowed: int  # of those, at each split
    random_cuts: bool  # a split tries one threshold a feature, picked at random
    # Works out the rows that each tree drew, by their places in the training table. None if each had all.
    picks: Callable[[], Sequence[Ints]] | None
    rows_fitted: int
    importance_kind: ImportanceKind = "impurity"


@dataclass(frozen=True, eq=False, kw_only=True)
class FittedBooster:
    """A node's value is its step, before the learning rate. Its count of rows may be unknown, and so 0."""

    name: str
    library: Library
    predictor: Boosted  # only the rounds that the model itself predicts with
    importance_kind: ImportanceKind
    rounds_fitted: int  # more, if it stopped early and went back to its best round
    knows_rate: bool = True  # if not, the rate is given as 1 and is already in the steps
    oddity: str = ""  # a setting, such as booster='dart', under which it does not just keep fitting residuals

    @property
    def stopped_early(self) -> bool:
        return len(self.predictor.stages) < self.rounds_fitted


Ensemble = FittedForest | FittedBooster
