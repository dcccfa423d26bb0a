"""The step that each leaf takes from the start, drawn over its rows, with its weight above."""

from itertools import pairwise
from statistics import mean

import numpy as np

from splitviz.engine import Node
from splitviz.stage.geometry import Box, spread
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY
from splitviz.story import between, lerp

from .dials import Setting
from .terms import Terms
from .views import HEADER, Backdrop, draw_step

_MOST_LABELS, _OVERHANG = 10, 30


class LeafSteps:
    def __init__(self, page: Page, terms: Terms, backdrop: Backdrop) -> None:
        self._terms, self._backdrop, lesson = terms, backdrop, terms.lesson
        self._tree, plot = lesson.grown, backdrop.plot
        self._spans = self._along_the_feature() if len(lesson.dataset.features) == 1 else self._in_lanes()
        self._label_xs = self._label_places(page)
        self._levels = {
            node_id: plot.up(lesson.predictions(np.array([sums.weight(each) for each in lesson.lambdas])))
            for node_id, sums in lesson.sums.items()
        }

    def _label_places(self, page: Page) -> dict[int, float]:
        """Nudged apart if all the weights fit, or else only over the spans that are wide enough."""
        lesson, area, tree = self._terms.lesson, self._backdrop.plot.area, self._tree
        spans = {
            node_id: max(own, key=lambda span: span.width) for node_id, own in self._spans.items() if own
        }

        def width(node: Node) -> float:
            weights = (self._terms.weight(lesson.sums[node.id], each) for each in lesson.lambdas)
            return page.type.widest(weights, BODY, True) + Space.M

        leaves = [leaf for leaf in tree.leaves if leaf.id in spans]
        widths = [
            max(width(node) for node in tree.lineage(leaf) if node is leaf or node.id in lesson.falls_at)
            for leaf in leaves[:_MOST_LABELS]
        ]
        if len(leaves) > _MOST_LABELS or sum(widths) > area.width + 2 * _OVERHANG:
            wide = (tree.nodes[node_id] for node_id, span in spans.items() if span.width > 2 * BODY)
            return {node.id: spans[node.id].x for node in wide if width(node) <= spans[node.id].width}
        xs = spread(
            [spans[leaf.id].x for leaf in leaves], widths, area.left - _OVERHANG, area.right + _OVERHANG
        )
        places = {leaf.id: x for leaf, x in zip(leaves, xs, strict=True)}
        for node in reversed(tree.branches):
            below = [places[child.id] for child in tree.children(node) if child.id in places]
            if below:
                places[node.id] = mean(below) if len(self._spans[node.id]) == 1 else below[0]
        return places

    def _along_the_feature(self) -> dict[int, list[Box]]:
        view = self._backdrop.view
        spans = {0: [view.plot.area]}
        for node in self._tree.branches:
            assert node.split
            parts = [part for span in spans[node.id] for part in view.parted(span, node.split.question).parts]
            for side, child in enumerate(node.split.children):
                spans[child] = [box for box, answer in parts if answer == side]
        return spans

    def _in_lanes(self) -> dict[int, list[Box]]:
        leaves = self._tree.leaves
        lanes = self._backdrop.plot.area.equal_columns(len(leaves))
        spans = {leaf.id: [lane] for leaf, lane in zip(leaves, lanes, strict=True)}
        for node in reversed(self._tree.branches):
            left, right = (spans[child.id][0] for child in self._tree.children(node))
            spans[node.id] = [left._replace(right=right.right)]
        return spans

    def draw_borders(self, pen: Pen, setting: Setting) -> None:
        """A cut's line goes with it."""
        area = self._backdrop.plot.area
        for fallen in {setting.fallen(node) for node in self._tree.branches} if pen else ():
            xs = [
                x
                for node in self._tree.branches
                if setting.fallen(node) == fallen
                for x in self._borders(node)
            ]
            tops, feet = [(x, area.top) for x in xs], [(x, area.bottom) for x in xs]
            pen.fade(1 - fallen).segments(tops, feet, pen.theme.quiet, Stroke.THIN, role="border")

    def _borders(self, branch: Node) -> list[float]:
        parts = sorted(span for child in self._tree.children(branch) for span in self._spans[child.id])
        return [one.right for one, other in pairwise(parts) if np.isclose(one.right, other.left)]

    def draw(self, pen: Pen, setting: Setting, stepped: float) -> None:
        """Falling leaves meet at their parent's level, which then takes their place."""
        if not pen:
            return
        start = self._backdrop.level
        waiting = [(self._tree.root, 0.0, start)]
        for node, merged, parents_level in waiting:
            levels = self._levels[node.id]
            level = lerp(start, float(np.interp(setting.lambda_place, range(len(levels)), levels)), stepped)
            level = lerp(level, parents_level, merged)
            fallen = setting.fallen(node) if node.split else 1.0
            if fallen < 1:
                waiting += [(child, fallen, level) for child in self._tree.children(node)]
            self._draw_leaf(pen, node, setting, level, (fallen, merged))

    def _draw_leaf(
        self, pen: Pen, node: Node, setting: Setting, level: float, change: tuple[float, float]
    ) -> None:
        (fallen, merged), spans = change, self._spans[node.id]
        shown = pen.fade(between(fallen, 0.8, 1) * (1 - between(merged, 0.8, 1)))
        if not (shown and spans):
            return
        for span in spans:
            draw_step(shown, (span.left, span.right), (self._backdrop.level, level), pen.theme.text)
        if node.id in self._label_xs:
            weight = self._terms.weight(self._terms.lesson.sums[node.id], setting.reg_lambda)
            x, y = self._label_xs[node.id], self._backdrop.plot.area.top - HEADER / 2
            shown.fade(1 - between(merged, 0, 0.3)).text(
                weight, x, y, BODY, bold=True, align="center", role="step"
            )
