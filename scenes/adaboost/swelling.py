"""The rows as dots whose areas are their weights."""

import numpy as np

from splitviz.engine.arrays import Floats, Mask
from splitviz.panels.plots.scatter import draw_new_point
from splitviz.stage.pen import DOT_EDGE, Pen
from splitviz.stage.scale import Stroke
from splitviz.story import part_way

from .lesson import Lesson

_SMALLEST, _SMALLEST_USUAL, _LARGEST, _SMALLEST_SHARE = 4, 7, 84, 0.33
_MOST_SIZES, _SIZE_STEP = 16, 1.1  # each size costs a mark, so many are rounded to steps of this ratio
_RING, _RING_GAP, _RING_SHARE, _EDGE_SHARE = 1.25, 5, 0.09, 0.1
_FRAME, _FRAME_GAP = 1.3, 22


def ring_size(size: Floats) -> Floats:
    return _RING * size + _RING_GAP


class Swelling:
    """Masks and spots have an entry for each row that is drawn. A `stage` counts reweightings."""

    def __init__(self, lesson: Lesson, usual: float) -> None:
        """`usual` is the size for equal weights, if that leaves the heaviest room to grow."""
        self._labels, self._has_rings = lesson.dataset.y[lesson.drawn_rows], lesson.has_few_mistakes
        self._is_asked = lesson.drawn_rows == lesson.asked_row if lesson.has_vote else None
        growths = [np.sqrt(weights * len(lesson.dataset)) for weights in lesson.drawn_weights]
        most = float(np.max(growths[: len(lesson.exact_weights)]))
        self._usual = usual = min(usual, max(_LARGEST / most, _SMALLEST_USUAL))
        smallest = max(_SMALLEST, _SMALLEST_SHARE * usual)
        self.sizes = [np.clip(usual * each, smallest, _LARGEST).round(1) for each in growths]

    def _sizes_at(self, stage: float) -> Floats:
        sizes = part_way(self.sizes, stage)
        if len(np.unique(sizes)) <= _MOST_SIZES:
            return sizes
        return np.asarray(_SIZE_STEP ** np.round(np.log(sizes) / np.log(_SIZE_STEP)))

    def draw(self, pen: Pen, spots: Floats, stage: float, which: Mask | bool = True) -> None:
        """The large go first, so that they hide none of the small."""
        sizes, theme = self._sizes_at(stage), pen.theme
        for size in np.unique(sizes)[::-1].tolist() if pen else ():
            alike, edge = (sizes == size) & which, min(DOT_EDGE, _EDGE_SHARE * size)
            for label in np.unique(self._labels[alike]).tolist():
                own = spots[alike & (self._labels == label)]
                pen.dots(own, theme.group(label), size, theme.marker(label), edge_width=edge, role="points")

    def draw_rings(self, pen: Pen, spots: Floats, stage: float, which: Mask) -> None:
        if not (pen and self._has_rings):
            return
        rings = ring_size(self._sizes_at(stage))
        width = float(np.clip(_RING_SHARE * self._usual, Stroke.HAIR, Stroke.EDGE))
        for size in np.unique(rings[which]).tolist():
            pen.dots(spots[which & (rings == size)], None, size, edge_width=width, role="mistakes")

    def draw_asked(self, pen: Pen, spots: Floats, stage: float) -> None:
        """The row that is put to the vote, in a frame."""
        if pen and self._is_asked is not None:
            (x, y), size = spots[self._is_asked][0], self._sizes_at(stage)[self._is_asked][0]
            draw_new_point(pen, x, y, _FRAME * size + _FRAME_GAP)
            self.draw(pen, spots, stage, self._is_asked)
