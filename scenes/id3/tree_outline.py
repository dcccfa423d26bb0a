"""A wide or deep tree as an indented list, a line a node. What has no room is folded, and counted."""

from collections.abc import Callable

from splitviz.engine import Node
from splitviz.panels.cards.group_card import share_bar
from splitviz.panels.trees.diagram import branch_colour
from splitviz.panels.trees.skeleton import Opened
from splitviz.stage.colour import mix
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import SMALL
from splitviz.story import between
from splitviz.text.messages import plural

from .lesson import Lesson
from .node_face import Face, ground_of, leaf_names
from .tally import Tally
from .terms import Terms

_LEAST_PITCH, _MOST_PITCH, _INDENT, _STEM = 38, 130, 36, 16
_TALLY_SHARE = 0.25
_BAR_SHARE, _BAR_HEIGHT, _ANSWER_SHARE, _LEAST_FACE, _ARROW = 0.12, 16, 0.5, 110, 44


class TreeOutline:
    def __init__(self, page: Page, box: Box, lesson: Lesson, terms: Terms) -> None:
        self._page, self._box, self._terms, self._tree = page, box, terms, lesson.tree
        tree = lesson.tree
        self._tally_room = max(
            Tally(page, node, _TALLY_SHARE * box.width).width for node in (tree.root, *tree.leaves)
        )
        self._bar_right = box.right - self._tally_room - 2 * Space.L
        self._text_right = self._bar_right - _BAR_SHARE * box.width - Space.M
        most = int(box.height // _LEAST_PITCH)
        shown = self._chosen(lesson, most if len(tree.nodes) <= most else most - 1)
        self._nodes = [node for node in tree.below(tree.root) if node.id in shown]
        unseen = sum(leaf.id not in shown for leaf in tree.leaves)
        self._note = plural("Not shown: {n} leaf.", "Not shown: {n} leaves.", unseen) if unseen else ""
        count = len(self._nodes) + bool(unseen)
        self._pitch = min(box.height / count, _MOST_PITCH)
        self._top = box.y - self._pitch * count / 2
        self._heights = {node.id: self._top + self._pitch * (at + 0.5) for at, node in enumerate(self._nodes)}
        self._answers = {node.id: terms.answer_to(node).text for node in self._nodes if node.id}
        self._answer_rooms = {node.id: self._answer_room(node) for node in self._nodes if node.split}
        self._tallies = {node.id: Tally(page, node, self._tally_room) for node in self._nodes}
        classes = leaf_names(page, terms, self._text_right - max(map(self._face_left, self._nodes)))
        self._faces = {node.id: Face(terms, node, classes, SMALL, is_centred=False) for node in self._nodes}

    def _chosen(self, lesson: Lesson, most: int) -> set[int]:
        """The root's branches, then the children of each node that has room for them all."""
        tree, worked = self._tree, [contest.node for contest in lesson.branches]
        first = sorted(tree.children(tree.root), key=lambda child: (child not in worked, -child.group.n))
        shown = {tree.root.id, *(child.id for child in first[: most - 1])}
        for node in [*worked, *tree.branches[1:]]:
            if node.id in shown and node.split and len(shown | set(node.split.children)) <= most:
                room = self._text_right - self._text_left(node.depth + 1) - _ARROW - _LEAST_FACE
                if self._answer_room(node) <= room and room >= _LEAST_FACE:
                    shown |= set(node.split.children)
        return shown

    def _text_left(self, depth: int) -> float:
        return self._box.left + _INDENT * depth + Space.M

    def _face_left(self, node: Node) -> float:
        answer = 0 if node.parent is None else self._answer_rooms[node.parent] + _ARROW
        return self._text_left(node.depth) + answer

    def _answer_room(self, node: Node) -> float:
        """For the answers to a node's question, which line up."""
        assert node.split
        answers = self._terms.answers(node, node.split.question)
        widest = self._page.type.widest((answer.text for answer in answers), SMALL)
        room = self._text_right - self._text_left(node.depth + 1) - _ARROW
        return widest if answers[0].has_number else min(widest, _ANSWER_SHARE * room)

    def draw(self, pen: Pen, opened: Opened, lit: Callable[[Node], float]) -> None:
        if not pen:
            return
        for node in self._nodes:
            arrived = 1.0 if node.parent is None else between(opened(self._tree.nodes[node.parent]), 0.3, 0.8)
            y, left = self._heights[node.id], self._text_left(node.depth) - Space.M
            box = Box(left, y - self._pitch / 2, self._box.right, y + self._pitch / 2).inset(0, Stroke.THIN)
            pen.fade(1 - arrived).rect(box, None, Radius.PILL, edge=pen.theme.rule, edge_width=Stroke.FINE)
            self._draw_line(pen.fade(arrived), box, node, opened(node), lit(node))
        if self._note:
            y = self._top + self._pitch * (len(self._nodes) + 0.5)
            pen.fade(opened(self._tree.root)).text(
                self._note, self._text_left(0), y, SMALL, pen.theme.quiet, role="more"
            )

    def _draw_line(self, pen: Pen, box: Box, node: Node, opened: float, lit: float) -> None:
        if not pen:
            return
        theme, left = pen.theme, box.left + Space.M
        pen.rect(box, ground_of(theme, node), Radius.PILL, role="card")
        pen.fade(lit).rect(box, None, Radius.PILL, edge=theme.best, edge_width=Stroke.PLAIN)
        if node.parent is not None:
            x, top = box.left - _INDENT + _STEM, self._heights[node.parent] + box.height / 2
            pen.line([(x, top), (x, box.y), (box.left, box.y)], mix(branch_colour(theme), theme.best, lit))
            room = self._answer_rooms[node.parent]
            pen.text(self._answers[node.id], left, box.y, SMALL, width=room, role="answer")
            pen.text("→", left + room + _ARROW / 2, box.y, SMALL, theme.quiet, align="center")
        left = self._face_left(node)
        # A long threshold takes the bar's place.
        has_bar = self._text_right - left >= _LEAST_FACE
        face = box._replace(left=left, right=self._text_right if has_bar else self._bar_right)
        self._faces[node.id].draw(pen, face, opened)
        if has_bar:
            bar = Box(face.right + Space.M, box.y - _BAR_HEIGHT / 2, self._bar_right, box.y + _BAR_HEIGHT / 2)
            share_bar(pen, bar, node.group.shares)
        tally, right = self._tallies[node.id], box.right - Space.L
        tally.draw(pen, box._replace(left=right - tally.width, right=right))
