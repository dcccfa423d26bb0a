"""Some scored rows: one column's values trade places, and the predictions change."""

from dataclasses import replace

import numpy as np

from splitviz.engine.arrays import Floats
from splitviz.stage.geometry import BEND_POINTS, Box, Point, bend
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import mix
from splitviz.story import between, lerp, smooth
from splitviz.text.messages import message

from .lesson import Lesson
from .outcome import draw_crosses
from .sheet import Column, Sheet, feature_column, fitting, lefts, most_rows, target_column
from .terms import Terms

_CROSSING, _VERDICT, _MISS, _MARK = 100, 30, 90, 22
_MOST_OTHERS, _PALEST, _DEEPEST, _TRAIL = 4, 0.15, 0.45, 0.6
_ROOM_MADE, _FLIGHT = 0.18, 0.4  # shares of the shuffle
_TICK = np.array([(-0.5, 0.05), (-0.15, 0.4), (0.55, -0.45)])


def _across(start: Point, end: Point) -> Floats:
    """A curve that leaves and arrives level."""
    return bend(start[::-1], end[::-1])[:, ::-1]


class ShuffleTable:
    def __init__(self, page: Page, box: Box, lesson: Lesson, terms: Terms) -> None:
        scored, focus, order = lesson.scored, lesson.focus, lesson.orders[0]
        rows, values = lesson.excerpt(most_rows(box)), scored.x[:, focus]
        self._has_classes = bool(scored.classes)
        self._misses = [np.sqrt(each[rows]) for each in lesson.losses[:2]]
        title = message("predicted")
        self._predicted = [target_column(terms, title, each[rows]) for each in lesson.predictions[:2]]
        cells = [*self._predicted[0].cells, *self._predicted[1].cells]

        self._old, self._new = (feature_column(terms, focus, values[each]) for each in (rows, order[rows]))

        self._new = replace(self._new, title=message("shuffled"))

        others = [each for each in np.argsort(lesson.drop_ranks, kind="stable").tolist() if each != focus]
        self._truth = target_column(terms, message("true"), scored.y[rows])
        verdict = Column("", least_width=_VERDICT)
        if not self._has_classes:
            verdict = Column(message("miss"), least_width=_MISS)
        needed = {  # the last go first, if long numbers leave no room
            "old": self._old,
            "crossing": Column("", least_width=_CROSSING),
            "new": self._new,
            "predicted": replace(self._predicted[0], cells=cells),
            "truth": self._truth,
            "verdict": verdict,
        }
        self._verdict = verdict
        self._others = {
            str(each): feature_column(terms, each, scored.x[rows, each]) for each in others[:_MOST_OTHERS]
        }
        columns = needed | self._others
        widths = fitting(page, list(columns.values()), len(needed) + 1, box.width)
        self._widths = dict(zip(columns, widths, strict=False))
        self._others = {key: column for key, column in self._others.items() if key in self._widths}
        placed = [key for key in (*sorted(self._others, key=int), *needed) if key in self._widths]
        self._before = self._lefts(box, [key for key in placed if key not in ("crossing", "new")])
        self._after = self._lefts(box, placed)
        self._sheet = Sheet(box, rows, len(scored) - len(rows), len(others) - len(self._others))

        # Each move is from one place on the sheet to another. None stands for a row that is not shown.
        place = {row: index for index, row in enumerate(rows.tolist())}
        moves = [
            (source, row) for row, source in enumerate(order.tolist()) if row in place or source in place
        ]
        distinct = np.unique(values)
        depths = np.searchsorted(distinct, values) / max(len(distinct) - 1, 1)
        self._moves = [
            (place.get(source), place.get(row), lerp(_PALEST, _DEEPEST, depths[source]))
            for source, row in sorted(moves, key=lambda move: place.get(move[0], len(rows)))
        ]

    def _lefts(self, box: Box, keys: list[str]) -> dict[str, float]:
        return dict(zip(keys, lefts(box, [self._widths[key] for key in keys]), strict=True))

    def draw(self, pen: Pen, picked: float, shuffled: float, predicted: float) -> None:
        """Each share tells how far that has got: picking out the column, shuffling it, predicting again."""
        if not pen:
            return
        sheet, theme, widths, room = (
            self._sheet,
            pen.theme,
            self._widths,
            smooth(between(shuffled, 0, _ROOM_MADE)),
        )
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

    def _draw_moves(self, pen: Pen, at: dict[str, float], picked: float, t: float) -> None:
        """A value travels as a bare tile, whose shade tells it apart, so that no words ever cross."""
        sheet, theme, width, new_width = self._sheet, pen.theme, self._widths["old"], self._widths["new"]
        exit_x, entry_x = at["old"] + width + Space.M, at["new"] - Space.M
        beyond, cells = ((exit_x + entry_x) / 2, sheet.body.bottom), []
        for line in sheet.rows:
            vacated = sheet.tile(at["old"], width, line.y)
            edge = theme.tint(theme.best, _TRAIL)
            pen.fade(picked).rect(vacated, None, Radius.PILL, edge=edge, edge_width=Stroke.FINE)
        for turn, (source, row, depth) in enumerate(self._moves):
            begins = (1 - _FLIGHT) * turn / max(len(self._moves) - 1, 1)
            moved = between(t, begins, begins + _FLIGHT)
            start = beyond if source is None else (exit_x, sheet.rows[source].y)
            end = beyond if row is None else (entry_x, sheet.rows[row].y)
            way, travelled = _across(start, end), smooth(between(moved, 0, 0.85))
            trail = way[: round(travelled * BEND_POINTS)]
            pen.line(trail, theme.tint(theme.best, _TRAIL), Stroke.LIGHT, dashed=None in (source, row))
            cells.append((source, row, moved))
            y = float(np.interp(travelled, np.linspace(0, 1, BEND_POINTS), way[:, 1]))
            gone = (1 - travelled if source is None else 0) + (travelled if row is None else 0)
            tile = sheet.tile(lerp(at["old"], at["new"], travelled), lerp(width, new_width, travelled), y)
            pen.fade(min(picked, 1 - gone)).rect(
                tile, theme.tint(theme.best, depth), Radius.PILL, role="tile"
            )
        for source, row, moved in cells:
            if source is not None:
                colour = mix(theme.text, theme.quiet, between(moved, 0, 0.3))
                sheet.draw_cell(pen, self._old, source, at["old"], width, colour)
            if row is not None:
                sheet.draw_cell(pen.fade(between(moved, 0.85, 1)), self._new, row, at["new"], new_width)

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
                bar = Box(
                    left,
                    row.y - _MARK / 2,
                    left + max(width * miss / longest, Stroke.THIN),
                    row.y + _MARK / 2,
                )
                pen.rect(bar, pen.theme.quiet, role="miss")
