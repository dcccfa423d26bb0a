"""What is said in each step of `boost` where it fits its own model."""

from splitviz.story import Speech, moving
from splitviz.text.messages import message
from splitviz.text.numbers import whole
from splitviz.text.rounding import about_each
from splitviz.words.boosting_narration import MEAN_FIRST, NEEDS_NEW_ROWS

from . import shared_narration as shared
from .grown import Grown
from .terms import SCALED, Terms, grown_step_words, mean_words

_SHORTENED = message("Here full steps would overshoot and raise the error, so we shorten them.")


def start(lesson: Grown, terms: Terms) -> Speech:
    if lesson.dataset.classes:
        guess = message(
            "Our first guess at any row’s chance of {class} is its share of the training rows, {start}."
        )
        return [moving(shared.QUESTION), guess, *shared.scores(lesson)]
    held_back = message(
        "The model learns only from the training rows, and the others are held back for later."
    )
    return [
        *shared.task(terms),
        held_back if lesson.is_validated else None,
        moving(MEAN_FIRST),
    ]


def fit(lesson: Grown, number: int) -> Speech:
    if number > 1:
        again = message("So we take truth minus prediction again, and grow a fresh tree on those numbers.")
        return [shared.NEW_RESIDUALS, moving(again), shared.ONLY_ADDS]
    return [
        shared.KEY_IDEA,
        moving(shared.SORTING),
        message("Each leaf’s value is the mean residual of its rows."),
        shared.whose_tree(lesson),
    ]


def add(lesson: Grown, terms: Terms, number: int) -> Speech:
    if number == 1:
        return _add_to_scores(lesson) if lesson.dataset.classes else _add_to_numbers(lesson, terms)
    divisor = message("The rows’ chances can now differ, so each leaf averages the divisor over its rows.")
    return [
        divisor if lesson.dataset.classes else None,
        _SHORTENED if number in lesson.shortened else None,
        moving(shared.ADDED_ALIKE),
        _training_error(lesson, terms, number),
    ]


def _leftmost_mean(lesson: Grown) -> str:
    return mean_words(lesson).prediction(lesson.small_tree(1).leaves[0].group)


def _add_to_numbers(lesson: Grown, terms: Terms) -> Speech:
    after = lesson.start + lesson.model.learning_rate * lesson.small_tree(1).leaves[0].group.prediction
    return [
        moving(shared.SCALING, SCALED),
        moving(shared.ADDING),
        message(
            "In the leftmost leaf, {start} plus {rate} times {mean} gives about {after}.",
            mean=_leftmost_mean(lesson),
            after=terms.words.target_value(after),
        ),
        shared.what_next(lesson),
    ]


def _add_to_scores(lesson: Grown) -> Speech:
    classes = len(lesson.dataset.classes)
    recipe = message(
        "Multiply the current chance by 1 minus that chance, and divide the leaf’s mean by the result."
    )
    if classes > 2:
        recipe = message(
            "Multiply the current chance by 1 minus that chance, divide the leaf’s mean by the result, "
            "and keep {fewer} parts in {classes}.",
            fewer=whole(classes - 1),
            classes=whole(classes),
        )
    example = _SHORTENED
    if 1 not in lesson.shortened:
        example = message(
            "In the leftmost leaf, a mean of {mean} becomes a step of {step}.",
            mean=_leftmost_mean(lesson),
            step=grown_step_words(lesson, 1).prediction(lesson.stepped_tree(1).leaves[0].group),
        )
    return [
        message("A mean residual is a change in chance, so we must turn it into a step in the score."),
        recipe,
        example,
        moving(
            message(
                "We multiply each step by a safety factor, the learning rate of {rate}, "
                "and add it to the score."
            )
        ),
    ]


def _training_error(lesson: Grown, terms: Terms, rounds: int) -> str:
    errors = shared.errors_after(lesson, terms, rounds)
    return message("On the training rows, the {error} began at {before}, and is now {after}.", **errors)


def more(lesson: Grown) -> Speech:
    held_out = message("Watch the curve for the validation rows, which no tree learns from.")
    return [
        message("Now we repeat: find the residuals, fit a tree, scale it, and add it."),
        shared.CHART,
        held_out if lesson.is_validated else None,
    ]


def choose(lesson: Grown, terms: Terms) -> Speech:
    verdict = message("Their error is lowest with {best}, so that is the model we keep.")
    if not lesson.best:
        verdict = message("No number of trees lowers their error, so we keep only the first guess.")
    harm = None
    if lesson.ends_above_lowest:
        low, high = about_each(*(terms.error(lesson.watched[count]) for count in (lesson.best, -1)))
        harm = message("It is {low} there, and climbs to {high} with {trees}.", low=low, high=high)
    return [
        message(
            "Too many trees can start to learn the noise in the training rows, which is called overfitting."
        ),
        message("So the validation rows, which stand in for new data, decide how many to keep."),
        moving(verdict),
        harm,
    ]


def test(lesson: Grown, terms: Terms) -> Speech:
    errors = lesson.errors["test"]
    before, after = about_each(terms.error(errors[0]), terms.error(errors[lesson.best]))
    said: Speech = [
        moving(
            message("The validation rows made that choice, so a fair score needs fresh ones: the test rows.")
        ),
        message("With the first guess alone, their {error} is {before}.", before=before),
    ]
    if lesson.best:
        said.append(message("With {best}, it is {after}.", after=after))
        if not lesson.gains_on_test:
            said.append(message("So on these rows, boosting has not helped."))
        elif not lesson.passes_test:
            said.append(message("With so few test rows, that difference could be luck."))
    return [*said, shared.MORAL]


def untested(lesson: Grown, terms: Terms) -> Speech:
    return [_training_error(lesson, terms, lesson.rounds), NEEDS_NEW_ROWS, shared.MORAL]
