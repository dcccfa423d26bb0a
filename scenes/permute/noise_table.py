"""The top of the table, as the column of noise is added to it."""

import numpy as np

from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space
from splitviz.story import between, lerp, smooth

from .lesson import Lesson
from .sheet import Sheet, feature_column, fitting, lefts, most_rows, target_column
from .terms import Terms

_MOST_TRIED, _WANTED, _WASH = 12, 5, 0.14


class NoiseTable:
    def __init__(self, page: Page, box: Box, lesson: Lesson, terms: Terms) -> None:
        dataset, noise, real = lesson.dataset, lesson.noise, lesson.subject.real_features
        assert noise is not None
        rows = np.arange(min(most_rows(box), len(dataset)))
        columns = [
            feature_column(terms, noise, dataset.x[rows, noise]),
            target_column(terms, dataset.target.label, dataset.y[rows]),
            *(feature_column(terms, each, dataset.x[rows, each]) for each in real[:_MOST_TRIED]),
        ]
        widths = fitting(page, columns, _WANTED, box.width)
        self._sheet = Sheet(box, rows, len(dataset) - len(rows), len(real) + 2 - len(widths))
        self._noise, target, *features = zip(columns, widths, strict=False)
        self._own = [*features, target]
        self._before = lefts(box, [width for _, width in self._own])
        self._after = lefts(box, [width for _, width in (*features, self._noise, target)])
        self._noise_left = self._after.pop(-2)
        self._colour = page.theme.spare(len(dataset.classes))

    def draw(self, pen: Pen, t: float) -> None:
        if not pen:
            return
        sheet, room = self._sheet, smooth(between(t, 0.2, 0.45))
        (noise, width), left, added = self._noise, self._noise_left, pen.fade(between(t, 0.45, 0.55))
        sheet.draw_ground(pen)
        band = Box(left - Space.M, sheet.box.top, left + width + Space.M, sheet.body.bottom)
        added.rect(band, pen.theme.tint(self._colour, _WASH), Radius.PILL)
        for (column, own_width), before, after in zip(self._own, self._before, self._after, strict=True):
            sheet.draw(pen, column, lerp(before, after, room), own_width)
        sheet.draw_title(added, noise.title, left, width, self._colour)
        filled = between(t, 0.55, 1) * len(sheet.rows)
        for row in range(len(sheet.rows)):
            sheet.draw_cell(pen.fade(between(filled, row, row + 1)), noise, row, left, width)
