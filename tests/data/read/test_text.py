"""Finding the table in a text file, as people really save it."""

import io
import sys

import numpy as np
import pytest
from data_support import assert_same, labels, lines, loaded, names, refusal, saved

HEADER = ["size", "weight", "kind"]
BODY = [[1.5, 1200, "oak"], [2.25, 950, "ash"], [3.5, 4100, "oak"], [0.75, 2325, "ash"], [6.0, 700, "oak"]]
ROWS = [HEADER, *BODY]
CLEAN, DATA = lines(ROWS), lines(BODY)
SEMICOLONS = lines(ROWS, ";")
SPACES = lines(ROWS, " ")
EUROPEAN = SEMICOLONS.replace(".", ",")


def restyled(style, separator=","):
    return lines([[style(cell) for cell in row] for row in ROWS], separator)


def as_r_writes(separator, quote='"', mark="."):
    def cell(value):
        return f"{quote}{value}{quote}" if isinstance(value, str) else str(value).replace(".", mark)

    rows = [HEADER, *([str(2 * number), *row] for number, row in enumerate(BODY, 1))]
    return lines([map(cell, row) for row in rows], separator)


@pytest.fixture(autouse=True, params=["short", "long"])
def parser(request, monkeypatch):
    """Every test here runs through the parsers of both short and long files."""
    if request.param == "long":
        monkeypatch.setattr("splitviz.data.read.text.LONG_FILE_BYTES", 0)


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
    "single spaces": SPACES,
    "aligned with spaces": restyled(lambda cell: f"{cell:>8}", ""),
    "spaces, then a tab": lines([[f"{size}   {weight}", f'"{kind}"'] for size, weight, kind in ROWS], "\t"),
    "spaces and decimal commas": SPACES.replace(".", ","),
    "spaces below a remark": "# the trees of the park in May\n" + SPACES + "\n# by Ann\n",
    "spaces below a title": "Trees\n" + SPACES,
    "commas and spaces below three words": "Trees in May\n" + lines(ROWS, ", "),
    "tabs below three words": "Trees in May\n" + lines(ROWS, "\t"),
    "write.table": as_r_writes(" "),
    "write.table with tabs": as_r_writes("\t"),
    "write.table with commas": as_r_writes(","),
    "write.table without quotes": as_r_writes(" ", quote=""),
    "write.table with decimal commas": as_r_writes(" ", mark=","),
    "separator after each row of data": "size,weight,kind\n" + DATA.replace("\n", ",\n"),
    "two unnamed side notes": CLEAN.replace("950,ash", "950,ash,,check,this"),
    "remarks": "size,weight,kind,Remarks\n" + DATA.replace("950,ash", "950,ash,leans to the left"),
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
    "units beside dashes": ("size,weight,kind\n-,kg,-\n" + DATA, "Row 2", "'kg'", "units"),
    "dashes for units": ("size,weight,kind\n-,-,\n" + DATA, "Row 2", "'size'", "units"),
    "a gap between spaces": (SPACES.replace("950 ", ""), "Row 3 has 2 cells", "not 3", "NA"),
    "two words between spaces": (SPACES.replace("950 ash", "950 red ash"), "Row 3 has 4 cells", "quotes"),
    "a field too many in every row": ("id,price\n1,4,100\n2,3,200\n3,5,950\n", "Row 2", "column 3", "quotes"),
    "a last name too few": (lines([HEADER[:2], *BODY], "\t"), "Row 2", "column 3", "no column name"),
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
    "comma or thousands": ('a,b\n1,"1,250"\n2,"3,500"\n', "Row 2", "'b'", "thousands", "--decimal"),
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
    "one column": ("a\n1\n3\n", "only one column"),
    "no complete row": ("a,b\n1,\n,2\n", "No usable rows"),
}


@pytest.mark.parametrize("form", REFUSED)
def test_doubtful_file_gets_a_message_with_the_cause(form, tmp_path):
    text, *words = REFUSED[form]
    message = refusal(saved(tmp_path, text))
    assert [word for word in words if word not in message] == [], message


def test_a_text_between_spaces_keeps_its_own(tmp_path):
    data = loaded(saved(tmp_path, 'a b\n1.5 "red oak"\nNA "ash, grey"\n2 "red oak"\n'), y="a")
    assert data.y.tolist() == [1.5, 2]
    data = loaded(saved(tmp_path, 'a b\n1.5 "red oak"\n3 "ash, grey"\n2 "red oak"\n'))
    assert labels(data) == ["red oak", "ash, grey", "red oak"]


def test_spaces_inside_cells_part_nothing(tmp_path):
    data = loaded(saved(tmp_path, "mass (kg);length (m)\n5 kg;3 m\n7 kg;4 m\n"))
    assert (data.x.tolist(), data.y.tolist()) == ([[5], [7]], [3, 4])
    data = loaded(saved(tmp_path, "1970-01-02 12:00,5.5\n1970-01-03 06:00,7.5\n1970-01-04 00:00,6.5\n"))
    assert (data.x.tolist(), data.y.tolist()) == ([[1.5], [2.25], [3]], [5.5, 7.5, 6.5])


def test_row_names_are_an_id_however_few(tmp_path):
    data = loaded(saved(tmp_path, '"hp" "mpg"\n"Mazda RX4" 110 21\n"Fiat 128" 66 32.4\n'))
    assert (names(data), data.x.tolist(), data.y.tolist()) == (["hp"], [[110], [66]], [21, 32.4])
    assert "left out column 1 (a row id)" in data.notes


@pytest.mark.parametrize(
    ("text", "mark", "values"),
    [
        ('a,b\n"1,250",1\n"3,500",2\n', ",", [1.25, 3.5]),
        ('a,b\n"1,250",1\n"3,500",2\n', ".", [1250, 3500]),
        ("a;b\n950;1\n3.500;2\n", ",", [950, 3500]),
        ("a;b\n950;1\n3.500;2\n", ".", [950, 3.5]),
        ("a\tb\n1.250\t1\n3.500\t2\n", ",", [1250, 3500]),
        (lines([["a", "b"], *([f"1.{n}", n] for n in range(100, 140))], "\t"), ",", list(range(1100, 1140))),
    ],
)
def test_decimal_says_which_mark_it_is(text, mark, values, tmp_path):
    assert loaded(saved(tmp_path, text), decimal=mark).x[:, 0].tolist() == values


def test_a_number_that_belies_the_decimal_mark_is_refused(tmp_path):
    assert "Row 2, column 'size': '1.5' is not a number" in refusal(saved(tmp_path, CLEAN), decimal=",")


def test_a_stray_quote_swallows_no_rows(tmp_path):
    text = CLEAN.replace("950,ash", '950,"ash').replace("2325,ash", '2325,"ash')
    assert "Row 3 cannot be read" in refusal(saved(tmp_path, text))


def test_a_cell_of_two_lines_is_one_row(tmp_path):
    text = CLEAN.replace("1200,oak", '1200,"red\r\noak"')
    assert labels(loaded(saved(tmp_path, text)))[:2] == ["red oak", "ash"]
    assert "Row 4, column 'size'" in refusal(saved(tmp_path, text.replace("3.5", "big")))


def test_codes_read_as_text_keep_their_zeros(tmp_path):
    codes = [f"{number:04}" for number in range(25)] * 2
    path = saved(tmp_path, lines([["code", "b"], *zip(codes, range(50), strict=True)]))
    assert "holds text such as '0000'" in refusal(
        path, x=["b"], y="code", as_text=("code",), task="regression"
    )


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


def test_a_row_of_gaps_is_counted_and_an_empty_line_is_not(tmp_path):
    rows = lines([index / 8, index / 4] for index in range(40))
    data = loaded(saved(tmp_path, f"a,b\n{rows}NA,NA\n\n{rows}"))
    assert (len(data), data.dropped) == (80, 1)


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


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman"])
def test_other_encodings_must_be_named(encoding, tmp_path):
    path = saved(tmp_path, CLEAN.replace("oak", "chêne"), encoding=encoding)
    assert "--encoding" in refusal(path)
    assert loaded(path, encoding=encoding).classes == ("ash", "chêne")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("start", ["\ufeff", "\ufeffsep=,\n", ""])
def test_unicode_needs_no_name(encoding, start, tmp_path):
    text = CLEAN.replace("oak", "上")  # one of its two bytes in UTF-16 is that of a line's end
    path = saved(tmp_path, (start + text).replace("\n", "\r\n"), "windows.csv", encoding)
    assert_same(loaded(path), loaded(saved(tmp_path, text)))
    assert_same(loaded(path, encoding=encoding), loaded(path))


def test_a_wrong_encoding_is_named(tmp_path):
    assert "not cp1252 text" in refusal(saved(tmp_path, CLEAN, encoding="utf-16"), encoding="cp1252")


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
