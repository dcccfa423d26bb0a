"""A table on which two rounds of `boost` can be worked by hand."""

from dataclasses import replace
from math import ceil, gcd, lcm, sqrt

import numpy as np
from numpy.random import Generator

from splitviz.data.dataset import Dataset, Variable
from splitviz.engine.arrays import Floats
from splitviz.text.counts import ROW
from splitviz.text.messages import message, message_in

from .two_stumps import TwoStumps

STORY = message("Each row is one hour of the day, and the customers that a café had in it.")
USUAL_RATE = 0.5
_USUAL_ROWS = 6, 8
_HOUR = Variable("hour", message_in("column: the time of day", "hour"))
_CUSTOMERS = Variable("customers", message_in("column", "customers"))
_HOURS = np.arange(7, 23)
_LEAST_JUMP, _SCATTER, _FEWEST_CUSTOMERS = 6, 1.0, (1, 9)
_LEAD = 1.1, 1.5  # of the second cut over the first, in the second round


def table(random: Generator, rows: int | None) -> Dataset:
    """A café's customers through a day. They jump twice, so each of two stumps has something to find."""
    rows = rows or int(random.choice(_USUAL_ROWS))
    hours = np.sort(random.choice(_HOURS[: rows + 4], rows, replace=False))
    first = int(random.integers(2, rows - 1))
    second = int(random.choice([cut for cut in range(1, rows) if abs(cut - first) > 1]))

    # Any multiple of this jump makes the mean whole, and each side's mean residual even.
    unit = 2 * rows // gcd(first, rows)
    jump = unit * ceil(_LEAST_JUMP / unit) * random.choice([-1, 1])
    added = USUAL_RATE * jump * ((np.arange(rows) >= first) - (rows - first) / rows)
    y = (added + _residuals(random, added, first, second)).round()
    y += random.integers(*_FEWEST_CUSTOMERS) - y.min()
    return Dataset(hours[:, None].astype(np.float64), y, (_HOUR,), _CUSTOMERS, noun=ROW)


def _residuals(random: Generator, added: Floats, first: int, second: int) -> Floats:
    """After the first stump. A cut's leaves depend only on the sum up to it, so those sums come first."""
    rows, at_first = len(added), added[:first].sum()  # the usual rate leaves as much as it adds
    as_good = at_first * sqrt(second * (rows - second) / (first * (rows - first)))
    unit = lcm(second, rows - second)
    unit //= gcd(unit, 10)  # both leaves then have one decimal at most
    at_second = unit * round(as_good * random.uniform(*_LEAD) * random.choice([-1, -1, 1]) / unit)
    cuts, sums = zip(*sorted([(0, 0), (first, at_first), (second, at_second), (rows, 0)]), strict=True)
    scatter = random.normal(0, _SCATTER, rows + 1)
    scatter[list(cuts)] = 0
    return np.diff((np.interp(np.arange(rows + 1), cuts, sums) + scatter).round())


def is_friendly(paper: TwoStumps) -> bool:
    """It is mostly judged at the usual rate: at a small one, the second stump always repeats the first."""
    usual = replace(paper, learning_rate=USUAL_RATE)
    if any(len(each.questions) < 2 or each.has_a_tie for each in (paper, usual)):
        return False
    first, second = (np.array([leaf.group.prediction for leaf in stump.leaves]) for stump in usual.stumps)
    is_round = _are_whole(usual.residuals[1]) and _are_whole(first) and _are_whole(10 * second)
    return is_round and usual.questions[0] != usual.questions[1]


def _are_whole(values: Floats) -> bool:
    return np.allclose(values, values.round())
