"""Beside a booster's bars, what its trees earn from first to last, as the areas of squares."""

from dataclasses import replace
from math import ceil

import numpy as np

from splitviz.panels.cards.bar_table import BarColumn
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Space
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import Moment
from splitviz.text.messages import message, plural
from splitviz.text.numbers import whole

from .credit_bars import CreditBars
from .ensemble import Ensemble
from .layout import AXIS_HEIGHT, SIDE_TINT

_NARROWEST_CELL, _TICK_ROOM = 54, 110
_CELL_SHARE, _OVER_A_BAR = 0.92, 1.4  # the most that a square takes of its cell, and of a bar's thickness


def _rounds_a_square(rounds: int, most: int) -> int:
    """One that divides them evenly if there is one near, since a short last group would look poor."""
    fewest = ceil(rounds / most)
    return next((size for size in range(fewest, 2 * fewest + 1) if rounds % size == 0), fewest)


class TreeSquares:
    def __init__(self, box: Box, ensemble: Ensemble, bars: CreditBars) -> None:
        assert bars.running
        self._running, self._column = bars.running, BarColumn(box, bars.ranks, 0)
        strip, a_round = self._column.span(0), ensemble.trees_a_round
        rounds = int(ensemble.earners[-1]) // a_round + 1  # as far as the last that earns anything
        most = max(int(strip.width // max(_NARROWEST_CELL, strip.height)), 1)
        self._each = a_round * _rounds_a_square(rounds, most)
        count = ceil(rounds * a_round / self._each)
        self._in_group = np.eye(count)[ensemble.earners // self._each].T
        cell = strip.width / count
        self._xs = strip.left + cell * (np.arange(count) + 0.5)
        largest = (self._in_group @ self._running.amounts).max()
        self._side = min(_CELL_SHARE * cell, _OVER_A_BAR * strip.height) / np.sqrt(largest)
        self._ticks = [
            (self._xs[group], whole(group * self._each + 1))
            for group in range(0, count, ceil(_TICK_ROOM / cell))
        ]

    def draw(self, pen: Pen, now: Moment, ranked: float, lit: list[int]) -> None:
        column, theme, amounts = replace(self._column, ranked=ranked), pen.theme, self._running.amounts
        rows = range(len(column.ranks))
        column.draw_bars(pen, [0] * len(rows), [])
        arrived = np.clip(self._running.position(now) + 1 - np.arange(len(amounts)), 0, 1)
        sides = self._side * np.sqrt(np.maximum((self._in_group * arrived) @ amounts, 0))
        squares = [
            Box.around(x, column.span(row).y, side, side).outline()
            for row in rows
            for x, side in zip(self._xs, sides[:, row], strict=True)
            if side
        ]
        pen.quads(squares, [theme.tint(theme.quiet, SIDE_TINT)] * len(squares), edge_width=0, role="trees")
        column.draw_heading(pen, self._heading(pen), theme.quiet)
        y = column.box.bottom + AXIS_HEIGHT / 2
        for x, label in self._ticks:
            pen.text(label, x, y, SMALL, theme.quiet, align="center", role="tick")
        name = message("from tree") if self._each > 1 else message("tree")
        pen.text(name, column.box.left - Space.XXL, y, SMALL, theme.quiet, align="right")

    def _heading(self, pen: Pen) -> str:
        full = plural(
            "a square’s area is what one tree earns", "a square’s area is what {n} trees earn", self._each
        )
        brief = plural("area: one tree’s credit", "area: {n} trees’ credit", self._each)
        return pen.type.first_fitting([full, brief], self._column.box.width, BODY, True)
