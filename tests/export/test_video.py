"""The decoded mp4 and GIF, their chapters and their subtitles."""

import html
from pathlib import Path

import numpy as np
import pytest
from checks import decode, describe_video, frame_moments
from export_support import (
    AWKWARD,
    AWKWARD_SHOWN,
    COLOURS,
    Swatches,
    chapters,
    colour_name,
    frame_times,
    grey,
    swatch,
)
from PIL import Image, ImageSequence

import splitviz
from splitviz.export.blit import Blitter
from splitviz.lesson.projector import Projector


def swatches(**options):
    return splitviz.clip(Swatches, **{"size": "320x180", "fps": 10} | options)


def gif_frames(path):
    with Image.open(path) as image:
        return [(np.array(f.convert("RGB")), f.info["duration"]) for f in ImageSequence.Iterator(image)]


def test_mp4_is_what_every_player_takes():
    path = swatches(size="322x182").save("a.mp4")
    assert "h264 (High)" in (described := describe_video(path))
    assert "yuv420p(tv, bt709, progressive), 322x182" in described
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")


@pytest.mark.parametrize(("fps", "speed"), [(10, 1), (7, 1.3), (60, 4), (1, 3), (30, 1000)])
def test_mp4_has_a_constant_rate_and_ends_on_the_conclusion(fps, speed):
    path = swatches(fps=fps, speed=speed).save("a.mp4")
    count = max(round(6.5 / speed * fps), 1)
    np.testing.assert_allclose(frame_times(path), [(index / fps, 1 / fps) for index in range(count)])
    frames = decode(path)
    assert (len(frames), colour_name(frames[-1])) == (count, "blue")
    assert grey(frames[-1]) == pytest.approx(240, abs=2)


def test_frames_come_in_order_and_in_true_colours():
    frames = decode(swatches().save("a.mp4"))
    names = ["red"] * 16 + ["green"] * 15 + ["blue"] * 34  # a step opens on the last one's final frame
    assert (
        np.abs(np.array([swatch(frame) for frame in frames]) - [COLOURS[name] for name in names]).max() <= 3
    )
    expected = [80 * (step + min(index / 10, 1)) for step, n in enumerate((15, 15, 35)) for index in range(n)]
    assert [grey(frame) for frame in frames] == pytest.approx(expected, abs=3)


def test_luma_is_close_to_the_drawn_frames():
    clip = splitviz.clip("1d", size="960x540", fps=10, speed=8)
    decoded, blitter = decode(clip.save("a.mp4")), Blitter(Projector(clip.film, (960, 540)))
    moments = frame_moments(clip.film.timeline, 10)
    for now, frame in zip(moments, decoded, strict=True):
        blitter.draw(now)
        error = (frame.astype(np.float32) - blitter.pixels[..., :3]) @ np.float32([0.2126, 0.7152, 0.0722])
        assert np.mean(error**2) <= 255**2 / 10**3.8


@pytest.mark.thorough
def test_default_gif_is_small_and_as_long_as_the_mp4():
    clip = splitviz.clip("1d")
    path = clip.save("a.gif")
    with Image.open(path) as image:
        assert (image.size, image.info["loop"]) == ((960, 540), 0)
    assert path.stat().st_size < 3_000_000
    video = frame_times(clip.save("a.mp4", size="160x90", fps=5))
    assert frame_times(path)[-1].sum() == pytest.approx(video[-1].sum(), abs=0.11)


@pytest.mark.parametrize("fps", [7, 20, 60])
def test_gif_keeps_colours_order_and_length(fps):
    frames = gif_frames(swatches(fps=fps).save("a.gif"))
    assert {tuple(swatch(frame)) for frame, _ in frames} == set(COLOURS.values())
    brightness = [int(frame[90, 240].sum()) for frame, _ in frames]
    assert brightness == sorted(brightness) and len(set(brightness)) > 20
    assert sum(delay for _, delay in frames) == pytest.approx(6500, abs=10 + 500 / fps)
    assert min(delay for _, delay in frames) >= 20
    assert sum(delay for frame, delay in frames if np.array_equal(frame, frames[-1][0])) >= 2400


def test_gif_can_play_once():
    assert b"NETSCAPE" in swatches().save("a.gif").read_bytes()
    assert b"NETSCAPE" not in swatches().save("a.gif", loop=False).read_bytes()


def test_steps_are_chapters_and_cues():
    swatches().save("a.mp4", subtitles=True)
    assert chapters("a.mp4") == [
        (0, 1.5, "Red: Now red."),
        (1.5, 3, "Green: Now green."),
        (3, 6.5, "Blue: Now blue."),
    ]
    assert Path("a.vtt").read_text().split("\n\n")[:3] == [
        "WEBVTT",
        "00:00:00.000 --> 00:00:01.500\nNow red.",
        "00:00:01.500 --> 00:00:03.000\nNow green.",
    ]


def test_awkward_text_stays_text():
    long = "é" * 140
    clip = swatches(title=AWKWARD, caption={"red": AWKWARD.replace("\n", "\n\n"), "green": long, "blue": ""})
    clip.save("a.mp4", subtitles=True)
    assert [title for *_, title in chapters("a.mp4")] == [AWKWARD_SHOWN.replace("\n", " "), long, "Blue"]
    _, first, _, note = Path("a.vtt").read_text(encoding="utf-8").split("\n\n")
    text = first.partition("\n")[2]
    assert html.unescape(text) == AWKWARD_SHOWN
    assert "<" not in text and "-->" not in text and note.startswith("NOTE ")


def test_only_plays_those_steps_and_shows_no_other_caption():
    clip = swatches(only=["green"])
    assert chapters(clip.save("a.mp4")) == [(0, 1.5, "Green: Now green.")]
    projector = Projector(clip.film, (320, 180))
    marks = [mark for now in frame_moments(clip.film.timeline, 30) for mark in projector.marks(now)]
    assert {mark.text for mark in marks if mark.role == "caption"} == {"Now green."}


def test_the_animation_shows_the_frames_of_the_mp4():
    clip = swatches(speed=3)
    animation, greys = clip.animation(), []
    for index in animation.new_frame_seq():
        animation._func(index)
        animation._fig.canvas.draw()
        greys.append(grey(np.asarray(animation._fig.canvas.buffer_rgba())))
    assert [grey(frame) for frame in decode(clip.save("a.mp4"))] == pytest.approx(greys, abs=3)
