"""Nothing is lost: not to an overwrite, a signal, a full disk or a dead encoder."""

import errno
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import pptx
import pytest
from export_support import KINDS, SPLITVIZ, TINY, Swatches, names_here, write
from PIL import Image

import splitviz
from splitviz.export import files
from splitviz.export.delivery import Delivery
from splitviz.export.programme import Programme
from splitviz.export.save import save

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and /dev/full")


def edit_notes(path):
    deck = pptx.Presentation(path)
    deck.slides[0].notes_slide.notes_text_frame.text = "Ask the class."
    deck.save(path)


def add_to_archive(path):
    with ZipFile(path, "a") as archive:  # which keeps the archive's comment
        archive.writestr("extra.xml", "<a/>")


def append(path):
    path.write_bytes(path.read_bytes() + b"9 0 obj <</Type/Annot>> endobj\n")


def reword(path):
    path.write_bytes(path.read_bytes().replace(b"Now red", b"Now RED"))


def recolour(path):
    path.write_bytes(path.read_bytes().replace(b"#0072b2", b"#0072b3"))


def crop(path):
    with Image.open(path) as image:
        cropped = image.crop((0, 0, 50, 50))
    cropped.save(path)  # which keeps a GIF's comment


def start_afresh(path):
    path.write_text("my own")


@pytest.mark.parametrize(
    ("kind", "edit"),
    [
        *[("pptx", edit_notes), ("pptx", add_to_archive), ("pdf", append), ("pdf", start_afresh)],
        *[("html", reword), ("html", append), ("vtt", reword), ("vtt", append)],
        *[("mp4", start_afresh), ("mp4", append), ("gif", crop), ("png", crop), ("svg", recolour)],
    ],
)
def test_an_edited_file_is_replaced_only_by_force(kind, edit):
    path = write(kind)
    original = path.read_bytes()
    edit(path)
    edited = path.read_bytes()
    with pytest.raises(splitviz.InputError, match="--force"):
        write(kind)
    assert path.read_bytes() == edited
    assert write(kind, force=True).read_bytes() == original


@pytest.mark.parametrize("kind", KINDS)
def test_an_empty_file_is_replaced(kind):
    Path(f"a.{kind}").touch()
    assert write(kind).stat().st_size > 0


@pytest.mark.parametrize("kind", KINDS)
def test_an_untouched_copy_is_replaced_and_stays_private(kind, monkeypatch):
    Path("elsewhere").mkdir()
    original = Path(shutil.copyfile(write(kind), f"elsewhere/a.{kind}")).read_bytes()
    monkeypatch.chdir("elsewhere")
    Path(f"a.{kind}").chmod(0o600)
    mode = Path(f"a.{kind}").stat().st_mode
    path = write(kind, only="red")
    assert path.read_bytes() != original and path.stat().st_mode == mode


def test_an_edit_made_during_the_render_is_kept():
    path = write("html")

    @contextmanager
    def edit_meanwhile(_):
        yield lambda _: start_afresh(path)

    with pytest.raises(splitviz.InputError, match="--force"):
        save(Programme.of(splitviz.clip(Swatches, size="160x90").film), [path], Delivery(), edit_meanwhile)
    assert (path.read_text(), names_here()) == ("my own", ["a.html"])


@pytest.mark.parametrize(
    ("blocked", "arguments"),
    [
        *[(f"b.{kind}", ["-o", f"b.{kind}"]) for kind in ("mp4", "GIF", "pdf", "png", "svg")],
        ("a.vtt", ["--subtitles"]),
        ("b-02.png", ["-o", "b.png", "--each-step"]),
        ("b-06.png/", ["-o", "b.png", "--each-step"]),
    ],
)
def test_every_output_is_checked_before_any_is_written(run, blocked, arguments):
    Path(blocked).mkdir() if blocked.endswith("/") else start_afresh(Path(blocked))
    status, out, error = run("render", "1d", *TINY, "-o", "a.mp4", *arguments)
    assert (status, out, names_here()) == (2, "", [Path(blocked).name])
    assert Path(blocked).name in error


def hold_open(path, monkeypatch, code=errno.EACCES):
    """As a program on Windows does: the file's permissions allow writing, yet opening it to write fails."""
    really_open = Path.open

    def open_unless_held(opened, mode="r", *arguments, **options):
        if opened == path and mode != "rb":
            raise OSError(code, os.strerror(code))
        return really_open(opened, mode, *arguments, **options)

    monkeypatch.setattr(Path, "open", open_unless_held)


@pytest.mark.parametrize(("code", "force"), [(errno.EACCES, []), (errno.EBUSY, ["--force"])])
def test_a_file_held_open_is_refused_before_rendering(run, monkeypatch, code, force):
    path = write("png")
    before = path.read_bytes(), path.stat().st_mtime_ns
    hold_open(path, monkeypatch, code)
    status, out, error = run("render", "1d", *TINY, "-o", "first.svg", "-o", path, *force)
    assert (status, out, names_here()) == (2, "", ["a.png"])
    assert "a.png is locked. Close it in the program that has it open" in error
    assert (path.read_bytes(), path.stat().st_mtime_ns) == before


def test_a_file_that_a_player_holds_is_refused_before_rendering(run, monkeypatch):
    """On Windows it may be opened to write, yet cannot be renamed or replaced."""

    def refuse(*_):
        raise PermissionError(errno.EACCES, "The file is being used by another process")

    path = write("png")
    monkeypatch.setattr(Path, "rename", refuse)
    status, out, error = run("render", "1d", *TINY, "-o", "first.svg", "-o", path)
    assert (status, out, names_here()) == (2, "", ["a.png"]) and "a.png is locked" in error


@pytest.mark.parametrize(
    ("name", "reserved"),
    [("Week 1: trees.mp4", "':'"), ("Why?.png", "'?'"), ("AUX.pdf", "'AUX'"), ("nul.1.mp4", "'nul'")],
)
def test_a_name_that_windows_reserves_is_refused_there(name, reserved, monkeypatch):
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))
    with pytest.raises(splitviz.InputError, match=re.escape(f"Windows reserves {reserved}")):
        files.check_writable(Path(name), force=True)
    for allowed in ("concept.mp4", "a.con.mp4", "Week 1, trees.mp4"):
        files.check_writable(Path(allowed), force=False)


def test_checking_a_file_does_not_alter_it():
    path = write("png")
    os.utime(path, (0, 0))
    before = path.read_bytes()
    files.check_writable(path, force=True)
    assert (path.read_bytes(), path.stat().st_mtime, names_here()) == (before, 0, ["a.png"])


def encoder_of(process):
    """Wait until the render's own ffmpeg has been given frames."""
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    while process.poll() is None:
        if any(path.suffix in (".h264", ".gif") for path in Path("scratch").rglob("*")):
            for child in children.read_text().split():
                return int(child)
        time.sleep(0.02)
    pytest.fail(process.stderr.read())


@on_linux
@pytest.mark.parametrize(
    ("name", "target", "sent", "status", "message"),
    [
        ("a.mp4", "render", "SIGINT", 130, "interrupted"),
        ("a.gif", "render", "SIGTERM", 130, "interrupted"),
        ("a.mp4", "encoder", "SIGKILL", 1, "the encoder was stopped"),
    ],
)
def test_a_stopped_render_leaves_nothing_behind(name, target, sent, status, message, tmp_path):
    start_afresh(Path(name))
    Path("scratch").mkdir()
    alone = ["--jobs", "1", "-o", name, "--force"]  # so that its one child is the encoder
    with subprocess.Popen(
        [*SPLITVIZ, "render", "1d", "--size", "320x180", "--speed", "0.05", *alone],
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"TMPDIR": str(tmp_path / "scratch")},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background shell ignores it
    ) as process:
        encoder = encoder_of(process)
        os.kill(encoder if target == "encoder" else process.pid, getattr(signal, sent))
        error = process.stderr.read()
    assert process.returncode == status and message in error and len(error.splitlines()) == 1
    assert not Path(f"/proc/{encoder}").exists()
    assert (Path(name).read_text(), names_here()) == ("my own", [name, "scratch"])
    assert not list(Path("scratch").iterdir())


@on_linux
@pytest.mark.parametrize("kind", ["mp4", "gif", "pptx", "html", "pdf", "png", "svg"])
def test_a_full_disk_is_named_and_costs_nothing(run, kind, monkeypatch):
    """The temporary name leads to the device on which every write finds no space."""
    start_afresh(path := Path(f"a.{kind}"))
    draft = Path("draft").absolute()
    draft.symlink_to("/dev/full")
    names = iter([Path("probe"), draft])
    monkeypatch.setattr(files, "_draft_name", lambda _: next(names))
    monkeypatch.setattr(files.shutil, "copymode", lambda *_: pytest.fail("the write was taken to be good"))
    status, out, error = run("render", "1d", *TINY, "--only", "best", "-o", path, "--force")
    assert (status, out) == (1, "") and f"Could not write {path}: the disk is full" in error
    assert (path.read_text(), names_here()) == ("my own", [path.name])


def test_a_missing_encoder_is_named(run, monkeypatch, tmp_path):
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", str(tmp_path / "absent"))
    status, _, error = run("render", "1d", *TINY, "-o", "a.mp4")
    assert (status, names_here()) == (1, []) and "IMAGEIO_FFMPEG_EXE" in error
