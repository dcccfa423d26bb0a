"""Each point's weight as a fraction beside it, on a table that is small enough to work by hand."""

from collections.abc import Sequence

from splitviz.panels.trees.region_map import RegionMap
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.stage.theme import SMALL
from splitviz.story import between

from .lesson import Lesson
from .swelling import Swelling, ring_size
from .terms import in_figures, is_simple

_MOST_POINTS, _HEIGHT = 16, 32
_NEAR_A_STAGE = 0.25  # of a reweighting; between stages there is no number to show
# Where a label is tried, in turn: under its point, over it, either side, then slid along under and over.
_PLACES = (0, 1), (0, -1), (1, 0), (-1, 0), (0.3, 1), (-0.3, 1), (0.3, -1), (-0.3, -1)


class WeightLabels:
    """At each stage, all the points are labelled or none is."""

    def __init__(self, page: Page, lesson: Lesson, dots: Swelling, regions: Sequence[RegionMap]) -> None:
        view = regions[0].view
        self._stages: list[list[tuple[str, Box]]] = []
        for stage, (kinds, weights) in enumerate(lesson.exact_weights):
            if len(kinds) > _MOST_POINTS or not all(map(is_simple, weights.values())):
                break
            texts = [in_figures(weights[kind]) for kind in kinds]
            rings = zip(view.spots, ring_size(dots.sizes[stage]), strict=True)
            points = [Box.around(x, y, ring, ring) for (x, y), ring in rings]
            # These weights are seen with the stump that made them, and with the one that is fitted to them.
            cuts = [cut for each in regions[max(stage - 1, 0) : stage + 1] for cut in each.whole.cuts]
            widths = [page.type.width(text, SMALL) + Space.S for text in texts]
            boxes = _placed(points, widths, [Box(*min(cut), *max(cut)) for cut in cuts], view.plot.area)
            if not boxes:
                break
            self._stages.append(list(zip(texts, boxes, strict=True)))

    def draw(self, pen: Pen, stage: float) -> None:
        if round(stage) < len(self._stages):
            pen = pen.fade(1 - between(abs(stage - round(stage)), 0, _NEAR_A_STAGE))
            for text, box in self._stages[round(stage)]:
                pen.text(text, box.x, box.y, SMALL, align="center", role="weight")


def _placed(points: Sequence[Box], widths: Sequence[float], lines: Sequence[Box], room: Box) -> list[Box]:
    """A label against each point, clear of all else. If any has no place, there are none."""
    labels: list[Box] = []
    for point, width in zip(points, widths, strict=True):
        across, down = (point.width + width) / 2, (point.height + _HEIGHT) / 2
        tried = (Box.around(point.x + x * across, point.y + y * down, width, _HEIGHT) for x, y in _PLACES)
        taken = [*(other for other in points if other is not point), *labels]
        free = [
            box
            for box in tried
            if box.moved_into(room) == box
            and not any(map(box.overlaps, taken))
            and not any(map(_reaching(box, point).overlaps, lines))
        ]
        if not free:
            return []
        labels.append(free[0])
    return labels


def _reaching(label: Box, point: Box) -> Box:
    """From a label to the middle of its point: a cut must not come between them."""
    left, top, right, bottom = label
    return Box(min(left, point.x), min(top, point.y), max(right, point.x), max(bottom, point.y))
