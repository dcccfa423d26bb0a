"""Pure functions of progress."""

from collections.abc import Sequence
from math import ceil, floor
from typing import TypeVar

import numpy as np

from splitviz.engine.arrays import Floats, Targets

_Amount = TypeVar("_Amount", float, Floats)


def between(value: float, start: float, end: float) -> float:
    """0 up to `start`, 1 from `end`, and linear in between."""
    if value >= end:
        return 1.0
    return 0.0 if value <= start else (value - start) / (end - start)


def smooth(t: _Amount) -> _Amount:
    """Start and stop gently."""
    return t * t * (3 - 2 * t)


def overtaking(t: float) -> tuple[float, float]:
    """How far bars have moved to their ranks, and the opacity of their words, which so never cross."""
    return smooth(between(t, 0.2, 0.8)), 1 - between(t, 0, 0.2) + between(t, 0.8, 1)


def stepwise(progress: float, count: int) -> float:
    """From 0 to `count`, pausing a little at each whole number."""
    whole, within = divmod(progress * count, 1)
    return whole + between(within, 0, 0.7)


def arrived_at(position: float, rewinding: bool = False) -> int:
    """The last whole stage that the picture has shown in full. Its figures are the ones to show."""
    return ceil(position - 1e-9) if rewinding else floor(position + 1e-9)


def part_way(stages: Sequence[Targets], position: float) -> Floats:
    """Between two neighbouring stages: 0 is the first, and 0.5 half way to the second."""
    whole = int(position)
    start, end = stages[whole], stages[min(whole + 1, len(stages) - 1)]
    return np.asarray(start + (position - whole) * (end.astype(np.float64) - start))


def lerp(start: _Amount, end: _Amount | float, t: _Amount | float) -> _Amount:
    return start * (1 - t) + end * t
