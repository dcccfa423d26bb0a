"""The captions as WebVTT."""

from html import escape
from pathlib import Path

from splitviz.export.programme import Programme
from splitviz.export.stamp import BLANK


def write_subtitles(programme: Programme, path: Path) -> None:
    fps, blocks = programme.presentation.frame_rate(), ["WEBVTT"]
    for cue in programme.cues(fps):
        # An empty line would end the cue; escaping `>` also disarms `-->`.
        if lines := [escape(line, quote=False) for line in cue.caption.splitlines() if line.strip()]:
            times = f"{_clock(cue.frames.start / fps)} --> {_clock(cue.frames.stop / fps)}"
            blocks.append("\n".join([times, *lines]))
    path.write_bytes("\n\n".join([*blocks, f"NOTE {BLANK}\n"]).encode())


def _clock(seconds: float) -> str:
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
