"""A bar for each feature, built of the pieces that its splits earn."""

from collections.abc import Callable

import numpy as np

from splitviz.engine.arrays import Floats, Ints, Targets
from splitviz.stage.geometry import Box, Point
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import BODY
from splitviz.story import Moment, between, smooth
from splitviz.text.messages import message, plural

from .bar_table import BESIDE_A_BAR, BarColumn
from .lesson import Lesson
from .terms import Terms

_MOST_ROWS, _MOST_IN_FLIGHT, _MOST_SEAMS = 14, 12, 60
_NAME_SHARE, _BAND_REACH = 0.42, 6
_NARROWEST_PIECE, _WIDEST_IN_FLIGHT = 6, 40
_TAKE_OFF = 0.6  # how far a split has got when its piece leaves the tree


class CreditBars:
    """Past a few features, the least important share the last row."""

    def __init__(self, page: Page, box: Box, lesson: Lesson, terms: Terms) -> None:
        self._lesson, self._amount, importances = lesson, terms.amount, lesson.importances
        shown = list(range(len(importances)))
        if len(shown) > _MOST_ROWS:
            wanted = dict.fromkeys(
                [*(lesson.counterexample or ()), *np.argsort(-importances, kind="stable").tolist()]
            )
            shown = sorted(list(wanted)[: _MOST_ROWS - 1], key=lambda feature: -importances[feature])
        self.names = [lesson.dataset.features[feature].label for feature in shown]
        if others := len(importances) - len(shown):
            self.names.append(plural("{n} other", "{n} others", others))
        self.row_of = np.full(len(importances), len(shown))
        self.row_of[shown] = range(len(shown))
        self._split_rows = self.row_of[lesson.split_features]
        totals = self.by_row(lesson.removed, self._split_rows)
        self._longest = totals.max() or 1.0
        self._shares = [terms.share(share) for share in self.by_row(importances, self.row_of)]
        self._name_width = min(page.type.widest(self.names, BODY, True), _NAME_SHARE * box.width)
        room, figures = (
            box.trim(left=self._name_width + BESIDE_A_BAR),
            [*map(terms.amount, totals), *self._shares],
        )
        self._bars = BarColumn(page, room, len(self.names), figures)
        self.colour = page.theme.quiet if lesson.dataset.classes else page.theme.group(0)

    def by_row(self, amounts: Targets, rows: Ints) -> Floats:
        return np.bincount(rows, amounts, minlength=len(self.names)).astype(np.float64)

    def outline_row(self, pen: Pen, row: int) -> None:
        """Across the whole page."""
        body = pen.page.body
        band = (
            self._bars.span(row, 0, 1)
            ._replace(left=body.left, right=body.right)
            .inset(-Space.L, -_BAND_REACH)
        )
        pen.rect(band, None, Radius.PILL, edge=pen.theme.text, edge_width=Stroke.LIGHT)

    def draw(
        self, pen: Pen, now: Moment, progress: Floats, lit: list[int], place: Callable[[int], Point]
    ) -> None:
        """Each split has its `progress`, and its `place` in the tree, from which its piece flies."""
        bars, landed = self._bars, progress == 1
        totals = self.by_row(self._lesson.removed[landed], self._split_rows[landed])
        bars.draw_names(pen, self.names, self._name_width, lit)
        bars.draw_bars(pen, (totals / self._longest).tolist(), self.colour)
        raw, scaled = pen.fade(now.before("scaled")), pen.fade(now.shown("scaled"))
        bars.draw_heading(raw, message("impurity removed"), self.colour)
        bars.draw_heading(scaled, message("importance"), self.colour)
        bars.draw_figures(scaled, self._shares, lit)
        if raw:
            pieces = map(self._piece, np.flatnonzero(landed[:_MOST_SEAMS]).tolist())
            seams = [piece for piece in pieces if piece.width > _NARROWEST_PIECE]
            tops, bottoms = (
                [(seam.right, seam.top) for seam in seams],
                [(seam.right, seam.bottom) for seam in seams],
            )
            raw.segments(tops, bottoms, pen.theme.background, Stroke.THIN)
        for index in np.flatnonzero((progress > _TAKE_OFF) & ~landed)[:_MOST_IN_FLIGHT].tolist():
            self._draw_flight(pen, self._piece(index), place(index), between(progress[index], _TAKE_OFF, 1))
        bars.draw_figures(raw, [self._amount(total) if total else "0" for total in totals])

    def _draw_flight(self, pen: Pen, piece: Box, node: Point, t: float) -> None:
        start = Box.around(*node, min(max(piece.width, _NARROWEST_PIECE), _WIDEST_IN_FLIGHT), Space.XL)
        home = piece._replace(right=max(piece.right, piece.left + Stroke.THIN))
        pen.fade(between(t, 0, 0.15)).rect(start.toward(home, smooth(t)), self.colour)

    def _piece(self, index: int) -> Box:
        """The part of a bar that one split earned."""
        row, removed = self._split_rows[index], self._lesson.removed
        start = removed[:index][self._split_rows[:index] == row].sum()
        return self._bars.span(row, start / self._longest, (start + removed[index]) / self._longest)
