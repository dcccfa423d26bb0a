"""A worksheet's rows, by the numbers that they have in its printed table."""

from collections.abc import Mapping, Sequence
from itertools import chain
from math import ceil

from splitviz.engine.arrays import Ints
from splitviz.story.exercise import Grid
from splitviz.text.messages import listed, message, notation, plural
from splitviz.text.numbers import whole

_MOST_ACROSS, _LONGEST_ACROSS = 10, 6  # rows, and letters in a cell
_COLUMNS = 6  # of a longer form, in blocks side by side
ROW_NUMBERS = message("row numbers")


def row_numbers(rows: Sequence[int]) -> str:
    return listed(whole(row + 1) for row in rows)


def named_rows(rows: Ints) -> str:
    """Such as "rows 2 and 5". A bare "5" would read as a count."""
    return plural("row {numbers}", "rows {numbers}", len(rows), numbers=row_numbers(sorted(rows.tolist())))


def wrong_rows(rows: Sequence[int]) -> str:
    if not rows:
        return message("No row is wrong.")
    return plural("Row {rows} is wrong.", "Rows {rows} are wrong.", len(rows), rows=row_numbers(rows))


def by_row(lines: Mapping[str, Sequence[str]], longest: int = 0) -> Grid:
    """Named figures for each row of the table. They run across the page, if the `longest` lets them."""
    numbers = [whole(row + 1) for row in range(len(next(iter(lines.values()))))]
    if len(numbers) <= _MOST_ACROSS and longest <= _LONGEST_ACROSS:
        return Grid([notation("#"), *numbers], [[name, *cells] for name, cells in lines.items()])
    header, rows = [notation("#"), *lines], list(zip(numbers, *lines.values(), strict=True))
    is_a_form = not any(chain(*lines.values()))
    blocks = _COLUMNS // len(header) if is_a_form else 1
    height = ceil(len(rows) / blocks)
    rows += [(notation("–"),) * len(header)] * (blocks * height - len(rows))
    return Grid(header * blocks, [list(chain(*rows[top::height])) for top in range(height)])
