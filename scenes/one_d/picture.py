"""What `1d` shows at each moment: the points over their score curve, and cards beside them."""

from splitviz.engine import Candidate
from splitviz.panels.cards.card import pill, pill_width
from splitviz.panels.plots.levels import draw_whole
from splitviz.panels.plots.scatter import NEW_POINT, Scatter, draw_new_point
from splitviz.panels.plots.score_curve import draw_baseline, label_baseline
from splitviz.panels.plots.sides import draw_sided_points, draw_sides
from splitviz.stage.geometry import Box, Point, spread
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import Moment, lerp
from splitviz.text.messages import message, message_in

from .column import Column, column_width, winner_name
from .leaf_labels import leaf_labels
from .lesson import Lesson
from .scan_view import Flag, ScanView
from .sorting import Sorting
from .terms import BRANCH_TRACED, LEVEL_DRAWN, Terms

_GUTTER = 48
_CARDS_SHARE, _LOWEST_CARDS = 0.28, 340  # under the plots, on an upright page
_NEW_POINT_REACH, _NEW_POINT_START, _NEW_LABEL_SHARE = 22, 26, 0.38
_CURRENT_DOT, _GUESS_RING = 16, 22


class Picture:
    def __init__(self, lesson: Lesson, terms: Terms, page: Page) -> None:
        self.lesson, self.terms = lesson, terms
        heights = 1, max(_CARDS_SHARE * page.body.height, _LOWEST_CARDS)
        plots, cards = page.panels(1, column_width(page, lesson, terms), heights=heights, gap=_GUTTER)
        self.view, self.column = ScanView(page, plots, lesson, terms), Column(page, cards, lesson, terms)

        self.sorting = Sorting(page, self.view.scores, lesson, terms.words) if lesson.is_text else None

        plot, band = self.view.scatter().plot, self.view.band
        x, y = self.new_point = (
            plot.x_at(plot.x.places(terms.new_value)[0]),
            plot.y_at(terms.new_leaf.prediction),
        )
        fall = Box(x - _NEW_POINT_REACH, plot.area.top, x + _NEW_POINT_REACH, y + _NEW_POINT_REACH)
        line = self.view.place(lesson.best.threshold)
        self.leaf_labels = leaf_labels(page, self.view.scatter(), terms.words, lesson.best, line, [fall])
        labels = (
            message("new: {x} = {value}", x=terms.rule.name, value=terms.new_text),
            message("new at {value}", value=terms.new_text),
            message_in("a point", "new"),
        )
        self.new_label = page.type.first_fitting(labels, _NEW_LABEL_SHARE * band.width, SMALL, True)
        self.new_width = pill_width(page, self.new_label)
        rule_width = page.type.width(self.view.rule_label(terms.rule), BODY, True)
        widths = [rule_width + Space.XXL, self.new_width + Space.XXL]
        homes = [line, x]
        self.label_places = spread(homes, widths, band.left - Space.M, band.right + Space.M)

    def paint(self, pen: Pen, now: Moment) -> None:
        scan, sweep = self.lesson.scan, self.terms.sweep
        if now.reached("best"):
            threshold, index = sweep.gliding(len(scan) - 1, scan.best, now.eased("best"))
        else:
            threshold, index = sweep.at(now.progress("scan"))
        candidate, line = scan[index], self.view.place(threshold)
        uncompared = now.before("compare") if self.lesson.entrants else 1.0
        newcomer = pen.fade(min(now.shown("predict"), uncompared)).fade(now.progress("predict", 0, 0.15))
        self._predictions(pen, now, candidate, line)
        draw_new_point(newcomer, *self._new_spot(now))  # under the rows, so that it hides none
        self._points(pen, now, candidate)
        self._curve(pen, now, index, line)
        rule, x = (
            self.terms.words.rule(self.lesson.lineup.question(candidate)),
            lerp(line, self.label_places[0], now.changed("predict")),
        )
        self.view.draw_rule(pen.fade(min(now.shown("scan"), uncompared)), rule, x)
        pen.fade(now.shown("scan")).handle(
            line, self.view.scores.area.bottom, rule.text, threshold - candidate.threshold
        )
        self._new_point(newcomer, now)
        self._flags(pen, now)
        for label in self.leaf_labels:
            label.draw(pen.fade(now.shown("result")))
        self.column.draw(pen, now, candidate, uncompared)

    def _scatter(self, now: Moment) -> Scatter:
        return self.view.scatter(
            now.eased("sort", 0, 0.15) if self.sorting else now.eased("no-split", 0, 0.35)
        )

    def _predictions(self, pen: Pen, now: Moment, candidate: Candidate, line: float) -> None:
        scatter = self._scatter(now)
        sticks = 1 - 0.6 * now.changed("result")
        draw_sides(pen.fade(now.changed("scan")), scatter, candidate, line, sticks)
        level, sticks = now.eased("no-split", 0.3, LEVEL_DRAWN), now.eased("no-split", LEVEL_DRAWN, 1)
        draw_whole(pen.fade(now.shown("no-split", "scan")), scatter, self.lesson.root, level, sticks)

    def _points(self, pen: Pen, now: Moment, candidate: Candidate) -> None:
        scatter = self._scatter(now)
        scatter.draw_axes(pen, x_labels=False)
        if now.reached("scan"):
            draw_sided_points(pen, scatter, candidate, now.changed("scan"))
        elif self.sorting:
            self.sorting.draw(pen, now, scatter)
        else:
            scatter.draw_arriving(pen, now.progress("data", 0, 0.7))

    def _curve(self, pen: Pen, now: Moment, index: int, line: float) -> None:
        plot, curve, scan = self.view.scores, self.view.curve, self.lesson.scan
        if not self.sorting or now.reached("scan"):
            plot.draw_x_labels(pen)
        plot.draw(pen.fade(now.progress("no-split", 0.35, 0.55)), x_labels=False)
        baseline = pen.fade(now.progress("no-split", 0.8, 1) if self.lesson.is_weighted else 0)
        draw_baseline(baseline, plot, self.lesson.root.impurity)
        self.view.draw_line(pen.fade(now.shown("scan")), line)
        label_baseline(baseline, plot, self.lesson.root.impurity)
        if pen := pen.fade(now.shown("scan")):
            curve.draw(pen, plot.area.right if now.progress("scan") == 1 else line)
            pen.dots((line, plot.y_at(scan.scores[index])), pen.theme.text, _CURRENT_DOT, role="current")
            leader = scan.best if now.reached("best") else int(scan.best_so_far[index])
            curve.label_best(pen.fade(now.before("best")), leader, message("best so far"))
            curve.label_best(pen.fade(now.shown("best")), leader, message("best"))
            curve.draw_best(pen, leader)

    def _new_spot(self, now: Moment) -> Point:
        x, landing = self.new_point
        return x, lerp(
            self.view.band.bottom + _NEW_POINT_START, landing, now.eased("predict", BRANCH_TRACED, 1)
        )

    def _new_point(self, pen: Pen, now: Moment) -> None:
        (x, y), band = self._new_spot(now), self.view.band
        pill(pen, Box.around(self.label_places[1], band.y, self.new_width, band.height), self.new_label)
        pen.line([(x, band.bottom), (x, y - NEW_POINT / 2)], pen.theme.text, dashed=True)
        pen.dots((x, y), None, NEW_POINT, "s", edge_width=Stroke.BOLD)

    def _flags(self, pen: Pen, now: Moment) -> None:
        lesson = self.lesson
        placed = [(each, each.threshold) for each in lesson.entrants if each.threshold is not None]
        flags = [Flag(entrant.name, threshold) for entrant, threshold in placed]
        if not lesson.is_text:  # whose values are not yet in order
            asking = pen.fade(min(now.progress("data", 0.7, 1), now.before("no-split")))
            self.view.draw_flags(asking, flags[: len(lesson.guesses)], self.view.scatter(0).plot.area)
        if lesson.entrants and (pen := pen.fade(now.shown("compare"))):
            best = Flag(winner_name(lesson), lesson.best.threshold, pen.theme.best, dashed=False)
            plot = self.view.scores
            spots = plot.points(
                [plot.x.cut_place(flag.threshold) for flag in flags], [entrant.score for entrant, _ in placed]
            )
            tops, rims = [(x, plot.area.top) for x, _ in spots], spots - (0, _GUESS_RING / 2)
            pen.segments(tops, rims, pen.theme.text, Stroke.THIN, dashed=True)
            pen.dots(spots, None, _GUESS_RING, edge_width=Stroke.PLAIN, role="guess-scores")
            self.view.draw_flags(pen, [*flags, best], self.view.scatter().plot.area)
