"""Cuts on a worksheet: which few to set, how they are written, and their working from the table's rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Self

import numpy as np

from splitviz.base.errors import InputError
from splitviz.data.dataset import Dataset, Variable
from splitviz.engine import Cut, Group, Question, Search, Threshold, Tree
from splitviz.engine.arrays import Ints
from splitviz.engine.questions import part_alike
from splitviz.engine.scan import no_worse
from splitviz.story.exercise import Amount, Choice, Working
from splitviz.text.arithmetic import Equation, term
from splitviz.text.messages import listed, message, sentences
from splitviz.text.numbers import Digits, Number, exactly, whole
from splitviz.words.branches import is_value
from splitviz.words.common import SIDES
from splitviz.words.cut_working import CutWorking, of_side, to_place
from splitviz.words.impurity_working import mean_error, mean_of
from splitviz.words.rules import NO, YES, Rule
from splitviz.words.table import Words

MIDPOINTS = message("The tree tries a threshold halfway between each pair of neighbouring distinct values.")
YES_GOES_LEFT = message("A cut asks a question. Rows that answer yes go left, and the rest go right.")
ROWS_AS_POINTS = message("The rows of the table as numbered points.")
_CLASS_DIGITS, _USUAL_PLACE = Digits(-3), -2


def check_splits(dataset: Dataset, tree: Tree) -> None:
    if not tree.root.split:
        raise InputError(
            "No question can split this table, so there is nothing to work out. "
            f"Use rows that differ in {dataset.target.name}, and in some feature."
        )


def is_plain(variable: Variable) -> bool:
    """Whether a student can find its thresholds."""
    return variable.kind == "number"


def shortlist(dataset: Dataset, searches: Sequence[Search], best: Cut, most: int) -> list[Cut]:
    """The best cut and some that it beats, near and far, in an order that does not tell which is which."""
    every = [cut for search in searches for cut in search]
    beaten: list[Cut] = []
    for cut in sorted(every, key=lambda cut: cut.score):
        if not no_worse(cut.score, (beaten[-1] if beaten else best).score):
            beaten.append(cut)
    rivals = [cut for cut in beaten if cut.question.feature != best.question.feature][:1]
    spread = [beaten[len(beaten) * step // most] for step in range(most)] if beaten else []
    chosen = [best]
    for cut in [*rivals, *spread[len(rivals) :], *every]:
        if len(chosen) < most and not any(part_alike(dataset.x, cut.question, c.question) for c in chosen):
            chosen.append(cut)
    return [cut for cut in every if cut.question in [each.question for each in chosen]]


def as_printed(dataset: Dataset, question: Question) -> Question:
    """A midpoint has one more decimal than its column, at most. What a float adds past that is dropped."""
    if not (isinstance(question, Threshold) and is_plain(dataset.features[question.feature])):
        return question
    return replace(question, threshold=round(question.threshold, decimals_of(dataset, question.feature) + 1))


def decimals_of(dataset: Dataset, feature: int) -> int:
    return max(-int(Decimal(repr(value)).as_tuple().exponent) for value in dataset.x[:, feature].tolist())


@dataclass(frozen=True)
class PaperCuts(CutWorking):
    @classmethod
    def of(
        cls, words: Words, criterion: str, ranked: Sequence[Sequence[Cut]], by_squares: bool = False
    ) -> Self:
        """Within each list of `ranked` cuts, different scores look different."""
        place = words.impurity.place
        digits = (
            _CLASS_DIGITS if words.dataset.classes else Digits(0 if place > 0 else min(place, _USUAL_PLACE))
        )
        scores = ([cut.score for cut in cuts] for cuts in ranked)
        return cls(words, criterion, digits.comparing(*scores), by_squares)

    @property
    def scoring(self) -> list[str]:
        """The part of a briefing that says how a cut is scored."""
        keep = message("Keep every digit as you work, until you write a result down.")
        return [self.formula, self.weighting, sentences(keep, to_place(self.digits.place))]

    @property
    def leaf_rule(self) -> str:
        if classes := self.words.dataset.classes:
            return message(
                "A leaf predicts its commonest class or, in a tie, the first in this list: {classes}.",
                classes=listed(classes, "comma"),
            )
        if self.words.by_median:
            return message("A leaf predicts the median of its own rows.")
        return message("A leaf predicts the mean of its own rows.")

    def rule(self, question: Question) -> Rule:
        """With every digit of a threshold, and every value of a text that gives each answer."""
        dataset = self.words.dataset
        if not (values := dataset.features[question.feature].categories):
            return self.words.typed_rule(as_printed(dataset, question))
        yes, no = (
            is_value(
                listed((value for code, value in enumerate(values) if question.answer(code) == side), "or")
            )
            for side in (0, 1)
        )
        rule = self.words.rule(question)
        return replace(rule, test=yes, asks=yes, briefer=(), branches=((YES,), (NO,)), outcomes=(yes, no))

    def value(self, feature: int, value: float) -> str:
        values = self.words.dataset.features[feature].categories
        return values[int(value)] if values else exactly(value)

    def prediction(self, group: Group) -> str:
        return self.predicting(group).text

    def predicting(self, group: Group) -> Amount | Choice:
        if group.counts:
            return Choice(
                [self.words.class_name(label) for label in range(len(group.counts))], [int(group.prediction)]
            )
        return Amount.of(self._centre("", group, []))

    def _centre(self, name: str, group: Group, values: Sequence[Number]) -> Equation:
        digits = Digits(min(self.words.target.place, _USUAL_PLACE))
        if values and not self.words.by_median:
            return mean_of(name, values, group.prediction, digits)
        middle = sorted(values, key=lambda value: value.seen)[(len(values) - 1) // 2 : len(values) // 2 + 1]
        stages = ((term(middle[0]) + middle[1]) / 2,) if len(middle) == 2 else ()
        return Equation(name, stages, group.prediction, digits)

    def group_lines(self, group: Group, rows: Ints, side: str = "") -> list[Equation]:
        """They end in its impurity."""
        name, centre_name = (
            of_side(each, side) if side else each for each in (self.measure.name, self.words.centre_name)
        )
        if group.counts:
            return [self.from_counts(name, group)]
        values = [exactly(value) for value in self.words.dataset.y[rows].tolist()]
        if len(values) == 1:
            return [self._centre(centre_name, group, []), Equation(name, (), group.impurity, self.digits)]
        centre = self._centre(centre_name, group, values)
        return [centre, mean_error(name, values, centre.result, group, self.criterion, self.digits)]

    def parting(self, cut: Cut, rows: Ints) -> str:
        left, right = map(row_numbers, cut.question.part(self.words.dataset.x, rows))
        return message(
            "{rule}. Rows on the left: {left}. Rows on the right: {right}.",
            rule=self.rule(cut.question).text,
            left=left,
            right=right,
        )

    def side_lines(self, cut: Cut, rows: Ints) -> list[Equation]:
        sides = zip(cut.sides, cut.question.part(self.words.dataset.x, rows), SIDES, strict=True)
        return [line for group, own, side in sides for line in self.group_lines(group, own, side)]

    def cut_lines(self, cut: Cut, rows: Ints) -> Working:
        return [self.parting(cut, rows), *self.side_lines(cut, rows), self.weighted(cut)]

    @property
    def score_header(self) -> list[str]:
        return [message("question"), *self.side_names, self.measure.weighted]

    def score_row(self, cut: Cut) -> list[str]:
        figures = [*(side.impurity for side in cut.sides), cut.score]
        return [self.rule(cut.question).text, *map(self.figure, figures)]


def row_numbers(rows: Ints) -> str:
    return listed((whole(row + 1) for row in np.sort(rows)), "comma")


def task_of(words: Words) -> str:
    features = listed(variable.label for variable in words.dataset.features)
    return message(
        "The task is to predict the table’s last column, “{y}”, from {x}.",
        y=words.dataset.target.label,
        x=features,
    )


def first_lowest(cuts: Sequence[Cut]) -> int:
    least = min(cut.score for cut in cuts)
    return next(place for place, cut in enumerate(cuts) if no_worse(cut.score, least))
