"""The parts into which a question cuts a region of a plot."""

from typing import NamedTuple

from splitviz.engine import Question
from splitviz.panels.plots.plot import Plot
from splitviz.stage.geometry import Box, Point

Line = tuple[Point, Point]
_ROUNDING = 1e-9


class Parted(NamedTuple):
    """A region as a question divides it. A subset, or a gap, can give one answer several parts."""

    parts: list[tuple[Box, int]]  # in order along the axis, each with its answer
    lines: list[Line]  # between them


def parted(plot: Plot, region: Box, question: Question, is_upright: bool) -> Parted:
    """A cut `is_upright` if it asks about the feature that runs across."""
    area, parts = plot.area, []
    for start, end, answer in (plot.x if is_upright else plot.y).stretches(question):
        if is_upright:
            left, right = area.left + area.width * start, area.left + area.width * end
            box = region._replace(left=max(left, region.left), right=min(right, region.right))
        else:
            bottom, top = area.bottom - area.height * start, area.bottom - area.height * end
            box = region._replace(top=max(top, region.top), bottom=min(bottom, region.bottom))
        if min(box.width, box.height) > _ROUNDING:
            parts.append((box, answer))
    ends = [(box.left, box.top) if is_upright else (box.right, box.bottom) for box, _ in parts[1:]]
    starts = [(box.left, box.bottom) for box, _ in parts[1:]]
    return Parted(parts, list(zip(starts, ends, strict=True)))
