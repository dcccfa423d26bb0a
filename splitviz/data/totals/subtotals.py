"""Finding totals inside a table, above or below the groups that they sum up."""

from collections.abc import Iterable

import numpy as np

from splitviz.data.table import Table
from splitviz.data.totals.evidence import Evidence, Figure, holds_names, holds_values
from splitviz.data.totals.words import SUBTOTAL_STEMS, says_subtotal, says_total

LABEL_COLUMNS = 3  # labels are looked for in this many columns from the left
MOST_TRIED = 10


def subtotals(evidence: Evidence, footer_start: int) -> dict[int, int]:
    """Each such row, and the column of the cell that a message should show."""
    table = evidence.table
    columns = [column for column, cells in enumerate(table.cells[:LABEL_COLUMNS]) if cells.dtype == object]
    labelled = _labelled(table, columns)
    if _mostly_add_up(evidence, labelled, footer_start):
        return labelled
    for column in columns:
        nameless = _nameless(table, column, footer_start)
        if _mostly_add_up(evidence, nameless, footer_start):
            return {row: min(evidence.filled(row), default=column) for row in nameless}
    return _stale(evidence, labelled, footer_start)


def _labelled(table: Table, columns: list[int]) -> dict[int, int]:
    labelled: dict[int, int] = {}
    for column in columns:
        cells = table.cells[column]
        if SUBTOTAL_STEMS.search("\n".join(set(cells))):
            for row, text in enumerate(cells):
                if SUBTOTAL_STEMS.search(text) and says_subtotal(text):
                    labelled.setdefault(row, column)
    return labelled


def _nameless(table: Table, column: int, footer_start: int) -> list[int]:
    """The blanks in a column of names."""
    cells = table.cells[column][:footer_start]
    blank = cells == ""
    if not blank.any() or blank.all() or holds_values(cells) or not holds_names(cells[~blank]):
        return []
    return list(np.flatnonzero(blank).tolist())


def _mostly_add_up(evidence: Evidence, rows: Iterable[int], footer_start: int) -> bool:
    """Whether half of the first few do. Then the rest count too, be they stale or totals of totals."""
    edges = [-1, *sorted(row for row in rows if row < footer_start), footer_start]
    adds_up = [
        _sums_group(evidence.figures(row, slice(before + 1, row)))
        or _sums_group(evidence.figures(row, slice(row + 1, after)))
        for before, row, after in zip(edges[:MOST_TRIED], edges[1:], edges[2:], strict=False)
    ]
    return any(adds_up) and 2 * sum(adds_up) >= len(adds_up)


def _sums_group(numbers: list[Figure]) -> bool:
    """The subtotal of a group of one row only repeats that row."""
    all_agree = bool(numbers) and all(figure.agrees_with(np.sum) for figure in numbers)
    return all_agree or any(figure.is_telling_sum for figure in numbers)


def _stale(evidence: Evidence, labelled: dict[int, int], footer_start: int) -> dict[int, int]:
    """Sums that no longer agree, but give themselves away by their size."""
    if len(labelled) > MOST_TRIED:
        return {}  # a class that is called total
    table = evidence.table
    ordinary = np.arange(len(table.rows)) < footer_start
    ordinary[list(labelled)] = False
    return {
        row: column
        for row, column in labelled.items()
        if says_total(table.cells[column][row])
        and any(figure.towers for figure in evidence.figures(row, ordinary))
    }
