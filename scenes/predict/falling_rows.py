"""Every drawn row running down a tree diagram, to land in a heap under its leaf."""

from itertools import pairwise

import numpy as np

from splitviz.engine.arrays import Floats
from splitviz.panels.plots.piles import pile, pile_pitch
from splitviz.panels.plots.scatter import Scatter
from splitviz.panels.trees.diagram import TreeDiagram
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen

_JOURNEY = 0.4  # the share of the whole fall that one row is under way
_STATIONS = 48
_HEAP_SHARE, _WIDEST_HEAP = 0.86, 0.22  # of the way to the next leaf, and of the floor
_WIDEST_PITCH, _DOT_SHARE, _SMALLEST_DOT = 26, 0.9, 7


class FallingRows:
    def __init__(self, diagram: TreeDiagram, view: Scatter, floor: Box) -> None:
        self._view, tree = view, diagram.tree
        self._cards = np.array(list(diagram.boxes.values())).T
        leaf_ids = tree.apply(view.x)
        centres = [diagram.place(leaf)[0] for leaf in tree.leaves]
        width = min(
            [_HEAP_SHARE * (right - left) for left, right in pairwise(centres)] + [_WIDEST_HEAP * floor.width]
        )
        self._pitch = min(
            pile_pitch(int(np.bincount(leaf_ids).max(initial=1)), width, floor.height), _WIDEST_PITCH
        )
        self._ways = np.empty((len(leaf_ids), _STATIONS, 2))
        for leaf, x in zip(tree.leaves, centres, strict=True):
            if (members := leaf_ids == leaf.id).any():
                way = [
                    diagram.place(tree.root),
                    *(spot for node in tree.lineage(leaf)[1:] for spot in diagram.branch(node)),
                ]
                self._ways[members] = _evenly(np.array([*way, (x, floor.top)]))
                self._ways[members, -1] = pile(
                    Box.around(x, floor.y, width, floor.height), view.y[members], self._pitch
                )
        # Those bound for the bottom of a heap set off first, so that heaps build upward.
        self._starts = np.empty(len(leaf_ids))
        for leaf_id in np.unique(leaf_ids):
            rows = np.flatnonzero(leaf_ids == leaf_id)
            order = np.lexsort((self._ways[rows, -1, 0], -self._ways[rows, -1, 1]))
            self._starts[rows[order]] = (np.arange(len(rows)) + 0.5) / len(rows) * (1 - _JOURNEY)

    def draw(self, pen: Pen, progress: float) -> None:
        along = np.clip((progress - self._starts) / _JOURNEY, 0, 1) * (_STATIONS - 1)
        station = np.minimum(along.astype(np.intp), _STATIONS - 2)
        rows, beyond = np.arange(len(along)), (along - station)[:, None]
        spots = self._ways[rows, station] * (1 - beyond) + self._ways[rows, station + 1] * beyond
        left, top, right, bottom = self._cards
        behind = (
            (left < spots[:, :1]) & (spots[:, :1] < right) & (top < spots[:, 1:]) & (spots[:, 1:] < bottom)
        )
        self._view.draw_points(
            pen, (along > 0) & ~behind.any(axis=1), spots, size=max(_DOT_SHARE * self._pitch, _SMALLEST_DOT)
        )


def _evenly(way: Floats) -> Floats:
    """Stations at equal distances along a way. The last few are left for the drop into the heap."""
    distance = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(way, axis=0).T))])
    stops = np.linspace(0, distance[-1] * _STATIONS / (_STATIONS - 1), _STATIONS)
    return np.column_stack([np.interp(stops, distance, way[:, axis]) for axis in (0, 1)])
