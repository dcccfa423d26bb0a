"""A column of text as dates or times of day."""

import re
from contextlib import suppress
from datetime import datetime
from itertools import permutations

import numpy as np

from splitviz.data.numerals import CLOCK, sample
from splitviz.data.table import Cells, Complaint
from splitviz.engine.arrays import Floats
from splitviz.text.dates import days

_ISO = "ISO8601"
_NAMED_MONTH = (
    "%d %b %Y", "%d %b %y", "%d-%b-%Y", "%d-%b-%y", "%b %d, %Y", "%b %d %Y", "%b %Y", "%b-%Y",
    "%A, %b %d, %Y", "%A, %d %b %Y", "%A %d %b %Y",
)  # fmt: skip
_DAYS = [
    *("%Y/%m/%d", "%Y.%m.%d", "%Y年%m月%d日"),
    *(
        gap.join((*pair, year))
        for pair in permutations(("%d", "%m"))
        for gap in "/-."
        for year in ("%Y", "%y")
    ),
    *(layout.replace("%b", month) for layout in _NAMED_MONTH for month in ("%b", "%B")),
]
_TIMES = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")


def read_hours(cells: Cells, complain: Complaint) -> Floats:
    hours = {}
    for text in dict.fromkeys(cells):
        if not (match := CLOCK.fullmatch(text)):
            raise complain(int(np.argmax(cells == text)), "is not a time such as 14:30. Correct or empty it.")
        hour, minute, second = (float(part) for part in match.groups("0")[:3])
        if match[4]:
            hour = hour % 12 + (12 if match[4].lower() == "p" else 0)
        hours[text] = hour + minute / 60 + second / 3600
    return np.array([hours[text] for text in cells])


def read_dates(cells: Cells, complain: Complaint) -> Floats:
    """Dates in the one layout that fits every cell."""
    readings = [_read(cells, layouts) for layouts in _likely_layouts(cells)]
    whole = [reading for reading in readings if not np.isnan(reading).any()]
    if not whole:
        nearest = min((np.isnan(reading) for reading in readings), key=np.sum)
        raise complain(int(nearest.argmax()), "is not a date like the rest. Write the dates as 2024-03-31.")
    for other in whole[1:]:
        if (differs := other != whole[0]).any():
            raise complain(
                int(differs.argmax()), "could be day-month or month-day. Write the dates as 2024-03-31."
            )
    _check_year_is_last(cells, whole[0], complain)
    return whole[0]


def _check_year_is_last(cells: Cells, reading: Floats, complain: Complaint) -> None:
    """24/03/01 and 24/03/15 lie fourteen years apart if the year is last, and a fortnight if it is first."""
    if match := re.fullmatch(r"\d\d([-/.])\d\d?\1\d\d", cells[0]):
        year_first = _read(cells, [match[1].join(("%y", "%m", "%d"))])
        if np.ptp(year_first) < np.ptp(reading):
            raise complain(0, "could start or end with the year. Write the dates as 2024-03-31.")


def _likely_layouts(cells: Cells) -> list[list[str]]:
    """Each way of writing the day that fits a few of the cells, with the times seen after it."""
    fits = [layout for text in sample(cells, 12) for layout in _layouts_of(text)]
    by_day: dict[str, list[str]] = {}
    for day, time in fits:
        by_day.setdefault(day, [day]).append(day + time)
    return [list(dict.fromkeys(layouts)) for layouts in by_day.values()] or [[_ISO]]


def _layouts_of(text: str) -> list[tuple[str, str]]:
    if re.match(r"\d{4}-", text):
        return [(_ISO, "")]
    found = []
    for time in _TIMES[1:] if ":" in text else _TIMES[:1]:
        for day in _DAYS:
            with suppress(ValueError):
                datetime.strptime(text, day + time)
                found.append((day, time))
    return found


def _read(cells: Cells, layouts: list[str]) -> Floats:
    import pandas as pd

    values = np.full(len(cells), np.nan)
    for layout in layouts:
        unread = np.isnan(values)
        moments = pd.to_datetime(cells[unread].tolist(), format=layout, errors="coerce", utc=True)
        values[unread] = days(moments.tz_localize(None).to_numpy())
    # pandas reads these two words as the present moment.
    return np.where((cells == "now") | (cells == "today"), np.nan, values)
