"""What `grow` shows at each moment."""

from dataclasses import dataclass
from functools import partial

from splitviz.engine import Node
from splitviz.panels.plots.feature_curves import FeatureCurves
from splitviz.panels.trees.diagram import TreeDiagram
from splitviz.panels.trees.node_view import NodeView
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.story import Moment, between
from splitviz.text.messages import message
from splitviz.words.table import Words

from .feature_bars import FeatureBars
from .lesson import Lesson

_CURVES_HEIGHT, _CURVES_SHARE, _OVER_CURVES, _BARS_HEIGHT = 280, 0.35, 30, 250


@dataclass(frozen=True)
class Turn:
    """One node's search and split: the step each falls in, and the part of that step's motion."""

    node: Node
    search_step: str
    split_step: str
    search: tuple[float, float]
    split: tuple[float, float]


def _turn(number: int, node: Node, is_replayed: bool) -> Turn:
    name = "root" if number == 1 else f"node-{number}"
    if is_replayed:
        return Turn(node, name, name, search=(0, 0), split=(0.1, 1))
    if number <= 2:
        return Turn(node, f"{name}-scan", name, search=(0, 1), split=(0.25, 1))
    return Turn(node, name, name, search=(0, 0.55), split=(0.68, 1))


class Picture:
    def __init__(self, lesson: Lesson, words: Words, page: Page) -> None:
        self.lesson, self.tree = lesson, lesson.tree
        tree, is_replayed, is_mapped = lesson.tree, bool(lesson.dataset.model), lesson.dataset.fits_a_map
        self.turns = [
            _turn(number, node, is_replayed) for number, node in enumerate(lesson.first_branches, 1)
        ]
        self.turn_of = {turn.node.id: turn for turn in self.turns}

        left, right = page.body.columns(0.46, 0.54, gap=Space.GUTTER)
        data_box, tree_box, contest_box = left, right, right
        if not is_replayed and is_mapped:
            height = max(_CURVES_HEIGHT, _CURVES_SHARE * right.height)
            tree_box, contest_box = right.rows(1, height, gap=_OVER_CURVES)
        elif not is_replayed:
            data_box, contest_box = left.rows(1, _BARS_HEIGHT, gap=Space.L)
        self.view = NodeView(page, data_box, words, tree, lesson.first_branches)
        colour = self.view.scatter(tree.root).node_colour
        self.diagram = TreeDiagram(page, tree_box, tree, words, colour)
        self.whole = TreeDiagram(page, page.body, tree, words, colour, detailed=True)
        self.final = TreeDiagram(page, right, tree, words, colour, detailed=True)
        self.contests: dict[int, FeatureCurves | FeatureBars] = {}
        for node, rows in lesson.searched():
            if is_mapped and lesson.dataset.asks_only_thresholds:
                self.contests[node.id] = FeatureCurves(
                    page, contest_box, words, node, list(lesson.searches(rows))
                )
            else:
                self.contests[node.id] = FeatureBars(contest_box, words, node, lesson.searches(rows))

    def paint(self, pen: Pen, now: Moment) -> None:
        self._growing(pen.fade(now.before("tree")), now)
        self.whole.draw(pen.fade(now.during("tree")))
        if (regions := self.view.regions) and (pen := pen.fade(now.shown("regions"))):
            regions.draw_guides(pen)
            regions.draw_all(pen)
            regions.draw_tags(pen.fade(now.progress("regions", 0, 0.6)))
            self.final.draw(pen)

    def _opened(self, now: Moment, node: Node) -> float:
        if turn := self.turn_of.get(node.id):
            return now.progress(turn.split_step, *turn.split)
        level = node.depth - self.lesson.later_branches[0].depth
        return between(now.progress("deeper") * self.lesson.later_levels, level, level + 1)

    def _growing(self, pen: Pen, now: Moment) -> None:
        if not pen:
            return
        root, begun = self.tree.root, [turn for turn in self.turns if now.reached(turn.search_step)]
        focus = [root, root, *(turn.node for turn in begun)]
        moved = now.changed(begun[-1].search_step) if begun else 1.0
        if self.lesson.later_branches and now.reached("deeper"):
            focus, moved = [*focus, root], now.changed("deeper")
        before, after = focus[-2:]
        opened = partial(self._opened, now)
        if begun:
            self.view.draw(pen, opened, before, after, moved)
        else:
            self.view.draw_start(pen, now.progress("data"), opened)
        self.diagram.draw_outline(pen.fade(now.progress("data", 0.6, 1)))
        self.diagram.draw(pen.fade(now.progress("data", 0.4, 0.8)), opened)
        if len(begun) > 1:
            self.diagram.light(pen.fade(1 - moved), before)
        if begun and after is begun[-1].node:
            self.diagram.light(pen.fade(moved), after)
        self._name_parts(pen, now)
        for turn in begun[-2:]:
            self._contest(pen, now, turn)

    def _contest(self, pen: Pen, now: Moment, turn: Turn) -> None:
        if contest := self.contests.get(turn.node.id):
            pen = pen.fade(min(now.shown(turn.search_step), now.through(turn.split_step)))
            swept = now.progress(turn.search_step, *turn.search)
            contest.draw(pen, swept, now.progress(turn.split_step, turn.split[0] - 0.12, turn.split[0]))
            if isinstance(contest, FeatureCurves) and (regions := self.view.regions):
                for region in regions.boxes(turn.node):
                    contest.draw_sweep(pen, regions.view, region, swept)

    def _name_parts(self, pen: Pen, now: Moment) -> None:
        """Point at the root, a leaf and an internal node as the captions first name them."""
        first, *later = self.turns
        self.diagram.name(
            pen.fade(min(now.progress("data", 0.8, 1), now.before(first.split_step))),
            first.node,
            message("root"),
        )
        if not later:
            return
        second = later[0]
        naming = first.split_step if second.search_step == second.split_step else second.search_step
        appeared = now.progress(naming, 0.9, 1) if naming == first.split_step else now.shown(naming)
        self.diagram.name(pen.fade(min(appeared, now.through(naming))), second.node, message("leaf"))
        grown = now.progress(second.split_step, 0.6, 0.8)
        self.diagram.name(
            pen.fade(min(grown, now.through(second.split_step))), second.node, message("internal node")
        )
