"""A GIF with a palette of its own, streamed so that memory does not grow with length."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from splitviz.export.blit import Blitter, Pixels
from splitviz.export.ffmpeg import TIMED_INPUT, run_ffmpeg, timed_frames
from splitviz.export.programme import Programme
from splitviz.export.progress import Progress, reporting
from splitviz.export.stamp import BLANK
from splitviz.export.workers import Changes, drawn
from splitviz.lesson.options import Size

SIZE, FPS = (960, 540), 20
MOST_FPS = 50  # browsers play a delay under two hundredths of a second as a tenth
_EXACT_COLOURS, _SAMPLES = 96, 36
_HEADER_BYTES = 13 + 3 * 256  # ffmpeg always writes a full table of colours
_LOOP_BYTES = 19  # the block that asks for a loop, which must come straight after that table
_COMMENT, _END_OF_BLOCK = b"\x21\xfe", b"\x00"


def write_gif(
    programme: Programme, scratch: Path, path: Path, progress: Progress, loop: bool, jobs: int
) -> None:
    size, fps = programme.presentation.pixels(SIZE), min(programme.presentation.frame_rate(FPS), MOST_FPS)
    count = sum(part.film.timeline.frame_count(fps) for part in programme.parts)
    palette, unstamped = scratch / "palette.rgba", scratch / "unstamped.gif"
    palette.write_bytes(_palette(_samples(programme, size)).tobytes())
    arguments = [
        *TIMED_INPUT,
        *("-f", "rawvideo", "-pixel_format", "rgba", "-video_size", "16x16", "-i", palette.name),
        *("-lavfi", "paletteuse=dither=none:diff_mode=rectangle", "-fps_mode", "passthrough"),
        *("-enc_time_base", "1/100", "-final_delay", str(round(100 / fps))),
        *("-loop", "0" if loop else "-1", "-f", "gif", unstamped.name),
    ]
    with closing(_changes(programme, size, fps, jobs)) as changes:
        run_ffmpeg(scratch, arguments, timed_frames(reporting(changes, count, progress), size, fps, count))
    _copy_with_stamp(unstamped, path, loop)


def _copy_with_stamp(unstamped: Path, path: Path, loop: bool) -> None:
    """The comment goes before the first frame. After the last, ffmpeg would count it as one more."""
    with unstamped.open("rb") as source, path.open("wb") as gif:
        gif.write(source.read(_HEADER_BYTES))
        if loop:
            gif.write(source.read(_LOOP_BYTES))
        gif.write(_COMMENT + bytes([len(BLANK)]) + BLANK.encode() + _END_OF_BLOCK)
        shutil.copyfileobj(source, gif)


def _changes(programme: Programme, size: Size, fps: int, jobs: int) -> Changes:
    first = 0
    for part in programme.parts:
        with drawn(programme.projector(part, size), part.film.timeline, fps, 0, jobs) as changes:
            yield from ((first + index, pixels) for index, pixels in changes)
        first += part.film.timeline.frame_count(fps)


def _samples(programme: Programme, size: Size) -> Iterator[Pixels]:
    for part in programme.parts:
        blitter, timeline = Blitter(programme.projector(part, size)), part.film.timeline
        for span in timeline.spans:
            end = timeline.end_of(span.name)
            for share in np.linspace(1, 0, max(_SAMPLES // len(timeline.spans), 2), endpoint=False):
                blitter.draw(replace(end, elapsed=float(share) * end.elapsed))
                yield blitter.pixels


def _palette(samples: Iterable[Pixels]) -> Pixels:
    """The commonest colours exactly, so that flat areas stay true, and a spread of the rest for edges."""
    seen, counts = [], []
    for pixels in samples:
        colours, tally = np.unique(pixels.view(np.uint32), return_counts=True)
        seen.append(colours)
        counts.append(tally)
    colours, kind = np.unique(np.concatenate(seen), return_inverse=True)
    totals = np.bincount(kind, np.concatenate(counts))
    rgb = colours.view(np.uint8).reshape(-1, 4)[:, :3]
    exact = rgb[np.argsort(-totals, kind="stable")[:_EXACT_COLOURS]]
    weighted = Image.fromarray(np.repeat(rgb, np.log2(totals + 1).astype(np.intp), axis=0)[None])
    spread = np.reshape(weighted.quantize(255 - len(exact), kmeans=1).getpalette() or [], (-1, 3))
    palette = np.full((256, 4), 255, dtype=np.uint8)
    palette[:, :3] = np.resize(np.vstack([exact, spread]), (256, 3))
    palette[-1, 3] = 0  # transparent: a pixel that is as it was in the frame before
    return palette
