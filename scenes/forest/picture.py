"""What the `forest` lesson shows at each moment."""

import numpy as np

from splitviz.panels.cards.card import PAD, card
from splitviz.panels.cards.row_card import RowCard
from splitviz.panels.plots.error_curves import Series, held_out_error_colour
from splitviz.panels.plots.row_dots import RowDots
from splitviz.panels.trees.answer_tracks import Guide
from splitviz.panels.trees.first_asked import FirstAsked
from splitviz.panels.trees.roster import Roster, Tracks
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.stage.theme import HEADING, SMALL, Theme
from splitviz.story import Moment, between, lerp
from splitviz.text import counts
from splitviz.text.messages import message, plural
from splitviz.text.numbers import whole
from splitviz.words.working import Average

from .answers import ShareBars, Spread
from .as_rows import AsRows
from .bins import Bins
from .chips import chips
from .contest import Contest
from .error_chart import ErrorChart
from .lesson import Lesson
from .on_map import OnMap
from .terms import CHARTED, POLLED, REACHED_LEAF, Terms
from .turns import forest_size

_NARROWEST_RIGHT = 700
_WORKED_LINES = 2  # under the trees' answers: their sum, and their average
_BINS = message("left out (dim)"), message("drawn once"), message("drawn twice or more (ringed)")
_NOT_RECORDED = (
    message("The model does not record which others were allowed"),
    message("others allowed: not recorded"),
)


class Picture:
    def __init__(self, lesson: Lesson, terms: Terms, page: Page) -> None:
        self.lesson, self.terms, words, dataset = lesson, terms, terms.words, lesson.dataset
        heights = (1, 1.2) if dataset.fits_a_map else (1.2, 1)
        left, right = page.panels(1, max(page.body.width / 2, _NARROWEST_RIGHT), heights=heights)
        left, right = left.trim(bottom=Space.S), right.trim(bottom=Space.S)
        self.view = view = (
            OnMap(page, left, right, lesson, terms)
            if dataset.fits_a_map
            else AsRows(page, left, right, lesson, terms)
        )
        self.dots = RowDots(page, words)
        heading = plural("{n} row, by times drawn", "{n} rows, by times drawn", len(dataset))
        self.bins = None
        if lesson.is_out_of_bag and lesson.first.draws is not None:
            self.bins = Bins(page, right, self.dots, heading, _BINS, np.minimum(lesson.first.draws, 2))

        self.tally = FirstAsked(page, view.tally_box, words, lesson.trees)
        self.roster = Roster(page, view.roster_box, words, lesson.trees, Average(words, lesson.answers))
        self.track = self._track(self.roster.tracks, page.theme) if self.roster.tracks else None
        asked = [*lesson.first_path, *self.roster.asked]
        self.row = RowCard(page, view.row_box, words, lesson.polled_row, asked)
        self.colour = held_out_error_colour(page.theme, dataset)
        self.chart = self._chart(page, right)
        self.contest = None
        if comparison := lesson.comparison:
            colours = [
                self.colour if each.scores is lesson.scores else page.theme.text for each in comparison.sides
            ]
            self.contest = Contest(page, (left, right), comparison, terms, colours)

    def _track(self, tracks: Tracks, theme: Theme) -> ShareBars | Spread:
        lesson, terms = self.lesson, self.terms
        if lesson.dataset.classes:
            heading = message("share of {name}", name=terms.prediction)
            return ShareBars(tracks, lesson.answers, heading, theme.group(lesson.leading_classes[0]))
        truth = Guide(float(lesson.dataset.y[lesson.polled_row]), message("truth"))
        return Spread(tracks, lesson.answers, truth, Guide(lesson.prediction, message("average")))

    def _chart(self, page: Page, box: Box) -> ErrorChart | None:
        scores, is_out_of_bag = self.lesson.scores, self.lesson.is_out_of_bag
        if scores.single_error is None:
            return None
        alone = [scores.single_error] * len(scores.sizes)
        series = [
            Series(message("the forest"), scores.errors, self.colour, held_out=True),
            Series(message("its trees, alone"), alone, page.theme.quiet, dashed=True),
        ]
        return ErrorChart(page, box, scores.sizes, series, self.terms.error, is_out_of_bag)

    def paint(self, pen: Pen, now: Moment) -> None:
        if self.contest:
            self.contest.draw(pen, now)
            if not (pen := pen.fade(now.through("result"))):
                return
        self.view.draw(pen, now)
        if self.bins:
            self._draw_bootstrap(
                pen.fade(now.during("bootstrap")), self.bins, now.eased("bootstrap", 0.45, 1)
            )
        self._draw_allowed(pen.fade(now.during("features")), now)
        self._draw_trees(pen, now)
        if self.chart:
            scoring = self.terms.scoring_step
            self.chart.draw(pen.fade(now.shown(scoring)), now.progress(scoring, 0, CHARTED))

    def _draw_bootstrap(self, pen: Pen, bins: Bins, moved: float) -> None:
        """A copy of each row's dot goes to its heap."""
        rows = self.view.rows
        bins.draw_labels(pen, moved)
        leaving = pen.fade(between(moved, 0, 0.05))
        self.dots.draw_moving(leaving, (rows.spots, bins.spots), (rows.size, bins.pitch), moved)

    def _draw_allowed(self, pen: Pen, now: Moment) -> None:
        if not (pen and (under_way := self.view.first.turn(now))):
            return
        (turn, node), names = under_way, [feature.label for feature in self.lesson.dataset.features]
        self.view.first.diagram.light(pen, node)
        box, allowed = self.view.chip_box, self.lesson.allowed_at(node)
        if allowed is not None:
            heading = message("Allowed at split {number}", number=whole(turn + 1))
            chips(pen, card(pen, box, heading), names, allowed)
        elif node.split:
            heading = message("Used at split {number}", number=whole(turn + 1))
            room = box.width - 2 * PAD - pen.type.width(heading, HEADING, True) - Space.XL
            note = pen.type.first_fitting([*_NOT_RECORDED, ""], room, SMALL)
            chips(pen, card(pen, box, heading, note), names, [node.split.feature], strikes=False)

    def _draw_trees(self, pen: Pen, now: Moment) -> None:
        """What they ask as they grow; then the first one's answer, and then all the others'."""
        count, roster, scoring = forest_size(now, self.lesson.size), self.roster, self.terms.scoring_step
        growing, polling = pen.fade(now.during("average")), pen.fade(now.shown("ask", scoring))
        self.tally.draw(growing, int(count))
        roster.draw(pen.fade(now.shown("average", scoring)), count)
        roster.draw_follow_ups(growing, count)
        track = self.view.roster_box.inset(PAD, 0)
        x = lerp(track.left, track.right, count / self.lesson.size)
        growing.handle(x, track.bottom, counts.trees(int(count)), count % 1)
        self.row.draw(polling)
        position = (
            now.progress("ask", REACHED_LEAF)
            + (roster.turns - 1 - _WORKED_LINES) * now.progress("vote", 0, POLLED)
            + _WORKED_LINES * now.progress("vote", POLLED)
        )
        if self.track and polling:
            self.track.draw(polling, position)
        roster.draw_answers(polling, position)
