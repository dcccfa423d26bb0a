"""Every tree's number for the row, a booster's running score, and the curve from a score to a chance."""

from math import ceil, isclose

import numpy as np

from splitviz.engine.arrays import Floats
from splitviz.engine.boosting_loss import TwoClassLoss
from splitviz.panels.plots.axis import Axis
from splitviz.panels.plots.legend import Entry, Legend
from splitviz.panels.plots.plot import Plot
from splitviz.panels.plots.scatter import SMALL_NEW_POINT, draw_new_point
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import KEY_DOT, Space, Stroke
from splitviz.stage.theme import SMALL, Theme
from splitviz.story import Moment, between
from splitviz.text.messages import message, message_in
from splitviz.text.numbers import percent

from .lesson import EnsembleLesson
from .terms import MAKING_ROOM, WORKING_OUT, EnsembleTerms

_KEY, _MARGIN = 42, 0.07  # the key's height over a plot; the share of a range that is left past its ends
_SMALLEST_DOT, _LARGEST_DOT, _RING = 11, 22, 14
_MOST_ON_STEMS, _MOST_STEPS_ON_STEMS = 60, 500
_SAME = 1e-13  # answers that differ by a smaller share do so only by rounding
_CURVE_REACH, _CURVE_POINTS = 5.0, 121


def _spanning(title: str, *values: Floats | float) -> Axis:
    every = np.hstack(values)
    low, high = float(every.min()), float(every.max())
    margin = (0.1 * abs(high) or 1.0) if isclose(low, high, rel_tol=_SAME) else _MARGIN * (high - low)
    return Axis(title, low - margin, high + margin)


def _by_tree(page: Page, box: Box, lesson: EnsembleLesson, title: str, first: int, y: Axis) -> Plot:
    count = len(lesson.ways)
    margin = max(0.025 * count, 0.4)
    x = Axis(title, first - margin, count + margin, "whole")
    return Plot.within(page, box.trim(top=_KEY, right=Space.L), x, y)


def _level(pen: Pen, plot: Plot, value: float, colour: Colour, width: float, *, dashed: bool = False) -> None:
    y = plot.y_at(value)
    pen.line([(plot.area.left, y), (plot.area.right, y)], colour, width, dashed=dashed)


def _style(theme: Theme, lesson: EnsembleLesson, column: int) -> tuple[Colour, str]:
    if lesson.booster and lesson.dataset.classes:
        return theme.group(lesson.class_of(column)), theme.marker(lesson.class_of(column))
    return theme.quiet, "o"


def _truth(lesson: EnsembleLesson) -> list[float]:
    """Where it is a height on a plot."""
    return [] if lesson.truth is None or lesson.dataset.classes else [lesson.truth]


def _truth_entries(page: Page, lesson: EnsembleLesson) -> list[Entry]:
    return [Entry(message("truth"), page.theme.text, "--")] if _truth(lesson) else []


class _Keys:
    """Over a plot, each entry in a place of its own, so that they can come one at a time."""

    def __init__(self, page: Page, box: Box, entries: list[Entry]) -> None:
        self._legends, share = [], box.width / len(entries)
        for entry in entries:
            name = page.type.fit(entry.name, share - entry.sample_width - Space.XXL, SMALL)
            self._legends.append(legend := Legend(page, box, [Entry(name, entry.colour, entry.marker)]))
            box = box.trim(left=legend.width + Space.XXL)

    def draw(self, *pens: Pen) -> None:
        for legend, pen in zip(self._legends, pens, strict=False):
            legend.draw(pen)


class Answers:
    """A dot for each tree, in the `wide` box. A forest's then move aside, and their average is drawn."""

    def __init__(self, page: Page, wide: Box, box: Box, lesson: EnsembleLesson) -> None:
        self._lesson, self._truth = lesson, [] if lesson.booster else _truth(lesson)
        if lesson.booster:
            y = _spanning(message_in("a leaf’s answer", "step"), lesson.answers, 0.0)
        else:
            y = _spanning(lesson.dataset.target.axis_title, lesson.answers, *self._truth)
        self._plots = [_by_tree(page, each, lesson, message("tree"), 1, y) for each in (wide, box)]
        ring = Entry(message("trees that we followed"), page.theme.text, "ring")
        lines = [Entry(message("average"), page.theme.best, "-"), *_truth_entries(page, lesson)]
        self._ring_key = _Keys(page, wide.trim(left=self._plots[0].margin), [ring])
        self._line_keys = _Keys(page, box.trim(left=self._plots[1].margin), lines)

    def draw(self, pen: Pen, now: Moment) -> None:
        lesson, (first, last), theme = self._lesson, self._plots, pen.theme
        if not (pen := pen.fade(now.during("answers") if lesson.booster else now.shown("answers"))):
            return
        moved = 0.0 if lesson.booster else now.eased("average", *MAKING_ROOM)
        plot, opening = first.stretched(first.area.toward(last.area, moved)), pen.fade(now.through("answers"))
        first.draw(opening)
        self._ring_key.draw(opening)
        self._draw_dots(pen, plot, now.progress("answers"), opening)
        if lesson.booster:
            return
        last.draw(pen.fade(between(moved, 0.9, 1)))
        averaged, told = pen.fade(now.progress("average", WORKING_OUT, 0.95)), pen.fade(now.shown("result"))
        for truth in self._truth:
            _level(told, last, truth, theme.text, Stroke.PLAIN, dashed=True)
        _level(averaged, last, lesson.prediction, theme.best, Stroke.HEAVY)
        self._line_keys.draw(averaged, told)

    def _draw_dots(self, pen: Pen, plot: Plot, come: float, ringing: Pen) -> None:
        lesson, theme, count = self._lesson, pen.theme, len(self._lesson.ways)
        every, followed = (
            plot.points(np.arange(count) + 1, lesson.answers),
            [way.index for way in lesson.shown],
        )
        size = min(max(1.4 * plot.area.width * lesson.columns / count, _SMALLEST_DOT), _LARGEST_DOT)
        is_in = np.arange(count) < count * come
        is_in[followed] = True
        ground = plot.y_at(0) if lesson.booster else plot.area.bottom
        if lesson.booster:
            _level(pen, plot, 0, theme.quiet, Stroke.THIN)
        for column in range(lesson.columns):
            trees, (colour, marker) = lesson.trees_of(column), _style(theme, lesson, column)
            spots = every[trees[is_in[trees]]]
            if count <= (_MOST_STEPS_ON_STEMS if lesson.booster else _MOST_ON_STEMS):
                feet = np.column_stack([spots[:, 0], np.full(len(spots), ground)])
                pen.segments(feet, spots, theme.tint(colour, 0.45), Stroke.THIN)
            pen.dots(spots, colour, size, marker, edge_width=Stroke.HAIR, role="answers")
        ringing.dots(every[followed], None, size + _RING, edge_width=Stroke.LIGHT)


class RunningScores:
    """Each of a booster's scores, as the trees' steps are added to it."""

    def __init__(self, page: Page, box: Box, lesson: EnsembleLesson, terms: EnsembleTerms) -> None:
        self._lesson, self._terms, scores = lesson, terms, lesson.running_scores
        title = message("score") if lesson.dataset.classes else lesson.dataset.target.axis_title
        y = _spanning(title, scores.ravel(), *_truth(lesson))
        self._plot = _by_tree(page, box, lesson, message("trees added"), 0, y)
        added = lesson.columns * np.arange(len(scores))
        self._lines = [self._plot.points(added, own) for own in scores.T]
        entries = [Entry(message("start"), page.theme.quiet, "-"), *_truth_entries(page, lesson)]
        self._keys = _Keys(page, box.trim(left=self._plot.margin), entries)

    def draw(self, pen: Pen, now: Moment) -> None:
        lesson, plot, theme = self._lesson, self._plot, pen.theme
        if not (pen := pen.fade(now.shown("sum", "chance" if self._terms.has_chance_step else None))):
            return
        plot.draw(pen)
        told = pen.fade(now.shown("result"))
        _level(pen, plot, float(lesson.running_scores[0, lesson.column]), theme.quiet, Stroke.PLAIN)
        for truth in _truth(lesson):
            _level(told, plot, truth, theme.text, Stroke.PLAIN, dashed=True)
        self._keys.draw(pen, told)
        rounds = (len(lesson.running_scores) - 1) * now.progress("sum", 0, WORKING_OUT)
        for column in sorted(range(lesson.columns), key=lambda column: column == lesson.column):
            line, (colour, marker) = self._lines[column], _style(theme, lesson, column)
            colour = colour if lesson.dataset.classes else theme.best
            tip = [np.interp(rounds, np.arange(len(line)), along) for along in line.T]
            width = Stroke.HEAVY if column == lesson.column else Stroke.PLAIN
            pen.line([*line[: ceil(rounds)], tip], colour, width, role="running")
            pen.dots(tip, colour, KEY_DOT + Space.XS, marker)


class ChanceCurve:
    """The logistic curve, read up from the row's score and across to its chance."""

    def __init__(self, page: Page, box: Box, lesson: EnsembleLesson, terms: EnsembleTerms) -> None:
        score, chance = float(lesson.running_scores[-1, 0]), float(lesson.chances[1])
        reach = max(_CURVE_REACH, 1.15 * abs(score))
        x = Axis(message("score (log-odds)"), -reach, reach)
        halves = tuple((share, percent(share)) for share in (0, 0.25, 0.5, 0.75, 1))
        y = Axis(message("chance of {name}", name=terms.class_name(0)), -0.05, 1.05, named=halves)
        self._plot = plot = Plot.within(page, box.trim(top=Space.L, right=Space.L), x, y)
        scores = np.linspace(-reach, reach, _CURVE_POINTS)
        self._curve = plot.points(scores, TwoClassLoss().predictions(scores[:, None])[:, 1])
        self._spot = plot.x_at(score), plot.y_at(chance)

    def draw(self, pen: Pen, now: Moment) -> None:
        if not (pen := pen.fade(now.shown("chance"))):
            return
        plot, theme, (x, y) = self._plot, pen.theme, self._spot
        (left, _, _, bottom), even = plot.area, (plot.x_at(0), plot.y_at(0.5))
        plot.draw(pen)
        pen.line([(even[0], bottom), even, (left, even[1])], theme.rule, Stroke.THIN)
        pen.line(self._curve, theme.group(1), Stroke.HEAVY, role="curve")
        height = bottom + now.eased("chance", 0.1, 0.45) * (y - bottom)
        across = x + now.eased("chance", 0.45, WORKING_OUT) * (left - x)
        pen.line([(x, bottom), (x, height), (across, height)], theme.text, Stroke.PLAIN, dashed=True)
        draw_new_point(pen, x, height, SMALL_NEW_POINT)
