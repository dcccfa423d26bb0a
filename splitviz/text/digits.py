"""How many digits a number gets."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import floor, isclose, isfinite, log10

import numpy as np
from numpy.typing import ArrayLike

from splitviz.engine.arrays import Floats
from splitviz.engine.scan import TIE

_SURE_DIGITS = 13  # of a computed value; past these it is rounding noise


def power_of(value: float) -> int:
    """The power of ten of a number's first digit."""
    return floor(log10(abs(value)) + 1e-12) if value else 0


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

    def __call__(self, value: float) -> str:
        if abs(value) <= self.noise:
            value = 0.0
        place = min(self.place, power_of(value) + 1 - self.least) if self.least and value else self.place
        if power_of(value) - place < _SURE_DIGITS - 2:
            value = float(f"{value:.{_SURE_DIGITS}g}")  # or two sums that tie could round different ways
        power = power_of(round(value, -place))
        if (place >= 3 and power >= 7) or (place < -6 and power < -4):
            mantissa, exponent = f"{value:.{max(power - place, 0)}e}".split("e")
            text = f"{mantissa}e{int(exponent)}"
        elif place < -6 and not round(value, -place):
            text = "0"
        else:
            text = f"{value:z{',' if power >= 4 else ''}.{max(-place, 0)}f}"
        return text.replace("-", "−")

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

    def trimmed(self, value: float) -> str:
        """Without zeros at the end."""
        mantissa, e, exponent = self(value).partition("e")
        return (mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa) + e + exponent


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


def read(text: str) -> float:
    """The number that a reader takes a written one for."""
    return float(text.replace("−", "-").replace(",", ""))


def equals(worked: float, shown: str, digits: Digits) -> str:
    """The sign before a result: "≈" if working from the rounded figures on show gives another last digit."""
    return "=" if digits(worked) == shown else "≈"


def exactly(value: float) -> str:
    """The shortest writing that is this very number, such as one the user typed."""
    first = Digits(power_of(value))
    return next(text for added in range(25) if read(text := first.finer(added).trimmed(value)) == value)


def just_above(low: float, high: float) -> float:
    """A number between two others, close to `low`, of three digits or as few more as it takes."""
    if not low:
        return float(f"1e{power_of(high) - 1}") if isfinite(high) else 0.001
    for place in range(power_of(low) - 2, power_of(low) - _SURE_DIGITS, -1):
        if (rounded_up := float(f"{floor(low / 10.0**place) + 1}e{place}")) < high:
            return rounded_up
    return low


def threshold_text(threshold: float, below: float, above: float, digits: Digits) -> str:
    """A short writing that parts the nearest values `below` and `above` it, as the threshold does."""
    inner = Digits(min(digits.place, power_of(above - below) - 1)) if isfinite(above - below) else digits
    unit = 10.0**inner.place
    earlier = digits.finer(-1).trimmed(threshold)
    for finer in map(digits.finer, range(18)):
        seen = read(text := finer.trimmed(threshold))
        # "≤ 43.3" sorts the rows as 43.35 does, but does not look like a cut between two of them.
        sorts_alike = below < seen < above or (seen == below and threshold - below < unit / 100)
        # And "≤ 4" would pass 3.996 off as a round number.
        if sorts_alike and (text != earlier or isclose(seen, threshold, rel_tol=1e-6)):
            return text
        if not sorts_alike and finer.place < inner.place:
            break
        earlier = text
    # The threshold is all but on a value, as 0.969999999 is on 0.97. Step clear of it.
    text = inner.trimmed(min(max(threshold, below + unit), above - unit))
    return text if below <= read(text) < above else exactly(below)


def percent(share: float) -> str:
    """Never 0% for some, nor 100% for not all."""
    if 0 < share < 0.005 or 0.995 <= share < 1:
        return "<1%" if share < 0.5 else ">99%"
    return f"{share:.0%}"


def date_text(days: float, unit: str = "D") -> str:
    """Days since 1970 as an ISO date, cut off at a numpy time unit."""
    moment = np.datetime64(round(days * 86_400_000), "ms")
    return str(moment.astype(f"datetime64[{unit}]")).replace("T", " ")


def date_days(text: str) -> float:
    return int(np.datetime64(text, "ms").astype(np.int64)) / 86_400_000
