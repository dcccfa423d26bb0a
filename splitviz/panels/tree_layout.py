"""Where a tree's cards go. What does not fit in words is folded; text never shrinks."""

from collections.abc import Mapping

import numpy as np

from splitviz.engine import Node, Tree
from splitviz.panels.node_card import NodeCard
from splitviz.panels.skeleton import slots
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page
from splitviz.words.table import Words

_GAP, _LEAST_DROP, _MOST_DROP, _FOLD, _DEEPEST, _WIDEST_SLOT = 12, 48, 130, 84, 5, 600
_ROOM_FOR_A_TAG = 62


def leaf_tags(tree: Tree) -> dict[int, str]:
    """R1, R2… from left to right: a leaf and its region go by the same name."""
    return {leaf.id: f"R{number}" for number, leaf in enumerate(tree.leaves, 1)}


class TreeLayout:
    """Cards for the top `depth` levels, and under each folded node the room for the rest."""

    def __init__(
        self,
        page: Page,
        box: Box,
        tree: Tree,
        words: Words,
        tags: Mapping[int, str],
        depth: int,
        detailed: bool,
        zoom: float,
    ) -> None:
        self.tree, self.top, self.zoom, self._tags = tree, tree.to_depth(depth), zoom, tags
        placed = slots(self.top, self.top.root)
        self._pitch = pitch = min((box.width + _GAP) / len(self.top.leaves), _WIDEST_SLOT)
        self.cards: dict[int, NodeCard] = {}
        heights = [0.0] * (depth + 1)
        for node_id, (centre, first, last) in placed.items():
            node, room = tree.nodes[node_id], 2 * min(centre - first, last + 1 - centre) * pitch - _GAP
            card = self.cards[node_id] = NodeCard(page, words, node, room, self._tag(node), detailed, zoom)
            heights[node.depth] = max(heights[node.depth], card.height)

        folded = [leaf.id for leaf in self.top.leaves if tree.nodes[leaf.id].split]
        spare = box.height - sum(heights) - (_FOLD + 30 * bool(tags)) * bool(folded)
        drop = min(spare / max(depth, 1), _LEAST_DROP + 20 if folded else _MOST_DROP)
        top = box.top + (0 if folded else (spare - drop * depth) / 2)
        tops = top + np.cumsum([0, *heights[:-1]]) + drop * np.arange(len(heights))
        self.boxes: dict[int, Box] = {}
        for node_id, card in self.cards.items():
            x, y = (
                box.x + pitch * (placed[node_id][0] - len(self.top.leaves) / 2),
                float(tops[card.node.depth]),
            )
            self.boxes[node_id] = Box(x - card.width / 2, y, x + card.width / 2, y + card.height)
        room_below = box._replace(top=float(tops[-1]) + heights[-1], bottom=box.bottom - 14 - 30 * bool(tags))
        self.folds = {
            node_id: Box.around(self.boxes[node_id].x, room_below.y, pitch - 2 * _GAP, room_below.height)
            for node_id in folded
        }
        cards = self.cards.values()
        roomy = (
            drop >= _LEAST_DROP
            if zoom == 1
            else drop >= 2 * _LEAST_DROP and all(card.is_whole for card in cards)
        )
        self.fits = roomy and all(card.fits for card in cards)

    @classmethod
    def fitting(
        cls, page: Page, box: Box, tree: Tree, words: Words, tags: Mapping[int, str], detailed: bool
    ) -> "TreeLayout":
        """The most that fits: larger type if there is room, else less detail, else fewer levels."""
        tries = [(tree.depth, detailed, zoom) for zoom in (1.4, 1.2) if tree.depth <= 3]
        for depth in range(min(tree.depth, _DEEPEST), -1, -1):
            tries += [(depth, True, 1)] * detailed + [(depth, False, 1)]
        for attempt in tries:
            if (layout := cls(page, box, tree, words, tags, *attempt)).fits:
                break
        return layout

    def tags_leaves_under(self, node: Node) -> bool:
        """Whether each leaf under a folded node has room for its own name."""
        leaves = [below for below in self.tree.below(node) if not below.split]
        return (
            bool(self._tags)
            and len(self._tags) < 100
            and _ROOM_FOR_A_TAG * len(leaves) <= self._pitch - 2 * _GAP
        )

    def _tag(self, node: Node) -> str:
        """A leaf's name, or the range of names under a folded node."""
        if not self._tags or self.top.nodes[node.id].split or (node.split and self.tags_leaves_under(node)):
            return ""
        names = [self._tags[leaf.id] for leaf in self.tree.below(node) if not leaf.split]
        return names[0] if len(names) == 1 else f"{names[0]}–{names[-1]}"
