"""The part of a layout that a clip may take, and its colours there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from splitviz.export.deck.backdrop import Backdrop
from splitviz.export.deck.colours import BLACK
from splitviz.export.deck.layouts import Layout
from splitviz.export.deck.markup import first, made
from splitviz.stage.colour import Colour, from_channels, is_dark, toward_contrast
from splitviz.stage.geometry import Box

TALLEST, WIDEST = 0.5, 3.0  # the shapes that lessons can be laid out in, as width over height
_MARGIN = 0.04  # of the slide, where no placeholder sets one
_LEAST_SIDE = 0.15  # of the slide's
_EDGE = 6  # levels of 255, between neighbouring pixels
_FLAT, _NEARLY_FLAT = 3, 24  # levels, across all that is behind the picture
_CLEARANCE = 2  # pixels of the backdrop
_PANEL_CONTRAST = 12
_WORTH_KEEPING = 0.6  # of a lesson's size; past that, covering artwork is the lesser harm

Cells = NDArray[np.bool_]


@dataclass(frozen=True)
class Room:
    box: Box
    background: Colour
    text: Colour
    is_flat: bool
    covers_artwork: bool
    has_artwork: bool  # anywhere on the slide

    @property
    def worth(self) -> float:
        return lesson_size(self.box) * (_WORTH_KEEPING if self.covers_artwork else 1)


def lesson_size(box: Box) -> float:
    """The height of the largest 4:3 page inside, which sets how large a lesson's text is."""
    return min(box.width * 3 / 4, box.height)


def room_on(layout: Layout) -> Room | None:
    """The content area, less whatever reaches into it. None if that leaves next to nothing."""
    area, backdrop = _content_area(layout), Backdrop(layout)
    if _is_tiny(area, layout.slide):
        return None
    pixels = backdrop.within(area)
    words = [each.box for each in (layout.title, *layout.footers) if each]
    taken = _cells_under(words, area, pixels.shape)
    marked = taken | _cells_under(backdrop.unpainted, area, pixels.shape)
    whole = box = _largest_clear(taken, area)
    if _is_tiny(whole, layout.slide):
        return None
    # A photograph has edges everywhere. Then the picture lies on it, and avoids only the shapes.
    for busy in (_widened(_edges(pixels)), _cells_under(backdrop.small_shapes, area, pixels.shape)):
        if lesson_size(clear := _largest_clear(marked | busy, area)) >= _WORTH_KEEPING * lesson_size(whole):
            box = clear
            break
    width, height = min(box.width, box.height * WIDEST), min(box.height, box.width / TALLEST)
    box = Box.around(box.x, box.y, width, height)
    behind = backdrop.within(box)
    middle, text = from_channels(np.median(behind, axis=(0, 1)).tolist()), _text_colour(layout)
    spread = np.ptp(behind, axis=(0, 1)).max()
    return Room(
        box,
        background=_panel(middle, text) if spread > _NEARLY_FLAT else middle,
        text=text,
        is_flat=bool(spread <= _FLAT),
        covers_artwork=bool(_edges(behind).any()) or any(map(box.overlaps, backdrop.unpainted)),
        has_artwork=backdrop.has_artwork,
    )


def _panel(colour: Colour, text: Colour) -> Colour:
    """It will show whatever its colour, so it is made pale or deep enough to teach on."""
    return toward_contrast(colour, text, "#FFFFFF" if is_dark(text) else "#000000", _PANEL_CONTRAST)


def _is_tiny(box: Box, slide: Box) -> bool:
    return box.width < _LEAST_SIDE * slide.width or box.height < _LEAST_SIDE * slide.height


def _content_area(layout: Layout) -> Box:
    slide, body = layout.slide, layout.body
    if not body:
        return slide.inset(_MARGIN * slide.width, _MARGIN * slide.height)
    left, top, right, bottom = body.box
    return Box(max(left, 0), max(top, 0), min(right, slide.right), min(bottom, slide.bottom))


def _text_colour(layout: Layout) -> Colour:
    own = first(layout.body.letter_styles if layout.body else [], "a:solidFill")
    usual = made('<a:solidFill><a:schemeClr val="tx1"/></a:solidFill>')
    return from_channels((layout.palette.paint(own) or layout.palette.paint(usual) or BLACK).levels[:3])


def _edges(pixels: NDArray[np.float64]) -> Cells:
    """Both sides of every sudden change of colour. A gradient has none."""
    edges = np.zeros(pixels.shape[:2], dtype=bool)
    down, across = (np.abs(np.diff(pixels, axis=axis)).max(axis=2) > _EDGE for axis in (0, 1))
    edges[1:] |= down
    edges[:-1] |= down
    edges[:, 1:] |= across
    edges[:, :-1] |= across
    return edges


def _widened(cells: Cells) -> Cells:
    around = np.lib.stride_tricks.sliding_window_view(np.pad(cells, _CLEARANCE), (2 * _CLEARANCE + 1,) * 2)
    return np.asarray(around.any(axis=(2, 3)))


def _cells_under(boxes: Sequence[Box], area: Box, shape: tuple[int, ...]) -> Cells:
    ys, xs = (
        np.linspace(area.top, area.bottom, shape[0] + 1),
        np.linspace(area.left, area.right, shape[1] + 1),
    )
    cells = np.zeros(shape[:2], dtype=bool)
    for box in boxes:
        cells |= np.outer(
            (ys[1:] > box.top) & (ys[:-1] < box.bottom), (xs[1:] > box.left) & (xs[:-1] < box.right)
        )
    return cells


def _largest_clear(busy: Cells, area: Box) -> Box:
    """The box with no busy cell that shows a lesson best: large, and with large text."""
    if not busy.any():
        return area
    across, down = area.width / busy.shape[1], area.height / busy.shape[0]
    boxes = (
        Box(
            area.left + left * across,
            area.top + top * down,
            area.left + right * across,
            area.top + bottom * down,
        )
        for left, top, right, bottom in _clear_boxes(busy)
    )
    return max(boxes, key=lambda box: box.width * box.height * lesson_size(box), default=Box(0, 0, 0, 0))


def _clear_boxes(busy: Cells) -> Iterator[tuple[int, int, int, int]]:
    """Every box of clear cells that cannot grow sideways or up, by the clear heights over each row."""
    heights = np.zeros(busy.shape[1], dtype=int)
    for bottom, row in enumerate(busy, 1):
        heights = np.where(row, 0, heights + 1)
        rising: list[tuple[int, int]] = []
        for right, height in enumerate([*heights.tolist(), 0]):
            left = right
            while rising and rising[-1][1] > height:
                left, tall = rising.pop()
                yield left, bottom - tall, right, bottom
            if height > (rising[-1][1] if rising else 0):
                rising.append((left, height))
