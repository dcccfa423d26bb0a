"""The two forms in which matplotlib puts an animation in a notebook: a video, and a player of pictures."""

import warnings
from base64 import b64encode
from io import BytesIO
from uuid import uuid4

import matplotlib

from splitviz.base.errors import InputError, suggest
from splitviz.export.footage import Footage, Shoot
from splitviz.export.palette import Indexer, palette_for
from splitviz.lesson.options import Size

_MB = 1024 * 1024
_MODES = ("loop", "once", "reflect")
_CALLER = 3  # the stack level of whoever called the animation


def video_tag(video: bytes, size: Size, limit: float | None) -> str:
    if limit is None:
        limit = matplotlib.rcParams["animation.embed_limit"]
    encoded = b64encode(video).decode()
    if len(encoded) >= limit * _MB:
        warnings.warn(
            f"The video takes {len(encoded) / _MB:.2g} MB, and embed_limit is {limit:g}. "
            "Raise it, or give a smaller size.",
            stacklevel=_CALLER,
        )
        return "Video too large to embed."  # matplotlib's own answer
    return (
        f'<video width="{size[0]}" height="{size[1]}" controls autoplay loop>\n'
        f'  <source type="video/mp4" src="data:video/mp4;base64,{encoded}">\n'
        "  Your browser does not support the video tag.\n</video>"
    )


def player(shoot: Shoot, mode: str) -> str:
    """Past the embed limit matplotlib drops the end of an animation. This drops smoothness instead."""
    if mode.lower() not in _MODES:
        raise InputError(f"default_mode cannot be {mode!r}. {suggest(mode, _MODES)}")
    limit = matplotlib.rcParams["animation.embed_limit"]
    mend = f'Raise rcParams["animation.embed_limit"] from {limit:g} MB, or give a smaller size.'
    footage = shoot.footage(shoot.programme.parts[0])
    indexer = Indexer(palette_for(shoot.programme, shoot.take.size))
    step_ends = {cue.frames[-1] for cue in shoot.programme.cues(shoot.take.fps)}
    count, stride = shoot.frame_count, 1
    while True:
        frames = step_ends.union(range(0, count, stride))
        if pictures := _pictures(footage, frames, indexer, limit * _MB):
            break
        if stride >= count:
            warnings.warn(f"Not even a picture a step fits in the player. {mend}", stacklevel=_CALLER)
            return "Animation too large to embed."
        stride *= 2
    if stride > 1:
        warnings.warn(f"The player shows one frame in {stride}, so as to fit. {mend}", stacklevel=_CALLER)
    return _page(pictures, shoot, mode.lower())


def _pictures(footage: Footage, frames: set[int], indexer: Indexer, room: float) -> dict[int, str]:
    """A PNG in base64 for each of these frames that is new. None at all if they do not fit."""
    pictures = {}
    for frame, pixels, _ in footage.changes(frames):
        indexer.image(pixels).save(content := BytesIO(), format="png")
        pictures[frame] = b64encode(content.getvalue()).decode()
        room -= len(pictures[frame])
        if room <= 0:
            return {}
    return pictures


def _page(pictures: dict[int, str], shoot: Shoot, mode: str) -> str:
    # HTMLWriter cannot repeat a picture without storing it again, so we fill in its private templates.
    from matplotlib._animation_data import DISPLAY_TEMPLATE, JS_INCLUDE, STYLE_INCLUDE

    lines = [f'frames[{frame}] = "data:image/png;base64,{picture}";' for frame, picture in pictures.items()]
    lines.append("for (var i = 1; i < frames.length; i++) frames[i] = frames[i] || frames[i - 1];")
    controls = DISPLAY_TEMPLATE.format(
        id=uuid4().hex,
        Nframes=shoot.frame_count,
        fill_frames="\n".join(lines),
        interval=1000 // shoot.rate,
        **{f"{each}_checked": "checked" if each == mode else "" for each in _MODES},
    )
    return JS_INCLUDE + STYLE_INCLUDE + controls
