"""The classes, likeliest first: from scores to chances, and the chances as bars."""

from math import ceil, fsum

import numpy as np

from splitviz.panels.plots.legend import class_dot
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import KEY_DOT, Radius, Space, Stroke
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import Moment
from splitviz.text.messages import message, plural

from .lesson import EnsembleLesson
from .softmax import Softmax
from .terms import POWERS_IN, TOTAL_IN, EnsembleTerms

CLASS_LINE = 36
_TALLEST_LINE, _LINE_FOR_BODY, _AFTER_MARKER, _BAR = 96, 44, 34, 26
_NAME_SHARE, _SHORTEST_TRACK = 0.4, 40


def _ranked(lesson: EnsembleLesson) -> list[int]:
    return sorted(range(len(lesson.chances)), key=lambda k: (k != lesson.prediction, -lesson.chances[k]))


def _draw_class(pen: Pen, line: Box, label: int, name: str, size: float, bold: bool) -> None:
    class_dot(pen, line.left + KEY_DOT / 2, line.y, label)
    left = line.left + _AFTER_MARKER
    pen.text(name, left, line.y, size, bold=bold, width=line.right - left, role="class")


class SoftmaxTable:
    """A line for each class that there is room for, one for the others together, and the total."""

    def __init__(self, page: Page, box: Box, lesson: EnsembleLesson, terms: EnsembleTerms) -> None:
        assert isinstance(terms.formula, Softmax)
        scores, powers, self._total, digits = terms.formula.powers(terms.working.digits)
        ranked, most = _ranked(lesson), max(int(box.height // CLASS_LINE) - 2, 2)
        self._labels = ranked if len(ranked) <= most else ranked[: most - 1]
        self._names = [terms.words.class_name(label) for label in self._labels]
        self._cells: list[tuple[str, str, str]] = [
            (scores[label], powers[label], terms.chance(float(lesson.chances[label])))
            for label in self._labels
        ]
        if others := ranked[len(self._labels) :]:
            power = fsum(powers[label].seen for label in others)
            self._names.append(plural("{n} other", "{n} others", len(others)))
            self._cells.append(("", digits(power), ""))
        count = len(self._cells) + 2
        box = box.inset(0, max(box.height - count * _TALLEST_LINE, 0) / 2)
        self._header, *self._lines, self._foot = box.equal_rows(count)
        self._headings = message("score"), message("exp(score)"), message("chance")
        columns = [[heading, *cells] for heading, *cells in zip(self._headings, *self._cells, strict=True)]
        columns[1].append(self._total)
        names = page.type.widest(self._names, BODY, True) + _AFTER_MARKER
        for self._size in (BODY, SMALL):
            widths = [page.type.widest(column, self._size, True) + Space.XXL for column in columns]
            if (spare := box.width - names - sum(widths)) >= 0 and self._foot.height >= _LINE_FOR_BODY:
                break
        widths = [width + max(spare, 0) / 3 for width in widths]
        self._names_end, *self._rights = (box.right - sum(widths) + np.cumsum([0, *widths])).tolist()

    def draw(self, pen: Pen, now: Moment) -> None:
        if not (pen := pen.fade(now.shown("chance"))):
            return
        header, foot, size, quiet = self._header, self._foot, self._size, pen.theme.quiet
        pens = [pen, pen.fade(now.progress("chance", *POWERS_IN)), pen.fade(now.progress("chance", 0.7, 0.8))]
        for y in (header.bottom, foot.top):
            pen.line([(header.left, y), (header.right, y)], pen.theme.rule, Stroke.THIN)
        for heading, right in zip(self._headings, self._rights, strict=True):
            pen.text(heading, right, header.y, size, quiet, align="right")
        for place, (line, name, cells) in enumerate(zip(self._lines, self._names, self._cells, strict=True)):
            room = line._replace(right=self._names_end)
            if place < len(self._labels):
                _draw_class(pen, room, self._labels[place], name, size, place == 0)
            else:
                pen.text(name, line.left, line.y, size, quiet, width=room.width)
            for come, cell, right in zip(pens, cells, self._rights, strict=True):
                come.text(cell, right, line.y, size, bold=place == 0, align="right", role="softmax")
        summed = pen.fade(now.progress("chance", *TOTAL_IN))
        summed.text(message("total"), foot.left, foot.y, size, quiet)
        summed.text(self._total, self._rights[1], foot.y, size, align="right", role="softmax-total")


class ChanceBars:
    """Every class, in as many columns as it takes."""

    def __init__(self, page: Page, box: Box, lesson: EnsembleLesson, terms: EnsembleTerms) -> None:
        self._labels, self._chances = _ranked(lesson), lesson.chances.tolist()
        self._names = [terms.words.class_name(label) for label in self._labels]
        self._figures = [terms.chance(self._chances[label]) for label in self._labels]
        columns = ceil(len(self._labels) / max(box.height // CLASS_LINE, 1))
        rows = ceil(len(self._labels) / columns)
        box = box.inset(0, max(box.height - rows * _TALLEST_LINE, 0) / 2)
        self._lines = [
            line for part in box.equal_columns(columns, Space.GUTTER) for line in part.equal_rows(rows)
        ]
        width = self._lines[0].width
        self._size = BODY if box.height / rows >= _LINE_FOR_BODY and columns == 1 else SMALL
        self._figure_width = page.type.widest(self._figures, self._size, True) + Space.L
        room = width - self._figure_width
        self._name_width = min(page.type.widest(self._names, self._size, True) + _AFTER_MARKER + 1, room)
        if columns == 1:
            self._name_width = min(self._name_width, _NAME_SHARE * width)

    def draw(self, pen: Pen, grown: float) -> None:
        if not pen:
            return
        for place, (label, line) in enumerate(zip(self._labels, self._lines, strict=False)):
            name = line._replace(right=line.left + self._name_width)
            _draw_class(pen, name, label, self._names[place], self._size, place == 0)
            figure = self._figures[place]
            pen.text(figure, line.right, line.y, self._size, bold=place == 0, align="right", role="chance")
            track = Box(
                name.right + Space.L, line.y - _BAR / 2, line.right - self._figure_width, line.y + _BAR / 2
            )
            if track.width >= _SHORTEST_TRACK:
                pen.rect(track, pen.theme.rule, Radius.BAR)
                bar = track.trim(right=track.width * (1 - grown * self._chances[label]))
                pen.rect(bar, pen.theme.group(label), Radius.BAR, role="chance-bar")
