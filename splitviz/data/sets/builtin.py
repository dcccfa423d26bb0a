"""The catalogue of built-in data sets."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from numpy.random import RandomState

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_ROWS
from splitviz.data.columns.column import Column
from splitviz.data.dataset import Variable
from splitviz.data.sets import generators
from splitviz.data.sets.penguins import penguins
from splitviz.data.sets.tennis import tennis
from splitviz.engine.arrays import Floats
from splitviz.text.counts import BORROWER, DAY, PENGUIN, POINT, READING, ROW, Noun
from splitviz.text.messages import message_in, said_as

MAX_SEED = 2**32 - 1
MAX_NOISE = 1e12


@dataclass(frozen=True, kw_only=True)
class Builtin(ABC):
    description: str
    classes: str | None = None  # the column to predict when classes are wanted
    numbers: str | None = None  # the column to predict when numbers are wanted
    features: tuple[str, ...] = ()  # the most telling first; empty means all the other columns, in order
    noun: Noun = POINT
    coefficients: Mapping[str, float] | None = None

    @abstractmethod
    def columns(self, samples: int | None, seed: int | None, noise: float | None) -> list[Column]:
        """The table. None means this set's default."""


@dataclass(frozen=True, kw_only=True)
class Fixed(Builtin):
    read: Callable[[], list[Column]]

    def columns(self, samples: int | None, seed: int | None, noise: float | None) -> list[Column]:
        for option, value in (("--samples", samples), ("--noise", noise)):
            if value is not None:
                raise InputError(f"{option} applies to generated data only, and this data is fixed. Drop it.")
        return self.read()


@dataclass(frozen=True, kw_only=True)
class Generated(Builtin):
    draw: Callable[[RandomState, int, float], list[Floats]]
    variables: tuple[Variable, ...]
    samples: int
    seed: int = 0
    noise: float = 0.0  # a standard deviation

    def columns(self, samples: int | None, seed: int | None, noise: float | None) -> list[Column]:
        samples = self.samples if samples is None else samples
        seed = self.seed if seed is None else seed
        noise = self.noise if noise is None else noise
        if not 1 <= samples <= MAX_ROWS:
            raise InputError(f"--samples must be from 1 to {MAX_ROWS:,}, not {samples:,}.")
        if not 0 <= seed <= MAX_SEED:
            raise InputError(f"--seed must be from 0 to {MAX_SEED}, not {seed}.")
        if not 0 <= noise <= MAX_NOISE:
            raise InputError(f"--noise must be from 0 to {MAX_NOISE:g}, not {noise:g}.")
        return _columns(self.variables, self.draw(RandomState(seed), samples, abs(noise)))


def _plain(*names: str) -> tuple[Variable, ...]:
    return tuple(Variable(name, name) for name in names)


def _columns(variables: Sequence[Variable], arrays: Iterable[Floats]) -> list[Column]:
    pairs = zip(variables, arrays, strict=True)
    return [Column(variable, values, variable.categories) for variable, values in pairs]


_CELSIUS = said_as(message_in("unit", "°C"), message_in("spoken", "degrees"))
_THOUSANDS = said_as(message_in("unit", "£1,000s"), message_in("spoken", "thousand pounds"))
_CLASS = Variable("class", message_in("column", "class"))
_CURVE, _PLANE = _plain("x", "y"), (*_plain("x1", "x2"), _CLASS)
_LINEAR = {f"x{j}": coefficient for j, coefficient in enumerate(generators.LINEAR_COEFFICIENTS)}

BUILTINS: Mapping[str, Builtin] = {
    "two-clusters": Generated(
        description="Two clouds of points, one low and one high: a first regression split.",
        draw=generators.two_clusters,
        variables=_CURVE,
        numbers="y",
        samples=50,
        seed=19,  # a wide gap between the clouds, and no stray point
        noise=0.2,
    ),
    "temperature": Generated(
        description="Degrees against the hour of the morning: night, then day.",
        draw=generators.temperature,
        variables=(
            Variable("hour", message_in("column: the time of day", "hour")),
            Variable("temperature", message_in("column", "temperature"), _CELSIUS),
        ),
        numbers="temperature",
        noun=READING,
        samples=50,
        noise=1.2,
    ),
    "penguins": Fixed(
        description="Real measurements of 344 Antarctic penguins of three species.",
        read=penguins,
        classes="species",
        numbers="body_mass_g",
        features=("flipper_length_mm", "bill_length_mm", "bill_depth_mm", "body_mass_g"),
        noun=PENGUIN,
    ),
    "seven-points": Fixed(
        description="Seven points in two classes, few enough to work by hand.",
        read=lambda: _columns(_PLANE, generators.seven_points()),
        classes="class",
    ),
    "ten-points": Fixed(
        description="Ten points in two classes that three stumps get right, and no one stump can.",
        read=lambda: _columns(_PLANE, generators.ten_points()),
        classes="class",
    ),
    "six-points": Fixed(
        description="Six numbers along a line, few enough to work a boosted tree by hand.",
        read=lambda: _columns(_CURVE, generators.six_points()),
        numbers="y",
    ),
    "paraboloid": Generated(
        description="A bowl over two features: y = x1² + x2².",
        draw=generators.paraboloid,
        variables=_plain("x1", "x2", "y"),
        numbers="y",
        samples=500,
        seed=30,
    ),
    "linear": Generated(
        description="Ten features of rising effect: y = 0·x0 + 1·x1 + … + 9·x9.",
        draw=generators.linear,
        variables=_plain(*_LINEAR, "y"),
        numbers="y",
        coefficients=_LINEAR,
        samples=500,
    ),
    "sine": Generated(
        description="A noisy wave, easy to overfit.",
        draw=generators.sine,
        variables=_CURVE,
        numbers="y",
        samples=200,
        seed=88,  # validation error falls, then clearly rises
        noise=0.35,
    ),
    "moons": Generated(
        description="Two classes in interlocking crescents.",
        draw=generators.moons,
        variables=_PLANE,
        classes="class",
        samples=300,
        seed=10,  # pruning helps, and a forest helps more
        noise=0.25,
    ),
    "xor": Generated(
        description="Four clouds in a chequer: no one cut helps, yet two solve it.",
        draw=generators.xor,
        variables=_PLANE,
        classes="class",
        samples=200,
        noise=0.3,
    ),
    "diagonal": Generated(
        description="Two classes either side of a slanted line.",
        draw=generators.diagonal,
        variables=_PLANE,
        classes="class",
        samples=400,
    ),
    "trend": Generated(
        description="A straight rise, y = x, that a tree cannot continue.",
        draw=generators.trend,
        variables=_CURVE,
        numbers="y",
        samples=80,
        noise=0.35,
    ),
    "three-groups": Fixed(
        description="Two cuts that tie on error rate but not on Gini or entropy.",
        read=lambda: _columns((*_plain("x"), _CLASS), generators.three_groups()),
        classes="class",
    ),
    "tennis": Fixed(
        description="Quinlan's 14 days: the weather, and whether to play.",
        read=tennis,
        classes="play",
        noun=DAY,
    ),
    "loans": Generated(
        description="Who repays a loan. Those who leave their income blank seldom do.",
        draw=generators.loans,
        variables=(
            Variable("income", message_in("column", "income"), _THOUSANDS),
            Variable("age", message_in("column", "age")),
            Variable(
                "repayment",
                message_in("column", "repayment"),
                categories=(
                    message_in("value of repayment", "defaulted"),
                    message_in("value of repayment", "repaid"),
                ),
            ),
        ),
        classes="repayment",
        noun=BORROWER,
        samples=50,
        seed=909,  # the gaps belong on the smaller side, where a tree that saw none would not send them
        noise=8,
    ),
    "exam": Generated(
        description="Who passes an exam. A tutor helps, and two mock exams say nearly the same.",
        draw=generators.exam,
        variables=(
            Variable("hours", message_in("column: time spent studying", "hours")),
            Variable(
                "tutor",
                message_in("column", "tutor"),
                kind="category",
                categories=(message_in("value of tutor", "no"), message_in("value of tutor", "yes")),
            ),
            Variable("mock_a", message_in("column: the mark in a mock exam", "mock A")),
            Variable("mock_b", message_in("column: the mark in a mock exam", "mock B")),
            Variable(
                "result",
                message_in("column", "result"),
                categories=(message_in("value of result", "fail"), message_in("value of result", "pass")),
            ),
        ),
        classes="result",
        noun=ROW,
        samples=400,
        seed=76,  # each point of the lesson on shuffling shows by a wide margin
        noise=10,
    ),
}
