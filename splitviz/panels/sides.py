"""One feature against the target, parted by a threshold: each side's prediction and its errors."""

import numpy as np

from splitviz.engine import Candidate, Group
from splitviz.engine.arrays import Mask
from splitviz.panels.scatter import Scatter
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.theme import Colour, Theme, mix
from splitviz.story import lerp

SIDES = ("left", "right")


def side_style(theme: Theme, side: int, has_classes: bool) -> tuple[Colour | None, str]:
    """A side's colour and marker. With classes, colour is taken, so sides go by position and label alone."""
    return (None, "") if has_classes else (theme.group(side), theme.marker(side))


def draw_lane(pen: Pen, view: Scatter, left: float, right: float, group: Group, role: str = "") -> None:
    """Shade the lane of the class that a stretch of the feature predicts."""
    top, bottom = view.plot.up([group.prediction + 0.46, group.prediction - 0.46])
    pen.rect(Box(left, top, right, bottom), view.wash(group), role=role)


def draw_level(pen: Pen, view: Scatter, left: float, right: float, group: Group) -> None:
    """What a stretch of the feature predicts: a line, or a shaded lane."""
    if group.counts:
        draw_lane(pen, view, left, right, group)
    else:
        level = view.plot.y_at(group.prediction)
        pen.line([(left, level), (right, level)], pen.theme.group(0), 6, role="fit")


def draw_sticks(
    pen: Pen, view: Scatter, which: Mask, level: float, colour: Colour, grown: float = 1, role: str = ""
) -> None:
    """A residual from each point to the page height `level`."""
    tips = view.spots[which]
    feet = np.column_stack([tips[:, 0], tips[:, 1] * (1 - grown) + level * grown])
    crowded = len(view.spots) > 150
    if grown:
        pen.segments(
            tips, feet, pen.theme.tint(colour, 0.4 if crowded else 0.62), 1.5 if crowded else 2.5, role=role
        )


def draw_whole(pen: Pen, view: Scatter, group: Group, line: float = 1, sticks: float = 1) -> None:
    """One prediction for every row, its line and its sticks drawn so far."""
    area = view.plot.area
    end = lerp(area.left, area.right, line)
    if group.counts:
        draw_lane(pen, view, area.left, end, group, "all-mean")
    elif line:
        level = view.plot.y_at(group.prediction)
        draw_sticks(
            pen, view, np.ones(len(view.spots), dtype=bool), level, pen.theme.quiet, sticks, "all-sticks"
        )
        pen.line([(area.left, level), (end, level)], pen.theme.text, 6, role="all-mean")


def draw_sides(pen: Pen, view: Scatter, candidate: Candidate, line: float, sticks: float = 1) -> None:
    """Both sides of a candidate, meeting at the page position `line`. `sticks` is the residuals' opacity."""
    if not pen:
        return
    theme, area = pen.theme, view.plot.area
    goes_left = view.x[:, view.features[0]] <= candidate.threshold
    regions = area._replace(right=line), area._replace(left=line)
    sides = list(
        enumerate(
            zip(SIDES, (candidate.left, candidate.right), (goes_left, ~goes_left), regions, strict=True)
        )
    )
    if candidate.left.counts:
        for _, (name, group, _, region) in sides:
            draw_lane(pen, view, region.left, region.right, group, f"{name}-mean")
        return
    for side, (*_, region) in sides:
        pen.rect(region, theme.tint(theme.group(side), 0.08))
    for side, (name, group, members, region) in sides:
        level, colour = view.plot.y_at(group.prediction), theme.group(side)
        draw_sticks(pen.fade(sticks), view, members, level, colour, role=f"{name}-sticks")
        pen.line([(region.left, level), (region.right, level)], colour, 6, role=f"{name}-mean")


def draw_sided_points(pen: Pen, view: Scatter, candidate: Candidate, coloured: float = 1) -> None:
    """Points take their side's colour and shape, unless they have a class of their own."""
    if candidate.left.counts:
        view.draw_points(pen)
        return
    goes_left = view.x[:, view.features[0]] <= candidate.threshold
    for side, members in enumerate((goes_left, ~goes_left)):
        colour = mix(pen.theme.quiet, pen.theme.group(side), coloured)
        marker = pen.theme.marker(side if coloured > 0.5 else 0)
        pen.dots(view.spots[members], colour, view.size, marker, role=f"{SIDES[side]}-points")
