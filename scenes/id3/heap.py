"""A few rows as their classes' markers, side by side."""

from collections.abc import Sequence

import numpy as np

from splitviz.engine.arrays import Floats, Ints, Targets
from splitviz.panels.plots.piles import centred_pile, pile_pitch
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.story import lerp

_MARKER_SHARE = 0.74  # of the distance between two, so that diamonds do not touch
_NARROWEST_PITCH, _WIDEST_PITCH = 22, 34


def draw_markers(pen: Pen, spots: Floats, labels: Targets, size: float) -> None:
    for label in np.unique(labels).tolist():
        pen.dots(spots[labels == label], pen.theme.group(label), size, pen.theme.marker(label), role="rows")


def shared_pitch(counts: Sequence[int], trays: Sequence[Box]) -> float:
    """One spacing for several heaps. Each is a single line, unless that would make the markers too small."""
    pairs = list(zip(counts, trays, strict=True))
    in_a_line = min(min(tray.width // count, tray.height) for count, tray in pairs)
    piled = min(pile_pitch(count, tray.width, tray.height) for count, tray in pairs)
    return min(in_a_line if in_a_line >= _NARROWEST_PITCH else piled, _WIDEST_PITCH)


class Heap:
    def __init__(self, box: Box, rows: Ints, y: Targets, pitch: float) -> None:
        self._rows, self._y, self.size = rows, y, _MARKER_SHARE * pitch
        self.spots = np.zeros((len(y), 2))  # by row of the table
        self.spots[rows] = centred_pile(box, y[rows], pitch)

    def draw(self, pen: Pen) -> None:
        self.draw_arriving(pen, self.spots, self.size, 1.0)

    def draw_arriving(self, pen: Pen, origins: Floats, first_size: float, t: float) -> None:
        """Copies of the markers fly in from where their rows are already drawn."""
        if pen and t:
            spots = lerp(origins[self._rows], self.spots[self._rows], t)
            draw_markers(pen, spots, self._y[self._rows], lerp(first_size, self.size, t))
