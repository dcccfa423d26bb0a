"""What two trees of one forest say of the same rows, and under that how alike all its pairs of trees are."""

from dataclasses import replace
from math import ceil

import numpy as np

from splitviz.engine.arrays import Floats
from splitviz.panels.cards.bars import Bar, stacked_bars
from splitviz.panels.cards.card import card, under_heading
from splitviz.panels.plots.axis import Axis
from splitviz.panels.plots.plot import Plot
from splitviz.panels.plots.thinning import point_size
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import between, smooth
from splitviz.text.messages import message, plural
from splitviz.text.numbers import whole
from splitviz.words.common import tree_name

from .comparison import Comparison
from .terms import PAIR_SHOWN, Terms

_LINE, _ALL_PAIRS = 44, 104
_ACROSS, _WIDEST_PITCH, _DOT_SHARE, _TALLEST_BAND = 10, 64, 0.62, 210
_DIAGONAL_POINTS = 40


class TwoTrees:
    def __init__(
        self, page: Page, box: Box, comparison: Comparison, side: int, terms: Terms, colour: Colour
    ) -> None:
        pair, dataset, likeness = comparison.pair, comparison.dataset, comparison.sides[side].likeness
        self._box, inner = box, under_heading(box)
        self._about, room, self._remark, self._foot = inner.rows(_LINE, 1, _LINE, _ALL_PAIRS, gap=Space.S)
        names = [tree_name(place) for place in pair.places]
        self._rows = plural("on {n} row that both left out", "on {n} rows that both left out", len(pair.rows))
        self._view: _Marks | _Cloud
        if dataset.classes:
            self._view, measure = (
                _Marks(page, room, names, pair.said[side]),
                message("agreement, over all pairs of trees"),
            )
        else:
            axis = Axis.of(dataset.target, np.ravel(pair.said))
            self._view, measure = (
                _Cloud(page, room, names, pair.said[side], axis, colour),
                message("correlation, over all pairs of trees"),
            )
        self._bar = Bar(measure, max(likeness, 0), terms.likeness(likeness), colour, bold=True)

    def draw(self, pen: Pen, progress: float) -> None:
        if not pen:
            return
        about, remark, foot = self._about, self._remark, self._foot
        card(pen, self._box, message("What two of its trees predict"))
        pen.text(self._rows, about.left, about.top + Space.L, SMALL, pen.theme.quiet, width=about.width)
        self._view.draw(pen, between(progress, 0, PAIR_SHOWN))
        summed = pen.fade(between(progress, PAIR_SHOWN, 0.7))
        summed.text(
            self._view.remark, remark.x, remark.y, BODY, align="center", width=remark.width, role="pair"
        )
        summed.line([(foot.left, foot.top), (foot.right, foot.top)], pen.theme.rule, Stroke.THIN)
        stacked_bars(summed, foot, [self._bar], smooth(between(progress, 0.7, 1)), longest=1)


class _Marks:
    """A column for each row, with the class that each tree names. Those that differ are boxed."""

    def __init__(self, page: Page, box: Box, names: list[str], said: Floats) -> None:
        self._names, self._said, count = names, said.astype(np.intp), said.shape[1]
        self._differ = said[0] != said[1]
        self.remark = message(
            "They agree on {agreed} of {rows}. Boxes mark the rest.",
            agreed=whole(count - self._differ.sum()),
            rows=whole(count),
        )
        if not self._differ.any():
            self.remark = message("They agree on every one.")
        indent, bands = page.type.widest(names, SMALL) + Space.XL, ceil(count / _ACROSS)
        room = Box.around(box.x, box.y, box.width, min(box.height, _TALLEST_BAND * bands))
        self._bands = room.equal_rows(bands)
        across = (box.width - indent) / _ACROSS
        self._pitch = min(across, self._bands[0].height / 2.6, _WIDEST_PITCH)
        band, column = np.divmod(np.arange(count), _ACROSS)
        self._x, self._y = (
            box.left + indent + across * (column + 0.5),
            np.take([each.y for each in self._bands], band),
        )

    def draw(self, pen: Pen, progress: float) -> None:
        theme, pitch = pen.theme, self._pitch
        has_come = np.arange(len(self._x)) < progress * len(self._x)
        for x, y in np.column_stack([self._x, self._y])[has_come & self._differ].tolist():
            frame = Box.around(x, y, 0.9 * pitch, 2 * pitch)
            pen.rect(
                frame, theme.background, Radius.PILL, edge=theme.text, edge_width=Stroke.LIGHT, role="differs"
            )
        for band in self._bands[1:]:
            pen.line([(band.left, band.top), (band.right, band.top)], theme.rule, Stroke.HAIR)
        for name, labels, drop in zip(self._names, self._said, (-pitch / 2, pitch / 2), strict=True):
            for band in self._bands:
                pen.text(name, band.left, band.y + drop, SMALL, theme.quiet)
            spots = np.column_stack([self._x, self._y + drop])
            for label in np.unique(labels).tolist():
                which = has_come & (labels == label)
                pen.dots(
                    spots[which], theme.group(label), _DOT_SHARE * pitch, theme.marker(label), role="said"
                )


class _Cloud:
    """A dot for each row: one tree's number across, and the other's up."""

    remark = message("Dots all on the line would have a correlation of 1.")

    def __init__(
        self, page: Page, box: Box, names: list[str], said: Floats, axis: Axis, colour: Colour
    ) -> None:
        across, up = (replace(axis, title=name) for name in names)
        self._plot = plot = Plot.within(page, box.trim(right=Space.L), across, up)
        self._spots, self._colour = plot.points(*said), colour
        values = [axis.value(share) for share in np.linspace(0, 1, _DIAGONAL_POINTS)]
        self._diagonal = plot.points(values, values)

    def draw(self, pen: Pen, progress: float) -> None:
        self._plot.draw(pen)
        pen.line(self._diagonal, pen.theme.quiet, Stroke.THIN, dashed=True)
        spots, size = self._spots, point_size(len(self._spots), self._plot.area)
        pen.dots(spots[: round(progress * len(spots))], self._colour, size, role="said")
