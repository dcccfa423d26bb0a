"""Checks that every scene must pass, made on the drawn artists and pixels."""

import itertools
import random
import re
import subprocess
from functools import cache

import imageio_ffmpeg
import numpy as np
from matplotlib.colors import to_hex
from matplotlib.text import Text

from splitviz.export.blit import Blitter
from splitviz.lesson.projector import Projector
from splitviz.stage.colour import contrast
from splitviz.stage.settings import own_settings
from splitviz.story import Moment
from splitviz.story.shots import shots

FULL_HD, SMALL = (1920, 1080), (480, 270)
WITH_MANY_TREES = ("forest", "permute", "adaboost", "boost")  # a test that needs no more asks for a few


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
    artists = (a for a in projector.stage.figure.artists if isinstance(a, Text) and a.get_visible())
    return [
        a
        for a in sorted(artists, key=lambda a: a.zorder)
        if a.get_text().strip() and role in (None, a.get_gid())
    ]


def words_at(clip, step, role=None):
    projector = Projector(clip.film, FULL_HD)
    projector.show(clip.film.timeline.end_of(step))
    return [text.get_text() for text in texts(projector, role)]


def read(text):
    """The number that a reader takes a written one for."""
    return float(text.replace("−", "-").replace(",", ""))


def captions(clip):
    return {step["name"]: step["caption"] for step in clip.explain()["steps"]}


_EXTENTS = {}


def _extent(text, renderer):
    """Left, bottom, right and top in pixels. Text that is set alike is measured once, wherever it stands."""
    key = text.get_text(), hash(text.get_fontproperties()), text.get_parse_math(), text.get_rotation()
    corner = np.tile(text.get_transform().transform(text.get_position()), 2)
    if key not in _EXTENTS:
        with own_settings():
            _EXTENTS[key] = text.get_window_extent(renderer).padded(-0.5).extents - corner
    return _EXTENTS[key] + corner


def _overlapping(ones, others):
    return (ones[:, None, :2] <= others[:, 2:]).all(axis=2) & (others[:, :2] <= ones[:, None, 2:]).all(axis=2)


def _inside(boxes, rooms):
    return (rooms[:, :2] <= boxes[:, None, :2]).all(axis=2) & (boxes[:, None, 2:] <= rooms[:, 2:]).all(axis=2)


@cache
def _is_faint(colour, theme):
    return min(contrast(to_hex(colour), ground) for ground in (theme.card, theme.background)) < 4.5


def text_faults(projector, now):
    """Text that overlaps, leaves the frame or its card, is too small or faint, or cuts a number short."""
    projector.show(now)
    figure, scale = projector.stage.figure, projector.stage.scale
    renderer, shown, cards = figure.canvas.get_renderer(), texts(projector), visible(projector, "card")
    boxes = np.reshape([_extent(text, renderer) for text in shown], (-1, 4))
    corners = [card.get_transform().transform(card.get_xy()) for card in cards]
    edges = np.reshape([(*each.min(axis=0), *each.max(axis=0)) for each in corners], (-1, 4))
    for one, other in np.argwhere(np.triu(_overlapping(boxes, boxes), 1)):
        yield f"{shown[one].get_text()!r} overlaps {shown[other].get_text()!r}"
    in_frame, on_card = _inside(boxes, figure.bbox.extents[None])[:, 0], _inside(boxes, edges)
    crosses = (_overlapping(boxes, edges) & ~on_card).any(axis=1)
    for place, text in enumerate(shown):
        words, pixels = text.get_text(), text.get_fontsize() * figure.dpi / 72 / scale
        if not in_frame[place]:
            yield f"{words!r} leaves the frame"
        if crosses[place]:
            yield f"{words!r} crosses a card's edge"
        if any(card.zorder > text.zorder for card in itertools.compress(cards, on_card[place])):
            yield f"{words!r} is hidden by a card"
        has_scripts = text.get_gid() == "formula" and re.search(r"[_^]|\\frac", words)
        if pixels * (0.7 if has_scripts else 1) < (36 if text.get_gid() == "caption" else 26):
            yield f"{words!r} is only {pixels:.0f} px"
        if _is_faint(text.get_color(), projector.film.theme):
            yield f"{words!r} is too faint"
        if re.search(r"[≤=] [−\d.,]*…|^[−\d.,e]+…[\d.,e−]*$", words):
            yield f"{words!r} cuts a number short"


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
