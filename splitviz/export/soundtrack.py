"""The speech of some steps as one stream, so that it is encoded in one piece and has no joins."""

from collections.abc import Iterator, Sequence

import numpy as np

from splitviz.export.programme import Cue
from splitviz.export.progress import Progress, no_progress
from splitviz.voice.sound import RATE, raw_format

SOUND_INPUT = [*raw_format(RATE), "-i", "pipe:"]
# Two channels, since players differ on how loud one should be.
AAC = ["-af", "pan=stereo|c0=c0|c1=c0", "-c:a", "aac", "-aac_coder", "fast", "-b:a", "96k"]


def soundtrack(cues: Sequence[Cue], progress: Progress = no_progress) -> Iterator[bytes]:
    """From the first cue's first frame to the end of the last. Each is placed by its own frames."""
    fps = cues[0].shot.fps
    start, written = cues[0].frames.start / fps, 0
    length = round((cues[-1].frames.stop / fps - start) * RATE)
    for cue in cues:
        film = cue.part.film
        if film.narrator and cue.said:
            gap = max(round((cue.said[0].start - start) * RATE) - written, 0)
            speech = film.narrator.sound(cue.step, film.timeline.speed)
            yield from _silence(gap)
            yield speech.tobytes()
            written += gap + len(speech)
            progress(min(written / max(length, 1), 1))
    yield from _silence(length - written)


def _silence(samples: int) -> Iterator[bytes]:
    for done in range(0, samples, RATE):
        yield np.zeros(min(RATE, samples - done), np.float32).tobytes()
