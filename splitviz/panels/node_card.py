"""One node of a tree diagram: its rule or prediction, and the class mix, count and impurity of its rows."""

from splitviz.engine import Node
from splitviz.panels.cards import share_bar
from splitviz.panels.rules import rule_lines
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.theme import SMALL, Colour
from splitviz.story import between
from splitviz.words.table import Words

_HEADING, _LINE, _BAR, _PAD, _SPACE = 28, 32, 20, 10, 24
_NARROWEST, _WIDEST = 130, 520


def _prediction_lines(page: Page, words: Words, node: Node, room: float) -> tuple[str, list[str]]:
    """A leaf's heading in full, and as much of it as fits."""
    type, prediction, is_class = page.type, words.prediction(node.group), bool(node.group.counts)
    bare = type.fit(prediction, room + _PAD, _HEADING, True) if is_class else prediction
    if words.dataset.model_stands_apart:
        whole, narrow = f"model: {prediction}", ["model:", bare]
    else:
        whole, narrow = prediction if is_class else f"{words.centre_name} {prediction}", [bare]
    return whole, [whole] if type.width(whole, _HEADING, True) <= room else narrow


class NodeCard:
    """At most `room` across, and `zoom` times its least size. `fits` is false if a number would not."""

    def __init__(
        self, page: Page, words: Words, node: Node, room: float, tag: str, detailed: bool, zoom: float
    ) -> None:
        self.node, self._tag, self._zoom = node, tag, zoom
        type, rows, room = page.type, words.dataset.rows_at(node), room / zoom
        inner, apart = min(room, _WIDEST) - 2 * _PAD, words.dataset.model_stands_apart
        self._shares = rows.shares
        self._rule = rule_lines(page, words.rule(node.split), inner, _HEADING) if node.split else []
        whole, self._prediction = _prediction_lines(page, words, node, inner)
        impurity = centre = ""
        if detailed and rows.n:
            impurity = f"{words.impurity_name} {words.impurity(rows.impurity)}"
            if not rows.counts and (node.split or apart):
                centre = f"{words.centre_name} {words.prediction(rows)}"
        self._branch_fact = "" if apart else centre  # a leaf has it in its heading
        facts = [fact for fact in (tag, f"n = {rows.n:,}", impurity, centre) if fact]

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
        self.is_whole = len(self._rule) < 2 and self._prediction == [whole]
        self.width = zoom * min(max(max(needed, headings) + 4 * _PAD, 220), room)
        self._heading_height = _LINE * max(len(self._rule), len(self._prediction)) + 2
        self.height = zoom * (2 * _PAD + self._heading_height + _BAR + _LINE * len(self._rows) - 4)

    def _row_width(self, row: list[str]) -> float:
        return sum(self._widths[fact] for fact in row) + _SPACE * (len(row) - 1)

    def draw(self, pen: Pen, box: Box, colour: Colour, opened: float) -> None:
        """A leaf's face, turning into a question's as the node opens."""
        theme, group, zoom = pen.theme, self.node.group, self._zoom
        pen.rect(box, theme.card, 12, role="card")
        top = box.top + zoom * _PAD
        as_rule, as_leaf = pen.fade(between(opened, 0.3, 0.6)), pen.fade(1 - between(opened, 0, 0.3))
        middle = top + zoom * (self._heading_height / 2 - 1)
        faces = [
            (as_rule, self._rule, None, "rule"),
            (as_leaf, self._prediction, colour if group.counts else None, "prediction"),
        ]
        for writer, lines, ink, role in faces:
            for row, line in enumerate(lines):
                y = middle + zoom * _LINE * (row - (len(lines) - 1) / 2)
                writer.text(line, box.x, y, zoom * _HEADING, ink, bold=True, align="center", role=role)

        top += zoom * self._heading_height
        bar = Box(box.left, top, box.right, top + zoom * _BAR).inset(zoom * (_PAD + 4), zoom * 3)
        if group.counts:
            share_bar(pen, bar, self._shares)
        else:
            as_leaf.rect(bar.inset(0, 1), colour, 5, edge=theme.quiet, edge_width=1)
            as_rule.line([(bar.left, bar.y), (bar.right, bar.y)], theme.rule, 2)
        for row, facts in enumerate(self._rows):
            x, y = box.x - zoom * self._row_width(facts) / 2, top + zoom * (_BAR + _LINE * (row + 0.5) - 1)
            for fact in facts:
                is_tag, writer = fact == self._tag, as_rule if fact == self._branch_fact else pen
                writer.text(
                    fact,
                    x,
                    y,
                    zoom * SMALL,
                    None if is_tag else theme.quiet,
                    bold=is_tag,
                    role="tag" * is_tag,
                )
                x += zoom * (self._widths[fact] + _SPACE)
