"""A row's numbers, each set against its column, to see whether they sum up other rows."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from splitviz.base.limits import MAX_MAGNITUDE
from splitviz.data.number_cells import holds_numbers, marks_shown, read_numbers
from splitviz.data.numerals import looks_like_number, unit_of
from splitviz.data.row_cells import filled_cells
from splitviz.data.table import Cells, Table, is_text, sample
from splitviz.engine.arrays import Floats, Mask

Statistic = Callable[[Floats], Any]

MANY_TERMS = 8
MOST_DECIMALS = 6
# The share of a sum that rounding may account for. Whole numbers are mostly exact: 7 is no sum of 2 and 4.
SLACK_OF_WHOLE_NUMBERS = 0.002
SLACK_OF_DECIMALS = 0.05


@dataclass(frozen=True, eq=False)
class Figure:
    column: int
    value: float  # NaN for a cell such as ~80, which agrees with nothing
    others: Floats  # the numbers that it may sum up; never empty

    def agrees_with(self, statistic: Statistic) -> bool:
        rounding = _last_place(np.array([self.value])) / 2
        # A sheet works with unrounded values and saves rounded ones, so the others' errors count too.
        place = _last_place(self.others)
        if statistic is np.mean and place < 1:
            rounding += place / 2
        elif statistic is np.sum:
            share = SLACK_OF_WHOLE_NUMBERS if place == 1 else SLACK_OF_DECIMALS
            rounding = min(rounding + place / 2 * len(self.others) ** 0.5, share * abs(self.value))
        float_error = 1e-12 * np.abs(self.others).sum()
        return bool(abs(self.value - statistic(self.others)) <= rounding + float_error)

    @property
    def is_telling_sum(self) -> bool:
        """A sum that no ordinary row could pass for, as 1 could below 0, 1 and 0."""
        return abs(self.value) > np.abs(self.others).max() and self.agrees_with(np.sum)

    @property
    def is_long_sum(self) -> bool:
        """A sum of too many numbers for chance. In a series that doubles, every number is about the sum."""
        is_beyond_doubling = abs(self.value) > 2.5 * np.abs(self.others).max()
        has_many_terms = np.count_nonzero(self.others) >= MANY_TERMS
        return bool(has_many_terms and is_beyond_doubling and self.is_telling_sum)

    @property
    def towers(self) -> bool:
        """Far beyond the others, as even a stale sum is."""
        return bool(abs(self.value) > 1.5 * np.abs(self.others).max())


class Figures:
    """A table's numbers, read leniently and only when asked for."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._numbers = cache(lambda index: _lenient_numbers(table.cells(index), table.decimal_mark))

    def of(self, row: int, others: Mask | slice) -> list[Figure]:
        figures = []
        for index, text in filled_cells(self.table, row).items():
            if looks_like_number(text):
                numbers = self._numbers(index)
                rest = numbers[others]
                if len(rest := rest[~np.isnan(rest)]):
                    figures.append(Figure(index, float(numbers[row]), rest))
        return figures


def _lenient_numbers(cells: Cells, decimal_mark: str) -> Floats:
    """NaN for every cell that is no number."""
    numbers = np.full(len(cells), np.nan)
    if cells.dtype.kind in "fiu":
        numbers[:] = cells
    elif is_text(cells) and len(texts := cells[cells != ""]) and holds_numbers(texts):
        for unit in {unit_of(text) for text in sample(texts)} - {""}:
            texts = np.strings.strip(np.strings.replace(texts, unit, ""))
        votes = marks_shown(sample(texts)) or Counter(decimal_mark or ".")
        numbers[cells != ""] = read_numbers(texts, votes.most_common(1)[0][0])
    numbers[np.abs(numbers) > MAX_MAGNITUDE] = np.nan
    return numbers


def _last_place(values: Floats) -> float:
    """The step to which the values were rounded: 1 for whole numbers, 0.01 for cents."""
    for decimals in range(MOST_DECIMALS):
        if (np.round(values, decimals) == values).all():
            return 10.0**-decimals
    return 10.0**-MOST_DECIMALS
