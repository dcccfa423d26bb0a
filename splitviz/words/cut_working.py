"""How a cut is scored, for an exercise: the formulas in words, the figures to start from, and the working."""

from collections.abc import Sequence
from dataclasses import dataclass

from splitviz.engine import Cut, Group
from splitviz.story.exercise import Amount, Ask, Choice, Exercise, Grid, Working
from splitviz.text.arithmetic import Equation, figure, term
from splitviz.text.messages import message, notation, plural, sentences
from splitviz.text.numbers import Digits, Number, power_of, whole
from splitviz.words.common import SIDES
from splitviz.words.impurity_working import class_impurity, gini_by_squares, weighted_impurity
from splitviz.words.measures import MEASURES, Measure
from splitviz.words.table import Words

GAIN, ALL_ROWS = message("gain"), message("all")
_MOST_COUNTED = 4  # classes, for an impurity that is worked out in a minute
_MOST_DECIMALS = 6
_MOST_LOST = 0.05  # of a result, by working from rounded figures
_FORMULAS = {
    "squared_error": message("MSE = Σ (y − mean)² / n, where y is each value of the target in a group of n."),
    "absolute_error": message(
        "MAE = Σ |y − median| / n, where y is each value of the target in a group of n. "
        "If n is even, the median is halfway between the two middle values."
    ),
    "gini": message("Gini = Σ p (1 − p), where p is each class’s share of the group."),
    "entropy": message(
        "Entropy = −Σ p log₂ p, where p is each class’s share of the group. Skip a class that is not there."
    ),
    "misclassification": message("Error rate = 1 − max p, where p is each class’s share of the group."),
}
_BY_SQUARES = message("Gini = Σ p (1 − p) = 1 − Σ p², where p is each class’s share of the group.")


def _rounding(value: float, digits: Digits) -> str:
    place = digits.place_for(value)
    if value and not -_MOST_DECIMALS <= place <= 0:
        figures = max(power_of(value) - place + 1, 1)
        return plural("Round to {n} significant figure.", "Round to {n} significant figures.", figures)
    return to_place(place)


def to_place(place: int) -> str:
    if place == 0:
        return message("Round to a whole number.")
    return plural("Round to {n} decimal place.", "Round to {n} decimal places.", -place)


def _last_equation(working: Working) -> Equation:
    return [line for line in working if isinstance(line, Equation)][-1]


def worked_out(name: str, prompt: str, *working: str | Equation | Grid) -> Exercise:
    """An exercise whose answer is the result of its last equation. Its prompt says how to round that."""
    last = _last_equation(working)
    return Exercise(name, sentences(prompt, _rounding(last.value, last.digits)), Amount.of(last), working)


def how_many(name: str, prompt: str, *working: str | Equation | Grid) -> Exercise:
    """The same for a count, which must be exact."""
    return Exercise(name, prompt, Amount(_last_equation(working).result), working)


def survives_rounding(line: Equation) -> bool:
    """Whether its figures give nearly its value. A small difference of large ones may not."""
    return all(abs(stage.value - line.value) <= _MOST_LOST * abs(line.value) for stage in line.stages)


def one_of_the_leaves(predictions: Sequence[str], side: int) -> Choice | None:
    """None where the leaves say the same."""
    return Choice(predictions, [side]) if len(set(predictions)) == len(predictions) else None


@dataclass(frozen=True)
class CutWorking:
    """The rows are not weighted."""

    words: Words
    criterion: str
    digits: Digits
    by_squares: bool = False  # the lesson works Gini as 1 − Σ p², where `gini` has Σ p (1 − p)

    @property
    def measure(self) -> Measure:
        return MEASURES[self.criterion]

    @property
    def _is_by_squares(self) -> bool:
        return self.by_squares and self.criterion == "gini"

    @property
    def formula(self) -> str:
        return _BY_SQUARES if self._is_by_squares else _FORMULAS[self.criterion]

    @property
    def weighting(self) -> str:
        return message(
            "For a cut’s weighted {impurity}, multiply each side’s {impurity} by its share of the rows, "
            "and add the two.",
            impurity=self.measure.name,
        )

    @property
    def gain_meaning(self) -> str:
        return message(
            "A cut’s gain is the {impurity} before the cut, minus its weighted {impurity}.",
            impurity=self.measure.name,
        )

    @property
    def no_cut_prompt(self) -> str:
        return message(
            "With no cut at all, what is the {impurity} of all the rows together?", impurity=self.measure.name
        )

    @property
    def side_names(self) -> list[str]:
        return [of_side(self.measure.name, side) for side in SIDES]

    def figure(self, value: float) -> Number:
        return figure(value, self.digits)

    def counts(self, groups: Sequence[Group], names: Sequence[str] = SIDES) -> Grid:
        """The rows of each class that is in any of the groups."""
        labels = _present(groups)
        header = ["", *(self.words.class_name(label, short=True) for label in labels)]
        rows = [
            [name, *(whole(group.tally[label]) for label in labels)]
            for name, group in zip(names, groups, strict=True)
        ]
        return Grid(header, rows)

    def impurities(self, sides: Sequence[Group], names: Sequence[str] = SIDES) -> Grid:
        rows = [
            [name, whole(side.n), self.figure(side.impurity)] for name, side in zip(names, sides, strict=True)
        ]
        return Grid(["", "n", self.measure.name], rows)

    def from_counts(self, name: str, group: Group) -> Equation:
        if self._is_by_squares:
            return gini_by_squares(name, group, self.digits)
        return class_impurity(name, group, self.criterion, self.digits)

    def weighted(self, cut: Cut, name: str = "") -> Equation:
        return weighted_impurity(name or self.measure.weighted, cut.sides, cut.score, self.digits)

    def gain(self, name: str, before: float, cut: Cut, gain: float) -> Equation:
        return Equation(name, (term(self.figure(before)) - self.figure(cut.score),), gain, self.digits)

    def ask_no_cut(self, before: str, name: str, root: Group, why: str) -> Ask | None:
        """The impurity of the whole table, from its counts."""
        if not has_few_classes([root]):
            return None
        exercise = worked_out(name, self.no_cut_prompt, self.from_counts(self.measure.name, root), why)
        return Ask(before, exercise, [self.counts([root], [ALL_ROWS]), self.formula])

    def from_the_start(self, cut: Cut) -> tuple[Working, list[Equation]]:
        """What to give, and the way from there to the score: from the counts, if the classes are few."""
        if not has_few_classes(cut.sides):
            return [self.impurities(cut.sides)], [self.weighted(cut)]
        sides = map(self.from_counts, self.side_names, cut.sides)
        return [self.counts(cut.sides), self.formula], [*sides, self.weighted(cut)]


def of_side(quantity: str, side: str) -> str:
    return notation("{} ({})", quantity, side)


def has_few_classes(groups: Sequence[Group]) -> bool:
    return 0 < len(_present(groups)) <= _MOST_COUNTED


def _present(groups: Sequence[Group]) -> list[int]:
    return [label for label in range(len(groups[0].tally)) if any(group.tally[label] for group in groups)]
