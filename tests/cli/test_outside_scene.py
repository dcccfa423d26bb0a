"""The scene that docs/writing-a-scene.md builds, and what a mistake in it looks like."""

import json
import re
import runpy
import sys
from pathlib import Path

import pytest
from checks import assert_clean_text, assert_frames_are_pure
from export_support import DOCS, TINY, chapters, names_here

import splitviz

EXAMPLE = re.search(r"```python\n(.*?)```", (DOCS / "writing-a-scene.md").read_text("utf-8"), re.DOTALL)[1]


@pytest.fixture(autouse=True)
def example(in_scratch_folder, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("my_scene.py").write_text(EXAMPLE)


def test_it_renders_explains_and_has_its_own_options(run):
    status, out, _ = run("render", "my_scene.py", *TINY, "--max-depth", "1")
    assert (status, out) == (0, f"{Path('output/my_scene.mp4')}\n")
    assert [title.split(":")[0] for *_, title in chapters(out.strip())] == ["Data", "Depth 0", "Depth 1"]
    steps = json.loads(run("explain", "my_scene.py", "--json", "--pace", "4")[1])["steps"]
    assert steps[1]["end"] - steps[1]["start"] == pytest.approx(5.5)
    assert "seconds that a bar takes to grow" in run("render", "my_scene.py", "--help")[1]
    assert names_here() == ["my_scene.py", "output"]


def test_it_meets_the_checks_of_a_built_in_scene():
    clip = splitviz.clip(runpy.run_path("my_scene.py")["Levels"])
    assert len(EXAMPLE.splitlines()) <= 45
    assert_clean_text(clip)
    assert_frames_are_pure(clip)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("def steps(self):", "def steps(self)", "SyntaxError"),
        ("import Bar,", "import Bars,", "ImportError"),
        ("self.tree.depth + 1", "self.tree.depth / 0", "ZeroDivisionError"),
        ("scatter.draw_axes(pen)", "scatter.draw_axes(pencil)", "NameError"),
        ("scatter.draw_axes(pen)", "open('absent.txt')", "FileNotFoundError"),
        ('now.progress("data")', 'now.progress("dat")', "This clip has no step 'dat'. Did you mean 'data'"),
    ],
)
def test_a_fault_is_reported_with_its_line(run, right, wrong, message):
    Path("my_scene.py").write_text(EXAMPLE.replace(right, wrong))
    line = EXAMPLE[: EXAMPLE.index(right)].count("\n") + 1
    status, _, error = run("render", "my_scene.py", *TINY, "-o", "a.mp4")
    assert (status, names_here()) == (2, ["my_scene.py"])
    assert error.startswith(f"splitviz: my_scene.py, line {line}: {message}") and len(error.splitlines()) == 1


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "it has none"),
        (EXAMPLE + "class A(Levels): pass\nclass B(Levels): pass", "it has A and B"),
        (EXAMPLE.replace("question =", "title ="), "must define question"),
        (EXAMPLE.replace("def painter", "def draw"), "must define painter"),
        (EXAMPLE.replace("{rows}", "{row}"), "no placeholder {row}"),
    ],
    ids=range(5),
)
def test_an_incomplete_scene_is_told_what_it_lacks(run, source, message):
    Path("my_scene.py").write_text(source)
    status, _, error = run("explain", "my_scene.py")
    assert status == 2 and message in error


def with_field(name):
    Path("my_scene.py").write_text(
        f"{EXAMPLE}\nclass Mine(Levels):\n    {name}: int = 1\n"
        f"    def facts(self, brief): return {{'mine': self.{name}}}"
    )


@pytest.mark.parametrize(
    "name", ["ctx", "name", "self", "values", "output", "version", "h", "Big", "input_0"]
)
def test_an_option_may_have_any_free_name(run, name):
    with_field(name)
    status, out, _ = run("explain", "my_scene.py", "--json", f"--{name.replace('_', '-')}", "7")
    assert (status, json.loads(out)["mine"]) == (0, 7)


@pytest.mark.parametrize(
    ("command", "name"), [("explain", "help"), ("explain", "json"), ("render", "output"), ("preview", "fps")]
)
def test_an_option_may_not_hide_another(run, command, name):
    with_field(name)
    message = f"splitviz: my_scene.py: there is already an option --{name}. Rename the field {name}.\n"
    assert run(command, "my_scene.py") == (2, "", message)


def test_a_faulty_option_is_blamed_on_the_file(run):
    Path("my_scene.py").write_text(EXAMPLE.replace('"seconds that a bar takes to grow"', "None"))
    status, _, error = run("render", "my_scene.py", "--help")
    assert status == 2 and error.startswith("splitviz: my_scene.py: TypeError")


def test_bad_input_is_not_blamed_on_the_file(run):
    assert run("explain", "my_scene.py", "--data", "absent.csv")[2].startswith("splitviz: There is no file")
    assert "Cannot read absent.py" in run("render", "absent.py")[2]


def test_every_exported_name_can_be_imported():
    assert [getattr(splitviz, name) for name in splitviz.__all__].count(None) == 0
