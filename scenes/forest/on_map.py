"""`forest` on one or two features: the data stay in view, with a tree or the forest's answers beside them."""

from functools import partial

from splitviz.panels.cards.row_card import row_card_height
from splitviz.panels.plots.ensemble_map import EnsembleMap
from splitviz.panels.plots.scatter import draw_new_point, whole_scatter
from splitviz.panels.plots.territories import needs_territories
from splitviz.panels.trees.diagram import TreeDiagram
from splitviz.panels.trees.first_asked import first_asked_height
from splitviz.panels.trees.region_map import RegionMap
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.story import Moment, between

from .chips import chip_card_height
from .forest_map import ForestMap
from .lesson import Exhibit, Lesson
from .resample import draw_resample
from .terms import ARRIVED, DIMMED, REACHED_LEAF, Terms
from .turns import FirstSplits, LoneTurns, forest_size, lone_tree_opened


class OnMap:
    def __init__(self, page: Page, left: Box, right: Box, lesson: Lesson, terms: Terms) -> None:
        self._lesson, self._scoring, first = lesson, terms.scoring_step, lesson.first.tree
        self._turns = LoneTurns(terms.others_step, len(lesson.lone_trees) - 1)
        upper, self.chip_box = right.rows(1, chip_card_height(len(lesson.dataset.features)), gap=Space.L)
        strip = max(first_asked_height(2), row_card_height(2))
        self.row_box, self.roster_box = right.rows(strip, 1, gap=Space.L)
        self.tally_box = self.row_box
        self.rows = view = whole_scatter(page, left, terms.words)

        def diagram(box: Box, exhibit: Exhibit) -> TreeDiagram:
            return TreeDiagram(page, box, exhibit.tree, terms.words_for(exhibit), view.node_colour)

        self._diagrams = [diagram(right, each) for each in lesson.lone_trees]
        self._regions = [RegionMap(view, each.tree) for each in lesson.lone_trees]
        self.first = FirstSplits(diagram(upper, lesson.first))
        self._first_regions, self._map = RegionMap(view, first), ForestMap(view, lesson.trees)
        self._territories = []
        if needs_territories(view.dataset):
            shown = [*(each.tree for each in lesson.lone_trees), first]
            maps = EnsembleMap(view, lambda x: (tree.predict_shares(x) for tree in shown))
            self._territories = [maps.territories(index) for index in range(len(shown))]

    def draw(self, pen: Pen, now: Moment) -> None:
        count, opened = forest_size(now, self._lesson.size), partial(self.first.opened, now)
        (which, visible), growing = self._turns.on_show(now), partial(lone_tree_opened, now)
        lone, first = pen.fade(visible), pen.fade(max(now.during("features"), now.during("ask")))
        averaged = pen.fade(max(now.during("average"), now.shown("vote")))

        # The map cross-fades, so that one tree's regions can be seen turning into the next's.
        (turn, within), mapped = self._turns.turn(now), pen.fade(self._turns.shown(now))
        if within < 0.25:
            self._regions[turn].draw(mapped, growing)
        if within:
            self._regions[turn + 1].draw(mapped.fade(between(within, 0, 0.25)))
        self._first_regions.draw(first, opened)
        self._map.draw_under(averaged, count, outlines=1 - 0.5 * now.changed("ask"))
        self._draw_emblems(lone.fade(now.progress("one-tree", 0.9, 1)), which)
        self._draw_emblems(first.fade(now.progress("features", 0.95, 1)), -1)
        self._draw_rows(pen, now)
        self._regions[which].draw_steps(lone, growing)
        self._first_regions.draw_steps(first, opened)
        self._map.draw_over(averaged, count)
        self._draw_polled(pen, now)

        self._diagrams[which].draw(lone, growing)
        self.first.diagram.draw_outline(pen.fade(now.during("features")))
        self.first.diagram.draw(pen.fade(now.during("features")), opened)

    def _draw_emblems(self, pen: Pen, tree: int) -> None:
        if self._territories and (territories := self._territories[tree]):
            territories.draw_emblems(pen)

    def _draw_rows(self, pen: Pen, now: Moment) -> None:
        self.rows.draw_axes(pen)
        if self._turns.linger(now):
            which, visible = self._turns.on_show(now)
            arrived = pen.fade(now.progress("one-tree", 0, ARRIVED))
            draws = self._lesson.lone_trees[which].draws if self._lesson.is_out_of_bag else None
            draw_resample(arrived, self.rows, draws, 0 if draws is None else visible, rings=0)
        elif self._lesson.is_out_of_bag:
            dimming = min(now.progress("bootstrap", 0.2, DIMMED), now.before("average"))
            rings = min(now.progress("bootstrap", 0, 0.2), now.before("features"))
            draw_resample(pen, self.rows, self._lesson.first.draws, dimming, rings)
        else:
            self.rows.draw_points(pen)

    def _draw_polled(self, pen: Pen, now: Moment) -> None:
        """The row that is put to the trees, and the first tree's leaf for it."""
        lesson, row = self._lesson, self._lesson.polled_row
        asking = pen.fade(min(now.progress("ask", 0.3, REACHED_LEAF), now.through("ask")))
        self._first_regions.draw_border(asking, lesson.first_path[-1], pen.theme.best, Stroke.HEAVY)
        x, y = self.rows.spots[self.rows.rows == row][0]
        draw_new_point(pen.fade(now.shown("ask", self._scoring)), x, y)
