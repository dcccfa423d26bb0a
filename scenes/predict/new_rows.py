"""Rows that are not in the table, for a worksheet; and what keeps a row out of each leaf."""

from itertools import permutations

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine import Node, Threshold, Tree
from splitviz.engine.arrays import Floats

_MOST_CODES = 3  # a column with so few values may hold codes, with nothing between or beyond them


def new_rows(dataset: Dataset, tree: Tree) -> list[Floats]:
    """Up to three, in different leaves if they can be: a plain one, one on a threshold, and one far out."""
    blends = _blends(dataset)
    chosen: list[Floats] = []
    for special in (blends, _on_thresholds(dataset, tree, blends), _far_out(dataset, tree, blends)):
        candidates = special if len(special) else blends
        is_reached = np.isin(tree.apply(candidates), [tree.path(row)[-1].id for row in chosen])
        if not is_reached.all() or len(special):
            chosen.append(candidates[is_reached.argmin()])
    return chosen


def _blends(dataset: Dataset) -> Floats:
    """Each takes its values from two rows in turn. Those that the table lacks come first."""
    x, from_first = dataset.x, np.arange(dataset.x.shape[1]) % 2 == 0
    blends = np.array([np.where(from_first, one, other) for one, other in permutations(x, 2)])
    is_in_table = (blends[:, None] == x).all(axis=2).any(axis=1)
    return np.asarray(blends[np.argsort(is_in_table, kind="stable")])


def _cuts_on_numbers(dataset: Dataset, tree: Tree) -> list[tuple[Node, Threshold]]:
    return [
        (node, node.split.question)
        for node in tree.branches
        if node.split
        and isinstance(node.split.question, Threshold)
        and dataset.features[node.split.feature].kind == "number"
        and len(np.unique(dataset.x[:, node.split.feature])) > _MOST_CODES
    ]


def _on_thresholds(dataset: Dataset, tree: Tree, blends: Floats) -> Floats:
    rows = []
    for node, cut in _cuts_on_numbers(dataset, tree):
        moved = blends.copy()
        moved[:, cut.feature] = cut.threshold
        rows += list(moved[np.isin(tree.apply(moved), [each.id for each in tree.below(node)])])
    return np.array(rows)


def _far_out(dataset: Dataset, tree: Tree, blends: Floats) -> Floats:
    rows = []
    for _, cut in _cuts_on_numbers(dataset, tree):
        column, moved = dataset.x[:, cut.feature], blends.copy()
        far = column.max() + 2 * np.ptp(column)
        moved[:, cut.feature] = next(
            short for figures in range(1, 18) if (short := float(f"{far:.{figures}g}")) > far - np.ptp(column)
        )
        rows += list(moved)
    return np.array(rows)


def barring_features(tree: Tree, row: Floats) -> dict[int, list[int]]:
    """For each leaf, the features whose values keep a row out of it."""

    def barring(leaf: Node) -> list[int]:
        return [each for each in range(len(row)) if not tree.can_reach(leaf, each, row[[each]])[0]]

    return {leaf.id: barring(leaf) for leaf in tree.leaves}
