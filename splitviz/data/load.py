"""The one way in: a `Request` is read into cells, then typed columns, then a `Dataset`."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path

from splitviz.base.errors import InputError, suggest
from splitviz.base.paths import user_path
from splitviz.data.assemble import assemble
from splitviz.data.builtin import BUILTINS, Builtin, refuse_generator_options
from splitviz.data.column import Column
from splitviz.data.columns.choose import choose_columns
from splitviz.data.columns.judge import Expect, judge
from splitviz.data.columns.spellings import settle_spellings
from splitviz.data.dataset import Dataset
from splitviz.data.from_builtin import from_builtin
from splitviz.data.from_model import Source, from_model
from splitviz.data.names import x_names
from splitviz.data.read.formats import read_file
from splitviz.data.read.frames import read_objects
from splitviz.data.request import Request, Spellings
from splitviz.data.table import Table
from splitviz.data.totals.settle import settle_totals


def load(request: Request) -> Dataset:
    """Raises `InputError`, naming the cause and the mend, for anything it cannot read for certain."""
    name = os.fspath(request.data) if isinstance(request.data, str | os.PathLike) else None
    if name and name in BUILTINS:
        _refuse("a file", sheet=request.sheet, encoding=request.encoding)
        _refuse("a table of your own", names=request.names, decimal=request.decimal)
        return _load_builtin(BUILTINS[name], request)
    refuse_generator_options(request.samples, request.noise)
    if name is None:
        _refuse("a file", sheet=request.sheet, encoding=request.encoding)
        table, request = read_objects(request)
    else:
        _check_is_no_misspelt_set(name)
        table = read_file(name, request)
    table = settle_totals(replace(table, given_mark=request.decimal or ""), request.totals)
    if request.model is not None:
        source = Source(
            table.names, partial(_column_for_model, table, request.spellings), table.has_names, table.notes
        )
        return from_model(source, request)
    chosen = choose_columns(table, request)
    dataset = assemble(chosen.features, chosen.target, request, named=bool(x_names(request.x)))
    return replace(dataset, unfit=chosen.unfit, notes=(*chosen.notes, *dataset.notes))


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


def _refuse(applies_to: str, **options: object) -> None:
    for option, value in options.items():
        if value:
            raise InputError(
                f"--{option} applies to {applies_to} only. Name one with --data, or drop --{option}."
            )


def _check_is_no_misspelt_set(name: str) -> None:
    is_bare_word = name != "-" and not Path(name).suffix and len(Path(name).parts) == 1
    if is_bare_word and not os.path.lexists(user_path(name)):
        raise InputError(f"There is no file or built-in data set {name!r}. {suggest(name, BUILTINS)}")
