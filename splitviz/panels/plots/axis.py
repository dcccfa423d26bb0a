"""An axis: where values fall along it, and which of them are labelled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil, floor, nan
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from splitviz.data.dataset import Variable
from splitviz.engine import Question, Threshold
from splitviz.engine.arrays import Floats
from splitviz.engine.lineup import places_in
from splitviz.stage.colour import Colour
from splitviz.text.dates import date_text, days, moment
from splitviz.text.messages import message
from splitviz.text.numbers import Digits, in_percent, power_of, whole
from splitviz.words.rules import MISSING

Tick = tuple[float, str]
HEADROOM = 1.08  # an axis from zero ends this far past its highest value
_TAIL = 0.12  # the share of an axis given to values far from the rest
_GAP_LANE = 0.15  # the share of it given to rows with a gap
_MARGIN, _CLEAR_OF_A_BREAK = 0.05, 0.035  # shares of it too
_FILLED = 0.8  # the share of a lane, or of the way from one cloud to the next, that its points may take
_PAST_A_CLOUD = 0.45  # a share of that way too
_MOST_CLOUDS, _ROWS_A_CLOUD = 40, 3
_MOST_TICKED_CLOUDS, _ROWS_A_TICKED_CLOUD = 8, 10
_DATE_STEPS = [
    (unit, count)
    for unit, counts in {
        "ms": (1, 10, 100),
        "s": (1, 5, 15, 30),
        "m": (1, 5, 15, 30),
        "h": (1, 3, 6, 12),
        "D": (1, 2, 7, 14),
        "M": (1, 2, 3, 6),
        "Y": (1, 2, 5, 10, 20, 50, 100, 500, 2000),
    }.items()
    for count in counts
]


class Stretch(NamedTuple):
    """Part of an axis, as fractions of its length, in which a question has one answer."""

    start: float
    end: float
    answer: int


@dataclass(frozen=True)
class Axis:
    """Linear from `low` to `high`. Outliers, out to `far_low` and `far_high`, go beyond a break.

    Rows with a gap have a lane of their own at the far end.
    """

    title: str
    low: float
    high: float
    kind: Literal["number", "whole", "percent", "date", "lanes"] = "number"
    far_low: float | None = None
    far_high: float | None = None
    named: tuple[Tick, ...] = ()  # fixed ticks, in place of round numbers
    colours: tuple[Colour, ...] = ()  # of the named ticks
    order: tuple[int, ...] = ()  # the code of the text value in each lane
    gap_lane: float = 0.0  # its share of the length
    clouds: tuple[float, ...] = ()  # a number's few values, around each of which its points are spread
    brief_title: str = ""  # for a plot too low for the whole title

    @classmethod
    def of(cls, variable: Variable, values: Floats, order: Sequence[int] = ()) -> "Axis":
        """Text values get a lane each, in the `order` of their codes if one is given."""
        if variable.kind == "category":
            order = tuple(order or range(len(variable.categories)))
            axis = replace(
                cls.lanes(variable.label, [variable.categories[code] for code in order]), order=order
            )
        else:
            axis = cls._spanning(variable, values)
        return replace(axis, gap_lane=_GAP_LANE) if np.isnan(values).any() else axis

    @classmethod
    def _spanning(cls, variable: Variable, values: Floats) -> "Axis":
        known = np.sort(values[np.isfinite(values)])
        if not len(known):
            return cls(variable.axis_title, 0, 1)
        low, high = _bulk(known)
        margin = _MARGIN * (high - low) or 0.1 * abs(high) or 1.0
        return cls(
            variable.axis_title,
            low - margin,
            high + margin,
            "date" if variable.kind == "date" else "number",
            float(known[0]) if known[0] < low - margin else None,
            float(known[-1]) if known[-1] > high + margin else None,
        )

    @classmethod
    def lanes(cls, title: str, names: Sequence[str], colours: Sequence[Colour] = ()) -> "Axis":
        """A lane for each name, at 0, 1, 2…"""
        return cls(
            title, -0.5, len(names) - 0.5, "lanes", named=tuple(enumerate(names)), colours=tuple(colours)
        )

    def drawn_apart(self, values: Floats) -> "Axis":
        """With a cloud for each value, if so few are shared by so many rows."""
        distinct = np.unique(values[~np.isnan(values)])
        if self.named or len(distinct) < 2:
            return self
        axis, rows_each = replace(self, clouds=tuple(distinct.tolist())), len(values) / len(distinct)
        are_few = len(distinct) <= _MOST_TICKED_CLOUDS and rows_each >= _ROWS_A_TICKED_CLOUD
        have_room = np.ptp(distinct) <= _MOST_CLOUDS * axis.pitch and rows_each >= _ROWS_A_CLOUD
        if not (are_few or have_room):
            return self
        if not axis._ticks_its_clouds:
            axis = replace(axis, title=message("{axis} (dots spread out)", axis=self.title))
        margin = _PAST_A_CLOUD * axis.pitch
        low = self.low if self.far_low is not None else min(self.low, float(distinct[0]) - margin)
        high = self.high if self.far_high is not None else max(self.high, float(distinct[-1]) + margin)
        return replace(axis, low=low, high=high)

    @property
    def _ticks_its_clouds(self) -> bool:
        """Then they read as lanes, and need no note."""
        are_whole = all(value.is_integer() for value in self.clouds)
        return self.kind == "number" and are_whole and 0 < len(self.clouds) <= _MOST_TICKED_CLOUDS

    def rooms(self, places: Floats) -> Floats:
        """How much of the length the points at each place may spread over. Zero where they are exact."""
        middle, reach = self.fraction(places), _FILLED / 2 * self.pitch
        halves = np.minimum(self.fraction(places + reach) - middle, middle - self.fraction(places - reach))
        return np.where(np.isnan(places), _FILLED * self.gap_lane, 2 * halves)

    @property
    def pitch(self) -> float:
        """The least distance between two lanes or clouds. Zero where each point is at its own value."""
        if self.named:
            return 1.0
        return float(np.diff(self.clouds).min()) if self.clouds else 0.0

    def cut_place(self, threshold: float) -> float:
        return self.place_of(Threshold(0, threshold))

    def place_of(self, question: Threshold) -> float:
        """A line through a cloud would seem to part rows of one value, so it passes beside it."""
        for value in self.clouds:
            if abs(question.threshold - value) < _PAST_A_CLOUD * self.pitch:
                return value + (_PAST_A_CLOUD if question.answer(value) == 0 else -_PAST_A_CLOUD) * self.pitch
        return question.threshold

    @property
    def breaks(self) -> list[float]:
        """Where the scale changes, as fractions of the length."""
        ends = ((_TAIL, self.far_low), (1 - _TAIL, self.far_high))
        return [place * (1 - self.gap_lane) for place, far in ends if far is not None]

    @cached_property
    def _scale(self) -> tuple[list[float], list[float]]:
        knots, stops = [self.low, self.high], [0.0, 1.0]
        if self.far_low is not None:
            knots, stops = [self.far_low - (self.low - self.far_low) / 3, *knots], [0.0, _TAIL, 1.0]
        if self.far_high is not None:
            knots = [*knots, self.far_high + (self.far_high - self.high) / 3]
            stops = [*stops[:-1], 1 - _TAIL, 1.0]
        return knots, [stop * (1 - self.gap_lane) for stop in stops]

    def places(self, values: ArrayLike) -> Floats:
        """A column's values on this axis's scale: for text, their lanes."""
        return places_in(self.order, np.array(values, dtype=np.float64, ndmin=1))

    def fraction(self, values: ArrayLike) -> Floats:
        """From 0 to 1 along the axis; values off its ends stop there."""
        fractions = np.asarray(np.interp(np.asarray(values, dtype=np.float64), *self._scale))
        return np.where(np.isnan(fractions), 1 - self.gap_lane / 2, fractions) if self.gap_lane else fractions

    def value(self, fraction: float) -> float:
        knots, stops = self._scale
        return float(np.interp(fraction, stops, knots))

    def row_value(self, fraction: float) -> float:
        """What a row that is drawn there holds: a number, a text's code, or a gap."""
        if fraction > 1 - self.gap_lane:
            return nan
        place = self.value(fraction)
        if self.order:
            return self.order[min(floor(place + 0.5), len(self.order) - 1)]
        return min(self.clouds, key=lambda value: abs(value - place), default=place)

    def stretches(self, question: Question) -> list[Stretch]:
        """The whole length, parted wherever the answer to a question changes."""
        if self.order:
            ends = self.fraction(np.arange(len(self.order)) + 0.5).tolist()
            answers = question.answers(np.array(self.order, dtype=np.float64)).tolist()
        else:
            assert isinstance(question, Threshold)
            cut = float(self.fraction(self.place_of(question)))
            ends, answers = [cut, 1 - self.gap_lane], [0, 1]
        stretches: list[Stretch] = []
        for end, answer in zip([*ends, 1.0], [*answers, question.answer(nan)], strict=True):
            start = stretches[-1].end if stretches else 0.0
            if end <= start:
                continue
            if stretches and stretches[-1].answer == answer:
                start = stretches.pop().start
            stretches.append(Stretch(start, end, answer))
        return stretches

    def ticks(self, most: int) -> list[Tick]:
        """The gaps' lane is labelled at NaN."""
        ticks = self._value_ticks(most)
        return [*ticks, (nan, MISSING)] if self.gap_lane else ticks

    def _value_ticks(self, most: int) -> list[Tick]:
        if self.named:
            return list(self.named)
        ticks = self._dates(most) if self.kind == "date" else self._numbers(most)
        skips_some = self.high - self.low > len(ticks) + 1
        if self._ticks_its_clouds and skips_some and len(self.clouds) <= most:
            ticks = [(value, Digits(0)(value)) for value in self.clouds if self.low <= value <= self.high]
        ticks = [
            tick
            for tick in ticks
            if all(abs(self.fraction(tick[0]) - at) > _CLEAR_OF_A_BREAK for at in self.breaks)
        ]
        below, above = (
            [] if far is None else [(far, self._far_label(far))] for far in (self.far_low, self.far_high)
        )
        return below + ticks + above

    def _far_label(self, value: float) -> str:
        if self.kind == "date":
            return date_text(value)
        if self.kind == "percent":
            return in_percent(whole(100 * value))
        return Digits.of(abs(value - self.low)).trimmed(value)

    def _numbers(self, most: int) -> list[Tick]:
        power = power_of((self.high - self.low) / most) - 1
        steps = [(size * 10.0**place, place) for place in range(power, power + 4) for size in (1, 2, 5)]
        for step, place in [*steps, (1.0, 0)]:
            first, last = ceil(self.low / step - 1e-9), floor(self.high / step + 1e-9)
            if last - first < most and (step >= 1 or not (self.kind == "whole" or self._ticks_its_clouds)):
                values = [index * step for index in range(first, last + 1)]
                if self.kind == "percent":
                    return [(value, in_percent(Digits(place + 2)(100 * value))) for value in values]
                return [(value, Digits(place)(value)) for value in values]
        return []

    def _dates(self, most: int) -> list[Tick]:
        for unit, count in _DATE_STEPS:
            start, end = (int(moment(day, unit).astype(np.int64)) for day in (self.low, self.high))
            first_multiple = (start // count + 1) * count
            numbers = range(first_multiple, end + 1, count)
            if len(numbers) <= most:
                places = days(np.array(numbers, dtype=np.int64).astype(f"datetime64[{unit}]")).tolist()
                return [(day, date_text(day, "m" if unit == "h" else unit)) for day in places]
        return []


def _bulk(ordered: Floats) -> tuple[float, float]:
    """The range of the values, without a few so far out that they would squeeze the rest into a corner."""
    few = max(len(ordered) // 50, 1)
    if len(ordered) >= 8 and (reach := 3 * (ordered[-few - 1] - ordered[few])):
        ordered = ordered[(ordered >= ordered[few] - reach) & (ordered <= ordered[-few - 1] + reach)]
    return float(ordered[0]), float(ordered[-1])
