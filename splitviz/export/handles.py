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
    """Of the frames that show a value, the middle one of those that show it most exactly."""
    width, height = page_size(projector.size)
    stops = []
    for value, group in groupby(_grips(projector, cues), lambda each: each[1].value):
        showing = list(group)
        least = min(grip.off for _, grip in showing)
        exact = [(frame, grip) for frame, grip in showing if grip.off == least]
        frame, grip = exact[len(exact) // 2]
        stops.append(Stop(frame, grip.x / width, grip.y / height, value))
    return stops


def _grips(projector: Projector, cues: Sequence[Cue]) -> Iterator[tuple[int, Grip]]:
    for cue in cues:
        before = None
        for frame, own_frame in zip(cue.frames, cue.shot.frames, strict=True):
            now = cue.shot.moment(own_frame)
            if now != before and now.step == cue.step.name and (grip := projector.grip(now)):
                yield frame, grip
            before = now
