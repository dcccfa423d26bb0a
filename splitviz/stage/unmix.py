"""Take the ground out of a colour. Laid on that ground again, what is left gives the same colour."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from splitviz.stage.colour import Colour, channels
from splitviz.stage.marks import Mark, Picture


def unmixed(colours: ArrayLike, ground: Colour) -> NDArray[np.uint8]:
    """RGB as RGBA: the faintest coat of ink that turns the ground into each colour.

    Opacity grows in proportion as ink is mixed in, so a smoothed edge keeps its ink and has no fringe.
    """
    base = np.array(channels(ground), dtype=np.float32)
    change = np.asarray(colours, dtype=np.float32) - base
    reach = np.maximum(np.where(change > 0, 255 - base, base), 1)
    alpha = np.ceil((255 * np.abs(change) / reach).max(axis=-1, keepdims=True))
    ink = base + 255 * change / np.maximum(alpha, 1)
    return np.concatenate([ink.round(), alpha], axis=-1).astype(np.uint8)


def is_artwork(mark: Mark) -> bool:
    """A user's picture has an opacity of its own, and no ground in it."""
    return isinstance(mark, Picture) and mark.pixels.shape[-1] == 4
