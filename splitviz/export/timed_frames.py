"""Frames as ffmpeg reads them from a pipe."""

import struct
from collections.abc import Iterable, Iterator
from fractions import Fraction

from splitviz.export.blit import Pixels
from splitviz.lesson.options import Size

# IVF is the simplest container that gives each frame a time, so a held frame crosses the pipe only once.
TIMED_INPUT = ["-f", "ivf", "-c:v", "rawvideo", "-probesize", "32", "-i", "pipe:"]


def timed_frames(
    changes: Iterable[tuple[int, Pixels]], size: Size, rate: Fraction, count: int
) -> Iterator[bytes | memoryview]:
    """The stream for `TIMED_INPUT`. It always holds the last frame, which fixes the length."""
    yield struct.pack("<4sHH4sHHIIII", b"DKIF", 0, 32, b"RGBA", *size, *rate.as_integer_ratio(), count, 0)
    for index, pixels in changes:
        yield struct.pack("<IQ", pixels.nbytes, index)
        yield pixels.data
    if index < count - 1:
        yield struct.pack("<IQ", pixels.nbytes, count - 1)
        yield pixels.data
