"""The help screens: whole, grouped, and true to the text that they were given."""

import os
import re
import subprocess
import sys
from importlib.util import spec_from_file_location
from pathlib import Path

import pytest
from export_support import SPLITVIZ

from splitviz.cli.scene_names import builtin_summary
from splitviz.export.delivery import Delivery
from splitviz.lesson.builtin import SCENES, scene_named
from splitviz.lesson.options import declared
from splitviz.lesson.presentation import Presentation

SCENE = """
from typing import Annotated, Literal
from splitviz import Option, TreeScene

class Mine(TreeScene):
    {text!r}
    question, default_data, steps, painter = "", "moons", None, None
    pace: Annotated[str, Option({text!r}, group={text!r})] = {text!r}
"""


@pytest.fixture(autouse=True)
def eighty_columns(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr(sys, "path", list(sys.path))


def words_by_panel(screen):
    panels = re.findall(r"╭─ (.*?) ─+╮\n(.*?)╰", screen, re.DOTALL)
    return {title: re.findall(r'[\w-]+|(?<=")[.,](?=")', body) for title, body in panels}


@pytest.mark.parametrize("scene", SCENES)
def test_every_flag_and_choice_is_whole_and_in_its_group(run, scene):
    status, screen, error = run("render", scene, "--help")
    assert (status, error) == (0, "")
    assert max(map(len, screen.splitlines())) <= 80
    assert "…" not in screen and "\x1b" not in screen and "<bool>" not in screen
    panels = words_by_panel(screen)
    for owner in (scene_named(scene), Presentation, Delivery):
        for each in declared(owner).values():
            if not each.option.python_only:
                assert {each.flag, *each.choices} <= set(panels[each.option.group])


@pytest.mark.parametrize("length", [10, 25, 26, 31, 42])
def test_long_names_are_whole_too(run, length):
    name, choice = "n" * (length - 2), "c" * length
    field = f"    {name}: Annotated[Literal['a', {choice!r}], Option('[b] ' * 30, group='Data')] = 'a'"
    Path("mine.py").write_text(SCENE.format(text="Mine") + field)
    words = run("render", "mine.py", "-h")[1].split()
    assert f"--{name}" in words and choice in words and words.count("[b]") == 30


@pytest.mark.parametrize(
    ("words", "usage"),
    [
        ("", "splitviz COMMAND"),
        ("-h render", "splitviz COMMAND"),
        ("preview -h", "splitviz preview SCENE"),
        ("render --fps 5 --help", "splitviz render SCENE"),
        ("explain gini --unknown -h --fps", "splitviz explain gini"),
        ("lecture -h", "splitviz lecture"),
        ("data -h", "splitviz data"),
        ("list -h", "splitviz list"),
    ],
)
def test_help_is_given_wherever_it_is_asked_for(run, words, usage):
    status, screen, error = run(*words.split())
    assert (status, error) == (0, "")
    assert f"Usage: {usage} " in screen and "<bool>" not in screen


def test_the_scenes_are_listed_as_their_docstrings_describe_them(run):
    screen = " ".join(run("render", "--help")[1].replace("│", "").split())
    for name in SCENES:
        assert f"{name} {scene_named(name).__doc__.strip().splitlines()[0]}" in screen
    assert "FILE.py" in screen


def test_a_scene_that_its_module_only_imports_is_described_too(monkeypatch):
    monkeypatch.setitem(SCENES, "borrowed", "absent:Borrowed")
    monkeypatch.setitem(sys.modules, "splitviz.scenes.absent", module := type(sys)("absent"))
    module.Borrowed = type("Borrowed", (), {"__doc__": "Lent.\n\nMore."})
    Path("absent.py").write_text("from elsewhere import Borrowed")
    module.__spec__ = spec_from_file_location("absent", "absent.py")
    assert builtin_summary("borrowed") == "Lent."


@pytest.mark.parametrize(
    "text",
    ["[red]a[/red]", "[/]", "[defaults]", ":smile:", "5%s%", r"a\[1]\[b]", "a\\", "{0}", "a\x1b[31m\x0cb"],
)
def test_a_scenes_own_text_is_neither_lost_nor_obeyed(run, text):
    Path("mine.py").write_text(SCENE.format(text=text))
    status, screen, _ = run("explain", "mine.py", "--help")
    shown = text.replace("\x1b", r"\x1b").replace("\x0c", r"\x0c")
    assert status == 0 and f"\n {shown} " in screen
    assert f"╭─ {shown} ─" in screen and f" {shown} (default: {shown})" in screen


@pytest.mark.skipif(sys.platform == "win32", reason="Windows forbids such names")
def test_a_files_name_is_neither_lost_nor_obeyed(run):
    Path("[red]%s\x1b[1m.py").write_text(SCENE.format(text="Mine"))
    screen = run("render", "[red]%s\x1b[1m.py", "--help")[1]
    assert r"render [red]%s\x1b[1m.py" in screen and r"output/[red]%s\x1b[1m.mp4" in screen
    assert "\x1b" not in screen


def test_help_without_rich_shows_no_markup():
    environment = os.environ | {"TYPER_USE_RICH": "0"}
    screen = subprocess.check_output([*SPLITVIZ, "lecture", "-h"], env=environment, text=True)
    assert "[defaults]" in screen and "[/]" not in screen


@pytest.mark.parametrize("words", ["--help", "--version", "render 1d --help", "data linear"])
def test_a_reader_that_has_left_is_no_failure(words):
    reader, writer = os.pipe()
    os.close(reader)
    ended = subprocess.run([*SPLITVIZ, *words.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ended.returncode, ended.stderr) == (0, b"")
