"""CART's greedy growth (Breiman, Friedman, Olshen and Stone, 1984).

Textbooks recurse into each child. Here the children wait in a queue, which grows the same tree,
numbers its nodes level by level, and has no limit on depth.
"""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from splitviz.engine.arrays import Floats, Ints, Targets, Weights
from splitviz.engine.criteria import Criterion, weights_of
from splitviz.engine.questions import Question
from splitviz.engine.scan import no_worse
from splitviz.engine.search import GapSearch, Rows, Search, ThresholdSearch
from splitviz.engine.subsets import MOST_TRIED_IN_FULL, SubsetSearch
from splitviz.engine.tree import Node, Split, Tree

# Given a node's id and rows, the features it may split on.
FeatureChooser = Callable[[int, Ints], Iterable[int]]


class Choice(NamedTuple):
    question: Question
    tied: bool  # another scored as well


@dataclass(frozen=True)
class Growth:
    """The criterion and the stopping rules, with scikit-learn's meanings, and how text is asked about."""

    criterion: Criterion
    max_depth: int | None = None
    min_samples_leaf: int = 1
    min_samples_split: int = 2
    texts: Mapping[int, int] = field(default_factory=dict)  # each unordered feature's count of values
    one_hot: bool = False

    def search(self, rows: Rows) -> Search:
        if rows.feature in self.texts:
            n_values = self.texts[rows.feature]
            return SubsetSearch(rows, self.criterion, self.min_samples_leaf, n_values, self.one_hot)
        kind = GapSearch if np.isnan(rows.x).any() else ThresholdSearch
        return kind(rows, self.criterion, self.min_samples_leaf)

    def choose(self, columns: Iterable[Rows]) -> Choice | None:
        """The question that leaves the least impurity; in a tie, the first. None if none parts the rows."""
        winner, least, has_equal = None, np.inf, False
        for search in filter(len, map(self.search, columns)):
            score = search.scores.min()
            if not no_worse(least, score):
                winner, least, has_equal = search, score, False
            elif no_worse(score, least):
                has_equal = True
        return Choice(winner.question(winner.best), has_equal or winner.tied) if winner else None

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


class _Waiting(NamedTuple):
    """A node that has its rows, but is not yet a leaf or a branch."""

    node_id: int
    parent: int | None
    depth: int
    rows: Ints


def grow(
    x: Floats, y: Targets, growth: Growth, allowed: FeatureChooser | None = None, weights: Weights = None
) -> Tree:
    """Fit a tree to `x`, a column a feature. A forest uses `allowed` to hide some features from each node."""
    nodes: dict[int, Node] = {}
    new_ids = count(1)

    # 1. Start at the root, with every row that counts.
    counted = np.arange(len(y)) if weights is None else np.flatnonzero(weights)
    waiting = deque([_Waiting(node_id=0, parent=None, depth=0, rows=counted)])
    while waiting:
        node_id, parent, depth, rows = waiting.popleft()
        targets, own_weights = y[rows], weights_of(weights, rows)
        group = growth.criterion.group(targets, own_weights)

        # 2. Unless a stopping rule applies, search each feature for the best question.
        choice = None
        if growth.may_split(targets, depth):
            features = sorted(allowed(node_id, rows)) if allowed else range(x.shape[1])
            choice = growth.choose(Rows(each, x[rows, each], targets, own_weights) for each in features)

        # 3. With no question, the node is a leaf.
        if choice is None:
            nodes[node_id] = Node(node_id, parent, depth, group)
            continue

        # 4. Otherwise give it a child for each answer, and treat each in the same way.
        split = Split(choice.question, tuple(islice(new_ids, choice.question.branches)), choice.tied)
        nodes[node_id] = Node(node_id, parent, depth, group, split)
        waiting.extend(_Waiting(child, node_id, depth + 1, own) for child, own in split.part(x, rows))

    return Tree(nodes, x.shape[1])
