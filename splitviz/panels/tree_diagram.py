"""A tree as cards joined by branches. What does not fit folds into a skeleton; text never shrinks."""

from collections.abc import Callable, Collection

import numpy as np

from splitviz.engine import Node, Tree
from splitviz.engine.arrays import Floats
from splitviz.panels.cards import highlight
from splitviz.panels.node_card import NodeCard
from splitviz.panels.skeleton import Opened, Skeleton, all_open, slots
from splitviz.stage.geometry import Box, Point, bend
from splitviz.stage.pen import Page, Pen
from splitviz.stage.theme import SMALL, Colour, mix
from splitviz.story import between
from splitviz.story.words import Words

_GAP, _LEAST_DROP, _MOST_DROP, _FOLD, _DEEPEST = 12, 48, 130, 84, 5


def leaf_tags(tree: Tree) -> dict[int, str]:
    """R1, R2… from left to right: a leaf and its region go by the same name."""
    return {leaf.id: f"R{number}" for number, leaf in enumerate(tree.leaves, 1)}


class TreeDiagram:
    def __init__(
        self,
        page: Page,
        box: Box,
        tree: Tree,
        words: Words,
        colour: Callable[[Node], Colour],
        *,
        tags: bool = False,
        detailed: bool = True,
    ) -> None:
        self.tree, self._words, self._colour = tree, words, colour
        self._tags = leaf_tags(tree) if tags else {}
        tries = [
            (depth, detail)
            for depth in range(min(tree.depth, _DEEPEST), -1, -1)
            for detail in {detailed: 0, False: 0}
        ]
        for depth, detail in tries:
            self.top = tree.to_depth(depth)
            if self._lay_out(page, box, detail):
                break
        self.is_folded = self.top.depth < tree.depth

    def _lay_out(self, page: Page, box: Box, detailed: bool) -> bool:
        """Place the cards of `self.top`, and say whether they fit."""
        placed = slots(self.top, self.top.root)
        pitch = (box.width + _GAP) / len(self.top.leaves)
        pitch = min(pitch, 540)
        left = box.x - pitch * len(self.top.leaves) / 2
        self._cards: dict[int, NodeCard] = {}
        for node_id, (centre, first, last) in placed.items():
            node, room = self.tree.nodes[node_id], 2 * min(centre - first, last + 1 - centre) * pitch - _GAP
            self._cards[node_id] = NodeCard(page, self._words, node, room, self._tag(node), detailed)
        heights = [0.0] * (self.top.depth + 1)
        for node_card in self._cards.values():
            heights[node_card.node.depth] = max(heights[node_card.node.depth], node_card.height)
        folded = [self.tree.nodes[leaf.id] for leaf in self.top.leaves if self.tree.nodes[leaf.id].split]
        spare = box.height - sum(heights) - _FOLD * bool(folded)
        drop = min(spare / max(self.top.depth, 1), _MOST_DROP if not folded else _LEAST_DROP + 20)
        top = box.top + (0 if folded else (spare - drop * self.top.depth) / 2)
        tops = top + np.cumsum([0, *heights[:-1]]) + drop * np.arange(len(heights))
        self.boxes: dict[int, Box] = {}
        for node_id, node_card in self._cards.items():
            x, y = left + pitch * placed[node_id][0], float(tops[node_card.node.depth])
            self.boxes[node_id] = Box(
                x - node_card.width / 2, y, x + node_card.width / 2, y + node_card.height
            )
        self._skeletons = {}
        for node in folded:
            under = self.boxes[node.id]
            below = Box(under.x - pitch / 2 + _GAP, under.bottom, under.x + pitch / 2 - _GAP, box.bottom - 14)
            skeleton = self._skeletons[node.id] = Skeleton(below, self.tree, self._colour, node)
            skeleton.places[node.id] = under.x, under.bottom
        return (drop >= _LEAST_DROP or not self.top.depth) and all(each.fits for each in self._cards.values())

    def _tag(self, node: Node) -> str:
        """A leaf's name, or the range of names under a folded node."""
        if not self._tags or self.top.nodes[node.id].split:
            return ""
        names = [self._tags[leaf.id] for leaf in self.tree.below(node) if not leaf.split]
        return names[0] if len(names) == 1 else f"{names[0]}–{names[-1]}"

    def place(self, node: Node) -> Point:
        """The middle of a node's card, or its dot in a skeleton."""
        if node.id in self.boxes:
            return self.boxes[node.id].x, self.boxes[node.id].y
        return self._skeletons[self.tree.lineage(node)[self.top.depth].id].places[node.id]

    def branch(self, child: Node) -> Floats:
        """The way from a node's parent down to it."""
        parent = self.tree.nodes[child.parent or 0]
        if child.id not in self.boxes:
            start = (
                self._skeletons[parent.id].places[parent.id]
                if parent.id in self.boxes
                else self.place(parent)
            )
            return np.linspace(start, self.place(child), 25)
        above, below = self.boxes[parent.id], self.boxes[child.id]
        return bend((above.x, above.bottom), (below.x, below.top))

    def draw(
        self,
        pen: Pen,
        opened: Opened = all_open,
        *,
        tagged: float = 1.0,
        opacity: Callable[[Node], float] = all_open,
    ) -> None:
        if not pen:
            return
        waiting = [(self.tree.root, 1.0)]
        for node, arrived in waiting:
            t = opened(node) if node.split else 0.0
            if t and node.id in self._skeletons:
                self._skeletons[node.id].draw(pen.fade(opacity(node)), opened)
            elif t and node.split:
                for child, answer in zip(
                    self.tree.children(node), self._words.rule(node.split).answers, strict=True
                ):
                    self._draw_branch(pen.fade(opacity(child)), child, answer, t)
                    waiting.append((child, between(t, 0.5, 1)))
            if card_pen := pen.fade(arrived * opacity(node)):
                self._cards[node.id].draw(card_pen, self.boxes[node.id], self._colour(node), t, tagged)

    def _draw_branch(self, pen: Pen, child: Node, answer: str, t: float) -> None:
        theme, path = pen.theme, self.branch(child)
        width = 3 + 11 * child.group.n / max(self.tree.root.group.n, 1)
        pen.line(path[: round(len(path) * between(t, 0, 0.7))], mix(theme.rule, theme.quiet, 0.3), width)
        box, is_left = self.boxes[child.id], path[-1, 0] < path[0, 0]
        x = box.x + (-18 if is_left else 18)
        pen.fade(between(t, 0.5, 1)).text(
            answer, x, box.top - 21, SMALL, theme.quiet, align="right" if is_left else "left"
        )

    def light(self, pen: Pen, node: Node, colour: Colour | None = None) -> None:
        """Outline a node."""
        if node.id in self.boxes:
            highlight(pen, self.boxes[node.id], colour)
        else:
            pen.dots(self.place(node), None, 30, edge=colour, edge_width=3.5)

    def trace(self, pen: Pen, children: Collection[Node], progress: float = 1.0) -> None:
        """Draw the way down to each node in bold."""
        for child in children:
            path = self.branch(child)
            pen.line(path[: round(len(path) * progress)], pen.theme.text, 5)
