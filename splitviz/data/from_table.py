"""A user's table, with the columns they named or else those that make sense."""

from dataclasses import replace

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_FEATURES
from splitviz.base.plain import one_line
from splitviz.data.assemble import assemble, check_feature_count
from splitviz.data.choice import named_columns
from splitviz.data.column import Column
from splitviz.data.dataset import Dataset, Variable
from splitviz.data.ids import names_an_id
from splitviz.data.judge import judge
from splitviz.data.names import find, quoted
from splitviz.data.request import Request
from splitviz.data.spellings import settle_spellings
from splitviz.data.table import Table, is_text
from splitviz.data.usable import usable_features


def from_table(table: Table, request: Request) -> Dataset:
    if len(table.names) < 2:
        raise InputError(
            f"The table has only one column, {quoted(table.names[0])}, but needs a feature and a target. "
            "In a text file, part the columns with commas, semicolons or tabs."
        )
    x, y = named_columns(table.names, request)
    notes = list(table.notes)
    if y is None:
        y = _last_filled(table, [index for index in range(len(table.names)) if index not in x])
        last = "the last column" if y == len(table.names) - 1 else "the last free column"
        notes.append(f"took {last}, {one_line(table.names[y])}, as the target")
    offered = x or [index for index in range(len(table.names)) if index != y]
    if len(offered) > MAX_FEATURES + 1:  # one may yet prove to be a row id
        check_feature_count(len(offered))
    for index in (*offered, y):
        find(table.names[index], table.names)  # refuses a name that two columns share
    target = judge(table, y, "classes" if request.task == "classification" else "target")
    unfit: tuple[Variable, ...] = ()
    if x:
        columns = [judge(table, index) for index in x]
    else:
        candidates = [_candidate(table, index) for index in offered]
        columns, left_out = usable_features(candidates, request.needs.least)
        notes += left_out
        unfit = tuple(each.variable for each in candidates if each not in columns and len(each.present))
    target, *columns = (
        settle_spellings(column, table, find(column.name, table.names), request.spellings)
        for column in (target, *columns)
    )
    dataset = assemble(columns, target, request, named=bool(x))
    return replace(dataset, unfit=unfit, notes=(*notes, *dataset.notes))


def _candidate(table: Table, index: int) -> Column:
    """A column that nobody named. An id will be left out, so a `17b` among its numbers is no fault."""
    try:
        return judge(table, index)
    except InputError:
        if names_an_id(table.names[index]):
            return judge(table, index, "labels")
        raise


def _last_filled(table: Table, free: list[int]) -> int:
    for index in reversed(free):
        cells = table.cells(index)
        if not is_text(cells) or (cells != "").any():
            return index
    return free[-1]
