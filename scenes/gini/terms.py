"""What the script and the picture of `gini` must agree on."""

from typing import NamedTuple

from splitviz.engine import Group
from splitviz.text.formulas import upright
from splitviz.text.messages import message
from splitviz.text.numbers import Number, whole
from splitviz.words.table import Words

from .lesson import Lesson

_WRITTEN_OUT = 1e6, 1e10  # a total in this range keeps all its figures


class Stages(NamedTuple):
    """The shares of a step's motion by which each stage of a working is over. The total comes after."""

    arrived: float
    heaped: float
    given: float
    worked: float


PARENT, LATER_CUT = Stages(0.2, 0.45, 0.65, 1), Stages(0.08, 0.3, 0.42, 0.8)
FIRST_CUT_DRAWN, BARS_GROWN, SWEPT = 0.25, 0.4, 0.85  # more shares, each of its own step


class Terms:
    def __init__(self, lesson: Lesson, words: Words) -> None:
        self.words, self.criterion = words, lesson.growth.criterion.name
        scores = [trial.cut.score for trial in lesson.trials]
        self.digits = words.impurity.comparing([lesson.parent.impurity, lesson.best.score, *scores])
        write = words.typed_rule if lesson.typed_cuts else words.rule
        self.rules = {trial.name: write(trial.cut.question) for trial in lesson.trials}
        self.symbol = upright(words.measure.in_a_formula)  # written out, since a G would pass for gain
        self.gain_name = message("information gain") if self.criterion == "entropy" else message("gain")

    def error_total(self, group: Group) -> Number:
        """For a number, the sum that its impurity is the mean of."""
        errors = group.n * group.impurity
        return whole(errors) if _WRITTEN_OUT[0] <= errors < _WRITTEN_OUT[1] else self.digits(errors)
