"""Each row's y, g and h under the plot: all of a few rows, or else some examples."""

import numpy as np

from splitviz.engine.arrays import Ints
from splitviz.panels.cards.card import PAD, card
from splitviz.panels.plots.levels import draw_sticks
from splitviz.panels.plots.scatter import Scatter
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import between
from splitviz.text.messages import message

from .terms import Terms
from .views import slope_colour

_MOST_ROWS, _MOST_EXAMPLES, _RING = 8, 4, 14
_NAMES = "y", "g", "h"
_RINGED, _NOTE_WIDTH = message("the ringed rows"), 160


class RowTable:
    def __init__(self, page: Page, box: Box, terms: Terms, view: Scatter) -> None:
        self._box, self._terms, self._view = box, terms, view
        self._lines = box.inset(PAD, Space.M).equal_rows(len(_NAMES))
        self._points = np.argsort(view.spots[:, 0], kind="stable")
        left, right = view.plot.area.left, box.right - Space.S
        self.is_whole = len(view.rows) <= _MOST_ROWS and self._pitch(page) * len(view.rows) <= right - left
        if not self.is_whole:
            self._note = page.type.wrap(_RINGED, _NOTE_WIDTH, SMALL)[: len(_NAMES)]
            self._lines = [line.trim(left=_NOTE_WIDTH + Space.XXL) for line in self._lines]
            left = self._lines[0].left + Space.GUTTER
            for count in range(2 if view.dataset.classes else _MOST_EXAMPLES, 0, -1):
                self._points = self._examples(count)
                if self._pitch(page) * count <= right - left:
                    break
        # A column stands under its own point, if all can.
        self._places, half = view.spots[self._points, 0], self._pitch(page) / 2
        apart = np.diff([left - half - Space.L, *self._places, right + half])
        if not self.is_whole or apart.min() < 2 * half - Space.L:
            self._places = left + (right - left) * (np.arange(len(self._points)) + 0.5) / len(self._points)
        self._columns = [self._cells(point) for point in self._points]
        self.followed_row = terms.lesson.steepest(view.rows[self._points])
        self._followed = int(np.flatnonzero(view.rows == self.followed_row)[0])

    def _examples(self, count: int) -> Ints:
        """From the highest y to the lowest, put in the plot's order."""
        view = self._view
        ranked = np.argsort(view.y, kind="stable")
        points = np.unique(ranked[np.linspace(len(ranked) - 1, 0, count).round().astype(np.intp)])
        return points[np.argsort(view.spots[points, 0], kind="stable")]

    def _cells(self, point: int) -> list[str]:
        terms, row = self._terms, int(self._view.rows[point])
        return [terms.truth(row), *terms.slopes(row)]

    def _pitch(self, page: Page) -> float:
        cells = (cell for point in self._points for cell in self._cells(point))
        return page.type.widest(cells, BODY, True) + Space.XXL

    def draw_sticks(self, pen: Pen, level: float, grown: float) -> None:
        """From each row to the start. A class's dots are spread, so there only the table's have one."""
        view = self._view
        if not (pen and grown):
            return
        spots = view.spots[self._points] if view.dataset.classes else view.spots
        ends, colour = spots[:, 1] + grown * (level - spots[:, 1]), slope_colour(pen.theme, view.dataset)
        if len(spots) > _MOST_ROWS:
            draw_sticks(pen, view, spots, ends, colour, "gradients")
        else:
            pen.segments(spots, np.column_stack([spots[:, 0], ends]), colour, Stroke.STRONG, role="gradients")

    def draw_rings(self, pen: Pen) -> None:
        """Around the examples or, if the table has every row, the one whose loss is drawn."""
        points = [self._followed] if self.is_whole else self._points
        pen.dots(self._view.spots[points], None, self._view.size + _RING, edge_width=Stroke.EDGE, role="ring")

    def draw(self, pen: Pen, gradients: float, hessians: float) -> None:
        """Those two lines fill from the left."""
        if not pen:
            return
        inner = card(pen, self._box)
        if not self.is_whole:
            pen.lines(self._note, inner.left, inner.y, SMALL + Space.M, size=SMALL, colour=pen.theme.quiet)
        colour = slope_colour(pen.theme, self._view.dataset)
        for line, (box, filled) in enumerate(zip(self._lines, (1, gradients, hessians), strict=True)):
            ink = colour if line else pen.theme.quiet
            pen.fade(between(filled, 0, 0.1)).text(_NAMES[line], box.left, box.y, BODY, ink, bold=True)
            for place, (x, cells) in enumerate(zip(self._places.tolist(), self._columns, strict=True)):
                shown = pen.fade(between(filled * len(self._columns), place, place + 1))
                shown.text(cells[line], x, box.y, BODY, ink, bold=line > 0, align="center", role=_NAMES[line])
