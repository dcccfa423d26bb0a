"""Each tree's vote as a tile, shared among the classes. Sorted, a class's part of the whole is its chance."""

import numpy as np

from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Stroke
from splitviz.story import Moment

from .ensemble_lesson import EnsembleLesson
from .grove import grid

_FILLED, _MARKER_SHARE, _LEAST_MARKER, _LARGEST_MARKER = 0.86, 0.45, 7, 40  # of a cell, and of a tile
_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


class VoteTiles:
    def __init__(self, box: Box, lesson: EnsembleLesson) -> None:
        count, ranked = len(lesson.ways), np.argsort(-lesson.chances, kind="stable")
        columns, rows = grid(box, count)
        cell = np.array([box.width / columns, box.height / rows])
        self._size = cell - (1 - _FILLED) * cell.min()
        spots = np.column_stack(np.divmod(np.arange(count), columns)[::-1]) * cell
        self._homes = spots + (box.left, box.top) + (cell - self._size) / 2
        self._classes, self._shares = ranked.tolist(), lesson.shares[:, ranked]
        self._starts = self._shares.cumsum(axis=1) - self._shares
        self._sorted = self._homes[np.argsort(np.lexsort(-self._shares.T[::-1]))]
        self._followed = [way.index for way in lesson.shown]

    def draw(self, pen: Pen, now: Moment) -> None:
        if not (pen := pen.fade(now.shown("answers"))):
            return
        count, (width, height) = len(self._homes), self._size.tolist()
        corners = self._homes + now.eased("average", 0, 0.6) * (self._sorted - self._homes)
        is_in = np.arange(count) < count * now.progress("answers")
        is_in[self._followed] = True
        waiting = corners[~is_in, None] + _CORNERS * self._size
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
