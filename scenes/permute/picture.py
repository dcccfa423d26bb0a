"""The picture of `permute`: which panels each step shows, and how far each has got."""

from splitviz.panels.cards.card import PAD, card, paragraph
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.stage.theme import BODY
from splitviz.story import Moment, stepwise
from splitviz.text.messages import message

from .lesson import Lesson
from .noise_table import NoiseTable
from .outcome import ClassOutcome, NumberOutcome
from .pair_view import PairView
from .rankings import Rankings, halves
from .repeats import Repeats
from .score_card import CARD_HEIGHT, ScoreCard
from .shuffle_table import ShuffleTable
from .terms import DOTS_SHOWN, PREDICTED, RANKED, REPEATED, Terms

_BESIDE_TABLE, _NARROWEST_BESIDE, _WIDE = 0.32, 470, 1.6
_MORAL_LINE, _MOST_MORAL_LINES = 40, 4


def _testing_boxes(page: Page, body: Box) -> tuple[Box, Box, Box]:
    """For the table, all the scored rows, and the card of the score."""
    if page.is_upright:
        table, rest = body.rows(1.15, 1)
    else:
        table, rest = body.columns(1, max(_BESIDE_TABLE * body.width, _NARROWEST_BESIDE), gap=Space.GUTTER)
    if rest.width < _WIDE * rest.height:
        dots, score = rest.rows(1, CARD_HEIGHT, gap=Space.L)
        return table, dots, score
    dots, beside = rest.columns(1.2, 1, gap=Space.GUTTER)
    return table, dots, Box.around(beside.x, beside.y, beside.width, CARD_HEIGHT)


class Picture:
    def __init__(self, lesson: Lesson, terms: Terms, page: Page) -> None:
        self._lesson, self._terms = lesson, terms
        self._body = body = page.body.inset(0, Space.S)
        self._noise = None if lesson.noise is None else NoiseTable(page, body, lesson, terms)
        lines = max(
            len(page.type.wrap(moral, half.width - 2 * PAD, BODY))
            for half, moral in zip(halves(body), self._morals_said(), strict=True)
        )
        morals = _MORAL_LINE * min(lines, _MOST_MORAL_LINES) + 2 * Space.M
        self._over_morals, self._morals = body.rows(1, morals, gap=Space.M)
        self._rankings = Rankings(page, body, self._over_morals.height, lesson, terms)
        table, dots, score = _testing_boxes(page, body)
        self._table = ShuffleTable(page, table, lesson, terms)
        self._repeats = Repeats(page, table, lesson, terms)
        self._outcome = (ClassOutcome if lesson.dataset.classes else NumberOutcome)(page, dots, lesson, terms)
        self._card = ScoreCard(score, lesson, terms)
        self._pair = PairView(page, lesson, terms) if lesson.pair else None

    def paint(self, pen: Pen, now: Moment) -> None:
        if self._noise:
            self._noise.draw(pen.fade(now.during("noise")), now.progress("noise"))
        self._rankings.draw_credit(
            pen.fade(now.shown("credit", "score")), now.eased("credit"), now.progress("why")
        )
        if testing := pen.fade(now.shown("score", "compare")):
            self._test(testing, now)
        self._compare(pen, now)

    def _test(self, pen: Pen, now: Moment) -> None:
        again, later = now.progress("drop", 0.1, PREDICTED), len(self._lesson.predictions) - 2
        stage = again + stepwise(now.progress("repeats", 0.2, REPEATED), later)
        self._table.draw(
            pen.fade(now.before("repeats")), now.changed("shuffle"), now.progress("shuffle"), again
        )
        self._outcome.draw(pen.fade(now.progress("score", 0.1, DOTS_SHOWN)), stage)
        self._card.draw(pen.fade(now.progress("score", 0.6, 0.9)), stage, now.progress("drop", PREDICTED, 1))
        flown, ending = now.progress("repeats", 0, 0.2), now.progress("repeats", REPEATED, 1)
        self._repeats.draw(pen.fade(now.shown("repeats")), self._card.piece(1), flown, stage, ending)

    def _compare(self, pen: Pen, now: Moment) -> None:
        """The rankings make way for the pair, if there is one, and come back for the conclusion."""
        shown, shrunk = now.shown("compare"), now.eased("result", 0, 0.6)
        if self._pair and self._lesson.pair:
            together = now.progress("together") if self._lesson.pair.is_strong else now.progress("pair", 0.6)
            self._pair.draw(pen.fade(now.shown("pair", "result")), now.progress("pair"), together)
            shown = max(now.shown("compare", "pair"), now.shown("result"))
            shrunk = float(now.shown("result") > 0)
        box = self._body.toward(self._over_morals, shrunk)
        grown, linked = now.eased("compare", 0, RANKED), now.eased("compare", 0.5, 1)
        self._rankings.draw_both(pen.fade(shown), box, grown, linked)
        if concluding := pen.fade(now.progress("result", 0.6)):
            for half, moral in zip(halves(self._morals), self._morals_said(), strict=True):
                paragraph(concluding, card(concluding, half), moral)

    def _morals_said(self) -> tuple[str, str]:
        lesson, terms = self._lesson, self._terms
        credit = message("Favours columns with many values, even if they are noise.")
        if not (lesson.pair and lesson.pair.is_strong and lesson.pair_covers):
            return credit, message("Shows what predictions rely on, but can understate correlated columns.")
        first, second = map(terms.name, lesson.pair.features)
        return credit, message(
            "Understates correlated columns: {first} and {second} together cost {together}.",
            first=first,
            second=second,
            together=terms.score(lesson.pair_drops[2]),
        )
