"""Make recordings, and listen to what was encoded."""

import re
import subprocess
from dataclasses import replace
from pathlib import Path

import imageio_ffmpeg
import numpy as np
from export_support import Swatches

from splitviz import moving

RATE = 16_000
SMALL = {"size": "160x90", "fps": 10}
SAID = {
    "red": ["This is {name}.", "What comes next?"],
    "green": ["Look first.", moving("Now the grey grows lighter."), "Done."],
    "blue": ["At last, {name}."],
}


class Spoken(Swatches):
    def steps(self):
        red, green, blue = (replace(step, narration=SAID[step.name]) for step in super().steps())
        return [red, replace(green, motion=1), blue]


def _ffmpeg(*arguments, given=None):
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-hide_banner", *map(str, arguments)]
    return subprocess.run(command, input=given, capture_output=True, check=True)


def tone(seconds, pitch=440, level=0.2):
    return level * np.sin(2 * np.pi * pitch * np.arange(round(seconds * RATE)) / RATE)


def quiet(seconds):
    return np.zeros(round(seconds * RATE))


def record(path, *pieces, options=()):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    samples = np.concatenate(pieces).astype("<f4").tobytes()
    _ffmpeg("-y", "-f", "f32le", "-ar", RATE, "-i", "pipe:", *options, f"file:{path}", given=samples)


def heard(path):
    """Its left channel, on the video's clock."""
    filters = f"aresample={RATE}:first_pts=0,pan=mono|c0=c0"
    return np.frombuffer(_ffmpeg("-i", path, "-vn", "-af", filters, "-f", "f32le", "-").stdout, "<f4")


def bursts(samples, gap=0.35, least=0.004):
    """The start and end of each stretch of sound."""
    loud = np.flatnonzero(np.abs(samples) > least) / RATE
    breaks = np.flatnonzero(np.diff(loud) > gap)
    return list(zip([loud[0], *loud[breaks + 1]], [*loud[breaks], loud[-1]], strict=True))


def pitch(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)


def measured(path):
    """The codec, the loudness in LUFS and the true peak in dB."""
    log = _ffmpeg("-i", path, "-af", "ebur128=peak=true:framelog=quiet", "-f", "null", "-").stderr.decode()
    codec, loudness, peak = (re.search(rf"{name}:\s+([-.\w]+)", log)[1] for name in ("Audio", " I", "Peak"))
    return codec, float(loudness), float(peak)


def has_sound(path):
    return "Audio:" in _ffmpeg("-i", path, "-t", "0", "-f", "null", "-").stderr.decode()


def subtitles(path):
    """Start, end and lines."""

    def seconds(clock):
        return sum(60**place * float(part) for place, part in enumerate(reversed(clock.split(":"))))

    blocks = [block.splitlines() for block in Path(path).read_text("utf-8").split("\n\n")[1:-1]]
    return [(*map(seconds, times.split(" --> ")), lines) for times, *lines in blocks]
