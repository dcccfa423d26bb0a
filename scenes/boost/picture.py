"""What `boost` shows at each moment: the model over its residuals, and its errors beside them."""

from collections.abc import Sequence

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine.arrays import Floats
from splitviz.panels.cards.readout import READOUT_HEIGHT, Readout
from splitviz.panels.plots.axis import Axis
from splitviz.panels.plots.error_curves import ErrorCurves, Series, counting_axis, error_axis
from splitviz.panels.plots.plot import X_MARGIN, y_margin
from splitviz.panels.plots.scatter import Framing, Scatter, held_out_colour, target_axis
from splitviz.panels.plots.thinning import drawn_rows
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.story import Moment, arrived_at, lerp, part_way
from splitviz.text.messages import message
from splitviz.text.numbers import whole
from splitviz.words.common import TEST, TRAINING, VALIDATION

from .lesson import Lesson
from .model_views import ModelAsTrees, ModelOnData, tree_colour
from .residuals import Residuals, residual_axis
from .sum_card import draw_sum
from .terms import Terms

_CHART_SHARE, _NARROWEST_CHART, _SUM_HEIGHT = 0.37, 560, 170
_SHARED_AXIS_SHARE, _SHARED_AXIS_GAP, _OWN_AXIS_SHARE = 0.3, 32, 0.22  # for the residuals
_Views = tuple[ModelOnData | ModelAsTrees, Residuals]


class Picture:
    def __init__(self, lesson: Lesson, terms: Terms, page: Page) -> None:
        self.lesson, self.terms, dataset = lesson, terms, lesson.dataset
        self.along_feature = len(dataset.features) == 1
        rows = np.intersect1d(drawn_rows(dataset), lesson.parts.train)
        self.residuals = lesson.residuals(rows)
        self.fits = {
            number: lesson.small_tree(number - 1).predict(dataset.x[rows]) for number in lesson.slow_rounds
        }

        left, right = page.body.columns(
            1, max(_CHART_SHARE * page.body.width, _NARROWEST_CHART), gap=Space.GUTTER
        )
        y_axis = residual_axis(max(self.residuals, key=lambda stage: np.abs(stage).max()))
        if self.along_feature:
            self.model, self.panel = self._along_feature(page, left, y_axis)
        else:
            self.model, self.panel = self._by_target(page, left, y_axis, dataset.take(rows))
        self.sum_card, chart, strip = right.trim(bottom=Space.S).rows(
            _SUM_HEIGHT, 1, READOUT_HEIGHT, gap=Space.L
        )
        self._lay_out_errors(page, chart, strip)

    def _along_feature(self, page: Page, box: Box, y_axis: Axis) -> _Views:
        """The points and their residuals share an x axis."""
        words = self.terms.words
        upper, lower = box.rows(1, _SHARED_AXIS_SHARE * box.height + X_MARGIN, gap=_SHARED_AXIS_GAP)
        upper = upper.trim(top=Space.L, bottom=-X_MARGIN)
        margin = max(
            y_margin(page, y_axis, lower.height - X_MARGIN),
            y_margin(page, target_axis(page.theme, words), upper.height - X_MARGIN),
        )
        view = Scatter(page, upper, words, [0], framing=Framing(margin=margin))
        places = view.across(view.among(self.lesson.parts.train))
        return ModelOnData(view, self.lesson), Residuals(page, lower, view.plot.x, y_axis, places, margin)

    def _by_target(self, page: Page, box: Box, y_axis: Axis, drawn: Dataset) -> _Views:
        words = self.terms.words
        upper, lower = box.rows(1, _OWN_AXIS_SHARE * box.height + X_MARGIN)
        x_axis = Axis(message("training rows, in order of {y}", y=words.target_name), -1, len(drawn), "whole")
        ranks = np.argsort(np.argsort(drawn.y, kind="stable")).astype(np.float64)
        panel = Residuals(page, lower, x_axis, y_axis, ranks, margin=None)
        if drawn.fits_a_map:
            return ModelOnData(Scatter(page, upper, words, [0, 1]), self.lesson), panel
        return ModelAsTrees(page, upper, self.lesson, self.residuals[0]), panel

    def _lay_out_errors(self, page: Page, chart: Box, strip: Box) -> None:
        lesson, error, name, rounds = (
            self.lesson,
            self.terms.error,
            self.terms.count_name,
            range(self.lesson.rounds + 1),
        )
        series = [Series(TRAINING, lesson.errors["train"], page.theme.quiet)]
        if lesson.is_validated:
            colour = held_out_colour(page.theme, lesson.dataset)
            series.append(Series(VALIDATION, lesson.errors["validation"], colour, held_out=True))
        up = error_axis(error.name, series, focus=2 * max(each.errors[0] for each in series))
        self.curves = ErrorCurves(page, chart, counting_axis(name, 0, lesson.rounds), rounds, up, series)
        figures: dict[str, Sequence[str]] = {
            name: [whole(count) for count in rounds],
            **{each.name: [error(value) for value in each.errors] for each in series},
        }
        colours = {each.name: each.colour for each in series}
        self.readout = Readout(page, strip, figures, colours)
        if lesson.is_validated:
            final: dict[str, Sequence[str]] = {
                each: [figures[each][lesson.best]] for each in (name, VALIDATION)
            }
            final[TEST] = [error(lesson.errors["test"][lesson.best])]
            self.test_readout = Readout(page, strip, final, colours | {name: page.theme.best})

    def paint(self, pen: Pen, now: Moment) -> None:
        lesson = self.lesson
        reached = sum(now.eased(f"add-{number}", 0.5, 1) for number in lesson.slow_rounds)
        if lesson.quick_rounds:
            reached += len(lesson.quick_rounds) * now.progress("more") ** 1.8  # ever faster
        is_choosing = lesson.is_validated and now.reached("choose")
        position = lerp(reached, lesson.best, now.eased("choose")) if is_choosing else reached
        count = arrived_at(position, rewinding=is_choosing)
        self.model.draw(pen, now, position)
        self._residuals(pen, now, part_way(self.residuals, position))
        self._fits(pen, now)
        started = pen.fade(now.progress("start", 0.6, 1))
        draw_sum(started, self.sum_card, lesson, self.terms, count)
        self.curves.draw(started, reached)
        if not lesson.is_validated:
            self.readout.draw(started, count)
            return
        self.curves.draw_cursor(pen.fade(now.shown("choose")), position)
        self.curves.draw_best(pen.fade(now.shown("choose")), lesson.best)
        self.readout.draw(started.fade(now.before("result")), count)
        self.test_readout.draw(pen.fade(now.shown("result")), 0)

    def _residuals(self, pen: Pen, now: Moment, residuals: Floats) -> None:
        """Along one feature they first grow from the points, then drop into their panel."""
        panel, model, dropped = self.panel, self.model, now.eased("residuals", 0.4, 1)
        panel.draw_axes(pen)
        tips, feet = panel.tips(residuals), panel.tips(np.zeros_like(residuals))
        has_sticks = self.along_feature and not self.lesson.dataset.classes
        if dropped < 1 and has_sticks and isinstance(model, ModelOnData):
            points = model.view.spots[model.training]
            height = model.view.plot.y_at(self.lesson.first_prediction)
            level = np.column_stack([points[:, 0], np.full(len(points), height)])
            grown = points + (level - points) * now.eased("residuals", 0, 0.3)
            tips, feet = points + (tips - points) * dropped, grown + (feet - grown) * dropped
        elif dropped < 1:
            tips = feet + (tips - feet) * now.eased("residuals")
        panel.draw_sticks(pen.fade(now.shown("residuals")), tips, feet, dots=dropped > 0)

    def _fits(self, pen: Pen, now: Moment) -> None:
        """A small tree rises from zero. For a number, it then shrinks by the learning rate."""
        colour = tree_colour(pen.theme, self.lesson)
        for number, fit in self.fits.items():
            fitting, adding = f"fit-{number}", f"add-{number}"
            if shown := pen.fade(min(now.shown(fitting), 1 - now.progress(adding, 0.5, 0.8))):
                shrunk = 0 if self.lesson.dataset.classes else now.eased(adding, 0, 0.4)
                self.panel.draw_fit(shown.fade(shrunk), fit, colour, self.along_feature, faint=True)
                scaled = fit * now.eased(fitting) * lerp(1, self.lesson.learning_rate, shrunk)
                self.panel.draw_fit(shown, scaled, colour, self.along_feature)
