"""A film's frames in stretches of a few seconds, each drawn and encoded by itself."""

import math
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

from splitviz.base.ffmpeg import run_ffmpeg
from splitviz.export.footage import Footage
from splitviz.export.timed_frames import TIMED_INPUT, timed_frames
from splitviz.export.yuv import YuvFrame
from splitviz.lesson.options import Size

COLOUR_TAGS = "setparams=range=tv:color_primaries=bt709:color_trc=bt709:colorspace=bt709"
X264 = [
    # A fixed quantiser needs no look-ahead, which on flat pictures costs a quarter of the time for nothing.
    *("-c:v", "libx264", "-preset", "superfast", "-qp", "21", "-profile:v", "high"),
    *("-sc_threshold", "0", "-weightp", "0"),
    # Cutting and joining need these: frames stored in the order shown, and the same headers in every file.
    *("-bf", "0", "-forced-idr", "1", "-x264-params", "stitchable=1"),
]
LEAST_FRAMES = 120  # a briefer stretch would not repay starting an encoder
_MOST_BETWEEN_KEYS = 250  # x264's own limit, so a cut at each costs no extra key frame


@dataclass(frozen=True)
class Stretch:
    frames: range
    keys: Sequence[int]  # its key frames, counted from its own start
    size: Size
    rate: Fraction
    path: Path

    def encode(self, footage: Footage, reached: Callable[[int], object]) -> None:
        """`reached` hears how many of its frames are done. The file appears only when it is whole."""
        count, draft = len(self.frames), self.path.with_stem(f"{self.path.stem}-by-{os.getpid()}")
        filters = f"{COLOUR_TAGS},fps={self.rate},trim=end_frame={count}"  # it repeats the held frames
        # x264's threads cost more than they save when every core has a stretch of its own.
        encoder = [*X264, "-threads", "1", *forced_keys(self.keys, self.rate)]
        stream = timed_frames(self._planes(footage, reached), b"NV12", self.size, self.rate, count)
        run_ffmpeg(draft.parent, [*TIMED_INPUT, "-vf", filters, *encoder, draft.name], stream)
        draft.replace(self.path)
        reached(count)

    def _planes(
        self, footage: Footage, reached: Callable[[int], object]
    ) -> Iterator[tuple[int, list[memoryview]]]:
        frame = YuvFrame(self.size)
        for change in footage.changes(self.frames):
            frame.update(change.pixels, change.patches)
            yield change.frame - self.frames.start, frame.planes()
            reached(change.frame - self.frames.start + 1)


def stretches_of(step_ends: Sequence[int], size: Size, rate: Fraction, reel: Path) -> list[Stretch]:
    """They depend on the steps alone, so a video has the same bytes however many processes make it."""
    keys, count = _key_frames(step_ends), step_ends[-1]
    cuts = [0]
    for key in keys:
        if key - cuts[-1] >= LEAST_FRAMES and count - key >= LEAST_FRAMES:
            cuts.append(key)
    return [
        Stretch(
            range(start, stop),
            [key - start for key in keys if start <= key < stop],
            size,
            rate,
            reel.with_stem(f"{reel.stem}-from-{start}"),
        )
        for start, stop in pairwise([*cuts, count])
    ]


def forced_keys(frames: Iterable[int], rate: Fraction) -> list[str]:
    return ["-force_key_frames", ",".join(f"{float(frame / rate):.6f}" for frame in frames)]


def _key_frames(step_ends: Sequence[int]) -> list[int]:
    """Where each step starts, and evenly through a long one."""
    keys = []
    for start, stop in pairwise([0, *step_ends]):
        shares = math.ceil((stop - start) / _MOST_BETWEEN_KEYS)
        keys += [start + (stop - start) * share // shares for share in range(shares)]
    return keys
