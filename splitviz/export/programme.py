"""What every writer is given: films in order. One clip is a programme of one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from splitviz.base.errors import InputError
from splitviz.base.plain import one_line, plain
from splitviz.lesson.film import Film
from splitviz.lesson.options import Size
from splitviz.lesson.projector import Projector
from splitviz.story import Moment, Span
from splitviz.story.shots import Shot, shots
from splitviz.text.messages import message, written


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
        name = one_line(plain(film.timeline.steps[film.timeline.position(span.name)].heading))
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


class Store(Protocol):
    """Keeps encoded parts from one run to the next."""

    def fetch(self, key: str, variant: str, path: Path) -> bool:
        """Copy what was kept to `path`. False if there is nothing sound."""

    def keep(self, key: str, variant: str, path: Path) -> None: ...


class Programme:
    def __init__(
        self, title: str, parts: Sequence[Part], inputs: Sequence[Path], store: Store | None = None
    ) -> None:
        self.title, self.parts, self.store = title, parts, store
        self.inputs = inputs  # the files that it is made from, which no output may replace
        # The parts agree on size and frame rate, so the first speaks for all.
        self.presentation, self.theme = parts[0].film.presentation, parts[0].film.theme
        self.language = parts[0].film.language
        self.duration = sum(part.film.timeline.duration for part in parts)
        self.projector = lru_cache(maxsize=1)(_laid_out)

    @classmethod
    def of(cls, film: Film, inputs: Sequence[Path] = ()) -> "Programme":
        return cls(film.title or "splitviz", [Part(film)], inputs)

    def cues(self, fps: int, least: int = 0) -> list[Cue]:
        """Every step that gets a frame."""
        cues, first = [], 0
        for part in self.parts:
            chapter = part.opens
            for shot in filter(len, shots(part.film.timeline, fps, least)):
                cues.append(Cue(part, shot, range(first, first + len(shot)), chapter))
                first, chapter = first + len(shot), ""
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


def _laid_out(part: Part, size: Size) -> Projector:
    try:
        return Projector(part.film, size)
    except InputError as error:
        if not part.origin:
            raise
        raise InputError(f"{part.origin}: {error}") from error
