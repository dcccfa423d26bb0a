"""A frame in video's own colours. Little changes from one frame to the next, so little is converted."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from splitviz.export.blit import TILE, Patch, Pixels
from splitviz.lesson.options import Size

# BT.709 in video's limited range, as weights of red, green and blue and an offset. Players assume it.
_BRIGHTNESS = np.array([0.2126, 0.7152, 0.0722])
_BLUENESS = ([0, 0, 1] - _BRIGHTNESS) / (2 * (1 - _BRIGHTNESS[2]))
_REDNESS = ([1, 0, 0] - _BRIGHTNESS) / (2 * (1 - _BRIGHTNESS[0]))
_TO_LUMA = (*(_BRIGHTNESS * 219 / 255), 16)
_TO_CHROMA = (*(_BLUENESS * 224 / 255), 128, *(_REDNESS * 224 / 255), 128, 0, 0, 0, 0)


class YuvFrame:
    """NV12: a byte of luma for each pixel, then two bytes of chroma for each square of four pixels."""

    def __init__(self, size: Size) -> None:
        self._size = size
        # Whole tiles, which may reach past the picture.
        width, height = (math.ceil(side / TILE) * TILE for side in size)
        self._converted = np.zeros((height, width), np.uint32)
        self._luma = np.zeros((height, width), np.uint8)
        self._chroma = np.zeros((height // 2, width), np.uint8)

    def update(self, pixels: Pixels, patches: Iterable[Patch]) -> None:
        """Follow `pixels`, which are as they were last time but for these patches."""
        rows, columns = self._take_changes(pixels.view(np.uint32)[..., 0], patches)
        if not len(rows):
            return
        stacked = _tiles(self._converted, TILE)[rows, columns]
        image = Image.frombytes("RGB", (TILE, TILE * len(rows)), stacked.data, "raw", "RGBX")
        luma = np.asarray(image.convert("L", _TO_LUMA))
        chroma = np.asarray(image.reduce(2).convert("RGB", _TO_CHROMA))[..., :2]
        _tiles(self._luma, TILE)[rows, columns] = luma.reshape(-1, TILE, TILE)
        _tiles(self._chroma, TILE // 2)[rows, columns] = chroma.reshape(-1, TILE // 2, TILE)

    def planes(self) -> list[memoryview]:
        width, height = self._size
        cropped = self._luma[:height, :width], self._chroma[: height // 2, :width]
        return [np.ascontiguousarray(plane).data for plane in cropped]

    def _take_changes(
        self, pixels: NDArray[np.uint32], patches: Iterable[Patch]
    ) -> tuple[NDArray[np.intp], ...]:
        """The row and column of each tile that differs. Most of a patch was only drawn again as it was."""
        width, height = self._size
        before = self._converted[:height, :width]
        differs = np.zeros(self._converted.shape, bool)
        for patch in patches:
            np.not_equal(pixels[patch], before[patch], out=differs[:height, :width][patch])
            before[patch] = pixels[patch]
        bands = len(differs) // TILE
        # In two steps, which is many times quicker than over both axes at once.
        return np.nonzero(differs.reshape(bands, TILE, -1).any(axis=1).reshape(bands, -1, TILE).any(axis=2))


def _tiles(plane: NDArray[np.unsignedinteger], height: int) -> NDArray[np.unsignedinteger]:
    """A view of a plane by the row and column of its tiles."""
    return plane.reshape(len(plane) // height, height, -1, TILE).swapaxes(1, 2)
