"""What every writer is given: films in order. One clip is a programme of one."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Protocol, runtime_checkable

from splitviz.base.cache import Cache
from splitviz.base.errors import InputError
from splitviz.base.plain import one_line, plain
from splitviz.base.waits import doing
from splitviz.export.progress import Progress
from splitviz.lesson.film import Film, check_length
from splitviz.lesson.options import Size
from splitviz.lesson.projector import Projector
from splitviz.story import Moment, Span, Step
from splitviz.story.pace import Said
from splitviz.story.shots import Shot, shots
from splitviz.text.messages import message, written


@runtime_checkable
class TitleCard(Protocol):
    """A lecture's card as the writers see it, since they cannot import it."""

    lecture: str
    number: int  # of the clip that follows, or 0


@dataclass(frozen=True, eq=False)
class Part:
    film: Film
    origin: str = ""  # where it was asked for, to put before a refusal
    key: str = ""  # differs whenever its pictures might; a part without one is never stored
    opens: str = ""  # the chapter that it begins

    def heading(self, span: Span) -> str:
        """A step's name in a list. A caption in the lecturer's own words gets none of ours before it."""
        if self.opens:
            return self.opens
        film = self.film
        name = one_line(plain(film.timeline.step(span.name).heading))
        caption = one_line(span.caption)
        if caption and span.name not in film.presentation.caption:
            return written(message("{step}: {caption}", step=name, caption=caption), film.language)
        return caption or name


@dataclass(frozen=True)
class Cue:
    """A step's place among all the frames of a programme."""

    part: Part
    shot: Shot
    frames: range
    chapter: str  # empty unless a chapter begins here

    @property
    def caption(self) -> str:
        return self.shot.span.caption

    @property
    def heading(self) -> str:
        return self.part.heading(self.shot.span)

    @property
    def step(self) -> Step:
        return self.part.film.timeline.step(self.shot.span.name)

    @property
    def narration(self) -> str:
        return self.part.film.narration(self.shot.span.name)

    @cached_property
    def said(self) -> list[Said]:
        """When each sentence is heard, in seconds of the programme. A silent step has none."""
        shot, pace, speed = self.shot, self.step.pace, self.part.film.timeline.speed
        begins = shot.span.start + (self.frames.start - shot.times.start) / shot.fps
        return (
            [Said(begins + start / speed, begins + end / speed) for start, end in pace.said] if pace else []
        )


class Programme:
    def __init__(
        self, title: str, parts: Sequence[Part], inputs: Sequence[Path], store: Cache | None = None
    ) -> None:
        self.title, self.parts, self.store = title, parts, store
        self.inputs = inputs  # the files that it is made from, which no output may replace
        # The parts agree on size and frame rate, so the first speaks for all.
        self.presentation, self.theme = parts[0].film.presentation, parts[0].film.theme
        self.language = parts[0].film.language
        self.has_sound = any(part.film.narrator for part in parts)
        self.projector = lru_cache(maxsize=1)(_laid_out)

    @classmethod
    def of(cls, film: Film, inputs: Sequence[Path] = ()) -> "Programme":
        return cls(film.title or "splitviz", [Part(film)], inputs)

    @cached_property
    def duration(self) -> float:
        return sum(part.film.timeline.duration for part in self.parts)

    def rehearse(self, progress: Progress) -> None:
        """Speak and measure every step now, where the wait can be shown, and stop once it is too long."""
        least = {part: part.film.least_duration for part in self.parts}
        steps = [
            (part, narrator, step)
            for part in self.parts
            if (narrator := part.film.narrator)
            for step in part.film.script.playing
        ]
        # Recordings first, since they are quick to measure.
        steps.sort(key=lambda each: each[2].name not in each[1].recordings)
        for done, (part, narrator, step) in enumerate(steps, 1):
            with doing("making speech", part.origin):
                narrator.pace(step)
            least[part] = part.film.least_duration
            check_length(least[part])
            check_lecture_length(least.values())
            progress(done / len(steps))

    def silenced(self) -> "Programme":
        """At the pace of its captions."""
        if not self.has_sound:
            return self
        parts = [replace(part, film=part.film.silenced()) for part in self.parts]
        return Programme(self.title, parts, self.inputs, self.store)

    def cues(self, fps: int, least: int = 0) -> list[Cue]:
        """Every step that gets a frame."""
        return [cue for cue in self.all_cues(fps, least) if cue.frames]

    def all_cues(self, fps: int, least: int = 0) -> list[Cue]:
        """With the steps that are too brief for a frame, whose words are still heard."""
        cues, first = [], 0
        for part in self.parts:
            chapter = part.opens
            for shot in shots(part.film.timeline, fps, least):
                cues.append(Cue(part, shot, range(first, first + len(shot)), chapter))
                first += len(shot)
                chapter = "" if len(shot) else chapter
        return cues

    def rests(self) -> Iterator[tuple[Part, Moment]]:
        """The end of each step."""
        for part in self.parts:
            timeline = part.film.timeline
            yield from ((part, timeline.end_of(span.name)) for span in timeline.spans)

    def at(self, seconds: float | None) -> tuple[Part, Moment]:
        """The moment at a time, or else the last one."""
        if seconds is not None:
            for part in self.parts:
                if seconds < part.film.timeline.duration:
                    return part, part.film.timeline.at(seconds)
                seconds -= part.film.timeline.duration
        return self.parts[-1], self.parts[-1].film.timeline.end


def check_lecture_length(lengths: Iterable[float]) -> None:
    check_length(sum(lengths), "lecture", "Raise speed, or split it in two.")


def _laid_out(part: Part, size: Size) -> Projector:
    with refusals_of(part), doing("laying out", part.origin):
        return Projector(part.film, size)


@contextmanager
def refusals_of(part: Part) -> Iterator[None]:
    """A refusal says where the part was asked for."""
    try:
        yield
    except InputError as error:
        if not part.origin:
            raise
        raise InputError(f"{part.origin}: {error}") from error
