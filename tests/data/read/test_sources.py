"""Workbooks, Parquet, frames and arrays, and the limits on each."""

import sys
import zipfile
from datetime import date, datetime

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest
from data_support import ALL, ONE, assert_same, labels, lines, loaded, names, refusal, saved

from splitviz.base.limits import MAX_CLASSES, MAX_FEATURES, MAX_FILE_BYTES, MAX_ROWS

COLUMNS = {
    "size": [1.5, None, 0.1, 1.234, 7.0, 2.0],
    "count": [4, 5, None, 4, 9, 1],
    "day": [datetime(2024, 3, day) for day in (1, 2, 3, 4, 5, 20)],
    "place": ["None", "hill", "bay", "bay", "hill", None],
    "grade": [3, 7, 3, 7, 3, 7],
}


@pytest.fixture
def expected(tmp_path):
    rows = [["" if cell is None else cell for cell in row] for row in zip(*COLUMNS.values(), strict=True)]
    data = loaded(saved(tmp_path, lines([list(COLUMNS), *rows])))
    np.testing.assert_array_equal(
        data.x[:3], [[1.5, 4, 19783, 0], [np.nan, 5, 19784, 2], [0.1, np.nan, 19785, 1]]
    )
    assert (len(data), data.features[3].categories) == (6, ("None", "bay", "hill"))
    return data


def workbook(folder, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(folder / "book.xlsx")
    return folder / "book.xlsx"


@pytest.mark.parametrize(
    "build",
    [
        pd.DataFrame,
        lambda columns: pd.DataFrame(columns).convert_dtypes(),
        lambda columns: pd.DataFrame(columns, dtype=object),
        lambda columns: pd.DataFrame(columns).astype({"place": "category", "grade": "category"}),
        lambda columns: pd.DataFrame(columns).assign(
            day=lambda frame: frame.day.dt.tz_localize("Asia/Tokyo")
        ),
        pl.DataFrame,
        lambda columns: pl.DataFrame(columns).cast({"day": pl.Date, "place": pl.Categorical}),
        dict,
    ],
)
def test_frames_read_as_the_file_does(build, expected):
    assert_same(loaded(build(COLUMNS)), expected)


def test_polars_needs_no_pyarrow(expected, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert_same(loaded(pl.DataFrame(COLUMNS)), expected)


@pytest.mark.parametrize("name", ["book.xlsx", "book.ods"])
def test_workbooks_read_as_the_file_does(name, expected, tmp_path):
    pd.DataFrame(COLUMNS).to_excel(tmp_path / name, index=False, startrow=2, startcol=1)
    assert_same(loaded(tmp_path / name), expected)


def test_parquet_reads_as_the_file_does(expected, tmp_path, monkeypatch):
    pl.DataFrame(COLUMNS).write_parquet(tmp_path / "table.parquet")
    assert_same(loaded(tmp_path / "table.parquet"), expected)
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert "parquet extra: pip install pyarrow" in refusal(tmp_path / "table.parquet")


@pytest.mark.parametrize("name", ["broken.xlsx", "broken.parquet"])
def test_a_broken_file_is_refused(name, tmp_path):
    assert "cannot be read" in refusal(saved(tmp_path, "PK\x03\x04 half" if "xl" in name else "half", name))


def test_sheets_are_chosen_by_name_or_number(tmp_path):
    path = workbook(
        tmp_path, About=[["Read me"]], One=[["a", "b"], [1, 2]], Two=[["a", "b"], [3, 4]], Bare=[]
    )
    assert (loaded(path).y.tolist(), loaded(path).notes[0]) == ([2], "read the sheet 'One' (or --sheet)")
    assert loaded(path, sheet="two").y.tolist() == loaded(path, sheet="3").y.tolist() == [4]
    assert "Did you mean 'Two'" in refusal(path, sheet="Twoo")
    assert "empty" in refusal(path, sheet="Bare")


def test_a_sheet_error_is_named_by_its_row(tmp_path):
    path = workbook(
        tmp_path, One=[[], [], [None, "a", "b"], [None, 1, 2], [None, 3, "#DIV/0!"], [None, 5, 6]]
    )
    assert "Row 5, column 'b': '#DIV/0!'" in refusal(path)


def test_points_in_a_sheet_of_decimal_commas_are_doubtful(tmp_path):
    path = workbook(tmp_path, One=[["a", "b"], ["1,5", "11.735"], ["2,25", "3.200"]])
    assert "'11.735' could have a decimal mark or a thousands separator" in refusal(path)


def test_a_very_wide_file_needs_its_features_named(tmp_path):
    path = saved(tmp_path, lines([[f"gene {index}" for index in range(900)], range(900), range(1, 901)]))
    assert "899 features; the limit is 200" in refusal(path)
    data = loaded(path, x=["gene 500", "Gene 7"])
    assert (data.x.tolist(), data.y.tolist()) == ([[500, 7], [501, 8]], [899, 900])


def test_a_merged_cell_counts_in_each_of_its_rows(tmp_path):
    path = workbook(tmp_path, One=[["Trees"], ["a", "b"], [1, "oak"], [2], [4, "ash"]])
    book = openpyxl.load_workbook(path)
    book.active.merge_cells("A1:B1")
    book.active.merge_cells("B3:B4")
    book.save(path)
    assert labels(loaded(path)) == ["oak", "oak", "ash"]


X, Y = np.array([[1.0, 10], [2, np.nan], [3, 30], [4, 45]]), np.array([0.5, 1.5, 2.5, 3.5])
FRAME = pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "c": Y})


@pytest.mark.parametrize(
    ("data", "options", "features", "target"),
    [
        (X, {"y": Y}, ["x0", "x1"], "y"),
        (X, {"y": Y, "x": ["a", "b"]}, ["a", "b"], "y"),
        (np.column_stack([X, Y]), {}, ["x0", "x1"], "x2"),
        (np.column_stack([Y, X]), {"x": [1, 2], "y": 0}, ["x1", "x2"], "x0"),
        (None, {"x": X, "y": Y[:, None]}, ["x0", "x1"], "y"),
        (None, {"x": X.tolist(), "y": Y.tolist()}, ["x0", "x1"], "y"),
        (None, {"x": np.ma.masked_equal(np.nan_to_num(X), 0), "y": Y}, ["x0", "x1"], "y"),
        (None, {"x": FRAME[["a", "b"]], "y": FRAME.c}, ["a", "b"], "c"),
        (FRAME, {"y": FRAME.c}, ["a", "b"], "c"),
        (FRAME, {"x": FRAME.columns[:2], "y": Y}, ["a", "b"], "y"),
        (FRAME.set_axis([0, 1, 2], axis=1), {"x": [0, 1], "y": 2}, ["0", "1"], "2"),
    ],
)
def test_arrays(data, options, features, target):
    dataset = loaded(data, **options)
    assert (names(dataset), dataset.target.name, dataset.dropped) == (features, target, 0)
    np.testing.assert_array_equal(np.column_stack([dataset.x, dataset.y]), FRAME)


@pytest.mark.parametrize(
    ("y", "classes"),
    [
        (pd.Categorical([10, 9] * 2), ("9", "10")),
        ([0.0, 1.0] * 2, ("0.0", "1.0")),
        ([7, 3] * 2, ("3", "7")),
        ([True, False] * 2, ("False", "True")),
    ],
)
def test_array_labels_show_as_python_prints_them(y, classes):
    data = loaded(None, x=[1, 2, 3, 4], y=y)
    assert (names(data), data.classes) == (["x"], classes)


def test_dates_and_durations_in_a_frame():
    frame = pd.DataFrame({"a": [date(1970, 1, 3)] * 2, "b": pd.to_timedelta(["1min", "2h"]), "c": [0.5, 1]})
    assert loaded(frame, x=["a", "b"]).x.tolist() == [[2, 60], [2, 7200]]


@pytest.mark.parametrize(
    ("data", "options", "words"),
    [
        (None, {}, "no data"),
        (None, {"x": X}, "no data"),
        (None, {"x": ["a"], "y": "b"}, "no data"),
        (X, {"y": Y[:3]}, "4 rows but y has 3"),
        (X, {"y": X}, "predicts one"),
        (np.zeros((2, 2, 2)), {}, "not a table"),
        (object(), {}, "not a table"),
        ([[1, 2], [3]], {}, "one length"),
        (FRAME[:0], {}, "no rows"),
        (FRAME, {"x": X}, "column names"),
        ("penguins", {"y": Y}, "column names"),
        (FRAME.replace(30, np.inf), {}, "Position 2, column 'b'"),
        (pl.DataFrame(COLUMNS).lazy(), {}, "collect()"),
    ],
)
def test_bad_python_input_is_refused(data, options, words):
    assert words in refusal(data, **options)


def test_too_many_rows(tmp_path):
    assert "2,000,000 rows" in refusal(saved(tmp_path, "a,b\n" + "1,2\n" * (MAX_ROWS + 500)))
    assert "2,000,000 rows" in refusal(np.broadcast_to(1.0, (MAX_ROWS + 1, 2)))
    pl.DataFrame({"a": np.zeros(MAX_ROWS + 1, np.int8)}).write_parquet(tmp_path / "long.parquet")
    assert "2,000,000 rows" in refusal(tmp_path / "long.parquet")


def test_too_large_a_file(tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    assert "500 MB" in refusal(tmp_path / "large.csv")


def test_a_workbook_counts_by_its_unpacked_size(tmp_path, monkeypatch):
    path = workbook(tmp_path, One=[["a", "b"], [1, 2]])
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", " " * 2_000_000)
    monkeypatch.setattr("splitviz.data.table.MAX_FILE_BYTES", 1_000_000)
    assert "Unpacked, the workbook is over the limit" in refusal(path)


def test_too_many_features_or_classes():
    wide = np.random.RandomState(0).uniform(size=(5, MAX_FEATURES + 2))
    assert len(loaded(wide[:, 1:], needs=ALL).features) == MAX_FEATURES
    assert "limit is 200" in refusal(wide, needs=ONE)
    assert names(loaded(wide, x=["x7"])) == ["x7"]
    words = [f"word {index}" for index in range(MAX_FEATURES + 1)]
    assert "limit is 200" in refusal({"a": words, "b": range(len(words))}, x=["a"])
    assert len(loaded(None, x=range(MAX_CLASSES), y=words[:MAX_CLASSES]).classes) == MAX_CLASSES
    assert "limit is 20" in refusal(None, x=range(MAX_CLASSES + 1), y=words[: MAX_CLASSES + 1])
