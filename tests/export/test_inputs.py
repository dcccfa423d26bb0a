"""No output replaces an input or another output, under any name, even by force."""

import os
import shutil
import sys
from pathlib import Path

import matplotlib
import pytest
from export_support import TINY, names_here
from pseudo import write_catalogue

import splitviz

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
TABLE = "a,b\n1,1.5\n2,1.1\n3,7.2\n4,8.4\n"
SCENE = "from splitviz.api import scene_named\nclass Mine(scene_named('1d')): pass\n"
FONT = Path(matplotlib.get_data_path(), "fonts/ttf/cmss10.ttf")


@pytest.fixture
def refusal(run):
    """Render by force, and check that nothing changed. Returns the message."""

    def contents():
        return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}

    def refusal(scene, *arguments):
        before = contents()
        status, out, error = run("render", scene, *TINY, "-o", "first.pdf", *arguments, "--force")
        assert (status, out, contents()) == (2, "", before)
        assert len(error.splitlines()) == 1 and "--force" not in error
        return error

    return refusal


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize("name", ["table.csv", "mine.ttf", "mine.py"])
def test_an_input_is_not_replaced_through_a_link(refusal, monkeypatch, link, name):
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("table.csv").write_text(TABLE)
    Path("mine.py").write_text(SCENE)
    shutil.copyfile(FONT, "mine.ttf")
    link(name, "a.png")
    error = refusal("mine.py", "--data", "table.csv", "--font", "mine.ttf", "-o", "a.png")
    assert f"Writing a.png would replace an input ({Path(name).absolute()})" in error


@pytest.mark.parametrize(
    ("data", "arguments"),
    [
        ("a.html", "-o a.html"),
        ("a.html", "-o folder/../a.html"),
        ("a.html", "-o here/a.html"),
        ("a.html", "-o ~/a.html"),
        ("a.vtt", "-o a.mp4 --subtitles"),
        ("a-02.svg", "-o a.svg --each-step"),
    ],
)
def test_the_data_is_not_replaced_under_any_spelling(refusal, monkeypatch, tmp_path, data, arguments):
    monkeypatch.setenv("HOME", str(tmp_path))
    Path("folder").mkdir()
    Path("here").symlink_to(".")
    Path(data).write_text(TABLE)
    assert "would replace an input" in refusal("1d", "--data", data, *arguments.split())


def test_a_file_redirected_to_standard_input_is_an_input(refusal, run, monkeypatch):
    Path("a.svg").write_text(TABLE)
    with Path("a.svg").open() as table:
        monkeypatch.setattr(sys, "stdin", table)
        assert "(standard input)" in refusal("1d", "--data", "-", "-o", "a.svg")
        table.seek(0)
        assert run("render", "1d", *TINY, "--data", "-", "-o", "b.svg")[:2] == (0, "b.svg\n")


def test_python_remembers_where_the_data_was(monkeypatch):
    Path("elsewhere").mkdir()
    Path("a.svg").write_text(TABLE)
    clip = splitviz.clip("1d", data="a.svg", size="160x90")
    monkeypatch.chdir("elsewhere")
    with pytest.raises(splitviz.InputError, match="would replace an input"):
        clip.save("../a.svg", force=True, theme="dark")
    assert Path("../a.svg").read_text() == TABLE
    assert clip.save("a.svg").read_text().startswith("<?xml")


def test_a_catalogue_is_an_input(refusal):
    Path("a.mp4").symlink_to(write_catalogue("de.po", "de", {}))
    assert "would replace an input" in refusal("1d", "--language", "de.po", "-o", "a.mp4")


def test_a_font_given_to_save_is_an_input():
    shutil.copyfile(FONT, "mine.ttf")
    Path("a.png").symlink_to("mine.ttf")
    with pytest.raises(splitviz.InputError, match="would replace an input"):
        splitviz.clip("1d").save("a.png", font="mine.ttf", force=True)
    assert Path("mine.ttf").read_bytes() == FONT.read_bytes()


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_two_outputs_may_not_be_one_file(refusal, link):
    Path("a.png").touch()
    link("a.png", "b.svg")
    assert "a.png and b.svg are the same file" in refusal("1d", "-o", "a.png", "-o", "b.svg")


def test_two_outputs_may_not_become_one_file(refusal):
    Path("here").symlink_to(".")
    assert "are the same file" in refusal("1d", "-o", "a.png", "-o", "here/a.png")


def test_a_link_to_an_earlier_output_is_written_through():
    clip = splitviz.clip("1d", size="160x90")
    light = clip.save("a.png").read_bytes()
    Path("b.png").symlink_to("a.png")
    clip.save("b.png", theme="dark")
    assert Path("b.png").is_symlink() and Path("a.png").read_bytes() != light
    assert names_here() == ["a.png", "b.png"]
