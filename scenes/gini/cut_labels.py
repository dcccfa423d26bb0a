"""What is written on the plot: each cut's letter, and which part answers yes. None hides a point."""

from collections.abc import Sequence

from splitviz.engine import Question
from splitviz.panels.cards.card import PILL_HEIGHT
from splitviz.panels.plots.parts import Line
from splitviz.panels.plots.scatter import Scatter
from splitviz.stage.geometry import Box
from splitviz.stage.scale import Space
from splitviz.stage.theme import SMALL

LETTER_WIDTH = 44


def letter_boxes(view: Scatter, cuts: Sequence[Sequence[Line]]) -> list[list[Box]]:
    """For each cut, a place on each of its lines, near the upper or right end; or else beside one."""
    boxes: list[list[Box]] = []
    for lines in cuts:
        boxes.append([])
        for (x0, y0), (x1, y1) in lines:
            taken = [box for placed in boxes for box in placed]
            box = view.clear_spot(Box(x0, y1, x1, y0), LETTER_WIDTH, PILL_HEIGHT, taken, (x1, y1))
            if box := box or view.spot_beside((x1, y1), LETTER_WIDTH, PILL_HEIGHT, taken):
                boxes[-1].append(box)
    return boxes


def answer_labels(
    view: Scatter, question: Question, answers: Sequence[str], taken: Sequence[Box], lines: Sequence[Line]
) -> list[tuple[Box, str]]:
    """Off the other cuts' `lines` where there is room, since a label on a line passes for that line's."""
    labels = []
    with_lines = [*taken, *(Box(x0, y1, x1, y0).inset(-Space.XS) for (x0, y0), (x1, y1) in lines)]
    for part, answer in view.parted(view.plot.area, question).parts:
        width = view.type.width(answers[answer], SMALL, True) + Space.L
        if part.width <= width or part.height <= PILL_HEIGHT:
            continue
        box = view.clear_spot(part, width, PILL_HEIGHT, with_lines)
        if box := box or view.clear_spot(part, width, PILL_HEIGHT, taken):
            labels.append((box, answers[answer]))
    return labels
