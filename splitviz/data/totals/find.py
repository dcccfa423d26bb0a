"""Finding the rows that sum up a table or annotate it, and saying how sure that is."""

import re
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from splitviz.data.numerals import looks_like_number
from splitviz.data.table import Table
from splitviz.data.totals.evidence import Evidence, Figure, holds_names, holds_values
from splitviz.data.totals.subtotals import subtotals
from splitviz.data.totals.words import Statistic, is_also_a_name, says_mean, says_total, statistic_named
from splitviz.engine.arrays import Mask

MOST_FOOTER_ROWS = 10
NEARBY_ROWS = 100

# "sure" is a total and "doubtful" may be one; "faint" is more likely a coincidence.
Verdict = Literal["sure", "doubtful", "faint", "note"]


@dataclass(frozen=True)
class Finding:
    row: int
    column: int  # of its label, or else of a number that gives it away
    verdict: Verdict


@dataclass(frozen=True, eq=False)
class _Labelled:
    """A row that alone says Total, Mean or the like, beside the rows of data that it may sum up."""

    evidence: Evidence
    row: int
    data: Mask
    column: int
    label: str
    numbers: list[Figure]
    agree: list[bool]  # for each of the numbers, whether it is what the label promises

    @property
    def is_among_names(self) -> bool:
        return holds_names(self.evidence.table.cells[self.column][self.data])

    @property
    def shares_a_word(self) -> bool:
        return self.evidence.shares_a_word(self.row, self.data)


def summary_rows(table: Table) -> list[Finding]:
    """In the table's order."""
    evidence = Evidence(table)
    footer = range(_footer_start(evidence), len(table.rows))
    inner = subtotals(evidence, footer.start)
    found = {row: Finding(row, column, "doubtful") for row, column in inner.items()}

    def data_rows(start: int, end: int) -> Mask:
        rows = np.zeros(len(table.rows), np.bool_)
        rows[start:end] = True
        rows[[row for row in found if found[row].verdict != "faint"]] = False
        return rows

    if top := _by_label(evidence, 0, data_rows(1, footer.start)):
        found[0] = replace(top, verdict="doubtful") if top.verdict == "sure" else top

    labels = [text for row in footer for text in evidence.filled(row).values() if statistic_named(text)]
    last = footer.start - 1
    if not any(map(says_total, labels)) and (unlabelled := _by_numbers(evidence, last, data_rows(0, last))):
        found.setdefault(last, unlabelled)

    for row in footer:
        above = [found[earlier].verdict for earlier in range(footer.start, row) if earlier in found]
        finding = _by_label(evidence, row, data_rows(0, row), is_below_total="sure" in above)
        if finding := finding or _note(evidence, row, is_in_footer=bool(above)):
            found[row] = finding

    findings = [found[row] for row in sorted(found)]
    # Beside Min or Mean, Max is no student, unless a total that counts him adds up.
    if len(labels) > 1 and not any(finding.verdict == "sure" for finding in findings):
        return [
            replace(finding, verdict="doubtful")
            if finding.verdict == "faint" and finding.row in footer
            else finding
            for finding in findings
        ]
    return findings


def _footer_start(evidence: Evidence) -> int:
    """Where the closing rows begin that each have a summary's label, or one cell alone."""
    start = count = len(evidence.table.rows)
    while start > max(count - MOST_FOOTER_ROWS, 1):
        texts = evidence.filled(start - 1).values()
        if len(texts) > 1 and not any(map(statistic_named, texts)):
            break
        start -= 1
    return start


def _note(evidence: Evidence, row: int, *, is_in_footer: bool) -> Finding | None:
    filled = evidence.filled(row)
    if len(filled) != 1:
        return None
    [(column, text)] = filled.items()
    if is_in_footer:
        return Finding(row, column, "note")
    if column != 0 or looks_like_number(text) or evidence.recurs(row, column, slice(row)):
        return None
    stands_apart = evidence.table.rows[row] > evidence.table.rows[row - 1] + 1
    return Finding(row, column, "note") if stands_apart or re.search(r"^[#*`©]|: ", text) else None


def _label(evidence: Evidence, row: int, data: Mask) -> tuple[int, str, Statistic] | None:
    for column, text in evidence.filled(row).items():
        if (statistic := statistic_named(text)) and data.any() and not evidence.recurs(row, column, data):
            return column, text, statistic
    return None


def _by_label(evidence: Evidence, row: int, data: Mask, *, is_below_total: bool = False) -> Finding | None:
    if not (found := _label(evidence, row, data)):
        return None
    column, label, statistic = found
    numbers = evidence.figures(row, data)
    agree = [figure.agrees_with(statistic) for figure in numbers]
    labelled = _Labelled(evidence, row, data, column, label, numbers, agree)
    verdict: Verdict | None
    if is_below_total:
        verdict = "sure" if all(agree) else "doubtful"
    elif says_total(label):
        verdict = _as_total(labelled)
    elif is_also_a_name(label):
        verdict = _as_extreme(labelled)
    else:
        verdict = _as_statistic(labelled)
    if verdict in (None, "faint") and holds_values(evidence.table.cells[column][data]):
        verdict = "doubtful"
    return Finding(row, column, verdict) if verdict else None


def _as_total(suspect: _Labelled) -> Verdict | None:
    if not suspect.numbers:
        is_alone = len(suspect.evidence.filled(suspect.row)) == 1
        return "sure" if is_alone and not is_also_a_name(suspect.label) else None
    is_telling = any(figure.is_telling_sum for figure in suspect.numbers)
    if all(suspect.agree) and is_telling and not suspect.shares_a_word:
        return "sure"
    if (
        is_also_a_name(suspect.label)
        and not any(suspect.agree)
        and not any(figure.towers for figure in suspect.numbers)
    ):
        return None
    return "doubtful"


def _as_extreme(suspect: _Labelled) -> Verdict | None:
    """The best in a class may well be called Max, and share first place in a column or two."""
    if not suspect.numbers or not all(suspect.agree) or suspect.shares_a_word:
        return None
    is_complete = not suspect.evidence.lacks_a_cell(suspect.row, suspect.data)
    return "faint" if suspect.is_among_names and is_complete and len(suspect.numbers) <= 2 else "doubtful"


def _as_statistic(suspect: _Labelled) -> Verdict | None:
    """Among classes, Average may be one more; among names, it is nobody's."""
    if not suspect.numbers:
        return None
    half_agree = 2 * sum(suspect.agree) >= len(suspect.agree)
    has_sum = any(figure.is_telling_sum for figure in suspect.numbers)
    is_no_name = says_mean(suspect.label) and suspect.is_among_names
    return "doubtful" if half_agree or has_sum or is_no_name else None


def _by_numbers(evidence: Evidence, row: int, data: Mask) -> Finding | None:
    """A last row with no label that is known here."""
    if row < 3:
        return None
    has_blank, has_word = evidence.lacks_a_cell(row, data), bool(evidence.word_columns(row))
    if not has_blank and row > NEARBY_ROWS and not _towers_over_neighbours(evidence.table, row):
        return None
    numbers = evidence.figures(row, data)
    sums = [figure for figure in numbers if figure.is_telling_sum]
    if not sums:
        are_means = len(numbers) > 1 and all(figure.agrees_with(np.mean) for figure in numbers)
        return (
            Finding(row, numbers[0].column, "doubtful") if are_means and has_blank and not has_word else None
        )
    sums_several_ways = _count_unlike(sums) > 1 and 2 * len(sums) >= len(numbers)
    if has_blank or sums_several_ways or any(figure.is_long_sum for figure in sums):
        return Finding(row, sums[0].column, "doubtful")
    all_sum_up = all(figure.agrees_with(np.sum) or figure.agrees_with(np.mean) for figure in numbers)
    if not all_sum_up or evidence.shares_a_word(row, data):
        return None
    # A word of its own may be Total in another language.
    return Finding(row, sums[0].column, "doubtful" if has_word else "faint")


def _towers_over_neighbours(table: Table, row: int) -> bool:
    """A quick look that spares a long table from being read twice."""
    nearby = Evidence(table.only_rows(slice(row - NEARBY_ROWS, row + 1)))
    return any(figure.towers for figure in nearby.figures(NEARBY_ROWS, slice(NEARBY_ROWS)))


def _count_unlike(sums: list[Figure]) -> int:
    """Columns in proportion, such as a dose and its cost, add up by one and the same coincidence."""
    return len({np.round(figure.others / figure.value, 2).tobytes() for figure in sums})
