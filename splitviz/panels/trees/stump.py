"""The smallest tree: one question and two leaves, first blank and then filled in."""

from collections.abc import Sequence
from dataclasses import replace

from splitviz.engine import Group
from splitviz.panels.cards.card import highlight
from splitviz.panels.cards.rules import rule_lines
from splitviz.panels.plots.sides import side_style
from splitviz.panels.trees.diagram import branch_colour
from splitviz.stage.geometry import Box, bend
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import BODY, HEADING, LARGE, SMALL
from splitviz.story import between
from splitviz.text.messages import message_in
from splitviz.words.rules import Rule
from splitviz.words.table import Words

_QUESTION_HEIGHT, _QUESTION_PAD, _NARROWEST_QUESTION, _QUESTION_LINE = 96, 30, 260, 38
_LEAF_HEIGHT, _LEAF_SHARE, _LEAF_LINE, _ANSWER_RISE = 160, 0.42, 46, 26
_ROOM_FOR_A_HEADING, _SHORT_LEAF_LINE = 134, 40  # a shorter leaf has just its value and its count
_BLANK_SIZE, _BLANK_DROP = 48, 14


class Stump:
    def __init__(self, page: Page, box: Box, words: Words, rule: Rule) -> None:
        self._words, self._rule = words, rule
        question, _, leaves = box.rows(
            _QUESTION_HEIGHT, 1, min(_LEAF_HEIGHT, _LEAF_SHARE * box.height), gap=0
        )
        self._leaves = leaves.equal_columns(2, Space.L)
        blank = replace(rule, test="= ?" if words.dataset.texts else "≤ ?", briefer=())
        self._lines, self._blank_lines = (
            rule_lines(page, each, box.width - _QUESTION_PAD, HEADING) for each in (rule, blank)
        )
        width = page.type.widest(self._lines + self._blank_lines, HEADING, True) + 2 * _QUESTION_PAD
        width = min(max(width, _NARROWEST_QUESTION), box.width)
        self._question = Box.around(box.x, question.y, width, question.height)
        self._branches = [bend((box.x, question.bottom), (leaf.x, leaf.top)) for leaf in self._leaves]

    def draw(self, pen: Pen, leaves: Sequence[Group] = ()) -> None:
        """Blank, until it is given its `leaves`."""
        if not pen:
            return
        quiet = pen.theme.quiet
        for side, (leaf, branch) in enumerate(zip(self._leaves, self._branches, strict=True)):
            pen.line(branch, branch_colour(pen.theme), Stroke.BROAD)
            x, y = leaf.x + (Space.XL if side else -Space.XL), leaf.top - _ANSWER_RISE
            pen.text(self._rule.answers[side], x, y, BODY, quiet, align="left" if side else "right")
            pen.rect(leaf, pen.theme.card, Radius.CARD, role="card")
            heading, room = message_in("over a leaf's value", "predict"), leaf.width - Space.L
            if leaf.height >= _ROOM_FOR_A_HEADING:
                pen.text(heading, leaf.x, leaf.y - _LEAF_LINE, SMALL, quiet, align="center", width=room)
            if leaves:
                self._fill_in(pen, side, leaves[side], room)
            else:
                pen.text("?", leaf.x, leaf.y + _BLANK_DROP, _BLANK_SIZE, quiet, bold=True, align="center")
        question, lines = self._question, self._lines if leaves else self._blank_lines
        pen.rect(question, pen.theme.card, Radius.CARD, role="card")
        pen.lines(
            lines,
            question.x,
            question.y,
            _QUESTION_LINE,
            size=HEADING,
            bold=True,
            align="center",
            role="rule",
        )

    def _fill_in(self, pen: Pen, side: int, group: Group, room: float) -> None:
        leaf, text = self._leaves[side], self._words.prediction(group)
        colour = side_style(pen.theme, side, group)[0] or pen.theme.group(int(group.prediction))
        size = LARGE if pen.type.width(text, LARGE, True) <= room else SMALL
        if group.counts:
            text = pen.type.fit(text, room, size, True)
        bold = bool(group.counts) or pen.type.width(text, size, True) <= room
        y, line = leaf.y, _LEAF_LINE
        if leaf.height < _ROOM_FOR_A_HEADING:
            y, line = leaf.y - _SHORT_LEAF_LINE / 2, _SHORT_LEAF_LINE
        pen.text(text, leaf.x, y, size, colour, bold=bold, align="center", role="prediction")
        count = pen.type.first_fitting(self._words.sizes(group), room, SMALL)
        pen.text(count, leaf.x, y + line, SMALL, pen.theme.quiet, align="center")

    def trace(self, pen: Pen, side: int, progress: float) -> None:
        """The way a point takes to one leaf."""
        branch = self._branches[side]
        pen.line(branch[: round(len(branch) * between(progress, 0, 0.8))], pen.theme.text, Stroke.BROAD)
        highlight(pen.fade(between(progress, 0.8, 1)), self._leaves[side])
