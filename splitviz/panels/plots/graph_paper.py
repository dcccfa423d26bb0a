"""A small table on squared paper, to be drawn on: each point has its row's number, and none needs colour."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import ceil, floor

import numpy as np

from splitviz.data.dataset import Variable
from splitviz.engine import Group, Node, Question, Tree
from splitviz.engine.arrays import Floats
from splitviz.panels.plots.axis import Axis
from splitviz.panels.plots.label_spots import boxes_of, clear_box
from splitviz.panels.plots.parts import Line, parted
from splitviz.panels.plots.plot import Plot
from splitviz.stage.colour import mix
from splitviz.stage.geometry import Box, Point
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import SMALL
from splitviz.text.messages import message
from splitviz.text.numbers import Digits, power_of, whole
from splitviz.words.table import Words

_DOT, _KEY_HEIGHT, _LABEL_HEIGHT = 22, 46, 26
_LEAST_SQUARE, _MOST_SQUARES = 26, 30
_LEAST_LABEL_PITCH, _BETWEEN_LABELS = 38, 34
_SIDE_BY_SIDE, _NUDGE = 46, 12  # between rows that share a place: in a lane, and on a scale
_NUMBER_REACH = 110  # from its point


class GraphPaper:
    """One feature against the target, or two features as a map. Draw the grid, any solution, then the points.

    The upright axis also has room for all the `levels`.
    """

    def __init__(self, page: Page, box: Box, words: Words, levels: Sequence[float] = ()) -> None:
        dataset = self._dataset = words.dataset
        self._words, self._page, self._box = words, page, box
        self._is_map = len(dataset.features) == 2
        across = dataset.x[:, 0]
        if self._is_map:
            upright, up = dataset.features[1], dataset.x[:, 1]
        else:
            upright, up = dataset.target, dataset.y.astype(np.float64)
            if dataset.classes:
                upright = replace(upright, kind="category", categories=dataset.classes)

        room = box.trim(top=_KEY_HEIGHT if self._has_key else Space.L, right=Space.XXL)
        rough = Plot.within(page, room, Axis.of(dataset.features[0], across), Axis.of(upright, up))
        x_axis, self._columns = _squared(dataset.features[0], across, rough.area.width)
        y_axis, self._rows = _squared(upright, np.append(up, levels), rough.area.height)
        y_axis = _numbered(page, y_axis, self._rows, rough.area.height, is_across=False)
        width = Plot.within(page, room, x_axis, y_axis).area.width
        self.plot = Plot.within(
            page, room, _numbered(page, x_axis, self._columns, width, is_across=True), y_axis
        )
        self.spots = self._apart(self.plot.points(x_axis.places(across), y_axis.places(up)))

    @property
    def _has_key(self) -> bool:
        return self._is_map and bool(self._dataset.classes)

    def _apart(self, spots: Floats) -> Floats:
        """Rows that share a place stand side by side: across if there is a lane for it."""
        plot, moved = self.plot, spots.copy()
        way = 1 if plot.y.kind == "lanes" and plot.x.kind != "lanes" else 0
        axis, length = (plot.y, plot.area.height) if way else (plot.x, plot.area.width)
        for place in np.unique(spots, axis=0):
            rows = np.flatnonzero((spots == place).all(axis=1))
            is_lane = axis.kind == "lanes"
            pitch = min(_SIDE_BY_SIDE, length / len(axis.named) / len(rows)) if is_lane else _NUDGE
            moved[rows, way] += pitch * (np.arange(len(rows)) - (len(rows) - 1) / 2)
        return moved

    def draw_grid(self, pen: Pen) -> None:
        plot, (left, top, right, bottom) = self.plot, self.plot.area
        xs, ys = plot.across(self._columns), plot.up(self._rows)
        starts = [*((x, top) for x in xs), *((left, y) for y in ys)]
        ends = [*((x, bottom) for x in xs), *((right, y) for y in ys)]
        pen.segments(starts, ends, mix(pen.theme.rule, pen.theme.quiet, 0.15), Stroke.FINE, role="grid")
        plot.draw(pen)
        pen.rect(plot.area, None, edge=pen.theme.quiet, edge_width=Stroke.THIN)
        if self._has_key:
            self._draw_key(pen)

    def _draw_key(self, pen: Pen) -> None:
        classes, area, y = self._dataset.classes, self.plot.area, self._box.top + _KEY_HEIGHT / 2 - Space.XS
        title = message("{target}:", target=self._words.target_name)
        x = area.left + pen.text(title, area.left, y, SMALL, bold=True, width=area.width / 3) + Space.XXL
        room = (area.right - x) / len(classes) - _DOT - Space.XXL
        for label, name in enumerate(classes):
            _draw_marker(pen, (x, y), label)
            x += pen.text(name, x + _DOT, y, SMALL, width=room) + 2 * _DOT + Space.M

    def draw_points(self, pen: Pen) -> None:
        for spot, target in zip(self.spots, self._dataset.y, strict=True):
            _draw_marker(pen, spot, int(target) if self._dataset.classes else 0)
        for note, box in self._notes():
            pen.rect(box.inset(0, Stroke.HAIR), pen.theme.background, Space.S)
            pen.text(note, box.x, box.y, SMALL, align="center", role="row-number")

    def _notes(self) -> Iterator[tuple[str, Box]]:
        """Each row's number, and where it lies."""
        reach = _DOT / 2 + Space.XS / 2
        taken = [Box(*corners) for corners in np.hstack([self.spots - reach, self.spots + reach])]
        for row, (x, y) in enumerate(self.spots.tolist()):
            note = whole(row + 1)
            width = self._page.type.width(note, SMALL) + Space.XS
            room = Box.around(x, y, _NUMBER_REACH, _NUMBER_REACH)
            room = room.moved_into(self.plot.area.inset(width / 2, _LABEL_HEIGHT / 2))
            is_in_a_row = self.plot.x.kind == "lanes"
            near = x + (0 if is_in_a_row else _DOT / 2 + width / 2), y - _DOT / 2 - Space.S
            box = clear_box(room, width, _LABEL_HEIGHT, boxes_of(taken), near)
            taken.append(box or Box.around(*near, width, _LABEL_HEIGHT))
            yield note, taken[-1]

    def cut_lines(self, question: Question, region: Box | None = None) -> list[Line]:
        is_upright = question.feature == 0
        return parted(self.plot, region or self.plot.area, question, is_upright).lines

    def draw_cut(self, pen: Pen, question: Question, label: str = "", dashed: bool = False) -> None:
        """Right across the plot, with a short label at its far end."""
        for start, end in self.cut_lines(question):
            pen.line([start, end], pen.theme.text, Stroke.STRONG, dashed=dashed, role="cuts")
            if label:
                self.draw_label(pen, label, self.plot.area, end)

    def draw_label(self, pen: Pen, text: str, region: Box, near: Point | None = None) -> None:
        """On a clear ground, and off the points and their numbers if the region has room."""
        text = pen.type.fit(text, self.plot.area.width / 3, SMALL, True)
        width, height = pen.type.width(text, SMALL, True) + Space.L, _LABEL_HEIGHT + Space.S
        taken = [Box.around(x, y, _DOT, _DOT) for x, y in self.spots] + [box for _, box in self._notes()]
        centres = region.inset(
            min(width / 2 + Space.XS, region.width / 2), min(height / 2 + Space.XS, region.height / 2)
        )
        near = near or (region.x, region.y)
        box = clear_box(centres, width, height, boxes_of(taken), near) or Box.around(*near, width, height)
        box = box.moved_into(self.plot.area)
        pen.rect(box, pen.theme.background, Space.XS, edge=pen.theme.quiet, edge_width=Stroke.FINE)
        pen.text(text, box.x, box.y, SMALL, bold=True, align="center", role="label")

    def regions(self, tree: Tree) -> list[tuple[Node, Box]]:
        """Every node with its rectangle, each before its children. A subset can give one node several."""
        found = [(tree.root, self.plot.area)]
        for node, box in found:
            if node.split:
                is_upright, children = node.split.feature == 0, tree.children(node)
                parts = parted(self.plot, box, node.split.question, is_upright).parts
                found += [(children[answer], part) for part, answer in parts]
        return found

    def draw_tree(self, pen: Pen, tree: Tree, write: Callable[[Group], str] | None = None) -> None:
        """Its cuts, and what each leaf predicts: as a step along one number, and otherwise in words."""
        regions = self.regions(tree)
        is_steps = not (self._is_map or self._dataset.classes)
        for node, box in regions:
            for line in self.cut_lines(node.split.question, box) if node.split else ():
                width = Stroke.PLAIN if is_steps else Stroke.STRONG
                pen.line(line, pen.theme.text, width, dashed=is_steps, role="cuts")
        for leaf, box in regions:
            if not leaf.split and is_steps:
                y = self.plot.y_at(leaf.group.prediction)
                pen.line([(box.left, y), (box.right, y)], pen.theme.text, Stroke.HEAVY, role="fit")
            elif not leaf.split:
                self.draw_label(pen, (write or self._words.prediction)(leaf.group), box)

    def draw_steps(
        self, pen: Pen, thresholds: Sequence[float], levels: Sequence[float], dashed: bool = False
    ) -> None:
        """A step function over the whole width: one more level than there are thresholds, left to right."""
        edges = [self.plot.area.left, *self.plot.across(thresholds), self.plot.area.right]
        corners = np.column_stack([np.repeat(edges, 2)[1:-1], np.repeat(self.plot.up(levels), 2)])
        pen.line(corners, pen.theme.text, Stroke.PLAIN if dashed else Stroke.BOLD, dashed=dashed, role="fit")

    def draw_errors(self, pen: Pen, predictions: Floats) -> None:
        """A stick from each point to its prediction."""
        ends = np.column_stack([self.spots[:, 0], self.plot.up(predictions)])
        pen.segments(self.spots, ends, pen.theme.quiet, Stroke.PLAIN, role="errors")


def _draw_marker(pen: Pen, spot: Point | Floats, label: int) -> None:
    """Every other class is hollow, since their hues print as much the same grey."""
    theme, colour = pen.theme, pen.theme.legible(pen.theme.group(label))
    fill = theme.background if label % 2 else colour
    pen.dots(spot, fill, _DOT, theme.marker(label), edge=colour, edge_width=Stroke.PLAIN, role="points")


def _squared(variable: Variable, values: Floats, length: float) -> tuple[Axis, list[float]]:
    """An axis that ends on grid lines, a little past the values; and where those lines are."""
    axis = Axis.of(variable, values)
    if axis.kind == "lanes":
        return axis, [lane + 0.5 for lane in range(len(axis.named) - 1)]
    if axis.kind == "date":
        return axis, [day for day, _ in axis.ticks(int(length / _LEAST_SQUARE / 2))]
    low, high = float(values.min()), float(values.max())
    least = (high - low or abs(high) or 1) / max(min(length / _LEAST_SQUARE, _MOST_SQUARES) - 2, 1)
    if not (values % 1).any():
        least = max(least, 1)
    unit = 10.0 ** power_of(least)
    step = next(size * unit for size in (1, 2, 5, 10) if size * unit >= least)
    lines = [index * step for index in range(floor(low / step - 0.9), ceil(high / step + 0.9) + 1)]
    return Axis(axis.title, lines[0], lines[-1]), lines


def _numbered(page: Page, axis: Axis, lines: list[float], length: float, is_across: bool) -> Axis:
    """As many grid lines get their number as there is room for."""
    if axis.kind != "number":
        return axis
    step = lines[1] - lines[0]
    labels = [Digits(power_of(step)).trimmed(line) for line in lines]
    needed = page.type.widest(labels, SMALL) + _BETWEEN_LABELS if is_across else _LEAST_LABEL_PITCH
    strides = (1, 2, 4, 10) if round(step / 10.0 ** power_of(step)) == 5 else (1, 2, 5, 10)
    every = next((each for each in strides if each * length / (len(lines) - 1) >= needed), 20)
    ticks = zip(lines, labels, strict=True)
    return replace(axis, named=tuple(tick for tick in ticks if round(tick[0] / step) % every == 0))
