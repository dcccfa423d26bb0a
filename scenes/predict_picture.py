"""What the `predict` lesson shows at each moment."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from splitviz.engine import Node
from splitviz.panels.cards import card, figure, highlight, leaf_card
from splitviz.panels.flow import Flow
from splitviz.panels.node_view import NodeView
from splitviz.panels.rules import fit_rule
from splitviz.panels.scatter import Scatter, draw_new_point
from splitviz.panels.skeleton import all_open
from splitviz.panels.tree_diagram import TreeDiagram
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.theme import BODY
from splitviz.story import Moment, between, lerp, smooth
from splitviz.words.table import Rule

if TYPE_CHECKING:
    from .predict import Predict

_OFF_THE_WAY = 0.35


@dataclass(frozen=True)
class Question:
    node: Node
    child: Node
    feature: int
    rule: Rule
    value: str
    answer: str
    step: str
    span: tuple[float, float]  # its part of the step's motion


class Picture:
    def __init__(self, scene: "Predict", page: Page) -> None:
        self.scene, self.tree, self.questions = scene, scene.tree, scene.questions
        left, right = page.body.columns(0.44, 0.56, gap=44)
        least = 280 if scene.dataset.model_stands_apart else 236  # with the model's own prediction
        upper, lower = right.trim(bottom=8).rows(1, max(least, 0.28 * right.height), gap=24)
        self.row_card, self.answer_card = lower.columns(1, 1, gap=20)
        self.view = NodeView(page, left, scene.words, self.tree, scene.path)
        scatter = self.view.scatter(self.tree.root)
        self.diagram = TreeDiagram(page, upper, self.tree, scene.words, scatter.node_colour, detailed=False)
        self.flow = Flow(self.diagram, scatter, lower)
        features = scene.dataset.features
        asked = dict.fromkeys(question.feature for question in self.questions)
        shown = list(range(len(features)) if len(features) <= 2 else asked)
        self.values = [(feature, features[feature].label, scene.value_text(feature)) for feature in shown]

    def paint(self, pen: Pen, now: Moment) -> None:
        progress = [now.progress(question.step, *question.span) for question in self.questions]
        index = max(
            (
                i
                for i, q in enumerate(self.questions)
                if now.reached(q.step) and (progress[i] or not q.span[0])
            ),
            default=0,
        )
        question, t = self.questions[index], progress[index]
        moved, pouring = smooth(between(t, 0.45, 1)), now.changed("all-rows")
        self._data(pen, now, question, moved, pouring)

        on_way = {node.id for node in self.scene.path[: index + 1]}
        ahead = {node.id for node in self.tree.below(question.child)}
        beside = {node.id for node in self.tree.below(question.node)}

        def opacity(node: Node) -> float:
            if node.id in on_way or node.id in ahead:
                return 1.0
            return lerp(lerp(1, _OFF_THE_WAY, moved) if node.id in beside else _OFF_THE_WAY, 1, pouring)

        self.diagram.draw(pen.fade(now.progress("tree", 0.3, 0.8)), opacity=opacity)
        self.flow.draw(pen, now.progress("all-rows"))
        if following := pen.fade(min(now.progress("row", 0.5, 1), now.before("all-rows"))):
            self.diagram.trace(following, self.scene.path[1 : index + 1])
            self.diagram.trace(following, [question.child], moved)
            self.diagram.light(following.fade(1 - between(moved, 0, 0.3)), question.node)
            self.diagram.light(following.fade(between(moved, 0.8, 1)), question.child)
            way = self.diagram.branch(question.child)
            x, y = (float(np.interp(moved, np.linspace(0, 1, len(way)), axis)) for axis in way.T)
            draw_new_point(following.fade(between(min(moved, 1 - moved), 0, 0.1)), x, y, 22)
        if (
            index
            and now.through(self.questions[index - 1].step)
            and question.step != self.questions[index - 1].step
        ):
            question, t = self.questions[index - 1], 1.0  # its card has yet to fade
        self._cards(pen, now, question, t)

    def _data(self, pen: Pen, now: Moment, question: Question, moved: float, pouring: float) -> None:
        root, leaf = self.tree.root, self.scene.path[-1]
        if not now.reached("row"):
            self.view.draw_start(pen, now.progress("tree"), all_open)
            return
        before, after, t = (
            (leaf, root, pouring) if now.reached("all-rows") else (question.node, question.child, moved)
        )
        self.view.draw(pen, all_open, before, after, t)
        marking = pen.fade(min(now.progress("row", 0, 0.5), now.before("all-rows")))
        if self.view.regions:
            self._mark_row(marking, self.view.regions.view, now)
        else:
            self._mark_row(marking.fade(1 - between(moved, 0, 0.45)), self.view.scatter(question.node), now)
            self._mark_row(marking.fade(between(moved, 0.55, 1)), self.view.scatter(question.child), now)

    def _mark_row(self, pen: Pen, view: Scatter, now: Moment) -> None:
        """Along one feature, the row waits at the top until its leaf gives it a height."""
        values, area = self.scene.row[list(view.features)], view.plot.area
        if not pen or np.isnan(values).any():
            return
        x = view.plot.x_at(values[0])
        y = (
            view.plot.y_at(values[1])
            if view.is_map
            else lerp(area.top + 16, view.plot.y_at(self.scene.path[-1].group.prediction), now.eased("leaf"))
        )
        pen.line([(x, area.bottom), (x, y)], pen.theme.text, 2, dashed=True)
        if view.is_map:
            pen.line([(area.left, y), (x, y)], pen.theme.text, 2, dashed=True)
        draw_new_point(pen, x, y)

    def _cards(self, pen: Pen, now: Moment, question: Question, t: float) -> None:
        scene, asking = self.scene, now.shown(self.questions[0].step, "leaf")
        if known := pen.fade(now.shown("row", "all-rows")):
            inner = card(known, self.row_card, f"This {scene.dataset.noun[0]}")
            draw_new_point(known, inner.right - 14, inner.top - 26, 22)
            place = [feature for feature, _, _ in self.values].index(question.feature)
            first = min(max(place - 3, 0), len(self.values) - 1) if len(self.values) > 4 else 0
            values = self.values[first : first + 4]
            for (feature, name, value), row in zip(
                values, inner.rows(*[1] * max(len(values), 2), gap=0), strict=False
            ):
                lit = asking > 0 and feature == question.feature
                value = (
                    pen.type.fit(value, 0.6 * row.width, BODY)
                    if scene.dataset.features[feature].kind == "category"
                    else value
                )
                figure(
                    known,
                    Box.around(row.x, row.y, row.width, min(row.height, 43)),
                    name,
                    value,
                    pen.theme.text if lit else None,
                    bold=lit,
                )
        if asked := pen.fade(
            asking
            * (now.during(question.step) if question.step != "more-questions" else now.shown(question.step))
        ):
            top, bottom = card(asked, self.answer_card, f"Question {question.node.depth + 1}").rows(
                1, 1.3, gap=0
            )
            asked.text(
                fit_rule(pen.page, question.rule, top.width - 24, BODY, False) + "?",
                top.x,
                top.y,
                BODY,
                align="center",
            )
            asked.fade(between(t, 0.2, 0.35)).text(
                question.answer, bottom.x, bottom.y, 56, bold=True, align="center", role="reply"
            )
        if arrived := pen.fade(now.during("leaf")):
            leaf_card(arrived, self.answer_card, scene.words, "Its leaf", scene.path[-1])
            highlight(arrived, self.answer_card)
