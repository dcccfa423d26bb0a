"""The thresholds closing up into the edges of a few bins, and a table of what that saves and loses."""

import numpy as np

from splitviz.panels.cards.card import PAD, card, paragraph
from splitviz.stage.colour import mix
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import between, lerp, smooth
from splitviz.text.messages import message, notation
from splitviz.text.numbers import percent, whole

from .binning import Binning
from .gain_plot import GainPlot
from .terms import Terms, bins, cuts
from .views import HEADER, Backdrop

_HEADINGS = message("cuts tried"), message("best gain")
_DEFAULT_NOTE = message("XGBoost’s default is up to 256 bins.")
_LOWEST_ROW, _TALLEST_ROW, _HEADING_ROW, _NOTE_ROW = 76, 220, 72, 72
_BAR_SHARE, _NAME_SHARE = 0.18, 0.3


class BinsView:
    def __init__(self, binning: Binning, backdrop: Backdrop, gains: GainPlot) -> None:
        self._binning, self._area, self._gains = binning, backdrop.plot.area, gains
        self._edges, self._starts = gains.xs[binning.shown.cuts], gains.xs[gains.visible]
        self._ends = self._edges[np.abs(self._starts[:, None] - self._edges).argmin(axis=1)]

    def draw_thresholds(self, pen: Pen, closed: float) -> None:
        """Each slides to the nearest edge."""
        if not pen:
            return
        area, theme, binning = self._area, pen.theme, self._binning
        arrived = between(closed, 0.9, 1)
        bounds = [area.left, *self._edges.tolist(), area.right]
        for left, right in zip(bounds[::2], bounds[1::2], strict=False):
            pen.fade(arrived).rect(area._replace(left=left, right=right), theme.card)
        xs = self._starts + smooth(closed) * (self._ends - self._starts)
        faint = mix(theme.rule, theme.quiet, 0.35)
        for shown, places, colour in ((1 - arrived, xs, faint), (arrived, self._edges, theme.quiet)):
            tops, feet = (np.column_stack([places, np.full(len(places), y)]) for y in (area.top, area.bottom))
            pen.fade(shown).segments(tops, feet, colour, Stroke.THIN, role="thresholds")
        for shown, count in ((1 - between(closed, 0, 0.1), len(binning.scan)), (arrived, len(self._edges))):
            pen.fade(shown).text(cuts(count), area.x, area.top - HEADER / 2, BODY, bold=True, align="center")

    def draw_gains(self, pen: Pen, closed: float, chosen: float) -> None:
        if not pen:
            return
        gains, shown = self._gains, self._binning.shown
        gains.draw_axes(pen)
        gains.draw_gains(pen.fade(lerp(1, 0.3, closed)), len(gains.scan))
        gains.draw_stems(pen.fade(between(closed, 0.7, 1)), shown.cuts, pen.theme.text)
        gains.draw_best(pen.fade(chosen), shown.best)


class BinsTable:
    def __init__(self, page: Page, box: Box, terms: Terms, binning: Binning) -> None:
        self._box, scan, trials = box, binning.scan, binning.trials
        self._names = [message("no bins"), *(bins(trial.bins) for trial in trials)]
        self._shown = 1 + [trial.bins for trial in trials].index(binning.shown.bins)
        counts = [len(scan), *(len(trial.cuts) for trial in trials)]
        kept = [1.0, *(trial.kept for trial in trials)]
        gains = [terms.gain(gain) for gain in (scan.best_gain, *(trial.gain for trial in trials))]
        inner = box.inset(PAD, Space.M)
        self._note_box = None
        if inner.height >= _HEADING_ROW + _LOWEST_ROW * len(counts) + _NOTE_ROW:
            inner, self._note_box = inner.rows(1, _NOTE_ROW, gap=0)
        inner = inner.inset(0, max(inner.height - _HEADING_ROW - _TALLEST_ROW * len(counts), 0) / 2)
        self._heading, *self._rows = inner.rows(_HEADING_ROW, *[1] * len(counts), gap=0)
        name_width = min(page.type.widest(self._names, BODY, True) + Space.S, _NAME_SHARE * inner.width)
        self._columns = inner.columns(name_width, 1, 2, gap=Space.XXL)
        with_shares: list[str] = [
            notation("{}  ({})", gain, percent(share)) for gain, share in zip(gains, kept, strict=True)
        ]
        have_room = page.type.widest(with_shares, SMALL, True) <= self._columns[2].width
        is_roomy = page.type.widest(with_shares, BODY, True) <= self._columns[2].width
        self._size = BODY if is_roomy else SMALL
        self._cells: list[list[tuple[str, float]]] = [
            [(whole(count), count / len(scan)) for count in counts],
            list(zip(with_shares if have_room else gains, kept, strict=True)),
        ]

    def draw(self, pen: Pen, tried: float, gained: float) -> None:
        """Each column's bars grow in turn."""
        if not pen:
            return
        card(pen, self._box)
        theme, (names, *columns) = pen.theme, self._columns
        if self._note_box:
            paragraph(pen, self._note_box, _DEFAULT_NOTE, theme.quiet, SMALL)
        pen.fade(tried).rect(
            self._rows[self._shown].inset(-Space.M, 1),
            None,
            Radius.NODE,
            edge=theme.text,
            edge_width=Stroke.THIN,
        )
        for place, (row, name) in enumerate(zip(self._rows, self._names, strict=True)):
            pen.text(name, names.left, row.y, BODY, bold=place == self._shown, width=names.width, role="bins")
        for column, heading, cells, grown, colour in zip(
            columns, _HEADINGS, self._cells, (tried, gained), (theme.quiet, theme.best), strict=True
        ):
            shown = pen.fade(between(grown, 0, 0.3))
            lines = pen.type.wrap(heading, column.width, SMALL)
            shown.lines(lines, column.left, self._heading.y, SMALL + Space.S, size=SMALL, colour=theme.quiet)
            for place, (row, (text, share)) in enumerate(zip(self._rows, cells, strict=True)):
                shown.text(
                    text, column.left, row.y - Space.L, self._size, bold=place == self._shown, role="figure"
                )
                right = column.left + max(column.width * share * smooth(grown), Stroke.THIN)
                shown.rect(
                    Box(column.left, row.y + Space.S, right, row.y + Space.S + _BAR_SHARE * row.height),
                    colour,
                    Radius.BAR,
                )
