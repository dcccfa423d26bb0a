"""Sums on a card, written out term by term."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from splitviz.panels.cards.card import PAD, card
from splitviz.panels.plots.legend import class_dot
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import KEY_DOT, Space
from splitviz.stage.theme import BODY, FORMULA, LARGE, SMALL
from splitviz.story import between
from splitviz.text.messages import notation

_HEADING_HEIGHT, _FORMULA_LINE, _TEXT_LINE, _MOST_SPACING = 48, 62, 40, 44
_AFTER_KEY, _NAME_SHARE = 32, 0.4
_ZOOMS = 1.35, 1.18


@dataclass(frozen=True)
class Sum:
    name: str = ""
    terms: Sequence[str] = ()  # mathtext, each with the sign before it
    result: str = ""  # with its sign
    label: int | None = None  # the class, if it is one class's
    is_key: bool = False  # its result is the one that the caption gives
    awaited: str = ""  # stands in its place until it is worked out


class _Piece(NamedTuple):
    text: str
    x: float


class _Line(NamedTuple):
    of: Sum
    is_named: bool
    terms: list[_Piece]
    result_x: float | None = None
    is_first: bool = False  # of those with terms

    @property
    def height(self) -> float:
        return _FORMULA_LINE if self.terms else _TEXT_LINE


class Working:
    """A heading, then the sums. A name stands beside its terms if all of them then fit on one line."""

    def __init__(
        self, page: Page, width: float, headings: Sequence[str], sums: Sequence[Sum], zoom: float = 1.0
    ) -> None:
        """`headings` are ever briefer. The sums are laid out at the least size, and drawn `zoom` times it."""
        self._type, self._width, self._sums, self._zoom = page.type, (width - 2 * PAD) / zoom, sums, zoom
        self._heading = page.type.first_fitting(headings, width - 2 * PAD, SMALL)
        named = [each for each in sums if each.name and each.result]
        names = max(map(self._name_width, named), default=0)
        terms = max((sum(map(self._term_width, each.terms)) for each in named), default=0)
        results = page.type.widest((each.result for each in named), LARGE, True)
        indent = min(names, self._width - terms - results)
        self._lines: list[_Line] = []
        for each in sums:
            if each in named and indent >= min(names, _NAME_SHARE * width):
                (line,) = self._flow(each, indent, is_named=True)
                self._lines.append(line._replace(result_x=indent + terms))
            elif each in named and not each.terms:
                room = self._width - page.type.width(each.result, LARGE, True)
                self._lines.append(_Line(each, True, [], min(self._name_width(each), room)))
            else:
                self._lines += [_Line(each, True, [])] if each.name else []
                self._lines += self._flow(each, 0) if each.terms or each.result else []
        self.height = _HEADING_HEIGHT + zoom * sum(line.height for line in self._lines) + Space.M
        self._indent = max(self._width - max(map(self._end, self._lines)), 0) / 2

    @classmethod
    def fitting(cls, page: Page, box: Box, headings: Sequence[str], ways: Iterable[list[Sum]]) -> "Working":
        """Of ever briefer ways to write the sums, the first that fits, in larger type if there is room."""
        for sums in ways:
            if (working := cls(page, box.width, headings, sums)).height <= box.height:
                break
        for zoom in _ZOOMS:
            larger = cls(page, box.width, headings, sums, zoom)
            if larger.height <= box.height and len(larger._lines) == len(working._lines):
                return larger
        return working

    def _end(self, line: _Line) -> float:
        if line.result_x is not None and line.of.result:
            return line.result_x + self._type.width(line.of.result, LARGE, True)
        return (
            line.terms[-1].x + self._term_width(line.terms[-1].text)
            if line.terms
            else self._name_width(line.of)
        )

    def _name_width(self, each: Sum) -> float:
        return self._type.width(each.name, BODY) + Space.XXL + (0 if each.label is None else _AFTER_KEY)

    def _term_width(self, term: str) -> float:
        return self._type.formula_width(notation("${}$", term), FORMULA) + Space.M

    def _flow(self, each: Sum, x: float, is_named: bool = False) -> list[_Line]:
        lines, width = [_Line(each, is_named, [], is_first=True)], self._width + Space.XS
        for term in each.terms:
            if lines[-1].terms and x + self._term_width(term) > width:
                lines.append(_Line(each, False, []))
                x = Space.GUTTER
            lines[-1].terms.append(_Piece(term, x))
            x += self._term_width(term)
        if x + self._type.width(each.result, LARGE, True) > width:
            return [*lines, _Line(each, False, [], Space.GUTTER)]
        return [*lines[:-1], lines[-1]._replace(result_x=x)]

    def staged(self, first: float, middle: float, last: float) -> float:
        """How far it is filled, from how far its first term, its last result and all between have come."""
        return (first + middle * (self._pieces - 2) + last) / self._pieces

    @property
    def _pieces(self) -> int:
        return sum(len(each.terms) + bool(each.result) for each in self._sums)

    def draw(self, pen: Pen, box: Box, filled: float) -> None:
        """Names are there from the start. Terms and results appear in turn."""
        if not pen:
            return
        inner, theme, zoom, sums = card(pen, box), pen.theme, self._zoom, self._sums
        pen.text(self._heading, inner.left, inner.top + Space.L, SMALL, theme.quiet, width=inner.width)
        spare = box.height - self.height
        spacing = min(spare / (len(sums) + 1), _MOST_SPACING)
        left = inner.left + zoom * self._indent
        top = box.top + _HEADING_HEIGHT + (spare - spacing * (len(sums) + 1)) / 2
        now, turn, previous = filled * self._pieces, 0, None
        for line in self._lines:
            top += 0 if line.of is previous else spacing
            y = top + zoom * line.height / 2
            if line.is_named:  # a name with no result is a note on all that comes before it
                self._draw_name(
                    pen if line.of.result else pen.fade(between(now, turn - 0.8, turn)), line, left, y
                )
            if line.of.awaited and line.terms and line.is_first:
                x, waiting = left + zoom * line.terms[0].x, pen.fade(1 - between(now, turn, turn + 0.2))
                waiting.text(line.of.awaited, x, y, zoom * LARGE, theme.quiet)
            for term, x in line.terms:
                shown, turn = pen.fade(between(now, turn + 0.2, turn + 0.8)), turn + 1
                shown.formula(notation("${}$", term), left + zoom * x, y, zoom * FORMULA)
            if line.result_x is not None and line.of.result:
                shown, turn = pen.fade(between(now, turn + 0.2, turn + 0.8)), turn + 1
                x, colour = left + zoom * line.result_x, theme.best if line.of.is_key else None
                shown.text(line.of.result, x, y, zoom * LARGE, colour, bold=True, role="result")
            top, previous = top + zoom * line.height, line.of

    def _draw_name(self, pen: Pen, line: _Line, left: float, y: float) -> None:
        each, theme, zoom, room = line.of, pen.theme, self._zoom, self._width
        if line.result_x is not None:
            room = (line.terms[0].x if line.terms else line.result_x) - Space.L
        if each.label is not None:
            class_dot(pen, left + zoom * KEY_DOT / 2, y, each.label, zoom * KEY_DOT)
            left, room = left + zoom * _AFTER_KEY, room - _AFTER_KEY
        if each.result:
            pen.text(each.name, left, y, zoom * BODY, width=zoom * room)
        else:
            pen.text(each.name, left, y, SMALL, theme.quiet, width=zoom * room)
