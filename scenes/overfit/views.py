"""The tree as it deepens: by its regions where it has one or two features, and else over its rows."""

from splitviz.panels.cards.bars import Bar, stacked_bars
from splitviz.panels.cards.card import card
from splitviz.panels.plots.error_curves import held_out_error_colour
from splitviz.panels.plots.row_dots import RowDots
from splitviz.panels.plots.scatter import DIMMED, Scatter, whole_scatter
from splitviz.panels.trees.region_map import RegionMap
from splitviz.panels.trees.resizing import Phase, Size, draw_frame, heaped
from splitviz.panels.trees.skeleton import to_depth
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.story import Moment, lerp
from splitviz.text.messages import message
from splitviz.text.numbers import whole

from .dealing import Dealing
from .lesson import Lesson
from .terms import ARRIVED, MEASURING, TESTED, Terms

_GATHERED, _ROOTED = 0.35, 0.45  # how far into `shallow` the tree's rows are in place, and its root is there
_PARTS_HEIGHT = 440
_PURPOSES = (
    message("training: grow the tree"),
    message("validation: choose its depth"),
    message("test: score it, once"),
)


class RegionsView:
    def __init__(self, page: Page, lesson: Lesson, terms: Terms, box: Box, panel: Box) -> None:
        self._lesson, self._panel = lesson, panel
        self._held_colour = held_out_error_colour(page.theme, lesson.dataset)
        self._regions = RegionMap(whole_scatter(page, box, terms.words), lesson.deepest)

    def size(self, depth: int) -> Size:
        return Size(depth, None)

    def room_for_the_chart(self, now: Moment) -> float:
        return now.shown("shallow")

    def draw(self, pen: Pen, now: Moment, phase: Phase) -> None:
        fitted, opened = (
            pen.fade(now.shown("shallow")),
            to_depth(phase.stage * now.progress("shallow", 0, MEASURING)),
        )
        self._regions.draw(fitted, opened)
        self._points(pen, now, self._regions.view)
        self._regions.draw_steps(fitted, opened)
        self._parts(pen.fade(now.during("split")), now.eased("split", 0.4, 1))

    def _points(self, pen: Pen, now: Moment, view: Scatter) -> None:
        parts = self._lesson.parts
        arrived, dealt, tested = (
            now.progress("split", 0, ARRIVED),
            now.progress("split", 0.45, 0.7),
            now.progress("test", 0, TESTED),
        )
        view.draw_axes(pen)
        if arrived < 1:
            view.draw_arriving(pen, arrived)
            return
        known = pen.fade(lerp(1, DIMMED, tested))
        view.draw_points(known, view.among(parts.train))
        view.draw_points(pen.fade(1 - dealt), view.among(parts.validation))
        view.draw_hollow(known.fade(dealt), view.among(parts.validation))
        view.draw_points(pen.fade(1 - now.progress("split", 0.75, 1)), view.among(parts.test))
        view.draw_tested(pen.fade(tested), view.among(parts.test))

    def _parts(self, pen: Pen, grown: float) -> None:
        sizes, colours = (
            self._lesson.parts.sizes.values(),
            (pen.theme.quiet, self._held_colour, pen.theme.text),
        )
        bars = [
            Bar(purpose, size, whole(size), colour, bold=True)
            for purpose, size, colour in zip(_PURPOSES, sizes, colours, strict=True)
        ]
        box = self._panel.inset(0, max(self._panel.height - _PARTS_HEIGHT, 0) / 2)
        stacked_bars(pen, card(pen, box, message("Three sets of rows")), bars, grown)


class HeapsView:
    def __init__(self, page: Page, lesson: Lesson, terms: Terms, box: Box) -> None:
        self._terms, self._dots = terms, RowDots(page, terms.words, lesson.parts.train)
        self._views = {
            depth: heaped(page, box, lesson.deepest.to_depth(depth), self._dots)
            for depth in set(terms.layouts.values())
        }
        self._dealing = Dealing(page, lesson, terms.words)
        self._first = self._views[lesson.first.depth]

    def size(self, depth: int) -> Size:
        return Size(depth, self._views[self._terms.layouts[depth]])

    def room_for_the_chart(self, now: Moment) -> float:
        return now.progress("shallow", _GATHERED, _ROOTED)

    def draw(self, pen: Pen, now: Moment, phase: Phase) -> None:
        rooted = now.progress("shallow", _GATHERED, _ROOTED)
        opened = to_depth(phase.stage * now.progress("shallow", _ROOTED, MEASURING))
        if rooted == 1:
            phase.draw(pen, opened)
        elif not now.reached("shallow"):
            self._dealing.draw(pen.fade(now.progress("split", 0, 0.15)), now.progress("split", ARRIVED, 1))
        else:
            self._dealing.draw(pen.fade(now.before("shallow")), 1, with_training=False)
            spots, pitch = draw_frame(pen.fade(rooted), self._first, opened)
            dealing, gathered = self._dealing, now.eased("shallow", 0, _GATHERED)
            self._dots.draw_moving(pen, (dealing.training_spots, spots), (dealing.pitch, pitch), gathered)
