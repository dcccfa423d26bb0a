"""A slow round's arithmetic, as formulas."""

from math import exp

from splitviz.text.formulas import typeset, typeset_result
from splitviz.text.messages import message_in, notation, plural
from splitviz.text.numbers import equals, whole
from splitviz.words.common import added_up

from .lesson import Lesson, Worked
from .terms import FACTOR, SAY, Terms, is_simple

_MISTAKES = message_in("under “Multiply weights”, before a factor", "mistakes by")
_THE_REST = message_in("under “Multiply weights”, before a factor", "the rest by")
_MOST_ADDED_UP = 3  # mistakes; more are counted by weight, not written out one by one


def _fraction(top: int, bottom: int) -> str:
    return notation(r"\frac{{}}{{}}", typeset(whole(top)), typeset(whole(bottom))) if top else "0"


def error_formulas(worked: Worked, terms: Terms) -> list[str]:
    """From the fullest to the briefest. There is none where ε is a decimal, whose terms would not add up."""
    fraction = terms.as_fraction(worked)
    if not fraction:
        return []
    result, ways = _fraction(*fraction), []
    weights = [(count, _fraction(*weight.as_integer_ratio())) for count, weight in worked.terms]
    if 1 < worked.mistakes <= _MOST_ADDED_UP:
        ways.append([weight for count, weight in weights for _ in range(count)])
    if worked.mistakes > 1:
        ways.append([notation(r"{} \times {}", typeset(whole(count)), weight) for count, weight in weights])
    if worked.number > 1 and not all(is_simple(weight) for _, weight in worked.terms):
        ways = []
    return [
        *(notation(r"$\varepsilon = {} = {}$", added_up(way), result) for way in ways),
        notation(r"$\varepsilon = {}$", result),
    ]


def error_texts(worked: Worked, terms: Terms) -> list[str]:
    error = terms.error(worked)
    in_full = plural(
        "ε = weight of {n} mistake = {error}",
        "ε = weight of {n} mistakes = {error}",
        worked.mistakes,
        error=error,
    )
    return [in_full, notation("ε = {}", error)]


def say_rule(lesson: Lesson) -> str:
    if lesson.n_classes == 2:
        return r"$\alpha = ½\,\ln((1 - \varepsilon)\,/\,\varepsilon)$"
    return r"$\alpha = ½\,[\ln((1 - \varepsilon)\,/\,\varepsilon) + \ln(K - 1)]$"


def say_formulas(worked: Worked, lesson: Lesson, terms: Terms) -> list[str]:
    error = typeset(terms.error(worked))
    logs = notation(r"\ln\dfrac{1 - {}}{{}}", error, error)
    if lesson.n_classes > 2:
        logs = notation(r"\left[{} + \ln {}\right]", logs, whole(lesson.n_classes - 1))
    result = typeset_result(terms.sign_of_alpha(worked), terms.alpha(worked))
    if not worked.mistakes:
        result = notation(r"\to \infty")
    full = notation(r"$\alpha = ½\,{} {}$", logs, result)
    return [full, notation(r"$\alpha {}$", result)]


def factors(worked: Worked) -> list[tuple[str, str]]:
    """For the mistakes and for the rest: a name, and what each of their weights is multiplied by."""
    shown, lines = SAY(worked.alpha).seen, list[tuple[str, str]]()
    for name, sign, power in ((_MISTAKES, 1, r"\alpha"), (_THE_REST, -1, r"-\alpha")):
        factor = FACTOR(exp(sign * worked.alpha))
        result = typeset_result(equals(exp(sign * shown), factor, FACTOR), factor)
        lines.append((name, notation(r"$e^{{}} {}$", power, result)))
    return lines
