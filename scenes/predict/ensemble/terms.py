"""What the script and the picture of `predict` must agree on, for a forest or a booster."""

from dataclasses import dataclass
from itertools import pairwise
from math import isnan

import numpy as np

from splitviz.story import Moment
from splitviz.text.messages import notation
from splitviz.text.numbers import Digits, Number, in_percent, is_nearly_none_or_all, percent
from splitviz.words.common import tree_name
from splitviz.words.rules import Rule
from splitviz.words.table import Words
from splitviz.words.working import Average, ClassScore, Formula, ScaledSum

from ..terms import written_value
from .lesson import EnsembleLesson, Way
from .softmax import Softmax

# Shares of a step's motion, and parts of it.
FALLING = 0.35  # of `row`: its card is there, and it starts down the trees
AT_THE_LEAF = 0.9  # of a walk
MAKING_ROOM, CARDS_IN = (0.0, 0.35), 0.45  # of a forest's `average`: its answers move aside for the cards
SUM_IN = 0.5, 0.6  # of `average` or `sum`
WORKING_OUT = 0.8  # of those and of `chance`: the plot is done, and the arithmetic comes
POWERS_IN, TOTAL_IN = (0.2, 0.3), (0.45, 0.55)  # of a softmax


@dataclass(frozen=True)
class Asked:
    feature: int
    rule: Rule
    answer: str
    goes_left: bool


@dataclass(frozen=True)
class Walk:
    """A way that has a step of its own."""

    way: Way
    step: str
    name: str
    questions: list[Asked]
    answer: Number

    def position(self, now: Moment) -> float:
        """How many of its questions have been answered."""
        return len(self.questions) * now.progress(self.step, 0, AT_THE_LEAF)


class EnsembleTerms:
    def __init__(self, lesson: EnsembleLesson, words: Words) -> None:
        self.words, self.lesson = words, lesson
        splits = [split for way in lesson.shown for split in way.splits]
        self.values = {
            feature: written_value(words, feature, float(lesson.row[feature]), splits, lesson.truth is None)
            for feature in dict.fromkeys([*(split.feature for split in splits), *lesson.known])
        }
        self.total_step = "sum" if lesson.booster else "average"
        self.has_chance_step = bool(lesson.booster and lesson.dataset.classes)
        self._close_call = _close_call(lesson)
        # If one chance has decimals, all do: 85%, 14% and 1.8% would not add up.
        self._has_tenths = bool(lesson.dataset.classes) and any(map(is_nearly_none_or_all, lesson.chances))

        # The trees that were followed have a line each in the sum, and the others share one.
        listed = [way.index for way in lesson.shown if lesson.column_of(way) == lesson.column]
        others = np.setdiff1d(lesson.trees_of(lesson.column), listed).tolist()
        self.listed, self.unlisted = [tree_name(index) for index in listed], len(others)
        self.formula = self._formula([*listed, *others])
        self.working = self.formula.working(len(listed))
        self.walks = [self._walk(way, number) for number, way in enumerate(lesson.shown, 1)]

    def chance(self, share: float) -> str:
        if self._close_call:
            return in_percent(self._close_call(100 * share))
        return percent(share, self._has_tenths)

    def answer(self, index: int) -> Number:
        return self.working.digits(float(self.lesson.answers[index]))

    def class_name(self, column: int) -> str:
        """Of the class that a column's answers are about."""
        return self.words.class_name(self.lesson.class_of(column), short=True)

    def target(self, value: float) -> str:
        """A class, or a number with its unit."""
        dataset, text = self.lesson.dataset, self.words.target_value(value)
        return (
            notation("{} {}", text, dataset.target.unit)
            if dataset.target.unit and not dataset.classes
            else text
        )

    def _formula(self, order: list[int]) -> Formula:
        lesson, answers = self.lesson, self.lesson.answers[order]
        if not (booster := lesson.booster):
            return Average(self.words, answers, write_share=self.chance)
        model, scores, knows_rate = booster.predictor, lesson.running_scores[-1], booster.knows_rate
        start, score = float(model.start[lesson.column]), float(scores[lesson.column])
        terms = self.words, answers, start, model.learning_rate, score
        if lesson.columns > 1:
            by_class = scores, lesson.chances, lesson.column
            return Softmax(*terms, *by_class, knows_rate=knows_rate, write_share=self.chance)
        if lesson.dataset.classes:
            chance = float(lesson.chances[1])
            return ClassScore(*terms, np.empty(0), chance, knows_rate=knows_rate, write_share=self.chance)
        return ScaledSum(*terms, knows_rate=knows_rate)

    def _walk(self, way: Way, number: int) -> Walk:
        questions = []
        for split, (node, child) in zip(way.splits, pairwise(way.nodes), strict=True):
            rule = self.words.rule_at(way.tree, node)
            if rule.kind == "threshold" and not isnan(self.lesson.row[split.feature]):
                rule = rule.heading  # where a gap would go is beside the point
            side = split.children.index(child.id)
            questions.append(Asked(split.feature, rule, rule.answers[side], side == 0))
        return Walk(way, f"path-{number}", tree_name(way.index), questions, self.answer(way.index))


def _close_call(lesson: EnsembleLesson) -> Digits | None:
    """The digits of a percentage, where whole ones would not show which class leads."""
    if not lesson.dataset.classes or lesson.classes_tie:
        return None
    second, first = np.sort(lesson.chances)[-2:].tolist()
    return Digits(0).comparing([100 * first, 100 * second]) if percent(first) == percent(second) else None
