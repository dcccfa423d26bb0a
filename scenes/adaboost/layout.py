"""Where the panels of `adaboost` go."""

from typing import NamedTuple

from splitviz.panels.cards.row_card import row_card_height
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page
from splitviz.stage.scale import Space

_SIDE_SHARE, _NARROWEST_SIDE = 0.47, 720
_STUMP_SHARE, _SHORTEST_STUMP, _TALLEST_STUMP = 0.27, 136, 280
_TALLY_LINE, _SHORT_TALLY_LINE, _ROOMY = 92, 56, 740
_UNDER_ROWS, _TALL_PAGE, _STACK_SHARE = 500, 1700, 0.44
_WORKING_WIDTH = 780


class Layout(NamedTuple):
    rows: Box
    stump: Box
    working: Box
    voters: Box
    row: Box
    tally: Box
    chart: Box


def lay_out(page: Page, tally_lines: int) -> Layout:
    body = page.body.trim(bottom=Space.S)
    if page.is_upright and body.height < _TALL_PAGE:
        return _side_by_side(body, tally_lines)
    if page.is_upright:
        rows, side = body.rows(1, _STACK_SHARE * body.height)
    else:
        rows, side = body.columns(1, max(_SIDE_SHARE * body.width, _NARROWEST_SIDE), gap=Space.GUTTER)
    is_roomy = side.height >= _ROOMY
    stump_height = min(max(_STUMP_SHARE * side.height, _SHORTEST_STUMP), _TALLEST_STUMP)
    stump, working = side.rows(stump_height, 1, gap=Space.L)
    tally_height = tally_lines * (_TALLY_LINE if is_roomy else _SHORT_TALLY_LINE) + Space.XXL
    row, voters, tally = side.rows(row_card_height(1 + is_roomy), 1, tally_height, gap=Space.M)
    return Layout(rows, stump, working, voters, row, tally, side)


def _side_by_side(body: Box, tally_lines: int) -> Layout:
    """A square page has two columns under the rows."""
    rows, under = body.rows(1, _UNDER_ROWS)
    stump, working = under.columns(1, _WORKING_WIDTH)
    voters, right = under.equal_columns(2, Space.XXL)
    row, tally = right.rows(1, tally_lines * _TALLY_LINE + Space.XXL, gap=Space.M)
    return Layout(rows, stump.rows(1, _TALLEST_STUMP, 1)[1], working, voters, row, tally, under)
