"""What the colours mean: a key to classes or curves, and a colour bar for a number."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from splitviz.panels.axis import Axis
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.theme import SMALL, Colour
from splitviz.words.table import Words

_ROW, _SAMPLE, _SPACE, _MOST_ROWS = 33, 32, 24, 5


@dataclass(frozen=True)
class Entry:
    name: str
    colour: Colour
    marker: str = "o"  # or "-" for a line, "--" for a dashed one, "ring" for a hollow circle


class Legend:
    """Entries in rows from the top left of a box. `height` is how much of the box they take."""

    def __init__(self, page: Page, box: Box, entries: Sequence[Entry]) -> None:
        for widest in (460, 300, 220, 180, 150, 120, 90):
            self._placed: list[tuple[Entry, str, float, float]] = []
            x, row = box.left, 0
            for entry in entries:
                name = page.type.fit(entry.name, min(widest, box.width - _SAMPLE), SMALL)
                width = _SAMPLE + 14 * entry.marker.startswith("-") + page.type.width(name, SMALL)
                if x > box.left and x + width > box.right:
                    x, row = box.left, row + 1
                self._placed.append((entry, name, x, box.top + _ROW * (row + 0.5)))
                x += width + _SPACE
            if row < _MOST_ROWS:
                break
        self.height: float = _ROW * (row + 1) + 8

    @classmethod
    def of_classes(cls, page: Page, box: Box, words: Words) -> "Legend":
        theme, count = page.theme, len(words.dataset.classes)
        return cls(
            page, box, [Entry(words.class_name(k), theme.group(k), theme.marker(k)) for k in range(count)]
        )

    def draw(self, pen: Pen) -> None:
        for entry, name, x, y in self._placed:
            if entry.marker.startswith("-"):
                pen.line([(x, y), (x + 36, y)], entry.colour, 4, dashed=entry.marker == "--")
                x += 14
            elif entry.marker == "ring":
                pen.dots((x + 12, y), None, 22, edge=entry.colour, edge_width=2.5)
            else:
                pen.dots((x + 12, y), entry.colour, 20, entry.marker)
            pen.text(name, x + _SAMPLE, y, SMALL, entry.colour)


class ColourBar:
    """The theme's ramp along a target's axis, in a strip at the top of a box."""

    height = 70.0

    def __init__(self, page: Page, box: Box, axis: Axis) -> None:
        self._title = page.type.fit(axis.title, box.width * 0.4, SMALL)
        self._left = box.left
        left = box.left + page.type.width(self._title, SMALL) + 20
        self._bar = Box(left, box.top + 34, min(box.right, left + 560), box.top + 56)
        self._ticks: list[tuple[float, str]] = []
        end = left - 30
        for value, label in axis.ticks(5):
            x, half = left + self._bar.width * float(axis.fraction(value)), page.type.width(label, SMALL) / 2
            if end + 16 <= x - half and x + half <= box.right + 12:
                self._ticks.append((x, label))
                end = x + half
        self._cells = np.array([cell.outline() for cell in self._bar.columns(*[1] * 48, gap=0)])
        self._colours = [page.theme.level((cell + 0.5) / 48) for cell in range(48)]

    def draw(self, pen: Pen) -> None:
        bar, quiet = self._bar, pen.theme.quiet
        pen.text(self._title, self._left, bar.y, SMALL, quiet)
        pen.quads(self._cells, self._colours)
        pen.rect(bar, None, edge=pen.theme.rule, edge_width=1.5)
        pen.segments(
            [(x, bar.top - 5) for x, _ in self._ticks], [(x, bar.top + 5) for x, _ in self._ticks], quiet, 2
        )
        for x, label in self._ticks:
            pen.text(label, x, bar.top - 21, SMALL, quiet, align="center")
