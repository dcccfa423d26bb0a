"""The options that name, drop and read columns, wherever they are given; and `data -o`."""

import json
from pathlib import Path

import pytest
from export_support import names_here
from pseudo import write_catalogue

import splitviz
from splitviz.lecture.file import read_lecture

TABLE = "1.250;9;1;oak\n2.500;9;2;oak\n3.750;8;3;ash\n950;9;1;oak\n4.000;8;2;ash\n"
OPTIONS = {"names": "cost,leak,zone,kind", "drop": ["leak"], "as_text": ["zone"], "decimal": ","}


def test_the_command_line_python_and_a_lecture_agree(run):
    Path("t.csv").write_text(TABLE)
    flags = ["--names", OPTIONS["names"], "--drop", "leak", "--as-text", "zone", "--decimal", ","]
    facts = json.loads(run("explain", "grow", "--data", "t.csv", *flags, "--json")[1])
    assert facts == splitviz.clip("grow", data="t.csv", **OPTIONS).explain()
    assert (facts["tree"]["feature"], facts["tree"]["threshold"]) == ("cost", 3125)
    keys = "".join(f"{key} = {json.dumps(value)}\n" for key, value in OPTIONS.items())
    Path("l.toml").write_text(f'version = 1\n[[clip]]\nscene = "grow"\ndata = "t.csv"\n{keys}')
    assert facts == splitviz.clip("grow", **read_lecture(Path("l.toml"), {}).entries[0].own).explain()


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--decimal comma", "Choose from '.', ','"),
        ("--decimal , --names a,b", "4 columns, but --names names 2"),
        ("--decimal , --drop 7", "no column '7'"),
    ],
)
def test_a_bad_option_gets_one_line(run, flags, words):
    Path("t.csv").write_text(TABLE)
    status, _, error = run("explain", "grow", "--data", "t.csv", *flags.split())
    assert (status, error.count("\n")) == (2, 1) and words in error


def test_a_numbered_column_is_named_in_the_clips_language():
    Path("t.csv").write_text(TABLE)
    write_catalogue(Path("de.po"), "de", {(None, "column {number}"): "Spalte {number}"})
    facts = splitviz.clip("grow", data="t.csv", decimal=",", language="de.po").explain()
    captions = " ".join(step["caption"] for step in facts["steps"])
    assert "Spalte 1" in captions and "column" not in captions
    assert facts["tree"]["feature"] == "column 1"


@pytest.mark.parametrize("name", ["t.csv", "t.TSV"])
def test_a_written_set_gives_the_same_tree(run, name):
    assert run("data", "loans", "--samples", "60", "-o", name) == (0, f"{name}\n", "")
    assert ("\t" in Path(name).read_text()) == (name == "t.TSV")
    expected = splitviz.clip("grow", data="loans", samples=60).explain()["tree"]
    assert splitviz.clip("grow", data=name).explain()["tree"] == expected


def test_a_written_set_replaces_only_its_like(run):
    assert run("data", "tennis", "-o", "t.csv")[0] == run("data", "tennis", "-o", "t.csv")[0] == 0
    tennis = Path("t.csv").read_text()
    status, _, error = run("data", "moons", "-o", "t.csv")
    assert (status, Path("t.csv").read_text()) == (2, tennis) and "--force" in error
    assert run("data", "moons", "-o", "t.csv", "--force")[0] == 0
    assert (Path("t.csv").read_text(), names_here()) == (run("data", "moons")[1], ["t.csv"])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("moons -o t.csv -o t.xlsx", ".csv or .tsv"),
        ("moons -o a/t.csv", "no folder"),
        ("mons -o t.csv", "'moons'"),
    ],
)
def test_a_set_that_cannot_be_written_leaves_no_file(run, arguments, words):
    status, _, error = run("data", *arguments.split())
    assert (status, names_here()) == (2, []) and words in error
