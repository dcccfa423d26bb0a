"""What the script and the picture of `predict` must agree on."""

from dataclasses import dataclass
from itertools import pairwise
from math import isnan

from splitviz.engine import Node
from splitviz.engine.questions import thresholds_on
from splitviz.text.numbers import exactly
from splitviz.words.rules import Rule
from splitviz.words.table import Words

from .lesson import Lesson

_MOST_SINGLY = 5  # questions with a step each; further ones share a step


@dataclass(frozen=True)
class Question:
    node: Node
    child: Node
    feature: int
    rule: Rule
    answer: str
    step: str
    span: tuple[float, float]  # its part of the step's motion


class Terms:
    def __init__(self, lesson: Lesson, words: Words) -> None:
        self.words = words
        self.values = {feature: _value(lesson, words, feature) for feature in lesson.features_shown}
        self.questions: list[Question] = []
        sharing = len(lesson.splits) - _MOST_SINGLY
        for index, (split, (node, child)) in enumerate(
            zip(lesson.splits, pairwise(lesson.path), strict=True)
        ):
            step, span = f"question-{index + 1}", (0.0, 1.0)
            if (late := index - _MOST_SINGLY) >= 0:
                step, span = "more-questions", (late / sharing, (late + 1) / sharing)
            rule = words.rule_at(lesson.tree, node)
            answer = rule.answers[split.children.index(child.id)]
            self.questions.append(Question(node, child, split.feature, rule, answer, step, span))
        self.first_questions, self.later_questions = (
            self.questions[:_MOST_SINGLY],
            self.questions[_MOST_SINGLY:],
        )


def _value(lesson: Lesson, words: Words, feature: int) -> str:
    value = float(lesson.row[feature])
    if lesson.truth is None and lesson.dataset.features[feature].kind == "number" and not isnan(value):
        return exactly(value)  # as it was typed
    return words.value(feature, value, thresholds_on(feature, (split.question for split in lesson.splits)))
