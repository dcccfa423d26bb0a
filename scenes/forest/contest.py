"""Bagging and a forest with fewer features, side by side: what their trees ask, how alike, and how good."""

from collections.abc import Sequence

import numpy as np

from splitviz.panels.cards.bars import Bar, stacked_bars
from splitviz.panels.cards.card import card
from splitviz.panels.plots.error_curves import Series
from splitviz.panels.trees.first_asked import FirstAsked, first_asked_height
from splitviz.panels.trees.roster import Roster
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.stage.theme import HEADING, SMALL
from splitviz.story import Moment
from splitviz.text import counts
from splitviz.text.messages import message, plural
from splitviz.text.numbers import whole
from splitviz.words.working import Average

from .comparison import Comparison
from .error_chart import ErrorChart
from .terms import Terms
from .two_trees import TwoTrees

_NAME, _UNDER_HEADING = 56, 30
_TALLEST_IN_COLUMNS = 1.1  # the body's height over its width


class Contest:
    def __init__(
        self,
        page: Page,
        panels: tuple[Box, Box],
        comparison: Comparison,
        terms: Terms,
        colours: Sequence[Colour],
    ) -> None:
        self._comparison, self._terms, self._colours = comparison, terms, colours
        (bagging, fewer), body, words = comparison.sides, page.body.trim(bottom=Space.S), terms.words
        is_tall = body.height > _TALLEST_IN_COLUMNS * body.width
        halves = body.rows(1, 1) if is_tall else body.columns(1, 1, gap=Space.GUTTER)
        self._tops, rooms = zip(*(half.rows(_NAME, 1, gap=0) for half in halves), strict=True)
        features = counts.features(bagging.allowed)
        self._names = [
            message("bagging"),
            plural("{n} feature per split", "{n} features per split", fewer.allowed),
        ]
        self._headings = [
            message("Bagging: all {features} at each split", features=features),
            message(
                "Random forest: {allowed} of the {features}", allowed=whole(fewer.allowed), features=features
            ),
        ]
        self._tallies: list[FirstAsked] = []
        self._rosters: list[Roster] = []
        for side, room in zip(comparison.sides, rooms, strict=True):
            if words.dataset.fits_a_map:  # two bars alone would say little
                room, under = room.rows(first_asked_height(2), 1, gap=Space.L)
                unasked = Average(words, np.zeros(len(side.scores.trees)))
                self._rosters.append(Roster(page, under, words, side.scores.trees, unasked))
            self._tallies.append(FirstAsked(page, room, words, side.scores.trees, out_of_all=True))
        self._pairs = [
            TwoTrees(page, room, comparison, index, terms, colours[index]) for index, room in enumerate(rooms)
        ]
        series = [
            Series(name, side.scores.errors, colour, held_out=colour != page.theme.text)
            for name, side, colour in zip(self._names, comparison.sides, colours, strict=True)
        ]
        self._cards = panels[0].trim(bottom=Space.S).rows(1, 1, gap=Space.L)
        self._chart = ErrorChart(page, panels[1], bagging.scores.sizes, series, terms.error)

    def draw(self, pen: Pen, now: Moment) -> None:
        named = pen.fade(now.shown("second-forest", "comparison"))
        for top, heading, colour in zip(self._tops, self._headings, self._colours, strict=True):
            named.text(heading, top.x, top.y, HEADING, colour, bold=True, align="center", width=top.width)
        growing, size = pen.fade(now.during("second-forest")), len(self._comparison.bagging.scores.trees)
        count = 1 + (size - 1) * now.progress("second-forest") ** 2
        for tally in self._tallies:
            tally.draw(growing, int(count))
        for roster in self._rosters:
            roster.draw(growing, count)
            roster.draw_follow_ups(growing, count)
        for pair in self._pairs:
            pair.draw(pen.fade(now.during("alike")), now.progress("alike"))
        if ending := pen.fade(now.shown("comparison")):
            self._draw_causes(ending)
            self._chart.draw(ending, now.progress("comparison"))

    def _draw_causes(self, pen: Pen) -> None:
        """The two things that set a forest's error."""
        sides, terms = self._comparison.sides, self._terms
        measure = message("correlation of their predictions")
        if terms.words.dataset.classes:
            measure = message("how often they agree")
        likenesses = [(max(side.likeness, 0), terms.likeness(side.likeness)) for side in sides]
        self._draw_card(pen, self._cards[0], message("How alike are two trees?"), measure, likenesses, 1)
        errors = [(side.single_error, terms.error(side.single_error)) for side in sides]
        measure = message("its out-of-bag {error}, on average", error=terms.error.name)
        heading, longest = message("How wrong is one tree alone?"), 1 if terms.error.is_rate else None
        self._draw_card(pen, self._cards[1], heading, measure, errors, longest)

    def _draw_card(
        self,
        pen: Pen,
        box: Box,
        heading: str,
        measure: str,
        figures: Sequence[tuple[float, str]],
        longest: float | None,
    ) -> None:
        line, room = card(pen, box, heading).rows(_UNDER_HEADING, 1, gap=0)
        pen.text(measure, line.left, line.y, SMALL, pen.theme.quiet, width=line.width)
        bars = [
            Bar(name, length, figure, colour, bold=True)
            for name, (length, figure), colour in zip(self._names, figures, self._colours, strict=True)
        ]
        stacked_bars(pen, room, bars, longest=longest)
