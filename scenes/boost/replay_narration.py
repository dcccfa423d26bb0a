"""What is said in each step of `boost` for a model fitted elsewhere."""

from splitviz.story import Speech, moving
from splitviz.text.messages import message
from splitviz.words.boosting_narration import NEEDS_NEW_ROWS

from . import shared_narration as shared
from .replay import Replay
from .terms import SCALED, Terms, step_words


def start(lesson: Replay, terms: Terms) -> Speech:
    if lesson.dataset.classes:
        guess = message(
            "We replay a fitted model, whose first guess at any row’s chance of {class} is {start}."
        )
        return [moving(shared.QUESTION), guess, *shared.scores(lesson)]
    return [
        *shared.task(terms),
        moving(message("We replay a fitted model, whose first guess for every row is {start}.")),
    ]


def fit(lesson: Replay, number: int) -> Speech:
    if number > 1:
        return [moving(shared.NEW_RESIDUALS), shared.ONLY_ADDS]
    sorting = shared.SORTING
    if not lesson.small_tree(number).root.split:
        sorting = message("This one asks no question, so all the rows share one group, called a leaf.")
    return [
        shared.KEY_IDEA,
        moving(sorting),
        message("A leaf’s value is its step: a correction for every row that lands there."),
        shared.whose_tree(lesson),
    ]


def add(lesson: Replay, terms: Terms, number: int) -> Speech:
    if number > 1:
        return [moving(shared.ADDED_ALIKE), _error(lesson, terms, number)]
    step = step_words(lesson, number).prediction(lesson.marked_leaf(number).group)
    scale = shared.SCALING
    if not terms.knows_rate:
        scale = message("A tree can chase noise, so its values were already scaled by a learning rate.")
    adding = shared.ADDING
    if lesson.dataset.classes:
        adding = message("Then each row adds its leaf’s scaled value to its score, which moves its chance.")
    return [
        moving(message("Look at the marked leaf, whose step is {step}.", step=step), SCALED),
        scale,
        moving(adding),
        shared.what_next(lesson),
    ]


def _error(lesson: Replay, terms: Terms, rounds: int) -> str:
    errors = shared.errors_after(lesson, terms, rounds)
    return message("On these rows, the {error} began at {before}, and is now {after}.", **errors)


def more() -> Speech:
    return [message("The remaining trees follow, one round at a time."), shared.CHART]


def choose() -> Speech:
    return [
        message(
            "This model used early stopping: it watched an error during fitting, to find its best round."
        ),
        message("So it keeps {trees}, and ignores the rest."),
    ]


def result(lesson: Replay, terms: Terms) -> Speech:
    harm = message("The star marks its lowest point, at {lowest}, so going further does harm on these rows.")
    return [
        _error(lesson, terms, lesson.rounds),
        harm if lesson.turns_up else None,
        NEEDS_NEW_ROWS,
        shared.MORAL,
    ]
