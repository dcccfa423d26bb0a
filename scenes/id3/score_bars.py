"""Each feature's score at one node, as bars."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf

from splitviz.panels.cards.card import PAD, card
from splitviz.panels.plots.score_curve import star
from splitviz.stage.colour import mix
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import between, lerp, overtaking, smooth
from splitviz.text.messages import plural

from .terms import Terms

_HEADING_HEIGHT, _LEAST_PITCH, _PITCH_FOR_BODY, _MOST_PITCH = 48, 33, 44, 130
_NAME_SHARE, _BAR_SHARE, _THICKEST, _STAR, _STAR_ROOM = 0.42, 0.58, 44, 30, 52


def height_for(count: int) -> float:
    return _HEADING_HEIGHT + count * _LEAST_PITCH + Space.M


@dataclass(frozen=True)
class Score:
    feature: int | None  # None is the column that names each row
    name: str
    value: float
    leads: bool
    is_kept: bool = False  # it stays on show, even if it is not among the highest


class ScoreBars:
    """In the order given until ranked. If not all fit, the highest do, and a line counts the rest."""

    def __init__(self, page: Page, box: Box, heading: str, scores: Sequence[Score], terms: Terms) -> None:
        self._box, self._heading, self._terms = box, heading, terms
        inner = box.trim(PAD, _HEADING_HEIGHT, PAD, Space.M)
        most = max(int(inner.height / _LEAST_PITCH + 0.01), 2)
        ranked = sorted(scores, key=lambda score: (not score.is_kept, not score.leads, -score.value))
        hidden = ranked[most - 1 :] if len(scores) > most else []
        self._scores, self._note = [score for score in scores if score not in hidden], ""
        if hidden:
            highest = terms.figure(max(score.value for score in hidden))
            self._note = plural(
                "{n} more, up to {score}", "{n} more, up to {score}", len(hidden), score=highest
            )
        count = len(self._scores) + bool(hidden)
        pitch = min(inner.height / count, _MOST_PITCH)
        self._heights = [inner.y + pitch * (row - (count - 1) / 2) for row in range(count)]
        # A tie keeps the order of the columns, which is how the winner is chosen.
        self._ranked = sorted(self._scores, key=lambda score: -inf if score.leads else -score.value)
        self._size = BODY if pitch >= _PITCH_FOR_BODY else SMALL
        self._thickness = min(_BAR_SHARE * pitch, _THICKEST)
        names = page.type.widest((score.name for score in self._scores), self._size, True)
        figures = page.type.widest((terms.figure(score.value) for score in self._scores), self._size, True)
        self._name_room = min(names, _NAME_SHARE * inner.width)
        self._inner, self._track = inner, inner.trim(self._name_room + Space.L, 0, figures + _STAR_ROOM)
        self._longest = max(score.value for score in scores) or 1.0

    def draw(
        self, pen: Pen, grown: Callable[[int | None], float], ranked: float, decided: float, rest: float = 1.0
    ) -> None:
        """`grown` says how far each feature's bar has come, and `rest` how far the last line has."""
        if not pen:
            return
        theme, inner, size = pen.theme, self._inner, self._size
        card(pen, self._box)
        pen.text(self._heading, inner.left, self._box.top + Space.M + Space.L, SMALL, theme.quiet)
        for y in self._heights[: len(self._scores)]:
            pen.rect(self._track_at(y), theme.background, Radius.BAR)
        moved, words_shown = overtaking(ranked)
        for score, start in zip(self._scores, self._heights, strict=False):
            end = self._heights[self._ranked.index(score)]
            y, writer = lerp(start, end, moved), pen if start == end else pen.fade(words_shown)
            t, won, track = grown(score.feature), decided if score.leads else 0.0, self._track_at(y)
            length = track.width * smooth(between(t, 0, 0.8)) * score.value / self._longest
            fill = mix(mix(theme.rule, theme.quiet, 0.7), theme.best, won)
            pen.rect(track._replace(right=track.left + length), fill, Radius.BAR, role="bar")
            ink, bold = mix(theme.text, theme.best, won), won > 0.5
            writer.text(score.name, inner.left, y, size, ink, bold=bold, width=self._name_room, role="name")
            writer.fade(between(t, 0.8, 1)).text(
                self._terms.figure(score.value),
                inner.right,
                y,
                size,
                ink,
                bold=bold,
                align="right",
                role="score",
            )
            star(pen.fade(won), (track.right + _STAR_ROOM / 2, y), _STAR)
        if self._note:
            pen.fade(rest).text(self._note, inner.left, self._heights[-1], SMALL, theme.quiet, role="more")

    def _track_at(self, y: float) -> Box:
        return self._track._replace(top=y - self._thickness / 2, bottom=y + self._thickness / 2)
