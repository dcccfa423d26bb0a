"""A pair of axes on the page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from math import ceil, nan

import numpy as np
from numpy.typing import ArrayLike

from splitviz.engine.arrays import Floats
from splitviz.panels.plots.axis import Axis, Tick
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY, SMALL
from splitviz.words.rules import MISSING

X_MARGIN = 86  # under the plot, for tick labels and the title
_TITLE_LINE, _TITLE_GAP, _WIDEST_NAME, _OVERHANG = 34, 10, 190, 14
_TICK_GAP, _LABEL_DROP, _TITLE_DROP = 14, 29, 66  # from the axis
_X_TICK_PITCH, _Y_TICK_PITCH, _BETWEEN_LABELS = 80, 58, 30
_FEWEST_TICKS, _MOST_X_TICKS, _MOST_Y_TICKS = 4, 10, 7
_NARROWEST_NAME, _BETWEEN_NAMES = 90, 14  # of lanes side by side
_SECOND_ROW = 32  # of lanes' names
_BREAK_STARTS, _BREAK_ENDS = np.array([(-11, 5), (-5, 11)]), np.array([(5, -11), (11, -5)])  # two slashes


def y_margin(page: Page, axis: Axis, height: float) -> float:
    """The room that an axis takes to the left of a plot this high."""
    labels = page.type.widest((label for _, label in _y_ticks(page, axis, height)), SMALL)
    columns = 2 if _crowded(axis, height) else 1
    title = _title_lines(page, axis, height)
    return (
        page.type.leading(title, BODY, _TITLE_LINE) * len(title) + columns * (labels + _TICK_GAP) + _TITLE_GAP
    )


@dataclass(frozen=True)
class Plot:
    area: Box  # where the data go
    x: Axis
    y: Axis
    x_ticks: tuple[Tick, ...]
    y_ticks: tuple[Tick, ...]
    y_title: tuple[str, ...]
    margin: float
    staggered: bool
    x_drop: float = 0  # of every other label under the plot

    @classmethod
    def within(
        cls, page: Page, box: Box, x: Axis, y: Axis, margin: float | None = None, *, may_stagger: bool = False
    ) -> "Plot":
        """Fill a box, labels and all. Plots that are given one `margin` line up.

        One that `may_stagger` gives up some height for a second row of names, sooner than shorten them.
        """
        drop = 0
        if may_stagger and x.kind == "lanes":
            lane = _lane(x, box.width - y_margin(page, y, box.height - X_MARGIN))
            is_cramped = page.type.widest((name for _, name in x.named), SMALL) > lane - _BETWEEN_NAMES
            drop = _SECOND_ROW if is_cramped and lane >= _NARROWEST_NAME / 2 + _BETWEEN_NAMES else 0
        height = box.height - X_MARGIN - drop
        margin = y_margin(page, y, height) if margin is None else margin
        area = box.trim(left=margin, bottom=X_MARGIN + drop)
        ticks, title = _y_ticks(page, y, height), _title_lines(page, y, height)
        x_ticks = _staggered_ticks(page, x, area) if drop else _x_ticks(page, x, area)
        return cls(area, x, y, x_ticks, ticks, title, margin, _crowded(y, height), drop)

    def stretched(self, area: Box) -> "Plot":
        return replace(self, area=area)

    def across(self, values: ArrayLike) -> Floats:
        return self.area.left + self.area.width * self.x.fraction(values)

    def up(self, values: ArrayLike) -> Floats:
        return self.area.bottom - self.area.height * self.y.fraction(values)

    def at_fractions(self, across: Floats, up: Floats) -> Floats:
        area = self.area
        return np.column_stack([area.left + area.width * across, area.bottom - area.height * up])

    def x_at(self, value: float) -> float:
        return float(self.across(value))

    def y_at(self, value: float) -> float:
        return float(self.up(value))

    def points(self, x: ArrayLike, y: ArrayLike) -> Floats:
        return np.column_stack(np.broadcast_arrays(self.across(x), self.up(y)))

    @cached_property
    def _x_places(self) -> list[float]:
        return [self.x_at(value) for value, _ in self.x_ticks]

    @cached_property
    def _y_places(self) -> list[float]:
        return [self.y_at(value) for value, _ in self.y_ticks]

    def draw(self, pen: Pen, x_labels: bool = True, y_labels: bool = True, y_breaks: bool = True) -> None:
        if not pen:
            return
        left, top, right, bottom = self.area
        pen.line([(left, top), (left, bottom)], pen.theme.rule, Stroke.THIN)
        pen.line([(left, bottom), (right, bottom)], pen.theme.rule, Stroke.THIN)
        self._part_gap_lanes(pen)
        self.draw_x_breaks(pen)
        for at in self.y.breaks if y_breaks else ():
            _draw_break(pen, left, bottom - self.area.height * at)
        if x_labels:
            self.draw_x_labels(pen)
        if y_labels:
            self.draw_y_labels(pen)

    def draw_x_breaks(self, pen: Pen) -> None:
        for at in self.x.breaks:
            _draw_break(pen, self.area.left + self.area.width * at, self.area.bottom)

    def _part_gap_lanes(self, pen: Pen) -> None:
        left, top, right, bottom = self.area
        x, y = right - self.x.gap_lane * self.area.width, top + self.y.gap_lane * self.area.height
        if self.x.gap_lane:
            pen.line([(x, top), (x, bottom)], pen.theme.quiet, Stroke.FINE, dashed=True, role="gap-lane")
        if self.y.gap_lane:
            pen.line([(left, y), (right, y)], pen.theme.quiet, Stroke.FINE, dashed=True, role="gap-lane")

    def draw_x_labels(self, pen: Pen) -> None:
        area, quiet = self.area, pen.theme.quiet
        self.draw_x_ticks(pen, self._x_places, [label for _, label in self.x_ticks])
        y = area.bottom + _TITLE_DROP + self.x_drop
        pen.text(self.x.title, area.x, y, BODY, quiet, align="center", width=area.width)

    def draw_x_ticks(self, pen: Pen, places: Sequence[float], labels: Sequence[str]) -> None:
        bottom, quiet = self.area.bottom, pen.theme.quiet
        feet = [(x, bottom + self.x_drop * (index % 2)) for index, x in enumerate(places)]
        pen.segments([(x, bottom) for x in places], [(x, y + Space.S) for x, y in feet], quiet, Stroke.THIN)
        for (x, y), label in zip(feet, labels, strict=True):
            pen.text(label, x, y + _LABEL_DROP, SMALL, quiet, align="center")

    def draw_y_labels(self, pen: Pen) -> None:
        area, quiet, places = self.area, pen.theme.quiet, self._y_places
        column = (
            pen.type.widest((label for _, label in self.y_ticks), SMALL) + _TICK_GAP if self.staggered else 0
        )
        pen.segments(
            [(area.left - Space.S, y) for y in places], [(area.left, y) for y in places], quiet, Stroke.THIN
        )
        for index, (y, (lane, label)) in enumerate(zip(places, self.y_ticks, strict=True)):
            colour = self.y.colours[int(lane)] if self.y.colours else quiet
            pen.text(label, area.left - _TICK_GAP - column * (index % 2), y, SMALL, colour, align="right")
        leading = pen.type.leading(self.y_title, BODY, _TITLE_LINE)
        for index, line in enumerate(self.y_title):
            x = area.left - self.margin + leading * (index + 0.45)
            pen.text(line, x, area.y, BODY, quiet, align="center", upright=True)


def _draw_break(pen: Pen, x: float, y: float) -> None:
    spot = x, y
    pen.segments(_BREAK_STARTS + spot, _BREAK_ENDS + spot, pen.theme.text, Stroke.LIGHT)


def _crowded(axis: Axis, height: float) -> bool:
    return bool(axis.named) and _lane(axis, height) < SMALL + 2


def _lane(axis: Axis, length: float) -> float:
    return length * (1 - axis.gap_lane) / len(axis.named)


def _title_lines(page: Page, axis: Axis, height: float) -> tuple[str, ...]:
    type, room = page.type, height + _TITLE_GAP
    lines = type.wrap(axis.title, room, BODY)
    if len(lines) > 2 or type.widest(type.words(axis.title), BODY) > room:
        return (type.fit(axis.brief_title or axis.title, room, BODY),)
    return tuple(lines)


def _y_ticks(page: Page, axis: Axis, height: float) -> tuple[Tick, ...]:
    if axis.named:
        widest = _WIDEST_NAME * (0.7 if _crowded(axis, height) else 1)
        every = ceil((SMALL + 2) / 2 / _lane(axis, height)) if axis.kind == "lanes" else 1  # in two columns
        return (*_some_lanes(page, axis, every, widest), *_gap_tick(page, axis, widest))
    for most in range(max(min(int(height / _Y_TICK_PITCH), _MOST_Y_TICKS), _FEWEST_TICKS), 0, -1):
        ticks = axis.ticks(most)
        apart = np.diff(axis.fraction([value for value, _ in ticks])) * height >= SMALL + Space.S
        if axis.gap_lane and len(apart) and not apart[-1]:  # the gaps' label stays, and its neighbour goes
            ticks, apart = [*ticks[:-2], ticks[-1]], apart[:-1]
        if apart.all():
            return tuple(ticks)
    return ()


def _some_lanes(page: Page, axis: Axis, every: int, room: float) -> list[Tick]:
    """Where lanes are too narrow for a name each, only some are named."""
    return [(value, page.type.fit(name, room, SMALL)) for value, name in axis.named[every // 2 :: every]]


def _gap_tick(page: Page, axis: Axis, room: float) -> list[Tick]:
    return [(nan, page.type.fit(MISSING, room, SMALL))] if axis.gap_lane else []


def _clear_of(page: Page, axis: Axis, area: Box, ticks: list[Tick], gap_tick: list[Tick]) -> list[Tick]:
    """The last lane's name gives way to the gaps' label, which may be wider than its own lane."""
    if not (ticks and gap_tick):
        return ticks
    (value, name), (_, label) = ticks[-1], gap_tick[0]
    apart = area.width * float(axis.fraction(nan) - axis.fraction(value))
    room = 2 * (apart - Space.S) - page.type.width(label, SMALL)
    name = page.type.fit(name, room, SMALL)
    return [*ticks[:-1], (value, name)] if page.type.width(name, SMALL) <= room else ticks[:-1]


def _staggered_ticks(page: Page, axis: Axis, area: Box) -> tuple[Tick, ...]:
    """In two rows, a name may reach as far as its neighbours' ticks."""
    ticks = axis.ticks(len(axis.named))
    places = area.left + area.width * axis.fraction([value for value, _ in ticks])
    reaches = np.diff([area.left - _NARROWEST_NAME / 2, *places, area.right + Space.GUTTER - Space.S])
    rooms = 2 * np.minimum(reaches[:-1], reaches[1:]) - _BETWEEN_NAMES
    return tuple(
        (value, page.type.fit(name, room, SMALL))
        for (value, name), room in zip(ticks, rooms.tolist(), strict=True)
    )


def _x_ticks(page: Page, axis: Axis, area: Box) -> tuple[Tick, ...]:
    gap_lane = axis.gap_lane * area.width
    gap_tick = _gap_tick(page, axis, gap_lane + 2 * _OVERHANG)
    if axis.kind == "lanes":
        needed = min(page.type.widest((name for _, name in axis.named), SMALL), _NARROWEST_NAME)
        lane = _lane(axis, area.width)
        every = ceil((needed + _BETWEEN_NAMES) / lane)
        ticks = _some_lanes(page, axis, every, every * lane - _BETWEEN_NAMES)
        return (*_clear_of(page, axis, area, ticks, gap_tick), *gap_tick)
    end = area.right - gap_lane - _BETWEEN_LABELS if gap_tick else area.right + _OVERHANG
    for most in range(max(min(int(area.width / _X_TICK_PITCH), _MOST_X_TICKS), _FEWEST_TICKS), 0, -1):
        placed = []
        for value, label in axis.ticks(most):
            x, half = area.left + area.width * float(axis.fraction(value)), page.type.width(label, SMALL) / 2
            if area.left - _OVERHANG <= x - half and x + half <= end:
                placed.append((x - half, x + half, (value, label)))
        if all(before[1] + _BETWEEN_LABELS <= after[0] for before, after in pairwise(placed)):
            return (*(tick for _, _, tick in placed), *gap_tick)
    return tuple(gap_tick)
