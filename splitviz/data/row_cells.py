"""How one row's words and blanks compare with those of the rows of data."""

import numpy as np

from splitviz.data.date_cells import holds_clock_times, holds_dates
from splitviz.data.number_cells import holds_numbers
from splitviz.data.numerals import NUMBER_GAP_WORDS, looks_like_number, looks_like_value
from splitviz.data.table import TEXT, Cells, Table, sample
from splitviz.engine.arrays import Mask

_GAPS = NUMBER_GAP_WORDS | {""}


def filled_cells(table: Table, row: int) -> dict[int, str]:
    texts = {column: str(table.cells(column)[row]) for column in range(len(table.names))}
    return {column: text for column, text in texts.items() if text not in _GAPS}


def word_columns(table: Table, row: int) -> list[int]:
    filled = filled_cells(table, row).items()
    return [column for column, text in filled if not (looks_like_number(text) or looks_like_value(text))]


def recurs(table: Table, column: int, row: int, among: Mask | slice) -> bool:
    cells = table.cells(column)
    return bool((cells == cells[row])[among].any())


def shares_a_word(table: Table, row: int, data: Mask) -> bool:
    """A word such as `pass`, which marks one more row of data."""
    return any(recurs(table, column, row, data) for column in word_columns(table, row))


def lacks_a_cell(table: Table, row: int, data: Mask) -> bool:
    """Whether it is blank where nearly every row of data has something, as under a column of names."""
    for column in set(range(len(table.names))) - set(filled_cells(table, row)):
        cells = sample(table.cells(column)[data])
        if sum(str(cell) in _GAPS for cell in cells) < 0.1 * len(cells):
            return True
    return False


def holds_values(cells: Cells) -> bool:
    """Whether a column of text holds numbers, dates or times, among which a word cannot be data."""
    texts = np.array([text for text in sample(cells) if text not in _GAPS], dtype=TEXT)
    return len(texts) > 0 and (holds_numbers(texts) or holds_dates(texts) or holds_clock_times(texts))


def holds_names(cells: Cells) -> bool:
    """Whether a column of text seldom repeats itself, unlike one of classes."""
    texts = sample(cells)
    return len(set(texts)) >= 0.8 * len(texts)
