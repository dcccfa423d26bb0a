"""A group's impurity and a cut's weighted impurity, worked term by term."""

from collections.abc import Sequence
from functools import reduce
from operator import sub

from splitviz.engine import Group
from splitviz.text.arithmetic import Equation, Term, figure, log2, term, total
from splitviz.text.numbers import Digits, Number


def entropy_term(shares: Sequence[Term]) -> Term:
    first, *others = (share * log2(share) for share in shares)
    return reduce(sub, others, -first)


def class_impurity(name: str, group: Group, criterion: str, digits: Digits) -> Equation:
    """From the counts of the classes that are there. The rows are not weighted."""
    shares = [term(count) / group.n for count in group.tally if count]
    if criterion == "gini":
        worked = total(share * (term(1) - share) for share in shares)
    elif criterion == "entropy":
        worked = entropy_term(shares)
    else:
        worked = term(1) - max(shares, key=lambda share: share.value)
    return Equation(name, (worked,), group.impurity, digits)


def gini_by_squares(name: str, group: Group, digits: Digits) -> Equation:
    """The same Gini, in the form 1 − Σ p²."""
    squares = ((term(count) / group.n).squared() for count in group.tally if count)
    return Equation(name, (reduce(sub, squares, term(1)),), group.impurity, digits)


def mean_of(name: str, values: Sequence[Number], mean: float, digits: Digits) -> Equation:
    return Equation(name, (total(values) / len(values),), mean, digits)


def centre_of(name: str, values: Sequence[Number], group: Group, by_median: bool, digits: Digits) -> Equation:
    """A group's mean or median, from its values."""
    if by_median:
        outer = (len(values) - 1) // 2
        values = sorted(values, key=lambda value: value.seen)[outer : len(values) - outer]
    if len(values) == 1:
        return Equation(name, (), group.prediction, digits)
    return mean_of(name, values, group.prediction, digits)


def mean_error(
    name: str, values: Sequence[Number], centre: Number, group: Group, criterion: str, digits: Digits
) -> Equation:
    """MSE around the mean, or MAE around the median."""

    def error(value: Number) -> Term:
        miss = term(value) - centre
        return miss.squared() if criterion == "squared_error" else abs(miss)

    return Equation(name, (total(map(error, values)) / len(values),), group.impurity, digits)


def weighted_term(sides: Sequence[Group], digits: Digits) -> Term:
    n = sum(side.n for side in sides)
    return total(term(side.n) / n * figure(side.impurity, digits) for side in sides)


def weighted_impurity(name: str, sides: Sequence[Group], score: float, digits: Digits) -> Equation:
    return Equation(name, (weighted_term(sides, digits),), score, digits)
