"""Residuals as sticks from zero, in a panel of their own."""

from collections.abc import Sequence

import numpy as np

from splitviz.data.dataset import Variable
from splitviz.engine.arrays import Floats, Ints
from splitviz.panels.plots.axis import Axis
from splitviz.panels.plots.plot import Plot
from splitviz.panels.plots.table_axes import target_axis
from splitviz.panels.plots.thinning import point_size
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import Theme
from splitviz.story import between, smooth
from splitviz.text.messages import message
from splitviz.words.table import Words

from .lesson import Lesson
from .replay import Replay
from .terms import Terms

_SMALLEST_DOT, _SHORTEST_DASH, _FEWEST_CROWDED = 6, 5, 200
_STICK_TINT, _CROWD_TINT = 0.5, 0.3


def residual_axis(stages: Sequence[Floats]) -> Axis:
    """Even about zero. A lone huge residual goes beyond a break."""
    widest = max(stages, key=lambda stage: np.abs(stage).max())
    return Axis.of(Variable("residual", message("residual")), np.concatenate([widest, -widest]))


def prediction_axis(theme: Theme, lesson: Lesson, words: Words) -> Axis:
    """A model that was fitted on other rows may predict far beyond these."""
    if isinstance(lesson, Replay) and not lesson.dataset.classes:
        return Axis.of(lesson.dataset.target, np.append(lesson.dataset.y, lesson.far_predictions))
    return target_axis(theme, words)


def draw_sticks(pen: Pen, tips: Floats, feet: Floats) -> None:
    tint, width = (_STICK_TINT, Stroke.THIN) if len(tips) < _FEWEST_CROWDED else (_CROWD_TINT, Stroke.HAIR)
    pen.segments(tips, feet, pen.theme.tint(pen.theme.quiet, tint), width, role="residuals")


class Residuals:
    def __init__(
        self, page: Page, box: Box, x_axis: Axis, y_axis: Axis, places: Floats, margin: float | None
    ) -> None:
        """`places` are the rows' values along the x axis."""
        self.plot, self._places = Plot.within(page, box, x_axis, y_axis, margin), places
        self._size = max(point_size(len(places), self.plot.area) - 2, _SMALLEST_DOT)

    def tips(self, residuals: Floats) -> Floats:
        return self.plot.points(self._places, residuals)

    def draw_axes(self, pen: Pen) -> None:
        area, zero = self.plot.area, self.plot.y_at(0)
        self.plot.draw(pen)
        pen.line([(area.left, zero), (area.right, zero)], pen.theme.quiet, Stroke.THIN)

    def sticks(self, residuals: Floats) -> tuple[Floats, Floats]:
        return self.tips(residuals), self.tips(np.zeros_like(residuals))

    def draw_sticks(self, pen: Pen, tips: Floats, feet: Floats, dots: bool = True) -> None:
        draw_sticks(pen, tips, feet)
        if dots:
            pen.dots(tips, pen.theme.quiet, self._size)

    def draw_arriving(
        self, pen: Pen, residuals: Floats, truths: Floats, predictions: Floats, t: float
    ) -> None:
        """The sticks grow between the truths and the predictions, in another plot, then move here."""
        tips, feet = self.sticks(residuals)
        grown, moved = smooth(between(t, 0, 0.3)), smooth(between(t, 0.4, 1))
        if moved < 1:
            ends = truths + (predictions - truths) * grown
            tips, feet = truths + (tips - truths) * moved, ends + (feet - ends) * moved
        self.draw_sticks(pen, tips, feet, dots=moved > 0)

    def draw_fit(self, pen: Pen, fitted: Floats, colour: Colour, joined: bool, faint: bool = False) -> None:
        """A tree's value for each row: joined into steps along a feature, or else a dash each."""
        spots = self.tips(fitted)
        if joined:
            spots = spots[np.argsort(spots[:, 0], kind="stable")]
            edges = [self.plot.area.left, *((spots[:-1, 0] + spots[1:, 0]) / 2), self.plot.area.right]
            steps = np.column_stack([np.repeat(edges, 2)[1:-1], np.repeat(spots[:, 1], 2)])
            pen.line(steps, colour, Stroke.LIGHT if faint else Stroke.HEAVY, dashed=faint, role="small-tree")
        elif not faint:
            reach = (max(self.plot.area.width / len(spots), _SHORTEST_DASH) / 2, 0)
            pen.segments(spots - reach, spots + reach, colour, Stroke.HEAVY, role="small-tree")


def by_target(page: Page, box: Box, terms: Terms, rows: Ints, stages: Sequence[Floats]) -> Residuals:
    """For where no one feature can be the x axis."""
    x_axis = Axis(terms.rows_in_order, -1, len(rows), "whole")
    ranks = np.argsort(np.argsort(terms.words.dataset.y[rows], kind="stable")).astype(np.float64)
    return Residuals(page, box.trim(top=Space.M), x_axis, residual_axis(stages), ranks, margin=None)
