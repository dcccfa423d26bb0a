"""What `gini` shows at each moment."""

from itertools import pairwise

import numpy as np

from splitviz.engine.arrays import Mask
from splitviz.panels.cards.card import PILL_HEIGHT, card, paragraph, pill
from splitviz.panels.plots.piles import centred_pile, pile_pitch
from splitviz.panels.plots.scatter import draw_lines, whole_scatter
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import HEADING, SMALL
from splitviz.story import Moment, between, lerp, smooth
from splitviz.text.messages import message, message_in, notation

from .full_scan import LETTER_WIDTH, Curves, Ranking
from .impurity_card import ImpurityCard
from .lesson import Lesson, Trial
from .sums import SUBSCRIPTS, Comparison, draw_weighted_sum
from .terms import Terms

_CARDS_SHARE, _NARROWEST_CARDS, _SUM_HEIGHT, _DEFINITION = 0.55, 800, 200, 54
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
        self.lines = [self.view.parted(area, trial.cut.question).lines for trial in self.trials]
        self.letter_boxes = self._letter_boxes()
        self.answer_labels = [self._answer_labels(trial) for trial in self.trials]
        self.comparison = Comparison(page, right, lesson, terms)
        self.best_lines = self.view.parted(area, lesson.split.question).lines
        self.full_scan: Curves | Ranking
        if lesson.dataset.asks_only_thresholds:
            self.full_scan = Curves(page, right, lesson, terms, self.view)
        else:
            self.full_scan = Ranking(page, right, lesson, terms)

    def _side_cards(self, trial: Trial) -> list[ImpurityCard]:
        left, right = self.terms.rules[trial.name].answers
        headings = message("Left: {answer}", answer=left), message("Right: {answer}", answer=right)
        return [
            ImpurityCard(self.cards[side], self.terms, group, headings[side], SUBSCRIPTS[side])
            for side, group in enumerate(trial.cut.sides)
        ]

    def _letter_boxes(self) -> list[list[Box]]:
        """A place for a cut's letter along each of its lines, clear of the points and the other letters."""
        boxes: list[list[Box]] = []
        for lines in self.lines:
            boxes.append([])
            for (x0, y0), (x1, y1) in lines:
                taken = [box for placed in boxes for box in placed]
                if box := self.view.clear_spot(
                    Box(x0, y1, x1, y0), LETTER_WIDTH, PILL_HEIGHT, taken, (x1, y1)
                ):
                    boxes[-1].append(box)
        return boxes

    def _answer_labels(self, trial: Trial) -> list[tuple[Box, str]]:
        """Past a threshold alone, the side that answers yes need not be the left or the lower one."""
        if self.lesson.dataset.asks_only_thresholds:
            return []
        view, answers, labels = self.view, self.terms.rules[trial.name].answers, []
        taken = [box for boxes in self.letter_boxes for box in boxes]
        for part, answer in view.parted(view.plot.area, trial.cut.question).parts:
            width = view.type.width(answers[answer], SMALL, True) + Space.L
            fits = part.width > width and part.height > PILL_HEIGHT
            if fits and (box := view.clear_spot(part, width, PILL_HEIGHT, taken)):
                labels.append((box, answers[answer]))
        return labels

    def paint(self, pen: Pen, now: Moment) -> None:
        self.view.draw_axes(pen)
        self._parent(pen.fade(now.during("parent")), now)
        self._cuts(pen, now)
        self.view.draw_arriving(pen, now.progress("parent", 0, 0.2))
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
        for tray, members in trays:
            homes[members] = centred_pile(tray, view.y[members], self.pitch)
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
        for index, (trial, lines) in enumerate(zip(self.trials, self.lines, strict=True)):
            first = _first_step(index)
            if not now.reached(first):
                continue
            t = now.eased(first, 0, 0.1 if index else 0.25)
            draw_lines(pen, lines, theme.quiet, Stroke.LIGHT, t, dashed=True)
            draw_lines(
                pen.fade(now.through(f"cut-{index + 1}")), lines, theme.text, Stroke.BOLD, t, role="cut"
            )
            if trial in self.lesson.winners:
                won = min(now.progress("compare", 0.5, 0.7), now.through("compare"))
                draw_lines(pen.fade(won), lines, theme.best, Stroke.HEAVY)

    def _trial(self, pen: Pen, now: Moment, index: int) -> None:
        """The first trial has a step each to sort, work the sides and add up. Later ones do all in one."""
        trial, first, last = self.trials[index], _first_step(index), f"cut-{index + 1}"
        if not (pen := pen.fade(min(now.shown(first), now.through(last)))):
            return
        if index:
            sort, sides, total = (now.progress(last, *part) for part in pairwise((0.08, 0.3, 0.8, 1)))
        else:
            sort, sides, total = now.progress(first, 0.3, 1), now.progress("cut-1-sides"), now.progress(last)
        for box, answer in self.answer_labels[index]:
            pill(pen.fade(between(sort, 0, 0.2)), box, answer, role="side")
        left, right = self.sides[index]
        left.draw(pen, between(sides, 0, 0.5))
        right.draw(pen, between(sides, 0.5, 1))
        question = trial.cut.question
        goes_left = question.answers(self.view.x[:, question.feature]) == 0
        self._heap(pen, [(left.tray, goes_left), (right.tray, ~goes_left)], sort)
        draw_weighted_sum(pen, self.sum_card, trial, self.terms, total)

    def _scan(self, pen: Pen, now: Moment) -> None:
        if not pen:
            return
        swept, decided = now.progress("scan", 0, 0.85), now.progress("scan", 0.85, 1)
        self.full_scan.draw(pen, swept, decided)
        draw_lines(pen.fade(decided), self.best_lines, pen.theme.best, Stroke.HEAVY, role="best-cut")
