"""A date is held as days since 1970, and shown in ISO's form in every language."""

from datetime import date
from typing import Any

import numpy as np
from babel.dates import format_date
from numpy.typing import NDArray

from splitviz.engine.arrays import Floats
from splitviz.text.language import Language
from splitviz.text.messages import Text

_MILLISECONDS_A_DAY = 86_400_000


def days(moments: NDArray[Any]) -> Floats:
    """Datetimes as days since 1970, with NaN for a gap."""
    since = moments.astype("datetime64[us]") - np.datetime64("1970-01-01")
    return np.asarray(since / np.timedelta64(1, "D"))


def moment(day: float, unit: str) -> NDArray[np.datetime64]:
    """The datetime of a day, cut off at a numpy time unit."""
    return np.array(round(day * _MILLISECONDS_A_DAY), "datetime64[ms]").astype(f"datetime64[{unit}]")


class Date(Text):
    """So that a sentence can say "after" of it, and not "above"."""


def date_text(day: float, unit: str = "D") -> Date:
    figures = str(moment(day, unit)).replace("T", " ")

    def write(language: Language) -> str:
        # A year past 9999 has no date, and stays in figures.
        if not (language.is_spoken and isinstance(whole_day := moment(day, "D").item(), date)):
            return figures
        _, space, time = figures.partition(" ")
        return format_date(whole_day, "long", language.locale) + space + time

    return Date.of(lambda language, _: write(language))
