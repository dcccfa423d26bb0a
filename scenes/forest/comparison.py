"""Bagging beside a forest with fewer features a split, grown on the same draws of rows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine.arrays import Floats, Ints
from splitviz.engine.validation import is_clear_gain, is_clearly_worse, losses

from .likeness import likeness, likeness_of
from .scorecard import Scorecard

Change = Literal["lower", "higher", "unclear"]  # with fewer features than with bagging
_NOTABLE = 0.1  # of the way from the lower likeness to 1; a smaller difference is only a little
_ROUNDING = 1e-9
_CANDIDATES = 36  # pairs of trees, from which one is shown
_MOST_MARKED, _MOST_PLOTTED = 30, 300  # of its rows: with classes, and with numbers


class Side(NamedTuple):
    allowed: int
    scores: Scorecard
    error: float
    single_error: float
    likeness: float


class Pair(NamedTuple):
    """The trees in two places of both forests, and some rows that both of them left out."""

    places: tuple[int, int]
    rows: Ints
    said: list[Floats]  # for each forest, a line of predictions for each of the two trees


@dataclass(frozen=True, eq=False)
class Comparison:
    dataset: Dataset
    bagging: Side
    fewer: Side

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.bagging, self.fewer

    @property
    def are_equally_alike(self) -> bool:
        return abs(self.bagging.likeness - self.fewer.likeness) <= _ROUNDING

    @property
    def likeness_change(self) -> Change:
        low, high = sorted(side.likeness for side in self.sides)
        if self.are_equally_alike or high - low <= _NOTABLE * (1 - low):
            return "unclear"
        return "lower" if self.fewer.likeness == low else "higher"

    @cached_property
    def error_change(self) -> Change:
        if self._clearly_beats(self.fewer, self.bagging):
            return "lower"
        return "higher" if self._clearly_beats(self.bagging, self.fewer) else "unclear"

    def _clearly_beats(self, side: Side, other: Side) -> bool:
        """Row by row, by more than chance would give, and by enough to see."""
        judged, y = ~np.isnan(side.scores.predictions), self.dataset.y
        own, theirs = (
            losses(each.scores.predictions[judged], y[judged], self.dataset.task) for each in (side, other)
        )
        no_model = 1 - np.bincount(y).max() / len(y) if self.dataset.classes else y.var()
        return is_clear_gain(theirs, own) and is_clearly_worse(other.error, side.error, float(no_model))

    @cached_property
    def pair(self) -> Pair:
        """Of the first pairs that share rows, the one that is most typical of both forests."""
        return min(islice(self._pairs(), _CANDIDATES), key=self._oddness)

    def _pairs(self) -> Iterator[Pair]:
        left_out = [rows for _, rows in self.bagging.scores.judges]
        for later in range(len(left_out)):
            for earlier in range(later):
                if len(rows := np.flatnonzero(left_out[earlier] & left_out[later])):
                    rows = _thinned(rows, _MOST_MARKED if self.dataset.classes else _MOST_PLOTTED)
                    x, places = self.dataset.x[rows], (earlier, later)
                    said = [
                        np.array([side.scores.trees[at].predict(x) for at in places]) for side in self.sides
                    ]
                    yield Pair(places, rows, said)

    def _oddness(self, pair: Pair) -> float:
        every = np.ones(len(pair.rows), dtype=np.bool_)
        oddness = 0.0
        for side, said in zip(self.sides, pair.said, strict=True):
            own = likeness_of(self.dataset, len(every), ((every, line) for line in said))
            oddness += np.inf if own is None else (own - side.likeness) ** 2
        return oddness


def _thinned(rows: Ints, most: int) -> Ints:
    """Evenly, since a table may be sorted by class."""
    return rows[np.linspace(0, len(rows) - 1, min(most, len(rows))).astype(np.intp)]


def compare(dataset: Dataset, forests: Mapping[int, Scorecard]) -> Comparison | None:
    """`forests` are by their features a split. None if too few rows were left out to measure them on."""
    sides = []
    for allowed, scores in sorted(forests.items(), reverse=True):
        alike = likeness(dataset, scores.judges)
        if alike is None or scores.error is None or scores.single_error is None:
            return None
        sides.append(Side(allowed, scores, scores.error, scores.single_error, alike))
    return Comparison(dataset, sides[0], sides[1])
