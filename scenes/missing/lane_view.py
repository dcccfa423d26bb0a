"""The points above their scores, on one x axis that has room for the gaps' lane at either end."""

from copy import copy
from dataclasses import replace

import numpy as np

from splitviz.panels.cards.card import PILL_HEIGHT
from splitviz.panels.plots.axis import Axis
from splitviz.panels.plots.piles import strewn
from splitviz.panels.plots.plot import X_MARGIN, Plot, y_margin
from splitviz.panels.plots.scatter import Framing, Scatter
from splitviz.panels.plots.sides import draw_threshold
from splitviz.panels.plots.table_axes import spread_axis, target_axis
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.stage.theme import SMALL
from splitviz.story import lerp
from splitviz.words.rules import MISSING

from .curves import Curves, key_height, scores_axis
from .gap_frame import draw_gap_frame
from .lesson import Lesson
from .terms import Terms

_BAND, _SCORE_SHARE = 52, 0.42  # above the points, for the rule; of the height left for the two plots
_CLASS_LANE, _LOWEST_SCORES = 16, 130  # many classes take height from the scores
_LANE_SHARE, _NARROWEST_LANE, _LABEL_DROP = 0.115, 116, 26
_SHAKE = 0.3  # of a lane's width, each way
_NO_TICKS = Axis("", 0, 1)


class LaneView:
    def __init__(self, page: Page, box: Box, lesson: Lesson, terms: Terms) -> None:
        across = replace(spread_axis(lesson.dataset, 0, lesson.order), gap_lane=0.0)
        self._lane_width = max(_LANE_SHARE * box.width, _NARROWEST_LANE)
        up = target_axis(page.theme, terms.words)
        margin = y_margin(page, up, box.height / 2)
        # Twice, since the key's rows depend on the margin, and the margin on the height that they leave.
        for _ in range(2):
            between = key_height(page, box.trim(left=margin).inset(self._lane_width, 0), lesson)
            height = box.height - _BAND - between - X_MARGIN
            low = min(_SCORE_SHARE * height, max(height - _CLASS_LANE * len(up.named), _LOWEST_SCORES))
            scores = scores_axis(lesson, terms, low)
            margin = max(margin, y_margin(page, up, height - low), y_margin(page, scores, low))

        upper = box.trim(top=_BAND, bottom=low + between)
        self._scatter = Scatter(page, upper, terms.words, [0], framing=Framing(across, margin=margin))
        lower = box._replace(top=box.bottom - X_MARGIN - low)
        self._score_frame = Plot.within(page, lower, _NO_TICKS, scores, margin)
        self.known = Plot.within(page, lower.inset(self._lane_width, 0), across, scores, margin)

        area = self._scatter.plot.area
        self.band = area._replace(top=box.top, bottom=box.top + PILL_HEIGHT)
        key = self.known.area._replace(top=area.bottom, bottom=lower.top)
        self.curves = Curves(page, self.known, self._score_frame, key, lesson, terms)
        self._is_gap = lesson.is_gap[self._scatter.rows]
        by_height = np.argsort(np.argsort(self._scatter.spots[self._is_gap, 1]))
        self._shakes = _SHAKE * (2 * strewn(by_height) - 1)  # neighbours in height lie far apart

    def lane_box(self, area: Box, lane: float) -> Box:
        left = lerp(area.left, area.right - self._lane_width, lane)
        return area._replace(left=left, right=left + self._lane_width)

    def scatter(self, lane: float, room_made: float = 1.0) -> Scatter:
        """The points start at full height, and ease up to make room for the scores."""
        area = self._scatter.plot.area
        area = area._replace(bottom=lerp(self.known.area.bottom, area.bottom, room_made))
        view = copy(self._scatter.stretched(area))
        view.spots = self._scatter.stretched(area.inset(self._lane_width, 0)).spots
        view.spots[self._is_gap, 0] = self.lane_box(area, lane).x + self._lane_width * self._shakes
        return view

    def draw_axes(self, pen: Pen, view: Scatter, scores_shown: float) -> None:
        replace(view.plot, x=_NO_TICKS).draw(pen, x_labels=False)
        self._score_frame.draw(pen.fade(scores_shown), x_labels=False)
        self.known.draw_x_breaks(pen)
        self.known.draw_x_labels(pen)

    def draw_lane(self, pen: Pen, view: Scatter, lane: float, fill: Colour | None = None) -> None:
        draw_gap_frame(pen, self.lane_box(view.plot.area, lane).inset(Space.S, 0), fill)

    def only_gaps(self, view: Scatter) -> Scatter:
        gaps, view = self._is_gap, copy(view)
        view.x, view.spots = view.x[gaps], view.spots[gaps]
        view.kinds = [kind._replace(members=kind.members[gaps]) for kind in view.kinds]
        return view

    def label_lane(self, pen: Pen, view: Scatter, lane: float) -> None:
        box = self.lane_box(view.plot.area, lane)
        width = box.width + Space.M
        pen.text(
            MISSING, box.x, box.bottom + _LABEL_DROP, SMALL, align="center", width=width, role="lane-label"
        )

    def draw_line(self, pen: Pen, x: float) -> None:
        draw_threshold(pen, x, self._scatter.plot.area, self.known.area)
