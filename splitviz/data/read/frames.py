"""Python's own tables: pandas and polars frames, mappings of columns, and arrays.

They are read by their attributes, so that neither library is imported for the other's sake.
"""

from collections.abc import Mapping
from dataclasses import replace
from numbers import Number
from typing import Any

import numpy as np

from splitviz.base.errors import InputError
from splitviz.data.names import is_name, matches, numbered, renamed, x_names
from splitviz.data.request import Request
from splitviz.data.table import Cells, Table, check_row_count

Named = list[tuple[str, Any]]


def read_objects(request: Request) -> tuple[Table, Request]:
    """The table, and the request in terms of its columns' names."""
    data, x, y = request.data, request.x, request.y
    if data is None:
        if x is None or is_name(x) or y is None or is_name(y) or (isinstance(x, tuple) and not x):
            raise InputError("There is no data. Pass data=a frame, or arrays as both x and y.")
        data, x = x, ()
    target = None if y is None or is_name(y) else y
    table = table_from_objects(data, target, request)
    names, wanted = list(table.names), x_names(x) or []
    width = len(names) - (target is not None)
    if not table.has_names and wanted:
        if all(name.isdecimal() and int(name) < width for name in wanted):
            x = [names[int(name)] for name in wanted]
        elif len(wanted) == width and not any(matches(name, names) for name in wanted):
            table = replace(table, names=[*wanted, *names[width:]], has_names=True)
    if not table.has_names and isinstance(y, int) and -width <= y < width:
        y = names[y]
    return table, replace(request, x=x, y=y if target is None else names[-1])


def table_from_objects(data: object, target: object, request: Request) -> Table:
    """The columns of `data`, then `target` if it is given."""
    columns = _named_columns(data)
    if not columns:
        raise InputError("The data has no columns. Pass a frame, or an array with a column a feature.")
    if request.names:
        own = [name for name, _ in columns]
        given = renamed(own, request.names, has_row_names=own[0] == numbered(0))
        columns = [(name, values) for name, (_, values) in zip(given, columns, strict=True)]
    if target is not None:
        last = _target_column(target, [name for name, _ in columns])
        # With data=frame and y=frame["label"], the frame's own copy must not become a feature.
        columns = [*(column for column in columns if column[0] != last[0]), last]
    (first, length), *others = [(name, len(values)) for name, values in columns]
    for name, count in others:
        if count != length:
            raise InputError(f"{first} has {length:,} rows but {name} has {count:,}. Pass the same rows.")
    if not length:
        raise InputError("The data has no rows. Pass at least one.")
    check_row_count(length)
    return Table(
        names=[name for name, _ in columns],
        cells=[_cells(values, request.decimal or ".") for _, values in columns],
        rows=np.arange(length),
        is_file=False,
        has_names=bool(request.names) or _has_names(data),
        declared={
            index: _ranks(values, request.decimal or ".")
            for index, (_, values) in enumerate(columns)
            if str(values.dtype).lower().startswith(("categor", "enum"))
        },
    )


def _has_names(data: object) -> bool:
    return isinstance(data, Mapping) or hasattr(data, "columns") or bool(getattr(data, "name", None))


def _library(value: object) -> str:
    packages = {kind.__module__.partition(".")[0] for kind in type(value).__mro__}
    return next((name for name in ("pandas", "polars") if name in packages), "")


def _named_columns(data: Any, alone: str = "x") -> Named:
    if hasattr(data, "collect"):
        raise InputError("The frame is lazy. Pass frame.collect().")
    if hasattr(data, "toarray"):
        raise InputError("The matrix is sparse. Pass matrix.toarray().")
    if _library(data) == "polars" and hasattr(data, "columns"):
        data = data.to_dict()
    elif _library(data) and not hasattr(data, "columns"):
        name = getattr(data, "name", None)
        return [(alone if name in (None, "") else _name(name), data)]
    if isinstance(data, Mapping) or _library(data):
        names = [_name(name) or numbered(place) for place, name in enumerate(data.keys())]
        return [(name, _flat(values, name)) for name, (_, values) in zip(names, data.items(), strict=True)]
    array = _array(data)
    if array.dtype.names:
        return [(name, array[name]) for name in array.dtype.names]
    if array.ndim not in (1, 2):
        raise InputError(
            f"A {type(data).__name__} of {array.ndim} dimensions is not a table. "
            "Pass a frame, a path, or an array with a row a point."
        )
    columns = list(array.T) if array.ndim == 2 else [array]
    if len(columns) == 1:
        return [(alone, columns[0])]
    return [(f"{alone}{index}", values) for index, values in enumerate(columns)]


def _name(name: object) -> str:
    return (" ".join(map(str, name)) if isinstance(name, tuple) else str(name)).strip()


def _array(values: Any) -> Cells:
    try:
        return np.asanyarray(values) if np.ma.isMaskedArray(values) else np.asarray(values)
    except ValueError:
        raise InputError("The rows are not all of one length. Give each the same columns.") from None


def _flat(values: Any, name: str) -> Any:
    if _library(values) and not hasattr(values, "columns"):
        return values
    array = _array(values)
    if array.ndim != 1:
        raise InputError(f"The column {name!r} is not a flat list. Give it one value a row.")
    return array


def _target_column(target: object, taken: list[str]) -> tuple[str, Any]:
    columns = _named_columns(target, alone="y")
    if len(columns) != 1:
        raise InputError(f"y has {len(columns)} columns, but a tree here predicts one. Pass one of them.")
    name, values = columns[0]
    while name in taken and (len(taken) == 1 or not _has_names(target)):
        name = f"target {name}"
    return name, values


def _ranks(values: Any, mark: str) -> tuple[str, ...]:
    """The labels of a categorical column in their order, if it has one."""
    dtype = values.dtype
    is_ranked = str(dtype).startswith("Enum") if _library(values) == "polars" else dtype.ordered
    return tuple(_texts(list(dtype.categories), mark)) if is_ranked else ()


def _cells(values: Any, mark: str) -> Cells:
    if _library(values) == "polars":
        dtype = values.dtype
        if dtype.is_float() or (dtype.is_integer() and not values.null_count()):
            return np.asarray(values.to_numpy())
        if str(dtype).startswith("Datetime"):
            return np.asarray(values.dt.replace_time_zone(None).to_numpy())
        return _texts(values.to_list(), mark)
    if _library(values) == "pandas":
        if getattr(values.dtype, "tz", None):
            values = values.array.tz_localize(None) if hasattr(values, "array") else values.tz_localize(None)
        kind = values.dtype.kind
        if kind == "f":
            return np.asarray(values.to_numpy(na_value=np.nan))
        if kind not in "iuMm" or (kind in "iu" and values.isna().any()):
            pairs = zip(values.tolist(), values.isna().tolist(), strict=True)
            return _texts([None if gap else value for value, gap in pairs], mark)
    array = np.asanyarray(values)
    if array.dtype.kind in "fiuM" and not np.ma.is_masked(array):
        return np.asarray(array)
    return _texts((array.astype("timedelta64[us]") if array.dtype.kind == "m" else array).tolist(), mark)


def _texts(values: list[Any], mark: str) -> Cells:
    return np.array([value.strip() if type(value) is str else _text(value, mark) for value in values], object)


def _text(value: Any, mark: str) -> str:
    if value is None or (isinstance(value, float) and np.isnan(value)):
        return ""
    if hasattr(value, "total_seconds"):
        return f"{value.total_seconds()} s".replace(".", mark)
    if isinstance(value, Number):
        return str(value).replace(".", mark)
    return value.decode(errors="backslashreplace").strip() if isinstance(value, bytes) else str(value).strip()
