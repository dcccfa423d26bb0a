"""A search of one column: every question that it allows at a node, each with its score."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from splitviz.engine.arrays import Floats, Mask, Targets, Weights
from splitviz.engine.criteria import Criterion, Group, weights_of
from splitviz.engine.questions import Question, Threshold, is_known
from splitviz.engine.scan import Scan, lowest, no_worse


class Rows(NamedTuple):
    """A node's rows, as one column sees them."""

    feature: int
    x: Floats
    y: Targets
    weights: Weights = None


@dataclass(frozen=True, slots=True)
class Cut:
    """A question, the groups that its answers make, and their impurities weighted by their sizes."""

    question: Question
    sides: tuple[Group, ...]
    score: float


class Choice(NamedTuple):
    question: Question
    tied: bool  # another scored as well


def cut_by(question: Question, rows: Rows, criterion: Criterion) -> Cut:
    """Score any question that leaves a row on each branch, such as a student's guess."""
    answers = question.answers(rows.x)
    members = (answers == branch for branch in range(question.branches))
    sides = tuple(criterion.group(rows.y[each], weights_of(rows.weights, each)) for each in members)
    score = sum(side.size * side.impurity for side in sides) / sum(side.size for side in sides)
    return Cut(question, sides, score)


def varies(values: Floats) -> bool:
    """Whether any question could part these rows. A gap differs from every value."""
    return bool(varying(values))


def varying(x: Floats) -> Mask:
    """The same for each column of a table."""
    return np.asarray(~((x == x[0]) | (np.isnan(x) & np.isnan(x[0]))).all(axis=0))


class Search(ABC):
    """Its questions are in the order that settles a tie."""

    scores: Floats

    def __init__(self, rows: Rows, criterion: Criterion) -> None:
        self.rows, self.criterion = rows, criterion

    @abstractmethod
    def question(self, index: int) -> Question: ...

    def __len__(self) -> int:
        return len(self.scores)

    def __getitem__(self, index: int) -> Cut:
        return cut_by(self.question(index), self.rows, self.criterion)

    def __iter__(self) -> Iterator[Cut]:
        return (self[index] for index in range(len(self)))

    @property
    def best(self) -> int:
        return int(lowest(self.scores)[0])

    @property
    def best_score(self) -> float:
        return float(self.scores[self.best])

    @property
    def tied(self) -> bool:
        return len(lowest(self.scores)) > 1

    def choice(self) -> Choice:
        return Choice(self.question(self.best), self.tied)


def best_cuts(searches: Iterable[Search], most: int) -> list[Cut]:
    """The best few of all, in order. Of those that tie for the lead, the one that a tree takes is first."""
    leaders = []
    for search in filter(None, searches):
        ranked = dict.fromkeys([search.best, *np.argsort(search.scores, kind="stable")[:most].tolist()])
        leaders += [search[index] for index in ranked]
    least = min((cut.score for cut in leaders), default=0.0)
    return sorted(leaders, key=lambda cut: least if no_worse(cut.score, least) else cut.score)[:most]


class ThresholdSearch(Search):
    """For numbers with no gap among them. A gap met later will go to the side with more rows."""

    def __init__(self, rows: Rows, criterion: Criterion, min_samples_leaf: int) -> None:
        super().__init__(rows, criterion)
        self.scan = Scan(rows.x, rows.y, criterion, weights=rows.weights, min_samples_leaf=min_samples_leaf)
        self.scores = self.scan.scores

    def question(self, index: int) -> Threshold:
        left_is_larger = bool(2 * self.scan.n_left[index] > len(self.rows.x))
        return Threshold(self.rows.feature, float(self.scan.thresholds[index]), gaps_left=left_is_larger)

    def __getitem__(self, index: int) -> Cut:
        candidate = self.scan[index]
        return Cut(self.question(index), (candidate.left, candidate.right), candidate.score)


def gaps_first(values: Floats) -> Floats:
    """With the gaps below every value, a scan's first cut, at −∞, is the one that leaves them alone."""
    return np.where(np.isnan(values), -np.inf, values)


class GapSearch(Search):
    """Each threshold with the gaps on the right, then on the left; last, the gaps alone."""

    def __init__(self, rows: Rows, criterion: Criterion, min_samples_leaf: int) -> None:
        super().__init__(rows, criterion)
        self.gaps_right, self.gaps_left = (
            Scan(x, rows.y, criterion, weights=rows.weights, min_samples_leaf=min_samples_leaf)
            for x in (rows.x, gaps_first(rows.x))
        )
        thresholds = np.concatenate([self.gaps_right.thresholds, self.gaps_left.thresholds])
        self._order = np.argsort(np.where(np.isinf(thresholds), np.inf, thresholds), kind="stable")
        self.scores = np.concatenate([self.gaps_right.scores, self.gaps_left.scores])[self._order]

    def _place(self, index: int) -> tuple[Scan, int]:
        place, on_the_right = int(self._order[index]), len(self.gaps_right)
        return (self.gaps_right, place) if place < on_the_right else (self.gaps_left, place - on_the_right)

    def question(self, index: int) -> Threshold:
        scan, place = self._place(index)
        threshold = float(scan.thresholds[place])
        if np.isinf(threshold):
            return is_known(self.rows.feature)
        return Threshold(self.rows.feature, threshold, gaps_left=scan is self.gaps_left)

    def __getitem__(self, index: int) -> Cut:
        scan, place = self._place(index)
        candidate = scan[place]
        sides = candidate.left, candidate.right
        is_alone = np.isinf(candidate.threshold)
        return Cut(self.question(index), sides[::-1] if is_alone else sides, candidate.score)
