"""A bar for each feature, built of the pieces that its splits earn."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from splitviz.engine.arrays import Floats, Ints, Targets
from splitviz.panels.cards.bar_table import BESIDE_A_BAR, BarColumn, most_rows
from splitviz.stage.colour import mix
from splitviz.stage.geometry import Box, Point
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY
from splitviz.story import Moment, between, smooth
from splitviz.text.messages import plural

from .layout import Layout, lay_out_trees
from .lesson import WORKED_SPLITS, Lesson
from .running_bars import RunningBars
from .terms import Terms, after_splits

Place = Callable[[int], Point]
_MOST_ROWS, _MOST_IN_FLIGHT, _MOST_SEAMS = 14, 12, 60
_NAME_SHARE = 0.45
_NARROWEST_PIECE, _WIDEST_IN_FLIGHT = 6, 40
_TAKE_OFF = 0.68  # how far a split has got when its piece leaves the tree


class CreditBars:
    """Past a few features, the least important share the last row."""

    def __init__(self, page: Page, layout: Layout, lesson: Lesson, terms: Terms) -> None:
        self._lesson, self._terms, importances = lesson, terms, lesson.importances
        height = layout.bars.height
        if lesson.combined:
            height = min(height, lay_out_trees(page).pair.height)
        shown, most = list(range(len(importances))), min(most_rows(height), _MOST_ROWS)
        if len(shown) > most and not lesson.coefficients:
            wanted = [*lesson.split_features[:WORKED_SPLITS].tolist(), *(lesson.counterexample or ())]
            if lesson.combined:
                wanted += [lesson.combined.example, lesson.leaders[0]]
            wanted += lesson.library_leaders[:1]
            shown = sorted(list(dict.fromkeys([*wanted, *lesson.ranking]))[: most - 1])
        self.names = [lesson.dataset.features[feature].label for feature in shown]
        ranking = [feature for feature in lesson.ranking if feature in shown]
        self.ranks = [ranking.index(feature) for feature in shown]
        self.leaders = [row for row, each in enumerate(shown) if each in lesson.leaders and importances[each]]
        if others := len(importances) - len(shown):
            self.names.append(plural("{n} other", "{n} others", others))
            self.ranks.append(len(shown))
        self.row_of = np.full(len(importances), len(shown))
        self.row_of[shown] = range(len(shown))
        self._split_rows = self.row_of[lesson.split_features]
        totals = self.by_row(lesson.removed, self._split_rows)
        self._longest = totals.max() or 1.0
        figures: list[str] = [terms.amount(total) for total in totals]
        self.running = None
        if lesson.combined:
            self.running = RunningBars(lesson.combined, terms, self.row_of)
            figures += self.running.widest_figures
        self._shares = [terms.share(share) for share in self.by_row(importances, self.row_of)]
        narrowest = min(layout.first_bars.width, layout.last_bars.width)
        self.name_width = min(page.type.widest(self.names, BODY, True), _NAME_SHARE * narrowest)
        self.figure_width = page.type.widest([*figures, *self._shares], BODY, True)

    def column(self, box: Box, ranked: float) -> BarColumn:
        return BarColumn(box.trim(left=self.name_width + BESIDE_A_BAR), self.ranks, self.figure_width, ranked)

    def by_row(self, amounts: Targets, rows: Ints) -> Floats:
        return np.bincount(rows, amounts, minlength=len(self.names)).astype(np.float64)

    def draw(
        self, pen: Pen, now: Moment, bars: BarColumn, progress: Floats, lit: list[int], place: Place
    ) -> None:
        """Each split has its `progress`, and its `place` in the tree, from which its piece flies."""
        landed, plain, won = progress == 1, pen.theme.quiet, now.progress("scaled", 0.85)
        totals = self.by_row(self._lesson.removed[landed], self._split_rows[landed])
        colours = [mix(plain, pen.theme.best, won * (row in self.leaders)) for row in range(len(totals))]
        lengths, raw_until = totals / self._longest, after_splits(self._lesson)
        if self.running and now.reached(raw_until):
            lengths = self.running.lengths(now)
        bars.draw_names(pen, self.names, self.name_width, lit)
        bars.draw_bars(pen, lengths.tolist(), colours)
        raw, scaled = pen.fade(now.before(raw_until)), pen.fade(now.shown("scaled"))
        self._draw_heading(raw, bars, self._terms.credit_name)
        self._draw_heading(scaled, bars, self._terms.importance_name)
        if self.running and (combining := pen.fade(now.shown(raw_until, "scaled"))):
            self._draw_heading(combining, bars, self.running.heading(now))
            bars.draw_figures(combining, self.running.figures(now), lit)
        bars.draw_figures(scaled, self._shares, lit)
        if raw:
            pieces = [self._piece(bars, index) for index in np.flatnonzero(landed[:_MOST_SEAMS]).tolist()]
            seams = [piece for piece in pieces if piece.width > _NARROWEST_PIECE]
            tops, bottoms = (
                [(seam.right, seam.top) for seam in seams],
                [(seam.right, seam.bottom) for seam in seams],
            )
            raw.segments(tops, bottoms, pen.theme.background, Stroke.THIN)
        for index in np.flatnonzero((progress > _TAKE_OFF) & ~landed)[:_MOST_IN_FLIGHT].tolist():
            self._draw_flight(
                pen, self._piece(bars, index), place(index), between(progress[index], _TAKE_OFF, 1)
            )
        bars.draw_figures(raw, [self._terms.amount(total) if total else "0" for total in totals])

    def _draw_heading(self, pen: Pen, bars: BarColumn, heading: str) -> None:
        """An ensemble's are long, and may reach over the names."""
        if self._lesson.ensemble:
            lacking = pen.type.width(heading, BODY, True) + 1 - bars.box.width
            reach = min(max(lacking, 0), self.name_width + BESIDE_A_BAR)
            bars = replace(bars, box=bars.box.trim(left=-reach))
        bars.draw_heading(pen, heading, pen.theme.quiet)

    def _draw_flight(self, pen: Pen, piece: Box, node: Point, t: float) -> None:
        start = Box.around(*node, min(max(piece.width, _NARROWEST_PIECE), _WIDEST_IN_FLIGHT), Space.XL)
        home = piece._replace(right=max(piece.right, piece.left + Stroke.THIN))
        pen.fade(between(t, 0, 0.15)).rect(start.toward(home, smooth(t)), pen.theme.quiet)

    def _piece(self, bars: BarColumn, index: int) -> Box:
        """The part of a bar that one split earned."""
        row, removed = self._split_rows[index], self._lesson.removed
        start = removed[:index][self._split_rows[:index] == row].sum()
        return bars.span(row, start / self._longest, (start + removed[index]) / self._longest)
