"""A node's one or two features competing for its split: a score curve each, on one scale, swept in turn."""

from collections.abc import Sequence
from dataclasses import replace

from splitviz.engine import Node, Search
from splitviz.engine.search import ThresholdSearch
from splitviz.panels.plots.axis import Axis
from splitviz.panels.plots.plot import X_MARGIN, Plot, y_margin
from splitviz.panels.plots.scatter import Scatter
from splitviz.panels.plots.score_curve import ScoreCurve, draw_baseline, label_baseline, score_axis
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import SMALL
from splitviz.story import between, lerp
from splitviz.text.messages import message
from splitviz.words.table import Words

_HEADING, _HEADING_RISE, _HEADING_OVERHANG = 42, 22, 30
_HEADROOM, _SLACK = 36, 6  # for the label of the line with no split
_FEWEST_UNDOTTED, _LEADER_DOT = 20, 15


class FeatureCurves:
    def __init__(
        self,
        page: Page,
        box: Box,
        words: Words,
        node: Node,
        searches: Sequence[Search],
        stacked: bool = False,
    ) -> None:
        """For features that are asked only thresholds."""
        assert node.split
        scans = [search.scan for search in searches if isinstance(search, ThresholdSearch)]
        self._words, self._searches = words, searches
        self._impurity, self._winner, self._stacked = node.group.impurity, node.split.feature, stacked
        height = box.height / (len(scans) if stacked else 1) - _HEADING - X_MARGIN - _SLACK
        bests = [scan.best_score for scan in scans if scan]
        self.digits = words.impurity.telling_apart([self._impurity, *bests]).comparing(bests)
        axis = score_axis(words.measure.weighted, [self._impurity, *bests], _HEADROOM / (height - _HEADROOM))
        axis = replace(axis, brief_title=words.impurity_name)
        if stacked:
            cells = [cell.trim(top=_HEADING) for cell in box.equal_rows(len(scans), Space.M)]
            margins = [y_margin(page, axis, cells[0].height - X_MARGIN)] * len(scans)
        else:
            margin = y_margin(page, axis, box.height - _HEADING - X_MARGIN)
            cells = box.trim(left=margin, top=_HEADING).equal_columns(len(scans), Space.GUTTER)
            cells[0], margins = cells[0].trim(left=-margin), [margin, 0]
        self.plots = [
            Plot.within(page, cell, Axis.of(words.dataset.features[feature], scan.x), axis, margin)
            for feature, (cell, scan, margin) in enumerate(zip(cells, scans, margins, strict=False))
        ]
        self._curves = [
            ScoreCurve(plot, scan) if scan else None for plot, scan in zip(self.plots, scans, strict=True)
        ]

    def _turn(self, feature: int, swept: float) -> float:
        """How far one feature's sweep has got."""
        return between(swept * len(self.plots), feature + 0.04, feature + 0.92)

    def draw(self, pen: Pen, swept: float, decided: float) -> None:
        if not pen:
            return
        for feature, (plot, curve) in enumerate(zip(self.plots, self._curves, strict=True)):
            is_labelled = self._stacked or feature == 0
            plot.draw(pen, y_labels=is_labelled)
            draw_baseline(pen, plot, self._impurity)
            if not curve:
                y = plot.area.top - _HEADING_RISE
                pen.text(message("no cut"), plot.area.x, y, SMALL, pen.theme.quiet, align="center")
            elif t := self._turn(feature, swept):
                self._draw_curve(pen, curve, feature, t, decided)
            if is_labelled:
                label_baseline(pen, plot, self._impurity)

    def _draw_curve(self, pen: Pen, curve: ScoreCurve, feature: int, t: float, decided: float) -> None:
        wins = feature == self._winner
        theme, area, scan, threshold = pen.theme, curve.plot.area, curve.scan, _threshold(curve, t)
        x = curve.plot.x_at(threshold) if t < 1 else area.right
        curve.draw(pen if wins else pen.fade(1 - decided / 2), x, dots=len(scan) < _FEWEST_UNDOTTED)
        passed = len(scan)
        if t < 1:
            pen.line([(x, area.top), (x, area.bottom)], theme.text, dashed=True)
            passed = int(scan.n_left.searchsorted(scan.x.searchsorted(threshold, "right"), "right"))
            cut = max(passed - 1, 0)
            rule = self._words.rule(self._searches[feature].question(cut))
            pen.handle(x, area.bottom, rule.text, threshold - scan.thresholds[cut])
        leader, is_chosen = int(scan.best_so_far[max(passed - 1, 0)]), wins and decided > 0
        pen.dots(curve.point(leader), theme.text, _LEADER_DOT)
        if wins:
            curve.draw_best(pen.fade(decided), leader)
        score = self.digits(float(scan.scores[leader]))
        headings = message("best {score}", score=score), score
        heading = pen.type.first_fitting(headings, area.width + _HEADING_OVERHANG, SMALL, True)
        y, ink = area.top - _HEADING_RISE, theme.best if is_chosen else None
        pen.text(heading, area.x, y, SMALL, ink, bold=is_chosen, align="center", role="feature-best")

    def draw_sweep(self, pen: Pen, view: Scatter, region: Box, swept: float) -> None:
        """The same threshold, moving through the node's region."""
        for feature, curve in enumerate(self._curves):
            if curve and 0 < (t := self._turn(feature, swept)) < 1:
                line = view.cut_line(region, feature, _threshold(curve, t))
                pen.line(line, pen.theme.text, Stroke.BOLD, dashed=True, role="sweep")


def _threshold(curve: ScoreCurve, t: float) -> float:
    """It moves at an even pace on the page, even across a break in the axis."""
    start, end = curve.plot.x.fraction(curve.scan.thresholds[[0, -1]]).tolist()
    return curve.plot.x.value(lerp(start, end, t))
