"""Beside a forest's bars, a dot for the share that each tree gives each feature."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from splitviz.engine.arrays import Floats
from splitviz.panels.cards.bar_table import BESIDE_A_BAR, BarColumn
from splitviz.panels.plots.axis import Axis
from splitviz.panels.plots.piles import strewn
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import Moment, arrived_at
from splitviz.text.messages import message, notation

from .credit_bars import CreditBars
from .layout import AXIS_HEIGHT
from .terms import Terms

_SIZE_BY_COUNT = {5: 20, 30: 14, 100: 10, 500: 6}
_TICK_ROOM, _KEY_DOT, _NARROWEST_STRIP = 110, 14, 380


class TreeDots:
    def __init__(self, page: Page, box: Box, bars: CreditBars, terms: Terms) -> None:
        assert bars.running
        self._running, self._digits, shares = bars.running, terms.share, bars.running.amounts
        self._lowest, self._highest = np.minimum.accumulate(shares), np.maximum.accumulate(shares)
        width = page.type.widest(self._ranges(0) + self._ranges(-1), BODY, True)
        self._has_ranges = box.width - width >= _NARROWEST_STRIP
        self._column = BarColumn(box, bars.ranks, width if self._has_ranges else 0)
        self._strip = self._column.span(0).inset(Space.L, 0)
        self._axis = Axis("", 0, float(shares.max()))
        self._ticks = self._axis.ticks(max(int(self._strip.width // _TICK_ROOM), 3))
        self._size = float(
            np.interp(len(shares), list(_SIZE_BY_COUNT), list(_SIZE_BY_COUNT.values())).round()
        )
        room = max(self._strip.height - self._size, 0)
        self._offsets = room * (strewn(np.arange(len(shares))) - 0.5)

    def _ranges(self, latest: int) -> list[str]:
        """Over the trees up to this one."""
        pairs = zip(self._lowest[latest], self._highest[latest], strict=True)
        return [notation("{} – {}", self._digits(low), self._digits(high)) for low, high in pairs]

    def _x(self, shares: ArrayLike) -> Floats:
        return self._strip.left + self._strip.width * self._axis.fraction(shares)

    def draw(self, pen: Pen, now: Moment, ranked: float, lit: list[int]) -> None:
        column, theme, position = replace(self._column, ranked=ranked), pen.theme, self._running.position(now)
        strips, latest = [column.span(row) for row in range(len(column.ranks))], arrived_at(position)
        column.draw_bars(pen, [0] * len(strips), [])
        for strip, low, high in zip(
            strips, self._x(self._lowest[-1]), self._x(self._highest[-1]), strict=True
        ):
            band = strip._replace(left=low, right=high).inset(-self._size / 2, 0)
            pen.fade(now.shown("spread")).rect(band, theme.rule, Radius.BAR)

        middles = np.array([strip.y for strip in strips])
        spots = np.stack([self._x(self._running.amounts), middles + self._offsets[:, None]], axis=-1)
        pen.dots(spots[: latest + 1], theme.quiet, self._size, edge_width=Stroke.HAIR / 2, role="trees")
        coming = pen.fade(position - latest)
        coming.dots(spots[latest + 1 : latest + 2], theme.quiet, self._size, edge_width=Stroke.HAIR / 2)
        averages, reach = self._x(self._running.amounts_at(now)), self._strip.height / 2 + Space.XS
        tops, bottoms = (np.column_stack([averages, middles + way]) for way in (-reach, reach))
        pen.segments(tops, bottoms, theme.text, Stroke.BOLD, role="averages")

        self._draw_axis(pen)
        self._draw_key(pen)
        if self._has_ranges:
            heading = replace(column, box=column.box._replace(left=strips[0].right + BESIDE_A_BAR))
            heading.draw_heading(pen, message("range"), theme.quiet)
            column.draw_figures(pen, self._ranges(latest), lit)

    def _draw_axis(self, pen: Pen) -> None:
        y = self._column.box.bottom + AXIS_HEIGHT / 2
        for value, label in self._ticks:
            x = float(self._x(value))
            pen.line([(x, y - AXIS_HEIGHT + Space.M), (x, y - Space.XL)], pen.theme.quiet, Stroke.THIN)
            pen.text(label, x, y, SMALL, pen.theme.quiet, align="center", role="tick")

    def _draw_key(self, pen: Pen) -> None:
        strip, y, quiet = self._column.span(0), self._column.box.top + Space.XXL, pen.theme.quiet
        pen.dots((strip.left + _KEY_DOT / 2, y), quiet, _KEY_DOT)
        x, room = strip.left + Space.XXL, strip.width / 2 - Space.XXL
        x += pen.text(message("one tree"), x, y, BODY, quiet, bold=True, width=room) + Space.XXL
        pen.line([(x, y - Space.L), (x, y + Space.L)], pen.theme.text, Stroke.BOLD)
        pen.text(message("average"), x + Space.M, y, BODY, quiet, bold=True, width=strip.right - x - Space.M)
