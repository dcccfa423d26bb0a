"""Named bars that may fall below zero and carry a spread, in the rows of a bar table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from splitviz.panels.cards.bar_table import BESIDE_A_BAR, BarColumn, height_for
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY, HEADING, SMALL
from splitviz.story import between

OVER_A_TABLE = 36  # the room that a heading takes, over the note in the table's own
_THICKEST, _CAP, _NAME_SHARE, _SHORTEST_TRACK = 64, 9, 0.42, 90
_PALE = 0.62
_NOTE_DROP, _OVER_A_BAR, _ROOMY_ROW = 24, 42, 68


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
    names: float | None  # their width, beside the bars; None puts names and figures over the bars

    @cached_property
    def _column(self) -> BarColumn:
        box, ranks = self.box.trim(top=OVER_A_TABLE), range(len(self.rows))
        if self.names is None:
            return BarColumn(box.trim(right=-BESIDE_A_BAR), ranks, 0)
        figures = self.page.type.widest((row.figure for row in self.rows), BODY, True)
        return BarColumn(box.trim(left=self.names + BESIDE_A_BAR if self.names else 0), ranks, figures)

    @cached_property
    def _ends(self) -> tuple[float, float]:
        low = min(0, *(row.value - row.spread for row in self.rows))
        high = max(0, *(row.value + row.spread for row in self.rows))
        return low, high if high > low else low + 1

    def track(self, index: int) -> Box:
        track = self._column.span(index)
        if self.names is None:
            return Box.around(track.x, track.y + _OVER_A_BAR / 2, track.width, track.height - SMALL)
        return Box.around(track.x, track.y, track.width, min(track.height, _THICKEST))

    def line_of(self, index: int) -> float:
        """The height of a row's words."""
        track = self.track(index)
        return track.top - _OVER_A_BAR / 2 if self.names is None else track.y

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
        settled = pen.fade(between(grown, 0.75, 1))
        self.draw_figure(settled, index)
        self._draw_name(pen, index)
        if row.spread:
            ends, y = [self.across(row.value + side * row.spread) for side in (-1, 1)], track.y
            settled.line([(x, y) for x in ends], theme.text, Stroke.PLAIN, role="spread")
            tops, bottoms = ([(x, y + side * _CAP) for x in ends] for side in (-1, 1))
            settled.segments(tops, bottoms, theme.text, Stroke.PLAIN)

    def draw_figure(self, pen: Pen, index: int) -> None:
        row, y, right = self.rows[index], self.line_of(index), self.track(index).right
        if self.names is None:
            pen.text(row.figure, right, y, BODY, row.ink, bold=row.bold, align="right", role="figure")
        else:
            pen.text(row.figure, right + BESIDE_A_BAR, y, BODY, row.ink, bold=row.bold, role="figure")

    def _draw_name(self, pen: Pen, index: int) -> None:
        row, y, track = self.rows[index], self.line_of(index), self.track(index)
        if self.names is None:
            width = track.width - pen.type.width(row.figure, BODY, row.bold) - Space.L
            pen.text(row.name, track.left, y, BODY, row.ink, bold=row.bold, width=width, role="name")
        else:
            x, width = track.left - BESIDE_A_BAR, self.names + 1
            pen.text(row.name, x, y, BODY, row.ink, bold=row.bold, align="right", width=width, role="name")


def has_room_over_bars(rows: int, height: float) -> bool:
    """`height` is what a heading leaves."""
    return (height - height_for(0)) / rows >= _ROOMY_ROW


def drop_colour(page: Page, hue: Colour | None = None) -> Colour:
    """Pale enough for a whisker to show on it."""
    return page.theme.tint(hue or page.theme.best, _PALE)
