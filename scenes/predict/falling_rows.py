"""Every drawn row running down a tree diagram, to land in the heap under its leaf."""

import numpy as np

from splitviz.engine.arrays import Floats
from splitviz.panels.plots.row_dots import RowDots
from splitviz.panels.trees.diagram import TreeDiagram
from splitviz.panels.trees.heaps import Heaps
from splitviz.panels.trees.skeleton import all_open
from splitviz.stage.pen import Pen
from splitviz.story import lerp

_JOURNEY = 0.4  # the share of the whole fall that one row is under way
_STATIONS = 48


class FallingRows:
    """The diagram must start at the root."""

    def __init__(self, diagram: TreeDiagram, dots: RowDots, heaps: Heaps) -> None:
        self._dots, self._heaps, tree = dots, heaps, diagram.tree
        # A row passes behind each card, and the label over it.
        self._cards = np.array(
            [box.trim(top=-diagram.layout.label_height(node_id)) for node_id, box in diagram.boxes.items()]
        ).T
        leaf_ids, homes = tree.apply(dots.x), heaps.spots(all_open)
        self._ways = np.empty((len(dots), _STATIONS, 2))
        self._starts = np.empty(len(dots))
        for leaf_id in np.unique(leaf_ids).tolist():
            leaf, rows = tree.nodes[leaf_id], np.flatnonzero(leaf_ids == leaf_id)
            branches = (spot for node in tree.lineage(leaf)[1:] for spot in diagram.branch(node))
            way = [diagram.place(tree.root), *branches, (diagram.place(leaf)[0], heaps.floor.top)]
            self._ways[rows] = _evenly(np.array(way))
            # Those bound for the bottom of a heap set off first, so that heaps build upward.
            order = np.lexsort((homes[rows, 0], -homes[rows, 1]))
            self._starts[rows[order]] = (np.arange(len(rows)) + 0.5) / len(rows) * (1 - _JOURNEY)
        self._ways[:, -1] = homes

    def draw(self, pen: Pen, progress: float) -> None:
        if not progress:
            return
        along = np.clip((progress - self._starts) / _JOURNEY, 0, 1) * (_STATIONS - 1)
        station = np.minimum(along.astype(np.intp), _STATIONS - 2)
        rows, beyond = np.arange(len(along)), (along - station)[:, None]
        spots = lerp(self._ways[rows, station], self._ways[rows, station + 1], beyond)
        left, top, right, bottom = self._cards
        behind = (
            (left < spots[:, :1]) & (spots[:, :1] < right) & (top < spots[:, 1:]) & (spots[:, 1:] < bottom)
        )
        self._heaps.draw_grounds(pen.fade(min(4 * progress, 1)))
        self._dots.draw(pen, spots, self._heaps.pitch, (along > 0) & ~behind.any(axis=1))


def _evenly(way: Floats) -> Floats:
    """Stations at equal distances along a way. The last few are left for the drop into the heap."""
    distance = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(way, axis=0).T))])
    stops = np.linspace(0, distance[-1] * _STATIONS / (_STATIONS - 1), _STATIONS)
    return np.column_stack([np.interp(stops, distance, way[:, axis]) for axis in (0, 1)])
