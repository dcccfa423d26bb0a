"""The real voice, heard in the decoded files."""

import json
import shutil
import sys
from base64 import b64decode
from functools import cache
from pathlib import Path

import huggingface_hub
import imageio_ffmpeg
import numpy as np
import pptx
import pytest
from export_support import Swatches, chapters, colour_name, frame_times, grey, names_here
from page_support import pieces
from PIL import Image
from piper import PiperVoice, SynthesisConfig
from sound_support import RATE, SMALL, Spoken, bursts, has_sound, heard, measured, subtitles

import splitviz
from splitviz import InputError, SplitvizError
from splitviz.story.pace import CHANGE
from splitviz.text.catalogue import read_language
from splitviz.text.language import ENGLISH
from splitviz.voice import hub
from splitviz.voice.pronounce import pronounced
from splitviz.voice.speaker import Speaker

VOICE = "en_US-ljspeech-medium"
SENTENCES = [
    ["This is red.", "What comes next?"],
    ["Look first.", "Now the grey grows lighter.", "Done."],
    ["At last, blue."],
]


def narrated(**options):
    return splitviz.clip(Spoken, **SMALL | {"narrate": True} | options)


def frames(path):
    reader = imageio_ffmpeg.read_frames(str(path))
    width, height = next(reader)["size"]
    return [np.frombuffer(frame, np.uint8).reshape(height, width, 3) for frame in reader]


def synthesised(sentence):
    """By piper alone, with nothing trimmed."""
    settings = SynthesisConfig(length_scale=1.1, noise_scale=0, noise_w_scale=0, normalize_audio=False)
    return _piper().synthesize(sentence, settings)


@cache
def _piper():
    return PiperVoice.load(hub.model_file(VOICE))


def spoken_seconds(sentence):
    (chunk,) = synthesised(sentence)
    loud = np.flatnonzero(np.abs(chunk.audio_float_array) > 0.004)
    return (loud[-1] - loud[0]) / chunk.sample_rate


@pytest.mark.parametrize("speed", [1, 1.5])
def test_each_sentence_is_heard_whole_in_its_own_step(speed):
    narrated(speed=speed).save("a.mp4", subtitles=True)
    sounds, steps = bursts(heard("a.mp4"), gap=0.4 / speed), chapters("a.mp4")
    assert len(sounds) == 6
    for (first, last, _), sentences in zip(steps, SENTENCES, strict=True):
        own = [(start, end) for start, end in sounds if first <= start < last]
        assert own[0][0] - first == pytest.approx(CHANGE / speed, abs=0.15)  # a chapter starts on a frame
        assert own[-1][1] < last - 0.5 / speed
        lengths = [spoken_seconds(sentence) / speed for sentence in sentences]
        assert [end - start for start, end in own] == pytest.approx(lengths, abs=0.15)
    shown = subtitles("a.vtt")
    assert [lines for *_, lines in shown] == [[sentence] for step in SENTENCES for sentence in step]
    assert [start for start, *_ in shown] == pytest.approx([start for start, _ in sounds], abs=0.1)
    assert all(until >= end for (_, until, _), (_, end) in zip(shown, sounds, strict=True))


def test_it_is_aac_at_the_level_of_other_videos_and_as_long_as_the_picture():
    narrated().save("a.mp4")
    codec, loudness, peak = measured("a.mp4")
    assert (codec, loudness) == ("aac", pytest.approx(-16, abs=1)) and peak < -1
    assert len(heard("a.mp4")) / RATE == pytest.approx(frame_times("a.mp4")[-1].sum(), abs=0.05)


def test_the_picture_moves_with_its_sentence_and_waits_during_the_others():
    narrated().save("a.mp4")
    video, (_, _, look, grow, done, _) = frames("a.mp4"), bursts(heard("a.mp4"))

    def at(seconds):
        frame = video[round(10 * seconds)]
        assert colour_name(frame) == "green"
        return grey(frame)

    # The grey is 80 a second of the step's own time, after 80 for its place.
    assert [at(look[0] + 0.1), at(look[1])] == pytest.approx([120, 120], abs=3)
    assert 140 < at(sum(grow) / 2) < 180
    assert [at(done[0] + 0.1), at(done[1])] == pytest.approx([200, 200], abs=3)


def test_a_last_consonant_that_comes_late_is_kept():
    sentence = "Yes goes to the left."
    raw = np.concatenate([chunk.audio_float_array for chunk in synthesised(sentence)])
    assert (Speaker(VOICE).say(sentence).samples ** 2).sum() > 0.999 * (raw**2).sum()


def test_a_question_leaves_time_to_think():
    narrated(say={"red": "Ready? Then go on."}).save("a.mp4", only="red")
    question, answer = bursts(heard("a.mp4"))
    assert answer[0] - question[1] > 2


def test_speech_is_cached_by_sentence_and_a_cold_run_gives_the_same_video(monkeypatch):
    monkeypatch.setenv("SPLITVIZ_CACHE", str(Path("cache").absolute()))
    narrated().save("cold.mp4", only="green")
    made, synthesise = [], Speaker._synthesise
    monkeypatch.setattr(Speaker, "_synthesise", lambda *given: (made.append(given[1]), synthesise(*given)))
    narrated().save("warm.mp4", only="green")
    narrated(say={"green": "Look first. Then think."}).save("other.mp4", only="green")
    assert made == ["Then think."]
    shutil.rmtree("cache")
    narrated().save("again.mp4", only="green")
    assert Path("cold.mp4").read_bytes() == Path("warm.mp4").read_bytes() == Path("again.mp4").read_bytes()


def test_a_cache_that_cannot_be_written_is_named_and_stops_nothing(monkeypatch):
    Path("cache").write_text("in the way")
    monkeypatch.setenv("SPLITVIZ_CACHE", "cache")
    clip = narrated(only="blue")
    assert has_sound(clip.save("a.mp4")) and "SPLITVIZ_CACHE" in clip.summary()


def test_each_slide_has_its_own_speech_and_notes():
    narrated(say={"blue": ""}).save("a.pptx")
    slides = list(pptx.Presentation("a.pptx").slides)
    assert [slide.notes_slide.notes_text_frame.text for slide in slides] == [
        *map(" ".join, SENTENCES[:2]),
        "",
    ]
    for slide, count in zip(slides, (2, 3, 0), strict=True):
        video = next(rel.target_part for rel in slide.part.rels.values() if rel.reltype.endswith("/video"))
        Path("slide.mp4").write_bytes(video.blob)
        assert has_sound("slide.mp4") == bool(count)
        if count:
            sounds = bursts(heard("slide.mp4"))
            assert (len(sounds), sounds[0][0]) == (count, pytest.approx(CHANGE + 0.05, abs=0.1))
            assert sounds[-1][1] < frame_times("slide.mp4")[-1].sum() - 0.5


def test_the_page_and_a_notebook_have_sound_and_are_not_muted():
    clip = narrated()
    page = clip.save("a.html").read_text("utf-8")
    assert '<p dir="auto">This is red. What comes next?</p>' in page
    tag, _, rest = clip._repr_html_().partition("data:video/mp4;base64,")
    assert "muted" not in tag and "<video muted" not in page
    sentences = []
    for video in (b64decode(rest.partition('"')[0]), *pieces("a.html")):
        Path("a.mp4").write_bytes(video)
        sounds = bursts(heard("a.mp4"))
        sentences.append(len(sounds))
        assert sounds[0][0] > 0.4 and sounds[-1][1] < frame_times("a.mp4")[-1].sum() - 0.4  # silent joins
    assert sentences == [6, 2, 3, 1]


def test_a_gif_beside_the_video_keeps_its_silent_pace(run):
    arguments = (
        "render",
        "1d",
        "--only",
        "best",
        "--say",
        "best=Done. " + "And then? " * 3,
        "--size",
        "160x90",
    )
    assert run(*arguments, "--narrate", "-o", "a.mp4", "-o", "a.gif")[0] == 0
    assert run(*arguments, "-o", "b.gif")[0] == 0
    with Image.open("a.gif") as gif:
        assert gif.n_frames > 1 and Path("a.gif").read_bytes() == Path("b.gif").read_bytes()


def test_a_step_with_no_narration_of_its_own_says_its_caption():
    clip = splitviz.clip(Swatches, caption={"green": "It is {name} now."}, say={"blue": "Not {name}."})
    said = [step["narration"] for step in clip.explain()["steps"]]
    assert said == ["Now red.", "It is green now.", "Not blue."]


def test_explain_gives_the_measured_times(run):
    arguments = ("explain", "1d", "--json", "--only", "best", "--say", "best=Yes? No? Maybe?")
    silent, spoken = (json.loads(run(*arguments, *more)[1])["steps"][0] for more in ((), ("--narrate",)))
    assert silent["end"] < 6 and spoken["end"] > 3 * 2.5


@pytest.mark.parametrize(
    ("arguments", "mend"),
    [
        ("--narrate -o a.gif", "Name an .mp4"),
        ("--narrate -o a.png -o a.pdf", "A .pdf or .png file has no sound"),
        ("--narrate -o nowhere/a.mp4", "There is no folder"),
        ("--narrate --speed 9", "from 0.5 to 4"),
        ("--voice en_US-john-medium", "needs --narrate"),
        ("--narrate --voice john", "such as en_US-ljspeech-medium"),
        ("--narrate --voice mine.onnx", "There is no file mine.onnx"),
        ("--say bets=Hello", "Did you mean 'best'"),
        ("--say best={rul}", "Did you mean 'rule'"),
        ("--say best={rule.__class__}", "has no placeholder"),
        (f"--narrate --say best={'a' * 601}", "Break it up"),
    ],
)
def test_a_refusal_comes_before_any_speech(run, arguments, mend, monkeypatch):
    monkeypatch.delattr(Speaker, "say")
    status, out, error = run("render", "1d", *arguments.split())
    assert (status, out, names_here()) == (2, "", []) and mend in error


def test_without_the_extra_it_says_what_to_install(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "piper", None)
    status, _, error = run("render", "1d", "--narrate")
    assert status == 2 and "pip install piper-tts huggingface-hub" in error


def test_an_animation_keeps_its_sound_or_refuses():
    animation = narrated(only="blue").animation()
    animation.save("a.mp4")
    assert has_sound("a.mp4")
    for name, arguments in (("b.gif", {}), ("b.mp4", {"fps": 5}), ("b.mp4", {"writer": "ffmpeg"})):
        with pytest.raises(InputError, match="sound"):
            animation.save(name, **arguments)


def test_a_voice_is_fetched_once_with_its_size_and_then_needs_no_network(monkeypatch, capsys):
    model = hub.model_file(VOICE)
    capsys.readouterr()
    with monkeypatch.context() as patch:
        patch.setattr(huggingface_hub, "try_to_load_from_cache", lambda *_: None)
        assert hub.model_file(VOICE).stat().st_size == model.stat().st_size
    assert "en_US-ljspeech-medium (64 MB)" in capsys.readouterr().err

    def offline(*_, **__):
        raise OSError("no route")

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", offline)
    assert has_sound(narrated(only="blue").save("a.mp4")) and not capsys.readouterr().err
    with pytest.raises(
        SplitvizError, match=r"tree/main/xx/xx_XX/none/low and give --voice xx_XX-none-low.onnx"
    ):
        narrated(voice="xx_XX-none-low").save("b.mp4")
    assert names_here() == ["a.mp4"]


def test_a_voice_of_ones_own():
    model = hub.model_file(VOICE)
    shutil.copy(hub.settings_of(model), "mine.onnx.json")
    Path("mine.onnx").write_text("not a model")
    with pytest.raises(InputError, match=r"cannot use .*mine.onnx as a voice"):
        narrated(voice="mine.onnx", only="blue").save("a.mp4")
    shutil.copy(model, "mine.onnx")
    own, usual = narrated(voice="mine.onnx", only="blue"), narrated(only="blue")
    assert own.save("a.mp4").read_bytes() == usual.save("b.mp4").read_bytes()
    assert "spoken by mine.onnx" in own.summary()


def test_each_language_has_a_voice_of_its_own_or_asks_for_one():
    for code in ("de", "es", "zh"):
        assert hub.chosen_voice(None, read_language(code)).startswith(f"{code}_")
    Path("fr.po").write_text('msgid ""\nmsgstr "Language: fr\\n"\n')
    with pytest.raises(InputError, match=r"no default voice for French. Name one with --voice"):
        narrated(language="fr.po")


@pytest.mark.parametrize(
    ("sentence", "spelt"),
    [
        ("If x ≤ −3, it is <=50K.", "If x at most minus 3, it is at most 50K."),
        ("Use bill_length_mm and $x_1$.", "Use bill length mm and x 1."),
        ("Say [[hɛloʊ]] for $5.", "Say hɛloʊ for $5."),
        (
            "Is x² != 3×10⁻⁵, or 2*3?",
            "Is x squared is not equal to 3 times 10 to the power minus 5, or 2 times 3?",
        ),
        ("A **bold** 12.5% -> no.", "A bold 12.5 percent, no."),
        ("It is 10.057, not 0.5.", "It is 10 point zero-five-seven, not 0.5."),
        ("A tie: guess A wins.", "A tie: guess eigh wins."),
    ],
)
def test_signs_and_markup_are_not_left_to_the_voice(sentence, spelt):
    assert pronounced(sentence, ENGLISH) == spelt


def test_a_number_gets_the_marks_that_its_voice_knows():
    german, sentence = read_language("de"), "12.400 und 0,5."
    assert pronounced(sentence, german, Speaker("de_DE-thorsten-medium").locale) == sentence
    assert pronounced(sentence, german, Speaker(VOICE).locale) == "12,400 und 0.5."


def test_a_decks_words_are_tagged_with_their_language():
    slide = pptx.Presentation(narrated(narrate=False, language="de").save("a.pptx")).slides[0]
    assert {*slide.element.xpath(".//a:rPr/@lang"), *slide.notes_slide.element.xpath(".//a:rPr/@lang")} == {
        "de"
    }
