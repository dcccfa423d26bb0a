"""What `gini` shows at each moment."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from splitviz.engine.arrays import Mask
from splitviz.panels.cards.card import card, paragraph, pill
from splitviz.panels.plots.parts import Line
from splitviz.panels.plots.piles import centred_pile, pile_pitch
from splitviz.panels.plots.scatter import Framing, Scatter
from splitviz.panels.plots.sides import side_headings, valued_headings
from splitviz.panels.plots.table_axes import alike_together, spread_axis
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import HEADING
from splitviz.story import Moment, between, lerp, smooth
from splitviz.text.messages import message, notation

from .cut_labels import answer_labels, letter_boxes
from .full_scan import Curves, Ranking
from .gain_table import named_rule
from .impurity_card import ImpurityCard
from .lesson import Lesson, Trial
from .sums import Comparison, draw_weighted_sum
from .terms import FIRST_CUT_DRAWN, LATER_CUT, PARENT, SWEPT, Terms

_CARDS_SHARE, _NARROWEST_CARDS = 0.55, 800
_LOWER_SHARE, _LOWEST_CARDS = 0.46, 670  # under the plot, on an upright page
_RULE_HEIGHT, _SUM_HEIGHT, _DEFINITION, _BESIDE_A_HEADING = 40, 150, 54, 190
_HEAPED_SIZE = 0.82  # of the distance between heaped points


def _first_step(index: int) -> str:
    return f"cut-{index + 1}" if index else "cut-1-sort"


def _draw_lines(
    pen: Pen, lines: Sequence[Line], colour: Colour, width: float, drawn: float = 1, **style: Any
) -> None:
    """Each as far as `drawn`, from 0 to 1."""
    for (x0, y0), (x1, y1) in lines:
        pen.line([(x0, y0), (lerp(x0, x1, drawn), lerp(y0, y1, drawn))], colour, width, **style)


class Picture:
    def __init__(self, lesson: Lesson, terms: Terms, page: Page) -> None:
        self.lesson, self.terms, self.trials = lesson, terms, lesson.trials
        width, height = _CARDS_SHARE * page.body.width, _LOWER_SHARE * page.body.height
        plot, work = page.panels(1, max(width, _NARROWEST_CARDS), heights=(1, max(height, _LOWEST_CARDS)))
        words, work = terms.words, work.trim(bottom=Space.S)
        framing = Framing(spread_axis(lesson.dataset, 0, lesson.yes_first(alike_together(lesson.dataset, 0))))
        self.view = Scatter(page, plot.trim(top=Space.L), words, range(len(lesson.searches)), framing=framing)
        upper, self.sum_card = work.rows(1, _SUM_HEIGHT, gap=Space.L)
        self.rule_line, cards = upper.rows(_RULE_HEIGHT, 1, gap=Space.S)
        self.rules = [
            named_rule(page, each.name, terms.rules[each.name], work.width, HEADING) for each in self.trials
        ]
        self.cards = cards.equal_columns(2, Space.XL)
        parent, self.meaning_card = upper.equal_columns(2, Space.XL)
        self.parent = ImpurityCard(parent, terms, lesson.parent, message("Parent"))
        self.sides = [self._side_cards(page, trial) for trial in self.trials]
        area = self.view.plot.area
        self.lines = [self.view.parted(area, trial.cut.question).lines for trial in self.trials]
        self.letter_boxes = letter_boxes(self.view, self.lines)
        self.answer_labels = [self._answer_labels(page, trial) for trial in self.trials]
        self.comparison = Comparison(page, work, lesson, terms)
        self.best_lines = self.view.parted(area, lesson.split.question).lines
        self.full_scan: Curves | Ranking
        if lesson.dataset.asks_only_thresholds:
            self.full_scan = Curves(page, work, lesson, terms, self.view)
        else:
            self.full_scan = Ranking(page, work, lesson, terms)

    def _valued_headings(self, page: Page, trial: Trial) -> list[str]:
        return valued_headings(page, self.terms.rules[trial.name], self.cards[0].width - _BESIDE_A_HEADING)

    def _side_cards(self, page: Page, trial: Trial) -> list[ImpurityCard]:
        headings = self._valued_headings(page, trial) or side_headings(self.terms.rules[trial.name].answers)
        return [
            ImpurityCard(box, self.terms, group, heading)
            for box, group, heading in zip(self.cards, trial.cut.sides, headings, strict=True)
        ]

    def _answer_labels(self, page: Page, trial: Trial) -> list[tuple[Box, str]]:
        """Past a threshold alone, the side that answers yes need not be the left or the lower one."""
        if self.lesson.dataset.asks_only_thresholds or self._valued_headings(page, trial):
            return []
        taken = [box for boxes in self.letter_boxes for box in boxes]
        earlier = [line for lines in self.lines[: self.trials.index(trial)] for line in lines]
        answers = self.terms.rules[trial.name].answers
        return answer_labels(self.view, trial.cut.question, answers, taken, earlier)

    def paint(self, pen: Pen, now: Moment) -> None:
        self.view.draw_axes(pen)
        self._parent(pen.fade(now.during("parent")), now)
        self.view.draw_arriving(pen, now.progress("parent", 0, PARENT.arrived))
        self._cuts(pen, now)
        for index in range(len(self.trials)):
            self._trial(pen, now, index)
        self.comparison.draw(pen.fade(now.during("compare")), now)
        self._scan(pen.fade(now.shown("scan")), now)
        for index, (trial, boxes) in enumerate(zip(self.trials, self.letter_boxes, strict=True)):
            for box in boxes:
                pill(pen.fade(now.shown(_first_step(index))), box, trial.name)

    def _heap(self, pen: Pen, trays: list[tuple[Box, Mask]], t: float) -> None:
        """Copies of the points fly from the plot into their trays."""
        if not (pen and t):
            return
        view, homes = self.view, np.empty_like(self.view.spots)
        pitch = min(pile_pitch(int(members.sum()), tray.width, tray.height) for tray, members in trays)
        for tray, members in trays:
            homes[members] = centred_pile(tray, view.y[members], pitch)
        t = smooth(t)
        view.draw_points(pen, spots=lerp(view.spots, homes, t), size=lerp(view.size, _HEAPED_SIZE * pitch, t))

    def _parent(self, pen: Pen, now: Moment) -> None:
        if not pen:
            return
        measure, everyone = self.terms.words.measure, np.ones(len(self.view.y), dtype=bool)
        heaped, given, worked = (now.progress("parent", *part) for part in pairwise(PARENT))
        self.parent.draw(pen, given, worked)
        self._heap(pen, [(self.parent.tray, everyone)], heaped)
        paragraph(pen, card(pen, self.meaning_card, measure.question), measure.meaning, size=HEADING)
        inner = card(pen, self.sum_card)
        definition = notation("${} = {}$", self.terms.symbol, measure.formula)
        pen.formula(definition, inner.x, inner.y, _DEFINITION, align="center")

    def _cuts(self, pen: Pen, now: Moment) -> None:
        """The cut being worked is bold; those already worked stay as thin lines."""
        theme = pen.theme
        for index, (trial, lines) in enumerate(zip(self.trials, self.lines, strict=True)):
            first = _first_step(index)
            if not now.reached(first):
                continue
            t = now.eased(first, 0, 0.1 if index else FIRST_CUT_DRAWN)
            _draw_lines(pen, lines, theme.quiet, Stroke.LIGHT, t, dashed=True)
            _draw_lines(
                pen.fade(now.through(f"cut-{index + 1}")), lines, theme.text, Stroke.BOLD, t, role="cut"
            )
            if trial in self.lesson.winners:
                won = min(now.progress("compare", 0.5, 0.7), now.through("compare"))
                _draw_lines(pen.fade(won), lines, theme.best, Stroke.HEAVY)

    def _trial(self, pen: Pen, now: Moment, index: int) -> None:
        """The first trial has a step each to sort, work the sides and add up. Later ones do all in one."""
        trial, first, last = self.trials[index], _first_step(index), f"cut-{index + 1}"
        if not (pen := pen.fade(min(now.shown(first), now.through(last)))):
            return
        if index:
            parts = pairwise((*LATER_CUT, 1))
            sort, given, sides, total = (now.progress(last, *part) for part in parts)
        else:
            sort, given = now.progress(first, FIRST_CUT_DRAWN, 0.75), now.progress(first, 0.75, 1)
            sides, total = now.progress("cut-1-sides"), now.progress(last)
        for box, answer in self.answer_labels[index]:
            pill(pen.fade(between(sort, 0, 0.2)), box, answer, role="side")
        line = self.rule_line
        pen.text(self.rules[index], line.x, line.y, HEADING, bold=True, align="center", role="rule")
        left, right = self.sides[index]
        left.draw(pen, given, between(sides, 0, 0.5))
        right.draw(pen, given, between(sides, 0.5, 1))
        question = trial.cut.question
        goes_left = question.answers(self.view.x[:, question.feature]) == 0
        self._heap(pen, [(left.tray, goes_left), (right.tray, ~goes_left)], sort)
        draw_weighted_sum(pen, self.sum_card, trial, self.terms, total)

    def _scan(self, pen: Pen, now: Moment) -> None:
        if not pen:
            return
        swept, decided = now.progress("scan", 0, SWEPT), now.progress("scan", SWEPT, 1)
        self.full_scan.draw(pen, swept, decided)
        _draw_lines(pen.fade(decided), self.best_lines, pen.theme.best, Stroke.HEAVY, role="best-cut")
