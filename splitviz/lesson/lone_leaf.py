"""The whole lesson when there is nothing to split: the points, their one prediction, and the reason."""

import numpy as np

from splitviz.engine import Group, Growth, Node
from splitviz.engine.search import varies
from splitviz.lesson import lone_leaf_narration
from splitviz.lesson.scene import Painter, Scene
from splitviz.panels.cards.group_card import leaf_card
from splitviz.panels.plots.levels import draw_whole
from splitviz.panels.plots.scatter import Scatter
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.story import Moment, Step, Storyboard
from splitviz.text import counts
from splitviz.text.messages import message, plural
from splitviz.text.numbers import exactly, whole
from splitviz.words.common import class_tie
from splitviz.words.table import Words

_CARD_WIDTH, _CARD_HEIGHT, _GUTTER = 500, 290, 48


class LoneLeaf(Scene):
    question = ""  # the lesson that it stands in for keeps its own title

    words: Words
    leaf: Node
    reason: str

    def steps(self) -> list[Step]:
        board = Storyboard({"reason": self.reason, "prediction": self.words.with_unit(self.leaf.group)})
        board.step(
            "no-split",
            message(
                "There is nothing to split: {reason}. The tree is one leaf, which predicts {prediction}."
            ),
            class_tie(self.leaf.group),
        )
        board.say(*lone_leaf_narration.no_split())
        return board.steps

    def painter(self, page: Page) -> Painter:
        left, right = page.panels(1, _CARD_WIDTH, heights=(1, _CARD_HEIGHT), gap=_GUTTER)
        view = Scatter(page, left.trim(top=Space.L), self.words, [0])
        card_box = right if page.is_upright else right.rows(1, _CARD_HEIGHT, 1)[1]

        def paint(pen: Pen, now: Moment) -> None:
            pen = pen.fade(now.shown("no-split"))
            draw_whole(pen, view, self.leaf.group)
            view.draw_axes(pen)
            view.draw_points(pen)
            leaf_card(pen, card_box, self.words, message("Leaf"), self.leaf)

        return paint


def pruned_away(alpha: float) -> str:
    """The reason for a root that could split, as a clause."""
    return message(
        "pruning at α = {alpha} ({option}) cut off every branch", alpha=exactly(alpha), option="--ccp-alpha"
    )


def obstacle(words: Words, growth: Growth, root: Group) -> str:
    """Why a root cannot split, as a clause. It may hold only the training rows."""
    dataset, row, target = words.dataset, words.dataset.noun.one, words.target_name
    if dataset.model:
        return message("the model made no split")
    if len(dataset) == 1:
        return message("there is only one {row}", row=row)
    if np.ptp(dataset.y) == 0:
        return message("every {row} has the same {column}", row=row, column=target)
    if not any(map(varies, dataset.x.T)):
        if len(dataset.features) == 1:
            return message("every {row} has the same {column}", row=row, column=words.name(0))
        return message("every {row} has the same features", row=row)
    if root.n < growth.min_samples_split:
        return plural(
            "a node needs {n} row to split ({option}), and has {rows}",
            "a node needs {n} rows to split ({option}), and has {rows}",
            growth.min_samples_split,
            option="--min-samples-split",
            rows=whole(root.n),
        )
    if root.impurity == 0:
        return message("every training {row} has the same {column}", row=row, column=target)
    if growth.min_samples_leaf > 1:
        rows = counts.rows(growth.min_samples_leaf)
        return message("no cut leaves {rows} on each side ({option})", rows=rows, option="--min-samples-leaf")
    return message("the training {rows} do not differ on any feature", rows=dataset.noun.many)
