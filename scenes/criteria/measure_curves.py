"""The criteria as functions: impurity against a class's share, or cost against the size of an error."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from splitviz.engine.arrays import Floats
from splitviz.engine.criteria import FOR_CLASSES
from splitviz.panels.cards.card import card
from splitviz.panels.cards.group_card import share_bar
from splitviz.panels.plots.axis import HEADROOM, Axis
from splitviz.panels.plots.plot import Plot
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Point
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY, HEADING, RESULT
from splitviz.story import between
from splitviz.text.messages import capital, message, message_in, notation
from splitviz.text.numbers import Digits, percent
from splitviz.words.measures import MEASURES
from splitviz.words.table import Words

_CARDS_SHARE, _LOWEST_CARDS = 0.2, 270  # under the plot, on an upright page
_SAMPLE_LENGTH, _SAMPLE_DROP = 70, 38
_CARD_WIDTH, _GUTTER, _MIX_HEIGHT, _OVER_MIX = 480, 48, 30, 10
_POINTS, _CURSOR_DOT = 200, 22
_LARGEST_ERROR = 3.0
_SHARE_AXIS = Axis(message("p, the share of one class"), -0.035, 1.035, "percent")
_IMPURITY_AXIS = Axis(message("impurity"), 0, HEADROOM)
_DASHED = "misclassification"
_ERROR_AXES = Axis(message("e, the error"), -3.2, 3.2), Axis(message("cost"), 0, 9.6)


class _Curve(NamedTuple):
    name: str
    formula: str
    labelled_at: float
    label_offset: Point
    label_share: float = 1.0  # of the curve's height there


def _impurity(criterion: str, label_offset: Point, label_share: float = 1.0) -> _Curve:
    return _Curve(
        MEASURES[criterion].name, f"${MEASURES[criterion].formula}$", 0.5, label_offset, label_share
    )


_CURVES = {
    "misclassification": _impurity("misclassification", (0, 0), 0.65),
    "gini": _impurity("gini", (0, -30)),
    "entropy": _impurity("entropy", (0, -30)),
    "squared_error": _Curve(message_in("error", "squared"), "$e^2$", 2.6, (-110, 0)),
    "absolute_error": _Curve(message_in("error", "absolute"), "$|e|$", 2.6, (-10, 60)),
}


def _height(criterion: str, at: Floats) -> Floats:
    if criterion in FOR_CLASSES:
        return FOR_CLASSES[criterion](2).impurity([at, 1 - at], np.ones_like(at))
    return at**2 if criterion == "squared_error" else np.abs(at)


def _share_axis(words: Words) -> Axis:
    if len(words.dataset.classes) > 2:
        return _SHARE_AXIS
    return replace(
        _SHARE_AXIS, title=message("p, the share of {label}", label=words.class_name(0, short=True))
    )


class MeasureCurves:
    def __init__(self, page: Page, words: Words, colours: Mapping[str, Colour]) -> None:
        """`colours` are by criterion."""
        self._colours, self._classes = colours, len(words.dataset.classes)
        heights = 1, max(_CARDS_SHARE * page.body.height, _LOWEST_CARDS)
        plot, cards = page.panels(1, _CARD_WIDTH, heights=heights, gap=_GUTTER)
        self._ends, axes = (-_LARGEST_ERROR, _LARGEST_ERROR), _ERROR_AXES
        if self._classes:
            self._ends, axes = (0.0, 1.0), (_share_axis(words), _IMPURITY_AXIS)
        if self._classes == 2:  # among more, no two of their colours could stand for the mix
            plot, self._mix = plot.rows(1, _MIX_HEIGHT, gap=_OVER_MIX)
        self._plot = Plot.within(page, plot.trim(top=Space.L), *axes)
        self._along = np.linspace(*self._ends, _POINTS + 1)
        highest_first = sorted(colours, key=lambda name: -_height(name, self._along).mean())
        cards = cards.inset(0, Space.S)
        boxes = (cards.equal_columns if page.is_upright else cards.equal_rows)(len(colours), Space.XL)
        self._cards = dict(zip(highest_first, boxes, strict=True))

    def draw(self, pen: Pen, drawn: float, cursor: float) -> None:
        """The curves as far as `drawn`, read off at `cursor`; both run from 0 to 1."""
        if not pen:
            return
        plot, (low, high) = self._plot, self._ends
        at, along = round(low + (high - low) * cursor, 2), self._along[: round(_POINTS * drawn) + 1]
        plot.draw(pen)
        x = plot.x_at(at)
        pen.line([(x, plot.area.top), (x, plot.area.bottom)], pen.theme.quiet, Stroke.THIN, dashed=True)
        for criterion, colour in self._colours.items():
            value = float(_height(criterion, np.array([at]))[0])
            curve = plot.points(along, _height(criterion, along))
            pen.line(curve, colour, Stroke.HEAVY, dashed=criterion == _DASHED, role=criterion)
            pen.dots(plot.points(at, value), colour, _CURSOR_DOT)
            self._draw_card(pen, criterion, at, value)
            self._label(pen.fade(between(drawn, 0.9, 1)), criterion)
        if self._classes == 2:
            share_bar(pen, self._mix._replace(left=plot.x_at(0), right=plot.x_at(1)), [at, 1 - at])

    def _draw_card(self, pen: Pen, criterion: str, at: float, value: float) -> None:
        curve, colour = _CURVES[criterion], self._colours[criterion]
        top, bottom = card(pen, self._cards[criterion], capital(curve.name), colour=colour).equal_rows(2)
        y = self._cards[criterion].top + _SAMPLE_DROP
        if pen.type.width(capital(curve.name), HEADING, True) + _SAMPLE_LENGTH + Space.L <= top.width:
            sample = [(top.right - _SAMPLE_LENGTH, y), (top.right, y)]
            pen.line(sample, colour, Stroke.HEAVY, dashed=criterion == _DASHED)
        pen.formula(curve.formula, top.x, top.y, RESULT, align="center")
        if self._classes:
            where, bare = message("at p = {share}", share=percent(at)), notation("p = {}", percent(at))
        else:
            error = Digits(-2)(at)
            where, bare = message("at e = {error}", error=error), notation("e = {}", error)
        taken = pen.text(Digits(-3)(value), bottom.right, bottom.y, RESULT, colour, bold=True, align="right")
        fitting = pen.type.first_fitting([where, bare], bottom.width - taken - Space.M, BODY)
        pen.text(fitting, bottom.left, bottom.y, BODY, pen.theme.quiet)

    def _label(self, pen: Pen, criterion: str) -> None:
        curve = _CURVES[criterion]
        at = np.array([curve.labelled_at])
        x, y = self._plot.points(at, curve.label_share * _height(criterion, at))[0] + curve.label_offset
        pen.text(curve.name, x, y, BODY, self._colours[criterion], bold=True, align="center")
