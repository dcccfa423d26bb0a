"""The steps of `boost` for a model fitted elsewhere. They tell what it does, not how it got its numbers."""

from splitviz.story import Step, Storyboard
from splitviz.text import counts
from splitviz.text.messages import Values, message, plural, sentences
from splitviz.text.numbers import whole

from . import replay_narration as narration
from .replay import Replay
from .shared_steps import add_step, every_tree, fit_step, opening, quick_rounds, shared_values
from .terms import Terms, step_words


def steps(lesson: Replay, terms: Terms) -> list[Step]:
    board = Storyboard(_values(lesson, terms))
    opening(board, lesson, _start(lesson, terms), narration.start(lesson, terms))
    for number in lesson.slow_rounds:
        fit_step(board, number, _fitting(lesson, number), narration.fit(lesson, number))
        add_step(board, number, _adding(lesson, terms, number), narration.add(lesson, terms, number))
    quick_rounds(board, lesson, terms, _more(lesson), narration.more())
    every_tree(board, lesson, terms, message("The residuals keep changing, and the first questions vary."))
    if lesson.booster.stopped_early:
        board.step(
            "choose",
            message("This model stopped early: it fitted {fitted}, then went back to its best."),
            message("It predicts with just {trees}."),
            rest=3,
        )
        board.say(*narration.choose())
    board.step("result", _outcome(lesson), _moral(lesson), rest=4)
    board.say(*narration.result(lesson, terms))
    return board.steps


def notice(lesson: Replay, terms: Terms) -> str:
    name, rows = lesson.booster.name, counts.rows(len(lesson.dataset))
    replayed = message("{model}, replayed on the {rows} supplied.", model=name, rows=rows)
    if not lesson.booster.stopped_early:
        return replayed
    used, fitted = whole(lesson.rounds), terms.counted(lesson.booster.rounds_fitted)
    return sentences(replayed, message("It uses {used} of the {fitted} fitted.", used=used, fitted=fitted))


def _values(lesson: Replay, terms: Terms) -> Values:
    return {
        **shared_values(lesson, terms),
        "shortened": counts.rounds(0),
        "fitted": terms.counted(lesson.booster.rounds_fitted),
        "lowest": terms.counted(lesson.lowest),
        "lowest_error": terms.error(lesson.row_errors[lesson.lowest]),
    }


def _start(lesson: Replay, terms: Terms) -> str:
    if lesson.dataset.classes:
        return message("This model starts by giving {class} a chance p of {start} everywhere.")
    mean = terms.words.target_value(float(lesson.dataset.y.mean()))
    return message(
        "This model starts every row at {start}. The rows supplied have a mean of {mean}.", mean=mean
    )


def _fitting(lesson: Replay, number: int) -> str:
    leaves, has_many = lesson.small_tree(number).leaf_count, len(lesson.dataset.classes) > 2
    if number > 1:
        fitted = message("The second tree was fitted to what the first round left.")
    elif has_many:
        fitted = message("Each class gets a tree, fitted to residuals like these. This one is for {class}.")
    else:
        fitted = message("The first tree was fitted to residuals like these.")
    if leaves == 1:
        return sentences(fitted, message("It has no split, so every row takes the same step."))
    size = plural("Its {n} leaf holds a step.", "Each of its {n} leaves holds a step.", leaves)
    return sentences(fitted, size)


def _adding(lesson: Replay, terms: Terms, number: int) -> str:
    step = step_words(lesson, number).prediction(lesson.marked_leaf(number).group)
    marked = message("The marked leaf’s step is {step}.", step=step)
    if number > 1 and terms.knows_rate:
        return sentences(marked, message("Add each step times {rate}, as before."))
    if number > 1:
        return sentences(marked, message("Add these steps too."))
    add = message("Add each step, with the learning rate already in it.")
    if terms.knows_rate:
        add = message("Add each step times the learning rate, {rate}.")
    if lesson.mends(1):
        change = message("On the rows supplied, {error} falls from {train_start} to {train_first}.")
    elif lesson.harms(1):
        change = message("On the rows supplied, {error} rises from {train_start} to {train_first}.")
    else:
        change = message("On the rows supplied, {error} stays at {train_start}.")
    return sentences(marked, add, change)


def _more(lesson: Replay) -> str:
    if lesson.quick_harmful:
        return message(
            "Again and again, though in {rounds} the {error} on the rows supplied rises.",
            rounds=counts.rounds(lesson.quick_harmful),
        )
    if all(map(lesson.mends, lesson.quick_rounds)):
        return message("Again and again: each round lowers the {error} on the rows supplied.")
    return message("Again and again, though not every round lowers the {error} on the rows supplied.")


def _outcome(lesson: Replay) -> str:
    if lesson.ends_lower:
        return message("With {trees}, {error} on the rows supplied falls from {first_error} to {last_error}.")
    if lesson.ends_higher:
        return message("With {trees}, {error} on the rows supplied rises from {first_error} to {last_error}.")
    return message("With {trees}, {error} on the rows supplied ends where it began, at {first_error}.")


def _moral(lesson: Replay) -> str | None:
    if lesson.turns_up:
        return message("It was lowest with {lowest}, at {lowest_error}.")
    if lesson.ends_lower:
        return message("If the model was fitted on these rows, expect more error on new ones.")
    return None
