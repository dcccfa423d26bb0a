"""Room on a worksheet to draw each round's stump, for a table that no one plot can show."""

from functools import partial

from splitviz.engine import Tree
from splitviz.lesson.by_hand import FIGURE_WIDTH, Figure
from splitviz.panels.trees.paper_tree import PaperTree, draw_space, tree_height
from splitviz.stage.pen import Pen
from splitviz.text.messages import message
from splitviz.text.numbers import whole
from splitviz.words.table import Words


def stump_spaces(stumps: list[Tree], words: Words) -> list[Figure]:
    """They follow the exercises `stump-1`, `stump-2` and so on."""

    def draw(stump: Tree, pen: Pen, solved: bool) -> None:
        if solved:
            PaperTree(stump, words).draw(pen)
        else:
            draw_space(pen)

    return [
        Figure(
            f"stump-{number}",
            message("stump {number}", number=whole(number)),
            partial(draw, stump),
            (FIGURE_WIDTH, tree_height(1)),
            under=f"stump-{number}",
        )
        for number, stump in enumerate(stumps, 1)
    ]
