"""ID3 (Quinlan, 1986): a branch for each value of the feature that tells most about the class.

A number is cut in two at the threshold that gains most, as in C4.5. C4.5's other refinements are left
out, so that each choice can be checked by hand: the highest gain ratio wins even if its gain is below
the average, and a mixed node splits even if nothing gains, since the next question still may.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import log2

import numpy as np

from splitviz.engine.growth import Growth
from splitviz.engine.questions import EachValue
from splitviz.engine.scan import TIE
from splitviz.engine.search import Choice, Cut, Rows, cut_by, varies


def entropy_term(part: float, total: float) -> float:
    """−p log₂ p, for the share p = part / total."""
    return part / total * log2(total / part) if part else 0.0


@dataclass(frozen=True)
class Offer:
    """The one question that a feature offers at a node, and what it would tell."""

    cut: Cut
    before: float  # the node's entropy

    @property
    def feature(self) -> int:
        return self.cut.question.feature

    @property
    def gain(self) -> float:
        gain = self.before - self.cut.score
        return gain if gain > TIE else 0.0  # less is rounding noise, of either sign

    @property
    def split_information(self) -> float:
        """The entropy of the groups' sizes."""
        sizes = [side.size for side in self.cut.sides]
        return sum(entropy_term(size, sum(sizes)) for size in sizes)

    @property
    def gain_ratio(self) -> float:
        return self.gain / self.split_information


@dataclass(frozen=True)
class Id3(Growth):
    """Its criterion is entropy. A feature that has no `values` is a number."""

    values: Mapping[int, Sequence[int]] = field(default_factory=dict)  # codes, in the order of the branches
    by_ratio: bool = False

    def offers(self, columns: Iterable[Rows]) -> list[Offer]:
        """One from each feature that can part the rows. A text asked about higher up no longer can."""
        return [
            Offer(self._cut(rows), self.criterion.group(rows.y, rows.weights).impurity)
            for rows in columns
            if varies(rows.x)
        ]

    def _cut(self, rows: Rows) -> Cut:
        if rows.feature not in self.values:
            search = self.search(rows)
            return search[search.best]
        sizes = {code: int((rows.x == code).sum()) for code in self.values[rows.feature]}
        codes = tuple(code for code, size in sizes.items() if size)
        largest = codes.index(max(codes, key=lambda code: sizes[code]))
        question = EachValue(rows.feature, codes, bool(np.isnan(rows.x).any()), fallback=largest)
        return cut_by(question, rows, self.criterion)

    def score(self, offer: Offer) -> float:
        return offer.gain_ratio if self.by_ratio else offer.gain

    def leaders(self, offers: Sequence[Offer]) -> list[Offer]:
        """Those that tie for the highest score, in the order of the columns."""
        highest = max(map(self.score, offers), default=0.0)
        return [offer for offer in offers if self.score(offer) >= highest - TIE]

    def choose(self, columns: Iterable[Rows]) -> Choice | None:
        """The question with the highest score; in a tie, the first. None if none parts the rows."""
        leaders = self.leaders(self.offers(columns))
        return Choice(leaders[0].cut.question, tied=len(leaders) > 1) if leaders else None
