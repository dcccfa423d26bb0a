"""The lecturer's own slides."""

import json
from html import escape
from pathlib import Path

import numpy as np
import pptx
import pypdf
import pytest
from checks import assert_clean_text, assert_frames_are_pure, redrawn, texts, visible, words_at
from export_support import chapters
from PIL import Image
from sound_support import RATE, bursts, heard, pitch, record, subtitles, tone

from splitviz.api import Clip
from splitviz.base.errors import InputError
from splitviz.export.stills import still
from splitviz.lecture.assemble import Lecture
from splitviz.lecture.clips import lessons_of
from splitviz.lecture.file import read_lecture
from splitviz.lecture.formula import read_formula
from splitviz.lesson.projector import Projector

FILE = Path("course/week.toml")
HEAD = 'version = 1\n[defaults]\nsize = "320x180"\nfps = 2\n'
LESSON = '[[clip]]\nscene = "1d"\nsamples = 8\nonly = "best"\n'
POINTS = ["$5 or 6$", "{a} and {{b}} <i> & c"]
LONG = "Every split is chosen greedily, so a small change in the data can give a different tree."
TALL = r"w = -\frac{\sum_{i \in I_j} g_i}{\sum_{i \in I_j} h_i + \lambda}"


@pytest.fixture(autouse=True)
def course(in_scratch_folder, tmp_path, monkeypatch):
    monkeypatch.setenv("SPLITVIZ_CACHE", str(tmp_path / "cache"))
    FILE.parent.mkdir()
    Image.new("RGB", (40, 30), "red").save("course/red.png")


def slide(title="Why?", **keys):
    lines = [f"{key} = {json.dumps(value)}\n" for key, value in {"title": title, **keys}.items()]
    return '[[clip]]\nscene = "slide"\n' + "".join(lines)


def parts(text):
    FILE.write_text(HEAD + text, encoding="utf-8")
    return Lecture(FILE, {}).programme.parts


def clip(text):
    return Clip("slide", parts(text)[0].film)


def test_every_output_has_a_slides_words_as_they_were_written(run):
    first = slide(points=POINTS, picture="red.png", alt="A {red} field.")
    FILE.write_text(HEAD + "speed = 3\n" + first + slide("The end"))
    outputs = [f"-oa.{kind}" for kind in ("mp4", "pptx", "pdf", "html")]
    status, _, summary = run("lecture", FILE, *outputs, "--subtitles")
    assert status == 0 and "2 slides; " in summary
    assert [title for *_, title in chapters("a.mp4")] == ["Why?", "The end"]
    assert [lines[0] for *_, lines in subtitles("a.vtt")][1:3] == [escape(each) for each in POINTS]
    pages = [page.extract_text() for page in pypdf.PdfReader("a.pdf").pages]
    assert [[page.count(point) for point in POINTS] for page in pages] == [[0, 0], [1, 0], [1, 1], [0, 0]]
    deck = pptx.Presentation("a.pptx").slides
    assert [each.shapes.title.text for each in deck] == ["Why?"] * 3 + ["The end"]
    for each, words in zip(deck, ["A {red} field.", *POINTS], strict=False):
        assert words in each.element.xpath(".//p:cNvPr/@descr")[-1]
    page = Path("a.html").read_text(encoding="utf-8")
    assert all(escape(words) in page for words in ["A {red} field.", *POINTS])


def test_points_are_plain_text_and_stay_long_enough_to_read():
    shown = clip(slide(points=["$x$", LONG]))
    assert words_at(shown, "title") == ["Why?"]
    projector = Projector(shown.film, (640, 360))
    projector.show(shown.film.timeline.end)
    assert not any(text.get_parse_math() for text in texts(projector))
    last = shown.film.timeline.spans[-1]
    assert last.end - last.start > 0.3 * len(LONG.split())


def test_slides_renumber_no_clip_and_take_no_card_and_no_default_of_a_lesson():
    defaults = (
        'only = "best"\ndata = "penguins"\ntitle = "T"\ncaption = { best = "B" }\nsay = { best = "S" }\n'
    )
    lesson = '[[clip]]\nscene = "1d"\n'
    before = parts(defaults + lesson * 2)
    after = parts(defaults + slide(points=POINTS) + lesson + slide("Next") + lesson + slide("End"))
    assert [part.opens for part in after] == ["Why?", "T", "", "Next", "T", "", "End"]
    assert [after[place].key for place in (1, 2, 4, 5)] == [part.key for part in before]
    assert [span.name for span in after[0].film.timeline.spans] == ["title", "point-1", "point-2"]
    assert [entry.number for entry, _ in lessons_of(FILE, read_lecture(FILE, {}).entries)] == [1, 2]
    assert len(parts(defaults + slide())) == 1


def test_recordings_stay_with_their_clip_or_slide_when_a_slide_is_added(run):
    record("course/takes/slide-größe-2/title.wav", tone(1, 300))
    record("course/takes/01-1d/best.wav", tone(1, 400))
    added, named = slide("New"), slide("Größe?", points="A")
    FILE.write_text(HEAD + 'recordings = "takes"\n' + added + named + slide("Größe!") + LESSON, "utf-8")
    script = run("script", FILE)[1]
    assert "# New\n" in script and "slide-größe/point-1.wav\n    A\n" in script
    assert run("lecture", FILE, "-o", "a.mp4")[0] == 0
    samples = heard("a.mp4")
    pitches = [pitch(samples[round(start * RATE) : round(end * RATE)]) for start, end in bursts(samples)]
    assert pitches == pytest.approx([300, 400], abs=5)
    assert chapters("a.mp4")[2][0] < bursts(samples)[0][0] < chapters("a.mp4")[3][0]


@pytest.mark.parametrize(
    ("say", "said"),
    [
        ("", ["Why?", *POINTS]),
        ('say = { title = "", point-2 = "A {set}." }', ["", POINTS[0], "A {set}."]),
        ('say = "So x = {1}."', ["", "So x = {1}.", ""]),
        ('say = "One. Two. Three. Four."', ["One. Two.", "Three.", "Four."]),
    ],
)
def test_narration(say, said):
    film = parts(slide(points=POINTS) + say)[0].film
    assert [film.narration(span.name) for span in film.script.spans] == said


@pytest.mark.parametrize("size", [(640, 360), (360, 640), (400, 400), (900, 300)])
def test_words_and_figures_keep_clear_of_each_other_in_every_shape(size):
    crowded = slide(points=[LONG, "Short."], formula=r"G = 1 - \sum_k p_k^2", picture="red.png")
    for part in parts(slide(points=[LONG] * 7) + slide(points=LONG) + slide(formula=[TALL, "x"]) + crowded):
        assert_clean_text(Clip("slide", part.film), size, shares=(1.0,), changes=())
    projector = Projector(part.film, size)
    marks = projector.marks(part.film.timeline.end)
    (box,) = [mark.box for mark in marks if mark.role == "picture"]
    assert box.width / box.height == pytest.approx(4 / 3)
    assert not any(box.overlaps(mark.bounds()) for mark in marks if mark.role == "card")


def test_a_tall_formula_is_drawn_whole():
    shown = clip(slide(formula=TALL, points="A"))
    assert_frames_are_pure(shown)
    end, size = shown.film.timeline.end, (640, 360)
    ours, matplotlibs = (redrawn(Projector(shown.film, size, cached), end) for cached in (True, False))
    assert (ours[..., 0] < 128).sum() == pytest.approx((matplotlibs[..., 0] < 128).sum(), rel=0.04)


def test_a_formula_may_have_dollars_and_latexs_usual_spellings():
    assert read_formula("$a$") == read_formula("$$a$$") == read_formula("a\n")
    assert read_formula(r"x \le 5%") == read_formula(r"x \leq 5\%")
    assert read_formula(r"\frac{a}{b}").smallest == 1


def test_a_picture_is_an_input_and_its_content_is_in_the_key(run):
    text = slide(picture="red.png")
    (red,) = parts(text)
    assert still(Projector(red.film, (320, 180)), red.film.timeline.end).getpixel((160, 90)) == (255, 0, 0)
    kept = Path("course/red.png").read_bytes()
    assert run("lecture", FILE, "-o", "course/red.png", "--force")[0] == 2
    assert Path("course/red.png").read_bytes() == kept and parts(text)[0].key == red.key
    Image.new("RGB", (40, 30), "blue").save("course/red.png")
    assert parts(text)[0].key != red.key


@pytest.mark.parametrize(("theme", "backings"), [("light", 0), ("dark", 1)])
def test_black_ink_on_a_clear_ground_is_backed_in_the_dark(theme, backings):
    pixels = np.zeros((30, 40, 4), np.uint8)
    pixels[:, 20, 3] = 255
    Image.fromarray(pixels).save("course/ink.png")
    film = parts(slide(picture="ink.png", theme=theme))[0].film
    projector = Projector(film, (320, 180))
    projector.show(film.timeline.end)
    assert len(visible(projector, "backing")) == backings


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[[slide]]\ntitle = "A"', 'Write .*, and under it scene = "slide"'),
        ('[[clip]]\nscene = "slides"', "Did you mean 'slide'"),
        (slide(" "), "slide 1: A slide needs a title"),
        (LESSON + slide(point="a"), r"slide 1 \(Why\?\): There is no key 'point'.*'points'"),
        (slide(points=["a", 2]), "points takes text"),
        (slide(points=["a", " "]), "points is empty"),
        (slide(alt="a"), "there is neither"),
        (slide(points="a") + 'say = { point-2 = "b" }', "no step 'point-2'"),
        (slide(picture="gone.png"), "There is no file"),
        (slide(picture="week.toml"), "not a PNG or JPEG"),
        (slide() + r'formula = "\frac{a}{b}"', r"\\frac in double quotes"),
        (slide() + r'formula = "\nu = 1"', r"\\nu in double quotes"),
        (slide() + r'formula = "\sum a"', "in single quotes"),
        (slide(formula=r"\summ a"), r"has no \\summ"),
        (slide(formula=r"\frac{a}"), r"Write \\frac{num}{den}"),
        (slide(formula="{a"), "each { has its }"),
        (slide(formula=r"a \\ b"), "give a list"),
        (slide(formula="$a$ and $b$"), r"a \$ inside"),
        (slide(formula="$$"), "is empty"),
        (slide(formula=r"\text{熵}"), "font has no '熵'"),
        (slide(formula="a + " * 30 + "b"), "formula is too large"),
        (slide(points=[LONG] * 18), r"slide 1 \(Why\?\): This is more than fits"),
    ],
)
def test_refusals(text, said):
    FILE.write_text(HEAD + text, encoding="utf-8")
    with pytest.raises(InputError, match=said):
        programme = Lecture(FILE, {}).programme
        programme.projector(programme.parts[0], (320, 180))
