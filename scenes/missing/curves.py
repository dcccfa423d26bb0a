"""A score curve for each side that the gaps can take, and each way's best score."""

import numpy as np

from splitviz.engine.arrays import Floats
from splitviz.engine.scan import no_worse
from splitviz.panels.plots.axis import Axis
from splitviz.panels.plots.legend import Entry, Legend
from splitviz.panels.plots.plot import Plot
from splitviz.panels.plots.score_curve import ScoreCurve, draw_baseline, label_baseline, staircase, star
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box, Point
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import SMALL, Theme
from splitviz.words.common import NO_SPLIT

from .lesson import Lesson, Trial, Way
from .terms import WAY_NAMES, Terms

MARKERS = {Way.LEFT: "<", Way.RIGHT: ">", Way.ALONE: "X"}
_BASELINE_LABEL, _UNDER_THE_BEST, _LEAST_BETWEEN, _KEY_DROP = 42, 56, 50, 9
_MARKER, _STAR, _LABEL_HEIGHT, _LABEL_REACH = 26, 44, 32, 36
# In widths and reaches, the nearest first.
_LABEL_PLACES = [
    *((across, down) for across in (0, 0.3, -0.3, 0.6, -0.6) for down in (1, -1)),
    *((across, down) for across in (0.7, -0.7, 1, -1) for down in (0, 0.5, -0.5, 1, -1)),
]
_WIDTHS = {Way.LEFT: Stroke.HEAVY, Way.RIGHT: Stroke.LIGHT}


def way_colour(theme: Theme, lesson: Lesson, way: Way) -> Colour:
    """Left and right have their sides' hues, unless classes have taken them."""
    classes = len(lesson.dataset.classes)
    if not lesson.has_gaps:
        return theme.text
    if not classes:
        return {Way.LEFT: theme.group(0), Way.RIGHT: theme.group(1), Way.ALONE: theme.text}[way]
    if way is Way.LEFT:
        return theme.spare(classes)
    return theme.text if way is Way.RIGHT and theme.spare(classes) != theme.text else theme.quiet


def _key(page: Page, box: Box, lesson: Lesson) -> Legend:
    ways = list(lesson.finalists) if lesson.has_gaps else []
    entries = [Entry(WAY_NAMES[way], way_colour(page.theme, lesson, way), MARKERS[way]) for way in ways]
    return Legend(page, box.trim(left=Space.L, top=_KEY_DROP, right=Space.L), entries)


def key_height(page: Page, box: Box, lesson: Lesson) -> float:
    return max(_key(page, box, lesson).height + _KEY_DROP, _LEAST_BETWEEN)


def scores_axis(lesson: Lesson, terms: Terms, height: float) -> Axis:
    """From the best score up to that of no split, with room for a label beyond each."""
    low = min(each.candidate.score for each in lesson.finalists.values())
    high = lesson.tree.root.group.impurity
    if no_worse(high, low):
        low = 0.0
    per_unit = (high - low) / (height - _BASELINE_LABEL - _UNDER_THE_BEST)
    lowest = max(low - per_unit * _UNDER_THE_BEST, 0.0)
    headroom = (high - lowest) * _BASELINE_LABEL / (height - _BASELINE_LABEL)
    return Axis(terms.words.measure.weighted, lowest, high + headroom)


def _touches(box: Box, pieces: Floats) -> bool:
    box = box.inset(-Stroke.HEAVY / 2)
    return bool(
        ((pieces[:, :2] < (box.right, box.bottom)) & (pieces[:, 2:] > (box.left, box.top))).all(axis=1).any()
    )


class Curves:
    def __init__(self, page: Page, plot: Plot, frame: Plot, key: Box, lesson: Lesson, terms: Terms) -> None:
        """`plot` spans the known values, and `frame` the lanes too."""
        self.plot, self._frame, self._lesson = plot, frame, lesson
        self._key = _key(page, key, lesson)
        self._curves = {way: ScoreCurve(plot, lesson.scans[way]) for way in terms.sweeps}
        self._figures = {way: terms.digits(each.candidate.score) for way, each in lesson.finalists.items()}
        self._labels = self._label_boxes(page)

    def spot(self, trial: Trial) -> Point:
        return self.plot.x_at(trial.candidate.threshold), self.plot.y_at(trial.candidate.score)

    def _pieces(self, way: Way) -> Floats:
        """The left, top, right and bottom of each tread and riser of a curve."""
        scan = self._lesson.scans[way]
        corners = staircase(self.plot, scan, np.arange(len(scan)))
        return np.hstack([np.minimum(corners[:-1], corners[1:]), np.maximum(corners[:-1], corners[1:])])

    def _label_boxes(self, page: Page) -> dict[Way, Box]:
        """Each in the first free place around its marker, clear of the curves. The winner chooses first."""
        lesson, area = self._lesson, self._frame.area
        baseline = self._frame.y_at(lesson.tree.root.group.impurity)
        left = area.right - page.type.width(NO_SPLIT, SMALL) - Space.S
        taken, boxes = [Box(left, baseline - _BASELINE_LABEL, area.right, baseline)], {}
        taken += [Box.around(*self.spot(each), _MARKER, _MARKER) for each in lesson.finalists.values()]
        taken.append(Box(area.left, baseline, area.right, baseline).inset(0, -Stroke.THIN))
        pieces = np.vstack([np.empty((0, 4)), *map(self._pieces, self._curves)])
        for way in sorted(lesson.finalists, key=lambda way: way is not lesson.winner.way):
            x, y = self.spot(lesson.finalists[way])
            width = page.type.width(self._figures[way], SMALL, True) + Space.M
            places = (
                Box.around(x + across * (width + Space.XS), y + down * _LABEL_REACH, width, _LABEL_HEIGHT)
                for across, down in _LABEL_PLACES
            )
            free = (
                box
                for box in places
                if box.moved_into(area) == box
                and not any(map(box.overlaps, taken))
                and not _touches(box, pieces)
            )
            if box := next(free, None):
                boxes[way] = box
                taken.append(box)
        return boxes

    def draw_ground(self, pen: Pen) -> None:
        draw_baseline(pen, self._frame, self._lesson.tree.root.group.impurity)

    def draw_key(self, pen: Pen) -> None:
        label_baseline(pen, self._frame, self._lesson.tree.root.group.impurity)
        self._key.draw(pen)

    def draw_curve(self, pen: Pen, way: Way, until: float) -> None:
        """The first is broad, so that it still shows where the second lies on it."""
        if way in self._curves:
            width = _WIDTHS[way] if self._lesson.has_gaps else Stroke.PLAIN
            self._curves[way].draw(pen, until, way_colour(pen.theme, self._lesson, way), width=width)

    def mark_best(self, pen: Pen, way: Way) -> None:
        colour = way_colour(pen.theme, self._lesson, way)
        if box := self._labels.get(way):
            pen.rect(box, pen.theme.background, Radius.BLOCK)
            pen.text(
                self._figures[way], box.x, box.y, SMALL, colour, bold=True, align="center", role="way-best"
            )
        marker = MARKERS[way] if self._lesson.has_gaps else "o"
        pen.dots(self.spot(self._lesson.finalists[way]), colour, _MARKER, marker)

    def mark_winner(self, pen: Pen) -> None:
        star(pen, self.spot(self._lesson.winner), _STAR)
