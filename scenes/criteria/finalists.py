"""For classes, the cuts that the criteria rank first, side by side with their scores."""

from typing import NamedTuple

import numpy as np

from splitviz.engine import Group
from splitviz.engine.arrays import Floats, Mask
from splitviz.panels.cards.card import NamedFigure, card, under_heading
from splitviz.panels.cards.group_card import class_figure, share_bar
from splitviz.panels.cards.rules import fit_rule
from splitviz.panels.plots.piles import centred_pile, pile_pitch
from splitviz.panels.plots.row_dots import RowDots
from splitviz.panels.plots.score_curve import star
from splitviz.panels.plots.sides import valued_headings
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.stage.theme import BODY, HEADING
from splitviz.story import between
from splitviz.text.messages import capital, message
from splitviz.text.numbers import whole
from splitviz.words.common import NO_SPLIT, SIDES
from splitviz.words.measures import MEASURES

from .lesson import Lesson
from .score_rows import score_digits
from .terms import Terms

_GUTTER, _BETWEEN_CARDS, _AROUND_RULE = 32, 18, 110
_SIDE_HEIGHT, _TALLEST_SIDE, _ROOM_FOR_A_STAR = 44, 140, 56
_LOWEST_TRAY = 110  # for the rows as dots
_MIX_BAR, _ROOM_FOR_COUNTS, _AROUND_COUNT = 20, 56, 34
_ALL, _PURE = message("All"), message("pure")


def draw_mix(pen: Pen, box: Box, group: Group) -> None:
    """A bar of the classes, over their counts if there is room."""
    cells, sizes = box.equal_columns(len(group.counts)), [whole(count) for count in group.counts]
    bar = Box.around(box.x, box.y, box.width, _MIX_BAR)
    if box.height < _ROOM_FOR_COUNTS or pen.type.widest(sizes, BODY) + _AROUND_COUNT > cells[0].width:
        share_bar(pen, bar, group.shares)
        return
    share_bar(pen, bar.trim(top=-Space.XL, bottom=Space.XL), group.shares)
    for label, (cell, size) in enumerate(zip(cells, sizes, strict=True)):
        class_figure(pen, cell.left, box.y + Space.L, label, size)


class _Side(NamedTuple):
    name: str
    group: Group
    members: Mask  # of the dots
    box: Box

    @property
    def tray(self) -> Box:
        """What its name and its counts leave for its dots."""
        return self.box.trim(top=_TALLEST_SIDE, bottom=Space.M)


class Finalists:
    def __init__(self, page: Page, lesson: Lesson, terms: Terms) -> None:
        self._lesson, self._terms = lesson, terms
        letters = list(lesson.finalists)
        if len({letter for name in lesson.scans for letter in lesson.favourites(name)}) == 1:
            letters.insert(0, "")
        room = page.body.inset(0, Space.S)
        if page.is_upright:
            cards = [
                row.columns(1.5, 1, gap=_BETWEEN_CARDS) for row in room.equal_rows(len(letters), Space.XXL)
            ]
        else:
            columns = room.equal_columns(len(letters), _GUTTER)
            cards = [column.rows(1.1, 1, gap=_BETWEEN_CARDS) for column in columns]
        self._cards = dict(zip(letters, cards, strict=True))
        self._dots = RowDots(page, terms.words)
        self._sides = {letter: self._lay_sides(page, letter, box) for letter, (box, _) in self._cards.items()}
        trays = [side for sides in self._sides.values() for side in sides]
        self._pitch = min(pile_pitch(side.members.sum(), side.tray.width, side.tray.height) for side in trays)
        self._heaps = None
        if min(side.tray.height for side in trays) >= _LOWEST_TRAY:
            self._heaps = {letter: self._heap(sides) for letter, sides in self._sides.items()}
        self._digits = {
            name: score_digits(scan).comparing([self._score(letter, name) for letter in letters])
            for name, scan in lesson.scans.items()
        }

    def _score(self, letter: str, criterion: str) -> float:
        if not letter:
            return self._lesson.wholes[criterion].impurity
        return float(self._lesson.scans[criterion].scores[self._lesson.finalists[letter]])

    def _lay_sides(self, page: Page, letter: str, box: Box) -> list[_Side]:
        lesson, inner = self._lesson, under_heading(box)
        if not letter:
            return [_Side(_ALL, lesson.wholes["gini"], np.ones(len(self._dots), dtype=bool), inner)]
        index = lesson.finalists[letter]
        cut = self._terms.sweep.scan[index]
        names = valued_headings(page, self._terms.rule(index), inner.width) or map(capital, SIDES)
        goes_left = lesson.places[self._dots.rows] <= cut.threshold
        return list(map(_Side, names, (cut.left, cut.right), (goes_left, ~goes_left), inner.equal_rows(2)))

    def _heap(self, sides: list[_Side]) -> Floats:
        spots = np.empty((len(self._dots), 2))
        for side in sides:
            spots[side.members] = centred_pile(side.tray, self._dots.y[side.members], self._pitch)
        return spots

    def draw(self, pen: Pen, progress: float) -> None:
        for letter, (sides, scores) in self._cards.items() if pen else ():
            card(pen, sides, self._heading(pen.page, letter, sides.width - _AROUND_RULE))
            for side in self._sides[letter]:
                box = side.box._replace(bottom=side.tray.top) if self._heaps else side.box
                _draw_group(pen, box, side.name, side.group)
            if self._heaps:
                self._dots.draw(pen, self._heaps[letter], self._pitch)
            self._draw_scores(pen, scores, letter, progress)

    def _heading(self, page: Page, letter: str, room: float) -> str:
        if not letter:
            return capital(NO_SPLIT)
        return f"{letter}: {fit_rule(page, self._terms.rule(self._lesson.finalists[letter]), room, HEADING)}"

    def _draw_scores(self, pen: Pen, box: Box, letter: str, progress: float) -> None:
        scans, heading = self._lesson.scans, message("Weighted score") if letter else message("Score")
        rows = card(pen, box, heading).equal_rows(len(scans))
        for turn, (name, row) in enumerate(zip(scans, rows, strict=True)):
            shown = pen.fade(between(len(scans) * progress, turn, turn + 0.5))
            score, wins = (
                self._digits[name](self._score(letter, name)),
                letter in self._lesson.favourites(name),
            )
            figure = NamedFigure(capital(MEASURES[name].name), score, pen.theme.best if wins else None, wins)
            figure.draw(shown, row.trim(right=_ROOM_FOR_A_STAR))
            if wins:
                star(shown, (row.right - Space.XL, row.y))


def _draw_group(pen: Pen, box: Box, name: str, group: Group) -> None:
    title, mix = box.inset(0, max(box.height - _TALLEST_SIDE, 0) / 2).rows(_SIDE_HEIGHT, 1, gap=0)
    y = title.y + Space.XS
    room = title.width - pen.text(name, title.left, y, BODY, pen.theme.quiet) - Space.L
    if group.impurity == 0 and pen.type.width(_PURE, BODY, True) <= room:
        pen.text(_PURE, title.right, y, BODY, bold=True, align="right")
    draw_mix(pen, mix, group)
