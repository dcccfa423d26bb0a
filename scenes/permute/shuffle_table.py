"""Some scored rows: one column's values trade places, and the predictions change."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from splitviz.engine.arrays import Floats, Ints
from splitviz.stage.colour import mix
from splitviz.stage.geometry import BEND_POINTS, Box, Point, bend
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.story import between, lerp, smooth
from splitviz.text.messages import message

from .lesson import Lesson
from .outcome import draw_crosses
from .sheet import Column, Sheet, feature_column, fitting, lefts, most_rows, target_column
from .terms import Terms

_CROSSING, _VERDICT, _MISS, _MARK = 100, 30, 90, 22
_MOST_OTHERS, _PALEST, _DEEPEST, _TRAIL = 4, 0.15, 0.45, 0.6
_ROOM_MADE, _FLIGHT = 0.18, 0.4  # shares of the shuffle
_LANDED = 0.85  # of a flight; the rest brings its words back
_TICK = np.array([(-0.5, 0.05), (-0.15, 0.4), (0.55, -0.45)])


class _Move(NamedTuple):
    """From one line of the sheet to another. None stands for a row that is not shown."""

    source: int | None
    goal: int | None
    shade: float  # deeper for a larger value


def _moves(values: Floats, order: Ints, rows: Ints) -> list[_Move]:
    """Those that touch the rows on show, from the top."""
    line, distinct = {row: index for index, row in enumerate(rows.tolist())}, np.unique(values)
    ranked = np.searchsorted(distinct, values) / max(len(distinct) - 1, 1)
    moves = [
        _Move(line.get(source), line.get(goal), lerp(_PALEST, _DEEPEST, ranked[source]))
        for goal, source in enumerate(order.tolist())
        if goal in line or source in line
    ]
    return sorted(moves, key=lambda move: len(rows) if move.source is None else move.source)


def _across(start: Point, end: Point) -> Floats:
    """A curve that leaves and arrives level."""
    return bend(start[::-1], end[::-1])[:, ::-1]


def _off_the_sheet(start: Point, middle: float, bottom: float) -> Floats:
    """Half of such a curve, which is heading down as it ends."""
    return _across(start, (middle, 2 * bottom - start[1]))[: BEND_POINTS // 2 + 1]


class ShuffleTable:
    def __init__(self, page: Page, box: Box, lesson: Lesson, terms: Terms) -> None:
        scored, focus, order = lesson.scored, lesson.focus, lesson.orders[0]
        rows, values = lesson.excerpt(most_rows(box)), scored.x[:, focus]
        self._has_classes, self._moves = bool(scored.classes), _moves(values, order, rows)
        self._misses = [np.sqrt(each[rows]) for each in lesson.losses[:2]]

        self._old = feature_column(terms, focus, values[rows])
        self._new = replace(feature_column(terms, focus, values[order[rows]]), title=message("shuffled"))
        before, after = (
            target_column(terms, message("predicted"), each[rows]) for each in lesson.predictions[:2]
        )
        self._predicted, self._truth = (before, after), target_column(terms, message("true"), scored.y[rows])
        self._verdict = Column(message("miss"), least_width=_MISS)
        if self._has_classes:
            self._verdict = Column("", least_width=_VERDICT)
        needed = {  # the last go first, if long numbers leave no room
            "old": self._old,
            "crossing": Column("", least_width=_CROSSING),
            "new": self._new,
            "predicted": replace(before, cells=[*before.cells, *after.cells]),
            "truth": self._truth,
            "verdict": self._verdict,
        }
        others = [each for each in np.argsort(lesson.drop_ranks, kind="stable").tolist() if each != focus]
        spare = {
            str(each): feature_column(terms, each, scored.x[rows, each]) for each in others[:_MOST_OTHERS]
        }

        widths = fitting(page, [*needed.values(), *spare.values()], len(needed), box.width)
        self._widths = dict(zip([*needed, *spare], widths, strict=False))
        self._others = {key: spare[key] for key in sorted(spare, key=int) if key in self._widths}
        placed = [key for key in (*self._others, *needed) if key in self._widths]
        self._before = self._lefts(box, [key for key in placed if key not in ("crossing", "new")])
        self._after = self._lefts(box, placed)
        self._sheet = Sheet(box, rows, len(scored) - len(rows), len(others) - len(self._others))

    def _lefts(self, box: Box, keys: list[str]) -> dict[str, float]:
        return dict(zip(keys, lefts(box, [self._widths[key] for key in keys]), strict=True))

    def draw(self, pen: Pen, picked: float, shuffled: float, predicted: float) -> None:
        """Each share tells how far that has got: picking out the column, shuffling it, predicting again."""
        if not pen:
            return
        sheet, theme, widths = self._sheet, pen.theme, self._widths
        room = smooth(between(shuffled, 0, _ROOM_MADE))
        at = self._after | {key: lerp(left, self._after[key], room) for key, left in self._before.items()}
        sheet.draw_ground(pen)
        if self._has_classes:
            self._draw_spoiled(pen.fade(between(predicted, 0.5, 1)))
        self._draw_moves(pen, at, picked, between(shuffled, _ROOM_MADE, 1))
        for key, column in self._others.items():
            sheet.draw(pen, column, at[key], widths[key], mix(theme.text, theme.quiet, picked))
        sheet.draw_title(pen, self._old.title, at["old"], widths["old"], mix(theme.text, theme.best, picked))
        arrived = pen.fade(between(shuffled, _ROOM_MADE, _ROOM_MADE + 0.1))
        sheet.draw_title(arrived, self._new.title, at["new"], widths["new"], theme.best)
        if "predicted" in at:
            self._draw_predictions(pen, at["predicted"], predicted)
        if "truth" in at:
            sheet.draw(pen, self._truth, at["truth"], widths["truth"])
        if "verdict" in at:
            self._draw_verdicts(pen, at["verdict"], predicted)

    def _way(self, move: _Move, left: float, right: float) -> Floats:
        """Across the gap between the old values and the new."""
        rows, middle, bottom = self._sheet.rows, (left + right) / 2, self._sheet.body.bottom
        if move.source is None:
            return _off_the_sheet((right, rows[move.goal or 0].y), middle, bottom)[::-1]
        if move.goal is None:
            return _off_the_sheet((left, rows[move.source].y), middle, bottom)
        return _across((left, rows[move.source].y), (right, rows[move.goal].y))

    def _draw_moves(self, pen: Pen, at: dict[str, float], picked: float, t: float) -> None:
        """A value travels as a bare tile, whose shade tells it apart, so that no words ever cross."""
        sheet, theme, trail = self._sheet, pen.theme, pen.theme.tint(pen.theme.best, _TRAIL)
        old, new = ((at[key], self._widths[key]) for key in ("old", "new"))
        for row in sheet.rows:
            pen.fade(picked).rect(
                sheet.tile(*old, row.y), None, Radius.PILL, edge=trail, edge_width=Stroke.FINE
            )
        turns = np.linspace(0, 1 - _FLIGHT, len(self._moves))
        progress = [between(t, turn, turn + _FLIGHT) for turn in turns]
        for move, moved in zip(self._moves, progress, strict=True):
            way = self._way(move, sum(old) + Space.M, at["new"] - Space.M)
            travelled = smooth(between(moved, 0, _LANDED))
            pen.line(way[: round(travelled * len(way))], trail, Stroke.LIGHT, dashed=None in move)
            y = float(np.interp(travelled, np.linspace(0, 1, len(way)), way[:, 1]))
            tile = sheet.tile(*old, y).toward(sheet.tile(*new, y), travelled)
            on_show = lerp(move.source is not None, move.goal is not None, travelled)
            pen.fade(min(picked, on_show)).rect(tile, theme.tint(theme.best, move.shade), Radius.PILL)
        for move, moved in zip(self._moves, progress, strict=True):
            if move.source is not None:
                colour = mix(theme.text, theme.quiet, between(moved, 0, 0.3))
                sheet.draw_cell(pen, self._old, move.source, *old, colour)
            if move.goal is not None:
                sheet.draw_cell(pen.fade(between(moved, _LANDED, 1)), self._new, move.goal, *new)

    def _draw_spoiled(self, pen: Pen) -> None:
        spoiled = np.flatnonzero(self._misses[1] > self._misses[0]).tolist()
        for row in spoiled:
            band = self._sheet.rows[row].inset(0, Space.XS / 2)
            pen.rect(band, None, Radius.PILL, edge=pen.theme.text, edge_width=Stroke.THIN, role="spoiled")
        if spoiled:
            self._sheet.draw_aside(pen, message("outlined: turned wrong"))

    def _draw_predictions(self, pen: Pen, left: float, t: float) -> None:
        (old, new), width = self._predicted, self._widths["predicted"]
        self._sheet.draw_title(pen, old.title, left, width)
        for row, (before, after) in enumerate(zip(old.cells, new.cells, strict=True)):
            leaving, coming = (1.0, 0.0) if before == after else (1 - between(t, 0, 0.5), between(t, 0.5, 1))
            self._sheet.draw_cell(pen.fade(leaving), old, row, left, width)
            self._sheet.draw_cell(pen.fade(coming), new, row, left, width)

    def _draw_verdicts(self, pen: Pen, left: float, t: float) -> None:
        """A tick or a cross for a class, and for a number a bar as long as the miss."""
        width, longest = self._widths["verdict"], np.max(self._misses) or 1.0
        self._sheet.draw_title(pen, self._verdict.title, left, width)
        for row, before, after in zip(self._sheet.rows, *self._misses, strict=True):
            miss = lerp(before, after, smooth(t))
            if self._has_classes:
                centre = np.array([left + width / 2, row.y])
                pen.fade(between(-miss, -0.5, 0)).line(centre + _MARK * _TICK, pen.theme.quiet, Stroke.PLAIN)
                draw_crosses(pen.fade(between(miss, 0.5, 1)), centre[None], _MARK)
            else:
                length = max(width * miss / longest, Stroke.THIN)
                pen.rect(Box.around(left + length / 2, row.y, length, _MARK), pen.theme.quiet, role="miss")
