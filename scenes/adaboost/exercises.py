"""What the page asks in `adaboost`."""

from collections.abc import Sequence
from math import exp as e_to

from splitviz.engine.scan import no_worse
from splitviz.story.exercise import Amount, Ask, Choice, Exercise, Grid
from splitviz.text.arithmetic import Equation, term, total
from splitviz.text.messages import message, message_in, notation
from splitviz.text.numbers import Digits, whole

from .equations import error_line, fraction, say_formula, say_line
from .lesson import Lesson, Worked
from .terms import Terms, in_figures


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
    rows, (heavy, _), digits = len(first.wrong), lesson.heavy_and_light, Digits(-2, least=4)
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
        [message("stump"), message_in("the class that a stump predicts", "picks"), notation("α")],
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
