"""Using a tree: one row's way down, then everyone's."""

from functools import cached_property
from itertools import pairwise
from typing import Annotated

import numpy as np

from splitviz.base.errors import InputError
from splitviz.data.typed import parse_point
from splitviz.engine import Node
from splitviz.engine.arrays import Floats
from splitviz.lesson.facts import Facts, rows_facts
from splitviz.lesson.options import Option
from splitviz.lesson.scene import Painter
from splitviz.lesson.table_scenes import ReplayScene
from splitviz.stage.pen import Page
from splitviz.story import Step
from splitviz.text.digits import exactly, percent
from splitviz.words.table import Words, class_tie

from .predict_picture import Picture, Question

MOST_QUESTION_STEPS = 5  # further questions share one step


class Predict(ReplayScene):
    """Follow one row down the tree to its prediction, then pour all the rows through."""

    question = "How does a tree make a prediction?"
    default_data = "penguins"

    point: Annotated[str | None, Option("the row to follow (default: a typical one)", '"x1=1,x2=2"')] = None

    @cached_property
    def row(self) -> Floats:
        if self.point is None:
            return np.array(self.dataset.x[self._typical_row])
        row = parse_point(self.dataset, self.point)
        asked = [node.split.feature for node in self.tree.path(row) if node.split]
        for feature in range(len(row)) if len(row) <= 2 else asked:
            if np.isnan(row[feature]):
                column = self.dataset.features[feature].column
                raise InputError(f'--point needs a value for {column} too: add ",{column}=VALUE".')
        return row

    @cached_property
    def _typical_row(self) -> int:
        """From the middle of a large leaf, by a way that has both a yes and a no on it if there is one."""
        tree, x = self.tree, self.dataset.x

        def appeal(leaf: Node) -> tuple[bool, bool, int]:
            sides = {
                parent.split.left == child.id
                for parent, child in pairwise(tree.lineage(leaf))
                if parent.split
            }
            rows = self.dataset.rows_at(leaf).n
            return rows >= max(0.05 * len(x), 1), len(sides) == 2 and rows > 0, rows

        members = np.flatnonzero(tree.apply(x) == max(tree.leaves, key=appeal).id)[:5000]
        rows = x[members]
        ranks = np.argsort(np.argsort(rows, axis=0), axis=0)
        oddness = np.abs(ranks - len(rows) / 2).sum(axis=1) + len(rows) * np.isnan(rows).sum(axis=1)
        return int(members[oddness.argmin()])

    @cached_property
    def path(self) -> list[Node]:
        return self.tree.path(self.row)

    @cached_property
    def words(self) -> Words:
        shown = [*self.leaf_predictions, self.path[-1].group.prediction]
        if self.point is None:
            shown.append(float(self.dataset.y[self._typical_row]))
        return Words(self.dataset, self.criterion_name, self.tree.root.group.impurity, self.row, shown)

    def value_text(self, feature: int) -> str:
        if self.point is not None and self.dataset.features[feature].kind == "number":
            return exactly(float(self.row[feature]))
        cuts = [node.split.threshold for node in self.path if node.split and node.split.feature == feature]
        return self.words.value(feature, float(self.row[feature]), cuts)

    @cached_property
    def questions(self) -> list[Question]:
        questions, extra = [], len(self.path) - 1 - MOST_QUESTION_STEPS
        for index, (node, child) in enumerate(pairwise(self.path)):
            assert node.split
            rule, late = self.words.rule(node.split), index - MOST_QUESTION_STEPS
            step, span = (
                (f"question-{index + 1}", (0.0, 1.0))
                if late < 0
                else ("more-questions", (late / extra, (late + 1) / extra))
            )
            answer = rule.answers[child.id == node.split.right]
            questions.append(
                Question(
                    node,
                    child,
                    node.split.feature,
                    rule,
                    self.value_text(node.split.feature),
                    answer,
                    step,
                    span,
                )
            )
        return questions

    def steps(self) -> list[Step]:
        if not self.splits:
            return self.lone_leaf_steps()
        words, leaf = self.words, self.path[-1].group
        values = {
            "row": self.dataset.noun[0],
            "rows": self.dataset.count(len(self.dataset)),
            "y": words.target_name,
            "leaves": f"{len(self.tree.leaves):,}",
            "leaf_rows": self.dataset.count(self.dataset.rows_at(self.path[-1]).n),
            "prediction": words.with_unit(leaf),
            "share": percent(max(leaf.shares, default=1)),
        }
        steps = [
            Step(
                "tree",
                "This tree has learnt to predict {y}. It has {leaves} leaves.",
                values,
                motion=1.5,
                rest=1.5,
            ),
            Step(
                "row",
                "Take one {row}, and pretend we do not know its {y}. It starts at the root."
                if self.point is None
                else "Here is a new {row}, whose {y} we do not know. It starts at the root.",
                values,
                motion=1.5,
            ),
        ]
        for number, asked in enumerate(self.questions[:MOST_QUESTION_STEPS], 1):
            own = {
                "rule": str(asked.rule),
                "feature": asked.rule.short_name,
                "value": asked.value,
                "answer": asked.answer,
            }
            ending = " Its region narrows." if number == 1 and len(self.row) <= 2 else ""
            caption = (
                "Is {rule}? It is {value}, so {answer}."
                if asked.rule.test[0] in "≤="
                else "Is {feature} missing? It is {value}, so {answer}."
            )
            steps.append(Step(asked.step, caption + ending, values | own, motion=3.2 if number < 3 else 2.2))
        if (extra := len(self.questions) - MOST_QUESTION_STEPS) > 0:
            steps.append(
                Step(
                    "more-questions",
                    "The questions go on until it reaches a leaf.",
                    values,
                    motion=min(1.2 * extra, 8),
                )
            )
        arrival = self._arrival_caption() + class_tie(leaf)
        if self.point is None:
            truth = self.dataset.y[self._typical_row]
            values["truth"] = words.target_value(truth)
            arrival += " The truth: {truth}."
        return [
            *steps,
            Step("leaf", arrival, values, motion=1, rest=3),
            Step(
                "all-rows",
                "Now send every {row} down the tree. Each ends in exactly one leaf.",
                values,
                motion=6,
                rest=2,
            ),
        ]

    def _arrival_caption(self) -> str:
        if self.dataset.model_stands_apart:
            chance = ", with a chance of {share}" if self.dataset.classes else ""
            return f"It lands in a leaf where the model predicts {{prediction}}{chance}."
        if self.dataset.classes:
            return "It lands in a leaf that is {share} {prediction}, so that is the prediction."
        return f"It lands in a leaf, and gets that leaf’s {self.words.centre_name}: {{prediction}}."

    def painter(self, page: Page) -> Painter:
        return Picture(self, page).paint if self.splits else self.lone_leaf_painter(page)

    def facts(self, brief: bool) -> Facts:
        features, leaf = self.dataset.features, self.path[-1].group
        path = [
            {"feature": features[asked.feature].name, "rule": str(asked.rule), "answer": asked.answer}
            for asked in self.questions
        ]
        return super().facts(brief) | {
            "point": {
                feature.name: None if np.isnan(value) else value
                for feature, value in zip(features, self.row.tolist(), strict=True)
            },
            "path": path,
            "leaf": rows_facts(self.dataset, self.path[-1]),
            "prediction": self.dataset.classes[int(leaf.prediction)]
            if self.dataset.classes
            else leaf.prediction,
        }
