"""Cards: numbers in fixed places on a rounded ground."""

from collections.abc import Sequence

from splitviz.engine import Group, Node
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.theme import BODY, LARGE, SMALL, Colour
from splitviz.text.digits import Digits, percent
from splitviz.words.table import Words

PAD, HEADING, RADIUS = 26, 64, 16
PILL_HEIGHT, PILL_PAD = 40, 12
_MODEL_STRIP = 50


def card(
    pen: Pen, box: Box, heading: str = "", note: str = "", colour: Colour | None = None, marker: str = ""
) -> Box:
    """Draw a card with a heading on the left and a note on the right. Returns the room under them."""
    pen.rect(box, pen.theme.card, RADIUS, role="card")
    inner = box.inset(PAD, 12)
    if not heading:
        return inner
    x, y = inner.left, box.top + HEADING / 2 + 6
    if marker:
        pen.dots((x + 12, y), colour, 24, marker)
        x += 40
    note_width = pen.text(note, inner.right, y, SMALL, pen.theme.quiet, align="right")
    pen.text(
        heading,
        x,
        y,
        BODY + 2,
        colour,
        bold=True,
        width=inner.right - note_width - 14 * bool(note) - x,
        role="heading",
    )
    return inner._replace(top=box.top + HEADING)


def highlight(pen: Pen, box: Box, colour: Colour | None = None) -> None:
    pen.rect(box, None, RADIUS, edge=colour or pen.theme.text, edge_width=3.5)


def figure(
    pen: Pen,
    row: Box,
    name: str,
    value: str,
    colour: Colour | None = None,
    *,
    bold: bool = False,
    role: str = "",
) -> None:
    """A name on the left and its number on the right. Only the name is ever shortened."""
    size = LARGE if row.height >= 44 else BODY
    if pen.type.width(value, size, bold) > row.width - 70:
        size = SMALL
    width = pen.text(value, row.right, row.y, size, colour, bold=bold, align="right", role=role)
    if (room := row.width - width - 16) >= min(pen.type.width(name, BODY), 40):
        pen.text(name, row.left, row.y, BODY, colour or pen.theme.quiet, width=room)


def paragraph(pen: Pen, box: Box, text: str, colour: Colour | None = None, size: float = BODY) -> None:
    """Wrapped text, centred between the top and the bottom of a box."""
    lines = list(pen.type.wrap(text, box.width, size)) if pen else []
    fitting = max(int(box.height // (1.3 * size)), 1)
    lines[fitting - 1 :] = [" ".join(lines[fitting - 1 :])] if len(lines) >= fitting else []
    for row, line in enumerate(lines):
        pen.text(
            line, box.left, box.y + 1.3 * size * (row - (len(lines) - 1) / 2), size, colour, width=box.width
        )


def pill(pen: Pen, box: Box, text: str, colour: Colour | None = None, role: str = "", over: str = "") -> None:
    """A short label that stays readable over a plot, with an optional plainer line `over` it."""
    pen.rect(box, pen.theme.background, 10, edge=colour or pen.theme.quiet, edge_width=2, role="card")
    pen.text(over, box.x, box.y - 16, SMALL, colour, align="center")
    y = box.y + 16 * bool(over)
    pen.text(text, box.x, y, SMALL, colour, bold=True, align="center", width=box.width - 6, role=role)


def share_bar(pen: Pen, box: Box, shares: Sequence[float]) -> None:
    """A bar divided among the classes."""
    left, corners, colours = box.left, [], []
    for label, share in enumerate(shares):
        if share:
            corners.append(box._replace(left=left, right=(left := left + share * box.width)).outline())
            colours.append(pen.theme.group(label))
    pen.quads(corners, colours, edge=pen.theme.card, edge_width=1, role="shares")


def share_figures(pen: Pen, row: Box, shares: Sequence[float]) -> None:
    """Each class's marker and share, or the largest ones if not all fit."""
    fitting = max(int(row.width // 122), 1)
    shown = sorted(sorted(range(len(shares)), key=lambda label: -shares[label])[:fitting])
    for label, cell in zip(shown, row.columns(*[1] * len(shown), gap=0), strict=True):
        pen.dots((cell.left + 11, cell.y), pen.theme.group(label), 20, pen.theme.marker(label))
        pen.text(percent(shares[label]), cell.left + 29, cell.y, BODY, role="share")


def group_card(
    pen: Pen,
    box: Box,
    words: Words,
    heading: str,
    group: Group,
    colour: Colour | None = None,
    marker: str = "",
    digits: Digits | None = None,
) -> None:
    """A group's count, its prediction or class shares, and its impurity."""
    if not pen:
        return
    count = words.dataset.count(group.n)
    crowded = (
        pen.type.width(count, SMALL) + pen.type.width(heading, BODY + 2, True) + 60 > box.width - 2 * PAD
    )
    inner = card(pen, box, heading, f"n = {group.n:,}" if crowded else count, colour, marker)
    role = heading.lower()
    if not group.n:
        paragraph(pen, inner, "None of the rows supplied come here.", pen.theme.quiet)
        return
    if group.counts:
        bar, shares, last = inner.rows(0.5, 1, 1.1, gap=0)
        share_bar(pen, Box.around(bar.x, bar.y, bar.width, 22), group.shares)
        share_figures(pen, shares, group.shares)
    else:
        first, last = inner.rows(1, 1, gap=0)
        figure(pen, first, words.centre_name, words.prediction(group), role=f"{role}-value")
    figure(
        pen, last, words.impurity_name, (digits or words.impurity)(group.impurity), role=f"{role}-impurity"
    )


def leaf_card(pen: Pen, box: Box, words: Words, heading: str, leaf: Node) -> None:
    """The rows in a leaf. A model's prediction that is not theirs goes on a strip of its own."""
    if words.dataset.model_stands_apart:
        box, strip = box.rows(1, _MODEL_STRIP, gap=6)
        row = card(pen, strip)
        text = words.prediction(leaf.group)
        text = pen.type.fit(text, 0.6 * row.width, BODY, True) if leaf.group.counts else text
        figure(pen, row, "the model", text, bold=True, role="model-prediction")
    group_card(pen, box, words, heading, words.dataset.rows_at(leaf))
