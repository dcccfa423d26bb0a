"""A lesson with its presentation: the one frame function that every output is drawn from."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from splitviz.errors import InputError
from splitviz.limits import MAX_SECONDS
from splitviz.options import Size
from splitviz.panels.surround import Surround, page_size
from splitviz.plain import one_line, plain
from splitviz.presentation import Presentation
from splitviz.scene import Scene
from splitviz.stage.marks import Mark
from splitviz.stage.pen import Pen
from splitviz.stage.theme import THEMES
from splitviz.story import Moment, Span, Step, Timeline
from splitviz.story.shorten import Names

if TYPE_CHECKING:
    from matplotlib.animation import FuncAnimation
    from matplotlib.artist import Artist

    from splitviz.stage.typeface import Typeface

_LAST_REST = 2.5  # seconds: the conclusion stays up, even in a GIF that loops


class Film:
    """Checked and timed, but not yet laid out: making one imports no matplotlib."""

    def __init__(self, scene: Scene, presentation: Presentation) -> None:
        self.scene, self.presentation = scene, presentation
        self.title = one_line(scene.question if presentation.title is None else presentation.title)
        self.theme = THEMES[presentation.theme]
        written = Timeline([_checked(step) for step in scene.steps()])
        steps = list(written.steps)
        for name, template in presentation.caption.items():
            steps[written.position(name)] = steps[written.position(name)].recaptioned(template)
        steps[-1] = replace(steps[-1], rest=max(steps[-1].rest, _LAST_REST))
        self.timeline = Timeline(steps, presentation.speed, presentation.only)
        if self.timeline.duration > MAX_SECONDS:
            raise InputError(
                f"This clip would last {self.timeline.duration / 60:,.0f} minutes; "
                "the limit is an hour. Raise --speed."
            )

    @cached_property
    def typeface(self) -> "Typeface":
        from splitviz.stage.typeface import Typeface

        captions = [step.caption for step in self.timeline.steps if self.presentation.captions]
        names, prose = [self.title, *self.scene.names()], [*captions, *self.scene.notices()]
        return Typeface(self.presentation.font, names, prose, Names(self.scene.name_groups()))


def _checked(step: Step) -> Step:
    values = {name: plain(str(value)) for name, value in step.values.items()}
    return replace(step, values=values).recaptioned(plain(step.template))


@dataclass(frozen=True)
class Shot:
    """The frames of one step. It opens on the frame that the step before it ends on."""

    span: Span
    opening: Moment
    closing: Moment
    times: range  # frame numbers on the timeline's own clock
    fps: int

    def __len__(self) -> int:
        return len(self.times)

    def __iter__(self) -> Iterator[Moment]:
        if len(self) > 1:
            yield self.opening
        yield from (self.closing.timeline.at(index / self.fps) for index in self.times[1:-1])
        if len(self) > 0:
            yield self.closing

    @property
    def moving(self) -> float:
        """Seconds from the first frame until the picture is still."""
        still_from = self.span.start + self.closing.elapsed / self.closing.timeline.speed
        return min(still_from - self.times.start / self.fps, len(self) / self.fps)


def shots(timeline: Timeline, fps: int, least: int = 0) -> list[Shot]:
    """Deal a timeline's frames out to its steps. A step too brief for `least` frames is lengthened."""
    count = timeline.frame_count(fps)
    cuts = [*(min(int(span.start * fps), count - 1) for span in timeline.spans), count]
    rests = [timeline.at(0), *(timeline.end_of(span.name) for span in timeline.spans)]
    return [
        Shot(span, rests[at], rests[at + 1], range(cuts[at], max(cuts[at + 1], cuts[at] + least)), fps)
        for at, span in enumerate(timeline.spans)
    ]


class Projector:
    """A film laid out at one size, on a figure of its own."""

    def __init__(self, film: Film, size: Size, cached: bool = True) -> None:
        from splitviz.stage.settings import own_settings
        from splitviz.stage.stage import Stage

        self.film, self.size = film, size
        width, height = page_size(size)
        captions = film.timeline.steps if film.presentation.captions else ()
        playing = {span.name for span in film.timeline.spans}
        with own_settings():
            self._surround = Surround(
                film.theme,
                film.typeface,
                (width, height),
                film.title,
                film.scene.notices(),
                captions,
                playing,
            )
            self._paint = film.scene.painter(self._surround.page)
        self.stage = Stage(size, size[0] / width, film.theme.background, film.typeface.families, cached)

    def marks(self, now: Moment) -> list[Mark]:
        marks: list[Mark] = []
        pen = Pen(self._surround.page, marks)
        self._surround.draw(pen, now)
        self._paint(pen, now)
        return marks

    def show(self, now: Moment) -> list["Artist"]:
        """Set the figure's artists to a moment."""
        return self.stage.show(self.marks(now))

    def animation(self, fps: int) -> "FuncAnimation":
        from matplotlib.animation import FuncAnimation

        moments = [now for shot in shots(self.film.timeline, fps) for now in shot]
        return FuncAnimation(
            self.stage.figure,
            lambda index: self.show(moments[index]),
            frames=len(moments),
            interval=1000 / fps,
            cache_frame_data=False,
        )
