"""The card on which a slow round is worked: its weighted error, its say, and the new weights."""

from typing import NamedTuple

from splitviz.panels.cards.card import PAD, card
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import between, lerp
from splitviz.text.messages import message, message_in

from . import sums
from .cues import Cues, RoundCues
from .lesson import Lesson, Worked
from .terms import GATHERED, Terms
from .weight_bar import WeightBar

_ERROR_SIZES, _SAY_SIZES, _POWER_SIZE = (46, 38), (36, 32, 28), 38  # small parts are set at 70%
_NOT_YET, _THICKEST_BAR, _INDENT = 0.4, 40, 24
_SHARES = 1.05, 0.9, 1.7, 1, 2.1, 1, 1, 1  # the bar, then each heading and its lines


class _Line(NamedTuple):
    source: str
    size: float
    is_formula: bool = True

    def draw(self, pen: Pen, box: Box) -> None:
        if self.is_formula:
            pen.formula(self.source, box.left + _INDENT, box.y, self.size)
        else:
            pen.text(self.source, box.left + _INDENT, box.y, self.size, role="error")


class Working:
    def __init__(self, page: Page, box: Box, lesson: Lesson, terms: Terms) -> None:
        self._type, self._box, self._terms = page.type, box, terms
        self._room = box.width - 2 * PAD - _INDENT
        top, *self._lines = box.inset(PAD, Space.M).rows(*_SHARES, gap=0)
        self._bar_name = message("weights")
        bar = top.trim(left=page.type.width(self._bar_name, SMALL) + Space.L)
        self._bar_box = bar.inset(0, max(bar.height - _THICKEST_BAR, Space.L) / 2)
        self._bar = WeightBar(self._bar_box, lesson)
        self._rule, slow = sums.say_rule(lesson), lesson.slow_rounds
        self._errors = [self._error_line(each) for each in slow]
        self._says = [self._fitting(sums.say_formulas(each, lesson, terms), _SAY_SIZES) for each in slow]
        self._factors = [sums.factors(each) if each.reweights else [] for each in slow]

    def _fitting(self, formulas: list[str], sizes: tuple[float, ...]) -> _Line:
        tried = [_Line(formula, size) for formula in formulas for size in sizes]
        fitting = (each for each in tried if self._type.formula_width(each.source, each.size) <= self._room)
        return next(fitting, tried[-1])

    def _error_line(self, worked: Worked) -> _Line:
        if formulas := sums.error_formulas(worked, self._terms):
            return self._fitting(formulas, _ERROR_SIZES)
        text = self._type.first_fitting(sums.error_texts(worked, self._terms), self._room, BODY)
        return _Line(text, BODY, is_formula=False)

    def draw(self, pen: Pen, cues: Cues) -> None:
        if not pen:
            return
        card(pen, self._box)
        pen.text(self._bar_name, self._box.left + PAD, self._bar_box.y, SMALL, pen.theme.quiet)
        self._bar.draw(pen, cues)
        self._draw_headings(pen, cues.rounds)
        _, error_line, _, say_line, _, *factor_lines = self._lines
        for cue, error, say, factors in zip(
            cues.rounds, self._errors, self._says, self._factors, strict=True
        ):
            shown = pen.fade(cue.stays)
            error.draw(shown.fade(between(cue.judged, GATHERED, 1)), error_line)
            say.draw(shown.fade(between(cue.said, 0.2, 0.8)), say_line)
            self._draw_factors(shown.fade(cue.announced), factors, factor_lines)

    def _draw_headings(self, pen: Pen, rounds: list[RoundCues]) -> None:
        """Each is dim until the round gets to it."""
        error, _, say, _, reweight, *_ = self._lines
        reached = [
            max(min(between(progress, 0, 0.2), cue.stays) for progress, cue in zip(each, rounds, strict=True))
            for each in zip(*((cue.judged, cue.said, cue.announced) for cue in rounds), strict=True)
        ]
        pens = [pen.fade(lerp(_NOT_YET, 1, each)) for each in reached]
        taken = pens[1].formula(self._rule, say.right, say.y, SMALL, pen.theme.quiet, "right") + Space.L
        rescale = [message("Multiply weights, then rescale to total 1"), message("Multiply, then rescale")]
        own_say = [message("Say in the vote"), message_in("a stump’s weight in the vote", "Say")]
        headings = [
            (error, message("Weighted error")),
            (say.trim(right=taken), self._type.first_fitting(own_say, say.width - taken, BODY, True)),
            (reweight, self._type.first_fitting(rescale, reweight.width, BODY, True)),
        ]
        for own, (line, heading) in zip(pens, headings, strict=True):
            own.text(heading, line.left, line.y, BODY, bold=True, width=line.width, role="heading")
        for line in (say, reweight):
            pen.line([(line.left, line.top), (line.right, line.top)], pen.theme.rule, Stroke.THIN)

    def _draw_factors(self, pen: Pen, factors: list[tuple[str, str]], lines: list[Box]) -> None:
        names = self._type.widest((name for name, _ in factors), BODY) + Space.L
        for (name, formula), line in zip(factors, lines, strict=False):
            pen.text(name, line.left + _INDENT, line.y, BODY)
            pen.formula(formula, line.left + _INDENT + names, line.y, _POWER_SIZE)
