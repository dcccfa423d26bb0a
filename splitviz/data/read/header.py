"""Finding the row of column names among the first rows of a sheet, or that there is none."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from statistics import median_high
from typing import Literal

import numpy as np

from splitviz.base.errors import InputError
from splitviz.data.names import folded, quoted
from splitviz.data.numerals import NUMBER_GAPS, looks_like_value, marks_allowed, number
from splitviz.data.table import UNSAVED

HEAD_ROWS = 100  # the header is looked for in this many rows
NO_UNIT = ("-", "--", "–", "—")
YEARS = range(1900, 2101)

# What a cell is to the column below it: a word over numbers, unlike the rest, or like them.
Sign = Literal["name", "odd", "data"]


@dataclass(frozen=True)
class Row:
    number: int
    cells: dict[int, str]  # the filled ones, by column
    width: int

    @cached_property
    def values(self) -> set[int]:
        return {column for column, cell in self.cells.items() if looks_like_value(cell) or cell == UNSAVED}

    @cached_property
    def words(self) -> set[int]:
        """The columns in which it has something that could be a name."""
        return {column for column, cell in self.cells.items() if cell not in NUMBER_GAPS} - self.values

    @property
    def is_caption(self) -> bool:
        """Such as "Exported:", then a date."""
        return next(iter(self.cells.values())).endswith(":")

    def holds(self, names: Collection[str]) -> bool:
        return bool(names) and set(map(folded, names)) <= set(map(folded, self.cells.values()))


def first_rows(rows: Iterable[Sequence[str]]) -> list[Row]:
    """Those that are not empty."""
    every = (
        Row(number, {column: text for column, cell in enumerate(row) if (text := cell.strip())}, len(row))
        for number, row in enumerate(rows, 1)
    )
    return list(islice((row for row in every if row.cells), HEAD_ROWS))


def find_header(rows: list[Row], asked: list[str], given: list[str]) -> tuple[Row | None, list[Row]]:
    """The header if there is one, and the rows of data. `asked` is what x and y name, and `given` --names."""
    lower = rows[len(rows) // 2 :]
    balance = Counter(column for row in lower for column in row.values)
    balance.subtract(column for row in lower for column in row.words)
    numeric = {column for column, lead in balance.items() if lead > 0}
    top = _top_row(rows, numeric, median_high(len(row.cells) for row in lower), given or asked)
    below = rows[rows.index(top) + 1 :]
    # A small number after --x or --y may count columns, so a row that holds it proves nothing.
    counts_columns = all(name.isdecimal() and 0 < int(name) <= top.width for name in asked)
    is_named = top.holds(given) if given else top.holds(asked)
    reads_as = _reads_as(top, below, numeric)
    if reads_as == "names" or (is_named and (given or not counts_columns or reads_as == "either")):
        _check_one_header(top, below, numeric)
        return top, below
    if reads_as == "either" and not given:
        raise InputError(
            f"Row {top.number} ({quoted(', '.join(top.cells.values()))}) could be the column names or data. "
            "Name the columns with --names A,B,C. The row is then data, unless it holds those very names."
        )
    starts = (
        at for at, row in enumerate(rows) if row == top or (row.values & numeric and not row.is_caption)
    )
    return None, rows[next(starts) :]


def _top_row(rows: list[Row], numeric: set[int], width: int, asked: list[str]) -> Row:
    """The likeliest header, or else the first row of data."""
    data = (row for row in rows if len(row.cells) > width / 2 and row.values & numeric)
    first = next((row for row in data if not (row.words & numeric or row.is_caption)), None)
    if first is None:
        # With no numbers to go by, it is the first row that spans the table, bar an unnamed index.
        return next(
            row
            for row in rows
            if len(row.cells) >= width or (len(row.cells) + 1 == width > 2 and 0 not in row.cells)
        )
    above = [row for row in rows[: rows.index(first)] if len(row.cells) >= max(min(width, 2), width / 2)]
    above = [row for row in above if not (row.is_caption and row.values and len(row.cells) == 2)]

    def rank(row: Row) -> tuple[int, bool, int, int]:
        """The row with most names; of equals, the first that no empty row parts from the data."""
        names = [column for column in row.words if not row.cells[column].endswith(":")]
        is_comment = row.cells.get(0, "").startswith("# ")
        return len(names) + len(row.cells), not is_comment, row.number - rows.index(row), -row.number

    named = [row for row in above if row.holds(asked)] or [row for row in [first] if row.holds(asked)]
    return max(named or above or [first], key=rank)


def _reads_as(top: Row, below: list[Row], numeric: set[int]) -> Literal["names", "data", "either"]:
    signs = Counter(_sign(top, column, below, column in numeric) for column in top.cells)
    unlike, has_values = signs["name"] + signs["odd"], bool(top.values & numeric)
    if _is_series([top.cells[column] for column in sorted(top.values)], len(top.cells)):
        return "names" if signs["name"] else "either"
    if not numeric and _recurs_only_whole(top, below):
        return "either"
    if signs["name"] > 1 or (unlike >= signs["data"] and (signs["name"] or not has_values)):
        return "names"
    is_like_the_rest = not signs["name"] and signs["data"] > 2 * unlike
    # One text that recurs may name a column after one of its values, as `spam` does.
    return "data" if is_like_the_rest and (has_values or signs["data"] > 1) else "either"


def _recurs_only_whole(top: Row, below: list[Row]) -> bool:
    """As the header does in files that were joined."""
    sharing = [row for row in below if row.cells.items() & top.cells.items()]
    return bool(sharing) and all(row.cells == top.cells for row in sharing)


def _sign(top: Row, column: int, below: list[Row], is_numeric: bool) -> Sign | None:
    cell, others = top.cells[column], [row.cells[column] for row in below if column in row.cells]
    if is_numeric and column in top.words:
        are_codes = sum(column in row.words for row in below) > max(2, len(others) / 10)
        return None if are_codes else "name"
    if is_numeric:
        return "odd" if _lies_far_out(cell, others) else "data"
    counts = Counter(others)
    seldom_new = 4 * sum(count == 1 for count in counts.values()) < len(others)
    return "data" if cell in counts else "odd" if seldom_new else None


def _lies_far_out(cell: str, others: list[str]) -> bool:
    value, *rest = (number(text, marks_allowed(text)[:1] or ".") for text in (cell, *others))
    known = np.array(rest)[np.isfinite(rest)]
    if value in YEARS and not any(other in YEARS for other in rest):
        return True
    return len(known) > 3 and bool(abs(value - np.median(known)) > 3 * np.ptp(known))


def _is_series(texts: list[str], width: int) -> bool:
    """Numbers that name columns: years, or a count such as the 0, 1, 2 that pandas writes."""
    if len(texts) < 2 or not all(text.isdecimal() and len(text) < 10 for text in texts):
        return False
    values = [int(text) for text in texts]
    steps = set(np.diff(values).tolist())
    if all(value in YEARS for value in values):
        return min(steps) > 0
    return len(steps) == 1 and min(steps) > 0 and (len(values) > 2 or values == list(range(width)))


def _check_one_header(header: Row, below: list[Row], numeric: set[int]) -> None:
    if not below or below[0].values & numeric:
        return
    row = below[0]
    words = row.words & numeric
    units = words or {column for column in numeric if row.cells.get(column) in NO_UNIT}
    is_bracketed = any(row.cells[column][0] in "([" for column in words)
    has_nothing_else = row.words == words and not row.values
    if units and (len(words) > 1 or has_nothing_else or is_bracketed):
        column = min(units)
        raise InputError(
            f"Row {row.number}, column {quoted(header.cells.get(column, column + 1))}: "
            f"{quoted(row.cells[column])} looks like a row of units or a second header. "
            "Keep one row of names, and delete the other."
        )
