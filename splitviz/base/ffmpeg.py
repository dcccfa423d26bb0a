"""Run ffmpeg, stream to it, and never leave it behind."""

import errno
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

import imageio_ffmpeg

from splitviz.base.errors import SplitvizError
from splitviz.base.processes import start_apart

DISK_FULL = "the disk is full; free some space, or write elsewhere"
_PIPE_BYTES = 1 << 20  # with the usual 64 kB, a frame takes fifty turns between the two processes
_QUIETLY = ["-hide_banner", "-nostdin", "-loglevel", "error", "-xerror", "-y"]


def run_ffmpeg(folder: Path, arguments: Sequence[str], stream: Iterable[bytes | memoryview] = ()) -> None:
    """It runs in `folder` so that scratch files go by plain names: ffmpeg reads meanings into `%` and `#`."""
    command = [ffmpeg_program(), *_QUIETLY, *arguments]
    with tempfile.TemporaryFile() as log:
        process = start_apart(command, cwd=folder, stdin=subprocess.PIPE, stdout=log, stderr=log)
        assert process.stdin
        try:
            fed = _feed(process.stdin, stream)
            status = process.wait()
        finally:
            process.kill()
            process.wait()
            with suppress(OSError):
                process.stdin.close()
        log.seek(0)
        complaints = log.read().decode(errors="replace")
    if status or not fed:
        raise encoder_failure(status, complaints)


def _feed(pipe: IO[bytes], stream: Iterable[bytes | memoryview]) -> bool:
    """False if ffmpeg stopped reading, which is a broken pipe, or on Windows an invalid argument."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):  # past the user's allowance, the usual size will do
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
    for chunk in stream:
        try:
            pipe.write(chunk)
        except OSError:
            return False
    try:
        pipe.close()
    except OSError:
        return False
    return True


def ffmpeg_program() -> str:
    with suppress(RuntimeError):
        if found := shutil.which(imageio_ffmpeg.get_ffmpeg_exe()):
            return str(Path(found).absolute())
    raise SplitvizError("no ffmpeg was found; install it, or name one in IMAGEIO_FFMPEG_EXE")


def encoder_failure(status: int, log: str) -> SplitvizError:
    # With the disk full, even the log may be empty; ffmpeg exits with the error's number negated.
    if status % 256 == 256 - errno.ENOSPC or "No space left" in log or "quota exceeded" in log:
        return SplitvizError(DISK_FULL)
    if status < 0:
        return SplitvizError(f"the encoder was stopped ({signal.strsignal(-status)})")
    complaints = log.strip().splitlines() or [f"exit status {status}"]
    return SplitvizError(f"the encoder failed ({complaints[-1].strip()})")
