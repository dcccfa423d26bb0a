"""`adaboost` on more features than a map can show: a lane for each class, in which rows slide to a side."""

from math import sqrt

import numpy as np

from splitviz.engine.arrays import Floats, Ints, Mask, Targets
from splitviz.panels.plots.axis import Axis
from splitviz.panels.plots.piles import strewn
from splitviz.panels.plots.plot import X_MARGIN, Plot
from splitviz.panels.plots.table_axes import target_axis
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import BODY
from splitviz.story import between, part_way, smooth
from splitviz.text.messages import message
from splitviz.words.table import Words

from .cues import Cues
from .lesson import Lesson, classes_of, question_of
from .stump_view import draw_answer
from .swelling import Swelling

_VERDICTS = message("voted right"), message("voted wrong")
_HEADING, _WASH = 52, 0.16
_DOT_SHARE, _SMALLEST_DOT, _LARGEST_DOT = 0.62, 7, 32  # of the distance between neighbours


def _scattered(groups: Targets) -> Floats:
    """For each row, a place across and down from 0 to 1. Those of a group are spread evenly."""
    turns = np.zeros(len(groups))
    # In a sorted table, the heavy rows would otherwise pile up.
    shuffled = np.random.default_rng(0).permutation(len(groups))
    for group in np.unique(groups):
        rows = shuffled[groups[shuffled] == group]
        turns[rows] = np.arange(len(rows))
    return np.column_stack([(turns + 0.5) / np.bincount(groups)[groups], strewn(turns)])


class InLanes:
    """A shaded cell is one in which the rows get their own class."""

    def __init__(self, page: Page, box: Box, lesson: Lesson, words: Words) -> None:
        self._lesson, self._words, drawn = lesson, words, lesson.dataset.take(lesson.drawn_rows)
        lanes = target_axis(page.theme, words)
        self._plot = Plot.within(page, box.trim(top=_HEADING, bottom=-X_MARGIN), Axis("", 0, 1), lanes)
        area = self._plot.area
        self._headings = area._replace(top=box.top, bottom=area.top).equal_columns(2, Space.L)
        self._cells = [side.equal_rows(lesson.n_classes)[::-1] for side in area.equal_columns(2, Space.L)]
        cell = self._cells[0][0]
        apart = sqrt(cell.width * cell.height / np.bincount(drawn.y).max())
        size = float(np.clip(_DOT_SHARE * min(apart, cell.height), _SMALLEST_DOT, _LARGEST_DOT))
        self.dots = Swelling(lesson, size)
        self._labels, self._inset = drawn.y, min(size + Space.XS, cell.height / 3)

        in_lane = _scattered(drawn.y)
        self._unsorted = self._placed(in_lane, area.left, area.width)
        questions = [question_of(each.stump) for each in lesson.slow_rounds]
        self._by_stump = [self._parted(each.answers(drawn.x[:, each.feature])) for each in questions]
        # From one vote to the next, only the rows that change sides move.
        last = lesson.drawn_mistakes[-1]
        at_last, elsewhere = self._parted(last), self._parted(~last, in_lane)
        self._by_vote = [
            np.where((each == last)[:, None], at_last, elsewhere) for each in lesson.drawn_mistakes
        ]

    def _placed(self, places: Floats, lefts: Floats | float, width: float) -> Floats:
        room = np.array([width, self._cells[0][0].height]) - 2 * self._inset
        middles = np.broadcast_arrays(lefts + width / 2, self._plot.up(self._labels))
        return np.asarray(np.column_stack(middles) + (places - 0.5) * room)

    def _parted(self, sides: Ints | Mask, places: Floats | None = None) -> Floats:
        """Each row in the left or the right cell of its lane."""
        (left, *_), (right, *_) = self._cells
        places = _scattered(2 * self._labels + sides) if places is None else places
        return self._placed(places, np.where(sides, right.left, left.left), left.width)

    def spots(self, cues: Cues) -> Floats:
        way = [self._unsorted, *self._by_stump]
        stage = sum(smooth(between(each.fitted, 0.2, 1)) for each in cues.rounds)
        if self._lesson.has_vote:
            slow = len(self._by_stump)
            way += [self._unsorted, *self._by_vote[slow:]]
            stage += cues.now.changed("ask") + cues.now.eased("vote", 0, 0.7) + max(cues.vote_stage - slow, 0)
        return part_way(way, stage)

    def draw_under(self, pen: Pen, cues: Cues) -> None:
        for cue in cues.rounds:
            shown = pen.fade(min(cue.shown, between(cue.fitted, 0, 0.3)))
            for side, label in enumerate(classes_of(cue.worked.stump)):
                self._draw_cells(shown, side, [label])
                draw_answer(shown, self._headings[side].inset(Space.S, 0), self._words, side, label)
        voting = pen.fade(cues.voting)
        self._draw_cells(voting, 0, list(range(self._lesson.n_classes)))
        self._draw_cells(voting, 1, [])
        for heading, text in zip(self._headings, _VERDICTS, strict=True):
            voting.text(text, heading.x, heading.y, BODY, bold=True, align="center", width=heading.width)

        unsorted = cues.now.before("stump-1")
        if self._lesson.has_vote:
            unsorted = max(unsorted, cues.now.during("ask"))
        self._draw_unsorted(pen.fade(unsorted))
        self._plot.draw_y_labels(pen)

    def _draw_cells(self, pen: Pen, side: int, shaded: list[int]) -> None:
        theme = pen.theme
        for label, cell in enumerate(self._cells[side] if pen else ()):
            fill = theme.tint(theme.group(label), _WASH) if label in shaded else None
            pen.rect(
                cell.inset(0, 2), fill, Radius.BLOCK, edge=theme.rule, edge_width=Stroke.FINE, role="cell"
            )

    def _draw_unsorted(self, pen: Pen) -> None:
        area, dataset = self._plot.area, self._lesson.dataset
        for cell in self._cells[0] if pen else ():
            lane = cell._replace(right=area.right).inset(0, 2)
            pen.rect(lane, None, Radius.BLOCK, edge=pen.theme.rule, edge_width=Stroke.FINE)
        heading = message("{rows}, by class", rows=dataset.count(len(dataset)))
        pen.text(heading, area.x, self._headings[0].y, BODY, bold=True, align="center", width=area.width)
