"""Some rows of the table, with each gap marked."""

from math import ceil
from typing import NamedTuple

import numpy as np

from splitviz.engine.arrays import Floats, Ints
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import KEY_DOT, Radius, Space, Stroke
from splitviz.stage.theme import SMALL
from splitviz.story import between
from splitviz.text.messages import plural
from splitviz.words.table import Words

from .gap_frame import draw_gap_frame
from .lesson import Lesson

_LOWEST_ROW, _TALLEST_ROW, _FOOT = 44, 96, 44
_GAP_WIDTH, _GAP_HEIGHT, _WIDEST_NAME, _AFTER_DOT = 64, 36, 240, 30
_MOST_BLOCKS, _MOST_FEATURES = 4, 12
_LEAST_INCOMPLETE = 3  # rows on show, if the table has as many


class _Column(NamedTuple):
    heading: str
    cells: list[str | None]  # None is a gap
    width: float


class Excerpt:
    """Blocks of rows side by side; or one block, with as many features as fit."""

    def __init__(self, page: Page, box: Box, lesson: Lesson, words: Words, drawn: Ints) -> None:
        """Its rows are among those `drawn` as points."""
        self._page, self._lesson, self._words = page, lesson, words
        self._cell_words = Words(
            lesson.table, "gini" if lesson.table.classes else "squared_error", lesson.tree.root.group.impurity
        )
        self._foot = box._replace(top=box.bottom - _FOOT)
        room = box.trim(bottom=_FOOT)
        if len(lesson.table) < box.height // _LOWEST_ROW - 1:
            room = box
        depth = int((room.height - Space.L) // _LOWEST_ROW) - 1
        for count in range(min(_MOST_BLOCKS, ceil(len(drawn) / depth)), 0, -1):
            self.rows = self._first_rows(drawn, count * depth)
            self._blocks, self._columns = room.equal_columns(count, Space.XL), self._all_columns()
            if self._spare() >= 0:
                break
        while self._spare() < 0 and len(self._columns) > 2:
            del self._columns[-2]
        self._depth = ceil(len(self.rows) / len(self._blocks))
        self._pitch = min((room.height - Space.L) / (self._depth + 1), _TALLEST_ROW)
        self.spots: Floats = np.array(
            [
                (cells[-1].left + KEY_DOT / 2, cells[-1].y)
                for cells in map(self._cells_of, range(len(self.rows)))
            ]
        )

    def _first_rows(self, drawn: Ints, count: int) -> Ints:
        incomplete = drawn[self._lesson.is_incomplete[drawn]][:_LEAST_INCOMPLETE]
        wanted = np.union1d(drawn[self._lesson.is_gap[drawn]][:1], incomplete)
        return np.sort(np.concatenate([wanted, np.setdiff1d(drawn, wanted)])[:count])

    def _all_columns(self) -> list[_Column]:
        """The target is last."""
        table, columns = self._lesson.table, []
        for feature in self._lesson.ranked_features[:_MOST_FEATURES]:
            values = table.x[self.rows, feature].tolist()
            cells = [None if np.isnan(each) else self._cell_words.value(feature, each) for each in values]
            variable = table.features[feature]
            columns.append(self._column(variable.label, cells, variable.kind == "category"))
        targets = table.y[self.rows].tolist()
        cells = [table.classes[each] if table.classes else self._words.target(each) for each in targets]
        target = self._column(table.target.label, cells, bool(table.classes))
        return [*columns, target._replace(width=target.width + _AFTER_DOT)]

    def _column(self, heading: str, cells: list[str | None], may_shorten: bool) -> _Column:
        type = self._page.type
        heading = type.fit(heading, _WIDEST_NAME, SMALL, True)
        if may_shorten:
            cells = [cell and type.fit(cell, _WIDEST_NAME, SMALL) for cell in cells]
        widest = type.widest(filter(None, cells), SMALL)
        return _Column(heading, cells, max(widest, type.width(heading, SMALL, True), _GAP_WIDTH))

    def _spare(self) -> float:
        widths = [column.width for column in self._columns]
        return self._blocks[0].width - sum(widths) - Space.XL * (len(widths) + 1)

    def _cells(self, block: Box, line: int) -> list[Box]:
        gap = Space.XL + self._spare() / (len(self._columns) + 1)
        top, left, cells = block.top + Space.S + self._pitch * line, block.left + gap, []
        for column in self._columns:
            cells.append(Box(left, top, left + column.width, top + self._pitch))
            left += column.width + gap
        return cells

    def _cells_of(self, place: int) -> list[Box]:
        block, line = divmod(place, self._depth)
        return self._cells(self._blocks[block], line + 1)

    def draw(self, pen: Pen, marked: float) -> None:
        """The gaps are `marked` in turn, from 0 to 1. The target's dots are left to the picture."""
        if not pen:
            return
        for block in self._blocks:
            self._draw_head(pen, block)
        for place in range(len(self.rows)):
            turn = place / len(self.rows)
            self._draw_row(pen, place, between(2 * marked, turn, turn + 1))
        if more := len(self._lesson.table) - len(self.rows):
            text, foot = plural("and {n} more row", "and {n} more rows", more), self._foot
            pen.text(text, foot.right, foot.y + Space.XS, SMALL, pen.theme.quiet, align="right")

    def _draw_head(self, pen: Pen, block: Box) -> None:
        height = self._pitch * (self._depth + 1) + Space.L
        pen.rect(block._replace(bottom=block.top + height), pen.theme.card, Radius.CARD, role="card")
        cells = self._cells(block, 0)
        for column, cell in zip(self._columns, cells, strict=True):
            pen.text(column.heading, cell.left, cell.y, SMALL, bold=True)
        under = cells[0].bottom
        pen.line([(block.left + Space.L, under), (block.right - Space.L, under)], pen.theme.rule, Stroke.THIN)

    def _draw_row(self, pen: Pen, place: int, marked: float) -> None:
        *cells, last = self._cells_of(place)
        for column, cell in zip(self._columns, cells, strict=False):
            if text := column.cells[place]:
                pen.text(text, cell.left, cell.y, SMALL, pen.theme.quiet, role="cell")
                continue
            frame = Box.around(cell.left + _GAP_WIDTH / 2, cell.y, _GAP_WIDTH, _GAP_HEIGHT)
            draw_gap_frame(pen.fade(marked), frame, pen.theme.background)
            pen.fade(marked).text("?", frame.x, frame.y, SMALL, bold=True, align="center", role="gap")
        table = self._lesson.table
        colour = pen.theme.group(int(table.y[self.rows[place]])) if table.classes else pen.theme.quiet
        pen.text(self._columns[-1].cells[place] or "", last.left + _AFTER_DOT, last.y, SMALL, colour)
