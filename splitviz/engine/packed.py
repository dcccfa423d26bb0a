"""A tree held in arrays, for a fitted model of millions of nodes. A `Node` is made when it is asked for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from math import inf

import numpy as np

from splitviz.engine.arrays import Floats, Ints, Mask, Targets
from splitviz.engine.criteria import Group
from splitviz.engine.questions import Question, Subset, Threshold
from splitviz.engine.tree import Node, Split, Tree

NONE = -1  # a leaf's feature, the root's parent, or a threshold's subset


@dataclass(frozen=True, eq=False, kw_only=True)
class PackedNodes(Mapping[int, Node]):
    """Each array has a place for each node. Yes goes to the `left` child, and no to the one after it."""

    parent: Ints
    depth: Ints
    left: Ints
    feature: Ints
    threshold: Floats
    subset: Ints  # which row of `subsets`
    gaps_left: Mask
    n: Ints
    weight: Floats
    impurity: Floats
    value: Targets  # a number, or a row of class totals
    credit: Floats  # what its split earns

    subsets: Mask  # a row marks the codes that answer yes
    float32: bool
    strict: bool
    has_gains: bool  # the credits are a booster's own, and not the impurity removed
    _made: dict[int, Node] = field(default_factory=dict, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.parent)

    def __iter__(self) -> Iterator[int]:
        return iter(range(len(self)))

    def __getitem__(self, at: int) -> Node:
        if at not in self._made:
            if not 0 <= at < len(self):
                raise KeyError(at)
            self._made[at] = self._node(int(at))
        return self._made[at]

    def _node(self, at: int) -> Node:
        split, parent, value = None, int(self.parent[at]), self.value[at].tolist()
        if self.feature[at] != NONE:
            left, gain = int(self.left[at]), float(self.credit[at]) if self.has_gains else None
            split = Split(self._question(at), (left, left + 1), gain=gain)
        group = Group(
            n=int(self.n[at]),
            impurity=float(self.impurity[at]),
            value=tuple(value) if isinstance(value, list) else value,
            weight=None if self.has_gains else float(self.weight[at]),
        )
        return Node(at, None if parent == NONE else parent, int(self.depth[at]), group, split)

    def _question(self, at: int) -> Question:
        feature, threshold, gaps_left = (
            int(self.feature[at]),
            float(self.threshold[at]),
            bool(self.gaps_left[at]),
        )
        if self.subset[at] != NONE:
            codes = np.flatnonzero(self.subsets[self.subset[at]]).tolist()
            return Subset(feature, tuple(codes), gaps_left=gaps_left)
        if threshold == inf:
            return Threshold(feature, inf, gaps_left=gaps_left)
        return Threshold(feature, threshold, self.float32, self.strict, gaps_left=gaps_left)

    def goes_left(self, at: Ints, values: Floats) -> Mask:
        """Each value's answer at its own node, as that node's `Question` gives it."""
        rounded = values.astype(np.float32) if self.float32 else values
        left = rounded < self.threshold[at] if self.strict else rounded <= self.threshold[at]
        is_gap = np.isnan(values)
        if len(self.subsets):
            texts = np.flatnonzero((self.subset[at] != NONE) & ~is_gap)
            left[texts] = self.subsets[self.subset[at[texts]], values[texts].astype(np.intp)]
        if is_gap.any():
            left[is_gap] = self.gaps_left[at[is_gap]]
        return np.asarray(left)


@dataclass(frozen=True, eq=False)
class PackedTree(Tree):
    """It gives a `Tree`'s answers without making its nodes."""

    nodes: PackedNodes

    @property
    def leaf_count(self) -> int:
        return int((self.nodes.feature == NONE).sum())

    @property
    def depth(self) -> int:
        return int(self.nodes.depth[-1])

    def apply(self, x: Floats) -> Ints:
        """All the rows that are still on their way go down one level together."""
        nodes, leaves = self.nodes, np.zeros(len(x), dtype=np.intp)
        rows, at = np.arange(len(x)), leaves.copy()
        while len(rows):
            features = nodes.feature[at]
            if (has_landed := features == NONE).any():
                leaves[rows[has_landed]] = at[has_landed]
                going = np.flatnonzero(~has_landed)
                rows, at, features = rows[going], at[going], features[going]
            at = nodes.left[at] + ~nodes.goes_left(at, x[rows, features])
        return leaves

    def predict(self, x: Floats) -> Floats:
        values = self.nodes.value[self.apply(x)]
        return np.asarray(values if values.ndim == 1 else values.argmax(axis=1), dtype=np.float64)

    def predict_shares(self, x: Floats) -> Floats:
        totals = self.nodes.value[self.apply(x)]
        return np.asarray(totals / totals.sum(axis=1, keepdims=True))

    def credits(self) -> Floats:
        splits = self.nodes.feature != NONE
        totals = np.bincount(self.nodes.feature[splits], self.nodes.credit[splits], self.n_features)
        return totals.astype(np.float64)

    def uses(self) -> Ints:
        return np.bincount(self.nodes.feature[self.nodes.feature != NONE], minlength=self.n_features)
