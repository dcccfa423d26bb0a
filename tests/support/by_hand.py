"""Trees by brute force, sharing no code with the engine. Classes are texts, and numbers are floats."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations, pairwise
from math import fsum, log2
from statistics import fmean, median

import numpy as np


def has_classes(y):
    return y.dtype.kind in "OU"


def same(one, other):
    return abs(one - other) <= 1e-11 * max(abs(one), abs(other))


def below(one, other):
    return one < other and not same(one, other)


def impurity(y, criterion):
    y = np.asarray(y).tolist()  # on so few values, plain Python is quicker than numpy
    if len(distinct := set(y)) == 1:
        return 0.0
    if criterion == "squared_error":
        mean = fmean(y)
        return fmean([(value - mean) ** 2 for value in y])
    if criterion == "absolute_error":
        middle = median(y)
        return fmean([abs(value - middle) for value in y])
    shares = [y.count(label) / len(y) for label in distinct]
    if criterion == "gini":
        return 1 - fsum(share**2 for share in shares)
    return -fsum(share * log2(share) for share in shares) if criterion == "entropy" else 1 - max(shares)


def commonest(y):
    """Every class that has the most rows, in order."""
    counts = Counter(np.asarray(y).tolist())
    return sorted(label for label in counts if counts[label] == max(counts.values()))


def prediction(y, criterion):
    if has_classes(y):
        return commonest(y)[0]
    return float(np.median(y) if criterion == "absolute_error" else np.mean(y))


def error(predicted, y):
    return float(np.mean(np.asarray(predicted) != y if has_classes(y) else (np.asarray(predicted) - y) ** 2))


def score(y, left, criterion, weighted=True):
    sides = [y[left], y[~left]]
    return sum(impurity(side, criterion) * (len(side) / len(y) if weighted else 1) for side in sides)


@dataclass(eq=False)
class Cut:
    feature: int
    threshold: float
    left: np.ndarray
    score: float


def cuts(x, y, criterion, least=1, features=None):
    found = []
    for feature in range(x.shape[1]) if features is None else features:
        for low, high in pairwise(sorted(set(x[:, feature]))):
            left = x[:, feature] <= low
            if least <= left.sum() <= len(y) - least:
                found.append(Cut(feature, (low + high) / 2, left, score(y, left, criterion)))
    return found


def subsets(values, least=1, one_at_a_time=False):
    """One side of every way to part a text column in two. None is a gap, which goes either way."""
    known = sorted({value for value in values if value is not None})
    is_gap = np.array([value is None for value in values])
    sizes = [0, 1] if one_at_a_time else range(len(known) + 1)
    sides = {}
    for chosen in (chosen for size in sizes for chosen in combinations(known, size)):
        is_chosen = np.array([value in chosen for value in values])
        for left in (is_chosen, is_chosen | is_gap):
            if least <= left.sum() <= len(left) - least:
                sides[tuple(left == left[0])] = left
    return list(sides.values())


def winners(found):
    lowest = min(cut.score for cut in found)
    return [cut for cut in found if same(cut.score, lowest)]


@dataclass(eq=False)
class Node:
    x: np.ndarray
    y: np.ndarray
    criterion: str
    depth: int = 0
    cut: Cut | None = None
    tied: bool = False
    children: tuple = ()

    @property
    def total(self):
        return len(self.y) * impurity(self.y, self.criterion)

    @property
    def prediction(self):
        return prediction(self.y, self.criterion)

    def levels(self):
        """Every node from here down, level by level."""
        nodes = [self]
        for node in nodes:
            nodes += node.children
        return nodes

    def branches(self):
        return [node for node in self.levels() if node.cut]

    def leaves(self, depth=99, pruned=()):
        if not self.cut or self.depth == depth or self in pruned:
            return [self]
        return [leaf for child in self.children for leaf in child.leaves(depth, pruned)]

    def way(self, row, depth=99, pruned=()):
        if not self.cut or self.depth == depth or self in pruned:
            return [self]
        return [self, *self.children[int(row[self.cut.feature] > self.cut.threshold)].way(row, depth, pruned)]

    def predict(self, x, depth=99, pruned=()):
        return [self.way(row, depth, pruned)[-1].prediction for row in x]


def grow(x, y, criterion, depth, least=1, least_to_split=2, allowed=None):
    """`allowed` has the features that each node may use, by its place level by level."""
    nodes = [Node(x, y, criterion)]
    for place, node in enumerate(nodes):
        if node.depth == depth or len(node.y) < max(least_to_split, 2 * least) or len(set(node.y)) == 1:
            continue
        if found := cuts(node.x, node.y, criterion, least, allowed and allowed[place]):
            node.cut, *others = winners(found)
            node.tied, sides = bool(others), (node.cut.left, ~node.cut.left)
            node.children = tuple(Node(node.x[s], node.y[s], criterion, node.depth + 1) for s in sides)
            nodes += node.children
    return nodes[0]


def pruned_at(root, alpha):
    """The nodes to make leaves, for the least impurity + alpha × leaves. At 0, none."""
    pruned = set()

    def cost(node):
        alone = node.total / len(root.y) + alpha
        branching = sum(map(cost, node.children)) if node.cut else np.inf
        if node.cut and alpha and (alone <= branching or abs(alone - branching) <= 1e-14 * alone):
            pruned.add(node)
        return min(alone, branching)

    cost(root)
    return pruned


def first_lowest(errors):
    return next(place for place, error in enumerate(errors) if same(error, min(errors)))


def is_clear_gain(before, after):
    """A paired t of over 2, from the sums."""
    gains = np.subtract(before, after)
    n, total, squares = len(gains), gains.sum(), (gains**2).sum()
    return total > 0 and total**2 * (n - 1) > 4 * (n * squares - total**2) * (1 + 1e-9)
