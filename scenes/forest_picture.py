"""What the `forest` lesson shows at each moment."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from splitviz.engine import Node
from splitviz.panels import readout
from splitviz.panels.axis import Axis
from splitviz.panels.ballot import Ballot
from splitviz.panels.bars import Bar, stacked_bars
from splitviz.panels.cards import card
from splitviz.panels.chips import chips
from splitviz.panels.error_curves import ErrorCurves, Series, counting_axis
from splitviz.panels.fit_view import has_map, plain_colour, whole_scatter
from splitviz.panels.forest_map import ForestMap
from splitviz.panels.grove import Grove
from splitviz.panels.regions import Regions
from splitviz.panels.resample import RowGrid, draw_resample
from splitviz.panels.scatter import draw_new_point, held_out_colour
from splitviz.panels.tree_diagram import TreeDiagram
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.story import Moment, between

if TYPE_CHECKING:
    from .forest import Forest

RESAMPLES = 3
_SPLITS_SHOWN, _EXAMPLES = 3, 4


def _lone_trees_shown(now: Moment) -> float:
    return min(now.progress("one-tree", 0.3, 1), now.before("bootstrap"))


def _resample_turn(now: Moment) -> tuple[int, float]:
    """Which resample is under way, and how far."""
    turn = min(int(turns := now.progress("resample") * RESAMPLES), RESAMPLES - 1)
    return turn, turns - turn


def _resample_shown(now: Moment) -> tuple[int, float]:
    """The lone tree on show (0 has all the rows) and its opacity: each fades out before the next comes."""
    turn, within = _resample_turn(now)
    which, opacity = (
        (turn, 1 - between(within, 0, 0.1)) if within < 0.1 else (turn + 1, between(within, 0.1, 0.25))
    )
    return which, opacity * _lone_trees_shown(now)


class Picture:
    def __init__(self, scene: "Forest", page: Page) -> None:
        self.scene, words, trees = scene, scene.words, [member.tree for member in scene.members]
        left, self.right = page.body.columns(1, max(0.5 * page.body.width, 700), gap=44)
        chart, strip = self.right.trim(bottom=8).rows(1, readout.HEIGHT, gap=16)
        chip_height = 150 if len(scene.dataset.features) <= 3 else 190
        upper, self.chip_card = self.right.trim(bottom=8).rows(1, chip_height, gap=16)
        self.view = whole_scatter(page, left, words) if has_map(words) else None
        self.rows = self.view or RowGrid(page, left, scene.dataset)
        self.draws = [scene.draws(index)[self.rows.rows] for index in range(RESAMPLES)]
        self.times_drawn = np.bincount(np.minimum(scene.draws(0), 2), minlength=3)

        colour = self.view.node_colour if self.view else partial(plain_colour, page.theme)
        diagram = partial(TreeDiagram, page, words=words, colour=colour, detailed=False)
        lone_trees = [scene.tree, *scene.resampled]
        self.diagrams = [diagram(self.right, tree) for tree in lone_trees]
        self.first = diagram(upper, trees[0])
        self.examples = [] if self.view else [diagram(chart, tree) for tree in trees[:_EXAMPLES]]
        self.grove = Grove(chart if self.view else left, trees, colour)
        counts = [f"{count:,}" for count in range(1, len(trees) + 1)]
        self.counter = readout.Readout(page, strip, {"trees in the forest": counts})
        if self.view:
            self.regions = [Regions(self.view, tree) for tree in lone_trees]
            self.first_regions, self.map = Regions(self.view, trees[0]), ForestMap(self.view, trees)
        self.ballot = self._ballot(page)
        self._lay_out_errors(page, chart, strip)

    def _ballot(self, page: Page) -> Ballot:
        scene, answers = self.scene, self.scene.poll[1]
        favourites = (
            answers.argmax(axis=1) if scene.dataset.classes else np.zeros(len(answers), dtype=np.intp)
        )
        if scene.dataset.classes:
            title = f"a tree’s share for {scene.words.target_value(scene.polled_class)}"
            axis, answers = Axis(title, -0.08, 1.08, "percent"), answers[:, scene.polled_class]
        else:
            axis = replace(
                Axis.of(scene.dataset.target, answers),
                title=f"a tree’s prediction of {scene.words.target_name}",
            )
        return Ballot(page, self.right, axis, answers, favourites, f"average {scene.average_vote}")

    def _lay_out_errors(self, page: Page, chart: Box, strip: Box) -> None:
        scene, error = self.scene, self.scene.error
        self.errors = [member.oob_error for member in scene.members if member.oob_error is not None]
        if scene.single_error is None:
            return
        counts = range(scene.trees - len(self.errors) + 1, scene.trees + 1)
        series = [
            Series("the forest", self.errors, held_out_colour(page.theme, scene.dataset), held_out=True),
            Series("its trees, alone", [scene.single_error] * len(counts), page.theme.quiet, dashed=True),
        ]
        axis, title = counting_axis("trees", 1, scene.trees), f"out-of-bag {error.name}"
        self.curves = ErrorCurves(page, chart, axis, counts, title, series, error.is_rate)
        figures = {"trees": list(map(str, counts))} | {
            each.name: list(map(error, each.errors)) for each in series
        }
        self.readout = readout.Readout(page, strip, figures, {each.name: each.colour for each in series})

    def paint(self, pen: Pen, now: Moment) -> None:
        count = 1 + (self.scene.trees - 1) * now.progress("average") ** 2.2
        self._data(pen, now, count)
        which, visible = _resample_shown(now)
        self.diagrams[which].draw(pen.fade(visible))
        self._draw_counts(pen.fade(now.during("bootstrap")), now.eased("bootstrap"))
        self._features(pen.fade(now.during("features")), now)
        growing = pen.fade(now.during("average"))
        self.counter.draw(growing, int(count) - 1)
        if self.examples:
            self.examples[min(int(now.progress("average") * _EXAMPLES), int(count) - 1, _EXAMPLES - 1)].draw(
                growing
            )
        self.grove.draw(growing if self.view else pen.fade(now.shown("average")), count)
        voting = pen.fade(now.during("vote"))
        self.ballot.draw(voting, now.progress("vote", 0.1, 0.8), now.progress("vote", 0.8, 1))
        if self.errors and (scoring := pen.fade(now.shown("out-of-bag"))):
            self.curves.draw(scoring, reached := (len(self.errors) - 1) * now.progress("out-of-bag"))
            self.readout.draw(scoring, int(reached))

    def _opened(self, now: Moment, node: Node) -> float:
        """The first tree's first splits one at a time, then the rest."""
        branches = self.scene.members[0].tree.branches[:_SPLITS_SHOWN]
        turns = now.progress("features") * (len(branches) + 0.6)
        if node not in branches:
            return between(turns - len(branches), 0, 0.6)
        return between(turns - branches.index(node), 0.45, 0.9)

    def _data(self, pen: Pen, now: Moment, count: float) -> None:
        if not self.view:
            self._rows(pen.fade(now.before("average")), now)
            return
        # The map cross-fades, so that one tree's regions can be seen turning into the next's.
        (turn, within), mapped = _resample_turn(now), pen.fade(_lone_trees_shown(now))
        self.regions[turn].draw(mapped.fade(within < 0.25))
        self.regions[turn + 1].draw(mapped.fade(between(within, 0, 0.25)))
        first, opened, averaged = (
            pen.fade(now.during("features")),
            partial(self._opened, now),
            pen.fade(now.shown("average")),
        )
        self.first_regions.draw(first, opened)
        self.map.draw_under(averaged, count, outlines=1 - 0.5 * now.changed("vote"))
        self._rows(pen, now)
        which, visible = _resample_shown(now)
        self.regions[which].draw_steps(pen.fade(visible))
        self.first_regions.draw_steps(first, opened)
        self.map.draw_over(averaged, count)
        point, answers = self.scene.poll
        level = self.scene.polled_class if self.scene.dataset.classes else answers.mean()
        x, y = self.view.plot.points(point[0], point[1] if self.view.is_map else level)[0]
        draw_new_point(pen.fade(now.during("vote")), x, y)

    def _rows(self, pen: Pen, now: Moment) -> None:
        self.rows.draw_axes(pen)
        if not now.reached("resample"):
            self.rows.draw_points(pen.fade(now.progress("one-tree", 0, 0.5)))
        elif now.before("bootstrap"):
            which, visible = _resample_shown(now)
            draw_resample(pen, self.rows, self.draws[which - 1], visible * bool(which), rings=0)
        else:
            dimming = min(now.progress("bootstrap", 0.4, 1), now.before("average"))
            rings = min(now.progress("bootstrap", 0, 0.5), now.before("features"))
            draw_resample(pen, self.rows, self.draws[0], dimming, rings)

    def _draw_counts(self, pen: Pen, grown: float) -> None:
        left_out, once, repeated = self.times_drawn.tolist()
        quiet = pen.theme.quiet
        bars = [
            Bar("drawn once", once, f"{once:,}", quiet),
            Bar("drawn twice or more (ringed)", repeated, f"{repeated:,}", pen.theme.text),
            Bar("left out (dim)", left_out, f"{left_out:,}", pen.theme.tint(quiet, 0.4)),
        ]
        box = self.right.inset(max(self.right.width - 760, 0) / 2, 0).rows(1, 440, 1.4)[1]
        stacked_bars(
            pen, card(pen, box, "A bootstrap draw", f"{len(self.scene.dataset):,} picks"), bars, grown
        )

    def _features(self, pen: Pen, now: Moment) -> None:
        if not pen:
            return
        member = self.scene.members[0]
        self.first.draw_outline(pen)
        self.first.draw(pen, partial(self._opened, now))
        if branches := member.tree.branches[:_SPLITS_SHOWN]:
            turn = min(int(now.progress("features") * (len(branches) + 0.6)), len(branches) - 1)
            self.first.light(pen, branches[turn])
            inner = card(pen, self.chip_card, f"Allowed at split {turn + 1}")
            chips(
                pen,
                inner,
                [feature.title for feature in self.scene.dataset.features],
                member.allowed[branches[turn].id],
            )
