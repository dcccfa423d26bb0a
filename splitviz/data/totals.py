"""Rows that sum up a table or annotate it, and so must not become points."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from splitviz.data.number_cells import marks_shown, read_numbers, without_unit
from splitviz.data.numerals import NUMBER_GAP_WORDS, looks_like_number
from splitviz.data.table import Cells, Table, complaint_about, contains, is_text, occurring, sample
from splitviz.engine.arrays import Floats
from splitviz.errors import InputError

_TOTAL = re.compile(
    r"(?:(?:grand|sub|overall)[- ]?)?(?:totals?|sum|summe|gesamt|insgesamt|totaa?le?|somme|suma|итого|всего"
    r"|合計|合计|总计|総計|計|합계)(?: ?[:.]| \(.*\))?",
    re.I,
)
_STATISTICS: dict[str, Callable[[Floats], Any]] = {
    "all|overall|total .*|.* total": np.sum,
    "average|avg|mean|mittelwert|durchschnitt|moyenne|平均": np.mean,
    "median": np.median,
    "min|minimum": np.min,
    "max|maximum": np.max,
    "count": len,
    "sd|std|stdev": lambda values: np.std(values, ddof=1),
}
MOST_FOOTER_ROWS = 10


def without_footer(table: Table) -> Table:
    """The table less its closing totals and notes. A row that may be either is refused."""
    length = len(table.rows)
    last = range(max(length - MOST_FOOTER_ROWS, 1), length)
    end = next((row for row in last if _starts_footer(table, row)), length)
    if end < length:
        rows = f"row{'s from' * (length - end > 1)} {table.rows[end]}"
        whole = table.cells
        table = replace(
            table,
            cells=lambda index: whole(index)[:end],
            rows=table.rows[:end],
            notes=(*table.notes, f"left out {rows} (totals or notes)"),
        )
    _check_unlabelled_total(table)
    _check_inner_totals(table)
    return table


def _starts_footer(table: Table, row: int) -> bool:
    later = range(row + 1, len(table.rows))
    if any(_label(table, below) is None and len(_filled(table, below)) > 1 for below in later):
        return False
    return _is_totals(table, row) or _is_note(table, row)


def _filled(table: Table, row: int) -> dict[int, str]:
    texts = {index: str(table.cells(index)[row]) for index in range(len(table.names))}
    return {index: text for index, text in texts.items() if text and text not in NUMBER_GAP_WORDS}


def _is_new(table: Table, index: int, row: int) -> bool:
    cells = table.cells(index)
    return not (cells[:row] == cells[row]).any()


def _statistic(label: str) -> Callable[[Floats], Any] | None:
    if _TOTAL.fullmatch(label):
        return np.sum
    return next(
        (how for words, how in _STATISTICS.items() if re.fullmatch(f"(?i)({words})[:.]?", label)), None
    )


def _label(table: Table, row: int) -> int | None:
    """The column in which this row first says Total, Mean or the like."""
    for index, text in _filled(table, row).items():
        if _statistic(text) and _is_new(table, index, row):
            return index
    return None


def _is_note(table: Table, row: int) -> bool:
    filled = _filled(table, row)
    if list(filled) != [0] or looks_like_number(filled[0]) or not _is_new(table, 0, row):
        return False
    apart = table.rows[row] > table.rows[row - 1] + 1
    return bool(apart or re.search(r"^[#*`©]|: ", filled[0]))


def _is_totals(table: Table, row: int) -> bool:
    """True where both the label and the sums say so; a row that only may be a summary is refused."""
    label = _label(table, row)
    if label is None or not (statistic := _statistic(table.cells(label)[row])):
        return False
    cells = table.cells(label)
    numbers = [found for found in _numbers(table, row, slice(row)) if len(found[2]) > 1]
    agree = sum(abs(value - statistic(rest)) <= _rounding(text, rest) for text, value, rest in numbers)
    if _TOTAL.fullmatch(cells[row]):
        if agree or len(_filled(table, row)) == 1:
            return True
        doubtful = bool(numbers)
    else:  # among words, Average or Max may be one more label
        among_numbers = all(not text or looks_like_number(text) for text in sample(cells[:row]))
        doubtful = among_numbers or 2 * agree > len(numbers)
    if doubtful:
        raise _refusal(table, label, row)
    return False


def _numbers(table: Table, row: int, others: slice) -> Iterator[tuple[str, float, Floats]]:
    """Each number in a row as written, its value, and the numbers in the other rows of its column."""
    for index, text in _filled(table, row).items():
        cells = table.cells(index)
        if looks_like_number(text) and cells.dtype.kind != "M":
            values = _lenient_numbers(np.concatenate([cells[row : row + 1], cells[others]]), table)
            if np.isfinite(values[0]):
                yield text, float(values[0]), values[1:][np.abs(values[1:]) < 1e150]


def _lenient_numbers(cells: Cells, table: Table) -> Floats:
    if not is_text(cells):
        return cells.astype(np.float64)
    cells, _ = without_unit(cells[cells != ""])
    mark = max(marks_shown(sample(cells)) or [table.decimal_mark or "."])
    return read_numbers(cells, mark)


def _rounding(text: str, values: Floats) -> float:
    """How far a written result may lie from the true one, given the digits that it shows."""
    decimals = re.search(r"[.,](\d+)", text)
    return float(0.5 * 10.0 ** -(len(decimals[1]) if decimals else 0) + 1e-9 * np.abs(values).sum())


def _adds_up(table: Table, row: int, others: slice) -> int:
    """How many of a row's numbers are the sum of the others; none if any is neither their sum nor mean."""
    sums = 0
    for text, value, rest in _numbers(table, row, others):
        if len(rest) < 2:
            return 0
        # A sheet adds unrounded values and saves rounded ones, so with decimals the errors pile up.
        slack = _rounding(text, rest) * (len(rest) ** 0.5 if (rest % 1).any() else 1)
        if abs(value - rest.sum()) <= min(slack, 0.002 * abs(value)):
            sums += bool(abs(value) > np.abs(rest).max())
        elif abs(value - rest.mean()) > _rounding(text, rest):
            return 0
    return sums


def _check_unlabelled_total(table: Table) -> None:
    row = len(table.rows) - 1
    if row < 3 or not _could_be_total(table, row):
        return
    filled = _filled(table, row)
    words = [index for index, text in filled.items() if not looks_like_number(text)]
    # In a column of names every word is new; a label that other rows share marks one more row of data.
    all_new = bool(words) and all(_is_new(table, index, row) for index in words)
    odd_one_out = len(filled) < len(table.names) or all_new
    if _adds_up(table, row, slice(row)) >= (1 if odd_one_out else 2):
        raise _refusal(table, next(index for index in filled if index not in words), row)


def _could_be_total(table: Table, row: int) -> bool:
    """A quick look that spares a long table from being read twice."""
    nearby = _numbers(table, row, slice(max(row - 1000, 0), row))
    return any(len(rest) and abs(value) > np.abs(rest).max() for _, value, rest in nearby)


def _check_inner_totals(table: Table) -> None:
    """Refuse a totals row on top, and the first of a table's subtotals."""
    for index in range(min(len(table.names), 3)):
        cells = table.cells(index)
        if not (is_text(cells) and (_TOTAL.fullmatch(cells[0]) or occurring(cells, ("otal", "OTAL")))):
            continue
        says_total = contains(cells, "otal") | contains(cells, "OTAL")
        row = 0 if _TOTAL.fullmatch(cells[0]) else int(says_total.argmax())
        if _adds_up(table, row, slice(row) if row else slice(1, None)):
            raise _refusal(table, index, row)


def _refusal(table: Table, index: int, row: int) -> InputError:
    complain = complaint_about(table, index, table.cells(index), table.rows)
    return complain(row, "looks like part of a totals row. Delete that row, or move it if it is data.")
