"""What `adaboost` shows at each moment: the rows by weight, beside a round's sums, a vote or the errors."""

from collections.abc import Sequence

from splitviz.panels.cards.readout import Readout, over_a_readout
from splitviz.panels.plots.error_curves import ErrorCurves, Series, counting_axis, error_axis
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.story import Moment, arrived_at, between, lerp
from splitviz.text.messages import message
from splitviz.text.numbers import whole
from splitviz.words.measures import ERROR_RATE

from .ballot import Ballot
from .cues import Cues
from .in_lanes import InLanes
from .layout import lay_out
from .lesson import Lesson
from .on_map import OnMap
from .stump_view import StumpView
from .terms import DOTS_IN, Terms, stumps
from .working import Working

_NOT_A_MISTAKE = 0.35  # its opacity while the mistakes are weighed


class Picture:
    def __init__(self, lesson: Lesson, terms: Terms, page: Page) -> None:
        self.lesson, words = lesson, terms.words
        boxes = lay_out(page, len(lesson.ballots) if lesson.has_vote else 1)
        kind = OnMap if lesson.dataset.fits_a_map else InLanes
        self.rows = kind(page, boxes.rows, lesson, words)
        self.stump = StumpView(page, boxes.stump, lesson, words)
        self.working = Working(page, boxes.working, lesson, terms)
        self.wrong = [each.wrong[lesson.drawn_rows] for each in lesson.slow_rounds]
        if lesson.has_vote:
            maps = self.rows.regions if isinstance(self.rows, OnMap) else []
            self.ballot = Ballot(page, boxes, lesson, terms, maps)
            self._lay_out_errors(page, boxes.chart, terms)

    def _lay_out_errors(self, page: Page, box: Box, terms: Terms) -> None:
        lesson, (chart, strip), name = self.lesson, over_a_readout(box), message("stumps")
        own_errors, rounds = [each.error for each in lesson.rounds], range(1, len(lesson.rounds) + 1)
        series = [
            Series(message("the vote, in training"), lesson.train_errors, page.theme.best),
            Series(message("each stump’s ε"), own_errors, page.theme.quiet, dashed=True),
        ]
        across, up = counting_axis(name, 1, len(rounds)), error_axis(ERROR_RATE, series, percent=True)
        self.curves = ErrorCurves(page, chart, across, rounds, up, series)
        vote = message("training error")
        figures: dict[str, Sequence[str]] = {
            name: [whole(count) for count in rounds],
            message("latest ε"): [terms.rate(error) for error in own_errors],
            vote: [terms.rate(error) for error in lesson.train_errors],
        }
        self.readout = Readout(page, strip, figures, {vote: page.theme.best})

    def paint(self, pen: Pen, now: Moment) -> None:
        cues = Cues(self.lesson, now)
        self.rows.draw_under(pen, cues)
        self._draw_dots(pen.fade(now.progress("weights", 0, DOTS_IN)), cues)
        if isinstance(self.rows, OnMap):
            self.rows.draw_weights(pen, cues)

        slow = pen.fade(cues.rounds[-1].stays)
        self.stump.draw(slow, cues)
        self.working.draw(slow, cues)
        if not self.lesson.has_vote:
            return
        self.ballot.draw(pen.fade(cues.asking), now.progress("ask"))
        if charting := pen.fade(cues.charting):
            position, used = cues.vote_stage - 1, arrived_at(cues.vote_stage)
            self.curves.draw(charting, position)
            self.curves.offer_handle(charting, position, stumps(used))
            self.readout.draw(charting, used - 1)

    def _draw_dots(self, pen: Pen, cues: Cues) -> None:
        dots, spots, stage = self.rows.dots, self.rows.spots(cues), cues.weight_stage
        for cue, wrong in zip(cues.rounds, self.wrong, strict=True):
            if wrong.any() and (focus := min(between(cue.judged, 0, 0.3), 1 - cue.announced)):
                dots.draw(pen.fade(lerp(1, _NOT_A_MISTAKE, focus)), spots, stage, ~wrong)
                dots.draw(pen, spots, stage, wrong)
                break
        else:
            dots.draw(pen, spots, stage)
        for cue, wrong in zip(cues.rounds, self.wrong, strict=True):
            dots.draw_rings(pen.fade(min(between(cue.judged, 0, 0.3), cue.stays)), spots, stage, wrong)
        if self.lesson.has_vote:
            dots.draw_asked(pen.fade(cues.asking), spots, stage)
            wrong = self.lesson.drawn_mistakes[round(cues.vote_stage)]
            dots.draw_rings(pen.fade(cues.judging_vote), spots, stage, wrong)
