"""One tree of XGBoost, by its exact method: grow while a cut gains anything, then prune by gamma."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from splitviz.engine.arrays import Floats, Ints
from splitviz.engine.criteria import Group
from splitviz.engine.gain_scan import GainScan
from splitviz.engine.scan import no_worse
from splitviz.engine.second_order import Derivatives
from splitviz.engine.tree import Node, Split, Tree


@dataclass(frozen=True, eq=False)
class GainGrowth:
    """A node's `group.value` is its weight, and its impurity is the variance of its gradients."""

    x: Floats
    slopes: Derivatives
    reg_lambda: float
    texts: Collection[int] = ()  # the features whose values have no order

    def scan(self, feature: int, rows: Ints) -> GainScan:
        return GainScan(
            feature, self.x[:, feature], rows, self.slopes, self.reg_lambda, feature in self.texts
        )

    def scans(self, rows: Ints) -> Iterator[GainScan]:
        """Of each feature that can part these rows."""
        return filter(len, (self.scan(feature, rows) for feature in range(self.x.shape[1])))

    def grow(self, max_depth: int) -> Tree:
        nodes: dict[int, Node] = {}
        waiting: list[tuple[int | None, int, Ints]] = [(None, 0, np.arange(len(self.x)))]
        for node_id, (parent, depth, rows) in enumerate(waiting):
            own = self.slopes.take(rows)
            group = Group(len(rows), float(own.g.var()), own.sums.weight(self.reg_lambda))
            nodes[node_id] = Node(node_id, parent, depth, group)

            winners = leaders(self.scans(rows)) if depth < max_depth else []
            if winners and (scan := winners[0]).best_gain > 0:
                question, children = scan.question(scan.best), (len(waiting), len(waiting) + 1)
                split = Split(question, children, tied=scan.tied or len(winners) > 1, gain=scan.best_gain)
                nodes[node_id] = replace(nodes[node_id], split=split)
                waiting += [(node_id, depth + 1, part) for part in question.part(self.x, rows)]
        return Tree(nodes, self.x.shape[1])


def leaders(scans: Iterable[GainScan]) -> list[GainScan]:
    """Those that tie for the highest gain. A tree takes the first."""
    leading: list[GainScan] = []
    for scan in scans:
        if not leading or scan.best_gain > leading[0].best_gain + scan.noise:
            leading = [scan]
        elif scan.best_gain >= leading[0].best_gain - scan.noise:
            leading.append(scan)
    return leading


def strongest_gains(tree: Tree) -> dict[int, float]:
    """For each branch, the highest gain in it: the most gamma that it can bear."""
    strongest: dict[int, float] = {}
    for node in reversed(tree.branches):
        assert node.split
        below = (strongest.get(child, 0.0) for child in node.split.children)
        strongest[node.id] = max(tree.credit(node), *below)
    return strongest


def pruned(tree: Tree, gamma: float) -> Tree:
    """From the bottom up, undo each cut that gains under gamma. A weak cut stays if one below it does."""
    strongest = strongest_gains(tree)
    return tree.keeping(lambda node: no_worse(gamma, strongest[node.id]))
