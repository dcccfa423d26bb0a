"""The speech as WebVTT, a sentence at a time. A silent step has its caption."""

from collections.abc import Iterator
from html import escape
from itertools import accumulate
from pathlib import Path

from splitviz.base.plain import one_line
from splitviz.export.programme import Cue, Programme
from splitviz.export.stamp import BLANK
from splitviz.text.breaks import is_wide, pieces

_COLUMNS = 42  # broadcasters' usual limit
_STOPS, _COST_OF_NO_STOP = tuple(",:;，：；、"), 0.5
_LINGER = 0.3  # seconds that a sentence stays after it is said


def write_subtitles(programme: Programme, path: Path) -> None:
    blocks = ["WEBVTT"]
    for cue in programme.cues(programme.presentation.frame_rate()):
        for start, end, lines in _subtitles(cue):
            # An empty line would end the cue; escaping `>` also disarms `-->`.
            if lines := [escape(line, quote=False) for line in lines if line.strip()]:
                blocks.append("\n".join([f"{_clock(start)} --> {_clock(end)}", *lines]))
    path.write_bytes("\n\n".join([*blocks, f"NOTE {BLANK}\n"]).encode())


def _subtitles(cue: Cue) -> Iterator[tuple[float, float, list[str]]]:
    first, last = cue.frames.start / cue.shot.fps, cue.frames.stop / cue.shot.fps
    if not cue.said:
        yield first, last, cue.caption.splitlines()
        return
    next_starts = [*(said.start for said in cue.said[1:]), max(last, cue.said[-1].end)]
    for line, (start, end), next_start in zip(cue.step.lines, cue.said, next_starts, strict=False):
        screens = _screens(one_line(line.text))
        letters = list(accumulate((sum(map(len, screen)) for screen in screens), initial=0))
        starts = [start + (end - start) * before / letters[-1] for before in letters[:-1]]
        yield from zip(starts, [*starts[1:], min(end + _LINGER, next_start)], screens, strict=False)


def _screens(text: str) -> list[list[str]]:
    """One line or two for each. A sentence that needs more is parted, at a comma near its middle."""
    parts = pieces(text)
    if _width(text) <= _COLUMNS or len(parts) == 1:
        return [[text]] if text else []
    ways = [["".join(parts[:at]).rstrip(), "".join(parts[at:])] for at in range(1, len(parts))]
    if fitting := [way for way in ways if max(map(_width, way)) <= _COLUMNS]:
        return [min(fitting, key=_awkwardness)]
    return [screen for half in min(ways, key=_awkwardness) for screen in _screens(half)]


def _awkwardness(halves: list[str]) -> float:
    first, second = map(_width, halves)
    unevenness = abs(first - second) / (first + second)
    return unevenness if halves[0].endswith(_STOPS) else unevenness + _COST_OF_NO_STOP


def _width(text: str) -> int:
    return len(text) + sum(map(is_wide, text))


def _clock(seconds: float) -> str:
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
