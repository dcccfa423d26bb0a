"""The cards by the plots: the task, each side's figures, the finished tree and the comparison."""

from dataclasses import replace

from splitviz.engine import Candidate
from splitviz.engine.scan import no_worse
from splitviz.panels.cards.bars import Bar, stacked_bars
from splitviz.panels.cards.card import AFTER_HEADING_DOT, card, highlight, paragraph
from splitviz.panels.cards.group_card import GroupCard
from splitviz.panels.cards.rules import fit_rule
from splitviz.panels.cards.score_card import score_card, score_card_width
from splitviz.panels.plots.sides import side_style, valued_headings
from splitviz.panels.trees.stump import Stump, leaves_width
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.stage.theme import BODY, FIGURE, HEADING, HEADLINE
from splitviz.story import Moment
from splitviz.text.messages import capital, message, message_in, notation
from splitviz.text.numbers import percent
from splitviz.words.common import NO_SPLIT, SIDES

from .lesson import Lesson
from .sorting import draw_saving
from .terms import BRANCH_TRACED, Terms

_WIDTH_SHARE, _NARROWEST = 0.27, 440
_ROOM_FOR_TWO_ROWS, _BESIDE_A_HEADING = 600, 190
_SUM_IN_A_ROW = 480
_STUMP_SHARE, _MOST_UNDER_STUMP = 0.46, 3
_GUESS_ROWS, _GUESS_INDENT, _VERDICT_RISE = 4, 50, 6


def _sum_width(page: Page, lesson: Lesson, terms: Terms) -> float:
    ends = lesson.scan[0], lesson.scan[-1], lesson.best
    return max(score_card_width(page, ends, terms.digits, lesson.is_weighted), _NARROWEST)


def column_width(page: Page, lesson: Lesson, terms: Terms) -> float:
    """Wide enough for the longest numbers of the sweep."""
    leaves = leaves_width(page, terms.words, (lesson.best.left, lesson.best.right))
    return max(_WIDTH_SHARE * page.body.width, _sum_width(page, lesson, terms), leaves)


def winner_name(lesson: Lesson) -> str:
    if not lesson.is_weighted:
        return message_in("the cut that it picks", "sum")
    return message_in("the cut that it picks", "grid") if lesson.is_grid else message("best")


class Column:
    def __init__(self, page: Page, box: Box, lesson: Lesson, terms: Terms) -> None:
        self.lesson, self.terms, self.words = lesson, terms, terms.words
        box = box.trim(top=Space.S, bottom=Space.M)
        if not page.is_upright:
            self.cards = box.equal_rows(3, Space.XL)
            top, self.lower_card = box.rows(_STUMP_SHARE * box.height, 1)
            self.all_card, self.meaning_card = self.cards[0], box._replace(top=self.cards[1].top)
        elif box.height < _ROOM_FOR_TWO_ROWS:
            self.cards = box.columns(1, 1, max(_sum_width(page, lesson, terms), _SUM_IN_A_ROW), gap=Space.XL)
            top, self.lower_card = box.equal_columns(2, Space.GUTTER)
            self.all_card, self.meaning_card = box.columns(1, 2, gap=Space.XL)
        else:
            sides, total = box.equal_rows(2, Space.XL)
            self.cards = [*sides.equal_columns(2, Space.XL), total]
            top, self.lower_card = box.rows(_STUMP_SHARE * box.height, 1)
            self.all_card, self.meaning_card = sides, total
        self.stump = Stump(page, top, terms.words, terms.rule)
        self.hides_stump = len(lesson.entrants) > _MOST_UNDER_STUMP or not lesson.is_weighted
        self.comparison_box = box if self.hides_stump else self.lower_card
        self._is_a_row = page.is_upright and box.height < _ROOM_FOR_TWO_ROWS
        self._headings = self._valued_headings(page)

    def _valued_headings(self, page: Page) -> dict[float, list[str]]:
        """By threshold. The sides are named by their values throughout the sweep, or never."""
        lesson, headings = self.lesson, {}
        room = self.cards[0].width - _BESIDE_A_HEADING - (0 if lesson.dataset.classes else AFTER_HEADING_DOT)
        for candidate in lesson.scan:
            if not (pair := valued_headings(page, self.words.rule(lesson.lineup.question(candidate)), room)):
                return {}
            headings[candidate.threshold] = pair
        return headings

    def draw(self, pen: Pen, now: Moment, candidate: Candidate, uncompared: float) -> None:
        """`uncompared` is the opacity of what gives way to the comparison."""
        self.stump.draw(pen.fade(now.shown("data", "no-split")))
        if asking := pen.fade(now.during("data")):
            self._task(asking, now)
        if self.lesson.is_text:
            draw_saving(pen.fade(now.during("sort")), self.lower_card, self.lesson, now.eased("sort", 0.8, 1))
        if unsplit := pen.fade(now.during("no-split")):
            GroupCard(self.words, message("All"), self.terms.digits).draw(
                unsplit, self.all_card, self.lesson.root
            )
            self._meaning(unsplit, self.meaning_card)
        if scanning := pen.fade(now.shown("scan", "result")):
            self._scan(scanning, now, candidate)
        result = pen.fade(min(now.shown("result"), uncompared))
        leaves = self.lesson.winner.cut.sides
        self.stump.draw(result if self.hides_stump else pen.fade(now.shown("result")), leaves)
        self.stump.trace(pen.fade(uncompared), self.terms.new_side, now.eased("predict", 0.1, BRANCH_TRACED))
        if result:
            self._before_and_after(result, now.eased("result"))
        if self.lesson.entrants and (comparing := pen.fade(now.shown("compare"))):
            self._comparison(comparing, now.eased("compare"))

    def _task(self, pen: Pen, now: Moment) -> None:
        guesses = self.lesson.guesses
        if not guesses:
            task = message(
                "It asks one yes-or-no question. "
                "Points with the same answer share a leaf, and one prediction."
            )
            paragraph(pen, card(pen, self.lower_card, message("A one-split tree")), task, size=FIGURE)
            return
        rows = card(pen, self.lower_card, message("Your guesses")).equal_rows(max(len(guesses), _GUESS_ROWS))
        shown = pen.fade(now.progress("data", 0.7, 1))
        for guess, row in zip(guesses, rows, strict=False):
            rule = fit_rule(pen.page, self.terms.rules[guess.name], row.width - _GUESS_INDENT, BODY, False)
            shown.text(guess.name, row.left, row.y, bold=True)
            shown.text(rule, row.left + _GUESS_INDENT, row.y)

    def _meaning(self, pen: Pen, box: Box) -> None:
        measure = self.words.measure
        formula, text = card(pen, box, measure.question).rows(1, 2.2, gap=0)
        pen.formula(notation("${}$", measure.formula), formula.x, formula.y, HEADLINE, align="center")
        paragraph(pen, text, measure.meaning, size=HEADING)

    def _scan(self, pen: Pen, now: Moment, candidate: Candidate) -> None:
        digits, headings = self.terms.digits, self._headings.get(candidate.threshold, map(capital, SIDES))
        for side, (heading, group) in enumerate(
            zip(headings, (candidate.left, candidate.right), strict=True)
        ):
            GroupCard(self.words, heading, digits, *side_style(pen.theme, side, group)).draw(
                pen, self.cards[side], group
            )
        score_card(pen, self.cards[2], self.terms.score_name, candidate, digits, self.lesson.is_weighted)
        if now.progress("best") == 1:
            highlight(pen, self.cards[2], pen.theme.best)

    def _before_and_after(self, pen: Pen, grown: float) -> None:
        before, after, digits = self.lesson.root.impurity, self.lesson.error_after, self.terms.digits
        heading = message("Overall {impurity}", impurity=self.words.impurity_name)
        chart, verdict = card(pen, self.lower_card, heading).rows(2.6, 1, gap=0)
        bars = [
            Bar(NO_SPLIT, before, digits(before), pen.theme.quiet),
            Bar(message("one split"), after, digits(after), pen.theme.best, bold=True),
        ]
        stacked_bars(pen, chart, bars, grown)
        gain = message("no lower")
        if self.lesson.gains:
            share = percent(1 - after / before)
            is_as_worked = share == percent(1 - digits(after).seen / digits(before).seen)
            gain = message("{share} lower", share=share if is_as_worked else notation("≈ {}", share))
        y = verdict.y - _VERDICT_RISE
        pen.fade(grown).text(
            gain, verdict.x, y, HEADLINE, pen.theme.best, bold=True, align="center", width=verdict.width
        )

    def _comparison(self, pen: Pen, grown: float) -> None:
        lesson, terms, theme = self.lesson, self.terms, pen.theme
        winner = replace(lesson.winner, name=winner_name(lesson))
        entrants, rules = [*lesson.entrants, winner], terms.rules | {winner.name: terms.rule}
        tables = {terms.score_name: [entrant.score for entrant in entrants]}
        if not lesson.is_weighted:
            tables[self.words.measure.weighted] = [entrant.error for entrant in entrants]
        divide = self.comparison_box.equal_columns if self._is_a_row else self.comparison_box.equal_rows
        boxes = divide(len(tables), Space.XL)
        for (title, scores), box in zip(tables.items(), boxes, strict=True):
            inner, bars = card(pen, box, capital(title)), []
            for entrant, score in zip(entrants, scores, strict=True):
                name, figure, wins = entrant.name, terms.digits(score), no_worse(score, min(scores))
                room = inner.width - pen.type.width(notation("{}:   {}", name, figure), BODY, True)
                rule = fit_rule(pen.page, rules[name], room, BODY, wins)
                if pen.type.width(rule, BODY, wins) <= room:
                    name = notation("{}: {}", name, rule)
                bars.append(Bar(name, score, figure, theme.best if wins else theme.quiet, wins))
            stacked_bars(pen, inner, bars, grown)
