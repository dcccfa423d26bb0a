"""The files of R, Weka, Stata and SPSS; ordered categories; and files that hold no table."""

import gzip
import pickle
import sys
import zipfile
from datetime import date

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyreadstat
import pytest
import rdata
import xlsxwriter
from data_support import ALL, assert_same, labels, loaded, names, refusal, saved
from PIL import Image
from sklearn.tree import DecisionTreeClassifier

from splitviz.data.columns.judge import judge
from splitviz.data.read.formats import read_file
from splitviz.data.read.frames import read_objects
from splitviz.data.request import Request

FRAME = pd.DataFrame(
    {
        "size": [1.5, np.nan, 5.1, 7.0, 2.0, 3.0],
        "place": pd.Categorical(["café", "hill", "bay", None, "hill", "bay"]),
        "grade": [3.0, 7, 3, 7, 3, 7],
    }
)
ARFF = """% Trees
@RELATION trees
@attribute size real
@attribute place {hill, 'café', bay}
@attribute grade numeric
@data
1.5,'café',3
?,hill,7
5.1,bay,3
7,?,7
2,hill,3
3,bay,7
"""
WRITERS = {
    "t.rds": lambda path: rdata.write_rds(path, FRAME),
    "t.rda": lambda path: rdata.write_rda(path, {"trees": FRAME}, compression="bzip2"),
    "t.RData": lambda path: rdata.write_rda(path, {"n": np.ones(2), "trees": FRAME}, compression="xz"),
    "t.dta": lambda path: FRAME.astype({"size": "float32"}).to_stata(path, write_index=False, version=118),
    "old.dta": lambda path: FRAME.to_stata(path, write_index=False, version=114),
    "t.sav": lambda path: pyreadstat.write_sav(
        FRAME.assign(place=[1, 2, 3, 9, 2, 3]),
        path,
        variable_value_labels={"place": {1: "café", 2: "hill", 3: "bay", 9: "refused"}},
        missing_ranges={"place": [9]},
    ),
    "t.arff": lambda path: path.write_text(ARFF, encoding="utf-8"),
    "weka.txt": lambda path: path.write_text(ARFF, encoding="utf-8", newline="\r\n"),
}


@pytest.mark.parametrize("name", WRITERS)
def test_each_format_reads_as_the_csv_does(name, tmp_path):
    WRITERS[name](tmp_path / name)
    expected = loaded(saved(tmp_path, FRAME.astype({"grade": int}).to_csv(index=False)))
    assert expected.classes == ("3", "7")
    assert_same(loaded(tmp_path / name), expected)


@pytest.mark.parametrize("name", ["t.rds", "t.rda", "t.dta", "t.sav", "t.arff"])
def test_half_a_file_is_refused_in_one_line(name, tmp_path):
    WRITERS[name](path := tmp_path / name)
    path.write_bytes(path.read_bytes()[:70])
    assert "cannot be read" in refusal(path) and "\n" not in refusal(path)


@pytest.mark.parametrize(("name", "package"), [("t.rds", "rdata"), ("t.sav", "pyreadstat")])
def test_a_missing_extra_is_named(name, package, tmp_path, monkeypatch):
    WRITERS[name](tmp_path / name)
    monkeypatch.setitem(sys.modules, package, None)
    assert refusal(tmp_path / name).endswith(f"extra: pip install {package}")


def test_sheet_chooses_among_the_data_frames_of_an_r_file(tmp_path):
    cars = pd.DataFrame({"hp": [110.0, 66], "mpg": [21, 32.4]}, index=pd.Index(["Mazda", "Fiat"], object))
    rdata.write_rda(path := tmp_path / "two.rda", {"trees": FRAME, "cars": cars})
    assert "read the data frame 'trees' (or --sheet)" in loaded(path).notes
    data = loaded(path, sheet="cars")
    assert (names(data), data.y.tolist(), data.unfit[0].name) == (["hp"], [21, 32.4], "column 1")
    rdata.write_rds(path := tmp_path / "vector.rds", np.ones(3))
    assert "no data frame" in refusal(path)


def test_an_r_file_counts_by_its_unpacked_size(tmp_path, monkeypatch):
    rdata.write_rds(tmp_path / "t.rds", pd.DataFrame({"a": np.zeros(200_000)}))
    monkeypatch.setattr("splitviz.data.table.MAX_FILE_BYTES", 1_000_000)
    assert "Unpacked, the R file is over the limit" in refusal(tmp_path / "t.rds")


def r_attribute(name, *texts):
    strings = " ".join(f"262153 {len(text)} {text}" for text in texts)
    return f"1026 1 262153 {len(name)} {name} 16 {len(texts)} {strings}"


def as_r_saves(path, name, column, count):
    """This column and one of numbers, as by saveRDS(ascii = TRUE): rdata writes no such classes."""
    numbers = " ".join(str(row + 0.5) for row in range(count))
    about = f"{r_attribute('names', name, 'b')} {r_attribute('class', 'data.frame')}"
    row_names = f"1026 1 262153 9 row.names 13 2 NA -{count}"
    text = f"A 2 263168 131840 787 2 {column} 14 {count} {numbers} {about} {row_names} 254 "
    path.write_bytes(text.replace(" ", "\n").encode())


def test_dates_are_dates_in_each_format(tmp_path):
    frame = pd.DataFrame({"day": [date(1970, 1, 3), date(1970, 2, 1)], "b": [0.5, 1.5]})
    pyreadstat.write_sav(frame, tmp_path / "t.sav")
    pyreadstat.write_dta(frame, tmp_path / "t.dta")
    header = '@relation t\n@attribute day date "yyyy-MM-dd"\n@attribute b real\n@data\n'
    saved(tmp_path, header + frame.to_csv(header=False, index=False), "t.arff")
    as_r_saves(tmp_path / "t.rds", "day", f"782 2 2 31 {r_attribute('class', 'Date')} 254", 2)
    for name in ("t.sav", "t.dta", "t.arff", "t.rds"):
        data = loaded(tmp_path / name)
        assert (data.features[0].kind, data.x.tolist()) == ("date", [[2], [31]]), name


@pytest.mark.parametrize("write", [pyreadstat.write_sav, pyreadstat.write_dta])
def test_a_scale_with_labels_only_at_its_ends_stays_numbers(write, tmp_path):
    frame = pd.DataFrame({"mood": [1, 3, 5, 2], "b": [0.5, 1.5, 2, 4]})
    write(frame, tmp_path / "t", variable_value_labels={"mood": {1: "sad", 5: "glad"}})
    data = loaded(tmp_path / "t")
    assert data.x[:, 0].tolist() == [1, 3, 5, 2]
    assert data.notes[0] == "kept the codes in mood, where 1 is 'sad', 5 is 'glad' and others have no label"


LEVELS = ["low", "medium", "unused", "high"]
DOSES = ["high", "low", None, "medium"]
RANKED = pd.DataFrame({"dose": pd.Categorical(DOSES, LEVELS, ordered=True), "b": [0.5, 1, 2, 3]})
ENUM = pl.DataFrame({"dose": pl.Series(DOSES, dtype=pl.Enum(LEVELS)), "b": [0.5, 1, 2, 3]})


def spss_doses(path, level):
    frame, value_labels = RANKED.assign(dose=[3, 0, None, 1]), {"dose": dict(enumerate(LEVELS))}
    pyreadstat.write_sav(frame, path, variable_value_labels=value_labels, variable_measure={"dose": level})


def r_doses(path):
    about = f"{r_attribute('levels', *LEVELS)} {r_attribute('class', 'ordered', 'factor')}"
    as_r_saves(path, "dose", f"781 4 4 1 NA 2 {about} 254", 4)


def first_column(source, folder):
    if not callable(source):
        return judge(read_objects(Request(data=source))[0], 0)
    source(path := folder / "doses")
    return judge(read_file(str(path), Request(data=path)), 0)


@pytest.mark.parametrize(
    "source",
    [
        RANKED,
        ENUM,
        RANKED.to_parquet,
        ENUM.write_parquet,
        r_doses,
        lambda path: spss_doses(path, "ordinal"),
    ],
)
def test_ordered_categories_keep_their_order(source, tmp_path):
    column = first_column(source, tmp_path)
    assert (column.ordered, column.labels) == (True, ("low", "medium", "high"))
    np.testing.assert_array_equal(column.values, [2, 0, np.nan, 1])
    assert column.feature.ordered


@pytest.mark.parametrize(
    "source",
    [
        RANKED.assign(dose=RANKED.dose.cat.as_unordered()),
        ENUM.cast({"dose": pl.Categorical}),
        lambda path: spss_doses(path, "nominal"),
        lambda path: RANKED.to_stata(path, write_index=False),
    ],
)
def test_other_categories_have_no_order(source, tmp_path):
    column = first_column(source, tmp_path)
    assert (column.ordered, column.labels) == (False, ("high", "low", "medium"))


def test_a_forests_tree_numbers_ordered_classes_as_scikit_learn_does():
    frame = RANKED.dropna()
    numbers = np.unique(frame.dose.astype(str), return_inverse=True)[1].astype(float)
    data = loaded(frame, x=["b"], y="dose", model=DecisionTreeClassifier().fit(frame[["b"]], numbers))
    assert (data.y.tolist(), data.classes) == (numbers.tolist(), ("high", "low", "medium"))


@pytest.mark.parametrize("index", [pd.Index([4, 9, 7], name="floor"), pd.RangeIndex(4, 10, 2, name="floor")])
def test_a_named_index_in_parquet_is_a_column(index, tmp_path):
    frame = pd.DataFrame({"a": [1.5, 2, 4], "b": [0.5, 1, 3]}, index)
    frame.to_parquet(path := tmp_path / "t.parquet")
    data = loaded(path, needs=ALL)
    assert (names(data), data.x[:, 0].tolist(), data.target.name) == (["floor", "a"], list(index), "b")
    frame.rename_axis(None).to_parquet(path)
    assert names(loaded(path, needs=ALL)) == ["a"]


FORMULAS = [["a", "twice", "b"], [1.5, "=A2*2", 7.5], [2.5, "=A3*2", 4.5]]


def by_openpyxl(path, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)


def by_xlsxwriter(path, rows, value=0):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for index, row in enumerate(rows):
            for place, cell in enumerate(row):
                if str(cell).startswith("="):
                    sheet.write_formula(index, place, cell, None, value * index)
                else:
                    sheet.write(index, place, cell)


@pytest.mark.parametrize("write", [by_openpyxl, by_xlsxwriter])
def test_formulas_without_values_stop_only_a_column_in_use(write, tmp_path):
    write(path := tmp_path / "t.xlsx", FORMULAS)
    assert refusal(path).startswith("Row 2, column 'twice'") and "save it" in refusal(path)
    assert loaded(path, drop=("twice",)).y.tolist() == loaded(path, x=["a"]).y.tolist() == [7.5, 4.5]
    write(path, [row[:2] for row in FORMULAS])
    assert "no saved value" in refusal(path)
    write(path, [*(row[::2] for row in FORMULAS), ["Total", "=SUM(B2:B3)"]])
    assert loaded(path).y.tolist() == [7.5, 4.5]


def test_formulas_with_values_are_numbers(tmp_path):
    by_xlsxwriter(tmp_path / "t.xlsx", FORMULAS, value=3)
    assert loaded(tmp_path / "t.xlsx").x.tolist() == [[1.5, 3], [2.5, 6]]


def test_decimal_leaves_true_numbers_alone(tmp_path):
    rows = [["a", "b"], [1.234, "1.234"], ["2,5", "5.000"]]
    by_openpyxl(tmp_path / "t.xlsx", rows)
    for source in (tmp_path / "t.xlsx", pd.DataFrame(rows[1:], columns=rows[0])):
        data = loaded(source, decimal=",")
        assert (data.x.tolist(), data.y.tolist()) == ([[1.234], [2.5]], [1234, 5000])


def zipped(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("t.csv", "a,b\n1,2\n")


@pytest.mark.parametrize(
    ("name", "write", "words"),
    [
        ("t.csv", lambda path: Image.new("RGB", (2, 2)).save(path, "PNG"), "binary .png file"),
        ("t.csv", lambda path: Image.new("RGB", (2, 2)).save(path, "PDF"), "binary .pdf file"),
        ("t.pkl", lambda path: path.write_bytes(pickle.dumps(FRAME)), "binary .pkl file"),
        ("t.feather", FRAME.to_feather, "binary .feather file"),
        ("t.csv.gz", lambda path: path.write_bytes(gzip.compress(b"a,b\n1,2\n")), "Unpack it"),
        ("t.zip", zipped, "Unpack it"),
        ("t", lambda path: path.write_bytes(bytes(range(256))), "a binary file"),
    ],
)
def test_a_binary_file_is_named_for_what_it_is(name, write, words, tmp_path):
    write(tmp_path / name)
    message = refusal(tmp_path / name)
    assert words in message and "--encoding" not in message


def test_text_that_starts_as_a_bitmap_does_is_text(tmp_path):
    path = saved(tmp_path, "BMI,kind\n21.5,chêne\n30,ash\n", encoding="cp1252")
    assert "--encoding" in refusal(path)
    assert labels(loaded(path, encoding="cp1252")) == ["chêne", "ash"]
