"""256 colours that serve for all the frames of a programme."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
from PIL import Image

from splitviz.export.blit import Blitter, Pixels
from splitviz.export.programme import Programme
from splitviz.lesson.options import Size

_EXACT_COLOURS, _SAMPLES = 96, 36
_TRANSPARENT = 255  # in a GIF, a pixel that is as it was in the frame before
_RGB_BITS = 0xFFFFFF


def palette_for(programme: Programme, size: Size) -> Pixels:
    return _palette(_samples(programme, size))


class Indexer:
    """Gives each pixel its nearest colour in a palette. Pillow's own match misses even exact colours."""

    def __init__(self, palette: Pixels) -> None:
        self._colours = palette[:_TRANSPARENT, :3]
        self._nearest = np.full(_RGB_BITS + 1, _TRANSPARENT, np.uint8)  # until a colour is first met

    def image(self, pixels: Pixels) -> Image.Image:
        packed = pixels.view("<u4")[..., 0] & _RGB_BITS
        new = np.unique(packed[self._nearest[packed] == _TRANSPARENT])
        rgb = new.astype("<u4").view(np.uint8).reshape(-1, 1, 4)[..., :3].astype(np.int32)
        self._nearest[new] = ((rgb - self._colours) ** 2).sum(axis=2).argmin(axis=1)
        image = Image.fromarray(self._nearest[packed])
        image.putpalette(self._colours.tobytes())
        return image


def _samples(programme: Programme, size: Size) -> Iterator[Pixels]:
    for part in programme.parts:
        blitter, timeline = Blitter(programme.projector(part, size)), part.film.timeline
        for span in timeline.spans:
            end = timeline.end_of(span.name)
            for share in np.linspace(1, 0, max(_SAMPLES // len(timeline.spans), 2), endpoint=False):
                blitter.draw(replace(end, elapsed=float(share) * end.elapsed))
                yield blitter.pixels


def _palette(samples: Iterable[Pixels]) -> Pixels:
    """The commonest colours exactly, so that flat areas stay true, and a spread of the rest for edges."""
    seen, counts = [], []
    for pixels in samples:
        colours, tally = np.unique(pixels.view(np.uint32), return_counts=True)
        seen.append(colours)
        counts.append(tally)
    colours, kind = np.unique(np.concatenate(seen), return_inverse=True)
    totals = np.bincount(kind, np.concatenate(counts))
    rgb = colours.view(np.uint8).reshape(-1, 4)[:, :3]
    exact = rgb[np.argsort(-totals, kind="stable")[:_EXACT_COLOURS]]
    weighted = Image.fromarray(np.repeat(rgb, np.log2(totals + 1).astype(np.intp), axis=0)[None])
    spread = np.reshape(weighted.quantize(255 - len(exact), kmeans=1).getpalette() or [], (-1, 3))
    palette = np.full((256, 4), 255, dtype=np.uint8)
    palette[:, :3] = np.resize(np.vstack([exact, spread]), (256, 3))
    palette[_TRANSPARENT, 3] = 0
    return palette
