"""A stump in words: its question, and the class that it picks for yes and for no."""

from splitviz.panels.cards.rules import fit_rule, rule_lines
from splitviz.panels.plots.legend import class_dot
from splitviz.panels.trees.diagram import branch_colour
from splitviz.stage.geometry import Box, bend
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import HEADING_DOT, Radius, Space, Stroke
from splitviz.stage.theme import BODY, HEADING, SMALL
from splitviz.story import between
from splitviz.text.messages import message
from splitviz.text.numbers import whole
from splitviz.words.rules import NO, YES, Rule
from splitviz.words.table import Words

from .cues import Cues
from .lesson import Lesson, classes_of, question_of

RULE_LINE = 31
_NODE_SHARE, _TALLEST_NODE, _NARROWEST_NODE, _NODE_PAD = 0.35, 76, 240, 24
_AFTER_MARKER, _ANSWER_RISE, _ANSWER_ASIDE = 34, 20, 34


def set_rule(page: Page, rule: Rule, width: float, height: float, size: float) -> tuple[list[str], float]:
    """Its lines and their size. Smaller type and a second line are tried before any value goes unnamed."""
    if page.type.width(rule.text, size, True) <= width:
        return [fit_rule(page, rule, width, size)], size
    if height < 2 * RULE_LINE or page.type.width(rule.text, SMALL, True) <= width:
        return [fit_rule(page, rule, width, SMALL)], SMALL
    return rule_lines(page, rule, width, SMALL), SMALL


def class_width(page: Page, words: Words, label: int, size: float) -> float:
    return _AFTER_MARKER + page.type.width(words.target_value(label), size, True)


def draw_class(pen: Pen, box: Box, words: Words, label: int, size: float = BODY) -> None:
    """Its marker and its name, from the left of a box."""
    colour, left = pen.theme.group(label), box.left + _AFTER_MARKER
    class_dot(pen, box.left + HEADING_DOT / 2, box.y, label, HEADING_DOT)
    pen.text(
        words.target_value(label), left, box.y, size, colour, bold=True, width=box.right - left, role="class"
    )


def draw_answer(pen: Pen, box: Box, words: Words, side: int, label: int) -> None:
    """Such as "yes → class 1"."""
    if pen:
        width = pen.text(message("{answer} →", answer=(YES, NO)[side]), box.left, box.y, SMALL)
        draw_class(pen, box.trim(left=width + Space.M), words, label, SMALL)


class StumpView:
    """One drawing serves every slow round, and is blank before the first."""

    def __init__(self, page: Page, box: Box, lesson: Lesson, words: Words) -> None:
        self._words, self._box, type = words, box, page.type
        height = min(_NODE_SHARE * box.height, _TALLEST_NODE)
        self._names = [message("Stump {number}", number=whole(each.number)) for each in lesson.slow_rounds]
        rules = [words.rule(question_of(each.stump)) for each in lesson.slow_rounds]
        self._rules = [set_rule(page, rule, box.width - 2 * _NODE_PAD, height, HEADING) for rule in rules]
        width = max(type.widest(lines, size, True) for lines, size in self._rules)
        width = max(width + 2 * _NODE_PAD, _NARROWEST_NODE)
        self._question = Box.around(box.x, box.top + height / 2, width, height)
        self._has_names = type.widest(self._names, BODY, True) + Space.L <= self._question.left - box.left

        said = {label for each in lesson.slow_rounds for label in classes_of(each.stump)}
        width = max(class_width(page, words, label, HEADING) for label in said) + 2 * _NODE_PAD
        self._class_size = HEADING if 2 * width + Space.L <= box.width else SMALL
        self._leaves = [
            Box.around(half.x, box.bottom - height / 2, min(max(width, _NARROWEST_NODE), half.width), height)
            for half in box.equal_columns(2, Space.L)
        ]

    def draw(self, pen: Pen, cues: Cues) -> None:
        if not pen:
            return
        theme, question = pen.theme, self._question
        for leaf, answer, side in zip(self._leaves, (YES, NO), (-1, 1), strict=True):
            pen.line(
                bend((question.x, question.bottom), (leaf.x, leaf.top)), branch_colour(theme), Stroke.BOLD
            )
            x, y = leaf.x + side * _ANSWER_ASIDE, leaf.top - _ANSWER_RISE
            pen.text(answer, x, y, SMALL, theme.quiet, align="right" if side < 0 else "left")
        for node in (question, *self._leaves):
            pen.rect(node, theme.card, Radius.NODE, role="card")
            blank = pen.fade(cues.now.before("stump-1"))
            blank.text("?", node.x, node.y, HEADING, theme.quiet, bold=True, align="center")
        for cue, name, (lines, size) in zip(cues.rounds, self._names, self._rules, strict=True):
            if not (shown := pen.fade(cue.shown)):
                continue
            if self._has_names:
                shown.text(name, self._box.left, question.y, BODY, theme.quiet, bold=True)
            shown.lines(
                lines, question.x, question.y, RULE_LINE, size=size, bold=True, align="center", role="rule"
            )
            for leaf, label in zip(self._leaves, classes_of(cue.worked.stump), strict=True):
                self._draw_leaf(shown.fade(between(cue.fitted, 0.4, 0.8)), leaf, label)

    def _draw_leaf(self, pen: Pen, leaf: Box, label: int) -> None:
        spare = (leaf.width - class_width(pen.page, self._words, label, self._class_size)) / 2
        room = leaf.trim(left=max(spare, Space.M), right=Space.M)
        draw_class(pen, room, self._words, label, self._class_size)
