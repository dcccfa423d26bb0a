"""The steps of `forest`."""

from splitviz.story import Step, Storyboard
from splitviz.text import counts
from splitviz.text.messages import Values, message, sentences
from splitviz.text.numbers import whole
from splitviz.words.common import TREES

from . import comparison_script, narration, replay_script
from .grown import Grown
from .lesson import OTHER_TREES, Lesson
from .replayed import Replayed
from .terms import Terms


def steps(lesson: Grown | Replayed, terms: Terms) -> list[Step]:
    board = Storyboard(_values(lesson, terms))
    if isinstance(lesson, Grown):
        board.step("one-tree", message("Here is one tree, grown on all {rows}."), motion=3)
        board.say(*narration.one_tree(lesson))
        board.step("resample", _resampling(lesson), motion=2 * OTHER_TREES, rest=0.5)
        board.say(*narration.resample(lesson))
    else:
        replay_script.show_trees(board, lesson)
    if lesson.is_out_of_bag:
        caption = message(
            "Each tree draws its rows with replacement: here it repeats {repeated}, "
            "and leaves out {left_out}."
        )
        board.step("bootstrap", caption, motion=3, rest=2)
        board.say(*narration.bootstrap(lesson))
    if isinstance(lesson, Replayed):
        board.step("features", replay_script.features(lesson), motion=3 if lesson.allows_all else 6)
    elif lesson.allows_all:
        caption = message(
            "Here every split may use every feature, so only the rows differ. That is called bagging."
        )
        board.step("features", caption, motion=3)
    else:
        caption = message("At each split, a tree may use only {allowed} of the {features}, picked at random.")
        board.step("features", caption, motion=5.5)
    board.say(*narration.features(lesson))
    board.step("average", _averaging(lesson), motion=min(1.0 * lesson.size, 6), rest=2)
    board.say(*narration.average(lesson))
    board.drag(TREES)
    board.step("ask", _first_answer(lesson), motion=2, rest=2.5)
    board.say(*narration.ask(lesson))
    board.step("vote", _vote(lesson), motion=3.5, rest=2.5)
    board.say(*narration.vote(lesson))
    if isinstance(lesson, Grown) or lesson.is_out_of_bag:
        caption = message("Score each row with only the trees that left it out: the out-of-bag {error}.")
        board.step("out-of-bag", caption, motion=4)
    else:
        board.step("score", replay_script.scoring(lesson), motion=4)
    board.say(*narration.scoring(lesson))
    board.drag(TREES)
    board.step("result", _result(lesson), rest=3)
    board.say(*narration.result(lesson, terms))
    if lesson.comparison:
        began_with_bagging = lesson.comparison.bagging.scores is lesson.scores
        comparison_script.compare(board, lesson.comparison, terms, began_with_bagging)
    board.say(narration.closing())
    return board.steps


def _values(lesson: Grown | Replayed, terms: Terms) -> Values:
    def error(value: float | None) -> str:
        return message("unknown") if value is None else terms.error(value)

    values = {
        "rows": lesson.dataset.count(len(lesson.dataset)),
        "features": counts.features(len(lesson.dataset.features)),
        "trees": counts.trees(lesson.size),
        "average": terms.average,
        "prediction": terms.prediction,
        "first_answer": terms.first_answer,
        "error": terms.error.name,
        "forest_error": error(lesson.scores.error),
        "single_error": error(lesson.scores.single_error),
    }
    if lesson.is_out_of_bag:
        left_out, repeated = map(whole, lesson.first_draw)
        values |= {"repeated": repeated, "left_out": left_out, "oob_error": values["forest_error"]}
    if lesson.comparison:
        values |= comparison_script.values(lesson.comparison, terms)
    if isinstance(lesson, Replayed):
        return values | {"allowed": whole(lesson.model.inputs_allowed), "inputs": whole(lesson.model.inputs)}
    return values | {"allowed": whole(lesson.features_allowed)}


def _resampling(lesson: Grown) -> str:
    if lesson.resampling_matters:
        return message("Resample the rows, and the tree changes. That is the problem with one tree.")
    return message("Resample the rows, and here it still predicts the same for every one.")


def _averaging(lesson: Lesson) -> str:
    if lesson.size == 1:
        return message("This forest has just that one tree.")
    is_washed = lesson.dataset.classes and lesson.dataset.fits_a_map
    key = message("Weak colour means a close vote.") if is_washed else None
    if isinstance(lesson, Replayed):
        return sentences(message("The model has {trees} like this, and averages them."), key)
    return sentences(message("Grow {trees} like this, and average them."), key)


def _first_answer(lesson: Lesson) -> str:
    if lesson.dataset.classes and lesson.first.dataset.model_stands_apart:  # the counts on show differ
        return message(
            "Put one row to the first tree: as fitted, its leaf gives {prediction} a share of {first_answer}."
        )
    if lesson.dataset.classes:
        return message(
            "Put one row to the first tree: in its leaf, {prediction} has a share of {first_answer}."
        )
    return message("Put one row to the first tree: its leaf says {first_answer}.")


def _vote(lesson: Lesson) -> str:
    if not lesson.dataset.classes:
        return message("Put it to every tree, and average their answers: {average}.")
    if len(lesson.leading_classes) > 1:
        return message(
            "Put it to every tree, and average their class shares: "
            "{prediction} ties for the lead, with {average}."
        )
    return message(
        "Put it to every tree, and average their class shares: {prediction} leads, with {average}."
    )


def _result(lesson: Lesson) -> str:
    if lesson.scores.beats_its_trees is None:
        return message("No tree left a row out, so there is no out-of-bag error.")
    if isinstance(lesson, Replayed) and not lesson.is_out_of_bag:
        return replay_script.result(lesson)
    if lesson.scores.beats_its_trees:
        return message("The forest’s {error} ends at {oob_error}; its trees alone average {single_error}.")
    return message(
        "On this data the forest’s {error}, {oob_error}, "
        "is no better than its trees’ average, {single_error}."
    )
