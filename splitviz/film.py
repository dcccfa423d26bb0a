"""A lesson with its presentation: the one frame function that every output is drawn from."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from splitviz.errors import InputError
from splitviz.limits import MAX_SECONDS
from splitviz.options import Size
from splitviz.panels.surround import Surround, page_size
from splitviz.presentation import Presentation
from splitviz.scene import Scene
from splitviz.stage.marks import Mark
from splitviz.stage.pen import Pen
from splitviz.stage.theme import THEMES
from splitviz.story import Moment, Timeline

if TYPE_CHECKING:
    from matplotlib.animation import FuncAnimation
    from matplotlib.artist import Artist

    from splitviz.stage.typeface import Typeface

_LAST_REST = 2.5  # seconds: the conclusion stays up, even in a GIF that loops


class Film:
    """Checked and timed, but not yet laid out: making one imports no matplotlib."""

    def __init__(self, scene: Scene, presentation: Presentation) -> None:
        self.scene, self.presentation = scene, presentation
        self.title = " ".join((scene.question if presentation.title is None else presentation.title).split())
        self.theme = THEMES[presentation.theme]
        written = Timeline(scene.steps())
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
        return Typeface(self.presentation.font, [self.title, *self.scene.names()], captions)


class Projector:
    """A film laid out at one size, on a figure of its own."""

    def __init__(self, film: Film, size: Size, cached_text: bool = True) -> None:
        from splitviz.stage.settings import own_settings
        from splitviz.stage.stage import Stage

        self.film, self.size = film, size
        width, height = page_size(size)
        captions = film.timeline.steps if film.presentation.captions else ()
        with own_settings():
            self._surround = Surround(
                film.theme, film.typeface, (width, height), film.title, film.scene.notices(), captions
            )
            self._paint = film.scene.painter(self._surround.page)
        self.stage = Stage(size, size[0] / width, film.theme.background, film.typeface.families, cached_text)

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

        timeline = self.film.timeline
        return FuncAnimation(
            self.stage.figure,
            lambda index: self.show(timeline.frame(index, fps)),
            frames=timeline.frame_count(fps),
            interval=1000 / fps,
            cache_frame_data=False,
        )
