"""The language, colours, font and logo of a lesson on paper."""

from collections.abc import Sequence
from pathlib import Path

from splitviz.base.paths import whole_font
from splitviz.export.inputs import presentation_inputs
from splitviz.lesson.presentation import Presentation
from splitviz.sheets.options import Layout
from splitviz.stage.look import look_named
from splitviz.stage.theme import THEMES, Theme
from splitviz.text.catalogue import read_language
from splitviz.text.language import ENGLISH

_PAPER = THEMES["light"]


class Style:
    def __init__(self, layout: Layout) -> None:
        self.language = ENGLISH if layout.language is None else read_language(layout.language)
        self.look = look_named(layout.theme or "light")
        self._own_font = whole_font(layout.font)
        self.font = self._own_font or self.look.font
        named = presentation_inputs(Presentation(language=layout.language, font=self._own_font))
        self.inputs: list[Path] = [*named, *self.look.files]

    def check_font(self) -> None:
        """A theme's font is refused in the name of its file."""
        if not self._own_font:
            self.look.check_font()

    def theme_for(self, classes: Sequence[str]) -> Theme:
        """The theme's own hues, on white paper."""
        return self.look.theme_for(classes).on(_PAPER.background, _PAPER.text)
