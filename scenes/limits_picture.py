"""What the `limits` lesson shows at each moment."""

from typing import TYPE_CHECKING

from splitviz.panels import readout
from splitviz.panels.axis import Axis
from splitviz.panels.cards import card, paragraph, pill
from splitviz.panels.contest import CurveContest
from splitviz.panels.error_curves import ErrorCurves, Series, counting_axis
from splitviz.panels.fit_view import whole_scatter
from splitviz.panels.regions import Regions
from splitviz.panels.scatter import Scatter, draw_new_point
from splitviz.panels.skeleton import to_depth
from splitviz.panels.tree_diagram import TreeDiagram
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.theme import BODY
from splitviz.story import Moment, arrived_at, lerp, stepwise

if TYPE_CHECKING:
    from .limits import Limits

BEYOND = 9.0
_LESSONS = (
    ("Greedy", "It misses cuts that only pay off together."),
    ("Boxy", "A slanted boundary takes many steps."),
    ("Flat", "It cannot go beyond the data it saw."),
)


class Picture:
    def __init__(self, scene: "Limits", page: Page) -> None:
        self.scene, words, trees = scene, scene.words, scene.trees
        left, right = page.body.columns(0.47, 0.53, gap=44)
        upper, strip = right.trim(bottom=8).rows(1, readout.HEIGHT, gap=16)
        self.xor = whole_scatter(page, left, words["xor"])
        self.contest = CurveContest(
            page, right, words["xor"], scene.xor_scans, trees["greedy"].root.group.impurity, -1, stacked=True
        )
        self.attempts = {
            step: (
                Regions(self.xor, trees[name]),
                TreeDiagram(page, upper, trees[name], words["xor"], self.xor.node_colour, detailed=False),
            )
            for step, name in (("xor-greedy", "greedy"), ("xor-solved", "centred"))
        }
        figures = {
            "first cut": ["greedy", "at the centre"],
            "wrong": [scene.rate(error) for error in scene.xor_errors.values()],
        }
        self.xor_readout = readout.Readout(page, strip, figures)

        self.staircase = Regions(whole_scatter(page, left, words["diagonal"]), trees["staircase"])
        leaves, errors = zip(*scene.stairs, strict=True)
        series = [Series("error on new points", errors, page.theme.text, held_out=True)]
        depths = range(1, len(errors) + 1)
        self.curves = ErrorCurves(
            page, upper, counting_axis("depth", 1, len(errors)), depths, "error rate", series, percent=True
        )
        figures = {
            "depth": list(map(str, depths)),
            "leaves": list(map(str, leaves)),
            "wrong": list(map(scene.rate, errors)),
        }
        self.stair_readout = readout.Readout(page, strip, figures)
        self.trend = self._trend_view(page, page.body)

        cells = [column.rows(1, 190, gap=12) for column in page.body.trim(bottom=8).columns(1, 1, 1, gap=36)]
        self.cards = [below for _, below in cells]
        self.small = [
            Regions(whole_scatter(page, cells[0][0], words["xor"], legend=False), trees["greedy"]),
            Regions(whole_scatter(page, cells[1][0], words["diagonal"], legend=False), trees["staircase"]),
            self._trend_view(page, cells[2][0]),
        ]

    def _trend_view(self, page: Page, box: Box) -> Regions:
        across, up = Axis("x", -0.3, BEYOND + 1), Axis("y", -1.2, BEYOND + 1.3)
        view = Scatter(
            page,
            box.trim(top=16),
            self.scene.words["trend"],
            [0],
            x_axis=across,
            y_axis=up,
        )
        return Regions(view, self.scene.trees["trend"], page.theme.spare(2))

    def paint(self, pen: Pen, now: Moment) -> None:
        self._xor(pen.fade(now.before("diagonal")), now)
        self._diagonal(pen.fade(now.shown("diagonal", "trend")), now)
        self._trend(pen.fade(now.shown("trend", "summary")), now)
        if pen := pen.fade(now.shown("summary")):
            for regions, box, (name, lesson) in zip(self.small, self.cards, _LESSONS, strict=True):
                regions.draw_all(pen)
                paragraph(pen, card(pen, box, name), lesson)
            _draw_truth(pen, self.small[1].view, 1)
            _draw_truth(pen, self.small[2].view, BEYOND + 1)

    def _xor(self, pen: Pen, now: Moment) -> None:
        if not pen:
            return
        for index, (step, (regions, diagram)) in enumerate(self.attempts.items()):
            attempt, opened = pen.fade(now.during(step)), to_depth(2 * now.progress(step, 0, 0.85))
            regions.draw(attempt, opened)
            diagram.draw(attempt, opened)
            self.xor_readout.draw(attempt.fade(now.progress(step, 0.85, 1)), index)
        self.xor.draw_axes(pen)
        self.xor.draw_arriving(pen, now.progress("xor", 0, 0.15))
        searching, swept = pen.fade(now.during("xor")), now.progress("xor", 0.2, 1)
        self.contest.draw(searching, swept, 0)
        self.contest.draw_sweep(searching, self.xor, self.xor.plot.area, swept)

    def _diagonal(self, pen: Pen, now: Moment) -> None:
        position = stepwise(now.progress("staircase"), len(self.scene.stairs) - 1)
        self.staircase.draw_all(pen, to_depth(now.progress("diagonal", 0.3, 0.8) + position))
        _draw_truth(pen, self.staircase.view, 1)
        measured = pen.fade(now.progress("diagonal", 0.8, 1))
        self.curves.draw(pen, position if measured else None)
        self.stair_readout.draw(measured, arrived_at(position))

    def _trend(self, pen: Pen, now: Moment) -> None:
        if not pen:
            return
        view, theme, flat = self.trend.view, pen.theme, self.scene.flat_prediction
        plot, last = view.plot, float(view.x.max())
        outside, late = plot.area._replace(left=plot.x_at(last)), pen.fade(now.shown("beyond"))
        late.rect(outside, theme.card)
        late.text("no data here", outside.x, outside.bottom - 34, BODY, theme.quiet, align="center")
        self.trend.draw_all(pen, to_depth(self.trend.tree.depth * now.progress("trend")))
        x = lerp(last, BEYOND, now.eased("beyond", 0, 0.8))
        _draw_truth(pen, view, lerp(last, BEYOND + 1, now.eased("beyond", 0, 0.8)))
        late.line(plot.points([x, x], [flat, x]), theme.text, 5)
        draw_new_point(late, plot.x_at(x), plot.y_at(flat))
        named = pen.fade(now.progress("beyond", 0.8, 1))
        across = plot.x_at(BEYOND)
        pill(named, Box.around(across, plot.y_at(flat) + 52, 150, 42), "the tree", theme.spare(2))
        pill(named, Box.around(across - 110, plot.y_at(BEYOND) - 30, 170, 42), "the trend")
        named.text("error", across + 14, plot.y_at((flat + BEYOND) / 2), BODY, bold=True)


def _draw_truth(pen: Pen, view: Scatter, end: float) -> None:
    """The line that the data came from: up equals across."""
    pen.line(view.plot.points([0, end], [0, end]), pen.theme.text, 4, dashed=True, role="truth")
