"""A strip of named figures that change as a lesson goes on."""

from collections.abc import Mapping, Sequence

from splitviz.panels.cards.card import PAD, card
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.stage.theme import BODY, SMALL

READOUT_HEIGHT = 104
_SIZES = (40, BODY, SMALL)
_NAME_RISE, _FIGURE_DROP = 24, 18


def over_a_readout(box: Box, gap: float = Space.L) -> list[Box]:
    """A column, parted into the room for a panel and the strip under it."""
    return box.trim(bottom=Space.S).rows(1, READOUT_HEIGHT, gap=gap)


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
        inner = box.inset(PAD, 0)
        for size in _SIZES:
            widths = [
                max(page.type.width(name, SMALL), page.type.widest(values, size, True))
                for name, values in figures.items()
            ]
            if sum(widths) + Space.L * len(widths) <= inner.width:
                break
        spare = (inner.width - sum(widths)) / len(widths)
        self._size = size
        self._cells = inner.columns(*((width + spare) / inner.width for width in widths), gap=0)

    def draw(self, pen: Pen, index: int) -> None:
        if not pen:
            return
        card(pen, self._box)
        for cell, (name, values) in zip(self._cells, self._figures.items(), strict=True):
            colour, y = self._colours.get(name), cell.y + _FIGURE_DROP
            pen.text(name, cell.x, cell.y - _NAME_RISE, SMALL, colour or pen.theme.quiet, align="center")
            pen.text(values[index], cell.x, y, self._size, colour, bold=True, align="center", role=str(name))
