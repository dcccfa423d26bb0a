"""The tree read out as rules, a card for each leaf."""

from typing import NamedTuple

from splitviz.engine import Node, Tree
from splitviz.panels.cards.rules import fit_rule
from splitviz.panels.plots.legend import class_dot
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import KEY_DOT, Radius, Space, Stroke
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import between
from splitviz.text.messages import message, plural

from .tally import right_of_all
from .terms import Terms

_LINE, _NOTE, _MOST_PADDING, _AFTER_KEY, _MOST_RULES = 35, 40, 150, 32, 10
_TARGET_SHARE = 0.4


def _clause(condition: str, is_first: bool) -> str:
    if is_first:
        return message("if {condition}", condition=condition)
    return message("and {condition}", condition=condition)


class _Rule(NamedTuple):
    leaf: Node
    lines: list[str]  # of its conditions

    @property
    def height(self) -> float:
        return _LINE * (len(self.lines) + 1) + Space.M


class RuleList:
    """If not all fit, those that cover the most rows do, and a last line counts the others."""

    def __init__(self, page: Page, box: Box, tree: Tree, terms: Terms) -> None:
        self._page, self._box, self._tree, self._terms = page, box, tree, terms
        self._width = box.width - 2 * Space.XL
        largest = sorted(tree.leaves, key=lambda leaf: -leaf.group.n)[:_MOST_RULES]
        for self._size in (BODY, SMALL):
            rules = [_Rule(leaf, self._conditions(leaf)) for leaf in largest]
            if fits := len(rules) == len(tree.leaves) and self._height(rules) <= box.height:
                break
        room, kept = box.height if fits else box.height - _NOTE, list[_Rule]()
        for rule in rules:
            kept += [rule] if self._height([*kept, rule]) <= room else []
        self._rules = sorted(kept, key=lambda rule: tree.leaves.index(rule.leaf))
        self._unseen = len(tree.leaves) - len(kept)
        padding = min((room - self._height(kept)) / max(len(kept), 1), _MOST_PADDING)
        top = box.top + (room - self._height(kept) - padding * len(kept)) / 2
        self._cards = []
        for rule in self._rules:
            self._cards.append(box._replace(top=top, bottom=top + rule.height + padding))
            top = self._cards[-1].bottom + Space.S

    @staticmethod
    def _height(rules: list[_Rule]) -> float:
        return sum(rule.height for rule in rules) + Space.S * (len(rules) - 1)

    def _conditions(self, leaf: Node) -> list[str]:
        """As many to a line as fit."""
        type, size, lines = self._page.type, self._size, list[str]()
        for node in self._tree.lineage(leaf)[1:]:
            room = self._width - type.width(_clause("", not lines), size)
            condition = fit_rule(self._page, self._terms.answer_to(node).condition, room, size, bold=False)
            clause = type.write(_clause(condition, not lines))
            if lines and type.width(f"{lines[-1]} {clause}", size) <= self._width:
                lines[-1] += f" {clause}"
            else:
                lines.append(clause)
        return lines

    def _turn(self, place: int, progress: float) -> float:
        """From 0 to 1 while a rule is read out."""
        return between(progress * len(self._rules), place, place + 1)

    def lit(self, node: Node, progress: float) -> float:
        """How brightly a node shows as part of the rule that is being read."""
        for place, rule in enumerate(self._rules):
            if 0 < (t := self._turn(place, progress)) < 1 and node in self._tree.lineage(rule.leaf):
                return min(between(t, 0, 0.15), 1 - between(t, 0.85, 1))
        return 0.0

    def draw(self, pen: Pen, progress: float) -> None:
        if not pen:
            return
        theme = pen.theme
        for place, (rule, box) in enumerate(zip(self._rules, self._cards, strict=True)):
            pen.rect(box, theme.card, Radius.NODE, role="card")
            lit = pen.fade(self.lit(rule.leaf, progress))
            lit.rect(box, None, Radius.NODE, edge=theme.best, edge_width=Stroke.EDGE)
            shown, inner = pen.fade(between(self._turn(place, progress), 0, 0.25)), box.inset(Space.XL, 0)
            leading = _LINE + min((box.height - rule.height) / (len(rule.lines) + 2), Space.S)
            shown.lines(rule.lines, inner.left, box.y - leading / 2, leading, size=self._size, role="if")
            self._draw_outcome(shown, rule.leaf, inner, box.y + leading * len(rule.lines) / 2)
        if self._unseen:
            note = plural("Not shown: {n} rule.", "Not shown: {n} rules.", self._unseen)
            pen.text(note, self._box.left + Space.XL, self._box.bottom - _NOTE / 2, SMALL, theme.quiet)

    def _draw_outcome(self, pen: Pen, leaf: Node, box: Box, y: float) -> None:
        if not pen:
            return
        type, theme, size, dataset = pen.type, pen.theme, self._size, self._terms.words.dataset
        label = int(leaf.group.prediction)
        tally = right_of_all(leaf)
        right = (
            box.right
            - pen.text(tally, box.right, y, SMALL, theme.quiet, align="right", role="tally")
            - _AFTER_KEY
        )
        class_dot(pen, right + KEY_DOT / 2, y, label)
        room = right - Space.M - box.left - type.width(_outcome("", ""), size, True)
        for_label = type.width(dataset.classes[label], size, True)
        target = type.fit(dataset.target.label, max(room - for_label, _TARGET_SHARE * room), size, True)
        name = type.fit(dataset.classes[label], room - type.width(target, size, True) + 1, size, True)
        pen.text(_outcome(target, name), box.left, y, size, theme.group(label), bold=True, role="then")


def _outcome(target: str, label: str) -> str:
    return message("then {target} = {label}", target=target, label=label)
