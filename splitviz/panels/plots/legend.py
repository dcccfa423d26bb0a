"""What the colours mean: a legend of classes or curves, and a colour bar for a number."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from splitviz.panels.plots.axis import Axis
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import KEY_DOT, Space, Stroke
from splitviz.stage.theme import SMALL

_ROW, _MOST_ROWS = 33, 5
_SAMPLE, _LINE_SAMPLE, _LINE, _RING = 32, 46, 36, 22  # the room for a dot or a line, and their sizes
_NAME_WIDTHS = (460, 300, 220, 180, 150, 120, 90)  # names are shortened until the rows are few enough
_BAR_TOP, _BAR_BOTTOM, _BAR_LENGTH, _BAR_SHADES = 34, 56, 310, 48
_TITLE_SHARE, _MOST_TICKS, _TICK, _LABEL_RISE, _LABEL_REACH = 0.4, 5, 5, 21, 30


def class_dot(pen: Pen, x: float, y: float, label: int, size: float = KEY_DOT) -> None:
    """A class's colour and shape, as the key has them."""
    pen.dots((x, y), pen.theme.group(label), size, pen.theme.marker(label))


@dataclass(frozen=True)
class Entry:
    name: str
    colour: Colour
    marker: str = "o"  # or "-" for a line, "--" for a dashed one, "ring" for a hollow circle

    @property
    def sample_width(self) -> float:
        return _LINE_SAMPLE if self.marker.startswith("-") else _SAMPLE


class Legend:
    """Entries in rows from the top left of a box, after any title. It takes `width` and `height` of it."""

    def __init__(self, page: Page, box: Box, entries: Sequence[Entry], title: str = "") -> None:
        self._box, self._title = box, page.type.fit(title, _TITLE_SHARE * box.width, SMALL, True)
        start = box.left + (page.type.width(self._title, SMALL, True) + Space.L if title else 0)
        for widest in _NAME_WIDTHS:
            self._placed: list[tuple[Entry, str, float, float]] = []
            x, row, self.width = start, 0, start - box.left
            for entry in entries:
                name = page.type.fit(entry.name, min(widest, box.width - _SAMPLE), SMALL)
                width = entry.sample_width + page.type.width(name, SMALL)
                if x > box.left and x + width > box.right:
                    x, row = box.left, row + 1
                self._placed.append((entry, name, x, box.top + _ROW * (row + 0.5)))
                self.width = max(self.width, x + width - box.left)
                x += width + Space.XXL
            if row < _MOST_ROWS:
                break
        self.height: float = _ROW * (row + 1) + Space.S
        self.is_wrapped = row > 0

    def draw(self, pen: Pen, role: str = "legend") -> None:
        if self._title:
            pen.text(self._title, self._box.left, self._box.top + _ROW / 2, SMALL, bold=True, role=role)
        for entry, name, x, y in self._placed:
            if entry.marker.startswith("-"):
                pen.line([(x, y), (x + _LINE, y)], entry.colour, Stroke.STRONG, dashed=entry.marker == "--")
            elif entry.marker == "ring":
                pen.dots((x + Space.M, y), None, _RING, edge=entry.colour, edge_width=Stroke.LIGHT)
            else:
                pen.dots((x + Space.M, y), entry.colour, KEY_DOT, entry.marker, role=role)
            pen.text(name, x + entry.sample_width, y, SMALL, entry.colour, role=role)


class ColourBar:
    """The theme's ramp along a target's axis, in a strip at the top of a box."""

    height, is_wrapped = 70.0, False

    def __init__(self, page: Page, box: Box, axis: Axis) -> None:
        self._title = page.type.fit(axis.title, box.width * _TITLE_SHARE, SMALL, True)
        self._left = box.left
        left = box.left + page.type.width(self._title, SMALL, True) + Space.XL
        self._bar = Box(left, box.top + _BAR_TOP, left + _BAR_LENGTH, box.top + _BAR_BOTTOM)
        self.width = self._bar.right + _LABEL_REACH - box.left
        self._ticks: list[tuple[float, str]] = []
        end = left - _LABEL_REACH
        for value, label in axis.ticks(_MOST_TICKS):
            x, half = left + self._bar.width * float(axis.fraction(value)), page.type.width(label, SMALL) / 2
            if end + Space.L <= x - half and x + half <= self._bar.right + _LABEL_REACH:
                self._ticks.append((x, label))
                end = x + half
        self._cells = np.array([cell.outline() for cell in self._bar.equal_columns(_BAR_SHADES)])
        self._colours = [page.theme.level((cell + 0.5) / _BAR_SHADES) for cell in range(_BAR_SHADES)]

    def draw(self, pen: Pen, role: str = "legend") -> None:
        bar, quiet = self._bar, pen.theme.quiet
        pen.text(self._title, self._left, bar.y, SMALL, bold=True, role=role)
        pen.quads(self._cells, self._colours, role=role)
        pen.rect(bar, None, edge=pen.theme.rule, edge_width=Stroke.FINE)
        pen.segments(
            [(x, bar.top - _TICK) for x, _ in self._ticks],
            [(x, bar.top + _TICK) for x, _ in self._ticks],
            quiet,
            Stroke.THIN,
        )
        for x, label in self._ticks:
            pen.text(label, x, bar.top - _LABEL_RISE, SMALL, quiet, align="center")
