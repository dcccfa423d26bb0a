"""Many features competing for a node's split: the best score of each, or of the leaders if not all fit."""

from collections.abc import Iterable
from math import ceil

from splitviz.engine import Node, Search
from splitviz.panels.cards.bars import Bar, stacked_bars
from splitviz.panels.cards.card import card
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.story import between
from splitviz.text.messages import message
from splitviz.text.numbers import lowest_two, whole
from splitviz.words.table import Words

_BESIDES_ROWS, _ROW, _MOST_IN_ONE_COLUMN, _GUTTER = 76, 50, 3, 36


class FeatureBars:
    def __init__(self, box: Box, words: Words, node: Node, searches: Iterable[Search]) -> None:
        assert node.split
        self._box, self._words, self._impurity, self._winner = (
            box,
            words,
            node.group.impurity,
            node.split.feature,
        )
        bests = {feature: search.best_score for feature, search in enumerate(searches) if search}
        most = 2 * int((box.height - _BESIDES_ROWS) // _ROW)
        ranked = sorted(bests, key=lambda feature: (feature != self._winner, bests[feature]))
        self._bests = {feature: bests[feature] for feature in sorted(ranked[:most])}
        self._note = ""
        if len(bests) > most:
            self._note = message("top {shown} of {all}", shown=whole(most), all=whole(len(bests)))
        digits = words.impurity.telling_apart([self._impurity, *self._bests.values()], most_added=2)
        self._digits = digits.comparing(lowest_two(list(bests.values())))

    def draw(self, pen: Pen, swept: float, decided: float) -> None:
        if not pen:
            return
        theme, words, count = pen.theme, self._words, len(self._bests)
        inner = card(
            pen, self._box, message("Best {impurity} by feature", impurity=words.impurity_name), self._note
        )
        columns = inner.equal_columns(1 if count <= _MOST_IN_ONE_COLUMN else 2, _GUTTER)
        cells = [cell for column in columns for cell in column.equal_rows(ceil(count / len(columns)))]
        for turn, ((feature, best), cell) in enumerate(zip(self._bests.items(), cells, strict=False)):
            grown, is_chosen = between(swept * count, turn, turn + 1), feature == self._winner and decided > 0
            figure = self._digits(best) if grown == 1 else ""
            bar = Bar(words.name(feature), best, figure, theme.best if is_chosen else theme.quiet, is_chosen)
            stacked_bars(pen, cell, [bar], grown, longest=self._impurity)
