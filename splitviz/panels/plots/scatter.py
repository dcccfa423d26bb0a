"""The rows as points: one feature against the target, or two features as a map."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine import Group, Node, Question
from splitviz.engine.arrays import Floats, Ints, Mask
from splitviz.panels.plots.axis import Axis
from splitviz.panels.plots.label_spots import boxes_of, clear_box
from splitviz.panels.plots.parts import Line, Parted, parted
from splitviz.panels.plots.plot import Plot
from splitviz.panels.plots.point_kinds import Kind, by_class, by_shade, interleaved
from splitviz.panels.plots.swarm import swarm
from splitviz.panels.plots.table_axes import spread_axis, target_axis
from splitviz.panels.plots.thinning import drawn_rows, point_size
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box, Point
from splitviz.stage.pen import DOT_EDGE, Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import Theme
from splitviz.story import between, lerp
from splitviz.words.table import Words

DIMMED = 0.18
NEW_POINT, SMALL_NEW_POINT = 28, 22
_TALLEST_MAP, _WASH = 1.4, 0.2
_EDGE_SHARE, _SMALLEST_WITH_A_GAP = 0.1, 6  # of a small point
_TEST_RING = 9  # wider than the point in it
_WAVES, _WAVES_FADING = 8, 3
_LABEL_INSET, _LABEL_CLEARANCE, _LABEL_OVERHANG = 6, 4, 12


def held_out_colour(theme: Theme, dataset: Dataset) -> Colour:
    """Of held-out rows and of their error. With classes the hues are taken."""
    return theme.text if dataset.classes else theme.group(1)


def draw_new_point(pen: Pen, x: float, y: float, size: float = NEW_POINT) -> None:
    """A row whose target is to be predicted."""
    pen.dots(
        (x, y), pen.theme.background, size, "s", edge=pen.theme.text, edge_width=Stroke.BOLD, role="new-point"
    )


@dataclass(frozen=True)
class Framing:
    """What a lesson fixes of the axes. The rest follows from the data."""

    x: Axis | None = None
    y: Axis | None = None  # of the target
    margin: float | None = None  # to line up with another plot


class Scatter:
    """`rows` are the rows drawn, and `spots` their places; a mask given here has an entry for each."""

    def __init__(
        self,
        page: Page,
        box: Box,
        words: Words,
        features: Sequence[int],
        *,
        framing: Framing | None = None,
    ) -> None:
        framing = framing or Framing()
        dataset = self.dataset = words.dataset
        self.theme, self.type, self.features = page.theme, page.type, tuple(features)
        self.is_map = len(features) == 2
        self.target = framing.y or target_axis(page.theme, words)
        x_axis = framing.x or spread_axis(dataset, features[0])
        y_axis = spread_axis(dataset, features[1]) if self.is_map else self.target
        if self.is_map:  # a sliver of a map is no use, however tall the page
            box = box.inset(0, max(box.height - _TALLEST_MAP * box.width, 0) / 2)
        self.plot = Plot.within(page, box, x_axis, y_axis, framing.margin, may_stagger=self.is_map)

        self.rows = drawn_rows(dataset)
        self.x, self.y = dataset.x[self.rows], dataset.y[self.rows]
        self._usual_size = point_size(len(self.rows), self.plot.area)
        self._fractions, self.size, self._runs_together = self._laid_out()
        self.spots = self.plot.at_fractions(*self._fractions)
        self.kinds = self._point_kinds()
        self._among: dict[int, tuple[Ints, Mask]] = {}  # holding the rows keeps their id from being reused

    def _laid_out(self) -> tuple[tuple[Floats, Floats], float, bool]:
        """Places along each axis. Classes, texts and gaps have few, so their points go side by side."""
        plot, area = self.plot, self.plot.area
        across = plot.x.places(self.x[:, self.features[0]])
        up = plot.y.places(self.x[:, self.features[1]] if self.is_map else self.y)
        rooms = np.column_stack([area.width * plot.x.rooms(across), area.height * plot.y.rooms(up)])
        spots, size, runs_together = swarm(plot.points(across, up), rooms, self.y, self._usual_size)
        fractions = (spots[:, 0] - area.left) / area.width, (area.bottom - spots[:, 1]) / area.height
        return fractions, size, runs_together

    def across(self, which: Mask) -> Floats:
        """Where some points are drawn, on the scale of the x axis."""
        if not self.plot.x.pitch:
            return self.x[which, self.features[0]]
        return np.array([self.plot.x.value(fraction) for fraction in self._fractions[0][which]])

    def spot_of(self, row: Floats, level: float) -> Point:
        """Where a row belongs. Along one feature, it is at the height `level`."""
        plot = self.plot
        up = plot.y.places(row[self.features[1]])[0] if self.is_map else level
        return plot.x_at(plot.x.places(row[self.features[0]])[0]), plot.y_at(up)

    def cut_line(self, region: Box, feature: int, threshold: float) -> Line:
        if feature == self.features[0]:
            x = self.plot.x_at(threshold)
            return (x, region.bottom), (x, region.top)
        y = self.plot.y_at(threshold)
        return (region.left, y), (region.right, y)

    def parted(self, region: Box, question: Question) -> Parted:
        return parted(self.plot, region, question, is_upright=question.feature == self.features[0])

    def stretched(self, area: Box) -> "Scatter":
        """The same view over another area, for easing from one layout to the next."""
        if area == self.plot.area:
            return self
        moved = copy(self)
        moved.plot = self.plot.stretched(area)
        moved.spots = moved.plot.at_fractions(*self._fractions)
        return moved

    def refitted(self, area: Box) -> "Scatter":
        """The same view laid out afresh for another area."""
        moved = copy(self)
        moved.plot = self.plot.stretched(area)
        moved._fractions, moved.size, moved._runs_together = moved._laid_out()
        moved.spots = moved.plot.at_fractions(*moved._fractions)
        return moved

    def toward(self, other: "Scatter", t: float) -> "Scatter":
        """Part of the way to a `refitted` view."""
        if t in (0, 1):
            return other if t else self
        moved = copy(self)
        moved.plot = self.plot.stretched(self.plot.area.toward(other.plot.area, t))
        moved.spots, moved.size = lerp(self.spots, other.spots, t), lerp(self.size, other.size, t)
        return moved

    def among(self, rows: Ints) -> Mask:
        """Which of the points belong to these rows."""
        if (key := id(rows)) not in self._among:
            self._among[key] = rows, np.isin(self.rows, rows)
        return self._among[key][1]

    def colour(self, group: Group) -> Colour:
        """What a prediction looks like: its class's colour, or its place on the ramp."""
        if self.dataset.classes:
            return self.theme.group(int(group.prediction))
        return self.theme.level(float(self.target.fraction(group.prediction)))

    def node_colour(self, node: Node) -> Colour:
        """The same for a leaf's card. Along one feature a number is shown by height, so it needs no ramp."""
        return self.colour(node.group) if self.is_map or self.dataset.classes else self.theme.group(0)

    def wash(self, group: Group) -> Colour:
        """The fill of a region that makes this prediction."""
        return self.theme.tint(self.colour(group), _WASH) if self.dataset.classes else self.colour(group)

    def _point_kinds(self) -> list[Kind]:
        theme, classes = self.theme, len(self.dataset.classes)
        if classes:
            kinds = by_class(theme, self.y, classes)
        elif self.is_map:
            kinds = by_shade(theme, self.target.fraction(self.y))
        else:
            kinds = [Kind(np.ones(len(self.y), dtype=bool), theme.quiet, "o", None)]
        return interleaved(kinds, self.spots, self.size) if self.is_map else kinds

    def rim(self, colour: Colour, size: float) -> tuple[Colour, float]:
        """A point's edge and its width. A gap around each would wipe out points that run together."""
        edge = self.theme.outline(colour)
        runs_together = size < _SMALLEST_WITH_A_GAP or (self._runs_together and not self.is_map)
        if runs_together and edge == self.theme.background:
            return colour, 0
        return edge, min(DOT_EDGE, _EDGE_SHARE * size)

    def draw_axes(self, pen: Pen, x_labels: bool = True) -> None:
        self.plot.draw(pen, x_labels)

    def draw_points(
        self, pen: Pen, which: Mask | None = None, spots: Floats | None = None, size: float | None = None
    ) -> None:
        """Points in their own colours, at home or at other `spots`."""
        if pen:
            spots, size = self.spots if spots is None else spots, size or self.size
            for kind, colour, marker, own_edge in self.kinds:
                chosen = spots[kind if which is None else kind & which]
                edge, width = (own_edge, Stroke.HAIR) if own_edge else self.rim(colour, size)
                pen.dots(chosen, colour, size, marker, edge=edge, edge_width=width, role="points")

    def draw_hollow(self, pen: Pen, which: Mask) -> None:
        """Rows that are held out of a fit."""
        for kind, colour, marker, _ in self.kinds if pen else ():
            edge = (
                self.theme.legible(colour)
                if self.dataset.classes
                else held_out_colour(self.theme, self.dataset)
            )
            fill = colour if self.is_map and not self.dataset.classes else self.theme.background
            pen.dots(
                self.spots[kind & which],
                fill,
                self.size,
                marker,
                edge=edge,
                edge_width=self.size / 6,
                role="held-out",
            )

    def draw_tested(self, pen: Pen, which: Mask) -> None:
        """Rows that were hidden until the one final test, ringed."""
        self.draw_points(pen, which)
        pen.dots(self.spots[which], None, self.size + _TEST_RING, edge_width=Stroke.LIGHT, role="tested")

    def draw_arriving(self, pen: Pen, progress: float) -> None:
        """The points fade in, in waves from left to right."""
        if progress >= 1:
            self.draw_points(pen)
            return
        waves = np.argsort(np.argsort(self.spots[:, 0])) * _WAVES // max(len(self.spots), 1)
        front = progress * (_WAVES + _WAVES_FADING - 1)
        arrived = max(int(front) - _WAVES_FADING + 1, 0)
        self.draw_points(pen, waves < arrived)
        for wave in range(arrived, _WAVES):
            self.draw_points(pen.fade(between(front, wave, wave + _WAVES_FADING)), waves == wave)

    def draw_focus(self, pen: Pen, before: Mask, after: Mask, t: float = 1.0) -> None:
        """Dim all but some points, easing from one choice to the next."""
        if t in (0, 1):  # so that points are stacked alike on both sides of a step's edge
            before = after = after if t else before
        for was, now in ((False, False), (True, False), (False, True), (True, True)):
            opacity = lerp(1 if was else DIMMED, 1 if now else DIMMED, t)
            self.draw_points(pen.fade(opacity), (before == was) & (after == now))

    def clear_spot(
        self, region: Box, width: float, height: float, taken: Sequence[Box], near: Point | None = None
    ) -> Box | None:
        """A place for a label in a region that covers no point and no `taken` box, if there is one.

        A label that is too large for the region is centred on it.
        """
        area, half_width, half_height = self.plot.area, width / 2, height / 2
        room = region.inset(
            min(half_width + _LABEL_INSET, region.width / 2),
            min(half_height + _LABEL_INSET, region.height / 2),
        )
        room = room.moved_into(area.inset(half_width, half_height))
        return clear_box(room, width, height, self._obstacles(taken), near or (region.x, region.y))

    def spot_beside(self, near: Point, width: float, height: float, taken: Sequence[Box]) -> Box | None:
        """The same anywhere on the plot, or on its upper or right edge, which the points keep back from."""
        room = self.plot.area.trim(top=-_LABEL_OVERHANG, right=-_LABEL_OVERHANG).inset(width / 2, height / 2)
        return clear_box(room, width, height, self._obstacles(taken), near)

    def _obstacles(self, taken: Sequence[Box]) -> Floats:
        reach = self.size / 2 + _LABEL_CLEARANCE
        return np.vstack([np.hstack([self.spots - reach, self.spots + reach]), boxes_of(taken)])


def whole_scatter(page: Page, box: Box, words: Words) -> Scatter:
    """All of one or two features."""
    return Scatter(page, box.trim(top=Space.L), words, range(len(words.dataset.features)))
