"""Which matplotlib artist shows each kind of mark, and how it is set from one."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.image import BboxImage
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.text import Text
from matplotlib.transforms import Bbox, Transform, TransformedBbox

from splitviz.stage.cached import CachedImage, CachedText
from splitviz.stage.fonts import covering
from splitviz.stage.marks import Dots, Label, Line, Mark, Picture, Quads, Shape
from splitviz.stage.typeface import font_properties
from splitviz.stage.unmix import is_artwork

# Matplotlib's markers differ in area at one size; these make them look equally heavy.
_MARKER_SCALE = {"D": 0.85, "s": 0.9, "^": 1.12, "v": 1.12, "P": 1.15, "X": 1.12}

_rgb = lru_cache(maxsize=4096)(to_rgb)


def new_artist(mark: Mark, page: Transform, cached: bool) -> Artist:
    artist: Artist
    match mark:
        case Label():
            artist = (CachedText if cached else Text)(rotation_mode="anchor")
        case Line():
            artist = Line2D([], [], solid_capstyle="butt", solid_joinstyle="round", snap=False)
        case Dots():
            artist = Line2D([], [], linestyle="none")
        case Shape():
            artist = Polygon([(0, 0)], joinstyle="round", snap=False)
        case Quads():
            artist = PolyCollection([], joinstyle="round", snap=False)
        case Picture():
            kind = CachedImage if cached else BboxImage
            return kind(Bbox.unit(), interpolation="bilinear", interpolation_stage="rgba")
    artist.set_transform(page)
    return artist


def fonts_for(label: Label, families: tuple[str, ...]) -> tuple[str, ...]:
    """The clip's families, then any others that this text needs. A formula has a font of its own."""
    return families if label.formula else covering(label.text, families)


def set_artist(artist: Any, mark: Mark, page: Transform, points: float, families: tuple[str, ...]) -> None:
    """Set everything that can differ between two marks of a kind. A unit of the page is `points` long."""
    artist.set_alpha(mark.alpha)
    artist.set_gid(mark.role or None)
    match mark:
        case Label():
            artist.set_text(mark.text)
            artist.set_parse_math(mark.formula)
            artist.set_position((mark.x, mark.y))
            artist.set_fontproperties(
                font_properties(fonts_for(mark, families), mark.size * points, mark.bold)
            )
            artist.set_color(mark.colour)
            artist.set_rotation(90 if mark.upright else 0)
        case Line():
            artist.set_data(*mark.points.array.T)
            artist.set_color(mark.colour)
            artist.set_linewidth(mark.width * points)
            artist.set_linestyle((0, (3, 2.5)) if mark.dashed else "-")
        case Dots():
            artist.set_data(*mark.points.array.T)
            if artist.get_marker() != mark.marker:
                artist.set_marker(mark.marker)
            artist.set_markersize(mark.size * _MARKER_SCALE.get(mark.marker, 1) * points)
            artist.set_markerfacecolor(mark.fill or "none")
            artist.set_markeredgecolor(mark.edge)
            artist.set_markeredgewidth(mark.edge_width * points)
        case Shape():
            artist.set_xy(mark.points.array)
            artist.set_facecolor(mark.fill or "none")
            artist.set_edgecolor(mark.edge or "none")
            artist.set_linewidth(mark.edge_width * points)
        case Quads():
            artist.set_verts(mark.points.array.reshape(-1, 4, 2))
            fills = np.array([_rgb(fill) for fill in mark.fills])
            artist.set_facecolor(fills)
            # Edged in their own colours, neighbours show no seam.
            artist.set_edgecolor(mark.edge or fills)
            artist.set_linewidth(mark.edge_width * points)
        case Picture():
            left, top, right, bottom = mark.box
            artist.bbox = TransformedBbox(Bbox.from_extents(left, top, right, bottom), page)
            artist.set_resample(is_artwork(mark))  # it may be shrunk a long way, which needs smoothing
            artist.set_data(mark.pixels)
