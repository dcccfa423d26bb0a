"""A tree too large for cards: bare branches, with a heap of rows under every leaf."""

from collections import defaultdict
from math import ceil, sqrt

import numpy as np

from splitviz.engine import Node, Tree
from splitviz.engine.arrays import Floats
from splitviz.panels.cards.card import PILL_HEIGHT, PILL_PAD
from splitviz.panels.plots.piles import pile
from splitviz.panels.plots.row_dots import RowDots
from splitviz.panels.trees.diagram import branch_colour
from splitviz.panels.trees.skeleton import Opened, all_open
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box, Point
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import SMALL
from splitviz.story import between, lerp, smooth

_FLOOR_SHARE = 0.4  # of the height
_PITCHES = np.arange(26, 3.5, -0.25)
_APART, _DOT_SHARE = 0.4, 1.3  # the least gap between heaps, and a leaf's dot, in pitches
_SMALLEST_DOT, _LARGEST_DOT = 7, 22
_SMALLEST_GUIDED = 7  # closer guides would be a grey wash
_LABELLED_DROP, _LEAST_DROP, _UNDER_A_LABEL, _LABELLED_LEVELS = 54, 18, 32, 3
_LABEL_RISE = 28  # on the branch: at the node, an answer would pass for its question
_SLENDER = 3  # a heap is this much taller than wide, where its room allows


def _drops(height: float, depth: int) -> list[float]:
    """From each level to the next. The lower ones close up, so that the first few have room for labels."""
    if height < _LABELLED_DROP * depth:
        for labelled in range(min(_LABELLED_LEVELS, depth - 1), 0, -1):
            if (lower := (height - _LABELLED_DROP * labelled) / (depth - labelled)) >= _LEAST_DROP:
                return [*[_LABELLED_DROP] * labelled, *[lower] * (depth - labelled)]
    return [height / depth for _ in range(depth)]


class HeapedSkeleton:
    """A node is as wide as its heaps, and names its answer if that fits. It is drawn only if it `fits`."""

    def __init__(self, page: Page, box: Box, tree: Tree, dots: RowDots) -> None:
        self.tree, self.dots, self._box = tree, dots, box
        self._members = tree.rows_by_node(dots.x)
        self._floor = box._replace(top=box.bottom - _FLOOR_SHARE * box.height).trim(bottom=Space.S)
        sizes = np.array([len(self._members[leaf.id]) for leaf in tree.leaves])
        for self.pitch in _PITCHES.tolist():
            widths = self.pitch * (
                np.maximum(np.ceil(sizes / (self._floor.height // self.pitch)), 1) + _APART
            )
            if widths.sum() <= box.width:
                break
        self.fits = bool(widths.sum() <= box.width)
        if self.fits:
            spare = (box.width - widths.sum()) * np.sqrt(sizes + 1) / np.sqrt(sizes + 1).sum()
            self._lay_out(page, box.left + np.cumsum([0, *(widths + spare)]))

    def _lay_out(self, page: Page, edges: Floats) -> None:
        tree, words = self.tree, self.dots.words
        spans = {leaf.id: (edges[slot], edges[slot + 1]) for slot, leaf in enumerate(tree.leaves)}
        for node in reversed(tree.branches):
            spans[node.id] = spans[tree.children(node)[0].id][0], spans[tree.children(node)[-1].id][1]
        top = self._box.top + Space.L
        tallest = self.pitch * max(len(self._members[leaf.id]) for leaf in tree.leaves)
        self._floor = self._floor._replace(
            top=max(self._floor.top, self._floor.bottom - tallest - self.pitch)
        )
        drops = _drops(self._floor.top - PILL_HEIGHT - top, tree.depth)
        self._places: dict[int, Point] = {}
        self._heaps: dict[int, Floats] = {}
        self._labels: dict[int, tuple[str, Box]] = {}
        for node in tree.nodes.values():
            (left, right), rows = spans[node.id], self._members[node.id]
            x, y = self._places[node.id] = (left + right) / 2, top + sum(drops[: node.depth])
            columns = max(
                ceil(len(rows) / (self._floor.height // self.pitch)), round(sqrt(len(rows) / _SLENDER)), 1
            )
            width = min(columns * self.pitch, right - left - _APART * self.pitch) + Stroke.HAIR
            self._heaps[node.id] = pile(
                Box.around(x, self._floor.y, width, self._floor.height), self.dots.y[rows], self.pitch
            )
            has_height = (
                bool(node.id)
                and drops[node.depth - 1] >= _LABELLED_DROP
                and min(drops[: node.depth + 1]) >= _UNDER_A_LABEL
            )
            if (node.parent == 0 or node.parent in self._labels) and has_height:
                text = words.condition(tree, node).text
                if (width := page.type.width(text, SMALL) + PILL_PAD) <= right - left - Space.XS:
                    self._labels[node.id] = text, Box.around(x, y - _LABEL_RISE, width, PILL_HEIGHT - Space.S)

    def _grown(self, opened: Opened) -> list[tuple[Node, Point, float, float]]:
        """Each node so far, with its place, and how far it has come and has split."""
        grown = []
        waiting = [(self.tree.root, self._places[0], 1.0)]
        for node, (x, y), arrived in waiting:
            t = smooth(opened(node)) if node.split else 0.0
            grown.append((node, (x, y), arrived, t))
            for child in self.tree.children(node) if t else ():
                (x0, y0), (x1, y1) = self._places[node.id], self._places[child.id]
                waiting.append((child, (x + t * (x1 - x0), y + t * (y1 - y0)), t))
        return grown

    def place(self, node: Node) -> Point:
        return self._places[node.id]

    def spots(self, opened: Opened) -> Floats:
        spots = self._heaps[0].copy()
        for node, _, arrived, _ in self._grown(opened)[1:]:
            rows = self._members[node.id]
            spots[rows] = lerp(spots[rows], self._heaps[node.id], arrived)
        return spots

    def draw_frame(self, pen: Pen, opened: Opened = all_open) -> None:
        """All but the rows."""
        if not pen:
            return
        grown, theme, floor = self._grown(opened), pen.theme, self._floor
        places = {node.id: place for node, place, _, _ in grown}
        tips = [(node, place) for node, place, _, t in grown if not t]
        pen.fade(self.pitch >= _SMALLEST_GUIDED).segments(
            [place for _, place in tips], [(x, floor.bottom) for _, (x, _) in tips], theme.rule, Stroke.HAIR
        )
        pen.line(
            [(floor.left, floor.bottom + Stroke.THIN), (floor.right, floor.bottom + Stroke.THIN)],
            theme.rule,
            Stroke.THIN,
        )
        below = [node for node, _, _, _ in grown[1:]]
        pen.segments(
            [places[node.parent or 0] for node in below],
            [places[node.id] for node in below],
            theme.quiet,
            Stroke.THIN,
        )
        kinds: dict[tuple[Colour, str], list[Point]] = defaultdict(list)
        for node, place in tips:
            marker = theme.marker(int(node.group.prediction)) if node.group.counts else "o"
            kinds[self.dots.node_colour(node), marker].append(place)
        size = min(max(_DOT_SHARE * self.pitch, _SMALLEST_DOT), _LARGEST_DOT)
        for (colour, marker), points in kinds.items():
            pen.dots(points, colour, size, marker, edge_width=Stroke.HAIR, role="leaves")
        for node, _, arrived, t in grown:
            if node.id in self._labels:
                self._draw_label(pen.fade(between(arrived, 0.9, 1)), node, t)

    def _draw_label(self, pen: Pen, node: Node, opened: float) -> None:
        """A leaf's is edged in the colour of its prediction."""
        text, box = self._labels[node.id]
        edge = branch_colour(pen.theme) if opened else self.dots.node_colour(node)
        pen.rect(
            box, pen.theme.card, Radius.PILL, edge=edge, edge_width=lerp(Stroke.PLAIN, Stroke.HAIR, opened)
        )
        pen.text(text, box.x, box.y, SMALL, align="center", role="answer")

    def draw(self, pen: Pen, opened: Opened = all_open) -> None:
        if pen:
            self.draw_frame(pen, opened)
            self.dots.draw(pen, self.spots(opened), self.pitch)
