"""The data as one node of a tree sees it: its own rows lit, the rest dimmed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from splitviz.engine import Node, Tree
from splitviz.engine.arrays import Mask
from splitviz.panels.plots.levels import draw_level
from splitviz.panels.plots.scatter import Framing, Scatter, draw_lines, feature_axis
from splitviz.panels.trees.region_map import RegionMap
from splitviz.panels.trees.skeleton import Opened
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.story import between, lerp
from splitviz.words.table import Words

_FAINT_REGION = 0.3


class _Seen(NamedTuple):
    feature: int
    order: tuple[int, ...]  # of a text's codes


class NodeView:
    """With one or two features, the tree's regions. With more, a node's rows on the feature it splits."""

    def __init__(self, page: Page, box: Box, words: Words, tree: Tree, nodes: Sequence[Node]) -> None:
        """`nodes` are those that will be in focus."""
        self.tree, self._dataset = tree, words.dataset
        self.regions: RegionMap | None = None
        self._views: dict[_Seen, Scatter] = {}
        if words.dataset.fits_a_map:
            self.regions = RegionMap(Scatter(page, box, words, range(len(words.dataset.features))), tree)
        else:
            for seen in {self._seen(node) for node in (tree.root, *nodes)}:
                framing = Framing(x=feature_axis(words.dataset, seen.feature, seen.order))
                self._views[seen] = Scatter(
                    page, box.trim(top=Space.L), words, [seen.feature], framing=framing
                )
        self._members: dict[tuple[Scatter, int], Mask] = {}

    def _seen(self, node: Node) -> _Seen:
        """A leaf is seen as the question that led to it sees it. Values that answer yes stand on the left."""
        split = (node if node.split or node.parent is None else self.tree.nodes[node.parent]).split
        if not split:
            return _Seen(0, ())
        codes = range(self._dataset.texts.get(split.feature, 0))
        return _Seen(split.feature, tuple(sorted(codes, key=split.question.answer)))

    def scatter(self, node: Node) -> Scatter:
        return self.regions.view if self.regions else self._views[self._seen(node)]

    def members(self, view: Scatter, node: Node) -> Mask:
        """Which of a view's points reach a node."""
        key = view, node.id
        if key not in self._members:
            under = [leaf.id for leaf in self.tree.below(node)]
            self._members[key] = np.isin(self.tree.apply(view.x), under)
        return self._members[key]

    def draw_start(self, pen: Pen, arrived: float, opened: Opened) -> None:
        """The points appearing, before any node is in focus."""
        view = self.scatter(self.tree.root)
        if self.regions:
            self.regions.draw(pen.fade(between(arrived, 0.7, 1)), opened)
        view.draw_axes(pen)
        view.draw_arriving(pen, between(arrived, 0, 0.8))
        if self.regions:
            self.regions.draw_steps(pen.fade(between(arrived, 0.7, 1)), opened)

    def draw(self, pen: Pen, opened: Opened, before: Node, after: Node, t: float) -> None:
        """Ease the focus from one node to the next. The root in focus lights everything."""
        if not pen:
            return
        if self.regions:
            self._draw_regions(pen, self.regions, opened, before, after, t)
        elif before is after:
            self._draw_feature(pen, opened, after)
        else:
            self._draw_feature(pen.fade(1 - between(t, 0, 0.45)), opened, before)
            self._draw_feature(pen.fade(between(t, 0.55, 1)), opened, after)

    def _draw_regions(
        self, pen: Pen, regions: RegionMap, opened: Opened, before: Node, after: Node, t: float
    ) -> None:
        view = regions.view
        lit = [
            {each.id for each in (*self.tree.lineage(node), *self.tree.below(node))}
            for node in (before, after)
        ]

        def strength(node: Node) -> float:
            start, end = (1 if node.id in ids else _FAINT_REGION for ids in lit)
            return lerp(start, end, t)

        regions.draw(pen, opened, strength)
        regions.draw_guides(pen, opened)
        view.draw_axes(pen)
        view.draw_focus(pen, self.members(view, before), self.members(view, after), t)
        regions.draw_steps(pen, opened)
        was_outlined, is_outlined = (float(node.parent is not None) for node in (before, after))
        was, now, ink = regions.boxes(before), regions.boxes(after), pen.theme.text
        if len(was) == len(now) == 1:
            outlined = pen.fade(lerp(was_outlined, is_outlined, t))
            outlined.rect(was[0].toward(now[0], t), None, edge=ink, edge_width=Stroke.BOLD, role="focus")
        else:
            regions.draw_border(pen.fade(was_outlined * (1 - t)), before, ink, Stroke.BOLD)
            regions.draw_border(pen.fade(is_outlined * t), after, ink, Stroke.BOLD)

    def _draw_feature(self, pen: Pen, opened: Opened, node: Node) -> None:
        if not pen:
            return
        view = self.scatter(node)
        area, split = view.plot.area, node.split
        if split and (t := opened(node)):
            (parts, lines), children = view.parted(area, split.question), self.tree.children(node)
            for box, answer in parts:
                draw_level(pen.fade(between(t, 0.4, 1)), view, box.left, box.right, children[answer].group)
            draw_lines(pen, lines, pen.theme.text, Stroke.STRONG, between(t, 0, 0.45), role="cuts")
        elif not split:
            draw_level(pen, view, area.left, area.right, node.group)
        view.draw_axes(pen)
        view.draw_focus(pen, members := self.members(view, node), members)
