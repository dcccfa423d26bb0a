"""Typed answers to sums whose printed results have more digits than a student would give."""

from splitviz.story.exercise import Amount
from splitviz.text.arithmetic import Equation
from splitviz.text.numbers import HALF_UP, power_of


def to_two_figures(last_line: Equation) -> Amount:
    """The result of some working. It is still right when rounded to two significant figures."""
    exact = Amount.of(last_line)
    if not last_line.value:
        return exact
    half_a_unit = 10.0 ** (power_of(last_line.value) - 1) / 2 * HALF_UP
    return Amount(exact.number, max(exact.within, half_a_unit + abs(exact.number.seen - last_line.value)))
