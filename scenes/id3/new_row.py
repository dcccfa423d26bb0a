"""A row that is not in the table, for a worksheet."""

from itertools import islice, product

import numpy as np

from splitviz.engine.arrays import Floats

from .lesson import Lesson

_MOST_TRIED = 2000  # combinations of values


def unseen_row(lesson: Lesson) -> Floats | None:
    """Values that the table has, but not together. Each has its own branch, on as long a way as there is."""
    x, tree = lesson.dataset.x, lesson.tree

    def has_branches(row: Floats) -> bool:
        asked = ((node, node.split.feature) for node in tree.path(row) if node.split)
        return all(row[feature] in x[lesson.rows[node.id], feature] for node, feature in asked)

    rows = map(np.array, islice(product(*map(np.unique, x.T)), _MOST_TRIED))
    unseen = [row for row in rows if not (x == row).all(axis=1).any() and has_branches(row)]
    return max(unseen, key=lambda row: len(tree.path(row)), default=None)
