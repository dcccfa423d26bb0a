"""The lecturer's own voice. Tones stand in for speech, so that each file can be told by its pitch."""

import sys
from pathlib import Path

import numpy as np
import pytest
from export_support import chapters, names_here
from sound_support import (
    RATE,
    SMALL,
    Spoken,
    bursts,
    has_sound,
    heard,
    measured,
    pitch,
    quiet,
    record,
    subtitles,
    tone,
)

import splitviz
from splitviz.story.pace import CHANGE
from splitviz.voice import recordings


def recorded(**options):
    return splitviz.clip(Spoken, recordings="takes", **SMALL | options)


def between(samples, start, end):
    return samples[round(start * RATE) : round(end * RATE)]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("red.wav", ("-c:a", "pcm_s24le", "-ar", 96_000)),
        ("Red.MP3", ("-f", "mp3", "-ac", 2)),
        ("red.m4a", ("-ac", 2, "-ar", 48_000)),
        ("red.m4a", ("-c:a", "alac")),
        ("red.flac", ()),
    ],
)
def test_a_phones_file_is_trimmed_of_its_noise_and_taps_and_needs_no_extra(name, options, monkeypatch):
    monkeypatch.setitem(sys.modules, "piper", None)
    tap = tone(0.02, 3000, 0.9)
    breath = [quiet(0.7), tone(0.35, 900, 0.002), quiet(0.7)]
    take = np.concatenate([quiet(0.2), tap, *breath, tone(4, level=0.03), *breath, tap, quiet(0.1)])
    record(f"takes/{name}", take + np.random.RandomState(0).normal(0.02, 0.0003, len(take)), options=options)
    for other in (".DS_Store", "._red.wav", "script.txt", "Thumbs.db"):
        Path("takes", other).write_text("not sound")
    clip = recorded()
    ((start, end),) = bursts(heard(clip.save("a.mp4")), least=0.02)  # over the noise
    assert (start, end - start) == (pytest.approx(CHANGE, abs=0.1), pytest.approx(4, abs=0.05))
    assert measured("a.mp4")[1] == pytest.approx(-16, abs=1)
    assert "1 of 3 steps recorded; silent: green, blue" in clip.summary()


@pytest.mark.parametrize("speed", [0.5, 1, 2])
def test_speed_changes_the_pace_and_not_the_pitch_and_every_take_is_as_loud(speed):
    for name, hertz, level in (("red", 300, 0.01), ("green", 500, 0.9), ("blue", 400, 0.1)):
        record(f"takes/{name}.wav", tone(3, hertz, level))
    samples = heard(recorded(speed=speed).save("a.mp4"))
    takes = [between(samples, *burst) for burst in bursts(samples)]
    assert [pitch(take) for take in takes] == pytest.approx([300, 500, 400], abs=3)
    assert [len(take) / RATE for take in takes] == pytest.approx([3 / speed] * 3, abs=0.1)
    assert [take.std() for take in takes] == pytest.approx([takes[0].std()] * 3, rel=0.1)


def test_a_take_that_is_cut_off_at_its_loudest_joins_with_no_click():
    record("takes/red.wav", tone(1.0025, 100)[40:])  # from one crest to another
    samples = heard(recorded().save("a.mp4"))
    steepest = 2 * np.pi * 100 / RATE * np.abs(samples).max()
    assert np.abs(np.diff(samples)).max() < 2 * steepest


def test_a_last_consonant_is_not_taken_for_a_tap():
    record("takes/red.wav", tone(1), quiet(0.28), tone(0.06, 3000), quiet(1))
    ((start, end),) = bursts(heard(recorded().save("a.mp4")))
    assert end - start == pytest.approx(1.34, abs=0.03)


def test_a_long_chapter_survives_the_sound():
    record("takes/red.wav", tone(20))
    recorded(fps=1).save("a.mp4")
    assert [start for start, *_ in chapters("a.mp4")] == [0, 23, 25]  # with a pause after its question


def test_sentences_are_found_by_the_pauses_between_them():
    phrase = [tone(1.2), quiet(0.25), tone(1.5)]  # with a breath in the middle
    record("takes/green.wav", tone(1.5), quiet(0.7), *phrase, quiet(0.6), tone(0.9))
    clip = recorded(only="green")
    clip.save("a.mp4", subtitles=True)
    shown = subtitles("a.vtt")
    assert [lines for *_, lines in shown] == [["Look first."], ["Now the grey grows lighter."], ["Done."]]
    assert [start - CHANGE for start, *_ in shown] == pytest.approx([0, 2.2, 5.75], abs=0.06)
    moved = [clip.film.timeline.at(CHANGE + seconds).progress("green") for seconds in (2.1, 3.7, 5.7)]
    assert moved == pytest.approx([0, 0.5, 1], abs=0.05)


@pytest.mark.parametrize(
    ("sentence", "screens"),
    [
        (
            "To find out, use the same recipe on each side, counting only the points that lie on that side.",
            [
                ["To find out,", "use the same recipe on each side,"],
                ["counting only the points", "that lie on that side."],
            ],
        ),
        (
            "一二三四五六七八九十一二三四，一二三四五六七八九十。",
            [["一二三四五六七八九十一二三四，", "一二三四五六七八九十。"]],
        ),
        ("It is <b> --> &\nmore.", [["It is &lt;b&gt; --&gt; &amp; more."]]),
    ],
)
def test_a_long_sentence_is_subtitled_in_short_lines_that_part_at_its_commas(sentence, screens):
    record("takes/red.wav", tone(6))
    recorded(only="red", say={"red": sentence}).save("a.mp4", subtitles=True)
    shown = subtitles("a.vtt")
    assert [lines for *_, lines in shown] == screens
    assert (shown[0][0], shown[-1][1]) == pytest.approx((CHANGE, CHANGE + 6.3), abs=0.05)
    assert [start for start, *_ in shown[1:]] == [end for _, end, _ in shown[:-1]]


def test_the_voice_speaks_what_was_not_recorded():
    record("takes/green.wav", tone(2, 700))
    clip = recorded(narrate=True)
    samples = heard(clip.save("a.mp4"))
    _, _, own, _ = bursts(samples)
    assert pitch(between(samples, *own)) == pytest.approx(700, abs=3)
    assert "1 of 3 steps recorded; spoken by en_US-ljspeech-medium; " in clip.summary()
    assert "silent" not in clip.summary()


@pytest.mark.parametrize(
    ("names", "mend"),
    [
        (["bets.wav"], "matches no step, so rename it or move it out. Did you mean 'best'"),
        (["best.wav", "best.mp3"], "are both for the step 'best'"),
        (["best.ogg"], "Save it as wav, mp3, m4a or flac"),
        (["best.wav.wav"], "matches no step"),
        (["01-1d/best.wav"], "is a folder"),
        (["best.m4a"], "Cannot read any sound"),
        ([], "Cannot read the folder"),
    ],
)
def test_a_file_that_cannot_be_used_is_an_error(run, names, mend):
    for name in names:
        Path("takes", name).parent.mkdir(parents=True, exist_ok=True)
        Path("takes", name).write_text("not sound")
    status, _, error = run("render", "1d", "--recordings", "takes", "-o", "a.mp4")
    assert status == 2 and mend in error and "a.mp4" not in names_here()


def test_a_silent_or_overlong_take_is_refused_and_a_playlist_is_not_followed(monkeypatch):
    for room in (quiet(2), np.random.RandomState(0).normal(0, 0.003, 2 * RATE)):
        record("takes/red.wav", room)
        with pytest.raises(splitviz.InputError, match="holds no speech"):
            recorded().save("a.mp4")
    record("takes/.other.wav", tone(3))
    Path("takes/red.wav").write_text("ffconcat version 1.0\nfile .other.wav\n")
    with pytest.raises(splitviz.InputError, match="Cannot read any sound"):
        recorded().save("a.mp4")
    monkeypatch.setattr(recordings, "MAX_RECORDING", 2)
    record("takes/red.wav", tone(3))
    with pytest.raises(splitviz.InputError, match="Shorten it"):
        recorded().save("a.mp4")


def test_the_script_names_the_files_that_recordings_takes(run):
    options = ("1d", "--size", "160x90", "--fps", "2", "--say", "best=It is where {rule}. Why?")
    status, script, _ = run("script", *options, "--narrate", "--recordings", "takes")
    assert status == 0 and "best.wav\n    It is where x is at most 0.368.\n    Why?\n" in script
    names = [line for line in script.splitlines() if line.endswith(".wav")]
    for name in names:
        record(f"takes/{name}", tone(1))
    status, _, summary = run("render", *options, "--recordings", "takes", "-o", "a.mp4")
    assert status == 0 and "6 of 6 steps recorded" in summary and has_sound("a.mp4")
    assert len(bursts(heard("a.mp4"))) == len(chapters("a.mp4")) == len(names)
