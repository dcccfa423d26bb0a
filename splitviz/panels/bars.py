"""Named horizontal bars on one scale."""

from collections.abc import Sequence
from dataclasses import dataclass

from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.theme import BODY, SMALL, Colour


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
    pitch = min(box.height / len(bars), 104)
    thickness = min(max(pitch - 44, 5), 26)
    size = BODY if pitch >= 46 else SMALL
    for index, bar in enumerate(bars):
        top = box.y + pitch * (index - len(bars) / 2) + max(pitch - 40 - thickness, 0) / 2
        y, ink = top + size / 2 + 1, bar.colour if bar.bold else None
        width = pen.text(bar.figure, box.right, y, size, ink, bold=bar.bold, align="right", role="figure")
        pen.text(
            bar.name, box.left, y, size, ink, bold=bar.bold, width=box.width - width - 16, role="bar-name"
        )
        if pitch >= 38:
            bar_top = top + size + min(pitch - size - thickness - 2, 9)
            track = Box(box.left, bar_top, box.right, bar_top + thickness)
            pen.rect(track._replace(right=box.left + box.width * grown * bar.length / longest), bar.colour, 4)
