"""How the words of a command line are read, and what is said of those that cannot be."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import pytest
from export_support import TINY, names_here

from splitviz import Option
from splitviz.cli.build import build_command
from splitviz.cli.flags import Flag, Operand, flags_of, values_of


@dataclass
class Options:
    title: Annotated[str | None, Option("")] = None
    only: Annotated[tuple[str, ...], Option("")] = ()
    draft: Annotated[bool, Option("")] = False
    loop: Annotated[bool, Option("")] = True


def read(*words):
    """What a command with an operand and each kind of flag is given."""
    flags = [*flags_of(Options), Flag(name="output", long="--output", short="-o", help="", metavar="PATH")]
    operand, calls = Operand("FILE", ""), []
    command = build_command("", flags, calls.append, operand)
    command.invoke(command.make_context("test", list(words)))
    [given] = calls
    return given[operand], values_of(flags, given)


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("", {}),
        ("--title -1", {"title": "-1"}),
        ("--title -", {"title": "-"}),
        ("--title --", {"title": "--"}),
        ("--title --unknown", {"title": "--unknown"}),
        ("--title=--draft", {"title": "--draft"}),
        ("--title=a=b", {"title": "a=b"}),
        ("--title=", {"title": ""}),
        ("--title a --title b", {"title": "b"}),
        ("--only a --only=b --only a", {"only": ["a", "b", "a"]}),
        ("--draft --no-loop --draft", {"draft": True, "loop": False}),
        ("-o a.gif", {"output": "a.gif"}),
        ("-oa=b.gif", {"output": "a=b.gif"}),
        ("-o=a.gif", {"output": "a.gif"}),
        ("-o -a.gif", {"output": "-a.gif"}),
    ],
)
def test_flags_are_read_before_or_after_the_operand(words, options):
    assert read("file", *words.split()) == read(*words.split(), "file") == ("file", options)


def test_two_dashes_end_the_flags():
    assert read("--draft", "--", "--title") == ("--title", {"draft": True})


@pytest.mark.parametrize(
    ("words", "problem", "command"),
    [
        ("explain 1d --title", "Argument --title: expected one argument", "explain 1d"),
        ("explain 1d --title --fps=5", "Argument --title: expected one argument", "explain 1d"),
        ("explain 1d --title -h", "Argument --title: expected one argument", "explain 1d"),
        ("render 1d -o", "Argument -o/--output: expected one argument", "render 1d"),
        ("explain 1d --json=1", "Argument --json: ignored explicit argument '1'", "explain 1d"),
        ("explain 1d -hx", "Argument -h/--help: ignored explicit argument 'x'", "explain 1d"),
        ("explain 1d a --fps 5 b", "Unrecognized arguments: a b", "explain 1d"),
        ("lecture a.toml b.toml", "Unrecognized arguments: b.toml", "lecture"),
        ("data --seed 1", "The following arguments are required: NAME", "data"),
        ("list --all", "Unrecognized arguments: --all", "list"),
    ],
)
def test_a_malformed_line_points_to_its_help(run, words, problem, command):
    assert run(*words.split()) == (2, "", f"splitviz: {problem}. See splitviz {command} --help.\n")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("render 1d -font serif", "There is no option -font here. Did you mean '--font'"),
        ("render 1d -theme dark", "There is no option -theme here. Did you mean '--theme'"),
        ("render 1d --outpt=a.gif", "There is no option --outpt here. Did you mean '--output'"),
        ("render 1d --sample 5", "There is no option --sample here. Did you mean '--samples'"),
        ("render --fps 5 1d", "Name a scene first, as in: splitviz render 1d."),
        ("render -absent.py", "Cannot read -absent.py"),
        ("--fps", "There is no command '--fps'."),
        ("--show-completion --fps", "No such option: --fps"),
    ],
)
def test_a_stray_flag_is_not_taken_for_another(run, words, message):
    status, out, error = run(*words.split())
    assert (status, out, names_here()) == (2, "", [])
    assert error.startswith(f"splitviz: {message}") and len(error.splitlines()) == 1


def test_a_lecture_is_written_where_it_is_told(run):
    Path("-a.toml").write_text('version = 1\n[[clip]]\nscene = "1d"\nonly = ["best"]\n')
    assert run("lecture", *TINY, "-o", "b.pdf", "--", "-a.toml")[:2] == (0, "b.pdf\n")
