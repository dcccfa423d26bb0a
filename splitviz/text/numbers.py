"""How many digits a number gets. It keeps its value, so nothing is ever read back from its figures."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from math import floor, isclose, isfinite, log10

import numpy as np
from numpy.typing import ArrayLike

from splitviz.engine.arrays import Floats
from splitviz.engine.scan import TIE
from splitviz.text.language import Language
from splitviz.text.messages import Text, message_in, written

_SURE_DIGITS = 13  # of a computed value; past these it is rounding noise
HALF_UP = 1 + 1e-12  # a reader rounds 78.5 up, whatever a float does
_LARGEST_SAID = 1e12
_FEW, _NOISE = 5, 1e-9  # in percent


class Number(Text):
    value: float
    seen: float  # the value that its figures stand for, as a reader takes it


def _number(figures: str, value: float, seen: float) -> Number:
    number = Number(figures.replace("-", "−"))
    english = str(number)
    number.write = lambda language, _: (
        _spoken(english, value, seen, language) if language.is_spoken else language.number(english)
    )
    number.value, number.seen = value, seen
    return number


def _spoken(figures: str, value: float, seen: float, language: Language) -> str:
    """No zeros at the end, and no more figures than the language asks for."""
    mantissa, _, exponent = _without_end_zeros(figures).partition("e")
    unrounded = replace(language, figures=None) if language.figures else language
    significant = "".join(filter(str.isdigit, mantissa)).strip("0")
    if language.figures and len(significant) > language.figures:
        place = power_of(value) + 1 - language.figures
        rounded = round(value * HALF_UP, -place)
        # A value of 0.1948 that is shown as 0.195 is not "about 0.19" to anyone who is reading.
        if rounded == round(seen * HALF_UP, -place):
            return written(Digits(place)(rounded), unrounded)
    if exponent and 1 < abs(seen) < _LARGEST_SAID:  # millions are said as such
        return written(whole(seen), unrounded)
    mantissa = language.number(mantissa)
    if not exponent:
        return mantissa
    power = message_in("spoken", "{number} times ten to the power {power}", number=mantissa, power=exponent)
    return written(power, language)


def _without_end_zeros(figures: str) -> str:
    mantissa, e, exponent = figures.partition("e")
    if "." in mantissa:
        mantissa = mantissa.rstrip("0").rstrip(".")
    return mantissa + e + exponent


def whole(count: float) -> Number:
    return _number(f"{count:,.0f}", count, round(count))


def power_of(value: float) -> int:
    """The power of ten of a number's first digit."""
    return floor(log10(abs(value)) + 1e-12) if value else 0


def _needs_an_exponent(place: int, power: int) -> bool:
    is_huge, is_minute = place >= 3 and power >= 7, place < -6 and power < -4
    return is_huge or is_minute


@dataclass(frozen=True)
class Digits:
    """Writes numbers down to one power of ten, so that a changing figure keeps its shape."""

    place: int
    least: int = 0  # significant digits that even a tiny value keeps
    noise: float = 0.0  # a value no larger than this is what rounding left of a zero

    @classmethod
    def of(cls, scale: float, least: int = 0) -> "Digits":
        """Three digits for a number the size of `scale`."""
        return cls(power_of(scale) - 2, least)

    @classmethod
    def across(cls, values: Floats) -> "Digits":
        """Fine enough to tell these values apart, even if an outlier stretches their range."""
        known = values[np.isfinite(values)]
        if not len(known):
            return cls(-2)
        low, lower, upper, high = np.percentile(known, [0, 25, 75, 100])
        return cls.of(min((high - low) / 5, upper - lower or np.inf) or abs(high))

    def __call__(self, value: float) -> Number:
        if abs(value) <= self.noise:
            value = 0.0
        place, sure = self.place_with_least(value), float(value)
        if power_of(value) - place < _SURE_DIGITS - 2:  # or two sums that tie could round different ways
            sure = round(sure, _SURE_DIGITS - 1 - power_of(value))
        power = power_of(round(sure, -place))
        if _needs_an_exponent(place, power):
            decimals = max(power - place, 0)
            mantissa, exponent = f"{sure:.{decimals}e}".split("e")
            return _number(
                f"{mantissa}e{int(exponent)}", value, round(sure, decimals - Decimal(sure).adjusted())
            )
        if place < -6 and not round(sure, -place):
            return _number("0", value, 0.0)
        grouping, decimals = "," if power >= 4 else "", max(-place, 0)
        return _number(f"{sure:z{grouping}.{decimals}f}", value, round(sure, decimals))

    def place_for(self, value: float) -> int:
        """The power of ten of the last digit that is written of this value."""
        place = self.place_with_least(value)
        return place if _needs_an_exponent(place, power_of(round(value, -place))) else min(place, 0)

    def place_with_least(self, value: float) -> int:
        """The `place`, or a finer one if this value needs it to keep its `least` digits."""
        is_sized = self.least and abs(value) > self.noise
        return min(self.place, power_of(value) + 1 - self.least) if is_sized else self.place

    def finer(self, places: int = 1) -> "Digits":
        return replace(self, place=self.place - places)

    def telling_apart(self, values: Iterable[float], most_added: int = 4) -> "Digits":
        """With as many more digits as it takes for different values to look different."""
        options = []
        for added in range(most_added + 1):
            options.append(self.finer(added))
            if self.least:  # a tiny value gains digits only by this
                options += [replace(each, least=self.least + added) for each in (self, self.finer(added))]
        distinct = set(values)
        return max(options, key=lambda digits: len(set(map(digits, distinct))))

    def comparing(self, *groups: Iterable[float]) -> "Digits":
        """For values that a caption or a star ranks: within each group, only ties look alike."""
        digits = self
        for group in groups:
            digits = digits.telling_apart(_without_ties(group), most_added=_SURE_DIGITS)
        return digits

    def trimmed(self, value: float) -> Number:
        """Without zeros at the end."""
        number = self(value)
        return _number(_without_end_zeros(number), value, number.seen)


def _without_ties(values: Iterable[float]) -> list[float]:
    kept: list[float] = []
    for value in sorted(values):
        if not (kept and isclose(value, kept[-1], rel_tol=TIE)):
            kept.append(value)
    return kept


def lowest_two(scores: ArrayLike) -> list[float]:
    """The winning score and the best of those that it beats, if there is one."""
    every = np.asarray(scores, dtype=np.float64)
    beaten = every[every > every.min() * (1 + TIE)]
    return [float(each.min()) for each in (every, beaten) if len(each)]


def largest_two(shares: ArrayLike) -> list[float]:
    """The same for shares of a whole, of which the largest wins."""
    return [1 - rest for rest in lowest_two(1 - np.asarray(shares))]


def equals(worked: float, shown: str, digits: Digits) -> str:
    """The sign before a result: "≈" if working from the rounded figures on show gives another last digit."""
    return "=" if digits(worked) == shown else "≈"


def exactly(value: float) -> Number:
    """The shortest writing that is this very number, such as one the user typed."""
    first = Digits(power_of(value))
    writings = (first.finer(added).trimmed(value) for added in range(25))
    return next(number for number in writings if number.seen == value)


def just_above(low: float, high: float) -> float:
    """A number between two others, close to `low`, of three digits or as few more as it takes."""
    if not low:
        return float(f"1e{power_of(high) - 1}") if isfinite(high) else 0.001
    for place in range(power_of(low) - 2, power_of(low) - _SURE_DIGITS, -1):
        if (rounded_up := float(f"{floor(low / 10.0**place) + 1}e{place}")) < high:
            return rounded_up
    return low


def short_threshold(threshold: float, below: float, above: float, digits: Digits) -> Number:
    """A short writing that parts the nearest values `below` and `above` it, as the threshold does."""
    inner = Digits(min(digits.place, power_of(above - below) - 1)) if isfinite(above - below) else digits
    unit = 10.0**inner.place
    earlier = digits.finer(-1).trimmed(threshold)
    for finer in map(digits.finer, range(18)):
        number = finer.trimmed(threshold)
        # "≤ 43.3" sorts the rows as 43.35 does, but does not look like a cut between two of them.
        is_on_a_value = number.seen == below and threshold - below < unit / 100
        sorts_alike = below < number.seen < above or is_on_a_value
        # And "≤ 4" would pass 3.996 off as a round number.
        is_honest = number != earlier or isclose(number.seen, threshold, rel_tol=1e-6)
        if sorts_alike and is_honest:
            return number
        if not sorts_alike and finer.place < inner.place:
            break
        earlier = number
    # The threshold is all but on a value, as 0.969999999 is on 0.97. Step clear of it.
    number = inner.trimmed(min(max(threshold, below + unit), above - unit))
    return number if below <= number.seen < above else exactly(below)


def in_percent(number: Number) -> Text:
    """A number of hundredths, with its sign."""

    def write(language: Language) -> str:
        if language.figures and 100 - _FEW < number.seen < 100:  # nearly all is never rounded to all
            language = replace(language, figures=None)
        return language.percent(written(number, language))

    return Text.of(lambda language, _: write(language))


def is_nearly_none_or_all(share: float) -> bool:
    return _NOISE < 100 * min(share, 1 - share) < _FEW


def percent(share: float, tenths: bool = False) -> Text:
    """Whole hundredths, or their `tenths`. Near none or all, the few who differ keep two digits: 0.41%."""
    if is_nearly_none_or_all(share):
        few = 100 * min(share, 1 - share)
        return in_percent(Digits(power_of(float(f"{few:.2g}")) - 1)(100 * share))
    return in_percent(Digits(-1)(100 * share) if tenths else whole(100 * share))
