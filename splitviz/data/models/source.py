"""The supplied table, whose columns are read only as a model turns out to need them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from splitviz.data.columns.column import Column
from splitviz.data.columns.judge import Expect, judge
from splitviz.data.columns.spellings import settle_spellings
from splitviz.data.request import Request
from splitviz.data.table import Table


@dataclass(frozen=True)
class Source:
    names: Sequence[str]
    read: Callable[[int, Expect], Column]
    named: bool = True  # false for an array, whose columns count by position
    notes: tuple[str, ...] = ()
    is_file: bool = False
    declared: Collection[int] = ()  # the columns whose type says that they are categories
    number_types: Mapping[int, Any] = field(default_factory=dict)  # a scaler keeps float32 as it is


def source_of(table: Table, request: Request) -> Source:
    # scikit-learn sorts labels whatever their ranks, and a forest's tree knows them only by that order.
    table = replace(table, declared=dict.fromkeys(table.declared, ()))

    @cache
    def read(index: int, expect: Expect) -> Column:
        spellings = request.spellings
        if expect == "numbers":
            spellings = "merge"  # the only texts that serve as numbers are true and false, however spelt
        elif expect != "classes" and spellings is None:
            spellings = "keep"  # the model knows which labels there are
        return settle_spellings(judge(table, index, expect), table, index, spellings)

    types = {index: cells.dtype for index, cells in enumerate(table.cells) if cells.dtype.kind in "fiu"}
    return Source(table.names, read, table.has_names, table.notes, table.is_file, table.declared, types)
