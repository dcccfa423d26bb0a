"""One group's impurity, worked out term by term on a card."""

from dataclasses import dataclass
from math import log2

from splitviz.engine import Group
from splitviz.panels.cards import HEADING, PAD, card
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import between
from splitviz.text.digits import Digits, equals, read
from splitviz.words.table import Words

FORMULA = 38  # so that the digits of a fraction are still large enough
MOST_TERMS = 3


def typeset(number: str) -> str:
    """A written number as mathtext."""
    return r"\mathrm{" + number.replace("−", "{-}").replace(",", "{,}").replace("e", "{e}") + "}"


def typeset_result(sign: str, number: str) -> str:
    return (r"\approx " if sign == "≈" else "= ") + typeset(number)


def fraction(top: float, bottom: float) -> str:
    return rf"\frac{{{top:.0f}}}{{{bottom:.0f}}}"


@dataclass(frozen=True)
class _Term:
    label: int | None  # the class, if the term is one class's
    given: str
    working: str
    result: str


def _class_terms(group: Group, criterion: str, digits: Digits) -> list[_Term]:
    """A term for each class; with many, for the largest two, and one for all the others."""
    n, counts = group.n, group.counts
    parts = {
        "gini": [count / n * (1 - count / n) for count in counts],
        "entropy": [count / n * log2(n / count) if count else 0.0 for count in counts],
    }.get(criterion)
    labels = list(range(len(counts)))
    if len(labels) > MOST_TERMS:
        labels = sorted(sorted(labels, key=lambda label: -counts[label])[: MOST_TERMS - 1])
    terms = []
    for label in labels:
        p = fraction(counts[label], n)
        working = rf"{p}\cdot{fraction(n - counts[label], n)}" if criterion == "gini" else rf"-{p}\log_2{p}"
        has_working = parts and (counts[label] or criterion == "gini")
        terms.append(
            _Term(label, f"${p}$", working if has_working else "", digits(parts[label]) if parts else "")
        )
    if others := [label for label in range(len(counts)) if label not in labels]:
        terms.append(
            _Term(None, "others", "", digits(sum(parts[label] for label in others)) if parts else "")
        )
    return terms


class Working:
    """A card with a tray for the group's points, then a row for each term, then their total H."""

    def __init__(
        self, box: Box, words: Words, criterion: str, heading: str, group: Group, digits: Digits, side: str
    ) -> None:
        self.box, self._heading, self._group = box, heading, group
        self._impurity = digits(group.impurity)
        if group.counts:
            self._terms = _class_terms(group, criterion, digits)
            self._header = "$p$", {"gini": "$p(1-p)$", "entropy": r"$-p\,\log_2 p$"}.get(criterion, "")
        else:
            summed = "Σ error²" if criterion == "squared_error" else "Σ |error|"
            self._terms = [
                _Term(None, words.centre_name, "", words.prediction(group)),
                _Term(None, summed, "", digits(group.n * group.impurity)),
                _Term(None, "÷ n", "", f"{group.n:,}"),
            ]
            self._header = "", ""
        if group.counts:
            results = [read(term.result) for term in self._terms if term.result]
        else:
            results = [read(self._terms[1].result) / group.n]
        sign = equals(sum(results), self._impurity, digits) if results else "="
        self._total = rf"$H_{{\mathrm{{{side}}}}} {typeset_result(sign, self._impurity)}$"
        inner = box.inset(PAD, 12)._replace(top=box.top + HEADING)
        pitch = min(max((inner.height - 250) / len(self._terms), 66), 100)
        self._size = FORMULA + 6 if pitch > 84 and box.width > 440 else FORMULA
        rows = [52] * bool(group.counts) + [pitch] * len(self._terms) + [72]
        self.tray, *self._rows, self._last = inner.rows(1, *rows, gap=0)
        self.tray = self.tray.inset(0, 8)

    def draw(self, pen: Pen, filled: float) -> None:
        if not pen:
            return
        theme, rows, last = pen.theme, self._rows, self._last
        card(pen, self.box, self._heading, f"n = {self._group.n:,}")
        pen.rect(self.tray.inset(-8, -4), theme.background, 10)
        turns = 2 * len(self._terms) + 1
        shown = [pen.fade(between(filled * turns, turn, turn + 0.7)) for turn in range(turns)]
        if self._group.counts:
            header, *rows = rows
            shown[0].formula(self._header[0], header.left + 48, header.y, FORMULA, theme.quiet)
            if self._header[1]:
                shown[len(rows)].formula(
                    self._header[1], header.right, header.y, FORMULA, theme.quiet, "right"
                )
        for index, (term, row) in enumerate(zip(self._terms, rows, strict=True)):
            self._draw_term(shown[index], shown[len(rows) + index], term, row)
        shown[-1].line([(last.left, last.top + 4), (last.right, last.top + 4)], theme.quiet, 2)
        if pen.type.run_width(self._total, FORMULA + 2, formula=True) <= last.width:
            shown[-1].formula(self._total, last.right, last.y + 4, FORMULA + 2, align="right")
        else:
            shown[-1].text(f"H = {self._impurity}", last.right, last.y + 4, BODY, align="right")

    def _draw_term(self, given: Pen, result: Pen, term: _Term, row: Box) -> None:
        type, theme = given.type, given.theme
        if term.label is None:
            width = result.text(term.result, row.right, row.y, BODY + 2, align="right")
            given.text(
                term.given,
                row.left,
                row.y,
                SMALL,
                theme.quiet,
                width=row.width - max(width, type.width(term.result, BODY + 2)) - 12,
            )
            return
        given.dots((row.left + 14, row.y), theme.group(term.label), 24, theme.marker(term.label))
        given.formula(term.given, row.left + 44, row.y, self._size)
        if term.result:
            room = row.width - 64 - type.run_width(term.given, self._size, formula=True)
            worked = f"${term.working} = {typeset(term.result)}$"
            fits = term.working and type.run_width(worked, self._size, formula=True) <= room
            result.formula(
                worked if fits else f"${typeset(term.result)}$", row.right, row.y, self._size, align="right"
            )
