"""One group's impurity, worked out term by term on a card."""

from dataclasses import dataclass

from splitviz.engine import Group
from splitviz.panels.cards.card import card, under_heading
from splitviz.panels.plots.legend import class_dot
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.scale import HEADING_DOT, Radius, Space, Stroke
from splitviz.stage.theme import BODY, FORMULA, HEADING, SMALL
from splitviz.story import between
from splitviz.text.formulas import fraction, typeset, typeset_result
from splitviz.text.messages import message, message_in, notation
from splitviz.text.numbers import Digits, Number, equals, whole
from splitviz.words.common import size_of

from .lesson import shown_terms
from .terms import Terms

_TOTAL_FORMULA, _LARGE_FORMULA = 40, 44
_HEADER_HEIGHT, _TOTAL_HEIGHT, _BESIDES_TERMS = 52, 72, 250
_LEAST_PITCH, _ROOMY_PITCH, _MOST_PITCH, _ROOMY_WIDTH = 66, 84, 100, 440
_KEY_MIDDLE, _SHARE_INDENT, _HEADER_INDENT, _AROUND_SHARE = 14, 44, 48, 64
_TERM_HEADERS = {"gini": "$p(1-p)$", "entropy": r"$-p\,\log_2 p$"}


@dataclass(frozen=True)
class _Term:
    given: str
    result: str
    label: int | None = None  # the class, if the term is one class's
    working: str = ""


def _working(count: float, n: int, criterion: str) -> str:
    """Of one class's part of Gini or entropy."""
    p = fraction(count, n)
    if criterion == "gini":
        return rf"{p}\cdot{fraction(n - count, n)}"
    return rf"-{p}\log_2{p}" if count else ""


def _class_terms(group: Group, criterion: str, digits: Digits) -> list[_Term]:
    is_a_sum = criterion in _TERM_HEADERS  # the error rate is not
    terms = []
    for label, part in shown_terms(group, criterion).items():
        result = digits(part) if is_a_sum else ""
        if label is None:
            terms.append(_Term(message_in("classes", "others"), result))
        else:
            count, n = group.counts[label], group.n
            terms.append(_Term(f"${fraction(count, n)}$", result, label, _working(count, n, criterion)))
    return terms


class ImpurityCard:
    """A tray for the group's points, then a row for each term, then their total."""

    def __init__(self, box: Box, terms: Terms, group: Group, heading: str) -> None:
        self.box, self._heading, self._group, self._criterion = box, heading, group, terms.criterion
        words, digits = terms.words, terms.digits
        impurity, sign = digits(group.impurity), "="
        if group.counts:
            self._terms = _class_terms(group, terms.criterion, digits)
            if results := [term.result.seen for term in self._terms if isinstance(term.result, Number)]:
                sign = equals(sum(results), impurity, digits)
        else:
            total = terms.error_total(group)
            self._terms = [
                _Term(words.centre_name, words.prediction(group)),
                _Term(message("Σ |error|") if words.by_median else message("Σ error²"), total),
                _Term("÷ n", whole(group.n)),
            ]
            sign = equals(total.seen / group.n, impurity, digits)
        self._total = notation("${} {}$", terms.symbol, typeset_result(sign, impurity))
        self._bare_total = notation("{} {}", sign, impurity)
        inner = under_heading(box)
        pitch = min(max((inner.height - _BESIDES_TERMS) / len(self._terms), _LEAST_PITCH), _MOST_PITCH)
        self._size = _LARGE_FORMULA if pitch > _ROOMY_PITCH and box.width > _ROOMY_WIDTH else FORMULA
        header = [_HEADER_HEIGHT] if group.counts else []
        tray, *self._rows, self._last = inner.rows(
            1, *header, *(pitch for _ in self._terms), _TOTAL_HEIGHT, gap=0
        )
        self.tray = tray.inset(0, Space.S)

    def draw(self, pen: Pen, given: float, worked: float) -> None:
        """What is given appears row by row, then each row's result, then the total."""
        if not pen:
            return
        quiet, rows, count = pen.theme.quiet, self._rows, len(self._terms)
        card(pen, self.box, self._heading, size_of(self._group))
        pen.rect(self.tray.inset(-Space.S, -Space.XS), pen.theme.background, Radius.PILL)
        shown = [
            pen.fade(between(progress * turns, turn, turn + 0.7))
            for progress, turns in ((given, count), (worked, count + 1))
            for turn in range(turns)
        ]
        if self._group.counts:
            header, *rows = rows
            shown[0].formula("$p$", header.left + _HEADER_INDENT, header.y, FORMULA, quiet)
            if formula := _TERM_HEADERS.get(self._criterion):
                shown[count].formula(formula, header.right, header.y, FORMULA, quiet, "right")
        for index, (term, row) in enumerate(zip(self._terms, rows, strict=True)):
            self._draw_term(shown[index], shown[count + index], term, row)
        self._draw_total(shown[-1])

    def _draw_term(self, given: Pen, result: Pen, term: _Term, row: Box) -> None:
        type, theme = given.type, given.theme
        if term.label is None:
            result.text(term.result, row.right, row.y, HEADING, align="right")
            room = row.width - type.width(term.result, HEADING) - Space.M
            given.text(term.given, row.left, row.y, SMALL, theme.quiet, width=room)
            return
        class_dot(given, row.left + _KEY_MIDDLE, row.y, term.label, HEADING_DOT)
        given.formula(term.given, row.left + _SHARE_INDENT, row.y, self._size)
        if term.result:
            room = row.width - _AROUND_SHARE - type.formula_width(term.given, self._size)
            formula = notation("${} = {}$", term.working, typeset(term.result))
            if not term.working or type.formula_width(formula, self._size) > room:
                formula = notation("${}$", typeset(term.result))
            result.formula(formula, row.right, row.y, self._size, align="right")

    def _draw_total(self, pen: Pen) -> None:
        left, top, right, _ = self._last
        pen.line([(left, top + Space.XS), (right, top + Space.XS)], pen.theme.quiet, Stroke.THIN)
        y = self._last.y + Space.XS
        if pen.type.formula_width(self._total, _TOTAL_FORMULA) <= self._last.width:
            pen.formula(self._total, right, y, _TOTAL_FORMULA, align="right")
        else:
            pen.text(self._bare_total, right, y, BODY, align="right")
