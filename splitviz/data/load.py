"""The one way in: a `Request` becomes a `Dataset`."""

import os
from dataclasses import replace
from functools import partial

from splitviz.base.errors import InputError
from splitviz.data.builtin import BUILTINS, Builtin, refuse_generator_options
from splitviz.data.choice import is_name, x_names
from splitviz.data.column import Column
from splitviz.data.dataset import Dataset
from splitviz.data.files import read_file
from splitviz.data.frames import has_names, table_from_objects
from splitviz.data.from_builtin import from_builtin
from splitviz.data.from_model import Source, from_model
from splitviz.data.from_table import from_table
from splitviz.data.judge import Expect, judge
from splitviz.data.names import matches
from splitviz.data.request import Request, Spellings
from splitviz.data.spellings import settle_spellings
from splitviz.data.table import Asked, Table
from splitviz.data.totals import settle_totals


def load(request: Request) -> Dataset:
    """Raises `InputError`, naming the cause and the mend, for anything it cannot read for certain."""
    data = request.data
    if isinstance(data, str | os.PathLike) and os.fspath(data) in BUILTINS:
        _refuse_file_options(request)
        return _load_builtin(BUILTINS[os.fspath(data)], request)
    refuse_generator_options(request.samples, request.noise)
    if isinstance(data, str | os.PathLike):
        asked = Asked(tuple(x_names(request.x) or ()), str(request.y) if is_name(request.y) else None)
        sheet = None if request.sheet is None else str(request.sheet)
        table, named = read_file(os.fspath(data), sheet, request.encoding, asked), True
    else:
        _refuse_file_options(request)
        table, named, request = _from_python(request)
    table = settle_totals(table, request.totals)
    if request.model is None:
        return from_table(table, request)
    source = Source(table.names, partial(_column_for_model, table, request.spellings), named, table.notes)
    return from_model(source, request)


def _column_for_model(table: Table, spellings: Spellings | None, index: int, expect: Expect) -> Column:
    if expect == "numbers":
        spellings = "merge"  # the only texts that serve as numbers are true and false, however spelt
    elif expect == "labels" and spellings is None:
        spellings = "keep"  # the model knows which labels there are
    return settle_spellings(judge(table, index, expect), table, index, spellings)


def _load_builtin(builtin: Builtin, request: Request) -> Dataset:
    if request.model is None:
        return from_builtin(builtin, request)
    columns = builtin.columns(request.samples, request.seed, request.noise)
    source = Source([column.name for column in columns], lambda index, _: columns[index])
    return replace(from_model(source, request), noun=builtin.noun)


def _refuse_file_options(request: Request) -> None:
    for option, value in (("--sheet", request.sheet), ("--encoding", request.encoding)):
        if value is not None:
            raise InputError(f"{option} applies to a file only. Name one with --data, or drop {option}.")


def _from_python(request: Request) -> tuple[Table, bool, Request]:
    """The table, whether its columns came with names, and the request in terms of those names."""
    data, x, y = request.data, request.x, request.y
    if data is None:
        if x is None or is_name(x) or y is None or is_name(y) or (isinstance(x, tuple) and not x):
            raise InputError("There is no data. Pass data=a frame, or arrays as both x and y.")
        data, x = x, ()
    given = None if y is None or is_name(y) else y
    table, named = table_from_objects(data, given), has_names(data)
    names, wanted = list(table.names), x_names(x) or []
    width = len(names) - (given is not None)
    if not named and all(name.isdecimal() and int(name) < width for name in wanted) and wanted:
        x = [names[int(name)] for name in wanted]
    elif not named and len(wanted) == width and not any(matches(name, names) for name in wanted):
        names[:width], named = wanted, True  # names for an array's columns
    if not named and isinstance(y, int) and -width <= y < width:
        y = names[y]
    if given is not None:
        y = names[-1]
    return replace(table, names=names), named, replace(request, x=x, y=y)
