"""A score curve for each side that the gaps can take, and each way's best score."""

from itertools import combinations

from splitviz.panels.plots.axis import Axis
from splitviz.panels.plots.legend import Entry, Legend
from splitviz.panels.plots.plot import Plot
from splitviz.panels.plots.score_curve import ScoreCurve, draw_baseline, label_baseline, score_axis, star
from splitviz.stage.geometry import Box, Point, spread
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space
from splitviz.stage.theme import SMALL, Colour, Theme

from .lesson import Lesson, Trial, Way
from .terms import WAY_NAMES, Terms

MARKERS = {Way.LEFT: "<", Way.RIGHT: ">", Way.ALONE: "X"}
_BASELINE_LABEL, _LEAST_BETWEEN, _KEY_DROP = 42, 50, 9
_MARKER, _STAR, _LABEL_HEIGHT, _LABEL_REACH = 22, 44, 32, 36


def way_colour(theme: Theme, lesson: Lesson, way: Way) -> Colour:
    """Left and right have their sides' hues, unless classes have taken them."""
    classes = len(lesson.dataset.classes)
    if way is Way.ALONE or not lesson.has_gaps:
        return theme.text
    if not classes:
        return theme.group(0 if way is Way.LEFT else 1)
    return theme.spare(classes) if way is Way.LEFT else theme.quiet


def _key(page: Page, box: Box, lesson: Lesson) -> Legend:
    ways = list(lesson.finalists) if lesson.has_gaps else []
    entries = [Entry(WAY_NAMES[way], way_colour(page.theme, lesson, way), MARKERS[way]) for way in ways]
    return Legend(page, box.trim(left=Space.L, top=_KEY_DROP, right=Space.L), entries)


def key_height(page: Page, box: Box, lesson: Lesson) -> float:
    return max(_key(page, box, lesson).height + _KEY_DROP, _LEAST_BETWEEN)


def scores_axis(lesson: Lesson, terms: Terms, height: float) -> Axis:
    scores = [lesson.tree.root.group.impurity, *(each.candidate.score for each in lesson.finalists.values())]
    return score_axis(terms.words.measure.weighted, scores, _BASELINE_LABEL / (height - _BASELINE_LABEL))


class Curves:
    def __init__(self, page: Page, plot: Plot, frame: Plot, key: Box, lesson: Lesson, terms: Terms) -> None:
        """`plot` spans the known values, and `frame` the lanes too."""
        self._plot, self._frame, self._lesson = plot, frame, lesson
        self._key = _key(page, key, lesson)
        self._curves = {way: ScoreCurve(plot, lesson.scans[way]) for way in terms.sweeps}
        self._figures = {way: terms.digits(each.candidate.score) for way, each in lesson.finalists.items()}
        self._labels = self._label_boxes(page)

    def spot(self, trial: Trial) -> Point:
        return self._plot.x_at(trial.candidate.threshold), self._plot.y_at(trial.candidate.score)

    def _label_boxes(self, page: Page) -> dict[Way, Box]:
        """Under each marker if there is room. Those that would collide step aside."""
        area, boxes = self._frame.area, []
        for way, finalist in self._lesson.finalists.items():
            x, y = self.spot(finalist)
            y += _LABEL_REACH if y + _LABEL_REACH + _LABEL_HEIGHT / 2 <= area.bottom else -_LABEL_REACH
            width = page.type.width(self._figures[way], SMALL, True) + Space.M
            boxes.append(Box.around(x, y, width, _LABEL_HEIGHT).moved_into(area))
        if any(one.overlaps(other) for one, other in combinations(boxes, 2)):
            places = spread([box.x for box in boxes], [box.width for box in boxes], area.left, area.right)
            boxes = [
                Box.around(x, box.y, box.width, box.height) for x, box in zip(places, boxes, strict=True)
            ]
        return dict(zip(self._lesson.finalists, boxes, strict=True))

    def draw_ground(self, pen: Pen) -> None:
        draw_baseline(pen, self._frame, self._lesson.tree.root.group.impurity)

    def draw_key(self, pen: Pen) -> None:
        label_baseline(pen, self._frame, self._lesson.tree.root.group.impurity)
        self._key.draw(pen)

    def draw_curve(self, pen: Pen, way: Way, until: float) -> None:
        if way in self._curves:
            self._curves[way].draw(pen, until, way_colour(pen.theme, self._lesson, way))

    def mark_best(self, pen: Pen, way: Way) -> None:
        colour, box = way_colour(pen.theme, self._lesson, way), self._labels[way]
        pen.rect(box, pen.theme.background, Radius.BLOCK)
        pen.text(self._figures[way], box.x, box.y, SMALL, colour, bold=True, align="center", role="way-best")
        marker = MARKERS[way] if self._lesson.has_gaps else "o"
        pen.dots(self.spot(self._lesson.finalists[way]), colour, _MARKER, marker)

    def mark_winner(self, pen: Pen) -> None:
        star(pen, self.spot(self._lesson.winner), _STAR)
