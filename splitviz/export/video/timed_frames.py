"""Frames as ffmpeg reads them from a pipe."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Literal

from splitviz.lesson.options import Size

# IVF is the simplest container that gives each frame a time, so a held frame need not cross the pipe.
TIMED_INPUT = ["-f", "ivf", "-probesize", "32", "-i", "pipe:"]
RAW = ["-c:v", "rawvideo", "-threads", "1"]  # goes before it, for frames that are pixels

Planes = Sequence[bytes | memoryview]  # one frame, in as many pieces as it comes in


def timed_frames(
    frames: Iterable[tuple[int, Planes]], kind: Literal[b"RGBA", b"NV12", b"H264"], size: Size, rate: Fraction
) -> Iterator[bytes | memoryview]:
    """The stream for `TIMED_INPUT`, of frames with their numbers."""
    yield struct.pack("<4sHH4sHHIIII", b"DKIF", 0, 32, kind, *size, *rate.as_integer_ratio(), 0, 0)
    for index, planes in frames:
        yield struct.pack("<IQ", sum(memoryview(plane).nbytes for plane in planes), index)
        yield from planes
