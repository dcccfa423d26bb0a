"""What the `grow` lesson shows at each moment."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from splitviz.engine import Node
from splitviz.panels.contest import CurveContest, ListContest
from splitviz.panels.node_view import NodeView
from splitviz.panels.tree_diagram import TreeDiagram
from splitviz.stage.pen import Page, Pen
from splitviz.story import Moment, between

if TYPE_CHECKING:
    from .grow import Grow

_CONTEST_HEIGHT = 280


@dataclass(frozen=True)
class Turn:
    """One node's search and split: the step each falls in, and the part of that step's motion."""

    node: Node
    search_step: str
    split_step: str
    search: tuple[float, float]
    split: tuple[float, float]


class Picture:
    def __init__(self, scene: "Grow", page: Page) -> None:
        self.scene, self.tree, self.turns = scene, scene.tree, scene.turns
        tree, words = scene.tree, scene.words
        left, right = page.body.columns(0.46, 0.54, gap=44)
        data_box, tree_box, contest_box = left, right, right
        has_map = len(scene.dataset.features) <= 2
        if not scene.dataset.model and has_map:
            tree_box, contest_box = right.rows(1, max(_CONTEST_HEIGHT, 0.35 * right.height), gap=30)
        elif not scene.dataset.model:
            data_box, contest_box = left.rows(1, _CONTEST_HEIGHT - 30, gap=16)
        self.view = NodeView(page, data_box, words, tree, [turn.node for turn in self.turns])
        colour = self.view.scatter(tree.root).node_colour
        self.diagram = TreeDiagram(page, tree_box, tree, words, colour, detailed=False)
        self.whole = TreeDiagram(page, page.body, tree, words, colour, tags=True)
        self.final = TreeDiagram(page, right, tree, words, colour, tags=True)
        self.rest = tree.branches[len(self.turns) :]
        self.turn_of = {turn.node.id: turn for turn in self.turns}

        self.contests: dict[int, CurveContest | ListContest] = {}
        searched = tree.keeping(lambda node: node.id in self.turn_of)
        for node, rows in () if scene.dataset.model else searched.route(scene.dataset.x):
            if split := node.split:
                x, y = scene.dataset.x, scene.dataset.y[rows]
                scans = (scene.growth.scan(x[rows, feature], y) for feature in range(x.shape[1]))
                if has_map:
                    self.contests[node.id] = CurveContest(
                        page, contest_box, words, list(scans), node.group.impurity, split.feature
                    )
                else:
                    bests = {feature: scan.best_score for feature, scan in enumerate(scans) if scan}
                    self.contests[node.id] = ListContest(
                        contest_box, words, bests, node.group.impurity, split.feature
                    )

    def paint(self, pen: Pen, now: Moment) -> None:
        self._growing(pen.fade(now.before("tree")), now)
        self.whole.draw(pen.fade(now.during("tree")))
        if (regions := self.view.regions) and (pen := pen.fade(now.shown("regions"))):
            regions.draw_cuts(pen.fade(not regions.view.is_map and len(self.tree.leaves) <= 16))
            regions.draw_all(pen)
            regions.draw_tags(pen.fade(now.progress("regions", 0, 0.6)))
            self.final.draw(pen)

    def _opened(self, now: Moment, node: Node) -> float:
        if turn := self.turn_of.get(node.id):
            return now.progress(turn.split_step, *turn.split)
        level = node.depth - self.rest[0].depth
        return between(now.progress("deeper") * (self.tree.depth - self.rest[0].depth), level, level + 1)

    def _growing(self, pen: Pen, now: Moment) -> None:
        if not pen:
            return
        root, begun = self.tree.root, [turn for turn in self.turns if now.reached(turn.search_step)]
        focus = [root, root, *(turn.node for turn in begun)]
        moved = now.changed(begun[-1].search_step) if begun else 1.0
        if self.rest and now.reached("deeper"):
            focus, moved = [*focus, root], now.changed("deeper")
        before, after = focus[-2:]

        def opened(node: Node) -> float:
            return self._opened(now, node)

        if begun:
            self.view.draw(pen, opened, before, after, moved)
        else:
            self.view.draw_start(pen, now.progress("data"), opened)
        self.diagram.draw_outline(pen.fade(now.progress("data", 0.6, 1)))
        self.diagram.draw(pen.fade(now.progress("data", 0.4, 0.8)), opened)
        if begun:
            self.diagram.light(pen.fade((1 - moved) * (len(begun) > 1)), before)
            self.diagram.light(pen.fade(moved * (after is begun[-1].node)), after)
        self._name_parts(pen, now)
        for turn in begun[-2:]:
            self._contest(pen, now, turn)

    def _contest(self, pen: Pen, now: Moment, turn: Turn) -> None:
        if contest := self.contests.get(turn.node.id):
            pen = pen.fade(min(now.shown(turn.search_step), now.through(turn.split_step)))
            swept = now.progress(turn.search_step, *turn.search)
            contest.draw(pen, swept, now.progress(turn.split_step, turn.split[0] - 0.12, turn.split[0]))
            if isinstance(contest, CurveContest) and (regions := self.view.regions):
                contest.draw_sweep(pen, regions.view, regions.boxes[turn.node.id], swept)

    def _name_parts(self, pen: Pen, now: Moment) -> None:
        """Point at the root, a leaf and an internal node as the captions first name them."""
        first, *later = self.turns
        self.diagram.name(
            pen.fade(min(now.progress("data", 0.8, 1), now.before(first.split_step))), first.node, "root"
        )
        if not later:
            return
        second = later[0]
        naming = first.split_step if second.search_step == second.split_step else second.search_step
        appeared = now.progress(naming, 0.9, 1) if naming == first.split_step else now.shown(naming)
        self.diagram.name(pen.fade(min(appeared, now.through(naming))), second.node, "leaf")
        grown = now.progress(second.split_step, 0.6, 0.8)
        self.diagram.name(pen.fade(min(grown, now.through(second.split_step))), second.node, "internal node")
