"""The two sums: a cut's weighted impurity, and the winner's gain beside the other cuts."""

from splitviz.panels.cards.card import card
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.stage.theme import FORMULA, HEADING, LARGE
from splitviz.story import Moment, between
from splitviz.text.formulas import fraction, typeset, typeset_result, upright
from splitviz.text.messages import capital, message, message_in, notation
from splitviz.text.numbers import equals

from .gain_table import Entry, GainTable
from .lesson import Lesson, Trial
from .terms import BARS_GROWN, Terms

_SUBSCRIPTS = message_in("in a formula", "left"), message_in("in a formula", "right")
_BETWEEN_PIECES, _VERDICT_HEIGHT = 14, 140


def _weighting(terms: Terms) -> str:
    left, right = (
        notation(r"n_{{}}/n\cdot{}_{{}}", upright(side), terms.symbol, upright(side)) for side in _SUBSCRIPTS
    )
    return notation("${} + {}$", left, right)


def draw_weighted_sum(pen: Pen, box: Box, trial: Trial, terms: Terms, filled: float) -> None:
    top, bottom = card(pen, box).rows(1, 1.2, gap=0)
    name, weighting = capital(terms.words.measure.weighted), _weighting(terms)
    room = top.width - pen.text(name, top.left, top.y, HEADING, bold=True, width=top.width) - Space.L
    if pen.type.formula_width(weighting, FORMULA) <= room:
        pen.formula(weighting, top.right, top.y, FORMULA, pen.theme.quiet, "right")

    digits, sides = terms.digits, trial.cut.sides
    n, score = sum(side.n for side in sides), digits(trial.cut.score)
    left, right = (
        notation(r"{}\cdot{}", fraction(side.n, n), typeset(digits(side.impurity))) for side in sides
    )
    sign = equals(sum(side.n * digits(side.impurity).seen for side in sides) / n, score, digits)
    result = notation("${}$", typeset_result(sign, score))
    pieces: list[str] = [notation("${}$", left), notation(r"$+\,{}$", right), result]
    widths = [pen.type.formula_width(piece, FORMULA) + _BETWEEN_PIECES for piece in pieces]
    if sum(widths) > bottom.width:
        pieces, widths = pieces[-1:], widths[-1:]
    x = bottom.right + _BETWEEN_PIECES - sum(widths)
    for turn, (piece, width) in enumerate(zip(pieces, widths, strict=True)):
        pen.fade(between(filled * len(pieces), turn, turn + 0.7)).formula(piece, x, bottom.y, FORMULA)
        x += width


class Comparison:
    def __init__(self, page: Page, box: Box, lesson: Lesson, terms: Terms) -> None:
        self._lesson, self._terms = lesson, terms
        table, self._verdict = box.rows(1, _VERDICT_HEIGHT, gap=Space.XL)
        entries = [
            Entry(trial.name, terms.rules[trial.name], trial.cut, trial in lesson.winners and lesson.gain > 0)
            for trial in lesson.trials
        ]
        self._table = GainTable(page, table, message("Gain of each cut"), entries, lesson, terms)

    def draw(self, pen: Pen, now: Moment) -> None:
        if not pen:
            return
        grown = [now.eased("compare", 0, BARS_GROWN)] * len(self._lesson.trials)
        self._table.draw(pen, grown, now.progress("compare", 0.5, 0.7))
        top, bottom = card(pen, self._verdict).equal_rows(2)
        meaning = pen.type.first_fitting(self._meaning(), top.width, HEADING)
        pen.text(meaning, top.x, top.y, HEADING, align="center", width=top.width)
        late = pen.fade(now.progress("compare", 0.75, 1))
        gain = pen.type.first_fitting(self._gain(), bottom.width, LARGE, True)
        late.text(gain, bottom.x, bottom.y, LARGE, pen.theme.best, bold=True, align="center", role="gain")

    def _meaning(self) -> tuple[str, str]:
        name, impurity = self._terms.gain_name, self._terms.words.impurity_name
        return (
            message("{gain} = parent’s {impurity} − weighted {impurity}", gain=name, impurity=impurity),
            message("{gain} = before − after", gain=name),
        )

    def _gain(self) -> tuple[str, ...]:
        """With its working, and without."""
        lesson, digits, name = self._lesson, self._terms.digits, self._terms.gain_name
        parent, score, gain = map(digits, (lesson.parent.impurity, lesson.winners[0].cut.score, lesson.gain))
        working = notation(
            "{} − {} {} {}", parent, score, equals(parent.seen - score.seen, gain, digits), gain
        )
        return notation("{} = {}", name, working), working, notation("{} = {}", name, gain)
