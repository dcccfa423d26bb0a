"""Two columns against each other, and what shuffling them costs: each alone, then both together."""

from splitviz.panels.plots.scatter import Scatter
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY, HEADING
from splitviz.story import between, smooth
from splitviz.text.messages import capital, message, notation
from splitviz.text.numbers import equals

from .bars import Bars, Row, drop_colour
from .lesson import Lesson
from .terms import PLOTTED, SUMMED, Terms

_NAME_SHARE, _OVER_PLOT = 0.4, 48


class PairView:
    def __init__(self, page: Page, lesson: Lesson, terms: Terms) -> None:
        assert lesson.pair
        left, right = (box.inset(0, Space.S) for box in page.panels(1, 1.15, heights=(1.15, 1), gap=64))
        self._scatter = Scatter(page, left.trim(top=_OVER_PLOT), terms.words, lesson.pair.features)
        self._over_plot = left._replace(bottom=left.top + _OVER_PLOT - Space.M)
        self._correlation = message("correlation {value}", value=terms.correlation)

        theme, colour, score, (one, other, both) = (
            page.theme,
            drop_colour(page),
            terms.score,
            lesson.pair_drops,
        )
        total = score(one + other)
        sign = equals(score(one).seen + score(other).seen, total, score)
        rows = [
            *(
                Row(terms.name(feature), drop, score(drop), colour)
                for feature, drop in zip(lesson.pair.features, (one, other), strict=True)
            ),
            Row(
                message("sum of the two"),
                one + other,
                total if sign == "=" else notation("≈ {}", total),
                theme.tint(theme.best, 0.25),
                ink=theme.quiet,
            ),
            Row(message("both together"), both, score(both), colour, bold=True, ink=theme.best),
        ]
        names = min(page.type.widest((row.name for row in rows), BODY, True), _NAME_SHARE * right.width)
        self._bars, self._heading = Bars(page, right, rows, names), capital(terms.drop_name)

    def draw(self, pen: Pen, alone: float, together: float) -> None:
        if not pen:
            return
        bars, box = self._bars, self._over_plot
        pen.text(
            capital(self._correlation), box.left, box.y, HEADING, bold=True, width=box.width, role="heading"
        )
        self._scatter.draw_axes(pen)
        self._scatter.draw_arriving(pen, between(alone, 0, PLOTTED))
        bars.draw_heading(pen, self._heading, message("when shuffled alone, or together"), pen.theme.best)
        bars.draw_row(pen, 0, smooth(between(alone, PLOTTED, 0.8)))
        bars.draw_row(pen, 1, smooth(between(alone, 0.7, 1)))
        bars.draw_row(pen, 2, smooth(between(together, 0, SUMMED)))
        bars.draw_row(pen, 3, smooth(between(together, SUMMED, 1)))
        x = bars.across(bars.rows[2].value)
        line = [(x, bars.track(2).top), (x, bars.track(3).bottom)]
        pen.fade(between(together, SUMMED - 0.1, SUMMED)).line(line, pen.theme.text, Stroke.THIN, dashed=True)
