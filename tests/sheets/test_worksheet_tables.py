"""Which table a worksheet is about, and what is refused."""

import json
from fractions import Fraction
from pathlib import Path

import pytest
from sheet_support import facts, printed
from toy_sheet import Toy

import splitviz
from splitviz.lesson import builtin
from splitviz.lesson.by_hand import ByHand

WITH_A_WORKSHEET = ["1d", "gini", "id3", "grow", "predict", "prune", "adaboost", "boost"]


def tables(scene=Toy, **options):
    return [sheet["table"]["rows"] for sheet in facts(scene, **options)["sheets"]]


def write_table(header, rows, name="own.csv"):
    Path(name).write_text("".join(f"{line}\n" for line in (header, *rows)), encoding="utf-8")
    return name


def test_the_seed_picks_a_friendly_table():
    assert tables(seed=1) == tables(seed=1) != tables(seed=2)
    for seed in range(20):
        assert sum(facts(Toy, seed=seed)["sheets"][0]["table"]["y"]) % 2 == 1


def test_variants_differ_and_more_of_them_change_none():
    five = tables(variants=5)
    assert len(set(map(repr, five))) == 5
    assert (five[:1], five[:3]) == (tables(), tables(variants=3))


def test_a_table_is_never_dealt_twice():
    class Few(Toy):
        def practice_table(self, random, rows):
            return super().practice_table(type(random)(type(random.bit_generator)(random.integers(3))), rows)

        def is_friendly(self):
            return True

    assert len(set(map(repr, tables(Few, variants=3)))) == 3
    with pytest.raises(splitviz.InputError, match="fewer --variants"):
        tables(Few, variants=4)


def test_samples_and_the_lessons_own_options_are_heeded():
    assert len(tables(samples=13)[0]) == 13
    prompts = [
        facts(Toy, **options)["sheets"][0]["exercises"][-1]["prompt"]
        for options in ({}, {"min_samples_leaf": 3})
    ]
    assert prompts == ["Why 2 rows a leaf?", "Why 3 rows a leaf?"]


def test_every_cell_is_printed_exactly():
    cells = [("0.001", "123456.75"), ("1200", "-0.5"), ("2.125", "20000000"), ("-7", "3"), ("0.1", "0")]
    sheet = printed(Toy, data=write_table("x,y", map(",".join, cells)))
    assert sheet.table.header == ["#", "x", "y"]
    read = [[Fraction(cell.replace("−", "-").replace(",", "")) for cell in row] for row in sheet.table.rows]
    assert read == [[number, *map(Fraction, row)] for number, row in enumerate(cells, 1)]
    assert Fraction(sheet.exercises[0].answer.replace(",", "")) == sum(row[2] for row in read) / 5


def test_json_has_the_values_as_numbers():
    sheet = facts(Toy, x=[[1], [2], [4]], y=[0.5, 3, 4.5], language="de")["sheets"][0]
    assert (sheet["table"]["x"], sheet["table"]["y"]) == ([[1], [2], [4]], [0.5, 3, 4.5])
    assert sheet["table"]["rows"][0] == ["1", "1", "0,5"]
    mean, _, highest, why = (exercise["answer"] for exercise in sheet["exercises"])
    assert (mean["kind"], mean["text"], mean["value"]) == ("number", "2,667", 8 / 3)
    assert (highest["right"], why["kind"]) == (["Quince"], "statement")


SMALL = "x,y", [f"{row},{row * row}.5" for row in range(6)]


@pytest.mark.parametrize(
    ("table", "options", "refusal"),
    [
        (("x,y", [f"{row % 7},{row}.5" for row in range(21)]), {}, "21 rows.*at most 20"),
        (
            ("a,b,c,d,e,f,g,y", [f"{row * row}.5," * 7 + f"{row}.1" for row in range(6)]),
            {},
            "7 features.*--x",
        ),
        (("x,z,y", ["1,2,3.5", "2,,4.5", "5,1,6.5"]), {}, "z has a gap.*--gaps drop"),
        (("x,y", ["2020-01-05,3.5", "2021-03-01,4.5", "2021-05-01,1.5"]), {}, "x holds dates"),
        (("x,y", ["0.30000000000000004,3.5", "2,4.5", "7,1.5"]), {}, "too many digits.*Round"),
        (SMALL, {"variants": 2}, "--variants applies to practice tables"),
        (SMALL, {"seed": 0}, "--seed applies to practice tables"),
        (SMALL, {"samples": 6}, "--samples applies to practice tables"),
        (None, {"x": "hours"}, "--x applies to a table of your own"),
        (None, {"samples": 15}, "from 6 to 14"),
        (None, {"criterion": "gini"}, "no option 'criterion'"),
        (None, {"paper": "a3"}, "--paper cannot be"),
    ],
)
def test_what_cannot_be_worked_is_refused_with_its_mend(table, options, refusal):
    with pytest.raises(splitviz.InputError, match=refusal):
        splitviz.worksheet(Toy, **options, **({"data": write_table(*table)} if table else {}))


def test_the_menu_lists_just_the_lessons_that_have_a_worksheet(run):
    by_hand = [name for name in builtin.SCENES if issubclass(builtin.scene_named(name), ByHand)]
    assert list(builtin.WITH_A_WORKSHEET) == by_hand == WITH_A_WORKSHEET
    for name in ("forest", "gin", "own.py"):
        status, _, error = run("worksheet", name)
        assert status == 2
        assert ", ".join(WITH_A_WORKSHEET) in error


def test_json_is_all_that_is_printed_and_writes_nothing_unasked(run):
    status, out, _ = run("worksheet", "id3", "--json", "--seed", 4)
    assert (status, json.loads(out), list(Path().iterdir())) == (0, facts("id3", seed=4), [])
    assert run("worksheet", "id3", "--json", "--seed", 4, "-o", "a.md")[1] == out
    assert Path("a-solutions.md").exists()


def write_lecture(text):
    Path("week.toml").write_text(f"version = 1\n{text}", encoding="utf-8")
    return "week.toml"


def test_a_lecture_keeps_what_suits_paper_and_says_what_does_not():
    write_table("hours,mark", [f"{hours},{mark}.5" for hours, mark in enumerate([3, 4, 2, 9, 8, 9])])
    lecture = write_lecture("""
        [defaults]
        language = "de"
        [[clip]]
        scene = "1d"
        data = "own.csv"
        title = "Marks"
        label = { hours = "Stunden" }
        [[clip]]
        scene = "forest"
        [[clip]]
        scene = "grow"
        data = "penguins"
        criterion = "entropy"
        max_depth = 12
        [[clip]]
        scene = "1d"
    """)
    worksheet = splitviz.worksheet(lecture)
    own, large, generated = worksheet.explain()["sheets"]
    assert (own["title"], own["table"]["header"][1], own["table"]["rows"][0][2]) == (
        "Marks",
        "Stunden",
        "3,5",
    )
    assert [sheet["practice"] for sheet in (own, large, generated)] == [False, True, True]
    assert "Entropie" in str(large)
    lines = worksheet.summary().split("\n")
    assert "too large; without its max_depth" in lines[1]
    assert lines[2].endswith("its own is generated")
    assert lines[3] == "left out, having no worksheet: forest"
    assert len(set(map(repr, tables(lecture, variants=2)))) == 6


@pytest.mark.parametrize(
    ("clip", "refusal"),
    [
        ('scene = "forest"', "No lesson of week.toml has a worksheet"),
        ('scene = "id3"\ny = "pay"', r"clip 1 \(id3\).*'pay'"),
    ],
)
def test_a_faulty_lecture_is_refused(clip, refusal):
    with pytest.raises(splitviz.InputError, match=refusal):
        splitviz.worksheet(write_lecture(f"[[clip]]\n{clip}"))
