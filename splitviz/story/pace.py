"""Fit a step's motion to the measured lengths of its sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from splitviz.story.narration import Line

CHANGE = 0.5  # seconds at a step's start: what is leaving fades out, then what is new fades in
_BREATH, _THINKING = 0.45, 2.5  # seconds of silence after a sentence, and after a question
_SETTLING = 0.5  # and more of it at a step's end
_SLOWEST = 3  # times its own length: slower than this, a motion no longer reads as one


class Said(NamedTuple):
    """When a sentence is heard, in seconds of its step."""

    start: float
    end: float


@dataclass(frozen=True)
class Pace:
    """A spoken step, at a speed of 1."""

    said: tuple[Said, ...]
    clock: tuple[tuple[float, float], ...]  # seconds of the step, and how far the picture has then come
    seconds: float  # until all is said, with the silence after it

    @classmethod
    def of(cls, lines: Sequence[Line], lengths: Sequence[float], motion: float) -> "Pace":
        """Each sentence waits until the motion that goes with the one before is over."""
        gaps = [_THINKING if line.is_question else _BREATH for line in lines]
        turns = [length + gap for length, gap in zip(lengths, gaps, strict=True)]
        for place, seconds in _parts(lines, motion).items():
            turns[place] = max(turns[place], seconds)
        starts = accumulate(turns, initial=CHANGE)
        said = [Said(start, start + length) for start, length in zip(starts, lengths, strict=False)]
        return cls.following(lines, said, motion)

    @classmethod
    def following(cls, lines: Sequence[Line], said: Sequence[Said], motion: float) -> "Pace":
        """For sentences whose times are fixed, as in a recording. Motion is slowed, never hurried."""
        clock = [(0.0, 0.0), (CHANGE, CHANGE)]

        def move(seconds: float, start: float, room: float) -> None:
            free_from, elapsed = clock[-1]
            start = max(start, free_from)
            clock.append((start, elapsed))
            clock.append((start + min(max(room, seconds), _SLOWEST * seconds), elapsed + seconds))

        parts = _parts(lines, motion)
        for place, seconds in parts.items():
            move(seconds, said[place].start, said[place].end + _BREATH - said[place].start)
        move(max(motion - sum(parts.values()), 0.0), CHANGE, 0.0 if parts else said[-1].end - CHANGE)
        silence = _THINKING if lines[-1].is_question else _BREATH + _SETTLING
        return cls(tuple(said), tuple(clock), said[-1].end + silence)

    @property
    def still_from(self) -> float:
        return self.clock[-1][0]

    def elapsed(self, seconds: float) -> float:
        times, reached = zip(*self.clock, strict=True)
        return float(np.interp(seconds, times, reached))


def _parts(lines: Sequence[Line], motion: float) -> dict[int, float]:
    """The seconds of motion that go with each tied sentence, by its place."""
    parts, done = {}, 0.0
    for place, line in enumerate(lines):
        if line.until is not None and done < (until := min(line.until, 1.0)):
            parts[place], done = motion * (until - done), until
    return parts
