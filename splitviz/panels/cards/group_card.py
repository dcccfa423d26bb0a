"""A group of rows on a card: their count, their prediction or class shares, and their impurity."""

from collections.abc import Sequence
from dataclasses import dataclass

from splitviz.engine import Group, Node
from splitviz.panels.cards.card import PAD, NamedFigure, card, paragraph
from splitviz.panels.plots.legend import class_dot
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY, HEADING, SMALL
from splitviz.text.messages import message
from splitviz.text.numbers import Digits, percent
from splitviz.words.table import Words

_SHARE_BAR, _SHARE_WIDTH, _KEY_MIDDLE, _AFTER_KEY = 22, 122, 11, 29
_HEADING_TO_NOTE = 60
_MODEL_STRIP, _MODEL_GAP, _CLASS_SHARE = 50, 6, 0.6


def share_bar(pen: Pen, box: Box, shares: Sequence[float]) -> None:
    """A bar divided among the classes."""
    left, corners, colours = box.left, [], []
    for label, share in enumerate(shares):
        if share:
            right = left + share * box.width
            corners.append(box._replace(left=left, right=right).outline())
            colours.append(pen.theme.group(label))
            left = right
    pen.quads(corners, colours, edge=pen.theme.card, edge_width=Stroke.HAIR, role="shares")


def class_figure(pen: Pen, left: float, y: float, label: int, figure: str, role: str = "") -> None:
    """A class's marker, then its number."""
    class_dot(pen, left + _KEY_MIDDLE, y, label)
    pen.text(figure, left + _AFTER_KEY, y, BODY, role=role)


def _share_figures(pen: Pen, row: Box, shares: Sequence[float]) -> None:
    """Each class's share, or the largest ones if not all fit."""
    width = _AFTER_KEY + pen.type.widest(map(percent, shares), BODY) + Space.S
    fitting = max(int(row.width // max(width, _SHARE_WIDTH)), 1)
    shown = sorted(sorted(range(len(shares)), key=lambda label: -shares[label])[:fitting])
    for label, cell in zip(shown, row.equal_columns(len(shown)), strict=True):
        class_figure(pen, cell.left, cell.y, label, percent(shares[label]), role="share")


@dataclass(frozen=True)
class GroupCard:
    words: Words
    heading: str
    digits: Digits | None = None  # for the impurity, if not the usual ones
    colour: Colour | None = None
    marker: str = ""

    def draw(self, pen: Pen, box: Box, group: Group) -> None:
        if not pen:
            return
        words, role = self.words, self.heading.lower()
        room = box.width - 2 * PAD - pen.type.width(self.heading, HEADING, True) - _HEADING_TO_NOTE
        count = pen.type.first_fitting(words.sizes(group), room, SMALL)
        inner = card(pen, box, self.heading, count, self.colour, self.marker)
        if not group.n:
            paragraph(pen, inner, message("None of the rows supplied come here."), pen.theme.quiet)
            return
        if group.counts:
            bar, shares, last = inner.rows(0.5, 1, 1.1, gap=0)
            share_bar(pen, Box.around(bar.x, bar.y, bar.width, _SHARE_BAR), group.shares)
            _share_figures(pen, shares, group.shares)
        else:
            first, last = inner.equal_rows(2)
            NamedFigure(words.centre_name, words.prediction(group), role=f"{role}-value").draw(pen, first)
        impurity = (self.digits or words.impurity)(group.impurity)
        NamedFigure(words.impurity_name, impurity, role=f"{role}-impurity").draw(pen, last)


def leaf_card(pen: Pen, box: Box, words: Words, heading: str, leaf: Node) -> None:
    """The rows in a leaf. A model's prediction that is not theirs goes on a strip of its own."""
    if words.dataset.model_stands_apart:
        box, strip = box.rows(1, _MODEL_STRIP, gap=_MODEL_GAP)
        row, text = card(pen, strip), words.prediction(leaf.group)
        if leaf.group.counts:
            text = pen.type.fit(text, _CLASS_SHARE * row.width, BODY, True)
        NamedFigure(message("the model"), text, bold=True, role="model-prediction").draw(pen, row)
    GroupCard(words, heading).draw(pen, box, words.dataset.rows_at(leaf))
