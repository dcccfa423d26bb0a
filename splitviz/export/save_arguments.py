"""What the arguments of matplotlib's `Animation.save` mean when no writer is named."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from numbers import Real
from typing import Any

from matplotlib.figure import Figure

from splitviz.base.errors import InputError
from splitviz.export import gif
from splitviz.export.footage import Take
from splitviz.export.progress import Progress, frame_by_frame, no_progress
from splitviz.lesson.options import Size
from splitviz.lesson.presentation import Presentation

_LEAST = {"fps": 0.01, "dpi": 10}
_NOT_FOR_A_GIF = ("codec", "bitrate", "metadata")
_NTSC_DENOMINATOR = 1001  # the largest in a usual frame rate


@dataclass(frozen=True)
class SaveArguments:
    """In matplotlib's order, since they may be given by position."""

    fps: float | None = None  # as in matplotlib: the same frames, played at this rate
    dpi: Any = None  # a number, or "figure"
    codec: str | None = None
    bitrate: int | None = None
    extra_args: Sequence[str] | None = None
    metadata: Mapping[str, str] | None = None
    extra_anim: Sequence[Any] | None = None
    savefig_kwargs: Mapping[str, Any] | None = None
    _: KW_ONLY
    progress_callback: Callable[[int, int], object] | None = None

    def __post_init__(self) -> None:
        for name, least in _LEAST.items():
            value = getattr(self, name)
            if value is None or (name, value) == ("dpi", "figure"):
                continue
            if not (isinstance(value, Real) and least <= float(value) < math.inf):
                raise InputError(f"{name} takes a number from {least} up, not {value!r}.")

    @property
    def rate(self) -> Fraction | None:
        return Fraction(float(self.fps)).limit_denominator(_NTSC_DENOMINATOR) if self.fps else None

    @property
    def needs_matplotlib(self) -> bool:
        """These are addressed to matplotlib's own writer and frame loop."""
        return any((self.codec, self.bitrate, self.extra_args, self.extra_anim, self.savefig_kwargs))

    def suited_to(self, kind: str, figure: Figure) -> tuple["SaveArguments", list[str]]:
        """The arguments that can take effect, and a line for the user about each that cannot."""
        changed: dict[str, Any] = {}
        notes = []
        if self.dpi == "figure":
            changed["dpi"] = figure.dpi
        others = list(self.extra_anim or ())
        changed["extra_anim"] = [other for other in others if other._fig is figure]
        if changed["extra_anim"] != others:
            notes.append("extra_anim: an animation of another figure is left out.")
        if kind == ".gif":
            for name in _NOT_FOR_A_GIF:
                if getattr(self, name):
                    changed[name] = None
                    notes.append(f"A GIF has no {name}, so that argument is left out.")
            if self.fps and self.fps > gif.MOST_FPS:
                changed["fps"] = gif.MOST_FPS
                notes.append(f"A GIF plays at {gif.MOST_FPS} fps at most, so this one does.")
        return replace(self, **changed), notes

    def take(self, kind: str, presentation: Presentation, figure: Figure) -> Take:
        """That of the command line, unless `fps` asks for the animation's frames or `dpi` for a size."""
        usual = gif.usual_take(presentation) if kind == ".gif" else Take.of(presentation)
        size = usual.size
        if self.dpi:
            width, height = figure.get_size_inches() * self.dpi
            size = int(width), int(height)
        return Take(
            even(size) if kind == ".mp4" else size, presentation.frame_rate() if self.fps else usual.fps
        )

    def progress(self, frame_count: int) -> Progress:
        return frame_by_frame(self.progress_callback, frame_count) if self.progress_callback else no_progress


def even(size: Size) -> Size:
    """Trimmed for H.264, as matplotlib does."""
    width, height = size
    return width - width % 2, height - height % 2
