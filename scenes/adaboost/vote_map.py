"""The stumps' vote over one or two features. Their cuts make a grid, and in each cell it is exact."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from splitviz.engine import Question
from splitviz.engine.adaboost import Voted
from splitviz.engine.arrays import Floats, Ints
from splitviz.engine.forest import verdict
from splitviz.panels.plots.axis import Axis
from splitviz.panels.plots.levels import LANE_REACH
from splitviz.panels.plots.scatter import Scatter
from splitviz.panels.plots.territories import Territories
from splitviz.stage.colour import channels
from splitviz.stage.pen import Pen
from splitviz.stage.scale import Stroke

from .lesson import classes_of, question_of

_CLOSE_WASH, _CLEAR_WASH, _SEAM = 0.14, 0.34, 0.6
_TERRITORY_CELLS = 70


def _edges(axis: Axis, questions: Sequence[Question]) -> Floats:
    """As fractions of the axis."""
    return np.unique([0.0, *(each.end for question in questions for each in axis.stretches(question)), 1.0])


def _answers(axis: Axis, question: Question, edges: Floats) -> Ints:
    """Between each edge and the next."""
    _, ends, answers = zip(*axis.stretches(question), strict=True)
    return np.array(answers)[np.searchsorted(ends, (edges[:-1] + edges[1:]) / 2)]


class VoteMap:
    """Cells are indexed across, then up. A stage counts the stumps that vote."""

    def __init__(self, view: Scatter, model: Voted) -> None:
        self._view, axes = view, (view.plot.x, view.plot.y)
        questions = list(map(question_of, model.trees))
        self._edges = [
            _edges(axis, [each for each in questions if each.feature == way]) for way, axis in enumerate(axes)
        ]
        # A stump asks about one feature, so the votes add up along each axis alone.
        added = [np.zeros((len(questions) + 1, len(edges) - 1, model.n_classes)) for edges in self._edges]
        for stage, (stump, alpha) in enumerate(zip(model.trees, model.says, strict=True), 1):
            way = (question := question_of(stump)).feature
            said = np.take(classes_of(stump), _answers(axes[way], question, self._edges[way]))
            added[way][stage, np.arange(len(said)), said] = alpha
        self._across, self._up = (each.cumsum(axis=0) for each in added)
        self._xs = view.plot.area.left + view.plot.area.width * self._edges[0]
        self._ys = view.plot.area.bottom - view.plot.area.height * self._edges[1]
        self._cells = cache(self._count)

    def _count(self, stage: int) -> tuple[Ints, Floats]:
        """Each cell's leader, and its colour, which is paler where the vote is closer."""
        votes, theme = self._across[stage][:, None] + self._up[stage], self._view.theme
        leaders = verdict(votes.reshape(-1, votes.shape[2])).astype(np.intp).reshape(votes.shape[:2])
        leads = np.diff(np.sort(votes, axis=2)[..., -2:], axis=2)
        strengths = _CLOSE_WASH + (_CLEAR_WASH - _CLOSE_WASH) * leads / (leads.max() or 1)
        ground = np.array(channels(theme.background))
        hues = np.array([channels(theme.group(label)) for label in range(votes.shape[2])])
        return leaders, ground + bool(stage) * strengths * (hues[leaders] - ground)

    def draw(self, pen: Pen, stage: float) -> None:
        if not (pen and stage):
            return
        before, t = int(stage), stage % 1
        shown = [(before, 1 - t), (before + 1, t)] if t else [(before, 1.0)]
        if self._view.is_map:
            colours = np.sum([share * self._cells(each)[1] for each, share in shown], axis=0)
            self._draw_cells(pen, colours, self._ys[1:], self._ys[:-1])
        for each, share in shown:
            if each and not self._view.is_map:
                self._draw_lanes(pen.fade(share), each)
            self._draw_borders(pen.fade(share), self._cells(each)[0])

    def _draw_lanes(self, pen: Pen, stage: int) -> None:
        """Along one feature, the leader's lane is shaded."""
        (leaders, colours), plot = self._cells(stage), self._view.plot
        self._draw_cells(pen, colours, plot.up(leaders + LANE_REACH), plot.up(leaders - LANE_REACH))

    def _draw_cells(self, pen: Pen, colours: Floats, tops: Floats, bottoms: Floats) -> None:
        left, top, right, bottom = np.broadcast_arrays(self._xs[:-1, None], tops, self._xs[1:, None], bottoms)
        corners = np.stack([left, top, right, top, right, bottom, left, bottom], axis=-1)
        codes = colours.round().astype(np.intp).reshape(-1, 3) @ np.array([1 << 16, 1 << 8, 1])
        pen.quads(corners, [f"#{code:06X}" for code in codes.tolist()], edge_width=_SEAM, role="vote")

    def _draw_borders(self, pen: Pen, leaders: Ints) -> None:
        xs, ys = self._xs, self._ys
        # A level piece reaches a little past its ends, which fills in the corners.
        width = Stroke.BOLD if self._view.is_map else Stroke.PLAIN
        beside, level = np.nonzero(leaders[1:] != leaders[:-1])
        column, above = np.nonzero(leaders[:, 1:] != leaders[:, :-1])
        starts = np.column_stack(
            [np.append(xs[beside + 1], xs[column] - width / 2), np.append(ys[level], ys[above + 1])]
        )
        ends = np.column_stack(
            [np.append(xs[beside + 1], xs[column + 1] + width / 2), np.append(ys[level + 1], ys[above + 1])]
        )
        pen.segments(starts, ends, pen.theme.text, width, role="boundary")

    def territories(self, stage: int) -> Territories:
        centres = (np.arange(_TERRITORY_CELLS) + 0.5) / _TERRITORY_CELLS
        across, up = (np.searchsorted(edges, centres) - 1 for edges in self._edges)
        return Territories(self._view, self._cells(stage)[0][np.ix_(across, up[::-1])].T)
