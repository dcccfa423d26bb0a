"""A checksum inside a file, which tells an untouched output from one that someone has edited.

A writer puts `BLANK` at the end of its file, wherever the format allows a comment. `seal` fills it in
with the digest of every other byte.
"""

import hashlib
import os
import re
from pathlib import Path
from typing import BinaryIO

EDITED_BY_HAND = (".pptx", ".pdf", ".html", ".vtt")
BLANK = "splitviz-sha256:" + "0" * 64
_STAMP = re.compile(rb".*splitviz-sha256:([0-9a-f]{64})", re.DOTALL)
_TAIL, _CHUNK = 256, 1 << 20


def seal(path: Path) -> None:
    with path.open("r+b") as file:
        place = _place(file)
        assert place is not None
        digest = _digest(file, place)
        file.seek(place)
        file.write(digest)


def is_untouched(path: Path) -> bool:
    with path.open("rb") as file:
        if (place := _place(file)) is None:
            return False
        file.seek(place)
        return file.read(64) == _digest(file, place)


def _place(file: BinaryIO) -> int | None:
    start = file.seek(max(file.seek(0, os.SEEK_END) - _TAIL, 0))
    found = _STAMP.match(file.read())
    return start + found.start(1) if found else None


def _digest(file: BinaryIO, place: int) -> bytes:
    digest = hashlib.sha256()
    file.seek(0)
    for start in range(0, place, _CHUNK):
        digest.update(file.read(min(_CHUNK, place - start)))
    digest.update(file.read()[64:])
    return digest.hexdigest().encode()
