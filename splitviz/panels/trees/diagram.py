"""A tree as cards joined by branches, with any folded part as a skeleton beneath them."""

from collections.abc import Callable, Collection, Iterator, Sequence
from copy import copy
from functools import partial

import numpy as np

from splitviz.engine import Node, Tree
from splitviz.engine.arrays import Floats
from splitviz.panels.cards.card import highlight
from splitviz.panels.trees.fitting import fitting_layout
from splitviz.panels.trees.layout import LABEL_LINE, TAG_HEIGHT, Setting, leaf_tags
from splitviz.panels.trees.skeleton import NodeColour, Opened, Skeleton, all_open, plain_colour
from splitviz.stage.colour import Colour, mix
from splitviz.stage.geometry import BEND_POINTS, Box, Point, bend
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import BODY, SMALL, Theme
from splitviz.story import between
from splitviz.words.table import Words

Opacity = Callable[[Node], float]
_THINNEST_BRANCH, _BRANCH_FOR_ALL = 3, 11  # a branch is wider by its share of the rows
_RING, _TRAIL_MIDDLE, _UNDER_TRAIL = 30, 18, 40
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
        self.tree, self._box, self._words = tree, box, words
        self._colour = colour or partial(plain_colour, page.theme)
        self._setting = Setting(page, box, tree, words, leaf_tags(tree) if detailed else {})
        self._lay_out(tree.root)

    def around(self, focus: Node) -> "TreeDiagram":
        """A view that has a node and its children in words. It may start below the root."""
        if self.spells_out(focus):
            return self
        moved = copy(self)
        moved._lay_out(focus)
        return moved

    def _lay_out(self, focus: Node) -> None:
        tree, names, colour = self.tree, self._setting.tags, self._colour
        self.layout = layout = fitting_layout(self._setting, focus)
        self.boxes, self.top = layout.boxes, layout.part.top
        self._skeletons = {
            node_id: Skeleton(layout.fold(node_id), tree, colour, tree.nodes[node_id])
            for node_id in layout.folded
        }
        self._folded_tags: list[tuple[str, Node]] = []
        dot = min((skeleton.dot for skeleton in self._skeletons.values()), default=0)
        for node_id, skeleton in self._skeletons.items():
            skeleton.dot = dot
            skeleton.places[node_id] = self.boxes[node_id].x, self.boxes[node_id].bottom
            if layout.tags_leaves_under(skeleton.root):
                self._folded_tags += [(names[at], tree.nodes[at]) for at in skeleton.places if at in names]
        self._branches = {
            node_id: self._branch(tree.nodes[node_id]) for node_id in self.boxes if node_id != self.top.id
        }
        trails = self._words.trails(tree, self.top) or [""]
        self._trail = self._setting.page.type.first_fitting(trails, self._box.width, SMALL)

    def spells_out(self, node: Node) -> bool:
        """Whether a node and its children are all in words."""
        return all(each.id in self.boxes for each in (node, *self.tree.children(self.tree.nodes[node.id])))

    def place(self, node: Node) -> Point:
        """The middle of a node's card, or its dot in a skeleton. One out of view is over the top card."""
        if node.id in self.boxes:
            return self.boxes[node.id].x, self.boxes[node.id].y
        for above in self.tree.lineage(node):
            if above.id in self._skeletons:
                return self._skeletons[above.id].places[node.id]
        return self.boxes[self.top.id].x, self._box.top + _UNDER_TRAIL

    def _branch(self, child: Node) -> Floats:
        parent = self.tree.nodes[child.parent or 0]
        if child.id in self.boxes and parent.id in self.boxes:
            above, below = self.boxes[parent.id], self.boxes[child.id]
            return bend((above.x, above.bottom), (below.x, below.top - self.layout.label_height(child.id)))
        start, end = self.place(parent), self.place(child)
        if parent.id in self._skeletons:
            start = self._skeletons[parent.id].places[parent.id]
        if child.id in self.boxes:
            end = self.boxes[child.id].x, self.boxes[child.id].top
        return np.linspace(start, end, BEND_POINTS)

    def branch(self, child: Node) -> Floats:
        """The way from a node's parent down to it, as far as its label."""
        return self._branches[child.id] if child.id in self._branches else self._branch(child)

    def branch_width(self, child: Node) -> float:
        rows_at = self._words.dataset.rows_at
        return _THINNEST_BRANCH + _BRANCH_FOR_ALL * rows_at(child).n / rows_at(self.tree.root).n

    def grown(self, opened: Opened) -> Iterator[tuple[Node, float, float]]:
        """Each node that has a card so far, with how far it has come in, and how far it has split."""
        waiting = [(self.top, 1.0)]
        for node, arrived in waiting:
            t = opened(node) if node.split else 0.0
            yield node, arrived, t
            if t and node.id not in self._skeletons:
                waiting += [(child, between(t, 0.5, 1)) for child in self.tree.children(node)]

    def draw(self, pen: Pen, opened: Opened = all_open, opacity: Opacity = all_open) -> None:
        if not pen:
            return
        if self._trail:
            self._draw_trail(pen)
        for node, arrived, t in self.grown(opened):
            if t and node.id in self._skeletons:
                self._skeletons[node.id].draw(pen.fade(opacity(node)), opened)
            elif t:
                for child in self.tree.children(node):
                    self._draw_branch(pen.fade(opacity(child)), child, t)
            if card_pen := pen.fade(arrived * opacity(node)):
                self.layout.cards[node.id].draw(card_pen, self.boxes[node.id], self._colour(node), t)
        for tag, leaf in self._folded_tags:
            (x, y), arrived = self.place(leaf), min(map(opened, self.tree.lineage(leaf)[:-1]))
            pen.fade(between(arrived, 0.8, 1)).text(
                tag, x, y + TAG_HEIGHT, SMALL, bold=True, align="center", role="tag"
            )

    def _draw_trail(self, pen: Pen) -> None:
        box, width = self._box, min(pen.type.width(self._trail, SMALL), self._box.width)
        x = Box.around(self.boxes[self.top.id].x, box.y, width, 0).moved_into(box).x
        y = box.top + _TRAIL_MIDDLE
        pen.text(self._trail, x, y, SMALL, pen.theme.quiet, align="center", width=box.width, role="trail")
        pen.line(self.branch(self.top)[[0, -1]], branch_colour(pen.theme), Stroke.STRONG, dashed=True)

    def draw_outline(self, pen: Pen) -> None:
        """Faint places for the nodes to come."""
        faint = mix(pen.theme.background, pen.theme.rule, 0.7)
        for node_id, branch in self._branches.items() if pen else ():
            pen.line(branch, faint, Stroke.THIN, dashed=True)
            pen.rect(
                self.boxes[node_id].inset(Stroke.THIN), None, Radius.NODE, edge=faint, edge_width=Stroke.THIN
            )

    def _draw_branch(self, pen: Pen, child: Node, t: float) -> None:
        path, zoom, box = self.branch(child), self.layout.zoom, self.boxes[child.id]
        pen.line(
            path[: round(len(path) * between(t, 0, 0.7))], branch_colour(pen.theme), self.branch_width(child)
        )
        y = box.top - (self.layout.label_height(child.id) + Space.XS) / 2
        pen.fade(between(t, 0.5, 1)).lines(
            self.layout.labels[child.id],
            box.x,
            y,
            zoom * LABEL_LINE,
            size=zoom * SMALL,
            align="center",
            role="answer",
        )

    def light(self, pen: Pen, node: Node, colour: Colour | None = None) -> None:
        """Outline a node, if it is in view."""
        if node.id in self.boxes:
            highlight(pen, self.boxes[node.id], colour)
        elif self.top in self.tree.lineage(node):
            pen.dots(self.place(node), None, _RING, edge=colour, edge_width=Stroke.EDGE)

    def name(self, pen: Pen, node: Node, name: str) -> None:
        """Point at the root or one of its children from the empty corner beside the root."""
        if not pen or self.top.id or node.id not in self.boxes:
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

    def trace_in_turn(self, pen: Pen, nodes: Sequence[Node], position: float) -> None:
        """At a `position` of 1.5, the first branch is traced and half of the second."""
        for turn, node in enumerate(nodes):
            self.trace(pen, [node], between(position, turn, turn + 1))
