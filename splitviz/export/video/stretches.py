"""A film's frames in stretches of a few seconds, each drawn and encoded by itself."""

import math
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

from splitviz.export.footage import Footage
from splitviz.export.video.h264 import MOST_BETWEEN_KEYS, counted, encoded, repeat
from splitviz.export.video.timed_frames import Planes
from splitviz.export.video.yuv import YuvFrame
from splitviz.lesson.options import Size

LEAST_FRAMES = 120  # a briefer stretch would not repay starting an encoder


@dataclass(frozen=True)
class Stretch:
    frames: range
    keys: Sequence[int]  # its key frames, counted from its own start
    size: Size
    rate: Fraction
    path: Path

    def encode(self, footage: Footage, reached: Callable[[int], object]) -> None:
        """`reached` hears how many of its frames are done. The file appears only when it is whole."""
        # A worker that was killed may have left its encoder writing.
        draft, sent = self.path.with_stem(f"{self.path.stem}-by-{os.getpid()}"), []

        def noted() -> Iterator[tuple[int, Planes]]:
            for place, planes in self._to_encode(footage):
                yield place, planes
                sent.append(place)
                reached(place + 1)

        frames = encoded(noted(), self.keys, self.size, self.rate, draft)
        draft.write_bytes(b"".join(self._with_holds(dict(zip(sent, frames, strict=True)))))
        draft.replace(self.path)
        reached(len(self.frames))

    def _to_encode(self, footage: Footage) -> Iterator[tuple[int, Planes]]:
        """The frames that change, and the key frames that fall in a hold."""
        picture, shown = YuvFrame(self.size), -1
        for change in footage.changes(self.frames):
            place = change.frame - self.frames.start
            yield from ((key, picture.planes()) for key in self.keys if shown < key < place)
            picture.update(change.pixels, change.patches)
            yield place, picture.planes()
            shown = place
        yield from ((key, picture.planes()) for key in self.keys if shown < key)

    def _with_holds(self, frames: Mapping[int, bytes]) -> Iterator[bytes]:
        for key, end in pairwise([*self.keys, len(self.frames)]):
            yield frames[key]
            for place in range(key + 1, end):
                yield counted(frames.get(place) or repeat(self.size, self.rate), place - key)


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
            reel.with_name(f"{reel.stem}-from-{start}.h264"),
        )
        for start, stop in pairwise([*cuts, count])
    ]


def _key_frames(step_ends: Sequence[int]) -> list[int]:
    """Where each step starts, and evenly through a long one."""
    keys = []
    for start, stop in pairwise([0, *step_ends]):
        shares = math.ceil((stop - start) / MOST_BETWEEN_KEYS)
        keys += [start + (stop - start) * share // shares for share in range(shares)]
    return keys
