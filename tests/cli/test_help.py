"""The help screens: whole, grouped, and true to the text that they were given."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from export_support import SPLITVIZ
from typer.main import get_command

from splitviz.cli.app import _app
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
    panels = re.findall(r"^(\S.*):\n((?:  .*\n)+)", screen, re.MULTILINE)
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
    words = re.split(r"[\s|;]+", run("render", "mine.py", "-h")[1])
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
    assert re.match(rf"Usage: {usage}\s", screen) and "<bool>" not in screen


@pytest.mark.parametrize("words", ["render --help", "list"])
def test_each_scene_has_one_line_under_its_topic(run, words):
    screen = run(*words.split())[1]
    assert max(map(len, screen.splitlines())) < 80
    for name, listing in SCENES.items():
        assert re.search(rf"(?i:{listing.topic}):\n(  .*\n)*  {name} +{re.escape(listing.gist)}\n", screen)


def test_a_scenes_own_help_starts_with_its_docstring(run):
    assert scene_named("grow").__doc__.splitlines()[0] in run("render", "grow", "--help")[1]


def test_the_first_screen_has_every_flag_and_fits_a_terminal(run):
    screen = run("--help")[1]
    assert len(screen.splitlines()) <= 26 and max(map(len, screen.splitlines())) < 80
    for parameter in get_command(_app(with_typers_flags=True)).params:
        assert all(spelling in screen for spelling in parameter.opts)


@pytest.mark.parametrize(
    "text",
    ["[red]a[/red]", "[/]", "[defaults]", ":smile:", "5%s%", r"a\[1]\[b]", "a\\", "{0}", "a\x1b[31m\x0cb"],
)
def test_a_scenes_own_text_is_neither_lost_nor_obeyed(run, text):
    Path("mine.py").write_text(SCENE.format(text=text))
    status, screen, _ = run("explain", "mine.py", "--help")
    shown = text.replace("\x1b", r"\x1b").replace("\x0c", r"\x0c")
    assert status == 0 and f"\n{shown}\n" in screen
    assert f"\n{shown}:\n" in screen and f" {shown} (default: {shown})" in screen


@pytest.mark.skipif(sys.platform == "win32", reason="Windows forbids such names")
def test_a_files_name_is_neither_lost_nor_obeyed(run):
    Path("[red]%s\x1b[1m.py").write_text(SCENE.format(text="Mine"))
    screen = run("render", "[red]%s\x1b[1m.py", "--help")[1]
    assert r"render [red]%s\x1b[1m.py" in screen and r"output/[red]%s\x1b[1m.mp4" in screen
    assert "\x1b" not in screen


@pytest.mark.parametrize("words", ["--help", "--version", "render 1d --help", "data linear"])
def test_a_reader_that_has_left_is_no_failure(words):
    reader, writer = os.pipe()
    os.close(reader)
    ended = subprocess.run([*SPLITVIZ, *words.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ended.returncode, ended.stderr) == (0, b"")
