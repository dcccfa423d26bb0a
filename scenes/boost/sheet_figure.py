"""What a student draws the model on."""

import numpy as np

from splitviz.engine import Threshold
from splitviz.lesson.by_hand import Figure
from splitviz.lesson.stump_spaces import stump_spaces
from splitviz.panels.plots.graph_paper import GraphPaper
from splitviz.stage.pen import Pen
from splitviz.words.measures import MEAN
from splitviz.words.paper_cuts import ROWS_AS_POINTS
from splitviz.words.table import Words

from .terms import words_for
from .two_stumps import TwoStumps
from .worksheet import paper_digits

_SIZE = 900, 600


def figures(paper: TwoStumps, words: Words) -> list[Figure]:
    if not paper.is_a_curve:
        leaf_words = words_for(paper.dataset, paper.residuals[0], MEAN)
        leaf_words.target = paper_digits(words)
        return stump_spaces(paper.stumps, leaf_words)
    cuts = [each.threshold for each in paper.questions if isinstance(each, Threshold)]

    def draw(pen: Pen, solved: bool) -> None:
        sheet = GraphPaper(pen.page, pen.page.body, words, levels=paper.predictions[-1].tolist())
        sheet.draw_grid(pen)
        for stage in (1, 2) if solved else ():
            thresholds = sorted(set(cuts[:stage]))
            places = np.array([*thresholds, np.inf])[:, None]
            levels = list(paper.model.staged_scores(places))[stage][:, 0]
            sheet.draw_steps(pen, thresholds, levels.tolist(), dashed=stage == 1)
        sheet.draw_points(pen)

    return [Figure("plot", ROWS_AS_POINTS, draw, _SIZE)]
