"""One video, with chapters."""

import re
from pathlib import Path

from splitviz.export.progress import Progress
from splitviz.export.reels import Reels
from splitviz.export.stamp import BLANK


def write_mp4(reels: Reels, path: Path, progress: Progress) -> None:
    cues = reels.programme.cues(reels.fps)
    # A lecture names its chapters; in one clip, each step is a chapter.
    chapters = [(cue.frames.start, cue.chapter) for cue in cues if cue.chapter]
    chapters = chapters or [(cue.frames.start, cue.heading) for cue in cues]
    ends = [*(start for start, _ in chapters[1:]), cues[-1].frames.stop]
    lines = [_title(reels.programme.title)]
    for (start, title), end in zip(chapters, ends, strict=True):
        lines += ["[CHAPTER]", f"TIMEBASE=1/{reels.fps}", f"START={start}", f"END={end}", _title(title)]
    reels.join(0, path, progress, "\n".join(lines) + "\n")
    _add_stamp(path)


def _add_stamp(path: Path) -> None:
    """Players skip a `free` box, and at the end it moves nothing that the index points to."""
    box = b"free" + BLANK.encode()
    with path.open("ab") as video:
        video.write((4 + len(box)).to_bytes(4) + box)  # a box's length counts its own four bytes


def _title(text: str) -> str:
    # ffmpeg takes any backslash before a line's end, even an escaped one, to join the next line on.
    return "title=" + re.sub(r"[=;#\\]", r"\\\g<0>", text) + " " * text.endswith("\\")
