"""Named columns of cells that have been found but not yet judged."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_FILE_BYTES, MAX_ROWS
from splitviz.data.names import quoted
from splitviz.engine.arrays import Ints, Mask

TEXT = np.dtypes.StringDType()
Cells = NDArray[Any]  # numbers, datetimes, or TEXT without spaces around it, in which "" is a gap


@dataclass(frozen=True, eq=False)
class Table:
    names: Sequence[str]
    cells: Callable[[int], Cells]  # by column, on demand: most columns of a wide table are never read
    rows: Ints  # the number by which the user knows each row
    row_word: str = "Row"
    is_file: bool = True  # a frame is as its maker meant it, so no guess changes or refuses it
    separator: str = ""  # between the fields of a text file
    decimal_mark: str = ""  # where the table's own numbers leave no doubt
    categorical: frozenset[int] = frozenset()  # columns that a frame declares to be labels
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Asked:
    """The columns that the user named, which helps a reader to find and trim the table."""

    x: tuple[str, ...]
    y: str | None

    @property
    def names(self) -> tuple[str, ...]:
        return self.x if self.y is None else (*self.x, self.y)


class Complaint(Protocol):
    def __call__(self, index: int, problem: str) -> InputError:
        """An error that points at one cell, by its index in the cells being judged."""


def complaint_about(table: Table, column: int, cells: Cells, rows: Ints) -> Complaint:
    def complain(index: int, problem: str) -> InputError:
        place = f"{table.row_word} {rows[index]}, column {quoted(table.names[column])}"
        return InputError(f"{place}: {quoted(cells[index])} {problem}")

    return complain


def only_rows(table: Table, rows: Mask | slice) -> Table:
    return replace(table, cells=cache(lambda index: table.cells(index)[rows]), rows=table.rows[rows])


def is_text(cells: Cells) -> bool:
    return cells.dtype.kind == TEXT.kind


def _batches(cells: Cells, size: int = 10_000) -> Iterator[list[str]]:
    return (cells[start : start + size].tolist() for start in range(0, len(cells), size))


def each(cells: Cells) -> Iterator[str]:
    """Several times quicker than iterating over the array, and lighter than one list."""
    return chain.from_iterable(_batches(cells))


def occurring(cells: Cells, parts: Sequence[str]) -> set[str]:
    """Those of the parts that some cell contains."""
    return {part for text in map("\n".join, _batches(cells)) for part in parts if part in text}


def contains(cells: Cells, part: str) -> Mask:
    return np.fromiter((part in cell for cell in each(cells)), np.bool_, len(cells))


def sample(cells: Cells, size: int = 1000) -> list[str]:
    """Cells from all down a column, enough to tell what kind it is."""
    if len(cells) > size:
        cells = cells[np.sort(np.random.RandomState(0).randint(len(cells), size=size))]
    return list(cells.tolist())


def factorize(cells: Cells) -> tuple[list[str], Ints]:
    """The distinct texts as they first appear, and each cell's index among them."""
    places = {text: place for place, text in enumerate(dict.fromkeys(each(cells)))}
    return list(places), np.fromiter(map(places.__getitem__, each(cells)), np.intp, len(cells))


def check_row_count(count: int) -> None:
    if count > MAX_ROWS:
        raise InputError(f"The table has more than the limit of {MAX_ROWS:,} rows. Use a sample of it.")


def check_size(size: int, what: str) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(
            f"{what} is over the limit of {MAX_FILE_BYTES // 10**6} MB. Save fewer rows or columns."
        )
