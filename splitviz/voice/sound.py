"""One channel of sound: find the speech in it, and bring it to the level and pace of the video."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from splitviz.base.ffmpeg import run_ffmpeg

Samples = NDArray[np.float32]
RATE = 44_100  # of every video's sound
_SLICE = 0.02  # seconds over which a level is taken
_LONGEST_CLICK, _SHORTEST_PAUSE = 0.12, 0.2  # seconds
_SILENT = 0.0003  # of full scale
_OVER_THE_NOISE, _FAINTEST, _SURELY_SPEECH = 3, 0.015, 0.25  # the last two, of the loudest level
_LEAD, _TAIL, _FADE = 0.04, 0.1, 0.01  # seconds, so that a soft first or last consonant is kept
_LUFS = -19  # played on two channels, it measures 3 more
_CEILING = 0.79  # 2 dB under full scale, since AAC overshoots


@dataclass(frozen=True, eq=False)
class Sound:
    samples: Samples
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate

    def phrases(self) -> list[tuple[float, float]]:
        """The start and end of each stretch of speech, in seconds."""
        width = round(_SLICE * self.rate)
        slices = np.pad(self.samples, (0, width - len(self.samples) % width)).reshape(-1, width)
        levels = slices.std(axis=1)
        # A tap on the phone may be far louder than the voice, but it is brief.
        loudest = np.sort(levels)[-min(round(_LONGEST_CLICK / _SLICE), len(levels))]
        noise = np.percentile(levels, 10)
        least = np.clip(_OVER_THE_NOISE * noise, _FAINTEST * loudest, _SURELY_SPEECH * loudest)
        heard = np.flatnonzero(levels > max(least, _SILENT)) * width / self.rate
        stretches = np.split(heard, np.flatnonzero(np.diff(heard) > _SHORTEST_PAUSE) + 1)
        return [(each[0], each[-1] + _SLICE) for each in stretches if len(each) * _SLICE > _LONGEST_CLICK]

    def trimmed(self) -> "Sound":
        """Without its silent ends, and faded at both so that it joins silence with no click."""
        if not (phrases := self.phrases()):
            return Sound(self.samples[:0], self.rate)
        start, end = round((phrases[0][0] - _LEAD) * self.rate), round((phrases[-1][1] + _TAIL) * self.rate)
        kept = self.samples[max(start, 0) : end].copy()
        ramp = np.linspace(0, 1, round(_FADE * self.rate), dtype=np.float32)
        kept[: len(ramp)] *= ramp
        kept[-len(ramp) :] *= ramp[::-1]
        return Sound(kept, self.rate)


def raw_format(rate: int) -> list[str]:
    """How ffmpeg is told of a `Sound`'s samples."""
    return ["-f", "f32le", "-ar", str(rate), "-ac", "1"]


def mastered(sound: Sound, speed: float) -> Samples:
    """At the video's rate, loudness and speed. The pitch stays."""
    with TemporaryDirectory(prefix="splitviz-") as name:
        folder = Path(name)
        sound.samples.tofile(folder / "raw")
        source = [*raw_format(sound.rate), "-i", "raw"]
        # The meter needs 0.4 s, and a word may be shorter.
        meter = "apad=whole_dur=0.5,ebur128=metadata=1,ametadata=print:key=lavfi.r128.I:file=loudness"
        run_ffmpeg(folder, [*source, "-af", meter, "-f", "null", "-"])
        loudness = float((folder / "loudness").read_text().rpartition("=")[2])
        filters = [f"volume={_LUFS - loudness:.2f}dB", f"aresample={RATE}"]
        if speed != 1:
            filters += ["apad=pad_dur=0.1", f"atempo={speed}"]  # it may drop the last of what it is given
        filters.append(f"alimiter=limit={_CEILING}:level=false:latency=true")
        run_ffmpeg(folder, [*source, "-af", ",".join(filters), *raw_format(RATE), "mastered"])
        return np.fromfile(folder / "mastered", np.float32)
