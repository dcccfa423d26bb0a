"""The workings that are shown only once: the first entropies, and gain ratio."""

from dataclasses import replace

from splitviz.engine.arrays import Floats
from splitviz.engine.id3 import Offer
from splitviz.panels.cards.card import card, under_heading
from splitviz.panels.cards.group_card import share_bar
from splitviz.panels.plots.piles import pile_pitch
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import KEY_DOT, Space
from splitviz.story import between, smooth

from . import sums
from .heap import Heap
from .lesson import Verdict
from .parting import Parting
from .schedule import SIZED
from .terms import Terms
from .working import Sum, Working

_ALL_ROWS_HEIGHT, _BAR_HEIGHT = 150, 44
_REMINDER_SHARE, _AIR = 0.38, 100


class RootEntropy:
    """All the rows on a card, over the working. `origins` are their markers in the table, if it has all."""

    def __init__(self, page: Page, box: Box, terms: Terms, origins: Floats | None) -> None:
        lesson, self._terms, self._origins = terms.lesson, terms, origins
        self._top, self._bottom = box.rows(_ALL_ROWS_HEIGHT, 1, gap=Space.L)
        self._group = lesson.tree.root.group
        ways = sums.root_entropy(terms, self._group)
        self._working = Working.fitting(page, self._bottom, sums.ENTROPY_HEADINGS, ways)
        self._tray = tray = under_heading(self._top)
        if origins is not None:
            pitch = pile_pitch(self._group.n, tray.width, tray.height)
            self._heap = Heap(tray, lesson.root.rows, lesson.dataset.y, pitch)

    def draw(self, pen: Pen, gathered: float, formula: float, terms: float, total: float) -> None:
        card(pen, self._top, self._terms.all_rows())
        self._working.draw(pen, self._bottom, self._working.staged(formula, terms, total))
        if self._origins is None:
            bar = Box.around(self._tray.x, self._tray.y, self._tray.width, _BAR_HEIGHT)
            share_bar(pen.fade(gathered), bar, self._group.shares)
        else:
            self._heap.draw_arriving(pen, self._origins, KEY_DOT, smooth(gathered))


class GroupEntropies:
    """Where that would leave much of the box empty, the formula and all the rows' entropy stay over them."""

    def __init__(self, page: Page, box: Box, terms: Terms, parting: Parting) -> None:
        self._box, self._reminder = box, None
        ways = list(sums.group_entropies(terms, parting))
        self._working = Working.fitting(page, box, sums.GROUP_HEADINGS, ways)
        if self._working.height < (1 - _REMINDER_SHARE) * box.height - Space.L - _AIR:
            self._top, self._box = box.rows(_REMINDER_SHARE, 1 - _REMINDER_SHARE, gap=Space.L)
            reminders = sums.entropy_in_brief(terms, parting.whole)
            self._reminder = Working.fitting(page, self._top, sums.ENTROPY_HEADINGS, reminders)

    def draw(self, pen: Pen, filled: float) -> None:
        if self._reminder:
            self._reminder.draw(pen, self._top, 1.0)
        self._working.draw(pen, self._box, filled)


class Ratios:
    """Split information on one card, and the gain divided by it on another."""

    def __init__(self, page: Page, box: Box, splits: list[Sum], ratios: list[Sum]) -> None:
        self._ratios = Working(page, box.width, sums.RATIO_HEADINGS, ratios)
        room = box.trim(bottom=self._ratios.height + Space.L)
        abridged, bare = list(map(sums.abridged, splits)), [replace(each, terms=()) for each in splits]
        for way in (splits, abridged, bare):
            self._splits = Working(page, box.width, sums.SPLIT_HEADINGS, way)
            if self._splits.height <= room.height:
                break
        spare = room.height - self._splits.height
        self._boxes = box.rows(self._splits.height + spare / 2, 1, gap=Space.L)

    @classmethod
    def of_one(cls, page: Page, box: Box, terms: Terms, offer: Offer) -> "Ratios":
        return cls(page, box, [sums.split_information(terms, "", offer)], [sums.ratio(terms, "", offer)])

    @classmethod
    def of_trap(cls, page: Page, box: Box, terms: Terms) -> "Ratios":
        trap, dataset = terms.lesson.trap, terms.lesson.dataset
        rival, name = trap.ratio_rival, dataset.features[trap.ratio_rival.feature].label
        splits = [
            sums.trap_split_information(terms, trap, len(dataset)),
            sums.split_information(terms, name, rival),
        ]
        ratios = [
            sums.ratio(terms, terms.id_name, trap, is_key=trap.verdict is not Verdict.LOSES),
            sums.ratio(terms, name, rival, is_key=trap.verdict is not Verdict.STILL_LEADS),
        ]
        return cls(page, box, splits, ratios)

    def draw(self, pen: Pen, filled: float) -> None:
        self._splits.draw(pen, self._boxes[0], between(filled, 0, SIZED))
        self._ratios.draw(pen, self._boxes[1], between(filled, SIZED, 1))
