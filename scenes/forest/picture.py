"""What the `forest` lesson shows at each moment."""

from collections.abc import Sequence
from functools import partial

from splitviz.engine import Node
from splitviz.panels.cards.bars import Bar, stacked_bars
from splitviz.panels.cards.card import card
from splitviz.panels.cards.readout import Readout, over_a_readout
from splitviz.panels.plots.error_curves import ErrorCurves, Series, counting_axis, error_axis
from splitviz.panels.plots.scatter import draw_new_point, held_out_colour, whole_scatter
from splitviz.panels.trees.diagram import TreeDiagram
from splitviz.panels.trees.grove import Grove
from splitviz.panels.trees.region_map import RegionMap
from splitviz.panels.trees.skeleton import plain_colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.story import Moment, between
from splitviz.text.messages import message, plural
from splitviz.text.numbers import whole
from splitviz.words.common import TREES
from splitviz.words.errors import ErrorWords

from .ballot import Ballot
from .chips import FEW_CHIPS, chips
from .forest_map import ForestMap
from .lesson import RESAMPLES, Lesson
from .resample import RowGrid, draw_resample
from .terms import Terms

_SPLITS_SHOWN, _EXAMPLES = 3, 4
_NARROWEST_RIGHT, _ONE_ROW_OF_CHIPS, _ROWS_OF_CHIPS = 700, 150, 190
_DRAW_WIDTH, _DRAW_HEIGHT, _LEFT_OUT_TINT = 760, 440, 0.4
_GROWING_THE_REST = 0.6  # of the time that each of the first splits takes


def _lone_trees_shown(now: Moment) -> float:
    return min(now.progress("one-tree", 0.3, 1), now.before("bootstrap"))


def _resample_turn(now: Moment) -> tuple[int, float]:
    """Which resample is under way, and how far."""
    turn = min(int(turns := now.progress("resample") * RESAMPLES), RESAMPLES - 1)
    return turn, turns - turn


def _resample_shown(now: Moment) -> tuple[int, float]:
    """The lone tree on show (0 has all the rows) and its opacity: each fades out before the next comes."""
    turn, within = _resample_turn(now)
    if within < 0.1:
        return turn, (1 - between(within, 0, 0.1)) * _lone_trees_shown(now)
    return turn + 1, between(within, 0.1, 0.25) * _lone_trees_shown(now)


class Picture:
    def __init__(self, lesson: Lesson, terms: Terms, page: Page) -> None:
        self.lesson, words, trees = lesson, terms.words, lesson.trees
        left, self.right = page.body.columns(1, max(page.body.width / 2, _NARROWEST_RIGHT), gap=Space.GUTTER)
        chart, strip = over_a_readout(self.right)
        chip_height = _ONE_ROW_OF_CHIPS if len(lesson.dataset.features) <= FEW_CHIPS else _ROWS_OF_CHIPS
        upper, self.chip_card = self.right.trim(bottom=Space.S).rows(1, chip_height, gap=Space.L)
        self.view = whole_scatter(page, left, words) if lesson.dataset.fits_a_map else None
        self.rows = self.view or RowGrid(page, left, lesson.dataset)
        self.draws = [lesson.draws(index)[self.rows.rows] for index in range(RESAMPLES)]

        colour = self.view.node_colour if self.view else partial(plain_colour, page.theme)
        diagram = partial(TreeDiagram, page, words=words, colour=colour)
        lone_trees = [lesson.single_tree, *lesson.resampled]
        self.diagrams = [diagram(self.right, tree) for tree in lone_trees]
        self.first, self.first_splits = diagram(upper, trees[0]), trees[0].branches[:_SPLITS_SHOWN]
        self.examples = [] if self.view else [diagram(chart, tree) for tree in trees[:_EXAMPLES]]
        self.grove = Grove(chart if self.view else left, trees, colour)
        sizes = [whole(size) for size in range(1, lesson.size + 1)]
        self.counter = Readout(page, strip, {message("trees in the forest"): sizes})
        if self.view:
            self.regions = [RegionMap(self.view, tree) for tree in lone_trees]
            self.first_regions, self.map = RegionMap(self.view, trees[0]), ForestMap(self.view, trees)
        self.ballot = Ballot(page, self.right, lesson, terms)
        self.errors = [member.oob_error for member in lesson.members if member.oob_error is not None]
        if lesson.single_error is not None:
            self._lay_out_errors(page, chart, strip, terms.error, lesson.single_error)

    def _lay_out_errors(self, page: Page, chart: Box, strip: Box, error: ErrorWords, single: float) -> None:
        lesson = self.lesson
        sizes = range(lesson.size - len(self.errors) + 1, lesson.size + 1)
        series = [
            Series(
                message("the forest"), self.errors, held_out_colour(page.theme, lesson.dataset), held_out=True
            ),
            Series(message("its trees, alone"), [single] * len(sizes), page.theme.quiet, dashed=True),
        ]
        up = error_axis(message("out-of-bag {error}", error=error.name), series, error.is_rate)
        self.curves = ErrorCurves(page, chart, counting_axis(TREES, 1, lesson.size), sizes, up, series)
        figures: dict[str, Sequence[str]] = {
            TREES: [whole(size) for size in sizes],
            **{each.name: [error(value) for value in each.errors] for each in series},
        }
        self.readout = Readout(page, strip, figures, {each.name: each.colour for each in series})

    def paint(self, pen: Pen, now: Moment) -> None:
        count = 1 + (self.lesson.size - 1) * now.progress("average") ** 2.2
        self._data(pen, now, count)
        which, visible = _resample_shown(now)
        self.diagrams[which].draw(pen.fade(visible))
        self._draw_counts(pen.fade(now.during("bootstrap")), now.eased("bootstrap"))
        self._features(pen.fade(now.during("features")), now)
        growing = pen.fade(now.during("average"))
        self.counter.draw(growing, int(count) - 1)
        if self.examples:
            example = min(int(now.progress("average") * _EXAMPLES), int(count) - 1, _EXAMPLES - 1)
            self.examples[example].draw(growing)
        self.grove.draw(growing if self.view else pen.fade(now.shown("average")), count)
        voting = pen.fade(now.during("vote"))
        self.ballot.draw(voting, now.progress("vote", 0.1, 0.8), now.progress("vote", 0.8, 1))
        if self.errors and (scoring := pen.fade(now.shown("out-of-bag"))):
            self.curves.draw(scoring, reached := (len(self.errors) - 1) * now.progress("out-of-bag"))
            self.readout.draw(scoring, int(reached))

    def _turns(self, now: Moment) -> float:
        """The first tree's first splits open one at a time, then the rest."""
        return now.progress("features") * (len(self.first_splits) + _GROWING_THE_REST)

    def _opened(self, now: Moment, node: Node) -> float:
        if node in self.first_splits:
            return between(self._turns(now) - self.first_splits.index(node), 0.45, 0.9)
        return between(self._turns(now) - len(self.first_splits), 0, _GROWING_THE_REST)

    def _data(self, pen: Pen, now: Moment, count: float) -> None:
        if not self.view:
            self._rows(pen.fade(now.before("average")), now)
            return
        # The map cross-fades, so that one tree's regions can be seen turning into the next's.
        (turn, within), mapped = _resample_turn(now), pen.fade(_lone_trees_shown(now))
        if within < 0.25:
            self.regions[turn].draw(mapped)
        self.regions[turn + 1].draw(mapped.fade(between(within, 0, 0.25)))
        first, averaged = pen.fade(now.during("features")), pen.fade(now.shown("average"))
        opened = partial(self._opened, now)
        self.first_regions.draw(first, opened)
        self.map.draw_under(averaged, count, outlines=1 - 0.5 * now.changed("vote"))
        self._rows(pen, now)
        which, visible = _resample_shown(now)
        self.regions[which].draw_steps(pen.fade(visible))
        self.first_regions.draw_steps(first, opened)
        self.map.draw_over(averaged, count)
        x, y = self.view.spot_of(self.lesson.poll[0], self.lesson.prediction)
        draw_new_point(pen.fade(now.during("vote")), x, y)

    def _rows(self, pen: Pen, now: Moment) -> None:
        self.rows.draw_axes(pen)
        if not now.reached("resample"):
            self.rows.draw_points(pen.fade(now.progress("one-tree", 0, 0.5)))
        elif now.before("bootstrap"):
            which, visible = _resample_shown(now)
            draw_resample(pen, self.rows, self.draws[which - 1], visible if which else 0, rings=0)
        else:
            dimming = min(now.progress("bootstrap", 0.4, 1), now.before("average"))
            rings = min(now.progress("bootstrap", 0, 0.5), now.before("features"))
            draw_resample(pen, self.rows, self.draws[0], dimming, rings)

    def _draw_counts(self, pen: Pen, grown: float) -> None:
        (left_out, once, repeated), theme = self.lesson.first_draw, pen.theme
        bars = [
            Bar(message("drawn once"), once, whole(once), theme.quiet),
            Bar(message("drawn twice or more (ringed)"), repeated, whole(repeated), theme.text),
            Bar(
                message("left out (dim)"), left_out, whole(left_out), theme.tint(theme.quiet, _LEFT_OUT_TINT)
            ),
        ]
        box = self.right.inset(max(self.right.width - _DRAW_WIDTH, 0) / 2, 0).rows(1, _DRAW_HEIGHT, 1.4)[1]
        picks = plural("{n} pick", "{n} picks", len(self.lesson.dataset))
        stacked_bars(pen, card(pen, box, message("A bootstrap draw"), picks), bars, grown)

    def _features(self, pen: Pen, now: Moment) -> None:
        if not pen:
            return
        self.first.draw_outline(pen)
        self.first.draw(pen, partial(self._opened, now))
        if self.first_splits:
            turn = min(int(self._turns(now)), len(self.first_splits) - 1)
            node, names = self.first_splits[turn], [feature.label for feature in self.lesson.dataset.features]
            self.first.light(pen, node)
            inner = card(pen, self.chip_card, message("Allowed at split {number}", number=whole(turn + 1)))
            chips(pen, inner, names, self.lesson.members[0].allowed[node.id])
