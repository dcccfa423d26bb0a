"""All of the small trees: what each asks first, and what each adds to one row's prediction."""

import numpy as np

from splitviz.panels.cards.row_card import RowCard
from splitviz.panels.trees.answer_tracks import Guide
from splitviz.panels.trees.first_asked import FirstAsked
from splitviz.panels.trees.roster import Roster
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.story import Moment
from splitviz.text.messages import message
from splitviz.text.numbers import percent
from splitviz.words.working import ClassScore, ScaledSum

from .lesson import Lesson
from .small_trees import tree_colour
from .terms import Terms
from .waterfall import Waterfall


def _formula(lesson: Lesson, terms: Terms) -> ScaledSum:
    scores, start = lesson.followed_scores, lesson.start
    parts = (
        terms.words,
        lesson.followed_steps,
        start,
        lesson.model.learning_rate,
        float(scores[lesson.column]),
    )
    if not lesson.dataset.classes:
        return ScaledSum(*parts, knows_rate=terms.knows_rate)
    rivals, chance = np.delete(scores, lesson.column), lesson.followed_predictions[-1]
    return ClassScore(*parts, rivals, chance, knows_rate=terms.knows_rate)


def _guides(lesson: Lesson) -> tuple[Guide, Guide]:
    """The row's truth, and where it starts. For classes both are chances."""
    truth, start = float(lesson.dataset.y[lesson.followed_row]), lesson.first_prediction
    if not lesson.dataset.classes:
        return Guide(truth, message("truth")), Guide(start, message("start"))
    goal = float(truth == lesson.scored_class)
    return (
        Guide(goal, message("truth {chance}", chance=percent(goal)), percent(goal)),
        Guide(start, message("start {chance}", chance=percent(start)), percent(start)),
    )


class EveryTree:
    def __init__(self, page: Page, boxes: tuple[Box, Box, Box], lesson: Lesson, terms: Terms) -> None:
        tally, row, roster = boxes
        trees, words = lesson.trees, terms.words
        self._count, self._tally = len(trees), FirstAsked(page, tally, words, trees)
        self._roster = Roster(page, roster, words, trees, _formula(lesson, terms))
        self._row = RowCard(page, row, words, lesson.followed_row, self._roster.asked)
        self._waterfall = None
        if tracks := self._roster.tracks:
            colour = tree_colour(page.theme, lesson)
            self._waterfall = Waterfall(tracks, lesson.followed_predictions, *_guides(lesson), colour)

    def draw(self, pen: Pen, now: Moment) -> None:
        asking, adding = pen.fade(now.during("differ")), pen.fade(now.during("one-row"))
        self._tally.draw(asking, self._count)
        self._roster.draw(pen.fade(min(now.shown("differ"), now.through("one-row"))), self._count)
        self._roster.draw_follow_ups(asking, self._count)
        self._row.draw(adding)
        position = self._roster.turns * now.progress("one-row")
        if self._waterfall and adding:
            self._waterfall.draw(adding, position)
        self._roster.draw_answers(adding, position)
