"""What a split can ask of one column. A gap is NaN, and text is held as a code for each value."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from math import inf

import numpy as np

from splitviz.engine.arrays import Floats, Ints, Mask


@dataclass(frozen=True, slots=True)
class Question(ABC):
    feature: int

    @property
    @abstractmethod
    def branches(self) -> int:
        """How many answers it has."""

    @abstractmethod
    def answers(self, values: Floats) -> Ints:
        """Each value's branch, counted from the left."""

    def answer(self, value: float) -> int:
        return int(self.answers(np.array([value], dtype=np.float64))[0])

    def part(self, x: Floats, rows: Ints) -> list[Ints]:
        """For each branch, those of some rows that take it."""
        answers = self.answers(x[rows, self.feature])
        return [rows[answers == branch] for branch in range(self.branches)]


def part_alike(x: Floats, one: Question, other: Question) -> bool:
    """Whether two yes-or-no questions make the same two groups of these rows."""
    same_side = one.answers(x[:, one.feature]) == other.answers(x[:, other.feature])
    return bool(same_side.all() or not same_side.any())


@dataclass(frozen=True, slots=True, kw_only=True)
class YesOrNo(Question):
    """Yes goes left."""

    gaps_left: bool = False

    @property
    def branches(self) -> int:
        return 2

    @abstractmethod
    def holds(self, values: Floats) -> Mask:
        """Where the answer is yes, leaving gaps aside."""

    def goes_left(self, values: Floats) -> Mask:
        left = self.holds(values)
        return left | np.isnan(values) if self.gaps_left else left

    def answers(self, values: Floats) -> Ints:
        return (~self.goes_left(values)).astype(np.intp)

    def part(self, x: Floats, rows: Ints) -> list[Ints]:
        left = self.goes_left(x[:, self.feature][rows])
        return [rows[left], rows[~left]]


@dataclass(frozen=True, slots=True)
class Threshold(YesOrNo):
    """Is the value at most the threshold or, if the question is strict, below it?"""

    threshold: float
    float32: bool = False  # scikit-learn rounds each value to float32 before it compares
    strict: bool = False  # as XGBoost's are

    def holds(self, values: Floats) -> Mask:
        if self.float32:
            values = values.astype(np.float32).astype(np.float64)
        return values < self.threshold if self.strict else values <= self.threshold


def thresholds_on(feature: int, questions: Iterable[Question]) -> list[Threshold]:
    return [each for each in questions if isinstance(each, Threshold) and each.feature == feature]


def is_known(feature: int) -> Threshold:
    """The question that puts the gaps alone on the right: every value is at most infinity."""
    return Threshold(feature, inf)


@dataclass(frozen=True, slots=True)
class Subset(YesOrNo):
    """Is the value one of these?"""

    codes: tuple[int, ...]

    def holds(self, values: Floats) -> Mask:
        return np.asarray((values[:, None] == self.codes).any(axis=1))


@dataclass(frozen=True, slots=True)
class EachValue(Question):
    """Which value is it? Gaps have the last branch, if they have one of their own."""

    codes: tuple[int, ...]
    has_gap_branch: bool
    fallback: int  # the branch for a value, or a gap, that has none of its own

    @property
    def branches(self) -> int:
        return len(self.codes) + self.has_gap_branch

    def answers(self, values: Floats) -> Ints:
        answers = np.full(len(values), self.fallback, dtype=np.intp)
        for branch, code in enumerate(self.codes):
            answers[values == code] = branch
        if self.has_gap_branch:
            answers[np.isnan(values)] = len(self.codes)
        return answers
