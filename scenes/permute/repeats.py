"""A bar for each shuffle of one column, and one for their mean."""

import numpy as np

from splitviz.panels.cards.bar_table import most_rows
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Stroke
from splitviz.story import between, smooth
from splitviz.text.messages import capital, message, notation, plural
from splitviz.text.numbers import equals

from .bars import OVER_A_TABLE, Bars, Row, drop_colour, name_width
from .lesson import Lesson
from .score_card import shuffle_name
from .terms import Terms


class Repeats:
    """Shuffles that do not fit are counted under the heading."""

    def __init__(self, page: Page, box: Box, lesson: Lesson, terms: Terms) -> None:
        colour, focus = drop_colour(page), lesson.focus
        drops = lesson.drops[: max(most_rows(box.height - OVER_A_TABLE) - 1, 1)].tolist()
        rows = [Row(shuffle_name(n), drop, terms.score(drop), colour) for n, drop in enumerate(drops, 1)]
        mean, figure = float(lesson.means[focus]), terms.spread(focus)
        worked = float(np.mean([terms.score(drop).seen for drop in lesson.drops]))
        if equals(worked, terms.score(mean), terms.score) != "=":
            figure = notation("≈ {}", figure)
        rows.append(Row(message("mean"), mean, figure, colour, lesson.stds[focus], True, page.theme.best))
        self._bars = Bars(page, box, rows, name_width(page, rows, box.width))
        self._heading, self._watched = capital(terms.drop_name), len(lesson.predictions) - 1
        self._note = message("when {column} is shuffled", column=terms.name(focus))
        if unseen := lesson.repeats - len(drops):
            self._note = plural(
                "when {column} is shuffled; the mean includes {n} more",
                "when {column} is shuffled; the mean includes {n} more",
                unseen,
                column=terms.name(focus),
            )

    def draw(self, pen: Pen, piece: Box, flown: float, stage: float, ending: float) -> None:
        """The first bar flies here from `piece`, later ones keep pace with the `stage`, and the mean ends."""
        if not pen:
            return
        bars, last = self._bars, len(self._bars.rows) - 1
        bars.draw_heading(pen, self._heading, self._note, pen.theme.best)
        bars.draw_row(pen, 0, float(flown == 1))
        for index in range(1, last):
            grown = between(stage, index, index + 1) if index < self._watched else between(ending, 0, 0.4)
            bars.draw_row(pen, index, smooth(grown))
        if 0 < flown < 1:
            pen.rect(piece.toward(bars.bar(0), smooth(flown)), bars.rows[0].colour)
        bars.draw_row(pen, last, smooth(between(ending, 0.4, 1)))
        x = bars.across(bars.rows[last].value)
        line = [(x, bars.track(0).top), (x, bars.track(last).top)]
        pen.fade(between(ending, 0.8, 1)).line(line, pen.theme.text, Stroke.THIN, dashed=True, role="mean")
