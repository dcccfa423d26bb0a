"""One channel of sound, and how it is brought to the level and pace of the video."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from splitviz.base.ffmpeg import run_ffmpeg

Samples = NDArray[np.float32]
RATE = 44_100  # of every video's sound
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

    def cut(self, start: float, end: float) -> "Sound":
        """With a margin, and faded at both ends so that it joins silence with no click."""
        first, last = round((start - _LEAD) * self.rate), round((end + _TAIL) * self.rate)
        kept = self.samples[max(first, 0) : last].copy()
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
        # With silence around it, as it will be heard: that lowers the reading of a single word.
        meter = (
            "adelay=400,apad=pad_dur=0.4,ebur128=metadata=1,ametadata=print:key=lavfi.r128.I:file=loudness"
        )
        run_ffmpeg(folder, [*source, "-af", meter, "-f", "null", "-"])
        loudness = float((folder / "loudness").read_text().rpartition("=")[2])
        filters = [f"volume={_LUFS - loudness:.2f}dB", f"aresample={RATE}"]
        if speed != 1:
            filters += ["apad=pad_dur=0.1", f"atempo={speed}"]  # it may drop the last of what it is given
        filters.append(f"alimiter=limit={_CEILING}:level=false:latency=true")
        run_ffmpeg(folder, [*source, "-af", ",".join(filters), *raw_format(RATE), "mastered"])
        return np.fromfile(folder / "mastered", np.float32)
