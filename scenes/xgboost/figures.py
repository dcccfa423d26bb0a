"""Sums, scores and weights differ too much in size to share a last place, so each has significant digits."""

from math import isclose

from splitviz.text.messages import notation
from splitviz.text.numbers import Digits, Number, exactly, power_of

USUAL, _MOST_IF_EXACT = 4, 6
_LEAST_WITH_A_POWER = 1e10


def _digits(value: float, significant: int) -> Digits:
    """Up to billions every figure is written, so that a sum's terms can be compared at a glance."""
    place = power_of(value) + 1 - significant
    return Digits(min(place, 0) if abs(value) < _LEAST_WITH_A_POWER else place)


def if_exact(value: float) -> Number | None:
    """A value in full if that is short, as in a table made for working by hand."""
    full = _digits(value, _MOST_IF_EXACT).trimmed(value)
    return full if isclose(full.seen, value, rel_tol=1e-12) else None


def figure(value: float, significant: int = USUAL) -> Number:
    return if_exact(value) or _digits(value, significant)(value)


def as_typed(value: float) -> Number:
    """Lambda or gamma, to its last digit."""
    short = if_exact(value)
    return short if short and short.seen == value else exactly(value)


def bracketed(number: Number) -> str:
    return notation("({})", number) if number.seen < 0 or "e" in number else number


def equals_sign(redone: float, shown: Number, significant: int) -> str:
    """Approximate if working from the figures on show gives another last digit."""
    rounded = _digits(shown.seen or redone, significant)(redone)
    return "=" if rounded.seen == shown.seen or isclose(redone, shown.seen) else "≈"
