"""The two cards of `predict`: the row's values, and the question put to it or the leaf that it reaches."""

from math import isnan

from splitviz.panels.cards.card import PAD, NamedFigure, card, highlight
from splitviz.panels.cards.group_card import leaf_card
from splitviz.panels.cards.rules import fit_rule
from splitviz.panels.plots.scatter import SMALL_NEW_POINT, draw_new_point
from splitviz.panels.trees.moves import arriving
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.stage.theme import BODY, LARGE, SMALL
from splitviz.story import Moment, between
from splitviz.text.messages import message, notation
from splitviz.text.numbers import whole

from .lesson import Lesson
from .terms import Question, Terms

_CARD_HEIGHT, _HEIGHT_WITH_MODEL, _NARROWEST_ANSWER = 236, 280, 360
_MOST_VALUES, _VALUE_HEIGHT, _CATEGORY_SHARE = 4, 43, 0.62
_KEY_INSET, _KEY_RISE, _ANSWER = 14, 26, 56


def cards_height(lesson: Lesson) -> float:
    return _HEIGHT_WITH_MODEL if lesson.dataset.model_stands_apart else _CARD_HEIGHT


class Cards:
    def __init__(self, page: Page, box: Box, lesson: Lesson, terms: Terms) -> None:
        self._lesson, self._terms = lesson, terms
        lines = (
            notation("{} {}", lesson.dataset.features[at].label, value) for at, value in terms.values.items()
        )
        needed = page.type.widest(lines, BODY, True) + 2 * PAD + Space.L
        width = max(min(needed, box.width - _NARROWEST_ANSWER), box.width / 2)
        self._row_card, self._answer_card = box.columns(width, 1, gap=Space.XL)
        if box.height > 2 * cards_height(lesson):
            self._row_card, self._answer_card = box.equal_rows(2, Space.XL)

    def draw(self, pen: Pen, now: Moment) -> None:
        questions, index = self._terms.questions, self._terms.index(now)
        question, earlier = questions[index], questions[max(index - 1, 0)]
        t = question.progress(now)
        if earlier.step != question.step and now.through(earlier.step):
            question, t = earlier, 1.0  # its card has yet to fade
        asking = now.shown(questions[0].step, "leaf")
        pen = pen.fade(arriving(now.moved("row")))  # once the tree has made room
        self._draw_row(pen.fade(now.before("all-rows")), question, is_asking=asking > 0)
        own = now.shown(question.step) if question.step == "more-questions" else now.during(question.step)
        self._draw_question(pen.fade(asking * own), question, t)
        if arrived := pen.fade(now.during("leaf")):
            leaf_card(arrived, self._answer_card, self._terms.words, message("Its leaf"), self._lesson.leaf)
            highlight(arrived, self._answer_card)
        if waiting := pen.fade(now.during("row")):
            inner = card(waiting, self._answer_card, self._terms.words.target_name)
            waiting.text("?", inner.x, inner.y, _ANSWER, pen.theme.quiet, bold=True, align="center")

    def _draw_row(self, pen: Pen, question: Question, is_asking: bool) -> None:
        """The row's values, scrolled so that the one asked about is among them."""
        if not pen:
            return
        dataset, features = self._lesson.dataset, list(self._terms.values)
        inner = card(pen, self._row_card, message("This {row}", row=dataset.noun.one))
        draw_new_point(pen, inner.right - _KEY_INSET, inner.top - _KEY_RISE, SMALL_NEW_POINT)
        first = max(features.index(question.feature) + 1 - _MOST_VALUES, 0)
        shown = features[first : first + _MOST_VALUES]
        for feature, row in zip(shown, inner.equal_rows(max(len(shown), 2)), strict=False):
            variable, value = dataset.features[feature], self._terms.values[feature]
            if variable.kind == "category":
                value = pen.type.fit(value, _CATEGORY_SHARE * row.width, BODY, True)
            is_lit = is_asking and feature == question.feature
            figure = NamedFigure(variable.label, value, pen.theme.text if is_lit else None, is_lit)
            figure.draw(pen, Box.around(row.x, row.y, row.width, min(row.height, _VALUE_HEIGHT)))

    def _draw_question(self, pen: Pen, question: Question, t: float) -> None:
        if not pen:
            return
        heading = message("Question {number}", number=whole(question.node.depth + 1))
        rule, room = question.rule.heading, self._answer_card.width - 3 * Space.XXL
        is_yes_or_no = rule.kind == "threshold" and not isnan(self._lesson.row[question.feature])
        reply = question.answer if is_yes_or_no else self._terms.values[question.feature]
        size = pen.type.fitting_size([rule.text], room, (BODY, SMALL))
        asked = message("{rule}?", rule=fit_rule(pen.page, rule, room, size, False))
        top, bottom = card(pen, self._answer_card, heading).rows(1, 1.3, gap=0)
        pen.text(asked, top.x, top.y, size, align="center")
        size = pen.type.fitting_size([reply], bottom.width, (_ANSWER, LARGE, BODY), True)
        answered = pen.fade(between(t, 0.2, 0.35))
        answered.text(
            reply, bottom.x, bottom.y, size, bold=True, align="center", width=bottom.width, role="reply"
        )
