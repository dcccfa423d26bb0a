"""How many digits a number gets."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import floor, log10

import numpy as np

from splitviz.engine.arrays import Floats


def power_of(value: float) -> int:
    """The power of ten of a number's first digit."""
    return floor(log10(abs(value)) + 1e-12) if value else 0


@dataclass(frozen=True)
class Digits:
    """Writes numbers down to one power of ten, so that a changing figure keeps its shape."""

    place: int
    least: int = 0  # significant digits that even a tiny value keeps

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
        place = min(self.place, power_of(value) + 1 - self.least) if self.least and value else self.place
        power = power_of(round(value, -place))
        if (place >= 3 and power >= 7) or (place < -6 and power < -3):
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
        options = [self.finer(added) for added in range(most_added + 1)]
        distinct = set(values)
        return max(options, key=lambda digits: len(set(map(digits, distinct))))

    def trimmed(self, value: float) -> str:
        """Without zeros at the end."""
        mantissa, e, exponent = self(value).partition("e")
        return (mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa) + e + exponent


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
