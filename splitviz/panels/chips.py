"""Names in a row, some of them chosen."""

from collections.abc import Collection, Sequence

from splitviz.panels.cards import PILL_HEIGHT, PILL_PAD, pill
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.theme import SMALL

_WIDEST, _GAP = 300, 12


def chips(pen: Pen, box: Box, names: Sequence[str], chosen: Collection[int]) -> None:
    """Chosen names are boxed and the others struck out. If not all fit, only the chosen are shown."""
    width = min(max(pen.type.widest(names, SMALL, True), 120 * (len(names) <= 3)), _WIDEST) + 2 * PILL_PAD
    across, down = (
        max(int((box.width + _GAP) // (width + _GAP)), 1),
        max(int(box.height // (PILL_HEIGHT + 8)), 1),
    )
    shown = list(range(len(names))) if len(names) <= across * down else sorted(chosen)
    rows = box.rows(*[1] * min(-(-len(shown) // across), down), gap=0)
    places = [
        Box.around(box.left + (width + _GAP) * column + width / 2, row.y, width, PILL_HEIGHT)
        for row in rows
        for column in range(across)
    ]
    if len(shown) > len(places):
        last = places.pop()
        pen.text(f"+{len(shown) - len(places)}", last.x, last.y, SMALL, bold=True, align="center")
    for index, place in zip(shown, places, strict=False):
        if index in chosen:
            pill(pen, place, names[index], pen.theme.text, role="allowed")
        else:
            drawn = pen.text(
                names[index], place.x, place.y, SMALL, pen.theme.quiet, align="center", width=width - 6
            )
            pen.line(
                [(place.x - drawn / 2 - 5, place.y), (place.x + drawn / 2 + 5, place.y)], pen.theme.quiet, 2
            )
