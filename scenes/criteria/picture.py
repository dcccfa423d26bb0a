"""What `criteria` shows at each moment."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from splitviz.engine import Scan
from splitviz.engine.arrays import Floats
from splitviz.panels.cards.rules import draw_over_cut, fit_rule
from splitviz.panels.plots.axis import Axis
from splitviz.panels.plots.plot import X_MARGIN
from splitviz.panels.plots.scatter import Framing, Scatter
from splitviz.panels.plots.table_axes import spread_axis, target_axis
from splitviz.stage.colour import Colour
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY, Theme
from splitviz.story import Moment, between, lerp, smooth

from .finalists import Finalists
from .group_cards import GroupCards
from .layout import Layout
from .lesson import Lesson
from .measure_curves import MeasureCurves
from .score_rows import ScoreRows
from .terms import OUTLIER_LIFTED, Terms


def _colours(theme: Theme, lesson: Lesson) -> dict[str, Colour]:
    """For each criterion. Where there are classes, the hues are theirs alone."""
    inks = (theme.text, theme.quiet, theme.text) if lesson.dataset.classes else theme.groups
    return dict(zip(lesson.scans, inks, strict=False))


def _framing(lesson: Lesson) -> Framing:
    """With room for the outlier beyond a break, and with the points drawn apart if x has few values."""
    dataset, x = lesson.dataset, spread_axis(lesson.dataset, 0, lesson.lineup.order)
    if dataset.classes:
        return Framing(x)
    y = Axis.of(dataset.target, dataset.y.astype(np.float64))
    return Framing(x, replace(y, far_high=float(lesson.with_outlier.y[lesson.outlier_row])))


class Picture:
    def __init__(self, lesson: Lesson, terms: Terms, page: Page) -> None:
        self.lesson, self.terms, self.has_classes = lesson, terms, bool(lesson.dataset.classes)
        self.colours = _colours(page.theme, lesson)
        self.has_far_targets = bool(target_axis(page.theme, terms.words).breaks)
        self.measures = MeasureCurves(page, terms.words, self.colours)
        layout = Layout.of(page, len(lesson.scans))
        box = layout.points.trim(bottom=-X_MARGIN)  # its x axis is labelled under the last strip
        self.view = Scatter(page, box, terms.words, [0], framing=_framing(lesson))
        plot = self.view.plot
        strips = [each._replace(left=plot.area.left) for each in layout.strips]
        cards = [each._replace(left=max(each.left, plot.area.left)) for each in layout.score_cards]
        self.bottom = plot.stretched(strips[-1])
        self.tall = self.view.refitted(plot.area._replace(bottom=strips[-1].bottom))
        self.cards = GroupCards(layout, lesson, terms, self.colours)
        inks = dict.fromkeys(lesson.scans, page.theme.text) if self.has_classes else self.colours
        self.rows = ScoreRows(plot, strips, cards, lesson.scans, inks)
        if self.has_classes:
            self.finalists = Finalists(page, lesson, terms)
        else:
            self.outlier_rows = ScoreRows(plot, strips, cards, lesson.outlier_scans, inks)

    def paint(self, pen: Pen, now: Moment) -> None:
        drawn = now.progress("curves")
        cursor = lerp(drawn, 0.25, now.eased("shapes")) if self.has_classes else drawn
        self.measures.draw(pen.fade(now.shown("curves", "data")), drawn, cursor)
        if self.has_classes:
            self._sweep(pen.fade(now.shown("data", "verdict")), now)
            self.finalists.draw(pen.fade(now.shown("verdict")), now.progress("verdict"))
        else:
            self._sweep(pen.fade(now.shown("data")), now)

    def _sweep(self, pen: Pen, now: Moment) -> None:
        if not pen:
            return
        progress = now.progress("sweep")
        threshold, index = self.terms.threshold_at(progress)
        line = self.view.plot.x_at(self.view.plot.x.cut_place(threshold))
        # The points start at full height, and ease up before the curves come.
        room_made = self.terms.room_made(progress)
        view = self.tall.toward(self.view, smooth(between(room_made, 0, 0.7)))
        scoring, finished = pen.fade(between(room_made, 0.7, 1)), self.terms.swept(progress) == 1
        reached = len(self.terms.sweep.scan) - 1 if finished else index
        self._axes(pen, now, view)
        self.cards.draw_whole(pen.fade(1 - between(room_made, 0.4, 0.7)), now.eased("data"))
        self.cards.draw_sides(scoring.fade(now.through("sweep")), index)
        if self.has_classes:
            view.draw_arriving(pen, now.progress("data"))
            self.rows.draw(scoring, reached, line, finished)
        else:
            self.cards.draw_choices(
                pen.fade(now.shown("choice")), with_outlier=now.progress("outlier") > 0.65
            )
            swap = now.progress("outlier", OUTLIER_LIFTED, 0.7)
            self.rows.draw(scoring.fade(1 - between(swap, 0, 0.5)), reached, line, finished)
            self.outlier_rows.draw(pen.fade(between(swap, 0.5, 1)), reached, line, finished=True)
            self._stumps(pen.fade(now.shown("choice")), now.eased("outlier", 0.65, 1))
            self._centres(pen.fade(now.during("data")), view, now.eased("data", 0.5, 1))
            self._points_and_outlier(pen, now, view)
        self._threshold(scoring.fade(now.through("sweep")), line, index)
        if not finished:
            off = threshold - self.terms.sweep.scan.thresholds[index]
            scoring.handle(line, self.bottom.area.bottom, self.terms.rule(index).text, off)

    def _axes(self, pen: Pen, now: Moment, view: Scatter) -> None:
        plot = view.plot
        if self.has_classes or now.shown("outlier"):
            view.draw_axes(pen, x_labels=False)
        else:  # the axis keeps its room for the outlier, but does not give it away
            ticks = tuple(tick for tick in plot.y_ticks if tick[0] <= plot.y.high)
            replace(plot, y_ticks=ticks).draw(pen, x_labels=False, y_breaks=self.has_far_targets)
        self.bottom.draw_x_labels(pen)

    def _threshold(self, pen: Pen, line: float, index: int) -> None:
        area = self.view.plot.area
        pen.line([(line, area.top), (line, area.bottom)], pen.theme.text, Stroke.STRONG, role="threshold")
        rule = fit_rule(pen.page, self.terms.rule(index), area.width, BODY)
        draw_over_cut(pen, rule, line, area.top - Space.XXL, area)

    def _centres(self, pen: Pen, view: Scatter, drawn: float) -> None:
        """With no split: the mean, and the median."""
        area = view.plot.area
        for name, group in self.lesson.wholes.items() if drawn else ():
            y = view.plot.y_at(group.prediction)
            self._draw_fit(pen, [(area.left, y), (lerp(area.left, area.right, drawn), y)], name)

    def _draw_fit(self, pen: Pen, points: ArrayLike, criterion: str) -> None:
        width, dashed = (Stroke.BROAD, False) if criterion == "squared_error" else (Stroke.BOLD, True)
        pen.line(points, self.colours[criterion], width, dashed=dashed, role=criterion)

    def _stumps(self, pen: Pen, moved: float) -> None:
        """Each criterion's best split as a step, easing to where the outlier puts it."""

        def step(scan: Scan) -> Floats:
            best = scan[scan.best]
            edges = [-np.inf, best.threshold, best.threshold, np.inf]
            return self.view.plot.points(edges, np.repeat([best.left.prediction, best.right.prediction], 2))

        for name in self.colours if pen else ():
            before, after = step(self.lesson.scans[name]), step(self.lesson.outlier_scans[name])
            self._draw_fit(pen, before + (after - before) * moved, name)

    def _points_and_outlier(self, pen: Pen, now: Moment, view: Scatter) -> None:
        row = self.lesson.outlier_row
        if not now.reached("outlier"):
            view.draw_arriving(pen, now.progress("data"))
            return
        view.draw_points(pen, view.rows != row)
        start, end = (
            np.array(view.spot_of(view.dataset.x[row], level))
            for level in (view.dataset.y[row], self.lesson.with_outlier.y[row])
        )
        spot = start + (end - start) * now.eased("outlier", 0, OUTLIER_LIFTED)
        pen.line([start, spot], pen.theme.quiet, Stroke.THIN, dashed=True)
        pen.dots(spot, pen.theme.quiet, view.size)
        pen.fade(now.shown("outlier")).dots(
            spot, None, view.size + Space.L, edge_width=Stroke.PLAIN, role="outlier"
        )
