"""How trees' answers for one row make a prediction, in figures from which a reader gets the same result."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from math import fsum
from typing import NamedTuple

import numpy as np

from splitviz.engine.arrays import Floats
from splitviz.text.messages import message, notation
from splitviz.text.numbers import HALF_UP, Digits, Number, exactly, percent, power_of, whole
from splitviz.words.table import Words

_SHARE = Digits(-2)
SCORE = Digits(-3)  # of a class
_MOST_ADDED = 4  # digits, to make the working come out
LARGEST_SCORE = 700  # whose exp is still a float


class Worked(NamedTuple):
    """One line of arithmetic. It `agrees` if its own figures give its result, to the last digit."""

    name: str
    sum: str
    result: str
    agrees: bool = True

    @property
    def outcome(self) -> str:
        return notation("= {}" if self.agrees else "≈ {}", self.result)

    @property
    def text(self) -> str:
        return notation("{} {}", self.sum, self.outcome) if self.sum else self.result


class Working(NamedTuple):
    figures: list[Number]  # one for each tree listed, then one for all the others together
    total: Number  # of those figures, as they are written
    lines: list[Worked]  # from the total to the prediction
    digits: Digits  # of the figures


@dataclass(frozen=True, eq=False)
class Formula(ABC):
    words: Words
    answers: Floats  # one for each tree
    write_share: Callable[[float], str] = field(default=percent, kw_only=True)

    @property
    @abstractmethod
    def digits(self) -> Digits:
        """The fewest that an answer is written with."""

    @abstractmethod
    def lines(self, total: Number, digits: Digits) -> list[Worked]:
        """The way from the sum of the answers to the prediction."""

    def working(self, listed: int) -> Working:
        """With the fewest digits that let every line agree."""
        parts = self.answers[:listed].tolist()
        if listed < len(self.answers):
            parts.append(fsum(self.answers[listed:]))
        tried = []
        for digits in map(self.digits.finer, range(_MOST_ADDED + 1)):
            figures = [digits(part) for part in parts]
            total = digits(fsum(figure.seen for figure in figures))
            tried.append(Working(figures, total, self.lines(total, digits), digits))
            if all(line.agrees for line in tried[-1].lines):
                return tried[-1]
        return tried[0]

    def _digits_like(self, prediction: float) -> Digits:
        """Down to the last place of a predicted number."""
        return Digits(self.words.target.place_with_least(prediction))

    def _to_target(self, name: str, sum_: str, worked: float, prediction: float) -> Worked:
        result = self.words.target(prediction)
        return Worked(name, sum_, result, self.words.target(worked * HALF_UP) == result)

    def _to_share(self, name: str, sum_: str, worked: float, share: float) -> Worked:
        result = self.write_share(share)
        return Worked(name, sum_, result, self.write_share(worked * HALF_UP) == result)


@dataclass(frozen=True, eq=False)
class Average(Formula):
    """Of numbers, or of one class's shares."""

    @property
    def digits(self) -> Digits:
        return _SHARE if self.words.dataset.classes else self._digits_like(float(self.answers.mean()))

    def lines(self, total: Number, digits: Digits) -> list[Worked]:
        count, name = len(self.answers), message("average")
        line = name, notation("{} ÷ {}", total, whole(count)), total.seen / count, float(self.answers.mean())
        return [self._to_share(*line) if self.words.dataset.classes else self._to_target(*line)]


@dataclass(frozen=True, eq=False)
class ScaledSum(Formula):
    """A start, plus a rate times each answer."""

    start: float
    rate: float
    score: float  # what the model itself makes of them
    knows_rate: bool = field(default=True, kw_only=True)  # if not, it is 1 and is not written

    @property
    def digits(self) -> Digits:
        return self._digits_like(self.score)

    def _sum(self, total: Number, digits: Digits) -> tuple[str, float]:
        start, added = digits(self.start), notation("({})", total) if total.seen < 0 else total
        if self.knows_rate:
            added = notation("{} × {}", exactly(self.rate), added)
        return notation("{} + {}", start, added), start.seen + self.rate * total.seen

    def lines(self, total: Number, digits: Digits) -> list[Worked]:
        return [self._to_target(message("prediction"), *self._sum(total, digits), self.score)]


@dataclass(frozen=True, eq=False)
class ClassScore(ScaledSum):
    """A sum that is one class's score, and the chance that follows from it."""

    rivals: Floats  # the other classes' scores; none if this is the log-odds between two
    chance: float

    @property
    def digits(self) -> Digits:
        return SCORE

    def lines(self, total: Number, digits: Digits) -> list[Worked]:
        (sum_, worked), coarser = self._sum(total, digits), digits.finer(-1)
        score = coarser(self.score)
        name = message("score") if len(self.rivals) else message("log-odds")
        scored = Worked(name, sum_, score, coarser(worked) == score)
        if not len(self.rivals):
            logistic = message("1 ÷ (1 + exp({score}))", score=coarser(-score.seen))
            chance = float(np.exp(-np.logaddexp(0, -score.seen)))
            return [scored, self._to_share(message("chance"), logistic, chance, self.chance)]
        powers = float(np.exp(np.clip(self.rivals, -LARGEST_SCORE, LARGEST_SCORE)).sum())
        others = Digits(coarser.place + power_of(powers))(powers)
        softmax = message("exp({score}) ÷ (exp({score}) + {others})", score=score, others=others)
        chance = float(np.exp(score.seen - np.logaddexp(score.seen, np.log(others.seen))))
        return [
            scored,
            Worked(message("other classes’ exp(score), added up"), "", others),
            self._to_share(message("chance"), softmax, chance, self.chance),
        ]
