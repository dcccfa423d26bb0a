"""Choose a writer by a path's extension."""

from pathlib import Path

from splitviz.errors import InputError
from splitviz.export import gif, mp4, stills
from splitviz.export.files import check_writable, replacing
from splitviz.export.progress import Progress, no_progress
from splitviz.film import Film, Projector

FORMATS = (".mp4", ".gif", ".png", ".svg")


def save(film: Film, path: Path, progress: Progress = no_progress) -> None:
    kind, presentation = path.suffix.lower(), film.presentation
    if kind not in FORMATS:
        raise InputError(f"Cannot tell what to write from the name {path}. End it in {', '.join(FORMATS)}.")
    size = presentation.pixels(gif.SIZE) if kind == ".gif" else presentation.pixels()
    if kind == ".mp4":
        mp4.check_size(size)
    check_writable(path)
    projector, timeline = Projector(film, size), film.timeline
    with replacing(path) as draft:
        if kind == ".mp4":
            mp4.write_mp4(projector, timeline, presentation.frame_rate(), draft, progress)
        elif kind == ".gif":
            gif.write_gif(
                projector, timeline, min(presentation.frame_rate(gif.FPS), gif.MOST_FPS), draft, progress
            )
        elif kind == ".png":
            stills.write_png(projector, timeline.end, draft)
        else:
            stills.write_svg(projector, timeline.end, draft)
