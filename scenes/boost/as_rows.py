"""`boost` on more features than a map can show: each row's prediction against its truth."""

from splitviz.panels.plots.against_truth import AgainstTruth
from splitviz.panels.plots.row_dots import RowDots
from splitviz.panels.plots.scatter import draw_new_point
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.story import Moment, part_way
from splitviz.text.messages import message

from .lesson import Lesson
from .residuals import by_target, draw_sticks, prediction_axis
from .terms import DOTS_IN, Terms


class AsRows:
    """A `position` counts rounds: at 1.5 the second is half added."""

    def __init__(self, page: Page, box: Box, beside: Box, lesson: Lesson, terms: Terms) -> None:
        """The first residuals get a panel `beside` the plot."""
        self._lesson, self._heading, words, rows = lesson, terms.rows_heading, terms.words, lesson.shown_rows
        target = prediction_axis(page.theme, lesson, words)
        self._plot = AgainstTruth(page, box, RowDots(page, words, rows), lesson.scored_class, target)
        self._stages = [self._plot.spots(stage) for stage in lesson.predictions(rows)]
        self._residuals = lesson.residuals[0]
        self._panel = by_target(page, beside, terms, rows, [self._residuals])
        if lesson.is_validated:
            dots = RowDots(page, words, lesson.parts.test)
            self._test = AgainstTruth(page, box, dots, lesson.scored_class)
            self._tested = self._test.spots(lesson.predictions(dots.rows)[lesson.best])

    def draw(self, pen: Pen, now: Moment, position: float) -> None:
        plot, lesson, spots = self._plot, self._lesson, part_way(self._stages, position)
        pen = pen.fade(max(now.before("differ"), now.shown("one-row")))
        plot.draw_axes(pen)
        shown = pen.fade(now.before("result") if lesson.is_validated else 1)
        plot.draw_note(shown, self._heading)
        grown = now.eased("residuals", 0, 0.3)
        draw_sticks(shown.fade(now.shown("residuals")), spots, spots + (plot.goals - spots) * grown)
        plot.dots.draw(shown.fade(now.progress("start", 0.2, DOTS_IN)), spots, plot.pitch)
        for x, y in spots[plot.dots.rows == lesson.followed_row]:
            draw_new_point(pen.fade(now.during("one-row")), x, y)

        own_panel = pen.fade(now.during("residuals"))
        self._panel.draw_axes(own_panel)
        self._panel.draw_arriving(
            own_panel.fade(now.progress("residuals", 0.3, 0.4)),
            self._residuals,
            plot.goals,
            spots,
            now.progress("residuals"),
        )
        if lesson.is_validated and (testing := pen.fade(now.shown("result"))):
            self._test.draw_note(testing, message("Test rows"))
            draw_sticks(testing, self._tested, self._test.goals)
            self._test.dots.draw(testing, self._tested, self._test.pitch)
