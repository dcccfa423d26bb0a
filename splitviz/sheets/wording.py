"""A lesson's sentences, arithmetic and tables, written in one language."""

from collections.abc import Sequence

from splitviz.base.plain import one_line, plain
from splitviz.sheets.document import Block, Brackets, Calculation, Fraction, Piece, Table
from splitviz.story.exercise import Grid, Working
from splitviz.text.arithmetic import Bracketed, Equation, Stacked, Term
from splitviz.text.language import Language
from splitviz.text.messages import written
from splitviz.text.numbers import Number


class Wording:
    def __init__(self, language: Language) -> None:
        self.language = language

    def text(self, text: str) -> str:
        return plain(one_line(written(text, self.language)))

    def blocks(self, working: Working) -> list[Block]:
        return [self._block(line) for line in working]

    def table(self, grid: Grid) -> Table:
        columns = [[row[column] for row in grid.rows] for column in range(len(grid.header))]
        return Table(
            [self.text(name) for name in grid.header],
            [[self.text(cell) for cell in row] for row in grid.rows],
            [_is_numeric(cells) for cells in columns],
            [int(row) for row in grid.starred],
        )

    def _block(self, line: str | Equation | Grid) -> Block:
        if isinstance(line, Equation):
            stages = [(sign, self._pieces(stage)) for sign, stage in line.chain]
            return Calculation(self.text(line.name), stages, self.text(line.text))
        return self.table(line) if isinstance(line, Grid) else self.text(line)

    def _pieces(self, term: Term) -> list[Piece]:
        pieces: list[Piece] = []
        for piece in term.pieces:
            if isinstance(piece, Stacked):
                pieces.append(Fraction(self._pieces(piece.top), self._pieces(piece.bottom)))
            elif isinstance(piece, Bracketed):
                pieces.append(Brackets(self._pieces(piece.inside), piece.brackets))
            else:
                pieces.append(written(piece, self.language))
        return pieces


def _is_numeric(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return bool(filled) and all(isinstance(cell, Number) for cell in filled)
