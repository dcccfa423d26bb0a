"""Sentences, arithmetic and small tables as HTML."""

from html import escape

from splitviz.base.plain import plain
from splitviz.story.exercise import Grid, Working
from splitviz.text.arithmetic import Bracketed, Equation, Piece, Stacked, Term
from splitviz.text.language import Language
from splitviz.text.messages import written


def html_text(text: str, language: Language) -> str:
    return escape(plain(written(text, language)))


def html_working(working: Working, language: Language) -> str:
    return "".join(_line(line, language) for line in working)


def _line(line: str | Equation | Grid, language: Language) -> str:
    if isinstance(line, Equation):
        return _equation(line, language)
    if isinstance(line, Grid):
        return _grid(line, language)
    return f'<p dir="auto">{html_text(line, language)}</p>'


def _equation(equation: Equation, language: Language) -> str:
    """A screen reader gets it on one line."""
    stages = "".join(_term(stage, language, f"<span> {sign} </span>") for sign, stage in equation.chain)
    return (
        f'<p class="equation" role="math" aria-label="{html_text(equation.text, language)}">'
        f"<span>{html_text(equation.name, language)}</span>{stages}</p>"
    )


def _term(term: Term, language: Language, sign: str = "") -> str:
    return f'<span class="term">{sign}{"".join(_piece(piece, language) for piece in term.pieces)}</span>'


def _piece(piece: Piece, language: Language) -> str:
    if isinstance(piece, Stacked):
        return f'<span class="stacked">{_term(piece.top, language)}{_term(piece.bottom, language)}</span>'
    if isinstance(piece, Bracketed):
        left, right = (f'<span class="bracket">{escape(bracket)}</span>' for bracket in piece.brackets)
        return f'<span class="term">{left}{_term(piece.inside, language)}{right}</span>'
    kind = ' class="power"' if piece == "²" else ""
    return f"<span{kind}>{html_text(piece, language)}</span>"


def _grid(grid: Grid, language: Language) -> str:
    header = "".join(f'<th scope="col">{html_text(cell, language)}</th>' for cell in grid.header)
    rows = [f"<tr>{header}</tr>"]
    for place, row in enumerate(grid.rows):
        cells = [html_text(cell, language) for cell in row]
        if place in grid.starred:
            cells[0] += "&nbsp;★"
        kind = ' class="starred"' if place in grid.starred else ""
        rows.append(f"<tr{kind}>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>")
    return f'<div class="grid"><table>{"".join(rows)}</table></div>'
