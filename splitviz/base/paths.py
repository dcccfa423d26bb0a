"""A path as a user typed it."""

import os
from pathlib import Path

FONT_FILES = (".ttf", ".otf", ".ttc")


def user_path(name: str | os.PathLike[str]) -> Path:
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises on a name such as ~draft.mp4)
