"""A checksum inside a file, which tells an untouched output from one that someone has edited.

A writer puts `BLANK` wherever its format allows a comment: near the end of the file, or near the start of a
GIF. `seal` fills it in with the digest of every other byte. Files outlive releases, so neither may change.
"""

import hashlib
import os
import re
import zlib
from pathlib import Path
from typing import BinaryIO

_LABEL, _DIGITS = "splitviz-sha256:", 64
BLANK = _LABEL + "0" * _DIGITS
_STAMP = re.compile(rb".*splitviz-sha256:([0-9a-f]{64})", re.DOTALL)
_HEAD, _TAIL, _CHUNK = 1024, 256, 1 << 20
_GIF_SIGNATURE, _PNG_SIGNATURE = b"GIF89a", b"\x89PNG\r\n\x1a\n"
_CRC_BYTES = 4


def png_chunk(stamp: str) -> bytes:
    """A stamp as a PNG's text chunk: length, type, keyword, text and CRC."""
    content = b"Comment\0" + stamp.encode()
    return len(content).to_bytes(4) + b"tEXt" + content + zlib.crc32(b"tEXt" + content).to_bytes(_CRC_BYTES)


def stamped_pdf(content: bytes) -> bytes:
    """With a blank stamp. Past the table of offsets, a comment moves nothing that the table points to."""
    body, keyword, ending = content.rpartition(b"startxref")
    return body + f"% {BLANK}\n".encode() + keyword + ending


def seal(path: Path) -> None:
    with path.open("r+b") as file:
        place = _place(file)
        assert place is not None
        filling = _filling(file, place)
        file.seek(place)
        file.write(filling)


def is_stamped(path: Path) -> bool:
    with path.open("rb") as file:
        return _place(file) is not None


def is_untouched(path: Path) -> bool:
    with path.open("rb") as file:
        if (place := _place(file)) is None:
            return False
        filling = _filling(file, place)
        file.seek(place)
        return file.read(len(filling)) == filling


def _starts_with(file: BinaryIO, signature: bytes) -> bool:
    file.seek(0)
    return file.read(len(signature)) == signature


def _place(file: BinaryIO) -> int | None:
    if _starts_with(file, _GIF_SIGNATURE):
        start, length = 0, _HEAD
    else:
        start, length = max(file.seek(0, os.SEEK_END) - _TAIL, 0), _TAIL
    file.seek(start)
    found = _STAMP.match(file.read(length))
    return start + found.start(1) if found else None


def _filling(file: BinaryIO, place: int) -> bytes:
    """The bytes that belong at `place`."""
    if not _starts_with(file, _PNG_SIGNATURE):
        return _digest(file, place, _DIGITS).encode()
    # The chunk's CRC follows the digest and depends on it, so the digest leaves out both.
    digest = _digest(file, place, _DIGITS + _CRC_BYTES)
    return digest.encode() + png_chunk(_LABEL + digest)[-_CRC_BYTES:]


def _digest(file: BinaryIO, place: int, skipped: int) -> str:
    digest = hashlib.sha256()
    file.seek(0)
    for start in range(0, place, _CHUNK):
        digest.update(file.read(min(_CHUNK, place - start)))
    file.seek(place + skipped)
    while chunk := file.read(_CHUNK):
        digest.update(chunk)
    return digest.hexdigest()
