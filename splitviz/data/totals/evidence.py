"""How one row's numbers, words and blanks compare with those of the rows of data."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np

from splitviz.base.limits import MAX_MAGNITUDE
from splitviz.data import numerals
from splitviz.data.numerals import NUMBER_GAPS, kind_of, looks_like_number, looks_like_value, sample, unit_of
from splitviz.data.table import UNSAVED, Cells, Table
from splitviz.data.totals.words import Statistic
from splitviz.engine.arrays import Floats, Mask

_GAPS = NUMBER_GAPS | {UNSAVED}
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


class Evidence:
    def __init__(self, table: Table) -> None:
        self.table = table
        # Most tables are cleared without reading any column's numbers.
        self._numbers = cache(lambda column: _lenient_numbers(table.cells[column], table.decimal_mark))

    def filled(self, row: int) -> dict[int, str]:
        texts = {column: str(cells[row]) for column, cells in enumerate(self.table.cells)}
        return {column: text for column, text in texts.items() if text not in _GAPS}

    def figures(self, row: int, others: Mask | slice) -> list[Figure]:
        figures = []
        for column, text in self.filled(row).items():
            if looks_like_number(text):
                numbers = self._numbers(column)
                rest = numbers[others]
                if len(rest := rest[~np.isnan(rest)]):
                    figures.append(Figure(column, float(numbers[row]), rest))
        return figures

    def word_columns(self, row: int) -> list[int]:
        filled = self.filled(row).items()
        return [column for column, text in filled if not (looks_like_number(text) or looks_like_value(text))]

    def recurs(self, row: int, column: int, among: Mask | slice) -> bool:
        cells = self.table.cells[column]
        return bool((cells == cells[row])[among].any())

    def shares_a_word(self, row: int, data: Mask) -> bool:
        """A word such as `pass`, which marks one more row of data."""
        return any(self.recurs(row, column, data) for column in self.word_columns(row))

    def lacks_a_cell(self, row: int, data: Mask) -> bool:
        """Whether it is blank where nearly every row of data has something, as under a column of names."""
        filled = self.filled(row)
        samples = (
            sample(cells[data]) for column, cells in enumerate(self.table.cells) if column not in filled
        )
        return any(sum(str(cell) in _GAPS for cell in cells) < 0.1 * len(cells) for cells in samples)


def holds_values(cells: Cells) -> bool:
    """Whether a column holds numbers, dates or times, among which a word cannot be data."""
    return cells.dtype != object or kind_of(cells) != "labels"


def holds_names(cells: Cells) -> bool:
    """Whether a column of text seldom repeats itself, unlike one of classes."""
    texts = sample(cells)
    return len(set(texts)) >= 0.8 * len(texts)


def _lenient_numbers(cells: Cells, decimal_mark: str) -> Floats:
    """NaN for every cell that is no number."""
    numbers = np.full(len(cells), np.nan)
    if cells.dtype.kind in "fiu":
        numbers[:] = cells
    elif cells.dtype == object and kind_of(texts := cells[cells != ""]) == "numbers":
        for unit in {unit_of(text) for text in sample(texts)} - {""}:
            texts = np.array([text.replace(unit, "").strip() for text in texts], object)
        votes = numerals.marks_shown(sample(texts)) or Counter(decimal_mark or ".")
        numbers[cells != ""] = numerals.numbers(texts, votes.most_common(1)[0][0])
    numbers[np.abs(numbers) > MAX_MAGNITUDE] = np.nan
    return numbers


def _last_place(values: Floats) -> float:
    """The step to which the values were rounded: 1 for whole numbers, 0.01 for cents."""
    for decimals in range(MOST_DECIMALS):
        if (np.round(values, decimals) == values).all():
            return 10.0**-decimals
    return 10.0**-MOST_DECIMALS
