"""Where a label can lie on a plot without hiding a point."""

from collections.abc import Sequence

import numpy as np

from splitviz.engine.arrays import Floats
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box, Point
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Stroke

_STEP = 3  # between the places that are tried
_HEAD_LENGTH, _HEAD_WIDTH = 14, 12


def clear_box(centres: Box, width: float, height: float, obstacles: Floats, near: Point) -> Box | None:
    """The nearest box with its centre among `centres` that touches no obstacle. Those are boxes too."""
    xs, ys = (
        np.linspace(low, high, int(max(high - low, 0) / _STEP) + 1)
        for low, high in ((centres.left, centres.right), (centres.top, centres.bottom))
    )
    left, top, right, bottom = (obstacles + np.array([-width, -height, width, height]) / 2).T
    # Each obstacle rules out a rectangle of centres. Its corners are marked, and running sums fill it in.
    corners = np.zeros((len(ys) + 1, len(xs) + 1), dtype=np.int32)
    for rows, row_sign in ((ys.searchsorted(top, "right"), 1), (ys.searchsorted(bottom), -1)):
        for columns, sign in ((xs.searchsorted(left, "right"), 1), (xs.searchsorted(right), -1)):
            np.add.at(corners, (rows, columns), row_sign * sign)
    rows, columns = np.nonzero(corners.cumsum(axis=0).cumsum(axis=1)[:-1, :-1] == 0)
    if not len(rows):
        return None
    nearest = np.hypot((xs[columns] - near[0]) / 2, ys[rows] - near[1]).argmin()
    return Box.around(float(xs[columns[nearest]]), float(ys[rows[nearest]]), width, height)


def boxes_of(boxes: Sequence[Box]) -> Floats:
    return np.array(boxes, dtype=np.float64).reshape(-1, 4)


def draw_pointer(pen: Pen, label: Box, tip: Point, colour: Colour) -> None:
    """An arrow from under a label to what it names."""
    start, end = np.array([label.x, label.y]), np.array(tip)
    along = (end - start) / (np.hypot(*(end - start)) or 1)
    neck, aside = end - _HEAD_LENGTH * along, along[::-1] * (1, -1) * _HEAD_WIDTH / 2
    pen.line([start, neck], colour, Stroke.LIGHT, role="pointer")
    pen.polygon([end, neck + aside, neck - aside], colour, role="pointer")
