"""For classes, a column for each cut that some criterion ranks first."""

from collections.abc import Mapping

from splitviz.engine import Group
from splitviz.panels.cards.card import NamedFigure, card
from splitviz.panels.cards.group_card import class_figure, share_bar
from splitviz.panels.cards.rules import fit_rule
from splitviz.panels.plots.legend import Legend
from splitviz.panels.plots.score_curve import star
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.stage.theme import BODY, HEADING, Colour
from splitviz.story import between
from splitviz.text.messages import capital, message
from splitviz.text.numbers import whole
from splitviz.words.common import SIDES
from splitviz.words.measures import MEASURES

from .lesson import Lesson
from .score_rows import score_digits
from .terms import Terms

_WIDEST, _GUTTER, _BETWEEN_CARDS, _AROUND_RULE = 760, 32, 18, 110
_SIDE_HEIGHT, _ROOM_FOR_A_STAR = 44, 56
_MIX_BAR, _ROOM_FOR_COUNTS, _AROUND_COUNT = 20, 56, 34
_PURE_SIDES = message("left, pure"), message("right, pure")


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


class Finalists:
    def __init__(self, page: Page, lesson: Lesson, terms: Terms, colours: Mapping[str, Colour]) -> None:
        self._lesson, self._terms, self._colours = lesson, terms, colours
        self._legend = Legend.of_classes(page, page.body, terms.words)
        room, count = page.body.inset(0, Space.S).trim(top=self._legend.height), len(lesson.finalists)
        width = min(room.width, _WIDEST * count)
        self._columns = Box.around(room.x, room.y, width, room.height).equal_columns(count, _GUTTER)
        self._digits = {
            name: score_digits(scan).comparing(scan.scores[list(lesson.finalists.values())])
            for name, scan in lesson.scans.items()
        }

    def draw(self, pen: Pen, progress: float) -> None:
        if not pen:
            return
        self._legend.draw(pen)
        for letter, column in zip(self._lesson.finalists, self._columns, strict=True):
            above, below = column.rows(1.1, 1, gap=_BETWEEN_CARDS)
            self._draw_sides(pen, above, letter)
            self._draw_scores(pen, below, letter, progress)

    def _draw_sides(self, pen: Pen, box: Box, letter: str) -> None:
        index = self._lesson.finalists[letter]
        rule, cut = (
            fit_rule(pen.page, self._terms.rule(index), box.width - _AROUND_RULE, HEADING),
            self._terms.sweep.scan[index],
        )
        halves = card(pen, box, f"{letter}: {rule}").equal_rows(2)
        for side, group in enumerate((cut.left, cut.right)):
            title, mix = halves[side].rows(_SIDE_HEIGHT, 1, gap=0)
            name = _PURE_SIDES[side] if group.impurity == 0 else SIDES[side]
            pen.text(name, title.left, title.y + Space.S, BODY, pen.theme.quiet)
            draw_mix(pen, mix, group)

    def _draw_scores(self, pen: Pen, box: Box, letter: str, progress: float) -> None:
        scans, index = self._lesson.scans, self._lesson.finalists[letter]
        rows = card(pen, box, message("Weighted score")).equal_rows(len(scans))
        for turn, ((name, scan), row) in enumerate(zip(scans.items(), rows, strict=True)):
            shown = pen.fade(between(len(scans) * progress, turn, turn + 0.5))
            score, wins = (
                self._digits[name](float(scan.scores[index])),
                letter in self._lesson.favourites(name),
            )
            figure = NamedFigure(capital(MEASURES[name].name), score, self._colours[name], wins)
            figure.draw(shown, row.trim(right=_ROOM_FOR_A_STAR))
            if wins:
                star(shown, (row.right - Space.XL, row.y))
