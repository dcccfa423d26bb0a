"""Files that declare their columns' types. A library makes a frame of each, and is imported only then."""

import io
import re
from dataclasses import replace
from importlib import import_module
from typing import Any

import numpy as np

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_FILE_BYTES, MAX_ROWS
from splitviz.data.names import quoted, sheet_named, some_of
from splitviz.data.read.frames import table_from_objects
from splitviz.data.read.text import decoded
from splitviz.data.request import Request
from splitviz.data.table import Table, check_row_count, check_size

_R_PACKINGS = {b"\x1f\x8b": "gzip", b"BZ": "bz2", b"\xfd7": "lzma"}
_ARFF_DATE = re.compile(r"""^(\s*@attribute\s+(?:'.*?'|".*?"|\S+)\s+)date\b.*""", re.I | re.M)


def read_parquet(content: bytes, request: Request) -> Table:
    import pyarrow.parquet

    file = pyarrow.parquet.ParquetFile(io.BytesIO(content))
    check_row_count(file.metadata.num_rows)
    groups = map(file.metadata.row_group, range(file.metadata.num_row_groups))
    check_size(sum(group.total_byte_size for group in groups), "Unpacked, the Parquet file")
    frame = file.read().to_pandas(integer_object_nulls=True)
    named_levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    return _as_file(frame.reset_index(named_levels) if named_levels else frame, request)


def read_r(content: bytes, request: Request) -> Table:
    import pandas as pd
    import rdata

    if packing := _R_PACKINGS.get(content[:2]):
        content = import_module(packing).open(io.BytesIO(content)).read(MAX_FILE_BYTES + 1)
        check_size(len(content), "Unpacked, the R file")

    def factor(codes: Any, about: Any) -> Any:
        return pd.Categorical.from_codes(
            np.ma.filled(codes, 0) - 1, about["levels"], "ordered" in about["class"]
        )

    classes: Any = {
        **rdata.conversion.DEFAULT_CLASS_MAP,
        "factor": factor,
        "ordered": factor,
        "Date": lambda days, _: pd.to_datetime(pd.Series(days), unit="D").to_numpy(),
        "POSIXct": lambda seconds, _: pd.to_datetime(pd.Series(seconds), unit="s").to_numpy(),
    }
    saved = rdata.conversion.convert(
        rdata.parser.parse_data(content), classes, default_encoding=request.encoding
    )
    objects = saved if isinstance(saved, dict) else {"data": saved}
    frames = {str(name): each for name, each in objects.items() if isinstance(each, pd.DataFrame)}
    if not frames:
        raise InputError("The R file holds no data frame. In R, save as.data.frame() of the table.")
    name = sheet_named(request.sheet or next(iter(frames)), list(frames))
    frame = frames[name]
    if not frame.index.astype(str).str.isdecimal().all():
        frame = frame.reset_index(names="", allow_duplicates=True)
    table = _as_file(frame, request)
    was_chosen = request.sheet is None and len(frames) > 1
    return table.noting(f"read the data frame {quoted(name)} (or --sheet)") if was_chosen else table


def read_stata(content: bytes, request: Request) -> Table:
    import pandas as pd

    def read(*, with_labels: bool) -> Any:
        with pd.read_stata(
            io.BytesIO(content), chunksize=MAX_ROWS + 1, convert_categoricals=with_labels
        ) as file:
            return next(file)

    frame, labelled = read(with_labels=False), read(with_labels=True)
    labels = {}
    for name in labelled.select_dtypes("category"):
        pairs = pd.DataFrame({"code": frame[name], "label": labelled[name]}).drop_duplicates()
        labels[name] = {code: label for code, label in pairs.to_numpy() if isinstance(label, str)}
    for name in frame.select_dtypes("float32"):
        frame[name] = frame[name].to_numpy().astype(str).astype(float)  # 5.1 as it was typed, not 5.0999999
    return _with_labels(frame, labels, [], request)  # Stata does not say which labels are ranks


def read_spss(content: bytes, request: Request) -> Table:
    import pyreadstat

    frame, about = pyreadstat.read_sav(io.BytesIO(content), encoding=request.encoding, row_limit=MAX_ROWS + 1)
    ranked = [name for name, level in about.variable_measure.items() if level == "ordinal"]
    return _with_labels(frame, about.variable_value_labels, ranked, request)


def _with_labels(frame: Any, labels: dict[str, dict[Any, str]], ranked: list[str], request: Request) -> Table:
    """Codes become their labels. A scale with labels only at its ends stays one of numbers."""
    import pandas as pd

    partly = []
    for name, by_code in labels.items():
        codes = sorted(set(frame[name].dropna()) - {""})
        if set(codes) <= by_code.keys():
            order = list(dict.fromkeys(by_code[code] for code in codes))
            frame[name] = pd.Categorical(frame[name].map(by_code), order, ordered=name in ranked)
        elif seen := [code for code in codes if code in by_code]:
            pairs = [f"{str(code).removesuffix('.0')} is {quoted(by_code[code])}" for code in seen]
            partly.append(f"kept the codes in {name}, where {some_of(pairs)} and others have no label")
    return _as_file(frame, request).noting(*partly)


def read_arff(content: bytes, request: Request) -> Table:
    import arff
    import pandas as pd

    # The library knows no dates, and the judge will know them by their look.
    file = arff.loads(_ARFF_DATE.sub(r"\1string", decoded(content, request.encoding).read()))
    frame = pd.DataFrame(file["data"], columns=[name for name, _ in file["attributes"]])
    nominal = [name for name, kind in file["attributes"] if isinstance(kind, list)]
    return _as_file(frame.astype(dict.fromkeys(nominal, "category")), request)


def _as_file(frame: Any, request: Request) -> Table:
    table = table_from_objects(frame, None, request)
    return replace(table, rows=table.rows + 1, is_file=True)
