"""A few rows of a table: its columns, how many of them fit, and a note of what is not shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from splitviz.engine.arrays import Floats, Ints, Targets
from splitviz.panels.plots.legend import class_dot
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import KEY_DOT, Radius, Space, Stroke
from splitviz.stage.theme import BODY, SMALL
from splitviz.text import counts
from splitviz.text.messages import listed, message

from .terms import Terms

GAP = 32  # the least between columns
_HEADER, _NOTE, _LEAST_PITCH, _MOST_PITCH, _MOST_ROWS = 56, 44, 54, 150, 24
_MARKER, _TILE_HEIGHT = 32, 42
_TEXT_WIDTHS = (300, 240, 190, 150, 120)  # names and texts are shortened until enough columns fit


@dataclass(frozen=True, eq=False)
class Column:
    title: str
    cells: Sequence[str] = ()
    is_text: bool = True  # a number is never shortened
    labels: Targets | None = None  # each cell's class, for its marker
    least_width: float = 0

    def width(self, page: Page, widest_text: float) -> float:
        title, cells = page.type.width(self.title, BODY, True), page.type.widest(self.cells, BODY)
        cells = min(cells, widest_text) if self.is_text else cells
        marker = 0 if self.labels is None else _MARKER
        return max(min(title, widest_text), marker + cells, self.least_width)


def feature_column(terms: Terms, feature: int, values: Floats) -> Column:
    variable = terms.words.dataset.features[feature]
    cells = [terms.words.value(feature, value) for value in values.tolist()]
    return Column(variable.label, cells, variable.kind == "category")


def target_column(terms: Terms, title: str, values: Targets) -> Column:
    dataset = terms.words.dataset
    if not dataset.classes:
        return Column(title, [terms.words.target_value(value) for value in values.tolist()], is_text=False)
    labels = values.astype(np.intp)
    return Column(title, [dataset.classes[label] for label in labels], labels=labels)


def fitting(page: Page, columns: Sequence[Column], wanted: int, room: float) -> list[float]:
    """The widths of as many of the first columns as fit: the `wanted` number, if shortening can do it."""
    for widest_text in _TEXT_WIDTHS:
        widths = [column.width(page, widest_text) for column in columns]
        count = sum(end <= room for end in accumulate(width + GAP for width in widths))
        if count >= min(wanted, len(columns)):
            break
    return widths[:count]


def lefts(box: Box, widths: Sequence[float]) -> list[float]:
    """Where columns start, if they share a box's spare width."""
    gap = (box.width - sum(widths)) / len(widths)
    return list(accumulate((width + gap for width in widths[:-1]), initial=box.left + gap / 2))


def most_rows(box: Box) -> int:
    return min(max(int((box.height - _HEADER - _NOTE) // _LEAST_PITCH), 2), _MOST_ROWS)


class Sheet:
    def __init__(self, box: Box, rows: Ints, unseen_rows: int, unseen_features: int) -> None:
        self.box, self._header = box, box.top + _HEADER / 2
        pitch = min((box.height - _HEADER - _NOTE) / len(rows), _MOST_PITCH)
        self.body = box._replace(top=box.top + _HEADER, bottom=box.top + _HEADER + pitch * len(rows))
        self.rows = self.body.equal_rows(len(rows))
        unseen = [counts.rows(unseen_rows)] if unseen_rows else []
        unseen += [counts.features(unseen_features)] if unseen_features else []
        self._note = message("Not shown: {what}.", what=listed(unseen)) if unseen else ""

    def tile(self, left: float, width: float, y: float) -> Box:
        """The ground of a cell."""
        return Box.around(left + width / 2, y, width + 2 * Space.M, _TILE_HEIGHT)

    def draw_ground(self, pen: Pen) -> None:
        for row in self.rows[1::2]:
            pen.rect(row, pen.theme.card, Radius.BLOCK)
        left, top, right, bottom = self.body
        pen.line([(left, top), (right, top)], pen.theme.rule, Stroke.THIN)
        if self._note:
            x, y = left + Space.M, bottom + _NOTE / 2
            pen.text(self._note, x, y, SMALL, pen.theme.quiet, width=right - x, role="more")

    def draw_aside(self, pen: Pen, text: str) -> None:
        """Across from the note, in what room that leaves."""
        room = self.body.width - pen.type.width(self._note, SMALL) - 2 * GAP
        y = self.body.bottom + _NOTE / 2
        pen.text(text, self.body.right - Space.M, y, SMALL, align="right", width=room, role="aside")

    def draw_title(
        self, pen: Pen, title: str, left: float, width: float, colour: Colour | None = None
    ) -> None:
        pen.text(title, left, self._header, BODY, colour, bold=True, width=width + 1, role="header")

    def draw_cell(
        self, pen: Pen, column: Column, row: int, left: float, width: float, colour: Colour | None = None
    ) -> None:
        y, indent = self.rows[row].y, 0
        if column.labels is not None:
            label, indent = int(column.labels[row]), _MARKER
            class_dot(pen, left + KEY_DOT / 2, y, label)
        pen.text(column.cells[row], left + indent, y, BODY, colour, width=width - indent + 1, role="cell")

    def draw(self, pen: Pen, column: Column, left: float, width: float, colour: Colour | None = None) -> None:
        self.draw_title(pen, column.title, left, width, colour)
        for row in range(len(column.cells)):
            self.draw_cell(pen, column, row, left, width, colour)
