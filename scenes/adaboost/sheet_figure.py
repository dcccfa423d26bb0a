"""What a student draws the stumps on."""

from splitviz.lesson.by_hand import Figure
from splitviz.lesson.stump_spaces import stump_spaces
from splitviz.panels.plots.graph_paper import GraphPaper
from splitviz.stage.pen import Pen
from splitviz.text.messages import message
from splitviz.text.numbers import whole
from splitviz.words.paper_cuts import ROWS_AS_POINTS
from splitviz.words.table import Words

from .lesson import Lesson, question_of

_SIZE = 900, 520


def figures(lesson: Lesson, words: Words) -> list[Figure]:
    if not lesson.dataset.fits_a_map:
        return stump_spaces(lesson.model.trees, words)

    def draw(pen: Pen, solved: bool) -> None:
        paper = GraphPaper(pen.page, pen.page.body, words)
        paper.draw_grid(pen)
        for worked in lesson.slow_rounds if solved else ():
            name = message("stump {number}", number=whole(worked.number))
            paper.draw_cut(pen, question_of(worked.stump), name, dashed=worked.number > 1)
        paper.draw_points(pen)

    return [Figure("plot", ROWS_AS_POINTS, draw, _SIZE)]
