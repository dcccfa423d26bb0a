"""The points either side of a threshold: each side's prediction and its errors."""

from collections.abc import Sequence

import numpy as np

from splitviz.engine import Candidate, Group
from splitviz.engine.arrays import Mask
from splitviz.panels.plots.levels import draw_lane, draw_sticks
from splitviz.panels.plots.scatter import Scatter
from splitviz.stage.colour import Colour, mix
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Stroke
from splitviz.stage.theme import HEADING, Theme
from splitviz.text.messages import message
from splitviz.words.rules import Rule

_ROLES = ("left", "right")
_WASH = 0.08


def side_style(theme: Theme, side: int, group: Group) -> tuple[Colour | None, str]:
    """A side's colour and marker. With classes, colour is taken, so sides go by position and label alone."""
    return (None, "") if group.counts else (theme.group(side), theme.marker(side))


def valued_headings(page: Page, rule: Rule, width: float) -> list[str]:
    """Cards' headings for a text split's sides, such as "Left: male". Empty unless both fit whole."""
    headings = side_headings([labels[0] for labels in rule.branches])
    return headings if rule.kind != "threshold" and page.type.widest(headings, HEADING, True) <= width else []


def side_headings(answers: Sequence[str]) -> list[str]:
    return [message("Left: {answer}", answer=answers[0]), message("Right: {answer}", answer=answers[1])]


def draw_threshold(pen: Pen, x: float, points: Box, scores: Box) -> None:
    """One line through the points, and through the scores under them."""
    for area, role in ((points, "threshold"), (scores, "threshold-below")):
        pen.line([(x, area.top), (x, area.bottom)], pen.theme.text, Stroke.STRONG, role=role)


def _members(view: Scatter, candidate: Candidate, gaps_left: bool) -> tuple[Mask, Mask]:
    places = view.plot.x.places(view.x[:, 0])
    goes_left = np.where(np.isnan(places), gaps_left, places <= candidate.threshold)
    return goes_left, ~goes_left


def draw_sides(
    pen: Pen, view: Scatter, candidate: Candidate, line: float, sticks: float = 1, gaps_left: bool = False
) -> None:
    """Both sides of a candidate, meeting at the page position `line`. `sticks` is the residuals' opacity."""
    if not pen:
        return
    theme, area, groups = pen.theme, view.plot.area, (candidate.left, candidate.right)
    regions = area._replace(right=line), area._replace(left=line)
    if view.dataset.classes:
        for role, group, region in zip(_ROLES, groups, regions, strict=True):
            draw_lane(pen, view, region.left, region.right, group, f"{role}-mean")
        return
    for side, region in enumerate(regions):
        pen.rect(region, theme.tint(theme.group(side), _WASH))
    for side, (region, members) in enumerate(zip(regions, _members(view, candidate, gaps_left), strict=True)):
        level, colour, role = view.plot.y_at(groups[side].prediction), theme.group(side), _ROLES[side]
        draw_sticks(pen.fade(sticks), view, view.spots[members], level, colour, f"{role}-sticks")
        pen.line([(region.left, level), (region.right, level)], colour, Stroke.HEAVY, role=f"{role}-mean")


def draw_sided_points(
    pen: Pen, view: Scatter, candidate: Candidate, coloured: float, gaps_left: bool = False
) -> None:
    """Points take their side's colour and shape, unless they have a class of their own."""
    if view.dataset.classes:
        view.draw_points(pen)
        return
    for side, members in enumerate(_members(view, candidate, gaps_left)):
        colour = mix(pen.theme.quiet, pen.theme.group(side), coloured)
        marker = pen.theme.marker(side if coloured > 0.5 else 0)
        (edge, width), role = view.rim(colour, view.size), f"{_ROLES[side]}-points"
        pen.dots(view.spots[members], colour, view.size, marker, edge=edge, edge_width=width, role=role)
