"""The language, colours, font and logo that a clip or a worksheet is set in."""

import os
from pathlib import Path

from splitviz.base.paths import user_path, whole_font
from splitviz.stage.look import look_named
from splitviz.text.catalogue import is_catalogue, read_language
from splitviz.text.language import ENGLISH

STYLE_OPTIONS = ("language", "theme", "font")


class Style:
    """Making one reads its files. Its paths are whole, so they outlast a change of working directory."""

    def __init__(
        self, language: str | None = None, theme: str | None = None, font: str | None = None
    ) -> None:
        self.language = ENGLISH if language is None else read_language(language)
        self.look = look_named("light" if theme is None else theme)
        self._own_font = font = whole_font(font)
        self.font = font or self.look.font
        self.inputs = list(self.look.files)
        if language and is_catalogue(language):
            self.inputs.append(user_path(language).absolute())
        if font and os.path.isfile(font):  # noqa: PTH113 (Path's raises on a long name)
            self.inputs.append(Path(font).absolute())

    def check_font(self) -> None:
        """This imports matplotlib. A theme's font is refused in the name of its file."""
        from splitviz.stage.fonts import families_for

        if self._own_font:
            families_for("", self._own_font)
        else:
            self.look.check_font()
