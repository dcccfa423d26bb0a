"""The arithmetic on cards: the start, each side's weight, and the gain term by term."""

from math import isclose

from splitviz.engine.second_order import Sums
from splitviz.panels.cards.card import HEADING_HEIGHT, PAD, card, paragraph
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import between
from splitviz.text.messages import capital, message, notation
from splitviz.words.common import SIDES

from .equation import Bold, Fraction, Piece, draw_centred, draw_equation, equation_width, fitting_size
from .figures import figure
from .lesson import Sweep
from .terms import GAIN, WEIGHT, Terms, Worked
from .views import side_colours

_SCORE, _UNCUT = message("score"), message("no cut")
_RATE_NOTE = message("In practice, only a set share of it is added.")
_MOST_ADDED_UP = 4  # gradients
_SUMS_LINE, _NOTE_HEIGHT, _LOWEST_FORMULA, _TALLEST_TERM = 44, 72, 96, 190
_WIDE_ENOUGH = 1200  # for the formula and its note to stand side by side


def _pieces(worked: Worked) -> list[Piece]:
    return [Fraction(worked.top, worked.bottom), worked.sign, Bold(worked.result)]


def _formula(name: str, top: str, terms: Terms) -> list[Piece]:
    return [Bold(name), "=", Fraction(top, "H + λ"), notation("   λ = {}", terms.reg_lambda)]


def draw_start_card(pen: Pen, box: Box, terms: Terms) -> None:
    if not pen:
        return
    has_classes = bool(terms.lesson.dataset.classes)
    total = terms.scored_class if has_classes else message("sum of y")
    inner = card(pen, box)
    rows = message("all rows") if has_classes else message("rows")
    meaning: list[Piece] = [
        message("start"),
        "=",
        Fraction(pen.type.fit(total, inner.width / 3, BODY), rows),
        "=",
    ]
    pieces = meaning + _pieces(terms.worked_start)
    draw_centred(pen, pieces, inner.x, inner.y, fitting_size(pen.page, [pieces], inner.width, inner.height))


class WeightCards:
    """The formula, then G, H and the weight on each side of the root's cut."""

    def __init__(self, page: Page, box: Box, terms: Terms) -> None:
        self._terms, lesson = terms, terms.lesson
        self._sides = lesson.grown.children(lesson.grown.root)
        if box.width > 2 * box.height:
            self._formula_box, below = box.rows(2, 3, gap=Space.L)
            self._boxes = below.equal_columns(2, Space.L)
        else:
            self._formula_box, *self._boxes = box.rows(3, 4, 4, gap=Space.L)
        self._formula = _formula(WEIGHT, "−G", terms)
        self._weights = [
            [WEIGHT, "=", *_pieces(terms.worked_weight(lesson.sums[side.id]))] for side in self._sides
        ]
        width = self._boxes[0].width - 2 * PAD
        if any(equation_width(page, each, SMALL) > width for each in self._weights):
            self._weights = [each[2:] for each in self._weights]
        inner = self._formula_box.inset(PAD, Space.M)
        note_height = min(_NOTE_HEIGHT, inner.height - _LOWEST_FORMULA)
        is_wide = inner.width > _WIDE_ENOUGH
        self._formula_room, self._note_room = (
            inner.equal_columns(2) if is_wide else inner.rows(1, note_height, gap=0)
        )
        height = self._boxes[0].height - HEADING_HEIGHT - _SUMS_LINE - Space.L
        self._size = fitting_size(page, [self._formula, *self._weights], width, height)
        self._sums = [
            page.type.first_fitting(self._ways_to_sum(side.id), width, BODY) for side in self._sides
        ]

    def _ways_to_sum(self, node_id: int) -> list[str]:
        terms, lesson = self._terms, self._terms.lesson
        sums, rows = lesson.sums[node_id], lesson.rows[node_id]
        g, h = terms.sums(sums)
        ways: list[str] = [
            notation("G = Σ g = {}      H = Σ h = {}", g, h),
            notation("G = {}    H = {}", g, h),
        ]
        if not 1 < len(rows) <= _MOST_ADDED_UP:
            return ways
        first, *others = (terms.slopes(row)[0] for row in rows.tolist())
        if not isclose(first.seen + sum(each.seen for each in others), g.seen):
            return ways
        added: str = first
        for each in others:
            added = notation(
                "{} − {}" if each.seen < 0 else "{} + {}", added, figure(abs(each.seen), len(each))
            )
        return [notation("G = {} = {}    H = {}", added, g, h), *ways]

    def draw(self, pen: Pen, progress: float) -> None:
        if not pen:
            return
        dataset, room = self._terms.lesson.dataset, self._formula_room
        card(pen, self._formula_box)
        draw_centred(pen, self._formula, room.x, room.y, self._size)
        paragraph(pen, self._note_room, _RATE_NOTE, pen.theme.quiet, SMALL)
        for place, colour in enumerate(side_colours(pen.theme, bool(dataset.classes))):
            inner = card(
                pen,
                self._boxes[place],
                capital(SIDES[place]),
                dataset.count(self._sides[place].group.n),
                colour,
            )
            sums, weight = inner.rows(1, 2.2, gap=0)
            start = 0.1 + 0.4 * place
            pen.fade(between(progress, start, start + 0.1)).text(
                self._sums[place], sums.left, sums.y, BODY, role="sums"
            )
            shown = pen.fade(between(progress, start + 0.2, start + 0.3))
            draw_equation(shown, self._weights[place], weight.left, weight.y, self._size, colour)


class GainCard:
    """Left plus right less no cut, for any cut of one sweep."""

    def __init__(self, page: Page, box: Box, terms: Terms, sweep: Sweep) -> None:
        self._box, self._terms, self._scan = box, terms, sweep.scan
        inner = box.inset(PAD, Space.M)
        self._rows = inner.inset(0, max(inner.height - 5 * _TALLEST_TERM, 0) / 2).rows(
            1, 1, 1, 1, 0.75, gap=0
        )
        self._formula = _formula(_SCORE, "G²", terms)
        self._names: list[str] = [SIDES[0], notation("+ {}", SIDES[1]), notation("− {}", _UNCUT)]
        some_cuts = {
            sweep.scan.best,
            *range(0, len(sweep.scan), len(sweep.scan) // 8 + 1),
            len(sweep.scan) - 1,
        }
        scores = [score for cut in some_cuts for score in self._scores(cut)]
        fractions: list[Piece] = [Fraction(score.top, score.bottom) for score in scores]
        results = [
            *(score.result for score in scores),
            *(terms.gain(sweep.scan.gains[cut]) for cut in some_cuts),
        ]
        longest: list[Piece] = [
            max(self._names, key=lambda name: page.type.width(name, BODY)),
            max(fractions, key=lambda each: equation_width(page, [each], BODY)),
            " = ",
            Bold(max(results, key=lambda result: page.type.width(result, BODY, True))),
        ]
        self._size = fitting_size(page, [longest], inner.width - Space.XXL, self._rows[0].height)
        names, fraction, sign, result = (equation_width(page, [piece], self._size) for piece in longest)
        spare = min(max(inner.width - names - fraction - sign - result, 0), 6 * PAD)
        self._left = max(inner.x - (names + fraction + sign + result + spare) / 2, inner.left)
        self._right = 2 * inner.x - self._left
        self._sign_x = self._right - result - sign - min(spare / 3, PAD)
        self._fraction_x = self._sign_x - fraction / 2 - spare / 4
        if names > self._fraction_x - fraction / 2 - self._left + 1:  # figures come before names
            self._names = ["", "+", "−"]

    def _sums(self, cut: int) -> list[Sums]:
        return [*self._scan.sides(cut), self._scan.whole]

    def _scores(self, cut: int) -> list[Worked]:
        return [self._terms.worked_score(sums) for sums in self._sums(cut)]

    def draw(self, pen: Pen, cut: int, progress: float = 1.0) -> None:
        """With `progress` the terms come one by one."""
        if not pen:
            return
        card(pen, self._box)
        heading, *rows, total = self._rows
        size, scores, theme = self._size, self._scores(cut), pen.theme
        draw_centred(pen, self._formula, heading.x, heading.y, size)
        pen.line([(self._left, heading.bottom), (self._right, heading.bottom)], theme.rule, Stroke.THIN)
        colours = [*side_colours(theme, bool(self._terms.lesson.dataset.classes)), theme.quiet]
        for place, (row, score, colour) in enumerate(zip(rows, scores, colours, strict=True)):
            shown = pen.fade(between(progress, 0.25 * place, 0.25 * place + 0.1))
            draw_centred(shown, [Fraction(score.top, score.bottom)], self._fraction_x, row.y, size, colour)
            self._draw_row(shown, row.y, (self._names[place], score.sign, score.result), colour)
        shown, gain = pen.fade(between(progress, 0.8, 0.9)), self._terms.gain(float(self._scan.gains[cut]))
        shown.line([(self._left, total.top), (self._right, total.top)], theme.text, Stroke.PLAIN)
        self._draw_row(
            shown, total.y, (GAIN, self._terms.gain_sign(self._sums(cut), gain), gain), theme.best, bold=True
        )

    def _draw_row(
        self, pen: Pen, y: float, texts: tuple[str, str, str], colour: Colour | None, bold: bool = False
    ) -> None:
        name, sign, result = texts
        pen.text(name, self._left, y, self._size, colour, bold=bold)
        pen.text(sign, self._sign_x + Space.XS, y, self._size, colour, role="sign")
        pen.text(result, self._right, y, self._size, colour, bold=True, align="right", role="result")
