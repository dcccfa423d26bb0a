"""The one way in: a `Request` is read into cells, then into typed columns, then into a `Dataset`."""

import os
from dataclasses import replace

from splitviz.base.errors import InputError, suggest
from splitviz.base.paths import user_path
from splitviz.data.columns.assemble import assemble
from splitviz.data.columns.choose import choose_columns
from splitviz.data.dataset import Dataset
from splitviz.data.models.replay import from_model
from splitviz.data.models.source import Source, source_of
from splitviz.data.names import x_names
from splitviz.data.read.formats import read_file
from splitviz.data.read.frames import read_objects
from splitviz.data.request import Request
from splitviz.data.sets.builtin import BUILTINS, Builtin
from splitviz.data.sets.choose import from_builtin
from splitviz.data.totals.settle import settle_totals
from splitviz.text.counts import ROW


def load(request: Request) -> Dataset:
    """Raises `InputError`, naming the cause and the mend, for anything it cannot read for certain."""
    if isinstance(request.data, Dataset):  # a worksheet makes its own
        return request.data
    name = os.fspath(request.data) if isinstance(request.data, str | os.PathLike) else None
    _check_source(name, request)
    if name is None:
        table, request = read_objects(request)
    elif name in BUILTINS:
        return _load_builtin(BUILTINS[name], request)
    else:
        table = read_file(name, request)
    table = settle_totals(replace(table, given_mark=request.decimal or ""), request.totals)
    if request.model is not None:
        dataset = from_model(source_of(table, request), request)
    else:
        chosen = choose_columns(table, request)
        dataset = assemble(chosen.features, chosen.target, request, named=bool(x_names(request.x)))
        dataset = replace(dataset, unfit=chosen.unfit, notes=(*chosen.notes, *dataset.notes))
    return dataset if dataset.fits_a_map else replace(dataset, noun=ROW)  # no plot has them as points


def _load_builtin(builtin: Builtin, request: Request) -> Dataset:
    columns = builtin.columns(request.samples, request.seed, request.noise)
    if request.model is None:
        return from_builtin(builtin, columns, request)
    source = Source([column.name for column in columns], lambda index, _: columns[index])
    return replace(from_model(source, request), noun=builtin.noun)


def _check_source(name: str | None, request: Request) -> None:
    """Refuse an option that this kind of data has no use for, and a misspelt built-in set."""
    is_builtin = name in BUILTINS
    is_file = name is not None and not is_builtin
    for option, value, applies, to_what in (
        ("--samples", request.samples, is_builtin, "generated data"),
        ("--noise", request.noise, is_builtin, "generated data"),
        ("--sheet", request.sheet, is_file, "a file"),
        ("--encoding", request.encoding, is_file, "a file"),
        ("--decimal", request.decimal, not is_builtin, "a table of your own"),
        ("--names", request.names or None, not is_builtin, "a table of your own"),
    ):
        if value is not None and not applies:
            raise InputError(f"{option} applies to {to_what} only. Drop it, or name other --data.")
    if is_file and name and name != "-":
        path = user_path(name)
        if not path.suffix and len(path.parts) == 1 and not os.path.lexists(path):
            raise InputError(f"There is no file or built-in data set {name!r}. {suggest(name, BUILTINS)}")
