"""A tree on a rising trend, and the leaf that every point past the data ends in."""

from splitviz.panels.plots.axis import Axis
from splitviz.panels.plots.legend import Entry, Legend
from splitviz.panels.plots.scatter import Framing, Scatter, draw_new_point
from splitviz.panels.trees.diagram import TreeDiagram
from splitviz.panels.trees.region_map import RegionMap
from splitviz.panels.trees.skeleton import to_depth
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY, Theme
from splitviz.story import Moment, between, lerp
from splitviz.text.messages import message

from .lesson import BEYOND, Lesson
from .terms import FOLLOWED, Terms

TREND_END = BEYOND + 1
_FRAMING = Framing(Axis("x", -0.3, TREND_END), Axis("y", -1.2, TREND_END + 0.3))
_FOLDED_HEIGHT = 700
_NO_DATA_RISE, _BESIDE_ERROR, _ERROR_LEVEL = 34, 14, 0.3  # the last is a share of the error's height


def _fit_colour(theme: Theme) -> Colour:
    """The other two tables' classes have the first hues."""
    return theme.spare(2)


def trend_map(page: Page, box: Box, lesson: Lesson, terms: Terms) -> RegionMap:
    view = Scatter(page, box.trim(top=Space.L), terms.trend, [0], framing=_FRAMING)
    return RegionMap(view, lesson.steps_up, _fit_colour(page.theme))


def draw_truth(pen: Pen, view: Scatter, end: float) -> None:
    """The line that the data came from: up equals across."""
    pen.line(view.plot.points([0, end], [0, end]), pen.theme.text, Stroke.STRONG, dashed=True, role="truth")


class Trend:
    def __init__(self, page: Page, boxes: tuple[Box, Box], lesson: Lesson, terms: Terms) -> None:
        tree, colour = lesson.steps_up, _fit_colour(page.theme)
        self._flat, self._way = lesson.flat_prediction, tree.lineage(tree.leaves[-1])
        self._map = trend_map(page, boxes[0], lesson, terms)
        room = boxes[1].trim(top=Space.S, bottom=Space.S)
        if not page.is_upright:  # part of the tree is then folded, and would hang from the top
            room = room.inset(0, max(room.height - _FOLDED_HEIGHT, 0) / 2)
        self._diagram = TreeDiagram(page, room, tree, terms.trend, lambda _: colour).around(self._way[-2])
        plot = self._map.view.plot
        self._last = float(self._map.view.x.max())
        self._outside = plot.area._replace(left=plot.x_at(self._last))
        entries = [
            Entry(message("the tree"), colour, "-"),
            Entry(message("the trend"), page.theme.text, "--"),
        ]
        self._legend = Legend(page, plot.area._replace(right=self._outside.left).inset(Space.L), entries)

    def draw(self, pen: Pen, now: Moment) -> None:
        if not pen:
            return
        view, theme, outside, flat = self._map.view, pen.theme, self._outside, self._flat
        plot, gone, late = view.plot, now.eased("beyond", 0, FOLLOWED), pen.fade(now.shown("beyond"))
        late.rect(outside, theme.card)
        y = outside.bottom - _NO_DATA_RISE
        late.text(
            message("no data here"), outside.x, y, BODY, theme.quiet, align="center", width=outside.width
        )
        opened = to_depth(self._map.tree.depth * now.progress("trend"))
        view.draw_axes(pen)
        view.draw_points(pen)
        end = lerp(self._last, TREND_END, gone)  # until `beyond`, both lines stop where the data does
        self._map.draw_steps(pen, opened, plot.x_at(end))
        self._legend.draw(pen)
        x = lerp(self._last, BEYOND, gone)
        draw_truth(pen, view, end)
        late.line(plot.points([x, x], [flat, x]), theme.text, Stroke.BOLD)
        draw_new_point(late, plot.x_at(x), plot.y_at(flat))
        x, y = plot.x_at(BEYOND) - _BESIDE_ERROR, plot.y_at(lerp(flat, BEYOND, _ERROR_LEVEL))
        pen.fade(now.progress("beyond", FOLLOWED)).text(
            message("error"), x, y, BODY, bold=True, align="right"
        )

        self._diagram.draw(pen, opened)
        followed = now.progress("beyond", 0, FOLLOWED) * len(self._way)
        self._diagram.trace_in_turn(pen, self._way[1:], followed)
        self._diagram.light(pen.fade(between(followed, len(self._way) - 1, len(self._way))), self._way[-1])
