"""The sum that turns two sides' impurities into one score."""

from collections.abc import Iterable

from splitviz.engine import Candidate
from splitviz.panels.cards.card import PAD, card
from splitviz.panels.plots.sides import side_style
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.stage.theme import BODY, RESULT
from splitviz.text.messages import capital, notation
from splitviz.text.numbers import Digits, equals
from splitviz.words.common import SIDES

_ROOM_FOR_A_SIDE = 100


def _score_terms(candidate: Candidate, digits: Digits, weighted: bool) -> list[str]:
    n = candidate.left.n + candidate.right.n
    left, right = (
        notation("{} × {}", f"{side.n}/{n}", digits(side.impurity)) if weighted else digits(side.impurity)
        for side in (candidate.left, candidate.right)
    )
    return [left, notation("+ {}", right)]


def score_card_width(page: Page, candidates: Iterable[Candidate], digits: Digits, weighted: bool) -> float:
    """The least that shows all of these sums whole."""
    terms = [term for candidate in candidates for term in _score_terms(candidate, digits, weighted)]
    return page.type.widest(terms, BODY) + 2 * PAD + Space.XXL


def _reworked(candidate: Candidate, digits: Digits, weighted: bool) -> float:
    """What a student gets from the rounded figures on the card."""
    sides, n = (candidate.left, candidate.right), candidate.left.n + candidate.right.n
    return sum(digits(side.impurity).seen * (side.n / n if weighted else 1) for side in sides)


def score_card(pen: Pen, box: Box, name: str, candidate: Candidate, digits: Digits, weighted: bool) -> None:
    if not pen:
        return
    *rows, total = card(pen, box, capital(name)).rows(1, 1, 1.3, gap=0)
    for side, (row, term) in enumerate(zip(rows, _score_terms(candidate, digits, weighted), strict=True)):
        colour = side_style(pen.theme, side, candidate.left)[0]
        room = row.width - pen.text(term, row.right, row.y, BODY, colour, align="right")
        if room > max(_ROOM_FOR_A_SIDE, pen.type.width(SIDES[side], BODY) + Space.M):
            pen.text(SIDES[side], row.left, row.y, BODY, colour or pen.theme.quiet)
    shown = digits(candidate.score)
    score = notation("{} {}", equals(_reworked(candidate, digits, weighted), shown, digits), shown)
    pen.text(score, total.right, total.y, RESULT, bold=True, align="right", role="score")
