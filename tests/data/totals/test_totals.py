"""A total never becomes a point unseen, and a row of data is never lost as one."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from data_support import assert_same, lines, loaded, refusal, saved
from sklearn.tree import DecisionTreeRegressor

from splitviz.base.errors import InputError

HEAD = "student,hours,mark\n"
CLASS = "Ann,2,51\nBo,5,64\nCy,9,83\nDi,3,58\n"
MARKS = [51, 64, 83, 58]
SHEET = """no,student,share,rate,mark
1,Ann,33.3%,0.5,51
2,Bo,33.3%,0.7,64
3,Cy,22.2%,0.2,83
4,Di,11.1%,0.9,58
"""
RESITS = "student,resits,mark\nA,0,51\nB,1,64\nC,0,70\nD,0,58\n"
DOSES = "dose,cost\n1,5\n2,10\n3,15\n4,20\n10,50\n"


def grouped(first, second):
    return f"{HEAD}Ann,2,51\nBo,5,64\n{first},7,115\nCy,9,83\nDi,3,58\n{second},12,141\n"


DROPPED = {
    "sums": (HEAD + CLASS + "Total,19,256\n", "row 6"),
    "in Polish": (HEAD + CLASS + "Suma,19,256\n", "row 6"),
    "blank cells": (SHEET + ",Total,,,256\n", "row 6"),
    "rounded percentages": (SHEET + ",Total,100%,2.3,256\n", "row 6"),
    "label among ids": (SHEET + "Total:,,,,256\n", "row 6"),
    "statistics below": (HEAD + CLASS + "Total,19,256\nMean,4.8,64\nMax,9,83\nby Ed,,\n", "rows 6, 7, 8, 9"),
}


@pytest.mark.parametrize("form", DROPPED)
def test_a_labelled_total_whose_numbers_all_agree_is_left_out(form, tmp_path):
    text, rows = DROPPED[form]
    data = loaded(saved(tmp_path, text))
    assert (data.y.tolist(), data.dropped) == (MARKS, 0)
    assert f"left out {rows} (totals or notes)" in data.notes


DOUBTFUL = {
    "one sum of two": (HEAD + CLASS + "Suma,19,70\n", [6]),
    "stale sums": (HEAD + CLASS + "Total,17,205\n", [6]),
    "off by one": (HEAD + CLASS + "Total,20,256\n", [6]),
    "an overall rate": (SHEET + ",Total,100%,0.61,256\n", [6]),
    "a running number": (SHEET + "5,Total,100%,2.3,256\n", [6]),
    "stale, and labelled among ids": (SHEET + "Total,,100%,2.3,205\n", [6]),
    "average": (HEAD + CLASS + "Average,4.75,64\n", [6]),
    "rounded average": (HEAD + CLASS + "Class average,5,64\n", [6]),
    "stale average": (HEAD + CLASS + "Average,6,70\n", [6]),
    "average, then total": (HEAD + CLASS + "Average,4.75,64\nTotal,19,256\n", [6, 7]),
    "total, then a stale average": (HEAD + CLASS + "Total,19,256\nAverage,6,70\n", [6, 7]),
    "least and most": (HEAD + CLASS + "Min,2,51\nMax,9,83\n", [6, 7]),
    "most of many columns": (SHEET + "4,Max,33.3%,0.9,83\n", [6]),
    "blank label": (HEAD + CLASS + ",19,256\n", [6]),
    "blank label and a rate": (SHEET + "5,,100%,0.61,256\n", [6]),
    "blank label and means": (HEAD + CLASS + ",4.75,64\n", [6]),
    "blank label, then average": (HEAD + CLASS + ",19,256\nAverage,4.75,64\n", [6, 7]),
    "blank labels, sums and means": (HEAD + CLASS + ",19,256\n,4.75,64\n", [6, 7]),
    "blank label on top": (HEAD + ",19,256\n" + CLASS, [2]),
    "blank labels of subtotals": (grouped("", "") + ",19,256\n", [4, 7, 8]),
    "numbers alone": ("hours,mark\n2,51\n5,64\n9,83\n3,58\n19,256\n", [6]),
    "on top": (HEAD + "Total,19,256\n" + CLASS, [2]),
    "average on top": (HEAD + "Average,4.75,64\n" + CLASS, [2]),
    "on top and below": (HEAD + "Total,19,256\n" + CLASS + "Total,19,256\n", [2, 7]),
    "subtotals": (grouped("North total", "South total") + "Grand total,19,256\n", [4, 7, 8]),
    "subtotals of one name": (grouped("Total", "Total"), [4, 7]),
    "subtotals in German": (grouped("Zwischensumme", "Zwischensumme") + "Summe,19,256\n", [4, 7, 8]),
    "subtotals above": (f"{HEAD}Total,7,115\nAnn,2,51\nBo,5,64\nTotal,12,141\nCy,9,83\nDi,3,58\n", [2, 5]),
    "a stale subtotal": (f"{HEAD}Ann,2,51\nBo,5,64\nSubtotal,9,150\nCy,9,83\nDi,3,58\n", [4]),
}


@pytest.mark.parametrize("form", DOUBTFUL)
def test_a_doubt_names_the_rows_and_either_choice_loads(form, tmp_path):
    text, rows = DOUBTFUL[form]
    path, named = saved(tmp_path, text), ", ".join(map(str, rows))
    assert f" {named} with --totals drop" in refusal(path)
    assert "--totals keep" in refusal(path)
    without = loaded(path, totals="drop")
    assert (without.y.tolist(), without.dropped) == (MARKS, 0)
    assert without.notes[0].endswith(f" {named} (totals or notes)")
    assert len(loaded(path, totals="keep")) == len(MARKS) + len(rows)


def test_a_student_is_not_lost_because_one_column_sums(tmp_path):
    path = saved(tmp_path, RESITS + "Suma,1,83\n")
    assert refusal(path).startswith("Row 6, column 'student': 'Suma'")
    assert loaded(path, totals="keep").y.tolist() == [51, 64, 70, 58, 83]


DATA = {
    "Max shares first place": HEAD + CLASS + "Max,9,83\n",
    "Max is best in one": HEAD + CLASS + "Max,9,60\n",
    "Max comes first": HEAD + "Max,9,83\n" + CLASS,
    "Suma is best": HEAD + CLASS + "Suma,10,90\n",
    "columns in proportion": DOSES,
    "dated columns in proportion": "day,dose,cost\n"
    + lines([f"2024-03-{n:02}", n, 5 * n] for n in (1, 2, 3, 6)),
    "doubling doses": lines([["dose", "effect"], *([2**step, step % 5] for step in range(14))]),
    "a film": HEAD + CLASS + "Total Recall,4,70\n",
    "a film inside": HEAD + CLASS + "Total Recall,4,70\nUp,1,40\n",
    "a name is missing": HEAD + CLASS + ",4,70\nEd,1,40\n",
    "a rating": "hours,mark,rating\n2,51,Poor\n9,83,Good\n3,40,Poor\n8,90,Good\n4,55,Average\n",
    "one column sums": "a,b,kind\n1,50,oak\n2,70,ash\n3,60,oak\n6,65,ash\n",
}


@pytest.mark.parametrize("form", DATA)
def test_a_coincidence_loads_whole(form, tmp_path):
    assert len(loaded(saved(tmp_path, DATA[form]))) == DATA[form].count("\n") - 1


def test_a_coincidence_is_noted_and_can_be_overruled(tmp_path):
    path = saved(tmp_path, DOSES)
    assert loaded(path).notes[0] == "kept row 6, which may be totals (or --totals drop)"
    assert loaded(path, totals="drop").y.tolist() == [5, 10, 15, 20]


@pytest.mark.parametrize("totals", [None, "drop"])
def test_a_total_that_counts_max_shows_him_to_be_a_student(totals, tmp_path):
    path = saved(tmp_path, HEAD + CLASS + "Max,9,83\nTotal,28,339\n")
    assert loaded(path, totals=totals).y.tolist() == [*MARKS, 83]


def test_the_sum_of_a_long_column_is_no_coincidence(tmp_path):
    rows = [[dose, 5 * dose] for dose in range(1, 3001)]
    path = saved(tmp_path, lines([["dose", "cost"], *rows, np.sum(rows, axis=0)]))
    assert "row 3002 with --totals drop" in refusal(path)


def test_keep_overrules_a_sure_total_but_not_a_footnote(tmp_path):
    data = loaded(saved(tmp_path, HEAD + CLASS + "Total,19,256\n\nSource: Ed\n"), totals="keep")
    assert (data.y.tolist(), data.notes[0]) == ([*MARKS, 256], "left out row 8 (totals or notes)")


@pytest.mark.parametrize("first", [("1.5", "2.5", "4"), ("1 Mar 2024", "2 Mar 2024", "20 Mar 2024")])
def test_a_kept_label_among_numbers_or_dates_is_a_gap(first, tmp_path):
    rows = zip(("a", *first, "Total"), ("b", 1, 5, 9, 99), ("c", 2, 3, 7, 12), strict=True)
    path = saved(tmp_path, lines(rows))
    assert np.isnan(loaded(path, totals="keep").x[:, 0]).tolist() == [False, False, False, True]
    assert loaded(path, totals="keep", x=["b"]).y.tolist() == [2, 3, 7, 12]


def test_a_kept_percentage_among_plain_numbers_is_a_gap(tmp_path):
    path = saved(tmp_path, "student,share,mark\nAnn,25,51\nBo,25,64\nCy,50,83\nTotal,100%,200\n")
    assert loaded(path, totals="keep").dropped == 1


COLUMNS = {"student": ["Ann", "Bo", "Cy", "Total"], "hours": [2.0, 5, 9, 16], "mark": [51.0, 64, 83, 198]}


@pytest.mark.parametrize("build", [dict, pd.DataFrame, pl.DataFrame])
def test_a_frame_loses_no_row_unless_asked(build):
    data = loaded(build(COLUMNS))
    assert (len(data), data.notes[0]) == (4, "kept position 3, which may be totals (or --totals drop)")
    assert len(loaded(build(COLUMNS), totals="drop")) == 3


def test_arrays_and_a_models_rows_are_all_kept_unless_asked():
    x, y = np.array(COLUMNS["hours"])[:, None], np.array(COLUMNS["mark"])
    model = DecisionTreeRegressor().fit(x, y)
    assert len(loaded(x, y=y)) == len(loaded(COLUMNS, x=["hours"], model=model)) == 4
    assert len(loaded(x, y=y, totals="drop")) == 3


def test_a_frame_keeps_a_row_that_looks_like_a_footnote():
    frame = pd.DataFrame({"kind": ["oak", "ash", "# new"], "size": [1.5, 2.5, None]})
    assert loaded(frame).dropped == 1


def test_parquet_is_a_file(tmp_path):
    pl.DataFrame(COLUMNS).write_parquet(tmp_path / "marks.parquet")
    assert loaded(tmp_path / "marks.parquet").y.tolist() == [51, 64, 83]


def test_the_choices_leave_a_built_in_set_alone():
    assert_same(loaded("penguins", totals="drop", spellings="merge"), loaded("penguins"))


def test_a_random_class_loses_a_row_only_to_exact_sums_labelled_so(tmp_path):
    random = np.random.RandomState(0)
    for _ in range(300):
        numbers = random.randint(0, 4, (random.randint(4, 7), random.randint(2, 4)))
        last = random.choice(["Suma", "Max", "Min", "Zoe", ""])
        students = [*"ABCDEF"[: len(numbers) - 1], last]
        header = ["student", *"abc"[: numbers.shape[1]]]
        path = saved(
            tmp_path, lines([header, *([who, *row] for who, row in zip(students, numbers, strict=True))])
        )
        options = {"x": ["a"], "task": "regression"}
        assert len(loaded(path, totals="keep", **options)) == len(numbers)
        assert len(loaded(pd.read_csv(path), **options)) == len(numbers)
        try:
            count = len(loaded(path, **options))
        except InputError as error:
            assert "--totals keep" in str(error)
            assert len(loaded(path, totals="drop", **options)) == len(numbers) - 1
        else:
            is_total = last == "Suma" and (numbers[-1] == numbers[:-1].sum(axis=0)).all()
            assert count == len(numbers) or is_total


def test_a_random_sheets_total_never_becomes_a_point(tmp_path):
    random = np.random.RandomState(0)
    for _ in range(200):
        numbers = random.uniform(1, 10 ** random.randint(1, 4), (random.randint(3, 30), 3))
        label = random.choice(["Total", "TOTAL:", "Average", "", "Yhteensä"])
        summary = numbers.mean(axis=0) if label == "Average" else numbers.sum(axis=0)
        students = [*(f"student {index}" for index in range(len(numbers))), label]
        shown = np.vstack([numbers, summary]).round(random.randint(1, 3))
        rows = [[who, *row] for who, row in zip(students, shown.tolist(), strict=True)]
        path = saved(tmp_path, lines([["student", *"abc"], *rows]))
        assert len(loaded(path, totals="drop")) == len(numbers)
        try:
            assert len(loaded(path)) == len(numbers)
        except InputError as error:
            assert f"row {len(rows) + 1} with --totals drop" in str(error)
