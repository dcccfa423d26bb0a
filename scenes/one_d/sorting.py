"""The step before a text feature can be swept: its values move into order, over their means or shares."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from splitviz.engine import Group
from splitviz.engine.arrays import Floats
from splitviz.engine.subsets import Method
from splitviz.panels.cards.bars import Bar, stacked_bars
from splitviz.panels.cards.card import card
from splitviz.panels.plots.axis import Axis
from splitviz.panels.plots.plot import X_MARGIN, Plot
from splitviz.panels.plots.scatter import Scatter
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import SMALL
from splitviz.story import Moment, between, lerp
from splitviz.text.messages import message, plural
from splitviz.text.numbers import Digits, percent, whole
from splitviz.words.table import Words

from .lesson import Lesson
from .terms import VALUES_MEASURED

_COLUMN_SHARE, _WIDEST_COLUMN, _FIGURE_RISE = 0.7, 150, 22
_SHARE_HEADROOM, _MEAN_MARGIN = 1.25, 0.3  # for the figures over the marks
_RARE, _RARE_HEADROOM = 0.2, 1.4
_MOST_WRITTEN_OUT = 30  # values; past that, their count of subsets is rounded


def key_axis(lesson: Lesson, words: Words) -> Axis:
    """Of what the values are sorted by."""
    if lesson.dataset.classes:
        is_one_class = len(lesson.dataset.classes) == 2
        title = (
            message("share of {label}", label=words.class_name(1))
            if is_one_class
            else message("class shares")
        )
        brief = message("share")
        highest = max(group.shares[1] for group in lesson.by_value)
        if is_one_class and highest < _RARE:  # on a scale to 100%, its bars would not show
            return Axis(title, 0, _RARE_HEADROOM * highest, "percent", brief_title=brief)
        ticks = tuple((share, percent(share)) for share in (0, 0.5, 1))
        return Axis(title, 0, _SHARE_HEADROOM if is_one_class else 1, named=ticks, brief_title=brief)
    centres = [group.prediction for group in lesson.by_value]
    margin = _MEAN_MARGIN * (float(np.ptp(centres)) or abs(centres[0]) or 1)
    return Axis(words.centre_name, min(centres) - margin, max(centres) + margin)


class Sorting:
    def __init__(self, page: Page, below: Plot, lesson: Lesson, words: Words) -> None:
        """`below` is the plot under the points, which this step borrows."""
        self._groups, self._words, variable = lesson.by_value, words, lesson.dataset.features[0]
        box, up = below.area.trim(left=-below.margin, bottom=-X_MARGIN), key_axis(lesson, words)
        self._unsorted, self._sorted = (
            Plot.within(page, box, across, up, below.margin)
            for across in (Axis.of(variable, lesson.dataset.x[:, 0]), below.x)
        )
        codes = np.arange(len(self._groups))
        self._starts, self._ends = (
            plot.across(plot.x.places(codes)) for plot in (self._unsorted, self._sorted)
        )
        lane = below.area.width / len(codes)
        self._width = min(_COLUMN_SHARE * lane, _WIDEST_COLUMN)
        self._figures = self._written_figures()
        if page.type.widest(self._figures, SMALL) > lane - Space.S:
            self._figures = []

    def _written_figures(self) -> list[str]:
        classes = self._words.dataset.classes
        if not classes:
            digits = self._words.target.telling_apart(
                [group.prediction for group in self._groups], most_added=2
            )
            return [digits(group.prediction) for group in self._groups]
        return [percent(group.shares[1]) for group in self._groups] if len(classes) == 2 else []

    def draw(self, pen: Pen, now: Moment, scatter: Scatter) -> None:
        """The points, which `scatter` has in their sorted places, and all that is under them."""
        moved = now.eased("sort", 0.5, 0.9)
        places = self._starts + (self._ends - self._starts) * moved
        shifts = np.outer((places - self._ends)[scatter.x[:, 0].astype(np.intp)], (1, 0))
        scatter.draw_points(pen.fade(now.progress("data", 0, 0.7)), spots=scatter.spots + shifts)
        self._draw_names(pen, places, moved)
        if keys := pen.fade(min(now.progress("sort", 0.15, 0.2), now.before("no-split"))):
            self._sorted.draw(keys, x_labels=False)
            grown = now.eased("sort", 0.2, VALUES_MEASURED)
            for x, group in zip(places.tolist(), self._groups, strict=True):
                self._draw_key(keys, x, group, grown)
            self._draw_figures(keys.fade(between(grown, 0.8, 1)), places)

    def _draw_names(self, pen: Pen, places: Floats, moved: float) -> None:
        plot = self._sorted if moved > 0.5 else self._unsorted
        replace(plot, x_ticks=()).draw_x_labels(pen)
        if len(plot.x_ticks) < len(places):  # only some lanes are named, and not the same ones at each end
            pen = pen.fade(between(abs(moved - 0.5), 0.4, 0.5))
        named = places[[plot.x.order[int(lane)] for lane, _ in plot.x_ticks]]
        names = [name for _, name in plot.x_ticks]
        for x, name, opacity in zip(named.tolist(), names, _clearances(pen, named, names), strict=True):
            plot.draw_x_ticks(pen.fade(opacity), [x], [name])

    def _draw_key(self, pen: Pen, x: float, group: Group, grown: float) -> None:
        plot, left, right = self._sorted, x - self._width / 2, x + self._width / 2
        if not group.counts:
            y = lerp(plot.area.bottom, plot.y_at(group.prediction), grown)
            pen.line([(left, y), (right, y)], pen.theme.text, Stroke.HEAVY, role="value-centre")
            return
        labels = [1] if len(group.counts) == 2 else range(len(group.counts))
        foot = 0.0
        for label in labels:
            top = foot + grown * group.shares[label]
            pen.rect(
                Box(left, plot.y_at(top), right, plot.y_at(foot)), pen.theme.group(label), role="value-share"
            )
            foot = top

    def _draw_figures(self, pen: Pen, places: Floats) -> None:
        if not self._figures:
            return
        marks = zip(places.tolist(), self._groups, self._figures, strict=True)
        for (x, group, figure), opacity in zip(marks, _clearances(pen, places, self._figures), strict=True):
            y = self._sorted.y_at(group.shares[1] if group.counts else group.prediction) - _FIGURE_RISE
            pen.fade(opacity).text(figure, x, y, SMALL, align="center", role="value-figure")


def _clearances(pen: Pen, places: Floats, texts: Sequence[str]) -> list[float]:
    """An opacity for each of some moving texts: one fades as it passes another."""
    halves = np.array([pen.type.width(text, SMALL) / 2 for text in texts])
    apart = np.abs(places[:, None] - places) - halves[:, None] - halves
    np.fill_diagonal(apart, np.inf)
    return [between(nearest, 0, Space.S) for nearest in apart.min(axis=1).tolist()]


def draw_saving(pen: Pen, box: Box, lesson: Lesson, sorted_out: float) -> None:
    """How many cuts there are, against how many are tried."""
    if not pen:
        return
    values, tried = len(lesson.lineup.order), len(lesson.cart)
    every = (
        whole(lesson.subsets) if values <= _MOST_WRITTEN_OUT else Digits.of(lesson.subsets)(lesson.subsets)
    )
    inner = card(pen, box, plural("{n} value", "{n} values", values))
    above, below = inner.equal_rows(2)
    stacked_bars(pen, above, [Bar(message("possible cuts"), 1.0, every, pen.theme.quiet)])
    needed = message("cuts to try")
    if lesson.lineup.method is Method.SORTED:
        needed = message("once sorted")
    bar = Bar(needed, tried / lesson.subsets, whole(tried), pen.theme.best, bold=True)
    stacked_bars(pen.fade(sorted_out), below, [bar], sorted_out, longest=1.0)
