"""The lines of working that the page's questions and the worksheet of `adaboost` share."""

from fractions import Fraction

from splitviz.text.arithmetic import Equation, Term, ln, term, total
from splitviz.text.messages import message, notation
from splitviz.text.numbers import Digits, whole

from .lesson import Lesson, Worked
from .terms import SAY

_SHARE = Digits(-3, least=3)


def fraction(value: Fraction) -> Term:
    return term(value.numerator) / value.denominator if value.denominator > 1 else term(value.numerator)


def say_formula(lesson: Lesson) -> str:
    if lesson.n_classes == 2:
        return notation("α = ½ ln((1 − ε)/ε)")
    return message(
        "{formula}, where K is the number of classes, {classes}.",
        formula=notation("α = ½ [ln((1 − ε)/ε) + ln(K − 1)]"),
        classes=whole(lesson.n_classes),
    )


def _error(worked: Worked) -> Term:
    """In the first round it is the mistakes over the rows."""
    return term(worked.mistakes) / len(worked.wrong) if worked.number == 1 else fraction(worked.error)


def error_line(worked: Worked) -> Equation:
    added = total(term(count) * fraction(weight) for count, weight in worked.terms)
    return Equation(notation("ε"), (added, _error(worked)), float(worked.error), _SHARE)


def say_line(lesson: Lesson, worked: Worked) -> Equation:
    return say_for(lesson, worked.error, _error(worked), worked.alpha)


def say_for(lesson: Lesson, error: Fraction, written: Term, alpha: float) -> Equation:
    logs = [ln((term(1) - written) / written), ln(fraction((1 - error) / error))]
    if lesson.n_classes > 2:
        logs = [each + ln(term(lesson.n_classes - 1)) for each in logs]
    return Equation(notation("α"), tuple(term(1) / 2 * each for each in logs), alpha, SAY)
