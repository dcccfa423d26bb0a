"""Stand-ins for what Windows does to redirected output, and for the files that its programs save."""

import os
import select
import subprocess
import sys
from pathlib import Path

import pytest
from export_support import SPLITVIZ, TINY, names_here

from splitviz.cli.main import main
from splitviz.cli.streams import prepare_streams
from splitviz.lecture.assemble import films_of
from splitviz.stage.look import look_named
from splitviz.text.catalogue import read_language
from splitviz.text.messages import message, written

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only there does epoll stand in for the pipe")
as_windows_saves = pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])  # Notepad, and PowerShell 5


def redirected(arguments, out="out.txt"):
    """As `splitviz … > out.txt 2> error.txt` starts on Windows. Returns the exit status."""
    with (
        open(out, "w", encoding="cp1252") as stdout,  # noqa: PTH123 (it may be a descriptor)
        Path("error.txt").open("w", encoding="cp1252") as stderr,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setattr(sys, "stdout", stdout)
        patch.setattr(sys, "stderr", stderr)
        prepare_streams()
        with sys.stdout, sys.stderr:
            return main(arguments)


@pytest.mark.parametrize(
    "command",
    [
        "list",
        "data tennis",
        "data tennis -o Дерево.csv",
        "explain 1d --samples 8 --label x=Длина",
        "explain 1d --samples 8 --label x=Длина --json",
        "explain 1d --data 木.csv",
        "script 1d --samples 8 --label x=Длина",
        "data --help",
    ],
)
def test_redirected_output_loses_no_letter(run, command):
    status = redirected(command.split())
    printed = [Path(name).read_text("utf-8") for name in ("out.txt", "error.txt")]
    assert (status, *printed) == run(*command.split())


def test_the_real_command_writes_utf_8_whatever_the_code_page():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*SPLITVIZ, "Дерево"], env=environment, capture_output=True, encoding="utf-8")
    assert "no command 'Дерево'" in done.stderr


@on_linux
@pytest.mark.parametrize(
    ("arguments", "files"),
    [
        (["--help"], []),
        (["data", "linear"], []),
        (["render", "1d", *TINY, "-o", "a.png", "-o", "b.png"], ["a.png", "b.png"]),
    ],
)
def test_a_pipe_that_breaks_with_einval_is_a_reader_that_left(arguments, files):
    with select.epoll() as gone:  # every write to it fails with EINVAL
        assert redirected(arguments, os.dup(gone.fileno())) == 0
    assert names_here() == [*files, "error.txt"] and "splitviz:" not in Path("error.txt").read_text("utf-8")


def saved(name, text, encoding):
    Path(name).write_text(text, encoding, newline="\r\n")
    return name


@as_windows_saves
def test_a_lecture_file(encoding):
    text = 'version = 1\n[[clip]]\nscene = "1d"\nsamples = 8\ntitle = """\nBäume"""\n'
    (film,) = films_of(Path(saved("week.toml", text, encoding)), {}).values()
    assert film.title == "Bäume"


@as_windows_saves
def test_a_theme_file(encoding):
    theme = saved("house.toml", '# Grün\nversion = 1\nbackground = "#002147"\n', encoding)
    assert look_named(theme).theme.background == "#002147"


@as_windows_saves
def test_a_catalogue(encoding):
    text = 'msgid ""\nmsgstr ""\n"Language: ru\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n\n'
    catalogue = saved("ru.po", f'{text}msgid "yes"\nmsgstr "да"\n', encoding)
    assert written(message("yes"), read_language(catalogue)) == "да"
