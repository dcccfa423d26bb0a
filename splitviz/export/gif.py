"""A GIF with a palette of its own, streamed so that memory does not grow with length."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from splitviz.base.ffmpeg import run_ffmpeg
from splitviz.export.footage import Shoot, Take
from splitviz.export.palette import palette_for
from splitviz.export.progress import Progress
from splitviz.export.stamp import BLANK
from splitviz.export.video.timed_frames import RAW, TIMED_INPUT, Planes, timed_frames
from splitviz.lesson.presentation import Presentation

SIZE, FPS = (960, 540), 20
MOST_FPS = 50  # browsers play a delay under two hundredths of a second as a tenth
_HEADER_BYTES = 13 + 3 * 256  # ffmpeg always writes a full table of colours
_LOOP, _LOOP_BYTES = b"\x21\xff", 19  # the block that asks for a loop must come straight after that table
_COMMENT, _END_OF_BLOCK = b"\x21\xfe", b"\x00"


def usual_take(presentation: Presentation) -> Take:
    return Take(presentation.pixels(SIZE), min(presentation.frame_rate(FPS), MOST_FPS))


def write_gif(shoot: Shoot, scratch: Path, path: Path, progress: Progress, loop: bool) -> None:
    size, rate = shoot.take.size, shoot.rate
    palette, unstamped = scratch / "palette.rgba", scratch / "unstamped.gif"
    palette.write_bytes(palette_for(shoot.programme, size).tobytes())
    arguments = [
        *RAW,
        *TIMED_INPUT,
        *("-f", "rawvideo", "-pixel_format", "rgba", "-video_size", "16x16", "-i", palette.name),
        *("-lavfi", "paletteuse=dither=none:diff_mode=rectangle", "-fps_mode", "passthrough"),
        *("-enc_time_base", "1/100", "-final_delay", str(round(100 / rate))),
        *("-loop", "0" if loop else "-1", "-f", "gif", unstamped.name),
    ]
    run_ffmpeg(scratch, arguments, timed_frames(_planes(shoot, progress), b"RGBA", size, rate))
    copy_with_stamp(unstamped, path)


def copy_with_stamp(unstamped: Path, path: Path) -> None:
    """The comment goes before the first frame. After the last, ffmpeg would count it as one more."""
    with unstamped.open("rb") as source, path.open("wb") as gif:
        gif.write(source.read(_HEADER_BYTES))
        if source.peek().startswith(_LOOP):
            gif.write(source.read(_LOOP_BYTES))
        gif.write(_COMMENT + bytes([len(BLANK)]) + BLANK.encode() + _END_OF_BLOCK)
        shutil.copyfileobj(source, gif)


def _planes(shoot: Shoot, progress: Progress) -> Iterator[tuple[int, Planes]]:
    """The frames that change, and the last one, which fixes the length."""
    first, count = 0, shoot.frame_count
    for part in shoot.programme.parts:
        for frame, pixels, _ in shoot.footage(part).changes():
            yield (last := first + frame), [pixels.data]
            progress((last + 1) / count)
        first += part.film.timeline.frame_count(shoot.take.fps)
    if last < count - 1:
        yield count - 1, [pixels.data]
    progress(1.0)
