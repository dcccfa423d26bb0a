"""A generated table for `grow`: which plants thrived, by their sun and their water."""

import numpy as np
from numpy.random import Generator

from splitviz.data.dataset import Dataset, Variable
from splitviz.text.counts import ROW
from splitviz.text.messages import message

from .hand_growth import HandGrowth

USUAL_ROWS = 10
_VALUES = 4  # of each feature, so that the root has six thresholds to try
_MOST_CUTS = 12  # to score in the whole tree


def table(random: Generator, rows: int) -> Dataset:
    """Plants thrive in one corner of the plot, but for one or two."""
    cells = random.choice(_VALUES**2, rows, replace=False)
    places = np.column_stack(np.divmod(cells, _VALUES))
    sun, water = (np.sort(random.choice(np.arange(1, most), _VALUES, replace=False)) for most in (11, 8))
    has_enough = places >= random.integers(1, _VALUES - 1, 2)
    if random.random() < 0.5:  # these plants drown instead
        has_enough[:, 1] = places[:, 1] < random.integers(2, _VALUES)
    wilted = ~(has_enough[:, 0] & has_enough[:, 1])
    wilted[random.choice(rows, random.integers(0, 3), replace=False)] ^= True
    return Dataset(
        np.column_stack([sun[places[:, 0]], water[places[:, 1]]]).astype(np.float64),
        wilted.astype(np.intp),
        (Variable("sun", message("hours of sun")), Variable("water", message("cups of water"))),
        Variable("outcome", message("outcome"), kind="category"),
        (message("thrived"), message("wilted")),
        noun=ROW,
    )


def is_friendly(growth: HandGrowth) -> bool:
    """No ties, every question gains and changes a prediction, and one cut is not enough."""
    tree = growth.tree
    has_tied_question = any(node.split and node.split.tied for node in tree.branches)
    if has_tied_question or any(leaf.group.classes_tie for leaf in tree.leaves):
        return False
    all_gain = all(map(tree.removed_impurity, tree.branches))
    is_short = sum(map(len, growth.cuts.values())) <= _MOST_CUTS
    all_matter = all(len({each.group.prediction for each in tree.below(node)}) > 1 for node in tree.branches)
    # If a row is still wrong at the usual depth, the last exercise has something to compare.
    limits = growth.lesson.growth
    is_usual = limits.max_depth == 2 and limits.criterion.name != "misclassification"
    imperfect_to = 2 if is_usual and tree.root.group.n >= USUAL_ROWS else 1
    return all_gain and is_short and all_matter and tree.to_depth(imperfect_to).impurity > 0
