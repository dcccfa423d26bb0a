"""A bootstrap draw shown on the rows themselves."""

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine.arrays import Ints, Mask
from splitviz.panels.plots.piles import pile, pile_pitch
from splitviz.panels.plots.scatter import DIMMED, Scatter
from splitviz.panels.plots.thinning import drawn_rows
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.story import lerp
from splitviz.text.messages import message

_OVER_GRID, _TITLE_RISE = 56, 50
_DOT_SHARE, _RING = 0.52, 1.75  # of the distance between dots, and of a dot


class RowGrid:
    """A dot for each row, for data with too many features to map."""

    def __init__(self, page: Page, box: Box, dataset: Dataset) -> None:
        self._box, self.rows = box, drawn_rows(dataset)
        self._labels = dataset.y[self.rows] if dataset.classes else None
        room = box.trim(top=_OVER_GRID, bottom=Space.S)
        pitch = pile_pitch(len(self.rows), room.width, room.height)
        self.spots = pile(room, np.arange(len(self.rows)) if self._labels is None else self._labels, pitch)
        self.spots[:, 1] = room.top + room.bottom - self.spots[:, 1]
        self.spots[:, 1] += (room.bottom - pitch / 2 - self.spots[:, 1].max()) / 2
        self.size = _DOT_SHARE * pitch

    def draw_points(self, pen: Pen, which: Mask | None = None) -> None:
        theme, which = pen.theme, np.ones(len(self.rows), dtype=bool) if which is None else which
        if self._labels is None:
            pen.dots(self.spots[which], theme.quiet, self.size)
            return
        for label in np.unique(self._labels).tolist():
            pen.dots(
                self.spots[which & (self._labels == label)],
                theme.group(label),
                self.size,
                theme.marker(label),
            )

    def draw_axes(self, pen: Pen) -> None:
        pen.text(
            message("One dot for each row"),
            self._box.x,
            self.spots[:, 1].min() - _TITLE_RISE,
            colour=pen.theme.quiet,
            align="center",
        )


def draw_resample(pen: Pen, view: Scatter | RowGrid, draws: Ints, dimming: float, rings: float) -> None:
    """Rows that were left out dim, and rows drawn more than once are ringed."""
    if not dimming:
        view.draw_points(pen)
    else:
        view.draw_points(pen.fade(lerp(1, DIMMED, dimming)), draws == 0)
        view.draw_points(pen, draws > 0)
    pen.fade(rings).dots(
        view.spots[draws > 1], None, _RING * view.size, edge_width=Stroke.THIN, role="repeats"
    )
