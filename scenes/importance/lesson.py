"""The numbers of `importance`: what each split removes, and how the features rank."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.data.fitted import ImportanceKind
from splitviz.engine import Tree
from splitviz.engine.arrays import Floats, Ints
from splitviz.engine.scan import highest

from .drawn_tree import DrawnTree
from .ensemble import Ensemble

WORKED_SPLITS = 2
_CLEAR_LEAD = 0.005  # in importance
_WORTH_OF_A_USE = 4  # how much starker a counterexample is for each extra use of the lesser feature
_BROADLY = 0.7  # of the pairs


@dataclass(frozen=True, eq=False)
class Lesson:
    """The splits are those of the tree that is drawn. Importances and uses are the whole model's."""

    dataset: Dataset
    drawn: DrawnTree
    ensemble: Ensemble | None = None

    @property
    def tree(self) -> Tree:
        return self.drawn.tree

    @property
    def combined(self) -> Ensemble | None:
        """The ensemble, if it has a second tree to combine with the first."""
        return self.ensemble if self.ensemble and len(self.ensemble.earners) > 1 else None

    @property
    def averaged(self) -> Ensemble | None:
        """The same, if it is a forest, whose trees' shares are averaged."""
        return None if self.booster else self.combined

    @property
    def booster(self) -> Ensemble | None:
        return self.ensemble if self.ensemble and not self.ensemble.is_forest else None

    @property
    def kind(self) -> ImportanceKind:
        return self.ensemble.kind if self.ensemble else "impurity"

    @property
    def is_weighted(self) -> bool:
        """Whether the drawn tree's nodes are sized by a weight that is not their count of rows."""
        model = self.drawn.dataset.model
        return bool(self.tree.root.group.unweighted or (model and model.weighted))

    @cached_property
    def split_features(self) -> Ints:
        """The feature of each split, level by level."""
        return np.array([node.split.feature for node in self.tree.branches if node.split], dtype=np.intp)

    @cached_property
    def removed(self) -> Floats:
        """What each split earns for its feature."""
        return np.array([self.tree.credit(node) for node in self.tree.branches])

    @property
    def ties(self) -> int:
        return sum(node.split.tied for node in self.tree.branches if node.split)

    @cached_property
    def uses(self) -> Ints:
        return self.ensemble.uses if self.ensemble else self.tree.uses()

    @cached_property
    def importances(self) -> Floats:
        return self.ensemble.importances if self.ensemble else self.tree.importances()

    @property
    def totals(self) -> Floats:
        """Each feature's credit before any scaling: in all of a booster's trees, or else in the one drawn."""
        return np.asarray(self.booster.amounts.sum(axis=0)) if self.booster else self.tree.credits()

    @cached_property
    def ranking(self) -> list[int]:
        """The features, the most important first."""
        return list(map(int, np.argsort(-self.importances, kind="stable")))

    @property
    def leaders(self) -> list[int]:
        return highest(self.importances)

    @property
    def library_leaders(self) -> list[int]:
        """By the library's own default measure, where that is another."""
        if self.ensemble and self.ensemble.library and self.importances.any():
            return highest(self.ensemble.by_library)
        return []

    @property
    def has_average_gains(self) -> bool:
        """Whether the library's measure needs a column of its own."""
        return bool(self.ensemble and self.ensemble.library == "xgboost" and self.library_leaders)

    @cached_property
    def counterexample(self) -> tuple[int, int] | None:
        """A feature and one that matters less though it is used as often or more; the starkest such pair."""
        lead, extra_uses = self.importances[:, None] - self.importances, self.uses - self.uses[:, None]
        qualifies = (lead > _CLEAR_LEAD) & (extra_uses >= 0) & (self.uses > 0)
        starkness = np.where(qualifies, lead * (1 + _WORTH_OF_A_USE * extra_uses), 0)
        more, less = np.unravel_index(starkness.argmax(), starkness.shape)
        return (int(more), int(less)) if starkness.any() else None

    @property
    def coefficients(self) -> tuple[float, ...]:
        """The true ones, if they are known and there are features to rank."""
        return (self.dataset.coefficients or ()) if len(self.dataset.features) > 1 else ()

    @cached_property
    def true_order(self) -> list[tuple[int, int]]:
        """Each pair of features of which the first moves the target more."""
        effects = np.abs(self.coefficients)
        return [(int(more), int(less)) for more, less in np.argwhere(effects[:, None] > effects)]

    @cached_property
    def out_of_order(self) -> list[tuple[int, int]]:
        return [
            (more, less) for more, less in self.true_order if self.importances[more] <= self.importances[less]
        ]

    @property
    def in_order(self) -> int:
        return len(self.true_order) - len(self.out_of_order)

    @property
    def is_broadly_right(self) -> bool:
        return self.in_order >= _BROADLY * len(self.true_order)
