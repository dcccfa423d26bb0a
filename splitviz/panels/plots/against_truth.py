"""Rows as dots: what a model predicts for each, against what is true of it."""

from dataclasses import replace

import numpy as np

from splitviz.engine.arrays import Floats
from splitviz.panels.plots.axis import Axis
from splitviz.panels.plots.piles import strewn
from splitviz.panels.plots.plot import Plot
from splitviz.panels.plots.row_dots import RowDots
from splitviz.panels.plots.table_axes import target_axis
from splitviz.panels.plots.thinning import point_size
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Stroke
from splitviz.stage.theme import SMALL
from splitviz.text.messages import message

_OVER_PLOT, _NOTE_RISE, _SAMPLE, _AFTER_SAMPLE = 52, 32, 44, 54
_PAST_CERTAINTY, _LANE_REACH, _DIAGONAL_POINTS = 0.05, 0.45, 40


class AgainstTruth:
    """A number is predicted along the diagonal. For classes, a prediction is the chance of the `scored`."""

    def __init__(
        self, page: Page, box: Box, dots: RowDots, scored: int = 0, target: Axis | None = None
    ) -> None:
        """`target` takes the place of the target's usual axis."""
        self.dots, words, self._scored = dots, dots.words, scored
        dataset, target = words.dataset, target or target_axis(page.theme, words)
        across = replace(target, title=message("true {target}", target=words.target_name))
        if dataset.classes:
            title = message("chance of {name}", name=words.class_name(scored, short=True))
            up = Axis(title, -_PAST_CERTAINTY, 1 + _PAST_CERTAINTY, "percent")
        else:
            up = replace(target, title=message("predicted {target}", target=words.target_name))
            across = across.drawn_apart(dataset.y.astype(np.float64))
        self.plot = plot = Plot.within(page, box.trim(top=_OVER_PLOT), across, up)
        self.pitch = point_size(len(dots), plot.area) + Stroke.THIN

        # Rows that share a class, or one of a few numbers, lie side by side.
        truths, turns = dots.y.astype(np.float64), np.argsort(np.argsort(dots.y, kind="stable"))
        aside = plot.area.width * across.rooms(truths) * (strewn(turns) - 0.5)
        self._across = plot.across(truths) + aside
        self.goals = self.spots((dots.y == scored).astype(np.float64) if dataset.classes else truths)

    def spots(self, predictions: Floats) -> Floats:
        """A row with no prediction has no place."""
        across = np.where(np.isnan(predictions), np.nan, self._across)
        return np.column_stack([across, self.plot.up(predictions)])

    def draw_axes(self, pen: Pen) -> None:
        """With a dashed line where a perfect model would put the dots."""
        if not pen:
            return
        plot, ink, lanes = self.plot, pen.theme.text, np.arange(len(self.dots.words.dataset.classes))
        plot.draw(pen)
        if len(lanes):
            starts, ends = (
                plot.points(lanes + side * _LANE_REACH, lanes == self._scored) for side in (-1, 1)
            )
            pen.segments(starts, ends, ink, Stroke.THIN, dashed=True, role="perfect")
        else:
            values = [plot.y.value(share) for share in np.linspace(0, 1, _DIAGONAL_POINTS)]
            pen.line(plot.points(values, values), ink, Stroke.THIN, dashed=True, role="perfect")
        right, y = plot.area.right, plot.area.top - _NOTE_RISE
        left = right - pen.text(message("perfect"), right, y, SMALL, align="right") - _AFTER_SAMPLE
        pen.line([(left, y), (left + _SAMPLE, y)], ink, Stroke.THIN, dashed=True)

    def draw_note(self, pen: Pen, note: str) -> None:
        """Which rows these are."""
        area, left = self.plot.area, self.plot.area.left - self.plot.margin
        room = area.right - left - pen.type.width(message("perfect"), SMALL) - _AFTER_SAMPLE - _SAMPLE
        pen.text(note, left, area.top - _NOTE_RISE, SMALL, bold=True, width=room, role="which-rows")
