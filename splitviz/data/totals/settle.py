"""What becomes of rows that may sum up a table: they are left out, kept, or stop the reading."""

from dataclasses import replace

import numpy as np

from splitviz.base.errors import InputError
from splitviz.data.names import some_of
from splitviz.data.numerals import marks_allowed, sample
from splitviz.data.request import Totals
from splitviz.data.table import Cells, Table
from splitviz.data.totals.evidence import holds_values
from splitviz.data.totals.find import Finding, summary_rows
from splitviz.data.totals.words import statistic_named

MOST_ROWS_NAMED = 20


def settle_totals(table: Table, choice: Totals | None) -> Table:
    """Without a choice, a doubt stops a file, and a frame keeps every row."""
    found = summary_rows(table)
    footnotes = [finding for finding in found if finding.verdict == "note"]
    totals = [finding for finding in found if finding.verdict in ("sure", "doubtful")]
    faint = [finding for finding in found if finding.verdict == "faint"]
    if choice == "drop":
        return _without(table, [*(totals or faint), *footnotes])
    if choice == "keep":
        return _without(_with_strays_as_gaps(table, totals), footnotes if table.is_file else [])
    if not table.is_file:
        return _noting_kept(table, totals or faint)
    if any(finding.verdict == "doubtful" for finding in totals):
        raise _refusal(table, totals)
    return _without(table if totals else _noting_kept(table, faint), [*totals, *footnotes])


def _without(table: Table, found: list[Finding]) -> Table:
    if not found:
        return table
    kept = np.ones(len(table.rows), np.bool_)
    kept[[finding.row for finding in found]] = False
    return table.only_rows(kept).noting(f"left out {_rows_named(table, found)} (totals or notes)")


def _noting_kept(table: Table, found: list[Finding]) -> Table:
    if not found:
        return table
    return table.noting(f"kept {_rows_named(table, found)}, which may be totals (or --totals drop)")


def _with_strays_as_gaps(table: Table, totals: list[Finding]) -> Table:
    """A kept row must not stop the reading: among plain numbers, its `Total` or `100%` is a missing value."""
    if not totals:
        return table
    rows = [finding.row for finding in totals]

    def with_gaps(written: Cells) -> Cells:
        if written.dtype != object or not holds_values(others := np.delete(written, rows)):
            return written
        are_plain = any(map(marks_allowed, sample(others)))
        mended = written.copy()
        for row in rows:
            if statistic_named(written[row]) or (are_plain and not marks_allowed(written[row])):
                mended[row] = ""
        return mended

    return replace(table, cells=list(map(with_gaps, table.cells)))


def _refusal(table: Table, totals: list[Finding]) -> InputError:
    first = next(finding for finding in totals if finding.verdict == "doubtful")
    return table.fault(
        first.row,
        first.column,
        f"looks like part of a totals row. Leave out {_rows_named(table, totals)} with --totals drop, "
        "or read every row as data with --totals keep.",
    )


def _rows_named(table: Table, found: list[Finding]) -> str:
    numbers = [str(table.rows[row]) for row in sorted(finding.row for finding in found)]
    word = table.row_word.lower()
    return f"{word} {numbers[0]}" if len(numbers) == 1 else f"{word}s {some_of(numbers, MOST_ROWS_NAMED)}"
