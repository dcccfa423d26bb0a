"""The table itself, with rows that regroup."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from splitviz.engine.arrays import Floats, Ints, Mask, Targets
from splitviz.stage.colour import mix
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.scale import KEY_DOT, Radius, Space, Stroke
from splitviz.stage.theme import SMALL
from splitviz.story import between, lerp, smooth
from splitviz.text import counts
from splitviz.text.messages import listed, message

from .columns import Column, Columns
from .heap import draw_markers

_HEADER, _NOTE, _LEAST_PITCH, _MOST_PITCH = 48, 40, 33, 160
_GROUP_GAP, _ROOM_FOR_GAPS, _BETWEEN_ROWS = 20, 40, 3
_DIM, _ROUNDING = 0.25, 1e-6


def least_height(rows: int) -> float:
    return _HEADER + _NOTE + _ROOM_FOR_GAPS + _LEAST_PITCH * rows


def most_rows(box: Box) -> int:
    return int((box.height - least_height(0) + _ROUNDING) // _LEAST_PITCH)


@dataclass(frozen=True, eq=False)
class Arrangement:
    columns: Columns
    groups: Sequence[Ints]  # from the top
    lit: Ints | None = None  # the rows under discussion, if not all
    focus: Column | None = None


class _Placed:
    def __init__(self, arrangement: Arrangement, unseen_rows: int) -> None:
        self.columns, self.focus = arrangement.columns, arrangement.focus
        order, groups = np.concatenate(arrangement.groups), arrangement.groups
        unseen = [counts.rows(unseen_rows)] if unseen_rows else []
        unseen += [counts.features(self.columns.left_out)] if self.columns.left_out else []
        self.note = message("Not shown: {what}.", what=listed(unseen)) if unseen else ""
        room = self.columns.box.trim(top=_HEADER, bottom=_NOTE if unseen else 0)
        gap = min((room.height - len(order) * _LEAST_PITCH) / len(groups), _GROUP_GAP)
        gap = min(gap, room.height / len(groups) / 4)
        self.pitch = min((room.height - gap * (len(groups) - 1)) / len(order), _MOST_PITCH)
        self.ranks = np.argsort(order)
        gaps_above = np.repeat(np.arange(len(groups)), [len(group) for group in groups])[self.ranks]
        self.heights: Floats = room.top + self.pitch * (self.ranks + 0.5) + gap * gaps_above
        self.lit: Mask = np.isin(np.arange(len(order)), order if arrangement.lit is None else arrangement.lit)

    @property
    def strengths(self) -> Floats:
        return np.where(self.lit, 1.0, _DIM)

    @property
    def markers(self) -> Floats:
        return np.column_stack(
            [np.full(len(self.heights), self.columns.spans[-1][0] + Space.M), self.heights]
        )


class TableView:
    """Rows that change places pass each other as bare bands, so that no words ever cross."""

    def __init__(self, y: Targets, arrangements: Sequence[Arrangement]) -> None:
        shown = sum(map(len, arrangements[0].groups))
        self._y, self._placed = y[:shown], [_Placed(each, len(y) - shown) for each in arrangements]

    def markers(self, index: int) -> Floats:
        return self._placed[index].markers

    def draw_arriving(self, pen: Pen, t: float) -> None:
        first, count = self._placed[0], len(self._y)
        self._draw_headers(pen, first, first, 1.0)
        for row in range(count):
            shown = pen.fade(between(t * (count + 2), row, row + 3))
            self._draw_band(shown, row, first, first, 1.0)
            self._draw_cells(shown, row, first, first, 1.0)
            draw_markers(shown, first.markers[[row]], self._y[[row]], KEY_DOT)

    def draw(self, pen: Pen, index: int, progress: float) -> None:
        """On the way to one arrangement from the one before."""
        if not pen:
            return
        old, new, t = self._placed[index - 1], self._placed[index], smooth(between(progress, 0.2, 0.8))
        leaving, coming = 1 - between(progress, 0, 0.2), between(progress, 0.8, 1)
        strengths = lerp(old.strengths, new.strengths, t)
        pens = [pen.fade(strength) for strength in strengths]
        for row in self._rows:
            self._draw_band(pens[row], row, old, new, t)
        if old.columns is new.columns:
            self._draw_headers(pen, old, new, t)
        else:
            self._draw_headers(pen.fade(leaving), old, old, 1.0)
            self._draw_headers(pen.fade(coming), new, new, 1.0)
        markers = lerp(old.markers, new.markers, t)
        for row in self._rows:
            if old.columns is new.columns and old.ranks[row] == new.ranks[row]:
                self._draw_cells(pens[row], row, old, new, t)
            else:
                self._draw_cells(pens[row].fade(leaving), row, old, old, 1.0)
                self._draw_cells(pens[row].fade(coming), row, new, new, 1.0)
            draw_markers(pens[row], markers[[row]], self._y[[row]], KEY_DOT)
        self._draw_focus(pen.fade(1 - t), old)
        self._draw_focus(pen.fade(t), new)

    @property
    def _rows(self) -> range:
        return range(len(self._y))

    def _draw_band(self, pen: Pen, row: int, old: _Placed, new: _Placed, t: float) -> None:
        start, end = (
            Box.around(at.columns.box.x, at.heights[row], at.columns.box.width, at.pitch - _BETWEEN_ROWS)
            for at in (old, new)
        )
        pen.rect(start.toward(end, t), pen.theme.tint(pen.theme.group(self._y[row])), Radius.BLOCK)

    def _draw_cells(self, pen: Pen, row: int, old: _Placed, new: _Placed, t: float) -> None:
        if not pen:
            return
        theme, columns, y = pen.theme, new.columns, lerp(old.heights[row], new.heights[row], t)
        for column, (left, right) in zip(columns.shown, columns.spans, strict=True):
            is_class, is_feature = column is columns.shown[-1], column.feature is not None
            strong = [is_class or column is at.focus or (is_feature and not at.focus) for at in (old, new)]
            colour, x = mix(theme.quiet, theme.text, lerp(strong[0], strong[1], t)), left + column.indent
            pen.text(column.cells[row], x, y, columns.size, colour, width=right - x + 1, role="cell")

    def _draw_headers(self, pen: Pen, old: _Placed, new: _Placed, t: float) -> None:
        theme, columns, box = pen.theme, new.columns, new.columns.box
        for column, (left, right) in zip(columns.shown, columns.spans, strict=True):
            colour = mix(theme.text, theme.best, lerp(column is old.focus, column is new.focus, t))
            y, width = box.top + _HEADER / 2, right - left + 1
            pen.text(column.header, left, y, columns.size, colour, bold=True, width=width, role="header")
        if new.note:
            y = box.bottom - _NOTE / 2
            pen.text(new.note, box.left + Space.M, y, SMALL, theme.quiet, width=box.width, role="more")

    def _draw_focus(self, pen: Pen, placed: _Placed) -> None:
        if placed.focus:
            left, right = placed.columns.spans[placed.columns.shown.index(placed.focus)]
            heights, reach = placed.heights[placed.lit], placed.pitch / 2
            box = Box(left - Space.S, heights.min() - reach, right + Space.S, heights.max() + reach)
            pen.rect(box, None, Radius.PILL, edge=pen.theme.best, edge_width=Stroke.PLAIN, role="focus")
