"""What a student can drag on the page: for each value of a sweep, a frame and a place in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from splitviz.export.programme import Cue, Programme
from splitviz.lesson.options import Size
from splitviz.lesson.projector import Projector
from splitviz.lesson.surround import page_size
from splitviz.stage.pen import Grip


@dataclass(frozen=True)
class Stop:
    frame: int  # among those of the programme
    x: float  # as shares of the picture's width and height
    y: float
    value: str
    first: int  # the frames from `first` to `last` show this value, if less exactly
    last: int


@dataclass(frozen=True)
class Handle:
    name: str
    frames: range  # of its steps. Neighbours that name the same handle share it
    stops: Sequence[Stop]  # in the order of their frames


def handles(programme: Programme, cues: Sequence[Cue], size: Size) -> list[Handle]:
    found = []
    for (part, name), group in groupby(cues, lambda cue: (cue.part, cue.step.handle)):
        if name:
            sharing = list(group)
            stops = _stops(programme.projector(part, size), sharing)
            if len(stops) > 1:
                found.append(Handle(name, range(sharing[0].frames.start, sharing[-1].frames.stop), stops))
    return found


def _stops(projector: Projector, cues: Sequence[Cue]) -> list[Stop]:
    """Of the moments that show a value, the middle one of those that show it most exactly."""
    width, height = page_size(projector.size)
    stops = []
    for value, group in groupby(_grips(projector, cues), lambda each: each[1].value):
        showing = list(group)
        least = min(grip.off for _, grip in showing)
        exact = [(frames, grip) for frames, grip in showing if grip.off == least]
        frames, grip = exact[len(exact) // 2]
        first, last = showing[0][0][0], showing[-1][0][-1]
        stops.append(Stop(frames[0], grip.x / width, grip.y / height, value, first, last))
    return stops


def _grips(projector: Projector, cues: Sequence[Cue]) -> Iterator[tuple[list[int], Grip]]:
    """Each moment that shows a value, as the frames that hold it."""
    for cue in cues:
        moments = dict(zip(cue.frames, map(cue.shot.moment, cue.shot.frames), strict=True))
        for now, frames in groupby(cue.frames, moments.__getitem__):
            if now.step == cue.step.name and (grip := projector.grip(now)):
                yield list(frames), grip
