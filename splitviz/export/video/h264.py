"""How video is encoded, and how a picture is held for almost nothing.

x264 goes through every block of a frame, even of one that repeats the last. But "the same again" is written
alike whatever the picture, so that frame is taken from a blank video and put between the others.
"""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from splitviz.base.errors import SplitvizError
from splitviz.base.ffmpeg import run_ffmpeg
from splitviz.export.video.timed_frames import RAW, TIMED_INPUT, Planes, timed_frames
from splitviz.lesson.options import Size

COLOUR_TAGS = "setparams=range=tv:color_primaries=bt709:color_trc=bt709:colorspace=bt709"
X264 = [
    # Flat pictures gain little from a look-ahead, deblocking, fine motion or finding cuts, which all cost.
    *("-c:v", "libx264", "-preset", "superfast", "-qp", "23", "-profile:v", "high"),
    *("-subq", "0", "-sc_threshold", "0", "-weightp", "0"),
    # Cutting, joining and holding need these: each frame rests on the last alone, under the same headers.
    *("-bf", "0", "-refs", "1", "-forced-idr", "1", "-x264-params", "stitchable=1:no-deblock=1"),
]
MOST_BETWEEN_KEYS = 250  # x264's own limit
_GREY = 128
# How x264 starts a key frame, and any other. The latter goes on with these bits, then four of a count.
_KEY_START, _PLAIN_START = b"\x00\x00\x00\x01\x67", b"\x00\x00\x00\x01\x41"
_FIXED_BITS = "1001101"
_START = re.compile(_KEY_START + b"|" + _PLAIN_START)


def encoded(
    frames: Iterable[tuple[int, Planes]], keys: Iterable[int], size: Size, rate: Fraction, scratch: Path
) -> list[bytes]:
    """Numbered NV12 frames, each as H.264. The file `scratch` is used on the way."""
    settings = [
        *("-vf", COLOUR_TAGS, "-fps_mode", "passthrough", *X264, *forced_keys(keys, rate)),
        # Its threads cost more than they save when every core has frames of its own to encode.
        *("-threads", "1", "-x264opts", f"fps={rate.numerator}/{rate.denominator}:force-cfr=1"),
    ]
    stream = timed_frames(frames, b"NV12", size, rate)
    run_ffmpeg(scratch.parent, [*RAW, *TIMED_INPUT, *settings, "-f", "h264", scratch.name], stream)
    return frames_in(scratch)


@cache
def repeat(size: Size, rate: Fraction) -> bytes:
    """A frame that shows the one before it again. With `no-fast-pskip` in `X264`, it spoils that picture."""
    blank = bytes([_GREY]) * (size[0] * size[1] * 3 // 2)
    with TemporaryDirectory(prefix="splitviz-") as folder:
        _, again = encoded([(0, [blank]), (1, [blank])], [0], size, rate, Path(folder, "blank"))
    return again


def counted(frame: bytes, since_key: int) -> bytes:
    """Each frame says how far it is from the last key frame. x264 saw no holds, so its count falls short."""
    start = len(_PLAIN_START)
    bits = f"{int.from_bytes(frame[start : start + 2]):016b}"
    if not (frame.startswith(_PLAIN_START) and bits.startswith(_FIXED_BITS)):
        raise SplitvizError("this ffmpeg writes H.264 in an unknown way; unset IMAGEIO_FFMPEG_EXE")
    head = f"{_FIXED_BITS}{since_key % 16:04b}"
    return _PLAIN_START + int(head + bits[len(head) :], 2).to_bytes(2) + frame[start + 2 :]


def frames_in(path: Path) -> list[bytes]:
    stream = path.read_bytes()
    starts = [found.start() for found in _START.finditer(stream)]
    return [stream[start:end] for start, end in pairwise([*starts, len(stream)])]


def write_video(frames: Iterable[bytes], size: Size, rate: Fraction, path: Path) -> None:
    """Encoded frames as an mp4, whose header holds what the stream repeats at every key frame."""
    stream = timed_frames(enumerate([frame] for frame in frames), b"H264", size, rate)
    target = ["-c", "copy", "-bsf:v", "extract_extradata=remove=1", path.name]
    run_ffmpeg(path.parent, [*TIMED_INPUT, *target], stream)


def forced_keys(frames: Iterable[int], rate: Fraction) -> list[str]:
    """ffmpeg takes the first frame at or after each time, so a time must not be rounded up."""
    times = (max(frame - 0.25, 0) / float(rate) for frame in frames)
    return ["-force_key_frames", ",".join(f"{time:.6f}" for time in times)]
