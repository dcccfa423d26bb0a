"""Decks, PDFs and stills."""

import subprocess
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pptx
import pypdf
import pytest
from checks import decode
from export_support import (
    AWKWARD,
    AWKWARD_SHOWN,
    Swatches,
    colour_name,
    difference,
    frame_times,
    grey,
    needs,
    needs_new_matplotlib,
    picture,
)

import splitviz
from splitviz.export.deck.video import pixels_for, reduced
from splitviz.export.video.reels import Reels
from splitviz.lesson.presentation import Presentation
from splitviz.lesson.surround import page_size
from splitviz.stage.geometry import Box


def part_of(slide, reference):
    return slide.part.related_part(slide.element.xpath(reference)[0]).blob


def video_of(slide):
    Path("slide.mp4").write_bytes(part_of(slide, ".//a:videoFile/@r:link"))
    return decode("slide.mp4")


@pytest.mark.parametrize("options", [{"speed": 4}, {"speed": 100, "only": ["scan", "best"]}])
def test_slides_join_and_rest_on_each_steps_last_frame(options):
    clip = splitviz.clip("1d", size="480x270", fps=4, **options)
    slides, steps = pptx.Presentation(clip.save("a.pptx")).slides, clip.explain()["steps"]
    ends = [picture(path) for path in clip.save("a.png", each_step=True)]
    for index, (slide, step) in enumerate(zip(slides, steps, strict=True)):
        frames, poster = video_of(slide), picture(BytesIO(slide.shapes[1].poster_frame.blob))
        assert frame_times("slide.mp4")[0].tolist() == [0, 0.25]
        assert len(frames) == pytest.approx(max((step["end"] - step["start"]) * 4, 2), abs=1.5)
        assert difference(frames[0], poster) < 1.5 and difference(frames[-1], ends[index]) < 1.5
        assert index == 0 or np.array_equal(poster, ends[index - 1])
        assert np.array_equal(picture(BytesIO(slide.shapes[2].image.blob)), ends[index])
        assert slide.notes_slide.notes_text_frame.text == step["narration"]


def test_a_video_plays_on_arrival_and_its_picture_waits_for_the_motion():
    deck = pptx.Presentation(splitviz.clip(Swatches, size="320x180", fps=10).save("a.pptx"))
    assert (deck.slide_width, deck.slide_height) == (12_192_000, 6_858_000)
    title, video, still = (slide := deck.slides[1]).shapes
    assert title.text == "Green: Now green."
    assert slide.element.xpath(".//p:pic//p:cNvPr/@descr") == ["Which colour? Now green."] * 2
    assert slide.element.xpath(".//p:video//p:cond/@delay") == ["indefinite"]
    play, appear = slide.element.xpath(".//p:cTn[@nodeType='mainSeq']//p:cTn[@presetClass]")
    assert (play.get("nodeType"), appear.get("nodeType")) == ("afterEffect", "withEffect")
    call = ".//p:cTn[@presetClass='mediacall']//p:cmd[@cmd='playFrom(0.0)']"
    assert slide.element.xpath(f"{call}//@spid") == [str(video.shape_id)]
    assert slide.element.xpath(f"{call}//@dur") == [str(100 * len(video_of(slide)))]
    assert slide.element.xpath(".//p:cTn/@id") == [str(number) for number in range(1, 10)]
    assert slide.element.xpath(".//p:video//@spid") == [str(video.shape_id)]
    assert slide.element.xpath(".//p:cTn[@presetClass='entr']/p:stCondLst/p:cond/@delay") == ["1000"]
    assert slide.element.xpath(".//p:cTn[@presetClass='entr']//@spid") == [str(still.shape_id)]
    assert deck.element.xpath("p:notesMasterIdLst/*")


def test_one_long_step_is_one_slide_of_the_shape_asked_for():
    deck = pptx.Presentation(splitviz.clip(Swatches, size="240x180", fps=10, only="blue").save("a.pptx"))
    assert deck.slide_width * 3 == deck.slide_height * 4
    assert [len(video_of(slide)) for slide in deck.slides] == [35]


class Counting(splitviz.Scene):
    question = "How many?"
    count: int = 1

    def steps(self):
        return [splitviz.Step(f"s{number}", "", motion=0.1, rest=0.1) for number in range(self.count)]

    def painter(self, page):
        return lambda pen, now: None  # the bar of steps moves in each


@pytest.fixture
def encoded(monkeypatch):
    """The size of each reel. The usual size is a tenth of the real one, to spare the time."""
    sizes, encode = [], Reels._encode
    monkeypatch.setattr(Presentation.pixels, "__defaults__", ((192, 108),))
    monkeypatch.setattr(
        Reels, "_encode", lambda reels, *rest: (sizes.append(reels.size), encode(reels, *rest))
    )
    return sizes


@pytest.mark.parametrize(
    ("count", "size", "video"), [(25, None, (192, 108)), (26, None, (128, 72)), (26, "192x108", (192, 108))]
)
def test_past_25_videos_they_are_smaller_than_their_pictures(count, size, video, encoded, recwarn):
    slides = pptx.Presentation(splitviz.clip(Counting, count=count, size=size, fps=2).save("a.pptx")).slides
    assert sum(len(slide.element.xpath(".//a:videoFile")) for slide in slides) == count
    assert encoded == [video] and video_of(slides[3])[0].shape[1::-1] == video
    _, movie, still = slides[3].shapes
    assert movie.poster_frame.size == still.image.size == (192, 108)
    assert (movie.width, movie.height) == (still.width, still.height)
    assert ["128x72" in str(note.message) for note in recwarn] == ([True] if video == (128, 72) else [])


def test_a_deck_shares_its_reel_with_the_other_outputs(encoded, run):
    assert (
        run("render", "1d", "--only", "best", "--fps", 1, "-o", "a.pptx", "-o", "b.pptx", "-o", "a.mp4")[0]
        == 0
    )
    assert encoded == [(192, 108)] and Path("a.pptx").read_bytes() == Path("b.pptx").read_bytes()


def test_a_smaller_video_has_the_layout_of_its_picture():
    assert reduced((1920, 1080)) == (1280, 720) and page_size((1920, 1080)) == page_size((1280, 720))
    for shape in np.linspace(0.5, 3, 200):
        width, height = size = pixels_for(Box(0, 0, shape, 1), (1920, 1080))
        assert page_size(reduced(size)) == page_size(size) and not any(side % 2 for side in reduced(size))
        assert (
            width / height == pytest.approx(shape, rel=0.03) and 0.97 < max(width / 1920, height / 1080) <= 1
        )


def test_a_decks_video_stays_within_level_5_1():
    clip = splitviz.clip(Swatches, size="3840x2160", fps=60, only="red", speed=100)
    with pytest.warns(UserWarning, match="have 30 fps"):
        (slide,) = pptx.Presentation(clip.save("a.pptx")).slides
    video = part_of(slide, ".//a:videoFile/@r:link")
    _version, profile, _constraints, level = video.partition(b"avcC")[2][:4]
    assert (profile, level) == (100, 51) and slide.shapes[2].image.size == (3840, 2160)


@needs("soffice", "pdftoppm")
def test_libreoffice_shows_each_steps_conclusion(tmp_path):
    clip = splitviz.clip("1d", size="640x360", fps=1, speed=9, title="R&D <b>")
    clip.save("a.pptx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", "pdf", "a.pptx"], check=True)
    subprocess.run(["pdftoppm", "-png", "-scale-to-x", "640", "-scale-to-y", "360", "a.pdf", "p"], check=True)
    ends = [picture(path) for path in clip.save("a.png", each_step=True)]
    distances = np.array([[difference(picture(p), end) for end in ends] for p in sorted(Path().glob("p-*"))])
    assert distances.argmin(axis=1).tolist() == list(range(len(ends)))
    assert distances.diagonal().max() < 5


def test_pdf_has_a_vector_page_of_real_text_for_each_step():
    clip = splitviz.clip("1d")
    pages = pypdf.PdfReader(clip.save("a.pdf"), strict=True).pages
    for page, step in zip(pages, clip.explain()["steps"], strict=True):
        assert step["caption"] in page.extract_text()
        assert not page.images
        assert page.mediabox.width / page.mediabox.height == pytest.approx(16 / 9)


def test_stills_show_the_moment_asked_for():
    clip = splitviz.clip(Swatches, size="321x181")
    assert picture(clip.save("a.png")).shape == (181, 321, 3)
    assert [grey(picture(clip.save("a.png", at=at))) for at in (None, 0, 2, 6.5)] == [240, 0, 120, 240]
    paths = clip.save("a.b.png", each_step=True)
    assert [path.name for path in paths] == ["a.b-01.png", "a.b-02.png", "a.b-03.png"]
    assert [colour_name(picture(path)) for path in paths] == ["red", "green", "blue"]
    assert "#009e73" in clip.save("a.svg", at=2).read_text()


def test_awkward_text_stays_text():
    clip = splitviz.clip(Swatches, size="320x180", fps=2, title=AWKWARD, caption={"blue": AWKWARD})
    flat = AWKWARD_SHOWN.replace("\n", " ")
    deck = pptx.Presentation(clip.save("R&D.pptx"))
    slide = deck.slides[2]
    assert slide.notes_slide.notes_text_frame.text == AWKWARD_SHOWN
    assert (deck.core_properties.title, slide.shapes.title.text) == (flat, flat)
    pdf = pypdf.PdfReader(clip.save("a.pdf"))
    assert pdf.metadata.title == flat and AWKWARD_SHOWN in pdf.pages[2].extract_text()
    assert not ElementTree.parse(clip.save("a.svg")).findall(".//{*}b")


@pytest.mark.parametrize("kind", ["mp4", "gif", "pptx", "html", "pdf", "png", "svg"])
def test_the_same_command_writes_the_same_bytes_and_no_path(kind, tmp_path, monkeypatch):
    Path("private.csv").write_text("a,b\n1,1\n2,1.5\n3,7\n4,8\n")
    contents = []
    for name, now in (("one", 1e9), ("two", 2e9)):
        monkeypatch.setattr("time.time", lambda now=now: now)
        clip = splitviz.clip("1d", data=tmp_path / "private.csv", size="160x90", fps=1, only="best")
        contents.append(clip.save(tmp_path / f"{name}.{kind}").read_bytes())
    assert contents[0] == contents[1]
    if kind == "pptx":
        with ZipFile(BytesIO(contents[0])) as deck:
            contents[0] = b"".join(map(deck.read, deck.namelist()))
    assert str(tmp_path.parent).encode() not in contents[0] and b"private" not in contents[0]


@needs("pdftotext")
@needs_new_matplotlib
def test_pdf_embeds_a_japanese_font_without_complaint():
    clip = splitviz.clip(Swatches, title="勉強時間", only="red")
    try:
        clip.save("a.pdf")
    except splitviz.InputError:
        pytest.skip("no installed font has Japanese")
    read = subprocess.run(["pdftotext", "a.pdf", "-"], capture_output=True, encoding="utf-8", check=True)
    assert ("勉強時間" in read.stdout.replace(" ", ""), read.stderr) == (True, "")
