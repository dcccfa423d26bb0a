"""The split scan: score every threshold on one feature, in O(n log n)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from splitviz.engine.arrays import Floats, Ints, Targets, Weights
from splitviz.engine.criteria import (
    FOR_CLASSES,
    Criterion,
    Group,
    criterion_named,
    running_size,
    weighted_classes,
    weights_of,
)

Thresholds = Literal["midpoints", "grid"]
Score = Literal["weighted", "sum"]

# Scores this close, as a share of their size, are a tie: rounding noise must not pick a winner.
TIE = 1e-11


def lowest(scores: Floats) -> Ints:
    """The places of the scores that tie for the lowest."""
    return np.nonzero(scores <= scores.min() * (1 + TIE))[0]


def highest(amounts: Floats) -> list[int]:
    """The places of the amounts, none below zero, that tie for the highest."""
    return [int(place) for place in np.flatnonzero(amounts * (1 + TIE) >= amounts.max())]


def no_worse(score: float, rival: float) -> bool:
    """Whether a score is lower than another, or tied with it."""
    return score <= rival * (1 + TIE)


@dataclass(frozen=True, slots=True)
class Candidate:
    """One threshold: rows with `x <= threshold` go left. "Best" is the best up to this threshold."""

    threshold: float
    left: Group
    right: Group
    score: float
    best_threshold: float
    best_score: float


class _Prefixes:
    """The first n rows, for every n."""

    def __init__(self, criterion: Criterion, y: Targets, weights: Weights) -> None:
        self._criterion, self._y, self._weights = criterion, y, weights
        self._sizes = None if weights is None else running_size(y, weights)
        self.impurities = criterion.running_impurity(y, weights)

    def size(self, n: Ints | int) -> Targets | int:
        return n if self._sizes is None else self._sizes[n - 1]

    @cached_property
    def _values(self) -> Targets:
        return self._criterion.running_value(self._y, self._weights)

    @cached_property
    def _tallies(self) -> Targets:
        return self._criterion.running_value(self._y)

    def group(self, n: int) -> Group:
        value, impurity = self._values[n - 1].tolist(), float(self.impurities[n - 1])
        weight = None if self._sizes is None else float(self.size(n))
        if not isinstance(value, list):
            return Group(n, impurity, value, weight)
        if weight is None:
            return Group(n, impurity, tuple(value))
        return weighted_classes(impurity, value, self._tallies[n - 1].tolist(), weight)


class Scan:
    """Every candidate on one feature, lowest threshold first, as arrays or as `Candidate` records.

    NaN sorts last, so rows with a gap are always on the right.
    """

    def __init__(
        self,
        x: Floats,
        y: Targets,
        criterion: Criterion,
        *,
        weights: Weights = None,
        thresholds: Thresholds = "midpoints",
        grid_points: int | None = None,
        score: Score = "weighted",
        min_samples_leaf: int = 1,
    ) -> None:
        order = x.argsort()
        self.x: Floats = x[order]
        self.y: Targets = y[order]
        self.criterion = criterion
        self.score = score
        self._left = _Prefixes(criterion, self.y, weights_of(weights, order))
        self._right = _Prefixes(criterion, self.y[::-1], weights_of(weights, order[::-1]))

        cuts, n_left = _midpoints(self.x) if thresholds == "midpoints" else _grid(self.x, grid_points)
        first, stop = n_left.searchsorted([min_samples_leaf, len(x) - min_samples_leaf + 1])
        self.thresholds: Floats = cuts[first:stop]
        self.n_left: Ints = n_left[first:stop]
        self.scores: Floats = self._scores(self.n_left)

    def _scores(self, n_left: Ints) -> Floats:
        n_right = len(self.x) - n_left
        left, right = self._left.impurities[n_left - 1], self._right.impurities[n_right - 1]
        if self.score == "sum":
            return left + right
        left_size, right_size = self._left.size(n_left), self._right.size(n_right)
        return np.asarray((left_size * left + right_size * right) / self._left.size(len(self.x)))

    @cached_property
    def winners(self) -> Ints:
        """The candidates that share the lowest score."""
        return lowest(self.scores)

    @property
    def best(self) -> int:
        """The winner's index: of tied candidates, the one with the lowest threshold."""
        return int(self.winners[0])

    @property
    def best_score(self) -> float:
        return float(self.scores[self.best])

    @property
    def tied(self) -> bool:
        """Whether another way to part the rows scores as well as the winner."""
        return bool(self.n_left[self.winners[0]] != self.n_left[self.winners[-1]])

    @cached_property
    def best_so_far(self) -> Ints:
        """For each candidate, the index of the winner among those up to it."""
        least = np.minimum.accumulate(self.scores)
        return np.searchsorted(-least, -least * (1 + TIE))

    def __len__(self) -> int:
        return len(self.thresholds)

    def __getitem__(self, index: int) -> Candidate:
        return self._candidate(
            float(self.thresholds[index]), int(self.n_left[index]), float(self.scores[index]), index
        )

    def __iter__(self) -> Iterator[Candidate]:
        return (self[index] for index in range(len(self)))

    def at(self, threshold: float) -> Candidate:
        """Score any threshold that leaves a row on each side, such as a student's guess."""
        n_left = np.searchsorted(self.x, [threshold], side="right")
        if not 0 < n_left[0] < len(self.x):
            raise ValueError(f"The threshold {threshold} leaves one side empty.")
        passed = max(int(np.searchsorted(self.thresholds, threshold, side="right")) - 1, 0)
        return self._candidate(threshold, int(n_left[0]), float(self._scores(n_left)[0]), passed)

    def _candidate(self, threshold: float, n_left: int, score: float, passed: int) -> Candidate:
        best = self.best_so_far[passed] if len(self) else None
        return Candidate(
            threshold,
            self._left.group(n_left),
            self._right.group(len(self.x) - n_left),
            score,
            threshold if best is None else float(self.thresholds[best]),
            score if best is None else float(self.scores[best]),
        )


def _midpoints(x: Floats) -> tuple[Floats, Ints]:
    last_left = np.flatnonzero(x[:-1] < x[1:])
    return halfway(x[last_left], x[last_left + 1]), last_left + 1


def halfway(below: Floats | float, above: Floats | float) -> Floats:
    middle = (below + above) / 2
    # Between neighbouring floats the middle can round up, which would send both left.
    return np.where(middle < above, middle, below)


def _grid(x: Floats, points: int | None) -> tuple[Floats, Ints]:
    cuts = np.linspace(x[0], x[-1], points or len(x))[1:-1]
    return cuts, np.searchsorted(x, cuts, side="right")


def scan_splits(
    x: ArrayLike,
    y: ArrayLike,
    criterion: str = "squared_error",
    *,
    thresholds: Thresholds = "midpoints",
    grid_points: int | None = None,
    score: Score = "weighted",
    min_samples_leaf: int = 1,
) -> Iterator[Candidate]:
    """Yield a record for each threshold, left to right. Class counts follow the sorted labels."""
    feature, n_classes = np.asarray(x, dtype=np.float64), 0
    target: Targets
    if criterion in FOR_CLASSES:
        labels, target = np.unique(np.asarray(y), return_inverse=True)
        n_classes = len(labels)
    else:
        target = np.asarray(y, dtype=np.float64)
    if feature.ndim != 1 or feature.shape != target.shape or not len(feature):
        raise ValueError("x and y must be flat, of one length, and not empty.")
    if not (np.isfinite(feature).all() and np.isfinite(target).all()):
        raise ValueError("x and y must be finite: leave out the rows with a missing value.")
    if thresholds not in ("midpoints", "grid") or score not in ("weighted", "sum") or min_samples_leaf < 1:
        raise ValueError(
            "thresholds is midpoints or grid, score weighted or sum, min_samples_leaf 1 or more."
        )
    yield from Scan(
        feature,
        target,
        criterion_named(criterion, n_classes),
        thresholds=thresholds,
        grid_points=grid_points,
        score=score,
        min_samples_leaf=min_samples_leaf,
    )
