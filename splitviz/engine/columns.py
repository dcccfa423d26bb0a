"""The scan of `scan.py` on many columns at once, which is how a tree finds its best threshold quickly.

Most nodes have few rows, and there the time goes on calling numpy, not on arithmetic. So the columns are
stacked, a line for each, and one call serves them all. Every score is the very one that a `Scan` gives.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from splitviz.engine.arrays import Floats, Ints, Targets, Weights
from splitviz.engine.criteria import Criterion, running_size, weights_of
from splitviz.engine.questions import Threshold
from splitviz.engine.scan import halfway, lowest
from splitviz.engine.search import Choice, Rows


@dataclass(slots=True)
class Columns:
    """A node's rows, as each of the features that it may ask about sees them."""

    table: Floats
    rows: Ints
    features: Sequence[int]
    y: Targets  # of these rows, as are the weights
    weights: Weights = None

    def column(self, feature: int) -> Rows:
        return Rows(feature, self.table[self.rows, feature], self.y, self.weights)

    def __iter__(self) -> Iterator[Rows]:
        return map(self.column, self.features)

    def stack(self, features: Sequence[int]) -> Floats:
        return np.asarray(self.table[self.rows, np.array(features)[:, None]])


class Scans:
    """Cut k of a line has the k + 1 lowest values on its left. NaN sorts last, so gaps are on the right."""

    def __init__(
        self, stack: Floats, y: Targets, weights: Weights, criterion: Criterion, min_samples_leaf: int
    ) -> None:
        # 1. Sort the rows by each column, upward for the left sides and downward for the right.
        order = stack.argsort()
        self.x: Floats = stack[np.arange(len(stack))[:, None], order]
        both_ways = np.array([order, order[:, ::-1]])
        y, weights = y[both_ways], weights_of(weights, both_ways)

        # 2. Each cut's score is the impurity of its two sides, weighted by their sizes.
        sizes = running_size(y, weights)
        left, right = sizes * criterion.running_impurity(y, weights)
        whole = sizes[-1] if weights is None else sizes[0, :, -1:]
        scores = (left[:, :-1] + right[:, -2::-1]) / whole

        # 3. There is no cut between equal values, nor one that leaves a side too few rows.
        self.scores: Floats = np.where(self.x[:, :-1] < self.x[:, 1:], scores, np.inf)
        if min_samples_leaf > 1:
            self.scores[:, : min_samples_leaf - 1] = self.scores[:, 1 - min_samples_leaf :] = np.inf
        self.least: Floats = self.scores.min(axis=1, initial=np.inf)

    def choice(self, line: int, feature: int) -> Choice:
        """The best cut of a line with no gap. A gap met later will go to the side with more rows."""
        cut, *equals = lowest(self.scores[line]).tolist()
        threshold = halfway(self.x[line, cut], self.x[line, cut + 1])
        left_is_larger = 2 * (cut + 1) > self.x.shape[1]
        return Choice(Threshold(feature, float(threshold), gaps_left=left_is_larger), tied=bool(equals))
