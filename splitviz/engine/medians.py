"""The median of every prefix of some values, and the prefix's total distance from it."""

from heapq import heappop, heappush, heappushpop
from typing import NamedTuple

import numpy as np

from splitviz.engine.arrays import Floats, Targets, Weights


class RunningMedian(NamedTuple):
    median: Floats  # half way between the two middle values
    distance: Floats


def running_median(y: Targets, weights: Weights) -> RunningMedian:
    """Each row adds a distance that is never negative, so nothing cancels."""
    low, high, added = _counting_one_each(y) if weights is None else _weighted(y, weights)
    return RunningMedian((low + high) / 2, np.cumsum(added))


def _counting_one_each(y: Targets) -> tuple[Floats, Floats, Floats]:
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

    # A new value adds its distance from the middle pair of those before it.
    added = np.zeros(len(y))
    added[1:] = np.abs(y[1:] - np.clip(y[1:], low[:-1], high[:-1]))
    return low, high, added


def _weighted(y: Targets, weights: Floats) -> tuple[Floats, Floats, Floats]:
    """Both heaps get each row's whole weight, then trade it until none of the lower is above the upper."""
    lower: list[tuple[float, float]] = []  # (negated value, weight)
    upper: list[tuple[float, float]] = []
    steps = []
    for value, weight in zip(y.tolist(), weights.tolist(), strict=True):
        heappush(lower, (-value, weight))
        heappush(upper, (value, weight))
        added = 0.0
        while -lower[0][0] > upper[0][0]:
            (negated, large_weight), (small, small_weight) = heappop(lower), heappop(upper)
            traded = min(large_weight, small_weight)
            added += traded * (-negated - small)
            heappush(lower, (-small, traded))
            heappush(upper, (-negated, traded))
            if large_weight > traded:
                heappush(lower, (negated, large_weight - traded))
            if small_weight > traded:
                heappush(upper, (small, small_weight - traded))
        steps.append((-lower[0][0], upper[0][0], added))
    low, high, all_added = np.array(steps, dtype=np.float64).T
    return low, high, all_added
