"""Where a slide's formula, picture and points go. Of all ways to share the room, the largest wins."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import sqrt
from typing import NamedTuple

from splitviz.base.errors import InputError
from splitviz.lecture.formula import Formula
from splitviz.lecture.slide_points import CARD_GAP, Points, fit_points
from splitviz.stage.artwork import Artwork
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page

_POINT_SIZES = (48, 44, 40, 36)  # under a title's, and never under a caption's
_LARGER_SIZES = (64, 56, *_POINT_SIZES)  # for a point that has the slide to itself, or in a tall frame
_FORMULA_SIZES = (88, 80, 72, 64, 58, 54, 48, 44, 40, 38)
_LEAST_LETTER, _LEAST_PICTURE, _MOST_LETTERS = 26, 240, 3000
_MARGIN, _GAP, _PADDING = 12, 40, 32
_SHARES_ACROSS = (0.5, 0.4, 0.6)
_SHARES_DOWN = tuple(share / 20 for share in range(2, 19))
BETWEEN_FORMULAS, _AROUND_FORMULA = 0.5, 3  # in type sizes


class FormulaCard(NamedTuple):
    box: Box
    size: float
    height: float  # of its lines together


class Layout(NamedTuple):
    formula: FormulaCard | None
    picture: Box | None
    points: Points | None


class _Rooms(NamedTuple):
    formula: Box | None
    picture: Box | None
    points: Box | None


def lay_out(
    page: Page, points: Sequence[str], formulas: Sequence[Formula], artwork: Artwork | None
) -> Layout:
    body, wanted = page.body.inset(0, _MARGIN), (bool(formulas), bool(artwork), bool(points))
    sizes = _LARGER_SIZES if len(points) == sum(wanted) == 1 or body.height > body.width else _POINT_SIZES
    if formulas and not _formula_card(formulas, body):
        raise InputError(
            "The formula is too large for the slide, at a size that the back row can read. "
            "Break it into a list of lines, or share it between slides."
        )
    fitting = []
    for rooms in _ways(body, *wanted) if sum(map(len, points)) <= _MOST_LETTERS else ():
        layout = Layout(
            _formula_card(formulas, rooms.formula) if rooms.formula else None,
            _picture_box(artwork, rooms.picture) if artwork and rooms.picture else None,
            fit_points(page.type, points, sizes, rooms.points) if rooms.points else None,
        )
        if tuple(map(bool, layout)) == wanted:
            fitting.append((_merit(layout, rooms), layout))
    if not fitting:
        raise InputError(
            "This is more than fits on a slide, at a size that the back row can read. "
            "Shorten it, or share it between two slides."
        )
    return _aligned(max(fitting, key=lambda each: each[0])[1])


def _aligned(layout: Layout) -> Layout:
    """A formula's card is as high as the cards of the points beside it."""
    formula, picture, points = layout
    if picture or not (formula and points and points.has_cards) or formula.box.left < points.room.right:
        return layout
    boxes = points.boxes()
    box = formula.box._replace(top=boxes[0].top, bottom=boxes[-1].bottom).inset(0, CARD_GAP / 2)
    return layout._replace(formula=formula._replace(box=box)) if box.height > formula.box.height else layout


def _ways(body: Box, has_formula: bool, has_picture: bool, has_points: bool) -> Iterator[_Rooms]:
    """A formula is over a picture. Points are beside both, under both, or beside just the picture."""
    if not (has_formula or has_picture):
        yield _Rooms(None, None, body)
        return
    for figures, points in _halves(body) if has_points else [(body, None)]:
        if has_formula and has_picture:
            yield from (_Rooms(formula, picture, points) for formula, picture in _stacked(figures))
        else:
            yield _Rooms(figures, None, points) if has_formula else _Rooms(None, figures, points)
    if has_formula and has_picture and has_points:
        for (formula, rest), share in product(_stacked(body), _SHARES_ACROSS):
            yield _Rooms(formula, *_side_by_side(rest, share))


def _halves(box: Box) -> list[tuple[Box, Box]]:
    shares = _SHARES_ACROSS if box.width > box.height else ()
    return [*_stacked(box), *(_side_by_side(box, share) for share in shares)]


def _stacked(box: Box) -> list[tuple[Box, Box]]:
    rows = (box.rows(share, 1 - share, gap=_GAP) for share in _SHARES_DOWN)
    return [(upper, lower) for upper, lower in rows]


def _side_by_side(box: Box, share: float) -> tuple[Box, Box]:
    """The figure's side, which is the right, and the points'."""
    left, right = box.columns(1 - share, share, gap=_GAP)
    return right, left


def _merit(layout: Layout, rooms: _Rooms) -> tuple[float, float]:
    """Large words count most, then large figures. Among equals, the one whose fullest part is least so."""
    largeness, fullness = 1.0, [0.0]
    if layout.points:
        largeness *= layout.points.merit
        fullness.append(layout.points.roomy_height / layout.points.room.height)
    if layout.formula and rooms.formula:
        largeness *= sqrt(layout.formula.size)
        fullness.append(
            (layout.formula.height + _AROUND_FORMULA * layout.formula.size) / rooms.formula.height
        )
    if layout.picture and rooms.picture:
        largeness *= layout.picture.width
        fullness.append(layout.picture.height / rooms.picture.height)
    return round(largeness, 3), -max(fullness)


def _formula_card(formulas: Sequence[Formula], room: Box) -> FormulaCard | None:
    inside, width = room.inset(_PADDING), max(each.width for each in formulas)
    height = sum(each.above + each.below + BETWEEN_FORMULAS for each in formulas) - BETWEEN_FORMULAS
    smallest = min(each.smallest for each in formulas)
    for size in _FORMULA_SIZES:
        if (
            size * smallest >= _LEAST_LETTER
            and size * width <= inside.width
            and size * height <= inside.height
        ):
            box = Box.around(room.x, room.y, room.width, min(size * (height + _AROUND_FORMULA), room.height))
            return FormulaCard(box, size, size * height)
    return None


def _picture_box(artwork: Artwork, room: Box) -> Box | None:
    return artwork.within(room) if min(room.width, room.height) >= _LEAST_PICTURE else None
