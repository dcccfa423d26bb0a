"""The whole picture when there is nothing to split: the points, and their one prediction."""

from splitviz.engine import Node
from splitviz.panels.cards import leaf_card
from splitviz.panels.scatter import Scatter
from splitviz.panels.sides import draw_whole
from splitviz.stage.pen import Page, Pen
from splitviz.words.table import Words


class LoneLeaf:
    def __init__(self, page: Page, words: Words, leaf: Node) -> None:
        left, right = page.body.columns(1, 500, gap=48)
        self._view, self._card = Scatter(page, left.trim(top=16), words, [0]), right.rows(1, 290, 1)[1]
        self._words, self._leaf = words, leaf

    def draw(self, pen: Pen) -> None:
        draw_whole(pen, self._view, self._leaf.group)
        self._view.draw_axes(pen)
        self._view.draw_points(pen)
        leaf_card(pen, self._card, self._words, "Leaf", self._leaf)
