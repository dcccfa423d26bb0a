"""A frame with no background, for the vector formats.

A wash of the background becomes a faint coat of ink. What it hid is cut out of the marks under it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from splitviz.stage.colour import Colour, channels, from_channels, mix
from splitviz.stage.marks import Dots, Label, Line, Mark, Picture, Points, Quads, Shape
from splitviz.stage.stage import Stage
from splitviz.stage.stencil import Stencil
from splitviz.stage.theme import Theme
from splitviz.stage.unmix import is_artwork, unmixed

_MOST_FOR_A_WASH = 0.45  # opacity
_HIDES = 0.5  # a mark fainter than this hides nothing
_RIM = 0.4  # how far a marker's rim lies from its fill toward the text


def see_through(stage: Stage, marks: Sequence[Mark], theme: Theme) -> Figure:
    """A new figure like the stage's."""
    clear, stencil = stage.like(), Stencil(stage)
    clear.figure.patch.set_visible(False)
    parts = [part for mark in marks for part in _parts(mark, theme)]
    for mark, artist in reversed(list(zip(parts, clear.show(parts), strict=True))):
        if (uncovered := stencil.uncovered(mark.bounds())) is not None:
            artist.set_clip_path(uncovered, clear.page)
        is_solid = isinstance(mark, Quads) and stencil.hides_itself(mark)
        if not is_solid and _thin_out(artist, mark, theme) and mark.alpha > _HIDES:
            stencil.cover(mark)
    return clear.figure


def _parts(mark: Mark, theme: Theme) -> Iterator[Mark]:
    """A wash as an edge is a gap between neighbours. It is drawn on its own, so that it cuts its fill too."""
    if isinstance(mark, Label | Line | Picture) or not (mark.edge and _is_wash(mark.edge, theme)):
        yield mark
    elif isinstance(mark, Quads):
        corners = mark.points.array.reshape(-1, 4, 2)
        rings = np.hstack([corners, corners[:, :1], np.full_like(corners[:, :1], np.nan)]).reshape(-1, 2)
        yield replace(mark, edge=None, edge_width=0)
        yield Line(Points(rings), mark.edge, mark.edge_width, False, mark.alpha, "")
    elif mark.fill is None or (isinstance(mark, Dots) and _is_wash(mark.fill, theme)):
        yield mark
    elif isinstance(mark, Shape):
        yield from (replace(mark, edge=None, edge_width=0), replace(mark, fill=None, role=""))
    else:  # markers lie on each other within one mark, where nothing can be cut, so a rim parts them
        width, rim = mark.edge_width, mix(mark.fill, theme.text, _RIM)
        yield replace(mark, size=max(mark.size - 1.5 * width, mark.size / 2), edge=rim, edge_width=width / 2)


def _thin_out(artist: Any, mark: Mark, theme: Theme) -> bool:
    """Make the artist's washes see-through. False if it has none."""

    def coat(colour: Colour | None) -> tuple[float, ...]:
        if colour is None:
            return 0, 0, 0, 0
        *ink, alpha = _coat(colour, theme)
        return *ink, alpha * mark.alpha

    if not any(_is_wash(colour, theme) for colour in _colours(mark)):
        return False
    if isinstance(mark, Picture):
        artist.set_data(unmixed(mark.pixels, theme.background))
        return True
    artist.set_alpha(None)  # it would override that of each colour
    match mark:
        case Line():
            artist.set_color(coat(mark.colour))
        case Dots():
            artist.set(markerfacecolor=coat(mark.fill), markeredgecolor=coat(mark.edge))
        case Shape():
            artist.set(facecolor=coat(mark.fill), edgecolor=coat(mark.edge))
        case Quads():
            artist.set(facecolor=list(map(coat, mark.fills)), edgecolor=coat(mark.edge))
    return True


def _colours(mark: Mark) -> list[Colour]:
    """Those that may be washes. Text is never one, nor is any part of a user's picture."""
    match mark:
        case Line():
            return [mark.colour]
        case Dots() | Shape():
            return [colour for colour in (mark.fill, mark.edge) if colour]
        case Quads():
            return list(mark.fills)
        case Picture() if not is_artwork(mark):
            return [from_channels(pixel) for pixel in np.unique(mark.pixels.reshape(-1, 3), axis=0).tolist()]
    return []


def _is_wash(colour: Colour, theme: Theme) -> bool:
    return _coat(colour, theme)[-1] < 1


@lru_cache(maxsize=4096)
def _coat(colour: Colour, theme: Theme) -> tuple[float, ...]:
    """RGBA from 0 to 1. A shade of the ramp stands for a number, so it stays opaque however pale it is."""
    coat = unmixed(channels(colour), theme.background) / 255
    is_on_ramp = np.abs(_ramp(theme) - channels(colour)).max(axis=1).min() <= 1
    if colour != theme.background and (coat[-1] > _MOST_FOR_A_WASH or is_on_ramp):
        return *(level / 255 for level in channels(colour)), 1.0
    return tuple(coat.tolist())


@cache
def _ramp(theme: Theme) -> NDArray[np.int_]:
    return np.array([channels(theme.level(t)) for t in np.linspace(0, 1, 512).tolist()])
