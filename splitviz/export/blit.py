"""Turn moments into pixels, redrawing only the artists near something that changed."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from splitviz.lesson.projector import Projector
from splitviz.stage.cached import agg_canvas
from splitviz.stage.colour import channels
from splitviz.stage.marks import Mark
from splitviz.stage.settings import own_settings
from splitviz.stage.stage import DPI, Shown, Stage
from splitviz.story import Moment

Pixels = NDArray[np.uint8]  # rows of RGBA
Patch = tuple[slice, slice]  # some rows, and some columns
TILE = 16


class Retoucher:
    """`pixels` always equals a full redraw of the last marks shown."""

    def __init__(self, stage: Stage) -> None:
        self._stage, (width, height) = stage, stage.size
        # Artists are drawn whole on a scratch canvas, since clipping them would alter their smoothed edges.
        self._renderer = agg_canvas(width, height, DPI)
        self._scratch = np.asarray(self._renderer.buffer_rgba()).view(np.uint32)[..., 0]
        (self._background,) = np.array([*channels(stage.background), 255], dtype=np.uint8).view(np.uint32)
        self.pixels: Pixels = np.empty((height, width, 4), dtype=np.uint8)
        self._frame = self.pixels.view(np.uint32)[..., 0]
        self._tiles = (math.ceil(height / TILE), math.ceil(width / TILE))
        self._drawn: list[Shown] | None = None
        self._covers: dict[Shown, tuple[slice, slice]] = {}

    def show(self, marks: Sequence[Mark]) -> list[Patch]:
        """Returns the patches outside which nothing changed."""
        self._stage.show(marks)
        dirty = self._dirty_tiles(self._stage.shown)
        patches = list(_patches(dirty))
        for patch in patches:
            self._scratch[patch] = self._background
        with own_settings():
            for shown in self._stage.shown:
                if np.count_nonzero(dirty[self._covers[shown]]):  # several times quicker than `any`
                    shown.artist.draw(self._renderer)
        for patch in patches:
            self._frame[patch] = self._scratch[patch]
        return patches

    def _dirty_tiles(self, showing: Sequence[Shown]) -> NDArray[np.bool_]:
        before, drawn = self._covers, self._drawn
        self._covers = {shown: before.get(shown) or self._cover(shown) for shown in showing}
        self._drawn = list(showing)
        restacked = drawn is None or [s for s in drawn if s in self._covers] != [
            s for s in showing if s in before
        ]
        dirty = np.full(self._tiles, restacked)
        for shown in before.keys() ^ self._covers.keys():
            dirty[before.get(shown) or self._covers[shown]] = True
        return dirty

    def _cover(self, shown: Shown) -> tuple[slice, slice]:
        left, top, right, bottom = (edge * self._stage.scale for edge in shown.mark.bounds())
        return _tiles_between(top, bottom), _tiles_between(left, right)


class Blitter(Retoucher):
    """The same for the moments of a film."""

    def __init__(self, projector: Projector) -> None:
        super().__init__(projector.stage)
        self._projector = projector

    def draw(self, now: Moment) -> None:
        self.show(self._projector.marks(now))


def _tiles_between(start: float, end: float) -> slice:
    # Two pixels more each way, for smoothed edges and for snapping.
    return slice(max(int(start - 2) // TILE, 0), max(int(end + 2) // TILE + 1, 0))


def _patches(dirty: NDArray[np.bool_]) -> Iterator[Patch]:
    """The dirty tiles as a few rectangles of pixels."""
    changes = np.flatnonzero((dirty[1:] != dirty[:-1]).any(axis=1)) + 1
    for top, bottom in zip([0, *changes], [*changes, len(dirty)], strict=True):
        edges = np.flatnonzero(np.diff(dirty[top], prepend=False, append=False)) * TILE
        for left, right in edges.reshape(-1, 2):
            yield slice(top * TILE, bottom * TILE), slice(left, right)
