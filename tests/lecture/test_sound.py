"""Speech and recordings in a lecture."""

from pathlib import Path

import pytest
from export_support import chapters
from sound_support import RATE, bursts, has_sound, heard, measured, pitch, quiet, record, subtitles, tone

from splitviz.story.pace import CHANGE
from splitviz.voice.narrator import Narrator

HEAD = 'version = 1\ntitle = "Trees"\n[defaults]\nsize = "160x90"\n'
CLIP = '[[clip]]\nscene = "1d"\nsamples = 8\nonly = ["best", "result"]\n'
CARD = 3  # seconds
FILE = Path("course/trees.toml")


@pytest.fixture(autouse=True)
def folder(in_scratch_folder):
    FILE.parent.mkdir()


def test_the_last_of_many_clips_is_still_in_time(run):
    """At 7 fps no clip lasts a whole number of frames, and errors of rounding would add up."""
    say = 'say = { best = "Point one.", result = "Two." }\n'
    FILE.write_text(HEAD + "fps = 7\nnarrate = true\n" + say + CLIP * 12)
    assert run("lecture", FILE, "-o", "a.mp4", "--subtitles")[0] == 0
    sounds, cards = bursts(heard("a.mp4")), chapters("a.mp4")[1:]
    assert len(sounds) == 24 and measured("a.mp4")[1] == pytest.approx(-16, abs=1)
    assert [start for start, _ in sounds[::2]] == pytest.approx(
        [at + CARD + CHANGE for at, *_ in cards], abs=0.1
    )
    lengths = [end - start for start, end in sounds]
    assert lengths == pytest.approx(lengths[:2] * 12, abs=0.05)
    spoken = [start for start, _, lines in subtitles("a.vtt") if lines in (["Point one."], ["Two."])]
    assert spoken == pytest.approx([start for start, _ in sounds], abs=0.1)


def test_each_clip_has_the_folder_that_the_script_names(run):
    FILE.write_text(HEAD + 'fps = 5\nrecordings = "takes"\n' + CLIP * 3 + CLIP + 'recordings = "mine"\n')
    status, script, _ = run("script", FILE)
    names = [line for line in script.splitlines() if line.endswith(".wav")]
    assert status == 0 and names[:3] == ["01-1d/best.wav", "01-1d/result.wav", "02-1d/best.wav"]
    for name, hertz in ((f"takes/{names[1]}", 300), (f"takes/{names[4]}", 400), ("mine/best.wav", 500)):
        record(f"course/{name}", tone(1, hertz))
    status, _, summary = run("lecture", FILE, "-o", "a.mp4")
    samples = heard("a.mp4")
    pitches = [pitch(samples[round(start * RATE) : round(end * RATE)]) for start, end in bursts(samples)]
    assert pitches == pytest.approx([300, 400, 500], abs=5)
    silent = [line.partition("silent: ")[2].partition(";")[0] for line in summary.splitlines()[:4]]
    assert silent == ["best", "best, result", "result", "result"]
    Path("course/takes/03-1d").rename("course/takes/03-gini")
    status, _, error = run("lecture", FILE, "-o", "a.mp4")
    assert status == 2 and "03-gini is no clip's folder" in error


def test_a_new_take_of_the_same_length_is_heard_and_moves_the_picture(run, monkeypatch):
    say = 'say = { best = "One. Two." }\n'
    FILE.write_text(HEAD + 'fps = 5\nrecordings = "takes"\n' + CLIP + say)
    for first, second in ((1, 1.4), (1.4, 1)):
        record("course/takes/01-1d/best.wav", tone(first), quiet(0.6), tone(second))
        status, _, summary = run("lecture", FILE, "-o", "a.mp4")
        assert status == 0 and "from the cache" not in summary
        assert [end - start for start, end in bursts(heard("a.mp4"))] == pytest.approx(
            [first, second], abs=0.1
        )


def test_sound_is_made_again_only_after_an_edit_that_is_heard(run, monkeypatch):
    mastered, sound = [], Narrator.sound
    monkeypatch.setattr(Narrator, "sound", lambda *asked: mastered.append(1) or sound(*asked))

    def render(hertz, caption):
        FILE.write_text(f'{HEAD}fps = 5\nrecordings = "takes"\n{CLIP}caption = {{ best = "{caption}" }}\n')
        record("course/takes/01-1d/best.wav", tone(1, hertz))
        assert run("lecture", FILE, "-o", "a.mp4")[0] == 0
        samples = heard("a.mp4")
        ((start, end),) = bursts(samples)
        return len(mastered), round(pitch(samples[round(start * RATE) : round(end * RATE)]), -1)

    assert [render(310, "One."), render(310, "Two."), render(520, "Two.")] == [(1, 310), (1, 310), (2, 520)]


def test_a_narrated_lecture_still_makes_a_handout_but_the_flag_alone_is_refused(run):
    FILE.write_text(HEAD + 'narrate = true\nrecordings = "not-yet"\n' + CLIP)
    assert run("lecture", FILE, "-o", "a.png")[0] == 0
    FILE.write_text(HEAD + CLIP)
    status, _, error = run("lecture", FILE, "--narrate", "-o", "b.png")
    assert status == 2 and "has no sound" in error


def test_a_voice_in_the_file_waits_for_narrate(run):
    FILE.write_text(
        HEAD + 'fps = 2\nvoice = "en_US-ljspeech-medium"\nsay = { best = "Two.", result = "" }\n' + CLIP
    )
    assert run("lecture", FILE, "-o", "a.mp4")[0] == 0 and not has_sound("a.mp4")
    assert run("lecture", FILE, "-o", "a.mp4", "--narrate")[0] == 0 and len(bursts(heard("a.mp4"))) == 1
    assert "needs --narrate" in run("lecture", FILE, "--voice", "en_US-john-medium")[2]
