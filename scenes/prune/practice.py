"""A small table of seedlings, for the worksheet of `prune`."""

import numpy as np
from numpy.random import Generator

from splitviz.data.dataset import Dataset, Variable
from splitviz.engine import Tree
from splitviz.text.counts import ROW
from splitviz.text.messages import message, message_in

from .links import rounds_of

STORY = message("Each row is one seedling, with the cups of water and the hours of sun that it got.")
USUAL_ROWS = 12
_FEATURES = Variable("water", message_in("column", "water")), Variable("sun", message_in("column", "sun"))
_HEIGHT = Variable("height", message_in("column", "height"), message("cm"))
_OUTCOME = Variable("outcome", message_in("column", "outcome"), kind="category")
_CLASSES = message_in("value of outcome", "grew"), message_in("value of outcome", "wilted")
_LARGEST = 9  # of a feature's values
_ROWS_FOR_FIVE_LEAVES = 12
_CLEAR_LEAD = 1.08  # the next weakest link's gain, over the weakest's


def seedlings(random: Generator, rows: int, has_classes: bool) -> Dataset:
    """More water and sun help, with enough noise to be worth pruning."""
    cells = random.choice(_LARGEST**2, rows, replace=False)
    x = np.column_stack(np.divmod(cells, _LARGEST)) + 1.0
    vigour = x.sum(axis=1) + random.normal(0, 9 if has_classes else 4, rows)
    if has_classes:
        has_wilted = vigour < np.quantile(vigour, random.uniform(0.4, 0.6))
        return Dataset(x, has_wilted.astype(np.intp), _FEATURES, _OUTCOME, _CLASSES, noun=ROW)
    return Dataset(x, np.maximum(vigour.round(), 1), _FEATURES, _HEIGHT, noun=ROW)


def is_friendly(tree: Tree, most_leaves: int) -> bool:
    """One link is clearly the weakest each time, and a choice is left after the first pruning."""
    wanted = 5 if tree.root.group.n >= _ROWS_FOR_FIVE_LEAVES else 4
    if most_leaves < 5:  # few tables fill every place in a small tree
        wanted = 3
    if tree.leaf_count < wanted:
        return False
    rounds = rounds_of(tree)
    for each in rounds:
        least, *others = sorted(link.gain for link in each.links)
        if not least or any(gain < _CLEAR_LEAD * least for gain in others):
            return False
    return len(rounds) > 1 and (len(rounds[1].links) > 1 or wanted < 5)
