"""Named rows with columns of bars beside them."""

from collections.abc import Collection, Sequence

from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY, Colour

_HEADING, _TALLEST_ROW = 56, 110
_THICKNESS_SHARE, _THICKEST, BESIDE_A_BAR = 0.62, 48, 14


class BarColumn:
    """A heading, and a bar with a figure for each row. Columns over boxes of one height line up."""

    def __init__(self, page: Page, box: Box, count: int, figures: Collection[str]) -> None:
        """`figures` are the widest that it will show."""
        self._box, pitch = box, min((box.height - _HEADING) / count, _TALLEST_ROW)
        self.thickness = min(_THICKNESS_SHARE * pitch, _THICKEST)
        self.heights = [box.top + _HEADING + pitch * (row + 0.5) for row in range(count)]
        self._length = box.width - page.type.widest(figures, BODY, True) - BESIDE_A_BAR

    def span(self, row: int, start: float, end: float) -> Box:
        """Part of a row's bar; 1 is the longest a bar can be."""
        left, y = self._box.left, self.heights[row]
        return Box(
            left + self._length * start,
            y - self.thickness / 2,
            left + self._length * end,
            y + self.thickness / 2,
        )

    def draw_heading(self, pen: Pen, heading: str, colour: Colour) -> None:
        pen.text(
            heading, self._box.left, self._box.top + Space.XXL, BODY, colour, bold=True, width=self._box.width
        )

    def draw_names(self, pen: Pen, names: Sequence[str], width: float, lit: Collection[int] = ()) -> None:
        for row, (name, y) in enumerate(zip(names, self.heights, strict=True)):
            pen.text(
                name, self._box.left - BESIDE_A_BAR, y, BODY, bold=row in lit, align="right", width=width
            )

    def draw_bars(self, pen: Pen, lengths: Sequence[float], colour: Colour) -> None:
        for row in range(len(lengths)):
            pen.rect(self.span(row, 0, 1), pen.theme.card)
        bars = [self.span(row, 0, length).outline() for row, length in enumerate(lengths) if length]
        pen.quads(bars, [colour] * len(bars), edge_width=Stroke.HAIR / 2, role="bars")

    def draw_figures(self, pen: Pen, figures: Sequence[str], lit: Collection[int] = ()) -> None:
        for row, (y, text) in enumerate(zip(self.heights, figures, strict=True)):
            pen.text(
                text, self._box.left + self._length + BESIDE_A_BAR, y, BODY, bold=row in lit, role="figure"
            )
