"""Named horizontal bars on one scale."""

from collections.abc import Sequence
from dataclasses import dataclass

from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Radius, Space
from splitviz.stage.theme import BODY, SMALL

_WIDEST_PITCH, _PITCH_FOR_BODY, _PITCH_FOR_A_BAR = 104, 46, 38
_THINNEST, _THICKEST = 5, 26
_TEXT_ROOM, _TEXT_HEIGHT, _UNDER_TEXT = 44, 40, 9


@dataclass(frozen=True)
class Bar:
    name: str
    length: float
    figure: str
    colour: Colour
    bold: bool = False


def stacked_bars(
    pen: Pen, box: Box, bars: Sequence[Bar], grown: float = 1.0, longest: float | None = None
) -> None:
    """For a narrow card: each bar lies under its name and figure."""
    if not pen:
        return
    longest = longest or max(bar.length for bar in bars) or 1.0
    pitch = min(box.height / len(bars), _WIDEST_PITCH)
    thickness = min(max(pitch - _TEXT_ROOM, _THINNEST), _THICKEST)
    size = BODY if pitch >= _PITCH_FOR_BODY else SMALL
    for index, bar in enumerate(bars):
        top = box.y + pitch * (index - len(bars) / 2) + max(pitch - _TEXT_HEIGHT - thickness, 0) / 2
        y, ink = top + size / 2 + 1, bar.colour if bar.bold else None
        width = pen.text(bar.figure, box.right, y, size, ink, bold=bar.bold, align="right", role="figure")
        pen.text(
            bar.name,
            box.left,
            y,
            size,
            ink,
            bold=bar.bold,
            width=box.width - width - Space.L,
            role="bar-name",
        )
        if pitch >= _PITCH_FOR_A_BAR:
            bar_top = top + size + min(pitch - size - thickness - 2, _UNDER_TEXT)
            track = Box(box.left, bar_top, box.right, bar_top + thickness)
            pen.rect(
                track._replace(right=box.left + box.width * grown * bar.length / longest),
                bar.colour,
                Radius.BAR,
            )
