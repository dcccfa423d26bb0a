"""One tree of a model as lines and dots, with the row's way down it in bold."""

import numpy as np

from splitviz.engine import Node, Tree
from splitviz.panels.plots.scatter import SMALL_NEW_POINT, draw_new_point
from splitviz.panels.trees.skeleton import MOST_SKELETON_DROP, Skeleton
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import SMALL
from splitviz.story import between, smooth
from splitviz.text import counts
from splitviz.text.messages import message, plural
from splitviz.text.numbers import whole

from .lesson import Way

_MOST_SPLITS = 150  # that are drawn, besides those on the way
_NOTE, _DISC, _LEAST_DROP = 44, 42, 48  # of a level whose question is numbered
_OFF_THE_WAY = 0.55


def _drawn_part(way: Way) -> Tree:
    """The way, and as much of the top of the tree as can be made out."""
    tree, waiting = way.tree, [way.tree.root]
    splitting: set[int] = set()
    for node in waiting:
        if node.split and len(splitting) < _MOST_SPLITS:
            splitting.add(node.id)
            waiting += tree.children(node)
    splitting.update(node.id for node in way.nodes)
    return tree.keeping(lambda node: node.id in splitting)


class TracedTree:
    def __init__(self, page: Page, box: Box, way: Way) -> None:
        def colour(node: Node) -> Colour:
            return page.theme.group(int(node.group.prediction)) if node.group.counts else page.theme.quiet

        part, leaves, self._box = _drawn_part(way), way.tree.leaf_count, box
        room = box.trim(_DISC / 2, _DISC / 2, _DISC / 2, _NOTE + Space.L)
        room = room.inset(0, max(room.height - part.depth * MOST_SKELETON_DROP, 0) / 2)
        self._skeleton = Skeleton(room, part, colour)
        self._trail = np.array([self._skeleton.places[node.id] for node in way.nodes])
        self._is_numbered = room.height / part.depth >= _LEAST_DROP
        self._note = counts.leaves(leaves)
        if part.leaf_count < leaves:
            self._note = plural("{n} leaf, not all drawn", "{n} leaves, not all drawn", leaves)

    def draw(self, pen: Pen, position: float) -> None:
        """The row waits at a node for the first half of its question."""
        if not pen:
            return
        theme, box, trail = pen.theme, self._box, self._trail
        self._skeleton.draw(pen.fade(_OFF_THE_WAY))
        y, sides = box.bottom - Space.L, message("yes goes left")
        taken = pen.text(self._note, box.right, y, SMALL, theme.quiet, align="right")
        pen.text(sides, box.left, y, SMALL, theme.quiet, width=box.width - taken - Space.XXL)
        passed = min(int(position), len(trail) - 2)
        moved = smooth(between(position - passed, 0.5, 1))
        spot = trail[passed] + moved * (trail[passed + 1] - trail[passed])
        pen.line([*trail[: passed + 1], spot], theme.text, Stroke.HEAVY, role="trail")
        pen.dots(trail[: passed + 1], theme.text, 2 * Stroke.HEAVY, edge=theme.text)
        for depth, (x, y) in enumerate(trail[: passed + 1].tolist() if self._is_numbered else ()):
            left = pen.fade(between(position, depth + 0.7, depth + 1))
            left.dots((x, y), theme.background, _DISC, edge=theme.text, edge_width=Stroke.LIGHT)
            left.text(whole(depth + 1), x, y, SMALL, align="center")
        draw_new_point(pen, spot[0], spot[1], SMALL_NEW_POINT)
