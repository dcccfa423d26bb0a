"""The whole picture when there is nothing to split: the points, and their one prediction."""

from collections.abc import Callable

from splitviz.engine import Group
from splitviz.panels.cards import group_card
from splitviz.panels.scatter import Scatter
from splitviz.panels.sides import draw_whole
from splitviz.stage.pen import Page, Pen
from splitviz.story import Moment, Step
from splitviz.story.words import Words


def lone_leaf_steps(words: Words, group: Group, reason: str) -> list[Step]:
    caption = "There is nothing to split: {reason}. The tree is one leaf, which predicts {prediction}."
    return [Step("no-split", caption, {"reason": reason, "prediction": words.with_unit(group)})]


def lone_leaf_painter(page: Page, words: Words, group: Group) -> Callable[[Pen, Moment], None]:
    left, right = page.body.columns(1, 500, gap=48)
    view = Scatter(page, left.trim(top=16), words, [0])

    def paint(pen: Pen, now: Moment) -> None:
        pen = pen.fade(now.shown("no-split"))
        draw_whole(pen, view, group)
        view.draw_axes(pen)
        view.draw_points(pen)
        group_card(pen, right.rows(1, 260, 1)[1], words, "Leaf", group)

    return paint
