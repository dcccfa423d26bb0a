"""Cuts on a worksheet: their conventions, and their working from the table's rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from splitviz.base.errors import InputError
from splitviz.data.dataset import Dataset
from splitviz.engine import Cut, Group, Question, Tree
from splitviz.engine.arrays import Ints
from splitviz.engine.validation import first_lowest
from splitviz.story.exercise import Amount, Choice, Exercise, Grid, Working
from splitviz.text.arithmetic import Equation
from splitviz.text.messages import listed, message, plural, sentences
from splitviz.text.numbers import Digits, exactly
from splitviz.words.common import SIDES
from splitviz.words.cut_working import ALL_ROWS, CutWorking, of_side, to_place
from splitviz.words.impurity_working import centre_of, mean_error
from splitviz.words.paper_rows import named_rows
from splitviz.words.paper_rules import rule_in_full
from splitviz.words.rules import Rule
from splitviz.words.table import Words

MIDPOINTS = message("The tree tries a threshold halfway between each pair of neighbouring distinct values.")
AT_MOST = message("The question is then whether a row’s value is at most that threshold.")
KEEP_DIGITS = message("Keep every digit as you work, until you write a result down.")
ON_A_CALCULATOR = message("On a calculator, log₂ p = ln p ÷ ln 2.")
SPARE_LINES = message("The form may have more lines than you need.")
YES_GOES_LEFT = message("A cut asks a question. Rows that answer yes go left, and the rest go right.")
ROWS_AS_POINTS = message("The rows of the table as numbered points.")
_CLASS_DIGITS, _USUAL_PLACE = Digits(-3), -2


def check_splits(dataset: Dataset, tree: Tree) -> None:
    if not tree.root.split:
        raise InputError(
            "No question can split this table, so there is nothing to work out. "
            f"Use rows that differ in {dataset.target.name}, and in some feature."
        )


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
        formula = sentences(self.formula, ON_A_CALCULATOR if self.criterion == "entropy" else None)
        rounding = [KEEP_DIGITS, to_place(self.digits.place)]
        if not self.words.dataset.classes and (place := self._centre_digits.place) != self.digits.place:
            rounding.append(
                plural(
                    "But give predictions to {n} decimal place.",
                    "But give predictions to {n} decimal places.",
                    -place,
                )
            )
        return [formula, self.weighting, sentences(*rounding)]

    @property
    def _centre_digits(self) -> Digits:
        return Digits(min(self.words.target.place, _USUAL_PLACE))

    @property
    def leaf_rule(self) -> str:
        if classes := self.words.dataset.classes:
            return commonest_class_rule(classes)
        if self.words.by_median:
            return message("A leaf predicts the median of its own rows.")
        return message("A leaf predicts the mean of its own rows.")

    def rule(self, question: Question) -> Rule:
        return rule_in_full(self.words, question)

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
        return Amount.of(Equation("", (), group.prediction, self._centre_digits))

    def group_lines(self, group: Group, rows: Ints, side: str = "") -> list[Equation]:
        """They end in its impurity."""
        name, centre_name = (
            of_side(each, side) if side else each for each in (self.measure.name, self.words.centre_name)
        )
        if group.counts:
            return [self.from_counts(name, group)]
        values = [exactly(value) for value in self.words.dataset.y[rows].tolist()]
        centre = centre_of(centre_name, values, group, self.words.by_median, self._centre_digits)
        if len(values) == 1:
            return [centre, Equation(name, (), group.impurity, self.digits)]
        return [centre, mean_error(name, values, centre.result, group, self.criterion, self.digits)]

    def _parting(self, cut: Cut, rows: Ints) -> str:
        left, right = map(named_rows, cut.question.part(self.words.dataset.x, rows))
        return message(
            "Try {rule}. Left: {left}. Right: {right}.",
            rule=self.rule(cut.question).text,
            left=left,
            right=right,
        )

    def side_lines(self, cut: Cut, rows: Ints) -> list[Equation]:
        sides = zip(cut.sides, cut.question.part(self.words.dataset.x, rows), SIDES, strict=True)
        return [line for group, own, side in sides for line in self.group_lines(group, own, side)]

    def _cut_lines(self, cut: Cut, rows: Ints) -> Working:
        return [self._parting(cut, rows), *self.side_lines(cut, rows), self.weighted(cut)]

    @property
    def _score_header(self) -> list[str]:
        return [message("question"), *self.side_names, self.measure.weighted]

    def score_form(self, cuts: Sequence[Cut]) -> Grid:
        return Grid(self._score_header, [[self.rule(cut.question).text, "", "", ""] for cut in cuts])

    def blank_form(self, lines: int) -> Grid:
        """Of a fixed length, so that it does not tell how many cuts there are."""
        return Grid(self._score_header, [["", "", "", ""]] * lines)

    def scores(self, cuts: Sequence[Cut], rows: Ints) -> Working:
        """Each cut's working, and then the form, filled in."""
        lines = [line for cut in cuts for line in self._cut_lines(cut, rows)]
        winner = first_lowest([cut.score for cut in cuts])
        return [*lines, Grid(self._score_header, list(map(self._score_row, cuts)), [winner])]

    def whole_table(self, name: str, prompt: str, root: Group) -> Exercise:
        """The impurity of all the rows."""
        counts = [self.counts([root], [ALL_ROWS])] if root.counts else []
        lines = self.group_lines(root, np.arange(root.n))
        return Exercise(name, prompt, Amount.of(lines[-1]), [*counts, *lines])

    def _score_row(self, cut: Cut) -> list[str]:
        figures = [*(side.impurity for side in cut.sides), cut.score]
        return [self.rule(cut.question).text, *map(self.figure, figures)]


def commonest_class_rule(classes: Sequence[str]) -> str:
    return message(
        "A leaf predicts its commonest class or, in a tie, the first in this list: {classes}.",
        classes=listed(classes, "comma"),
    )


def leaf_verdict(place: str, rows: Ints, group: Group, prediction: str) -> str:
    verdict = message(
        "The leaf where {place} ({rows}) predicts {prediction}.",
        place=place,
        rows=named_rows(rows),
        prediction=prediction,
    )
    tie = message("Its commonest classes tie, so it takes the first in the list.")
    return sentences(verdict, tie if group.classes_tie else None)


def task_of(words: Words) -> str:
    features = listed(variable.label for variable in words.dataset.features)
    return message(
        "The target is the table’s last column, “{y}”. The task is to predict it from {x}.",
        y=words.dataset.target.label,
        x=features,
    )
