"""A theme file colours every output, and its logo has a place of its own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import matplotlib
import numpy as np
import pytest
from checks import decode
from export_support import Swatches
from PIL import Image

import splitviz
from splitviz.lecture.assemble import Lecture
from splitviz.lesson.projector import Projector
from splitviz.stage.geometry import Box
from splitviz.stage.marks import Label
from splitviz.stage.theme import THEMES

EXAMPLE = Path(__file__).parents[2] / "docs/examples/theme.toml"
FONTS = Path(matplotlib.get_data_path(), "fonts/ttf")
NAVY, PINK = (0, 33, 71), (250, 20, 200)


@pytest.fixture
def theme():
    Path("house").mkdir()
    Image.new("RGB", (400, 100), PINK).save("house/logo.png")
    shutil.copyfile(FONTS / "DejaVuSerif.ttf", "house/face.ttf")
    path = Path("house/theme.toml")
    path.write_text('version = 1\nbackground = "#002147"\nlogo = "logo.png"\nfont = "face.ttf"\n')
    return path


def test_the_example_is_used_as_it_is_written():
    film = splitviz.clip("predict", theme=EXAMPLE).film
    assert film.scene.dataset.classes[2] == "Gentoo"
    assert film.theme.groups[:4] == ("#00629B", "#B3261E", "#A66A00", "#2E7D32")
    assert (film.theme.background, film.theme.text, film.theme.best) == ("#FAF6EE", "#14213D", "#7A3E9D")
    assert film.typeface.families[0] == "DejaVu Serif"
    other = splitviz.clip("gini", theme=EXAMPLE, font="DejaVu Sans Mono").film
    assert other.typeface.families[0] == "DejaVu Sans Mono"


@pytest.mark.parametrize("kind", ["png", "gif", "mp4"])
def test_ground_and_logo_are_in_every_frame(theme, kind):
    clip = splitviz.clip("gini", theme=theme, size="320x180", fps=2, speed=25)
    os.chdir("house")
    frames = decode(clip.save(f"a.{kind}", title="Mine"))
    assert len(frames) >= (1 if kind == "png" else 4)
    for frame in frames:
        assert np.allclose(frame[90, 2], NAVY, atol=8) and np.allclose(frame[9, 290], PINK, atol=16)


@pytest.mark.parametrize("size", [(1920, 1080), (540, 1080)])
@pytest.mark.parametrize("title", ["", None, "A title that is so long that it must go on and on " * 2])
@pytest.mark.parametrize("scene", ["grow", "predict"])
def test_nothing_touches_the_logo(theme, scene, title, size):
    film = splitviz.clip(scene, theme=theme, title=title, font="DejaVu Sans").film
    marks = Projector(film, size).marks(film.timeline.end)
    (logo,) = (mark for mark in marks if mark.role == "logo")
    assert logo.box.width == pytest.approx(4 * logo.box.height)
    for mark in marks:
        box = mark.bounds()
        if isinstance(mark, Label) and not mark.upright:
            box = Box(mark.x, mark.y - mark.size, mark.x + mark.width, mark.y + mark.size / 4)
        assert mark is logo or not box.overlaps(logo.box), mark


def test_a_restyled_film_shares_its_script_and_leaves_the_first_alone():
    film = splitviz.clip("gini").film
    other = film.restyled(THEMES["dark"], title="")
    assert other.script is film.script and (other.title, other.theme) == ("", THEMES["dark"])
    assert (film.title, film.theme) == (film.question, THEMES["light"])


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", "The version is missing"),
        ("version = 2", "reads version = 1, not 2"),
        ("version = 1\ncolors = []", "Did you mean 'colours'"),
        ("version = 1\ntext = #123456", "go in quotes"),
        ('version = 1\ntext = "navy"', 'Did you mean "#000080"?'),
        ('version = 1\ntext = "002147"', 'Did you mean "#002147"?'),
        ('version = 1\ncolours = "#002147"', "takes a list"),
        ('version = 1\ncolours = ["#C00", "#C80404"]', "look alike"),
        ('version = 1\n[classes]\n0 = "#C00"\n1 = "#C00"', "'0' (#CC0000) and '1' (#CC0000) look alike"),
        ('version = 1\nclasses = ["#C00"]', "goes in colours"),
        ('version = 1\n[classes]\nlogo = "a.png"', "Move it above [classes]"),
        ('version = 1\nlogo = "a.png"', "start from the theme file's folder"),
        ('version = 1\nlogo = "t.toml"', "not a PNG or JPEG"),
        ('version = 1\nfont = "DejaVu Serf"', "t.toml: font 'DejaVu Serf' is not installed. Did you mean"),
    ],
)
def test_a_bad_file_is_refused_in_one_line(run, content, said):
    Path("t.toml").write_text(content)
    status, _, error = run("render", "gini", "--theme", "t.toml", "-o", "a.png")
    assert (status, len(error.splitlines())) == (2, 1) and said in error and "t.toml: " in error


def test_a_misspelt_name_gets_a_suggestion(run):
    assert "--theme cannot be 'drak'. Did you mean 'dark'?" in run("explain", "gini", "--theme", "drak")[2]


@pytest.mark.parametrize("name", ["theme.toml", "logo.png", "face.ttf"])
def test_its_files_are_never_replaced_and_a_change_misses_the_cache(theme, name):
    def keys():
        return {part.key for part in Lecture(Path("talk.toml"), {}).programme.parts}

    os.link(source := Path("house", name), "a.png")
    with pytest.raises(splitviz.InputError, match="would replace an input"):
        splitviz.clip(Swatches, theme=theme).save("a.png", force=True)
    Path("talk.toml").write_text('version = 1\n[[clip]]\nscene = "gini"\ntheme = "house/theme.toml"')
    before = keys()
    assert keys() == before
    source.write_bytes(source.read_bytes() + b"\n")
    assert not keys() & before


def test_explaining_imports_no_matplotlib(theme):
    code = f"import sys, splitviz; splitviz.clip('gini', theme={str(theme)!r}).explain(); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "splitviz.stage.look" in modules and "matplotlib" not in modules
