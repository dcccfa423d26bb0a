"""Named columns of cells that have been found but not yet judged."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from numpy.typing import NDArray

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_FEATURES, MAX_FILE_BYTES, MAX_ROWS
from splitviz.data.names import quoted
from splitviz.engine.arrays import Ints, Mask

Cells = NDArray[Any]  # numbers, datetimes, or texts without spaces around them, among which "" is a gap
Complaint = Callable[[int, str], InputError]  # about one of some cells, by its index among them
UNSAVED = "=…"  # stands in a workbook's cell for a formula that was never worked out


@dataclass(frozen=True, eq=False)
class Table:
    names: Sequence[str]
    cells: Sequence[Cells]  # by column
    rows: Ints  # the number by which the user knows each row
    is_file: bool = True  # a frame is as its maker meant it, so no guess changes or refuses it
    has_names: bool = True  # or else its columns were numbered
    separator: str = ""  # between the fields of a text file
    decimal_mark: str = ""  # where the table's own numbers leave no doubt
    given_mark: str = ""  # by --decimal, which outranks what any column shows
    # The columns that their source declares to be labels, each with their order if it ranks them.
    declared: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    notes: tuple[str, ...] = ()

    @property
    def row_word(self) -> str:
        return "Row" if self.is_file else "Position"

    @property
    def has_row_names(self) -> bool:
        """Whether its first column alone lacks a name, as R and pandas leave it."""
        return self.has_names and bool(re.fullmatch(r"column \d+", self.names[0]))

    def fault(self, row: int, column: int, problem: str) -> InputError:
        place = f"{self.row_word} {self.rows[row]}, column {quoted(self.names[column])}"
        return InputError(f"{place}: {quoted(self.cells[column][row])} {problem}")

    def only_rows(self, rows: Mask | slice) -> "Table":
        return replace(self, cells=[cells[rows] for cells in self.cells], rows=self.rows[rows])

    def noting(self, *notes: str) -> "Table":
        return replace(self, notes=(*self.notes, *notes))


def check_row_count(count: int) -> None:
    if count > MAX_ROWS:
        raise InputError(f"The table has more than the limit of {MAX_ROWS:,} rows. Use a sample of it.")


def too_many_features(count: int) -> InputError:
    return InputError(f"There are {count:,} features; the limit is {MAX_FEATURES}. Name fewer with --x.")


def check_size(size: int, what: str) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(
            f"{what} is over the limit of {MAX_FILE_BYTES // 10**6} MB. Save fewer rows or columns."
        )
