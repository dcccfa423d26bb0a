"""The files that a clip is made from, and how to know one under any of its names."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from splitviz.lesson.scene import Scene

Identity = tuple[int, int] | str
_STANDARD_INPUT = Path("-")


def scene_inputs(scene: Scene) -> list[Path]:
    """Its data and its code. The paths are whole, so they outlast a change of working directory."""
    data = [path if path == _STANDARD_INPUT else path.absolute() for path in scene.sources()]
    modules = [sys.modules.get(kind.__module__) for kind in type(scene).__mro__]
    code = [getattr(module, "__file__", None) for module in modules]  # a notebook has no file
    return [*data, *(Path(name).absolute() for name in code if name)]


def identity(path: Path) -> Identity:
    """Equal for two names of one file: links, other spellings, and a file that is yet to be written."""
    with suppress(OSError):
        status = path.stat()
        if status.st_ino:  # some network drives give every file the number 0
            return status.st_dev, status.st_ino
    return os.path.normcase(os.path.realpath(path))


def identities(inputs: Iterable[Path]) -> dict[Identity, str]:
    """Each input's identity, and what a message calls it."""
    known: dict[Identity, str] = {}
    for path in inputs:
        known[identity(path)] = str(path)
        if path == _STANDARD_INPUT and sys.stdin:  # a shell may have redirected it from a file
            with suppress(OSError, ValueError):
                status = os.fstat(sys.stdin.fileno())
                known[status.st_dev, status.st_ino] = "standard input"
    return known
