"""Find stills and subtitles that an earlier run left among the new files. They are named, never deleted."""

import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from splitviz.export.inputs import Identity, identity
from splitviz.export.stamp import is_stamped, is_untouched


def stale_notes(
    path: Path, written: Collection[Identity], inputs: Collection[Identity], called: str = "stills"
) -> list[str]:
    """Lines about the stills numbered after `path`, such as fig-07.png for fig.png, that were not written."""
    untouched, doubtful = [], []
    series: set[tuple[int, int]] = set()
    for width, number, still in _numbered(path):
        if identity(still) in inputs:
            continue
        with suppress(OSError):
            # An editor may drop the stamp. Then only its place in a series tells a still from fig-2024.png.
            if identity(still) in written:
                series.add((width, number))
            elif is_stamped(still) or (width, number - 1) in series:
                series.add((width, number))
                if is_untouched(still):
                    untouched.append(str(still))
                else:
                    doubtful.append(str(still))
    notes = []
    if untouched:
        notes.append(f"Stale {called} from an earlier run were kept: {', '.join(untouched)}.")
    if doubtful:
        notes.append(f"Perhaps stale, but edited or not written by splitviz: {', '.join(doubtful)}.")
    return notes


def stale_subtitle_notes(video: Path) -> list[str]:
    """For a video written without subtitles: a player would still show those of its name."""
    subtitles = video.with_suffix(".vtt")
    with suppress(OSError):
        if subtitles.is_file() and is_stamped(subtitles):
            return [f"{subtitles} is from an earlier run, and may not fit. Add --subtitles to renew it."]
    return []


def _numbered(path: Path) -> list[tuple[int, int, Path]]:
    """The count of digits, the number and the file, in that order."""
    pattern, stills = re.compile(re.escape(path.stem) + "-([0-9]+)"), []
    with suppress(OSError):  # a folder can take files and yet refuse to list them
        for sibling in path.parent.iterdir():
            found = pattern.fullmatch(sibling.stem)
            if found and sibling.suffix.lower() == path.suffix.lower() and sibling.is_file():
                stills.append((len(found[1]), int(found[1]), sibling))
    return sorted(stills)
