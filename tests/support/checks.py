"""Checks that every scene must pass, made on the drawn artists and pixels."""

import itertools
import random
import re
import subprocess

import imageio_ffmpeg
import numpy as np
from matplotlib.colors import to_hex
from matplotlib.text import Text

from splitviz.export.blit import Blitter
from splitviz.lesson.projector import Projector
from splitviz.stage.settings import own_settings
from splitviz.stage.theme import contrast
from splitviz.story import Moment
from splitviz.story.shots import shots

FULL_HD, SMALL = (1920, 1080), (480, 270)


def moments(timeline, shares=(0.45, 0.8, 1.0), changes=(0.1, 0.3)):
    """Each step while it fades in, in the middle of its motion, and at its end."""
    for span in timeline.spans:
        end = timeline.end_of(span.name)
        for elapsed in sorted({*changes, *(share * end.elapsed for share in shares)}):
            yield Moment(timeline, end.index, elapsed)


def frame_moments(timeline, fps):
    """The moment of every frame of a video."""
    return [shot.moment(frame) for shot in shots(timeline, fps) for frame in shot.frames]


def visible(projector, role):
    return [a for a in projector.stage.figure.artists if a.get_visible() and a.get_gid() == role]


def texts(projector, role=None):
    artists = sorted(projector.stage.figure.findobj(Text), key=lambda artist: artist.zorder)
    return [a for a in artists if a.get_visible() and a.get_text().strip() and role in (None, a.get_gid())]


def words_at(clip, step, role=None):
    projector = Projector(clip.film, FULL_HD)
    projector.show(clip.film.timeline.end_of(step))
    return [text.get_text() for text in texts(projector, role)]


def read(text):
    """The number that a reader takes a written one for."""
    return float(text.replace("−", "-").replace(",", ""))


def captions(clip):
    return {step["name"]: step["caption"] for step in clip.explain()["steps"]}


def text_faults(projector, now):
    """Text that overlaps, leaves the frame or its card, is too small or faint, or cuts a number short."""
    projector.show(now)
    figure, scale = projector.stage.figure, projector.stage.scale
    renderer = figure.canvas.get_renderer()
    with own_settings():
        boxes = {text: text.get_window_extent(renderer).padded(-0.5) for text in texts(projector)}
    cards = [(card, card.get_window_extent(renderer)) for card in visible(projector, "card")]
    for (one, box), (other, other_box) in itertools.combinations(boxes.items(), 2):
        if box.overlaps(other_box):
            yield f"{one.get_text()!r} overlaps {other.get_text()!r}"
    for text, box in boxes.items():
        words, pixels = text.get_text(), text.get_fontsize() * figure.dpi / 72 / scale
        if not _inside(box, figure.bbox):
            yield f"{words!r} leaves the frame"
        if any(box.overlaps(edge) and not _inside(box, edge) for _, edge in cards):
            yield f"{words!r} crosses a card's edge"
        if any(_inside(box, edge) and card.zorder > text.zorder for card, edge in cards):
            yield f"{words!r} is hidden by a card"
        has_scripts = text.get_gid() == "formula" and re.search(r"[_^]|\\frac", words)
        if pixels * (0.7 if has_scripts else 1) < (36 if text.get_gid() == "caption" else 26):
            yield f"{words!r} is only {pixels:.0f} px"
        theme = projector.film.theme
        if min(contrast(to_hex(text.get_color()), ground) for ground in (theme.card, theme.background)) < 4.5:
            yield f"{words!r} is too faint"
        if re.search(r"[≤=] [−\d.,]*…|^[−\d.,e]+…[\d.,e−]*$", words):
            yield f"{words!r} cuts a number short"


def _inside(box, room):
    return room.x0 <= box.x0 and box.x1 <= room.x1 and room.y0 <= box.y0 and box.y1 <= room.y1


def assert_clean_text(clip, size=FULL_HD, **sampling):
    projector = Projector(clip.film, size)
    found = {}
    for now in moments(clip.film.timeline, **sampling):
        for fault in text_faults(projector, now):
            found.setdefault(fault, f"{now.step} at {now.elapsed:.2f} s")
    assert not found, "\n".join(f"{when}: {fault}" for fault, when in list(found.items())[:8])


def redrawn(projector, now):
    """A moment drawn in full by the figure itself."""
    projector.show(now)
    canvas = projector.stage.figure.canvas
    canvas.draw()
    return np.array(canvas.buffer_rgba())


def assert_frames_are_pure(clip, size=SMALL):
    """Frames blitted in order, blitted in shuffled order and redrawn in full are the same pixels."""
    chosen = list(moments(clip.film.timeline, shares=(0.6, 0.62, 1.0), changes=(0.3,)))
    in_order, shuffled, full = (
        Blitter(Projector(clip.film, size)),
        Blitter(Projector(clip.film, size)),
        Projector(clip.film, size),
    )
    expected = {}
    for now in chosen:
        in_order.draw(now)
        expected[now] = in_order.pixels.copy()
        assert np.array_equal(expected[now], redrawn(full, now)), f"blitting differs in {now.step}"
    random.Random(0).shuffle(chosen)
    for now in chosen:
        shuffled.draw(now)
        assert np.array_equal(shuffled.pixels, expected[now]), f"order matters in {now.step}"


def describe_video(path):
    """What ffmpeg says of a file's streams and chapters."""
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-hide_banner", "-i", f"file:{path}"]
    return subprocess.run(command, capture_output=True, text=True).stderr


def decode(path, pixel_format="rgb24"):
    """Every frame of a video, as a player would show it."""
    width, height = map(int, re.search(r"Video:.* (\d{2,})x(\d{2,})", describe_video(path)).groups())
    command = [
        imageio_ffmpeg.get_ffmpeg_exe(),
        "-v",
        "error",
        "-i",
        f"file:{path}",
        "-fps_mode",
        "passthrough",
    ]
    command += ["-sws_flags", "accurate_rnd+full_chroma_int", "-f", "rawvideo", "-pix_fmt", pixel_format, "-"]
    raw = subprocess.run(command, capture_output=True, check=True).stdout
    return np.frombuffer(raw, np.uint8).reshape(-1, height, width, 3 if pixel_format == "rgb24" else 1)
