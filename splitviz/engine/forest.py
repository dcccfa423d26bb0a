"""A random forest: trees grown on bootstrap draws, each split seeing only some features."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from splitviz.engine.arrays import Floats, Ints, Targets
from splitviz.engine.criteria import Task
from splitviz.engine.growth import Growth, grow
from splitviz.engine.scan import TIE
from splitviz.engine.search import varies
from splitviz.engine.tree import Tree
from splitviz.engine.validation import losses


@dataclass(frozen=True)
class Member:
    """One tree. An error is None while there is no left-out row to measure it on."""

    tree: Tree
    allowed: Mapping[int, tuple[int, ...]]  # by node id, the features that its split could use
    own_error: float | None  # of this tree, on the rows it left out
    oob_error: float | None  # of the forest so far: each row is judged by the trees that left it out


def bootstrap(n: int, seed: int, index: int) -> Ints:
    """The `n` rows, drawn with replacement, that one tree of a forest learns from."""
    return np.random.RandomState([seed, index, 0]).randint(n, size=n).astype(np.intp)


def votes(tree: Tree, x: Floats) -> Floats:
    """What a forest averages: numbers, or class shares."""
    return tree.predict_shares(x) if tree.root.group.counts else tree.predict(x)


def verdict(average: Floats) -> Floats:
    """The prediction from averaged votes. Of classes that tie, the first."""
    if average.ndim == 1:
        return average
    leads = average * (1 + TIE) >= average.max(axis=1, keepdims=True)
    return np.asarray(leads.argmax(axis=1), dtype=np.float64)


def grow_forest(
    x: Floats, y: Targets, growth: Growth, trees: int, max_features: int, seed: int
) -> Iterator[Member]:
    total, judges = np.zeros(()), np.zeros(len(y))
    task = growth.criterion.task
    for index in range(trees):
        rows = bootstrap(len(y), seed, index)
        tree, allowed = _grow_on_some_features(
            x[rows], y[rows], growth, max_features, np.random.RandomState([seed, index, 4])
        )
        left_out = np.bincount(rows, minlength=len(y)) == 0
        own = votes(tree, x[left_out])
        if index == 0:  # the first votes show whether a row needs one total, or one for each class
            total = np.zeros((len(y), *own.shape[1:]))
        total[left_out] += own
        judges[left_out] += 1
        judged = judges > 0
        average = (total[judged].T / judges[judged]).T
        yield Member(tree, allowed, _error(own, y[left_out], task), _error(average, y[judged], task))


def forest_importances(trees: Sequence[Tree]) -> Floats:
    """The average of each tree's importances. A tree that removed no impurity has no say."""
    totals: Floats = np.sum([tree.importances() for tree in trees], axis=0)
    return totals / (totals.sum() or 1.0)


def _error(average: Floats, y: Targets, task: Task) -> float | None:
    return float(losses(verdict(average), y, task).mean()) if len(y) else None


def _grow_on_some_features(
    x: Floats, y: Targets, growth: Growth, most: int, random: np.random.RandomState
) -> tuple[Tree, dict[int, tuple[int, ...]]]:
    allowed: dict[int, tuple[int, ...]] = {}

    def choose(node_id: int, rows: Ints) -> tuple[int, ...]:
        # A feature that is constant here offers no cut, so it does not use up a place.
        varying = (feature for feature in random.permutation(x.shape[1]).tolist() if varies(x[rows, feature]))
        allowed[node_id] = tuple(sorted(islice(varying, most)))
        return allowed[node_id]

    return grow(x, y, growth, choose), allowed
