"""The lecture file: what it makes, what it refuses, and what it renders again."""

import errno
import os
import re
import shutil
import sys
from pathlib import Path

import matplotlib
import numpy as np
import pptx
import pypdf
import pytest
from checks import assert_clean_text, decode, describe_video
from export_support import DOCS, chapters, difference, frame_times, picture
from pseudo import write_catalogue

import splitviz
from splitviz.api import Clip
from splitviz.base import cache
from splitviz.base.program import source_digest
from splitviz.export.video.reels import Reels
from splitviz.lecture import keys
from splitviz.lecture.assemble import Lecture
from splitviz.lesson.builtin import SCENES

HEAD = 'version = 1\ntitle = "Week 5"\n[defaults]\nsize = "320x180"\nfps = 3\nspeed = 3\n'
FIRST = '[[clip]]\nscene = "1d"\ntitle = "First"\nonly = ["best", "result"]\n'
SECOND = '[[clip]]\nscene = "1d"\ntitle = "R&D = <2>"\ndata = "table.csv"\nonly = "best"\ntheme = "dark"\n'
TABLE = "a,b\n1,1.5\n2,1.1\n3,7.2\n4,8.4\n"
FILE = Path("course/week.toml")
on_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions and links")


@pytest.fixture(autouse=True)
def course(in_scratch_folder, tmp_path, monkeypatch):
    monkeypatch.setenv("SPLITVIZ_CACHE", str(tmp_path / "cache"))
    FILE.parent.mkdir()
    Path("course/table.csv").write_text(TABLE)
    FILE.write_text(HEAD + FIRST + SECOND)


@pytest.fixture
def render(run, monkeypatch):
    """Render the lecture. Returns the titles of the clips that had to be encoded, with "" for a card."""
    encoded, encode = [], Reels._encode

    def noting(reels, parts, *rest):
        encoded.extend(part.film.title for part in parts)
        encode(reels, parts, *rest)

    def render(*arguments, output="a.mp4"):
        encoded.clear()
        status, _, error = run("lecture", FILE, "-o", output, *arguments)
        assert status == 0, error
        return list(encoded)

    monkeypatch.setattr(Reels, "_encode", noting)
    return render


def films(text, **overrides):
    FILE.write_text(text, encoding="utf-8")
    return [part.film for part in Lecture(FILE, overrides).programme.parts if not part.opens]


def test_one_video_holds_the_cards_and_clips_in_order(run):
    status, out, error = run("lecture", FILE, "--subtitles")
    assert (status, out.split()) == (0, [str(Path("output/week.mp4")), str(Path("output/week.vtt"))])
    assert "2. 1d: 4 rows" in error
    path, programme = "output/week.mp4", Lecture(FILE, {}).programme
    frames, cues = decode(path), programme.cues(3)
    np.testing.assert_allclose(frame_times(path), [(n / 3, 1 / 3) for n in range(cues[-1].frames.stop)])
    assert "yuv420p(tv, bt709, progressive), 320x180" in describe_video(path)
    assert [title for *_, title in chapters(path)] == ["Week 5", "First", "R&D = <2>"]
    assert chapters(path)[2][0] == pytest.approx(cues[4].frames.start / 3, abs=0.001)
    for cue, still in zip(cues, run("lecture", FILE, "-o", "a.png", "--each-step")[1].split(), strict=True):
        assert difference(frames[cue.frames[-1]], picture(still)) < 2


def test_a_deck_has_sections_and_still_cards_and_a_pdf_every_page(render):
    render("-o", "a.pdf", output="a.pptx")
    deck = pptx.Presentation("a.pptx")
    assert [len(slide.element.xpath(".//a:videoFile")) for slide in deck.slides] == [0, 0, 1, 1, 0, 1]
    sections = [(each.get("name"), len(each[0])) for each in deck.element.iterfind(".//{*}section")]
    assert sections == [("Week 5", 1), ("First", 3), ("R&D = <2>", 2)]
    pages = [page.extract_text() for page in pypdf.PdfReader("a.pdf").pages]
    assert len(pages) == 6 and "R&D = <2>" in pages[4] and "a ≤ 2.5" in pages[5]


def test_a_gif_holds_the_card_and_the_clip(render):
    FILE.write_text(HEAD + SECOND)
    render(output="a.gif")
    frames = Lecture(FILE, {}).programme.cues(3)[-1].frames.stop
    assert frame_times("a.gif")[-1].sum() == pytest.approx(frames / 3, abs=0.02)


@pytest.mark.parametrize("size", [(1920, 1080), (1080, 1080)])
def test_cards_have_clean_text(size):
    FILE.write_text(HEAD.replace("Week 5", "Decision trees " * 7) + FIRST * 3)
    for part in Lecture(FILE, {}).programme.parts[:2]:
        assert_clean_text(Clip("card", part.film), size)


def test_defaults_reach_the_scenes_that_have_them():
    text = HEAD + 'max_depth = 1\ndata = "penguins"\n' + FIRST + '[[clip]]\nscene = "grow"\nspeed = 2\n'
    one_d, grow, limits = films(text + '[[clip]]\nscene = "limits"\n', speed=5.0)
    assert not hasattr(limits.scene, "data")
    assert (one_d.scene.data, grow.scene.data, grow.scene.max_depth) == ("penguins", "penguins", 1)
    assert (one_d.timeline.speed, grow.timeline.speed) == (5, 2)


def test_labels_and_captions_merge_and_set_the_timing():
    shared = 'label = { A = "Höhe" }\ncaption = { best = "Regel: {rule}", result = "Fertig" }\n'
    first, second = films(HEAD + shared + FIRST + SECOND + f'[clip.caption]\nresult = "{"Wort " * 40}"\n')
    assert [span.caption for span in first.timeline.spans] == ["Regel: x ≤ 0.368", "Fertig"]
    assert second.timeline.spans[0].caption == "Regel: Höhe ≤ 2.5"
    assert second.timeline.steps[second.timeline.position("result")].seconds >= 12


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FIRST, "version is missing"),
        ("version = 2\nnew = 1\n" + FIRST, "reads version = 1, not 2"),
        ("version = true\n" + FIRST, "reads version = 1"),
        ("version = ", "not valid TOML"),
        ("version = 1\n", "no clips"),
        ('version = 1\n[clip]\nscene = "1d"', "double brackets"),
        ('version = 1\ntitel = "a"\n' + FIRST, "Did you mean 'title'"),
        ("version = 1\ntitle = 5\n" + FIRST, "title takes text"),
        ("version = 1\nfps = 5\n" + FIRST, r"Move it under \[defaults\]"),
        (HEAD + "max_dept = 2\n" + FIRST, r"\[defaults\]: .*Did you mean 'max_depth'"),
        (HEAD + "max_depth = 0\n" + FIRST, r"\[defaults\]: max_depth takes"),
        (HEAD + 'label = { c = "C" }\n' + FIRST, "no clip has a column 'c'"),
        (HEAD + 'caption = { bets = "C" }\n' + FIRST, "Did you mean 'best'"),
        (HEAD + FIRST + FIRST + "sampels = 3", r"clip 2 \(1d\): .*Did you mean 'samples'"),
        (HEAD + FIRST + "max_depth = 3", r"clip 1 \(1d\): There is no key 'max_depth'"),
        (HEAD + 'template = "a.potx"\n' + FIRST, "give '--template' on the command line"),
        (HEAD + 'logo = "a.png"\n' + FIRST, "belongs in a theme file"),
        (HEAD + 'theme = "a.potx"\n' + FIRST, "Give it to '--template'"),
        (HEAD + FIRST + "fps = 3", "whole lecture"),
        (HEAD + FIRST + "min_samples_leaf = 1.5", "min_samples_leaf takes a whole number"),
        (HEAD + FIRST + "y = [1, 2]", "y takes text"),
        (HEAD + FIRST + 'data = "-"', "standard input"),
        (HEAD + FIRST + 'data = "absent.csv"', "lecture file's folder"),
        (HEAD + FIRST + 'data = "pengiuns"', "Did you mean 'penguins'"),
        (HEAD + FIRST + SECOND + 'y = "c"', r"clip 2 \(1d\): .*'c'"),
        (HEAD + FIRST + 'caption = { best = "{rule.x}" }', "no placeholder"),
        (HEAD + FIRST + FIRST + f'caption = {{ best = "{"word " * 200}" }}', r"clip 2 \(1d\): .*Shorten it"),
        (HEAD + '[[clip]]\nscen = "1d"', "clip 1: .*Did you mean 'scene'"),
        (HEAD + '[[clip]]\nscene = "mine.py"', "no built-in scene 'mine.py'"),
        (HEAD + '[[clip]]\nscene = "grow"\nmodel = "tree.pkl"', "no key 'model'"),
        (HEAD + (FIRST + "speed = 0.002\n") * 3, "This lecture would last"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_file_is_refused_before_anything_renders(run, text, message):
    FILE.write_text(text)
    status, _, error = run("lecture", FILE, "-o", "a.mp4")
    assert status == 2 and re.search(message, error) and "week.toml" in error, error
    assert not Path("a.mp4").exists() and not Path("cache").exists()


def test_a_recording_under_the_default_name_is_kept(run):
    Path("output").mkdir()
    Path("output/week.mp4").write_text("my recording")
    status, _, error = run("lecture", FILE)
    assert status == 2 and "--force" in error and not Path("cache").exists()
    assert Path("output/week.mp4").read_text() == "my recording"


@on_posix
@pytest.mark.parametrize("name", ["week.toml", "table.csv", "mine.ttf"])
def test_no_input_of_any_clip_is_replaced(run, name):
    shutil.copyfile(Path(matplotlib.get_data_path(), "fonts/ttf/cmss10.ttf"), "course/mine.ttf")
    FILE.write_text(HEAD + FIRST + SECOND + 'font = "mine.ttf"\n')
    before = Path("course", name).read_bytes()
    Path("a.vtt").symlink_to(f"course/{name}")
    status, out, error = run("lecture", FILE, "-o", "a.mp4", "--subtitles", "--force")
    assert (status, out) == (2, "") and "would replace an input" in error and name in error
    assert Path("course", name).read_bytes() == before


def test_the_summary_names_stale_stills(run):
    assert "Stale" not in run("lecture", FILE, "-o", "a.png", "--each-step")[2]
    FILE.write_text(HEAD + FIRST)
    assert run("lecture", FILE, "-o", "a.png", "--each-step")[2].endswith("kept: a-05.png, a-06.png.\n")


def test_only_an_edited_clip_is_rendered_again_in_any_format(render):
    assert render() == ["", "", "First", "", "R&D = <2>"]
    fresh = Path("a.mp4").read_bytes()
    assert render("-o", "a.pptx", "-o", "a.html") == []
    assert Path("a.mp4").read_bytes() == fresh
    FILE.write_text(HEAD + FIRST + "seed = 4\n" + SECOND)
    assert render() == ["First"]
    Path("course/table.csv").write_text(TABLE.replace("8.4", "8.5"))
    assert render() == ["R&D = <2>"]


def test_a_clip_is_from_the_cache_only_if_none_of_its_videos_was_encoded(run):
    FILE.write_text(HEAD.replace("320x180", "160x90") + SECOND)
    pptx.Presentation().save("design.pptx")
    deck = ("-o", "a.pptx", "--template", "design.pptx")
    for more, is_cached in (((), False), (deck, False), (deck, True)):
        status, _, summary = run("lecture", FILE, "-o", "a.mp4", *more)
        assert (status, "from the cache" in summary) == (0, is_cached)


def test_another_font_size_version_or_source_reuses_nothing(render, monkeypatch):
    FILE.write_text(HEAD.replace('title = "Week 5"', "") + 'font = "mine.ttf"\n' + FIRST)
    fonts = Path(matplotlib.get_data_path(), "fonts/ttf")
    shutil.copyfile(fonts / "cmss10.ttf", "course/mine.ttf")
    everything = render()
    assert (everything, render()) == (["", "First"], [])
    with Path("course/mine.ttf").open("ab") as font:
        font.write(bytes(4))
    assert render() == everything
    assert render("--size", "160x90") == everything
    monkeypatch.setattr(keys, "VERSION", "99")
    assert render() == everything
    monkeypatch.setattr(keys, "program_digest", lambda: "edited")
    assert render() == everything


def test_a_changed_catalogue_renders_its_clips_again(render):
    FILE.write_text(HEAD + FIRST + 'language = "de.po"\n' + SECOND)
    write_catalogue("course/de.po", "de", {(None, "yes"): "ja"})
    assert (len(render()), render()) == (5, [])
    before = decode("a.mp4")
    write_catalogue("course/de.po", "de", {(None, "yes"): "jawohl"})
    assert "First" in (again := render()) and "R&D = <2>" not in again
    assert not np.array_equal(decode("a.mp4"), before)
    write_catalogue("course/de.po", "fr", {(None, "yes"): "jawohl"})
    assert render() == again


def test_any_edit_of_the_source_changes_its_digest():
    Path("course/a.py").write_text("a = 1")
    before = source_digest([Path()])
    Path("course/a.py").write_text("a = 2")
    assert source_digest([Path()]) != before


def test_a_damaged_entry_is_rendered_again(render):
    render()
    fresh, entry = Path("a.mp4").read_bytes(), next(Path("cache").iterdir())
    entry.write_bytes(entry.read_bytes()[:-50] + bytes(50))
    assert (len(render()), render()) == (1, [])
    assert Path("a.mp4").read_bytes() == fresh


def test_the_cache_is_bounded_and_deletes_only_its_own(render, monkeypatch):
    Path("cache").mkdir()
    others = [Path("cache/holiday.mp4"), Path(f"cache/{'a' * 32}-{'b' * 32}.mp4")]
    for other in others:
        other.write_bytes(bytes(25_000))
        os.utime(other, (0, 0))
    monkeypatch.setattr(cache, "MOST_BYTES", 15_000)
    render()
    assert 50_000 < sum(path.stat().st_size for path in Path("cache").iterdir()) <= 65_000
    assert [other.read_bytes() for other in others] == [bytes(25_000)] * 2


def mode(path):
    return path.stat().st_mode & 0o777


@on_posix
@pytest.mark.parametrize("umask", [0o000, 0o277])
def test_an_entry_is_private_before_it_holds_anything(umask, monkeypatch):
    Path("cache").mkdir()
    Path("reel.mp4").write_text("video")
    first_modes, chmod = [], Path.chmod

    def noting(path, new):
        first_modes.append((mode(path) & 0o077, path.stat().st_size))
        chmod(path, new)

    monkeypatch.setattr(Path, "chmod", noting)
    usual = os.umask(umask)
    try:
        cache.Cache(".mp4").keep("key", "variant", Path("reel.mp4"))
    finally:
        os.umask(usual)
    assert first_modes == [(0, 0)]
    assert [(mode(entry), entry.read_text()) for entry in Path("cache").iterdir()] == [(0o600, "video")]


@on_posix
def test_readable_entries_become_private_and_nothing_else_changes(render):
    render()
    folder, entries = Path("cache"), list(Path("cache").iterdir())
    assert mode(folder) == 0o700
    (own := folder / "holiday.mp4").write_text("mine")
    (folder / f"{'a' * 32}-{'b' * 32}.mp4").symlink_to(own.name)
    folder.chmod(0o755)
    for path in (own, *entries):
        path.chmod(0o644)
    FILE.write_text(HEAD + FIRST + SECOND.replace("best", "result"))  # so one entry is not even looked for
    assert render() == ["R&D = <2>"]
    assert {mode(entry) for entry in entries} == {0o600}
    assert (mode(folder), mode(own), own.read_text()) == (0o755, 0o644, "mine")


def test_a_full_disk_leaves_no_half_entry(monkeypatch):
    def fill_up(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfileobj", fill_up)
    (store := cache.Cache(".mp4")).keep("key", "variant", FILE)
    assert "No space left" in store.trouble and not list(Path("cache").iterdir())


def test_a_cache_that_cannot_be_written_stops_nothing(run):
    Path("cache").write_text("in the way")
    status, out, error = run("lecture", FILE, "-o", "a.mp4")
    assert (status, out) == (0, "a.mp4\n") and "SPLITVIZ_CACHE" in error


def test_the_documented_file_works():
    text = re.search(r"```toml\n(.*?)```", (DOCS / "lectures.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    assert films(text)[0].timeline.spans[1].caption.startswith("Die beste Frage ist Flossenlänge (mm) ≤ ")


def test_the_basic_example_covers_its_chapter():
    lines = Lecture(DOCS / "examples/basics.toml", {}).summary().splitlines()[:-1]
    assert [line[3:].split()[0] for line in lines] == [
        "1d:",
        "slide",
        "gini:",
        "grow:",
        "surface:",
        "predict:",
        "importance:",
        "slide",
    ]


@pytest.mark.thorough
def test_the_course_example_renders_every_scene(run):
    small = ("--size", "160x90", "--fps", "1", "--speed", "1000")
    status, _, error = run("lecture", DOCS / "examples/course.toml", *small, "-o", "a.mp4", "-o", "a.pptx")
    assert status == 0, error
    steps = sum(len(splitviz.clip(scene).explain(brief=True)["steps"]) for scene in SCENES)
    assert len(pptx.Presentation("a.pptx").slides) == 1 + len(SCENES) + steps
    assert sorted(re.findall(r"^\d+\. (\S+):", error, re.MULTILINE)) == sorted(SCENES)
    assert len(chapters("a.mp4")) == 1 + len(SCENES)
