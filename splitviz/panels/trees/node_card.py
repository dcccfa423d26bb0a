"""One node of a tree diagram: its rule or prediction, and the class counts or the size of its rows."""

from typing import Any, NamedTuple

from splitviz.engine import Group, Node
from splitviz.panels.cards.group_card import share_bar
from splitviz.panels.cards.rules import rule_lines
from splitviz.panels.plots.legend import class_dot
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import SMALL
from splitviz.story import between
from splitviz.text.messages import message, message_in, notation, plural
from splitviz.text.numbers import whole
from splitviz.words.common import size_of
from splitviz.words.rules import Rule
from splitviz.words.table import Words

_HEADING, _LINE, _BAR, _PAD = 28, 32, 18, 8
NARROWEST_CARD, _USUAL, _WIDEST = 130, 220, 520
_BAR_INSET, _SWATCH_RADIUS = (14, 3), 5
_MARKER, _AFTER_MARKER, _BETWEEN_FACTS, _MOST_COUNTED = 17, 22, 18, 7


class CardStyle(NamedTuple):
    detailed: bool  # with the impurity, and a branch's mean
    zoom: float  # times the least size
    label_lines: int = 1  # the most that a branch's label may take
    count_rows: int = 2  # and the counts of the classes
    bare_branches: bool = False  # only a leaf has figures


class CardWords(NamedTuple):
    """What a card says that depends on its place in the tree."""

    rule: Rule | None
    tag: str


class _Fact(NamedTuple):
    text: str
    width: float
    label: int | None = None  # the class that it counts


def _named(name: str, figure: str) -> str:
    return notation("{} {}", name, figure)


def _width(row: list[_Fact]) -> float:
    return sum(fact.width for fact in row) + _BETWEEN_FACTS * (len(row) - 1)


def _in_rows(facts: list[_Fact], room: float) -> list[list[_Fact]]:
    rows: list[list[_Fact]] = []
    for fact in facts:
        if not rows or _width([*rows[-1], fact]) > room:
            rows.append([])
        rows[-1].append(fact)
    return rows


def _count_rows(page: Page, group: Group, room: float, most: int) -> list[list[_Fact]]:
    """Each class's rows. Where not all fit, the rarest are counted together."""
    tally = group.tally
    present = [label for label, count in enumerate(tally) if count or len(tally) == 2]
    ranked = sorted(present, key=lambda label: -group.counts[label])
    rows: list[list[_Fact]] = []
    for named in range(min(len(ranked), _MOST_COUNTED), 0, -1):
        texts = {label: whole(tally[label]) for label in sorted(ranked[:named])}
        facts = [_Fact(text, _AFTER_MARKER + page.type.width(text, SMALL), k) for k, text in texts.items()]
        if rest := sum(tally[label] for label in ranked[named:]):
            others = plural("{n} other", "{n} others", rest)
            facts.append(_Fact(others, page.type.width(others, SMALL)))
        if len(rows := _in_rows(facts, room)) <= most:
            break
    return rows


def _prediction_lines(page: Page, words: Words, node: Node, room: float) -> tuple[str, list[str]]:
    """A leaf's heading in full, and as much of it as fits."""
    type, group = page.type, node.group
    prediction = bare = words.prediction(group)
    if group.counts and len(prediction) == 1:  # a lone letter would not read as a class
        prediction = bare = notation("{} = {}", words.target_name, prediction)
    if group.counts and type.width(prediction, _HEADING, True) > room + _PAD:
        bare = type.fit(words.dataset.classes[int(group.prediction)], room + _PAD, _HEADING, True)
    if words.dataset.model_stands_apart:
        is_a_step = words.dataset.model and words.dataset.model.steps_in
        model = message_in("a leaf’s answer", "step") if is_a_step else message("model:")
        full, narrow = _named(model, prediction), [model, bare]
    else:
        full, narrow = prediction if group.counts else _named(words.centre_name, prediction), [bare]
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
        self._rule = rule_lines(page, rule.heading, inner, _HEADING) if rule else []
        full, self._prediction = _prediction_lines(page, words, node, inner)
        size = impurity = centre = ""
        if style.detailed or not (rows.counts and rows.n):
            size = size_of(rows)
        if style.detailed and rows.n:
            impurity = _named(words.impurity_name, words.impurity(rows.impurity))
            if not rows.counts and (node.split or apart):
                centre = _named(words.centre_name, words.prediction(rows))
        self._branch_fact = "" if apart else centre  # a leaf has it in its heading
        facts = [
            _Fact(text, type.width(text, SMALL, text == tag))
            for text in (tag, size, impurity, centre)
            if text
        ]
        counts = _count_rows(page, rows, inner, style.count_rows) if rows.n else []
        self._rows = [] if style.bare_branches and node.split else counts + _in_rows(facts, inner)

        headings = type.widest([*self._rule, *self._prediction], _HEADING, True)
        needed = max([headings - _PAD, *map(_width, self._rows)])
        self.fits = needed <= inner and room >= NARROWEST_CARD
        self.is_whole = len(self._rule) < 2 and self._prediction == [full] and len(counts) < 2
        self.width = style.zoom * min(max(max(needed, headings) + 4 * _PAD, _USUAL), room)
        self._heading_height = _LINE * max(len(self._rule), len(self._prediction)) + 2
        facts_height = max(_LINE * len(self._rows) - Space.XS, 0)
        self.height = style.zoom * (2 * _PAD + self._heading_height + _BAR + facts_height)

    def draw(self, pen: Pen, box: Box, colour: Colour, opened: float) -> None:
        """A leaf's face, turning into a question's as the node opens."""
        theme, has_classes, zoom = pen.theme, bool(self.node.group.counts), self._zoom
        pen.rect(box, theme.card, Radius.NODE, role="card")
        top = box.top + zoom * _PAD
        as_rule, as_leaf = pen.fade(between(opened, 0.3, 0.6)), pen.fade(1 - between(opened, 0, 0.3))
        middle = top + zoom * (self._heading_height / 2 - 1)
        style: dict[str, Any] = {"size": zoom * _HEADING, "bold": True, "align": "center"}
        as_rule.lines(self._rule, box.x, middle, zoom * _LINE, role="rule", **style)
        ink = colour if has_classes else None
        as_leaf.lines(self._prediction, box.x, middle, zoom * _LINE, colour=ink, role="prediction", **style)

        top += zoom * self._heading_height
        bar = Box(box.left, top, box.right, top + zoom * _BAR).inset(*(zoom * side for side in _BAR_INSET))
        if has_classes:
            share_bar(pen, bar, self._shares)
        else:
            as_leaf.rect(bar, colour, _SWATCH_RADIUS, edge=theme.quiet, edge_width=Stroke.HAIR)
            as_rule.line([(bar.left, bar.y), (bar.right, bar.y)], theme.rule, Stroke.THIN)
        for row, facts in enumerate(self._rows):
            x, y = box.x - zoom * _width(facts) / 2, top + zoom * (_BAR + _LINE * (row + 0.5) - 1)
            for fact in facts:
                self._draw_fact(as_rule if fact.text == self._branch_fact else pen, fact, x, y)
                x += zoom * (fact.width + _BETWEEN_FACTS)

    def _draw_fact(self, pen: Pen, fact: _Fact, x: float, y: float) -> None:
        theme, zoom = pen.theme, self._zoom
        if fact.label is not None:
            class_dot(pen, x + zoom * _MARKER / 2, y, fact.label, zoom * _MARKER)
            pen.text(fact.text, x + zoom * _AFTER_MARKER, y, zoom * SMALL, role="count")
        elif fact.text == self._tag:
            pen.text(fact.text, x, y, zoom * SMALL, bold=True, role="tag")
        else:
            pen.text(fact.text, x, y, zoom * SMALL, theme.quiet)
