"""A film laid out at one size: the one frame function that every output is drawn from."""

from typing import TYPE_CHECKING

from splitviz.lesson.film import Film
from splitviz.lesson.options import Size
from splitviz.lesson.surround import Surround, page_size
from splitviz.stage.marks import Mark
from splitviz.stage.pen import Grip, Pen
from splitviz.story import Moment
from splitviz.story.pace import CHANGE

if TYPE_CHECKING:
    from matplotlib.artist import Artist


class Projector:
    """A film laid out at one size, on a figure of its own."""

    def __init__(self, film: Film, size: Size, cached: bool = True) -> None:
        from splitviz.stage.settings import own_settings
        from splitviz.stage.stage import Stage

        self.film, self.size = film, size
        width, height = page_size(size)
        with own_settings():
            self._surround = Surround(film, (width, height))
            self._paint = film.shown.painter(self._surround.page)
        self.stage = Stage(size, size[0] / width, film.theme.background, film.typeface.families, cached)

    def marks(self, now: Moment) -> list[Mark]:
        marks: list[Mark] = []
        pen = Pen(self._surround.page, marks)
        self._surround.draw(pen, now)
        self._paint(pen, now)
        return marks

    def grip(self, now: Moment) -> Grip | None:
        """Where the step's handle is, if it shows a value at this moment."""
        if now.elapsed < CHANGE:  # the caption is on its way out or in
            return None
        grips: list[Grip] = []
        self._paint(Pen(self._surround.page, [], grips=grips), now)
        return grips[-1] if grips else None

    def show(self, now: Moment) -> list["Artist"]:
        """Set the figure's artists to a moment."""
        return self.stage.show(self.marks(now))
