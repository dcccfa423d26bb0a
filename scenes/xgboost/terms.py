"""What the script and the picture of `xgboost` must write alike."""

from collections.abc import Sequence
from dataclasses import replace
from math import isclose, log
from typing import NamedTuple

import numpy as np

from splitviz.engine import Node, Question
from splitviz.engine.scan import TIE
from splitviz.engine.second_order import Sums
from splitviz.text.messages import message, notation, plural
from splitviz.text.numbers import Number, percent, whole
from splitviz.words.rules import Rule
from splitviz.words.table import Words

from .figures import USUAL, as_typed, bracketed, equals_sign, figure, if_exact
from .lesson import Lesson

GAIN, WEIGHT, LOG_ODDS = message("gain"), message("weight"), message("log-odds")
# Shares of a step's motion, at which the narration waits.
ROWS_IN, CURVE_DRAWN, SWEPT = 0.5, 0.7, 0.86
ARRIVED = 0.2  # the rows have moved to a new plot, and nothing else has begun
LEAD_IN = 0.1  # before the second sweep
SWAPPED = 0.25  # lambda has gone back, and its slider has given way to gamma's
_BRIEF, _FOR_WORKING, _MOST = 3, 5, 12  # significant digits
_SUM_ROUNDING = 1e-14  # as a share of all that was added


class Worked(NamedTuple):
    """A fraction and its result."""

    top: str
    bottom: str
    sign: str
    result: str


def cuts(n: int) -> str:
    return plural("{n} cut", "{n} cuts", n)


def bins(n: int) -> str:
    return plural("{n} bin", "{n} bins", n)


class Terms:
    def __init__(self, lesson: Lesson, words: Words) -> None:
        self.lesson, self.words = lesson, words
        self.reg_lambda = as_typed(lesson.reg_lambda)
        self.scored_class = words.target_value(1) if lesson.dataset.classes else ""
        self._rounding = _SUM_ROUNDING * float(np.abs(lesson.dataset.y).sum())
        compared = [pair for pair in _compared_gains(lesson) if not isclose(*pair, rel_tol=100 * TIE)]
        self._gain_digits = next(
            (
                digits
                for digits in range(USUAL, _MOST)
                if all(figure(one, digits).seen != figure(other, digits).seen for one, other in compared)
            ),
            _MOST,
        )

    def _in_target_units(self, value: float) -> Number:
        """The start, a y and their difference end at one place, so that they can be subtracted."""
        return if_exact(value) or self.words.target.finer()(value)

    @property
    def start(self) -> str:
        """The first prediction: a chance, or a number."""
        value = self.lesson.prediction()
        return percent(value) if self.lesson.dataset.classes else self._in_target_units(value)

    @property
    def worked_start(self) -> Worked:
        dataset = self.lesson.dataset
        rows, total = whole(len(dataset)), float(dataset.y.sum())
        if dataset.classes:
            return Worked(whole(total), rows, "=", self.start)
        shown = self._in_target_units(total)
        redone = shown.seen / len(dataset)
        is_same = self.start in (if_exact(redone), self.words.target.finer()(redone))
        return Worked(shown, rows, "=" if is_same else "≈", self.start)

    def truth(self, row: int) -> str:
        """A row's y, which for a class is 0 or 1."""
        value = float(self.lesson.dataset.y[row])
        return figure(value) if self.lesson.dataset.classes else self._in_target_units(value)

    def slopes(self, row: int) -> tuple[Number, Number]:
        """A row's g and h."""
        g, h = (float(each[row]) for each in self.lesson.slopes)
        tidy = self._gradient(g)
        return tidy if self.lesson.dataset.classes else self._in_target_units(tidy.value), figure(h)

    def rule(self, branch: Node) -> str:
        return self.words.rule_at(self.lesson.grown, branch).text

    def rule_of(self, branch: Node, question: Question) -> Rule:
        """As the tree would write it, if that were the branch's question."""
        assert branch.split
        return self.words.rule_at(
            self.lesson.grown, replace(branch, split=replace(branch.split, question=question))
        )

    def _gradient(self, value: float, significant: int = USUAL) -> Number:
        """What rounding has left of a zero is written as one."""
        return figure(0.0 if abs(value) <= self._rounding else value, significant)

    def sums(self, sums: Sums) -> tuple[Number, Number]:
        """G and H, with a digit more than what is worked from them."""
        return self._gradient(sums.g, _FOR_WORKING), figure(sums.h, _FOR_WORKING)

    def gain(self, value: float) -> Number:
        return figure(value, self._gain_digits)

    def weight(self, sums: Sums, reg_lambda: float) -> Number:
        return figure(Sums(self._gradient(sums.g).value, sums.h).weight(reg_lambda), _BRIEF)

    def worked_weight(self, sums: Sums) -> Worked:
        reg_lambda, (g, h) = self.lesson.reg_lambda, self.sums(sums)
        result = self.weight(sums, reg_lambda)
        sign = equals_sign(Sums(g.seen, h.seen).weight(reg_lambda), result, _BRIEF)
        return Worked(notation("−{}", bracketed(g)), notation("{} + {}", h, self.reg_lambda), sign, result)

    def _score(self, sums: Sums) -> Number:
        return self.gain(Sums(self._gradient(sums.g).value, sums.h).score(self.lesson.reg_lambda))

    def worked_score(self, sums: Sums) -> Worked:
        reg_lambda, (g, h) = self.lesson.reg_lambda, self.sums(sums)
        result = self._score(sums)
        sign = equals_sign(Sums(g.seen, h.seen).score(reg_lambda), result, self._gain_digits)
        return Worked(notation("{}²", bracketed(g)), notation("{} + {}", h, self.reg_lambda), sign, result)

    def gain_sign(self, terms: Sequence[Sums], gain: Number) -> str:
        left, right, uncut = (self._score(sums).seen for sums in terms)
        return equals_sign(left + right - uncut, gain, self._gain_digits)

    @property
    def chance(self) -> Number:
        """The start again, with the digits that g and h are worked from."""
        return figure(self.lesson.prediction())

    @property
    def log_odds(self) -> Number:
        return figure(self.lesson.start)

    @property
    def log_odds_sign(self) -> str:
        p = self.chance.seen
        return equals_sign(log(p / (1 - p)), self.log_odds, USUAL) if p < 1 else "≈"

    @property
    def hessian_sign(self) -> str:
        p = self.chance.seen
        return equals_sign(p * (1 - p), figure(float(self.lesson.slopes.h[0])), USUAL)


def _compared_gains(lesson: Lesson) -> list[tuple[float, float]]:
    """Pairs that a star, a bar or gamma ranks, and that must therefore look different."""
    best, gamma = lesson.first.scan.best_gain, lesson.gammas[-1]
    pairs = [(best, rival.gain) for rival in lesson.rivals[1:]]
    pairs += [(gamma, lesson.grown.credit(node)) for node in lesson.grown.branches]
    if lesson.binning:
        pairs += [(lesson.binning.scan.best_gain, trial.gain) for trial in lesson.binning.trials]
    return pairs
