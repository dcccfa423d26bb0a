"""A font is found for whatever a scene draws, though it never named the words."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from checks import decode
from export_support import needs

import splitviz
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


def test_japanese_is_drawn_as_with_its_font_named_and_in_every_process(japanese):
    found = frames("決定木")
    assert np.array_equal(found, frames("決定木", jobs=2))
    assert not np.array_equal(found, frames("回帰森"))  # boxes would look alike
    named = frames("決定木", font=families_for("決定木", None)[-1])
    sign = np.s_[-1, 50:130]
    assert np.abs(found[sign].astype(int) - named[sign]).mean() < 1


@needs("pdftotext")
def test_it_is_real_text_in_a_pdf(japanese):
    splitviz.clip(Sign, words="決定木").save("a.pdf")
    text = subprocess.run(["pdftotext", "a.pdf", "-"], capture_output=True, encoding="utf-8", check=True)
    assert ("決定木" in text.stdout, text.stderr) == (True, "")


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_letter_that_no_font_has_is_refused_and_leaves_no_file(jobs):
    with pytest.raises(splitviz.InputError, match=r"U\+10FFF0.*--font"):
        frames("x\U0010fff0", jobs=jobs)
    assert not list(Path().iterdir())
