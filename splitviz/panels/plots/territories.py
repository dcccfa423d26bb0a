"""Which class leads where on a map, for when there are more classes than colours."""

from math import ceil

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine.arrays import Floats, Ints, Mask
from splitviz.panels.plots.scatter import Scatter
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Stroke
from splitviz.stage.theme import MARKERS
from splitviz.text.messages import message

_EMBLEM, _SMALLEST_EMBLEM, _EMBLEM_TINT = 40, 24, 0.55
_FILLS_ROOM = 1.5  # an emblem's size over its distance from a border or a point
_MOST_TRIED = 150  # places for one emblem
_ACROSS, _DOWN = np.eye(2)


def needs_territories(dataset: Dataset) -> bool:
    return len(dataset.features) == 2 and len(dataset.classes) > len(MARKERS)


def territory_notices(dataset: Dataset) -> list[str]:
    notice = message("A large marker shows which class leads in its region.")
    return [notice] if needs_territories(dataset) else []


class Territories:
    """Borders between the classes, and a large pale copy of its marker in each piece that has room."""

    def __init__(self, view: Scatter, leaders: Ints) -> None:
        """`leaders` is a square of cells over the plot, each with the class that leads there."""
        area, count = view.plot.area, len(leaders)
        cell, corner = np.array([area.width, area.height]) / count, np.array([area.left, area.top])
        beside = np.argwhere(leaders[:, 1:] != leaders[:, :-1])[:, ::-1] + _ACROSS
        above = np.argwhere(leaders[1:] != leaders[:-1])[:, ::-1] + _DOWN
        self._starts = corner + cell * np.vstack([beside, above])
        self._ends = corner + cell * np.vstack([beside + _DOWN, above + _ACROSS])

        self._emblems: list[tuple[int, Floats, float]] = []
        rooms = _depths(leaders, ceil(_EMBLEM / cell.min())) * cell.min()
        for piece in _pieces(leaders, rooms >= _SMALLEST_EMBLEM / 2):
            rows, columns = piece[:: ceil(len(piece) / _MOST_TRIED)].T
            spots = corner + cell * (np.column_stack([columns, rows]) + 0.5)
            to_points = np.linalg.norm(spots[:, None] - view.spots, axis=2).min(axis=1) - view.size / 2
            clear = np.minimum(rooms[rows, columns], to_points)
            size = float(np.clip(_FILLS_ROOM * clear.max(), _SMALLEST_EMBLEM, _EMBLEM).round())
            self._emblems.append((int(leaders[rows[0], columns[0]]), spots[clear.argmax()], size))

    def draw_borders(self, pen: Pen) -> None:
        pen.segments(self._starts, self._ends, pen.theme.quiet, Stroke.FINE, role="borders")

    def draw_hollow_emblems(self, pen: Pen) -> None:
        """For a map whose points may be as large as an emblem."""
        theme = pen.theme
        for label, spot, size in self._emblems if pen else ():
            edge, marker = theme.legible(theme.group(label)), theme.marker(label)
            pen.dots(spot, None, size, marker, edge=edge, edge_width=Stroke.EDGE, role="emblem")

    def draw_emblems(self, pen: Pen) -> None:
        theme = pen.theme
        for label, spot, size in self._emblems if pen else ():
            fill, marker = theme.tint(theme.group(label), _EMBLEM_TINT), theme.marker(label)
            pen.dots(spot, fill, size, marker, edge=theme.text, edge_width=Stroke.FINE, role="emblem")


def _depths(leaders: Ints, most: int) -> Floats:
    """How many cells lie between each cell's middle and the nearest border or edge."""
    depths, inside = np.full(leaders.shape, 0.5), leaders
    for _ in range(most):
        for _ in range(2):  # down, then across
            padded = np.pad(inside, ((1, 1), (0, 0)), constant_values=-1)
            inside = np.where((padded[:-2] == inside) & (padded[2:] == inside), inside, -1).T
        depths += inside >= 0
    return depths


def _pieces(leaders: Ints, among: Mask) -> list[Ints]:
    """Of some cells, those of each unbroken piece of one class."""
    unseen = dict(zip(map(tuple, np.argwhere(among).tolist()), leaders[among].tolist(), strict=True))
    pieces = []
    while unseen:
        first, label = unseen.popitem()
        piece = [first]
        for row, column in piece:
            for near in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
                if unseen.get(near) == label:
                    del unseen[near]
                    piece.append(near)
        pieces.append(np.array(piece))
    return pieces
