"""The contract of a lesson that has a worksheet."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from numpy.random import Generator

from splitviz.data.dataset import Dataset
from splitviz.stage.pen import Pen
from splitviz.story.exercise import Exercise, Working

FIGURE_WIDTH = 1440  # in a pen's units, across the whole text of the paper


@dataclass(frozen=True)
class Figure:
    """It is drawn in `pen.page.body`: as the student gets it, and again as solved."""

    name: str
    description: str  # for one who cannot see it; no answer may be in it
    draw: Callable[[Pen, bool], None]  # told whether it is the solution
    size: tuple[int, int]  # in a pen's units
    under: str = ""  # the exercise that it follows; with none, it goes with the table


@dataclass(frozen=True)
class Sheet:
    """Exercises that can be solved from the table and the `briefing` alone."""

    briefing: Working  # the task, its formulas and its conventions
    exercises: Sequence[Exercise]
    figures: Sequence[Figure]


class ByHand(ABC):
    """A lesson about a table, whose work a student can do on paper."""

    # The options of the lesson that its worksheet heeds, beside those of the data, and their defaults there.
    hand_options: ClassVar[Mapping[str, object]] = {}
    story: ClassVar[str] = ""  # what a row of its practice table is, if the columns do not tell

    @abstractmethod
    def practice_table(self, random: Generator, rows: int | None) -> Dataset:
        """One try at a small table. The lesson's own data is not loaded for this."""

    @abstractmethod
    def is_friendly(self) -> bool:
        """Whether this lesson's table makes a good exercise: round numbers, and no tie for any winner."""

    @abstractmethod
    def worksheet(self) -> Sheet:
        """For this lesson's table. Raises `InputError` if that cannot be worked by hand."""
