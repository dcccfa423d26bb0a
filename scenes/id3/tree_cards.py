"""A small tree as the textbook draws it: from the top down, with each answer on its branch."""

from collections.abc import Callable

from splitviz.engine import Node
from splitviz.panels.cards.group_card import share_bar
from splitviz.panels.trees.diagram import branch_colour
from splitviz.panels.trees.skeleton import Opened, slots
from splitviz.stage.colour import mix
from splitviz.stage.geometry import Box, bend
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import BODY, HEADING, SMALL
from splitviz.story import between, smooth

from .heap import Heap, shared_pitch
from .lesson import Lesson
from .node_face import Face, ground_of, leaf_names
from .tally import Tally
from .terms import Terms

_LEAST_CARD, _MOST_CARD, _LEAST_DROP, _MOST_DROP = 96, 150, 72, 340
_NARROWEST, _ROOMY, _WIDEST_BRANCH, _WIDEST_ROOT, _WIDEST_SLOT = 100, 170, 300, 520, 400
_HEADING_SHARE, _ANSWER, _BAR, _BRANCH_FOR_ALL = 0.46, 40, 14, 14
_LONG_NAME = 220  # a name that has this much room may be shortened


class TreeCards:
    """`fits` is false if a number, or a name of usual length, would have to be cut short."""

    def __init__(self, page: Page, box: Box, lesson: Lesson, terms: Terms, with_markers: bool) -> None:
        self._tree = tree = lesson.tree
        pitch = min((box.width + Space.S) / len(tree.leaves), _WIDEST_SLOT)
        height = min((box.height - _LEAST_DROP * tree.depth) / (tree.depth + 1), _MOST_CARD)
        self.fits = height >= _LEAST_CARD and pitch >= _NARROWEST
        if not self.fits:
            return
        drop = min((box.height - height * (tree.depth + 1)) / tree.depth, _MOST_DROP)
        top = box.y - (height * (tree.depth + 1) + drop * tree.depth) / 2
        heading = HEADING if pitch >= _ROOMY else SMALL
        self._boxes: dict[int, Box] = {}
        in_a_leaf = min(pitch - Space.S, _WIDEST_BRANCH) - 2 * Space.XS
        classes = leaf_names(page, terms, in_a_leaf)
        has_room = page.type.widest(classes, heading, True) <= in_a_leaf
        sizes = {at: heading if node.split or has_room else SMALL for at, node in tree.nodes.items()}
        self._faces = {
            at: Face(terms, node, classes, sizes[at], is_centred=True) for at, node in tree.nodes.items()
        }
        self._tallies: dict[int, Tally] = {}
        self._answers = {node.id: terms.answer_to(node) for node in tree.nodes.values() if node.id}
        is_roomy = page.type.widest((each.text for each in self._answers.values()), BODY) <= pitch - Space.XL
        self._size = BODY if is_roomy and pitch >= _ROOMY else SMALL
        for node_id, slot in slots(tree, tree.root).items():
            node, room = tree.nodes[node_id], slot.width * pitch - Space.S
            width = min(room, _WIDEST_BRANCH if node_id else _WIDEST_ROOT)
            x, y = box.x + pitch * (slot.centre - len(tree.leaves) / 2), top + (height + drop) * node.depth
            self._boxes[node_id] = Box(x - width / 2, y, x + width / 2, y + height)
            name = page.type.width(self._faces[node_id].name, sizes[node_id], True)
            needed = [min(name + (Space.M if node.split else Space.S), _LONG_NAME)]
            if answer := self._answers.get(node_id):
                length = page.type.width(answer.text, self._size)
                needed.append(length if answer.has_number else min(length, _LONG_NAME))
            self._tallies[node_id] = Tally(page, node, width - Space.M)
            needed.append(0 if with_markers else self._tallies[node_id].width + Space.S)
            self.fits &= max(needed) <= width
        self._heaps = self._heaped(lesson) if with_markers else {}

    def _tray(self, node_id: int) -> Box:
        box = self._boxes[node_id]
        return box.trim(Space.S, _HEADING_SHARE * box.height, Space.S, Space.S)

    def _heaped(self, lesson: Lesson) -> dict[int, Heap]:
        trays = {node_id: self._tray(node_id) for node_id in self._boxes}
        pitch = shared_pitch([len(lesson.rows[at]) for at in trays], list(trays.values()))
        return {at: Heap(tray, lesson.rows[at], lesson.dataset.y, pitch) for at, tray in trays.items()}

    def draw(self, pen: Pen, opened: Opened, lit: Callable[[Node], float]) -> None:
        if not pen:
            return
        nodes = self._tree.nodes
        arrived = {
            at: 1.0 if node.parent is None else opened(nodes[node.parent]) for at, node in nodes.items()
        }
        for node in nodes.values():
            shown = between(arrived[node.id], 0.35, 0.6)
            box = self._boxes[node.id]
            pen.fade(1 - shown).rect(box, None, Radius.NODE, edge=pen.theme.rule, edge_width=Stroke.THIN)
            if node.parent is not None:
                self._draw_branch(pen, node, arrived[node.id], lit(node))
            self._draw_card(pen.fade(shown), node, opened(node), lit(node))
        for node_id, heap in self._heaps.items():
            origin = self._heaps[nodes[node_id].parent or 0]
            heap.draw_arriving(pen, origin.spots, heap.size, smooth(between(arrived[node_id], 0.45, 1)))

    def _draw_branch(self, pen: Pen, node: Node, t: float, lit: float) -> None:
        above, below, theme = self._boxes[node.parent or 0], self._boxes[node.id], pen.theme
        path = bend((above.x, above.bottom), (below.x, below.top - _ANSWER - Space.XS))
        width = Stroke.THIN + _BRANCH_FOR_ALL * node.group.n / self._tree.root.group.n
        colour = mix(branch_colour(theme), theme.best, lit)
        pen.fade(1 - between(t, 0.15, 0.5)).line(path, theme.rule, Stroke.THIN, dashed=True)
        pen.line(path[: round(len(path) * between(t, 0.15, 0.5))], colour, width)
        text, y = self._answers[node.id].text, below.top - _ANSWER / 2 - Space.XS
        pen.fade(between(t, 0.35, 0.6)).text(
            text, below.x, y, self._size, align="center", width=below.width, role="answer"
        )

    def _draw_card(self, pen: Pen, node: Node, opened: float, lit: float) -> None:
        box, tray, theme = self._boxes[node.id], self._tray(node.id), pen.theme
        pen.rect(box, ground_of(theme, node), Radius.NODE, role="card")
        pen.fade(lit).rect(box, None, Radius.NODE, edge=theme.best, edge_width=Stroke.EDGE)
        heading = box._replace(top=box.top + Space.XS, bottom=tray.top).inset(Space.XS, 0)
        self._faces[node.id].draw(pen, heading, opened)
        if not self._heaps:
            bar = tray.inset(Space.XS, 0)._replace(bottom=tray.top + _BAR)
            share_bar(pen, bar, node.group.shares)
            self._tallies[node.id].draw(pen, box._replace(top=bar.bottom))
