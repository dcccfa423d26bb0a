"""Which rows are drawn when there are too many to see."""

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine.arrays import Ints
from splitviz.stage.geometry import Box

MOST_POINTS = 1500
_USUAL_AREA = 500_000
_SIZE_BY_COUNT = {10: 28, 60: 18, 350: 13, MOST_POINTS: 9}  # in that area


def drawn_rows(dataset: Dataset) -> Ints:
    """All rows, or a seeded sample that keeps a row of each class, the target's extremes, and a gap."""
    if len(dataset) <= MOST_POINTS:
        return np.arange(len(dataset))
    y = dataset.y
    kept = np.unique(y, return_index=True)[1] if dataset.classes else np.unique([y.argmin(), y.argmax()])
    kept = np.union1d(kept, np.isnan(dataset.x).argmax(axis=0)[dataset.gaps > 0])
    chosen = np.random.default_rng(0).choice(len(dataset), MOST_POINTS, replace=False)
    return np.sort(np.concatenate([kept, chosen[~np.isin(chosen, kept)]])[:MOST_POINTS])


def point_size(count: int, area: Box) -> float:
    """Smaller as points get more crowded."""
    crowding = count * max(_USUAL_AREA / (area.width * area.height), 1)
    return float(np.interp(crowding, list(_SIZE_BY_COUNT), list(_SIZE_BY_COUNT.values())).round())
