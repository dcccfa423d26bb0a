"""A table with no header loses no row, and a header never becomes data."""

import numpy as np
import pandas as pd
import pytest
from data_support import ALL, labels, lines, loaded, names, refusal, saved

from splitviz.text.messages import Text

TREES = [[1.5, 1200, "oak"], [2.25, 950, "ash"], [3.5, 4100, "oak"], [0.75, 2325, "ash"], [6.0, 700, "oak"]]
DAYS = [
    ["calm", "clear", "no"],
    ["gusty", "rain", "yes"],
    ["gusty", "grey", "yes"],
    ["calm", "grey", "no"],
] * 3
YEARS = "land,2019,2020\nA,1.5,2.5\nB,3.5,4.5\n"
NUMBERED = "found no header, so numbered the columns (or --names)"


@pytest.mark.parametrize("above", ["", "Trees\n", "Exported:,2024-03-01\n\n"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_rows_without_a_header_are_all_read(above, separator, tmp_path):
    data = loaded(saved(tmp_path, above.replace(",", separator) + lines(TREES, separator)))
    assert (data.x.tolist(), labels(data)) == ([row[:2] for row in TREES], [row[2] for row in TREES])
    assert (names(data), data.target.name) == (["column 1", "column 2"], "column 3")
    assert NUMBERED in data.notes


def test_words_without_a_header_are_all_read(tmp_path):
    assert labels(loaded(saved(tmp_path, lines(DAYS, " ")))) == [row[2] for row in DAYS]


def test_a_workbook_may_lack_a_header(tmp_path):
    pd.DataFrame(TREES).to_excel(tmp_path / "trees.xlsx", header=False, index=False)
    assert loaded(tmp_path / "trees.xlsx").x.tolist() == [row[:2] for row in TREES]


def test_a_first_row_with_gaps_or_a_code_is_data(tmp_path):
    assert len(loaded(saved(tmp_path, lines([["?", "", "oak"], *TREES])), x=["3"], y="1").y) == 5
    tickets = ["A/5 211", "PC 175", *map(str, range(300, 316)), "W 12", "C 7", "C 9"]
    rows = [[ticket, index % 7 + 0.5, index % 5, index] for index, ticket in enumerate(tickets)]
    assert loaded(saved(tmp_path, lines(rows)), x=["2"]).y.tolist() == list(range(len(tickets)))


def test_a_numbered_column_is_named_by_its_number_and_can_be_translated(tmp_path):
    data = loaded(saved(tmp_path, lines([[2, 1, 5], [4, 7, 3], [1, 5, 4]])), x=["column 1"], y="2")
    assert (data.x.tolist(), data.y.tolist()) == ([[2], [4], [1]], [1, 7, 5])
    assert isinstance(data.target.label, Text) and not isinstance(data.target.name, Text)


def test_a_numbered_first_column_is_no_id_for_lack_of_a_name(tmp_path):
    ages = np.random.RandomState(0).permutation(np.arange(20, 60))
    path = saved(tmp_path, lines([age, age % 7, age / 2] for age in ages))
    assert names(loaded(path, needs=ALL)) == ["column 1", "column 2"]


DOUBTFUL = {
    "years": YEARS,
    "one year": "land,2019\nA,1500\nB,2800\nC,900\n",
    "the numbers that pandas writes": "0,1,2\n" + lines(TREES),
    "doses": "dose,10,20,30\nlow,12,18,31\nlow,9,25,40\nhigh,14,22,28\n",
    "numbers far from their columns": "400,650\n0.1,0.4\n0.3,0.2\n0.5,0.9\n0.2,0.6\n",
    "a word in the first row": "2.5,heavy,oak\n" + lines(TREES),
    "a name that is also a value": "message,spam\nhello,ham\nwin now,spam\nlunch,ham\n",
    "joined files": lines([["wind", "sky", "go"], *DAYS] * 2),
}


@pytest.mark.parametrize("form", DOUBTFUL)
def test_a_doubtful_first_row_asks_for_names(form, tmp_path):
    message = refusal(saved(tmp_path, DOUBTFUL[form]))
    assert message.startswith("Row 1 (") and "--names" in message


@pytest.mark.parametrize("header", ["Name:,2019,size", "name,size,weight,1,5,2"])
def test_words_above_numbers_make_a_header_beside_any_numbers(header, tmp_path):
    rows = [[who, *range(at, at + header.count(","))] for at, who in enumerate("ABCDE")]
    data = loaded(saved(tmp_path, f"{header}\n{lines(rows)}"))
    assert (len(data), data.target.name) == (5, header.rpartition(",")[2])


def test_names_settle_a_doubt_either_way(tmp_path):
    path = saved(tmp_path, YEARS)
    assert loaded(path, names=("land,a,b",), x=["a"]).y.tolist() == [2020, 2.5, 4.5]
    assert loaded(path, names=("Land,2019,2020",), x=["2019"]).y.tolist() == [2.5, 4.5]


@pytest.mark.parametrize("given", [("a,b,c",), ("a", "b", "c"), ("a, b", " c")])
@pytest.mark.parametrize("header", ["", "size,weight,kind\n"])
def test_names_name_the_columns_and_replace_a_plain_header(given, header, tmp_path):
    data = loaded(saved(tmp_path, header + lines(TREES)), names=given)
    assert (names(data), data.target.name, data.x.tolist()) == (["a", "b"], "c", [row[:2] for row in TREES])
    assert NUMBERED not in data.notes
    assert ("put --names in place of the names in row 1" in data.notes) == bool(header)


@pytest.mark.parametrize("header", [[], [["wind", "sky", "go"]]])
def test_names_over_words_keep_each_row_of_data_and_no_other(header, tmp_path):
    data = loaded(saved(tmp_path, lines([*header, *DAYS])), names=("a,b,c",))
    assert labels(data) == [row[2] for row in DAYS]


def test_names_may_pass_over_row_names_and_hold_a_comma(tmp_path):
    path = saved(tmp_path, pd.DataFrame(TREES, columns=["s", "w", "k"]).to_csv())
    assert names(loaded(path, names=('"size, m",b,c',))) == ["size, m", "b"]


def test_names_rename_an_array_or_a_frame():
    array = np.array([[1, 2.5], [3, 4.5]])
    for data in (array, pd.DataFrame(array, columns=["p", "q"])):
        named = loaded(data, names=("a", "b"), y="a")
        assert (names(named), named.y.tolist()) == (["b"], [1, 3])


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("a,b", "3 columns, but --names names 2"),
        ("a,,c", "empty name"),
        ("", "empty name"),
        ("a,b,a", "'a' twice"),
    ],
)
def test_bad_names_are_refused(given, words, tmp_path):
    assert words in refusal(saved(tmp_path, lines(TREES)), names=(given,))


def test_a_random_table_keeps_its_rows_with_a_header_or_without(tmp_path):
    random, refused = np.random.RandomState(0), 0
    kinds = [
        lambda count: random.normal(5, 2, count).round(2),
        lambda count: random.lognormal(3, 1, count).round(),
        lambda count: random.randint(0, 6, count),
        lambda count: random.choice(["red", "green", "blue"], count),
    ]
    for _ in range(200):
        count, width = random.randint(15, 60), random.randint(2, 7)
        rows = list(zip(*(kinds[random.randint(4)](count) for _ in range(width)), strict=True))
        header = [f"v{place}" for place in range(width)]
        options = {"totals": "keep", "needs": ALL}
        assert len(loaded(saved(tmp_path, lines([header, *rows])), **options)) == count
        path = saved(tmp_path, lines(rows))
        assert len(loaded(path, names=tuple(header), **options)) == count
        try:
            assert len(loaded(path, **options)) == count
        except ValueError as error:
            assert "--names" in str(error)
            refused += 1
    assert refused < 10
