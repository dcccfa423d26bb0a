"""A scan's score against its threshold."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from splitviz.engine import Scan
from splitviz.engine.arrays import Floats, Ints
from splitviz.panels.plots.axis import Axis
from splitviz.panels.plots.plot import Plot
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import SMALL
from splitviz.words.common import NO_SPLIT

_MOST_CORNERS, _MOST_DOTS, _RUNS = 600, 100, 150
_STAR, _DOT = 34, 8
_LABEL_HEIGHT, _UNDER_STAR, _OVER_STAR, _ROOM_UNDER = 30, 33, 36, 50


def score_axis(title: str, scores: Iterable[float], headroom: float = 0.1) -> Axis:
    """From zero, unless that would flatten the curve."""
    values = list(scores)
    low, high = min(values), max(values)
    low = low - 0.5 * (high - low) if 0.6 * high < low < high * (1 - 1e-9) else 0.0
    return Axis(title, low, high + headroom * (high - low) or 1.0)


def star(pen: Pen, points: ArrayLike, size: float = _STAR) -> None:
    pen.dots(points, pen.theme.best, size, "*", role="best")


def up_to(path: Floats, x: float) -> Floats:
    """The part of a left-to-right path that lies before `x`."""
    count = int(np.searchsorted(path[:, 0], x, side="right"))
    if count in (0, len(path)):
        return path[:count]
    (x0, y0), (x1, y1) = path[count - 1], path[count]
    return np.vstack([path[:count], (x, y0 + (y1 - y0) * (x - x0) / (x1 - x0))])


def staircase(plot: Plot, scan: Scan, cuts: Ints) -> Floats:
    """The corners of a tread for each of these cuts, from the row before it to the row after."""
    edges = np.column_stack([scan.x[scan.n_left[cuts] - 1], scan.x[scan.n_left[cuts]]]).ravel()
    return plot.points(edges, np.repeat(scan.scores[cuts], 2))


class ScoreCurve:
    def __init__(self, plot: Plot, scan: Scan, stepped: bool = True) -> None:
        """Between two neighbouring rows every threshold scores alike, so midpoints give a staircase."""
        self.plot, self.scan = plot, scan
        kept = _outline(scan)
        self._dots = plot.points(scan.thresholds[kept], scan.scores[kept])
        self._path = staircase(plot, scan, kept) if stepped else self._dots

    def point(self, index: int) -> tuple[float, float]:
        return self.plot.x_at(self.scan.thresholds[index]), self.plot.y_at(self.scan.scores[index])

    def draw(
        self,
        pen: Pen,
        until: float = np.inf,
        colour: Colour | None = None,
        dots: bool = True,
        width: float = Stroke.PLAIN,
    ) -> None:
        """The curve as far as the page position `until`."""
        colour = colour or pen.theme.text
        pen.line(up_to(self._path, until), colour, width, role="curve")
        if dots and len(self.scan) <= _MOST_DOTS:
            pen.dots(
                self._dots[self._dots[:, 0] <= until + 1e-6],
                colour,
                _DOT,
                edge=colour,
                edge_width=0,
                role="tried",
            )

    def draw_best(self, pen: Pen, index: int) -> None:
        star(pen, self.point(index))

    def label_best(self, pen: Pen, index: int, label: str) -> None:
        """Under the star, where the curve never is; above it if there is no room."""
        (x, y), area = self.point(index), self.plot.area
        y += _UNDER_STAR if y + _ROOM_UNDER <= area.bottom else -_OVER_STAR
        box = Box.around(x, y, pen.type.width(label, SMALL, True) + Space.L, _LABEL_HEIGHT).moved_into(area)
        pen.rect(box.inset(Space.XS, 0), pen.theme.background, Radius.BLOCK)
        pen.text(label, box.x, box.y, SMALL, pen.theme.best, bold=True, align="center")


def draw_baseline(pen: Pen, plot: Plot, score: float) -> None:
    """A dashed line at the score with no split."""
    area, y = plot.area, plot.y_at(score)
    pen.line([(area.left, y), (area.right, y)], pen.theme.quiet, Stroke.THIN, dashed=True, role="no-split")


def label_baseline(pen: Pen, plot: Plot, score: float) -> None:
    """On a ground of its own, so that a threshold passes behind it."""
    right, y = plot.area.right, plot.y_at(score) - Space.XL
    left = right - pen.type.width(NO_SPLIT, SMALL) - Space.XS
    pen.rect(Box(left, y - _LABEL_HEIGHT / 2, right, y + _LABEL_HEIGHT / 2), pen.theme.background)
    pen.text(NO_SPLIT, right, y, SMALL, pen.theme.quiet, align="right")


def _outline(scan: Scan) -> Ints:
    """Every candidate, or the lowest and highest of each short run when there are more than can be seen."""
    if len(scan) <= _MOST_CORNERS:
        return np.arange(len(scan))
    starts = np.unique(
        np.searchsorted(scan.thresholds, np.linspace(scan.thresholds[0], scan.thresholds[-1], _RUNS))
    )
    starts = np.union1d(starts, np.linspace(0, len(scan) - 1, _RUNS).astype(np.intp))
    runs = zip(starts, np.split(scan.scores, starts[1:]), strict=True)
    return np.unique(
        [
            0,
            scan.best,
            len(scan) - 1,
            *(start + at for start, run in runs for at in (run.argmin(), run.argmax())),
        ]
    )
