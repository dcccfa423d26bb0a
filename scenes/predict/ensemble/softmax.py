"""From every class's score to its chance, in figures from which a reader gets the same result."""

from dataclasses import dataclass
from math import exp, fsum
from typing import NamedTuple

from splitviz.engine.arrays import Floats
from splitviz.text.messages import message, notation
from splitviz.text.numbers import Digits, Number, power_of
from splitviz.words.working import LARGEST_SCORE, SCORE, ScaledSum, Worked

_MOST_DIGITS = 9  # of the total


class Powers(NamedTuple):
    """By class."""

    scores: list[Number]
    powers: list[Number]
    total: Number
    digits: Digits  # of the powers


@dataclass(frozen=True, eq=False)
class Softmax(ScaledSum):
    """The sum is the score of the class in one `column`."""

    scores: Floats
    chances: Floats
    column: int

    @property
    def digits(self) -> Digits:
        return SCORE

    def powers(self, digits: Digits) -> Powers:
        """The total has the digits to show that the lesser classes add something."""
        coarser = digits.finer(-1)
        scores = [coarser(score) for score in self.scores.tolist()]
        exact = [exp(min(max(score.seen, -LARGEST_SCORE), LARGEST_SCORE)) for score in scores]
        *lesser, most = sorted(exact)
        place = min(power_of(fsum(lesser)), power_of(most) - 1) + 1 + coarser.place
        write = Digits(max(place, power_of(most) + 1 - _MOST_DIGITS), least=2)
        powers = [write(power) for power in exact]
        return Powers(scores, powers, write(fsum(power.seen for power in powers)), write)

    def lines(self, total: Number, digits: Digits) -> list[Worked]:
        """The last agrees only if every class's chance can be had from its power in the same way."""
        (sum_, worked), (scores, powers, whole, _) = self._sum(total, digits), self.powers(digits)
        chances = [self.write_share(chance) for chance in self.chances.tolist()]
        agree = chances == [self.write_share(power.seen / whole.seen) for power in powers]
        score, division = scores[self.column], notation("{} ÷ {}", powers[self.column], whole)
        return [
            Worked(message("score"), sum_, score, digits.finer(-1)(worked) == score),
            Worked(message("chance"), division, chances[self.column], agree),
        ]
