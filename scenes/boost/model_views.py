"""The model so far: on the data if that can be mapped, or else as its small trees."""

from dataclasses import replace

import numpy as np

from splitviz.data.dataset import Dataset, Variable
from splitviz.engine import Node, Tree
from splitviz.engine.arrays import Floats
from splitviz.panels.plots.ensemble_map import EnsembleMap
from splitviz.panels.plots.scatter import DIMMED, Scatter
from splitviz.panels.trees.diagram import TreeDiagram
from splitviz.panels.trees.grove import Grove
from splitviz.panels.trees.region_map import RegionMap
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.theme import Colour, Theme
from splitviz.story import Moment, lerp
from splitviz.text.messages import message_in
from splitviz.words.measures import MEAN
from splitviz.words.table import Words

from .lesson import Lesson


def tree_colour(theme: Theme, lesson: Lesson) -> Colour:
    return theme.spare(len(lesson.dataset.classes))


class ModelOnData:
    def __init__(self, view: Scatter, lesson: Lesson) -> None:
        self.view, self._lesson, model = view, lesson, lesson.model
        self.training = view.among(lesson.parts.train)
        self._map = EnsembleMap(view, lambda x: map(model.loss.predictions, model.staged_scores(x)))
        self._cuts = {
            number: RegionMap(view, lesson.small_tree(number - 1))
            for number in lesson.slow_rounds
            if view.is_map
        }

    def draw(self, pen: Pen, now: Moment, position: float) -> None:
        view, parts, shown = self.view, self._lesson.parts, pen.fade(now.progress("start", 0.5, 1))
        self._map.draw_wash(shown, position)
        for number, cuts in self._cuts.items():
            during = min(now.shown(f"fit-{number}"), now.through(f"add-{number}"))
            cuts.draw_cuts(pen.fade(during), colour=tree_colour(pen.theme, self._lesson))
        view.draw_axes(pen, x_labels=view.is_map)
        tested = now.progress("result") if self._lesson.is_validated else 0
        known = pen.fade(now.progress("start", 0, 0.4) * lerp(1, DIMMED, tested))
        view.draw_points(known, self.training)
        view.draw_hollow(known, view.among(parts.validation))
        view.draw_tested(pen.fade(tested), view.among(parts.test))
        self._map.draw_curve(shown, position)


class ModelAsTrees:
    def __init__(self, page: Page, box: Box, lesson: Lesson, first_residuals: Floats) -> None:
        self._lesson, trees = lesson, [lesson.small_tree(stage) for stage in range(lesson.rounds)]

        def colour(_: Node) -> Colour:
            return tree_colour(page.theme, lesson)

        words = _words_for(lesson.dataset, first_residuals, MEAN)
        self._fitted = {
            number: TreeDiagram(page, box, trees[number - 1], words, colour) for number in lesson.slow_rounds
        }
        # For classes, what is added is not the mean residual that the tree was fitted to.
        self._added = {
            number: TreeDiagram(page, box, *_steps_of(lesson, number - 1), colour)
            for number in lesson.slow_rounds
            if lesson.dataset.classes
        }
        self._grove = Grove(box, trees, colour)

    def draw(self, pen: Pen, now: Moment, position: float) -> None:
        self._fitted[1].draw_outline(pen.fade(now.before("fit-1")))
        for number, diagram in self._fitted.items():
            last = f"fit-{number}" if self._added else f"add-{number}"
            diagram.draw(pen.fade(min(now.shown(f"fit-{number}"), now.through(last))))
        for number, diagram in self._added.items():
            diagram.draw(pen.fade(now.during(f"add-{number}")))
        after = now.timeline.steps[now.timeline.position(f"add-{self._lesson.slow_rounds[-1]}") + 1]
        self._grove.draw(pen.fade(now.shown(after.name)), position)


def _words_for(dataset: Dataset, values: Floats, name: str) -> Words:
    """For a small tree, whose leaves hold values like these in place of the target."""
    dataset = replace(dataset, y=np.resize(values, len(dataset)), classes=(), target=Variable(name, name))
    words = Words(dataset, "squared_error", float(values.var()))
    words.centre_name = name
    return words


def _steps_of(lesson: Lesson, stage: int) -> tuple[Tree, Words]:
    """A small tree with its steps as its values."""
    tree, steps = lesson.small_tree(stage), lesson.model.stages[stage].steps[lesson.column]
    nodes = {
        node.id: replace(node, group=replace(node.group, value=float(steps[node.id])))
        for node in tree.nodes.values()
    }
    name = message_in("what a leaf adds", "step")
    return replace(tree, nodes=nodes), _words_for(
        lesson.dataset, steps[[leaf.id for leaf in tree.leaves]], name
    )
