"""The tree as it is pruned: by its regions where it has one or two features, and else over its rows."""

from functools import cached_property
from typing import Literal

from splitviz.panels.plots.row_dots import RowDots
from splitviz.panels.plots.scatter import whole_scatter
from splitviz.panels.trees.heaps import HeapedTree
from splitviz.panels.trees.moves import glided
from splitviz.panels.trees.region_map import RegionMap
from splitviz.panels.trees.resizing import Phase, Size, draw_moving, heaped, is_all_in_words, place_in
from splitviz.panels.trees.skeleton import Opened, Skeleton
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.story import Moment, arrived_at, between, lerp

from .ending import Rules, RulesAndRegions, folded, in_words
from .lesson import Lesson
from .terms import CLOSING_IN, WORKING, Terms

# That of the path at a stop, of the worked link, or of one tree alone.
Layout = Literal["path", "close", "own"]
_LINK_RING, _PRUNED_OPACITY, _ASIDE_OPACITY = 42, 0.14, 0.35
_MOST_BESIDE_THE_CHART = 4  # leaves


def marking_colour(page: Page, lesson: Lesson) -> Colour:
    """Of the link under discussion. Held-out error has the first spare hue."""
    return page.theme.spare(len(lesson.dataset.classes) + 1)


def link_marked(now: Moment) -> float:
    """The opacity of its marks, and of the card on which it is worked."""
    return now.progress("weakest", CLOSING_IN, WORKING) * now.before("validate")


def _closing(lesson: Lesson) -> dict[int, tuple[float, float]]:
    """The positions between which each branch closes. A link's lowest level goes first."""
    closing: dict[int, tuple[float, float]] = {}
    for stop in range(1, len(lesson.stops)):
        for link in lesson.links(stop):
            left = [node for node in lesson.tree.below(link) if node.split and node.id not in closing]
            levels = max(node.depth for node in left) + 1 - link.depth
            for node in left:
                under = node.depth - link.depth
                closing[node.id] = stop - (under + 1) / levels, stop - under / levels
    return closing


class _View:
    def __init__(self, page: Page, lesson: Lesson, terms: Terms) -> None:
        self._page, self._lesson, self._terms = page, lesson, terms
        self._dots, self._colour = RowDots(page, terms.words), marking_colour(page, lesson)
        self._closing = _closing(lesson)

    def _opened(self, position: float) -> Opened:
        return lambda node: 1 - between(position, *self._closing[node.id])


class RegionsView(_View):
    """The regions stay in their `box`. The tree's shape is `beside` them: first large, and later small."""

    def __init__(
        self, page: Page, lesson: Lesson, terms: Terms, box: Box, beside: tuple[Box, Box], panel: Box
    ) -> None:
        super().__init__(page, lesson, terms)
        self._beside, self._panel = beside, panel
        self._regions = RegionMap(whole_scatter(page, box, terms.words), lesson.tree)
        self._skeletons = [self._skeleton(room) for room in beside]
        self.keeps_the_chart = not lesson.chosen.root.split

    def _skeleton(self, box: Box) -> Skeleton:
        return Skeleton(box.inset(Space.M, Space.XXL), self._lesson.tree, self._dots.node_colour)

    @cached_property
    def _ending(self) -> RulesAndRegions:
        return RulesAndRegions(self._page, self._lesson.chosen, self._dots, self._regions.view, self._panel)

    def size(self, stop: int, view: Layout = "path") -> Size:
        return Size(stop, None)

    def draw(self, pen: Pen, now: Moment, phase: Phase) -> None:
        opened, last = self._opened(phase.stage), len(self._lesson.stops) - 1
        is_replaced = now.reached("result") and not self.keeps_the_chart and self._ending.has_own_map
        self._regions.draw_all(pen.fade(now.before("result")) if is_replaced else pen, opened)
        t = now.eased("weakest", 0, CLOSING_IN)
        skeleton = (
            self._skeletons[int(t)]
            if t in (0, 1)
            else self._skeleton(self._beside[0].toward(self._beside[1], t))
        )
        beside = pen if self.keeps_the_chart else pen.fade(now.before("result"))
        if phase.stage:
            skeleton.draw(beside.fade(_PRUNED_OPACITY))
        skeleton.draw(beside, opened)
        self._mark(pen.fade(link_marked(now)), self._lesson.example.stop)
        if now.step == "path" and arrived_at(phase.stage) < last:
            self._mark(pen.fade(now.shown("path")), arrived_at(phase.stage) + 1)
        if not self.keeps_the_chart and (pen := pen.fade(now.shown("result"))):
            self._ending.draw(pen)

    def _mark(self, pen: Pen, stop: int) -> None:
        for link in self._lesson.links(stop) if pen else ():
            self._regions.draw_border(pen, link, self._colour, Stroke.HEAVY)
            place = self._skeletons[1].places[link.id]
            pen.dots(place, None, _LINK_RING, edge=self._colour, edge_width=Stroke.HEAVY, role="weakest")


class HeapsView(_View):
    """The tree opens in a `wide` box, and then makes room for the other panels."""

    def __init__(self, page: Page, lesson: Lesson, terms: Terms, box: Box, wide: Box) -> None:
        super().__init__(page, lesson, terms)
        self._wide = heaped(page, wide, lesson.tree, self._dots)
        self._close = self._close_up(box)
        self._views = {
            stop: heaped(page, box, lesson.tree_at(stop), self._dots)
            for stop in {*terms.layouts, lesson.best}
        }
        chosen, is_small = self._views[lesson.best], lesson.leaves[lesson.best] <= _MOST_BESIDE_THE_CHART
        self.keeps_the_chart = is_small and isinstance(chosen, HeapedTree) and is_all_in_words(chosen.diagram)
        self._in_branch = {node.id for node in lesson.example.tree.below(lesson.example.node)}

    def _close_up(self, box: Box) -> HeapedTree:
        """With the link in words, and if possible all its leaves."""
        link = self._lesson.example
        lowest = max((node for node in link.tree.below(link.node) if node.split), key=lambda node: node.depth)
        view = HeapedTree(self._page, box, link.tree, self._dots, focus=lowest)
        return (
            view
            if view.spells_out(link.node)
            else HeapedTree(self._page, box, link.tree, self._dots, focus=link.node)
        )

    def _ring_the_link(self, pen: Pen, now: Moment, moved: float) -> None:
        """It is picked out in the whole tree, and followed as the view closes in."""
        link = self._lesson.example
        picked = now.progress("early-cuts", 0.9, 1) if link.stop > 1 else now.changed("weakest")
        (x0, y0), (x1, y1), t = (
            place_in(self._wide, link.node),
            place_in(self._close, link.node),
            glided(moved),
        )
        pen.fade(picked * (1 - between(moved, 0.6, 0.75))).dots(
            (lerp(x0, x1, t), lerp(y0, y1, t)), None, _LINK_RING, edge=self._colour, edge_width=Stroke.HEAVY
        )

    @cached_property
    def _rules(self) -> Rules:
        page, tree = self._page, self._lesson.chosen
        return in_words(page, page.body, tree, self._dots) or folded(page, page.body, tree, self._dots)

    def size(self, stop: int, view: Layout = "path") -> Size:
        if view == "close":
            return Size(stop, self._close)
        return Size(stop, self._views[stop if view == "own" else self._terms.layouts[stop]])

    def draw(self, pen: Pen, now: Moment, phase: Phase) -> None:
        opened, moved = self._opened(phase.stage), now.progress("weakest", 0, CLOSING_IN)
        if moved < 1:
            draw_moving(pen, self._wide, self._close, moved, opened)
            self._ring_the_link(pen, now, moved)
        elif marked := pen.fade(link_marked(now)):
            aside = lerp(1, _ASIDE_OPACITY, marked.alpha)
            self._close.draw(pen, opened, lambda node: 1 if node.id in self._in_branch else aside)
            for link in self._lesson.links(self._lesson.example.stop):
                self._close.diagram.light(marked, link, self._colour)
        elif not now.reached("validate"):
            self._close.draw(pen, opened)
        elif self.keeps_the_chart:
            phase.draw(pen, opened)
        else:
            phase.draw(pen.fade(now.before("result")), opened)
            if pen := pen.fade(now.shown("result")):
                self._rules.draw(pen)
