"""What the `prune` lesson shows at each moment."""

from bisect import bisect_left
from math import log
from typing import TYPE_CHECKING

from splitviz.engine import Node
from splitviz.engine.pruning import errors_along
from splitviz.panels import readout
from splitviz.panels.cards import card, figure
from splitviz.panels.error_curves import ErrorCurves, Series, halving_axis
from splitviz.panels.fit_view import FitView
from splitviz.panels.folds import draw_folds
from splitviz.panels.scatter import held_out_colour
from splitviz.panels.skeleton import Skeleton
from splitviz.stage.pen import Page, Pen
from splitviz.stage.theme import LARGE
from splitviz.story import Moment, arrived_at, between, lerp, stepwise
from splitviz.text.digits import equals, read

if TYPE_CHECKING:
    from .prune import Prune


class Picture:
    def __init__(self, scene: "Prune", page: Page) -> None:
        self.scene, tree, path, error, theme = scene, scene.tree, scene.path, scene.error, page.theme
        left, right = page.body.columns(1, max(0.46 * page.body.width, 680), gap=44)
        self.fit = FitView(page, left, scene.words, tree)
        chart, strip = right.trim(bottom=8).rows(1, readout.HEIGHT, gap=12)
        self.skeleton = None
        if self.fit.regions:
            above, chart = chart.rows(0.8, 1.2, gap=20)
            self.skeleton = Skeleton(above.inset(10, 16), tree, self.fit.colour)
        self.working = chart._replace(bottom=min(strip.bottom, chart.top + 480))
        training = errors_along(tree, path, scene.dataset.x, scene.dataset.y)[scene.stops].tolist()
        series = [
            Series("training", training, theme.quiet),
            Series(
                "cross-validated", scene.stop_errors, held_out_colour(theme, scene.dataset), held_out=True
            ),
        ]
        leaves = [path[place].leaves for place in scene.stops]
        places = [-log(count) for count in leaves]
        self.curves = ErrorCurves(
            page,
            chart,
            halving_axis("leaves left", path[0].leaves),
            places,
            error.name,
            series,
            error.is_rate,
            focus=1.9 * max(scene.stop_errors[: scene.best + 1]),
        )
        figures = {
            "α": [scene.alpha(stop) for stop in range(len(leaves))],
            "leaves": [f"{count:,}" for count in leaves],
            "cross-validated": [error(value) for value in scene.stop_errors],
        }
        self.readout = readout.Readout(page, strip, figures, {"cross-validated": series[1].colour})
        self.marking_colour = theme.spare(len(scene.dataset.classes))
        self.held_colour = series[1].colour
        self.pruned_at = {step.node: bisect_left(scene.stops, place) for place, step in enumerate(path)}

    def paint(self, pen: Pen, now: Moment) -> None:
        scene, last = self.scene, len(self.scene.stops) - 1
        # Many small early prunings go by quickly; the last few, which matter, go slowly.
        progress = now.progress("path")
        reached = now.progress("first-cut") + (
            stepwise(progress, last - 1) if last < 12 else (last - 1) * (1 - (1 - progress) ** 2)
        )
        position = lerp(reached, scene.best, now.eased("choose"))

        def opened(node: Node) -> float:
            stop = self.pruned_at.get(node.id)
            return 1.0 if stop is None else 1 - between(position, stop - 1, stop)

        shown = pen.fade(now.progress("grown", 0, 0.6))
        self.fit.draw(shown, opened)
        if self.skeleton:
            self.skeleton.draw(shown.fade(0.14 * now.changed("first-cut")))
            self.skeleton.draw(shown, opened)
        marking = pen.fade(
            now.progress("weakest") * (now.before("validate") + now.during("path") * (position < last))
        )
        self._mark(marking, min(arrived_at(position) + 1, last) if now.reached("path") else 1)
        self._working(shown.fade(now.before("validate")), now)
        draw_folds(
            pen.fade(now.during("validate")),
            self.working,
            scene.folds,
            now.progress("validate"),
            self.held_colour,
        )
        shown = pen.fade(now.shown("path"))
        self.curves.draw(shown, reached)
        self.curves.draw_cursor(shown, position)
        self.curves.draw_best(pen.fade(now.shown("choose")), scene.best)
        self.readout.draw(shown, arrived_at(position, now.reached("choose")))

    def _mark(self, pen: Pen, stop: int) -> None:
        """The links that go at a stop."""
        scene, colour = self.scene, self.marking_colour
        for step in scene.path[scene.stops[stop - 1] + 1 : scene.stops[stop] + 1] if pen else ():
            link = scene.tree.nodes[step.node or 0]
            self.fit.light(pen, link, colour)
            if self.skeleton:
                pen.dots(self.skeleton.places[link.id], None, 42, edge=colour, edge_width=6, role="weakest")

    def _working(self, pen: Pen, now: Moment) -> None:
        """What a tree costs, and then what the first link gains."""
        if not pen:
            return
        (whole, next_one, *_), name = self.scene.path, self.scene.words.impurity_name
        cost, link = self.working.rows(120, 1, gap=16)
        card(pen, cost)
        pen.text(f"cost = {name} + α × leaves", cost.x, cost.y, LARGE, bold=True, align="center")
        pen = pen.fade(now.shown("weakest"))
        added, digits = whole.leaves - next_one.leaves, self.scene.gain_digits
        removed, gain = digits(next_one.alpha * added), digits(next_one.alpha)
        sign = equals(read(removed) / added, gain, digits)
        heading = "The weakest link" if self.scene.stops[1] == 1 else "One of the weakest links"
        rows = card(pen, link, heading).rows(1, 1, 1, gap=0)
        figure(pen, rows[0], f"{name} it removes", removed)
        figure(pen, rows[1], "÷ leaves it adds", f"{added:,}")
        figure(pen, rows[2], "its gain per leaf", f"{sign} {gain}", pen.theme.text, bold=True)
