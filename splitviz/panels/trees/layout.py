"""Where a tree's cards go. What does not fit in words is folded; text never shrinks."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from splitviz.engine import Node, Tree
from splitviz.panels.trees.node_card import CardStyle, CardWords, NodeCard
from splitviz.panels.trees.skeleton import slots
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page
from splitviz.stage.scale import Space
from splitviz.stage.theme import SMALL
from splitviz.words.table import Words

TAG_HEIGHT = 30  # under a folded leaf
ANSWER_ASIDE = 18  # from the middle of a card to the answer that leads to it
_LEAST_DROP, _FOLDED_DROP, _MOST_DROP = 48, 68, 130  # from one level's cards to the next's
_FOLD_HEIGHT, _UNDER_FOLD = 84, 14
_WIDEST_SLOT, _TAG_WIDTH, _MOST_TAGS = 600, 62, 99
_RULE_LINES = 4, 3, 2
_DEEPEST, _DEEPEST_ZOOMED, _ZOOMS = 5, 3, (1.4, 1.2)


def leaf_tags(tree: Tree) -> dict[int, str]:
    """R1, R2… from left to right: a leaf and its region go by the same name."""
    return {leaf.id: f"R{number}" for number, leaf in enumerate(tree.leaves, 1)}


class _Attempt(NamedTuple):
    depth: int  # the levels that get cards
    style: CardStyle


class TreeLayout:
    """Cards for the top levels, and under each folded node the room for the rest."""

    def __init__(
        self, page: Page, box: Box, tree: Tree, words: Words, tags: Mapping[int, str], attempt: _Attempt
    ) -> None:
        depth, style = attempt
        self.tree, self.top, self.zoom, self._tags = tree, tree.to_depth(depth), style.zoom, tags
        placed = slots(self.top, self.top.root)
        self._pitch = pitch = min((box.width + Space.M) / len(self.top.leaves), _WIDEST_SLOT)
        self.cards: dict[int, NodeCard] = {}
        heights = [0.0] * (depth + 1)
        for node_id, (centre, first, last) in placed.items():
            node, room = tree.nodes[node_id], 2 * min(centre - first, last + 1 - centre) * pitch - Space.M
            own = CardWords(words.rule_at(tree, node) if node.split else None, self._tag(node))
            card = self.cards[node_id] = NodeCard(page, words, node, room, own, style)
            heights[node.depth] = max(heights[node.depth], card.height)

        folded = [leaf.id for leaf in self.top.leaves if tree.nodes[leaf.id].split]
        spare, tag_height = box.height - sum(heights), TAG_HEIGHT if tags else 0
        if folded:
            drop = min((spare - _FOLD_HEIGHT - tag_height) / max(depth, 1), _FOLDED_DROP)
            top = box.top
        else:
            drop = min(spare / max(depth, 1), _MOST_DROP)
            top = box.top + (spare - drop * depth) / 2
        tops = top + np.cumsum([0, *heights[:-1]]) + drop * np.arange(len(heights))
        self.boxes: dict[int, Box] = {}
        for node_id, card in self.cards.items():
            x = box.x + pitch * (placed[node_id][0] - len(self.top.leaves) / 2)
            y = float(tops[card.node.depth])
            self.boxes[node_id] = Box(x - card.width / 2, y, x + card.width / 2, y + card.height)
        below = box._replace(top=float(tops[-1]) + heights[-1], bottom=box.bottom - _UNDER_FOLD - tag_height)
        self.folds = {
            node_id: Box.around(self.boxes[node_id].x, below.y, self._fold_width, below.height)
            for node_id in folded
        }
        cards = self.cards.values()
        self.fits = (
            drop >= _LEAST_DROP and all(card.fits for card in cards) and self._answers_fit(page, words)
        )
        if style.zoom > 1:  # larger type is only for a tree with room to spare
            self.fits &= drop >= 2 * _LEAST_DROP and all(card.is_whole for card in cards)

    @classmethod
    def fitting(cls, page: Page, box: Box, tree: Tree, words: Words, tags: Mapping[int, str]) -> "TreeLayout":
        """The most that fits: larger type if there is room, else fewer words, else fewer levels."""
        details = (True, False) if tags else (False,)
        rule_lines = (2,) if words.dataset.asks_only_thresholds else _RULE_LINES
        styles = [CardStyle(detailed, 1, lines) for lines in rule_lines for detailed in details]
        zooms = _ZOOMS if tree.depth <= _DEEPEST_ZOOMED else ()
        attempts = [_Attempt(tree.depth, CardStyle(details[0], zoom)) for zoom in zooms]
        for depth in range(min(tree.depth, _DEEPEST), -1, -1):
            attempts += [_Attempt(depth, style) for style in styles]
        for attempt in attempts:
            if (layout := cls(page, box, tree, words, tags, attempt)).fits:
                break
        return layout

    def _answers_fit(self, page: Page, words: Words) -> bool:
        """An answer is written outward from its card, so it can meet that of the next branch."""
        spans = []
        for node in self.top.nodes.values():
            if node.split:
                answers = words.rule(node.split.question).answers
                for child, answer in zip(self.top.children(node), answers, strict=True):
                    x, reach = (
                        self.boxes[child.id].x,
                        ANSWER_ASIDE + page.type.width(answer, SMALL * self.zoom),
                    )
                    is_left = x < self.boxes[node.id].x
                    spans.append((node.depth, x - reach, x) if is_left else (node.depth, x, x + reach))
        return all(
            depth != next_depth or end <= next_start
            for (depth, _, end), (next_depth, next_start, _) in pairwise(sorted(spans))
        )

    @property
    def _fold_width(self) -> float:
        return self._pitch - 2 * Space.M

    def tags_leaves_under(self, node: Node) -> bool:
        """Whether each leaf under a folded node has room for its own name."""
        leaves = [below for below in self.tree.below(node) if not below.split]
        return 0 < len(self._tags) <= _MOST_TAGS and _TAG_WIDTH * len(leaves) <= self._fold_width

    def _tag(self, node: Node) -> str:
        """A leaf's name, or the range of names under a folded node."""
        if not self._tags or self.top.nodes[node.id].split or (node.split and self.tags_leaves_under(node)):
            return ""
        names = [self._tags[leaf.id] for leaf in self.tree.below(node) if not leaf.split]
        return names[0] if len(names) == 1 else f"{names[0]}–{names[-1]}"
