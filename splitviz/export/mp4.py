"""One video, with chapters."""

import re
from collections.abc import Mapping
from pathlib import Path

from splitviz.export.progress import Progress
from splitviz.export.stamp import BLANK
from splitviz.export.video.reels import Reels

_STANDARD_TAGS = {
    "title",
    "artist",
    "album",
    "composer",
    "date",
    "genre",
    "comment",
    "copyright",
    "description",
}


def write_mp4(reels: Reels, path: Path, progress: Progress, tags: Mapping[str, str] | None = None) -> None:
    cues = reels.programme.cues(reels.fps)
    # A lecture names its chapters; in one clip, each step is a chapter.
    chapters = [(cue.frames.start, cue.chapter) for cue in cues if cue.chapter]
    chapters = chapters or [(cue.frames.start, cue.heading) for cue in cues]
    ends = [*(start for start, _ in chapters[1:]), cues[-1].frames.stop]
    lines = [_title(reels.programme.title)]
    timebase = f"TIMEBASE={reels.rate.denominator}/{reels.rate.numerator}"
    for (start, title), end in zip(chapters, ends, strict=True):
        lines += ["[CHAPTER]", timebase, f"START={start}", f"END={end}", _title(title)]
    notes = reels.folder / "metadata.txt"
    notes.write_bytes("\n".join([";FFMETADATA1", *lines, ""]).encode())
    described = ["-map_metadata", "1", "-map_chapters", "1", *tag_arguments(tags)]
    reels.join(0, path, progress, ["-f", "ffmetadata", "-i", notes.name], described)
    add_stamp(path)


def tag_arguments(tags: Mapping[str, str] | None) -> list[str]:
    if not tags:
        return []
    arguments = [word for name, value in tags.items() for word in ("-metadata", f"{name}={value}")]
    if not _STANDARD_TAGS.issuperset(tags):
        # Without this ffmpeg drops the others in silence. With it, fewer players show the standard ones.
        arguments += ["-movflags", "+use_metadata_tags"]
    return arguments


def add_stamp(path: Path) -> None:
    """Players skip a `free` box, and at the end it moves nothing that the index points to."""
    box = b"free" + BLANK.encode()
    with path.open("ab") as video:
        video.write((4 + len(box)).to_bytes(4) + box)  # a box's length counts its own four bytes


def _title(text: str) -> str:
    # ffmpeg takes any backslash before a line's end, even an escaped one, to join the next line on.
    escaped = re.sub(r"[=;#\\]", r"\\\g<0>", text)
    return f"title={escaped} " if text.endswith("\\") else f"title={escaped}"
