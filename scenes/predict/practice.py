"""A small table of deliveries, for the worksheet of `predict`."""

import numpy as np
from numpy.random import Generator

from splitviz.data.dataset import Dataset, Variable
from splitviz.engine import Tree
from splitviz.text.counts import ROW
from splitviz.text.messages import message, message_in

STORY = message("Each row is one delivery that a courier made by bicycle.")
USUAL_ROWS = 12
_FEATURES = (
    Variable("distance", message_in("column", "distance"), message("km")),
    Variable("load", message_in("column: the weight carried", "load"), message("kg")),
)
_MINUTES = Variable("minutes", message_in("column", "minutes"))
_ARRIVAL = Variable("arrival", message_in("column", "arrival"), kind="category")
_CLASSES = message_in("value of arrival", "late"), message_in("value of arrival", "on time")
_LARGEST = 9  # of a feature's values
_ROWS_FOR_FOUR_LEAVES = 9


def deliveries(random: Generator, rows: int, has_classes: bool) -> Dataset:
    """Four boxes of points. The minutes in each are spread evenly about a whole number."""
    cells = random.choice(_LARGEST**2, rows, replace=False)
    x = np.column_stack(np.divmod(cells, _LARGEST)) + 1.0
    first = int(random.integers(2))
    root_cut, *child_cuts = random.integers(3, 7, size=3)
    side = (x[:, first] > root_cut).astype(np.intp)
    box = 2 * side + (x[:, 1 - first] > np.take(child_cuts, side))
    if has_classes:
        is_on_time = (box % 2 == 0) ^ (random.random(rows) < 0.2)
        return Dataset(x, is_on_time.astype(np.intp), _FEATURES, _ARRIVAL, _CLASSES, noun=ROW)
    levels = np.cumsum(random.integers([10, 9, 14, 9], [20, 14, 20, 14]))
    minutes = levels[box].astype(np.float64)
    for each in range(len(levels)):
        own = np.flatnonzero(box == each)
        sizes = random.integers(1, 4, size=len(own) // 2)
        minutes[own[: 2 * len(sizes)]] += np.concatenate([sizes, -sizes])
    return Dataset(x, minutes, _FEATURES, _MINUTES, noun=ROW)


def is_friendly(dataset: Dataset, tree: Tree, max_depth: int) -> bool:
    """Enough leaves, each with a plain prediction; some error to find, and both features asked about."""
    groups = [leaf.group for leaf in tree.leaves]
    wanted = 4 if len(dataset) >= _ROWS_FOR_FOUR_LEAVES and not dataset.classes else 3
    if len(groups) < min(wanted, 2**max_depth) or (max_depth > 1 and not tree.uses().all()):
        return False
    if dataset.classes:
        return (
            not any(group.classes_tie for group in groups) and len({each.prediction for each in groups}) > 1
        )
    step = 1 if max_depth == 2 else 0.5  # the boxes are made for two levels
    are_round = all(round(group.prediction, 9) % step == 0 for group in groups)
    return are_round and (tree.impurity > 0 or max_depth > 2)
