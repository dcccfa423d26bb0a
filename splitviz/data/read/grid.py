"""The rows of a text file or a sheet become a `Table`."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_FEATURES
from splitviz.data.names import find, is_name, listed_names, numbered, quoted, renamed, x_names
from splitviz.data.numerals import marks_shown
from splitviz.data.read.header import Row, find_header
from splitviz.data.request import Request
from splitviz.data.table import Cells, Table, check_row_count, too_many_features
from splitviz.engine.arrays import Mask


@dataclass(frozen=True)
class Layout:
    """Where the table lies, as its first rows tell."""

    names: dict[int, str]  # of the columns to read, by place
    unnamed: set[int]
    width: int
    first: int  # the number of the row at which the data starts
    body: list[Row]  # its first rows
    separator: str
    decimal_mark: str
    notes: tuple[str, ...]


def find_layout(rows: list[Row], request: Request, separator: str = "") -> Layout:
    if not rows:
        raise InputError("The table is empty. It needs a row of column names, then rows of data.")
    x, y = x_names(request.x) or [], [str(request.y)] if is_name(request.y) else []
    header, body = find_header(rows, x + y, listed_names(request.names))
    if header:
        own, width, first = header.cells, max(header.cells) + 1, header.number + 1
        notes = [] if header == rows[0] else [f"took row {header.number} as the header"]
        if request.names:
            notes.append(f"put --names in place of the names in row {header.number}")
    else:
        own, width, first = {}, sorted(row.width for row in body)[len(body) // 2], body[0].number
        notes = [] if body == rows else [f"took row {first} as the first row of data"]
        if not request.names:
            notes.append("found no header, so numbered the columns (or --names)")
    names = {place: own.get(place) or numbered(place) for place in range(width)}
    if request.names:
        seen = sorted(names.keys() & set(own).union(*(row.cells for row in body)))
        places = list(names) if len(listed_names(request.names)) == width else seen
        has_row_names = header is not None and places[0] not in own
        given = renamed([names[place] for place in places], request.names, has_row_names=has_row_names)
        own = dict(zip(places, given, strict=True))
        names |= own
    if len(own or names) - len(request.drop) > MAX_FEATURES + 2:  # with the target and a row id
        names = _only_those_named(own or names, x, [*y, *request.drop, *request.as_text])
    shown = "".join(marks_shown(cell for row in body for cell in row.cells.values()))
    # A workbook's true numbers reach us with points whatever its language, so there points prove nothing.
    mark = request.decimal or (shown if shown == "," or (shown == "." and separator) else "")
    return Layout(names, names.keys() - own, width, first, body, separator, mark, tuple(notes))


def _only_those_named(names: dict[int, str], x: list[str], others: list[str]) -> dict[int, str]:
    """Of more columns than a tree may use, only the first, the last and those named are worth reading."""
    if not 0 < len(x) <= MAX_FEATURES:
        raise too_many_features(len(x) or len(names) - 1)
    places, own = list(names), list(names.values())
    kept = {places[0], places[-1], *(places[find(name, own)] for name in (*x, *others))}
    return {place: names[place] for place in sorted(kept)}


def columns_of(rows: Sequence[Sequence[str]], layout: Layout) -> list[Cells]:
    """The cells of each column to be read, then those just beyond the table."""
    body = rows[layout.first - 1 :]
    return [
        np.array([row[place].strip() if place < len(row) else "" for row in body], object)
        for place in (*layout.names, layout.width)
    ]


def table_of(layout: Layout, columns: list[Cells]) -> Table:
    *columns, beyond = columns
    # Notes beyond an empty column are no part of the table, but a cell that touches it is a fault.
    for row in np.flatnonzero(beyond != "")[:1]:
        raise InputError(
            f"Row {layout.first + row}, column {layout.width + 1}: {quoted(beyond[row])} has no column name "
            "above it. Name the column, or put quotes round a value that holds the separator."
        )
    filled = [_filled(cells) for cells in columns]
    rows: Mask = np.logical_or.reduce(filled)
    if not rows.any():
        raise InputError(f"There are no rows of data below the column names in row {layout.first - 1}.")
    check_row_count(int(rows.sum()))
    kept = [
        (name, cells)
        for (place, name), cells, is_filled in zip(layout.names.items(), columns, filled, strict=True)
        if place not in layout.unnamed or is_filled.any()
    ]
    return Table(
        names=[name for name, _ in kept],
        cells=[cells if rows.all() else cells[rows] for _, cells in kept],
        rows=layout.first + np.flatnonzero(rows),
        has_names=len(layout.unnamed) < len(layout.names),
        separator=layout.separator,
        decimal_mark=layout.decimal_mark,
        notes=layout.notes,
    )


def _filled(cells: Cells) -> Mask:
    return np.asarray(cells != "" if cells.dtype == object else ~np.isnan(cells))
