"""The card on which one link's gain is worked out, from its rows and its leaves' rows."""

from collections.abc import Sequence
from typing import NamedTuple

from splitviz.engine import Group, Node
from splitviz.panels.cards.card import card, under_heading
from splitviz.panels.cards.rules import fit_rule
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY, HEADING, SMALL
from splitviz.story import between
from splitviz.text.messages import message, notation, plural
from splitviz.text.numbers import Digits, Number, equals, power_of, whole

from .lesson import Lesson
from .tallies import MOST_TALLIED, Tallies
from .terms import Terms

_LINE, _NARROWEST_NAME, _ROOMY_ROW, _OVER_THE_ROWS = 31, 190, 20, 26
_WEIGHT = Digits(-2)


class _Row(NamedTuple):
    names: Sequence[str | Node]  # a line each; a node stands for the answer that leads to it
    sums: str  # left out where there is no room
    result: str
    group: Group | None = None
    bold: bool = False
    is_ruled: bool = False  # with a line over it


class Working:
    def __init__(self, page: Page, box: Box, lesson: Lesson, terms: Terms, colour: Colour) -> None:
        self._page, self._box, self._terms, self._colour = page, box, terms, colour
        self._link = link = lesson.example
        is_tied = len(lesson.links(link.stop)) > 1
        self._heading = message("One of the weakest links") if is_tied else message("The weakest link")
        self._total = terms.total
        self._rows = [*self._impurities(), *self._gains()]
        self._inner = inner = under_heading(box)
        self._where = self._way_here()
        lines = sum(len(row.names) for row in self._rows) + 1 + bool(self._where)
        self._gap = (inner.height - _LINE * lines) / (len(self._rows) + 1)
        sums = [notation("{} {}", row.sums, row.result) for row in self._rows]
        is_roomy = (
            self._gap >= _ROOMY_ROW and page.type.widest(sums, BODY) + 1.5 * _NARROWEST_NAME <= inner.width
        )
        self._size = BODY if is_roomy else SMALL
        grouped = [(row.group, text) for row, text in zip(self._rows, sums, strict=True) if row.group]
        self._tallies = Tallies(page, [group for group, _ in grouped])
        self._tallies_left = (
            inner.right
            - page.type.widest((text for _, text in grouped), self._size)
            - self._tallies.width
            - Space.M
        )
        answers = [
            terms.words.condition(link.tree, node).text
            for node in link.tree.below(link.node)
            if node is not link.node
        ]
        has_room = self._tallies_left - inner.left >= max(
            page.type.widest(answers, SMALL) + Space.L, _NARROWEST_NAME
        )
        self._is_tallied = 0 < len(lesson.dataset.classes) <= MOST_TALLIED and has_room

    def _way_here(self) -> str:
        trails = self._terms.words.trails(self._link.tree, self._link.node)
        return self._page.type.first_fitting([*trails, ""], self._inner.width, SMALL)

    @staticmethod
    def _rows_in(group: Group) -> Number:
        return whole(group.n) if group.weight is None else _WEIGHT.trimmed(group.size)

    def _product(self, names: Sequence[str | Node], node: Node) -> _Row:
        size, total = self._rows_in(node.group), self._total(node.total_impurity)
        impurity = self._total.finer(max(power_of(node.group.size), 0) + 1).trimmed(node.group.impurity)
        sign = equals(size.seen * impurity.seen, total, self._total)
        return _Row(names, notation("{} × {} {}", size, impurity, sign), total, node.group)

    def _impurities(self) -> list[_Row]:
        link = self._link
        leaves = [self._product(link.tree.lineage(leaf)[link.node.depth + 1 :], leaf) for leaf in link.listed]
        together = plural("as {n} leaf", "as {n} leaves", len(link.leaves))
        left = self._total(link.left)
        parts = [self._total(leaf.total_impurity).seen for leaf in link.listed]
        sign = equals(sum(parts), left, self._total)
        return [
            *leaves,
            _Row([together], message("sum {sign}", sign=sign), left, is_ruled=bool(leaves)),
            self._product([message("as one leaf")], link.node),
        ]

    def _gains(self) -> list[_Row]:
        link, digits, name = self._link, self._terms.gain, self._terms.words.impurity_name
        before, after = self._total(link.node.total_impurity), self._total(link.left)
        rows, removed, gain = self._rows_in(link.tree.root.group), digits(link.removed), digits(link.gain)
        sign = equals((before.seen - after.seen) / rows.seen, removed, digits)
        each = notation(
            "{} ÷ {} {}", removed, whole(link.added), equals(removed.seen / link.added, gain, digits)
        )
        return [
            _Row(
                [message("{impurity} it removes", impurity=name)],
                notation("({} − {}) ÷ {} {}", before, after, rows, sign),
                removed,
                is_ruled=True,
            ),
            _Row([message("gain per extra leaf")], each, gain, bold=True),
        ]

    def draw(self, pen: Pen, progress: float, priced: float) -> None:
        """The rows come one by one, and the price last."""
        if not pen:
            return
        inner, quiet, root = self._inner, pen.theme.quiet, self._link.tree.root.group
        price = notation("α = {}", self._terms.alphas[self._link.stop])
        room = inner.width - pen.type.width(price, BODY, True) - Space.L
        card(pen, self._box, pen.type.fit(self._heading, room, HEADING, True), colour=self._colour)
        pen.fade(priced).text(
            price, inner.right, inner.top - _OVER_THE_ROWS, bold=True, align="right", role="price"
        )
        y, name = inner.top + _LINE / 2, self._terms.words.impurity_name
        if self._where:
            pen.text(self._where, inner.left, y, SMALL, quiet)
            y += _LINE
        header = message("rows × {impurity}", impurity=name)
        if root.weight is not None:
            header = message("weight × {impurity}", impurity=name)
        y += self._gap / 2
        room = inner.width - pen.text(header, inner.right, y, SMALL, quiet, align="right") - Space.L
        in_all = plural("the whole tree has {n} row", "the whole tree has {n} rows", root.n)
        pen.text(in_all, inner.left, y, SMALL, quiet, width=room)
        y += _LINE / 2
        for turn, row in enumerate(self._rows):
            box = inner._replace(top=y, bottom=y + self._gap + _LINE * len(row.names))
            self._draw_row(pen.fade(between(progress * len(self._rows), turn, turn + 0.6)), row, box)
            y = box.bottom

    def _draw_row(self, pen: Pen, row: _Row, box: Box) -> None:
        size, colour, link = self._size, self._colour if row.bold else None, self._link
        if row.is_ruled:
            pen.line([(box.left, box.top), (box.right, box.top)], pen.theme.rule, Stroke.THIN)
        right = box.right - pen.text(
            row.result, box.right, box.y, size, colour, bold=row.bold, align="right", role="result"
        )
        if pen.type.width(row.sums, size) + _NARROWEST_NAME / 2 <= right - box.left:
            right -= Space.S + pen.text(row.sums, right - Space.S, box.y, size, align="right", role="sums")
        if row.group and self._is_tallied:
            right = self._tallies_left
            self._tallies.draw(pen, row.group, right, box.y)
        room = right - box.left - Space.L
        names = [
            fit_rule(self._page, self._terms.words.condition(link.tree, name), room, SMALL, bold=False)
            if isinstance(name, Node)
            else name
            for name in row.names
        ]
        if isinstance(row.names[0], Node):
            if pen.type.widest(names, SMALL) <= room:
                pen.lines(names, box.left, box.y, _LINE, size=SMALL, colour=pen.theme.quiet)
        else:
            pen.text(names[0], box.left, box.y, size, colour, bold=row.bold, width=room)
