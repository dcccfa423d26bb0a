"""Two curves that explain the words: a chance against its log-odds, and one row's loss with its slope."""

from collections.abc import Sequence

import numpy as np

from splitviz.engine.arrays import Floats
from splitviz.engine.second_order import derivatives
from splitviz.panels.cards.card import HEADING_HEIGHT, PAD, card
from splitviz.panels.plots.axis import Axis
from splitviz.panels.plots.plot import Plot
from splitviz.stage.geometry import Box, Point
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import between, lerp, smooth
from splitviz.text.messages import message, notation

from .equation import Bold, Fraction, Piece, draw_centred, equation_width, fitting_size
from .terms import ARRIVED, CURVE_DRAWN, LOG_ODDS, Terms
from .views import slope_colour

_PREDICTION, _LOSS = message("prediction"), message("loss")
_CURVE_POINTS, _DOT, _LINE = 80, 22, 56
_ODDS_REACH = 4.0
_PAST_START = 1.7  # times the way from the truth to the start
_UNDER_ZERO = 0.12  # of the highest loss: room for a level tangent
_TANGENT = 0.22  # half its length, as a share of the plot


def _plot_and_words(box: Box, lines: int) -> list[Box]:
    inner = box.inset(PAD, Space.M).trim(top=HEADING_HEIGHT, right=Space.S)
    if box.width > 2 * box.height:
        return inner.columns(1, 1)
    return inner.rows(1, _LINE * lines, gap=Space.S)


def _draw_guides(pen: Pen, area: Box, spot: Point) -> None:
    pen.line([(area.left, spot[1]), spot, (spot[0], area.bottom)], pen.theme.quiet, Stroke.THIN, dashed=True)


class OddsCard:
    def __init__(self, page: Page, box: Box, terms: Terms) -> None:
        self._box, self._lesson = box, terms.lesson
        plot_box, self._words_box = _plot_and_words(box, 2)
        reach = max(_ODDS_REACH, 1.2 * abs(terms.lesson.start))
        chance = Axis(message("chance p"), 0, 1, "percent")
        self._plot = Plot.within(page, plot_box, Axis(LOG_ODDS, -reach, reach), chance)
        self._scores = np.linspace(-reach, reach, _CURVE_POINTS)
        log_odds = terms.log_odds
        self._formula: list[Piece] = [
            LOG_ODDS,
            "=",
            message("ln"),
            Fraction("p", "1 − p"),
            terms.log_odds_sign,
            Bold(log_odds),
        ]
        if equation_width(page, self._formula, SMALL) > self._words_box.width:
            self._formula = self._formula[2:]
        self._size = fitting_size(page, [self._formula], self._words_box.width, self._words_box.height)
        self._note = notation("p = {}", terms.chance)

    def draw(self, pen: Pen, progress: float) -> None:
        if not pen:
            return
        lesson, plot, box = self._lesson, self._plot, self._words_box
        card(pen, self._box, message("Chance and log-odds"), self._note)
        plot.draw(pen)
        curve = plot.points(self._scores, lesson.predictions(self._scores - lesson.start))
        pen.line(
            curve[: round(_CURVE_POINTS * between(progress, ARRIVED, CURVE_DRAWN))],
            pen.theme.text,
            Stroke.STRONG,
        )
        shown, spot = (
            pen.fade(between(progress, CURVE_DRAWN, 1)),
            (plot.x_at(lesson.start), plot.y_at(lesson.prediction())),
        )
        _draw_guides(shown, plot.area, spot)
        shown.dots(spot, pen.theme.text, _DOT)
        draw_centred(shown, self._formula, box.x, box.y, self._size)


class LossCard:
    def __init__(self, page: Page, box: Box, terms: Terms, row: int) -> None:
        self._box, self._lesson, lesson = box, terms.lesson, terms.lesson
        self._truth, dataset = lesson.dataset.y[[row]], lesson.dataset
        g, h = terms.slopes(row)
        if dataset.classes:
            scores = lesson.start + np.linspace(-_ODDS_REACH, _ODDS_REACH, _CURVE_POINTS)
            x_axis = Axis(LOG_ODDS, scores[0], scores[-1])
            self._far = lesson.start - np.sign(g.value) * _ODDS_REACH / 2
            loss = message("loss = −ln p") if self._truth[0] else message("loss = −ln(1 − p)")
            self._lines = [
                loss,
                message("slope g = p − y = {g}", g=g),
                message("bend h = p(1 − p) {sign} {h}", sign=terms.hessian_sign, h=h),
            ]
        else:
            scores = self._truth[0] + abs(g.value) * np.linspace(-_PAST_START, _PAST_START, _CURVE_POINTS)
            self._far = lesson.start - 2 * g.value
            x_axis = Axis(_PREDICTION, scores[0], scores[-1])
            self._lines = [
                message("loss = ½ (prediction − y)²"),
                message("slope g = {g}", g=g),
                message("bend h = {h}", h=h),
            ]
        self._note = notation("y = {}", terms.truth(row))
        if dataset.classes:
            self._note = notation("{}   p = {}", self._note, terms.chance)
        losses = self._losses(scores)
        plot_box, self._words_box = _plot_and_words(box, len(self._lines))
        self._plot = Plot.within(
            page, plot_box, x_axis, Axis(_LOSS, -_UNDER_ZERO * losses.max(), losses.max())
        )
        self._curve = self._plot.points(scores, losses)

    def _losses(self, scores: Floats) -> Floats:
        each = self._lesson.loss.each(self._truth.repeat(len(scores)), scores[:, None])
        return each if self._lesson.dataset.classes else each / 2

    def _tangent(self, score: float, length: float) -> tuple[Floats, Floats]:
        """Where it touches the curve, and its two ends."""
        plot, scores = self._plot, np.array([score])
        spot = plot.points(scores, self._losses(scores))[0]
        slope = derivatives(self._lesson.loss, self._truth, scores[:, None]).g[0]
        along = np.array(
            [
                plot.area.width / (plot.x.high - plot.x.low),
                -slope * plot.area.height / (plot.y.high - plot.y.low),
            ]
        )
        half = along / np.hypot(*along) * length * _TANGENT * min(plot.area.width, 2 * plot.area.height)
        return spot, np.array([spot - half, spot + half])

    def draw(self, pen: Pen, sloped: float, rolled: float) -> None:
        """The tangent grows as far as `sloped`. Then it rolls along the curve and back, leaving a trail."""
        if not pen:
            return
        plot, theme, start, far = self._plot, pen.theme, self._lesson.start, self._far
        colour = slope_colour(theme, self._lesson.dataset)
        card(pen, self._box, message("One row’s loss"), self._note)
        plot.draw(pen)
        pen.line(self._curve, theme.text, Stroke.STRONG)
        spot, ends = self._tangent(lerp(start, far, smooth(1 - abs(2 * rolled - 1))), sloped)
        for share in (0.5, 1):
            trail = pen.fade(0.6 * between(rolled, share / 2, share / 2 + 0.1))
            trail.line(self._tangent(lerp(start, far, share), 1)[1], colour, Stroke.STRONG)
        pen.line([tuple(spot), (spot[0], plot.area.bottom)], theme.quiet, Stroke.THIN, dashed=True)
        pen.fade(between(sloped, 0, 0.1)).line(ends, colour, Stroke.HEAVY, role="tangent")
        pen.dots(spot, theme.text, _DOT)
        self._draw_lines(
            pen,
            [1, between(sloped, 0.6, 1), between(rolled, 0.85, 1)],
            1 - between(rolled, 0, 0.05) + between(rolled, 0.95, 1),
        )

    def _draw_lines(self, pen: Pen, opacities: Sequence[float], at_start: float) -> None:
        """The slope is that at the start, so it is not shown while the tangent is elsewhere."""
        box, colour = self._words_box, slope_colour(pen.theme, self._lesson.dataset)
        size = pen.type.fitting_size(self._lines, box.width, (BODY, SMALL), True)
        for place, (line, opacity) in enumerate(zip(self._lines, opacities, strict=True)):
            shown = pen.fade(opacity * (at_start if place == 1 else 1))
            y = box.y + _LINE * (place - 1)
            shown.text(
                line, box.x, y, size, colour if place else None, bold=place > 0, align="center", role="loss"
            )
