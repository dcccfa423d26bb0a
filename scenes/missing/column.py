"""Which cards stand beside the plots in each step, or in an upright frame under them."""

from splitviz.engine import Cut
from splitviz.panels.cards.card import highlight
from splitviz.panels.cards.group_card import GroupCard
from splitviz.panels.cards.score_card import score_card, score_card_width
from splitviz.panels.plots.sides import side_style
from splitviz.panels.trees.stump import Stump, leaves_width
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.stage.theme import HEADING
from splitviz.story import Moment
from splitviz.text.messages import capital, message
from splitviz.words.common import SIDES
from splitviz.words.rules import MISSING

from .cards import gap_counts, informative_card, level_card, scoreboard, side_sizes, the_problem
from .heaps import DROPPED, KEPT
from .lesson import Lesson, Trial, gap_side
from .terms import Levels, Terms

_WIDTH_SHARE, _NARROWEST, _AROUND_A_RULE = 0.27, 440, 40
_OVER_A_STUMP = 48
_ROW_SHARE, _LOWEST_ROW, _SUMS_SHARE = 0.21, 400, 0.36
_WITH_GAPS = message("Left + gaps"), message("Right + gaps")


def row_height(page: Page) -> float:
    return max(_ROW_SHARE * page.body.height, _LOWEST_ROW)


def _sums_width(page: Page, lesson: Lesson, terms: Terms) -> float:
    ends = [lesson.scans[way][end] for way in terms.sweeps for end in (0, -1)]
    candidates = [*ends, *(each.candidate for each in lesson.finalists.values())]
    return score_card_width(page, candidates, terms.digits, weighted=True)


def column_width(page: Page, lesson: Lesson, terms: Terms) -> float:
    """Wide enough for the longest numbers, which are never cut."""
    type, words = page.type, terms.words
    widths = [_WIDTH_SHARE * page.body.width, _NARROWEST, _sums_width(page, lesson, terms)]
    for cut in filter(None, (lesson.winner.cut, lesson.without_gaps)):
        if (rule := words.rule(cut.question)).kind == "threshold":
            widths.append(type.width(rule.test, HEADING, True) + _AROUND_A_RULE)
        widths.append(leaves_width(page, words, cut.sides))
    return max(widths)


class _Tree:
    """A stump under a heading, and the way that a gap takes through it."""

    def __init__(self, page: Page, box: Box, terms: Terms, cut: Cut, heading: str) -> None:
        self._box, self._cut, self._heading = box, cut, heading
        self._stump = Stump(page, box.trim(top=_OVER_A_STUMP), terms.words, terms.words.rule(cut.question))

    def draw(self, pen: Pen, traced: float) -> None:
        box = self._box
        y = box.top + _OVER_A_STUMP / 2 - Space.XS
        pen.text(
            self._heading, box.x, y, HEADING, pen.theme.quiet, bold=True, align="center", width=box.width
        )
        self._stump.draw(pen, self._cut.sides)
        self._stump.trace(pen, gap_side(self._cut), traced)


class Column:
    def __init__(self, page: Page, box: Box, lesson: Lesson, terms: Terms) -> None:
        self._lesson, self._terms = lesson, terms
        if page.is_upright:
            last = max(_SUMS_SHARE * box.width, _sums_width(page, lesson, terms))
            self._thirds, self._halves = (
                box.columns(1, 1, last, gap=Space.XL),
                box.equal_columns(2, Space.GUTTER),
            )
        else:
            self._thirds, self._halves = box.equal_rows(3, Space.XL), box.equal_rows(2, Space.XL)
        heading = message("Gaps kept") if lesson.has_gaps else message("No gap seen")
        self._tree = _Tree(page, self._halves[0], terms, lesson.winner.cut, heading)
        self._blind_tree = None
        if lesson.has_gaps:
            self._dropping, self._lanes = (
                Levels(each, terms.words) for each in (lesson.dropping, lesson.contrast)
            )
        if lesson.has_gaps and lesson.without_gaps:
            self._blind_tree = _Tree(
                page, self._halves[1], terms, lesson.without_gaps, message("Gaps dropped")
            )

    def draw(self, pen: Pen, now: Moment, trial: Trial) -> None:
        lesson, (upper, lower) = self._lesson, self._halves
        if asking := pen.fade(now.shown("data", "drop" if lesson.has_gaps else self._terms.first_step)):
            gap_counts(asking, upper, lesson, now.eased("data"))
            the_problem(asking, lower, self._terms)
        if lesson.has_gaps:
            self._contrasts(pen, now)
        if scoring := pen.fade(now.shown(self._terms.first_step, "predict")):
            self._scoring(scoring, now, trial)
        if predicting := pen.fade(now.shown("predict")):
            self._predicting(predicting, now)

    def _contrasts(self, pen: Pen, now: Moment) -> None:
        dropping, lanes = self._lesson.dropping, self._lesson.contrast
        groups = (message("All"), dropping.everyone), (KEPT, dropping.rest), (DROPPED, dropping.gaps)
        for box, (heading, group) in zip(self._thirds, groups, strict=True):
            level_card(pen.fade(now.during("drop")), box, heading, group, self._dropping)
        if pen := pen.fade(now.during("lane")):
            level_card(pen, self._thirds[0], capital(MISSING), lanes.gaps, self._lanes)
            level_card(pen, self._thirds[1], message("Known"), lanes.rest, self._lanes)
            informative_card(pen, self._thirds[2], lanes)

    def _scoring(self, pen: Pen, now: Moment, trial: Trial) -> None:
        lesson, terms, arrived = self._lesson, self._terms, now.progress("best", 0.9, 1)
        for side, group in enumerate(trial.cut.sides):
            has_the_gaps = lesson.has_gaps and side == gap_side(trial.cut)
            heading = _WITH_GAPS[side] if has_the_gaps else capital(SIDES[side])
            if has_the_gaps and group.n == lesson.contrast.gaps.n:
                heading = message("Gaps")
            shown = pen.fade(now.before("best")) if lesson.has_gaps else pen
            colour, marker = side_style(pen.theme, side, group)
            GroupCard(terms.words, heading, terms.digits, colour, marker).draw(
                shown, self._thirds[side], group
            )
        if lesson.has_gaps:
            board = self._thirds[0]._replace(right=self._thirds[1].right, bottom=self._thirds[1].bottom)
            scoreboard(pen.fade(now.shown("best")), board, lesson, terms, arrived)
        score_card(pen, self._thirds[2], terms.words.measure.weighted, trial.candidate, terms.digits, True)
        highlight(pen.fade(arrived), self._thirds[2], pen.theme.best)

    def _predicting(self, pen: Pen, now: Moment) -> None:
        lesson, lower = self._lesson, self._halves[1]
        self._tree.draw(pen, now.eased("predict", 0.15, 0.6))
        if not lesson.has_gaps:
            side_sizes(pen, lower, lesson, now.eased("predict", 0, 0.3))
            return
        scoreboard(pen.fade(now.before("compare") if self._blind_tree else 1), lower, lesson, self._terms, 1)
        if self._blind_tree:
            self._blind_tree.draw(pen.fade(now.shown("compare")), now.eased("compare", 0.2, 1))
