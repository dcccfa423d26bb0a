"""What `importance` shows at each moment."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from splitviz.engine.arrays import Floats
from splitviz.panels.cards.bar_table import BarColumn
from splitviz.panels.cards.card import card, paragraph
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import BODY, HEADING
from splitviz.story import Moment, smooth
from splitviz.text.messages import message, message_in, notation, plural
from splitviz.text.numbers import exactly, whole
from splitviz.words.common import added_up

from .credit_bars import CreditBars
from .growing_tree import GrowingTree
from .layout import GUTTER, SIDE_TINT, lay_out
from .lesson import Lesson
from .other_trees import OtherTrees
from .terms import Terms, share_digits
from .working import Working

_MOST_TERMS, _MOST_PAIRS = 3, 5
_BAND_REACH = 6
_MAKING_ROOM = 0.4  # of the step that adds the first column, if the bars must move for it
_COMING_IN = 0.15


@dataclass(frozen=True, eq=False)
class _Extra:
    """A column set beside the importances, from one step on."""

    step: str
    heading: str
    lengths: Floats
    figures: Sequence[str]


def _extras(lesson: Lesson, bars: CreditBars) -> list[_Extra]:
    uses = bars.by_row(lesson.uses, bars.row_of)
    extras = [_Extra("uses", message("times used"), uses, [whole(count) for count in uses])]
    if truth := lesson.coefficients:
        figures = [exactly(value) for value in truth]
        extras.insert(0, _Extra("coefficients", message("true coefficient"), np.abs(truth), figures))
    if lesson.ensemble and lesson.has_average_gains:
        own = lesson.ensemble.by_library
        shares, digits = bars.by_row(own, bars.row_of), share_digits(own)
        extras.append(_Extra("library", message("gain per use"), shares, [digits(each) for each in shares]))
    return extras


class Picture:
    def __init__(self, lesson: Lesson, terms: Terms, page: Page) -> None:
        self.lesson, self.terms = lesson, terms
        self.layout = layout = lay_out(page, lesson)
        self.bars = CreditBars(page, layout, lesson, terms)
        self.tree = GrowingTree(page, layout, lesson, terms)
        self.workings = [
            Working(page, layout.working, lesson, index, terms) for index in range(len(self.tree.worked))
        ]
        self.others = None
        if lesson.combined:
            self.others = OtherTrees(page, lesson.combined, self.bars, terms, self.tree.node_colour)

        self.extras = _extras(lesson, self.bars)
        boxes = layout.columns.equal_columns(len(self.extras), GUTTER)
        self.last_box = boxes[-1]
        self.columns = [
            BarColumn(box, self.bars.ranks, page.type.widest(extra.figures, BODY, True))
            for box, extra in zip(boxes, self.extras, strict=True)
        ]

    def paint(self, pen: Pen, now: Moment) -> None:
        pen, progress, layout = pen.fade(now.shown("start")), self.tree.progress(now), self.layout
        first_extra, ranked = self.extras[0].step, now.progress("scaled", 0.1, 0.85)
        tree_goes = "second-tree" if self.others else first_extra
        self.tree.draw(pen if layout.keeps_tree else pen.fade(now.before(tree_goes)), now, progress)
        self._cards(pen, now, progress)
        box = layout.first_bars.toward(layout.bars, smooth(self.tree.widened(now)))
        marked = self._marked(now)
        lit = list(marked)
        if self.others:
            box = self.others.moved(box, now)
            self.others.draw(pen.fade(now.before(first_extra)), now, ranked, lit)
        bars = self.bars.column(box.toward(layout.last_bars, now.eased(first_extra, 0, _MAKING_ROOM)), ranked)
        self.bars.draw(pen, now, bars, progress, lit, self.tree.place)
        if now.reached(first_extra) and (self.others or layout.bars != layout.last_bars):
            pen = pen.fade(now.progress(first_extra, _MAKING_ROOM, _MAKING_ROOM + _COMING_IN))
        for row, opacity in marked.items():
            band = bars.span(row)._replace(left=pen.page.body.left, right=pen.page.body.right)
            band, edge = band.inset(-Space.L, -_BAND_REACH), pen.theme.text
            pen.fade(opacity).rect(band, None, Radius.PILL, edge=edge, edge_width=Stroke.LIGHT)
        self._extras(pen, now, lit)

    def _marked(self, now: Moment) -> dict[int, float]:
        """The rows under discussion, each with the opacity of its outline."""
        lesson = self.lesson
        features, opacity = list(lesson.counterexample or ()), now.during("uses")
        if lesson.library_leaders and now.shown("library"):
            features, opacity = lesson.library_leaders[:1], now.shown("library")
        if opacity:
            return {int(self.bars.row_of[feature]): opacity for feature in features}
        return self.others.lit(now) if self.others else {}

    def _extras(self, pen: Pen, now: Moment, lit: list[int]) -> None:
        colour = pen.theme.tint(pen.theme.quiet, SIDE_TINT)
        for extra, column in zip(self.extras, self.columns, strict=True):
            shown, start = pen.fade(now.shown(extra.step)), 0.0
            if extra.step == "library":
                start = _MAKING_ROOM  # it waits for the counts, which had its room till now
                shown = pen.fade(now.progress("library", start, start + _COMING_IN))
            elif extra.step == "uses" and self.lesson.has_average_gains:
                wide = column.box._replace(right=self.last_box.right)
                column = replace(column, box=wide.toward(column.box, now.eased("library", 0, _MAKING_ROOM)))
            if shown:
                lengths = extra.lengths / (extra.lengths.max() or 1) * now.eased(extra.step, start)
                column.draw_heading(shown, extra.heading, pen.theme.quiet)
                column.draw_bars(shown, lengths.tolist(), [colour] * len(lengths))
                column.draw_figures(shown, extra.figures, lit)
        if self.lesson.coefficients and (shown := pen.fade(now.during("coefficients"))):
            made, wrong = self.last_box.rows(1, 1.2, gap=Space.XL)
            paragraph(shown, card(shown, made, message("The data")), self._recipe())
            faults = "\n".join(map(pen.type.write, self._faults()))
            paragraph(shown, card(shown, wrong, message("Out of order")), faults)

    def _recipe(self) -> str:
        pairs = zip(self.lesson.coefficients, self.bars.names, strict=True)
        terms: list[str] = [notation("{}·{}", exactly(coefficient), name) for coefficient, name in pairs]
        if len(terms) > _MOST_TERMS:
            terms[_MOST_TERMS - 1 : -1] = ["…"]
        return message(
            "The sum that made {y} includes {terms}.", y=self.terms.target_name, terms=added_up(terms)
        )

    def _faults(self) -> list[str]:
        """The pairs of features that come out in the wrong order."""
        importances, names = self.lesson.importances, self.bars.names
        lines: list[str] = []
        for more, less in self.lesson.out_of_order:
            if importances[more] == importances[less]:
                lines.append(message("{more} ties with {less}", more=names[more], less=names[less]))
            else:
                lines.append(message("{more} is below {less}", more=names[more], less=names[less]))
        if len(lines) > _MOST_PAIRS:
            lines[_MOST_PAIRS - 1 :] = [plural("and {n} more", "and {n} more", len(lines) - _MOST_PAIRS + 1)]
        return lines or [message_in("pairs out of order", "none")]

    def _idea(self) -> str:
        if self.lesson.kind == "gain":
            return message(
                "A split’s feature gets the credit for its gain: "
                "the model’s score for how much it improves the fit."
            )
        if self.lesson.booster:
            return message(
                "A split’s feature gets the credit for the impurity that it removes from the residuals."
            )
        return message(
            "A split’s feature gets the credit for the {impurity} that it removes.",
            impurity=self.terms.words.impurity_name,
        )

    def _cards(self, pen: Pen, now: Moment, progress: Floats) -> None:
        if starting := pen.fade(now.during("start")):
            idea = self._idea()
            paragraph(starting, card(starting, self.layout.working, message("The idea")), idea, size=HEADING)
        for index, working in enumerate(self.workings):
            if shown := pen.fade(now.during(f"split-{index + 1}")):
                working.draw(shown, progress[index])
