"""The tree as it grows: a close view for each split that is worked out, and then all of it."""

import numpy as np

from splitviz.engine import Node
from splitviz.engine.arrays import Floats
from splitviz.panels.plots.row_dots import RowDots
from splitviz.panels.trees.heaps import HeapedTree
from splitviz.stage.geometry import Point
from splitviz.stage.pen import Page, Pen
from splitviz.story import Moment, between

from .layout import Layout
from .lesson import WORKED_SPLITS, Lesson
from .terms import BEFORE_SHOWN, MOVE, Terms, after_splits

_OPENING = 0.45  # of a split's progress


class GrowingTree:
    def __init__(self, page: Page, layout: Layout, lesson: Lesson, terms: Terms) -> None:
        tree, dots = lesson.tree, RowDots(page, terms.words, lesson.drawn.resample)
        self.node_colour = dots.node_colour
        self._branches, self.worked = tree.branches, tree.branches[:WORKED_SPLITS]
        self._order = {node.id: index for index, node in enumerate(tree.branches)}
        self._views = {
            f"split-{count}": HeapedTree(
                page, layout.first_tree, tree.keeping(self.worked[:count].__contains__), dots, focus=node
            )
            for count, node in enumerate(self.worked, 1)
        }
        self._last_step = "all-splits" if len(tree.branches) > WORKED_SPLITS else after_splits(lesson)
        self._views[self._last_step] = HeapedTree(page, layout.tree, tree, dots)

    def widened(self, now: Moment) -> float:
        """From 0 to 1 on the way to the view of the whole tree."""
        return self._moved(now, self._last_step)

    @staticmethod
    def _moved(now: Moment, step: str) -> float:
        return now.progress(step, 0, 1 if step in ("shares", "scaled") else MOVE)

    def progress(self, now: Moment) -> Floats:
        """How far each split has got: it opens, its removed impurity flies, and lands at 1."""
        progress = np.zeros(len(self._order))
        for index in range(len(self.worked)):
            progress[index] = now.progress(f"split-{index + 1}", MOVE if index else 0)
        later = len(self._order) - WORKED_SPLITS
        if later > 0:
            starts, each = np.linspace(0, 1, later) ** 0.7, max(0.14, 1 / later)  # ever faster
            passed = now.progress("all-splits", MOVE)
            progress[WORKED_SPLITS:] = np.clip((passed - starts * (1 - each)) / each + 1e-9, 0, 1)
        return progress.round(6)

    def place(self, index: int) -> Point:
        """Of a split, as it is made."""
        step = f"split-{index + 1}" if index < WORKED_SPLITS else self._last_step
        return self._views[step].diagram.place(self._branches[index])

    def draw(self, pen: Pen, now: Moment, progress: Floats) -> None:
        def opened(node: Node) -> float:
            return between(progress[self._order[node.id]], BEFORE_SHOWN, _OPENING)

        steps = list(self._views)
        latest = max(sum(map(now.reached, steps)) - 1, 0)
        before, after = self._views[steps[max(latest - 1, 0)]], self._views[steps[latest]]
        before.draw_move(pen, after, self._moved(now, steps[latest]), opened)
        for node, step, t in zip(self.worked, steps, progress, strict=False):
            self._views[step].diagram.light(pen.fade(min(now.during(step), between(t, 0, 0.05))), node)
