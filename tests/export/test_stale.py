"""Numbered stills that an earlier run left are named, and never deleted."""

import shutil
import warnings
from pathlib import Path

import pytest
from export_support import TINY, Swatches, names_here
from PIL import Image

import splitviz

STALE = "Stale stills from an earlier run were kept: "
DOUBTFUL = "Perhaps stale, but edited or not written by splitviz: "


def notes_after(name, **options):
    with warnings.catch_warnings(record=True) as heard:
        warnings.simplefilter("always")
        splitviz.clip(Swatches, size="160x90").save(name, each_step=True, **options)
    return [str(warning.message) for warning in heard]


def test_the_summary_names_them(run):
    stills = ("render", "1d", *TINY, "-o", "fig.png", "-o", "fig.svg", "--each-step", "--only", "best")
    assert len(run(*stills, "--only", "scan", "--only", "result")[2].splitlines()) == 1
    before = names_here()
    status, out, error = run(*stills)
    assert (status, out.split(), names_here()) == (0, ["fig-01.png", "fig-01.svg"], before)
    assert error.splitlines()[1:] == [f"{STALE}fig-02.png, fig-03.png.", f"{STALE}fig-02.svg, fig-03.svg."]


def test_python_warns_at_the_callers_line_and_returns_what_it_wrote():
    Path("figures").mkdir()
    clip = splitviz.clip(Swatches, size="160x90")
    first, _, last = clip.save("figures/a.png", each_step=True)
    with pytest.warns(UserWarning, match=last.name) as heard:
        assert clip.save("figures/a.png", each_step=True, only="red") == [first]
    assert heard[0].filename == __file__


def test_any_width_counts_and_a_name_is_only_text():
    assert notes_after("f[a].+.png") == []
    for name in ("f[a].+-001.png", "f[a].+-7.png", "fa.+-04.png", "f[a]xx-04.png", "f[a].+-04.svg"):
        shutil.copyfile("f[a].+-01.png", name)
    assert notes_after("f[a].+.png") == [f"{STALE}f[a].+-7.png, f[a].+-001.png."]


def test_a_lecturers_own_pictures_are_not_called_stale():
    for name in ("fig-09.png", "fig-2024.png", "fig-1.png", "fig-final.png"):
        Image.new("RGB", (4, 4)).save(name)
    Path("fig-04.png").mkdir()
    assert notes_after("fig.png") == []


def test_an_edited_still_is_named_apart():
    notes_after("fig.png")
    Path("fig-08.png").write_bytes(Path("fig-03.png").read_bytes() + b"edit")
    Image.new("RGB", (4, 4)).save("fig-02.png")  # as an editor leaves it, without the stamp
    assert notes_after("fig.png", only="red") == [
        f"{STALE}fig-03.png.",
        f"{DOUBTFUL}fig-02.png, fig-08.png.",
    ]


def test_an_input_is_not_called_stale(run):
    Path("a-02.svg").write_text("a,b\n1,1.5\n2,1.1\n3,7.2\n4,8.4\n")
    arguments = ("--data", "a-02.svg", "--only", "best", "-o", "a.svg", "--each-step")
    status, _, error = run("render", "1d", *TINY, *arguments)
    assert status == 0 and "a-02.svg" not in error


def test_subtitles_left_beside_a_new_video_are_named_and_kept(run):
    render = ["render", "1d", "--size", "160x90", "--fps", 1, "--only", "data", "-o", "k.mp4"]
    assert "k.vtt" not in run(*render, "--subtitles")[2]
    before = Path("k.vtt").read_bytes()
    assert "k.vtt is from an earlier run" in run(*render)[2]
    assert Path("k.vtt").read_bytes() == before
    assert "k.vtt" not in run(*render, "--subtitles")[2]
