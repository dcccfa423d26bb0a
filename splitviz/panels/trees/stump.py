"""The smallest tree: one question and two leaves, first blank and then filled in."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from splitviz.engine import Group
from splitviz.panels.cards.card import highlight
from splitviz.panels.cards.rules import label_lines, rule_lines
from splitviz.panels.plots.sides import side_style
from splitviz.panels.trees.diagram import branch_colour
from splitviz.stage.geometry import Box, bend
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import BODY, HEADING, LARGE, SMALL
from splitviz.story import between
from splitviz.text.messages import message, message_in
from splitviz.text.numbers import percent, whole
from splitviz.words.rules import NO, YES, Rule
from splitviz.words.table import Words

_QUESTION_HEIGHT, _QUESTION_PAD, _NARROWEST_QUESTION, _QUESTION_LINE = 96, 30, 260, 38
_LEAF_HEIGHT, _LEAF_SHARE, _LEAF_LINE, _ANSWER_RISE = 160, 0.42, 46, 26
_ROOM_FOR_A_HEADING, _SHORT_LEAF_LINE = 134, 40  # a shorter leaf has just its value and its count
_BLANK_SIZE, _BLANK_DROP, _AROUND_LEAVES = 48, 14, 56
_SHORT_QUESTION, _LABEL_LINE, _LEAST_DROP, _MOST_LABEL_LINES = 60, 32, 22, 3


def leaves_width(page: Page, words: Words, leaves: Iterable[Group]) -> float:
    """The least in which a stump shows these numbers whole. A class's name may be shortened."""
    if words.dataset.classes:
        return 0.0
    return 2 * page.type.widest(map(words.prediction, leaves), SMALL) + _AROUND_LEAVES


class Stump:
    def __init__(self, page: Page, box: Box, words: Words, rule: Rule) -> None:
        self._words, self._rule = words, rule
        self._leaves = box.rows(1, min(_LEAF_HEIGHT, _LEAF_SHARE * box.height))[1].equal_columns(2, Space.L)
        heading = rule.heading
        blank = replace(heading, test="≤ ?") if heading.test else heading
        self._lines, self._blank_lines = (
            rule_lines(page, each, box.width - _QUESTION_PAD, HEADING) for each in (heading, blank)
        )
        width = page.type.widest(self._lines + self._blank_lines, HEADING, True) + 2 * _QUESTION_PAD
        width = min(max(width, _NARROWEST_QUESTION), box.width)
        is_yes_or_no = rule.branches == ((YES,), (NO,))
        height = _QUESTION_HEIGHT if is_yes_or_no or len(self._lines) > 1 else _SHORT_QUESTION
        self._question = Box.around(box.x, box.top + height / 2, width, height)

        # Yes and no stand beside their branches. Anything longer stands between a branch and its leaf.
        room = self._leaves[0].top - self._question.bottom - _LEAST_DROP
        most = min(max(int(room // _LABEL_LINE), 1), _MOST_LABEL_LINES)
        self._labels = [
            [] if is_yes_or_no else label_lines(page, labels, leaf.width, SMALL, most)
            for labels, leaf in zip(rule.branches, self._leaves, strict=True)
        ]
        self._label_height = 0 if is_yes_or_no else _LABEL_LINE * max(map(len, self._labels)) + Space.S
        start = box.x, self._question.bottom
        self._branches = [bend(start, (leaf.x, leaf.top - self._label_height)) for leaf in self._leaves]

    def _draw_label(self, pen: Pen, side: int, is_blank: bool) -> None:
        leaf, lines = self._leaves[side], self._labels[side]
        if lines:
            y = leaf.top - self._label_height / 2
            pen.lines(
                ["?"] if is_blank else lines,
                leaf.x,
                y,
                _LABEL_LINE,
                size=SMALL,
                align="center",
                role="answer",
            )
            return
        x, y = leaf.x + (Space.XL if side else -Space.XL), leaf.top - _ANSWER_RISE
        answer, quiet = self._rule.answers[side], pen.theme.quiet
        pen.text(answer, x, y, BODY, quiet, align="left" if side else "right", role="answer")

    def draw(self, pen: Pen, leaves: Sequence[Group] = ()) -> None:
        """Blank, until it is given its `leaves`."""
        if not pen:
            return
        quiet = pen.theme.quiet
        for side, (leaf, branch) in enumerate(zip(self._leaves, self._branches, strict=True)):
            pen.line(branch, branch_colour(pen.theme), Stroke.BROAD)
            self._draw_label(pen, side, is_blank=not leaves)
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
            bare = self._words.dataset.classes[int(group.prediction)]
            text = pen.type.fit(pen.type.first_fitting([text, bare], room, size, True), room, size, True)
        bold = bool(group.counts) or pen.type.width(text, size, True) <= room
        y, line = leaf.y, _LEAF_LINE
        if leaf.height < _ROOM_FOR_A_HEADING:
            y, line = leaf.y - _SHORT_LEAF_LINE / 2, _SHORT_LEAF_LINE
        pen.text(text, leaf.x, y, size, colour, bold=bold, align="center", role="prediction")
        count = pen.type.first_fitting(self._sizes(group), leaf.width - Space.M, SMALL)
        pen.text(count, leaf.x, y + line, SMALL, pen.theme.quiet, align="center")

    def _sizes(self, group: Group) -> list[str]:
        """Two leaves may predict one class, and differ only in its share."""
        if not group.counts:
            return self._words.sizes(group)
        share = percent(max(group.shares))
        counts = self._words.dataset.count(group.n), whole(group.n)
        return [*(message("{share} of {rows}", share=share, rows=count) for count in counts), share]

    def trace(self, pen: Pen, side: int, progress: float) -> None:
        """The way a point takes to one leaf."""
        branch = self._branches[side]
        pen.line(branch[: round(len(branch) * between(progress, 0, 0.8))], pen.theme.text, Stroke.BROAD)
        highlight(pen.fade(between(progress, 0.8, 1)), self._leaves[side])
