"""The errors of the trees along the path, over a strip with the figures of the one on show."""

from collections.abc import Sequence
from math import log

from splitviz.panels.cards.readout import Readout, over_a_readout
from splitviz.panels.plots.axis import Axis
from splitviz.panels.plots.error_curves import ErrorCurves, Series, error_axis
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.story import arrived_at
from splitviz.text.messages import message, notation
from splitviz.text.numbers import whole
from splitviz.words.common import LEAVES, TRAINING

from .lesson import Lesson
from .terms import Terms

_FOCUS = 1.6  # the axis reaches this far above the bars on the way to the chosen tree


def _halving_axis(most: int) -> Axis:
    """From many leaves down to one, by equal ratios. A count's place is `-log(count)`."""
    ticks = [
        size * 10**power for power in range(len(str(most))) for size in (1, 2, 5) if size * 10**power <= most
    ]
    if most <= 4:
        ticks = list(range(1, most + 1))
    elif len(ticks) > 7:
        ticks = ticks[::3]  # the powers of ten
    margin, named = 0.05 * log(most), tuple((-log(count), whole(count)) for count in reversed(ticks))
    return Axis(message("leaves left"), -log(most) - margin, margin, named=named)


class Chart:
    def __init__(self, page: Page, box: Box, lesson: Lesson, terms: Terms, colour: Colour) -> None:
        self._lesson, self._colour, self._alphas = lesson, colour, terms.alphas
        error, validated, (above, strip) = (
            terms.error,
            message("cross-validated"),
            over_a_readout(box, Space.M),
        )
        series = [
            Series(TRAINING, lesson.training_errors, page.theme.quiet),
            Series(validated, lesson.errors, colour, held_out=True, standard_errors=lesson.standard_errors),
        ]
        stops = range(len(lesson.stops))
        tops = [lesson.errors[stop] + lesson.standard_errors[stop] for stop in stops]
        up = error_axis(
            error.name, series, error.is_rate, _FOCUS * max(tops[: max(lesson.best, lesson.lowest) + 1])
        )
        places = [-log(count) for count in lesson.leaves]
        self._curves = ErrorCurves(page, above, _halving_axis(lesson.leaves[0]), places, up, series)
        self._curves.single_out(lesson.lowest, lesson.best)
        # The chosen tree comes again at the end, with the very alpha that chose it.
        figures: dict[str, Sequence[str]] = {
            "α": [*terms.alphas, terms.best_alpha],
            LEAVES: [whole(lesson.leaves[stop]) for stop in (*stops, lesson.best)],
            validated: [terms.score(stop) for stop in (*stops, lesson.best)],
        }
        self._readout = Readout(page, strip, figures, {validated: colour})

    def draw(self, pen: Pen, position: float, chosen: float, is_choosing: bool) -> None:
        """While choosing, the curves are whole and the cursor goes back. `chosen` is the choice's opacity."""
        lesson, curves = self._lesson, self._curves
        if lesson.choice.rule == "one-se":
            floor = lesson.errors[lesson.lowest] - lesson.standard_errors[lesson.lowest]
            curves.draw_band(pen.fade(chosen), floor, lesson.ceiling, self._colour)
        curves.draw(pen, len(lesson.stops) - 1 if is_choosing else position)
        curves.draw_cursor(pen, position)
        curves.draw_best(pen.fade(chosen), lesson.best)
        stop = arrived_at(position, is_choosing)
        curves.offer_handle(pen, position, notation("α = {}", self._alphas[stop]))
        self._readout.draw(pen, -1 if chosen and stop == lesson.best else stop)
