"""One node of a tree diagram: its rule or prediction, class mix, count and impurity."""

from splitviz.engine import Node
from splitviz.panels.cards import share_bar
from splitviz.panels.rules import rule_lines
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.theme import SMALL, Colour
from splitviz.story import between
from splitviz.story.words import Words

_HEADING_SIZE, _LINE, _BAR, _PAD, _SPACE = 28, 32, 20, 10, 20
_NARROWEST, _WIDEST = 130, 520


class NodeCard:
    """Laid out for at most `room` across. `fits` is false if a number would not."""

    def __init__(self, page: Page, words: Words, node: Node, room: float, tag: str, detailed: bool) -> None:
        self.node, self._tag = node, tag
        type, group, inner = page.type, node.group, min(room, _WIDEST) - 2 * _PAD
        self._rule = rule_lines(page, words.rule(node.split), inner, _HEADING_SIZE) if node.split else []
        self._prediction = prediction = words.prediction(group)
        facts = [tag] * bool(tag) + [f"n = {group.n:,}"]
        if group.counts:
            self._prediction = type.fit(prediction, inner, _HEADING_SIZE, True)
        else:
            named = f"{words.centre_name} {prediction}"
            if type.width(named, _HEADING_SIZE, True) <= inner:
                self._prediction = named
        self._branch_fact = (
            f"{words.centre_name} {prediction}" if node.split and detailed and not group.counts else ""
        )
        facts += [f"{words.impurity_name} {words.impurity(group.impurity)}"] * detailed
        facts += [self._branch_fact] * bool(self._branch_fact)

        self._widths = {fact: type.width(fact, SMALL, fact == tag) for fact in facts}
        self._rows: list[list[str]] = []
        for fact in facts:
            if not self._rows or self._row_width([*self._rows[-1], fact]) > inner:
                self._rows.append([])
            self._rows[-1].append(fact)
        headings = type.widest([*self._rule, self._prediction], _HEADING_SIZE, True)
        needed = max(headings, *map(self._row_width, self._rows))
        self.fits = needed <= inner and room >= _NARROWEST
        self.width = min(max(needed + 4 * _PAD, 220), room)
        self._heading_height = _LINE * max(len(self._rule), 1) + 2
        self.height = 2 * _PAD + self._heading_height + _BAR + _LINE * len(self._rows) - 4

    def _row_width(self, row: list[str]) -> float:
        return sum(self._widths[fact] for fact in row) + _SPACE * (len(row) - 1)

    def draw(self, pen: Pen, box: Box, colour: Colour, opened: float, tagged: float) -> None:
        theme, group = pen.theme, self.node.group
        pen.rect(box, theme.card, 12, role="card")
        top = box.top + _PAD
        as_rule, as_leaf = pen.fade(between(opened, 0.3, 0.6)), pen.fade(1 - between(opened, 0, 0.3))
        for row, line in enumerate(self._rule):
            as_rule.text(
                line, box.x, top + _LINE * (row + 0.5), _HEADING_SIZE, bold=True, align="center", role="rule"
            )
        ink = colour if group.counts else None
        y = top + self._heading_height / 2 - 1
        as_leaf.text(
            self._prediction, box.x, y, _HEADING_SIZE, ink, bold=True, align="center", role="prediction"
        )

        top += self._heading_height
        bar = Box(box.left + _PAD + 4, top + 3, box.right - _PAD - 4, top + _BAR - 3)
        if group.counts:
            share_bar(pen, bar, group.shares)
        else:
            as_leaf.rect(bar.inset(0, 1), colour, 5, edge=theme.quiet, edge_width=1)
            as_rule.line([(bar.left, bar.y), (bar.right, bar.y)], theme.rule, 2)
        for row, facts in enumerate(self._rows):
            # A fact that has yet to appear takes no room, so the others stay centred.
            there = [
                tagged if fact == self._tag else opened if fact == self._branch_fact else 1.0
                for fact in facts
            ]
            widths = [
                (self._widths[fact] + _SPACE) * min(2 * t, 1) for fact, t in zip(facts, there, strict=True)
            ]
            x, y = box.x - (sum(widths) - _SPACE) / 2, top + _BAR + _LINE * (row + 0.5) - 1
            for fact, width, t in zip(facts, widths, there, strict=True):
                is_tag = fact == self._tag
                pen.fade(between(t, 0.5, 1)).text(
                    fact, x, y, SMALL, None if is_tag else theme.quiet, bold=is_tag
                )
                x += width
