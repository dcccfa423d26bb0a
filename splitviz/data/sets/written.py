"""A built-in set as the text of a table."""

import csv
import io
import math
from collections.abc import Iterable

from splitviz.base.errors import InputError, suggest
from splitviz.data.columns.column import Column
from splitviz.data.numerals import plain_number
from splitviz.data.sets.builtin import BUILTINS


def as_csv(
    name: str,
    samples: int | None = None,
    seed: int | None = None,
    noise: float | None = None,
    separator: str = ",",
) -> str:
    """With every digit, and the target last, so that reading it back gives the same lesson."""
    if name not in BUILTINS:
        raise InputError(f"There is no built-in data set {name!r}. {suggest(name, BUILTINS)}")
    builtin = BUILTINS[name]
    target = builtin.classes or builtin.numbers
    columns = sorted(builtin.columns(samples, seed, noise), key=lambda column: column.name == target)
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerow(column.name for column in columns)
    writer.writerows(zip(*(_cells(column) for column in columns), strict=True))
    return text.getvalue()


def _cells(column: Column) -> Iterable[str]:
    for value in map(float, column.values):
        if math.isnan(value):
            yield ""
        else:
            yield column.labels[int(value)] if column.labels else plain_number(value)
