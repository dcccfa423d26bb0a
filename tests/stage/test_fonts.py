"""A font is found for whatever a scene draws, though it never named the words."""

import shutil
import subprocess
from pathlib import Path

import matplotlib
import numpy as np
import pytest
from checks import decode
from export_support import needs, needs_new_matplotlib
from matplotlib.font_manager import findfont

import splitviz
from splitviz.stage import fonts
from splitviz.stage.fonts import families_for


class Sign(splitviz.Scene):
    question = "A sign"
    words: str = ""

    def steps(self):
        return [splitviz.Step("sign", "Read it.", motion=1)]

    def painter(self, page):
        return lambda pen, now: pen.text(self.words, 200 + 100 * now.progress("sign"), 500, 200)


@pytest.fixture
def japanese():
    try:
        families_for("決定木", None)
    except splitviz.InputError:
        pytest.skip("no installed font has Japanese")


def frames(words, **options):
    return decode(splitviz.clip(Sign, words=words, size="320x180", fps=5).save("a.mp4", **options))


def test_japanese_is_drawn_as_with_its_font_named(japanese):
    found = frames("決定木")
    assert not np.array_equal(found, frames("回帰森"))  # boxes would look alike
    named = frames("決定木", font=families_for("決定木", None)[-1])
    sign = np.s_[-1, 50:130]
    assert np.abs(found[sign].astype(int) - named[sign]).mean() < 1


@needs("pdftotext")
@needs_new_matplotlib
def test_it_is_real_text_in_a_pdf(japanese):
    splitviz.clip(Sign, words="決定木").save("a.pdf")
    text = subprocess.run(["pdftotext", "a.pdf", "-"], capture_output=True, encoding="utf-8", check=True)
    assert ("決定木" in text.stdout, text.stderr) == (True, "")


def test_a_letter_that_no_font_has_is_refused_and_leaves_no_file():
    with pytest.raises(splitviz.InputError, match=r"U\+10FFF0.*--font"):
        frames("x\U0010fff0")
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("text", "region"), [("決定木のしくみ", "JP"), ("决策树", "SC"), ("決策樹說值", "TC")]
)
@needs_new_matplotlib
def test_a_character_is_drawn_as_its_own_region_draws_it(text, region):
    if f"Noto Sans CJK {region}" not in fonts._installed():
        pytest.skip("Noto Sans CJK is not installed")
    assert families_for(text, None) == ("DejaVu Sans", f"Noto Sans CJK {region}")


@pytest.mark.parametrize(
    ("installed", "japanese_family", "chinese_family"),
    [
        (["Microsoft JhengHei", "Microsoft YaHei", "Yu Gothic"], "Yu Gothic", "Microsoft YaHei"),
        (["Arial Unicode MS", "Hiragino Sans GB", "Hiragino Sans"], "Hiragino Sans", "Hiragino Sans GB"),
    ],
    ids=["Windows", "macOS"],
)
def test_other_systems_fonts_are_known_by_region(installed, japanese_family, chinese_family, monkeypatch):
    monkeypatch.setattr(fonts, "_installed", lambda: installed)
    assert fonts._suiting("決定木のしくみ")[0] == japanese_family
    assert fonts._suiting("决策树")[0] == chinese_family


@pytest.mark.parametrize("name", ["גובה", "الطول", "ऊँचाई"])
def test_a_script_that_old_matplotlib_would_garble_is_refused(name, run, monkeypatch):
    monkeypatch.setattr(matplotlib, "__version_info__", (3, 10, 0))
    fonts.covering.cache_clear()
    status, _, error = run("render", "1d", "--label", f"x={name}", "-o", "a.mp4")
    assert status == 2 and "pip install -U matplotlib" in error and not list(Path().iterdir())


def test_chinese_with_no_font_says_what_to_install_before_any_rendering(run, monkeypatch):
    monkeypatch.setattr(fonts, "_installed", lambda: ["DejaVu Sans"])
    monkeypatch.delattr("splitviz.lesson.projector.Projector.show")
    fonts.covering.cache_clear()
    status, _, error = run("render", "1d", "--language", "zh", "-o", "a.mp4")
    assert status == 2 and "fonts-noto-cjk" in error and not list(Path().iterdir())


@needs("pdftotext")
@needs_new_matplotlib
def test_a_chinese_lesson_is_real_text_in_a_pdf(japanese):
    clip = splitviz.clip("1d", language="zh", only="best")
    clip.save("a.pdf")
    text = subprocess.run(["pdftotext", "a.pdf", "-"], capture_output=True, encoding="utf-8", check=True)
    assert "".join(clip.film.title.split()) in "".join(text.stdout.split()) and not text.stderr


@needs("pdffonts")
@pytest.mark.parametrize("font", ["own.ttf", "~/own.ttf"])
def test_a_font_file_is_found_and_kept_from_another_folder(font, monkeypatch):
    file = Path(shutil.copy(findfont("DejaVu Serif"), "own.ttf")).absolute()
    for home in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(home, str(file.parent))
    made = [splitviz.clip(Sign, font=font), splitviz.worksheet("gini", font=font)]
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    Path("link.pdf").hardlink_to(file)
    for each in made:
        each.save("a.pdf")
        assert b"DejaVuSerif" in subprocess.run(["pdffonts", "a.pdf"], capture_output=True, check=True).stdout
        with pytest.raises(splitviz.InputError, match="would replace an input"):
            each.save("link.pdf", force=True)
