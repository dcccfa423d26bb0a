"""The figures of `predict`'s worksheet: the tree to fill in, and the plot to draw its regions on."""

from collections.abc import Callable

from splitviz.data.dataset import Dataset
from splitviz.engine import Node
from splitviz.lesson.by_hand import FIGURE_WIDTH, Figure
from splitviz.panels.plots.graph_paper import GraphPaper
from splitviz.panels.trees.paper_tree import PaperTree, tree_height
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Stroke
from splitviz.words.given_tree import DESCRIPTION, GivenTree
from splitviz.words.paper_cuts import ROWS_AS_POINTS

_PLOT_HEIGHT = 620


def has_regions(dataset: Dataset) -> bool:
    """A subset of a text's values may lie in several pieces, which is too much to ask."""
    return dataset.fits_a_map and not dataset.texts


def figures(given: GivenTree, predicted: Callable[[Node], str]) -> list[Figure]:
    tree, words = given.tree, given.words

    def draw_tree(pen: Pen, is_solved: bool) -> None:
        PaperTree(tree, words, given.names, lambda leaf: [predicted(leaf)] if is_solved else []).draw(pen)

    def draw_plot(pen: Pen, is_solved: bool) -> None:
        paper = GraphPaper(pen.page, pen.page.body, words)
        regions = paper.regions(tree) if is_solved else []
        paper.draw_grid(pen)
        for node, box in regions:
            for line in paper.cut_lines(node.split.question, box) if node.split else ():
                pen.line(line, pen.theme.text, Stroke.STRONG, role="cuts")
        for node, box in regions:
            if not node.split:
                paper.draw_label(pen, given.names[node.id], box)
        paper.draw_points(pen)

    drawn = [Figure("tree", DESCRIPTION, draw_tree, (FIGURE_WIDTH, tree_height(tree.depth)))]
    if has_regions(words.dataset):
        drawn.append(
            Figure("regions", ROWS_AS_POINTS, draw_plot, (FIGURE_WIDTH, _PLOT_HEIGHT), under="regions")
        )
    return drawn
