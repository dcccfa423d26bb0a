"""Python's own tables: pandas and polars frames, mappings of columns, and arrays.

They are read by their attributes, so that neither library is imported for the other's sake.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from splitviz.base.errors import InputError
from splitviz.data.table import TEXT, Cells, Table, check_row_count

Named = list[tuple[str, Any]]


def table_from_objects(data: object, target: object = None) -> Table:
    """The columns of `data`, then `target` if it is given."""
    columns = _named_columns(data)
    if not columns:
        raise InputError("The data has no columns. Pass a frame, or an array with a column a feature.")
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
        cells=cache(lambda index: _cells(columns[index][1])),
        rows=np.arange(length),
        row_word="Position",
        is_file=False,
        categorical=frozenset(index for index, (_, values) in enumerate(columns) if _is_categorical(values)),
    )


def has_names(data: object) -> bool:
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
        names = [_name(name) or f"column {place}" for place, name in enumerate(data.keys(), 1)]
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
    while name in taken and (len(taken) == 1 or not has_names(target)):
        name = f"target {name}"
    return name, values


def _is_categorical(values: Any) -> bool:
    return str(values.dtype).lower().startswith(("categor", "enum"))


def _cells(values: Any) -> Cells:
    if _library(values) == "polars":
        dtype = values.dtype
        if dtype.is_float() or (dtype.is_integer() and not values.null_count()):
            return np.asarray(values.to_numpy())
        if str(dtype).startswith("Datetime"):
            return np.asarray(values.dt.replace_time_zone(None).to_numpy())
        return _texts(values.to_list())
    if _library(values) == "pandas":
        if getattr(values.dtype, "tz", None):
            values = values.array.tz_localize(None) if hasattr(values, "array") else values.tz_localize(None)
        kind = values.dtype.kind
        if kind == "f":
            return np.asarray(values.to_numpy(na_value=np.nan))
        if kind not in "iuMm" or (kind in "iu" and values.isna().any()):
            pairs = zip(values.tolist(), values.isna().tolist(), strict=True)
            return _texts([None if gap else value for value, gap in pairs])
    return _array_cells(np.asanyarray(values))


def _array_cells(array: Cells) -> Cells:
    if array.dtype.kind in "fiuM" and not np.ma.is_masked(array):
        return np.asarray(array)
    return _texts((array.astype("timedelta64[us]") if array.dtype.kind == "m" else array).tolist())


def _texts(values: list[Any]) -> Cells:
    return np.array([_text(value) for value in values], dtype=TEXT)


def _text(value: Any) -> str:
    if value is None or (isinstance(value, float) and np.isnan(value)):
        return ""
    if hasattr(value, "total_seconds"):
        return f"{value.total_seconds()} s"
    return value.decode(errors="backslashreplace").strip() if isinstance(value, bytes) else str(value).strip()
