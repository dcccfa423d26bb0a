"""A tree as bare lines and dots, for when its shape matters more than its words."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from splitviz.engine import Node, Tree
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box, Point
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Stroke
from splitviz.stage.theme import Theme
from splitviz.story import between

Opened = Callable[[Node], float]  # how far a node has split, from 0 to 1
NodeColour = Callable[[Node], Colour]
MOST_SKELETON_DROP = 130
_DOT_SHARE, _SMALLEST_DOT, _SMALL_DOT, _LARGEST_DOT = 0.8, 5, 12, 26


def all_open(_: Node) -> float:
    return 1.0


def to_depth(depth: float) -> Opened:
    """Open level by level: at 2.5, the third level of splits is half way."""
    return lambda node: between(depth, node.depth, node.depth + 1)


def plain_colour(theme: Theme, node: Node) -> Colour:
    """A leaf's colour where there is no map to match."""
    return theme.group(int(node.group.prediction) if node.group.counts else 0)


class Slot(NamedTuple):
    """A node's centre, and the first and last of its leaves, counted in leaves from the left."""

    centre: float
    first: int
    last: int

    @property
    def width(self) -> float:
        """Of the widest card around its centre that stays over its own leaves."""
        return 2 * min(self.centre - self.first, self.last + 1 - self.centre)


def slots(tree: Tree, root: Node) -> dict[int, Slot]:
    nodes = list(tree.below(root))
    leaves = (node for node in nodes if not node.split)
    placed = {leaf.id: Slot(place + 0.5, place, place) for place, leaf in enumerate(leaves)}
    for node in reversed(nodes):
        if node.split:
            left, right = placed[node.split.children[0]], placed[node.split.children[-1]]
            placed[node.id] = Slot((left.centre + right.centre) / 2, left.first, right.last)
    return placed


class Skeleton:
    def __init__(self, box: Box, tree: Tree, colour: NodeColour, root: Node | None = None) -> None:
        self.tree, self.root = tree, root or tree.root
        self._nodes, self._colour = list(tree.below(self.root)), colour
        placed = slots(tree, self.root)
        pitch = box.width / (placed[self.root.id].last + 1)
        levels = tree.depth - self.root.depth  # of the whole tree, so that its folds line up
        drop = min(box.height / max(levels, 1), MOST_SKELETON_DROP)
        self.dot = min(max(min(pitch, drop) * _DOT_SHARE, _SMALLEST_DOT), _LARGEST_DOT)
        self.places: dict[int, Point] = {
            node.id: (
                box.left + pitch * placed[node.id].centre,
                box.top + drop * (node.depth - self.root.depth),
            )
            for node in self._nodes
        }

    @cached_property
    def _styles(self) -> dict[int, tuple[Colour, int]]:
        """Most skeletons belong to a layout that is only tried, and are never drawn."""
        return {
            node.id: (self._colour(node), int(node.group.prediction) if node.group.counts else 0)
            for node in self._nodes
        }

    def draw(self, pen: Pen, opened: Opened = all_open) -> None:
        """Children grow out of a node as it opens."""
        if not pen:
            return
        places, waiting = {self.root.id: self.places[self.root.id]}, [self.root]
        tips: dict[tuple[Colour, int], list[Point]] = defaultdict(list)
        starts: list[Point] = []
        ends: list[Point] = []
        for node in waiting:
            x, y = places[node.id]
            if not (node.split and (t := opened(node))):
                tips[self._styles[node.id]].append((x, y))
                continue
            home = self.places[node.id]
            for child in self.tree.children(node):
                end = self.places[child.id]
                places[child.id] = x + t * (end[0] - home[0]), y + t * (end[1] - home[1])
                starts.append((x, y))
                ends.append(places[child.id])
                waiting.append(child)
        pen.segments(starts, ends, pen.theme.quiet, Stroke.FINE if self.dot < _SMALL_DOT else Stroke.LIGHT)
        for (colour, label), points in tips.items():
            pen.dots(points, colour, self.dot, pen.theme.marker(label), edge_width=Stroke.HAIR, role="leaves")
