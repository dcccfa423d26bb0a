"""A few scores side by side as upright bars, under the score with no split."""

from collections.abc import Sequence

from splitviz.panels.bars import Bar
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.theme import BODY, SMALL

_MARGINS = {"top": 44, "bottom": 126}


def column_cells(box: Box, count: int) -> list[Box]:
    return box.inset(max(box.width - 330 * count, 0) / 2, 0).columns(*[1] * count, gap=12)


def column_chart(pen: Pen, box: Box, bars: Sequence[Bar], baseline: Bar, grown: float) -> None:
    """Each bar stands over its figure and its name, which may have two lines. None tops the baseline."""
    if not pen:
        return
    chart = box.trim(**_MARGINS)
    pen.line([(chart.left, chart.top), (chart.right, chart.top)], baseline.colour, 2.5, dashed=True)
    pen.text(
        f"{baseline.name} {baseline.figure}",
        chart.right,
        chart.top - 24,
        BODY,
        baseline.colour,
        align="right",
    )
    for bar, cell in zip(bars, column_cells(chart, len(bars)), strict=True):
        height = max(grown * chart.height * bar.length / baseline.length, 4)
        pen.rect(
            Box(cell.x - 55, chart.bottom - height, cell.x + 55, chart.bottom), bar.colour, 4, role="column"
        )
        ink = bar.colour if bar.bold else None
        size = BODY + 4 if pen.type.width(bar.figure, BODY + 4, True) < cell.width else SMALL
        pen.text(
            bar.figure, cell.x, chart.bottom + 30, size, ink, bold=bar.bold, align="center", role="figure"
        )
        for row, line in enumerate(bar.name.splitlines()):
            pen.text(line, cell.x, chart.bottom + 72 + 33 * row, SMALL, ink, bold=bar.bold, align="center")
    pen.line([(chart.left, chart.bottom), (chart.right, chart.bottom)], pen.theme.rule, 2)


def draw_gain(pen: Pen, box: Box, count: int, index: int, share_left: float) -> None:
    """An arrow from the baseline down to one bar."""
    chart = box.trim(**_MARGINS)
    x, tip = column_cells(chart, count)[index].x, chart.bottom - max(chart.height * share_left, 4)
    if tip - chart.top > 30:
        pen.line([(x, chart.top), (x, tip - 16)], pen.theme.best, 4)
        pen.dots((x, tip - 14), pen.theme.best, 20, "v")
