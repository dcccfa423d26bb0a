"""The steps of `boost` where it fits its own model."""

from splitviz.story import Step, Storyboard
from splitviz.text import counts
from splitviz.text.messages import Values, message, sentences
from splitviz.text.numbers import whole

from . import narration
from .grown import Grown
from .shared_steps import add_step, every_tree, fit_step, opening, quick_rounds, shared_values
from .terms import Terms


def steps(lesson: Grown, terms: Terms) -> list[Step]:
    board = Storyboard(_values(lesson, terms))
    if lesson.dataset.classes:
        start = message(
            "Boosting starts from the training shares: {class} has a chance p of {start} everywhere."
        )
    else:
        start = message("Boosting starts with the training rows’ mean, {start}.")
    opening(board, lesson, start, narration.start(lesson, terms))
    for number in lesson.slow_rounds:
        fit_step(board, number, _fitting(lesson, number), narration.fit(lesson, number))
        add_step(board, number, _adding(lesson, number), narration.add(lesson, terms, number))
    quick_rounds(board, lesson, terms, _more(lesson), narration.more(lesson))
    variety = message("Each tree is fitted to new residuals, so their first questions vary.")
    every_tree(board, lesson, terms, variety)
    if lesson.is_validated:
        board.step("choose", _choice(lesson), motion=1.5 if lesson.best < lesson.rounds else 0, rest=3)
        board.say(*narration.choose(lesson, terms))
        board.step("result", _test(lesson), motion=1, rest=4)
        board.say(*narration.test(lesson, terms))
    else:
        board.step("result", _training(lesson), message("No rows were held out to check it."), rest=4)
        board.say(*narration.untested(lesson, terms))
    return board.steps


def _values(lesson: Grown, terms: Terms) -> Values:
    values = {**shared_values(lesson, terms), "shortened": counts.rounds(lesson.quick_shortened)}
    if test := lesson.errors.get("test"):
        values |= {"test_start": terms.error(test[0]), "test_error": terms.error(test[lesson.best])}
    return values


def _fitting(lesson: Grown, number: int) -> str:
    if number in lesson.pruned_rounds:
        return message("In the next tree no split is worth α, so it stays one leaf.")
    if number > 1:
        return message("Fit a second tree to what is left.")
    each = message("Each class gets its own.") if len(lesson.dataset.classes) > 2 else None
    return sentences(message("Fit a small tree to the residuals."), each)


def _adding(lesson: Grown, number: int) -> str:
    classes = len(lesson.dataset.classes)
    if number in lesson.shortened:
        return message(
            "Each leaf’s mean becomes a step, shortened here or it would raise the training {error}. "
            "Add it to the score, times the learning rate, {rate}."
        )
    if number > 1 and classes and number not in lesson.pruned_rounds:
        return message("Turn its leaves into steps too, and add {rate} times each.")
    if number > 1:
        return message("Scale it by {rate}, and add it too.")
    if classes == 2:
        return message(
            "A leaf’s step is its mean residual ÷ p(1 − p). "
            "Add it to the log-odds, times the learning rate, {rate}."
        )
    if classes:
        return message(
            "A leaf’s step is {fewer}/{classes} of its mean residual ÷ p(1 − p). "
            "Add it to the class’s score, times the learning rate, {rate}.",
            fewer=whole(classes - 1),
            classes=whole(classes),
        )
    change = message("Training {error} stays at {train_start}.")
    if lesson.mends(1):
        change = message("Training {error} falls from {train_start} to {train_first}.")
    return sentences(message("Add it, scaled by the learning rate, {rate}."), change)


def _more(lesson: Grown) -> str:
    again = message("Again and again, though the training {error} all but stops falling.")
    if pruned := [number for number in lesson.pruned_rounds if number in lesson.quick_rounds]:
        again = message(
            "Again and again, though in {rounds} no split is worth α.", rounds=counts.rounds(len(pruned))
        )
    elif all(map(lesson.mends, lesson.quick_rounds)):
        again = message("Again and again: each tree mends some of what those before it left.")
    if not lesson.quick_shortened:
        return again
    return sentences(
        again, message("In {shortened} the steps are shortened, or they would raise the training {error}.")
    )


def _training(lesson: Grown) -> str:
    if lesson.ends_lower:
        return message("With {trees}, training {error} goes from {first_error} to {last_error}.")
    return message("With {trees}, training {error} stays at {first_error}.")


def _choice(lesson: Grown) -> str:
    if not lesson.best:
        return message(
            "Validation {error} never falls below where it starts, {first_error}. So keep no tree."
        )
    if lesson.best == lesson.rounds:
        return message(
            "With {trees}, validation {error} falls from {first_error} to {best_error}, its lowest yet."
        )
    stop = message("Stop at {best}: validation {error} is lowest there, at {best_error}.")
    if lesson.ends_above_lowest:
        return sentences(stop, message("With {trees} it overfits, at {last_error}."))
    return sentences(stop, message("With {trees} it is about the same."))


def _test(lesson: Grown) -> str:
    if not lesson.best:
        return message(
            "Only now score the test rows, once: {error} {test_error} with no tree. "
            "Boosting did not help on the validation rows."
        )
    scored = message(
        "Only now score the test rows, once: {error} {test_error} with {best}, "
        "against {test_start} with none."
    )
    if not lesson.gains_on_test:
        return sentences(scored, message("The validation rows’ gain does not hold on these."))
    if not lesson.passes_test:
        return sentences(scored, message("On so few rows, that gain could be chance."))
    return scored
