"""Finding the table in a text file, as people really save it."""

import io
import sys

import numpy as np
import pytest
from data_support import labels, lines, loaded, names, refusal, saved

HEADER = ["size", "weight", "kind"]
BODY = [[1.5, 1200, "oak"], [2.25, 950, "ash"], [3.5, 4100, "oak"], [0.75, 2325, "ash"], [6.0, 700, "oak"]]
ROWS = [HEADER, *BODY]
CLEAN, DATA = lines(ROWS), lines(BODY)
SEMICOLONS = lines(ROWS, ";")
EUROPEAN = SEMICOLONS.replace(".", ",")


def restyled(style, separator=","):
    return lines([[style(cell) for cell in row] for row in ROWS], separator)


def grouped(thousands, mark, separator):
    rows = [
        [str(size).replace(".", mark), f'"{weight:,}"'.replace(",", thousands), kind]
        for size, weight, kind in BODY
    ]
    return lines([HEADER, *rows], separator)


SAME = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": lines(ROWS, "\t"),
    "bars": lines(ROWS, "|"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2),
    "no last line end": CLEAN.rstrip(),
    "quotes": restyled(lambda cell: f'"{cell}"'),
    "spaces": restyled(lambda cell: f" {cell}\u00a0 "),
    "spaces round quotes": restyled(lambda cell: f' "{cell}" '),
    "capitals": "SIZE,Weight,KIND\n" + DATA,
    "empty rows": "\n\n" + CLEAN.replace("\n", "\n \n"),
    "empty columns": lines([["", row[0], "", *row[1:], ""] for row in ROWS]),
    "named empty column": "size,weight,kind,notes\n" + DATA,
    "bare separators": ",,\n" + CLEAN + ",,\n,,,,\n",
    "sep line": "sep=;\n" + SEMICOLONS,
    "title": "Trees of the park\n" + CLEAN,
    "padded title": "Trees of the park,,\n,,\n" + CLEAN,
    "title with commas": "Trees, shrubs, hedges\n\n" + CLEAN,
    "title with commas over semicolons": "Trees, 2024\n" + EUROPEAN,
    "export details": "Exported:,2024-03-01\nRows:,5\nBy,Ann\n\n" + CLEAN,
    "group names above": "Measures,,Label\n" + CLEAN,
    "comments": "# by Ann, Bo, Cy\n" + CLEAN,
    "code fence": f"```csv\n{CLEAN}```\n",
    "footnote": CLEAN + "\nSource: the park's survey\n",
    "side note": CLEAN.replace("950,ash", "950,ash,,check this"),
    "unnamed index": lines([["", *HEADER], *([index, *row] for index, row in enumerate(BODY))]),
    "decimal commas": EUROPEAN,
    "quoted decimal commas": restyled(lambda cell: f'"{cell}"'.replace(".", ",")),
    "thousands commas": grouped(",", ".", ","),
    "thousands points": grouped(".", ",", ";"),
    "thousands spaces": grouped("\u202f", ",", ";"),
    "thousands apostrophes": grouped("'", ".", ";"),
    "totals": CLEAN + "14,9275,Total\n",
    "totals label among numbers": CLEAN + "Total,9275,\n",
    "totals with decimal commas": EUROPEAN + "14,0;9.275;Summe\n",
    "totals and means": CLEAN + "14,9275,TOTAL\n2.8,1855,Mean\n",
    "units in cells": lines([HEADER, *([f"{size} m", f"${weight}", kind] for size, weight, kind in BODY)]),
}


@pytest.mark.parametrize("form", SAME)
def test_untidy_file_gives_the_clean_result(form, tmp_path):
    path = saved(tmp_path, SAME[form])
    for data in (loaded(path), loaded(path, x=["size", "weight"], y="kind")):
        assert data.x.tolist() == [row[:2] for row in BODY]
        assert labels(data) == [row[2] for row in BODY]
        assert ([name.lower() for name in names(data)], data.dropped) == (HEADER[:2], 0)


REFUSED = {
    "units row": ("size,weight,kind\nm,kg,\n" + DATA, "Row 2", "'size'", "units"),
    "two headers": ("Measures,Measures,Label\n" + CLEAN, "Row 2", "second header"),
    "no header": (DATA, "Row 1", "no header"),
    "title but no header": ("Trees\n" + DATA, "Row 2", "no header"),
    "words but no header": ("red,yes\nblue,no\nred,no\nblue,yes\n", "Row 1", "no header"),
    "duplicate names": ("size,size,kind\n" + DATA, "'size'", "columns 1 and 2", "Rename"),
    "infinity": (CLEAN.replace("3.5", "-inf"), "Row 4", "'size'", "infinite"),
    "overflow": (CLEAN.replace("3.5", "1e999"), "Row 4", "'size'", "infinite"),
    "huge": (CLEAN.replace("3.5", "1e101"), "Row 4", "'size'", "Rescale"),
    "error among numbers": (CLEAN.replace("950", "#DIV/0!"), "Row 3", "'weight'", "#DIV/0!"),
    "error among labels": (CLEAN.replace("950,ash", "950,#REF!"), "Row 3", "'kind'", "#REF!"),
    "word": (CLEAN.replace("950", "heavy"), "Row 3", "'weight'", "'heavy'", "Correct"),
    "word in the first row": (CLEAN.replace("1200", "heavy"), "Row 2", "'weight'", "'heavy'"),
    "word below empty rows": ("Trees\n\n" + CLEAN.replace("2.25", "\n\nsmall"), "Row 7", "'size'"),
    "underscore": (CLEAN.replace("950", "9_50"), "Row 3", "'9_50'"),
    "mixed marks": (EUROPEAN.replace("3,5", "3.5"), "Row 4", "'3.5'"),
    "mixed units": ("a,b\n1.5 kg,1\n900 g,2\n2 kg,3\n4 kg,4\n", "Row 2", "'1.5 kg'"),
    "comma or thousands": ('a,b\n1,"1,250"\n2,"3,500"\n', "Row 2", "'b'", "thousands"),
    "point or thousands": ("a;b\n1;950\n2;3.500\n", "Row 3", "'b'", "thousands"),
    "unquoted thousands": (CLEAN.replace("4100", "4,100"), "Row 4", "column 4", "quotes"),
    "unlabelled totals": (CLEAN + "14,9275,\n", "Row 7", "totals"),
    "totals under another word": (CLEAN + "14,9275,Yhteensä\n", "Row 7", "totals"),
    "stale totals": (CLEAN + "99,9999,Total\n", "Row 7", "'Total'"),
    "means": (CLEAN + "2.8,1855,Average\n", "Row 7", "'Average'"),
    "totals of unrounded values": (CLEAN + "14.01,9275,\n", "Row 7", "totals"),
    "totals on top": ("size,weight,kind\n14,9275,Total\n" + DATA, "Row 2", "totals"),
    "subtotal": (CLEAN + "14,9275,Park total\n1,2,oak\n", "Row 7", "totals"),
    "header again": (CLEAN + CLEAN, "Row 7", "'size'"),
    "open quote": (CLEAN.replace("950,ash", '950,"ash'), "Row 3", "quote"),
    "empty": ("", "empty"),
    "header only": ("size,weight\n", "no rows"),
    "one column": ("a b\n1 2\n3 4\n", "only one column"),
    "no complete row": ("a,b\n1,\n,2\n", "No usable rows"),
}


@pytest.mark.parametrize("form", REFUSED)
def test_doubtful_file_gets_a_message_with_the_cause(form, tmp_path):
    text, *words = REFUSED[form]
    message = refusal(saved(tmp_path, text))
    assert [word for word in words if word not in message] == [], message


def test_a_fault_in_an_unused_column_does_not_matter(tmp_path):
    data = loaded(saved(tmp_path, CLEAN.replace("950", "heavy")), x=["size"])
    assert data.x[:, 0].tolist() == [row[0] for row in BODY]


@pytest.mark.parametrize("last", ["Average", "total", "Max"])
def test_a_label_that_only_sounds_like_a_total_is_data(last, tmp_path):
    data = loaded(saved(tmp_path, CLEAN.replace("950,ash", f"950,{last}") + f"4,800,{last}\n"))
    assert labels(data).count(last) == 2


def test_a_last_row_named_max_is_data(tmp_path):
    assert loaded(saved(tmp_path, "name,hours,mark\nAnn,1,50\nBo,3,70\nMax,2,60\n")).y.tolist() == [
        50,
        70,
        60,
    ]


def test_columns_named_by_numbers_are_found_when_asked_for(tmp_path):
    data = loaded(saved(tmp_path, "land,2019,2020\nA,1.5,2.5\nB,3.5,4.5\n"), x=["2019"], y="2020")
    assert (data.x.tolist(), data.y.tolist()) == ([[1.5], [3.5]], [2.5, 4.5])


def test_three_decimals_are_decimals_where_the_file_says_so(tmp_path):
    for text in ("a,b\n1.250,1\n3.500,2\n", "a;b\n1,250;1\n3,500;2\n", "a;b\n1.250;0.5\n3.500;2\n"):
        assert loaded(saved(tmp_path, text)).x.tolist() == [[1.25], [3.5]]


def test_every_digit_survives_a_long_file(tmp_path):
    random = np.random.RandomState(0)
    numbers = random.normal(size=(3000, 2)) * 10.0 ** random.randint(-90, 90, (3000, 2))
    text = lines([["a", "b"], *numbers.tolist()])
    for form in (text, text.replace(",", ";").replace(".", ",")):
        data = loaded(saved(tmp_path, form))
        np.testing.assert_array_equal(np.column_stack([data.x, data.y]), numbers)
    assert "Row 3003, column 'b'" in refusal(saved(tmp_path, text + "\n1,two\n"))


LONG = [[index / 8, f"{index % 2}.00"] for index in range(2500)]


@pytest.mark.parametrize(
    ("late_line", "outcome"),
    [
        ("", 0),
        ("\n", 0),
        ("nan,1.00\n", 1),
        ("NA,1.00\n", 1),
        ("2.5,\n", 1),
        ("inf,1.00\n", "Row 2403, column 'a': 'inf'"),
        ("\ninf,1.00\n", "Row 2404, column 'a': 'inf'"),
        ("1_0,1.00\n", "Row 2403, column 'a': '1_0'"),
        ("2.5,one\n", "Row 2403, column 'b': 'one'"),
        ("2,5,1.00\n", "Row 2403, column 3"),
        ('2.5,"1.00\n', "Row 2403 cannot be read"),
    ],
)
def test_a_long_file_is_judged_as_a_short_one_is(late_line, outcome, tmp_path):
    path = saved(tmp_path, "Title\na,b\n" + lines(LONG[:2400]) + late_line + lines(LONG[2400:]))
    if isinstance(outcome, str):
        assert outcome in refusal(path)
    else:
        data = loaded(path)
        assert [[*row, label] for row, label in zip(data.x.tolist(), labels(data), strict=True)] == LONG
        assert data.dropped == outcome


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_other_encodings_must_be_named(encoding, tmp_path):
    path = saved(tmp_path, CLEAN.replace("oak", "chêne"), encoding=encoding)
    assert "--encoding" in refusal(path)
    assert loaded(path, encoding=encoding).classes == ("ash", "chêne")


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(EUROPEAN.encode())))
    assert loaded("-").x.tolist() == [row[:2] for row in BODY]


def test_bad_paths_and_options(tmp_path):
    path = saved(tmp_path, CLEAN)
    assert "no file" in refusal(tmp_path / "absent.csv")
    assert "Cannot read" in refusal(tmp_path)
    assert "unknown" in refusal(path, encoding="klingon")
    assert "--sheet applies to workbooks" in refusal(path, sheet="a")
    assert "--samples applies to generated" in refusal(path, samples=3)
    assert "Did you mean 'weight'" in refusal(path, x=["wieght"])
