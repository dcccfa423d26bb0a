"""The numbers of `missing`: what dropping rows costs, and the best cut for each way to send the gaps."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from math import inf, nan

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine import Candidate, Cut, Group, Growth, Scan, Subset, Threshold, Tree, grow
from splitviz.engine.arrays import Floats, Mask
from splitviz.engine.lineup import places_in
from splitviz.engine.questions import YesOrNo, is_known
from splitviz.engine.scan import no_worse
from splitviz.engine.subsets import Method, SubsetSearch

from .contrast import Contrast


class Way(Enum):
    """Where the gaps go. Alone, they are on the right of a threshold that is past every value."""

    LEFT = "left"
    RIGHT = "right"
    ALONE = "alone"


@dataclass(frozen=True)
class Trial:
    """A cut on the line, with the gaps sent one way."""

    way: Way
    candidate: Candidate
    question: YesOrNo

    @property
    def cut(self) -> Cut:
        return Cut(self.question, (self.candidate.left, self.candidate.right), self.candidate.score)


class _SidedScan(Scan):
    """The cuts between known values, up to the `last`, with all the gaps on one side."""

    def __init__(self, places: Floats, dataset: Dataset, growth: Growth, way: Way, last: float) -> None:
        x = np.where(np.isnan(places), -inf, places) if way is Way.LEFT else places
        super().__init__(x, dataset.y, growth.criterion, min_samples_leaf=growth.min_samples_leaf)
        kept = np.isfinite(self.thresholds) & (self.thresholds <= last)
        self.thresholds = self.thresholds[kept]
        self.n_left = self.n_left[kept]
        self.scores = self.scores[kept]


@dataclass(frozen=True, eq=False)
class Lesson:
    table: Dataset  # with every feature
    dataset: Dataset  # the same rows, with just the feature that is taught
    growth: Growth
    tree: Tree  # of one split

    @cached_property
    def is_gap(self) -> Mask:
        return np.asarray(np.isnan(self.dataset.x[:, 0]))

    @property
    def has_gaps(self) -> bool:
        return bool(self.dataset.gaps[0])

    @cached_property
    def ranked_features(self) -> list[int]:
        """The table's: the one that is taught, then those with most gaps."""
        taught = self.table.features.index(self.dataset.features[0])
        return list(dict.fromkeys([taught, *np.argsort(-self.table.gaps, kind="stable").tolist()]))

    @property
    def has_gaps_elsewhere(self) -> bool:
        """Whether some row has this feature, but lacks another."""
        return bool((self.is_incomplete & ~self.is_gap).any())

    @cached_property
    def is_incomplete(self) -> Mask:
        return np.asarray(np.isnan(self.table.x).any(axis=1))

    @cached_property
    def dropping(self) -> Contrast:
        """The rows with a gap in any feature, against the rest. If all have one, just in this feature."""
        return self.contrast if self.is_incomplete.all() else Contrast(self.dataset, self.is_incomplete)

    @cached_property
    def contrast(self) -> Contrast:
        return Contrast(self.dataset, self.is_gap)

    @cached_property
    def question(self) -> YesOrNo:
        split = self.tree.root.split
        assert split and isinstance(split.question, YesOrNo)
        return split.question

    @cached_property
    def _subsets(self) -> SubsetSearch:
        search = self.growth.search(self.dataset.column(0))
        assert isinstance(search, SubsetSearch)
        return search

    @property
    def is_sorted(self) -> bool:
        """Whether a text's values stand in order of their mean or share, up or down."""
        return bool(self.order) and self._subsets.method is Method.SORTED

    @cached_property
    def order(self) -> tuple[int, ...]:
        """A text's codes along the line: those that answer yes come first, and each side is sorted."""
        if not self.dataset.texts:
            return ()
        search = self._subsets
        order = [code for code in search.best_order() if code < self.dataset.texts[0]]
        ranked = [search.best, *np.argsort(search.scores, kind="stable").tolist()]
        subsets = (question for question in map(search.question, ranked) if isinstance(question, Subset))
        if (best := next(subsets, None)) is None:
            return tuple(order)
        if order[0] not in best.codes:
            order.reverse()
        return tuple(sorted(order, key=lambda code: code not in best.codes))

    @cached_property
    def _places(self) -> Floats:
        return places_in(self.order, self.dataset.x[:, 0])

    @property
    def asks_of_one_value(self) -> bool:
        return bool(self.order) and self.growth.one_hot

    @cached_property
    def scans(self) -> dict[Way, Scan]:
        """Either may be empty. With no gaps, the two are the same."""
        last = 0.5 if self.asks_of_one_value else inf
        return {
            way: _SidedScan(self._places, self.dataset, self.growth, way, last)
            for way in (Way.LEFT, Way.RIGHT)
        }

    @cached_property
    def thresholds(self) -> Floats:
        """One after each known value, allowed or not. The last leaves the gaps alone."""
        known = ~self.is_gap
        return np.append(
            Scan(self._places[known], self.dataset.y[known], self.growth.criterion).thresholds, inf
        )

    @cached_property
    def _distinct(self) -> Floats:
        return np.unique(self._places[~self.is_gap])

    def at(self, place: float, gaps_left: bool) -> Trial:
        """The cut that a line makes, anywhere from the lowest value on."""
        passed = int(np.searchsorted(self._distinct, place, side="right"))
        threshold = float(self.thresholds[passed - 1])
        if threshold == inf:
            return Trial(Way.ALONE, self.scans[Way.RIGHT].at(inf), is_known(0))
        way = Way.LEFT if gaps_left else Way.RIGHT
        question: YesOrNo = Threshold(0, threshold, gaps_left=gaps_left)
        if self.order:
            question = Subset(0, tuple(sorted(self.order[:passed])), gaps_left=gaps_left)
        return Trial(way, self.scans[way].at(threshold), question)

    @cached_property
    def winner(self) -> Trial:
        """The tree's own question."""
        question = self.question
        if isinstance(question, Subset):
            return self.at(len(question.codes) - 0.5, question.gaps_left)
        assert isinstance(question, Threshold)
        return self.at(question.threshold, question.gaps_left)

    @cached_property
    def finalists(self) -> dict[Way, Trial]:
        """The best cut of each way that has one. With no gaps there is only the winner."""
        if not self.has_gaps:
            return {self.winner.way: self.winner}
        best = {
            way: self.at(scan.thresholds[scan.best], way is Way.LEFT)
            for way, scan in self.scans.items()
            if scan
        }
        if min(self.contrast.gaps.n, self.contrast.rest.n) >= self.growth.min_samples_leaf:
            best[Way.ALONE] = self.at(inf, gaps_left=False)
        if no_worse(self.winner.candidate.score, best[self.winner.way].candidate.score):
            best[self.winner.way] = self.winner
        return best

    @cached_property
    def leaders(self) -> list[Way]:
        """The ways that share the lowest score."""
        scores = {way: finalist.candidate.score for way, finalist in self.finalists.items()}
        return [way for way, score in scores.items() if no_worse(score, min(scores.values()))]

    @property
    def is_outscored(self) -> bool:
        """Whether the tree, which cannot try every subset of many values, missed a better cut on the line."""
        return not no_worse(self.winner.candidate.score, self.finalists[self.leaders[0]].candidate.score)

    @property
    def has_equal(self) -> bool:
        """Whether any other cut scores as the winner does."""
        split, scan = self.tree.root.split, self.scans.get(self.winner.way)
        return bool(split and split.tied) or bool(scan and scan.tied)

    @cached_property
    def without_gaps(self) -> Cut | None:
        """What a tree learns from just the rows that have this feature. None if it finds no split."""
        known = ~self.is_gap
        tree = grow(self.dataset.x[known], self.dataset.y[known], self.growth)
        if not tree.root.split:
            return None
        sides = tuple(leaf.group for leaf in tree.leaves)
        return Cut(tree.root.split.question, sides, tree.impurity)


def gap_side(cut: Cut) -> int:
    return cut.question.answer(nan)


def gap_leaf(cut: Cut) -> Group:
    return cut.sides[gap_side(cut)]


def has_equal_sides(cut: Cut) -> bool:
    return cut.sides[0].n == cut.sides[1].n
