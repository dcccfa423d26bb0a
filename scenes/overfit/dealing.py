"""The rows as one heap of dots, which is dealt into a heap each for training, validation and the test."""

import numpy as np

from splitviz.panels.plots.error_curves import held_out_error_colour
from splitviz.panels.plots.piles import pile, pile_pitch
from splitviz.panels.plots.row_dots import RowDots
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY, LARGE
from splitviz.story import between, lerp, smooth
from splitviz.text.messages import message, notation
from splitviz.text.numbers import whole
from splitviz.words.common import TEST, TRAINING, VALIDATION
from splitviz.words.table import Words

from .lesson import Lesson

_NAMES = (
    (TRAINING, message("grow the tree")),
    (VALIDATION, message("choose its depth")),
    (TEST, message("score it, once")),
)
_LABEL_HEIGHT, _NAME_DROP, _PURPOSE_DROP, _BETWEEN_HEAPS = 104, 38, 82, 70
_JOURNEY, _HIDDEN = 0.45, 0.45  # the share of the deal that each row takes; the test rows' opacity


class Dealing:
    def __init__(self, page: Page, lesson: Lesson, words: Words) -> None:
        parts, body, self._dots = lesson.parts, page.body.trim(top=Space.L), RowDots(page, words)
        self._sizes = list(parts.sizes.values())
        self._colours = page.theme.quiet, held_out_error_colour(page.theme, lesson.dataset), page.theme.text
        self._members = [
            np.isin(self._dots.rows, rows) for rows in (parts.train, parts.validation, parts.test)
        ]
        if page.is_upright:
            above, below = body.equal_rows(2, Space.XXL)
            rooms = [above, *below.equal_columns(2, _BETWEEN_HEAPS)]
        else:
            rooms = body.columns(2, 1, 1, gap=_BETWEEN_HEAPS)
        boxes = [room.trim(bottom=_LABEL_HEIGHT) for room in rooms]
        heaps = list(zip(boxes, self._members, strict=True))
        self.pitch = min(pile_pitch(int(members.sum()), box.width, box.height) for box, members in heaps)
        self._dealt = np.zeros((len(self._dots), 2))
        for box, members in heaps:
            self._dealt[members] = pile(box, self._dots.y[members], self.pitch)
        # Heaps that do not fill their room stand in the middle of it.
        over_heaps = (
            self._dealt[members, 1].min(initial=box.bottom) - self.pitch - box.top for box, members in heaps
        )
        rise = max(min(over_heaps), 0) / 2
        self._dealt[:, 1] -= rise
        self._grounds = [box.trim(bottom=rise) for box in boxes]
        self._together = pile(body.trim(bottom=_LABEL_HEIGHT + rise), self._dots.y, self.pitch)
        self._starts = np.random.default_rng(0).random(len(self._dots)) * (1 - _JOURNEY)
        self.training_spots = self._dealt[self._members[0]]

    def draw(self, pen: Pen, progress: float, with_training: bool = True) -> None:
        if not pen:
            return
        along = smooth(np.clip((progress - self._starts) / _JOURNEY, 0, 1)[:, None])
        spots, named = lerp(self._together, self._dealt, along), pen.fade(between(progress, 0.8, 1))
        training, validation, test = self._members
        if with_training:
            self._dots.draw(pen, spots, self.pitch, training)
        self._dots.draw(pen, spots, self.pitch, validation)
        self._dots.draw(pen.fade(1 - (1 - _HIDDEN) * between(progress, 0.8, 1)), spots, self.pitch, test)
        for box, (name, purpose), size, colour in zip(
            self._grounds, _NAMES, self._sizes, self._colours, strict=True
        ):
            y = box.bottom + Space.XS
            named.line([(box.left, y), (box.right, y)], colour, Stroke.STRONG)
            heading = notation("{}: {}", name, whole(size))
            named.text(heading, box.x, y + _NAME_DROP, LARGE, colour, bold=True, align="center", role="part")
            named.text(
                purpose,
                box.x,
                y + _PURPOSE_DROP,
                BODY,
                colour,
                align="center",
                width=box.width + Space.GUTTER,
            )
