"""A generated table for `1d`: tomato plants, with a mean of one decimal at most on each side of any cut."""

from math import gcd, lcm

import numpy as np
from numpy.random import Generator

from splitviz.data.dataset import Dataset, Variable
from splitviz.engine.arrays import Ints
from splitviz.engine.scan import lowest
from splitviz.text.counts import ROW
from splitviz.text.messages import message, message_in

from .lesson import Lesson

USUAL_ROWS = 8
_VALUES, _MOST_ALIKE = 5, 4  # of the feature, and the rows that may share one
_MOST_TOMATOES = 25
_RUNNER_UP = 0.5, 0.95  # its gain, as a share of the winner's: a rival, but clearly beaten
_LEAST_GAIN = 0.3  # as a share of the impurity with no split


def table(random: Generator, rows: int) -> Dataset:
    values = np.sort(random.choice(np.arange(1, 13), _VALUES, replace=False))
    sizes = 1 + random.multivariate_hypergeometric([_MOST_ALIKE - 1] * _VALUES, rows - _VALUES)
    groups, ends = np.repeat(np.arange(_VALUES), sizes), np.cumsum(sizes)[:-1]
    levels = np.cumsum(random.integers(-2, 7, _VALUES))
    luck = np.concatenate([random.choice(np.arange(-4, 5, 2), size, replace=False) for size in sizes])
    y = _with_round_means(levels[groups] + luck, ends)
    y += random.integers(1, 5) - y.min()
    order = random.permutation(rows)
    return Dataset(
        values[groups][order, None].astype(np.float64),
        y[order].astype(np.float64),
        (Variable("fertiliser", message("fertiliser"), message_in("a unit", "spoons")),),
        Variable("tomatoes", message("tomatoes")),
        noun=ROW,
    )


def _with_round_means(y: Ints, ends: Ints) -> Ints:
    """Nearly the same numbers, around a mean of 0, with a total before each end that both sides divide."""
    rows = len(y)
    y = y - round(float(y.mean()))
    for start, end in zip([0, *ends], [*ends, rows], strict=True):
        divisor = lcm(end, rows - end)
        step, total = divisor // gcd(divisor, 10), int(y[:end].sum())
        wanted = step * round(total / step) if end < rows else 0
        each, extra = divmod(wanted - total, end - start)
        y[start:end] += each + (np.arange(end - start) < extra)
    return y


def is_friendly(lesson: Lesson) -> bool:
    """A clear winner with a rival. Adding the sides with no weights picks another, for the last exercise."""
    scan, before = lesson.scan, lesson.root.impurity
    if len(scan) < 2 or lesson.dataset.y.max() > _MOST_TOMATOES:
        return False
    if len(np.unique(np.column_stack([scan.x, scan.y]), axis=0)) < len(scan.x):
        return False  # one point would hide another
    sums = np.array([each.left.impurity + each.right.impurity for each in scan])
    unweighted = lowest(sums).tolist()
    # With more rows, round means leave too few tables in which the two scores disagree.
    misleads = len(unweighted) == 1 and (unweighted != [scan.best] or len(lesson.dataset) > USUAL_ROWS)
    best, second = before - np.sort(scan.scores)[:2]
    is_close = _RUNNER_UP[0] * best <= second <= _RUNNER_UP[1] * best
    return bool(best > _LEAST_GAIN * before and is_close and misleads)
