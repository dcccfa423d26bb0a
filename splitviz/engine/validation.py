"""Holding rows out of a fit, and scoring predictions on them."""

from collections.abc import Sequence

import numpy as np

from splitviz.engine.arrays import Floats, Ints, Targets
from splitviz.engine.criteria import Group
from splitviz.engine.scan import no_worse


def deal(n: int, sizes: Sequence[int], seed: int) -> list[Ints]:
    """Shuffle `n` rows into parts of these sizes, and a last part with the rest."""
    shuffled = np.random.RandomState(seed).permutation(n)
    return [np.sort(part) for part in np.split(shuffled, np.cumsum(sizes))]


def make_folds(y: Targets, count: int, seed: int) -> list[Ints]:
    """Shuffled parts of nearly one size, each with its share of every class."""
    rows = np.random.RandomState(seed).permutation(len(y))
    if _is_classes(y):
        rows = rows[np.argsort(y[rows], kind="stable")]
    return [np.sort(rows[fold::count]) for fold in range(count)]


def _is_classes(y: Targets) -> bool:
    return bool(np.issubdtype(y.dtype, np.integer))


def losses(predicted: Floats | float, y: Targets) -> Floats:
    """Each row's squared error or, if `y` holds class numbers, 1 where the class is wrong."""
    return np.asarray(predicted != y if _is_classes(y) else (predicted - y) ** 2, dtype=np.float64)


def total_loss(group: Group, y: Targets) -> float:
    """Of giving these rows a group's prediction."""
    return float(losses(group.prediction, y).sum())


def first_lowest(errors: Sequence[float]) -> int:
    lowest = min(errors)
    return next(index for index, error in enumerate(errors) if no_worse(error, lowest))
