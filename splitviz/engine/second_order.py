"""XGBoost's arithmetic (Chen and Guestrin, 2016), in which a row is just its gradient g and its hessian h.

Adding w to the scores of some rows changes their loss by about G·w + ½·H·w², where G and H are the sums of
g and h. A penalty of ½·λ·w² holds w back. All that follows comes from the lowest point of that parabola.
"""

from dataclasses import dataclass
from math import isclose
from typing import NamedTuple

import numpy as np

from splitviz.engine.arrays import Floats, Ints, Targets
from splitviz.engine.boosting_loss import SquaredLoss, TwoClassLoss
from splitviz.engine.scan import TIE


@dataclass(frozen=True, slots=True)
class Sums:
    """G and H of some rows."""

    g: float
    h: float

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(self.g + other.g, self.h + other.h)

    def __sub__(self, other: "Sums") -> "Sums":
        return Sums(self.g - other.g, self.h - other.h)

    def weight(self, reg_lambda: float) -> float:
        """The w at the lowest point."""
        return -self.g / (self.h + reg_lambda) if self.g else 0.0  # never −0

    def score(self, reg_lambda: float) -> float:
        """Twice the depth of that point. The paper halves it; the library, followed here, does not."""
        return self.g**2 / (self.h + reg_lambda)


def gain(left: Sums, right: Sums, reg_lambda: float) -> float:
    """How much better two leaves do than one. Each pays λ, so it can be below zero."""
    apart, together = left.score(reg_lambda) + right.score(reg_lambda), (left + right).score(reg_lambda)
    return 0.0 if isclose(apart, together, rel_tol=TIE) else apart - together


def gains(left_g: Floats, left_h: Floats, whole: Sums, reg_lambda: float) -> Floats:
    """The same for many cuts of the same rows at once."""
    right_g, right_h = whole.g - left_g, whole.h - left_h
    return left_g**2 / (left_h + reg_lambda) + right_g**2 / (right_h + reg_lambda) - whole.score(reg_lambda)


class Derivatives(NamedTuple):
    """For each row, the slope of its loss against its score, and how fast that slope changes."""

    g: Floats
    h: Floats

    def take(self, rows: Ints) -> "Derivatives":
        return Derivatives(self.g[rows], self.h[rows])

    @property
    def sums(self) -> Sums:
        return Sums(float(self.g.sum()), float(self.h.sum()))


def derivatives(loss: SquaredLoss | TwoClassLoss, y: Targets, scores: Floats) -> Derivatives:
    """Of ½(F − y)², or of log loss where F is the log-odds."""
    if isinstance(loss, SquaredLoss):
        return Derivatives(g=loss.predictions(scores) - y, h=np.ones(len(y)))
    p = loss.predictions(scores)[:, 1]
    return Derivatives(g=p - y, h=p * (1 - p))
