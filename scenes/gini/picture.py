"""What `gini` shows at each moment."""

from itertools import pairwise
from math import ceil

import numpy as np

from splitviz.engine.arrays import Mask
from splitviz.panels.cards.card import PILL_HEIGHT, card, paragraph, pill
from splitviz.panels.plots.feature_curves import FeatureCurves
from splitviz.panels.plots.piles import pile, pile_pitch
from splitviz.panels.plots.plot import Plot
from splitviz.panels.plots.scatter import whole_scatter
from splitviz.stage.geometry import Box, spread
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import HEADING
from splitviz.story import Moment, between, lerp, smooth
from splitviz.text.messages import message, message_in, notation

from .impurity_card import ImpurityCard
from .lesson import Lesson, Trial
from .sums import SUBSCRIPTS, Comparison, draw_weighted_sum
from .terms import Terms

_CARDS_SHARE, _NARROWEST_CARDS, _SUM_HEIGHT, _DEFINITION = 0.55, 800, 200, 54
_LETTER_WIDTH, _LETTER_DISTANCE, _TRIAL_RING = 44, 44, 26
_HEAPED_SIZE = 0.82  # of the distance between heaped points


def _first_step(index: int) -> str:
    return f"cut-{index + 1}" if index else "cut-1-sort"


class Picture:
    def __init__(self, lesson: Lesson, terms: Terms, page: Page) -> None:
        self.lesson, self.terms, self.trials = lesson, terms, lesson.trials
        left, right = page.body.columns(
            1, max(_CARDS_SHARE * page.body.width, _NARROWEST_CARDS), gap=Space.GUTTER
        )
        self.view = whole_scatter(page, left, terms.words)
        upper, self.sum_card = right.trim(bottom=Space.S).rows(1, _SUM_HEIGHT, gap=Space.XL)
        self.cards = upper.equal_columns(2, Space.XL)
        parent = message_in("in a formula", "parent")
        self.parent = ImpurityCard(self.cards[0], terms, lesson.parent, message("Parent"), parent)
        self.sides = [self._side_cards(trial) for trial in self.trials]
        self.pitch = pile_pitch(len(self.view.y), self.parent.tray.width, self.parent.tray.height)
        area = self.view.plot.area
        self.lines = [
            self.view.cut_line(area, trial.feature, trial.candidate.threshold) for trial in self.trials
        ]
        self.letter_boxes = self._letter_boxes()
        self.comparison = Comparison(page, right, lesson, terms)
        self.curves = FeatureCurves(page, right, terms.words, lesson.tree.root, lesson.scans, stacked=True)

    def _side_cards(self, trial: Trial) -> list[ImpurityCard]:
        left, right = self.terms.rules[trial.name].answers
        headings = message("Left: {answer}", answer=left), message("Right: {answer}", answer=right)
        return [
            ImpurityCard(self.cards[side], self.terms, group, headings[side], SUBSCRIPTS[side])
            for side, group in enumerate((trial.candidate.left, trial.candidate.right))
        ]

    def _letter_boxes(self) -> list[Box]:
        """A place for each cut's letter along its line, clear of the points and of the other letters."""
        boxes: list[Box] = []
        for (x0, y0), (x1, y1) in self.lines:
            box = self.view.clear_spot(Box(x0, y1, x1, y0), _LETTER_WIDTH, PILL_HEIGHT, boxes, near=(x1, y1))
            boxes.append(box or Box.around(x1, y1, _LETTER_WIDTH, PILL_HEIGHT))
        return boxes

    def paint(self, pen: Pen, now: Moment) -> None:
        self.view.draw_axes(pen)
        self._parent(pen.fade(now.during("parent")), now)
        self._cuts(pen, now)
        self.view.draw_arriving(pen, now.progress("parent", 0, 0.2))
        for index in range(len(self.trials)):
            self._trial(pen, now, index)
        self.comparison.draw(pen.fade(now.during("compare")), now)
        self._scan(pen.fade(now.shown("scan")), now)
        for index, (trial, box) in enumerate(zip(self.trials, self.letter_boxes, strict=True)):
            pill(pen.fade(now.shown(_first_step(index))), box, trial.name)

    def _heap(self, pen: Pen, trays: list[tuple[Box, Mask]], t: float) -> None:
        """Copies of the points fly from the plot into their trays."""
        if not (pen and t):
            return
        view, homes = self.view, np.empty_like(self.view.spots)
        for tray, members in trays:
            rows = ceil(members.sum() / max(tray.width // self.pitch, 1))
            spare = max(tray.height - rows * self.pitch, 0)
            homes[members] = pile(tray.inset(0, spare / 2), view.y[members], self.pitch)
        t = smooth(t)
        view.draw_points(
            pen, spots=view.spots * (1 - t) + homes * t, size=lerp(view.size, _HEAPED_SIZE * self.pitch, t)
        )

    def _parent(self, pen: Pen, now: Moment) -> None:
        if not pen:
            return
        measure, everyone = self.terms.words.measure, np.ones(len(self.view.y), dtype=bool)
        self.parent.draw(pen, now.progress("parent", 0.45, 1))
        self._heap(pen, [(self.parent.tray, everyone)], now.progress("parent", 0.2, 0.45))
        paragraph(pen, card(pen, self.cards[1], measure.question), measure.meaning, size=HEADING)
        inner = card(pen, self.sum_card)
        pen.formula(notation("$H = {}$", measure.formula), inner.x, inner.y, _DEFINITION, align="center")

    def _cuts(self, pen: Pen, now: Moment) -> None:
        """The cut being worked is bold; those already worked stay as thin lines."""
        theme = pen.theme
        for index, (trial, (start, end)) in enumerate(zip(self.trials, self.lines, strict=True)):
            first = _first_step(index)
            if not now.reached(first):
                continue
            t = now.eased(first, 0, 0.1 if index else 0.25)
            line = [start, (lerp(start[0], end[0], t), lerp(start[1], end[1], t))]
            pen.line(line, theme.quiet, Stroke.LIGHT, dashed=True)
            pen.fade(now.through(f"cut-{index + 1}")).line(line, theme.text, Stroke.BOLD, role="cut")
            if trial in self.lesson.winners:
                won = min(now.progress("compare", 0.5, 0.7), now.through("compare"))
                pen.fade(won).line([start, end], theme.best, Stroke.HEAVY)

    def _trial(self, pen: Pen, now: Moment, index: int) -> None:
        """The first trial has a step each to sort, work the sides and add up. Later ones do all in one."""
        trial, first, last = self.trials[index], _first_step(index), f"cut-{index + 1}"
        if not (pen := pen.fade(min(now.shown(first), now.through(last)))):
            return
        if index:
            sort, sides, total = (now.progress(last, *part) for part in pairwise((0.08, 0.3, 0.8, 1)))
        else:
            sort, sides, total = now.progress(first, 0.3, 1), now.progress("cut-1-sides"), now.progress(last)
        left, right = self.sides[index]
        left.draw(pen, between(sides, 0, 0.5))
        right.draw(pen, between(sides, 0.5, 1))
        goes_left = self.view.x[:, trial.feature] <= trial.candidate.threshold
        self._heap(pen, [(left.tray, goes_left), (right.tray, ~goes_left)], sort)
        draw_weighted_sum(pen, self.sum_card, trial, self.terms, total)

    def _scan(self, pen: Pen, now: Moment) -> None:
        if not pen:
            return
        swept, decided = now.progress("scan", 0, 0.85), now.progress("scan", 0.85, 1)
        area, split = self.view.plot.area, self.lesson.split
        self.curves.draw(pen, swept, decided)
        self.curves.draw_sweep(pen, self.view, area, swept)
        line = self.view.cut_line(area, split.feature, split.threshold)
        pen.fade(decided).line(line, pen.theme.best, Stroke.HEAVY, role="best-cut")
        for feature, plot in enumerate(self.curves.plots):
            self._ring_trials(pen, plot, [trial for trial in self.trials if trial.feature == feature])

    def _ring_trials(self, pen: Pen, plot: Plot, trials: list[Trial]) -> None:
        spots = [(plot.x_at(trial.candidate.threshold), plot.y_at(trial.candidate.score)) for trial in trials]
        pen.dots(spots, None, _TRIAL_RING, edge_width=Stroke.PLAIN)
        widths = [_LETTER_WIDTH + Space.XS] * len(spots)
        places = spread([x for x, _ in spots], widths, plot.area.left, plot.area.right)
        for trial, x, (_, y) in zip(trials, places, spots, strict=True):
            y += -_LETTER_DISTANCE if y > plot.area.y else _LETTER_DISTANCE
            pill(pen, Box.around(x, y, _LETTER_WIDTH, PILL_HEIGHT), trial.name)
