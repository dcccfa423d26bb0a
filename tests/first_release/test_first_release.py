"""What was written for 0.1.0 still opens. The files beside this one are from its manual: never edit them."""

import sys
import tomllib
from pathlib import Path

import pytest
from export_support import chapters

import splitviz
from splitviz.lecture.assemble import Lecture

HERE = Path(__file__).parent
SMALL = ("--size", "160x90", "--fps", "2", "--speed", "4")


@pytest.mark.parametrize("name", ["basics.toml", "course.toml"])
def test_an_example_lecture_opens_with_every_clip(name):
    asked = [each["scene"] for each in tomllib.loads((HERE / name).read_text("utf-8"))["clip"]]
    *lines, total = Lecture(HERE / name, {}).summary().splitlines()
    assert [line.split(":")[0] for line in lines] == [f"{n}. {scene}" for n, scene in enumerate(asked, 1)]
    assert total.startswith(f"{len(asked)} clips")


def test_the_manuals_lecture_renders_in_its_own_words(run):
    status, _, error = run("lecture", HERE / "week5.toml", *SMALL, "-o", "a.mp4", "--subtitles")
    assert status == 0, error
    titles = [title for *_, title in chapters("a.mp4")]
    assert len(titles) == 3 and "Wo soll der Baum teilen?" in titles[1]
    subtitles = " ".join(Path("a.vtt").read_text("utf-8").split())
    assert "Die beste Frage ist Flossenlänge (mm) ≤ 206.5." in subtitles


def test_the_manuals_scene_renders(run, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    options = ("--pace", 2, "--max-depth", 1, "-o", "a.mp4")
    status, _, error = run("render", HERE / "my_scene.py", *SMALL, *options)
    assert status == 0, error
    assert [title.split(":")[0] for *_, title in chapters("a.mp4")] == ["Data", "Depth 0", "Depth 1"]


def test_max_features_may_count_one_hot_columns():
    towns = {"town": list("aabbccdd"), "size": [1, 2] * 4, "answer": ["yes"] * 4 + ["no"] * 4}

    def forest(max_features):
        return splitviz.clip("forest", data=towns, trees=2, max_features=max_features).explain()

    assert forest(5) == forest(2)
    with pytest.raises(splitviz.InputError, match="Use 2 or fewer"):
        forest(6)
