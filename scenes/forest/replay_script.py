"""What `forest` says only of a model that was fitted elsewhere."""

from splitviz.story import Storyboard
from splitviz.text.messages import message, plural, sentences

from . import narration
from .replayed import Replayed


def show_trees(board: Storyboard, lesson: Replayed) -> None:
    board.step("one-tree", message("Here is the first tree of a fitted model."), motion=3)
    board.say(*narration.one_tree(lesson))
    if others := len(lesson.lone_trees) - 1:
        which = plural("Here is {n} more of its trees.", "Here are {n} more of its trees.", others)
        if lesson.resamples:
            rows = message("Each was grown on its own resample of the training rows.")
        else:
            rows = message("Each was grown on all the training rows, with no resampling.")
        board.step("more-trees", which, rows, motion=2 * others)
        board.say(*narration.more_trees(lesson))


def features(lesson: Replayed) -> str:
    model = lesson.model
    cuts = message("It tries just one threshold on each, picked at random.") if model.random_cuts else None
    if lesson.allows_all and lesson.resamples and not model.random_cuts:
        return message(
            "Here every split may use every feature, so only the rows differ. That is called bagging."
        )
    if lesson.allows_all:
        return sentences(message("Here every split may use every feature."), cuts)
    if model.inputs == len(lesson.dataset.features):
        allowed = message("At each split, a tree may use only {allowed} of the {features}, picked at random.")
    else:
        allowed = message(
            "The {features} are coded as {inputs} columns, and a split may use a random {allowed} of those."
        )
    return sentences(allowed, cuts)


def scoring(lesson: Replayed) -> str:
    if lesson.resamples:
        return message("We cannot tell which rows a tree left out, so score all {rows} supplied.")
    return message("No resampling means no out-of-bag rows, so score all {rows} supplied.")


def result(lesson: Replayed) -> str:
    if lesson.has_training_rows:
        return message(
            "The forest’s {error} is {forest_error}, on rows it was fitted on. A fair test needs new ones."
        )
    return message(
        "The forest’s {error} is {forest_error}; its trees alone average {single_error}. "
        "That is a fair test only if these rows are new to it."
    )
