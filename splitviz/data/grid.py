"""The rows of a text file or a sheet become a `Table`."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from operator import itemgetter

import numpy as np

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_FEATURES
from splitviz.data.assemble import check_feature_count
from splitviz.data.header import Row, find_header
from splitviz.data.names import find, quoted
from splitviz.data.number_cells import marks_shown
from splitviz.data.table import TEXT, Asked, Cells, Table, check_row_count
from splitviz.engine.arrays import Ints

HEAD_ROWS = 100  # the header is looked for in this many rows
BLOCK_ROWS = 500  # so few rows are Python lists at once that the garbage collector stays idle


def table_from_rows(rows: Iterator[list[str]], asked: Asked, separator: str = "") -> Table:
    head = list(islice(_filled_rows(rows), HEAD_ROWS))
    if not head:
        raise InputError("The table is empty. It needs a row of column names, then rows of data.")
    header = find_header(head, asked.names)
    below = [row for row in head if row.number > header.number]
    places = _worth_keeping(header, asked)
    numbers, columns = _columns(chain(_as_lists(below, header.number), rows), header.number + 1, places)
    if not len(numbers):
        raise InputError(f"There are no rows of data below the column names in row {header.number}.")
    kept = {
        place: cells
        for place, cells in zip(places, columns, strict=True)
        if place in header.cells or (cells != "").any()
    }
    return Table(
        names=[header.cells.get(place, f"column {place + 1}") for place in kept],
        cells=list(kept.values()).__getitem__,
        rows=numbers,
        separator=separator,
        decimal_mark=_decimal_mark(below, separator),
        notes=() if header == head[0] else (f"took row {header.number} as the header",),
    )


def _worth_keeping(header: Row, asked: Asked) -> list[int]:
    """Every column, unless there are more than a tree may use: then the first, the last and those named."""
    places, names = list(header.cells), list(header.cells.values())
    if len(names) <= MAX_FEATURES + 2:  # with the target and a row id
        return list(range(places[-1] + 1))
    check_feature_count(len(asked.x) or len(names) - 1)
    return sorted({places[0], places[-1], *(places[find(name, names)] for name in asked.names)})


def _decimal_mark(rows: Iterable[Row], separator: str) -> str:
    shown = "".join(marks_shown(cell for row in rows for cell in row.cells.values()))
    # A workbook's true numbers reach us with points whatever its language, so there points prove nothing.
    return shown if shown == "," or (shown == "." and separator) else ""


def _filled_rows(rows: Iterable[list[str]]) -> Iterator[Row]:
    for number, row in enumerate(rows, 1):
        if cells := {column: text for column, cell in enumerate(row) if (text := cell.strip())}:
            yield Row(number, cells)


def _as_lists(rows: Iterable[Row], after: int) -> Iterator[list[str]]:
    for row in rows:
        yield from ([] for _ in range(row.number - after - 1))
        yield [row.cells.get(column, "") for column in range(max(row.cells) + 1)]
        after = row.number


def _columns(rows: Iterator[list[str]], first: int, places: list[int]) -> tuple[Ints, list[Cells]]:
    """The number of each row that is not empty, and the cells by column."""
    numbers: list[Ints] = [np.empty(0, np.intp)]
    blocks: list[Cells] = [np.empty((0, len(places)), TEXT)]
    count, width = 0, places[-1] + 1
    while block := list(islice(rows, BLOCK_ROWS)):
        if set(map(len, block)) != {width}:
            block = [_to_width(row, width, number) for number, row in enumerate(block, first)]
        kept = block if len(places) == width else map(itemgetter(*places), block)
        cells = np.array(list(map(str.strip, chain.from_iterable(kept))), dtype=TEXT).reshape(len(block), -1)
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
