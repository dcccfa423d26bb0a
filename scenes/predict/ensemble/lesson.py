"""The numbers of `predict` for a forest or a booster: one row's way down every tree, and their answers."""

from dataclasses import dataclass
from functools import cached_property
from math import isnan

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.data.fitted import Ensemble, FittedBooster
from splitviz.engine import Node, Split, Tree
from splitviz.engine.arrays import Floats, Ints
from splitviz.engine.forest import verdict
from splitviz.engine.scan import highest

READABLE_WAY = 14  # questions that are on show together
_MOST_WAYS = 3
_MOST_CONSIDERED, _CENTRAL_ROWS = 5000, 40
_TELLING_CHANCE, _TELLING_RANK = 0.8, 0.75
_TELLING_STEP = 0.01  # of the largest; a smaller one might be written as 0


@dataclass(frozen=True, eq=False)
class Way:
    """The nodes that the row visits in one tree, root first."""

    index: int  # of the tree in its model
    tree: Tree
    nodes: list[Node]

    @property
    def leaf(self) -> Node:
        return self.nodes[-1]

    @property
    def splits(self) -> list[Split]:
        return [node.split for node in self.nodes if node.split]

    @property
    def length(self) -> int:
        return len(self.nodes) - 1


@dataclass(frozen=True, eq=False)
class EnsembleLesson:
    """A column is one of a booster's scores: there is one, or one for each of three classes or more."""

    dataset: Dataset
    ensemble: Ensemble
    row: Floats
    truth: float | None  # None for a row that the user typed
    known: tuple[int, ...]  # the features that the row was given

    @property
    def booster(self) -> FittedBooster | None:
        return self.ensemble if isinstance(self.ensemble, FittedBooster) else None

    @cached_property
    def ways(self) -> list[Way]:
        trees = self.ensemble.predictor.trees
        return [Way(index, tree, tree.path(self.row)) for index, tree in enumerate(trees)]

    @cached_property
    def chances(self) -> Floats:
        """Of each class."""
        return np.asarray(self.ensemble.predictor.predict_shares(self.row[None])[0])

    @cached_property
    def prediction(self) -> float:
        if self.dataset.classes:
            return float(verdict(self.chances[None])[0])
        return float(self.ensemble.predictor.predict(self.row[None])[0])

    @property
    def classes_tie(self) -> bool:
        return len(highest(self.chances)) > 1

    @property
    def columns(self) -> int:
        return len(self.booster.predictor.start) if self.booster else 1

    @property
    def column(self) -> int:
        """The one that is worked out in full."""
        return int(self.prediction) if self.columns > 1 else 0

    def column_of(self, way: Way) -> int:
        return way.index % self.columns

    def class_of(self, column: int) -> int:
        """That which a column's answers are about. A lone score is the second class's."""
        if not self.booster:
            return int(self.prediction)
        return column if self.columns > 1 else 1

    @cached_property
    def shares(self) -> Floats:
        """Of each class, in each tree of a forest."""
        return np.array([way.leaf.group.shares for way in self.ways])

    @cached_property
    def answers(self) -> Floats:
        """Each tree's number, step, or share for the class that its forest predicts."""
        if self.dataset.classes and not self.booster:
            return self.shares[:, int(self.prediction)]
        return np.array([way.leaf.group.prediction for way in self.ways], dtype=np.float64)

    def trees_of(self, column: int) -> Ints:
        return np.arange(column, len(self.ways), self.columns)

    @cached_property
    def running_scores(self) -> Floats:
        """A booster's, in each column: at the start, then after each round."""
        assert self.booster
        model, steps = self.booster.predictor, self.answers.reshape(-1, self.columns)
        sums = np.vstack([np.zeros(self.columns), steps.cumsum(axis=0)])
        return np.asarray(model.start + model.learning_rate * sums)

    @cached_property
    def shown(self) -> list[Way]:
        """Those that are followed question by question: three, or two if any is long."""
        asking = [way for way in self.ways if way.length]
        wanted = self._boosted_ways(asking) if self.booster else self._forest_ways(asking)
        ways = list(dict.fromkeys([*wanted, *asking]))[:_MOST_WAYS]
        if any(way.length > READABLE_WAY for way in ways):
            del ways[2:]
        return sorted(ways, key=lambda way: way.index)

    def _forest_ways(self, asking: list[Way]) -> list[Way]:
        """The first whose ways are short enough to read, and among them one that answers otherwise."""
        first, *others = sorted(asking, key=lambda way: max(way.length, READABLE_WAY))
        differing = [way for way in others if self._side(way) != self._side(first)]
        return [first, *differing[:1], *others]

    def _side(self, way: Way) -> float:
        """The class that a tree favours, or whether its number is over the average."""
        answer = way.leaf.group.prediction
        return answer if self.dataset.classes else answer > self.prediction

    def _boosted_ways(self, asking: list[Way]) -> list[Way]:
        """The first, the second and a late one. Of several classes, the second is the runner-up's first."""
        own = [way for way in asking if self.column_of(way) == self.column]
        least = _TELLING_STEP * np.abs(self.answers).max()
        late = [way for way in own if abs(self.answers[way.index]) >= least][-1:]
        if self.columns == 1:
            return [*own[:2], *late]
        rival = next(k for k in np.argsort(-self.chances, kind="stable").tolist() if k != self.column)
        return [*own[:1], *[way for way in asking if self.column_of(way) == rival][:1], *late]

    @property
    def shows_a_gap(self) -> bool:
        return any(isnan(self.row[split.feature]) for way in self.shown for split in way.splits)

    @property
    def lacking(self) -> list[int]:
        """The features that the row was not given, and on which some tree's way would first turn."""
        known = set(self.known)
        firsts = (next((s.feature for s in way.splits if s.feature not in known), None) for way in self.ways)
        return sorted({feature for feature in firsts if feature is not None})


def central_row(dataset: Dataset, ensemble: Ensemble) -> int:
    """Of the rows in the thick of the table, one whose prediction is neither a toss-up nor foregone."""
    places = np.arange(0, len(dataset), max(len(dataset) // _MOST_CONSIDERED, 1))
    oddness = sum(
        _oddness(dataset.x[places, feature], variable.is_unordered)
        for feature, variable in enumerate(dataset.features)
    )
    central = places[np.argsort(oddness, kind="stable")[: min(_CENTRAL_ROWS, (len(places) + 1) // 2)]]
    if dataset.classes:
        leads = ensemble.predictor.predict_shares(dataset.x[central]).max(axis=1)
        return int(central[np.abs(leads - _TELLING_CHANCE).argmin()])
    ranked = np.argsort(ensemble.predictor.predict(dataset.x[central]), kind="stable")
    return int(central[ranked[int(_TELLING_RANK * len(ranked))]])


def _oddness(values: Floats, is_unordered: bool) -> Floats:
    """Up to a half for a rare text or a far-out number, and 1 for a gap."""
    _, kinds, counts = np.unique(values, return_inverse=True, return_counts=True)
    shares = counts / len(values)
    oddness = (1 - shares) / 2 if is_unordered else np.abs(shares.cumsum() - shares / 2 - 0.5)
    return np.where(np.isnan(values), 1.0, oddness[kinds])
