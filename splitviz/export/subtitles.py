"""The speech as WebVTT, a sentence at a time. A silent step has its caption."""

from collections.abc import Iterator
from html import escape
from itertools import accumulate
from pathlib import Path

from splitviz.base.plain import one_line
from splitviz.export.programme import Cue, Programme
from splitviz.export.stamp import BLANK
from splitviz.text.breaks import is_wide, pieces

_COLUMNS, _LINES = 42, 2  # broadcasters' usual limits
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


def _screens(sentence: str) -> list[list[str]]:
    """As few screens as will hold it, with lines of much the same length."""
    count = len(_wrapped(sentence, _COLUMNS))
    if count > _LINES:
        count += -count % _LINES  # a last screen of one short line would only flash by
    lines = next(
        lines for columns in range(1, _COLUMNS + 1) if len(lines := _wrapped(sentence, columns)) <= count
    )
    return [lines[first : first + _LINES] for first in range(0, len(lines), _LINES)]


def _wrapped(text: str, columns: int) -> list[str]:
    lines: list[str] = []
    for piece in pieces(text):
        if lines and _width((lines[-1] + piece).rstrip()) <= columns:
            lines[-1] += piece
        else:
            lines.append(piece)
    return [line.rstrip() for line in lines]


def _width(text: str) -> int:
    return len(text) + sum(map(is_wide, text))


def _clock(seconds: float) -> str:
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
