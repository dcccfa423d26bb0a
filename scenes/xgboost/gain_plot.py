"""The gain of every cut of one scan, under the rows that it parts."""

import numpy as np

from splitviz.engine.arrays import Ints
from splitviz.engine.gain_scan import GainScan
from splitviz.panels.plots.axis import Axis
from splitviz.panels.plots.plot import X_MARGIN, Plot
from splitviz.panels.plots.score_curve import star
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import SMALL

from .terms import GAIN, Terms

_MOST_LABELLED, _MOST_STEMS, _COLUMN = 12, 40, 3
_HEADROOM, _OVER_A_STEM, _DOT = 0.5, 33, 13


def gain_axis(scan: GainScan) -> Axis:
    low, high = min(float(scan.gains.min()), 0.0), scan.best_gain
    return Axis(GAIN, low, high + _HEADROOM * (high - low))


class GainPlot:
    def __init__(self, page: Page, box: Box, terms: Terms, scan: GainScan, above: Plot) -> None:
        self._terms, self.scan = terms, scan
        self.plot = Plot.within(page, box.trim(bottom=-X_MARGIN), above.x, gain_axis(scan), above.margin)
        self.value_xs = above.across(above.x.places(scan.values))
        self.xs = (self.value_xs[:-1] + self.value_xs[1:]) / 2  # of each cut
        if scan.has_gaps:
            self.xs = np.append(self.xs, above.area.right - above.x.gap_lane * above.area.width)
        self.spots = np.column_stack([self.xs, self.plot.up(scan.gains)])
        # Of more cuts than can be seen, the best in each narrow column stands for the rest.
        best_first = np.argsort(-scan.gains, kind="stable")
        self.visible: Ints = np.arange(len(scan))
        if len(scan) > _MOST_STEMS:
            self.visible = np.sort(
                best_first[np.unique(self.xs[best_first] // _COLUMN, return_index=True)[1]]
            )
        self.labels_all = len(scan) <= _MOST_LABELLED and self._have_room(page)

    def _have_room(self, page: Page) -> bool:
        width = page.type.widest(map(self._terms.gain, self.scan.gains.tolist()), SMALL, True) + Space.L
        area = self.plot.area
        return bool(np.diff([area.left - width / 2, *self.xs, area.right + width / 2]).min() >= width)

    def draw_axes(self, pen: Pen) -> None:
        self.plot.draw(pen, x_labels=False)
        area, zero = self.plot.area, self.plot.y_at(0)
        pen.line([(area.left, zero), (area.right, zero)], pen.theme.quiet, Stroke.THIN)

    def draw_stems(self, pen: Pen, cuts: Ints, colour: Colour) -> None:
        feet = np.column_stack([self.xs[cuts], np.full(len(cuts), self.plot.y_at(0))])
        pen.segments(feet, self.spots[cuts], colour, Stroke.PLAIN, role="gains")
        pen.dots(self.spots[cuts], colour, _DOT, edge=colour, edge_width=0)

    def draw_gains(self, pen: Pen, count: int) -> None:
        """Those of the first so many cuts."""
        cuts = self.visible[self.visible < count]
        if len(self.scan) <= _MOST_STEMS:
            self.draw_stems(pen, cuts, pen.theme.text)
            return
        pen.line(self.spots[cuts[cuts < len(self.value_xs) - 1]], pen.theme.text, Stroke.PLAIN, role="gains")
        self.draw_stems(pen, cuts[cuts == len(self.value_xs) - 1], pen.theme.text)

    def draw_label(self, pen: Pen, cut: int, is_best: bool = False) -> None:
        text, (x, y) = self._terms.gain(float(self.scan.gains[cut])), self.spots[cut]
        width = pen.type.width(text, SMALL, True)
        box = Box.around(x, min(y, self.plot.y_at(0)) - _OVER_A_STEM, width, SMALL).moved_into(self.plot.area)
        pen.text(
            text,
            box.x,
            box.y,
            SMALL,
            pen.theme.best if is_best else None,
            bold=is_best,
            align="center",
            role="gain",
        )

    def draw_best(self, pen: Pen, cut: int) -> None:
        star(pen, self.spots[cut])
        self.draw_label(pen, cut, is_best=True)
