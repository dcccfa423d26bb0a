"""Steps laid end to end, and the moment that a time falls on."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from splitviz.base.errors import InputError, suggest
from splitviz.story.easing import between, smooth
from splitviz.story.pace import CHANGE
from splitviz.story.steps import Step

_HANDOVER = 0.4 * CHANGE  # the old has gone before the new appears, so text never lies on text
_MOVE = 0.5  # seconds of a step's motion


@dataclass(frozen=True)
class Span:
    """When a step plays, in seconds of the clip."""

    name: str
    caption: str
    start: float
    end: float


class Timeline:
    """The steps that play (all, or `only` some) at a given speed."""

    def __init__(self, steps: Sequence[Step], speed: float = 1.0, only: Sequence[str] = ()) -> None:
        self.steps = tuple(steps)
        self.speed = speed
        self.positions = {step.name: index for index, step in enumerate(steps)}
        if not steps or len(self.positions) < len(steps):
            raise InputError("A scene needs at least one step, and a different name for each.")
        for name in only:
            self.position(name)
        self.spans: list[Span] = []
        self.duration = 0.0
        for step in steps:
            if not only or step.name in only:
                start, self.duration = self.duration, self.duration + step.seconds / speed
                self.spans.append(Span(step.name, step.caption, start, self.duration))

    def position(self, name: str) -> int:
        if name not in self.positions:
            raise InputError(f"This clip has no step {name!r}. {suggest(name, self.positions, most=30)}")
        return self.positions[name]

    def step(self, name: str) -> Step:
        return self.steps[self.position(name)]

    @property
    def playing(self) -> list[Step]:
        return [self.step(span.name) for span in self.spans]

    def at(self, seconds: float) -> "Moment":
        span = self.spans[max(bisect_right(self.spans, seconds, key=lambda span: span.start) - 1, 0)]
        index = self.positions[span.name]
        # All of a step's stillness is one moment, which is how a held frame is recognised.
        return Moment(self, index, self.steps[index].elapsed((seconds - span.start) * self.speed))

    def end_of(self, name: str) -> "Moment":
        index = self.position(name)
        return Moment(self, index, CHANGE + self.steps[index].motion)

    @property
    def end(self) -> "Moment":
        return self.end_of(self.spans[-1].name)

    def frame_count(self, fps: float) -> int:
        return max(round(self.duration * fps), 1)


@dataclass(frozen=True)
class Moment:
    """A point in a lesson. Ask it about any step by name: past steps are finished, later ones not begun."""

    timeline: Timeline
    index: int
    elapsed: float

    @property
    def step(self) -> str:
        return self.timeline.steps[self.index].name

    def reached(self, name: str) -> bool:
        return self.index >= self.timeline.position(name)

    def progress(self, name: str, start: float = 0.0, end: float = 1.0) -> float:
        """From 0 to 1 over a step's motion, or over the part of it from `start` to `end`."""
        index = self.timeline.position(name)
        motion = self.timeline.steps[index].motion
        return self._passed(index, CHANGE + start * motion, CHANGE + end * motion)

    def eased(self, name: str, start: float = 0.0, end: float = 1.0) -> float:
        return smooth(self.progress(name, start, end))

    def changed(self, name: str) -> float:
        """From 0 to 1, eased, over the change of picture that opens a step."""
        return smooth(self._passed(self.timeline.position(name), 0.0, CHANGE))

    def moved(self, name: str) -> float:
        """From 0 to 1, evenly, over a step's change and the start of its motion: time for a view to move."""
        index = self.timeline.position(name)
        return self._passed(index, 0.0, CHANGE + min(_MOVE, self.timeline.steps[index].motion))

    def shown(self, first: str, until: str | None = None) -> float:
        """The opacity of something that comes with the step `first` and goes when `until` begins."""
        come = self._passed(self.timeline.position(first), _HANDOVER, CHANGE)
        return come if until is None else min(come, self.before(until))

    def before(self, name: str) -> float:
        """The opacity of something that is there from the start and goes when a step begins."""
        return 1 - self._passed(self.timeline.position(name), 0.0, _HANDOVER)

    def during(self, name: str) -> float:
        """The opacity of something that belongs to one step alone."""
        return min(self.shown(name), self.through(name))

    def through(self, name: str) -> float:
        """The opacity of something that is there from the start and goes once a step is over."""
        return 1 - self._passed(self.timeline.position(name) + 1, 0.0, _HANDOVER)

    def _passed(self, index: int, start: float, end: float) -> float:
        return between(self.elapsed, start, end) if index == self.index else float(index < self.index)
