"""A fitted model's start and first trees in words, with the rows supplied counted at each node."""

from copy import copy

from splitviz.engine import Group, Node, Tree
from splitviz.panels.plots.row_dots import RowDots
from splitviz.panels.trees.diagram import TreeDiagram
from splitviz.panels.trees.heaps import Heaps
from splitviz.panels.trees.moves import arriving, draw_move, glided, leaving
from splitviz.panels.trees.skeleton import Opened, to_depth
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.story import Moment, between
from splitviz.text.messages import message
from splitviz.words.working import SCORE

from .replay import Replay
from .small_trees import USUAL_DEPTH, leaf_colour, rooms_for_a_tree
from .terms import SCALED, step_words, words_for


def _heaps_under(diagram: TreeDiagram, box: Box, dots: RowDots) -> Heaps:
    return Heaps(diagram, dots, box._replace(top=diagram.layout.bottom + Space.L).trim(bottom=Space.S))


class ReplayedStart:
    """The number or the score that every row starts from, over a heap of them all."""

    def __init__(self, page: Page, box: Box, lesson: Replay, dots: RowDots) -> None:
        dataset, words = lesson.dataset, copy(dots.words)
        leaf = Node(0, None, 0, Group(len(dataset), 0.0, lesson.start))
        if dataset.classes:
            words, colour = words_for(dataset, lesson.model.start, message("score")), page.theme.rule
            words.target = SCORE
        else:
            words.centre_name, colour = message("start"), dots.node_colour(leaf)
        tree, room = Tree({0: leaf}, len(dataset.features)), rooms_for_a_tree(box, has_heaps=True)[0]
        self._diagram = TreeDiagram(page, room, tree, words, lambda _: colour)
        self._heaps = _heaps_under(self._diagram, box, dots)

    def draw(self, pen: Pen) -> None:
        if pen:
            self._heaps.draw(pen)
            self._diagram.draw(pen)


class ReplayedTree:
    """One round's tree from the top. If it is large, the view then goes down to the marked leaf."""

    def __init__(self, page: Page, box: Box, lesson: Replay, number: int, dots: RowDots) -> None:
        self._fitting, self._adding, self._dots = f"fit-{number}", f"add-{number}", dots
        tree, colour = lesson.small_tree(number), leaf_colour(page.theme, lesson)
        words, self._marked = step_words(lesson, number), lesson.marked_leaf(number)
        has_heaps = not (lesson.dataset.fits_a_map and tree.root.split)  # a lone leaf has room to spare
        rooms = rooms_for_a_tree(box, has_heaps)
        tops = [TreeDiagram(page, room, tree, words, lambda _: colour) for room in rooms]
        top = max(tops, key=lambda diagram: len(diagram.boxes))
        self._views = top, top.around(tree.nodes[self._marked.parent or 0])
        self.is_in_words = all(map(top.spells_out, tree.to_depth(USUAL_DEPTH).branches))
        self._heaps = [_heaps_under(view, box, dots) for view in self._views] if has_heaps else []
        self._levels = max(tree.nodes[node_id].depth for node_id in top.boxes)

    def draw(self, pen: Pen, now: Moment) -> None:
        if not (pen := pen.fade(min(now.shown(self._fitting), now.through(self._adding)))):
            return
        top, below = self._views
        opened = self._opened(now.progress(self._fitting))
        moved = 1.0 if below is top else now.progress(self._adding, 0, SCALED)
        if self._heaps:
            before, after = self._heaps
            before.draw_grounds(pen.fade(leaving(moved)), opened)
            after.draw_grounds(pen.fade(arriving(moved)), opened)
            spots, pitches = (before.spots(opened), after.spots(opened)), (before.pitch, after.pitch)
            self._dots.draw_moving(pen, spots, pitches, glided(moved))

        def asking(node: Node) -> float:
            """Only leaves have steps, so a question's card never shows a leaf's face."""
            return 1.0 if node.id in top.boxes else opened(node)

        def arrived(node: Node) -> float:
            return 1.0 if node.parent is None else between(opened(top.tree.nodes[node.parent]), 0, 0.6)

        draw_move(pen, self._views, moved, asking, arrived)
        below.light(pen.fade(now.shown(self._adding) * arriving(moved)), self._marked)

    def _opened(self, grown: float) -> Opened:
        """The levels in words take a turn each, and those that are folded share one."""
        levels, folded = self._levels, self._views[0].tree.depth - self._levels
        turn = grown * (levels + bool(folded))
        return to_depth(min(turn, levels) + folded * between(turn, levels, levels + 1))
