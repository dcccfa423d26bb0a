"""All of the weight as one bar. A stump's mistakes gather at its left, where their length is ε."""

import numpy as np

from splitviz.engine.arrays import Floats, Ints, Mask
from splitviz.stage.colour import mix
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.story import between, part_way, smooth

from .cues import Cues
from .lesson import Lesson
from .terms import GATHERED

_MOST_APART = 30  # rows; more are pooled with those of their class that fare alike
_PALE = 0.6


class WeightBar:
    def __init__(self, box: Box, lesson: Lesson) -> None:
        self._box, y, stages = box, lesson.dataset.y, lesson.exact_weights
        self._is_by_row = len(y) <= _MOST_APART
        last = lesson.slow_rounds[-1]
        alike = np.arange(len(y)) if self._is_by_row else (2 * last.kinds + last.wrong) * lesson.n_classes + y
        _, rows, counts = np.unique(alike, return_index=True, return_counts=True)
        self._labels = y[rows]
        self._widths = [
            counts * np.array([float(each[kind]) for kind in kinds[rows]]) for kinds, each in stages
        ]
        self._wrong = [each.wrong[rows] for each in lesson.slow_rounds]
        # What goes first in the bar: nothing at the start, then each round's mistakes.
        self._orders = [
            np.lexsort([self._labels, ~wrong]) for wrong in (np.zeros(len(rows), bool), *self._wrong)
        ]

    def draw(self, pen: Pen, cues: Cues) -> None:
        box, theme = self._box, pen.theme
        widths = box.width * part_way(self._widths, sum(cue.reweighted for cue in cues.rounds))
        sorting = sum(smooth(between(cue.judged, 0.1, GATHERED)) for cue in cues.rounds)
        lefts = box.left + part_way([_starts(widths, order) for order in self._orders], sorting)
        focus, wrong = 0.0, self._wrong[0]
        for cue, own in zip(cues.rounds, self._wrong, strict=True):
            if own.any() and (lit := min(between(cue.judged, 0, 0.2), cue.stays)):
                focus, wrong = lit, own
        self._draw_pieces(pen, lefts, widths, wrong if focus else np.zeros_like(wrong), focus)
        for cue, own in zip(cues.rounds, self._wrong, strict=True):
            if own.any():
                mistakes = box._replace(right=box.left + float(widths[own].sum())).inset(-Space.XS)
                ringed = pen.fade(min(between(cue.judged, GATHERED, 0.9), cue.stays))
                ringed.rect(
                    mistakes, None, Radius.BLOCK, edge=theme.text, edge_width=Stroke.EDGE, role="error"
                )

    def _draw_pieces(self, pen: Pen, lefts: Floats, widths: Floats, wrong: Mask, focus: float) -> None:
        theme, order = pen.theme, np.argsort(wrong, kind="stable")  # mistakes slide over the rest
        pieces = [self._box._replace(left=lefts[each], right=lefts[each] + widths[each]) for each in order]
        fills = [
            mix(theme.group(int(self._labels[each])), theme.card, 0 if wrong[each] else _PALE * focus)
            for each in order
        ]
        edge, width = (theme.card, Stroke.LIGHT) if self._is_by_row else (None, Stroke.HAIR / 2)
        pen.quads([each.outline() for each in pieces], fills, edge=edge, edge_width=width, role="weights")


def _starts(widths: Floats, order: Ints) -> Floats:
    """Where each piece begins, if they are laid end to end in this order."""
    starts = np.empty_like(widths)
    starts[order] = np.cumsum(widths[order]) - widths[order]
    return starts
