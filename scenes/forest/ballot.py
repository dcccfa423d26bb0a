"""Every tree's answer for one point, heaped along an axis, and their average."""

from dataclasses import replace

import numpy as np

from splitviz.panels.plots.axis import HEADROOM, Axis
from splitviz.panels.plots.plot import Plot
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY
from splitviz.text.messages import message
from splitviz.words.common import TREES

from .lesson import Lesson
from .terms import Terms

_BINS, _LEAST_HEIGHT = 21, 8
_SMALLEST_DOT, _LARGEST_DOT = 10, 28
_OVER_PLOT, _LABEL_RISE = 60, 38


class Ballot:
    def __init__(self, page: Page, box: Box, lesson: Lesson, terms: Terms) -> None:
        answers = lesson.poll[1]
        if lesson.dataset.classes:
            title = message("a tree’s share for {prediction}", prediction=terms.prediction)
            axis = Axis(title, 1 - HEADROOM, HEADROOM, "percent")
            answers, favourites = answers[:, lesson.leading_classes[0]], answers.argmax(axis=1)
        else:
            title = message("a tree’s prediction of {y}", y=terms.words.target_name)
            axis = replace(Axis.of(lesson.dataset.target, answers), title=title)
            favourites = np.zeros(len(answers), dtype=np.intp)
        self._favourites = favourites  # the class that each tree leans to
        centres = np.linspace(axis.fraction(answers.min()), axis.fraction(answers.max()), _BINS)
        bins = np.abs(axis.fraction(answers)[:, None] - centres).argmin(axis=1)
        heights = np.array([np.count_nonzero(bins[: index + 1] == bins[index]) for index in range(len(bins))])
        count_axis = Axis(TREES, 0, max(heights.max() * HEADROOM, _LEAST_HEIGHT), "whole")
        self._plot = plot = Plot.within(page, box.trim(top=_OVER_PLOT), axis, count_axis)
        self._spots = np.column_stack([plot.area.left + plot.area.width * centres[bins], plot.up(heights)])
        self._size = float(
            np.clip(
                plot.area.height / count_axis.high, _SMALLEST_DOT, min(plot.area.width / _BINS, _LARGEST_DOT)
            )
        )
        self._mean, self._label = (
            plot.x_at(float(answers.mean())),
            message("average {vote}", vote=terms.average),
        )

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
        pen.line(
            [(self._mean, area.top - Space.M), (self._mean, area.bottom)],
            pen.theme.text,
            Stroke.BOLD,
            role="average",
        )
        label = Box.around(self._mean, area.top - _LABEL_RISE, pen.type.width(self._label, BODY, True), 1)
        x = label.moved_into(label._replace(left=area.left - self._plot.margin, right=area.right)).x
        pen.text(self._label, x, label.y, BODY, bold=True, align="center")
