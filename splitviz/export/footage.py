"""An animation as the writers see it. It calls them to save itself, so they cannot import it."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple, Protocol

from splitviz.export.blit import Patch, Pixels
from splitviz.export.programme import Part, Programme
from splitviz.lesson.options import Size
from splitviz.lesson.presentation import Presentation


class Change(NamedTuple):
    """A first frame, or one that differs from the one before."""

    frame: int
    pixels: Pixels  # the array is reused
    patches: Sequence[Patch]  # it differs nowhere else


@dataclass(frozen=True)
class Take:
    """Which frames of a film are drawn, and how large."""

    size: Size
    fps: int
    least: int = 0  # frames for each step, however brief

    @classmethod
    def of(cls, presentation: Presentation) -> "Take":
        return cls(presentation.pixels(), presentation.frame_rate())


class Footage(Protocol):
    def changes(self, frames: Container[int] | None = None) -> Iterator[Change]: ...

    def moves(self, frames: Iterable[int]) -> bool: ...


@dataclass(frozen=True)
class Shoot:
    """A programme on its way to becoming a video."""

    programme: Programme
    take: Take
    animate: Callable[[Programme, Part, Take], Footage]
    jobs: int = 1
    played_at: Fraction | None = None  # frames a second, if not as many as were drawn

    @property
    def rate(self) -> Fraction:
        return self.played_at or Fraction(self.take.fps)

    @property
    def frame_count(self) -> int:
        return sum(part.film.timeline.frame_count(self.take.fps) for part in self.programme.parts)

    def take_with(self, least: int) -> Take:
        return replace(self.take, least=least)

    def footage(self, part: Part, least: int = 0) -> Footage:
        return self.animate(self.programme, part, self.take_with(least))
