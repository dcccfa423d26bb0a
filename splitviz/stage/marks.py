"""What a frame is made of. Marks are values: two frames with equal marks look the same."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from splitviz.engine.arrays import Floats
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box


@dataclass(frozen=True, slots=True)
class Points:
    """Positions on the page, compared and hashed by value. A row of NaN breaks a line."""

    array: Floats = field(compare=False)
    content: bytes = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "content", self.array.tobytes())

    def bounds(self, margin: float) -> Box:
        low, high = np.fmin.reduce(self.array), np.fmax.reduce(self.array)
        return Box(*low.tolist(), *high.tolist()).inset(-margin)


@dataclass(frozen=True, slots=True)
class Label:
    """One run of text, from the left end of its baseline. `upright` text reads bottom to top."""

    text: str
    x: float
    y: float
    width: float
    size: float
    colour: Colour
    bold: bool
    formula: bool
    upright: bool
    alpha: float
    role: str

    def bounds(self) -> Box:
        # Generous, since accents, fractions and other scripts reach well past Latin letters.
        above, below, side = (2.0, 1.5, 0.4) if self.formula else (1.4, 0.7, 0.4)
        if self.formula and r"\dfrac" in self.text:  # it stacks one whole line on another
            above, below = 2 * above, 2 * below
        above, below, side = above * self.size, below * self.size, side * self.size
        if self.upright:
            return Box(self.x - above, self.y - self.width - side, self.x + below, self.y + side)
        return Box(self.x - side, self.y - above, self.x + self.width + side, self.y + below)


@dataclass(frozen=True, slots=True)
class Line:
    points: Points
    colour: Colour
    width: float
    dashed: bool
    alpha: float
    role: str

    def bounds(self) -> Box:
        return self.points.bounds(self.width)


@dataclass(frozen=True, slots=True)
class Dots:
    points: Points
    fill: Colour | None
    marker: str
    size: float
    edge: Colour
    edge_width: float
    alpha: float
    role: str

    def bounds(self) -> Box:
        return self.points.bounds(self.size + self.edge_width)


@dataclass(frozen=True, slots=True)
class Shape:
    points: Points
    fill: Colour | None
    edge: Colour | None
    edge_width: float
    alpha: float
    role: str

    def bounds(self) -> Box:
        return self.points.bounds(self.edge_width)


@dataclass(frozen=True, slots=True)
class Quads:
    """Many four-cornered shapes, four points each, drawn in order."""

    points: Points
    fills: tuple[Colour, ...]
    edge: Colour | None
    edge_width: float
    alpha: float
    role: str

    def bounds(self) -> Box:
        return self.points.bounds(self.edge_width)


@dataclass(frozen=True, slots=True)
class Picture:
    """RGB pixels, top row first, stretched smoothly over a box."""

    pixels: NDArray[np.uint8] = field(compare=False)
    content: bytes = field(repr=False)
    box: Box
    alpha: float
    role: str

    def bounds(self) -> Box:
        return self.box


Mark = Label | Line | Dots | Shape | Quads | Picture
