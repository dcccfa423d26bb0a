"""Boxes on the page. A unit is a pixel at 1080p; y runs down from the top."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from splitviz.engine.arrays import Floats
from splitviz.stage.scale import Space

Point = tuple[float, float]
_LARGEST_SHARE = 20  # a larger size is a length


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Box":
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.left + across, self.top + down, self.right - across, self.bottom - down)

    def trim(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        return Box(self.left + left, self.top + top, self.right - right, self.bottom - bottom)

    def columns(self, *widths: float, gap: float = Space.XXL) -> list["Box"]:
        """Side by side. A width over 20 is in units; smaller ones share what is left, in proportion."""
        return [Box(a, self.top, b, self.bottom) for a, b in _divide(self.left, self.right, widths, gap)]

    def rows(self, *heights: float, gap: float = Space.XXL) -> list["Box"]:
        """Top to bottom, sized as `columns` are."""
        return [Box(self.left, a, self.right, b) for a, b in _divide(self.top, self.bottom, heights, gap)]

    def equal_columns(self, count: int, gap: float = 0) -> list["Box"]:
        return self.columns(*[1] * count, gap=gap)

    def equal_rows(self, count: int, gap: float = 0) -> list["Box"]:
        return self.rows(*[1] * count, gap=gap)

    def toward(self, other: "Box", t: float) -> "Box":
        return Box(*(mine * (1 - t) + theirs * t for mine, theirs in zip(self, other, strict=True)))

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def moved_into(self, room: "Box") -> "Box":
        across = max(room.left - self.left, 0) + min(room.right - self.right, 0)
        down = max(room.top - self.top, 0) + min(room.bottom - self.bottom, 0)
        return Box(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def outline(self, radius: float = 0.0) -> Floats:
        """The corners, clockwise, rounded off if a radius is given."""
        radius = max(min(radius, self.width / 2, self.height / 2), 0)
        left, top, right, bottom = self.inset(radius)
        corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)], dtype=np.float64)
        return (corners[:, None] + radius * _CORNER_ARCS).reshape(-1, 2) if radius else corners


_ANGLES = np.pi * (1 + (np.arange(4)[:, None] + np.linspace(0, 1, 7)) / 2)
_CORNER_ARCS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=-1)


def _divide(start: float, end: float, sizes: Sequence[float], gap: float) -> list[Point]:
    spare = end - start - gap * (len(sizes) - 1) - sum(size for size in sizes if size > _LARGEST_SHARE)
    shares = sum(size for size in sizes if size <= _LARGEST_SHARE)
    parts = []
    for size in sizes:
        length = size if size > _LARGEST_SHARE else spare * size / shares
        parts.append((start, start + length))
        start += length + gap
    return parts


def spread(centres: Sequence[float], widths: Sequence[float], low: float, high: float) -> list[float]:
    """Move labels along a line, in their order, until none overlaps and all lie from `low` to `high`."""
    order = sorted(range(len(centres)), key=lambda index: centres[index])
    placed = list(centres)
    for index in order:
        placed[index] = max(placed[index], low + widths[index] / 2)
        low = placed[index] + widths[index] / 2
    for index in reversed(order):
        placed[index] = min(placed[index], high - widths[index] / 2)
        high = placed[index] - widths[index] / 2
    return placed


BEND_POINTS = 25


def bend(start: Point, end: Point) -> Floats:
    """A tree's branch: a cubic that leaves and arrives straight down."""
    t = np.linspace(0, 1, BEND_POINTS)
    shares = np.column_stack([t * t * (3 - 2 * t), 1.5 * t * (1 - t) + t**3])
    return np.asarray(np.array(start) + shares * np.subtract(end, start))
