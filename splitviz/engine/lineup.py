"""A feature laid along a line, so that one sweep can show its cuts even if it is text."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from splitviz.engine.arrays import Floats
from splitviz.engine.questions import Subset, Threshold, YesOrNo
from splitviz.engine.scan import Candidate
from splitviz.engine.search import Cut, Search
from splitviz.engine.subsets import Method, SubsetSearch


def places_in(order: Sequence[int], values: Floats) -> Floats:
    """Each code's place in the `order`. A gap stays a gap, and with no order a value is its own place."""
    if not order:
        return values
    places, is_known = values.copy(), ~np.isnan(values)
    places[is_known] = np.argsort(order)[values[is_known].astype(np.intp)]
    return places


@dataclass(frozen=True)
class Lineup:
    """For a feature with no gaps. Text values stand at 0, 1, 2…, in an order that has the best cut in it."""

    feature: int
    order: tuple[int, ...] = ()  # their codes, from the left; none where the values have their own order
    method: Method | None = None

    @classmethod
    def of(cls, search: Search) -> "Lineup":
        if isinstance(search, SubsetSearch):
            return cls(search.rows.feature, search.best_order(), search.method)
        return cls(search.rows.feature)

    def places(self, values: Floats) -> Floats:
        """Where a scan finds each value. Asked about one at a time, all but the first stand together."""
        places = places_in(self.order, values)
        return np.minimum(places, 1.0) if self.method is Method.ONE_AT_A_TIME else places

    def question(self, candidate: Candidate) -> YesOrNo:
        gaps_left = candidate.left.n > candidate.right.n
        if not self.order:
            return Threshold(self.feature, candidate.threshold, gaps_left=gaps_left)
        return Subset(self.feature, self.order[: int(candidate.threshold) + 1], gaps_left=gaps_left)

    def cut(self, candidate: Candidate) -> Cut:
        return Cut(self.question(candidate), (candidate.left, candidate.right), candidate.score)

    def threshold(self, question: YesOrNo) -> float | None:
        """Where a question parts the line. None if its answers are mixed along it."""
        if isinstance(question, Threshold):
            return question.threshold
        changes = np.flatnonzero(np.diff(question.answers(np.array(self.order, dtype=np.float64))))
        return float(changes[0]) + 0.5 if len(changes) == 1 else None
