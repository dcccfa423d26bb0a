"""Residuals as sticks from zero, in a panel of their own."""

import numpy as np

from splitviz.data.dataset import Variable
from splitviz.engine.arrays import Floats
from splitviz.panels.axis import Axis
from splitviz.panels.plot import Plot
from splitviz.panels.sample import point_size
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.theme import Colour


def residual_axis(residuals: Floats) -> Axis:
    """Even about zero. A lone huge residual goes beyond a break."""
    return Axis.of(Variable("residual", "residual"), np.concatenate([residuals, -residuals]))


class Residuals:
    def __init__(
        self, page: Page, box: Box, x_axis: Axis, y_axis: Axis, places: Floats, margin: float | None
    ) -> None:
        """`places` are the rows' values along the x axis."""
        self.plot, self._places = Plot.within(page, box, x_axis, y_axis, margin), places
        self._size = max(point_size(len(places), self.plot.area) - 2, 6)

    def tips(self, residuals: Floats) -> Floats:
        return self.plot.points(self._places, residuals)

    def draw_axes(self, pen: Pen) -> None:
        area, zero = self.plot.area, self.plot.y_at(0)
        self.plot.draw(pen)
        pen.line([(area.left, zero), (area.right, zero)], pen.theme.quiet, 2)

    def draw_sticks(self, pen: Pen, tips: Floats, feet: Floats, dots: bool = True) -> None:
        pen.segments(
            tips, feet, pen.theme.tint(pen.theme.quiet, 0.55), 2 if len(tips) < 400 else 1, role="residuals"
        )
        pen.fade(dots).dots(tips, pen.theme.quiet, self._size)

    def draw_fit(self, pen: Pen, fitted: Floats, colour: Colour, joined: bool, faint: bool = False) -> None:
        """A tree's value for each row: joined into steps along a feature, or else a dash each."""
        spots = self.tips(fitted)
        if joined:
            spots = spots[np.argsort(spots[:, 0], kind="stable")]
            edges = [self.plot.area.left, *((spots[:-1, 0] + spots[1:, 0]) / 2), self.plot.area.right]
            steps = np.column_stack([np.repeat(edges, 2)[1:-1], np.repeat(spots[:, 1], 2)])
            pen.line(steps, colour, 2.5 if faint else 6, dashed=faint, role="small-tree")
        elif not faint:
            reach = (max(self.plot.area.width / len(spots) / 2, 2.5), 0)
            pen.segments(spots - reach, spots + reach, colour, 6, role="small-tree")
