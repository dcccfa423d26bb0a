"""Each tree's vote as a tile, shared among the classes. Sorted, a class's part of the whole is its chance."""

import numpy as np

from splitviz.engine.arrays import Floats
from splitviz.panels.plots.piles import grid
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Stroke
from splitviz.story import Moment

from .lesson import EnsembleLesson
from .terms import MAKING_ROOM

_FILLED, _MARKER_SHARE, _LEAST_MARKER, _LARGEST_MARKER = 0.86, 0.45, 7, 40  # of a cell, and of a tile
_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


def _tiling(box: Box, count: int) -> Floats:
    """The left, top, width and height of each tile."""
    columns, rows = grid(box, count)
    cell = np.array([box.width / columns, box.height / rows])
    size = cell - (1 - _FILLED) * cell.min()
    corners = np.column_stack(np.divmod(np.arange(count), columns)[::-1]) * cell + (cell - size) / 2
    return np.hstack([corners + np.array(box[:2]), np.tile(size, (count, 1))])


class VoteTiles:
    """They fill the `wide` box tree by tree, then make room for the cards, and are sorted."""

    def __init__(self, wide: Box, box: Box, lesson: EnsembleLesson) -> None:
        count, ranked = len(lesson.ways), np.argsort(-lesson.chances, kind="stable")
        self._classes, self._shares = ranked.tolist(), lesson.shares[:, ranked]
        self._starts = self._shares.cumsum(axis=1) - self._shares
        places = np.argsort(np.lexsort(-self._shares.T[::-1]))
        self._first, self._sorted = _tiling(wide, count), _tiling(box, count)[places]
        self._followed = [way.index for way in lesson.shown]

    def draw(self, pen: Pen, now: Moment) -> None:
        if not (pen := pen.fade(now.shown("answers"))):
            return
        tiles = self._first + now.eased("average", *MAKING_ROOM) * (self._sorted - self._first)
        count, corners, (width, height) = len(tiles), tiles[:, :2], tiles[0, 2:].tolist()
        is_in = np.arange(count) < count * now.progress("answers")
        is_in[self._followed] = True
        waiting = corners[~is_in, None] + _CORNERS * (width, height)
        pen.quads(waiting, [pen.theme.rule] * len(waiting))
        marker = min(_MARKER_SHARE * min(width, height), _LARGEST_MARKER)
        for place, label in enumerate(self._classes):
            own = is_in & (self._shares[:, place] > 0)
            sizes = np.column_stack([width * self._shares[own, place], np.full(own.sum(), height)])
            starts = corners[own] + np.outer(self._starts[own, place], (width, 0))
            colour, ground = pen.theme.group(label), pen.theme.background
            pen.quads(starts[:, None] + _CORNERS * sizes[:, None], [colour] * len(sizes), role="votes")
            if marker >= _LEAST_MARKER:
                middles = (starts + sizes / 2)[sizes[:, 0] >= 1.4 * marker]
                pen.dots(
                    middles, ground, marker, pen.theme.marker(label), edge=ground, edge_width=Stroke.HAIR
                )
