"""A tree on its side, with a line for each leaf. It holds trees that are too deep or wide for a diagram."""

from collections.abc import Mapping
from typing import NamedTuple

from splitviz.engine import Node, Tree
from splitviz.panels.trees.skeleton import NodeColour, slots
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import KEY_DOT, Radius, Space, Stroke
from splitviz.stage.theme import SMALL
from splitviz.text.messages import message, notation
from splitviz.words.common import size_of
from splitviz.words.table import Words

from .tallies import MOST_TALLIED, Tallies

_LINE, _LOWEST_ROW, _HEADER, _GAP, _MOST_LINES = 30, 33, 40, 4, 3
_WIDTHS = 900, 420, 300, 230, 180, 140, 100  # a condition wraps at the first of these that lets all fit
_MOST_STRETCH, _LEAF_TINT = 1.8, 0.16
_STACKING_ROW = 90  # in one this tall, the counts go under the prediction


class _Ending(NamedTuple):
    """How a line ends: with its prediction and, if there is room, its counts."""

    width: float
    counts_at: float | None
    rise: float  # of the prediction over the middle; the counts are as far under it


class RuleTable:
    """Each answer is a cell as tall as the leaves that it leads to. It is drawn only if it `fits`."""

    def __init__(
        self, page: Page, box: Box, tree: Tree, words: Words, colour: NodeColour, tags: Mapping[int, str]
    ) -> None:
        self._page, self._box, self._tree, self._words, self._colour = page, box, tree, words, colour
        self._pitch = (box.height - _HEADER) / len(tree.leaves)
        self.fits = self._pitch >= _LOWEST_ROW
        if not self.fits:
            return
        groups, self._slots = [leaf.group for leaf in tree.leaves], slots(tree, tree.root)
        self._predictions = {leaf.id: self._prediction(leaf, tags) for leaf in tree.leaves}
        self._tallies = Tallies(page, groups) if 0 < len(words.dataset.classes) <= MOST_TALLIED else None
        counts = self._tallies.width if self._tallies else page.type.widest(map(size_of, groups), SMALL)
        self._indent = 0 if words.dataset.classes else KEY_DOT + Space.S  # a number has a swatch
        predictions = self._indent + page.type.widest(self._predictions.values(), SMALL, True)
        beside = _Ending(predictions + Space.XXL + counts, predictions + Space.XXL, 0)
        stacked, bare = _Ending(max(predictions, counts), 0, _LOWEST_ROW / 2), _Ending(predictions, None, 0)
        for ending in (stacked, bare) if self._pitch >= _STACKING_ROW else (beside, bare):
            self._ending, self._then_left = ending, box.right - ending.width
            self.fits = any(map(self._lay_out, _WIDTHS))
            if self.fits:
                break

    def _prediction(self, leaf: Node, tags: Mapping[int, str]) -> str:
        words = self._words
        text = words.prediction(leaf.group)
        if not leaf.group.counts:
            text = notation("{} {}", words.centre_name, text)
        return notation("{}: {}", tags[leaf.id], text) if tags else text

    def _lines(self, node: Node, width: float) -> list[str]:
        """On as few lines as that width allows, and its cell holds. A long name gives way; a test never."""
        type, rule = self._page.type, self._words.condition(self._tree, node)
        _, first, last = self._slots[node.id]
        most = min(int((last + 1 - first) * self._pitch - _GAP) // _LINE, _MOST_LINES)
        name = rule.short_name or rule.name
        if most < 2 or type.width(rule.text, SMALL) <= width:
            return [rule.text]
        widest_word = type.widest(type.words(rule.test), SMALL)
        test = type.wrap(rule.test, max(width, widest_word, type.width(name, SMALL)) + 1, SMALL)
        return [name, *test] if len(test) < most and len(test[0]) > 1 else [name, rule.test]

    def _lay_out(self, width: float) -> bool:
        tree, box, right = self._tree, self._box, self._then_left - Space.L
        self._texts = {node.id: self._lines(node, width) for node in tree.below(tree.root) if node.id}
        ends = {0: 0.0}
        for node_id, lines in self._texts.items():
            own = self._page.type.widest(lines, SMALL) + 2 * Space.M + _GAP
            ends[node_id] = ends[tree.nodes[node_id].parent or 0] + own
        stretch = min((right - box.left) / max(ends.values()), _MOST_STRETCH)
        self._cells = {}
        for node_id in self._texts:
            node, (_, first, last) = tree.nodes[node_id], self._slots[node_id]
            top, bottom = (box.top + _HEADER + self._pitch * slot for slot in (first, last + 1))
            end = box.left + stretch * ends[node_id] if node.split else right
            self._cells[node_id] = Box(
                box.left + stretch * ends[node.parent or 0], top, end - _GAP, bottom - _GAP
            )
            text = self._words.condition(tree, node).text
            if self._page.type.width(text, SMALL) <= self._cells[node_id].width - 2 * Space.M:
                self._texts[node_id] = [text]
        return stretch >= 1

    def draw(self, pen: Pen) -> None:
        if not pen:
            return
        box, theme, y = self._box, pen.theme, self._box.top + _LINE / 2
        header = message("If all of these hold, from left to right")
        pen.text(header, box.left, y, SMALL, theme.quiet, width=self._then_left - box.left - Space.L)
        pen.text(
            message("predict"), self._then_left, y, SMALL, theme.quiet, width=box.right - self._then_left
        )
        for node_id, cell in self._cells.items():
            node = self._tree.nodes[node_id]
            fill = theme.card if node.split else theme.tint(self._colour(node), _LEAF_TINT)
            pen.rect(cell, fill, Radius.BLOCK, edge=theme.rule, edge_width=Stroke.FINE)
            pen.lines(self._texts[node_id], cell.left + Space.M, cell.y, _LINE, size=SMALL, role="condition")
            if not node.split:
                self._draw_leaf(pen, node, cell.y)

    def _draw_leaf(self, pen: Pen, leaf: Node, y: float) -> None:
        colour, group, left, (_, counts_at, rise) = (
            self._colour(leaf),
            leaf.group,
            self._then_left,
            self._ending,
        )
        if not group.counts:
            pen.dots((left + KEY_DOT / 2, y - rise), colour, KEY_DOT)
        ink = colour if group.counts else None
        pen.text(
            self._predictions[leaf.id],
            left + self._indent,
            y - rise,
            SMALL,
            ink,
            bold=True,
            role="prediction",
        )
        if counts_at is None:
            return
        if self._tallies:
            self._tallies.draw(pen, group, left + counts_at, y + rise)
        else:
            pen.text(size_of(group), left + counts_at, y + rise, SMALL, pen.theme.quiet)
