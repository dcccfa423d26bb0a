"""Names in a row, some of them chosen."""

from collections.abc import Collection, Sequence
from math import ceil

from splitviz.panels.cards.card import PILL_EDGE, PILL_HEIGHT, PILL_PAD, pill
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import SMALL

_WIDEST, _NARROWEST_OF_FEW, _FEW = 300, 120, 3
_ONE_ROW, _TWO_ROWS = 136, 180  # a card's height
_STRIKE_OVERHANG = 5


def chip_card_height(names: int) -> float:
    return _ONE_ROW if names <= _FEW else _TWO_ROWS


def chips(pen: Pen, box: Box, names: Sequence[str], chosen: Collection[int], strikes: bool = True) -> None:
    """Chosen names are boxed and the others may be struck out. If not all fit, only the chosen are shown."""
    width = pen.type.widest(names, SMALL, True)
    if len(names) <= _FEW:
        width = max(width, _NARROWEST_OF_FEW)
    width = min(width, _WIDEST) + 2 * PILL_PAD
    across = max(int((box.width + Space.M) // (width + Space.M)), 1)
    down = max(int(box.height // (PILL_HEIGHT + Space.S)), 1)
    shown = list(range(len(names))) if len(names) <= across * down else sorted(chosen)
    places = [
        Box.around(box.left + (width + Space.M) * column + width / 2, row.y, width, PILL_HEIGHT)
        for row in box.equal_rows(min(ceil(len(shown) / across), down))
        for column in range(across)
    ]
    if len(shown) > len(places):
        last = places.pop()
        pen.text(f"+{len(shown) - len(places)}", last.x, last.y, SMALL, bold=True, align="center")
    for index, place in zip(shown, places, strict=False):
        if index in chosen:
            pill(pen, place, names[index], pen.theme.text, role="allowed")
        else:
            _draw_unchosen(pen, place, names[index], strikes)


def _draw_unchosen(pen: Pen, box: Box, name: str, strikes: bool) -> None:
    width = pen.text(name, box.x, box.y, SMALL, pen.theme.quiet, align="center", width=box.width - PILL_EDGE)
    if strikes:
        reach = width / 2 + _STRIKE_OVERHANG
        pen.line(
            [(box.x - reach, box.y), (box.x + reach, box.y)], pen.theme.quiet, Stroke.THIN, role="struck"
        )
