"""Nothing is lost: not to an overwrite, a signal, a full disk or a dead encoder."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

import pptx
import pytest
from export_support import SPLITVIZ, TINY, Swatches, names_here

import splitviz
from splitviz.export import files
from splitviz.export.delivery import Delivery
from splitviz.export.programme import Programme
from splitviz.export.save import save

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and /dev/full")


def write(kind, **options):
    clip = splitviz.clip(Swatches, size="160x90", fps=2)
    clip.save(f"a.{kind}".replace("vtt", "mp4"), subtitles=kind == "vtt", **options)
    return Path(f"a.{kind}")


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


def start_afresh(path):
    path.write_text("my own")


@pytest.mark.parametrize(
    ("kind", "edit"),
    [
        *[("pptx", edit_notes), ("pptx", add_to_archive), ("pdf", append), ("pdf", start_afresh)],
        *[("html", reword), ("html", append), ("vtt", reword), ("vtt", append)],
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


@pytest.mark.parametrize("kind", ["pptx", "pdf", "html", "vtt"])
def test_an_untouched_copy_is_replaced_and_stays_private(kind, monkeypatch):
    Path("elsewhere").mkdir()
    original = Path(shutil.copyfile(write(kind), f"elsewhere/a.{kind}")).read_bytes()
    monkeypatch.chdir("elsewhere")
    Path(f"a.{kind}").chmod(0o600)
    path = write(kind, only="red")
    assert path.read_bytes() != original and path.stat().st_mode & 0o777 == 0o600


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
    [("b.pdf", ["-o", "b.pdf"]), ("a.vtt", ["--subtitles"]), ("b-06.png/", ["-o", "b.png", "--each-step"])],
)
def test_every_output_is_checked_before_any_is_written(run, blocked, arguments):
    Path(blocked).mkdir() if blocked.endswith("/") else start_afresh(Path(blocked))
    status, out, error = run("render", "1d", *TINY, "-o", "a.mp4", *arguments)
    assert (status, out, names_here()) == (2, "", [Path(blocked).name])
    assert Path(blocked).name in error


def encoder_of(process):
    """Wait until the render's own ffmpeg has been given frames."""
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    while process.poll() is None:
        if any(Path("scratch").rglob("*.mp4")) or any(Path().glob(".splitviz-*")):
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
    with subprocess.Popen(
        [*SPLITVIZ, "render", "1d", "--size", "320x180", "--speed", "0.05", "-o", name],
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
