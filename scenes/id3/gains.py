"""An entropy, a gain and a gain ratio, worked term by term for the page and the worksheet."""

from splitviz.engine import Group
from splitviz.engine.id3 import Offer
from splitviz.text.arithmetic import Equation, figure, term
from splitviz.text.messages import message, notation
from splitviz.text.numbers import Digits
from splitviz.words.impurity_working import class_impurity, entropy_term, weighted_term

from .terms import GAIN

SPLIT_INFORMATION = message("split information")


def entropy_of(name: str, group: Group, digits: Digits) -> Equation:
    return class_impurity(notation("H({})", name), group, "entropy", digits)


def gain_of(name: str, offer: Offer, digits: Digits) -> Equation:
    after = weighted_term(offer.cut.sides, digits)
    return Equation(name, (term(figure(offer.before, digits)) - after,), offer.gain, digits)


def split_information_of(offer: Offer, digits: Digits) -> Equation:
    n = sum(side.n for side in offer.cut.sides)
    worked = entropy_term([term(side.n) / n for side in offer.cut.sides])
    return Equation(SPLIT_INFORMATION, (worked,), offer.split_information, digits)


def ratio_of(name: str, offer: Offer, digits: Digits) -> Equation:
    worked = term(figure(offer.gain, digits)) / figure(offer.split_information, digits)
    return Equation(name, (worked,), offer.gain_ratio, digits)


def trap_working(gain: float, digits: Digits) -> tuple[str, Equation, str]:
    return (
        message("Each group has just one row, so it is pure, and no entropy is left."),
        Equation(GAIN, (term(figure(gain, digits)) - 0,), gain, digits),
        message("No feature can gain more. But it is a poor question: a new row’s number has no branch."),
    )
