"""The columns in which rows are stacked along a feature: one for each value, or bins that meet at the cut."""

from dataclasses import replace
from math import ceil, isfinite

import numpy as np

from splitviz.engine import Question
from splitviz.engine.arrays import Floats
from splitviz.engine.questions import thresholds_on
from splitviz.panels.plots.axis import Axis
from splitviz.panels.plots.plot import X_MARGIN, Plot
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.stage.theme import SMALL
from splitviz.words.table import Words

LABEL_LINE, LABEL_DROP = 31, 26
_WIDEST_STACK, _LANE_SHARE, _NARROWEST_NAME = 300, 0.88, 110
_MARGIN = 0.05  # of the values that keep their scale
_BIN, _FEWEST_UNEVEN = 30, 8  # a bin's usual width; whole numbers in one, past which one more does not show


def labels_height(lines: int) -> float:
    return LABEL_DROP + LABEL_LINE * (lines - 0.5)


class Lanes:
    """A column for each value, those that answer yes first. Names take two lines where one is too tight."""

    def __init__(self, page: Page, box: Box, words: Words, question: Question, values: Floats) -> None:
        answers, feature = question.answers(values), question.feature
        self._values, self._ranks = values, np.argsort(np.argsort(answers, kind="stable"))
        self._lane, self.span = box.width / len(values), (box.left, box.right)
        thresholds = thresholds_on(feature, [question])
        names = [
            words.value(feature, value, thresholds) for value in values[np.argsort(self._ranks)].tolist()
        ]
        widest = page.type.widest(names, SMALL) + Space.M
        lines = 1 if widest <= self._lane else 2
        every = ceil(min(widest, _NARROWEST_NAME) / (lines * self._lane))
        self.area = box.trim(bottom=labels_height(lines))
        self.cut = box.left + self._lane * int((answers == 0).sum())
        self._labels = []
        for turn, rank in enumerate(range(every // 2, len(names), every)):
            x, reach = box.left + self._lane * (rank + 0.5), lines * every * self._lane / 2 - Space.M / 2
            room = Box(max(x - reach, box.left), 0, min(x + reach, box.right), 0)
            name = page.type.fit(names[rank], room.width, SMALL)
            x = Box.around(x, 0, page.type.width(name, SMALL), 0).moved_into(room).x
            self._labels.append((name, x, self.area.bottom + LABEL_DROP + LABEL_LINE * (turn % lines)))

    @staticmethod
    def suit(page: Page, box: Box, words: Words, question: Question, values: Floats) -> bool:
        """Whether a number's values can each be written out under a column."""
        thresholds = thresholds_on(question.feature, [question])
        names = (words.value(question.feature, value, thresholds) for value in values.tolist())
        return len(values) * (page.type.widest(names, SMALL) + Space.M) <= box.width

    def middles(self, values: Floats, pitch: float | None) -> Floats:
        """Of each value's column."""
        return np.asarray(
            self.area.left + self._lane * (self._ranks[np.searchsorted(self._values, values)] + 0.5)
        )

    def width(self, pitch: float | None) -> float:
        return min(_LANE_SHARE * self._lane, _WIDEST_STACK)

    def draw_labels(self, pen: Pen) -> None:
        for name, x, y in self._labels:
            pen.text(name, x, y, SMALL, pen.theme.quiet, align="center", role="value")


def _with_tails_apart(axis: Axis, values: Floats, kept: list[float]) -> Axis:
    """Linear over what is `kept`. A tail goes beyond a break only if it is long beside that."""
    low, high = float(min(kept)), float(max(kept))
    span = high - low
    if span and values.max() - high > span / 2:
        axis = replace(axis, high=high + _MARGIN * span, far_high=float(values.max()))
    if span and low - values.min() > span / 2:
        axis = replace(axis, low=low - _MARGIN * span, far_low=float(values.min()))
    if axis.far_low is None:  # its margin was a share of the whole range
        axis = replace(axis, low=max(axis.low, min(low, float(values.min())) - _MARGIN * (span or np.inf)))
    return axis


class Bins:
    """Equal stretches of a number. One ends at the cut, so no stack has rows of both sides.

    With no `pitch` nothing is stacked, and each value keeps its own place.
    """

    def __init__(
        self, page: Page, box: Box, words: Words, question: Question, values: Floats, tail: float = 0
    ) -> None:
        """A share of the `values` at each end, the `tail`, may go beyond a break to leave the rest room."""
        thresholds = [
            cut.threshold for cut in thresholds_on(question.feature, [question]) if isfinite(cut.threshold)
        ]
        axis = Axis.of(words.dataset.features[question.feature], np.append(values, thresholds))
        if tail:
            axis = _with_tails_apart(axis, values, [*np.quantile(values, [tail, 1 - tail]), *thresholds])
        self.area, self._question = box.trim(bottom=labels_height(1)), question
        room = self.area.inset(_BIN / 2, 0).trim(bottom=-X_MARGIN)
        self._plot = Plot.within(page, room, axis, Axis("", 0, 1), margin=0)
        self.cut = self._plot.x_at(thresholds[0]) if thresholds else self._plot.area.right
        self.span = (
            self._plot.x_at(values.min(initial=axis.high)),
            self._plot.x_at(values.max(initial=axis.low)),
        )
        self._unit = 0.0 if (values % 1).any() else self._plot.x_at(axis.low + 1) - self._plot.x_at(axis.low)

    def middles(self, values: Floats, pitch: float | None) -> Floats:
        """Of each value's column."""
        if pitch is None:
            return self._plot.across(values)
        width = self.width(pitch)
        # A hair is taken off, so that whole numbers on the edges of bins all fall the same way.
        bins = np.floor((self._plot.across(values) - self.cut) / width - 1e-9)
        bins = np.where(self._question.answers(values) == 0, np.minimum(bins, -1), np.maximum(bins, 0))
        return np.asarray(self.cut + width * (bins + 0.5))

    def width(self, pitch: float | None) -> float:
        """Some whole dots. Of whole numbers each bin gets as many, or the stacks would look like a comb."""
        if pitch is None:
            return 0.0
        width = pitch * max(round(_BIN / pitch), 1)
        if width / _FEWEST_UNEVEN < self._unit < 2 * _BIN:
            return self._unit * ceil(width / self._unit)
        return width

    def draw_labels(self, pen: Pen) -> None:
        plot = self._plot
        plot.draw_x_ticks(
            pen, [plot.x_at(value) for value, _ in plot.x_ticks], [text for _, text in plot.x_ticks]
        )
        plot.draw_x_breaks(pen)
