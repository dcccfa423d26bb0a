"""A path as a user typed it."""

import os
from pathlib import Path

FONT_FILES = (".ttf", ".otf", ".ttc")


def user_path(name: str | os.PathLike[str]) -> Path:
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises on a name such as ~draft.mp4)


def whole_font(font: str | None) -> str | None:
    """An installed font's name, or a file's whole path, which outlasts a change of working directory."""
    return str(user_path(font).absolute()) if font and font.lower().endswith(FONT_FILES) else font
