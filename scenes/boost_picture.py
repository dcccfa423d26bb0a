"""What the `boost` lesson shows at each moment."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from splitviz.data.dataset import Variable
from splitviz.engine import Tree
from splitviz.engine.arrays import Floats
from splitviz.panels import readout
from splitviz.panels.axis import Axis
from splitviz.panels.cards import card
from splitviz.panels.error_curves import ErrorCurves, Series, counting_axis
from splitviz.panels.field import Field
from splitviz.panels.fit_view import has_map
from splitviz.panels.grove import Grove
from splitviz.panels.plot import X_MARGIN, y_margin
from splitviz.panels.regions import Regions
from splitviz.panels.residuals import Residuals, residual_axis
from splitviz.panels.sample import drawn_rows
from splitviz.panels.scatter import DIMMED, Scatter, held_out_colour, target_axis
from splitviz.panels.tree_diagram import TreeDiagram
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.theme import BODY, SMALL, Colour
from splitviz.story import Moment, arrived_at, lerp, part_way
from splitviz.text.digits import Digits, exactly
from splitviz.words.table import Words, counted

if TYPE_CHECKING:
    from .boost import Boost

SLOW_ROUNDS = 2


class Picture:
    def __init__(self, scene: "Boost", page: Page) -> None:
        self.scene, dataset, model, theme = scene, scene.dataset, scene.model, page.theme
        self.slow = min(scene.trees, SLOW_ROUNDS)
        self.along_feature = len(dataset.features) == 1
        self.has_sticks = self.along_feature and not dataset.classes
        self.tree_colour = theme.spare(len(dataset.classes))
        rows = np.intersect1d(drawn_rows(dataset), scene.parts.train)
        x, y = dataset.x[rows], dataset.y[rows]
        self.residuals = [
            model.loss.residuals(y, scores)[:, scene.column] for scores in model.staged_scores(x)
        ]
        self.fits = [scene.small_tree(stage).predict(x) for stage in range(self.slow)]

        left, right = page.body.columns(1, max(0.37 * page.body.width, 560), gap=44)
        self._lay_out_data(
            page,
            left,
            x[:, 0] if self.along_feature else np.argsort(np.argsort(y, kind="stable")).astype(np.float64),
        )
        self.sum_card, chart, strip = right.trim(bottom=8).rows(170, 1, readout.HEIGHT, gap=16)
        self._lay_out_errors(page, chart, strip)

    def _lay_out_errors(self, page: Page, chart: Box, strip: Box) -> None:
        scene, error, counts = self.scene, self.scene.error, range(self.scene.trees + 1)
        series = [Series("training", scene.errors["train"], page.theme.quiet)]
        if scene.is_validated:
            colour = held_out_colour(page.theme, scene.dataset)
            series.append(Series("validation", scene.errors["validation"], colour, held_out=True))
        counting, focus = f"{scene.round_name}s", 2 * max(each.errors[0] for each in series)
        axis = counting_axis(counting, 0, scene.trees)
        self.curves = ErrorCurves(page, chart, axis, counts, error.name, series, focus=focus)
        figures = {counting: list(map(str, counts))}
        figures |= {each.name: list(map(error, each.errors)) for each in series}
        colours = {each.name: each.colour for each in series}
        self.readout = readout.Readout(page, strip, figures, colours)
        if scene.is_validated:
            final = {name: [figures[name][scene.best]] for name in (counting, "validation")}
            final["test"] = [error(scene.errors["test"][scene.best])]
            self.test_readout = readout.Readout(page, strip, final, colours | {counting: page.theme.best})

    def _lay_out_data(self, page: Page, box: Box, places: Floats) -> None:
        """The model above the residuals: on the data if it can be mapped, or else as its trees."""
        scene, words, dataset = self.scene, self.scene.words, self.scene.dataset
        upper, lower = box.rows(
            1,
            0.3 * box.height + X_MARGIN if self.along_feature else 0.22 * box.height + X_MARGIN,
            gap=32 if self.along_feature else 24,
        )
        y_axis, margin = residual_axis(max(self.residuals, key=lambda stage: np.abs(stage).max())), None
        x_axis = Axis(f"training rows, in order of {words.target_name}", -1, len(places), "whole")
        self.view = None
        if has_map(words):
            if self.along_feature:  # the two share an x axis
                upper = upper.trim(top=16, bottom=-X_MARGIN)
                heights = lower.height - X_MARGIN, upper.height - X_MARGIN
                margin = max(
                    y_margin(page, y_axis, heights[0]),
                    y_margin(page, target_axis(page.theme, words), heights[1]),
                )
            self.view = Scatter(page, upper, words, range(len(dataset.features)), margin=margin)
            x_axis = self.view.plot.x if self.along_feature else x_axis
            self.field = Field(
                self.view, lambda x: map(scene.model.loss.predictions, scene.model.staged_scores(x))
            )

            self.cuts = [
                Regions(self.view, scene.small_tree(stage)) for stage in range(self.slow) if self.view.is_map
            ]
            self.training = self.view.among(scene.parts.train)
        else:
            trees = [scene.small_tree(stage) for stage in range(scene.trees)]
            fitted = self._words_for(self.residuals[0], "mean")
            self.diagrams = [self._diagram(page, upper, tree, fitted) for tree in trees[: self.slow]]
            # For classes, what is added is not the mean residual that the tree was fitted to.
            self.step_diagrams = [
                self._step_diagram(page, upper, stage) for stage in range(self.slow) if dataset.classes
            ]
            self.grove = Grove(upper, trees, self._colour)
        self.panel = Residuals(page, lower, x_axis, y_axis, places, margin)

    def _words_for(self, values: Floats, name: str) -> Words:
        """For a small tree, whose leaves hold values like these in place of the target."""
        dataset = self.scene.dataset
        dataset = replace(dataset, y=np.resize(values, len(dataset)), classes=(), target=Variable(name, name))
        words = Words(dataset, "squared_error", float(values.var()))
        words.centre_name = name
        return words

    def _diagram(self, page: Page, box: Box, tree: Tree, words: Words) -> TreeDiagram:
        return TreeDiagram(page, box, tree, words, self._colour, detailed=False)

    def _step_diagram(self, page: Page, box: Box, stage: int) -> TreeDiagram:
        tree, steps = self.scene.small_tree(stage), self.scene.model.stages[stage].steps[self.scene.column]
        nodes = {
            node.id: replace(node, group=replace(node.group, value=float(steps[node.id])))
            for node in tree.nodes.values()
        }
        words = self._words_for(steps[[leaf.id for leaf in tree.leaves]], "step")
        return self._diagram(page, box, replace(tree, nodes=nodes), words)

    def _colour(self, _: object) -> Colour:
        return self.tree_colour

    def paint(self, pen: Pen, now: Moment) -> None:
        scene = self.scene
        position = sum(now.eased(f"add-{number}", 0.5, 1) for number in range(1, self.slow + 1))
        if scene.trees > self.slow:
            position += (scene.trees - self.slow) * now.progress("more") ** 1.8
        reached, choosing = position, scene.is_validated and now.reached("choose")
        if choosing:
            position = lerp(position, scene.best, now.eased("choose"))
        count = arrived_at(position, rewinding=choosing)
        self._model(pen, now, position)
        self._residuals(pen, now, part_way(self.residuals, position))
        started = pen.fade(now.progress("start", 0.6, 1))
        self._sum(started, count)
        self.curves.draw(started, reached)
        if not scene.is_validated:
            self.readout.draw(started, count)
            return
        self.curves.draw_cursor(pen.fade(now.shown("choose")), position)
        self.curves.draw_best(pen.fade(now.shown("choose")), scene.best)
        self.readout.draw(started.fade(now.before("result")), count)
        self.test_readout.draw(pen.fade(now.shown("result")), 0)

    def _trees(self, pen: Pen, now: Moment, position: float) -> None:
        self.diagrams[0].draw_outline(pen.fade(now.before("fit-1")))
        for number, diagram in enumerate(self.diagrams, 1):
            last = f"fit-{number}" if self.step_diagrams else f"add-{number}"
            diagram.draw(pen.fade(min(now.shown(f"fit-{number}"), now.through(last))))
        for number, diagram in enumerate(self.step_diagrams, 1):
            diagram.draw(pen.fade(now.during(f"add-{number}")))
        after = now.timeline.steps[now.timeline.position(f"add-{self.slow}") + 1]
        self.grove.draw(pen.fade(now.shown(after.name)), position)

    def _model(self, pen: Pen, now: Moment, position: float) -> None:
        if not self.view:
            self._trees(pen, now, position)
            return
        view, parts, shown = self.view, self.scene.parts, pen.fade(now.progress("start", 0.5, 1))
        self.field.draw_wash(shown, position)
        for number, cuts in enumerate(self.cuts, 1):
            cuts.draw_cuts(
                pen.fade(min(now.shown(f"fit-{number}"), now.through(f"add-{number}"))),
                colour=self.tree_colour,
            )
        view.draw_axes(pen, x_labels=not self.along_feature)
        tested = now.progress("result") if self.scene.is_validated else 0
        known = pen.fade(now.progress("start", 0, 0.4) * lerp(1, DIMMED, tested))
        view.draw_points(known, self.training)
        view.draw_hollow(known, view.among(parts.validation))
        view.draw_tested(pen.fade(tested), view.among(parts.test))
        self.field.draw_curve(shown, position)

    def _residuals(self, pen: Pen, now: Moment, residuals: Floats) -> None:
        panel, dropped = self.panel, now.eased("residuals", 0.4, 1)
        panel.draw_axes(pen)
        tips, feet = panel.tips(residuals), panel.tips(np.zeros_like(residuals))
        if self.view and self.has_sticks and dropped < 1:
            points = self.view.spots[self.training]
            level = self.view.plot.points(self.view.x[self.training, 0], self.scene.model.start[0])
            grown = points + (level - points) * now.eased("residuals", 0, 0.3)
            tips, feet = points + (tips - points) * dropped, grown + (feet - grown) * dropped
        elif dropped < 1:
            tips = feet + (tips - feet) * now.eased("residuals")
        panel.draw_sticks(pen.fade(now.shown("residuals")), tips, feet, dots=dropped > 0)
        for number, fit in enumerate(self.fits, 1):
            fitting, adding = f"fit-{number}", f"add-{number}"
            if shown := pen.fade(min(now.shown(fitting), 1 - now.progress(adding, 0.5, 0.8))):
                shrunk = now.eased(adding, 0, 0.4) * (not self.scene.dataset.classes)
                panel.draw_fit(shown.fade(shrunk), fit, self.tree_colour, self.along_feature, faint=True)
                panel.draw_fit(
                    shown,
                    fit * now.eased(fitting) * lerp(1, self.scene.learning_rate, shrunk),
                    self.tree_colour,
                    self.along_feature,
                )

    def _sum(self, pen: Pen, count: int) -> None:
        """The model in words."""
        if not pen:
            return
        scene, rate = self.scene, exactly(self.scene.learning_rate)
        start = float(scene.model.start[scene.column])
        if scene.dataset.classes:
            score = "Log-odds" if len(scene.dataset.classes) == 2 else "Score"
            heading = f"{score} of {scene.words.class_name(scene.scored_class)}"
            constant = f"= {Digits(-3)(start)} at the start"
        else:
            heading, constant = "The model", f"= mean {scene.words.target_value(start)}"
        colour = pen.theme.group(0) if self.has_sticks else None
        first, second = card(pen, self.sum_card, heading, colour=colour).rows(1, 1, gap=0)
        pen.text(constant, first.left, first.y, BODY, role="start")
        trees = ["tree 1", "(tree 1 + tree 2)", f"(tree 1 + … + tree {count})"][min(count, 3) - 1]
        if count:
            text = f"+ {rate} × {trees}"
            text = (
                text if pen.type.width(text, SMALL) <= second.width else f"+ rate × {counted(count, 'tree')}"
            )
            pen.text(
                text,
                second.left,
                second.y,
                BODY if pen.type.width(text, BODY) <= second.width else SMALL,
                self.tree_colour,
            )
