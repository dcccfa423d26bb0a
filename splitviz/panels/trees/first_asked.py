"""How many of an ensemble's trees ask about each feature first."""

from collections.abc import Sequence

import numpy as np

from splitviz.engine import Tree
from splitviz.panels.cards.card import HEADING_HEIGHT, card, under_heading
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space
from splitviz.stage.theme import SMALL
from splitviz.text import counts
from splitviz.text.messages import message, plural
from splitviz.text.numbers import whole
from splitviz.words.common import NO_SPLIT
from splitviz.words.table import Words

_LINE, _TALLEST_LINE, _BAR_SHARE, _THICKEST, _NAME_SHARE = 38, 110, 0.62, 44, 0.45
_ENOUGH_BARS = 5  # with fewer, features that no tree asks first are named too
_MOST_BESIDE_FEW = 8  # lines in all, then, on a card that is compared with another


def first_asked_height(lines: int) -> float:
    return HEADING_HEIGHT + _LINE * lines + Space.M


class FirstAsked:
    """Ranked as they end. Where not every feature fits, the last line counts all the others."""

    def __init__(
        self, page: Page, box: Box, words: Words, trees: Sequence[Tree], out_of_all: bool = False
    ) -> None:
        """A full bar is the commonest feature's count or, so that two cards compare, `out_of_all` trees."""
        names = [*(feature.label for feature in words.dataset.features), NO_SPLIT]
        firsts = np.array([tree.root.split.feature if tree.root.split else len(names) - 1 for tree in trees])
        so_far = np.cumsum(firsts[:, None] == np.arange(len(names)), axis=0)
        ranked = np.argsort(-so_far[-1], kind="stable").tolist()
        if not so_far[-1, -1]:
            ranked.remove(len(names) - 1)
        inner = under_heading(box)
        most = max(int(inner.height // _LINE), 2)
        if (asked := np.count_nonzero(so_far[-1])) >= _ENOUGH_BARS:
            most = min(most, int(asked) + 1)
        elif out_of_all:
            most = min(most, _MOST_BESIDE_FEW)
        named, others = (ranked, []) if len(ranked) <= most else (ranked[: most - 1], ranked[most - 1 :])
        self._names, self._counts = [names[each] for each in named], so_far[:, named]
        self._others = len(others)
        self._other_counts = so_far[:, others].sum(axis=1)

        count = len(named) + bool(others)
        spare = max(inner.height - count * _TALLEST_LINE, 0) / 2
        self._box, self._lines = box.inset(0, spare), inner.inset(0, spare).equal_rows(count)
        self._name_width = min(page.type.widest(self._names, SMALL), _NAME_SHARE * inner.width)
        figures = page.type.width(whole(len(trees)), SMALL, True)
        self._full = len(trees) if out_of_all else self._counts.max()
        self._unit = (inner.width - self._name_width - figures - 2 * Space.L) / self._full

    def draw(self, pen: Pen, count: int) -> None:
        """Among the first `count` trees."""
        if not pen:
            return
        card(pen, self._box, message("Asked first"), counts.trees(count))
        for line, name, times in zip(
            self._lines, self._names, self._counts[count - 1].tolist(), strict=False
        ):
            pen.text(name, line.left, line.y, SMALL, width=self._name_width, role="bar-name")
            left, half = line.left + self._name_width + Space.L, min(_BAR_SHARE * line.height, _THICKEST) / 2
            track = Box(left, line.y - half, left + self._unit * self._full, line.y + half)
            pen.rect(track, pen.theme.rule, Radius.BAR)
            pen.rect(track._replace(right=left + self._unit * times), pen.theme.quiet, Radius.BAR)
            pen.text(whole(times), line.right, line.y, SMALL, bold=True, align="right", role="times-first")
        if self._others:
            line, times = self._lines[-1], int(self._other_counts[count - 1])
            text = plural("{n} other: never", "{n} others: never", self._others)
            if times:
                text = plural(
                    "{n} other: {times}", "{n} others: {times} in all", self._others, times=whole(times)
                )
            pen.text(text, line.left, line.y, SMALL, pen.theme.quiet, width=line.width, role="times-others")
