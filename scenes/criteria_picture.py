"""What the `criteria` lesson shows at each moment."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from splitviz.engine import Group
from splitviz.panels.cards import card, figure, share_bar
from splitviz.panels.legend import Legend
from splitviz.panels.measure_curves import MeasureCurves
from splitviz.panels.plot import X_MARGIN
from splitviz.panels.rules import fit_rule
from splitviz.panels.scatter import Scatter, feature_axis, target_axis
from splitviz.panels.score_curve import star
from splitviz.panels.score_rows import ScoreRows, score_digits
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import Moment, between, lerp
from splitviz.words.table import MEASURES, Words, capital

if TYPE_CHECKING:
    from .criteria import Criteria


class Picture:
    def __init__(self, scene: "Criteria", page: Page) -> None:
        self.scene, dataset, theme = scene, scene.dataset, page.theme
        spare = [theme.text] * bool(dataset.classes) + [
            *theme.groups[len(dataset.classes) : 5],
            theme.quiet,
            theme.quiet,
        ]
        self.colours = dict(zip(scene.scans, spare, strict=False))
        self.wholes = [scan.criterion.group(dataset.y) for scan in scene.scans.values()]
        self.legend = Legend.of_classes(page, page.body, scene.words)
        self.measures = MeasureCurves(page, page.body, self.colours)

        left, right = page.body.columns(1, 460, gap=44)
        strip = 108 if dataset.classes else 128
        upper, *strips = left.trim(top=46, bottom=X_MARGIN).rows(1, *[strip] * len(scene.scans), gap=14)
        x_axis = feature_axis(dataset, 0)
        if scene.shake and not x_axis.named:
            x_axis = replace(
                x_axis,
                low=x_axis.low - 0.35 * scene.shake,
                high=x_axis.high + 0.35 * scene.shake,
                title=f"{x_axis.title} (jittered in the drawing only)",
            )
        y_axis = (
            None if dataset.classes else target_axis(theme, Words(scene.with_outlier, "squared_error", 1))
        )
        self.view = Scatter(
            page,
            upper.trim(bottom=8 - X_MARGIN),
            scene.words,
            [0],
            x_axis=x_axis,
            y_axis=y_axis,
            x_shake=scene.shake,
        )
        area = self.view.plot.area
        strips = [each._replace(left=area.left) for each in strips]
        self.bottom = self.view.plot.stretched(strips[-1])
        cards = [right._replace(top=each.top, bottom=each.bottom) for each in strips]
        self.side_cards = right._replace(top=left.top + 8, bottom=upper.bottom).rows(1, 1, gap=14)
        self.rows = ScoreRows(self.view.plot, strips, cards, scene.scans, self.colours)
        self.verdict_digits = {
            name: score_digits(scan).comparing(scan.scores[list(scene.finalists.values())])
            for name, scan in scene.scans.items()
        }
        if not dataset.classes:
            self.outlier_rows = ScoreRows(self.view.plot, strips, cards, scene.outlier_scans, self.colours)

    def paint(self, pen: Pen, now: Moment) -> None:
        classes, drawn = self.scene.dataset.classes, now.progress("curves")
        cursor = lerp(drawn, 0.25, now.eased("shapes")) if classes else drawn
        self.measures.draw(pen.fade(now.shown("curves", "data")), drawn, cursor)
        self._sweep(pen.fade(now.shown("data", "verdict" if classes else None)), now)
        if classes:
            self._verdict(pen.fade(now.shown("verdict")), now.progress("verdict"))

    def _sweep(self, pen: Pen, now: Moment) -> None:
        if not pen:
            return
        scene, view, area = self.scene, self.view, self.view.plot.area
        threshold, index = scene.sweep.at(now.progress("sweep"))
        line, classes = view.plot.x_at(threshold), scene.dataset.classes
        if classes or now.shown("outlier"):
            view.draw_axes(pen, x_labels=False)
        else:  # the axis keeps its room for the outlier, but does not give it away
            ticks = tuple(tick for tick in view.plot.y_ticks if tick[0] <= view.plot.y.high)
            replace(view.plot, y_ticks=ticks).draw(pen, x_labels=False, y_breaks=False)
        self.bottom.draw_x_labels(pen)
        sweeping = pen.fade(now.during("sweep"))
        sweeping.line([(line, area.top), (line, area.bottom)], pen.theme.text, 4, role="threshold")
        rule = fit_rule(
            pen.page, scene.words.cut(0, float(scene.sweep.scan.thresholds[index])), area.width, BODY
        )
        x = Box.around(line, area.y, pen.type.width(rule, BODY, True), 1).moved_into(area).x
        sweeping.text(rule, x, area.top - 24, BODY, bold=True, align="center")
        self._side_cards(pen, now, index)
        if classes:
            view.draw_arriving(pen, now.progress("data"))
            self.rows.draw(
                pen,
                index if now.shown("sweep") else None,
                line,
                now.progress("sweep") == 1,
            )
            return
        swap = now.progress("outlier", 0.5, 0.7)
        self.rows.draw(
            pen.fade(1 - between(swap, 0, 0.5)),
            index if now.shown("sweep") else None,
            line,
            now.progress("sweep") == 1,
        )
        self.outlier_rows.draw(pen.fade(between(swap, 0.5, 1)), index, line, finished=True)
        self._stumps(pen.fade(now.shown("choice")), now.eased("outlier", 0.65, 1))
        self._points_and_outlier(pen, now)

    def _side_cards(self, pen: Pen, now: Moment, index: int) -> None:
        self._group(pen.fade(now.during("data")), self.side_cards[0], "All", self.wholes)
        candidates = [scan[index] for scan in self.scene.scans.values()]
        sweeping = pen.fade(now.during("sweep"))
        self._group(sweeping, self.side_cards[0], "Left", [each.left for each in candidates])
        self._group(sweeping, self.side_cards[1], "Right", [each.right for each in candidates])
        if not self.scene.dataset.classes and (pen := pen.fade(now.shown("choice"))):
            scans = self.scene.outlier_scans if now.progress("outlier") > 0.65 else self.scene.scans
            for (name, scan), box in zip(scans.items(), self.side_cards, strict=True):
                centre = "means" if name == "squared_error" else "medians"
                inner = card(pen, box, f"{MEASURES[name].name}’s cut", colour=self.colours[name])
                rule = self.scene.words.cut(0, float(scan.thresholds[scan.best]))
                top, bottom = inner.rows(1, 1, gap=0)
                pen.text(
                    fit_rule(pen.page, rule, inner.width, BODY + 2),
                    top.x,
                    top.y,
                    BODY + 2,
                    bold=True,
                    align="center",
                )
                best = scan[scan.best]
                levels = (
                    f"{centre} {self.scene.words.prediction(best.left)}, "
                    f"{self.scene.words.prediction(best.right)}"
                )
                if pen.type.width(levels, SMALL) <= inner.width:
                    pen.text(levels, bottom.x, bottom.y, SMALL, pen.theme.quiet, align="center")

    def _group(self, pen: Pen, box: Box, name: str, groups: list[Group]) -> None:
        """Some rows, as each criterion sums them up."""
        if not pen:
            return
        inner = card(pen, box, name, f"n = {groups[0].n:,}")
        if groups[0].counts:
            self._mix(pen, inner, groups[0])
            return
        for row, centre, group, colour in zip(
            inner.rows(1, 1, gap=0), ("mean", "median"), groups, self.colours.values(), strict=True
        ):
            figure(pen, row, centre, self.scene.words.prediction(group), colour)

    def _mix(self, pen: Pen, box: Box, group: Group) -> None:
        """A bar of the classes, over their counts if there is room."""
        cells = box.columns(*[1] * len(group.counts), gap=0)
        counts = [f"{count:,.0f}" for count in group.counts]
        has_room = box.height >= 56 and pen.type.widest(counts, BODY) + 34 <= cells[0].width
        share_bar(pen, Box.around(box.x, box.y - 20 * has_room, box.width, 20), group.shares)
        for label, (cell, count) in enumerate(zip(cells, counts, strict=True) if has_room else ()):
            pen.dots((cell.left + 11, box.y + 16), pen.theme.group(label), 20, pen.theme.marker(label))
            pen.text(count, cell.left + 29, box.y + 16, BODY)

    def _stumps(self, pen: Pen, moved: float) -> None:
        """Each criterion's best split as a step, easing to where the outlier puts it."""
        plot = self.view.plot
        for name, colour in self.colours.items() if pen else ():
            shapes = []
            for scan in (self.scene.scans[name], self.scene.outlier_scans[name]):
                best = scan[scan.best]
                cut = [-np.inf, best.threshold, best.threshold, np.inf]
                shapes.append(plot.points(cut, np.repeat([best.left.prediction, best.right.prediction], 2)))
            is_squared = name == "squared_error"
            pen.line(
                shapes[0] + (shapes[1] - shapes[0]) * moved,
                colour,
                7 if is_squared else 5,
                dashed=not is_squared,
                role=name,
            )

    def _points_and_outlier(self, pen: Pen, now: Moment) -> None:
        view, row = self.view, self.scene.outlier_row
        if not now.reached("outlier"):
            view.draw_arriving(pen, now.progress("data"))
            return
        view.draw_points(pen, view.rows != row)
        start, end = view.plot.points(
            view.dataset.x[row, 0], [view.dataset.y[row], self.scene.with_outlier.y[row]]
        )
        spot = start + (end - start) * now.eased("outlier", 0, 0.5)
        pen.line([start, spot], pen.theme.quiet, 2, dashed=True)
        pen.dots(spot, pen.theme.quiet, view.size)
        pen.fade(now.shown("outlier")).dots(spot, None, view.size + 16, edge_width=3, role="outlier")

    def _verdict(self, pen: Pen, progress: float) -> None:
        """A column for each cut that some criterion ranks first."""
        if not pen:
            return
        scene, body = self.scene, pen.page.body.trim(top=8, bottom=8)
        self.legend.draw(pen)
        body = body.trim(top=self.legend.height)
        width = min(body.width / len(scene.finalists), 760)
        columns = Box.around(body.x, body.y, width * len(scene.finalists), body.height).columns(
            *[1] * len(scene.finalists), gap=32
        )
        for (letter, index), box in zip(scene.finalists.items(), columns, strict=True):
            candidate, above, below = scene.sweep.scan[index], *box.rows(1.1, 1, gap=18)
            rule = scene.words.cut(0, candidate.threshold)
            inner = card(pen, above, f"{letter}: {fit_rule(pen.page, rule, above.width - 110, BODY + 2)}")
            for name, group, half in zip(
                ("left", "right"), (candidate.left, candidate.right), inner.rows(1, 1, gap=0), strict=True
            ):
                title, mix = half.rows(44, 1, gap=0)
                pen.text(
                    f"{name}{', pure' * (group.impurity == 0)}",
                    title.left,
                    title.y + 8,
                    BODY,
                    pen.theme.quiet,
                )
                self._mix(pen, mix, group)
            rows = card(pen, below, "Weighted score").rows(1, 1, 1, gap=0)
            for turn, ((name, scan), row) in enumerate(zip(scene.scans.items(), rows, strict=True)):
                shown, wins = (
                    pen.fade(between(3 * progress, turn, turn + 0.5)),
                    letter in scene.favourites(name),
                )
                figure(
                    shown,
                    row.trim(right=56),
                    capital(MEASURES[name].name),
                    self.verdict_digits[name](float(scan.scores[index])),
                    self.colours[name],
                    bold=wins,
                )
                star(shown.fade(wins), (row.right - 20, row.y))
