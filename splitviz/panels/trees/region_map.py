"""A tree's predictions over its data: rectangles on a map, or steps and lanes along one feature."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from splitviz.base.errors import InputError
from splitviz.engine import Node, Tree
from splitviz.engine.arrays import Floats, Mask
from splitviz.panels.plots.levels import LANE_REACH
from splitviz.panels.plots.parts import Line
from splitviz.panels.plots.scatter import Scatter
from splitviz.panels.trees.layout import leaf_tags
from splitviz.panels.trees.region_tags import Tag, draw_tags, placed_tags
from splitviz.panels.trees.skeleton import Opened, all_open
from splitviz.stage.colour import Colour, mix
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Stroke
from splitviz.story import between, lerp, smooth

_MOST_OUTLINED, _MOST_GUIDED = 500, 16  # leaves
_FEW_CUTS, _MANY_STEPS, _MANY_CUTS = 7, 20, 40  # lines grow thinner as they grow more
_SEAM, _THINNER_STEP = 0.6, 4.5


@dataclass(frozen=True, eq=False)
class Piece:
    """One rectangle of a node's region, and the smaller ones into which its split parts that."""

    node: Node
    box: Box
    parts: list["Piece"]  # in order along the split's axis
    cuts: list[Line]


class RegionMap:
    """The view must show every feature that the tree splits on."""

    def __init__(self, view: Scatter, tree: Tree, step_colour: Colour | None = None) -> None:
        self.view, self.tree, self._step_colour = view, tree, step_colour or view.theme.group(0)
        unseen = {node.split.feature for node in tree.branches if node.split} - set(view.features)
        if unseen:
            name = view.dataset.features[min(unseen)].name
            raise InputError(
                f"A RegionMap's scatter must show each feature that its tree splits on. Add {name}."
            )
        self._is_steps = not (view.is_map or view.dataset.classes)
        self.pieces: dict[int, list[Piece]] = {node_id: [] for node_id in tree.nodes}
        self.whole = self._piece(tree.root, view.plot.area)
        self._fills = {node.id: view.wash(node.group) for node in tree.nodes.values()}
        self._levels = {node.id: view.plot.y_at(node.group.prediction) for node in tree.nodes.values()}

    def _piece(self, node: Node, box: Box) -> Piece:
        piece = Piece(node, box, [], [])
        if node.split:
            (parts, cuts), children = self.view.parted(box, node.split.question), self.tree.children(node)
            piece = Piece(node, box, [self._piece(children[answer], part) for part, answer in parts], cuts)
        self.pieces[node.id].append(piece)
        return piece

    def boxes(self, node: Node) -> list[Box]:
        return [piece.box for piece in self.pieces[node.id]]

    def _tips(self, opened: Opened) -> tuple[list[tuple[Piece, Colour, float]], list[tuple[Line, float]]]:
        """The leaves' pieces so far, left to right, each with its fill and height; and the cuts begun."""
        tips: list[tuple[Piece, Colour, float]] = []
        cuts: list[tuple[Line, float]] = []
        waiting = [(self.whole, self._fills[0], self._levels[0])]
        while waiting:
            piece, fill, level = waiting.pop()
            if not (piece.parts and (t := opened(piece.node))):
                tips.append((piece, fill, level))
                continue
            cuts += [(cut, t) for cut in piece.cuts]
            t = smooth(between(t, 0.3, 1))
            for part in reversed(piece.parts):
                own_fill, own_level = self._fills[part.node.id], self._levels[part.node.id]
                waiting.append(
                    (part, own_fill if t == 1 else mix(fill, own_fill, t), lerp(level, own_level, t))
                )
        return tips, cuts

    def draw(self, pen: Pen, opened: Opened = all_open, strength: Callable[[Node], float] = all_open) -> None:
        """What goes under the points: fills and cuts. `strength` dims a region."""
        view, theme = self.view, pen.theme
        if not pen or self._is_steps:
            return
        tips = self._tips(opened)[0]
        boxes = [piece.box for piece, _, _ in tips]
        if not view.is_map:
            half = LANE_REACH * view.plot.area.height / len(view.dataset.classes)
            boxes = [
                box._replace(top=y - half, bottom=y + half)
                for box, (_, _, y) in zip(boxes, tips, strict=True)
            ]
        fills = [fill if (t := strength(piece.node)) == 1 else theme.tint(fill, t) for piece, fill, _ in tips]
        pen.quads([box.outline() for box in boxes], fills, edge_width=_SEAM, role="regions")
        if view.is_map:
            self.draw_cuts(pen, opened)

    def draw_cuts(self, pen: Pen, opened: Opened = all_open, colour: Colour | None = None) -> None:
        cuts = self._tips(opened)[1]
        starts, ends = np.array([cut for cut, _ in cuts]).reshape(-1, 2, 2).transpose(1, 0, 2)
        ends = starts + (ends - starts) * np.array([between(t, 0, 0.45) for _, t in cuts]).reshape(-1, 1)
        if self.view.is_map:
            width = float(
                np.interp(len(self.tree.branches), [_FEW_CUTS, _MANY_CUTS], [Stroke.EDGE, Stroke.FINE])
            )
            pen.segments(starts, ends, colour or pen.theme.text, width, role="cuts")
        else:
            pen.segments(starts, ends, colour or pen.theme.quiet, Stroke.THIN, dashed=True, role="cuts")

    def draw_guides(self, pen: Pen, opened: Opened = all_open) -> None:
        """Along one feature, a dashed line at each of a few cuts. A map always shows its cuts."""
        if not self.view.is_map and len(self.tree.leaves) <= _MOST_GUIDED:
            self.draw_cuts(pen, opened)

    def draw_steps(self, pen: Pen, opened: Opened = all_open, right: float = np.inf) -> None:
        """What goes over the points: the step function of a number along one feature, as far as `right`."""
        if pen and self._is_steps:
            steps = [(min(x, right), y) for piece, _, y in self._tips(opened)[0] for x in piece.box[::2]]
            pen.line(
                steps,
                self._step_colour,
                Stroke.HEAVY if len(self.tree.branches) < _MANY_STEPS else _THINNER_STEP,
                role="fit",
            )

    def draw_all(self, pen: Pen, opened: Opened = all_open, which: Mask | None = None) -> None:
        """The prediction, the axes, and all the points or some."""
        self.draw(pen, opened)
        self.view.draw_axes(pen)
        self.view.draw_points(pen, which)
        self.draw_steps(pen, opened)

    def outline(self) -> Floats:
        """The tree as one line: its steps along a feature, or the borders between regions that differ."""
        tips, view = [piece for piece, _, _ in self._tips(all_open)[0]], self.view
        boxes = np.array([piece.box for piece in tips])
        if not view.is_map:
            return np.column_stack(
                [boxes[:, [0, 2]].ravel(), np.repeat([self._levels[piece.node.id] for piece in tips], 2)]
            )
        if not view.dataset.classes or len(tips) > _MOST_OUTLINED:
            first = [piece for node in self.tree.branches[:3] for piece in self.pieces[node.id]]
            borders = np.array([cut for piece in first for cut in piece.cuts]).reshape(-1, 4)
        else:
            labels = np.array([piece.node.group.prediction for piece in tips])
            one, other = np.nonzero(labels[:, None] < labels)
            shared = np.hstack(
                [np.maximum(boxes[one, :2], boxes[other, :2]), np.minimum(boxes[one, 2:], boxes[other, 2:])]
            )
            borders = shared[(shared[:, :2] <= shared[:, 2:]).all(axis=1)]
        return np.hstack([borders, np.full((len(borders), 2), np.nan)]).reshape(-1, 2)

    def draw_border(self, pen: Pen, node: Node, colour: Colour, width: float) -> None:
        for box in self.boxes(node):
            pen.rect(box, None, edge=colour, edge_width=width, role="focus")

    @cached_property
    def _tags(self) -> list[Tag]:
        names = leaf_tags(self.tree)
        return placed_tags(self.view, {names[leaf.id]: self.boxes(leaf) for leaf in self.tree.leaves})

    def draw_tags(self, pen: Pen) -> None:
        if pen:
            draw_tags(pen, self._tags)
