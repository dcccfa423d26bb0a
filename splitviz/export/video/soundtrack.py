"""The speech of some steps as one stream, so that it is encoded in one piece and has no joins."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from splitviz.base.cache import Cache, digest
from splitviz.base.ffmpeg import run_ffmpeg
from splitviz.base.program import program_digest
from splitviz.export.programme import Cue
from splitviz.export.progress import Progress
from splitviz.story import Step
from splitviz.voice.sound import RATE, raw_format

if TYPE_CHECKING:
    from splitviz.voice.narrator import Narrator

# Two channels, since players differ on how loud one should be.
_AAC = ["-af", "pan=stereo|c0=c0|c1=c0", "-c:a", "aac", "-aac_coder", "fast", "-b:a", "96k"]


class _Speech(NamedTuple):
    start: int  # in samples
    narrator: "Narrator"
    step: Step
    speed: float


class Soundtrack:
    """From the first cue's first frame to the end of the last. Each is placed by its own frames."""

    def __init__(self, cues: Sequence[Cue]) -> None:
        fps = cues[0].shot.fps
        start = cues[0].frames.start / fps
        self._length = round((cues[-1].frames.stop / fps - start) * RATE)
        self._speeches = [
            _Speech(round((cue.said[0].start - start) * RATE), film.narrator, cue.step, film.timeline.speed)
            for cue in cues
            if (film := cue.part.film).narrator and cue.said
        ]

    def encoded(self, folder: Path, store: Cache | None, progress: Progress) -> Path:
        """An mp4 of sound alone. Outputs share it, and an edit that is only seen leaves it in the store."""
        key = self._key()
        path = folder / f"sound-{key}.mp4"
        if not (path.exists() or (store and store.fetch(key, program_digest(), path))):
            run_ffmpeg(folder, [*raw_format(RATE), "-i", "pipe:", *_AAC, path.name], self._samples(progress))
            if store and self._key() == key:  # or else a recording was replaced meanwhile
                store.keep(key, program_digest(), path)
        progress(1)
        return path

    def _key(self) -> str:
        heard = [(start, narrator.digest(step), speed) for start, narrator, step, speed in self._speeches]
        return digest(heard, self._length)

    def _samples(self, progress: Progress) -> Iterator[bytes]:
        written = 0
        for start, narrator, step, speed in self._speeches:
            gap, speech = max(start - written, 0), narrator.sound(step, speed)
            yield from _silence(gap)
            yield speech.tobytes()
            written += gap + len(speech)
            progress(min(written / max(self._length, 1), 1))
        yield from _silence(self._length - written)


def _silence(samples: int) -> Iterator[bytes]:
    for done in range(0, samples, RATE):
        yield np.zeros(min(RATE, samples - done), np.float32).tobytes()
