"""The two sums: a cut's weighted score, and the winner's gain beside the other cuts."""

from dataclasses import replace

from splitviz.panels.cards.bars import Bar
from splitviz.panels.cards.card import card
from splitviz.panels.cards.rules import fit_rule, rule_lines
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.stage.theme import BODY, FIGURE, HEADING, LARGE, SMALL
from splitviz.story import Moment, between
from splitviz.text.formulas import fraction, typeset, typeset_result, upright
from splitviz.text.messages import listed, message, message_in, notation
from splitviz.text.numbers import equals
from splitviz.words.rules import Rule

from .column_chart import ColumnChart
from .impurity_card import FORMULA
from .lesson import Lesson, Trial
from .terms import Terms

SUBSCRIPTS = message_in("in a formula", "left"), message_in("in a formula", "right")
_WEIGHTED = notation(
    "$G = {} + {}$",
    *(notation(r"\dfrac{n_{{}}}{n}H_{{}}", upright(side), upright(side)) for side in SUBSCRIPTS),
)
_ROOM_FOR_A_LETTER, _BETWEEN_PIECES, _BARE_G = 70, 14, 44
_VERDICT_HEIGHT = 150


def _name_the_cut(pen: Pen, box: Box, room: float, letter: str, rule: Rule) -> None:
    if rule.kind == "category" and pen.type.width(rule.text, BODY, True) > room:
        lines = rule_lines(pen.page, replace(rule, name=f"{letter}: {rule.name}"), room + Space.XL, SMALL)
        for line, row in zip(lines, box.equal_rows(len(lines)), strict=True):
            pen.text(line, row.left, row.y, SMALL, bold=True)
        return
    text = fit_rule(pen.page, rule, room, BODY)
    name = f"{letter}: {text}" if pen.type.width(text, BODY, True) <= room else letter
    pen.text(name, box.left, box.y, BODY, bold=True)


def draw_weighted_sum(pen: Pen, box: Box, trial: Trial, terms: Terms, filled: float) -> None:
    top, bottom = card(pen, box).rows(1.3, 1, gap=0)
    room = (
        top.width
        - pen.formula(_WEIGHTED, top.right, top.y, FORMULA, pen.theme.quiet, "right")
        - _ROOM_FOR_A_LETTER
    )
    _name_the_cut(pen, top, room, trial.name, terms.rules[trial.name])

    digits, sides = terms.digits, trial.cut.sides
    n, score = sum(side.n for side in sides), digits(trial.cut.score)
    left, right = (
        notation(r"{}\cdot{}", fraction(side.n, n), typeset(digits(side.impurity))) for side in sides
    )
    sign = equals(sum(side.n * digits(side.impurity).seen for side in sides) / n, score, digits)
    result = notation("${}$", typeset_result(sign, score))
    pieces: list[str] = [notation("$G = {}$", left), notation(r"$+\,{}$", right), result]
    widths = [pen.type.formula_width(piece, FORMULA) + _BETWEEN_PIECES for piece in pieces]
    if sum(widths) > bottom.width:
        pieces, widths = ["$G$", result], [_BARE_G, widths[-1]]
    x = bottom.x - sum(widths) / 2
    for turn, (piece, width) in enumerate(zip(pieces, widths, strict=True)):
        pen.fade(between(filled * len(pieces), turn, turn + 0.7)).formula(piece, x, bottom.y, FORMULA)
        x += width


class Comparison:
    def __init__(self, page: Page, box: Box, lesson: Lesson, terms: Terms) -> None:
        self._lesson, self._terms = lesson, terms
        chart, self._verdict = box.trim(bottom=Space.S).rows(1, _VERDICT_HEIGHT, gap=Space.XL)
        parent = lesson.parent.impurity
        baseline = Bar(message("parent (no split)"), parent, terms.digits(parent), page.theme.quiet)
        self._chart = ColumnChart(chart, len(lesson.trials), baseline)
        self._bars = [
            self._bar(page, trial, cell.width)
            for trial, cell in zip(lesson.trials, self._chart.cells, strict=True)
        ]

    def _bar(self, page: Page, trial: Trial, room: float) -> Bar:
        rule, score = self._terms.rules[trial.name], self._terms.digits(trial.cut.score)
        lines = rule_lines(page, replace(rule, name=f"{trial.name}: {rule.name}"), room, SMALL)
        fits = page.type.widest(lines, SMALL, True) <= room
        name = "\n".join(map(page.type.write, lines)) if fits else trial.name
        figure = page.type.first_fitting([notation("G = {}", score), score], room, FIGURE, True)
        return Bar(name, trial.cut.score, figure, page.theme.quiet)

    def draw(self, pen: Pen, now: Moment) -> None:
        if not pen:
            return
        lesson, best, decided = self._lesson, pen.theme.best, now.progress("compare", 0.5, 0.7)
        bars = [
            replace(bar, colour=best, bold=True) if decided and trial in lesson.winners else bar
            for trial, bar in zip(lesson.trials, self._bars, strict=True)
        ]
        self._chart.draw(pen, bars, now.eased("compare", 0, 0.4))
        late, winner = pen.fade(now.progress("compare", 0.75, 1)), lesson.winners[0]
        self._chart.draw_gain(late, lesson.trials.index(winner), winner.cut.score)
        top, bottom = card(pen, self._verdict).equal_rows(2)
        argmin = notation("argmin G = {}", listed((trial.name for trial in lesson.winners), "comma"))
        pen.fade(decided).text(argmin, top.x, top.y, LARGE, best, bold=True, align="center")
        gain = pen.type.first_fitting(self._gain(), bottom.width, HEADING)
        late.text(gain, bottom.x, bottom.y, HEADING, align="center", role="gain")

    def _gain(self) -> tuple[str, str]:
        """With its working, and without."""
        lesson, digits, name = self._lesson, self._terms.digits, self._terms.gain_name
        parent, score, gain = map(digits, (lesson.parent.impurity, lesson.winners[0].cut.score, lesson.gain))
        sign = equals(parent.seen - score.seen, gain, digits)
        return notation("{} = {} − {} {} {}", name, parent, score, sign, gain), notation(
            "{} = {}", name, gain
        )
