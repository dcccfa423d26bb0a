"""What the page asks in `adaboost`, and the lines of working that its worksheet shares."""

from collections.abc import Sequence
from fractions import Fraction
from math import exp as e_to

from splitviz.engine.scan import no_worse
from splitviz.story.exercise import Amount, Ask, Choice, Exercise, Grid
from splitviz.text.arithmetic import Equation, Term, ln, term, total
from splitviz.text.messages import message, message_in, notation
from splitviz.text.numbers import Digits, whole

from .lesson import Lesson, Worked
from .terms import SAY, Terms, ratio

STUMP, WEIGHT = message("stump"), message("weight")
_SHARE = Digits(-3, least=3)


def fraction(value: Fraction) -> Term:
    return term(value.numerator) / value.denominator if value.denominator > 1 else term(value.numerator)


def in_figures(value: Fraction) -> str:
    return ratio(*value.as_integer_ratio())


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


def quiz(lesson: Lesson, terms: Terms) -> list[Ask]:
    first, *later = lesson.slow_rounds
    if not first.reweights:
        return []
    asks = [_say(lesson, first), _next_weight(lesson, first)]
    if later:
        asks.append(_second_error(later[0]))
    if later and len(lesson.ballots) > 1:
        asks.append(_vote(lesson, terms))
    return asks


def _say(lesson: Lesson, first: Worked) -> Ask:
    line = say_line(lesson, first)
    why = message("The less weight a stump gets wrong, the more say it gets.")
    exercise = Exercise("say", message("What say α does this stump get?"), Amount.of(line), [line, why])
    return Ask("say-1", exercise, [say_formula(lesson)])


def _next_weight(lesson: Lesson, first: Worked) -> Ask:
    rows, (kinds, weights) = len(first.wrong), lesson.exact_weights[1]
    heavy, digits = weights[kinds[first.wrong][0]], Digits(-2, least=4)
    grown, shrunk = (
        Equation(name, (term(1) / rows * digits(factor),), factor / rows, digits)
        for name, factor in (
            (message("a mistake"), e_to(first.alpha)),
            (message("any other row"), e_to(-first.alpha)),
        )
    )
    added = term(first.mistakes) * grown.result + term(rows - first.mistakes) * shrunk.result
    all_rows = Equation(message("total"), (added,), first.multiplied_total, digits)
    rescaled = term(grown.result) / all_rows.result
    line = Equation(message("new weight"), (rescaled, fraction(heavy)), float(heavy), Digits.of(float(heavy)))
    given = message(
        "Multiply each mistake’s weight by exp(α) and every other by exp(−α). Then rescale them to total 1."
    )
    exercise = Exercise(
        "next-weight",
        message("What does one of the mistakes weigh in the next round?"),
        Amount.of(line),
        [grown, shrunk, all_rows, line],
    )
    factors = (
        notation("exp(α) = {}", digits(e_to(first.alpha))),
        notation("exp(−α) = {}", digits(e_to(-first.alpha))),
    )
    return Ask("reweight-1", exercise, [given, *factors])


def _second_error(second: Worked) -> Ask:
    wrong = {weight: count for count, weight in second.terms}
    given = Grid(
        [message("weight of a row"), message("rows right"), message("rows wrong")],
        [
            [
                in_figures(weight),
                whole((second.kinds == kind).sum() - wrong.get(weight, 0)),
                whole(wrong.get(weight, 0)),
            ]
            for kind, weight in second.weights.items()
        ],
    )
    line = error_line(second)
    why = message("What counts is the weight of the mistakes, not their number.")
    prompt = message("What is this stump’s weighted error ε?")
    return Ask("error-2", Exercise("weighted-error", prompt, Amount.of(line), [line, why]), [given])


def _vote(lesson: Lesson, terms: Terms) -> Ask:
    name, digits = terms.words.target_value, terms.ballot
    row, labels = lesson.dataset.x[[lesson.asked_row]], sorted(lesson.ballots)
    given = Grid(
        [STUMP, message_in("the class that a stump predicts", "picks"), notation("α")],
        [
            [whole(each.number), name(each.stump.predict(row)[0]), digits(each.alpha)]
            for each in lesson.slow_rounds
        ],
    )
    says: list[Sequence[float]] = [lesson.ballots[label] for label in labels]
    most = max(map(sum, says))
    right = [place for place, each in enumerate(says) if no_worse(most, sum(each))]
    totals = [
        Equation(
            notation("{} ({})", message("total"), name(label)), (total(map(digits, each)),), sum(each), digits
        )
        for label, each in zip(labels, says, strict=True)
    ]
    exercise = Exercise(
        "vote",
        message("The stumps disagree about one row. Which class wins their vote?"),
        Choice(list(map(name, labels)), right),
        [message("Each stump adds its say to the class that it picks, and the largest total wins."), *totals],
    )
    return Ask("ask", exercise, [given])
