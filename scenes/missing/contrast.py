"""How the rows with a gap differ from the rest in their target."""

from dataclasses import dataclass
from functools import cached_property
from math import isclose, sqrt
from statistics import NormalDist

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine import Group, criterion_named
from splitviz.engine.arrays import Floats, Mask
from splitviz.engine.scan import TIE

from .choice import ENOUGH_ROWS

_CHANCE = 0.05  # how often gaps that fall at random may pass for informative


@dataclass(frozen=True, eq=False)
class Contrast:
    """There must be rows of both kinds. A group's level is its mean, or its share of the class `label`."""

    dataset: Dataset
    has_gap: Mask

    def _group(self, rows: Mask | slice) -> Group:
        classes = len(self.dataset.classes)
        return criterion_named("gini" if classes else "squared_error", classes).group(self.dataset.y[rows])

    @cached_property
    def everyone(self) -> Group:
        return self._group(slice(None))

    @cached_property
    def rest(self) -> Group:
        return self._group(~self.has_gap)

    @cached_property
    def gaps(self) -> Group:
        return self._group(self.has_gap)

    @cached_property
    def label(self) -> int:
        """The class whose share differs most; of two classes, the second."""
        if len(self.dataset.classes) <= 2:
            return 1
        return int(np.abs(np.subtract(self.gaps.shares, self.rest.shares)).argmax())

    def level(self, group: Group) -> float:
        return group.shares[self.label] if group.counts else group.prediction

    @property
    def shifts(self) -> bool:
        """Whether the level changes at all when the rows with a gap go."""
        rounding = 0.0 if self.dataset.classes else TIE * sqrt(self.everyone.impurity)
        return not isclose(self.level(self.everyone), self.level(self.rest), rel_tol=TIE, abs_tol=rounding)

    @cached_property
    def is_informative(self) -> bool | None:
        """Whether the two kinds differ by more than chance. None if either has too few rows to tell."""
        if min(self.gaps.n, self.rest.n) < ENOUGH_ROWS:
            return None
        y, classes = self.dataset.y, len(self.dataset.classes)
        compared = [y == label for label in range(classes)] if classes > 2 else [y]
        limit = NormalDist().inv_cdf(1 - _CHANCE / 2 / len(compared))  # each class is one more chance
        return any(self._differs(values.astype(np.float64), limit) for values in compared)

    def _differs(self, values: Floats, standard_errors: float) -> bool:
        gaps, rest = values[self.has_gap], values[~self.has_gap]
        # The first is too small for a lone outlier, and the second for a few rows that happen to agree.
        pooled = values.var(ddof=1) * (1 / len(gaps) + 1 / len(rest))
        apart = gaps.var(ddof=1) / len(gaps) + rest.var(ddof=1) / len(rest)
        return bool(abs(gaps.mean() - rest.mean()) > standard_errors * sqrt(max(pooled, apart)))
