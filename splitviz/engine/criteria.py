"""How impure a group of rows is, and what it predicts.

Each criterion works on every prefix of `y` at once: entry k describes `y[:k + 1]`.
With `y` sorted by a feature, the prefixes are all the possible left sides.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from heapq import heappush, heappushpop
from typing import ClassVar, Literal

import numpy as np

from splitviz.engine.arrays import Floats, Targets

Task = Literal["regression", "classification"]


@dataclass(frozen=True, slots=True)
class Group:
    """Some rows: how many, how impure, and their prediction or their count in each class."""

    n: int
    impurity: float
    value: float | tuple[float, ...]

    @property
    def counts(self) -> tuple[float, ...]:
        return self.value if isinstance(self.value, tuple) else ()

    @property
    def task(self) -> Task:
        return "classification" if self.counts else "regression"

    @property
    def shares(self) -> tuple[float, ...]:
        total = sum(self.counts) or 1
        return tuple(count / total for count in self.counts)

    @property
    def prediction(self) -> float:
        """The number predicted, or the number of the commonest class (the first, if tied)."""
        return self.value.index(max(self.value)) if isinstance(self.value, tuple) else self.value


class Criterion(ABC):
    name: ClassVar[str]
    task: ClassVar[Task]

    @abstractmethod
    def running_impurity(self, y: Targets) -> Floats:
        """The impurity of each prefix of `y`."""

    @abstractmethod
    def running_value(self, y: Targets) -> Targets:
        """The prediction, or a row of class counts, for each prefix of `y`."""

    @abstractmethod
    def group(self, y: Targets) -> Group:
        """All of `y` as one group."""


def _sizes(y: Targets) -> Floats:
    return np.arange(1.0, len(y) + 1)


def _offsets(y: Targets) -> Floats:
    """Each value's distance from the first. Whole numbers become floats, so that none can wrap round."""
    return np.asarray(np.subtract(y, y[0], dtype=np.float64))


class SquaredError(Criterion):
    """Predict the mean; the impurity is the mean squared distance from it."""

    name = "squared_error"
    task = "regression"

    def running_impurity(self, y: Targets) -> Floats:
        # Welford's update adds only terms that are never negative, so nothing cancels:
        # E[y²] − mean² would lose every digit when y is 1e9 plus small differences.
        n, offsets = _sizes(y), _offsets(y)
        means = np.cumsum(offsets) / n
        added = np.zeros(len(y))
        added[1:] = (offsets[1:] - means[:-1]) ** 2 * (n[:-1] / n[1:])
        return np.cumsum(added) / n

    def running_value(self, y: Targets) -> Targets:
        return np.asarray(y[0] + np.cumsum(_offsets(y)) / _sizes(y))

    def group(self, y: Targets) -> Group:
        offsets = _offsets(y)
        return Group(len(y), float(offsets.var()), float(y[0] + offsets.mean()))


class AbsoluteError(Criterion):
    """Predict the median; the impurity is the mean distance from it."""

    name = "absolute_error"
    task = "regression"

    def running_impurity(self, y: Targets) -> Floats:
        # A new value adds its distance from the middle pair of those before it.
        low, high = _running_middle_pair(y)
        added = np.zeros(len(y))
        added[1:] = np.abs(y[1:] - np.clip(y[1:], low[:-1], high[:-1]))
        return np.cumsum(added) / _sizes(y)

    def running_value(self, y: Targets) -> Targets:
        low, high = _running_middle_pair(y)
        return (low + high) / 2

    def group(self, y: Targets) -> Group:
        median = float(np.median(y))
        return Group(len(y), float(np.abs(y - median).mean()), median)


def _running_middle_pair(y: Targets) -> tuple[Floats, Floats]:
    """The two middle values of each prefix; in a prefix of odd length they are the same."""
    lower: list[float] = []  # negated, so that its heap keeps the largest on top
    upper: list[float] = []
    pairs = []
    for value in y.tolist():
        if len(lower) == len(upper):
            heappush(lower, -heappushpop(upper, value))
            pairs.append((-lower[0], -lower[0]))
        else:
            heappush(upper, -heappushpop(lower, -value))
            pairs.append((-lower[0], upper[0]))
    low, high = np.array(pairs, dtype=np.float64).T
    return low, high


@dataclass(frozen=True)
class ClassCriterion(Criterion):
    """A criterion that depends only on how many rows each class has."""

    task = "classification"

    n_classes: int

    def _check(self, y: Targets) -> None:
        """A label that is not counted would make every group look purer than it is."""
        if y.dtype.kind not in "iub" or y.min() < 0 or y.max() >= self.n_classes:
            raise ValueError(f"y must hold class numbers, from 0 and below n_classes ({self.n_classes}).")

    @abstractmethod
    def impurity(self, counts: Iterable[Floats], n: Floats) -> Floats:
        """The impurity of groups of size `n`, given an array of counts for each class."""

    def running_impurity(self, y: Targets) -> Floats:
        self._check(y)
        counts = (np.cumsum(y == label, dtype=np.float64) for label in range(self.n_classes))
        return self.impurity(counts, _sizes(y))

    def running_value(self, y: Targets) -> Targets:
        return np.cumsum(y[:, None] == np.arange(self.n_classes), axis=0, dtype=np.int32)

    def group(self, y: Targets) -> Group:
        self._check(y)
        counts = np.bincount(y, minlength=self.n_classes)
        impurity = self.impurity(counts[:, None].astype(np.float64), np.array([float(len(y))]))
        return Group(len(y), float(impurity[0]), tuple(counts.tolist()))


class Gini(ClassCriterion):
    """Σ p(1 − p), in whole numbers until the one division."""

    name = "gini"

    def impurity(self, counts: Iterable[Floats], n: Floats) -> Floats:
        return sum((count * (n - count) for count in counts), np.zeros_like(n)) / (n * n)


class Entropy(ClassCriterion):
    """Σ p log₂(1/p), in bits."""

    name = "entropy"

    def impurity(self, counts: Iterable[Floats], n: Floats) -> Floats:
        terms = (count * np.log2(n / np.where(count > 0, count, n)) for count in counts)
        return np.asarray(sum(terms) / n)


class Misclassification(ClassCriterion):
    """The share of rows outside the commonest class."""

    name = "misclassification"

    def impurity(self, counts: Iterable[Floats], n: Floats) -> Floats:
        commonest = np.zeros_like(n)
        for count in counts:
            commonest = np.maximum(commonest, count)
        return (n - commonest) / n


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
