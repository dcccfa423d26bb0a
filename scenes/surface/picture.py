"""What `surface` shows at each moment."""

from splitviz.panels.cards.readout import Readout, over_a_readout
from splitviz.panels.plots.scatter import Scatter, feature_axis
from splitviz.panels.trees.region_map import RegionMap
from splitviz.panels.trees.skeleton import to_depth
from splitviz.stage.pen import Page, Pen
from splitviz.story import Moment, arrived_at
from splitviz.text.numbers import Digits, whole
from splitviz.words.common import DEPTH, LEAVES
from splitviz.words.table import Words

from .lesson import Lesson
from .terraces import Terraces

_GUTTER, _OVER_READOUT = 36, 14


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
        self.lesson = lesson
        left, right = page.body.columns(0.42, 0.58, gap=_GUTTER)
        flat, strip = over_a_readout(left, _OVER_READOUT)
        self.regions = RegionMap(Scatter(page, flat, words, [0, 1]), lesson.tree)
        self.terraces = Terraces(page, right, self.regions)
        figures = {
            DEPTH: [whole(level.depth) for level in lesson.levels],
            LEAVES: [whole(level.leaves) for level in lesson.levels],
            words.impurity_name: [digits(level.impurity) for level in lesson.levels],
        }
        self.readout = Readout(page, strip, figures)

    def paint(self, pen: Pen, now: Moment) -> None:
        lesson, view, steps = self.lesson, self.regions.view, now.timeline.steps
        depth = sum(now.progress(f"depth-{level.depth}") for level in lesson.first_levels)
        if lesson.later_levels:
            depth += now.progress("deeper") * len(lesson.later_levels)
        opened, arrived, risen = to_depth(depth), now.progress("data", 0, 0.4), now.eased("depth-0", 0, 0.8)
        self.regions.draw(pen.fade(risen), opened)
        view.draw_axes(pen)
        view.draw_arriving(pen, arrived)
        # The camera turns whenever anything moves.
        turned = sum(step.motion * now.eased(step.name) for step in steps) / sum(
            step.motion for step in steps
        )
        self.terraces.draw(pen, turned, opened, risen, arrived)
        self.readout.draw(pen.fade(now.progress("depth-0", 0.8, 1)), arrived_at(depth))
