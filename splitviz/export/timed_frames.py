"""Frames as ffmpeg reads them from a pipe."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Literal

from splitviz.lesson.options import Size

# IVF is the simplest container that gives each frame a time, so a held frame crosses the pipe only once.
TIMED_INPUT = ["-f", "ivf", "-c:v", "rawvideo", "-probesize", "32", "-i", "pipe:"]


def timed_frames(
    frames: Iterable[tuple[int, Sequence[memoryview]]],
    layout: Literal[b"RGBA", b"NV12"],
    size: Size,
    rate: Fraction,
    count: int,
) -> Iterator[bytes | memoryview]:
    """The stream for `TIMED_INPUT`, of numbered planes. It holds the last frame, which fixes the length."""
    yield struct.pack("<4sHH4sHHIIII", b"DKIF", 0, 32, layout, *size, *rate.as_integer_ratio(), count, 0)
    for index, planes in frames:
        yield from _frame(index, planes)
    if index < count - 1:
        yield from _frame(count - 1, planes)


def _frame(index: int, planes: Sequence[memoryview]) -> list[bytes | memoryview]:
    return [struct.pack("<IQ", sum(plane.nbytes for plane in planes), index), *planes]
