"""What the script and the picture of `permute` must agree on."""

from itertools import count

import numpy as np

from splitviz.data.dataset import Dataset, Variable
from splitviz.text.messages import message, notation
from splitviz.text.numbers import Digits, largest_two, power_of, whole
from splitviz.words.table import Words

from .lesson import Lesson
from .pair import STRONG

_PLACES, _ROUNDING = 3, 5e-13

# Shares of a step's motion at which the picture can wait for the narration.
DOTS_SHOWN = 0.4  # score
PREDICTED = 0.6  # drop: before the subtraction
REPEATED = 0.8  # repeats: before the mean
RANKED = 0.45  # compare: before the links
PLOTTED = 0.5  # pair: before the drops
SUMMED = 0.35  # together: before the joint drop


def noise_variable(dataset: Dataset) -> Variable:
    """It is numbered if a column of the table has its name or its label."""
    taken = {text.casefold() for each in dataset.variables for text in (each.name, each.label)}
    label = message("added noise")
    numbered = (Variable(f"added_noise_{n}", notation("{} {}", label, whole(n))) for n in count(2))
    variable = Variable("added_noise", label)
    while {variable.name, variable.label} & taken:
        variable = next(numbered)
    return variable


class Terms:
    def __init__(self, lesson: Lesson, words: Words) -> None:
        """`words` are those of the lesson's own rows and columns."""
        self.words, self._lesson = words, lesson
        self.score_name = message("accuracy") if lesson.dataset.classes else notation("R²")
        is_gain = lesson.subject.kind == "gain"
        self.credit_name = message("total gain") if is_gain else message("impurity removed")
        self.drop_name = message("drop in {score}", score=self.score_name)

        leading = largest_two(lesson.credits)
        self.credit = Digits(-_PLACES, least=1).comparing(leading, lesson.credits[lesson.named])

        compared = [lesson.scores[:2], lesson.means[lesson.named].tolist()]
        if lesson.pair:
            one, other, both = lesson.pair_drops
            compared.append([one + other, both])
        largest = max(abs(lesson.baseline), float(np.abs(lesson.permutation.drops).max()), 1)
        self.score = Digits(power_of(largest) - _PLACES, least=1, noise=_ROUNDING).comparing(*compared)

    def name(self, feature: int) -> str:
        if feature == self._lesson.noise:
            return self._lesson.dataset.features[feature].label
        return self.words.name(feature)

    @property
    def correlation(self) -> str:
        """One that falls short of strong, or of perfect, does not round up to it."""
        assert self._lesson.pair
        found = self._lesson.pair.correlation
        return Digits(-2, least=1, noise=_ROUNDING).comparing([abs(found), STRONG, 1])(found)

    def spread(self, feature: int) -> str:
        """Its mean drop, with the standard deviation if there is more than one shuffle."""
        mean, std = (self.score(each[feature]) for each in (self._lesson.means, self._lesson.stds))
        return notation("{} ± {}", mean, std) if self._lesson.repeats > 1 else mean
