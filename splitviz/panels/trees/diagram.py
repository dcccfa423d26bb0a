"""A tree as cards joined by branches, with any folded part as a skeleton beneath them."""

from collections.abc import Callable, Collection
from functools import partial

import numpy as np

from splitviz.engine import Node, Tree
from splitviz.engine.arrays import Floats
from splitviz.panels.cards.card import highlight
from splitviz.panels.trees.layout import ANSWER_ASIDE, TAG_HEIGHT, TreeLayout, leaf_tags
from splitviz.panels.trees.skeleton import NodeColour, Opened, Skeleton, all_open, plain_colour
from splitviz.stage.geometry import BEND_POINTS, Box, Point, bend
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import BODY, SMALL, Colour, Theme, mix
from splitviz.story import between
from splitviz.words.table import Words

_THINNEST_BRANCH, _BRANCH_FOR_ALL = 3, 11  # a branch is wider by its share of the rows
_ANSWER_RISE, _RING = 22, 30
_NAME_LEADING, _NAME_DISTANCE, _UNDER_NAME, _POINTER_DOT = 36, 70, 6, 12


def branch_colour(theme: Theme) -> Colour:
    return mix(theme.rule, theme.quiet, 0.3)


class TreeDiagram:
    def __init__(
        self,
        page: Page,
        box: Box,
        tree: Tree,
        words: Words,
        colour: NodeColour | None = None,
        *,
        detailed: bool = False,
    ) -> None:
        """A `detailed` tree names its leaves, and gives impurities where there is room."""
        colour = colour or partial(plain_colour, page.theme)
        self.tree, self._box, self._words, self._colour = tree, box, words, colour
        names = leaf_tags(tree) if detailed else {}
        self._layout = layout = TreeLayout.fitting(page, box, tree, words, names)
        self.boxes = layout.boxes
        self._skeletons = {
            node_id: Skeleton(room, tree, colour, tree.nodes[node_id])
            for node_id, room in layout.folds.items()
        }
        self._folded_tags: list[tuple[str, Point]] = []
        dot = min((skeleton.dot for skeleton in self._skeletons.values()), default=0)
        for node_id, skeleton in self._skeletons.items():
            skeleton.dot = dot
            skeleton.places[node_id] = self.boxes[node_id].x, self.boxes[node_id].bottom
            if layout.tags_leaves_under(skeleton.root):
                self._folded_tags += [
                    (names[at], place) for at, place in skeleton.places.items() if at in names
                ]
        self._branches = {node_id: self._branch(tree.nodes[node_id]) for node_id in self.boxes if node_id}

    def place(self, node: Node) -> Point:
        """The middle of a node's card, or its dot in a skeleton."""
        if node.id in self.boxes:
            return self.boxes[node.id].x, self.boxes[node.id].y
        return self._skeletons[self.tree.lineage(node)[self._layout.top.depth].id].places[node.id]

    def _branch(self, child: Node) -> Floats:
        parent = self.tree.nodes[child.parent or 0]
        if child.id not in self.boxes:
            start = (
                self._skeletons[parent.id].places[parent.id]
                if parent.id in self.boxes
                else self.place(parent)
            )
            return np.linspace(start, self.place(child), BEND_POINTS)
        above, below = self.boxes[parent.id], self.boxes[child.id]
        return bend((above.x, above.bottom), (below.x, below.top))

    def branch(self, child: Node) -> Floats:
        """The way from a node's parent down to it."""
        return self._branches[child.id] if child.id in self._branches else self._branch(child)

    def draw(self, pen: Pen, opened: Opened = all_open, opacity: Callable[[Node], float] = all_open) -> None:
        if not pen:
            return
        waiting = [(self.tree.root, 1.0)]
        for node, arrived in waiting:
            t = opened(node) if node.split else 0.0
            if t and node.id in self._skeletons:
                self._skeletons[node.id].draw(pen.fade(opacity(node)), opened)
            elif t and node.split:
                for child, answer in zip(
                    self.tree.children(node), self._words.rule(node.split.question).answers, strict=True
                ):
                    self._draw_branch(pen.fade(opacity(child)), child, answer, t)
                    waiting.append((child, between(t, 0.5, 1)))
            if card_pen := pen.fade(arrived * opacity(node)):
                self._layout.cards[node.id].draw(card_pen, self.boxes[node.id], self._colour(node), t)
        for tag, (x, y) in self._folded_tags:
            pen.text(tag, x, y + TAG_HEIGHT, SMALL, bold=True, align="center", role="tag")

    def draw_outline(self, pen: Pen) -> None:
        """Faint places for the nodes to come."""
        faint = mix(pen.theme.background, pen.theme.rule, 0.7)
        for node_id, branch in self._branches.items() if pen else ():
            pen.line(branch, faint, Stroke.THIN, dashed=True)
            pen.rect(
                self.boxes[node_id].inset(Stroke.THIN), None, Radius.NODE, edge=faint, edge_width=Stroke.THIN
            )

    def _draw_branch(self, pen: Pen, child: Node, answer: str, t: float) -> None:
        theme, path, zoom = pen.theme, self.branch(child), self._layout.zoom
        rows_at = self._words.dataset.rows_at
        width = _THINNEST_BRANCH + _BRANCH_FOR_ALL * rows_at(child).n / rows_at(self.tree.root).n
        pen.line(path[: round(len(path) * between(t, 0, 0.7))], branch_colour(theme), width)
        box, is_left = self.boxes[child.id], path[-1, 0] < path[0, 0]
        x, y = box.x + (-ANSWER_ASIDE if is_left else ANSWER_ASIDE), box.top - _ANSWER_RISE * zoom
        pen.fade(between(t, 0.5, 1)).text(
            answer, x, y, SMALL * zoom, theme.quiet, align="right" if is_left else "left", role="answer"
        )

    def light(self, pen: Pen, node: Node, colour: Colour | None = None) -> None:
        """Outline a node."""
        if node.id in self.boxes:
            highlight(pen, self.boxes[node.id], colour)
        else:
            pen.dots(self.place(node), None, _RING, edge=colour, edge_width=Stroke.EDGE)

    def name(self, pen: Pen, node: Node, name: str) -> None:
        """Point at the root or one of its children from the empty corner beside the root."""
        if not pen or node.id not in self.boxes:
            return
        root, target, lines = self.boxes[0], self.boxes[node.id], pen.type.write(name).split()
        width = pen.type.widest(lines, BODY, True)
        rooms = {-1: root.left - self._box.left, 1: self._box.right - root.right}
        side = -1 if target.x <= root.x else 1
        side = side if rooms[side] > width + Space.L else -side
        if rooms[side] <= width + Space.L:
            return
        edge, corner = (
            (root.right, target.right - Space.L) if side > 0 else (root.left, target.left + Space.L)
        )
        x = edge + side * (
            width / 2 + min(rooms[side] - width, max(_NAME_DISTANCE, side * (corner - edge) - width / 2))
        )
        pen.lines(lines, x, root.y, _NAME_LEADING, bold=True, align="center", role="part")
        if node.id:
            pointer = [(x, root.y + _NAME_LEADING * len(lines) / 2 + _UNDER_NAME), (corner, target.top)]
        else:
            pointer = [(x - side * (width / 2 + Space.S), root.y), (edge, root.y)]
        pen.line(pointer, pen.theme.text, Stroke.LIGHT)
        pen.dots(pointer[1], pen.theme.text, _POINTER_DOT)

    def trace(self, pen: Pen, nodes: Collection[Node], progress: float = 1.0) -> None:
        """Draw the branch down to each node in bold. The root has none."""
        for node in nodes:
            if node.parent is not None:
                path = self.branch(node)
                pen.line(path[: round(len(path) * progress)], pen.theme.text, Stroke.BOLD, role="trace")
