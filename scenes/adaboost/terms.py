"""What the script and the picture of `adaboost` must write alike."""

from fractions import Fraction
from math import isinf

from splitviz.engine.adaboost import say
from splitviz.text.messages import message_in, notation, plural, said_as
from splitviz.text.numbers import Digits, equals, whole
from splitviz.words.errors import ErrorWords
from splitviz.words.table import Words

from .lesson import Lesson, Worked

_LARGEST_DENOMINATOR = 999  # past this, a decimal is easier to read
_ERROR, _MOST_ADDED = Digits(-4, least=3), 5
SAY, FACTOR = Digits(-4, least=2), Digits(-2, least=3)
DOTS_IN, GATHERED = 0.5, 0.7  # shares of a motion: the rows have come, and the mistakes are side by side
_PLACES_IN_A_SUM = 0, -1, -2, 1, 2  # added to those of a say, in the order that they are tried


def stumps(n: int) -> str:
    return plural("{n} stump", "{n} stumps", n)


def is_simple(value: Fraction) -> bool:
    return value.denominator <= _LARGEST_DENOMINATOR


def ratio(top: int, bottom: int) -> str:
    spoken = message_in("spoken", "{top} over {bottom}", top=whole(top), bottom=whole(bottom))
    return said_as(notation("{}/{}", whole(top), whole(bottom)), spoken) if top else whole(0)


def in_figures(value: Fraction) -> str:
    return ratio(*value.as_integer_ratio())


def sign_of_sum(says: list[float], digits: Digits) -> str:
    return equals(sum(digits(each).seen for each in says), digits(sum(says)), digits)


def _adding_up(ballots: list[list[float]]) -> Digits:
    """Digits at which the classes' totals look different and, if it can be, their terms add up to them."""
    tried = [SAY.finer(places).comparing(map(sum, ballots)) for places in _PLACES_IN_A_SUM]
    return next((each for each in tried if all(sign_of_sum(says, each) == "=" for says in ballots)), tried[0])


class Terms:
    def __init__(self, lesson: Lesson, words: Words) -> None:
        self.words, self._lesson = words, lesson
        self.ballot = _adding_up(list(lesson.ballots.values())) if lesson.has_vote else SAY
        errors = lesson.train_errors or [0.0]
        self.rate = ErrorWords(lesson.dataset, errors[0], [errors[0], errors[-1]])
        self.chance = in_figures(lesson.chance)

    def alpha(self, worked: Worked) -> str:
        if isinf(worked.alpha):
            return notation("∞")
        return SAY(worked.alpha) if worked.alpha else whole(0)

    def as_fraction(self, worked: Worked) -> tuple[int, int] | None:
        """Of ε, if it is easy to read. In the first round it is the mistakes over the rows."""
        if worked.number == 1:
            return worked.mistakes, len(worked.wrong)
        return worked.error.as_integer_ratio() if is_simple(worked.error) else None

    def error(self, worked: Worked) -> str:
        return self._error_and_sign(worked)[0]

    def sign_of_alpha(self, worked: Worked) -> str:
        return self._error_and_sign(worked)[1]

    def _error_and_sign(self, worked: Worked) -> tuple[str, str]:
        """As a decimal, ε gets as many digits as it takes to give the α on show."""
        if fraction := self.as_fraction(worked):
            return ratio(*fraction), "="
        for digits in map(_ERROR.finer, range(_MOST_ADDED + 1)):
            error = digits(float(worked.error))
            sign = equals(say(error.seen, self._lesson.n_classes), self.alpha(worked), SAY)
            if sign == "=":
                break
        return error, sign
