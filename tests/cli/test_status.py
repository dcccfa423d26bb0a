"""The line that a terminal shows during a wait. A table that has not yet come is a wait of any length."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from export_support import SPLITVIZ, TINY
from rich.cells import cell_len

from splitviz.base import waits
from splitviz.base.waits import Wait
from splitviz.cli.status import line

on_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
TABLE = "a,b\n1,1.5\n2,1.1\n3,7.2\n4,8.4\n"
LECTURE = 'version = 1\n[defaults]\nonly = "best"\n[[clip]]\nscene = "1d"\ndata = "t.csv"\n'


def screen(written):
    """The lines that a terminal is left with, after it has obeyed every code."""
    rows, row, column = [""], 0, 0
    for piece in re.findall(r"\x1b\[[\d?]*\w|.", written.decode(), re.DOTALL):
        if piece == "\r":
            column = 0
        elif piece == "\n":
            row += 1
            rows.append("")
        elif piece == "\x1b[1A":
            row -= 1
        elif piece == "\x1b[2K":
            rows[row] = ""
        elif piece not in ("\x1b[?25l", "\x1b[?25h"):
            rows[row] = rows[row][:column].ljust(column) + piece + rows[row][column + 1 :]
            column += 1
    assert written.rfind(b"\x1b[?25h") >= written.rfind(b"\x1b[?25l"), "the cursor is left hidden"
    return "\n".join(rows).rstrip("\n").splitlines()


@contextmanager
def kept_waiting(*arguments):
    """Yields the process once its line has moved, and what it writes to the terminal, whole by the end."""
    ours, theirs = os.openpty()
    environment, written = os.environ | {"TERM": "xterm", "COLUMNS": "80"}, bytearray()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": theirs}
    with (
        subprocess.Popen([*SPLITVIZ, *arguments, "--data", "-"], env=environment, **pipes) as process,
        os.fdopen(ours, "rb", buffering=0) as terminal,
    ):
        os.close(theirs)
        while len(set(re.findall(rb"(.) \d+:\d\d reading standard input", written))) < 2:
            written += (chunk := terminal.read(4096))
            assert chunk, "it ended without a word of its wait"
        yield process, written
        with suppress(OSError):  # Linux's way to say that the other end has closed
            while chunk := terminal.read(4096):
                written += chunk
        process.output = process.stdout.read()


@on_posix
def test_a_wait_is_named_keeps_moving_and_is_wiped():
    with kept_waiting("render", "1d", *TINY, "-o", "[red]a.svg") as (process, written):
        process.stdin.write(TABLE.encode())
        process.stdin.close()
    assert (process.returncode, process.output) == (0, b"[red]a.svg\n")
    assert b"laying out" in written
    assert [text.partition(";")[0] for text in screen(written)] == ["1d: 4 rows"]


@on_posix
def test_a_refusal_is_all_that_is_left():
    with kept_waiting("explain", "1d") as (process, written):
        process.stdin.close()
    (left,) = screen(written)
    assert (process.returncode, process.output) == (2, b"") and left.startswith("splitviz: ")


@on_posix
def test_so_is_an_interruption():
    with kept_waiting("script", "1d") as (process, written):
        process.send_signal(signal.SIGINT)
    assert (process.returncode, process.output) == (130, b"")
    assert screen(written) == ["splitviz: interrupted. No unfinished file was kept."]


@pytest.mark.parametrize(("is_terminal", "kind"), [(False, "xterm"), (True, "dumb")])
def test_a_log_gets_none_of_it(run, monkeypatch, is_terminal, kind):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", kind)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    assert run("explain", "1d")[2] == ""


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("explain 1d --data t.csv", ["fitting 1d", "reading t.csv", "gathering the numbers"]),
        ("data moons", ["making the rows of moons"]),
        ("script a.toml", ["a.toml, clip 1 (1d): reading t.csv", "a.toml, clip 1 (1d): fitting"]),
        ("lecture a.toml --draft -o a.svg", ["a.toml, clip 1 (1d): laying out", "making a.svg"]),
        ("worksheet a.toml --json", ["a.toml, clip 1 (1d): setting the exercises"]),
    ],
)
def test_every_command_says_what_it_is_doing(run, monkeypatch, command, expected):
    Path("t.csv").write_text(TABLE)
    Path("a.toml").write_text(LECTURE)
    said, begin = [], Wait.__init__

    def noting(wait, *words):
        begin(wait, *words)
        said.append(line([*waits._UNDER_WAY.get([]), wait], wait.began, 200).split(maxsplit=2)[2])

    monkeypatch.setattr(Wait, "__init__", noting)
    assert run(*command.split())[0] == 0
    assert all(any(each.endswith(words) for each in said) for words in expected), said


def test_the_line_has_the_share_the_time_left_the_clip_and_the_innermost_wait():
    under_way = [Wait("", began=0), Wait("making a.mp4", done=0.25, began=5), Wait("laying out", "clip 2")]
    assert line(under_way, 65, 77) == "| 1:05 [###         ] 25%, 3:00 left  clip 2: laying out"


@pytest.mark.parametrize("width", [0, 5, 20, 21, 40])
def test_any_name_stays_on_one_line(width):
    shown = line([Wait(f"reading {'表' * 30}\x1b[1m\n.csv", began=0)], 0, width)
    assert cell_len(shown) <= width and shown.isprintable()
    assert width < 20 or shown.endswith(r"\n.csv")
