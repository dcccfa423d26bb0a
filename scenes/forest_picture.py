"""What the `forest` lesson shows at each moment."""

from dataclasses import replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING

import numpy as np

from splitviz.engine import Node
from splitviz.engine.arrays import Floats
from splitviz.engine.forest import votes
from splitviz.panels import readout
from splitviz.panels.axis import Axis
from splitviz.panels.ballot import Ballot
from splitviz.panels.bars import Bar, stacked_bars
from splitviz.panels.cards import card
from splitviz.panels.chips import chips
from splitviz.panels.error_curves import ErrorCurves, Series, counting_axis
from splitviz.panels.field import Field
from splitviz.panels.fit_view import has_map, plain_colour, whole_scatter
from splitviz.panels.grove import Grove
from splitviz.panels.regions import Regions
from splitviz.panels.resample import RowGrid, draw_resample
from splitviz.panels.scatter import draw_new_point, held_out_colour
from splitviz.panels.tree_diagram import TreeDiagram
from splitviz.stage.pen import Page, Pen
from splitviz.story import Moment, between
from splitviz.story.shorten import short

if TYPE_CHECKING:
    from .forest import Forest

RESAMPLES = 3
_SPLITS_SHOWN, _FAINT_TREES = 3, 30


class Picture:
    def __init__(self, scene: "Forest", page: Page) -> None:
        self.scene, words, members = scene, scene.words, scene.members
        left, self.right = page.body.columns(1, max(0.5 * page.body.width, 700), gap=44)
        self.view = whole_scatter(page, left, words) if has_map(words) else None
        self.rows = self.view or RowGrid(page, left, scene.dataset)
        colour = self.view.node_colour if self.view else partial(plain_colour, page.theme)
        self.is_curve = len(scene.dataset.features) == 1 and not scene.dataset.classes
        lone_trees = [scene.tree, *scene.resampled]
        self.draws = [scene.draws(index)[self.rows.rows] for index in range(RESAMPLES)]
        self.kinds = np.bincount(np.minimum(scene.draws(0), 2), minlength=3)
        self.diagrams = [
            TreeDiagram(page, self.right, tree, words, colour, detailed=False) for tree in lone_trees
        ]
        upper, self.chip_card = self.right.trim(bottom=8).rows(
            1, 150 if len(scene.dataset.features) <= 3 else 190, gap=16
        )
        self.first = TreeDiagram(page, upper, members[0].tree, words, colour, detailed=False)
        chart, strip = self.right.trim(bottom=8).rows(1, readout.HEIGHT, gap=16)
        self.grove = Grove(chart if self.view else left, [member.tree for member in members], colour)
        self.latest = lru_cache(4)(
            lambda index: TreeDiagram(page, chart, members[index].tree, words, colour, detailed=False)
        )
        counts = [f"{count:,}" for count in range(1, len(members) + 1)]
        self.counter = readout.Readout(page, strip, {"trees in the forest": counts})
        if self.view:
            self.regions = [Regions(self.view, tree) for tree in (*lone_trees, members[0].tree)]
            self.outlines = [Regions(self.view, member.tree).outline() for member in members[:_FAINT_TREES]]
            self.field = Field(self.view)
            self.averages: list[Floats] = []
            total = np.zeros(())
            for count, member in enumerate(members, 1):
                total = total + votes(member.tree, self.field.grid)
                self.averages.append(
                    (total / count).astype(np.float32) if scene.dataset.classes else total / count
                )
        self.ballot = self._ballot(page)
        self._lay_out_errors(page, counts)

    def _ballot(self, page: Page) -> Ballot:
        scene, answers = self.scene, self.scene.poll[1]
        favourites = (
            answers.argmax(axis=1) if scene.dataset.classes else np.zeros(len(answers), dtype=np.intp)
        )
        if scene.dataset.classes:
            title = f"a tree’s share for {short(scene.words.class_name(scene.polled_class))}"
            axis, answers = Axis(title, -0.08, 1.08, "percent"), answers[:, scene.polled_class]
        else:
            axis = replace(
                Axis.of(scene.dataset.target, answers),
                title=f"a tree’s prediction of {scene.words.target_name}",
            )
        return Ballot(page, self.right, axis, answers, favourites, f"average {scene.average_vote}")

    def _lay_out_errors(self, page: Page, counts: list[str]) -> None:
        scene, (chart, strip) = self.scene, self.right.trim(bottom=8).rows(1, readout.HEIGHT, gap=16)
        known = {
            count: member.oob_error
            for count, member in enumerate(scene.members, 1)
            if member.oob_error is not None
        }
        self.curves = self.readout = None
        if known and scene.single_error is not None:
            series = [
                Series(
                    "the forest",
                    list(known.values()),
                    held_out_colour(page.theme, scene.dataset),
                    held_out=True,
                ),
                Series("its trees, alone", [scene.single_error] * len(known), page.theme.quiet, dashed=True),
            ]
            axis, title = counting_axis("trees", 1, scene.trees), f"out-of-bag {scene.error.name}"
            self.curves = ErrorCurves(page, chart, axis, list(known), title, series, scene.error.is_rate)
            figures = {
                "trees": counts[-len(known) :],
                "the forest": [scene.error(value) for value in known.values()],
            }
            figures["trees alone"] = [scene.error(scene.single_error)] * len(known)
            self.readout = readout.Readout(page, strip, figures, {"the forest": series[0].colour})
        self.last_error = len(known) - 1

    def paint(self, pen: Pen, now: Moment) -> None:
        # Each resample fades out the tree before it, fades in its own, and rests.
        turn, within = divmod(min(now.progress("resample") * RESAMPLES, RESAMPLES - 1e-9), 1)
        which, visible = (
            (int(turn), 1 - between(within, 0, 0.1))
            if within < 0.1
            else (int(turn) + 1, between(within, 0.1, 0.25))
        )
        lone = pen.fade(min(now.progress("one-tree", 0.3, 1), now.before("bootstrap")) * visible)
        count = 1 + (self.scene.trees - 1) * now.progress("average") ** 2.2
        self._left(pen, now, lone, which, (int(turn), between(within, 0, 0.25)), count)
        self.diagrams[which].draw(lone)
        self._draw_counts(pen.fade(now.during("bootstrap")), now.eased("bootstrap"))
        self._features(pen.fade(now.during("features")), now)
        if growing := pen.fade(now.during("average")):
            self.counter.draw(growing, int(count) - 1)
            if not self.view:
                self.latest(min(int(now.progress("average") * 4), int(count) - 1)).draw(growing)
        self.grove.draw(pen.fade(now.during("average") if self.view else now.shown("average")), count)
        self.ballot.draw(
            pen.fade(now.during("vote")), now.progress("vote", 0.1, 0.8), now.progress("vote", 0.8, 1)
        )
        if self.curves and self.readout and (scoring := pen.fade(now.shown("out-of-bag"))):
            self.curves.draw(scoring, reached := self.last_error * now.progress("out-of-bag"))
            self.readout.draw(scoring, int(reached))

    def _opened(self, now: Moment, node: Node) -> float:
        """The first tree's first splits one at a time, then the rest."""
        branches = self.scene.members[0].tree.branches[:_SPLITS_SHOWN]
        turn = branches.index(node) if node in branches else len(branches)
        return between(
            now.progress("features") * (len(branches) + 0.6),
            turn + (0.45 if node in branches else 0),
            turn + (0.9 if node in branches else 0.6),
        )

    def _left(
        self, pen: Pen, now: Moment, lone: Pen, which: int, changing: tuple[int, float], count: float
    ) -> None:
        turn, arrived = changing
        if self.view:
            # The map cross-fades, so that one tree's regions can be seen turning into the next's.
            mapped = pen.fade(min(now.progress("one-tree", 0.3, 1), now.before("bootstrap")))
            self.regions[turn].draw(mapped.fade(arrived < 1))
            self.regions[turn + 1].draw(mapped.fade(arrived))
            self.regions[-1].draw(pen.fade(now.during("features")), partial(self._opened, now))
            self._pile(pen.fade(now.shown("average") * (not self.is_curve)), now, count)
        elif not (pen := pen.fade(now.before("average"))):
            return
        self.rows.draw_axes(pen)
        if not now.reached("resample"):
            self.rows.draw_points(pen.fade(now.progress("one-tree", 0, 0.5)))
        elif now.before("bootstrap"):
            draw_resample(pen, self.rows, self.draws[which - 1], lone.alpha * bool(which), rings=0)
        else:
            dimming = min(now.progress("bootstrap", 0.4, 1), now.before("average"))
            draw_resample(
                pen,
                self.rows,
                self.draws[0],
                dimming,
                rings=min(now.progress("bootstrap", 0, 0.5), now.before("features")),
            )
        if self.view:
            self.regions[which].draw_steps(lone)
            self.regions[-1].draw_steps(pen.fade(now.during("features")), partial(self._opened, now))
            self._pile(pen.fade(now.shown("average") * self.is_curve), now, count)
            point, answers = self.scene.poll
            height = (
                point[1]
                if self.view.is_map
                else self.scene.polled_class
                if answers.ndim == 2
                else answers.mean()
            )
            draw_new_point(
                pen.fade(now.during("vote")), self.view.plot.x_at(point[0]), self.view.plot.y_at(height)
            )

    def _pile(self, pen: Pen, now: Moment, count: float) -> None:
        """Faint single trees, under a curve or over a wash."""
        if not pen:
            return
        is_curve = self.is_curve
        whole = min(int(count), len(self.averages) - 1)
        average = (
            self.averages[whole - 1] + (self.averages[whole] - self.averages[whole - 1]) * (count - whole)
            if whole
            else self.averages[0]
        )
        self.field.draw(pen.fade(not is_curve), average)
        faintness = np.interp(count, [1, 10], [0.6, 0.2 if is_curve else 0.13]) * (
            1 if is_curve else 1 - 0.5 * now.changed("vote")
        )
        for index, outline in enumerate(self.outlines):
            pen.fade(round(float(faintness), 2) * between(count, index, index + 1)).line(
                outline, pen.theme.quiet if is_curve else pen.theme.text, 2, role="member"
            )
        self.field.draw(pen.fade(is_curve), average)

    def _draw_counts(self, pen: Pen, grown: float) -> None:
        left_out, once, repeated = self.kinds.tolist()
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
