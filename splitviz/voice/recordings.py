"""The lecturer's own voice: a file for each step."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from splitviz.base.errors import InputError, SplitvizError, suggest
from splitviz.base.ffmpeg import DISK_FULL, ffmpeg_program, run_ffmpeg
from splitviz.base.limits import MAX_RECORDING
from splitviz.voice.phrases import Phrases
from splitviz.voice.sound import RATE, Sound, raw_format

SUFFIXES = (".wav", ".mp3", ".m4a", ".flac")
_FORMATS = "wav,mp3,mov,flac,aac"  # no playlist, which could name other files
_NOT_SOUND = (".txt", ".md", ".pdf", ".docx", ".ini", ".db")  # the printed script, and what Windows leaves


def contents(folder: Path) -> list[Path]:
    """All in a folder that is meant as a recording, or as a folder of them."""
    try:
        found = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"Cannot read the folder {folder}: {error.strerror}. Check --recordings.") from error
    return [path for path in found if not path.name.startswith(".") and path.suffix.lower() not in _NOT_SOUND]


def recordings_in(folder: Path, steps: Sequence[str]) -> dict[str, Path]:
    """The file of each step that has one."""
    by_folded = {name.casefold(): name for name in steps}
    files: dict[str, Path] = {}
    for path in contents(folder):
        if path.is_dir():
            raise InputError(f"{path} is a folder. Give --recordings the one that holds this clip's files.")
        step = path.stem if path.stem in steps else by_folded.get(path.stem.casefold())
        if step is None:
            mend = suggest(path.stem, steps, most=30)
            raise InputError(f"{path} matches no step, so rename it or move it out. {mend}")
        if path.suffix.lower() not in SUFFIXES:
            raise InputError(f"{path} is not a recording's format. Save it as wav, mp3, m4a or flac.")
        if step in files:
            raise InputError(f"{files[step]} and {path.name} are both for the step {step!r}. Move one out.")
        files[step] = path.absolute()
    return files


def read_recording(path: Path) -> Sound:
    """Without its silent ends."""
    ffmpeg_program()  # if there is none, the recording is not to blame
    source = ["-noxerror", "-format_whitelist", _FORMATS, "-i", f"file:{path}"]
    with TemporaryDirectory(prefix="splitviz-") as folder:
        try:
            wanted = ["-map", "0:a:0", "-t", str(MAX_RECORDING + 1), "-af", "highpass=50", *raw_format(RATE)]
            run_ffmpeg(Path(folder), [*source, *wanted, "raw"])
        except SplitvizError as error:
            if str(error) == DISK_FULL:
                raise
            raise InputError(f"Cannot read any sound in {path}. Save it again as wav or mp3.") from error
        sound = Sound(np.fromfile(Path(folder, "raw"), np.float32), RATE)
    if sound.seconds > MAX_RECORDING:
        raise InputError(f"{path} lasts over {MAX_RECORDING // 60} minutes, the most for a step. Shorten it.")
    if not (phrases := Phrases(sound)).spoken:
        raise InputError(f"{path} holds no speech. Record it again, or move it out.")
    return sound.cut(*phrases.extent)
