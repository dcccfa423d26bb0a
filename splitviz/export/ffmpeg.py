"""Run ffmpeg, stream frames to it, and never leave it behind."""

import errno
import shutil
import signal
import struct
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import imageio_ffmpeg

from splitviz.base.errors import SplitvizError
from splitviz.export.blit import Pixels
from splitviz.lesson.options import Size

# IVF is the simplest container that gives each frame a time, so a held frame crosses the pipe only once.
TIMED_INPUT = ["-f", "ivf", "-c:v", "rawvideo", "-probesize", "32", "-i", "pipe:"]
DISK_FULL = "the disk is full; free some space, or write elsewhere"
_QUIETLY = ["-hide_banner", "-nostdin", "-loglevel", "error", "-xerror", "-y"]


def timed_frames(
    changes: Iterable[tuple[int, Pixels]], size: Size, rate: Fraction, count: int
) -> Iterator[bytes | memoryview]:
    """The stream for `TIMED_INPUT`. It always holds the last frame, which fixes the length."""
    yield struct.pack("<4sHH4sHHIIII", b"DKIF", 0, 32, b"RGBA", *size, *rate.as_integer_ratio(), count, 0)
    for index, pixels in changes:
        yield struct.pack("<IQ", pixels.nbytes, index)
        yield pixels.data
    if index < count - 1:
        yield struct.pack("<IQ", pixels.nbytes, count - 1)
        yield pixels.data


def run_ffmpeg(folder: Path, arguments: Sequence[str], stream: Iterable[bytes | memoryview] = ()) -> None:
    """It runs in `folder` so that scratch files go by plain names: ffmpeg reads meanings into `%` and `#`."""
    command = [ffmpeg_program(), *_QUIETLY, *arguments]
    with tempfile.TemporaryFile() as log:
        # In a session of its own, Ctrl-C reaches only us, and we end it.
        process = subprocess.Popen(
            command, cwd=folder, stdin=subprocess.PIPE, stdout=log, stderr=log, start_new_session=True
        )
        assert process.stdin
        fed = False
        try:
            with suppress(BrokenPipeError):
                for chunk in stream:
                    process.stdin.write(chunk)
                process.stdin.close()
                fed = True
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


def ffmpeg_program() -> str:
    with suppress(RuntimeError):
        if found := shutil.which(imageio_ffmpeg.get_ffmpeg_exe()):
            return str(Path(found).absolute())
    raise SplitvizError("no ffmpeg was found; install it, or name one in IMAGEIO_FFMPEG_EXE")


def encoder_failure(status: int, log: str) -> SplitvizError:
    # With the disk full, even the log may be empty; ffmpeg exits with the error's number negated.
    if status == 256 - errno.ENOSPC or "No space left" in log or "quota exceeded" in log:
        return SplitvizError(DISK_FULL)
    if status < 0:
        return SplitvizError(f"the encoder was stopped ({signal.strsignal(-status)})")
    complaints = log.strip().splitlines() or [f"exit status {status}"]
    return SplitvizError(f"the encoder failed ({complaints[-1].strip()})")
