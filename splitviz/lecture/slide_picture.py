"""Draw a slide. Its formula and picture are there from the start, and each point comes with its step."""

from collections.abc import Mapping, Sequence

from splitviz.lecture.formula import Formula
from splitviz.lecture.slide_layout import BETWEEN_FORMULAS, FormulaCard, lay_out
from splitviz.lecture.slide_points import CARD_GAP, INDENT, Points
from splitviz.lesson.scene import Painter
from splitviz.stage.artwork import Artwork
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.story import Moment

_BAR = 12  # beside a point that has no others
_BULLET, _BULLET_AT, _MIDLINE = 0.38, 0.9, 0.35  # in type sizes


def slide_painter(
    page: Page, points: Mapping[str, str], formulas: Sequence[Formula], artwork: Artwork | None
) -> Painter:
    """`points` go by the names of their steps."""
    layout = lay_out(page, list(points.values()), formulas, artwork)
    needs_backing = artwork and artwork.is_lost(page.theme.background, page.theme.text)

    def paint(pen: Pen, now: Moment) -> None:
        if layout.formula:
            _draw_formulas(pen, formulas, layout.formula)
        if layout.picture and artwork:
            if needs_backing:
                pen.rect(layout.picture.inset(-Space.M), pen.theme.text, Radius.CARD, role="backing")
            pen.artwork(layout.picture, artwork, "picture")
        if layout.points:
            _draw_points(pen, layout.points, [now.shown(step) for step in points])

    return paint


def _draw_formulas(pen: Pen, formulas: Sequence[Formula], card: FormulaCard) -> None:
    pen.rect(card.box, pen.theme.tint(pen.theme.group(0)), Radius.CARD, role="card")
    top = card.box.y - card.height / 2
    for each in formulas:
        pen.formula(
            each.source, card.box.x, top + (each.above - _MIDLINE) * card.size, card.size, align="center"
        )
        top += (each.above + each.below + BETWEEN_FORMULAS) * card.size


def _draw_points(pen: Pen, points: Points, opacities: Sequence[float]) -> None:
    size, accent = points.size, pen.theme.group(0)
    for lines, box, opacity in zip(points.lines, points.boxes(), opacities, strict=True):
        shown, card = pen.fade(opacity), box.inset(0, CARD_GAP / 2)
        bullet = [(box.left + _BULLET_AT * size, box.y - points.leading * (len(lines) - 1) / 2)]
        if points.has_cards:
            pen.rect(card, pen.theme.card, Radius.CARD, role="card")
        if len(points.lines) == 1:
            bar = Box.around(bullet[0][0], box.y, _BAR, points.leading * len(lines))
            shown.rect(bar, accent, _BAR / 2)
        else:
            # A ring keeps the place of a point that is still to come.
            ring = pen.fade(1 - opacity)
            ring.dots(bullet, None, _BULLET * size, edge=pen.theme.rule, edge_width=Stroke.PLAIN)
            shown.dots(bullet, accent, _BULLET * size, edge=accent)
        shown.lines(lines, box.left + INDENT * size, box.y, points.leading, size=size, role="point")
