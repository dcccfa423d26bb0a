"""A film as a file, from which another process draws the very same frames without fitting anything."""

import pickle
from copy import copy
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

import cloudpickle
from matplotlib.font_manager import FontEntry, fontManager

from splitviz.lesson.film import Film
from splitviz.text.messages import Text

_MOST_BYTES = 100_000_000  # every worker holds a copy
_CACHED_FUNCTION: Any = type(cache(str))


def pack(film: Film, path: Path) -> bool:
    """False if it must stay here: it is huge, or holds what cannot be copied, or its scene is not ours.

    A scene of the user's own may rest on this process's state, or lay itself out at random.
    """
    if not type(film.scene).__module__.startswith("splitviz."):
        return False
    travelling = copy(film)
    travelling.timeline, travelling.narrator = film.timeline, None
    vars(travelling).pop("typeface", None)  # each process must open its fonts for itself
    try:
        with path.open("wb") as file:
            _Packer(_Limited(file), pickle.HIGHEST_PROTOCOL).dump((travelling, fontManager.ttflist))
    except Exception:  # a user's model or frame may refuse in any way
        path.unlink(missing_ok=True)
        return False
    return True


def unpack(path: Path) -> Film:
    """Of a parcel that this run packed: like any pickle, it is code. It brings any fonts that were added."""
    with path.open("rb") as file:
        content: tuple[Film, list[FontEntry]] = pickle.load(file)
    film, fontManager.ttflist = content
    return film


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Text):  # left to itself, it keeps only its English
            return type(value), (str(value),), vars(value)
        # A local function has no name to go by.
        if isinstance(value, _CACHED_FUNCTION) and "<locals>" in value.__qualname__:
            return cache, (value.__wrapped__,)
        return super().reducer_override(value)


class _Limited:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def write(self, content: bytes | pickle.PickleBuffer) -> None:
        if self._file.tell() + memoryview(content).nbytes > _MOST_BYTES:
            raise OverflowError
        self._file.write(pickle.PickleBuffer(content).raw())
