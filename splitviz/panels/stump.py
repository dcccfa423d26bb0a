"""The smallest tree: one question and two leaves, first blank and then filled in."""

from splitviz.engine import Candidate
from splitviz.panels.cards import highlight
from splitviz.panels.rules import rule_lines
from splitviz.panels.sides import side_style
from splitviz.stage.geometry import Box, bend
from splitviz.stage.pen import Page, Pen
from splitviz.stage.theme import BODY, LARGE, SMALL, mix
from splitviz.words.table import Rule, Words


class Stump:
    def __init__(self, page: Page, box: Box, words: Words, rule: Rule) -> None:
        self._words, self._rule = words, rule
        self._question, _, leaves = box.rows(96, 1, min(160, 0.42 * box.height), gap=0)
        self._leaves = leaves.columns(1, 1, gap=16)
        self._lines = rule_lines(page, rule, box.width - 30, BODY + 2)
        blank = Rule(rule.name, f"{rule.test[0]} ?")
        self._blank_lines = rule_lines(page, blank, box.width - 30, BODY + 2)
        width = max(page.type.widest(self._lines + self._blank_lines, BODY + 2, True) + 60, 260)
        self._question = Box.around(box.x, self._question.y, min(width, box.width), self._question.height)
        self._branches = [bend((box.x, self._question.bottom), (leaf.x, leaf.top)) for leaf in self._leaves]

    def draw(self, pen: Pen, answer: Candidate | None = None) -> None:
        if not pen:
            return
        theme, words = pen.theme, self._words
        for side, (leaf, branch) in enumerate(zip(self._leaves, self._branches, strict=True)):
            pen.line(branch, mix(theme.rule, theme.quiet, 0.3), 7)
            x = leaf.x + (20 if side else -20)
            pen.text(
                self._rule.answers[side],
                x,
                leaf.top - 26,
                BODY,
                theme.quiet,
                align="left" if side else "right",
            )
            pen.rect(leaf, theme.card, 16, role="card")
            pen.text("predict", leaf.x, leaf.y - 46, SMALL, theme.quiet, align="center")
            if not answer:
                pen.text("?", leaf.x, leaf.y + 14, 48, theme.quiet, bold=True, align="center")
                continue
            group, room = (answer.left, answer.right)[side], leaf.width - 16
            colour = side_style(theme, side, bool(group.counts))[0] or theme.group(int(group.prediction))
            text = words.prediction(group)
            size = LARGE if pen.type.width(text, LARGE, True) <= room else SMALL
            fitting = room if group.counts else None
            bold = bool(group.counts) or pen.type.width(text, size, True) <= room
            pen.text(
                text,
                leaf.x,
                leaf.y,
                size,
                colour,
                bold=bold,
                align="center",
                width=fitting,
                role="prediction",
            )
            count = words.dataset.count(group.n)
            count = count if pen.type.width(count, SMALL) <= room else f"n = {group.n:,}"
            pen.text(count, leaf.x, leaf.y + 46, SMALL, theme.quiet, align="center")
        question, lines = self._question, self._lines if answer else self._blank_lines
        pen.rect(question, theme.card, 16, role="card")
        for row, line in enumerate(lines):
            y = question.y + 38 * (row - (len(lines) - 1) / 2)
            pen.text(line, question.x, y, BODY + 2, bold=True, align="center", role="rule")

    def trace(self, pen: Pen, side: int, progress: float) -> None:
        """The way a point takes to one leaf."""
        branch = self._branches[side]
        pen.line(branch[: round(len(branch) * min(1.25 * progress, 1))], pen.theme.text, 7)
        highlight(pen.fade(max(5 * progress - 4, 0)), self._leaves[side])
