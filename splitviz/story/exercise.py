"""A question for students, with the answer that the engine computed and the way to it."""

from collections.abc import Sequence
from dataclasses import dataclass

from splitviz.text.arithmetic import Equation, rounded
from splitviz.text.messages import listed
from splitviz.text.numbers import Number

_SLACK = 1.5  # in units of the last digit: working from rounded figures may miss by one
_MOST_SLACK = 0.03  # as a share of the answer: one of few digits is another number if its last is
_FLOAT_ROOM = 1 + 1e-6


@dataclass(frozen=True)
class Amount:
    """An answer that is a number. One that misses it by no more than `within` is right."""

    number: Number
    within: float = 0.0

    @classmethod
    def of(cls, last_line: Equation) -> "Amount":
        """The result of some working. What its rounded figures give is right too."""
        value, digits, result = last_line.value, last_line.digits, last_line.result
        worked = [value, *(stage.value for stage in last_line.stages)]
        right = [*worked, digits(value).seen, *(rounded(each, digits).seen for each in worked)]
        miss = max(abs(each - centre) for each in right for centre in (value, result.seen))
        is_a_count = digits.place == 0 and result.seen == value == round(value)
        slack = 0 if is_a_count else min(_SLACK * 10.0 ** digits.place_for(value), _MOST_SLACK * abs(value))
        return cls(result, max(miss, slack) * _FLOAT_ROOM)

    @property
    def text(self) -> str:
        return self.number


@dataclass(frozen=True)
class Choice:
    """An answer that is one of a few. Where there is a tie, several are right."""

    options: Sequence[str]
    right: Sequence[int]

    @property
    def text(self) -> str:
        return listed((self.options[index] for index in self.right), "or")


@dataclass(frozen=True)
class Statement:
    """An answer that only a person can mark, such as a list of thresholds or a drawing."""

    text: str


@dataclass(frozen=True)
class Grid:
    """A small table."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    starred: Sequence[int] = ()  # the rows that win


Working = Sequence[str | Equation | Grid]  # whole sentences, lines of arithmetic and tables


@dataclass(frozen=True)
class Exercise:
    name: str  # as JSON has it
    prompt: str
    answer: Amount | Choice | Statement
    working: Working
    form: Grid | None = None  # a table to fill in on paper, where its cells are ""


@dataclass(frozen=True)
class Ask:
    """An exercise that the page puts `before` a step, over the last frame of the step before it."""

    before: str
    exercise: Exercise  # its answer is an `Amount` or a `Choice`
    given: Working = ()  # what is needed to answer and that frame does not show
