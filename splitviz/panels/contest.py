"""The features of one node, competing for its split."""

from collections.abc import Sequence

from splitviz.engine import Scan
from splitviz.panels.axis import Axis
from splitviz.panels.bars import Bar, stacked_bars
from splitviz.panels.cards import card
from splitviz.panels.plot import X_MARGIN, Plot, y_margin
from splitviz.panels.regions import cut_line
from splitviz.panels.scatter import Scatter
from splitviz.panels.score_curve import ScoreCurve, draw_baseline, label_baseline, score_axis
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.theme import SMALL
from splitviz.story import between, lerp
from splitviz.text.digits import lowest_two
from splitviz.words.table import Words, capital

_HEADING = 42


class CurveContest:
    """A score curve for each of one or two features, on one scale, swept in turn."""

    def __init__(
        self,
        page: Page,
        box: Box,
        words: Words,
        scans: Sequence[Scan],
        impurity: float,
        winner: int,
        stacked: bool = False,
    ) -> None:
        self._impurity, self._winner, self._stacked = impurity, winner, stacked
        height = box.height / (len(scans) if stacked else 1) - _HEADING - X_MARGIN - 6
        bests = [scan.best_score for scan in scans if scan]
        self.digits = words.impurity.telling_apart([impurity, *bests]).comparing(bests)
        axis = score_axis(
            f"weighted {words.impurity_name}",
            [impurity, *bests],
            36 / (height - 36),
        )
        if stacked:
            cells = [cell.trim(top=_HEADING) for cell in box.rows(*[1] * len(scans), gap=12)]
            margins = [y_margin(page, axis, cells[0].height - X_MARGIN)] * len(scans)
        else:
            margin = y_margin(page, axis, box.height - _HEADING - X_MARGIN)
            cells = box.trim(left=margin, top=_HEADING).columns(*[1] * len(scans), gap=44)
            cells[0], margins = cells[0].trim(left=-margin), [margin, 0]
        self.plots = [
            Plot.within(page, cell, Axis.of(words.dataset.features[feature], scan.x), axis, margin)
            for feature, (cell, scan, margin) in enumerate(zip(cells, scans, margins, strict=False))
        ]
        self._curves = [
            ScoreCurve(plot, scan) if scan else None for plot, scan in zip(self.plots, scans, strict=True)
        ]

    def _lines(self, swept: float) -> list[tuple[float, float]]:
        """For each feature, how far its turn has got and the threshold reached."""
        turns = [
            between(swept * len(self.plots), turn + 0.04, turn + 0.92) for turn in range(len(self.plots))
        ]
        return [
            (t, _along(plot.x, curve.scan.thresholds[0], curve.scan.thresholds[-1], t) if curve else 0.0)
            for t, plot, curve in zip(turns, self.plots, self._curves, strict=True)
        ]

    def draw(self, pen: Pen, swept: float, decided: float) -> None:
        if not pen:
            return
        for feature, (plot, curve, line) in enumerate(
            zip(self.plots, self._curves, self._lines(swept), strict=True)
        ):
            labelled = self._stacked or not feature
            plot.draw(pen, y_labels=labelled)
            draw_baseline(pen, plot, self._impurity)
            if not curve:
                pen.text("no cut", plot.area.x, plot.area.top - 22, SMALL, pen.theme.quiet, align="center")
            elif line[0]:
                self._draw_curve(pen, curve, *line, decided, wins=feature == self._winner)
            label_baseline(pen.fade(labelled), plot, self._impurity)

    def _draw_curve(
        self, pen: Pen, curve: ScoreCurve, t: float, threshold: float, decided: float, wins: bool
    ) -> None:
        theme, area, scan, x = pen.theme, curve.plot.area, curve.scan, curve.plot.x_at(threshold)
        curve.draw(
            pen.fade(1 if wins else 1 - 0.5 * decided), x if t < 1 else area.right, dots=len(scan) < 20
        )
        if t < 1:
            pen.line([(x, area.top), (x, area.bottom)], theme.text, 3, dashed=True)
        passed = (
            int(scan.n_left.searchsorted(scan.x.searchsorted(threshold, "right"), "right"))
            if t < 1
            else len(scan)
        )
        leader, chosen = int(scan.best_so_far[max(passed - 1, 0)]), wins and decided > 0
        pen.dots(curve.point(leader), theme.text, 15)
        curve.draw_best(pen.fade(decided * wins), leader)
        figure = self.digits(float(scan.scores[leader]))
        heading = (
            f"best {figure}" if pen.type.width(f"best {figure}", SMALL, True) < area.width + 30 else figure
        )
        ink = theme.best if chosen else None
        pen.text(heading, area.x, area.top - 22, SMALL, ink, bold=chosen, align="center", role="feature-best")

    def draw_sweep(self, pen: Pen, view: Scatter, region: Box, swept: float) -> None:
        """The same threshold, moving through the node's region."""
        for feature, (t, threshold) in enumerate(self._lines(swept)):
            if 0 < t < 1 and self._curves[feature]:
                pen.line(
                    cut_line(view, region, feature, threshold), pen.theme.text, 5, dashed=True, role="sweep"
                )


def _along(axis: Axis, start: float, end: float, t: float) -> float:
    """At an even pace on the page, even across a break in the axis."""
    return axis.value(lerp(float(axis.fraction(start)), float(axis.fraction(end)), t))


class ListContest:
    """For many features: the best score of each, or of the leaders if not all fit."""

    def __init__(self, box: Box, words: Words, bests: dict[int, float], impurity: float, winner: int) -> None:
        self._box, self._words, self._impurity, self._winner = box, words, impurity, winner
        most = 2 * int((box.height - 76) // 50)
        ranked = sorted(bests, key=lambda feature: (feature != winner, bests[feature]))
        self._bests = {feature: bests[feature] for feature in sorted(ranked[:most])}
        self._note = f"top {most} of {len(bests)}" if len(bests) > most else ""
        digits = words.impurity.telling_apart([impurity, *self._bests.values()], most_added=2)
        self.digits = digits.comparing(lowest_two(list(bests.values())))

    def draw(self, pen: Pen, swept: float, decided: float) -> None:
        if not pen:
            return
        theme, words = pen.theme, self._words
        inner = card(pen, self._box, capital(f"best {words.impurity_name} by feature"), self._note)
        per_column = -(-len(self._bests) // 2) if len(self._bests) > 3 else len(self._bests)
        columns = inner.columns(*[1] * -(-len(self._bests) // per_column), gap=36)
        cells = [cell for column in columns for cell in column.rows(*[1] * per_column, gap=0)]
        for turn, ((feature, best), cell) in enumerate(zip(self._bests.items(), cells, strict=False)):
            t, chosen = (
                between(swept * len(self._bests), turn, turn + 1),
                feature == self._winner and decided > 0,
            )
            bar = Bar(
                words.name(feature),
                best,
                self.digits(best) if t == 1 else "",
                theme.best if chosen else theme.quiet,
                chosen,
            )
            stacked_bars(pen, cell, [bar], t, longest=self._impurity)
