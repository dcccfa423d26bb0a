"""One moment as a picture."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

from splitviz.export.blit import Blitter, Retoucher
from splitviz.export.stamp import BLANK, png_chunk
from splitviz.lesson.projector import Projector
from splitviz.stage.cached import agg_canvas
from splitviz.stage.marks import Mark
from splitviz.stage.see_through import see_through
from splitviz.stage.settings import own_settings
from splitviz.stage.stage import DPI, Stage
from splitviz.stage.theme import Theme
from splitviz.stage.unmix import is_artwork, unmixed
from splitviz.story import Moment

_IEND_BYTES = 12  # the empty chunk that ends every PNG


def still(projector: Projector, now: Moment) -> Image.Image:
    blitter = Blitter(projector)
    blitter.draw(now)
    return Image.fromarray(blitter.pixels).convert("RGB")


def clear_still(projector: Projector, now: Moment) -> Image.Image:
    """With no background. A logo or a slide's picture is laid on afterwards, so that it keeps its whites."""
    stage, marks = projector.stage, projector.marks(now)
    retoucher, artworks = Retoucher(stage), agg_canvas(*stage.size, DPI)
    retoucher.show([mark for mark in marks if not is_artwork(mark)])
    for artist in stage.show(list(filter(is_artwork, marks))):
        artist.draw(artworks)
    under = Image.fromarray(unmixed(retoucher.pixels[..., :3], stage.background))
    return Image.alpha_composite(under, Image.fromarray(np.asarray(artworks.buffer_rgba())))


def figure_of(stage: Stage, marks: Sequence[Mark], theme: Theme, transparent: bool) -> Figure:
    """For a vector format."""
    if transparent:
        return see_through(stage, marks, theme)
    stage.show(marks)
    return stage.figure


def png(projector: Projector, now: Moment, transparent: bool = False) -> bytes:
    content = BytesIO()
    (clear_still if transparent else still)(projector, now).save(content, format="png")
    return content.getvalue()


def write_png(projector: Projector, now: Moment, path: Path, transparent: bool) -> None:
    content = png(projector, now, transparent)
    path.write_bytes(content[:-_IEND_BYTES] + png_chunk(BLANK) + content[-_IEND_BYTES:])


def write_svg(projector: Projector, now: Moment, path: Path, transparent: bool) -> None:
    figure = figure_of(projector.stage, projector.marks(now), projector.film.theme, transparent)
    with own_settings():
        figure.savefig(path, format="svg", metadata={"Date": None, "Creator": "splitviz"})
    with path.open("ab") as svg:
        svg.write(f"<!-- {BLANK} -->\n".encode())
