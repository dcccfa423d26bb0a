"""A cut that sweeps through the rows, with the step that each side would take."""

import numpy as np

from splitviz.engine import Node
from splitviz.panels.cards.rules import fit_rule
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Stroke
from splitviz.stage.theme import BODY
from splitviz.story import between, lerp, smooth

from .gain_plot import GainPlot
from .terms import SWEPT, Terms
from .views import HEADER, Backdrop, draw_step, side_colours

_MOST_PAUSES, _WASH = 12, 0.08
_REWOUND = 0.1  # a share of a sweep's time


class SweepView:
    def __init__(self, terms: Terms, backdrop: Backdrop, gains: GainPlot, node: Node) -> None:
        self._terms, self._backdrop, self.gains, self.scan = terms, backdrop, gains, gains.scan
        self._node, root = node, terms.lesson.grown.root.split
        self._regions = [backdrop.plot.area]  # where the node's rows can be
        if root and node.id in root.children and root.feature == self.scan.feature:
            parts = backdrop.view.parted(backdrop.plot.area, root.question).parts
            self._regions = [box for box, side in parts if root.children[side] == node.id]

    def line_at(self, progress: float, from_best: bool) -> float:
        """Across every cut, pausing at each of a few, and back to the best."""
        xs, best = self.gains.xs, float(self.gains.xs[self.scan.best])
        first, last = float(xs[0]), float(xs[-1])
        if progress < _REWOUND:
            return lerp(best if from_best else first, first, smooth(between(progress, 0, _REWOUND)))
        if progress >= SWEPT:
            return lerp(last, best, smooth(between(progress, SWEPT, 1)))
        swept = between(progress, _REWOUND, SWEPT)
        if len(xs) > _MOST_PAUSES:
            return lerp(first, last, swept)
        whole, within = divmod(swept * len(xs), 1)
        return float(
            lerp(xs[int(whole)], xs[min(int(whole) + 1, len(xs) - 1)], smooth(between(within, 0.6, 1)))
        )

    def cut_at(self, line: float) -> int:
        """The cut that parts the rows as a line does."""
        if line == self.gains.xs[self.scan.best]:
            return self.scan.best
        return int(np.clip(np.searchsorted(self.gains.value_xs, line) - 1, 0, len(self.scan) - 1))

    def _spans(self, line: float) -> list[tuple[float, float, int]]:
        """From left to right, each with its side."""
        area, axis = self._backdrop.plot.area, self._backdrop.plot.x
        known_end = area.right - axis.gap_lane * area.width
        spans = [(area.left, line, 0), (line, known_end, 1)]
        if self.scan.has_gaps:
            spans.append((known_end, area.right, 0 if self.scan.gaps_left[self.cut_at(line)] else 1))
        within = [
            (max(left, box.left), min(right, box.right), side)
            for left, right, side in spans
            for box in self._regions
        ]
        return [(left, right, side) for left, right, side in within if right - left > 1]

    def draw_washes(self, pen: Pen, line: float) -> None:
        theme, area = pen.theme, self._backdrop.plot.area
        colours = side_colours(theme, bool(self._terms.lesson.dataset.classes))
        for left, right, side in self._spans(line) if pen else ():
            plain = theme.background if side else theme.card
            pen.rect(
                area._replace(left=left, right=right),
                theme.tint(hue, _WASH) if (hue := colours[side]) else plain,
            )

    def draw_cut(self, pen: Pen, line: float, stepped: tuple[float, float] = (1, 1)) -> None:
        """With its rule, and each side's level as far as it has `stepped` from the start."""
        if not pen:
            return
        lesson, plot, cut = self._terms.lesson, self._backdrop.plot, self.cut_at(line)
        area, start, sides = plot.area, self._backdrop.level, self.scan.sides(cut)
        colours = side_colours(pen.theme, bool(lesson.dataset.classes))
        for left, right, side in self._spans(line):
            level = plot.y_at(lesson.prediction(sides[side].weight(lesson.reg_lambda)))
            shown = pen.fade(between(stepped[side], 0, 0.2))
            draw_step(
                shown,
                (left, right),
                (start, lerp(start, level, stepped[side])),
                colours[side] or pen.theme.text,
            )
        pen.line([(line, area.top), (line, area.bottom)], pen.theme.text, Stroke.STRONG, role="threshold")
        rule = fit_rule(pen.page, self._terms.rule_of(self._node, self.scan.question(cut)), area.width, BODY)
        box = Box.around(line, area.y, pen.type.width(rule, BODY, True), 0).moved_into(area)
        pen.text(rule, box.x, area.top - HEADER / 2, BODY, bold=True, align="center", role="rule")

    def draw_gains(self, pen: Pen, line: float, progress: float) -> None:
        if not pen:
            return
        gains, best, cut = self.gains, self.scan.best, self.cut_at(line)
        count = len(self.scan) if progress >= SWEPT else (cut + 1 if progress >= _REWOUND else 0)
        if _REWOUND <= progress < SWEPT:
            rule = self._terms.rule_of(self._node, self.scan.question(cut))
            pen.handle(line, gains.plot.area.bottom, rule.text, line - gains.xs[cut])
        gains.draw_axes(pen)
        gains.draw_gains(pen, count)
        for each in range(count) if gains.labels_all else ():
            gains.draw_label(pen.fade(1 - between(progress, 0.94, 0.97) if each == best else 1), each)
        gains.draw_best(pen.fade(between(progress, 0.97, 1)), best)
