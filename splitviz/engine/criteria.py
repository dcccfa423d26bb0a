"""How impure a group of rows is, and what it predicts.

Each criterion works on every prefix of `y` at once: entry k describes `y[:k + 1]`.
With `y` sorted by a feature, the prefixes are all the possible left sides.
A text column's sides are pools of its values instead: each row of `pools` marks the values in one.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

import numpy as np

from splitviz.engine.arrays import Floats, Ints, Mask, Targets, Weights
from splitviz.engine.medians import running_median

Task = Literal["regression", "classification"]
_MOST_CELLS = 2**20  # pools × rows held in memory at once
_SAME_WEIGHT = 1e-11  # totals this close, as a share of their size, differ only by rounding


@dataclass(frozen=True, slots=True)
class Group:
    """Some rows: how many, how impure, and their prediction or their count in each class."""

    n: int
    impurity: float
    value: float | tuple[float, ...]
    weight: float | None = None  # their total, where they do not count one each
    unweighted: tuple[int, ...] = ()  # each class's rows, where its count is a sum of weights

    @property
    def size(self) -> float:
        return self.n if self.weight is None else self.weight

    @property
    def counts(self) -> tuple[float, ...]:
        return self.value if isinstance(self.value, tuple) else ()

    @property
    def tally(self) -> tuple[int, ...]:
        """How many rows each class has."""
        return self.unweighted or tuple(round(count) for count in self.counts)

    @property
    def task(self) -> Task:
        return "classification" if self.counts else "regression"

    @property
    def shares(self) -> tuple[float, ...]:
        total = sum(self.counts) or 1
        return tuple(count / total for count in self.counts)

    @property
    def classes_tie(self) -> bool:
        """Whether no one class is the commonest."""
        return self.counts.count(max(self.counts, default=0)) > 1

    @property
    def prediction(self) -> float:
        """The number predicted, or the number of the commonest class (the first, if tied)."""
        return self.value.index(max(self.value)) if isinstance(self.value, tuple) else self.value


def weighted_classes(impurity: float, totals: Sequence[float], tally: Sequence[int], weight: float) -> Group:
    """Classes that tie for the lead get the very same total, so that rounding picks no winner."""
    most = max(totals)
    counts = tuple(most if total * (1 + _SAME_WEIGHT) >= most else total for total in totals)
    return Group(sum(tally), impurity, counts, weight, tuple(tally))


class Criterion(ABC):
    name: ClassVar[str]
    task: ClassVar[Task]

    @abstractmethod
    def running_impurity(self, y: Targets, weights: Weights = None) -> Floats:
        """The impurity of each prefix of `y`. Given a stack of such lines, it does this for each."""

    @abstractmethod
    def running_value(self, y: Targets, weights: Weights = None) -> Targets:
        """The prediction, or a row of class counts, for each prefix of `y`."""

    @abstractmethod
    def group(self, y: Targets, weights: Weights = None) -> Group:
        """All of `y` as one group."""

    @abstractmethod
    def pooled_total(self, y: Targets, weights: Weights, values: Ints, pools: Mask) -> Floats:
        """Size × impurity of each pool. `values` gives each row's value, and each value has a row."""

    @abstractmethod
    def sorting_keys(self, y: Targets, weights: Weights, values: Ints) -> Floats:
        """For each way to line the values up, a figure for each value."""

    @property
    @abstractmethod
    def sorting_is_enough(self) -> bool:
        """Whether the best subset is always a prefix in that order (Breiman and others, 1984, 9.4)."""


def running_size(y: Targets, weights: Weights) -> Floats:
    return np.arange(1.0, y.shape[-1] + 1) if weights is None else weights.cumsum(axis=-1)


def _weighted(amounts: Targets, weights: Weights) -> Targets:
    return amounts if weights is None else amounts * weights


def _total(weights: Weights) -> float | None:
    return None if weights is None else float(weights.sum())


def _offsets(y: Targets) -> Floats:
    """Each value's distance from the first. Whole numbers become floats, so that none can wrap round."""
    return np.asarray(np.subtract(y, y[..., :1], dtype=np.float64))


class SquaredError(Criterion):
    """Predict the mean; the impurity is the mean squared distance from it."""

    name = "squared_error"
    task = "regression"
    sorting_is_enough = True

    def running_impurity(self, y: Targets, weights: Weights = None) -> Floats:
        # Welford's update adds only terms that are never negative, so nothing cancels:
        # E[y²] − mean² would lose every digit when y is 1e9 plus small differences.
        n, offsets = running_size(y, weights), _offsets(y)
        means = _weighted(offsets, weights).cumsum(axis=-1) / n
        added = np.zeros(y.shape)
        added[..., 1:] = (offsets[..., 1:] - means[..., :-1]) ** 2 * (n[..., :-1] / n[..., 1:])
        return np.asarray(_weighted(added, weights).cumsum(axis=-1) / n)

    def running_value(self, y: Targets, weights: Weights = None) -> Targets:
        return np.asarray(y[0] + np.cumsum(_weighted(_offsets(y), weights)) / running_size(y, weights))

    def group(self, y: Targets, weights: Weights = None) -> Group:
        offsets, size = _offsets(y), _total(weights) or len(y)
        mean = _weighted(offsets, weights).sum() / size
        variance = _weighted((offsets - mean) ** 2, weights).sum() / size
        return Group(len(y), float(variance), float(y[0] + mean), _total(weights))

    def pooled_total(self, y: Targets, weights: Weights, values: Ints, pools: Mask) -> Floats:
        # The spread within each value, and that of the values' means about the pool's. As above,
        # distances are taken from a member, so that a pool of equal rows comes to exactly 0.
        sizes = np.bincount(values, weights)
        anchors = np.empty(len(sizes))
        anchors[values] = y
        offsets = y - anchors[values]
        means = np.bincount(values, _weighted(offsets, weights)) / sizes
        within = np.bincount(values, _weighted((offsets - means[values]) ** 2, weights))
        apart = anchors - anchors[pools.argmax(axis=1), None] + means
        pooled = pools * sizes
        centres = (pooled * apart).sum(axis=1, keepdims=True) / pooled.sum(axis=1, keepdims=True)
        return np.asarray(pools @ within + (pooled * (apart - centres) ** 2).sum(axis=1))

    def sorting_keys(self, y: Targets, weights: Weights, values: Ints) -> Floats:
        """The means."""
        totals = np.bincount(values, _weighted(_offsets(y), weights))
        return np.array([y[0] + totals / np.bincount(values, weights)])


class AbsoluteError(Criterion):
    """Predict the median; the impurity is the mean distance from it."""

    name = "absolute_error"
    task = "regression"
    sorting_is_enough = False

    def running_impurity(self, y: Targets, weights: Weights = None) -> Floats:
        distances = np.empty(y.shape)
        for line in np.ndindex(y.shape[:-1]):
            distances[line] = running_median(y[line], None if weights is None else weights[line]).distance
        return distances / running_size(y, weights)

    def running_value(self, y: Targets, weights: Weights = None) -> Targets:
        return running_median(y, weights).median

    def group(self, y: Targets, weights: Weights = None) -> Group:
        median = float(np.median(y) if weights is None else running_median(y, weights).median[-1])
        return Group(len(y), float(np.average(np.abs(y - median), weights=weights)), median, _total(weights))

    def pooled_total(self, y: Targets, weights: Weights, values: Ints, pools: Mask) -> Floats:
        # To reach the median, the stretch between two neighbouring targets is crossed by all the rows
        # below it or by all those above it, whichever are fewer.
        order = np.argsort(y)
        stretches, totals = np.diff(y[order].astype(np.float64)), []
        for some in np.array_split(pools, min(pools.shape[0] * len(y) // _MOST_CELLS + 1, len(pools))):
            members = _weighted(some[:, values], weights)[:, order]
            below, above = np.cumsum(members, axis=1), np.cumsum(members[:, ::-1], axis=1)[:, ::-1]
            totals.append(np.minimum(below[:, :-1], above[:, 1:]) @ stretches)
        return np.concatenate(totals)

    def sorting_keys(self, y: Targets, weights: Weights, values: Ints) -> Floats:
        """The medians."""
        members = (values == value for value in range(values.max() + 1))
        return np.array([[self.group(y[rows], weights_of(weights, rows)).value for rows in members]])


def weights_of(weights: Weights, rows: Ints | Mask | slice) -> Weights:
    return None if weights is None else weights[rows]


@dataclass(frozen=True)
class ClassCriterion(Criterion):
    """A criterion that depends only on how many rows each class has."""

    task = "classification"

    n_classes: int

    @property
    def sorting_is_enough(self) -> bool:
        return self.n_classes <= 2

    def _check(self, y: Targets) -> None:
        """A label that is not counted would make every group look purer than it is."""
        if y.dtype.kind not in "iub" or y.min() < 0 or y.max() >= self.n_classes:
            raise ValueError(f"y must hold class numbers, from 0 and below n_classes ({self.n_classes}).")

    @abstractmethod
    def impurity(self, counts: Iterable[Floats | float], n: Floats | float) -> Floats:
        """The impurity of a group of size `n`, given each class's count; or of many, given arrays."""

    def running_impurity(self, y: Targets, weights: Weights = None) -> Floats:
        self._check(y)
        counts = (_weighted(y == k, weights).cumsum(axis=-1) for k in range(self.n_classes))
        return self.impurity((count.astype(np.float64) for count in counts), running_size(y, weights))

    def running_value(self, y: Targets, weights: Weights = None) -> Targets:
        is_of_class = y == np.arange(self.n_classes)[:, None]
        return np.cumsum(_weighted(is_of_class, weights), axis=1).T

    def group(self, y: Targets, weights: Weights = None) -> Group:
        self._check(y)
        tally = np.bincount(y, minlength=self.n_classes).tolist()
        if weights is None:
            return Group(len(y), float(self.impurity(tally, float(len(y)))), tuple(tally))
        # A running total, as in bincount, would drift over a million rows.
        counts = np.array([weights[y == k].sum() for k in range(self.n_classes)])
        impurity = float(self.impurity(counts, counts.sum()))
        return weighted_classes(impurity, counts.tolist(), tally, float(weights.sum()))

    def _counts_by_value(self, y: Targets, weights: Weights, values: Ints) -> Floats:
        """A row for each class."""
        self._check(y)
        cells = (values.max() + 1) * self.n_classes
        counts = np.bincount(values * self.n_classes + y, weights, minlength=cells)
        return counts.reshape(-1, self.n_classes).T.astype(np.float64)

    def pooled_total(self, y: Targets, weights: Weights, values: Ints, pools: Mask) -> Floats:
        counts = self._counts_by_value(y, weights, values) @ pools.T
        sizes = counts.sum(axis=0)
        return np.asarray(sizes * self.impurity(counts, sizes))

    def sorting_keys(self, y: Targets, weights: Weights, values: Ints) -> Floats:
        """Each class's share. Of two classes, the second's says it all."""
        counts = self._counts_by_value(y, weights, values)
        shares: Floats = counts / counts.sum(axis=0)
        return shares[-1:] if self.sorting_is_enough else shares


class Gini(ClassCriterion):
    """Σ p(1 − p), in whole numbers until the one division."""

    name = "gini"

    def impurity(self, counts: Iterable[Floats | float], n: Floats | float) -> Floats:
        return np.asarray(sum(count * (n - count) for count in counts) / (n * n))


class Entropy(ClassCriterion):
    """Σ p log₂(1/p), in bits."""

    name = "entropy"

    def impurity(self, counts: Iterable[Floats | float], n: Floats | float) -> Floats:
        terms = (count * np.log2(n / np.where(count > 0, count, n)) for count in counts)
        return np.asarray(sum(terms) / n)


class Misclassification(ClassCriterion):
    """The share of rows outside the commonest class."""

    name = "misclassification"

    def impurity(self, counts: Iterable[Floats | float], n: Floats | float) -> Floats:
        commonest = np.zeros_like(n, dtype=np.float64)
        for count in counts:
            commonest = np.maximum(commonest, count)
        return np.asarray((n - commonest) / n)


FOR_NUMBERS: dict[str, type[Criterion]] = {"squared_error": SquaredError, "absolute_error": AbsoluteError}
FOR_CLASSES: dict[str, type[ClassCriterion]] = {
    "gini": Gini,
    "entropy": Entropy,
    "misclassification": Misclassification,
}


def criterion_named(name: str, n_classes: int | None = None) -> Criterion:
    if name in FOR_NUMBERS:
        return FOR_NUMBERS[name]()
    if name not in FOR_CLASSES:
        raise ValueError(f"Unknown criterion {name!r}; choose from {', '.join(FOR_NUMBERS | FOR_CLASSES)}.")
    if not n_classes:
        raise ValueError(f"The criterion {name!r} needs n_classes, the number of classes.")
    return FOR_CLASSES[name](n_classes)
