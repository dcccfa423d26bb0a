"""Errors drawn against a model's size."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from splitviz.engine.arrays import Floats
from splitviz.panels.plots.axis import HEADROOM, Axis
from splitviz.panels.plots.legend import Entry, Legend
from splitviz.panels.plots.plot import Plot
from splitviz.panels.plots.score_curve import star, up_to
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import Colour

_MOST_DOTS, _DOT, _STAR = 30, 13, 44
_LEGEND_INDENT, _BREAK_INDENT, _BREAK = 40, 14, 12
_FAR_ABOVE = 1.5


@dataclass(frozen=True)
class Series:
    name: str
    errors: Sequence[float]
    colour: Colour
    held_out: bool = False  # drawn with hollow dots, like the rows it is measured on
    dashed: bool = False

    @property
    def entry(self) -> Entry:
        if self.dashed:
            return Entry(self.name, self.colour, "--")
        return Entry(self.name, self.colour, "ring" if self.held_out else "o")


def counting_axis(title: str, first: int, last: int) -> Axis:
    margin = 0.04 * (last - first) or 0.5
    return Axis(title, first - margin, last + margin, "whole")


def error_axis(title: str, series: Sequence[Series], percent: bool = False, focus: float = 0) -> Axis:
    """Errors far above `focus`, if it is given, go beyond a break."""
    top = max(max(each.errors) for each in series)
    axis = Axis(title, 0, HEADROOM * top or 1.0, "percent" if percent else "number")
    return replace(axis, high=focus, far_high=top) if 0 < _FAR_ABOVE * focus < top else axis


class ErrorCurves:
    """A `position` counts along the series: 0 is their first point, and 0.5 half way to the second."""

    def __init__(
        self, page: Page, box: Box, across: Axis, places: Sequence[float], up: Axis, series: Sequence[Series]
    ) -> None:
        self._legend = Legend(page, box.trim(left=_LEGEND_INDENT), [each.entry for each in series])
        self.plot = Plot.within(page, box.trim(top=self._legend.height + Space.S), across, up)
        self._series = series
        self._paths = [self.plot.points(places, each.errors) for each in series]

    def x_at(self, position: float) -> float:
        return float(np.interp(position, np.arange(len(self._paths[0])), self._paths[0][:, 0]))

    def draw(self, pen: Pen, reached: float | None) -> None:
        """The axes, and the curves as far as they have `reached`."""
        if not pen:
            return
        self._legend.draw(pen)
        self.plot.draw(pen)
        if reached is not None:
            for series, path in zip(self._series, self._paths, strict=True):
                self._draw_curve(pen, series, path, reached)
        for at in self.plot.y.breaks:
            self._draw_break(pen, at)

    def _draw_curve(self, pen: Pen, series: Series, path: Floats, reached: float) -> None:
        line, width = up_to(path, self.x_at(reached)), Stroke.PLAIN if series.dashed else Stroke.STRONG
        pen.line(line, series.colour, width, dashed=series.dashed, role=str(series.name))
        if not series.dashed:
            dots = path[: int(reached) + 1] if len(path) <= _MOST_DOTS else path[int(reached)]
            fill = pen.theme.background if series.held_out else series.colour
            pen.dots(dots, fill, _DOT, edge=series.colour, edge_width=Stroke.PLAIN)

    def _draw_break(self, pen: Pen, at: float) -> None:
        """A curve that crosses the axis's break is broken too."""
        area = self.plot.area
        left, y = area.left + _BREAK_INDENT, area.bottom - at * area.height
        pen.line([(left, y), (area.right, y)], pen.theme.background, _BREAK)
        edges = y - _BREAK / 2, y + _BREAK / 2
        starts, ends = ([(x, edge) for edge in edges] for x in (left, area.right))
        pen.segments(starts, ends, pen.theme.rule, Stroke.THIN)

    def draw_cursor(self, pen: Pen, position: float) -> None:
        x, area = self.x_at(position), self.plot.area
        pen.line([(x, area.top), (x, area.bottom)], pen.theme.quiet, Stroke.THIN, dashed=True, role="cursor")

    def draw_best(self, pen: Pen, index: int) -> None:
        """A star on the held-out curve."""
        curves = zip(self._series, self._paths, strict=True)
        held_out = next(path for series, path in curves if series.held_out)
        star(pen, held_out[index], _STAR)
