"""`boost` on one or two features: the model so far on the data, over its residuals."""

from collections.abc import Iterator

import numpy as np

from splitviz.engine.arrays import Floats
from splitviz.panels.plots.ensemble_map import EnsembleMap, counts_to_map
from splitviz.panels.plots.plot import X_MARGIN, y_margin
from splitviz.panels.plots.scatter import DIMMED, Framing, Scatter, draw_new_point
from splitviz.panels.trees.region_map import RegionMap
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.story import Moment, between, lerp, part_way
from splitviz.words.table import Words

from .grid import scores_on_map
from .lesson import Lesson
from .residuals import Residuals, by_target, prediction_axis, residual_axis
from .small_trees import tree_colour
from .terms import DOTS_IN, SCALED, Terms

_SHARED_AXIS_SHARE, _SHARED_AXIS_GAP, _OWN_AXIS_SHARE = 0.3, 32, 0.2  # for the residuals
_NEAR_A_STAGE = 0.2  # of a round; borders are drawn only where the model comes to rest
_MOST_MAPPED = 60  # rounds


class OnMap:
    """A `position` counts rounds: at 1.5 the second is half added."""

    def __init__(self, page: Page, box: Box, lesson: Lesson, terms: Terms) -> None:
        self._lesson, words = lesson, terms.words
        self._fits = {n: fit for n in lesson.slow_rounds if (fit := lesson.fit(n)) is not None}
        # A fitted model's steps may be longer than any residual here.
        self._heights = [*lesson.residuals, *self._fits.values()]
        if len(lesson.dataset.features) == 1:
            self._view, self._panel = self._along_feature(page, box, words)
        else:
            upper, lower = box.rows(1, _OWN_AXIS_SHARE * box.height + X_MARGIN)
            self._view = Scatter(page, upper.trim(top=Space.L), words, [0, 1])
            self._panel = by_target(page, lower, terms, lesson.shown_rows, self._heights)
        view = self._view
        self._shown = view.among(lesson.rows)
        has_cuts = view.is_map or not self._fits
        self._cuts = {n: RegionMap(view, lesson.small_tree(n)) for n in lesson.slow_rounds if has_cuts}
        rests = sorted({*lesson.slow_rounds, lesson.best, lesson.rounds})
        self._mapped = sorted({0, *rests, *counts_to_map(lesson.rounds, _MOST_MAPPED)})
        self._map = EnsembleMap(view, self._mapped_predictions)
        territories = {count: self._map.territories(self._mapped.index(count)) for count in rests}
        self._territories = {count: found for count, found in territories.items() if found}

    def _mapped_predictions(self, x: Floats) -> Iterator[Floats]:
        model = self._lesson.model
        return map(model.loss.predictions, scores_on_map(model, x, self._mapped))

    def _along_feature(self, page: Page, box: Box, words: Words) -> tuple[Scatter, Residuals]:
        """The points and their residuals share an x axis."""
        upper, lower = box.rows(1, _SHARED_AXIS_SHARE * box.height + X_MARGIN, gap=_SHARED_AXIS_GAP)
        upper, y_axis = upper.trim(top=Space.L, bottom=-X_MARGIN), residual_axis(self._heights)
        target = prediction_axis(page.theme, self._lesson, words)
        margin = max(
            y_margin(page, y_axis, lower.height - X_MARGIN),
            y_margin(page, target, upper.height - X_MARGIN),
        )
        view = Scatter(page, upper, words, [0], framing=Framing(y=target, margin=margin))
        places = view.across(view.among(self._lesson.rows))
        return view, Residuals(page, lower, view.plot.x, y_axis, places, margin)

    def draw(self, pen: Pen, now: Moment, position: float) -> None:
        self._draw_model(pen, now, position)
        self._draw_residuals(pen, now, part_way(self._lesson.residuals, position))
        self._draw_fits(pen, now)

    def _draw_model(self, pen: Pen, now: Moment, position: float) -> None:
        view, lesson, shown = self._view, self._lesson, pen.fade(now.progress("start", DOTS_IN, 1))
        among_mapped = float(np.interp(position, self._mapped, range(len(self._mapped))))
        self._map.draw_wash(shown, among_mapped)
        for count, territories in self._territories.items():
            at_rest = pen.fade(1 - between(abs(position - count), 0, _NEAR_A_STAGE))
            if count != lesson.rounds and count not in lesson.slow_rounds:
                at_rest = at_rest.fade(now.reached("choose"))
            territories.draw_borders(at_rest)
            territories.draw_emblems(at_rest)
        for number, cuts in self._cuts.items():
            during = min(now.shown(f"fit-{number}"), now.through(f"add-{number}"))
            cuts.draw_cuts(pen.fade(during), colour=tree_colour(pen.theme, lesson))
        view.draw_axes(pen, x_labels=view.is_map)
        tested = now.progress("result") if lesson.is_validated else 0
        known = pen.fade(now.progress("start", 0, 0.4) * lerp(1, DIMMED, tested))
        view.draw_points(known, self._shown)
        view.draw_hollow(known, view.among(lesson.parts.validation))
        view.draw_tested(pen.fade(tested), view.among(lesson.parts.test))
        self._map.draw_curve(shown, among_mapped)
        for x, y in view.spots[view.rows == lesson.followed_row]:
            draw_new_point(pen.fade(now.during("one-row")), x, y)

    def _draw_residuals(self, pen: Pen, now: Moment, residuals: Floats) -> None:
        """Along one feature they first grow from the points, then drop into their panel."""
        view, panel, shown = self._view, self._panel, pen.fade(now.shown("residuals"))
        panel.draw_axes(pen)
        if view.is_map or self._lesson.dataset.classes:
            panel.draw_sticks(shown, *panel.sticks(residuals * now.eased("residuals")))
            return
        points, height = view.spots[self._shown], view.plot.y_at(self._lesson.first_prediction)
        level = np.column_stack([points[:, 0], np.full(len(points), height)])
        panel.draw_arriving(shown, residuals, points, level, now.progress("residuals"))

    def _draw_fits(self, pen: Pen, now: Moment) -> None:
        """A small tree rises from zero. For a number, it then shrinks by the learning rate."""
        lesson, panel, is_joined = self._lesson, self._panel, not self._view.is_map
        colour = tree_colour(pen.theme, lesson)
        for number, fit in self._fits.items():
            fitting, adding = f"fit-{number}", f"add-{number}"
            if shown := pen.fade(min(now.shown(fitting), 1 - now.progress(adding, 0.5, 0.8))):
                shrunk = 0 if lesson.dataset.classes else now.eased(adding, 0, SCALED)
                panel.draw_fit(shown.fade(shrunk), fit, colour, is_joined, faint=True)
                scaled = fit * now.eased(fitting) * lerp(1, lesson.model.learning_rate, shrunk)
                panel.draw_fit(shown, scaled, colour, is_joined)
