"""What the `overfit` lesson shows at each moment."""

from typing import TYPE_CHECKING

from splitviz.panels import readout
from splitviz.panels.bars import Bar, stacked_bars
from splitviz.panels.cards import card, figure, highlight
from splitviz.panels.error_curves import ErrorCurves, Series, counting_axis
from splitviz.panels.fit_view import FitView
from splitviz.panels.scatter import DIMMED, Scatter, held_out_colour
from splitviz.panels.skeleton import Opened, to_depth
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.story import Moment, arrived_at, lerp, stepwise

if TYPE_CHECKING:
    from .overfit import Depth, Overfit


class Picture:
    def __init__(self, scene: "Overfit", page: Page) -> None:
        self.scene, depths, error, theme = scene, scene.depths, scene.error, page.theme
        self.held_colour = held_out_colour(theme, scene.dataset)
        left, self.right = page.body.columns(1, max(0.42 * page.body.width, 640), gap=44)
        chart, strip = self.right.trim(bottom=8).rows(1, readout.HEIGHT, gap=16)
        self.fit = FitView(page, left, scene.words, scene.deepest)
        series = [
            Series("training", [each.train for each in depths], theme.quiet),
            Series("validation", [each.validation for each in depths], self.held_colour, held_out=True),
        ]
        axis = counting_axis("depth", depths[0].depth, depths[-1].depth)
        self.curves = ErrorCurves(
            page, chart, axis, [each.depth for each in depths], error.name, series, error.is_rate
        )
        figures = {
            "depth": [str(each.depth) for each in depths],
            "leaves": [f"{each.leaves:,}" for each in depths],
        }
        figures |= {each.name: [error(value) for value in each.errors] for each in series}
        self.readout = readout.Readout(page, strip, figures, {each.name: each.colour for each in series})

        final = {"chosen depth": [str(scene.best.depth)], f"test {error.name}": [error(scene.test_error)]}
        self.test_readout = readout.Readout(page, strip, final, {"chosen depth": theme.best})

        cases = {
            depths[0]: "Underfit" if scene.starts_underfit else "Shallowest",
            depths[-1]: "Overfit" if scene.ends_overfit else "Deepest",
            scene.best: "Best",
        }
        self.cases = []
        ordered = sorted(cases, key=lambda each: each.depth)
        for depth, box in zip(
            ordered, page.body.trim(bottom=8).columns(*[1] * len(cases), gap=36), strict=True
        ):
            above, below = box.rows(1, 216, gap=12)
            view = FitView(page, above, scene.words, scene.deepest.to_depth(depth.depth), legend=False)
            self.cases.append((cases[depth], depth, view, below))

    def paint(self, pen: Pen, now: Moment) -> None:
        self._search(pen.fade(now.before("compare")), now)
        if pen := pen.fade(now.shown("compare")):
            for name, depth, view, box in self.cases:
                view.draw(pen, rows=self.scene.parts.train)
                self._case_card(pen, box, name, depth)

    def _position(self, now: Moment) -> tuple[float, float]:
        """Among the depths: the furthest reached, and the one on show."""
        best, last = self.scene.depths.index(self.scene.best), len(self.scene.depths) - 1
        reached = stepwise(now.progress("deeper"), best) if best else 0
        reached += stepwise(now.progress("too-deep"), last - best) if best < last else 0
        return reached, lerp(reached, best, now.eased("choose"))

    def _search(self, pen: Pen, now: Moment) -> None:
        if not pen:
            return
        scene, (reached, position) = self.scene, self._position(now)
        depth = scene.depths[0].depth * now.progress("shallow", 0, 0.7) + position
        self._fit(pen, now, to_depth(depth))
        self._parts(pen.fade(now.during("split")), now.eased("split", 0.4, 1))
        measured = pen.fade(now.progress("shallow", 0.7, 1))
        self.curves.draw(pen.fade(now.shown("shallow")), reached if measured else None)
        self.curves.draw_cursor(measured, position)
        self.curves.draw_best(pen.fade(now.shown("choose")), scene.depths.index(scene.best))
        self.readout.draw(measured.fade(now.before("test")), arrived_at(position, now.reached("choose")))
        self.test_readout.draw(pen.fade(now.progress("test", 0.5, 1)), 0)

    def _fit(self, pen: Pen, now: Moment, opened: Opened) -> None:
        fitted = pen.fade(now.shown("shallow"))
        if regions := self.fit.regions:
            regions.draw(fitted, opened)
            self._points(pen, now, regions.view)
            regions.draw_steps(fitted, opened)
        elif diagram := self.fit.diagram:
            diagram.draw_outline(pen.fade(now.before("shallow")))
            diagram.draw(fitted, opened)

    def _points(self, pen: Pen, now: Moment, view: Scatter) -> None:
        parts = self.scene.parts
        arrived, dealt, tested = (
            now.progress("split", 0, 0.3),
            now.progress("split", 0.45, 0.7),
            now.progress("test", 0, 0.5),
        )
        view.draw_axes(pen)
        if arrived < 1:
            view.draw_arriving(pen, arrived)
            return
        known = pen.fade(lerp(1, DIMMED, tested))
        view.draw_points(known, view.among(parts.train))
        view.draw_points(pen.fade(1 - dealt), view.among(parts.validation))
        view.draw_hollow(known.fade(dealt), view.among(parts.validation))
        view.draw_points(pen.fade(1 - now.progress("split", 0.75, 1)), view.among(parts.test))
        view.draw_tested(pen.fade(tested), view.among(parts.test))

    def _parts(self, pen: Pen, grown: float) -> None:
        names = {
            "train": "training: grow the tree",
            "validation": "validation: choose its depth",
            "test": "test: score it, once",
        }
        colours = pen.theme.quiet, self.held_colour, pen.theme.text
        bars = [
            Bar(names[part], size, f"{size:,}", colour, bold=True)
            for (part, size), colour in zip(self.scene.parts.sizes.items(), colours, strict=True)
        ]
        stacked_bars(pen, card(pen, self.right.rows(1, 440, 1.4)[1], "Three sets of rows"), bars, grown)

    def _case_card(self, pen: Pen, box: Box, name: str, depth: "Depth") -> None:
        scene, is_best = self.scene, name == "Best"
        inner = card(pen, box, name, f"depth {depth.depth}", pen.theme.best if is_best else None)
        rows, unit = inner.rows(1, 1, 1, gap=0), f" {scene.error.name}" * (box.width > 520)
        figure(pen, rows[0], f"training{unit}", scene.error(depth.train))
        figure(pen, rows[1], f"validation{unit}", scene.error(depth.validation), self.held_colour)
        if is_best:
            figure(pen, rows[2], f"test{unit}", scene.error(scene.test_error), pen.theme.text, bold=True)
            highlight(pen, box, pen.theme.best)
