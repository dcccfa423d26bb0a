"""A film as a matplotlib animation. Every video gets its frames from one of these."""

import os
import warnings
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import matplotlib
from matplotlib.animation import AbstractMovieWriter, FuncAnimation
from matplotlib.artist import Artist
from matplotlib.colors import same_color

from splitviz.base.errors import InputError
from splitviz.base.paths import user_path
from splitviz.export import embed, gif
from splitviz.export.blit import Retoucher
from splitviz.export.delivery import check_audible
from splitviz.export.files import check_distinct, check_writable, replacing
from splitviz.export.footage import Change, Footage, Shoot, Take
from splitviz.export.mp4 import write_mp4
from splitviz.export.programme import Part, Programme
from splitviz.export.save_arguments import SaveArguments, even
from splitviz.export.stale import stale_subtitle_notes
from splitviz.export.stock import write_stock
from splitviz.export.video.reels import Reels
from splitviz.stage.marks import Mark
from splitviz.story import Moment
from splitviz.story.shots import moment_of, shots

_OUR_FORMATS = (".mp4", ".gif")
_LOSES_SOUND = (
    "matplotlib's own writer, another fps or an edited figure would lose the sound. "
    "Use the clip's save, or leave out narrate and recordings."
)


class FilmAnimation(FuncAnimation):
    """A `FuncAnimation` that saves mp4 and GIF quickly and safely, with the bundled ffmpeg."""

    def __init__(self, programme: Programme, part: Part, take: Take) -> None:
        self._programme, self._take = programme, take
        self._projector = programme.projector(part, take.size)
        self._figure = self._projector.stage.figure
        self._shots = shots(part.film.timeline, take.fps, take.least)
        self._moment: Moment | None = None
        self._moment_marks: list[Mark] = []
        count = self._shots[-1].frames.stop
        super().__init__(self._figure, self._show, count, interval=1000 / take.fps, cache_frame_data=False)

    def __del__(self) -> None:
        """Matplotlib warns here of an animation dropped before its window opened. Ours has no window."""

    def _marks(self, frame: int) -> list[Mark]:
        now = moment_of(self._shots, frame)
        if now != self._moment:  # the frames of a hold share one moment
            self._moment, self._moment_marks = now, self._projector.marks(now)
        return self._moment_marks

    def _show(self, frame: int) -> list[Artist]:
        return self._projector.stage.show(self._marks(frame))

    def _changed_marks(self, frames: Iterable[Any]) -> Iterator[tuple[int, list[Mark]]]:
        shown = None
        for frame in frames:
            marks = self._marks(frame)
            if marks != shown:
                yield frame, marks
                shown = marks

    def changes(self, frames: Container[int] | None = None) -> Iterator[Change]:
        """Each frame that is new, among these or else among all."""
        retoucher = Retoucher(self._projector.stage)
        every: Iterable[Any] = self.new_saved_frame_seq()
        chosen = (frame for frame in every if frames is None or frame in frames)
        for frame, marks in self._changed_marks(chosen):
            patches = retoucher.show(marks)
            yield Change(frame, retoucher.pixels, patches)

    def moves(self, frames: Iterable[int]) -> bool:
        """Whether any of these frames differs from the first."""
        return any(islice(self._changed_marks(frames), 1, None))

    def save(
        self,
        filename: str | os.PathLike[str],
        writer: AbstractMovieWriter | str | None = None,
        *args: Any,
        force: bool = False,
        **kwargs: Any,
    ) -> None:
        """Write an mp4 or GIF as `Clip.save` does. With a writer or another suffix, this is matplotlib's.

        The arguments are matplotlib's. `force` replaces a file that was edited, or not written by splitviz.
        """
        if writer is not None or Path(filename).suffix.lower() not in _OUR_FORMATS:
            if self._programme.has_sound:
                raise InputError(_LOSES_SOUND)
            self._save_by_matplotlib(filename, writer, *args, **kwargs)
            return
        path = user_path(filename)
        kind = path.suffix.lower()
        asked, notes = SaveArguments(*args, **kwargs).suited_to(kind, self._figure)
        if self._programme.has_sound:
            self._check_keeps_sound(kind, asked)
        check_distinct([path], self._programme.inputs)
        check_writable(path, force)
        if kind == ".mp4":
            notes += stale_subtitle_notes(path)
        for note in notes:
            warnings.warn(note, stacklevel=2)
        with TemporaryDirectory(prefix="splitviz-") as folder, replacing(path, force) as draft:
            self._write(kind, asked, Path(folder), draft)

    def _check_keeps_sound(self, kind: str, asked: SaveArguments) -> None:
        check_audible({kind})
        if asked.rate not in (None, self._take.fps) or asked.needs_matplotlib or self._figure_was_edited():
            raise InputError(_LOSES_SOUND)

    def _write(self, kind: str, asked: SaveArguments, scratch: Path, path: Path) -> None:
        take = asked.take(kind, self._programme.presentation, self._figure)
        shoot = Shoot(self._programme, take, self._retaken, played_at=asked.rate)
        progress = asked.progress(shoot.frame_count)
        if asked.needs_matplotlib or self._figure_was_edited():
            asked = replace(asked, fps=asked.fps or self._take.fps, dpi=asked.dpi or self._usual_dpi(kind))
            write_stock(self._save_by_matplotlib, asked, shoot.rate, scratch / f"unstamped{kind}", path)
        elif kind == ".gif":
            gif.write_gif(shoot, scratch, path, progress, loop=True)
        else:
            write_mp4(Reels(shoot, scratch), path, progress, asked.metadata)

    def _usual_dpi(self, kind: str) -> float:
        """A GIF is smaller than the figure, unless a size was given."""
        width, _ = self._programme.presentation.pixels(gif.SIZE) if kind == ".gif" else self._take.size
        return self._figure.dpi * width / self._take.size[0]

    def _retaken(self, programme: Programme, part: Part, take: Take) -> Footage:
        """This animation, or one like it if the frames are to be of another size or number."""
        return self if take == self._take else FilmAnimation(programme, part, take)

    def _figure_was_edited(self) -> bool:
        """Only matplotlib's loop draws what is not a mark, such as an artist that the user added."""
        figure, stage = self._figure, self._projector.stage
        ours = {figure.patch, *(shown.artist for shown in stage.shown)}
        added = any(artist.get_visible() for artist in figure.get_children() if artist not in ours)
        resized = tuple(figure.bbox.size) != stage.size
        return added or resized or not same_color(figure.get_facecolor(), stage.background)

    def _save_by_matplotlib(self, *args: Any, **kwargs: Any) -> None:
        inches = tuple(self._figure.get_size_inches())
        try:
            super().save(*args, **kwargs)
        finally:
            self._figure.set_size_inches(*inches)  # its H.264 writer trims the figure to an even size

    def to_html5_video(self, embed_limit: float | None = None) -> str:
        """The mp4 in a `<video>` tag, if it takes less than `embed_limit` MB."""
        return embed.video_tag(self._mp4, even(self._take.size), embed_limit)

    @cached_property
    def _mp4(self) -> bytes:
        with TemporaryDirectory(prefix="splitviz-") as folder:
            self.save(path := Path(folder, "clip.mp4"))
            return path.read_bytes()

    def to_jshtml(
        self, fps: int | None = None, embed_frames: bool = True, default_mode: str | None = None
    ) -> str:
        """Matplotlib's player, at the size of a GIF. It always reaches the end of the lesson."""
        as_png = matplotlib.rcParams["animation.frame_format"] == "png"
        if not (embed_frames and as_png) or self._figure_was_edited():
            return super().to_jshtml(fps, embed_frames, default_mode)
        take = replace(self._take, size=self._programme.presentation.pixels(gif.SIZE))
        shoot = Shoot(self._programme, take, self._retaken, played_at=SaveArguments(fps).rate)
        return embed.player(shoot, default_mode or "loop")
