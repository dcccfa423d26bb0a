"""A path as a user typed it."""

import os
from pathlib import Path

from splitviz.base.errors import InputError

FONT_FILES = (".ttf", ".otf", ".ttc")


def user_path(name: str | os.PathLike[str]) -> Path:
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises on a name such as ~draft.mp4)


def file_beside(folder: Path, name: str, mend: str) -> Path:
    """One that a lecture or theme file in `folder` names. `mend` is said if it is not there."""
    path = folder / user_path(name)
    if not os.path.isfile(path):  # noqa: PTH113 (Path's raises on a long name)
        raise InputError(f"There is no file {path}. {mend}")
    if not os.access(path, os.R_OK):
        raise InputError(f"Cannot read {path}. Check its permissions.")
    return path


def whole_font(font: str | None) -> str | None:
    """An installed font's name, or a file's whole path, which outlasts a change of working directory."""
    return str(user_path(font).absolute()) if font and font.lower().endswith(FONT_FILES) else font
