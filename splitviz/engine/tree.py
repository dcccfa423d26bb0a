"""A fitted tree: its nodes, how rows travel through it, and what each feature earned."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from splitviz.engine.arrays import Floats, Ints, Mask
from splitviz.engine.criteria import Group
from splitviz.engine.questions import Question
from splitviz.engine.scan import TIE


@dataclass(frozen=True, slots=True)
class Split:
    """A question, and the id of the node for each of its answers, from left to right."""

    question: Question
    children: tuple[int, ...]
    tied: bool = False  # another split scored as well
    gain: float | None = None  # its score, in a tree that was grown on gradients and hessians

    @property
    def feature(self) -> int:
        return self.question.feature

    def part(self, x: Floats, rows: Ints) -> list[tuple[int, Ints]]:
        """Each child, with those of some rows that go to it."""
        return list(zip(self.children, self.question.part(x, rows), strict=True))


@dataclass(frozen=True, slots=True)
class Node:
    id: int
    parent: int | None
    depth: int
    group: Group
    split: Split | None = None
    drawn: tuple[int, ...] | None = None  # in a forest, the features that it could split on
    pruned: bool = False  # it could split, but its branch was not worth `Growth.ccp_alpha` a leaf

    @property
    def total_impurity(self) -> float:
        return self.group.size * self.group.impurity


def removed_impurity(group: Group, sides: Iterable[Group]) -> float:
    """Rows × impurity before a split, less the same for its sides."""
    before = group.size * group.impurity
    removed = before - sum(side.size * side.impurity for side in sides)
    # What is left of a split that gains nothing is rounding noise, of either sign.
    return removed if removed > TIE * before else 0.0


@dataclass(frozen=True)
class Tree:
    """Nodes by id. The root is 0, and ids run level by level, left to right."""

    nodes: Mapping[int, Node]
    n_features: int

    @property
    def root(self) -> Node:
        return self.nodes[0]

    @cached_property
    def branches(self) -> list[Node]:
        """The nodes that split, level by level."""
        return [node for node in self.nodes.values() if node.split]

    @cached_property
    def leaves(self) -> list[Node]:
        """Left to right."""
        return [node for node in self.below(self.root) if not node.split]

    @property
    def leaf_count(self) -> int:
        return len(self.leaves)

    @cached_property
    def depth(self) -> int:
        return max(node.depth for node in self.nodes.values())

    @property
    def impurity(self) -> float:
        """The leaves' impurities, weighted by their sizes."""
        return sum(leaf.total_impurity for leaf in self.leaves) / self.root.group.size

    def children(self, node: Node) -> tuple[Node, ...]:
        return tuple(self.nodes[child] for child in node.split.children) if node.split else ()

    def below(self, node: Node) -> Iterator[Node]:
        """A node and all under it, each before its children and left before right."""
        waiting = [node]
        while waiting:
            yield (node := waiting.pop())
            waiting.extend(reversed(self.children(node)))

    def ancestors(self, node_id: int) -> list[int]:
        """The ids above a node, from its parent up to the root."""
        line = []
        while (parent := self.nodes[node_id].parent) is not None:
            line.append(node_id := parent)
        return line

    def lineage(self, node: Node) -> list[Node]:
        """The nodes from the root down to this one."""
        return [*(self.nodes[above] for above in reversed(self.ancestors(node.id))), node]

    def can_reach(self, node: Node, feature: int, values: Floats) -> Mask:
        """Which values of a feature, NaN for a gap, can get here past any earlier questions about it."""
        passes = np.ones(len(values), dtype=np.bool_)
        for above, below in pairwise(self.lineage(node)):
            if above.split and above.split.feature == feature:
                passes &= above.split.question.answers(values) == above.split.children.index(below.id)
        return passes

    def keeping(self, splits: Callable[[Node], bool]) -> "Tree":
        """The top of this tree: a node for which `splits` is false becomes a leaf. Ids are kept."""
        kept, waiting = {}, [self.root]
        for node in waiting:
            kept[node.id] = node if node.split and splits(node) else replace(node, split=None)
            waiting.extend(self.children(kept[node.id]))
        return Tree(kept, self.n_features)

    def renumbered(self) -> "Tree":
        """The same tree, with ids that run level by level and skip no number."""
        by_level = sorted(self.below(self.root), key=lambda node: node.depth)
        ids = {node.id: place for place, node in enumerate(by_level)}
        nodes = {}
        for place, node in enumerate(by_level):
            parent, split = None if node.parent is None else ids[node.parent], node.split
            if split:
                split = replace(split, children=tuple(ids[child] for child in split.children))
            nodes[place] = replace(node, id=place, parent=parent, split=split)
        return Tree(nodes, self.n_features)

    def to_depth(self, depth: int) -> "Tree":
        return self.keeping(lambda node: node.depth < depth)

    def route(self, x: Floats) -> Iterator[tuple[Node, Ints]]:
        """Each node with the rows of `x` that reach it."""
        waiting = [(self.root, np.arange(len(x)))]
        while waiting:
            node, rows = waiting.pop()
            yield node, rows
            if node.split:
                waiting += [(self.nodes[child], own) for child, own in reversed(node.split.part(x, rows))]

    def rows_by_node(self, x: Floats) -> dict[int, Ints]:
        """The same, by each node's id."""
        return {node.id: rows for node, rows in self.route(x)}

    def apply(self, x: Floats) -> Ints:
        """The id of each row's leaf."""
        ids = np.zeros(len(x), dtype=np.intp)
        for node, rows in self.route(x):
            if not node.split:
                ids[rows] = node.id
        return ids

    def path(self, row: Floats) -> list[Node]:
        """The nodes one row visits, root first."""
        return self.lineage(self.nodes[int(self.apply(row[None, :])[0])])

    def predict(self, x: Floats) -> Floats:
        """Each row's predicted number, or the number of its predicted class."""
        return self._from_leaves(x, lambda group: group.prediction)

    def predict_shares(self, x: Floats) -> Floats:
        """The class shares of each row's leaf."""
        return self._from_leaves(x, lambda group: group.shares)

    def _from_leaves(self, x: Floats, read: Callable[[Group], float | tuple[float, ...]]) -> Floats:
        table = np.zeros((max(self.nodes) + 1, *np.shape(read(self.root.group))))
        for leaf in self.leaves:
            table[leaf.id] = read(leaf.group)
        return table[self.apply(x)]

    def removed_impurity(self, node: Node) -> float:
        if not node.split:
            return 0.0
        return removed_impurity(node.group, (child.group for child in self.children(node)))

    def credit(self, node: Node) -> float:
        """What a split earns for its feature: its gain if it has one, or else the impurity it removes."""
        if node.split and node.split.gain is not None:
            return node.split.gain
        return self.removed_impurity(node)

    def credits(self) -> Floats:
        """Each feature's total."""
        totals = np.zeros(self.n_features)
        for node in self.branches:
            assert node.split
            totals[node.split.feature] += self.credit(node)
        return totals

    def uses(self) -> Ints:
        """How many splits each feature has."""
        features = [node.split.feature for node in self.branches if node.split]
        return np.bincount(np.array(features, dtype=np.intp), minlength=self.n_features)

    def importances(self) -> Floats:
        return as_shares(self.credits())


def as_shares(totals: Floats) -> Floats:
    """Scaled to sum to 1; zeros stay zeros."""
    return totals / (totals.sum() or 1.0)
