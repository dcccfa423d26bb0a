"""A small tree for a worksheet, in one ink, and an empty space to draw one in."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from splitviz.base.errors import InputError
from splitviz.engine import Node, Tree
from splitviz.panels.cards.rules import label_lines, rule_lines
from splitviz.panels.trees.skeleton import slots
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import SMALL
from splitviz.words.common import size_of
from splitviz.words.rules import Rule
from splitviz.words.table import Words

MOST_LEAVES = 8  # that can be read side by side
_LINE = 33
_CARD = 2 * _LINE + 2 * Space.M
_DROP = 114  # from a card down to its children: a branch, then two lines of its label
_NARROWEST_CARD, _BLANK_CARD, _WIDEST_SLOT = 130, 220, 400
_TAG = 44
_TOP = _TAG / 2 + Space.XS


def tree_height(depth: int) -> int:
    """Of the figure for a tree, in a pen's units."""
    return round(_TOP + (depth + 1) * _CARD + depth * _DROP + Space.S)


def check_fits(tree: Tree, flag: str) -> None:
    """`flag` is the option that makes it smaller."""
    if tree.leaf_count > MOST_LEAVES:
        raise InputError(
            f"This tree has {tree.leaf_count} leaves, and paper has room for {MOST_LEAVES}. Lower {flag}."
        )


def draw_space(pen: Pen) -> None:
    """Room for a student's own tree. Size it by the deepest that is allowed, or it tells the answer."""
    box = pen.page.body.inset(Space.XS)
    pen.rect(box, None, Radius.CARD, edge=pen.theme.quiet, edge_width=Stroke.FINE, role="space")


@dataclass(frozen=True)
class PaperTree:
    """A branch shows its question. A leaf shows its prediction and size, unless `leaf_lines` has others."""

    tree: Tree
    words: Words
    tags: Mapping[int, str] = field(default_factory=dict)  # short names of nodes, such as "A" or "R1"
    leaf_lines: Callable[[Node], Sequence[str]] | None = None  # two at most; none leaves room to write
    rule: Callable[[Node], Rule] | None = None  # in place of `Words.rule_at`

    def draw(self, pen: Pen) -> None:
        tree, body = self.tree, pen.page.body.inset(Space.XS, 0)
        pitch = min(body.width / tree.leaf_count, _WIDEST_SLOT)
        left = body.x - pitch * tree.leaf_count / 2
        rooms = {}
        for node_id, slot in slots(tree, tree.root).items():
            width = slot.width * pitch - Space.M
            y = body.top + _TOP + tree.nodes[node_id].depth * (_CARD + _DROP) + _CARD / 2
            rooms[node_id] = Box.around(left + pitch * slot.centre, y, width, _CARD)
        for node in tree.branches:
            for child, labels in zip(tree.children(node), self._rule(node).branches, strict=True):
                self._draw_branch(pen, rooms[node.id], rooms[child.id], labels)
        for node in tree.nodes.values():
            self._draw_card(pen, node, rooms[node.id])

    def _rule(self, node: Node) -> Rule:
        return self.rule(node) if self.rule else self.words.rule_at(self.tree, node)

    @staticmethod
    def _draw_branch(pen: Pen, parent: Box, child: Box, labels: Sequence[str]) -> None:
        lines = label_lines(pen.page, labels, child.width, SMALL, 2)
        label_bottom = child.top - _TOP
        label_top, fork = label_bottom - _LINE * len(lines), parent.bottom + Space.L
        way = [(parent.x, parent.bottom), (parent.x, fork), (child.x, fork), (child.x, label_top)]
        pen.line(way, pen.theme.text, Stroke.THIN)
        pen.line([(child.x, label_bottom), (child.x, child.top)], pen.theme.text, Stroke.THIN)
        pen.lines(lines, child.x, (label_top + label_bottom) / 2, _LINE, size=SMALL, align="center")

    def _draw_card(self, pen: Pen, node: Node, room: Box) -> None:
        theme, inner = pen.theme, room.width - 2 * Space.S
        if node.split:
            lines = rule_lines(pen.page, self._rule(node).heading, inner - 2 * Space.L, SMALL)
        else:
            lines = [pen.type.fit(line, inner, SMALL) for line in self._leaf_lines(node)]
        widest = pen.type.widest(lines, SMALL, bool(node.split)) + 2 * Space.XXL
        width = min(max(widest, _NARROWEST_CARD if node.split else _BLANK_CARD), room.width)
        card = Box.around(room.x, room.y, width, _CARD)
        fill, radius = (theme.card, 0) if node.split else (theme.background, Radius.CARD)
        pen.rect(card, fill, radius, edge=theme.text, edge_width=Stroke.THIN, role="node")
        pen.lines(lines, card.x, card.y, _LINE, size=SMALL, bold=bool(node.split), align="center")
        if tag := self.tags.get(node.id):
            width = max(pen.type.width(tag, SMALL, True) + Space.L, _TAG)
            badge = Box.around(card.left + width / 2, card.top - Space.S, width, _LINE)
            pen.rect(badge, theme.background, Radius.BLOCK, edge=theme.text, edge_width=Stroke.THIN)
            pen.text(tag, badge.x, badge.y, SMALL, bold=True, align="center", role="tag")

    def _leaf_lines(self, leaf: Node) -> Sequence[str]:
        if self.leaf_lines:
            return self.leaf_lines(leaf)
        return [self.words.prediction(leaf.group), size_of(leaf.group)]
