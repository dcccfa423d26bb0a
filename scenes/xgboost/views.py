"""The rows against their target: along one feature, or leaf by leaf."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from splitviz.data.dataset import Dataset, Variable
from splitviz.engine.gain_scan import GainScan
from splitviz.panels.plots.axis import Axis
from splitviz.panels.plots.levels import draw_sticks
from splitviz.panels.plots.scatter import Framing, Scatter
from splitviz.panels.plots.table_axes import spread_axis, target_axis
from splitviz.panels.trees.layout import leaf_tags
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import SMALL, Theme
from splitviz.story import lerp
from splitviz.text.messages import message
from splitviz.text.numbers import percent
from splitviz.words.table import Words

from .terms import Terms

HEADER = 46  # over a plot, for a rule or the weights
_CLASS_ROOM = 0.19  # past 0 and 1, for a class's dots to lie side by side
_LABEL_HEIGHT, _ARROW_HEAD = 34, 16
_MOST_AVOIDED = 20  # sticks that a label keeps off


def slope_colour(theme: Theme, dataset: Dataset) -> Colour:
    """Of gradients and hessians."""
    return theme.spare(len(dataset.classes))


def side_colours(theme: Theme, has_classes: bool) -> list[Colour | None]:
    """With classes the hues are taken, so sides go by position and label alone."""
    return [None, None] if has_classes else [theme.group(0), theme.group(1)]


def height_axis(page: Page, terms: Terms) -> Axis:
    """The target or, with classes, a chance, on which their rows stand at 0 and 1."""
    if not terms.lesson.dataset.classes:
        return target_axis(page.theme, terms.words)
    title = message("chance of {class}", **{"class": terms.scored_class})
    ticks = tuple((chance, percent(chance)) for chance in (0.0, 0.5, 1.0))
    return Axis(title, -_CLASS_ROOM, 1 + _CLASS_ROOM, "percent", named=ticks)


def scan_axis(words: Words, scan: GainScan) -> Axis:
    """A text's values stand as the scan has them, followed by any that are not at its node."""
    order: list[int] = []
    if scan.is_text:
        every = range(len(words.dataset.features[scan.feature].categories))
        order = list(dict.fromkeys([*map(int, scan.values), *every]))
    return spread_axis(words.dataset, scan.feature, order)


def leaf_by_leaf(page: Page, box: Box, terms: Terms) -> Scatter:
    """A lane for each leaf, as if that were one more feature."""
    dataset, tree = terms.lesson.dataset, terms.lesson.grown
    tags, title = leaf_tags(tree), message("leaf")
    lanes = np.zeros(len(tree.nodes))
    lanes[list(tags)] = np.arange(len(tags))
    leaf = Variable(title, title, kind="category", categories=tuple(tags.values()), ordered=True)
    x = np.column_stack([dataset.x, lanes[tree.apply(dataset.x)]])
    words = Words(replace(dataset, x=x, features=(*dataset.features, leaf)), "squared_error", 1.0)
    return Scatter(page, box, words, [len(dataset.features)], framing=Framing(y=height_axis(page, terms)))


class Backdrop:
    """One view's axes, its rows, and the level that they all start from."""

    def __init__(self, view: Scatter, terms: Terms) -> None:
        self.view, self.plot = view, view.plot
        self.level = view.plot.y_at(terms.lesson.prediction())
        self._label = message("start {value}", value=terms.start)
        area, width = view.plot.area, view.type.width(self._label, SMALL) + Space.S
        reach = _LABEL_HEIGHT + Space.XXL
        beside = [
            area._replace(top=self.level - reach, bottom=self.level),
            area._replace(top=self.level, bottom=self.level + reach),
        ]
        line = Box(area.left, self.level - Space.XS, area.right, self.level + Space.XS)
        few = view.spots.tolist() if len(view.spots) <= _MOST_AVOIDED else []
        sticks = [Box(x - Space.XS, min(y, self.level), x + Space.XS, max(y, self.level)) for x, y in few]
        spots = (
            view.clear_spot(band, width, _LABEL_HEIGHT, [line, *sticks], (area.left, self.level))
            for band in beside
        )
        self._label_box = next(filter(None, spots), None)

    def draw_label(self, pen: Pen) -> None:
        if box := self._label_box:
            pen.rect(box, pen.theme.background, Radius.BLOCK)
            pen.text(self._label, box.x, box.y, SMALL, pen.theme.quiet, align="center", role="start")

    def draw_start(self, pen: Pen, before: "Backdrop", moved: float, drawn: float) -> None:
        area, level = before.plot.area.toward(self.plot.area, moved), lerp(before.level, self.level, moved)
        ends = [(area.left, level), (lerp(area.left, area.right, drawn), level)]
        pen.fade(drawn > 0).line(ends, pen.theme.quiet, Stroke.PLAIN, dashed=True, role="start")

    def draw_errors(self, pen: Pen) -> None:
        """What there is to mend. A class's dots are spread, so theirs would be no true lengths."""
        if pen and not self.view.dataset.classes:
            draw_sticks(pen, self.view, self.view.spots, self.level, pen.theme.quiet, "errors")


def draw_step(pen: Pen, span: Sequence[float], heights: Sequence[float], colour: Colour) -> None:
    """A level over a span, and an arrow to it from the start."""
    (left, right), (start, level) = span, heights
    pen.line([(left, level), (right, level)], colour, Stroke.HEAVY, role="level")
    if abs(level - start) > _ARROW_HEAD and right - left > 2 * _ARROW_HEAD:
        x, neck = left + _ARROW_HEAD, level + np.sign(start - level) * _ARROW_HEAD
        pen.line([(x, start), (x, neck)], colour, Stroke.STRONG)
        pen.polygon([(x, level), (x - _ARROW_HEAD * 0.6, neck), (x + _ARROW_HEAD * 0.6, neck)], colour)
