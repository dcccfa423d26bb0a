"""Errors drawn against a model's size."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine.arrays import Floats
from splitviz.panels.plots.axis import HEADROOM, Axis
from splitviz.panels.plots.legend import Entry, Legend
from splitviz.panels.plots.plot import Plot
from splitviz.panels.plots.scatter import held_out_colour
from splitviz.panels.plots.score_curve import star, up_to
from splitviz.stage.colour import FOR_MARKS, Colour, contrast
from splitviz.stage.geometry import Box
from splitviz.stage.hues import Hues
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import Theme
from splitviz.story import arrived_at

_DOT, _BETWEEN_DOTS, _STAR = 13, 18, 44
_LEGEND_INDENT, _BREAK_INDENT, _BREAK = 40, 14, 12
_CAP, _BAR_TINT, _BAND_TINT = 5, 0.6, 0.18
_FAR_ABOVE = 1.5
_MAGENTAS = "#C2006B", "#FF5CC8"  # dark and light: no class has either, however many there are


def held_out_error_colour(theme: Theme, dataset: Dataset) -> Colour:
    """A hue that no class has. For a number, that of the held-out points."""
    if not dataset.classes:
        return held_out_colour(theme, dataset)
    spare = theme.spare(len(dataset.classes))
    if spare in theme.groups:
        return spare
    magenta = max(_MAGENTAS, key=lambda colour: contrast(colour, theme.background))
    return Hues(theme.background, theme.groups).take([magenta], FOR_MARKS)  # a theme file may have it too


@dataclass(frozen=True)
class Series:
    """Colour is never the only cue: only a held-out curve is unbroken, and only its dots are hollow."""

    name: str
    errors: Sequence[float]
    colour: Colour
    held_out: bool = False
    dashed: bool = False  # a level to compare with, which has no dots
    standard_errors: Sequence[float] = ()  # drawn as bars

    @property
    def top(self) -> float:
        return float(np.add(self.errors, self.standard_errors or 0).max())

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
    top = max(each.top for each in series)
    axis = Axis(title, 0, HEADROOM * top or 1.0, "percent" if percent else "number")
    return replace(axis, high=focus, far_high=top) if 0 < _FAR_ABOVE * focus < top else axis


def _spaced(path: Floats, wanted: Sequence[int]) -> list[int]:
    """The points that get a dot: those that are wanted, and as many others as do not touch."""
    kept = list(wanted)
    for index, x in enumerate(path[:, 0]):
        if np.abs(path[kept, 0] - x).min(initial=np.inf) >= _BETWEEN_DOTS:
            kept.append(index)
    return kept


class ErrorCurves:
    """A `position` counts along the series: 0 is their first point, and 0.5 half way to the second."""

    def __init__(
        self, page: Page, box: Box, across: Axis, places: Sequence[float], up: Axis, series: Sequence[Series]
    ) -> None:
        self._legend = Legend(page, box.trim(left=_LEGEND_INDENT), [each.entry for each in series])
        self.plot = Plot.within(page, box.trim(top=self._legend.height + Space.S), across, up)
        self._series = series
        self._paths = [self.plot.points(places, each.errors) for each in series]
        self._dotted = _spaced(self._paths[0], ())

    def single_out(self, *indices: int) -> None:
        """These points get their dots and bars, however crowded the curve is."""
        self._dotted = _spaced(self._paths[0], indices)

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
        line, width = up_to(path, self.x_at(reached)), Stroke.BOLD if series.held_out else Stroke.PLAIN
        dotted = sorted({int(reached), *(index for index in self._dotted if index < reached)})
        if series.standard_errors:
            self._draw_bars(pen, series, path[dotted, 0], dotted)
        pen.line(line, series.colour, width, dashed=not series.held_out, role=str(series.name))
        if not series.dashed:
            fill = pen.theme.background if series.held_out else series.colour
            pen.dots(path[dotted], fill, _DOT, edge=series.colour, edge_width=Stroke.PLAIN)

    def _draw_bars(self, pen: Pen, series: Series, x: Floats, dotted: list[int]) -> None:
        errors, reach = np.take(series.errors, dotted), np.take(series.standard_errors, dotted)
        lows, highs = (np.column_stack([x, self.plot.up(errors + side * reach)]) for side in (-1, 1))
        colour, ends, cap = (
            pen.theme.tint(series.colour, _BAR_TINT),
            np.vstack([lows, highs]),
            np.array([_CAP, 0]),
        )
        pen.segments(lows, highs, colour, Stroke.LIGHT, role="error-bars")
        pen.segments(ends - cap, ends + cap, colour, Stroke.LIGHT)

    def draw_band(self, pen: Pen, low: float, high: float, colour: Colour) -> None:
        """A range of errors. It goes under the curves."""
        band = self.plot.area._replace(top=self.plot.y_at(high), bottom=self.plot.y_at(low))
        pen.rect(band, pen.theme.tint(colour, _BAND_TINT), role="band")
        pen.line([(band.left, band.top), (band.right, band.top)], colour, Stroke.THIN)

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

    def offer_handle(self, pen: Pen, position: float, value: str) -> None:
        """On the axis. The `value` is that of the last point reached."""
        pen.handle(self.x_at(position), self.plot.area.bottom, value, position - arrived_at(position))

    def draw_best(self, pen: Pen, index: int) -> None:
        """A star on the held-out curve."""
        curves = zip(self._series, self._paths, strict=True)
        held_out = next(path for series, path in curves if series.held_out)
        star(pen, held_out[index], _STAR)
