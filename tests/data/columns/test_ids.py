"""An id is no feature unless it is named, and a measurement with a like name is one."""

import numpy as np
import pandas as pd
import pytest
from data_support import ALL, lines, loaded, names, saved

COUNT = 60
RANDOM = np.random.RandomState(0)
HOURS, MARKS = RANDOM.uniform(size=(2, COUNT)).round(3).tolist()
WITH_HOLES = np.sort(RANDOM.choice(400, COUNT, replace=False))

ID_VALUES = {
    "high start": list(range(501, 501 + COUNT)),
    "a repeat": [*range(1, COUNT), COUNT - 1],
    "holes": WITH_HOLES.tolist(),
    "three visits": np.repeat(np.arange(1, 21), 3).tolist(),
    "a gap": [1, "", *range(3, COUNT + 1)],
    "long codes": RANDOM.randint(100_000, 999_999, COUNT).tolist(),
    "shuffled": (RANDOM.permutation(COUNT) + 1).tolist(),
    "padded texts": [f"P{index // 3:03}" for index in range(COUNT)],
}
UNRULY_ID_VALUES = {
    "shuffled visits": RANDOM.permutation(np.repeat(np.arange(1, 11), 6)).tolist(),
    "any width": RANDOM.choice(10 ** RANDOM.uniform(4, 8, 50), COUNT).astype(int).tolist(),
    "a letter": [*range(1, COUNT), "17b"],
    "texts": [f"{'ABC'[index % 3]}-{index % 6}" for index in range(COUNT)],
}
MEASURED = {
    "small count": RANDOM.randint(0, 12, COUNT).tolist(),
    "sorted small count": sorted(RANDOM.randint(0, 12, COUNT).tolist()),
    "whole readings": RANDOM.randint(17, 45, COUNT).tolist(),
    "decimals": RANDOM.uniform(1, 90, COUNT).round(2).tolist(),
}
CERTAIN = (
    "studentid,StudentID,student id,ID,Id,PassengerId,patient_id,PATIENTID,id_number,IDNumber,No.,Nr,Nr.,#,"
    "StudentNumber,student_no,Student #,Roll No,rollno,S.No,Case number,Sample code number,Matrikelnummer,"
    "num_client,customer_key,uuid,学生ID,番号,MRN,SEQN,id1,Id2"
)
EITHER = "room number,Number,No,key,index,flightid,PID"
MEASUREMENTS = (
    "Number of rooms,No. of children,num_rooms,number of students,NO2,acid,citric acid,paid,valid,grid,humid,"
    "lipid,fluid,covid,COVID,hybrid,bid,body mass index,UV index,year,age,week number,SNR,Number of ID checks"
)


@pytest.fixture
def table(tmp_path):
    def write(name, values, *, first=True):
        columns = [[name, *values], ["hours", *HOURS]]
        rows = zip(*(columns if first else columns[::-1]), ["mark", *MARKS], strict=True)
        return saved(tmp_path, lines(rows))

    return write


def kept_with(table, name, values_by_kind, **place):
    """The kinds of values with which the column is a feature."""
    return [
        kind
        for kind, values in values_by_kind.items()
        if names(loaded(table(name, values, **place), needs=ALL)) != ["hours"]
    ]


@pytest.mark.parametrize("name", CERTAIN.split(","))
def test_an_id_by_name_is_left_out_whatever_its_values(name, table):
    assert kept_with(table, name, ID_VALUES | UNRULY_ID_VALUES, first=False) == []


@pytest.mark.parametrize("name", EITHER.split(","))
def test_a_name_that_could_go_either_way_is_judged_by_its_values(name, table):
    assert kept_with(table, name, ID_VALUES | MEASURED) == list(MEASURED)


@pytest.mark.parametrize("name", MEASUREMENTS.split(","))
def test_a_measurement_stays_even_if_no_value_repeats(name, table):
    kinds = MEASURED | {kind: ID_VALUES[kind] for kind in ("high start", "holes", "long codes")}
    assert kept_with(table, name, kinds) == list(kinds)


@pytest.mark.parametrize("name", ["Seed number", "egg_number"])
def test_a_number_of_things_after_the_first_column_stays_unless_it_only_rises(name, table):
    random = np.random.RandomState(2)
    counts = {"hundreds": random.randint(100, 900, COUNT), "sorted": np.sort(random.randint(20, 60, COUNT))}
    assert kept_with(table, name, counts | {"rising": WITH_HOLES}, first=False) == list(counts)


def test_no_is_a_gas_unless_it_counts_the_rows(table):
    kinds = MEASURED | {"sorted": WITH_HOLES, "wide": RANDOM.permutation(WITH_HOLES) + 100}
    assert kept_with(table, "NO", kinds | {"counting": range(1, COUNT + 1)}) == list(kinds)


@pytest.mark.parametrize("name", ["Number of rooms", "UV index", "age"])
def test_a_first_column_of_measurements_may_count_from_one(name):
    columns = {name: range(1, 13), "a": HOURS[:12], "b": HOURS[12:24], "mark": MARKS[:12]}
    assert names(loaded(columns, needs=ALL)) == [name, "a", "b"]


@pytest.mark.parametrize("name", ["", "Unnamed: 0", "...1", "index"])
def test_row_labels_of_a_filtered_frame_are_left_out(name, table):
    kinds = {"sorted": WITH_HOLES, "sampled": np.random.RandomState(1).permutation(WITH_HOLES)}
    assert kept_with(table, name, kinds) == []


def test_row_labels_saved_twice_are_both_left_out():
    columns = {"Unnamed: 0.1": range(COUNT), "Unnamed: 0": WITH_HOLES, "hours": HOURS, "mark": MARKS}
    assert names(loaded(columns)) == ["hours"]


def test_a_column_named_for_an_individual_is_an_id_unless_it_holds_kinds(table):
    ids = {"numbers": [308, 309, 330, 331, 350] * 12, "codes": ["s1", "s2", "s3", "s4"] * 15}
    kinds = {"flag": [0, 1] * 30, "school": ["art", "law", "maths", "music"] * 15}
    assert kept_with(table, "Subject", ids | kinds) == list(kinds)


def test_codes_under_any_name_are_ids_only_if_padded(table):
    kinds = {"quarters": ["Q1", "Q2", "Q3", "Q4"] * 15, "courses": ["CS101", "CS102", "CS201", "CS305"] * 15}
    assert kept_with(table, "who", kinds | {"people": ID_VALUES["padded texts"]}) == list(kinds)


def test_an_answer_about_an_id_stays(table):
    kinds = {"digits": [0, 1] * 30, "words": ["yes", "no"] * 30}
    assert kept_with(table, "has_id", kinds) == list(kinds)


def test_the_note_names_the_id_and_x_brings_it_back():
    frame = pd.DataFrame({"patient_id": [7.0, 7.0, np.nan, 12.0], "hours": HOURS[:4], "mark": MARKS[:4]})
    data = loaded(frame)
    assert (names(data), len(data)) == (["hours"], 4)
    assert "left out patient_id (a row id)" in data.notes
    assert loaded(frame, x=["patient_id"]).x[:, 0].tolist() == [7, 7, 12]
