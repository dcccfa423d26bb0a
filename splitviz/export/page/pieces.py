"""The page's video: a piece for each step, in which a drag finds any of its values quickly."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from pathlib import Path

from splitviz.export.page.stops import Handle
from splitviz.export.programme import Cue
from splitviz.export.progress import Progress, portion
from splitviz.export.video.reels import Reels

# A seek decodes every frame since the last key frame, and a key frame takes the room of thirty others.
_MOST_DECODED = 24
_ENCODING_SHARE = 0.8
_CHUNK = 3 << 18  # a multiple of three, so that the pieces of base64 join up


def pieces(
    reels: Reels, cues: Sequence[Cue], handles: Sequence[Handle], progress: Progress
) -> Iterator[Path]:
    """Speech begins after a step does and ends before it, so the joins fall in silence."""
    stops = [stop.frame for handle in handles for stop in handle.stops]
    videos = reels.steps(portion(progress, 0, _ENCODING_SHARE))
    for done, (cue, video) in enumerate(zip(cues, videos, strict=True), 1):
        if keys := key_frames([stop - cue.frames.start for stop in stops if stop in cue.frames]):
            video = reels.with_key_frames(video, cue, keys)
        yield reels.voiced(video, cue) if cue.said else video
        progress(_ENCODING_SHARE + (1 - _ENCODING_SHARE) * done / len(cues))


def key_frames(stops: Sequence[int]) -> list[int]:
    """The fewest, beyond the first frame, that leave every stop close behind one."""
    keys = [0]
    for stop in stops:
        if stop - keys[-1] > _MOST_DECODED:
            keys.append(stop)
    return keys[1:]


def embedded(video: Path) -> Iterator[bytes]:
    """The script after it runs as soon as the browser has read this far."""
    yield b'<script type="video/mp4">'
    with video.open("rb") as source:
        while chunk := source.read(_CHUNK):
            yield b64encode(chunk)
    yield b"</script><script>pieces.receive()</script>\n"
