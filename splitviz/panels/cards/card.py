"""Cards: words and numbers in fixed places on a rounded ground."""

from dataclasses import dataclass

from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import HEADING_DOT, Radius, Space, Stroke
from splitviz.stage.theme import BODY, HEADING, LARGE, SMALL

PAD, HEADING_HEIGHT = 26, 64
PILL_HEIGHT, PILL_PAD, PILL_EDGE = 40, 12, 6
HEADING_MIDDLE, AFTER_HEADING_DOT, _BEFORE_NOTE = 38, 40, 14
_ROOMY_ROW, _ROOM_FOR_A_NAME, _NARROWEST_NAME = 44, 70, 40
_LEADING = 1.3


def under_heading(box: Box) -> Box:
    """The room on a card that has a heading."""
    return box.trim(PAD, HEADING_HEIGHT, PAD, Space.M)


def card(
    pen: Pen, box: Box, heading: str = "", note: str = "", colour: Colour | None = None, marker: str = ""
) -> Box:
    """Draw a card with a heading on the left and a note on the right. Returns the room under them."""
    pen.rect(box, pen.theme.card, Radius.CARD, role="card")
    if not heading:
        return box.inset(PAD, Space.M)
    inner = under_heading(box)
    left, right, y = inner.left, inner.right, box.top + HEADING_MIDDLE
    if marker:
        pen.dots((left + HEADING_DOT / 2, y), colour, HEADING_DOT, marker)
        left += AFTER_HEADING_DOT
    if note:
        right -= pen.text(note, right, y, SMALL, pen.theme.quiet, align="right") + _BEFORE_NOTE
    pen.text(heading, left, y, HEADING, colour, bold=True, width=right - left, role="heading")
    return inner


def highlight(pen: Pen, box: Box, colour: Colour | None = None) -> None:
    pen.rect(box, None, Radius.CARD, edge=colour or pen.theme.text, edge_width=Stroke.EDGE)


@dataclass(frozen=True)
class NamedFigure:
    """A name on the left of a row, and its number on the right. Only the name is ever shortened."""

    name: str
    value: str
    colour: Colour | None = None
    bold: bool = False
    role: str = ""

    def draw(self, pen: Pen, row: Box) -> None:
        size = LARGE if row.height >= _ROOMY_ROW else BODY
        if pen.type.width(self.value, size, self.bold) > row.width - _ROOM_FOR_A_NAME:
            size = SMALL
        width = pen.text(
            self.value, row.right, row.y, size, self.colour, bold=self.bold, align="right", role=self.role
        )
        room = row.width - width - Space.L
        if room >= min(pen.type.width(self.name, BODY), _NARROWEST_NAME):
            pen.text(self.name, row.left, row.y, BODY, self.colour or pen.theme.quiet, width=room)


def paragraph(pen: Pen, box: Box, text: str, colour: Colour | None = None, size: float = BODY) -> None:
    """Wrapped text, centred between the top and the bottom of a box. The last line takes what is left."""
    if not pen:
        return
    lines, leading = pen.type.wrap(text, box.width, size), _LEADING * size
    fitting = max(int(box.height // leading), 1)
    if len(lines) > fitting:
        lines = [*lines[: fitting - 1], " ".join(lines[fitting - 1 :])]
    pen.lines(lines, box.left, box.y, leading, size=size, colour=colour, width=box.width)


def pill_width(page: Page, text: str) -> float:
    return page.type.width(text, SMALL, True) + 2 * PILL_PAD


def pill(pen: Pen, box: Box, text: str, colour: Colour | None = None, role: str = "", over: str = "") -> None:
    """A short label that stays readable over a plot, with an optional plainer line `over` it."""
    edge, y = colour or pen.theme.quiet, box.y
    pen.rect(box, pen.theme.background, Radius.PILL, edge=edge, edge_width=Stroke.THIN, role="card")
    if over:
        pen.text(over, box.x, box.y - Space.L, SMALL, colour, align="center")
        y += Space.L
    pen.text(text, box.x, y, SMALL, colour, bold=True, align="center", width=box.width - PILL_EDGE, role=role)
