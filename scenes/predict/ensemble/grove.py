"""The top of every tree of a model, side by side, and one row's way down each."""

from collections import defaultdict
from math import ceil, log2

import numpy as np

from splitviz.engine.arrays import Floats
from splitviz.panels.plots.piles import grid
from splitviz.stage.colour import mix
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import SMALL
from splitviz.text.messages import message, plural

from .lesson import EnsembleLesson, Way

_MOST_TREES = 600
_NOTE = 44  # its height, under the trees
_TWIG, _FEWEST_LEVELS, _MOST_LEVELS = 6, 2, 6  # the least width that the lowest nodes get
_MARGIN, _ROOMY_CELL = 0.1, 110
_DOT_SHARE, _SMALLEST_DOT, _LARGEST_DOT = 0.14, 8, 20


class Grove:
    """Lines are held in shares of the whole, so that it can be drawn in any box."""

    def __init__(self, box: Box, lesson: EnsembleLesson) -> None:
        self._lesson = lesson
        ways = lesson.ways[: _MOST_TREES - _MOST_TREES % lesson.columns]
        self._shape = columns, rows = grid(box, len(ways), lesson.columns)
        cell = min(box.width / columns, box.height / rows)
        deepest = max(way.tree.depth for way in ways)
        self._levels = max(min(max(min(int(log2(cell / _TWIG)), _MOST_LEVELS), _FEWEST_LEVELS), deepest), 1)
        self._stroke = Stroke.THIN if cell >= _ROOMY_CELL else Stroke.FINE
        self._dot = min(max(_DOT_SHARE * cell, _SMALLEST_DOT), _LARGEST_DOT)
        lines: dict[int, list[tuple[float, ...]]] = defaultdict(list)
        trails = []
        for way in ways:
            places = self._places(way)
            lines[lesson.column_of(way)] += [
                (*places[parent], *place)
                for node_id, place in places.items()
                if (parent := way.tree.nodes[node_id].parent) is not None
            ]
            trails.append([places[way.nodes[min(depth, way.length)].id] for depth in range(self._levels + 1)])
        self._lines = {column: np.reshape(own, (-1, 2, 2)) for column, own in lines.items()}
        self._trails = np.array(trails)
        self._note = ""
        if len(ways) < len(lesson.ways):
            self._note = plural("the top of the first {n} tree", "the tops of the first {n} trees", len(ways))
        elif deepest > self._levels:
            self._note = message("only the top of each tree is drawn")

    def _places(self, way: Way) -> dict[int, tuple[float, float]]:
        """By node id. Each level has half the reach of the one above."""
        columns, rows = self._shape
        row, column = divmod(way.index, columns)
        tree, inner = way.tree, 1 - 2 * _MARGIN
        drop = (inner - _MARGIN) / rows / self._levels
        places, waiting = {0: ((column + 0.5) / columns, (row + 1.5 * _MARGIN) / rows)}, [tree.root]
        for node in waiting:
            if node.split and node.depth < self._levels:
                (x, y), reach = places[node.id], inner / columns / 2 ** (node.depth + 2)
                for child, side in zip(tree.children(node), (-1, 1), strict=True):
                    places[child.id] = x + side * reach, y + drop
                    waiting.append(child)
        return places

    def draw(self, pen: Pen, box: Box, planted: float, fallen: float) -> None:
        """The trees come from the top down as they are `planted`. The row has `fallen` part of its way."""
        if not pen:
            return
        theme, columns = pen.theme, self._lesson.columns
        pen.text(self._note, box.right, box.bottom - Space.L, SMALL, theme.quiet, align="right")
        box = box.trim(bottom=_NOTE if self._note else 0)

        def placed(shares: Floats) -> Floats:
            return np.asarray(shares * (box.width, box.height) + (box.left, box.top))

        for column, lines in self._lines.items():
            colour = theme.group(column) if columns > 1 else theme.quiet
            ends = placed(lines[lines[:, 1, 1] <= planted])
            faint = mix(colour, theme.background, 0.5 * min(4 * fallen, 1))
            pen.segments(ends[:, 0], ends[:, 1], faint, self._stroke, role="grove")
        if fallen:
            self._draw_trails(pen.fade(min(8 * fallen, 1)), placed(self._trails), fallen * self._levels)
        for column in range(columns):
            roots = self._trails[column::columns, 0]
            colour, marker = (
                (theme.group(column), theme.marker(column)) if columns > 1 else (theme.quiet, "o")
            )
            pen.dots(placed(roots[roots[:, 1] <= planted]), colour, self._dot, marker, role="roots")

    def _draw_trails(self, pen: Pen, trails: Floats, depth: float) -> None:
        starts, ends = trails[:, :-1], trails[:, 1:]
        reached = starts + np.clip(depth - np.arange(self._levels), 0, 1)[:, None] * (ends - starts)
        begun = ceil(depth)
        pen.segments(starts[:, :begun], reached[:, :begun], pen.theme.text, 2 * self._stroke, role="trails")
        ink, ground = pen.theme.text, pen.theme.background
        pen.dots(reached[:, begun - 1], ground, 0.8 * self._dot, "s", edge=ink, edge_width=1.5 * self._stroke)
