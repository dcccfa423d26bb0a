"""The columns ranked by credit; beside them first their values, and later their ranking by shuffling."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from splitviz.engine.arrays import Floats, Ints
from splitviz.panels.cards.bar_table import most_rows
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import BEND_POINTS, Box, bend
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import between, smooth
from splitviz.text import counts
from splitviz.text.messages import capital, message, plural
from splitviz.text.numbers import whole

from .bars import OVER_A_TABLE, Bars, Row, drop_colour, has_room_over_bars, name_width
from .lesson import Lesson
from .terms import Terms

_FEWEST_ROWS, _MOST_ROWS, _NOTE, _LINKS, _CREDIT_SHARE = 2, 16, 36, 0.075, 0.44
_FEW_VALUES = 25
_RUG_TICKS = 400  # places along a rug that can be told apart


def halves(box: Box) -> list[Box]:
    return box.columns(_CREDIT_SHARE, 1 - _CREDIT_SHARE, gap=_LINKS * box.width)


def _shown(lesson: Lesson, most: int) -> list[int]:
    """Those that a caption names, then the best of both rankings."""
    best = np.argsort(np.minimum(lesson.credit_ranks, lesson.drop_ranks), kind="stable").tolist()
    return sorted(list(dict.fromkeys([*lesson.named, lesson.focus, *best]))[:most])


class Rankings:
    """`least_height` is the least that they will be given, which decides how many rows they have."""

    def __init__(self, page: Page, box: Box, least_height: float, lesson: Lesson, terms: Terms) -> None:
        self._page, self._box, self._lesson, self._terms = page, box, lesson, terms
        count, room = len(lesson.credits), least_height - OVER_A_TABLE
        if count > min(most_rows(room), _MOST_ROWS):
            room -= _NOTE
        shown = _shown(lesson, min(max(most_rows(room), _FEWEST_ROWS), _MOST_ROWS))
        self._unseen = count - len(shown)
        self._by_credit = sorted(shown, key=lambda feature: lesson.credit_ranks[feature])
        self._by_drop = sorted(shown, key=lambda feature: lesson.drop_ranks[feature])
        self._named = set(lesson.named)
        self._credits = [self._credit_row(each) for each in self._by_credit]
        self._drops = [self._drop_row(each) for each in self._by_drop]
        self._rank_width = page.type.width(whole(count), SMALL) + Space.XL
        left, right = (half.width - self._rank_width for half in halves(box))
        names = min(name_width(page, self._credits, left), name_width(page, self._drops, right))
        in_full = page.type.widest((row.name for row in self._credits), BODY, True)
        is_cramped = page.is_upright or names < in_full
        self._names = None if is_cramped and has_room_over_bars(len(shown), room) else names

    def _ink(self, feature: int) -> Colour | None:
        is_noise = feature == self._lesson.noise
        return self._page.theme.spare(len(self._lesson.dataset.classes)) if is_noise else None

    def _credit_row(self, feature: int) -> Row:
        credit, ink = self._lesson.credits[feature], self._ink(feature)
        name, figure = self._lesson.dataset.features[feature].label, self._terms.credit(credit)
        return Row(name, credit, figure, ink or self._page.theme.quiet, bold=feature in self._named, ink=ink)

    def _drop_row(self, feature: int) -> Row:
        return replace(
            self._credit_row(feature),
            value=self._lesson.means[feature],
            figure=self._terms.spread(feature),
            colour=drop_colour(self._page, self._ink(feature)),
            spread=self._lesson.stds[feature],
        )

    def _past_ranks(self, half: Box) -> Box:
        return half.trim(left=self._rank_width, bottom=_NOTE if self._unseen else 0)

    def _draw_ranked(self, pen: Pen, bars: Bars, ranks: Ints, grown: float) -> None:
        for index, rank in enumerate(ranks.tolist()):
            x, y = bars.box.left - Space.XL, bars.line_of(index)
            pen.text(whole(rank), x, y, SMALL, pen.theme.quiet, align="right", role="rank")
            bars.draw_row(pen, index, grown)

    def _draw_credits(self, pen: Pen, box: Box, grown: float) -> Bars:
        lesson, bars = self._lesson, Bars(self._page, self._past_ranks(box), self._credits, self._names)
        note = message("share of the total, in training")
        replace(bars, box=box).draw_heading(pen, capital(self._terms.credit_name), note)
        self._draw_ranked(pen, bars, lesson.credit_ranks[self._by_credit], grown)
        if self._unseen:
            note = message("Not shown: {what}.", what=counts.features(self._unseen))
            pen.text(note, box.left, box.bottom - _NOTE / 2, SMALL, pen.theme.quiet, role="more")
        return bars

    def draw_credit(self, pen: Pen, grown: float, explained: float) -> None:
        """Across the page, until the columns' values come beside it."""
        if not pen:
            return
        left, right = halves(self._box)
        self._draw_credits(pen, self._box.toward(left, smooth(between(explained, 0, 0.3))), grown)
        if shown := pen.fade(between(explained, 0.3, 0.45)):
            self._draw_values(shown, right, between(explained, 0.4, 1))

    @cached_property
    def _rugs(self) -> list[Floats]:
        """Where each column's values lie, from 0 to 1."""
        rugs = []
        for values in (self._lesson.values[feature] for feature in self._by_credit):
            places = (values - values[0]) / np.ptp(values) if len(values) > 1 else np.zeros(len(values))
            rugs.append(np.unique((places * _RUG_TICKS).round()) / _RUG_TICKS)
        return rugs

    def _draw_values(self, pen: Pen, box: Box, t: float) -> None:
        lesson = self._lesson
        figures = [plural("{n} value", "{n} values", len(lesson.values[each])) for each in self._by_credit]
        rows = [replace(row, figure=figure) for row, figure in zip(self._credits, figures, strict=True)]
        names = None if self._names is None else 0
        bars = Bars(self._page, box.trim(bottom=_NOTE if self._unseen else 0), rows, names)
        note = message("a stroke for each, in {rows}", rows=counts.rows(len(lesson.counted)))
        bars.draw_heading(pen, message("Different values"), note)
        for index, (row, rug) in enumerate(zip(rows, self._rugs, strict=True)):
            track = bars.track(index)
            pen.rect(track, pen.theme.card)
            line = track.inset(Space.XXL, 0)
            across = (line.left + line.width * rug[: round(t * len(rug))]).tolist()
            tops, bottoms = ([(x, y) for x in across] for y in (track.top, track.bottom))
            stroke = Stroke.BOLD if len(rug) <= _FEW_VALUES else Stroke.FINE
            pen.segments(tops, bottoms, row.colour, stroke, role="values")
            bars.draw_figure(pen.fade(between(t, 0.8, 1)), index)

    def draw_both(self, pen: Pen, box: Box, grown: float, linked: float) -> None:
        if not pen:
            return
        lesson, (left, right) = self._lesson, halves(box)
        credits = self._draw_credits(pen, left, 1.0)
        drops = Bars(self._page, self._past_ranks(right), self._drops, self._names)
        note = message("{drop} when shuffled", drop=self._terms.drop_name)
        replace(drops, box=right).draw_heading(pen, message("Permutation importance"), note, pen.theme.best)
        self._draw_ranked(pen, drops, lesson.drop_ranks[self._by_drop], grown)
        self._draw_links(pen, (credits, drops), (left.right + Space.M, right.left - Space.S), linked)

    def _draw_links(self, pen: Pen, sides: Sequence[Bars], ends: tuple[float, float], t: float) -> None:
        """From each column's place in one ranking to its place in the other. Named ones lie on top."""
        theme = pen.theme
        for feature in sorted(self._by_credit, key=self._named.__contains__):
            start = sides[0].line_of(self._by_credit.index(feature)), ends[0]
            end = sides[1].line_of(self._by_drop.index(feature)), ends[1]
            way = bend(start, end)[: round(t * BEND_POINTS), ::-1]
            if feature in self._named:
                pen.line(way, self._ink(feature) or theme.text, Stroke.BOLD, role="link")
            else:
                pen.line(way, theme.tint(theme.quiet, 0.45), Stroke.LIGHT, role="link")
