"""A matplotlib figure that shows any list of marks, reusing its artists from frame to frame."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D

from splitviz.stage.artists import fonts_for, new_artist, set_artist
from splitviz.stage.colour import Colour
from splitviz.stage.marks import Label, Mark
from splitviz.stage.settings import own_settings

DPI = 128  # a power of two, so that pixels to inches and back is exact


class _Figure(Figure):
    """Draws under our settings, whoever asks it to."""

    def draw(self, renderer: RendererBase) -> None:
        with own_settings():
            super().draw(renderer)


@dataclass(frozen=True, eq=False)
class Shown:
    """A mark on the stage."""

    mark: Mark
    artist: Artist


class Stage:
    def __init__(
        self,
        size: tuple[int, int],
        scale: float,
        background: Colour,
        families: tuple[str, ...],
        cached: bool = True,
    ) -> None:
        """A figure of `size` pixels, on which a unit of the page is `scale` pixels."""
        self.size, self.scale, self.background = size, scale, background
        with own_settings():
            self.figure: Figure = _Figure((size[0] / DPI, size[1] / DPI), dpi=DPI, facecolor=background)
        FigureCanvasAgg(self.figure)
        to_inches = Affine2D().scale(scale / DPI, -scale / DPI).translate(0, size[1] / DPI)
        self.page = to_inches + self.figure.dpi_scale_trans
        self._families, self._cached = families, cached
        self._spare: dict[Any, list[Artist]] = defaultdict(list)
        self.shown: list[Shown] = []

    def like(self) -> "Stage":
        """An empty stage of the same size and fonts."""
        return Stage(self.size, self.scale, self.background, self._families, self._cached)

    def show(self, marks: Sequence[Mark]) -> list[Artist]:
        """Set the artists to these marks. A mark that was already shown keeps its artist untouched."""
        unclaimed: dict[Mark, list[Shown]] = defaultdict(list)
        for shown in reversed(self.shown):
            unclaimed[shown.mark].append(shown)
        kept = [same.pop() if (same := unclaimed.get(mark)) else None for mark in marks]
        for gone in (shown for same in unclaimed.values() for shown in same):
            gone.artist.set_visible(False)
            self._spare[type(gone.mark)].append(gone.artist)
        self.shown = [shown or self._place(mark) for shown, mark in zip(kept, marks, strict=True)]
        for order, shown in enumerate(self.shown):
            shown.artist.zorder = order
        return [shown.artist for shown in self.shown]

    def fonts_of(self, marks: Sequence[Mark]) -> set[str]:
        """The families that these marks are drawn with."""
        labels = (mark for mark in marks if isinstance(mark, Label))
        return {family for label in labels for family in fonts_for(label, self._families)}

    def _place(self, mark: Mark) -> Shown:
        if spare := self._spare[type(mark)]:
            artist = spare.pop()
            artist.set_visible(True)
        else:
            with own_settings():
                artist = self.figure.add_artist(new_artist(mark, self.page, self._cached))
        set_artist(artist, mark, self.page, self.scale * 72 / DPI, self._families)
        return Shown(mark, artist)
