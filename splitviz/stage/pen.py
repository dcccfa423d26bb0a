"""The page a lesson is laid out on, and the pen that writes marks on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from splitviz.stage.artwork import Artwork
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.marks import Dots, Label, Line, Mark, Picture, Points, Quads, Shape
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY, Theme

if TYPE_CHECKING:
    from splitviz.stage.typeface import Typeface

Align = Literal["left", "center", "right"]
DOT_EDGE = 1.3
_WIDEST_UPRIGHT = 1.3  # the body's width over its height; that of a 4:3 frame is more
_SHIFT = {"left": 0.0, "center": 0.5, "right": 1.0}
_MIDLINE = 0.35  # how far the middle of a line of text lies above its baseline, in type sizes


@dataclass(frozen=True)
class Page:
    theme: Theme
    type: "Typeface"
    body: Box  # what the title and the caption leave for the lesson

    @property
    def is_upright(self) -> bool:
        """Whether the frame is square or taller, so that panels are to be stacked."""
        return self.body.width < _WIDEST_UPRIGHT * self.body.height

    def panels(self, *widths: float, heights: Sequence[float] = (), gap: float = Space.GUTTER) -> list[Box]:
        """The body as columns or, if upright, as rows: of these `heights`, or else all alike."""
        if self.is_upright:
            return self.body.rows(*(heights or [1] * len(widths)), gap=Space.XXL)
        return self.body.columns(*widths, gap=gap)


class Grip(NamedTuple):
    """Where a step's handle is in one frame, and the value that the frame shows."""

    x: float
    y: float
    value: str
    off: float


class _Lettering(NamedTuple):
    size: float
    colour: Colour | None
    align: Align
    role: str
    bold: bool = False
    upright: bool = False


def _points(points: ArrayLike) -> Points:
    return Points(np.array(points, dtype=np.float64).reshape(-1, 2))


class Pen:
    """Collects one frame's marks, later ones on top. A mark's `role` becomes its artist's gid."""

    def __init__(
        self, page: Page, marks: list[Mark], alpha: float = 1.0, grips: list[Grip] | None = None
    ) -> None:
        self.page, self.theme, self.type = page, page.theme, page.type
        self.alpha = alpha
        self._marks, self._grips = marks, grips

    def fade(self, opacity: float) -> "Pen":
        """A fainter pen on the same frame. An invisible one is false, so its drawing can be skipped."""
        return Pen(self.page, self._marks, round(self.alpha * float(opacity), 3), self._grips)

    def __bool__(self) -> bool:
        return self.alpha > 0

    def handle(self, x: float, y: float, value: str, off: float = 0.0) -> None:
        """Say where the step's handle is. Nothing is drawn, and a faint pen says nothing.

        Between two values, `off` is how far the picture is from this one, in any unit.
        """
        if self._grips is not None and self.alpha == 1:
            self._grips.append(Grip(float(x), float(y), self.type.write(value), round(abs(off), 9)))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = BODY,
        colour: Colour | None = None,
        *,
        bold: bool = False,
        align: Align = "left",
        width: float | None = None,
        upright: bool = False,
        role: str = "",
    ) -> float:
        """One line, with its middle at height `y`, shortened to `width` if given. Returns its width."""
        if not self:
            return 0.0
        runs = self.type.runs(text if width is None else self.type.fit(text, width, size, bold))
        return self._runs(runs, x, y, _Lettering(size, colour, align, role, bold, upright))

    def formula(
        self,
        source: str,
        x: float,
        y: float,
        size: float,
        colour: Colour | None = None,
        align: Align = "left",
    ) -> float:
        """Typeset a formula of the lesson's own, such as `$H = \\sum p(1-p)$`. Never pass a user's text."""
        if not self:
            return 0.0
        return self._runs([(self.type.write(source), True)], x, y, _Lettering(size, colour, align, "formula"))

    def lines(self, texts: Sequence[str], x: float, y: float, leading: float, **style: Any) -> None:
        """Several lines of `text`, `leading` apart, with their middle at height `y`."""
        for row, text in enumerate(texts):
            self.text(text, x, y + leading * (row - (len(texts) - 1) / 2), **style)

    def _runs(self, runs: Sequence[tuple[str, bool]], x: float, y: float, lettering: _Lettering) -> float:
        size, colour, align, role, bold, upright = lettering
        ink = self.theme.legible(colour) if colour else self.theme.text
        widths = [self.type.run_width(run, size, bold, formula) for run, formula in runs]
        along, across = -sum(widths) * _SHIFT[align], _MIDLINE * size
        for (run, formula), width in zip(runs, widths, strict=True):
            left, base = (x + across, y - along) if upright else (x + along, y + across)
            self._marks.append(
                Label(run, left, base, width, size, ink, bold, formula, upright, self.alpha, role)
            )
            along += width
        return sum(widths)

    def line(
        self,
        points: ArrayLike,
        colour: Colour,
        width: float = Stroke.PLAIN,
        *,
        dashed: bool = False,
        role: str = "",
    ) -> None:
        if self and len((path := _points(points)).array) > 1:
            self._marks.append(Line(path, colour, width, dashed, self.alpha, role))

    def segments(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        colour: Colour,
        width: float = Stroke.PLAIN,
        *,
        dashed: bool = False,
        role: str = "",
    ) -> None:
        """A straight line from each start to its end."""
        first, second = _points(starts).array, _points(ends).array
        self.line(
            np.hstack([first, second, np.full_like(first, np.nan)]), colour, width, dashed=dashed, role=role
        )

    def dots(
        self,
        points: ArrayLike,
        fill: Colour | None,
        size: float = 16,
        marker: str = "o",
        *,
        edge: Colour | None = None,
        edge_width: float = DOT_EDGE,
        role: str = "",
    ) -> None:
        """Markers in matplotlib's shapes; rings if there is no fill."""
        if self and len((centres := _points(points)).array):
            edge = edge or (self.theme.outline(fill) if fill else self.theme.text)
            self._marks.append(Dots(centres, fill, marker, size, edge, edge_width, self.alpha, role))

    def polygon(
        self,
        points: ArrayLike,
        fill: Colour | None,
        *,
        edge: Colour | None = None,
        edge_width: float = Stroke.PLAIN,
        role: str = "",
    ) -> None:
        if self:
            self._marks.append(
                Shape(_points(points), fill, edge, edge_width if edge else 0, self.alpha, role)
            )

    def rect(
        self,
        box: Box,
        fill: Colour | None,
        radius: float = 0,
        *,
        edge: Colour | None = None,
        edge_width: float = Stroke.PLAIN,
        role: str = "",
    ) -> None:
        if self and box.width > 0 and box.height > 0:
            self.polygon(box.outline(radius), fill, edge=edge, edge_width=edge_width, role=role)

    def quads(
        self,
        corners: ArrayLike,
        fills: Sequence[Colour],
        *,
        edge: Colour | None = None,
        edge_width: float = Stroke.FINE,
        role: str = "",
    ) -> None:
        """Many four-cornered shapes as one mark."""
        if self and fills:
            self._marks.append(Quads(_points(corners), tuple(fills), edge, edge_width, self.alpha, role))

    def picture(self, box: Box, pixels: NDArray[np.uint8], role: str = "") -> None:
        if self:
            self._marks.append(Picture(pixels, pixels.tobytes(), box, self.alpha, role))

    def artwork(self, box: Box, artwork: Artwork, role: str = "") -> None:
        """A user's picture in its own shape, as large as fits, in the middle of the box."""
        if self:
            self._marks.append(Picture(artwork.pixels, artwork.digest, artwork.within(box), self.alpha, role))
