"""What `surface` shows at each moment."""

from splitviz.panels.cards.readout import Readout, over_a_readout
from splitviz.panels.plots.scatter import Scatter
from splitviz.panels.plots.table_axes import feature_axis
from splitviz.panels.trees.region_map import RegionMap
from splitviz.panels.trees.skeleton import to_depth
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.story import Moment, arrived_at, lerp
from splitviz.text.numbers import Digits, whole
from splitviz.words.common import DEPTH, LEAVES, at_depth
from splitviz.words.table import Words

from .lesson import Lesson
from .terms import ARRIVED, RISEN
from .terraces import Terraces

_GUTTER, _OVER_READOUT = 36, 14
_SIDE, _TALLEST_SIDE = 290, 620  # of the figures beside the map, in an upright frame


def first_in_pieces(lesson: Lesson) -> int | None:
    """The first depth at which some answer takes two stretches of an axis, as a subset or a gap can."""
    axes = [feature_axis(lesson.dataset, feature) for feature in (0, 1)]
    depths = (
        node.depth + 1
        for node in lesson.tree.branches
        if node.split and len(axes[node.split.feature].stretches(node.split.question)) > 2
    )
    return min(depths, default=None)


class Picture:
    def __init__(self, lesson: Lesson, words: Words, digits: Digits, page: Page) -> None:
        self.lesson, self.track = lesson, page.body.inset(Space.GUTTER, 0)
        left, right = page.panels(0.42, 0.58, heights=(0.44, 0.56), gap=_GUTTER)
        figures = {
            DEPTH: [whole(level.depth) for level in lesson.levels],
            LEAVES: [whole(level.leaves) for level in lesson.levels],
            words.impurity_name: [digits(level.impurity) for level in lesson.levels],
        }
        if page.is_upright:
            flat, side = left.trim(top=Space.L).columns(1, _SIDE)
            cards = side.inset(0, max(side.height - _TALLEST_SIDE, 0) / 2).equal_rows(len(figures), Space.L)
            self.readouts = [
                Readout(page, box, {name: figures[name]}) for name, box in zip(figures, cards, strict=True)
            ]
        else:
            flat, strip = over_a_readout(left, _OVER_READOUT)
            self.readouts = [Readout(page, strip, figures)]
        self.regions = RegionMap(Scatter(page, flat, words, [0, 1]), lesson.tree)
        self.terraces = Terraces(page, right, self.regions)

    def paint(self, pen: Pen, now: Moment) -> None:
        lesson, view, steps = self.lesson, self.regions.view, now.timeline.steps
        depth = sum(now.progress(f"depth-{level.depth}") for level in lesson.first_levels)
        if lesson.later_levels:
            depth += now.progress("deeper") * len(lesson.later_levels)
        opened, arrived, risen = (
            to_depth(depth),
            now.progress("data", 0, ARRIVED),
            now.eased("depth-0", 0, RISEN),
        )
        self.regions.draw(pen.fade(risen), opened)
        view.draw_axes(pen)
        view.draw_arriving(pen, arrived)
        # The camera turns whenever anything moves.
        turned = sum(step.motion * now.eased(step.name) for step in steps) / sum(
            step.motion for step in steps
        )
        self.terraces.draw(pen, turned, opened, risen, arrived)
        measured, level = pen.fade(now.progress("depth-0", RISEN, 1)), arrived_at(depth)
        for readout in self.readouts:
            readout.draw(measured, level)
        x = lerp(self.track.left, self.track.right, depth / (len(lesson.levels) - 1))
        measured.handle(x, self.track.bottom, at_depth(level), depth - level)
