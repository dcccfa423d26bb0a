"""What `importance` shows at each moment."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from splitviz.engine import Node
from splitviz.engine.arrays import Floats
from splitviz.panels.cards.card import NamedFigure, card, paragraph
from splitviz.panels.trees.diagram import TreeDiagram
from splitviz.stage.geometry import Point
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.stage.theme import HEADING, Colour
from splitviz.story import Moment, between
from splitviz.text.messages import capital, message, message_in, notation, plural
from splitviz.text.numbers import equals, exactly, whole

from .bar_table import BarColumn
from .credit_bars import CreditBars
from .lesson import WORKED_SPLITS, Lesson
from .terms import Terms

_GUTTER, _SUM_HEIGHT = 40, 250
_MOST_TERMS, _MOST_PAIRS = 3, 5
_EXTRA_TINT = 0.75


@dataclass(frozen=True, eq=False)
class _Extra:
    """A column set beside the importances, from one step on."""

    step: str
    heading: str
    lengths: Floats
    figures: Sequence[str]


class Picture:
    def __init__(self, lesson: Lesson, terms: Terms, page: Page) -> None:
        self.lesson, self.terms, self.tree = lesson, terms, lesson.tree
        left, right = page.body.trim(bottom=Space.S).columns(0.45, 0.55, gap=_GUTTER)
        self.bars = CreditBars(page, left, lesson, terms)
        upper, self.sum_card = right.rows(1, _SUM_HEIGHT, gap=Space.XL)

        def colour(node: Node) -> Colour:
            return page.theme.group(int(node.group.prediction)) if node.group.counts else page.theme.quiet

        self.worked = self.tree.branches[:WORKED_SPLITS]
        self.opening = TreeDiagram(
            page, upper, self.tree.keeping(lambda node: node in self.worked), terms.words, colour
        )
        self.diagram = TreeDiagram(page, right, self.tree, terms.words, colour)
        early = [self.diagram.boxes.get(node_id) for node_id in self.opening.tree.nodes]
        if all(box and box.bottom <= upper.bottom for box in early):
            self.opening = self.diagram  # there is room for the working under the tree's final layout
        self.order = {node.id: index for index, node in enumerate(self.tree.branches)}

        uses = self.bars.by_row(lesson.uses, self.bars.row_of)
        self.extras = [_Extra("uses", message("times used"), uses, [whole(count) for count in uses])]
        if truth := lesson.coefficients:
            figures = [exactly(value) for value in truth]
            self.extras.insert(0, _Extra("coefficients", message("true coefficient"), np.abs(truth), figures))
        boxes = right.equal_columns(len(self.extras), _GUTTER)
        self.last_box = boxes[-1]
        self.columns = [
            BarColumn(page, box, len(self.bars.names), extra.figures)
            for box, extra in zip(boxes, self.extras, strict=True)
        ]

    def _progress(self, now: Moment) -> Floats:
        """How far each split has got: it opens, its removed impurity flies, and lands at 1."""
        progress = np.zeros(len(self.order))
        progress[:WORKED_SPLITS] = [now.progress(f"split-{index + 1}") for index in range(len(self.worked))]
        later = len(self.order) - WORKED_SPLITS
        if later > 0 and now.reached("all-splits"):
            starts, each = np.linspace(0, 1, later) ** 0.7, max(0.14, 1 / later)  # ever faster
            progress[WORKED_SPLITS:] = np.clip(
                (now.progress("all-splits") - starts * (1 - each)) / each + 1e-9, 0, 1
            )
        return progress.round(6)

    def _place(self, index: int) -> Point:
        return (self.opening if index < WORKED_SPLITS else self.diagram).place(self.tree.branches[index])

    def paint(self, pen: Pen, now: Moment) -> None:
        pen, progress = pen.fade(now.shown("start")), self._progress(now)
        self._trees(pen, now, progress)
        lit = [
            int(self.bars.row_of[feature])
            for feature in self.lesson.counterexample or ()
            if now.shown("uses")
        ]
        for row in lit:
            self.bars.outline_row(pen.fade(now.shown("uses")), row)
        self.bars.draw(pen, now, progress, lit, self._place)
        for extra, column in zip(self.extras, self.columns, strict=True):
            if shown := pen.fade(now.shown(extra.step)):
                lengths = extra.lengths / (extra.lengths.max() or 1) * now.eased(extra.step)
                column.draw_heading(shown, extra.heading, pen.theme.quiet)
                column.draw_bars(shown, lengths.tolist(), pen.theme.tint(pen.theme.quiet, _EXTRA_TINT))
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

    def _trees(self, pen: Pen, now: Moment, progress: Floats) -> None:
        """The first splits with their working, then the whole tree."""

        def opened(node: Node) -> float:
            return between(progress[self.order[node.id]], 0, 0.3)

        rest = "all-splits" if len(self.order) > WORKED_SPLITS else "scaled"
        self.opening.draw_outline(pen.fade(now.before(rest)))
        arrival = "start"
        if self.opening is not self.diagram:
            self.opening.draw(pen.fade(now.before(rest)), opened)
            arrival = rest
        self.diagram.draw(pen.fade(now.shown(arrival, self.extras[0].step)), opened)
        if starting := pen.fade(now.during("start")):
            idea = message(
                "A split’s feature gets the credit for the {impurity} that it removes.",
                impurity=self.terms.words.impurity_name,
            )
            paragraph(starting, card(starting, self.sum_card, message("The idea")), idea, size=HEADING)
        for index, node in enumerate(self.worked):
            if working := pen.fade(now.during(f"split-{index + 1}")):
                self.opening.light(working, node)
                self._working(working, node, progress[index])

    def _working(self, pen: Pen, node: Node, t: float) -> None:
        amount = self.terms.amount
        before, removed = amount(node.total_impurity), amount(self.tree.removed_impurity(node))
        after = amount(sum(child.total_impurity for child in self.tree.children(node)))
        result = notation("{} {}", equals(before.seen - after.seen, removed, amount), removed)
        figures = [
            NamedFigure(message("before the split"), before),
            NamedFigure(message("in its two children"), after),
            NamedFigure(message("impurity removed"), result, self.bars.colour, bold=True),
        ]
        rows = card(pen, self.sum_card, capital(self.terms.total_name)).equal_rows(len(figures))
        for turn, (figure, row) in enumerate(zip(figures, rows, strict=True)):
            figure.draw(pen.fade(between(t, 0.15 * turn, 0.15 * turn + 0.1)), row)
