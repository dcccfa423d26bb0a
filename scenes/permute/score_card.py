"""The score before and after a shuffle, and the piece that drops off its bar."""

from splitviz.panels.cards.card import HEADING_HEIGHT, card, under_heading
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY
from splitviz.story import arrived_at, between, lerp, smooth
from splitviz.text.messages import capital, message, notation
from splitviz.text.numbers import equals, whole

from .lesson import Lesson
from .terms import Terms

_LINE, _BAR = 42, 34
CARD_HEIGHT = HEADING_HEIGHT + _BAR + Space.S + 3 * _LINE + Space.M


def shuffle_name(number: int) -> str:
    return message("shuffle {number}", number=whole(number))


class ScoreCard:
    def __init__(self, box: Box, lesson: Lesson, terms: Terms) -> None:
        self._box, self._lesson, self._terms = box, lesson, terms
        inner = under_heading(box)
        self._track = inner._replace(bottom=inner.top + _BAR)
        self._lines = inner.trim(top=_BAR + Space.S).equal_rows(3)
        self._scores = lesson.scores[: len(lesson.predictions)]
        self._lowest = min(0, *self._scores)

    def _span(self, one: float, other: float) -> Box:
        track = self._track
        left, right = sorted(
            lerp(track.left, track.right, (score - self._lowest) / (1 - self._lowest))
            for score in (one, other)
        )
        return track._replace(left=left, right=right)

    def piece(self, stage: int) -> Box:
        """What a shuffle took off the bar."""
        return self._span(self._scores[stage], self._scores[0])

    def draw(self, pen: Pen, stage: float, worked: float) -> None:
        """Stage 0 is before any shuffle. `worked` tells how far the first shuffle's sums have come."""
        theme, scores, arrived = pen.theme, self._scores, arrived_at(stage)
        card(pen, self._box, capital(self._terms.score_name))
        score = lerp(scores[int(stage)], scores[min(int(stage) + 1, len(scores) - 1)], smooth(stage % 1))
        pen.rect(self._track, theme.rule)
        pen.rect(self._span(0, score), theme.tint(theme.quiet, 0.7))
        pen.rect(self._span(score, scores[0]), theme.best, role="drop")
        if self._lowest < 0:
            zero = self._span(0, 0).inset(0, -Space.XS)
            pen.line([(zero.x, zero.top), (zero.x, zero.bottom)], theme.text, Stroke.THIN)
        self._draw_line(pen, 0, message("no shuffle"), self._score(0))
        if arrived:
            self._draw_line(pen.fade(between(worked, 0, 0.3)), 1, shuffle_name(arrived), self._score(arrived))
            self._draw_line(
                pen.fade(between(worked, 0.7, 1)), 2, message("drop"), self._drop(arrived), theme.best
            )

    def _score(self, stage: int) -> list[str]:
        """Worked out, then in brief."""
        lesson, score = self._lesson, self._terms.score(self._scores[stage])
        if not lesson.dataset.classes:
            return [score]
        return [notation("{}/{} = {}", whole(lesson.right(stage)), whole(len(lesson.scored)), score), score]

    def _drop(self, stage: int) -> list[str]:
        digits = self._terms.score
        before, after, drop = map(
            digits, (self._scores[0], self._scores[stage], self._lesson.drops[stage - 1])
        )
        taken = notation("({})", after) if after.seen < 0 else after
        sign = equals(before.seen - after.seen, drop, digits)
        return [notation("{} − {} {} {}", before, taken, sign, drop), drop]

    def _draw_line(
        self, pen: Pen, line: int, name: str, figures: list[str], colour: Colour | None = None
    ) -> None:
        row, bold = self._lines[line], colour is not None
        room = row.width - pen.type.width(name, BODY) - Space.L
        figure = pen.type.first_fitting(figures, room, BODY, bold)
        taken = pen.text(figure, row.right, row.y, BODY, colour, bold=bold, align="right", role="working")
        pen.text(name, row.left, row.y, BODY, colour or pen.theme.quiet, width=row.width - taken - Space.M)
