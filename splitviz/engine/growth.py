"""CART's greedy growth (Breiman, Friedman, Olshen and Stone, 1984).

Textbooks recurse into each child. Here the children wait in a queue, which grows the same tree,
numbers its nodes level by level, and has no limit on depth.
"""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np

from splitviz.engine.arrays import Floats, Ints, Targets
from splitviz.engine.criteria import Criterion
from splitviz.engine.scan import Scan, no_worse
from splitviz.engine.tree import Node, Split, Tree

# Given a node's id and rows, the features it may split on.
FeatureChooser = Callable[[int, Ints], Iterable[int]]


@dataclass(frozen=True)
class Growth:
    """The criterion and the stopping rules, with scikit-learn's meanings."""

    criterion: Criterion
    max_depth: int | None = None
    min_samples_leaf: int = 1
    min_samples_split: int = 2

    def scan(self, x: Floats, y: Targets) -> Scan:
        return Scan(x, y, self.criterion, min_samples_leaf=self.min_samples_leaf)

    @property
    def fewest_to_split(self) -> int:
        return max(self.min_samples_split, 2 * self.min_samples_leaf)

    def may_split(self, y: Targets, depth: int) -> bool:
        """A node stays a leaf if it is at the depth limit, has too few rows, or is pure."""
        if depth == self.max_depth or len(y) < self.fewest_to_split:
            return False
        return bool(y.min() < y.max())


class _Waiting(NamedTuple):
    """A node that has its rows, but is not yet a leaf or a branch."""

    node_id: int
    parent: int | None
    depth: int
    rows: Ints


class _Cut(NamedTuple):
    """A threshold on one feature, and the weighted impurity of the two sides that it makes."""

    feature: int
    threshold: float
    score: float
    tied: bool  # another cut scored as well


def grow(x: Floats, y: Targets, growth: Growth, allowed: FeatureChooser | None = None) -> Tree:
    """Fit a tree to `x`, a column a feature. A forest uses `allowed` to hide some features from each node."""
    nodes: dict[int, Node] = {}
    new_ids = count(1)

    # 1. Start at the root, with every row.
    waiting = deque([_Waiting(node_id=0, parent=None, depth=0, rows=np.arange(len(y)))])
    while waiting:
        node_id, parent, depth, rows = waiting.popleft()
        targets = y[rows]
        group = growth.criterion.group(targets)

        # 2. Unless a stopping rule applies, find the cut that leaves the least impurity.
        cut = None
        if growth.may_split(targets, depth):
            features = sorted(allowed(node_id, rows)) if allowed else range(x.shape[1])
            cut = _best_cut(x, rows, targets, features, growth)

        # 3. With no cut, the node is a leaf.
        if cut is None:
            nodes[node_id] = Node(node_id, parent, depth, group)
            continue

        # 4. Otherwise part its rows between two children, and treat each in the same way.
        split = Split(cut.feature, cut.threshold, left=next(new_ids), right=next(new_ids), tied=cut.tied)
        nodes[node_id] = Node(node_id, parent, depth, group, split)
        goes_left = split.goes_left(x[rows, split.feature])
        waiting.append(_Waiting(split.left, node_id, depth + 1, rows[goes_left]))
        waiting.append(_Waiting(split.right, node_id, depth + 1, rows[~goes_left]))

    return Tree(nodes, x.shape[1])


def _best_cut(
    x: Floats, rows: Ints, targets: Targets, features: Iterable[int], growth: Growth
) -> _Cut | None:
    """Try every threshold on every feature. None if no feature can part these rows.

    Ties go to the first feature, then the lowest threshold.
    """
    best_of_each = []
    for feature in features:
        scan = growth.scan(x[rows, feature], targets)
        if len(scan) > 0:
            best_of_each.append(_Cut(feature, float(scan.thresholds[scan.best]), scan.best_score, scan.tied))
    if not best_of_each:
        return None

    lowest = min(cut.score for cut in best_of_each)
    winner, *as_good = (cut for cut in best_of_each if no_worse(cut.score, lowest))
    return winner._replace(tied=True) if as_good else winner
