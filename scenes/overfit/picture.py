"""What the `overfit` lesson shows at each moment."""

from collections.abc import Sequence

from splitviz.panels.cards.readout import Readout, over_a_readout
from splitviz.panels.plots.error_curves import (
    ErrorCurves,
    Series,
    counting_axis,
    error_axis,
    held_out_error_colour,
)
from splitviz.panels.trees.resizing import Phase, growing, shrinking, turn_at
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.story import Moment, arrived_at
from splitviz.text.messages import message
from splitviz.text.numbers import whole
from splitviz.words.common import DEPTH, LEAVES, TRAINING, VALIDATION, at_depth

from .cases import Cases
from .lesson import Lesson
from .terms import MEASURING, TESTED, Terms
from .views import HeapsView, RegionsView

_CHART_SHARE, _NARROWEST_CHART = 0.42, 640
_UPRIGHT_CHART_SHARE, _LOWEST_CHART = 0.4, 560


class Picture:
    def __init__(self, lesson: Lesson, terms: Terms, page: Page) -> None:
        self.lesson, self.terms, self.error = lesson, terms, terms.error
        body, self.held_colour = page.body, held_out_error_colour(page.theme, lesson.dataset)
        main, panel = page.panels(
            1,
            max(_CHART_SHARE * body.width, _NARROWEST_CHART),
            heights=(1, max(_UPRIGHT_CHART_SHARE * body.height, _LOWEST_CHART)),
        )
        self.view: RegionsView | HeapsView
        if lesson.dataset.fits_a_map:
            self.view = RegionsView(page, lesson, terms, main, panel)
        else:
            self.view = HeapsView(page, lesson, terms, main)
        self._lay_out_errors(page, *over_a_readout(panel))
        self.cases = Cases(page, lesson, terms)

    def _lay_out_errors(self, page: Page, chart: Box, strip: Box) -> None:
        lesson, error, depths = self.lesson, self.error, [each.depth for each in self.lesson.depths]
        series = [
            Series(TRAINING, [each.train for each in lesson.depths], page.theme.quiet),
            Series(VALIDATION, lesson.validation_errors, self.held_colour, held_out=True),
        ]
        across, up = (
            counting_axis(DEPTH, depths[0], depths[-1]),
            error_axis(error.name, series, error.is_rate),
        )
        self.curves = ErrorCurves(page, chart, across, depths, up, series)
        figures: dict[str, Sequence[str]] = {
            DEPTH: [whole(depth) for depth in depths],
            LEAVES: [whole(each.leaves) for each in lesson.depths],
            **{each.name: [error(value) for value in each.errors] for each in series},
        }
        self.readout = Readout(page, strip, figures, {each.name: each.colour for each in series})
        chosen, test = message("chosen depth"), message("test {error}", error=error.name)
        figures = {chosen: [whole(lesson.best.depth)], test: [error(lesson.test_error)]}
        self.test_readout = Readout(page, strip, figures, {chosen: page.theme.best})

    def _phase(self, now: Moment) -> Phase:
        """Its stage is the depth on show."""
        lesson, size = self.lesson, self.view.size
        first, best, last = lesson.first.depth, lesson.best.depth, lesson.last.depth
        if now.reached("choose"):
            return shrinking(size(last), size(best), now.progress("choose"))
        for step, start, seconds in (
            ("too-deep", best, self.terms.too_deep),
            ("deeper", first, self.terms.deeper),
        ):
            if seconds and now.reached(step):
                turn, t = turn_at(now.progress(step), seconds)
                return growing(size(start + turn), size(start + turn + 1), t)
        return growing(size(first), size(first), 0)

    def paint(self, pen: Pen, now: Moment) -> None:
        self.cases.draw(pen.fade(now.shown("compare")))
        if not (pen := pen.fade(now.before("compare"))):
            return
        lesson, phase, is_choosing = self.lesson, self._phase(now), now.reached("choose")
        self.view.draw(pen, now, phase)
        position = phase.stage - lesson.first.depth
        reached = len(lesson.depths) - 1 if is_choosing else position
        measured = pen.fade(now.progress("shallow", MEASURING, 1))
        self.curves.draw(pen.fade(self.view.room_for_the_chart(now)), reached if measured else None)
        self.curves.draw_cursor(measured, position)
        self.curves.offer_handle(measured, position, at_depth(arrived_at(phase.stage)))
        self.curves.draw_best(pen.fade(now.shown("choose")), lesson.depths.index(lesson.best))
        self.readout.draw(measured.fade(now.before("test")), arrived_at(position, is_choosing))
        self.test_readout.draw(pen.fade(now.progress("test", TESTED, 1)), 0)
