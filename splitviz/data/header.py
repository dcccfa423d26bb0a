"""Finding the row of column names among the first rows of a sheet."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import median_high

from splitviz.base.errors import InputError
from splitviz.data.names import folded, quoted
from splitviz.data.numerals import NUMBER_GAP_WORDS, looks_like_value


@dataclass(frozen=True)
class Row:
    number: int
    cells: dict[int, str]  # the filled ones, by column

    def words(self, columns: Collection[int]) -> list[int]:
        """Those of the columns in which this row has something that could be a name."""
        return [
            column
            for column, cell in self.cells.items()
            if column in columns and cell not in NUMBER_GAP_WORDS and not looks_like_value(cell)
        ]

    def values(self, columns: Collection[int]) -> list[int]:
        return [column for column, cell in self.cells.items() if column in columns and looks_like_value(cell)]


def find_header(rows: Sequence[Row], asked: Collection[str]) -> Row:
    """The header among rows that are not empty. `asked` holds the column names that the user gave."""
    width = median_high(len(row.cells) for row in rows[len(rows) // 2 :])
    numeric = _numeric_columns(rows)
    start = next((at for at, row in enumerate(rows) if _is_data(row, numeric, width)), None)
    if start is None:
        return _header_of_text(rows, width)
    above = [row for row in rows[:start] if len(row.cells) >= max(min(width, 2), width / 2)]
    if _names_asked_columns(rows[start], asked) and not any(
        _names_asked_columns(row, asked) for row in above
    ):
        return rows[start]  # columns named by numbers, such as years
    if not above:
        raise _no_header(rows[start], rows[start].values(numeric)[0])
    header = _fullest([row for row in above if _names_asked_columns(row, asked)] or above)
    _check_next_row(header, rows[rows.index(header) + 1], numeric)
    return header


def _numeric_columns(rows: Sequence[Row]) -> set[int]:
    lower = rows[len(rows) // 2 :]
    columns = {column for row in lower for column in row.cells}
    balance = dict.fromkeys(columns, 0)
    for row in lower:
        for column in row.values(columns):
            balance[column] += 1
        for column in row.words(columns):
            balance[column] -= 1
    return {column for column, lead in balance.items() if lead > 0}


def _is_data(row: Row, numeric: set[int], width: int) -> bool:
    is_caption = next(iter(row.cells.values())).endswith(":")  # such as "Exported:", then a date
    return len(row.cells) > width / 2 and bool(row.values(numeric)) and not (row.words(numeric) or is_caption)


def _names_asked_columns(row: Row, asked: Collection[str]) -> bool:
    return bool(asked) and {folded(name) for name in asked} <= {folded(cell) for cell in row.cells.values()}


def _fullest(rows: Sequence[Row]) -> Row:
    """The row with most names; of equals, the first that no empty row parts from the data."""

    def rank(row: Row) -> tuple[int, bool, int, int]:
        rows_skipped_before = row.number - rows.index(row)
        names = [column for column in row.words(row.cells) if not row.cells[column].endswith(":")]
        is_comment = row.cells.get(0, "").startswith("# ")
        return len(names) + len(row.cells), not is_comment, rows_skipped_before, -row.number

    return max(rows, key=rank)


def _check_next_row(header: Row, row: Row, numeric: set[int]) -> None:
    words = row.words(numeric)
    bracketed = any(row.cells[column][0] in "([" for column in words)
    if words and not row.values(numeric) and (len(words) > 1 or len(words) == len(row.cells) or bracketed):
        raise InputError(
            f"Row {row.number}, column {quoted(header.cells.get(words[0], words[0] + 1))}: "
            f"{quoted(row.cells[words[0]])} looks like a row of units or a second header. "
            "Keep one row of names, and delete the other."
        )


def _header_of_text(rows: Sequence[Row], width: int) -> Row:
    """With no numbers to go by, it is the first row that spans the table, bar an unnamed index."""
    header = next(
        row
        for row in rows
        if len(row.cells) >= width or (len(row.cells) + 1 == width > 2 and 0 not in row.cells)
    )
    below = rows[rows.index(header) + 1 :]
    recurs = [any(row.cells.get(column) == cell for row in below) for column, cell in header.cells.items()]
    if all(recurs):
        raise _no_header(header, next(iter(header.cells)))
    return header


def _no_header(row: Row, column: int) -> InputError:
    return InputError(
        f"Row {row.number}, column {column + 1}: {quoted(row.cells[column])} looks like data, so the table "
        "has no header. Add a row of column names above it."
    )
