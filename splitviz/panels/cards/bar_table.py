"""Named rows with columns of bars beside them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY
from splitviz.story import lerp, overtaking

_HEADING, _LOWEST_ROW = 56, 38
_THICKNESS_SHARE, _THICKEST, BESIDE_A_BAR = 0.62, 160, 14


def height_for(rows: int) -> float:
    return _HEADING + _LOWEST_ROW * rows


def most_rows(height: float) -> int:
    return round(height - _HEADING) // _LOWEST_ROW


@dataclass(frozen=True)
class BarColumn:
    """A heading, and a bar with a figure for each row. Columns over boxes of one height line up."""

    box: Box
    ranks: Sequence[int]  # each row's place from the top, once they are ranked
    figure_width: float
    ranked: float = 1.0  # from 0, with the rows in their own order

    @property
    def _pitch(self) -> float:
        return (self.box.height - _HEADING) / len(self.ranks)

    def _at(self, place: float, start: float, end: float) -> Box:
        left, length = self.box.left, self.box.width - self.figure_width - BESIDE_A_BAR
        y, thickness = self.box.top + _HEADING + self._pitch * (place + 0.5), _THICKNESS_SHARE * self._pitch
        half = min(thickness, _THICKEST) / 2
        return Box(left + length * start, y - half, left + length * end, y + half)

    def span(self, row: int, start: float = 0, end: float = 1) -> Box:
        """Part of a row's bar; 1 is the longest a bar can be."""
        moved, _ = overtaking(self.ranked)
        return self._at(lerp(row, self.ranks[row], moved), start, end)

    def _writer(self, pen: Pen, row: int) -> Pen:
        _, words_shown = overtaking(self.ranked)
        return pen if self.ranks[row] == row else pen.fade(words_shown)

    def draw_heading(self, pen: Pen, heading: str, colour: Colour) -> None:
        box = self.box
        pen.text(heading, box.left, box.top + Space.XXL, BODY, colour, bold=True, width=box.width)

    def draw_names(self, pen: Pen, names: Sequence[str], width: float, lit: Collection[int] = ()) -> None:
        for row, name in enumerate(names):
            x, y = self.box.left - BESIDE_A_BAR, self.span(row).y
            self._writer(pen, row).text(
                name, x, y, BODY, bold=row in lit, align="right", width=width, role="name"
            )

    def draw_bars(self, pen: Pen, lengths: Sequence[float], colours: Sequence[Colour]) -> None:
        for place in range(len(lengths)):
            pen.rect(self._at(place, 0, 1), pen.theme.card)
        rows = [row for row, length in enumerate(lengths) if length]
        bars = [self.span(row, 0, lengths[row]).outline() for row in rows]
        pen.quads(bars, [colours[row] for row in rows], edge_width=Stroke.HAIR / 2, role="bars")

    def draw_figures(self, pen: Pen, figures: Sequence[str], lit: Collection[int] = ()) -> None:
        for row, text in enumerate(figures):
            bar = self.span(row)
            self._writer(pen, row).text(
                text, bar.right + BESIDE_A_BAR, bar.y, BODY, bold=row in lit, role="figure"
            )
