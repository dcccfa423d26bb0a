"""The questions that one tree puts to the row, each with the row's value and its answer, then the leaf's."""

from math import floor

from splitviz.panels.cards.card import HEADING_HEIGHT, PAD, card
from splitviz.panels.cards.rules import fit_rule
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import HEADING_DOT, Radius, Space, Stroke
from splitviz.stage.theme import BODY, HEADLINE, LARGE, SMALL
from splitviz.story import Moment, between, smooth
from splitviz.text.messages import capital, message
from splitviz.text.numbers import whole
from splitviz.words.rules import Rule

from .lesson import EnsembleLesson
from .terms import AT_THE_LEAF, EnsembleTerms, Walk

_HEADER, _FOOT, _LINE, _TALLEST_LINE = 44, 84, 40, 130
_LINE_FOR = {LARGE: 70, BODY: 44}  # the least height of a line in each larger type
_TEXT_SHARE = 0.27  # of the width, which a text value may take
_BETWEEN_COLUMNS, _NARROWEST_NAME = 28, 56


class QuestionList:
    """A list that is too long for the card rolls up."""

    def __init__(
        self, page: Page, box: Box, lesson: EnsembleLesson, terms: EnsembleTerms, walk: Walk
    ) -> None:
        self._box, self._walk = box, walk
        inner, count = box.trim(PAD, HEADING_HEIGHT, PAD, Space.S), len(walk.questions)
        self._header, self._room, self._foot = inner.rows(_HEADER, 1, _FOOT, gap=0)
        self._room = self._room.inset(0, Space.S)
        self._fitting = min(count, max(floor(self._room.height / _LINE), 1))
        self._pitch = min(self._room.height / self._fitting, _TALLEST_LINE)
        self._headings = message("question"), message("its value"), message("answer")
        sizes = [size for size, height in _LINE_FOR.items() if self._pitch >= height]
        for size in [*sizes, SMALL]:
            self._size = size
            if self._lay_out(page, lesson, terms):
                break
        self._class = lesson.class_of(lesson.column_of(walk.way)) if lesson.dataset.classes else None
        self._says = _answer_names(lesson, terms, walk)

    def _lay_out(self, page: Page, lesson: EnsembleLesson, terms: EnsembleTerms) -> bool:
        """Returns whether every question is whole."""
        type, size, room, questions = page.type, self._size, self._room, self._walk.questions
        answers = type.widest((asked.answer for asked in questions), size, True)
        self._left = room.left + type.width(whole(len(questions)), SMALL) + Space.XL
        self._right = room.right - max(answers, type.width(self._headings[2], SMALL)) - _BETWEEN_COLUMNS
        self._lines: list[tuple[str, str]] = []
        for_both, is_whole = self._right - self._left - type.width("?", size), True
        for asked in questions:
            rule, value = asked.rule, terms.values[asked.feature]
            if lesson.dataset.features[asked.feature].kind == "category":
                value = type.fit(value, _TEXT_SHARE * room.width, size)
            width = for_both - type.width(value, size) - _BETWEEN_COLUMNS
            is_whole &= type.width(rule.text, size) <= width
            least_name = min(type.width(rule.name, size), _NARROWEST_NAME) + Space.L
            if rule.kind == "threshold" and type.width(rule.test, size) + least_name > width:
                width, value = for_both, ""  # no number may be cut, and the row's card has this one
            self._lines.append((message("{rule}?", rule=_fitted(page, rule, width, size)), value))
        return is_whole

    def draw(self, pen: Pen, now: Moment) -> None:
        if not pen:
            return
        walk, header, theme = self._walk, self._header, pen.theme
        card(pen, self._box, capital(walk.name))
        pen.text(self._headings[0], self._left, header.y, SMALL, theme.quiet)
        pen.text(self._headings[1], self._right, header.y, SMALL, theme.quiet, align="right")
        pen.text(self._headings[2], header.right, header.y, SMALL, theme.quiet, align="right")
        for y in (header.bottom, self._foot.top):
            pen.line([(header.left, y), (header.right, y)], theme.rule, Stroke.THIN)
        position = walk.position(now)
        rolled = sum(
            smooth(between(position, turn, turn + 0.3)) for turn in range(self._fitting, len(walk.questions))
        )
        for index in range(int(rolled), min(int(position) + 1, len(walk.questions))):
            y = self._room.y + self._pitch * (index - rolled - (self._fitting - 1) / 2)
            staying = 1 - between(rolled - index, 0, 0.2)
            self._draw_line(pen.fade(staying), index, y, position - index)
        self._draw_leaf(pen.fade(now.progress(walk.step, AT_THE_LEAF, 1)))

    def _draw_line(self, pen: Pen, index: int, y: float, t: float) -> None:
        """A line that the others roll up for comes once they have."""
        room, size, theme, (question, value) = self._room, self._size, pen.theme, self._lines[index]
        asking = pen.fade(between(t, 0.22, 0.35) if index >= self._fitting else between(t, 0, 0.15))
        band = Box.around(room.x, y, room.width + 2 * Space.M, min(self._pitch, 2 * size))
        asking.fade(1 - between(t, 0.85, 1)).rect(band, theme.background, Radius.PILL)
        if index:
            top = y - self._pitch / 2
            asking.line([(room.left, top), (room.right, top)], theme.rule, Stroke.HAIR)
        asking.text(whole(index + 1), self._left - Space.XL, y, SMALL, theme.quiet, align="right")
        asking.text(question, self._left, y, size, role="question")
        asking.text(value, self._right, y, size, align="right", role="value")
        answer, answered = self._walk.questions[index].answer, pen.fade(between(t, 0.4, 0.55))
        answered.text(answer, room.right, y, size, bold=True, align="right", role="reply")

    def _draw_leaf(self, pen: Pen) -> None:
        foot, left = self._foot, self._foot.left
        taken = pen.text(
            self._walk.answer, foot.right, foot.y, HEADLINE, bold=True, align="right", role="says"
        )
        if self._class is not None:
            colour, marker = pen.theme.group(self._class), pen.theme.marker(self._class)
            pen.dots((left + HEADING_DOT / 2, foot.y), colour, HEADING_DOT, marker)
            left += HEADING_DOT + Space.L
        room = foot.right - taken - Space.XXL - left
        name = pen.type.first_fitting(self._says, room, BODY, True)
        pen.text(name, left, foot.y, BODY, bold=True, width=room)


def _fitted(page: Page, rule: Rule, width: float, size: float) -> str:
    """A long text value is shortened sooner than lose the feature's name, which nothing else here gives."""
    type, text = page.type, fit_rule(page, rule, width, size, False)
    if rule.kind != "category" or text[0] == type.write(rule.name)[0]:
        return text
    name = type.fit(rule.name, width / 2, size)
    return f"{name} {type.fit(text, width - type.width(f'{name} ', size), size)}"


def _answer_names(lesson: EnsembleLesson, terms: EnsembleTerms, walk: Walk) -> list[str]:
    """What the leaf's figure is, then more briefly."""
    if not lesson.dataset.classes:
        return [message("Its leaf’s step") if lesson.booster else message("Its leaf’s prediction")]
    name = terms.class_name(lesson.column_of(walk.way))
    if lesson.booster:
        return [message("Its leaf’s step for {name}", name=name), name]
    return [message("Its leaf’s vote for {name}", name=name), name]
