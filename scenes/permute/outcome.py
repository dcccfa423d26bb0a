"""All the scored rows as dots, from one shuffle to the next: crossed out if wrong, or off the diagonal."""

from math import ceil

import numpy as np

from splitviz.engine.arrays import Floats
from splitviz.panels.plots.against_truth import AgainstTruth
from splitviz.panels.plots.piles import grid
from splitviz.panels.plots.row_dots import RowDots
from splitviz.panels.plots.scatter import DIMMED
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import KEY_DOT, Space, Stroke
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import lerp, part_way, smooth
from splitviz.text.messages import message, plural

from .lesson import Lesson
from .terms import Terms

_HEADING, _WIDEST_PITCH, _DOT_SHARE, _CROSS_SHARE = 56, 120, 0.72, 0.6
_STROKES_A_CROSS = 5.5  # its size over the width of its lines


def draw_crosses(pen: Pen, centres: Floats, size: float) -> None:
    arms, width = (
        np.array([(1, 1), (1, -1)]) * size / 2,
        min(max(size / _STROKES_A_CROSS, Stroke.LIGHT), Stroke.BROAD),
    )
    pen.segments(centres[:, None] - arms, centres[:, None] + arms, pen.theme.text, width, role="wrong")


def _heading(lesson: Lesson) -> str:
    if lesson.subject.trained is None:
        return plural("{n} row supplied", "{n} rows supplied", len(lesson.scored))
    return plural("{n} held-out row", "{n} held-out rows", len(lesson.scored))


class ClassOutcome:
    def __init__(self, page: Page, box: Box, lesson: Lesson, terms: Terms) -> None:
        self._box, self._heading = box, _heading(lesson)
        self._dots = dots = RowDots(page, terms.words, lesson.subject.scored)
        drawn = np.searchsorted(lesson.subject.scored, dots.rows)
        self._wrong = [each[drawn] > 0 for each in lesson.losses]
        room = box.trim(top=_HEADING)
        across, lines = grid(room, max(len(dots), 1))
        self._pitch = min(room.width / across, room.height / lines, _WIDEST_PITCH)
        down, along = np.divmod(np.argsort(np.argsort(dots.y, kind="stable")), across)
        cells = np.column_stack([along - (across - 1) / 2, down - (lines - 1) / 2])
        self._spots = np.array([room.x, room.y]) + self._pitch * cells

    def draw(self, pen: Pen, stage: float) -> None:
        """Stage 0 is before any shuffle."""
        box, y = self._box, self._box.top + _HEADING / 2
        left = box.right - pen.text(message("wrong"), box.right, y, SMALL, align="right") - KEY_DOT
        draw_crosses(pen, np.array([[left, y]]), KEY_DOT)
        width = left - KEY_DOT - Space.M - box.left
        pen.text(self._heading, box.left, y, BODY, bold=True, width=width, role="which-rows")
        old, new = self._wrong[int(stage)], self._wrong[ceil(stage)]
        for was, now in ((False, False), (True, False), (False, True), (True, True)):
            which, wrong = (old == was) & (new == now), lerp(was, now, smooth(stage % 1))
            self._dots.draw(pen.fade(lerp(1, DIMMED, wrong)), self._spots, _DOT_SHARE * self._pitch, which)
            draw_crosses(pen.fade(wrong), self._spots[which], _CROSS_SHARE * self._pitch)


class NumberOutcome:
    def __init__(self, page: Page, box: Box, lesson: Lesson, terms: Terms) -> None:
        self._heading, dots = _heading(lesson), RowDots(page, terms.words, lesson.subject.scored)
        self._view, drawn = AgainstTruth(page, box, dots), np.searchsorted(lesson.subject.scored, dots.rows)
        self._spots = [self._view.spots(predicted[drawn]) for predicted in lesson.predictions]

    def draw(self, pen: Pen, stage: float) -> None:
        view = self._view
        view.draw_axes(pen)
        view.draw_note(pen, self._heading)
        view.dots.draw(pen, part_way(self._spots, int(stage) + smooth(stage % 1)), view.pitch)
