"""The numbers of `predict`: one row, and its way down the tree."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine import Node, Split, Tree
from splitviz.engine.arrays import Floats

_LARGE_LEAF = 0.05  # of the rows
_MOST_CONSIDERED = 5000


@dataclass(frozen=True, eq=False)
class Lesson:
    dataset: Dataset
    tree: Tree
    row: Floats
    truth: float | None  # None for a row that the user typed

    @cached_property
    def path(self) -> list[Node]:
        return self.tree.path(self.row)

    @property
    def leaf(self) -> Node:
        return self.path[-1]

    @property
    def splits(self) -> list[Split]:
        """Those on the way."""
        return [node.split for node in self.path if node.split]

    @property
    def mistakes(self) -> int:
        """How many of the table's rows get the wrong class."""
        return int((self.tree.predict(self.dataset.x) != self.dataset.y).sum())

    @property
    def features_shown(self) -> list[int]:
        """Both axes of a map; of more features, those that are asked about."""
        if self.dataset.fits_a_map:
            return list(range(len(self.row)))
        return list(dict.fromkeys(split.feature for split in self.splits))


def typical_row(dataset: Dataset, tree: Tree) -> int:
    """From the middle of a large leaf, by a way that has both a yes and a no on it if there is one."""

    def appeal(leaf: Node) -> tuple[bool, bool, int]:
        sides = {
            parent.split.children[0] == child.id
            for parent, child in pairwise(tree.lineage(leaf))
            if parent.split
        }
        rows = dataset.rows_at(leaf).n
        return rows >= max(_LARGE_LEAF * len(dataset), 1), len(sides) == 2 and rows > 0, rows

    members = np.flatnonzero(tree.apply(dataset.x) == max(tree.leaves, key=appeal).id)[:_MOST_CONSIDERED]
    rows = dataset.x[members]
    ranks = np.argsort(np.argsort(rows, axis=0), axis=0)
    oddness = np.abs(ranks - len(rows) / 2).sum(axis=1) + len(rows) * np.isnan(rows).sum(axis=1)
    return int(members[oddness.argmin()])
