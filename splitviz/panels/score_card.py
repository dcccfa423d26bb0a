"""The sum that turns two sides' impurities into one score."""

from splitviz.engine import Candidate
from splitviz.panels.cards import card
from splitviz.panels.sides import side_style
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.theme import BODY
from splitviz.text.digits import Digits
from splitviz.words.table import capital


def score_terms(candidate: Candidate, digits: Digits, weighted: bool) -> list[str]:
    n = candidate.left.n + candidate.right.n
    left, right = (
        f"{side.n}/{n} × " * weighted + digits(side.impurity) for side in (candidate.left, candidate.right)
    )
    return [left, f"+ {right}"]


def score_card(pen: Pen, box: Box, name: str, candidate: Candidate, digits: Digits, weighted: bool) -> None:
    if not pen:
        return
    *rows, total = card(pen, box, capital(name)).rows(1, 1, 1.3, gap=0)
    for side, (row, term) in enumerate(zip(rows, score_terms(candidate, digits, weighted), strict=True)):
        colour = side_style(pen.theme, side, bool(candidate.left.counts))[0]
        width = pen.text(term, row.right, row.y, BODY, colour, align="right")
        if row.width - width > 100:
            pen.text(("left", "right")[side], row.left, row.y, BODY, colour or pen.theme.quiet)
    pen.text(f"= {digits(candidate.score)}", total.right, total.y, 42, bold=True, align="right", role="score")
