"""A random forest: trees grown on bootstrap draws, each split seeing only some features."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from splitviz.engine.arrays import Floats, Ints, Mask, Targets, Weights
from splitviz.engine.criteria import Task
from splitviz.engine.growth import FeatureChooser, Growth, grow
from splitviz.engine.scan import TIE
from splitviz.engine.search import varying
from splitviz.engine.tree import Tree, as_shares
from splitviz.engine.validation import losses

_ROUNDING = 1e-13  # the share by which an average of many exact answers can miss


@dataclass(frozen=True)
class Member:
    """One tree. An error is None while there is no left-out row to measure it on."""

    tree: Tree
    own_error: float | None  # of this tree, on the rows it left out
    oob_error: float | None  # of the forest so far: each row is judged by the trees that left it out


def bootstrap(n: int, seed: int, index: int, weights: Weights = None) -> Ints:
    """The `n` rows, drawn with replacement, that one tree learns from. Heavier ones are likelier."""
    random = np.random.RandomState([seed, index, 0])
    rows = random.randint(n, size=n) if weights is None else random.choice(n, n, p=weights / weights.sum())
    return rows.astype(np.intp)


def votes(tree: Tree, x: Floats) -> Floats:
    """What a forest averages: numbers, or class shares."""
    return tree.predict_shares(x) if tree.root.group.counts else tree.predict(x)


def verdict(average: Floats) -> Floats:
    """The prediction from averaged votes. Of classes that tie, the first."""
    if average.ndim == 1:
        return average
    leads = average * (1 + TIE) >= average.max(axis=1, keepdims=True)
    return np.asarray(leads.argmax(axis=1), dtype=np.float64)


class Jury:
    """Trees join it one by one, and each judges only some of the rows, such as those it left out."""

    def __init__(self, x: Floats, y: Targets) -> None:
        self._x, self._y = x, y
        self._total, self._judges = np.zeros(0), np.zeros(len(y))

    def seat(self, tree: Tree, rows: Mask) -> Member:
        own, task = votes(tree, self._x[rows]), tree.root.group.task
        if not self._total.size:  # the first votes show whether a row needs one total, or one for each class
            self._total = np.zeros((len(self._y), *own.shape[1:]))
        self._total[rows] += own
        self._judges[rows] += 1
        judged = self._judges > 0
        together = _error(self.verdicts()[judged], self._y[judged], task)
        return Member(tree, _error(verdict(own), self._y[rows], task), together)

    def verdicts(self) -> Floats:
        """Each row's prediction so far. NaN if no tree has judged it."""
        average = (self._total.T / np.maximum(self._judges, 1)).T
        return np.where(self._judges > 0, verdict(average), np.nan)


def grow_trees(
    x: Floats, y: Targets, growth: Growth, trees: int, max_features: int, seed: int
) -> Iterator[tuple[Tree, Mask]]:
    """Each tree, with the rows that it left out. The draws of rows do not depend on `max_features`."""
    # Classes are balanced by the draw, as in scikit-learn, so each pick then counts one.
    weights, growth = growth.weights(y), replace(growth, balanced=False)
    for index in range(trees):
        rows = bootstrap(len(y), seed, index, weights)
        own_x, random = x[rows], np.random.RandomState([seed, index, 4])
        tree = grow(own_x, y[rows], growth, _feature_draw(own_x, max_features, random))
        yield tree, np.bincount(rows, minlength=len(y)) == 0


@dataclass(frozen=True)
class Averaged:
    """A whole forest. It predicts as a `Tree` does."""

    trees: Sequence[Tree]

    def predict(self, x: Floats) -> Floats:
        return verdict(self.predict_shares(x))

    def predict_shares(self, x: Floats) -> Floats:
        """Or for a number, the average itself."""
        return np.asarray(sum(votes(tree, x) for tree in self.trees) / len(self.trees))

    def importances(self) -> Floats:
        """The average of each tree's. A tree that removed no impurity has no say."""
        return as_shares(np.sum([tree.importances() for tree in self.trees], axis=0))


def _error(predicted: Floats, y: Targets, task: Task) -> float | None:
    if not len(y):
        return None
    if np.allclose(predicted, y, rtol=_ROUNDING, atol=0):
        return 0.0
    return float(losses(predicted, y, task).mean())


def _feature_draw(x: Floats, most: int, random: np.random.RandomState) -> FeatureChooser:
    def draw(rows: Ints) -> tuple[int, ...]:
        shuffled = random.permutation(x.shape[1])
        drawn = shuffled[:most]
        # A feature that is constant here offers no cut, so it does not use up a place.
        # As a rule, two rows are enough to show that none of those drawn is.
        first, last = x[rows[0]], x[rows[-1]]
        if not ((first < last) | (first > last))[drawn].all():
            drawn = shuffled[varying(x[rows])[shuffled]][:most]
        return tuple(sorted(drawn.tolist()))

    return draw
