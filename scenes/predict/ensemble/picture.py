"""What `predict` shows at each moment, for a forest or a booster."""

from splitviz.panels.cards.row_card import ValuesCard, row_card_height
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.story import Moment, smooth
from splitviz.text.messages import message

from .answer_plots import Answers, ChanceCurve, RunningScores
from .class_tables import ChanceBars, SoftmaxTable
from .grove import Grove
from .ledger import Ledger, Verdict
from .lesson import EnsembleLesson
from .question_list import QuestionList
from .terms import CARDS_IN, FALLING, MAKING_ROOM, EnsembleTerms
from .traced_tree import TracedTree
from .vote_tiles import VoteTiles

_MOST_ROW_LINES, _ROW_SHARE = 4, 0.26  # of the page's height, which the row's card may take
_WIDE_CARDS = 1.7  # width over height, past which two cards go side by side
_LEDGER_SHARE = 0.58

View = VoteTiles | Answers | RunningScores | ChanceCurve | SoftmaxTable


class EnsemblePicture:
    """The row stands over a view of the trees, and the words and sums are on cards beside or under that."""

    def __init__(self, lesson: EnsembleLesson, terms: EnsembleTerms, page: Page) -> None:
        self._lesson, self._terms, self._page = lesson, terms, page
        self._wide_row, self._wide = self._under_the_row(page.body)
        self._grove = Grove(self._wide, lesson)
        if page.is_upright:
            self._row = self._wide_row
            view, cards = self._wide.rows(0.45, 0.55)
        else:
            left, cards = page.body.columns(1, 1, gap=Space.GUTTER)
            self._row, view = self._under_the_row(left)
        self._walks = [
            (walk, TracedTree(page, view, walk.way), QuestionList(page, cards, lesson, terms, walk))
            for walk in terms.walks
        ]
        self._views = self._views_in(view)
        if cards.width > _WIDE_CARDS * cards.height:
            self._ledger_box, rest = cards.equal_columns(2, Space.XXL)
            self._ledger = Ledger(page, self._ledger_box.width, lesson, terms)
        else:
            self._ledger = Ledger(page, cards.width, lesson, terms)
            self._ledger_box, rest = cards.rows(
                max(self._ledger.least_height, _LEDGER_SHARE * cards.height), 1
            )
        self._verdict = Verdict(page, rest, lesson, terms)
        self._bars = None  # in place of the last view, for classes too many for the verdict's card
        if lesson.dataset.classes and not self._verdict.bars:
            self._bars = ChanceBars(page, view, lesson, terms)

    def _under_the_row(self, box: Box) -> tuple[ValuesCard, Box]:
        """The row's card at the top of a box, and the room that it leaves."""
        page, terms = self._page, self._terms
        heading = message("This {row}", row=self._lesson.dataset.noun.one)

        def row_card(height: float) -> ValuesCard:
            return ValuesCard(page, box._replace(bottom=box.top + height), terms.words, heading, terms.values)

        tallest = max(min(row_card_height(_MOST_ROW_LINES), _ROW_SHARE * box.height), row_card_height(1))
        height = row_card(tallest).needed_height
        return row_card(height), box.trim(top=height + Space.XXL)

    def _views_in(self, box: Box) -> list[View]:
        lesson, parts = self._lesson, (self._page, box, self._lesson, self._terms)
        if not lesson.booster and lesson.dataset.classes:
            return [VoteTiles(self._wide, box, lesson)]
        if not lesson.booster:
            return [Answers(self._page, self._wide, box, lesson)]
        views: list[View] = [Answers(self._page, self._wide, box, lesson), RunningScores(*parts)]
        if lesson.dataset.classes:
            views.append(SoftmaxTable(*parts) if lesson.columns > 1 else ChanceCurve(*parts))
        return views

    def paint(self, pen: Pen, now: Moment) -> None:
        box = self._page.body.toward(self._wide, smooth(now.moved("row")))
        self._grove.draw(
            pen.fade(now.through("row")), box, now.progress("trees"), now.progress("row", FALLING, 1)
        )
        summing = (
            now.shown("sum") if self._lesson.booster else now.progress("average", MAKING_ROOM[1], CARDS_IN)
        )
        for walk, tree, questions in self._walks:
            walking = pen.fade(now.during(walk.step))
            tree.draw(walking, walk.position(now))
            questions.draw(walking, now)
        for view in self._views:
            view.draw(pen.fade(now.before("result")) if self._bars else pen, now)
        if self._bars:
            self._bars.draw(pen.fade(now.shown("result")), now.eased("result"))
        self._ledger.draw(pen.fade(summing), self._ledger_box, now)
        self._verdict.draw(pen.fade(summing), now)
        self._draw_row(pen.fade(now.progress("row", 0.15, 0.3)), now)

    def _draw_row(self, pen: Pen, now: Moment) -> None:
        """It spans the page whenever all the trees do."""
        if self._row is self._wide_row:
            self._row.draw(pen)
            return
        self._wide_row.draw(pen.fade(max(now.through("row"), now.during("answers"))))
        self._row.draw(pen.fade(max(now.shown("path-1", "answers"), now.shown(self._terms.total_step))))
