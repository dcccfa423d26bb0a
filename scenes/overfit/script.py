"""The steps of `overfit`."""

from splitviz.story import Step, Storyboard
from splitviz.text.messages import message, plural, sentences
from splitviz.text.numbers import whole
from splitviz.words.common import DEPTH

from . import narration
from .lesson import Lesson
from .terms import Terms


def steps(lesson: Lesson, terms: Terms) -> list[Step]:
    error, first, best, last = terms.error, lesson.first, lesson.best, lesson.last
    board = Storyboard(
        {
            **{f"{part}_rows": whole(size) for part, size in lesson.parts.sizes.items()},
            "error": error.name,
            "first": whole(first.depth),
            "best": whole(best.depth),
            "deepest": whole(last.depth),
            "best_error": error(best.validation),
            "deepest_train": error(last.train),
            "deepest_error": error(last.validation),
            "test_error": error(lesson.test_error),
            "no_split_error": error(lesson.no_split_test),
        }
    )
    board.step(
        "split",
        plural("Train on {n} row.", "Train on {n} rows.", len(lesson.parts.train)),
        message("Keep {validation_rows} to choose the depth, and hide {test_rows} for one final test."),
        motion=3,
        rest=2,
    )
    board.say(*narration.split())
    caption = message("Start at depth {first}, and measure the {error} on training and on validation rows.")
    board.step("shallow", caption, motion=1.5 if lesson.dataset.fits_a_map else 3.5, rest=2)
    board.say(*narration.shallow(lesson, terms))
    board.drag(DEPTH)
    if best is not first:
        caption = message("Let it grow deeper. By depth {best}, validation {error} is down to {best_error}.")
        board.step("deeper", caption, motion=sum(terms.deeper))
        board.say(*narration.deeper(lesson, terms))
        board.drag(DEPTH)
    if best is not last:
        board.step("too-deep", _too_deep(lesson), motion=sum(terms.too_deep), rest=2)
        board.say(*narration.too_deep(lesson, terms))
        board.drag(DEPTH)
    board.step("choose", _choice(lesson), motion=2.5, rest=2)
    board.say(*narration.choose(lesson))
    caption = message("Only now score the hidden test rows, once: {error} {test_error}.")
    board.step("test", caption, _doubt(lesson), motion=1, rest=3)
    board.say(*narration.test(lesson, terms))
    board.step("compare", _conclusion(lesson), rest=5)
    board.say(*narration.compare(lesson))
    return board.steps


def _too_deep(lesson: Lesson) -> str:
    if lesson.turns_up:
        return message(
            "Now it chases chance detail: training {error} falls to {deepest_train}, "
            "but validation rises to {deepest_error}."
        )
    return message("Going deeper does not help: at depth {deepest}, validation {error} is {deepest_error}.")


def _choice(lesson: Lesson) -> str:
    if lesson.never_rises:
        return message("On this data the validation {error} never turns up. It is lowest from depth {best}.")
    if lesson.best_is_tied:
        return message("Several depths tie for the lowest validation {error}. Choose the shallowest: {best}.")
    return message("Choose the depth with the lowest validation {error}: {best}.")


def _doubt(lesson: Lesson) -> str | None:
    if lesson.fails_test and lesson.gains_on_test:
        return message("No split at all scores {no_split_error}; on so few rows, the gain could be chance.")
    if lesson.fails_test:
        return message("That is no gain over no split at all, {no_split_error}.")
    if lesson.test_is_far_from_validation:
        return message("That is far from the validation score: each is only an estimate.")
    return None


def _conclusion(lesson: Lesson) -> str:
    if lesson.fails_test:
        choice = message(
            "Depth {best} is best on the validation rows, but the test rows show no clear gain from it."
        )
    elif lesson.turns_up and lesson.starts_underfit:
        return message(
            "Too shallow misses the pattern; too deep fits chance detail. Depth {best} lies between."
        )
    elif lesson.best is lesson.first and lesson.best is not lesson.last:
        choice = message("Here the shallowest tree is best: more cuts do not help on the validation rows.")
    else:
        choice = message("Here no tree does better on the validation rows than depth {best}.")
    return sentences(choice, _gap(lesson))


def _gap(lesson: Lesson) -> str:
    if lesson.ends_overfit:
        return message(
            "Depth {deepest} overfits: training {error} is {deepest_train}, and validation {deepest_error}."
        )
    if lesson.ends_with_a_gap:
        return message(
            "At depth {deepest}, training {error} is {deepest_train}, and validation {deepest_error}."
        )
    return message(
        "At depth {deepest} no overfitting shows: training {error} is {deepest_train}, "
        "and validation {deepest_error}."
    )
