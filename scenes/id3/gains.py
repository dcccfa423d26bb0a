"""An entropy, a gain and a gain ratio, worked term by term for the page and the worksheet."""

from splitviz.engine import Group
from splitviz.engine.id3 import Offer
from splitviz.text.arithmetic import Equation, figure, log2, term, total
from splitviz.text.messages import message, notation
from splitviz.text.numbers import Digits
from splitviz.words.impurity_working import class_impurity

SPLIT_INFORMATION = message("split information")


def entropy_of(name: str, group: Group, digits: Digits) -> Equation:
    return class_impurity(notation("H({})", name), group, "entropy", digits)


def gain_of(name: str, offer: Offer, digits: Digits) -> Equation:
    n = sum(side.n for side in offer.cut.sides)
    after = total(term(side.n) / n * figure(side.impurity, digits) for side in offer.cut.sides)
    return Equation(name, (term(figure(offer.before, digits)) - after,), offer.gain, digits)


def split_information_of(offer: Offer, digits: Digits) -> Equation:
    n = sum(side.n for side in offer.cut.sides)
    first, *others = (term(side.n) / n for side in offer.cut.sides)
    worked = -(first * log2(first))
    for share in others:
        worked -= share * log2(share)
    return Equation(SPLIT_INFORMATION, (worked,), offer.split_information, digits)


def ratio_of(name: str, offer: Offer, digits: Digits) -> Equation:
    worked = term(figure(offer.gain, digits)) / figure(offer.split_information, digits)
    return Equation(name, (worked,), offer.gain_ratio, digits)
