"""A bootstrap draw shown on the rows themselves."""

import numpy as np

from splitviz.engine.arrays import Ints, Mask
from splitviz.panels.plots.piles import centred_pile, pile_pitch
from splitviz.panels.plots.row_dots import RowDots
from splitviz.panels.plots.scatter import DIMMED, Scatter
from splitviz.panels.trees.heaps import HeapedTree
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import HEADING
from splitviz.story import lerp
from splitviz.text.messages import message
from splitviz.words.table import Words

from .lesson import Exhibit

_HEADING = 56
_DOT_SHARE, _RING = 0.54, 1.7  # of the distance between dots, and of a dot


def heaped_tree(page: Page, box: Box, exhibit: Exhibit, words: Words) -> HeapedTree:
    """The heaps have the rows that its cards count: a dot for each time that one was drawn, or all once."""
    draws, rows = exhibit.draws, None
    if draws is not None and not exhibit.dataset.model:
        rows = np.repeat(np.arange(len(draws)), draws)
    return HeapedTree(page, box, exhibit.tree, RowDots(page, words, rows))


class RowGrid:
    """A dot for each row, for data with too many features to map."""

    def __init__(self, box: Box, dots: RowDots) -> None:
        self._dots, self.rows = dots, dots.rows
        self._top, room = box.trim(bottom=Space.S).rows(_HEADING, 1, gap=0)
        pitch = pile_pitch(len(dots), room.width, room.height)
        self.spots, self.size = centred_pile(room, dots.y, pitch), _DOT_SHARE * pitch

    def draw_points(self, pen: Pen, which: Mask | None = None) -> None:
        self._dots.draw(pen, self.spots, self.size, which)

    def draw_axes(self, pen: Pen) -> None:
        top, heading = self._top, message("One dot for each row")
        pen.text(heading, top.x, top.y, HEADING, bold=True, align="center", width=top.width)


def draw_resample(
    pen: Pen, view: Scatter | RowGrid, draws: Ints | None, dimming: float, rings: float
) -> None:
    """Rows that were left out dim, and rows drawn more than once are ringed."""
    draws = np.ones(len(view.rows), dtype=np.intp) if draws is None else draws[view.rows]
    if not dimming:
        view.draw_points(pen)
    else:
        view.draw_points(pen.fade(lerp(1, DIMMED, dimming)), draws == 0)
        view.draw_points(pen, draws > 0)
    pen.fade(rings).dots(
        view.spots[draws > 1], None, _RING * view.size, edge_width=Stroke.THIN, role="repeats"
    )
