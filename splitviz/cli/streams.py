"""Output to a file or a pipe behaves the same on every system."""

import errno
import io
import os
import sys
from typing import Any, TextIO


class _Redirected(io.FileIO):
    def write(self, content: Any, /) -> int:
        try:
            return super().write(content)
        except OSError as error:
            if error.errno == errno.EINVAL:  # how Windows says that the reader has gone
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from error
            raise


def prepare_streams() -> None:
    sys.stdout, sys.stderr = _prepared(sys.stdout), _prepared(sys.stderr)


def _prepared(stream: TextIO) -> TextIO:
    if not isinstance(stream, io.TextIOWrapper):  # as in a notebook
        return stream
    if stream.isatty():
        stream.reconfigure(errors="backslashreplace")
        return stream
    # Windows would write its own code page, such as cp1252, which has no ≤ and few alphabets.
    file = io.BufferedWriter(_Redirected(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(file, "utf-8", "backslashreplace", line_buffering=stream.line_buffering)
