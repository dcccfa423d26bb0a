"""A tree with its rows heaped under its leaves. As a node splits, its heap flows to its children."""

from math import ceil, sqrt

import numpy as np

from splitviz.engine import Node, Tree
from splitviz.engine.arrays import Floats, Ints
from splitviz.panels.plots.piles import pile, pile_pitch
from splitviz.panels.plots.row_dots import RowDots
from splitviz.panels.trees.diagram import Opacity, TreeDiagram
from splitviz.panels.trees.moves import arriving, draw_move, glided, leaving
from splitviz.panels.trees.skeleton import Opened, all_open
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.story import between, lerp, smooth

# Of the height. The heaps give way if more of the tree then fits in words, and a little to ease its branches.
_FLOOR_SHARES, _LEAST_FOR_EASE = (0.4, 0.3, 0.2, 0.12), 0.2
_HEAP_SHARE, _WIDEST_HEAP = 0.88, 440
_SLENDER = 6  # the most that a heap is taller than wide
_SETTING_OFF, _JOURNEY = 0.1, 0.45  # of a split: when the first row leaves, and how long each takes
_SHORTEST_GUIDE, _UNDER_CARD = 24, 50


class Heaps:
    """The heap of each node that has a card, standing on the bottom of a `floor`."""

    def __init__(self, diagram: TreeDiagram, dots: RowDots, floor: Box) -> None:
        self._diagram, self._dots, self.floor = diagram, dots, floor
        self.members: dict[int, Ints] = {
            node.id: rows for node, rows in diagram.tree.route(dots.x) if node.id in diagram.boxes
        }
        tips = [rows for node_id, rows in self.members.items() if node_id not in diagram.layout.part.unfolded]
        most, room = max(map(len, tips)), min(_HEAP_SHARE * diagram.layout.pitch, _WIDEST_HEAP)
        self.pitch = pile_pitch(most, room, floor.height)
        # A few rows stand up in a narrow heap, which fills the height and is easier to compare.
        columns = max(ceil(most / max(floor.height // self.pitch, 1)), ceil(sqrt(most / _SLENDER)), 1)
        self._width = min((columns + 0.5) * self.pitch, room)
        self._boxes = {node_id: self._box(node_id) for node_id in self.members}
        self.places = {
            node_id: pile(self._boxes[node_id], dots.y[rows], self.pitch)
            for node_id, rows in self.members.items()
        }

    def _box(self, node_id: int) -> Box:
        """All are as wide, so that heights compare, but for one that would then reach its card."""
        card, (left, right) = self._diagram.boxes[node_id], self._diagram.layout.spans[node_id]
        room = Box(left, min(self.floor.top, card.bottom + _UNDER_CARD), right, self.floor.bottom)
        columns = ceil(len(self.members[node_id]) / max(room.height // self.pitch, 1))
        width = min(max(self._width, (columns + 0.5) * self.pitch), room.width - Space.M)
        return Box.around(card.x, room.y, width, room.height).moved_into(room)

    def spots(self, opened: Opened) -> Floats:
        """Where each row is. One that is out of view has NaN."""
        diagram, spots = self._diagram, np.full((len(self._dots), 2), np.nan)
        spots[self.members[diagram.top.id]] = self.places[diagram.top.id]
        for node, _, t in diagram.grown(opened):
            for child in diagram.tree.children(node) if t and node.id in diagram.layout.part.unfolded else ():
                rows = self.members[child.id]
                starts = _SETTING_OFF + (1 - _SETTING_OFF - _JOURNEY) * self._turns(node, rows)
                along = smooth(np.clip((t - starts) / _JOURNEY, 0, 1)[:, None])
                spots[rows] = lerp(spots[rows], self.places[child.id], along)
        return spots

    def _turns(self, node: Node, rows: Ints) -> Floats:
        """From 0 to 1. The top of a heap leaves first, and so clears the place where the children come."""
        heights = self.places[node.id][np.searchsorted(self.members[node.id], rows), 1]
        top = self.places[node.id][:, 1].min(initial=self.floor.bottom - 1)
        return np.asarray((heights - top) / (self.floor.bottom - top))

    def draw(self, pen: Pen, opened: Opened = all_open) -> None:
        self.draw_grounds(pen, opened)
        self._dots.draw(pen, self.spots(opened), self.pitch)

    def draw_grounds(self, pen: Pen, opened: Opened = all_open) -> None:
        """A line under each heap, and a guide down to it from its card."""
        diagram = self._diagram
        for node, arrived, t in diagram.grown(opened) if pen else ():
            box, card, places = self._boxes[node.id], diagram.boxes[node.id], self.places[node.id]
            is_unfolded, shown = node.id in diagram.layout.part.unfolded, pen.fade(arrived)
            unsplit = 1 - between(t, 0, _SETTING_OFF)
            y, rule = box.bottom + Stroke.THIN, pen.theme.rule
            shown.fade(unsplit if is_unfolded else 1).line([(box.left, y), (box.right, y)], rule, Stroke.THIN)
            top = places[:, 1].min(initial=box.bottom) - self.pitch
            if top - card.bottom > _SHORTEST_GUIDE:
                guide = [(card.x, card.bottom + Space.S), (card.x, top)]
                shown.fade(unsplit).line(guide, rule, Stroke.LIGHT, dashed=True)


class HeapedTree:
    def __init__(
        self,
        page: Page,
        box: Box,
        tree: Tree,
        dots: RowDots,
        *,
        detailed: bool = False,
        focus: Node | None = None,
    ) -> None:
        """As a `TreeDiagram` that is `detailed`, or `around` a focus."""
        focus, tried = focus or tree.root, {}
        for share in _FLOOR_SHARES[1:] if detailed else _FLOOR_SHARES:
            room = box.trim(bottom=share * box.height)
            diagram = TreeDiagram(page, room, tree, dots.words, dots.node_colour, detailed=detailed).around(
                focus
            )
            layout = diagram.layout
            is_eased = share >= _LEAST_FOR_EASE and not layout.is_cramped
            figures = not layout.style.bare_branches, layout.style.detailed
            tried[diagram] = diagram.spells_out(focus), len(diagram.boxes), figures, is_eased
            if tried[diagram] == (True, len(tree.nodes), (True, detailed), True):
                break
        self.diagram, self.dots = max(tried, key=tried.__getitem__), dots
        floor = box._replace(top=self.diagram.layout.bottom + Space.L).trim(bottom=Space.S)
        self.heaps = Heaps(self.diagram, dots, floor)

    def spells_out(self, node: Node) -> bool:
        return self.diagram.spells_out(node)

    def draw(self, pen: Pen, opened: Opened = all_open, opacity: Opacity = all_open) -> None:
        if pen:
            self.heaps.draw(pen, opened)
            self.diagram.draw(pen, opened, opacity)

    def draw_move(self, pen: Pen, after: "HeapedTree", t: float, opened: Opened = all_open) -> None:
        """Part of the way from this view to another of the same rows."""
        if after is self or t in (0, 1):
            (after if t else self).draw(pen, opened)
        elif pen:
            self.heaps.draw_grounds(pen.fade(leaving(t)), opened)
            after.heaps.draw_grounds(pen.fade(arriving(t)), opened)
            draw_move(pen, (self.diagram, after.diagram), t, opened)
            spots = self.heaps.spots(opened), after.heaps.spots(opened)
            self.dots.draw_moving(pen, spots, (self.heaps.pitch, after.heaps.pitch), glided(t))
