"""Judging a column's cells: numbers, dates or labels, and never one mistaken for another."""

from collections import Counter
from dataclasses import replace
from typing import Literal

import numpy as np

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_CLASSES, MAX_MAGNITUDE
from splitviz.base.plain import one_line
from splitviz.data.columns.column import Column
from splitviz.data.columns.dates import read_dates, read_hours
from splitviz.data.columns.labels import SHEET_ERROR, read_labels
from splitviz.data.columns.numbers import read_numbers
from splitviz.data.dataset import Variable
from splitviz.data.numerals import NUMBER_GAPS, kind_of, marks_allowed
from splitviz.data.table import UNSAVED, Cells, Table
from splitviz.engine.arrays import Floats
from splitviz.text.dates import days
from splitviz.text.messages import Text

# What the caller knows already. "classes" lets any word stand among a few numbers; "text" is --as-text;
# "labels" takes even NA for one.
Expect = Literal["feature", "target", "classes", "text", "labels", "numbers"]

MOST_LEVELS = 12
RARE = 4  # a word is no level if the average level is this many times as common


def variable_named(name: str) -> Variable:
    """A name of our own making, such as `column 3`, is shown in the clip's language."""
    return Variable(str(name), name if isinstance(name, Text) else one_line(name))


def judge(table: Table, index: int, expect: Expect = "feature") -> Column:
    cells, variable = table.cells[index], variable_named(table.names[index])
    if cells.dtype != object and expect == "text":
        return judge(_as_texts(table, index), index, expect)
    if cells.dtype.kind == "M":
        return Column(replace(variable, kind="date"), days(cells))
    if cells.dtype != object:
        values = _within_range(cells.astype(np.float64), table, index)
        if table.is_file and cells.dtype == float:  # R and SPSS hold even a count as a float
            return Column(variable, values)
        return Column(variable, values, written=lambda rows: [str(cell) for cell in cells[rows]])
    if (unsaved := cells == UNSAVED).any():
        problem = "is a formula with no saved value. Open the workbook in a spreadsheet program, and save it."
        raise table.fault(int(unsaved.argmax()), index, problem)
    verbatim = expect == "labels" or (index in table.declared and expect != "numbers")
    if not verbatim and expect != "text" and (column := _measurements(table, index, variable, expect)):
        return column
    return read_labels(table, index, variable, verbatim=verbatim)


def _as_texts(table: Table, index: int) -> Table:
    cells, values = list(table.cells), table.cells[index]
    if values.dtype.kind == "M":
        written = np.datetime_as_string(values, unit="auto").tolist()
    else:
        written = [str(value).removesuffix(".0") for value in values]
    cells[index] = np.where(np.isnan(values), "", np.array(written, object))
    return replace(table, cells=cells)


def _measurements(table: Table, index: int, variable: Variable, expect: Expect) -> Column | None:
    """The column as numbers, dates or times; None if it holds labels."""
    every = table.cells[index]
    rows = np.flatnonzero(~np.fromiter(map(NUMBER_GAPS.__contains__, every), np.bool_, len(every)))
    cells, values = every[rows], np.full(len(every), np.nan)

    def complain(among_cells: int, problem: str) -> InputError:
        return table.fault(rows[among_cells], index, problem)

    if not any(every):
        return Column(variable, values)
    kind = kind_of(cells)
    if kind == "dates" and expect != "classes":
        values[rows] = read_dates(cells, complain)
        return Column(replace(variable, kind="date"), values)
    if kind == "times" and expect != "classes":
        values[rows] = read_hours(cells, complain)
        return Column(replace(variable, unit="h"), values, notes=(f"read {variable.label} as hours:minutes",))
    if kind != "numbers":
        return None
    values[rows], unit = read_numbers(cells, table, complain)
    if not (strays := np.isnan(values[rows])).any():
        values = _within_range(values, table, index)
        return Column(replace(variable, unit=unit), values, written=lambda rows: every[rows].tolist())
    words, few = set(cells[strays]), len(set(cells)) <= MAX_CLASSES
    if few and expect == "classes" and not any(map(SHEET_ERROR.fullmatch, words)):
        return None
    if expect != "numbers" and _are_levels(cells, words, variable.name):
        column = read_labels(table, index, variable, verbatim=False)
        return replace(
            column, notes=(f"read {variable.label} as text, for its {min(words)!r}", *column.notes)
        )
    mend = ""
    if few and expect == "target":
        mend = " If these are classes, use --task classification."
    elif few and expect == "feature":
        mend = " If these are categories, name the column with --as-text."
    raise complain(int(strays.argmax()), f"is not a number like the rest. Correct or empty it.{mend}")


def _are_levels(cells: Cells, words: set[str], name: str) -> bool:
    """A few values that repeat, such as 2, 4 and `more`, and not measurements with a stray among them."""
    counts = Counter(cells)
    numbers = counts.keys() - words
    if len(counts) > MOST_LEVELS or sum(counts[text] for text in numbers) < 2 * len(numbers):
        return False
    for word in words:
        is_a_fault = word == name or SHEET_ERROR.fullmatch(word) or marks_allowed(word)
        # An open end such as 5+ may well be rare.
        is_rare = RARE * counts[word] < len(cells) / len(counts) and not any(map(str.isdigit, word))
        if is_a_fault or is_rare or counts[word] == 1:
            return False
    return True


def _within_range(values: Floats, table: Table, index: int) -> Floats:
    for row in np.flatnonzero(np.abs(values) > MAX_MAGNITUDE)[:1]:
        if np.isinf(values[row]):
            raise table.fault(row, index, "is infinite. Give a number, or leave the cell empty.")
        raise table.fault(row, index, f"is beyond the limit of ±{MAX_MAGNITUDE:g}. Rescale the column.")
    return values
