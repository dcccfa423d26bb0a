"""Judging a column's cells: numbers, dates or labels, and never one mistaken for another."""

from dataclasses import replace
from typing import Literal

import numpy as np

from splitviz.base.limits import MAX_CLASSES, MAX_MAGNITUDE
from splitviz.base.plain import one_line
from splitviz.data import date_cells, number_cells
from splitviz.data.column import Column
from splitviz.data.dataset import Variable
from splitviz.data.label_cells import read_labels
from splitviz.data.numerals import NUMBER_GAP_WORDS
from splitviz.data.table import Cells, Complaint, Table, complaint_about, each, is_text, sample
from splitviz.engine.arrays import Floats, Mask
from splitviz.text.dates import days

# What the caller knows already. "classes" lets words stand among a few numbers, as in 1, 2, 3+.
Expect = Literal["feature", "target", "classes", "labels", "numbers"]


def judge(table: Table, index: int, expect: Expect = "feature") -> Column:
    name, cells = table.names[index], table.cells(index)
    variable = Variable(name, one_line(name))
    complain = complaint_about(table, index, cells, table.rows)
    if cells.dtype.kind == "M":
        return Column(replace(variable, kind="date"), days(cells))
    if not is_text(cells):
        values = _within_range(cells.astype(np.float64), complain)
        return Column(variable, values, written=lambda rows: [str(cell) for cell in cells[rows]])
    verbatim = expect == "labels" or (index in table.categorical and expect != "numbers")
    if not verbatim and (column := _measurements(table, index, variable, expect)):
        return column
    values, labels, gap_words = read_labels(cells, complain, verbatim=verbatim)
    notes = [f"{gap_words} in {variable.label} read as missing"] if gap_words else []
    if "NA" in labels:
        notes.append(f"NA in {variable.label} read as a label")
    return Column(variable, values, labels, notes=tuple(notes))


def _measurements(table: Table, index: int, variable: Variable, expect: Expect) -> Column | None:
    """The column as numbers, dates or times; None if it holds labels."""
    every = table.cells(index)
    present = _present(every)
    cells = every if present.all() else every[present]
    complain = complaint_about(table, index, cells, table.rows[present])
    values = np.full(len(every), np.nan)
    if not len(cells):
        return None if (every != "").any() else Column(variable, values)
    if date_cells.holds_dates(cells) and expect != "classes":
        values[present] = date_cells.read_dates(cells, complain)
        return Column(replace(variable, kind="date"), values)
    if date_cells.holds_clock_times(cells) and expect != "classes":
        values[present] = date_cells.read_hours(cells, complain)
        return Column(replace(variable, unit="h"), values, notes=(f"read {variable.label} as hours:minutes",))
    if not number_cells.holds_numbers(cells):
        return None
    bare, unit = number_cells.without_unit(cells)
    numbers = number_cells.read_numbers(bare, number_cells.decimal_mark(bare, table, complain))
    if (strays := np.isnan(numbers)).any():
        few = len(set(sample(cells))) <= MAX_CLASSES
        if few and expect == "classes" and not np.strings.startswith(cells[strays], "#").any():
            return None
        mend = " If these are classes, use --task classification." if few and expect == "target" else ""
        raise complain(int(strays.argmax()), f"is not a number like the rest. Correct or empty it.{mend}")
    values[present] = _within_range(numbers, complain)
    return Column(replace(variable, unit=unit), values, written=lambda rows: every[rows].tolist())


def _present(cells: Cells) -> Mask:
    """The cells that are no gap, were this a column of numbers."""
    gaps = NUMBER_GAP_WORDS | {""}
    return ~np.fromiter(map(gaps.__contains__, each(cells)), np.bool_, len(cells))


def _within_range(values: Floats, complain: Complaint) -> Floats:
    if (beyond := np.abs(values) > MAX_MAGNITUDE).any():
        index = int(beyond.argmax())
        if np.isinf(values[index]):
            raise complain(index, "is infinite. Give a number, or leave the cell empty.")
        raise complain(index, f"is beyond the limit of ±{MAX_MAGNITUDE:g}. Rescale the column.")
    return values
