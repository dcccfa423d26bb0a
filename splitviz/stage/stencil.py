"""The part of a page that some marks cover, and the outline of what they leave."""

from dataclasses import replace

import numpy as np
from matplotlib.figure import Figure
from matplotlib.path import Path
from numpy.typing import NDArray

from splitviz.engine.arrays import Floats
from splitviz.stage.cached import agg_canvas
from splitviz.stage.geometry import Box
from splitviz.stage.marks import Mark, Quads
from splitviz.stage.settings import own_settings
from splitviz.stage.stage import DPI, Stage

_FINENESS = 2  # pixels to a unit of the page
_HALF = 127.5
_SLACK = 1.02


class Stencil:
    """Marks are drawn and their outline is traced, which serves for any kind, however they overlap."""

    def __init__(self, stage: Stage) -> None:
        width, height = (round(side / stage.scale * _FINENESS) for side in stage.size)
        self._stage = Stage((width, height), _FINENESS, stage.background, ())
        self._renderer, self._scratch = agg_canvas(width, height, DPI), agg_canvas(width, height, DPI)
        self._axes = Figure().add_subplot()

    def cover(self, mark: Mark) -> None:
        with own_settings():
            self._stage.show([replace(mark, alpha=1)])[0].draw(self._renderer)

    def hides_itself(self, quads: Quads) -> bool:
        """Whether some of the quads lie on others, as the faces of a solid do."""
        self._scratch.clear()
        with own_settings():
            self._stage.show([replace(quads, alpha=1, edge_width=0)])[0].draw(self._scratch)
        x, y = (quads.points.array.reshape(-1, 4, 2) * _FINENESS).T
        areas = np.abs((x * np.roll(y, 1, axis=0) - y * np.roll(x, 1, axis=0)).sum(axis=0)) / 2
        cover, _ = _cover_in(np.asarray(self._scratch.buffer_rgba()), quads.bounds())
        return bool(areas.sum() > _SLACK * np.count_nonzero(cover))

    def uncovered(self, box: Box) -> Path | None:
        """A path round all of the box that is not covered, in units of the page. None if none of it is."""
        cover, corner = _cover_in(np.asarray(self._renderer.buffer_rgba()), box)
        rows, columns = (np.flatnonzero(cover.max(axis=axis, initial=0) > _HALF) for axis in (1, 0))
        if not len(rows):
            return None
        top, left = max(rows[0] - 1, 0), max(columns[0] - 1, 0)
        traced = self._axes.contourf(
            np.pad(cover[top : rows[-1] + 2, left : columns[-1] + 2], 1), [_HALF, 256]
        )
        (path,) = traced.get_paths()
        rings = np.split(np.asarray(path.vertices), np.flatnonzero(np.asarray(path.codes) == Path.MOVETO)[1:])
        traced.remove()
        holes = [(_corners(ring) + corner + (left, top) - 0.5) / _FINENESS for ring in rings]
        # The frame runs the other way round, which is what makes holes of them.
        outlines = [box.inset(-2 * _FINENESS).outline()[::-1], *holes]
        return Path.make_compound_path(*(Path([*ring, ring[0]], closed=True) for ring in outlines))


def _cover_in(canvas: NDArray[np.uint8], box: Box) -> tuple[NDArray[np.uint8], tuple[int, int]]:
    """The opacity of the pixels in and just around a box, and where the first of them is."""
    left, top, right, bottom = (max(round(edge * _FINENESS), 0) for edge in np.nan_to_num(box.inset(-1)))
    return canvas[top:bottom, left:right, 3], (left, top)


def _corners(ring: Floats) -> Floats:
    """A closed ring without the points that lie in line with their neighbours."""
    points = ring[:-1]
    before, after = points - np.roll(points, 1, axis=0), np.roll(points, -1, axis=0) - points
    return np.asarray(points[np.abs(before[:, 0] * after[:, 1] - before[:, 1] * after[:, 0]) > 1e-9])
