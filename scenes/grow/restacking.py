"""A node's rows, stacked along one feature after another as each is tried."""

from collections.abc import Sequence

from splitviz.engine.arrays import Ints
from splitviz.panels.plots.row_dots import RowDots
from splitviz.panels.trees.stacks import Asked, Stacks
from splitviz.stage.pen import Pen
from splitviz.story import between, smooth

from .lesson import Entrant


def rival_question(dots: RowDots, entrant: Entrant, members: Ints) -> Asked:
    return Asked(entrant.cut.question, dots.words.rule(entrant.cut.question), members, entrant.cut.sides)


def draw_in_turn(pen: Pen, dots: RowDots, stacks: Sequence[Stacks], position: float) -> None:
    """At 1.5, the rows are half way through their turn in the second."""
    if not pen:
        return
    turn = min(int(position), len(stacks) - 1)
    before, after, t = stacks[max(turn - 1, 0)], stacks[turn], position - turn
    arrived = between(t, 0.3, 0.5) if turn else 1.0
    if turn:
        before.draw_axis(pen.fade(1 - between(t, 0, 0.2)))
        before.draw_question(pen.fade(1 - between(t, 0, 0.2)))
    after.draw_axis(pen.fade(arrived))
    dots.draw_moving(
        pen, (before.spots, after.spots), (before.pitch, after.pitch), smooth(between(t, 0, 0.5))
    )
    after.draw_question(pen.fade(arrived))
