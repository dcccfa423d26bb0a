"""What `importance` shows at each moment."""

from collections.abc import Sequence
from dataclasses import dataclass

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

from .credit_bars import CreditBars
from .growing_tree import GrowingTree
from .layout import GUTTER, lay_out
from .lesson import Lesson
from .terms import Terms
from .working import Working

_MOST_TERMS, _MOST_PAIRS = 3, 5
_EXTRA_TINT, _BAND_REACH = 0.75, 6
_MAKING_ROOM = 0.4  # of the step that adds the first column, if the bars must move for it


@dataclass(frozen=True, eq=False)
class _Extra:
    """A column set beside the importances, from one step on."""

    step: str
    heading: str
    lengths: Floats
    figures: Sequence[str]


class Picture:
    def __init__(self, lesson: Lesson, terms: Terms, page: Page) -> None:
        self.lesson, self.terms = lesson, terms
        self.layout = layout = lay_out(page, len(lesson.importances), bool(lesson.coefficients))
        self.bars = CreditBars(page, layout, lesson, terms)
        self.tree = GrowingTree(page, layout, lesson, terms)
        self.workings = [Working(page, layout.working, lesson.tree, node, terms) for node in self.tree.worked]

        uses = self.bars.by_row(lesson.uses, self.bars.row_of)
        self.extras = [_Extra("uses", message("times used"), uses, [whole(count) for count in uses])]
        if truth := lesson.coefficients:
            figures = [exactly(value) for value in truth]
            self.extras.insert(0, _Extra("coefficients", message("true coefficient"), np.abs(truth), figures))
        boxes = layout.columns.equal_columns(len(self.extras), GUTTER)
        self.last_box = boxes[-1]
        self.columns = [
            BarColumn(box, self.bars.ranks, page.type.widest(extra.figures, BODY, True))
            for box, extra in zip(boxes, self.extras, strict=True)
        ]

    def paint(self, pen: Pen, now: Moment) -> None:
        pen, progress, layout = pen.fade(now.shown("start")), self.tree.progress(now), self.layout
        first_extra = self.extras[0].step
        self.tree.draw(pen if layout.keeps_tree else pen.fade(now.before(first_extra)), now, progress)
        self._cards(pen, now, progress)
        box = layout.first_bars.toward(layout.bars, smooth(self.tree.widened(now)))
        box = box.toward(layout.last_bars, now.eased(first_extra, 0, _MAKING_ROOM))
        bars = self.bars.column(box, now.progress("scaled", 0.1, 0.85))
        pair = self.lesson.counterexample or ()
        lit = [int(self.bars.row_of[feature]) for feature in pair if now.shown("uses")]
        self.bars.draw(pen, now, bars, progress, lit, self.tree.place)
        if layout.bars != layout.last_bars:
            pen = pen.fade(now.progress(first_extra, _MAKING_ROOM, _MAKING_ROOM + 0.15))
        for row in lit:
            band = bars.span(row)._replace(left=pen.page.body.left, right=pen.page.body.right)
            band, edge = band.inset(-Space.L, -_BAND_REACH), pen.theme.text
            pen.fade(now.shown("uses")).rect(band, None, Radius.PILL, edge=edge, edge_width=Stroke.LIGHT)
        self._extras(pen, now, lit)

    def _extras(self, pen: Pen, now: Moment, lit: list[int]) -> None:
        colour = pen.theme.tint(pen.theme.quiet, _EXTRA_TINT)
        for extra, column in zip(self.extras, self.columns, strict=True):
            if shown := pen.fade(now.shown(extra.step)):
                lengths = extra.lengths / (extra.lengths.max() or 1) * now.eased(extra.step)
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
            "The sum that made {y} includes {terms}.",
            y=self.terms.words.target_name,
            terms=notation(" + ".join("{}" for _ in terms), *terms),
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

    def _cards(self, pen: Pen, now: Moment, progress: Floats) -> None:
        if starting := pen.fade(now.during("start")):
            idea = message(
                "A split’s feature gets the credit for the {impurity} that it removes.",
                impurity=self.terms.words.impurity_name,
            )
            paragraph(starting, card(starting, self.layout.working, message("The idea")), idea, size=HEADING)
        for index, working in enumerate(self.workings):
            if shown := pen.fade(now.during(f"split-{index + 1}")):
                working.draw(shown, progress[index])
