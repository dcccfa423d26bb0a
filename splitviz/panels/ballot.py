"""Every tree's answer for one point, heaped along an axis, and their average."""

import numpy as np

from splitviz.engine.arrays import Floats, Ints
from splitviz.panels.axis import Axis
from splitviz.panels.plot import Plot
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.theme import BODY

_BINS = 21


class Ballot:
    def __init__(
        self, page: Page, box: Box, axis: Axis, answers: Floats, favourites: Ints, label: str
    ) -> None:
        """`favourites` has the class that each tree leans to; for a number, zeros."""
        self._favourites = favourites
        centres = np.linspace(axis.fraction(answers.min()), axis.fraction(answers.max()), _BINS)
        bins = np.abs(axis.fraction(answers)[:, None] - centres).argmin(axis=1)
        heights = np.array([np.count_nonzero(bins[: index + 1] == bins[index]) for index in range(len(bins))])
        count_axis = Axis("trees", 0, max(heights.max() * 1.08, 8), "whole")
        self._plot = plot = Plot.within(page, box.trim(top=60), axis, count_axis)
        self._spots = np.column_stack([plot.area.left + plot.area.width * centres[bins], plot.up(heights)])
        self._size = float(np.clip(plot.area.height / count_axis.high, 10, min(plot.area.width / _BINS, 28)))
        self._mean, self._label = plot.x_at(float(answers.mean())), label

    def draw(self, pen: Pen, counted: float, averaged: float) -> None:
        if not pen:
            return
        area = self._plot.area
        self._plot.draw(pen)
        is_counted = np.arange(len(self._spots)) < counted * len(self._spots)
        for favourite in np.unique(self._favourites).tolist():
            spots = self._spots[is_counted & (self._favourites == favourite)]
            pen.dots(
                spots, pen.theme.group(favourite), self._size, pen.theme.marker(favourite), role="ballots"
            )
        pen = pen.fade(averaged)
        pen.line([(self._mean, area.top - 12), (self._mean, area.bottom)], pen.theme.text, 5, role="average")
        label = Box.around(self._mean, area.top - 38, pen.type.width(self._label, BODY, True), 1)
        x = label.moved_into(label._replace(left=area.left - self._plot.margin, right=area.right)).x
        pen.text(self._label, x, label.y, BODY, bold=True, align="center")
