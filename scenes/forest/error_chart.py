"""Errors against the number of trees, over a strip with their figures."""

from collections.abc import Sequence

from splitviz.panels.cards.readout import Readout, over_a_readout
from splitviz.panels.plots.error_curves import ErrorCurves, Series, counting_axis, error_axis
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.story import arrived_at
from splitviz.text import counts
from splitviz.text.messages import message
from splitviz.text.numbers import whole
from splitviz.words.common import TREES
from splitviz.words.errors import ErrorWords


class ErrorChart:
    def __init__(
        self,
        page: Page,
        box: Box,
        sizes: range,
        series: Sequence[Series],
        error: ErrorWords,
        is_out_of_bag: bool = True,
    ) -> None:
        (chart, strip), self._sizes = over_a_readout(box), sizes
        title = message("out-of-bag {error}", error=error.name)
        if not is_out_of_bag:
            title = message("{error} on the rows supplied", error=error.name)
        up = error_axis(title, series, error.is_rate)
        self._curves = ErrorCurves(page, chart, counting_axis(TREES, 1, sizes[-1]), sizes, up, series)
        figures: dict[str, Sequence[str]] = {
            TREES: [whole(size) for size in sizes],
            **{each.name: [error(value) for value in each.errors] for each in series},
        }
        self._readout = Readout(page, strip, figures, {each.name: each.colour for each in series})

    def draw(self, pen: Pen, progress: float) -> None:
        position = (len(self._sizes) - 1) * progress
        self._curves.draw(pen, position)
        self._curves.offer_handle(pen, position, counts.trees(self._sizes[arrived_at(position)]))
        self._readout.draw(pen, arrived_at(position))
