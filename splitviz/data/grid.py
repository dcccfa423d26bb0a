"""The rows of a text file or a sheet become a `Table`."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice

import numpy as np

from splitviz.data.header import Row, find_header
from splitviz.data.names import quoted
from splitviz.data.number_cells import marks_shown
from splitviz.data.table import TEXT, Cells, Table, check_row_count
from splitviz.engine.arrays import Ints
from splitviz.errors import InputError

HEAD_ROWS = 100  # the header is looked for in this many rows
BLOCK_ROWS = 500  # so few rows are Python lists at once that the garbage collector stays idle


def table_from_rows(rows: Iterator[list[str]], asked: Collection[str], separator: str = "") -> Table:
    head = list(islice(_filled_rows(rows), HEAD_ROWS))
    if not head:
        raise InputError("The table is empty. It needs a row of column names, then rows of data.")
    header = find_header(head, asked)
    width = max(header.cells) + 1
    below = [row for row in head if row.number > header.number]
    numbers, columns = _columns(chain(_as_lists(below, header.number), rows), header.number + 1, width)
    if not len(numbers):
        raise InputError(f"There are no rows of data below the column names in row {header.number}.")
    kept = [index for index in range(width) if index in header.cells or (columns[index] != "").any()]
    shown = marks_shown(cell for row in below for cell in row.cells.values()) if separator else {}
    return Table(
        names=[header.cells.get(index, f"column {index + 1}") for index in kept],
        cells=[columns[index] for index in kept].__getitem__,
        rows=numbers,
        separator=separator,
        decimal_mark=next(iter(shown)) if len(shown) == 1 else "",
        notes=(f"took row {header.number} as the header",) * (header != head[0]),
    )


def _filled_rows(rows: Iterable[list[str]]) -> Iterator[Row]:
    for number, row in enumerate(rows, 1):
        if cells := {column: text for column, cell in enumerate(row) if (text := cell.strip())}:
            yield Row(number, cells)


def _as_lists(rows: Iterable[Row], after: int) -> Iterator[list[str]]:
    for row in rows:
        yield from ([] for _ in range(row.number - after - 1))
        yield [row.cells.get(column, "") for column in range(max(row.cells) + 1)]
        after = row.number


def _columns(rows: Iterator[list[str]], first: int, width: int) -> tuple[Ints, list[Cells]]:
    """The number of each row that is not empty, and the cells by column."""
    numbers: list[Ints] = [np.empty(0, np.intp)]
    blocks: list[Cells] = [np.empty((0, width), TEXT)]
    count = 0
    while block := list(islice(rows, BLOCK_ROWS)):
        if set(map(len, block)) != {width}:
            block = [_to_width(row, width, number) for number, row in enumerate(block, first)]
        cells = np.array(list(map(str.strip, chain.from_iterable(block))), dtype=TEXT).reshape(-1, width)
        filled = np.flatnonzero((cells != "").any(axis=1))
        blocks.append(cells if len(filled) == len(cells) else cells[filled])
        numbers.append(first + filled)
        first, count = first + len(block), count + len(filled)
        check_row_count(count)
    return np.concatenate(numbers), list(np.concatenate(blocks).T)


def _to_width(row: list[str], width: int, number: int) -> list[str]:
    """Notes beyond an empty column are no part of the table, but a cell that touches it is a fault."""
    if len(row) > width and row[width].strip():
        raise InputError(
            f"Row {number}, column {width + 1}: {quoted(row[width])} has no column name above it. "
            "Name the column, or put quotes round a value that holds the separator."
        )
    return row[:width] + [""] * (width - len(row))
