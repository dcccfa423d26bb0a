"""What a stretch of one feature predicts: a line with its errors, or a class's shaded lane."""

import numpy as np

from splitviz.engine import Group
from splitviz.engine.arrays import Floats
from splitviz.panels.plots.scatter import Scatter
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Stroke
from splitviz.story import lerp

LANE_REACH = 0.46  # each way from its class; lanes are 1 apart
_MOST_UNCROWDED = 150


def draw_lane(pen: Pen, view: Scatter, left: float, right: float, group: Group, role: str = "") -> None:
    top, bottom = view.plot.up([group.prediction + LANE_REACH, group.prediction - LANE_REACH])
    pen.rect(Box(left, top, right, bottom), view.wash(group), role=role)


def draw_sticks(
    pen: Pen, view: Scatter, tips: Floats, ends: Floats | float, colour: Colour, role: str
) -> None:
    """A residual from each of some points to its page height in `ends`."""
    feet = np.column_stack(np.broadcast_arrays(tips[:, 0], ends))
    strength, width = (0.62, Stroke.LIGHT) if len(view.spots) <= _MOST_UNCROWDED else (0.4, Stroke.FINE)
    pen.segments(tips, feet, pen.theme.tint(colour, strength), width, role=role)


def draw_whole(pen: Pen, view: Scatter, group: Group, line: float = 1, sticks: float = 1) -> None:
    """One prediction for every row, its line and its sticks drawn so far."""
    area = view.plot.area
    end = lerp(area.left, area.right, line)
    if group.counts:
        draw_lane(pen, view, area.left, end, group, "all-mean")
    elif line:
        level = view.plot.y_at(group.prediction)
        if sticks:
            ends = lerp(view.spots[:, 1], level, sticks)
            draw_sticks(pen, view, view.spots, ends, pen.theme.quiet, "all-sticks")
        pen.line([(area.left, level), (end, level)], pen.theme.text, Stroke.HEAVY, role="all-mean")
