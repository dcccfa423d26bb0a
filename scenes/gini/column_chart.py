"""A few scores side by side as upright bars, under the score with no split."""

from collections.abc import Sequence

from splitviz.panels.cards.bars import Bar
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import BODY, FIGURE, SMALL
from splitviz.text.messages import notation

_OVER_CHART, _UNDER_CHART = 44, 126
_WIDEST_CELL, _BAR_WIDTH, _LOWEST_BAR = 330, 110, 4
_FIGURE_DROP, _NAME_DROP, _NAME_LINE = 30, 72, 33
_SHORTEST_ARROW, _ARROW_HEAD, _HEAD_RISE = 30, 20, 14


class ColumnChart:
    def __init__(self, box: Box, count: int, baseline: Bar) -> None:
        """No bar tops the `baseline`."""
        self._chart, self._baseline = box.trim(top=_OVER_CHART, bottom=_UNDER_CHART), baseline
        spare = max(box.width - _WIDEST_CELL * count, 0)
        self.cells = self._chart.inset(spare / 2, 0).equal_columns(count, Space.M)

    def _top(self, length: float) -> float:
        return self._chart.bottom - max(self._chart.height * length / self._baseline.length, _LOWEST_BAR)

    def draw(self, pen: Pen, bars: Sequence[Bar], grown: float) -> None:
        """Each bar stands over its figure and its name, which may have two lines."""
        (left, top, right, bottom), baseline = self._chart, self._baseline
        pen.line([(left, top), (right, top)], baseline.colour, Stroke.LIGHT, dashed=True)
        label = notation("{} {}", baseline.name, baseline.figure)
        pen.text(label, right, top - Space.XXL, BODY, baseline.colour, align="right")
        for bar, cell in zip(bars, self.cells, strict=True):
            column = Box(
                cell.x - _BAR_WIDTH / 2, self._top(grown * bar.length), cell.x + _BAR_WIDTH / 2, bottom
            )
            pen.rect(column, bar.colour, Radius.BAR, role="column")
            ink = bar.colour if bar.bold else None
            size = FIGURE if pen.type.width(bar.figure, FIGURE, True) < cell.width else SMALL
            pen.text(
                bar.figure,
                cell.x,
                bottom + _FIGURE_DROP,
                size,
                ink,
                bold=bar.bold,
                align="center",
                role="figure",
            )
            for row, line in enumerate(bar.name.splitlines()):
                y = bottom + _NAME_DROP + _NAME_LINE * row
                pen.text(line, cell.x, y, SMALL, ink, bold=bar.bold, align="center")
        pen.line([(left, bottom), (right, bottom)], pen.theme.rule, Stroke.THIN)

    def draw_gain(self, pen: Pen, index: int, length: float) -> None:
        """An arrow from the baseline down to one bar."""
        x, tip = self.cells[index].x, self._top(length)
        if tip - self._chart.top > _SHORTEST_ARROW:
            pen.line([(x, self._chart.top), (x, tip - Space.L)], pen.theme.best, Stroke.STRONG)
            pen.dots((x, tip - _HEAD_RISE), pen.theme.best, _ARROW_HEAD, "v")
