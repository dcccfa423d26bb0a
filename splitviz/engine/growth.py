"""Greedy growth: scan every feature at a node, split on the best, and repeat in each child."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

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
        return depth != self.max_depth and len(y) >= self.fewest_to_split and bool(y.min() < y.max())


@dataclass(frozen=True, slots=True)
class _Offer:
    """One feature's best split."""

    feature: int
    threshold: float
    score: float
    tied: bool


def grow(
    x: Floats,
    y: Targets,
    growth: Growth,
    allowed: FeatureChooser | None = None,
    opening: tuple[int, float] | None = None,
) -> Tree:
    """Fit a tree to `x`, a column a feature. Ties go to the first feature, then the lowest cut.

    `opening` is a feature and threshold for the root to take, whatever they score.
    """
    nodes: dict[int, Node] = {}
    waiting: deque[tuple[int | None, int, Ints]] = deque([(None, 0, np.arange(len(y)))])
    while waiting:
        parent, depth, rows = waiting.popleft()
        node_id, targets, split = len(nodes), y[rows], None
        if growth.may_split(targets, depth):
            features = sorted(allowed(node_id, rows)) if allowed else range(x.shape[1])
            forced = [_Offer(*opening, score=0.0, tied=False)] if opening and not depth else []
            if winners := forced or _winners(x, rows, targets, features, growth):
                best, left_id = winners[0], node_id + len(waiting) + 1
                split = Split(
                    best.feature, best.threshold, left_id, left_id + 1, best.tied or len(winners) > 1
                )
                left = split.goes_left(x[rows, best.feature])
                waiting += [(node_id, depth + 1, rows[left]), (node_id, depth + 1, rows[~left])]
        nodes[node_id] = Node(node_id, parent, depth, growth.criterion.group(targets), split)
    return Tree(nodes, x.shape[1])


def _winners(
    x: Floats, rows: Ints, targets: Targets, features: Sequence[int], growth: Growth
) -> list[_Offer]:
    offers = []
    for feature in features:
        if scan := growth.scan(x[rows, feature], targets):
            offers.append(_Offer(feature, float(scan.thresholds[scan.best]), scan.best_score, scan.tied))
    lowest = min((offer.score for offer in offers), default=0.0)
    return [offer for offer in offers if no_worse(offer.score, lowest)]
