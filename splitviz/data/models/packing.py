"""A model's trees as our own, with questions about our features. All their nodes are worked on at once."""

from collections.abc import Sequence
from dataclasses import fields
from itertools import pairwise

import numpy as np

from splitviz.data.models.inputs import Asked, Comparison, Input, NumberInput, TextInput
from splitviz.data.models.libraries.foreign import LEAF, Foreign, ForeignTree, Summing, check_depth
from splitviz.engine.arrays import Floats, Ints, Mask
from splitviz.engine.packed import NONE, PackedNodes, PackedTree

_NOISE = 1e-5


def packed_trees(foreign: Foreign, inputs: Sequence[Input], n_features: int) -> list[PackedTree]:
    roots = np.cumsum([0, *(len(tree.left) for tree in foreign.trees)])
    nodes = _as_one(foreign.trees, roots)
    questions = _Questions(nodes, inputs, Comparison(foreign.float32, foreign.strict))
    yes = np.where(questions.is_turned, nodes.right, nodes.left)
    no = np.where(questions.is_turned, nodes.left, nodes.right)
    levels, parents = _levels(roots[:-1], yes, no)
    values = nodes.value
    if isinstance(foreign.joining, Summing):
        # Under another loss the leaves are set anew, and the splits' steps are left on another scale.
        values = _with_every_step(nodes, levels, trusts_splits=not foreign.joining.oddity)

    # Tree by tree, and within a tree level by level.
    by_level = np.concatenate(levels)
    owners = np.searchsorted(roots, by_level, "right") - 1
    by_tree = np.argsort(owners, kind="stable")
    order, owners = by_level[by_tree], owners[by_tree]
    starts = np.searchsorted(owners, np.arange(len(roots)))
    ids = np.zeros(roots[-1], dtype=np.intp)
    ids[order] = np.arange(len(order)) - starts[owners]
    depths = np.repeat(np.arange(len(levels)), [len(level) for level in levels])[by_tree]
    subsets, trees = questions.subsets, []
    for start, end in pairwise(starts.tolist()):
        own = order[start:end]
        packed = PackedNodes(
            parent=np.where(parents[own] == NONE, NONE, ids[parents[own]]),
            depth=depths[start:end],
            left=ids[yes[own]],
            feature=questions.feature[own],
            threshold=questions.threshold[own],
            subset=questions.subset[own],
            gaps_left=questions.gaps_left[own],
            n=nodes.n[own],
            weight=nodes.weight[own],
            impurity=nodes.impurity[own],
            value=values[own],
            credit=nodes.credit[own],
            subsets=subsets,
            float32=foreign.float32 and not questions.is_rescaled,
            strict=foreign.strict,
            has_gains=isinstance(foreign.joining, Summing),
        )
        trees.append(PackedTree(packed, n_features))
    return trees


def _as_one(trees: Sequence[ForeignTree], roots: Ints) -> ForeignTree:
    """One after another, with each node numbered among them all."""
    names = [each.name for each in fields(ForeignTree) if each.name != "left_codes"]
    arrays = {name: np.concatenate([getattr(tree, name) for tree in trees]) for name in names}
    own_root, is_leaf = np.repeat(roots[:-1], np.diff(roots)), arrays["left"] == LEAF
    for side in ("left", "right"):
        arrays[side] = np.where(is_leaf, LEAF, arrays[side] + own_root)
    codes = {
        root + at: own
        for root, tree in zip(roots.tolist(), trees, strict=False)
        for at, own in tree.left_codes.items()
    }
    return ForeignTree(**arrays, left_codes=codes)


def _levels(roots: Ints, yes: Ints, no: Ints) -> tuple[list[Ints], Ints]:
    """The nodes at each depth, from left to right; and each node's parent."""
    levels, parents = [roots], np.full(len(yes), NONE)
    while len(splits := levels[-1][yes[levels[-1]] != LEAF]):
        parents[yes[splits]] = parents[no[splits]] = splits
        levels.append(np.column_stack([yes[splits], no[splits]]).ravel())
    check_depth(len(levels) - 1)
    return levels, parents


def _with_every_step(nodes: ForeignTree, levels: Sequence[Ints], trusts_splits: bool) -> Floats:
    """A split for which the library kept no step is given the weighted mean of its children's."""
    values = nodes.value.copy()
    for level in reversed(levels):
        splits = level[nodes.left[level] != LEAF]
        left, right = nodes.left[splits], nodes.right[splits]
        both = nodes.weight[left] + nodes.weight[right]
        share = np.divide(nodes.weight[left], both, out=np.full(len(both), 0.5), where=both > 0)
        mean = share * values[left] + (1 - share) * values[right]
        steps = np.where(trusts_splits & ~np.isnan(values[splits]), values[splits], mean)
        # The first root has no step to take, and what it shows is rounding.
        values[splits] = np.where(np.abs(steps) > _NOISE * np.abs(values[left] - values[right]), steps, 0.0)
    return values


class _Questions:
    """Every split's question in our terms. Each array has a place for each node."""

    def __init__(self, nodes: ForeignTree, inputs: Sequence[Input], comparison: Comparison) -> None:
        self._nodes, self._comparison, size = nodes, comparison, len(nodes.left)
        self.feature, self.subset = np.full(size, NONE), np.full(size, NONE)
        self.threshold = np.full(size, np.inf)
        self.gaps_left, self.is_turned = np.zeros(size, dtype=bool), np.zeros(size, dtype=bool)
        self.is_rescaled = any(isinstance(each, NumberInput) and each.is_rescaled for each in inputs)
        self._subsets: dict[tuple[bool, ...], int] = {}

        asked = np.where(nodes.left == LEAF, len(inputs), nodes.input)
        by_input = np.argsort(asked, kind="stable")
        bounds = np.searchsorted(asked[by_input], np.arange(len(inputs) + 1))
        for each, (start, end) in zip(inputs, pairwise(bounds.tolist()), strict=True):
            splits = by_input[start:end]
            self.feature[splits] = each.feature
            if isinstance(each, NumberInput):
                self._of_number(each, splits)
            elif len(splits):
                self._of_text(each, splits)

    @property
    def subsets(self) -> Mask:
        table = np.zeros((len(self._subsets), max(map(len, self._subsets), default=0)), dtype=bool)
        for codes, row in self._subsets.items():
            table[row, : len(codes)] = codes
        return table

    def _of_number(self, number: NumberInput, splits: Ints) -> None:
        thresholds, comparison = self._nodes.threshold[splits], self._comparison
        gaps_left = number.gaps_left(thresholds, self._nodes.gaps_left[splits], comparison)
        if number.scale == 0:  # the threshold stays infinite, which asks whether the value is known
            self.is_turned[splits] = ~comparison.holds(number.offset, thresholds)
        else:
            self.threshold[splits] = (
                number.in_table_units(thresholds, comparison) if self.is_rescaled else thresholds
            )
        self.gaps_left[splits] = gaps_left != self.is_turned[splits]

    def _of_text(self, text: TextInput, splits: Ints) -> None:
        nodes = self._nodes
        if splits[0] in nodes.left_codes:
            for at in splits.tolist():
                self._note(at, text.by_codes(nodes.left_codes[at], nodes.gaps_left[at]))
            return
        # Splits that send the same values the same way are worked out once.
        rising = np.unique(text.values[~np.isnan(text.values)])
        kinds = 2 * self._comparison.count_left(rising, nodes.threshold[splits]) + nodes.gaps_left[splits]
        for kind in np.unique(kinds):
            alike = splits[kinds == kind]
            self._note(
                alike,
                text.by_threshold(nodes.threshold[alike[0]], nodes.gaps_left[alike[0]], self._comparison),
            )

    def _note(self, splits: Ints | int, asked: Asked) -> None:
        self.gaps_left[splits], self.is_turned[splits] = asked.gaps_left, asked.is_turned
        if asked.codes is not None:
            self.subset[splits] = self._subsets.setdefault(tuple(asked.codes.tolist()), len(self._subsets))
