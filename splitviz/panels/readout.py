"""A strip of named figures that change as a lesson goes on."""

from collections.abc import Mapping, Sequence

from splitviz.panels.cards import PAD, card
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.theme import BODY, LARGE, SMALL, Colour

HEIGHT = 104


class Readout:
    def __init__(
        self,
        page: Page,
        box: Box,
        figures: Mapping[str, Sequence[str]],
        colours: Mapping[str, Colour] | None = None,
    ) -> None:
        """`figures` has every value that each name will take, so that no cell ever has to move."""
        self._box, self._figures, self._colours = box, figures, colours or {}
        room = box.width - 2 * PAD
        for self._size in (LARGE + 4, BODY, SMALL):
            widths = [
                max(page.type.width(name, SMALL), page.type.widest(values, self._size, True))
                for name, values in figures.items()
            ]
            if sum(widths) + 16 * len(widths) <= room:
                break
        spare = (room - sum(widths)) / len(widths)
        self._cells = box.inset(PAD, 0).columns(*((width + spare) / 200 for width in widths), gap=0)

    def draw(self, pen: Pen, index: int) -> None:
        if not pen:
            return
        card(pen, self._box)
        for cell, (name, values) in zip(self._cells, self._figures.items(), strict=True):
            colour = self._colours.get(name)
            pen.text(name, cell.x, cell.y - 24, SMALL, colour or pen.theme.quiet, align="center")
            pen.text(
                values[index], cell.x, cell.y + 18, self._size, colour, bold=True, align="center", role=name
            )
