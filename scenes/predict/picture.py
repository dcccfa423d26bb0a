"""What `predict` shows at each moment."""

import numpy as np

from splitviz.engine import Node
from splitviz.panels.cards.card import NamedFigure, card, highlight
from splitviz.panels.cards.group_card import leaf_card
from splitviz.panels.cards.rules import fit_rule
from splitviz.panels.plots.scatter import SMALL_NEW_POINT, Scatter, draw_new_point
from splitviz.panels.trees.diagram import TreeDiagram
from splitviz.panels.trees.node_view import NodeView
from splitviz.panels.trees.skeleton import all_open
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space, Stroke
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import Moment, between, lerp, smooth
from splitviz.text.messages import message
from splitviz.text.numbers import whole

from .falling_rows import FallingRows
from .lesson import Lesson
from .terms import Question, Terms

_OFF_THE_WAY = 0.35  # the opacity of a node that the row cannot reach
_CARDS_SHARE, _CARD_HEIGHT, _HEIGHT_WITH_MODEL = 0.28, 236, 280
_MOST_VALUES, _VALUE_HEIGHT, _CATEGORY_SHARE = 4, 43, 0.6
_KEY_INSET, _KEY_RISE, _ANSWER = 14, 26, 56


class Picture:
    def __init__(self, lesson: Lesson, terms: Terms, page: Page) -> None:
        self.lesson, self.terms, self.tree, self.questions = lesson, terms, lesson.tree, terms.questions
        left, right = page.body.columns(0.44, 0.56, gap=Space.GUTTER)
        least = _HEIGHT_WITH_MODEL if lesson.dataset.model_stands_apart else _CARD_HEIGHT
        upper, lower = right.trim(bottom=Space.S).rows(1, max(least, _CARDS_SHARE * right.height))
        self.row_card, self.answer_card = lower.equal_columns(2, Space.XL)
        self.view = NodeView(page, left, terms.words, self.tree, lesson.path)
        scatter = self.view.scatter(self.tree.root)
        self.diagram = TreeDiagram(page, upper, self.tree, terms.words, scatter.node_colour)
        self.falling = FallingRows(self.diagram, scatter, lower)

    def _index(self, now: Moment) -> int:
        """Of the last question to have begun, or else the first."""
        begun = [0]
        for index, question in enumerate(self.questions):
            opens_its_step = question.span[0] == 0
            if now.reached(question.step) and (opens_its_step or now.progress(question.step, *question.span)):
                begun.append(index)
        return begun[-1]

    def paint(self, pen: Pen, now: Moment) -> None:
        index = self._index(now)
        question = self.questions[index]
        t = now.progress(question.step, *question.span)
        moved = smooth(between(t, 0.45, 1))
        self._data(pen, now, question, moved)
        self._tree(pen, now, index, moved)
        self.falling.draw(pen, now.progress("all-rows"))
        self._follow(pen.fade(min(now.progress("row", 0.5, 1), now.before("all-rows"))), index, moved)
        earlier = self.questions[max(index - 1, 0)]
        if earlier.step != question.step and now.through(earlier.step):
            question, t = earlier, 1.0  # its card has yet to fade
        asking = now.shown(self.questions[0].step, "leaf")
        self._row_card(pen.fade(now.shown("row", "all-rows")), question, is_asking=asking > 0)
        own = now.shown(question.step) if question.step == "more-questions" else now.during(question.step)
        self._question_card(pen.fade(asking * own), question, t)
        if arrived := pen.fade(now.during("leaf")):
            leaf_card(arrived, self.answer_card, self.terms.words, message("Its leaf"), self.lesson.leaf)
            highlight(arrived, self.answer_card)

    def _tree(self, pen: Pen, now: Moment, index: int, moved: float) -> None:
        """What the row can no longer reach is dimmed, until all the rows pour through."""
        question, pouring = self.questions[index], now.changed("all-rows")
        reachable = {node.id for node in (*self.lesson.path[: index + 1], *self.tree.below(question.child))}
        beside = {node.id for node in self.tree.below(question.node)}

        def opacity(node: Node) -> float:
            if node.id in reachable:
                return 1.0
            return lerp(lerp(1, _OFF_THE_WAY, moved) if node.id in beside else _OFF_THE_WAY, 1, pouring)

        self.diagram.draw(pen.fade(now.progress("tree", 0.3, 0.8)), opacity=opacity)

    def _follow(self, pen: Pen, index: int, moved: float) -> None:
        if not pen:
            return
        diagram, question = self.diagram, self.questions[index]
        diagram.trace(pen, self.lesson.path[1 : index + 1])
        diagram.trace(pen, [question.child], moved)
        diagram.light(pen.fade(1 - between(moved, 0, 0.3)), question.node)
        diagram.light(pen.fade(between(moved, 0.8, 1)), question.child)
        way = diagram.branch(question.child)
        x, y = (float(np.interp(moved, np.linspace(0, 1, len(way)), axis)) for axis in way.T)
        draw_new_point(pen.fade(between(min(moved, 1 - moved), 0, 0.1)), x, y, SMALL_NEW_POINT)

    def _data(self, pen: Pen, now: Moment, question: Question, moved: float) -> None:
        if not now.reached("row"):
            self.view.draw_start(pen, now.progress("tree"), all_open)
            return
        if now.reached("all-rows"):
            self.view.draw(pen, all_open, self.lesson.leaf, self.tree.root, now.changed("all-rows"))
        else:
            self.view.draw(pen, all_open, question.node, question.child, moved)
        marking = pen.fade(min(now.progress("row", 0, 0.5), now.before("all-rows")))
        if self.view.regions:
            self._mark_row(marking, self.view.regions.view, now)
        else:
            self._mark_row(marking.fade(1 - between(moved, 0, 0.45)), self.view.scatter(question.node), now)
            self._mark_row(marking.fade(between(moved, 0.55, 1)), self.view.scatter(question.child), now)

    def _mark_row(self, pen: Pen, view: Scatter, now: Moment) -> None:
        """Along one feature, the row waits at the top until its leaf gives it a height."""
        plot, (x, y) = view.plot, view.spot_of(self.lesson.row, self.lesson.leaf.group.prediction)
        if not pen or np.isnan([x, y]).any():  # a gap has a lane only if the table has gaps too
            return
        if not view.is_map:
            y = lerp(plot.area.top + Space.L, y, now.eased("leaf"))
        pen.line([(x, plot.area.bottom), (x, y)], pen.theme.text, Stroke.THIN, dashed=True)
        if view.is_map:
            pen.line([(plot.area.left, y), (x, y)], pen.theme.text, Stroke.THIN, dashed=True)
        draw_new_point(pen, x, y)

    def _row_card(self, pen: Pen, question: Question, is_asking: bool) -> None:
        """The row's values, scrolled so that the one asked about is among them."""
        if not pen:
            return
        dataset, features = self.lesson.dataset, list(self.terms.values)
        inner = card(pen, self.row_card, message("This {row}", row=dataset.noun.one))
        draw_new_point(pen, inner.right - _KEY_INSET, inner.top - _KEY_RISE, SMALL_NEW_POINT)
        first = max(features.index(question.feature) + 1 - _MOST_VALUES, 0)
        shown = features[first : first + _MOST_VALUES]
        for feature, row in zip(shown, inner.equal_rows(max(len(shown), 2)), strict=False):
            variable, value = dataset.features[feature], self.terms.values[feature]
            if variable.kind == "category":
                value = pen.type.fit(value, _CATEGORY_SHARE * row.width, BODY)
            is_lit = is_asking and feature == question.feature
            figure = NamedFigure(variable.label, value, pen.theme.text if is_lit else None, is_lit)
            figure.draw(pen, Box.around(row.x, row.y, row.width, min(row.height, _VALUE_HEIGHT)))

    def _question_card(self, pen: Pen, question: Question, t: float) -> None:
        if not pen:
            return
        heading = message("Question {number}", number=whole(question.node.depth + 1))
        top, bottom = card(pen, self.answer_card, heading).rows(1, 1.3, gap=0)
        room = top.width - Space.XXL
        size = BODY if pen.type.width(question.rule.text, BODY) <= room else SMALL
        rule = fit_rule(pen.page, question.rule, room, size, False)
        pen.text(message("{rule}?", rule=rule), top.x, top.y, size, align="center")
        answered = pen.fade(between(t, 0.2, 0.35))
        answered.text(question.answer, bottom.x, bottom.y, _ANSWER, bold=True, align="center", role="reply")
