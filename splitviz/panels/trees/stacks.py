"""Some rows stacked along one feature, or by its values, on either side of a question's cut."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np

from splitviz.engine import Group, Node, Question, Tree
from splitviz.engine.arrays import Floats, Ints
from splitviz.panels.cards.rules import draw_over_cut, fit_rule
from splitviz.panels.plots.axis import Axis
from splitviz.panels.plots.columns import LABEL_DROP, Bins, Lanes, labels_height
from splitviz.panels.plots.heights import Heights
from splitviz.panels.plots.piles import pile
from splitviz.panels.plots.plot import y_margin
from splitviz.panels.plots.row_dots import RowDots
from splitviz.panels.plots.scatter import NEW_POINT, draw_new_point
from splitviz.panels.plots.thinning import point_size
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY, SMALL
from splitviz.text.messages import notation
from splitviz.words.common import SIDES
from splitviz.words.rules import MISSING, Rule

_MOST_LANES = 10  # a number with more values is put in bins
_PITCHES, _EASY_PITCH, _TAILS = range(30, 2, -1), 7, (0.03, 0.08, 0.15)
_HEADING, _SIDES, _GAP_LANE, _OVER_STACKS = 38, 38, 110, 44


@dataclass(frozen=True, eq=False)
class Asked:
    """A question, put to some of the dots."""

    question: Question
    rule: Rule
    members: Ints
    sides: Sequence[Group]  # the groups that it makes
    newcomer: float | None = None  # a value that needs a place too, though no dot may have it


def asked_at(dots: RowDots, tree: Tree, node: Node) -> Asked:
    """A branch's own question, put to the dots that reach it."""
    assert node.split
    members = next(rows for each, rows in tree.route(dots.x) if each.id == node.id)
    sides = [dots.words.dataset.rows_at(child) for child in tree.children(node)]
    return Asked(node.split.question, dots.words.rule_at(tree, node), members, sides)


class Stacks:
    """Yes is on the left. Gaps have a column of their own, at the far end of the side that they go to.

    Classes are piled up. Where the target is a number, each row stands at its height instead.
    """

    def __init__(self, page: Page, box: Box, dots: RowDots, asked: Asked) -> None:
        self._box, self._dots, self._asked = box, dots, asked
        question, values = asked.question, dots.x[asked.members, asked.question.feature]
        placed = values if asked.newcomer is None else np.append(values, asked.newcomer)
        room = box.trim(top=_HEADING + _SIDES + Space.S + (0 if asked.newcomer is None else _OVER_STACKS))
        known, target = np.unique(placed[~np.isnan(placed)]), _target_axis(dots, asked)
        margin = (
            max(y_margin(page, target, room.height - labels_height(lines)) for lines in (1, 2))
            if target
            else 0
        )
        room = self._room = room.trim(left=margin)
        self._gap_lane: Box | None = None
        if np.isnan(placed).any():
            width = max(_GAP_LANE, page.type.width(MISSING, SMALL))
            if question.answer(np.nan):
                room, self._gap_lane = room.columns(1, width)
            else:
                self._gap_lane, room = room.columns(width, 1)
        self._columns = _columns_for(page, room, dots, question, known)

        self.spots, self._heights = np.full((len(dots), 2), np.nan), None
        if target:
            self._heights = Heights(
                page, self._room._replace(bottom=self._columns.area.bottom), target, margin
            )
            self._stand(self._heights, values)
        else:
            self._make_room(page, room, values, placed[~np.isnan(placed)])
            self._stack(values)

    def _widest_pitch(self, values: Floats) -> float:
        """0 if the rows fit at none."""
        return float(next((pitch for pitch in _PITCHES if self._all_fit(values, pitch)), 0))

    def _make_room(self, page: Page, room: Box, values: Floats, known: Floats) -> None:
        """A skewed number crowds its rows into a bin or two, unless its tail is squeezed."""
        pitch = self._widest_pitch(values)
        for tail in _TAILS if isinstance(self._columns, Bins) and len(known) else ():
            if pitch >= _EASY_PITCH:
                break
            before, self._columns = (
                self._columns,
                Bins(page, room, self._dots.words, self._asked.question, known, tail),
            )
            if (wider := self._widest_pitch(values)) > pitch or not pitch:
                pitch = wider
            else:
                self._columns = before

    def _stack(self, values: Floats) -> None:
        self.pitch = self._widest_pitch(values) or float(_PITCHES[-1])
        stacks = self._stacks(values, self.pitch)
        most = max((len(members) for _, members in stacks), default=0)
        needed = self.pitch * (ceil(most / max(self._columns.area.height // self.pitch, 1)) + 0.5)
        for column, members in stacks:
            rows = self._asked.members[members]
            if isinstance(self._columns, Lanes):  # so that a few rows stand up, and do not lie in a line
                column = column.inset(max(column.width - needed, 0) / 2, 0)
            self.spots[rows] = pile(column, self._dots.y[rows], self.pitch)

    def _stand(self, heights: Heights, values: Floats) -> None:
        """Each row at the height of its target."""
        self.pitch, rows = point_size(len(values), self._columns.area) + Space.XS / 2, self._asked.members
        middles, is_gap = self._middles(values, pitch=None), np.isnan(values)
        for own, width in ((~is_gap, self._columns.width(None)), (is_gap, _GAP_LANE)):
            self.spots[rows[own]] = heights.spots(middles[own], self._dots.y[rows[own]], self.pitch, width)

    def _middles(self, values: Floats, pitch: float | None) -> Floats:
        middles, is_known = (
            np.full(len(values), self._gap_lane.x if self._gap_lane else 0.0),
            ~np.isnan(values),
        )
        middles[is_known] = self._columns.middles(values[is_known], pitch)
        return middles

    def _stacks(self, values: Floats, pitch: float) -> list[tuple[Box, Ints]]:
        area, middles, stacks = self._columns.area, self._middles(values, pitch), []
        for x in np.unique(middles).tolist():
            members = np.flatnonzero(middles == x)
            if self._gap_lane and np.isnan(values[members[0]]):
                stacks.append((Box.around(x, area.y, _GAP_LANE, area.height), members))
            else:
                stacks.append((self._column(x, pitch), members))
        return stacks

    def _column(self, x: float, pitch: float) -> Box:
        """One at an end of the values stops there, or it would show ages under 0."""
        area, (first, last) = self._columns.area, self._columns.span
        whole = Box.around(x, area.y, self._columns.width(pitch) + 1e-6, area.height)
        left, right = max(whole.left, first - pitch / 2), min(whole.right, last + pitch / 2)
        width = min(max(right - left, pitch + 1e-6), whole.width)
        return Box.around((left + right) / 2, area.y, width, area.height).moved_into(whole)

    def _all_fit(self, values: Floats, pitch: float) -> bool:
        stacks = self._stacks(values, pitch)
        return all(len(members) <= (box.width // pitch) * (box.height // pitch) for box, members in stacks)

    def draw_newcomer(self, pen: Pen) -> None:
        """Over the stack that it belongs in, and clear of any taller neighbour."""
        assert self._asked.newcomer is not None
        x = float(self._middles(np.array([self._asked.newcomer]), None if self._heights else self.pitch)[0])
        is_near = np.abs(self.spots[:, 0] - x) < (NEW_POINT + self.pitch) / 2 + Space.XS
        top = float(self.spots[is_near, 1].min(initial=self._columns.area.bottom)) - self.pitch / 2
        if self._heights:  # its own height is not known
            top = self._room.top
            pen.line([(x, top), (x, self._columns.area.bottom)], pen.theme.text, Stroke.THIN, dashed=True)
        draw_new_point(pen, x, top - _OVER_STACKS / 2)

    def draw_axis(self, pen: Pen) -> None:
        if not pen:
            return
        area, rule = self._columns.area, pen.theme.rule
        y = area.bottom + Stroke.THIN
        pen.line([(area.left, y), (area.right, y)], rule, Stroke.THIN)
        self._columns.draw_labels(pen)
        if self._heights:
            self._heights.draw_axis(pen)
        if lane := self._gap_lane:
            pen.line([(lane.left, y), (lane.right, y)], rule, Stroke.THIN)
            pen.text(MISSING, lane.x, area.bottom + LABEL_DROP, SMALL, pen.theme.quiet, align="center")

    def draw_question(self, pen: Pen) -> None:
        """The cut, under its rule and what each side of it is."""
        if not pen:
            return
        box, cut = self._box, self._columns.cut
        heading = fit_rule(pen.page, self._asked.rule.heading, box.width, BODY)
        draw_over_cut(pen, heading, cut, box.top + _HEADING / 2, box, "asked")
        left, right = self._side_names(pen)
        widths = [pen.type.width(name, SMALL) + Space.M for name in (left, right)]
        x, y = min(max(cut, box.left + widths[0]), box.right - widths[1]), box.top + _HEADING + _SIDES / 2
        pen.text(left, x - Space.M, y, SMALL, pen.theme.quiet, align="right", role="side")
        pen.text(right, x + Space.M, y, SMALL, pen.theme.quiet, role="side")
        # Near an edge the names cannot meet over the cut, so its line bends to them.
        line = [(x, y - _SIDES / 2 + Space.XS), (x, y + _SIDES / 2), (cut, y + _SIDES / 2 + Space.S)]
        pen.line([*line, (cut, self._columns.area.bottom)], pen.theme.text, Stroke.PLAIN, role="cuts")
        for side, ends in zip(
            self._asked.sides, ((self._room.left, cut), (cut, self._room.right)), strict=True
        ):
            if self._heights and side.n:
                self._heights.draw_level(pen, *ends, side.prediction)

    def _side_names(self, pen: Pen) -> tuple[str, str]:
        words, rule, sides = self._dots.words, self._asked.rule, self._asked.sides
        left, right = rule.answers if rule.kind == "threshold" else SIDES
        bare = notation("← {}", left), notation("{} →", right)
        if words.dataset.classes or not all(side.n for side in sides):
            return bare
        means = [notation("{} {}", words.centre_name, words.prediction(side)) for side in sides]
        full = notation("← {}: {}", left, means[0]), notation("{}: {} →", right, means[1])
        fits = sum(pen.type.width(name, SMALL) + Space.M for name in full) <= self._box.width
        return full if fits else bare


def _target_axis(dots: RowDots, asked: Asked) -> Axis | None:
    dataset = dots.words.dataset
    if dataset.classes:
        return None
    return Axis.of(
        dataset.target, np.append(dots.y[asked.members], [side.prediction for side in asked.sides if side.n])
    )


def _columns_for(page: Page, box: Box, dots: RowDots, question: Question, values: Floats) -> Lanes | Bins:
    words, variable = dots.words, dots.words.dataset.features[question.feature]
    if variable.kind == "category":
        values = values if len(values) else np.arange(len(variable.categories), dtype=np.float64)
        return Lanes(page, box, words, question, values)
    if 0 < len(values) <= _MOST_LANES and Lanes.suit(page, box, words, question, values):
        return Lanes(page, box, words, question, values)
    return Bins(page, box, words, question, values)
