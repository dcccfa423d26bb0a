"""A lecture is refused before the slow work that its refusal does not need, and only if it must be."""

from contextlib import nullcontext
from pathlib import Path

import pytest

from splitviz import InputError
from splitviz.lecture import clips
from splitviz.lecture.assemble import Lecture
from splitviz.lecture.file import read_lecture
from splitviz.lecture.length import least_seconds
from splitviz.lesson import film, style
from splitviz.lesson.split_scene import SplitScene
from splitviz.story.pace import Pace
from splitviz.voice.narrator import Narrator

FILE = Path("a.toml")
SLIDE = '[[clip]]\nscene = "slide"\ntitle = "Why?"\n'
DEFAULTS = "a.toml, [defaults]: "


def clip(more="", seed=0):
    return f'[[clip]]\nscene = "1d"\nseed = {seed}\n{more}\n'


def write(*pieces, defaults=""):
    FILE.write_text(f'version = 1\ntitle = "Trees"\n[defaults]\n{defaults}\n{"".join(pieces)}')


@pytest.fixture
def fitted(monkeypatch):
    """The scenes that have been asked whether they split, which is what first fits them."""
    scenes, stand_in = set(), SplitScene.stand_in
    monkeypatch.setattr(SplitScene, "stand_in", lambda scene: scenes.add(scene) or stand_in(scene))
    return scenes


def test_no_clip_is_shorter_than_its_bound():
    """A table that cannot be split, with no caption to read, is as short as a clip can be."""
    Path("flat.csv").write_text("a,b\n1,2.5\n2,2.5\n3,2.5\n")
    shortest = '[[clip]]\nscene = "1d"\ndata = "flat.csv"\ntitle = "A"\ncaption = { no-split = "" }\n'
    write(shortest, clip('only = ["data", "data"]\nspeed = 0.5'), SLIDE, clip(), defaults="speed = 2")
    parts, entries = Lecture(FILE, {}).programme.parts, read_lecture(FILE, {}).entries
    real = [sum(part.film.timeline.duration for part in parts if part.origin == e.origin) for e in entries]
    least = list(map(least_seconds, entries))
    assert least[0] == real[0] == 3
    assert all(bound <= seconds for bound, seconds in zip(least, real, strict=True))


@pytest.mark.parametrize(("spare", "is_refused"), [(0.001, False), (-0.001, True)])
def test_the_limit_is_exact(monkeypatch, spare, is_refused):
    write(clip(), SLIDE, clip('only = "best"'))
    monkeypatch.setattr(film, "MAX_SECONDS", Lecture(FILE, {}).programme.duration + spare)
    with pytest.raises(InputError, match="lecture would last over") if is_refused else nullcontext():
        Lecture(FILE, {})


@pytest.mark.parametrize(("speed", "fits"), [(0.03, 0), (0.05, 5)])
def test_fitting_stops_once_the_lecture_must_be_too_long(fitted, speed, fits):
    """At least 6 s each is 420 s of the 324 or 540 that are allowed. A clip that is fitted adds 29 more."""
    write(*(clip(seed=seed) for seed in range(70)), defaults=f"speed = {speed}")
    with pytest.raises(InputError, match=r"a.toml: This lecture would last over \d+ minutes"):
        Lecture(FILE, {})
    assert len(fitted) == fits


def test_clips_share_a_fit_and_a_theme_file(fitted, monkeypatch):
    Path("t.toml").write_text('version = 1\nbackground = "#FFFFEE"')
    read, look_named = [], style.look_named
    monkeypatch.setattr(style, "look_named", lambda name: read.append(name) or look_named(name))
    shared = 'theme = "t.toml"\ncaption = { best = "B" }'
    write(clip('only = "scan"'), SLIDE, clip('only = "best"'), clip(seed=1), defaults=shared)
    lecture = Lecture(FILE, {})
    assert (len(fitted), len(read)) == (2, 1) and Path("t.toml").absolute() in lecture.programme.inputs


def test_a_table_that_changes_meanwhile_is_not_cached(monkeypatch):
    (table := Path("t.csv")).write_text("a,b\n1,2.5\n2,3.5\n")
    write(clip('data = "t.csv"'))
    assert all(part.key for part in Lecture(FILE, {}).programme.parts)
    monkeypatch.setattr(clips, "Film", lambda *given: table.write_text("a,b\n1,1\n") and film.Film(*given))
    assert not Lecture(FILE, {}).programme.parts[-1].key


@pytest.mark.parametrize(
    ("late", "message", "fits"),
    [
        (clip('theme = "drak"'), "Did you mean 'dark'", 0),
        (clip('language = "xx"'), "language takes", 0),
        (clip('font = "No Such Face"'), "is not installed", 0),
        (clip('voice = "en_US-john-medium"'), "needs narrate", 0),
        (clip("narrate = true\nspeed = 9"), "With sound", 0),
        (clip('narrate = true\nvoice = "john"'), "voice takes a name", 0),
        (clip('y = "z"'), "'z'", 0),
        (clip('criterion = "gini"'), "does not suit", 0),
        (clip(f'data = "{"a" * 300}.csv"'), "There is no file", 0),
        (SLIDE + "formula = '\\nosuch'", "cannot be set", 0),
        (clip('only = "bets"'), "Did you mean 'best'", 1),
        (clip('caption = { best = "{rool}" }'), "no placeholder", 1),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_late_mistake_is_found_before_early_clips_are_fitted(fitted, late, message, fits):
    write(clip(seed=1), clip(seed=2), late)
    with pytest.raises(InputError, match=rf"a.toml, (clip 3|slide 1) .*{message}"):
        Lecture(FILE, {})
    assert len(fitted) == fits


@pytest.mark.parametrize(
    ("flags", "defaults", "start"),
    [
        ("--theme missing.toml", "", "missing.toml: Cannot read it"),
        ("--language xx", "", "--language takes"),
        ("--font missing.ttf", "", "--font "),
        ("--narrate --voice john", "", "--voice takes"),
        ("", 'theme = "drak"', f"{DEFAULTS}theme cannot be"),
        ("", 'label = { z = "Z" }', f"{DEFAULTS}label: no clip"),
    ],
)
def test_a_shared_value_is_blamed_where_it_was_given(run, fitted, flags, defaults, start):
    write(clip(), defaults=defaults)
    status, _, error = run("lecture", FILE, *flags.split())
    assert (status, len(fitted)) == (2, 0) and error.startswith(f"splitviz: {start}")


@pytest.mark.parametrize(("sentence", "spoken"), [("Why?", 0), ("So.", 3)])
def test_speech_stops_once_the_lecture_must_be_too_long(run, monkeypatch, sentence, spoken):
    """Each sentence takes 1 s here. The pauses after 100 questions alone take 250 s, and are known."""
    steps = []

    def measured(_, step):
        steps.append(step)
        return Pace.of(step.lines, [1.0] * len(step.lines), step.motion)

    monkeypatch.setattr(Narrator, "_measured", measured)
    monkeypatch.setattr(film, "MAX_SECONDS", 500)
    narration = f"{sentence} " * 100
    shared = f'narrate = true\ndraft = true\nonly = "best"\nsay = {{ best = "{narration}" }}'
    write(clip() * 5, defaults=shared)
    status, _, error = run("lecture", FILE)
    assert (status, len(steps)) == (2, spoken) and "lecture would last over" in error
