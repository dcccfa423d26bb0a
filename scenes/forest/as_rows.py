"""`forest` on more features than a map can show: the rows are dots that go somewhere."""

from functools import partial

import numpy as np

from splitviz.engine import Node
from splitviz.panels.cards.row_card import row_card_height
from splitviz.panels.plots.against_truth import AgainstTruth
from splitviz.panels.plots.row_dots import RowDots
from splitviz.panels.trees.diagram import TreeDiagram
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.story import Moment, between, lerp
from splitviz.text.messages import message, message_in
from splitviz.words.table import Words

from .ballot import Ballot
from .bins import Bins
from .chips import chip_card_height
from .lesson import Lesson
from .resample import RowGrid, draw_resample, heaped_tree
from .terms import CHARTED, DIMMED, POLLED, REACHED_LEAF, Terms
from .turns import FirstSplits, LoneTurns, lone_tree_opened

_OFF_THE_WAY = 0.35  # the opacity of a node that the polled row does not visit
_WAY_WIDTHS = 1, 0.82, 0.64  # shares of its room
_ROWS_SUPPLIED = message("The rows supplied")


class AsRows:
    def __init__(self, page: Page, left: Box, right: Box, lesson: Lesson, terms: Terms) -> None:
        self._lesson, words, body = lesson, terms.words, page.body.trim(bottom=Space.S)
        upper, self.chip_box = body.rows(1, chip_card_height(len(lesson.dataset.features)), gap=Space.L)
        self.row_box, figure = left.rows(row_card_height(2 if page.is_upright else 3), 1, gap=Space.L)
        self.tally_box, self.roster_box = left, right

        self._dots, self._scoring = RowDots(page, words), terms.scoring_step
        self.rows = RowGrid(left, self._dots)
        self._turns = LoneTurns(terms.others_step, len(lesson.lone_trees) - 1)
        self._lone_trees = [
            heaped_tree(page, body, each, terms.words_for(each)) for each in lesson.lone_trees
        ]
        first_words = terms.words_for(lesson.first)
        self._first = heaped_tree(page, upper, lesson.first, first_words)
        self.first = FirstSplits(self._first.diagram)
        self._way = self._lay_out_way(page, figure, first_words)
        self._ballot = Ballot(page, figure, lesson, terms)
        self._judged = (
            self._verdicts(page, left) if lesson.dataset.classes else AgainstTruth(page, left, self._dots)
        )

    def _lay_out_way(self, page: Page, box: Box, words: Words) -> TreeDiagram:
        """A narrower view unfolds fewer nodes, whose cards may then be wide enough to name a leaf in full."""
        path, tried = self._lesson.first_path, []
        for share in _WAY_WIDTHS:
            room = Box.around(box.x, box.y, share * box.width, box.height)
            whole = TreeDiagram(page, room, self._lesson.first.tree, words, self._dots.node_colour)
            tried.append(way := whole.around(path[max(len(path) - 2, 0)]))
            if path[-1].id in way.boxes and way.layout.cards[path[-1].id].is_whole:
                return way
        return tried[0]

    def _verdicts(self, page: Page, box: Box) -> Bins:
        verdicts, names = (
            self._lesson.scores.predictions,
            [message_in("of a verdict", "right"), message("wrong")],
        )
        chosen = np.where(np.isnan(verdicts), 2, verdicts != self._lesson.dataset.y)
        if np.isnan(verdicts).any():
            names.append(message("never left out"))
        heading = message("Out-of-bag verdicts") if self._lesson.is_out_of_bag else _ROWS_SUPPLIED
        return Bins(page, box, self._dots, heading, names, chosen)

    def draw(self, pen: Pen, now: Moment) -> None:
        which, visible = self._turns.on_show(now)
        self._lone_trees[which].draw(pen.fade(visible), partial(lone_tree_opened, now))
        if self._lesson.is_out_of_bag and (drawing := pen.fade(now.during("bootstrap"))):
            self.rows.draw_axes(drawing)
            dimming, rings = now.progress("bootstrap", 0.2, DIMMED), now.progress("bootstrap", 0, 0.2)
            draw_resample(drawing, self.rows, self._lesson.first.draws, dimming, rings)
        self._first.draw(pen.fade(now.during("features")), partial(self.first.opened, now))
        self._draw_way(pen.fade(now.during("ask")), now.progress("ask", 0, REACHED_LEAF))
        voting = pen.fade(now.during("vote"))
        self._ballot.draw(voting, now.progress("vote", 0, POLLED), now.progress("vote", 0.85, 1))
        self._draw_judged(pen.fade(now.shown(self._scoring)), now.eased(self._scoring, CHARTED, 1))

    def _draw_way(self, pen: Pen, progress: float) -> None:
        """The polled row's way down the first tree."""
        if not pen:
            return
        path = self._lesson.first_path

        def opacity(node: Node) -> float:
            return 1.0 if node in path else lerp(1, _OFF_THE_WAY, between(progress, 0, 0.3))

        self._way.draw(pen, opacity=opacity)
        in_view = path[self._way.top.depth + 1 :]
        self._way.trace_in_turn(pen, in_view, progress * len(in_view))
        self._way.light(pen.fade(between(progress, 0.9, 1)), path[-1])

    def _draw_judged(self, pen: Pen, moved: float) -> None:
        """Each row goes where the trees that left it out put it."""
        judged, grid = self._judged, self.rows
        if not pen:
            return
        self.rows.draw_axes(pen.fade(1 - between(moved, 0, 0.2)))
        if isinstance(judged, Bins):
            judged.draw_labels(pen.fade(between(moved, 0.6, 1)), moved)
            spots = judged.spots
        else:
            judged.draw_axes(pen.fade(between(moved, 0.6, 1)))
            note = message("Out of bag") if self._lesson.is_out_of_bag else _ROWS_SUPPLIED
            judged.draw_note(pen.fade(between(moved, 0.6, 1)), note)
            spots = judged.spots(self._lesson.scores.predictions[grid.rows])
        self._dots.draw_moving(pen, (grid.spots, spots), (grid.size, judged.pitch), moved)
