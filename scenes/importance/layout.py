"""Where the bars, the tree and the working go in each part of the lesson."""

from typing import NamedTuple

from splitviz.panels.cards.bar_table import height_for
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page
from splitviz.stage.scale import Space

from .lesson import Lesson

GUTTER, AXIS_HEIGHT = 40, 40
SIDE_TINT = 0.75  # of whatever stands beside the main bars
_BAND_SHARE = 0.24
_BARS_SHARE, _UPRIGHT_BARS_SHARE, _BESIDE_WORKING, _BESIDE_A_COLUMN = 0.4, 0.36, 0.5, 0.6
_WORKING_HEIGHT, _TREE_OVER_WORKING = 206, 900  # an upright frame with less has the working by the bars
_ROWS_ALWAYS_SHOWN = 10


class Layout(NamedTuple):
    first_bars: Box  # while splits are worked out
    first_tree: Box
    working: Box
    bars: Box  # with the whole tree
    tree: Box
    last_bars: Box  # with other columns
    columns: Box

    @property
    def keeps_tree(self) -> bool:
        return not self.columns.overlaps(self.tree)


class TreesLayout(NamedTuple):
    """Once the other trees come in, the table of bars takes the whole frame."""

    band: Box  # over the table, while there are two trees
    pair: Box  # that table
    table: Box  # with all the trees, over an axis


def _body(page: Page) -> Box:
    return page.body.trim(top=Space.S, bottom=Space.S)


def lay_out_trees(page: Page) -> TreesLayout:
    body = _body(page)
    band, pair = body.rows(_BAND_SHARE, 1 - _BAND_SHARE, gap=0)
    return TreesLayout(band, pair, body.trim(bottom=AXIS_HEIGHT))


def lay_out(page: Page, lesson: Lesson) -> Layout:
    body, features = _body(page), len(lesson.importances)
    has_two_columns = bool(lesson.coefficients) or lesson.has_average_gains
    share = _BARS_SHARE if has_two_columns else _BESIDE_A_COLUMN
    if page.is_upright:
        height = max(_UPRIGHT_BARS_SHARE * body.height, height_for(min(features, _ROWS_ALWAYS_SHOWN)))
        bars, tree = body.rows(height, 1)
    else:
        bars, tree = body.columns(_BARS_SHARE, 1 - _BARS_SHARE, gap=GUTTER)
    is_square = page.is_upright and tree.height < _TREE_OVER_WORKING
    is_over_tree = page.is_upright and not (lesson.combined or (is_square and has_two_columns))
    table = bars if is_over_tree else body
    last_bars, columns = table.columns(share, 1 - share, gap=GUTTER)
    if is_square:
        first_bars, working = bars.columns(_BESIDE_WORKING, 1 - _BESIDE_WORKING)
        return Layout(first_bars, tree, working, bars, tree, last_bars, columns)
    first_tree, working = tree.rows(1, _WORKING_HEIGHT, gap=Space.M)
    return Layout(bars, first_tree, working, bars, tree, last_bars, columns)
