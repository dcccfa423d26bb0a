"""Features competing for a node's split: the gain of each one's best question, longest bar first."""

from collections.abc import Sequence
from dataclasses import replace

from splitviz.engine import Cut, Node
from splitviz.panels.cards.card import HEADING_HEIGHT, card, under_heading
from splitviz.stage.colour import mix
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import HEADING, SMALL
from splitviz.story import between, smooth
from splitviz.text.messages import message, notation, plural
from splitviz.text.numbers import Digits, equals, lowest_two, whole
from splitviz.words.table import Words

from .lesson import Entrant

_MOST_RANKED, _ROW, _TALLEST_ROW, _SUM = 5, 34, 64, 80
_NAME_SHARE, _BAR_SHARE, _LOSER_TINT = 0.42, 0.6, 0.6
_ROOM_FOR_THE_NOTE = 100
_SHARE = Digits(-3, least=2)  # of a side, where rows are weighted


def ranking_height(features: int) -> float:
    """The least that has room for the leaders among so many."""
    return HEADING_HEIGHT + _ROW * min(features, _MOST_RANKED + 1) + _SUM + Space.M


def _digits_for(words: Words, entrants: Sequence[Entrant]) -> Digits:
    """The winner's gain has three digits, and looks larger than any that it beats."""
    digits, most = words.impurity, entrants[0].gain
    digits = replace(digits, place=min(digits.place, Digits.of(most).place), least=1) if most else digits
    scores = lowest_two([entrant.cut.score for entrant in entrants])
    return digits.comparing([entrant.gain for entrant in entrants if entrant.cut.score in scores])


class Ranking:
    """The `shown` come in from the last up. A `position` counts them: at 1.5 the second is half way in."""

    def __init__(self, page: Page, box: Box, words: Words, node: Node, entrants: Sequence[Entrant]) -> None:
        self._box, self._words, self._before = box, words, node.group.impurity
        count = len(entrants) if len(entrants) <= _MOST_RANKED + 1 else _MOST_RANKED
        self.shown, rest = entrants[:count], entrants[count:]
        self._digits = _digits_for(words, entrants)
        self._figures = [self._digits(entrant.gain) for entrant in self.shown]
        self._rest = ""
        if rest:
            self._rest = plural(
                "and {n} more, with {gain}",
                "and {n} more, with {gain} at best",
                len(rest),
                gain=self._digits(rest[0].gain),
            )
        self._names = [words.dataset.features[entrant.feature].label for entrant in self.shown]
        inner = under_heading(box)
        rows, self._sum = inner.rows(1, _SUM, gap=0)
        count += bool(rest)
        self._rows = rows._replace(bottom=min(rows.bottom, rows.top + _TALLEST_ROW * count)).equal_rows(count)
        self._name_width = min(page.type.widest(self._names, SMALL, True), _NAME_SHARE * inner.width)
        self._figure_width = page.type.widest(self._figures, SMALL, True)

    def draw(self, pen: Pen, position: float, decided: float) -> None:
        if not pen:
            return
        headings = message("Which feature helps most?"), message("Which helps most?")
        heading = pen.type.first_fitting(headings, self._sum.width - _ROOM_FOR_THE_NOTE, HEADING, True)
        card(pen, self._box, heading, message("gain"))
        if self._rest:
            pen.fade(between(position, 0, 0.2)).text(
                self._rest, self._sum.left, self._rows[-1].y, SMALL, pen.theme.quiet, width=self._sum.width
            )
        for turn, rank in enumerate(reversed(range(len(self.shown)))):
            if t := between(position, turn, turn + 1):
                self._draw_bar(pen, rank, t, decided if rank == 0 else 0)
                replaced = between(position, turn + 1, turn + 1.2)
                self._draw_sum(pen.fade(between(t, 0.5, 0.7) * (1 - replaced)), rank)

    def _draw_bar(self, pen: Pen, rank: int, t: float, won: float) -> None:
        theme, row, gain = pen.theme, self._rows[rank], self.shown[rank].gain
        track = row.trim(left=self._name_width + Space.L, right=self._figure_width + Space.L)
        length = track.width * smooth(between(t, 0.1, 0.6)) * gain / (self.shown[0].gain or 1)
        bar = track.inset(0, (1 - _BAR_SHARE) * row.height / 2)._replace(right=track.left + length)
        pen.rect(bar, mix(theme.tint(theme.quiet, _LOSER_TINT), theme.best, won), Radius.BAR, role="gain-bar")
        ink, bold = mix(theme.text, theme.best, won), won > 0.5
        named, figured = pen.fade(between(t, 0, 0.2)), pen.fade(between(t, 0.5, 0.7))
        name = pen.type.fit(self._names[rank], self._name_width, SMALL, True)
        named.text(name, row.left, row.y, SMALL, ink, bold=bold, role="bar-name")
        figured.text(self._figures[rank], row.right, row.y, SMALL, ink, bold=bold, align="right", role="gain")

    def _draw_sum(self, pen: Pen, rank: int) -> None:
        """How the newest bar's gain comes about."""
        if not pen:
            return
        box, cut = self._sum, self.shown[rank].cut
        pen.line(
            [(box.left, box.top + Space.XS), (box.right, box.top + Space.XS)], pen.theme.rule, Stroke.THIN
        )
        lines = self._weighing(cut), self._subtraction(cut, self._figures[rank])
        for ways, row in zip(lines, box.trim(top=Space.S).equal_rows(2), strict=True):
            text = pen.type.first_fitting([*ways, ""], row.width, SMALL)
            pen.text(text, row.right, row.y, SMALL, align="right", role="gain-sum")

    def _weighing(self, cut: Cut) -> list[str]:
        """The impurity after a cut, from its sides'. Ever briefer, as is the subtraction."""
        digits, total = self._digits, sum(side.size for side in cut.sides)
        shares = [side.size / total for side in cut.sides]
        weights: list[str] = [notation("{}/{}", whole(side.n), whole(total)) for side in cut.sides]
        if cut.sides[0].weight is not None:
            weights, shares = [_SHARE(share) for share in shares], [_SHARE(share).seen for share in shares]
        impurities, after = [digits(side.impurity) for side in cut.sides], digits(cut.score)
        worked = sum(share * impurity.seen for share, impurity in zip(shares, impurities, strict=True))
        terms = (notation("{}×{}", *pair) for pair in zip(weights, impurities, strict=True))
        weighing = notation("{} + {}", *terms)
        return [
            message("after {sign} {weighing}", sign=equals(worked, after, digits), weighing=weighing),
            weighing,
        ]

    def _subtraction(self, cut: Cut, gain: str) -> list[str]:
        digits = self._digits
        before, after = digits(self._before), digits(cut.score)
        result = notation("{} {}", equals(before.seen - after.seen, gain, digits), gain)
        figures = {"before": before, "after": after, "result": result}
        return [
            message(
                "{impurity}: {before} before − {after} after {result}",
                impurity=self._words.impurity_name,
                **figures,
            ),
            message("{before} before − {after} after {result}", **figures),
            notation("{} − {} {}", *figures.values()),
        ]
