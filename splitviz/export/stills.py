"""One moment as a picture."""

from io import BytesIO
from pathlib import Path

from PIL import Image

from splitviz.export.blit import Blitter
from splitviz.export.stamp import BLANK, png_chunk
from splitviz.lesson.projector import Projector
from splitviz.stage.settings import own_settings
from splitviz.story import Moment

_IEND_BYTES = 12  # the empty chunk that ends every PNG


def still(projector: Projector, now: Moment) -> Image.Image:
    blitter = Blitter(projector)
    blitter.draw(now)
    return Image.fromarray(blitter.pixels).convert("RGB")


def png(projector: Projector, now: Moment) -> bytes:
    content = BytesIO()
    still(projector, now).save(content, format="png")
    return content.getvalue()


def write_png(projector: Projector, now: Moment, path: Path, transparent: bool) -> None:
    content = png(projector, now)
    path.write_bytes(content[:-_IEND_BYTES] + png_chunk(BLANK) + content[-_IEND_BYTES:])


def write_svg(projector: Projector, now: Moment, path: Path, transparent: bool) -> None:
    projector.show(now)
    with own_settings():
        projector.stage.figure.savefig(path, format="svg", metadata={"Date": None, "Creator": "splitviz"})
    with path.open("ab") as svg:
        svg.write(f"<!-- {BLANK} -->\n".encode())
