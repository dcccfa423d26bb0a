"""One node of a tree diagram: its rule or prediction, and the class mix, count and impurity of its rows."""

from typing import Any, NamedTuple

from splitviz.engine import Node
from splitviz.panels.cards.group_card import share_bar
from splitviz.panels.cards.rules import rule_lines
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import SMALL, Colour
from splitviz.story import between
from splitviz.text.messages import message, notation
from splitviz.words.common import size_of
from splitviz.words.rules import Rule
from splitviz.words.table import Words

_HEADING, _LINE, _BAR, _PAD = 28, 32, 20, 10
_NARROWEST, _USUAL, _WIDEST = 130, 220, 520
_BAR_INSET, _SWATCH_RADIUS = (14, 3), 5


class CardStyle(NamedTuple):
    detailed: bool  # with the impurity, and a branch's mean
    zoom: float  # times the least size
    rule_lines: int = 2  # the most that a rule may take, to name all its values


class CardWords(NamedTuple):
    """What a card says that depends on its place in the tree."""

    rule: Rule | None
    tag: str


def _named(name: str, figure: str) -> str:
    return notation("{} {}", name, figure)


def _prediction_lines(page: Page, words: Words, node: Node, room: float) -> tuple[str, list[str]]:
    """A leaf's heading in full, and as much of it as fits."""
    type, prediction, is_class = page.type, words.prediction(node.group), bool(node.group.counts)
    bare = type.fit(prediction, room + _PAD, _HEADING, True) if is_class else prediction
    if words.dataset.model_stands_apart:
        model = message("model:")
        full, narrow = _named(model, prediction), [model, bare]
    else:
        full, narrow = prediction if is_class else _named(words.centre_name, prediction), [bare]
    return full, [full] if type.width(full, _HEADING, True) <= room else narrow


class NodeCard:
    """At most `room` across. `fits` is false if a number would not."""

    def __init__(
        self, page: Page, words: Words, node: Node, room: float, own: CardWords, style: CardStyle
    ) -> None:
        rule, tag = own
        self.node, self._tag, self._zoom = node, tag, style.zoom
        type, rows, room = page.type, words.dataset.rows_at(node), room / style.zoom
        inner, apart = min(room, _WIDEST) - 2 * _PAD, words.dataset.model_stands_apart
        self._shares = rows.shares
        self._rule = rule_lines(page, rule, inner, _HEADING, style.rule_lines) if rule else []
        full, self._prediction = _prediction_lines(page, words, node, inner)
        impurity = centre = ""
        if style.detailed and rows.n:
            impurity = _named(words.impurity_name, words.impurity(rows.impurity))
            if not rows.counts and (node.split or apart):
                centre = _named(words.centre_name, words.prediction(rows))
        self._branch_fact = "" if apart else centre  # a leaf has it in its heading
        facts = [fact for fact in (tag, size_of(rows), impurity, centre) if fact]

        self._widths = {fact: type.width(fact, SMALL, fact == tag) for fact in facts}
        self._rows: list[list[str]] = []
        for fact in facts:
            starts_row = fact == impurity and not node.split  # in every leaf, so that they look alike
            if not self._rows or starts_row or self._row_width([*self._rows[-1], fact]) > inner:
                self._rows.append([])
            self._rows[-1].append(fact)
        headings = type.widest([*self._rule, *self._prediction], _HEADING, True)
        needed = max(headings - _PAD, *map(self._row_width, self._rows))
        self.fits = needed <= inner and room >= _NARROWEST
        self.is_whole = len(self._rule) < 2 and self._prediction == [full]
        self.width = style.zoom * min(max(max(needed, headings) + 4 * _PAD, _USUAL), room)
        self._heading_height = _LINE * max(len(self._rule), len(self._prediction)) + 2
        facts_height = _LINE * len(self._rows) - Space.XS
        self.height = style.zoom * (2 * _PAD + self._heading_height + _BAR + facts_height)

    def _row_width(self, row: list[str]) -> float:
        return sum(self._widths[fact] for fact in row) + Space.XXL * (len(row) - 1)

    def draw(self, pen: Pen, box: Box, colour: Colour, opened: float) -> None:
        """A leaf's face, turning into a question's as the node opens."""
        theme, has_classes, zoom = pen.theme, bool(self.node.group.counts), self._zoom
        pen.rect(box, theme.card, Radius.NODE, role="card")
        top = box.top + zoom * _PAD
        as_rule, as_leaf = pen.fade(between(opened, 0.3, 0.6)), pen.fade(1 - between(opened, 0, 0.3))
        middle = top + zoom * (self._heading_height / 2 - 1)
        style: dict[str, Any] = {"size": zoom * _HEADING, "bold": True, "align": "center"}
        as_rule.lines(self._rule, box.x, middle, zoom * _LINE, role="rule", **style)
        as_leaf.lines(
            self._prediction,
            box.x,
            middle,
            zoom * _LINE,
            colour=colour if has_classes else None,
            role="prediction",
            **style,
        )

        top += zoom * self._heading_height
        bar = Box(box.left, top, box.right, top + zoom * _BAR).inset(*(zoom * side for side in _BAR_INSET))
        if has_classes:
            share_bar(pen, bar, self._shares)
        else:
            as_leaf.rect(
                bar.inset(0, Stroke.HAIR), colour, _SWATCH_RADIUS, edge=theme.quiet, edge_width=Stroke.HAIR
            )
            as_rule.line([(bar.left, bar.y), (bar.right, bar.y)], theme.rule, Stroke.THIN)
        for row, facts in enumerate(self._rows):
            x, y = box.x - zoom * self._row_width(facts) / 2, top + zoom * (_BAR + _LINE * (row + 0.5) - 1)
            for fact in facts:
                writer = as_rule if fact == self._branch_fact else pen
                if fact == self._tag:
                    writer.text(fact, x, y, zoom * SMALL, bold=True, role="tag")
                else:
                    writer.text(fact, x, y, zoom * SMALL, theme.quiet)
                x += zoom * (self._widths[fact] + Space.XXL)
