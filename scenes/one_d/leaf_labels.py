"""What each side predicts: by its level where that hides no point, and else just under the plot."""

from collections.abc import Sequence
from dataclasses import dataclass

from splitviz.engine import Candidate, Group
from splitviz.panels.cards.card import PILL_HEIGHT, PILL_PAD, pill, pill_width
from splitviz.panels.plots.scatter import Scatter
from splitviz.panels.plots.sides import side_style
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box, Point, spread
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import SMALL
from splitviz.text.messages import message, notation
from splitviz.words.table import Words

ROOM_UNDER = 44
_TWO_LINES, _ONE_LINE = 76, PILL_HEIGHT - Space.XS
_FARTHEST = 130  # from its level; further off, its pointer would pass for a residual
_NAMES = message("left leaf"), message("right leaf")


@dataclass(frozen=True)
class LeafLabel:
    box: Box
    text: str
    colour: Colour
    over: str = ""
    anchor: Point | None = None

    def draw(self, pen: Pen) -> None:
        if self.anchor:
            pen.line([self.anchor, (self.box.x, self.box.y)], self.colour, Stroke.LIGHT)
        pill(pen, self.box, self.text, self.colour, "leaf-label", over=self.over)


class _Placing:
    def __init__(self, page: Page, view: Scatter, words: Words, split: Candidate, line: float) -> None:
        self._page, self._view, self._words, self._line = page, view, words, line
        self._groups = split.left, split.right
        self._regions = view.plot.area._replace(right=line), view.plot.area._replace(left=line)

    def _colour(self, side: int) -> Colour:
        group = self._groups[side]
        return side_style(self._view.theme, side, group)[0] or self._view.colour(group)

    def _prediction(self, group: Group, room: float) -> str:
        text = self._words.with_unit(group)
        return self._page.type.fit(text, room, SMALL, True) if group.counts else text

    def inside(self, side: int, avoid: Sequence[Box]) -> LeafLabel | None:
        view, type, group = self._view, self._page.type, self._groups[side]
        area, level, text = view.plot.area, view.plot.y_at(group.prediction), self._words.with_unit(group)
        region = self._regions[side].inset(Space.S, 0)
        region = region._replace(
            top=max(level - _FARTHEST, area.top), bottom=min(level + _FARTHEST, area.bottom)
        )
        width = max(type.width(_NAMES[side], SMALL), type.width(text, SMALL, True)) + 2 * PILL_PAD
        if width > region.width or region.height < _TWO_LINES:
            return None
        box = view.clear_spot(region, width, _TWO_LINES, avoid, (self._line, level))
        return LeafLabel(box, text, self._colour(side), _NAMES[side], (box.x, level)) if box else None

    def under(self) -> list[LeafLabel]:
        page, area, texts = self._page, self._view.plot.area, []
        room = area.width / 2 - 2 * PILL_PAD - Space.M
        for name, group in zip(_NAMES, self._groups, strict=True):
            value = self._prediction(group, room)
            texts.append(page.type.first_fitting([notation("{}: {}", name, value), value], room, SMALL, True))
        widths = [pill_width(page, text) for text in texts]
        homes = [region.x for region in self._regions]
        places = spread(homes, [width + Space.M for width in widths], area.left, area.right)
        return [
            LeafLabel(Box.around(x, area.bottom + ROOM_UNDER / 2, width, _ONE_LINE), text, self._colour(side))
            for side, (text, x, width) in enumerate(zip(texts, places, widths, strict=True))
        ]


def leaf_labels(
    page: Page, view: Scatter, words: Words, split: Candidate, line: float, avoid: Sequence[Box]
) -> list[LeafLabel]:
    """Both are placed alike. The sides meet at the page position `line`."""
    placing = _Placing(page, view, words, split, line)
    if words.dataset.classes:  # whose lanes the points fill
        return placing.under()
    left, right = (placing.inside(side, avoid) for side in (0, 1))
    return [left, right] if left and right else placing.under()
