"""A line of arithmetic with stacked fractions. It is plain text, so that it may hold any figure."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from splitviz.stage.colour import Colour
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY, LARGE, SMALL

_HALF_LEADING, _HEIGHT = 0.68, 2.6  # in type sizes


class Fraction(NamedTuple):
    top: str
    bottom: str


class Bold(NamedTuple):
    text: str


Piece = str | Fraction | Bold


def _width(page: Page, piece: Piece, size: float) -> float:
    if isinstance(piece, Fraction):
        return page.type.widest(piece, size) + Space.S
    return (
        page.type.width(piece.text, size, True) if isinstance(piece, Bold) else page.type.width(piece, size)
    )


def equation_width(page: Page, pieces: Sequence[Piece], size: float) -> float:
    return sum(_width(page, piece, size) for piece in pieces) + Space.M * (len(pieces) - 1)


def fitting_size(page: Page, equations: Iterable[Sequence[Piece]], width: float, height: float) -> float:
    """The largest at which each of these fits."""
    every = list(equations)
    for size in (LARGE, BODY):
        if _HEIGHT * size <= height and all(equation_width(page, each, size) <= width for each in every):
            return size
    return SMALL


def draw_equation(
    pen: Pen, pieces: Sequence[Piece], left: float, y: float, size: float, colour: Colour | None = None
) -> None:
    for piece in pieces if pen else ():
        width = _width(pen.page, piece, size)
        if isinstance(piece, Fraction):
            pen.lines(
                piece,
                left + width / 2,
                y,
                2 * _HALF_LEADING * size,
                size=size,
                colour=colour,
                align="center",
                role="fraction",
            )
            pen.line([(left, y), (left + width, y)], colour or pen.theme.text, Stroke.THIN)
        elif isinstance(piece, Bold):
            pen.text(piece.text, left, y, size, colour, bold=True, role="result")
        else:
            pen.text(piece, left, y, size, colour)
        left += width + Space.M


def draw_centred(
    pen: Pen, pieces: Sequence[Piece], x: float, y: float, size: float, colour: Colour | None = None
) -> None:
    draw_equation(pen, pieces, x - equation_width(pen.page, pieces, size) / 2, y, size, colour)
