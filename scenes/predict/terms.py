"""What the script and the picture of `predict` must agree on."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from splitviz.engine import Node, Split
from splitviz.engine.questions import thresholds_on
from splitviz.story import Moment, between, smooth
from splitviz.text.numbers import exactly
from splitviz.words.rules import Rule
from splitviz.words.table import Words

from .lesson import Lesson

_MOST_SINGLY = 5  # questions with a step each; further ones share a step
_MOST_TYPED = 12  # digits
SETTING_OFF = 0.5  # the share of a question by which it is answered, and the row starts down its branch


@dataclass(frozen=True)
class Question:
    node: Node
    child: Node
    feature: int
    rule: Rule
    answer: str
    goes_left: bool
    step: str
    span: tuple[float, float]  # its part of the step's motion

    def progress(self, now: Moment) -> float:
        return now.progress(self.step, *self.span)

    def moved(self, now: Moment) -> float:
        """How far the row has gone down the branch that it takes."""
        return smooth(between(self.progress(now), SETTING_OFF, 1))


class Terms:
    def __init__(self, lesson: Lesson, words: Words) -> None:
        self.lesson, self.words = lesson, words
        self.values = {
            feature: written_value(
                words, feature, float(lesson.row[feature]), lesson.splits, lesson.truth is None
            )
            for feature in lesson.features_shown
        }
        self.questions: list[Question] = []
        sharing = len(lesson.splits) - _MOST_SINGLY
        for index, (split, (node, child)) in enumerate(
            zip(lesson.splits, pairwise(lesson.path), strict=True)
        ):
            step, span = f"question-{index + 1}", (0.0, 1.0)
            if (late := index - _MOST_SINGLY) >= 0:
                step, span = "more-questions", (late / sharing, (late + 1) / sharing)
            rule = words.rule_at(lesson.tree, node)
            side = split.children.index(child.id)
            self.questions.append(
                Question(node, child, split.feature, rule, rule.answers[side], side == 0, step, span)
            )
        self.first_questions, self.later_questions = (
            self.questions[:_MOST_SINGLY],
            self.questions[_MOST_SINGLY:],
        )

    def index(self, now: Moment) -> int:
        """Of the last question to have begun, or else the first."""
        begun = [0]
        for index, question in enumerate(self.questions):
            opens_its_step = question.span[0] == 0
            if now.reached(question.step) and (opens_its_step or question.progress(now)):
                begun.append(index)
        return begun[-1]


def written_value(words: Words, feature: int, value: float, splits: Sequence[Split], is_typed: bool) -> str:
    """With the digits to show which way it goes at each of some splits."""
    variable = words.dataset.features[feature]
    is_short = float(f"{value:.{_MOST_TYPED}g}") == value  # a longer one comes from a frame or a pipeline
    if is_typed and is_short and variable.kind == "number" and not variable.logged:
        return exactly(value)
    return words.value(feature, value, thresholds_on(feature, (split.question for split in splits)))
