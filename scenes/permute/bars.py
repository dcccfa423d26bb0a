"""Named bars that may fall below zero and carry a spread, in the rows of a bar table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from splitviz.panels.cards.bar_table import BESIDE_A_BAR, BarColumn
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY, HEADING, SMALL, Colour

OVER_A_TABLE = 36  # the room that a heading takes, over the note in the table's own
_THICKEST, _CAP, _NAME_SHARE, _SHORTEST_TRACK = 64, 9, 0.36, 90
_NOTE_DROP = 24


@dataclass(frozen=True)
class Row:
    name: str
    value: float
    figure: str
    colour: Colour
    spread: float = 0.0  # either side of the value
    bold: bool = False
    ink: Colour | None = None  # of its words


def name_width(page: Page, rows: Sequence[Row], room: float) -> float:
    """What the names get of a table this wide."""
    figures = page.type.widest((row.figure for row in rows), BODY, True)
    most = min(_NAME_SHARE * room, room - figures - _SHORTEST_TRACK)
    return min(page.type.widest((row.name for row in rows), BODY, True), most)


@dataclass(frozen=True)
class Bars:
    page: Page
    box: Box
    rows: Sequence[Row]
    names: float  # their width

    @cached_property
    def _column(self) -> BarColumn:
        figures = self.page.type.widest((row.figure for row in self.rows), BODY, True)
        box = self.box.trim(left=self.names + BESIDE_A_BAR, top=OVER_A_TABLE)
        return BarColumn(box, range(len(self.rows)), figures)

    @cached_property
    def _ends(self) -> tuple[float, float]:
        low = min(0, *(row.value - row.spread for row in self.rows))
        high = max(0, *(row.value + row.spread for row in self.rows))
        return low, high if high > low else low + 1

    def track(self, index: int) -> Box:
        track = self._column.span(index)
        return track.inset(0, max(track.height - _THICKEST, 0) / 2)

    def across(self, value: float) -> float:
        (low, high), track = self._ends, self.track(0)
        return track.left + track.width * (value - low) / (high - low)

    def bar(self, index: int, grown: float = 1.0) -> Box:
        left, right = sorted(map(self.across, (0, grown * self.rows[index].value)))
        return self.track(index)._replace(left=left, right=right)

    def draw_heading(self, pen: Pen, heading: str, note: str, colour: Colour | None = None) -> None:
        left, top, width = self.box.left, self.box.top, self.box.width
        pen.text(
            heading, left, top + OVER_A_TABLE / 2, HEADING, colour, bold=True, width=width, role="heading"
        )
        pen.text(
            note, left, top + OVER_A_TABLE + _NOTE_DROP, SMALL, pen.theme.quiet, width=width, role="note"
        )

    def draw_row(self, pen: Pen, index: int, grown: float = 1.0) -> None:
        if not pen:
            return
        row, track, theme = self.rows[index], self.track(index), pen.theme
        pen.rect(track, theme.card)
        pen.rect(self.bar(index, grown), row.colour, role="bar")
        zero = self.across(0)
        pen.line([(zero, track.top - Space.XS), (zero, track.bottom + Space.XS)], theme.quiet, Stroke.THIN)
        if row.name:
            x, width = track.left - BESIDE_A_BAR, self.names + 1
            pen.text(
                row.name, x, track.y, BODY, row.ink, bold=row.bold, align="right", width=width, role="name"
            )
        settled = pen.fade(max(4 * grown - 3, 0))
        settled.text(
            row.figure, track.right + BESIDE_A_BAR, track.y, BODY, row.ink, bold=row.bold, role="figure"
        )
        if row.spread:
            left, right, y = self.across(row.value - row.spread), self.across(row.value + row.spread), track.y
            starts, ends = (
                [(left, y), (left, y - _CAP), (right, y - _CAP)],
                [(right, y), (left, y + _CAP), (right, y + _CAP)],
            )
            settled.segments(starts, ends, theme.text, Stroke.PLAIN, role="spread")


def drop_colour(page: Page) -> Colour:
    """Pale enough for a whisker to show on it."""
    return page.theme.tint(page.theme.best, 0.62)
