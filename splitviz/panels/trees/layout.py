"""Where the cards of some part of a tree go. The rest is folded; text never shrinks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from splitviz.engine import Node, Tree
from splitviz.panels.cards.rules import label_lines
from splitviz.panels.trees.node_card import CardStyle, CardWords, NodeCard
from splitviz.panels.trees.skeleton import MOST_SKELETON_DROP, slots
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page
from splitviz.stage.scale import Space
from splitviz.stage.theme import SMALL
from splitviz.words.rules import Rule
from splitviz.words.table import Words

TAG_HEIGHT = 30  # under a folded leaf
LABEL_LINE, TRAIL_HEIGHT = 31, 70
# From a card down to its children's labels.
_LEAST_DROP, _EASY_DROP, _ROOMY_DROP, _MOST_DROP = 24, 44, 56, 100
_DROP_SHARE = 0.16  # of a tall box, if that is more
_FOLD_HEIGHT, _UNDER_FOLD = 64, 14
_WIDEST_SLOT, _TAG_WIDTH, _MOST_TAGS = 600, 62, 99


def leaf_tags(tree: Tree) -> dict[int, str]:
    """R1, R2… from left to right: a leaf and its region go by the same name."""
    return {leaf.id: f"R{number}" for number, leaf in enumerate(tree.leaves, 1)}


@dataclass(frozen=True)
class Setting:
    """What is the same in every layout that is tried."""

    page: Page
    box: Box
    tree: Tree
    words: Words
    tags: Mapping[int, str]
    _rules: dict[int, Rule] = field(default_factory=dict)

    def rule(self, branch: Node) -> Rule:
        if branch.id not in self._rules:
            self._rules[branch.id] = self.words.rule_at(self.tree, branch)
        return self._rules[branch.id]


class Part(NamedTuple):
    """The nodes that get cards: one at the top, and the children of those that are unfolded."""

    top: Node
    unfolded: frozenset[int]


class TreeLayout:
    """Cards with their branches' labels, and under each folded node the room for the rest."""

    def __init__(self, setting: Setting, part: Part, style: CardStyle) -> None:
        self._setting, self.part, self.style, self.zoom = setting, part, style, style.zoom
        tree, box = setting.tree, setting.box
        above = {node.id for node in tree.lineage(part.top)[:-1]}
        shown = tree.keeping(lambda node: node.id in part.unfolded or node.id in above)
        placed = slots(shown, shown.nodes[part.top.id])
        count = placed[part.top.id].last + 1
        self.pitch = min((box.width + Space.M) / count, _WIDEST_SLOT)
        left = box.x - self.pitch * count / 2
        self.cards: dict[int, NodeCard] = {}
        self.labels: dict[int, list[str]] = {}  # of the branch that leads to each
        self.spans: dict[int, tuple[float, float]] = {}  # of the columns of the leaves under each
        for node_id, slot in sorted(placed.items()):
            room = slot.width * self.pitch - Space.M
            self._write(tree.nodes[node_id], room, style)
            self.spans[node_id] = left + self.pitch * slot.first, left + self.pitch * (slot.last + 1)
        self.folded = [
            node_id for node_id in placed if tree.nodes[node_id].split and node_id not in part.unfolded
        ]

        tops, drop = self._levels(box.trim(top=TRAIL_HEIGHT if above else 0))
        self.boxes: dict[int, Box] = {}
        for node_id, card in self.cards.items():
            x, y = left + self.pitch * placed[node_id].centre, tops[card.node.depth]
            self.boxes[node_id] = Box(x - card.width / 2, y, x + card.width / 2, y + card.height)
        self.bottom = box.bottom if self.folded else max(card.bottom for card in self.boxes.values())
        self.is_cramped = drop < _EASY_DROP
        self.fits = drop >= _LEAST_DROP and all(card.fits for card in self.cards.values())
        if style.label_lines == 1 or style.zoom > 1:  # neither is worth a label that is cut short
            self.fits &= not any(line.endswith("…") for lines in self.labels.values() for line in lines)
        if style.zoom > 1:  # larger type is only for a tree with room to spare
            self.fits &= drop >= _ROOMY_DROP and all(card.is_whole for card in self.cards.values())

    def _write(self, node: Node, room: float, style: CardStyle) -> None:
        page, words, tree = self._setting.page, self._setting.words, self._setting.tree
        own = CardWords(self._setting.rule(node) if node.split else None, self._tag(node))
        self.cards[node.id] = NodeCard(page, words, node, room, own, style)
        self.labels[node.id] = []
        if node.id != self.part.top.id:
            parent = tree.nodes[node.parent or 0]
            labels = self._setting.rule(parent).branches[tree.children(parent).index(node)]
            width = min(room, _WIDEST_SLOT) - Space.M
            self.labels[node.id] = label_lines(page, labels, width, SMALL * style.zoom, style.label_lines)

    def _levels(self, box: Box) -> tuple[dict[int, float], float]:
        """The top of the cards at each depth, and the bare length of a branch."""
        cards: dict[int, float] = {}
        labels: dict[int, float] = {}
        for node_id, card in self.cards.items():
            depth = card.node.depth
            cards[depth] = max(cards.get(depth, 0), card.height)
            labels[depth] = max(labels.get(depth, 0), self.label_height(node_id))
        spare, drops = box.height - sum(cards.values()) - sum(labels.values()), len(cards) - 1
        most = max(_MOST_DROP, _DROP_SHARE * box.height)
        if self.folded:  # the branches lengthen only with room that the folded levels do not need
            unneeded = spare - MOST_SKELETON_DROP * (self._setting.tree.depth - max(cards)) - self._tag_height
            most = min(max(_EASY_DROP, unneeded / max(drops, 1)), 2 * most)
        if any(self.cards[node_id].node.depth == max(cards) for node_id in self.folded):
            spare -= _FOLD_HEIGHT + self._tag_height
        drop = min(spare / max(drops, 1), most)
        y = box.top if self.folded else box.top + (spare - drop * drops) / 2
        tops = {}
        for depth in sorted(cards):
            tops[depth] = y + labels[depth]
            y = tops[depth] + cards[depth] + drop
        return tops, drop

    def label_height(self, node_id: int) -> float:
        lines = len(self.labels[node_id])
        return self.zoom * LABEL_LINE * lines + Space.XS if lines else 0

    @property
    def _tag_height(self) -> float:
        return TAG_HEIGHT if self._setting.tags else 0

    @property
    def _fold_width(self) -> float:
        return self.pitch - 2 * Space.M

    def fold(self, node_id: int) -> Box:
        """The room under a folded node."""
        card, bottom = self.boxes[node_id], self._setting.box.bottom - _UNDER_FOLD - self._tag_height
        return Box(card.x - self._fold_width / 2, card.bottom, card.x + self._fold_width / 2, bottom)

    def tags_leaves_under(self, node: Node) -> bool:
        """Whether each leaf under a folded node has room for its own name."""
        if not 0 < len(self._setting.tags) <= _MOST_TAGS:
            return False
        leaves = [below for below in self._setting.tree.below(node) if not below.split]
        return _TAG_WIDTH * len(leaves) <= self._fold_width

    def _tag(self, node: Node) -> str:
        """A leaf's name, or the range of names under a folded node."""
        tags, tree = self._setting.tags, self._setting.tree
        if not tags or node.id in self.part.unfolded or (node.split and self.tags_leaves_under(node)):
            return ""
        names = [tags[leaf.id] for leaf in tree.below(node) if not leaf.split]
        return names[0] if len(names) == 1 else f"{names[0]}–{names[-1]}"
