"""What `missing` shows at each moment: a table, then two heaps, then the points over their scores."""

from dataclasses import replace

import numpy as np

from splitviz.panels.cards.card import pill, pill_width
from splitviz.panels.cards.rules import draw_over_cut, fit_rule
from splitviz.panels.plots.scatter import Scatter, draw_new_point
from splitviz.panels.plots.sides import draw_sided_points, draw_sides
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import KEY_DOT, Space
from splitviz.stage.theme import BODY
from splitviz.story import Moment, between, lerp
from splitviz.text.messages import message_in
from splitviz.words.rules import Rule

from .column import Column, column_width, row_height
from .excerpt import Excerpt
from .heaps import Heaps
from .lane_view import LaneView
from .lesson import Lesson, Trial, Way, gap_leaf, gap_side
from .stance import Course, Stance
from .terms import Terms

_CURRENT_DOT, _NEW_POINT_START = 16, 26
_STICKS_AT_REST = 0.4
_LABEL_FADE, _LIFT = 0.004, 0.03  # of the lane's way across; its label goes before it can touch the key
_NEW = message_in("a point", "new")


class Picture:
    def __init__(self, lesson: Lesson, terms: Terms, page: Page) -> None:
        self.lesson, self.terms = lesson, terms
        left, right = page.panels(1, column_width(page, lesson, terms), heights=(1, row_height(page)))
        self.column = Column(page, right.trim(top=Space.S, bottom=Space.M), lesson, terms)
        self.view = LaneView(page, left, lesson, terms)
        self.course = Course(lesson, terms, self.view.known.x)

        points, room = self.view.scatter(0), left.trim(top=Space.S, bottom=Space.M)
        self.excerpt = Excerpt(page, room, lesson, terms.words, points.rows)
        self.heaps = Heaps(page, room, lesson.dropping, terms.words, points) if lesson.has_gaps else None

    def paint(self, pen: Pen, now: Moment) -> None:
        stance = self.course.stance(now)
        if not self.lesson.has_gaps:  # the lane appears only for the new row
            stance = stance._replace(lane=gap_side(self.lesson.winner.cut))
        points = self.view.scatter(stance.lane, now.changed(self.terms.first_step))
        line = self.view.known.x_at(stance.place)
        trial = self.lesson.at(stance.place, self.view.lane_box(points.plot.area, stance.lane).x < line)

        self.excerpt.draw(pen.fade(now.during("data")), now.progress("data"))
        if self.heaps:
            self.heaps.draw(pen.fade(now.during("drop")))
        if now.reached("lane"):
            self._ground(pen.fade(now.progress("lane", 0.3, 0.7)), now, points, stance, trial)
        if now.progress("lane") == 1:
            draw_sided_points(pen, points, trial.candidate, self.course.opened(now), trial.way is Way.LEFT)
        else:
            self._gathering(pen, now, points)
        if scoring := pen.fade(self.course.opened(now)):
            self._scores(scoring, now, stance, trial)
            self._rule(scoring, now, line, trial)
            self._offer_handle(scoring, now, stance, trial)
            self._new_point(scoring.fade(now.shown("predict")), now, points, stance.lane)
        # On its way across, the lane covers what it passes, so that a gap never seems to have a value.
        if lifted := pen.fade(_lifted(stance, _LIFT)):
            self.view.draw_lane(lifted, points, stance.lane, pen.theme.background)
            draw_sided_points(lifted, self.view.only_gaps(points), trial.candidate, 1, trial.way is Way.LEFT)
        self.column.draw(pen, now, trial)

    def _gathering(self, pen: Pen, now: Moment, points: Scatter) -> None:
        """From the table to the heaps, and on to the plot. Rows that the table did not show fade in."""
        step, spots, size = "lane", points.spots, points.size
        if self.heaps:
            step, plotted = "drop", now.eased("lane", 0, 0.8)
            spots, size = lerp(self.heaps.spots, spots, plotted), lerp(self.heaps.size, size, plotted)
        moved, is_listed = now.eased(step, 0, 0.8), points.among(self.excerpt.rows)
        spots = spots.copy()
        spots[is_listed] = lerp(self.excerpt.spots, spots[is_listed], moved)
        if moved == 1:
            points.draw_points(pen, spots=spots, size=size)
            return
        size = lerp(KEY_DOT, size, moved)
        points.draw_points(pen.fade(between(moved, 0.5, 1)), ~is_listed, spots, size)
        points.draw_points(pen.fade(now.shown("data")), is_listed, spots, size)

    def _ground(self, pen: Pen, now: Moment, points: Scatter, stance: Stance, trial: Trial) -> None:
        view, scoring = self.view, self.course.opened(now)
        sticks = lerp(1, _STICKS_AT_REST, now.changed("predict"))
        line = view.known.x_at(stance.place)
        draw_sides(pen.fade(scoring), points, trial.candidate, line, sticks, trial.way is Way.LEFT)
        view.draw_axes(pen, points, scoring)
        pen = pen if self.lesson.has_gaps else pen.fade(now.shown("predict"))
        view.draw_lane(pen, points, stance.lane)
        view.label_lane(pen.fade(1 - _lifted(stance, _LABEL_FADE)), points, stance.lane)

    def _scores(self, pen: Pen, now: Moment, stance: Stance, trial: Trial) -> None:
        curves, line = self.view.curves, self.view.known.x_at(stance.place)
        tried = [way for way, step in self.terms.steps.items() if now.reached(step)]
        curves.draw_ground(pen)
        self.view.draw_line(pen, line)
        curves.draw_key(pen)
        for way in tried:
            if swept := self.course.swept(now, way):
                curves.draw_curve(pen, way, line if swept < 1 else np.inf)
        for way in tried:
            curves.mark_best(pen.fade(self.course.scored(now, way)), way)
        if self.course.swept(now, tried[-1]):
            current = pen.fade(1 - self.course.scored(now, tried[-1]))
            current.dots((line, curves.spot(trial)[1]), pen.theme.text, _CURRENT_DOT, role="current")
        curves.mark_winner(pen.fade(now.progress("best", 0.9, 1)))

    def _rule_of(self, trial: Trial) -> Rule:
        question = trial.question
        if not self.lesson.has_gaps:  # where a gap would go is not yet the point
            question = replace(question, gaps_left=False)
        return self.terms.words.rule(question)

    def _rule(self, pen: Pen, now: Moment, line: float, trial: Trial) -> None:
        band = self.view.band
        label = self.view.lane_box(band, 0).width + Space.M  # the room for the new row's, once it comes
        text = fit_rule(pen.page, self._rule_of(trial), band.width - label, BODY)
        width, taken = pen.type.width(text, BODY, True), label * now.changed("predict")
        room = band.trim(right=taken) if gap_side(self.lesson.winner.cut) else band.trim(left=taken)
        if width > band.width - label:  # a long number takes the margin too, and gives way to the new row
            room, pen = band._replace(left=pen.page.body.left), pen.fade(now.before("predict"))
        draw_over_cut(pen, text, line, band.y + Space.XS, room, "threshold-label")

    def _offer_handle(self, pen: Pen, now: Moment, stance: Stance, trial: Trial) -> None:
        """Only once the gaps have crossed to the side that is being tried."""
        if trial.way is not Way.ALONE and self.course.swept(now, self.course.way(now)):
            x, y = self.view.known.x_at(stance.place), self.view.curves.plot.area.bottom
            pen.handle(x, y, self._rule_of(trial).text, stance.place - trial.candidate.threshold)

    def _new_point(self, pen: Pen, now: Moment, points: Scatter, lane: float) -> None:
        pen, box = pen.fade(now.progress("predict", 0, 0.15)), self.view.lane_box(self.view.band, lane)
        pill(pen, Box.around(box.x, box.y, min(pill_width(pen.page, _NEW), box.width), box.height), _NEW)
        landing = points.plot.y_at(gap_leaf(self.lesson.winner.cut).prediction)
        y = lerp(box.bottom + _NEW_POINT_START, landing, now.eased("predict", 0.5, 1))
        pen.line([(box.x, box.bottom), (box.x, y)], pen.theme.text, dashed=True)
        draw_new_point(pen, box.x, y)


def _lifted(stance: Stance, clear: float) -> float:
    """0 with the lane at either end, and 1 once it is `clear` of them."""
    return between(min(stance.lane, 1 - stance.lane), 0, clear)
