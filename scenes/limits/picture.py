"""What `limits` shows at each moment."""

from collections.abc import Sequence

from splitviz.panels.cards.card import card, paragraph
from splitviz.panels.cards.readout import Readout, over_a_readout
from splitviz.panels.plots.error_curves import ErrorCurves, Series, counting_axis, error_axis
from splitviz.panels.plots.feature_curves import FeatureCurves
from splitviz.panels.plots.scatter import whole_scatter
from splitviz.panels.trees.diagram import TreeDiagram
from splitviz.panels.trees.region_map import RegionMap
from splitviz.panels.trees.skeleton import to_depth
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.story import Moment, arrived_at, stepwise
from splitviz.text.messages import message, message_in
from splitviz.text.numbers import whole
from splitviz.words.common import DEPTH, LEAVES, at_depth

from .lesson import Lesson
from .terms import ARRIVED, TWO_LEVELS, Terms
from .trend import TREND_END, Trend, draw_truth, trend_map

_MORALS = (
    (message("Greedy"), message("It misses cuts that only pay off together.")),
    (message("Boxy"), message("A slanted boundary takes many steps.")),
    (message("Flat"), message("It cannot go beyond the data it saw.")),
)
_WRONG = message_in("the share of points", "wrong")
_ON_NEW_POINTS = message("error on new points")
_MORAL_HEIGHT, _MORAL_GUTTER = 190, 36
_MORAL_WIDTH, _UPRIGHT_MORAL_HEIGHT = 420, 230


class Picture:
    def __init__(self, lesson: Lesson, terms: Terms, page: Page) -> None:
        self.lesson, self.terms = lesson, terms
        left, right = page.panels(0.47, 0.53, heights=(0.46, 0.54))
        self._lay_out_xor(page, left, right)
        self._lay_out_diagonal(page, left, right)
        self.trend = Trend(page, (left, right), lesson, terms)
        body = page.body.trim(bottom=Space.S)
        if page.is_upright:
            parts = [row.columns(1, _MORAL_WIDTH) for row in body.equal_rows(len(_MORALS), Space.M)]
            parts = [
                [plot, Box.around(box.x, box.y, box.width, _UPRIGHT_MORAL_HEIGHT)] for plot, box in parts
            ]
        else:
            columns = body.equal_columns(len(_MORALS), _MORAL_GUTTER)
            parts = [column.rows(1, _MORAL_HEIGHT, gap=Space.M) for column in columns]
        plots, self.cards = zip(*parts, strict=True)
        self.small = [
            RegionMap(whole_scatter(page, plots[0], terms.xor), lesson.greedy),
            RegionMap(whole_scatter(page, plots[1], terms.diagonal), lesson.staircase),
            trend_map(page, plots[2], lesson, terms),
        ]

    def _lay_out_xor(self, page: Page, left: Box, right: Box) -> None:
        lesson, words, (upper, strip) = self.lesson, self.terms.xor, over_a_readout(right)
        self.xor = whole_scatter(page, left, words)
        self.xor_curves = FeatureCurves(
            page, right, words, lesson.greedy.root, lesson.xor_searches, stacked=True
        )
        self.attempts = {
            step: (RegionMap(self.xor, tree), TreeDiagram(page, upper, tree, words, self.xor.node_colour))
            for step, tree in (("xor-greedy", lesson.greedy), ("xor-solved", lesson.centred))
        }
        figures: dict[str, Sequence[str]] = {
            message("first cut"): [message("greedy"), message("at the centre")],
            _WRONG: [self.terms.rate(lesson.greedy_error), self.terms.rate(lesson.centred_error)],
        }
        self.xor_readout = Readout(page, strip, figures)

    def _lay_out_diagonal(self, page: Page, left: Box, right: Box) -> None:
        stairs, rate, (upper, strip) = self.lesson.stairs, self.terms.rate, over_a_readout(right)
        self.staircase = RegionMap(whole_scatter(page, left, self.terms.diagonal), self.lesson.staircase)
        first_cut, colour = self.lesson.staircase.to_depth(1), self.staircase.view.node_colour
        self.first_stair = TreeDiagram(page, upper, first_cut, self.terms.diagonal, colour)
        depths, errors = [stair.depth for stair in stairs], [stair.error for stair in stairs]
        series = [Series(_ON_NEW_POINTS, errors, page.theme.text, held_out=True)]
        across, up = counting_axis(DEPTH, depths[0], depths[-1]), error_axis(rate.name, series, percent=True)
        self.curves = ErrorCurves(page, upper, across, depths, up, series)
        figures: dict[str, Sequence[str]] = {
            DEPTH: [whole(depth) for depth in depths],
            LEAVES: [whole(stair.leaves) for stair in stairs],
            _ON_NEW_POINTS: [rate(error) for error in errors],
        }
        self.stair_readout = Readout(page, strip, figures)

    def paint(self, pen: Pen, now: Moment) -> None:
        self._xor(pen.fade(now.before("diagonal")), now)
        self._diagonal(pen.fade(now.shown("diagonal", "trend")), now)
        self.trend.draw(pen.fade(now.shown("trend", "summary")), now)
        if pen := pen.fade(now.shown("summary")):
            for regions, box, (name, moral) in zip(self.small, self.cards, _MORALS, strict=True):
                regions.draw_all(pen)
                paragraph(pen, card(pen, box, name), moral)
            draw_truth(pen, self.small[1].view, 1)
            draw_truth(pen, self.small[2].view, TREND_END)

    def _xor(self, pen: Pen, now: Moment) -> None:
        if not pen:
            return
        for index, (step, (regions, diagram)) in enumerate(self.attempts.items()):
            attempt, opened = pen.fade(now.during(step)), to_depth(2 * now.progress(step, 0, TWO_LEVELS))
            regions.draw(attempt, opened)
            diagram.draw(attempt, opened)
            self.xor_readout.draw(attempt.fade(now.progress(step, TWO_LEVELS, 1)), index)
        self.xor.draw_axes(pen)
        self.xor.draw_arriving(pen, now.progress("xor", 0, ARRIVED))
        searching, swept = pen.fade(now.during("xor")), now.progress("xor", 0.2, 1)
        self.xor_curves.draw(searching, swept, decided=0)
        self.xor_curves.draw_sweep(searching, self.xor, self.xor.plot.area, swept)

    def _diagonal(self, pen: Pen, now: Moment) -> None:
        position = stepwise(now.progress("staircase"), len(self.lesson.stairs) - 1)
        self.staircase.draw_all(pen, to_depth(now.progress("diagonal", 0.3, 0.8) + position))
        draw_truth(pen, self.staircase.view, 1)
        measured = pen.fade(now.progress("diagonal", 0.8, 1))
        self.first_stair.draw(pen.fade(now.through("diagonal")), to_depth(now.progress("diagonal", 0.3, 0.8)))
        self.curves.draw(pen.fade(now.shown("staircase")), position)
        self.curves.offer_handle(pen, position, at_depth(self.lesson.stairs[arrived_at(position)].depth))
        self.stair_readout.draw(measured, arrived_at(position))
