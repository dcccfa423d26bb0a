"""Artists that keep their pixels. Drawing glyphs and resampling images are most of a plain frame's cost."""

from functools import lru_cache
from math import ceil
from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgb
from matplotlib.font_manager import FontProperties
from matplotlib.image import BboxImage
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from numpy.typing import ArrayLike, NDArray
from PIL import Image


def agg_canvas(width: int, height: int, dpi: float) -> Any:
    """A clear RGBA canvas. Matplotlib gives this class no types."""
    return RendererAgg(width, height, dpi)  # type: ignore[no-untyped-call]


class CachedText(Text):
    """Draws from a store of rendered strings on Agg, and as plain text in vector formats."""

    def draw(self, renderer: RendererBase) -> None:
        if not self.get_visible():
            return
        if not isinstance(renderer, RendererAgg):
            super().draw(renderer)
            return
        pixels, left, bottom = _rendered(
            self.get_text(),
            self.get_fontproperties(),
            self.get_parse_math(),
            bool(self.get_rotation()),
            renderer.dpi,
            self.get_color(),
        )
        x, y = self.get_transform().transform(self.get_position())
        _paste(renderer, pixels, round(x) + left, round(y) + bottom, self.get_alpha())


class CachedImage(BboxImage):
    """Stretches its pixels once, however often the marks over it change."""

    _stretched: NDArray[np.uint8] | None = None

    def set_data(self, A: ArrayLike | None) -> None:
        super().set_data(A)
        self._stretched = None

    def draw(self, renderer: RendererBase, *args: Any, **kwargs: Any) -> None:
        if not (self.get_visible() and isinstance(renderer, RendererAgg)):
            super().draw(renderer)
            return
        left, bottom, right, top = (
            round(edge) for edge in Bbox.union([self.get_window_extent(renderer)]).extents
        )
        if self._stretched is None or self._stretched.shape[:2] != (top - bottom, right - left):
            image = Image.fromarray(np.asarray(self.get_array())[::-1])
            self._stretched = np.array(
                image.resize((right - left, top - bottom), Image.Resampling.BILINEAR).convert("RGBA")
            )
        _paste(renderer, self._stretched, left, bottom, self.get_alpha())


def _paste(
    renderer: RendererBase, pixels: NDArray[np.uint8], left: int, bottom: int, alpha: float | None
) -> None:
    if alpha is not None and alpha < 1:  # Agg ignores the context's alpha for images
        pixels = pixels.copy()
        pixels[..., 3] = pixels[..., 3] * alpha + 0.5
    renderer.draw_image(renderer.new_gc(), left, bottom, pixels)


@lru_cache(maxsize=1024)
def _rendered(
    text: str, font: FontProperties, formula: bool, upright: bool, dpi: float, colour: str
) -> tuple[NDArray[np.uint8], int, int]:
    """RGBA pixels, bottom row first, and where their corner lies from the start of the baseline."""
    length, height, _ = map(ceil, agg_canvas(1, 1, dpi).get_text_width_height_descent(text, font, formula))
    margin = max(ceil(2 * font.get_size_in_points() * dpi / 72), height)
    renderer = agg_canvas(length + 2 * margin, 2 * margin, dpi)
    renderer.draw_text(renderer.new_gc(), margin, margin, text, font, 0, ismath=formula)
    cover = np.asarray(renderer.buffer_rgba())[::-1, :, 3]
    rows, columns = np.flatnonzero(cover.any(axis=1)), np.flatnonzero(cover.any(axis=0))
    if not len(rows):
        return np.zeros((1, 1, 4), dtype=np.uint8), 0, 0
    cover = cover[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    left, bottom = int(columns[0]) - margin, int(rows[0]) - margin
    if upright:
        cover, left, bottom = cover.T[:, ::-1], -bottom - len(cover), left
    pixels = np.empty((*cover.shape, 4), dtype=np.uint8)
    pixels[..., :3], pixels[..., 3] = np.round(np.array(to_rgb(colour)) * 255), cover
    return pixels, left, bottom
