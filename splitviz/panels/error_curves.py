"""Errors drawn against a model's size."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from splitviz.panels.axis import Axis
from splitviz.panels.legend import Entry, Legend
from splitviz.panels.plot import Plot
from splitviz.panels.score_curve import star, up_to
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.theme import Colour

_MOST_DOTS = 30


@dataclass(frozen=True)
class Series:
    name: str
    errors: Sequence[float]
    colour: Colour
    held_out: bool = False  # drawn with hollow dots, like the rows it is measured on
    dashed: bool = False


def counting_axis(title: str, first: int, last: int) -> Axis:
    margin = 0.04 * (last - first) or 0.5
    return Axis(title, first - margin, last + margin, "whole")


def halving_axis(title: str, most: int) -> Axis:
    """From many down to one, by equal ratios. Place a count at `-log(count)`."""
    counts = [
        count for power in range(7) for count in (10**power, 2 * 10**power, 5 * 10**power) if count <= most
    ]
    counts = [*range(1, most + 1)] if most <= 4 else counts[:: 3 if len(counts) > 6 else 1]
    margin = 0.05 * np.log(most)
    return Axis(
        title, -np.log(most) - margin, margin, named=tuple((-np.log(n), f"{n:,}") for n in counts[::-1])
    )


class ErrorCurves:
    """A `position` counts along the series: 0 is their first point, and 0.5 half way to the second."""

    def __init__(
        self,
        page: Page,
        box: Box,
        axis: Axis,
        places: Sequence[float],
        title: str,
        series: Sequence[Series],
        percent: bool = False,
        focus: float = 0,
    ) -> None:
        """Errors far above `focus`, if it is given, go beyond a break in the axis."""
        top = max(max(each.errors) for each in series)
        scale = Axis(title, 0, 1.08 * top or 1.0, "percent" if percent else "number")
        if 0 < 1.5 * focus < top:
            scale = replace(scale, high=focus, far_high=top)
        entries = [
            Entry(each.name, each.colour, "--" if each.dashed else "ring" if each.held_out else "o")
            for each in series
        ]
        self._legend = Legend(page, box.trim(left=40), entries)
        self.plot = Plot.within(page, box.trim(top=self._legend.height + 8), axis, scale)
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
        for series, path in zip(self._series, self._paths, strict=True):
            if reached is None:
                continue
            pen.line(
                up_to(path, self.x_at(reached)),
                series.colour,
                3 if series.dashed else 4,
                dashed=series.dashed,
                role=series.name,
            )
            dots = path[: int(reached) + 1] if len(path) <= _MOST_DOTS else path[int(reached)]
            if not series.dashed:
                fill = pen.theme.background if series.held_out else series.colour
                pen.dots(dots, fill, 13, edge=series.colour, edge_width=3)

        area = self.plot.area
        for at in self.plot.y.breaks:  # a curve that crosses the break is broken too
            y = area.bottom - at * area.height
            pen.line([(area.left + 14, y), (area.right, y)], pen.theme.background, 12)
            pen.segments(
                [(area.left + 14, y + side) for side in (-6, 6)],
                [(area.right, y + side) for side in (-6, 6)],
                pen.theme.rule,
                2,
            )

    def draw_cursor(self, pen: Pen, position: float) -> None:
        x, area = self.x_at(position), self.plot.area
        pen.line([(x, area.top), (x, area.bottom)], pen.theme.quiet, 2, dashed=True, role="cursor")

    def draw_best(self, pen: Pen, index: int) -> None:
        """A star on the held-out curve."""
        star(
            pen,
            next(path for series, path in zip(self._series, self._paths, strict=True) if series.held_out)[
                index
            ],
            size=44,
        )
