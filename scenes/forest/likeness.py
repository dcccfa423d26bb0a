"""How alike two trees' predictions are on a row that both left out, over every such pair and row."""

from collections.abc import Iterable

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine import Tree
from splitviz.engine.arrays import Floats, Mask

_ROUNDING = 1e-12
Said = Iterable[tuple[Mask, Floats]]  # for each tree, some rows and what it predicts for them


def likeness(dataset: Dataset, judges: Iterable[tuple[Tree, Mask]]) -> float | None:
    """How often they name the same class, or their numbers' correlation. None if nothing can be measured."""
    return likeness_of(
        dataset, len(dataset), ((rows, tree.predict(dataset.x[rows])) for tree, rows in judges)
    )


def likeness_of(dataset: Dataset, rows: int, said: Said) -> float | None:
    return _agreement(rows, len(dataset.classes), said) if dataset.classes else _correlation(rows, said)


def _agreement(size: int, classes: int, said: Said) -> float | None:
    votes = np.zeros((size, classes))
    for rows, labels in said:
        votes[rows, labels.astype(np.intp)] += 1
    judges = votes.sum(axis=1)
    pairs = (judges * (judges - 1)).sum()
    return float((votes * (votes - 1)).sum() / pairs) if pairs else None


def _correlation(size: int, said: Said) -> float | None:
    """Each row's mean and spread are enough, so the pairs are never listed."""
    judges, means, spreads = np.zeros((3, size))
    for rows, numbers in said:  # Welford's update
        judges[rows] += 1
        step = numbers - means[rows]
        means[rows] += step / judges[rows]
        spreads[rows] += step * (numbers - means[rows])
    pairs = judges * (judges - 1)
    if not pairs.any():
        return None
    centre = np.average(means, weights=pairs)
    between_rows = (pairs * (means - centre) ** 2).sum()
    variation = between_rows + ((judges - 1) * spreads).sum()
    if np.sqrt(variation / pairs.sum()) <= _ROUNDING * abs(centre):
        return None
    return float((between_rows - spreads.sum()) / variation)
