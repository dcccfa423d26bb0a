"""CART's greedy growth (Breiman, Friedman, Olshen and Stone, 1984).

Textbooks recurse into each child. Here the leaves wait in a queue, which grows the same tree and has no
limit on depth. They split in order of age, which is level by level. Where the leaves are limited they
split best first: the next is the one that removes the most impurity.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from heapq import heappop, heappush
from itertools import count, groupby
from math import inf
from typing import NamedTuple

import numpy as np

from splitviz.engine.arrays import Floats, Ints, Targets, Weights
from splitviz.engine.balance import balanced_weights
from splitviz.engine.columns import Columns, Scans
from splitviz.engine.cost import cheapest_subtree
from splitviz.engine.criteria import Criterion, Group, weights_of
from splitviz.engine.scan import no_worse
from splitviz.engine.search import Choice, GapSearch, Rows, Search, ThresholdSearch, gaps_first
from splitviz.engine.subsets import MOST_TRIED_IN_FULL, SubsetSearch
from splitviz.engine.tree import Node, Split, Tree, removed_impurity

# Given a node's rows, the features it may split on, in order.
FeatureChooser = Callable[[Ints], tuple[int, ...]]

_STACKED_CELLS = 2**14  # columns × rows that are scanned at once: more would not stay in the cache


class _Offers(NamedTuple):
    """The lowest score in each of some columns, infinite where no question parts the rows."""

    scores: list[float]
    choice: Callable[[int], Choice]  # the question that has the score in one of those places


@dataclass(frozen=True)
class Growth:
    """The criterion and the stopping rules, with scikit-learn's meanings, and how text is asked about."""

    criterion: Criterion
    max_depth: int | None = None
    min_samples_leaf: int = 1
    min_samples_split: int = 2
    texts: Mapping[int, int] = field(default_factory=dict)  # each unordered feature's count of values
    one_hot: bool = False
    max_leaf_nodes: int | None = None
    ccp_alpha: float = 0.0  # the price of a leaf, in impurity
    balanced: bool = False  # every class weighs the same in all

    def weights(self, y: Targets, own: Weights = None) -> Weights:
        """How much each row counts in a tree that is grown on `y`. Rows may have weights of their `own`."""
        if not self.balanced:
            return own
        if self.criterion.task != "classification":
            raise ValueError("Only classes can be balanced.")
        by_class = balanced_weights(np.bincount(y))[y]
        return by_class if own is None else by_class * own

    def search(self, rows: Rows) -> Search:
        if rows.feature in self.texts:
            n_values = self.texts[rows.feature]
            return SubsetSearch(rows, self.criterion, self.min_samples_leaf, n_values, self.one_hot)
        kind = GapSearch if np.isnan(rows.x).any() else ThresholdSearch
        return kind(rows, self.criterion, self.min_samples_leaf)

    def choose(self, columns: Columns) -> Choice | None:
        """The question that leaves the least impurity; in a tie, the first. None if none parts the rows."""
        winner, least, has_equal = None, inf, False
        for offers in self._offers(columns):
            for place, score in enumerate(offers.scores):
                if not no_worse(least, score):
                    winner, least, has_equal = (offers, place), score, False
                elif not has_equal:
                    has_equal = no_worse(score, least)
        if not winner:
            return None
        offers, place = winner
        question, tied = offers.choice(place)
        return Choice(question, tied or has_equal)

    def _offers(self, columns: Columns) -> Iterator[_Offers]:
        """In the order of the features: each text alone, and numbers as many at once as is quickest."""
        at_once = max(_STACKED_CELLS // len(columns.rows), 1)
        for is_text, run in groupby(columns.features, self.texts.__contains__):
            features = list(run)
            if is_text:
                yield from (self._text_offer(columns.column(feature)) for feature in features)
            else:
                for start in range(0, len(features), at_once):
                    yield self._number_offers(columns, features[start : start + at_once])

    def _text_offer(self, rows: Rows) -> _Offers:
        search = self.search(rows)
        return _Offers([float(search.scores.min(initial=inf))], lambda _: search.choice())

    def _number_offers(self, columns: Columns, features: list[int]) -> _Offers:
        def scan(stack: Floats) -> Scans:
            return Scans(stack, columns.y, columns.weights, self.criterion, self.min_samples_leaf)

        stack = columns.stack(features)
        scans = scan(stack)
        if not np.isnan(stack).any():
            return _Offers(scans.least.tolist(), lambda place: scans.choice(place, features[place]))
        # Gaps may go left too. Only the column that wins needs the search that tells which way.
        least = np.minimum(scans.least, scan(gaps_first(stack)).least)
        return _Offers(least.tolist(), lambda place: self.search(columns.column(features[place])).choice())

    @property
    def guessed_features(self) -> list[int]:
        """Those whose search may miss the best subset."""
        if self.one_hot or (self.criterion.sorting_is_enough and self.min_samples_leaf == 1):
            return []
        return [feature for feature, values in self.texts.items() if values > MOST_TRIED_IN_FULL]

    @property
    def fewest_to_split(self) -> int:
        return max(self.min_samples_split, 2 * self.min_samples_leaf)

    def may_split(self, y: Targets, depth: int) -> bool:
        """A node stays a leaf if it is at the depth limit, has too few rows, or is pure."""
        if depth == self.max_depth or len(y) < self.fewest_to_split:
            return False
        return bool(y.min() < y.max())

    def is_sure_to_prune(self, node: Node, root: Node) -> bool:
        """A short cut: a node with less impurity than the price of one leaf need not be grown at all."""
        if self.max_leaf_nodes:  # it would still have used up some of the leaves
            return False
        return node.total_impurity / root.group.size < self.ccp_alpha


class _Waiting(NamedTuple):
    """A leaf that could split. The lowest `turn` goes first, and in a tie the older leaf."""

    turn: float
    node_id: int
    choice: Choice
    parts: list[Ints]  # the rows that give each answer


def grow(
    x: Floats, y: Targets, growth: Growth, allowed: FeatureChooser | None = None, weights: Weights = None
) -> Tree:
    """Fit a tree to `x`, a column a feature. A forest uses `allowed` to hide some features from each node."""
    weights = growth.weights(y, weights)
    nodes: dict[int, Node] = {}
    waiting: list[_Waiting] = []

    def group_of(rows: Ints) -> Group:
        return growth.criterion.group(y[rows], weights_of(weights, rows))

    def add_leaf(parent: int | None, depth: int, rows: Ints) -> int:
        """Unless a stopping rule applies, find the leaf's best question, and let it wait for its turn."""
        node_id, targets, own_weights = len(nodes), y[rows], weights_of(weights, rows)
        group = growth.criterion.group(targets, own_weights)
        drawn, choice = None, None
        if growth.may_split(targets, depth):
            drawn = allowed(rows) if allowed else None
            features = range(x.shape[1]) if drawn is None else drawn
            choice = growth.choose(Columns(x, rows, features, targets, own_weights))
        nodes[node_id] = Node(node_id, parent, depth, group, drawn=drawn)
        if choice:
            parts = choice.question.part(x, rows)
            turn = _turn(group, map(group_of, parts)) if growth.max_leaf_nodes else 0.0
            heappush(waiting, _Waiting(turn, node_id, choice, parts))
        return node_id

    # 1. Start with one leaf, which has every row that counts.
    add_leaf(None, 0, np.arange(len(y)) if weights is None else np.flatnonzero(weights))

    # 2. Give the next leaf its question and a child for each answer, until none waits or there are enough.
    leaves = 1
    while waiting and leaves < (growth.max_leaf_nodes or inf):
        _, node_id, choice, parts = heappop(waiting)
        node = nodes[node_id]
        if growth.is_sure_to_prune(node, nodes[0]):
            nodes[node_id] = replace(node, pruned=True)
            continue
        children = tuple(add_leaf(node_id, node.depth + 1, rows) for rows in parts)
        split = Split(choice.question, children, choice.tied)
        nodes[node_id] = Node(node_id, node.parent, node.depth, node.group, split, node.drawn)
        leaves += len(children) - 1

    # 3. Prune the branches that are not worth their leaves.
    tree = Tree(nodes, x.shape[1])
    if growth.ccp_alpha:
        tree = cheapest_subtree(tree, growth.ccp_alpha)
    return tree.renumbered() if growth.max_leaf_nodes or growth.ccp_alpha else tree


def best_first_order(tree: Tree) -> list[Node]:
    """The branches in the order in which best-first growth makes them."""
    order: list[Node] = []
    waiting, ages = [(0.0, 0, tree.root)] if tree.root.split else [], count(1)
    while waiting:
        order.append(heappop(waiting)[-1])
        for child in tree.children(order[-1]):
            if child.split:
                turn = _turn(child.group, (each.group for each in tree.children(child)))
                heappush(waiting, (turn, next(ages), child))
    return order


def _turn(group: Group, sides: Iterable[Group]) -> float:
    """The more impurity a split removes, the sooner. It is rounded, so that noise does not break a tie."""
    return -float(f"{removed_impurity(group, sides):.10e}")
