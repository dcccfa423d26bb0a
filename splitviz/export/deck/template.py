"""A lecturer's template, read and emptied: what a deck is built on."""

import math
import zlib
from pathlib import Path
from zipfile import BadZipFile

from pptx.exc import PythonPptxError

from splitviz.base.errors import InputError
from splitviz.export.deck.choice import card_layouts, named_layout, usual_layout
from splitviz.export.deck.footers import Footers
from splitviz.export.deck.layouts import Layout
from splitviz.export.deck.room import lesson_size
from splitviz.export.deck.samples import drop_samples
from splitviz.export.deck.template_file import SAVE_AGAIN, open_template
from splitviz.export.deck.words import TextRoom
from splitviz.lesson.options import Size
from splitviz.stage.geometry import Box

_SMALL = 0.55  # of a lesson's size on a whole slide
# What the readers of a zip and of XML raise, and ours where a part or a value that must be there is not.
_DAMAGE = (
    BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    SyntaxError,
    PythonPptxError,
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    ArithmeticError,
)


class Template:
    def __init__(self, path: Path, layout_name: str | None) -> None:
        try:
            self._read(path, layout_name)
        except InputError:
            raise
        except _DAMAGE as error:
            raise InputError(
                f"The template {path} is damaged, or is not a PowerPoint file. {SAVE_AGAIN}"
            ) from error

    def _read(self, path: Path, layout_name: str | None) -> None:
        self.deck = deck = open_template(path)
        slide = Box(0, 0, deck.slide_width, deck.slide_height)
        pages = [page for master in deck.slide_masters for page in master.slide_layouts]
        by_part = {page.part: Layout(page, slide) for page in pages}
        layouts = list(by_part.values())
        used = [by_part[sample.slide_layout.part] for sample in deck.slides]
        if layout_name is None:
            self.layout, self.room = usual_layout(layouts, used)
        else:
            self.layout, self.room = named_layout(layouts, layout_name, used)
        self.cover, self.section = card_layouts(layouts, self.layout, used)
        for layout in filter(None, (self.layout, self.cover, self.section)):
            for placeholder in filter(None, (layout.title, layout.text)):
                TextRoom(placeholder)  # a value that cannot be read is found here, and not by the first title
        self.footers = Footers(deck)
        drop_samples(deck)

    def notes(self, size: Size | None) -> list[str]:
        """What the lecturer should know of how the picture sits. `size` is any that was asked for."""
        room, slide, layout = self.room, self.layout.slide, f"the layout {self.layout.name!r}"
        notes = []
        if room.covers_artwork:
            notes.append(f"The picture covers some artwork of {layout}. --layout chooses another.")
        elif not room.is_flat:
            notes.append(
                f"The background of {layout} is not one colour, so the picture is a plain panel on it."
            )
        if (share := lesson_size(room.box) / lesson_size(slide)) < _SMALL:
            notes.append(
                f"On {layout}, a lesson's text has {share:.0%} of its usual size. --layout chooses another."
            )
        if size and not math.isclose(size[0] / size[1], slide.width / slide.height, rel_tol=0.02):
            notes.append("The deck has the template's shape; --size only limits the pixels of its pictures.")
        return notes
