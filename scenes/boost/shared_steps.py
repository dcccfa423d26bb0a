"""What `boost` says alike, whoever fitted the model."""

from splitviz.story import Speech, Storyboard
from splitviz.text.messages import Values, message, sentences
from splitviz.text.numbers import percent

from . import shared_narration
from .lesson import Lesson
from .terms import Terms


def shared_values(lesson: Lesson, terms: Terms) -> Values:
    words, error, has_classes = terms.words, terms.error, lesson.dataset.classes
    predicted = percent if has_classes else words.target_value
    return {
        "start": predicted(lesson.first_prediction),
        "class": words.target_value(lesson.scored_class) if has_classes else "",
        "rate": terms.rate,
        "error": error.name,
        "trees": terms.counted(lesson.rounds),
        "train_start": error(lesson.row_errors[0]),
        "train_first": error(lesson.row_errors[1]),
        "first_error": error(lesson.watched[0]),
        "last_error": error(lesson.watched[-1]),
        "best_error": error(lesson.watched[lesson.best]),
        "best": terms.counted(lesson.best),
        "row_prediction": predicted(lesson.followed_predictions[-1]),
        "row_truth": words.target_value(float(lesson.dataset.y[lesson.followed_row])),
    }


def opening(board: Storyboard, lesson: Lesson, start: str, speech: Speech) -> None:
    classes = len(lesson.dataset.classes)
    score = None
    residual = message("A residual is what is still wrong: 1 for {class} or else 0, minus that chance.")
    if classes == 2:
        score = message("Trees add to a score that rises with p: the log-odds, ln(p ÷ (1 − p)).")
    elif classes:
        score = message("Trees add to a score for each class. Raising one raises its chance.")
    else:
        residual = message(
            "Each stick is a residual: what the model still gets wrong. Give them their own panel."
        )
    board.step("start", start, score, motion=2)
    board.say(*speech)
    board.step("residuals", residual, motion=3)
    board.say(*shared_narration.residuals(lesson))


def fit_step(board: Storyboard, number: int, caption: str, speech: Speech) -> None:
    board.step("fit-{number}", caption, motion=2, rest=1.5, number=number)
    board.say(*speech)


def add_step(board: Storyboard, number: int, caption: str, speech: Speech) -> None:
    board.step("add-{number}", caption, motion=4.6 - 0.8 * number, number=number)
    board.say(*speech)


def quick_rounds(board: Storyboard, lesson: Lesson, terms: Terms, caption: str, speech: Speech) -> None:
    if lesson.quick_rounds:
        board.step("more", caption, motion=min(1.2 * len(lesson.quick_rounds), 9))
        board.say(*speech)
        board.drag(terms.count_name)


def every_tree(board: Storyboard, lesson: Lesson, terms: Terms, variety: str) -> None:
    """`variety` is said if the trees' first questions vary."""
    whose = message("These are the trees for {class}.") if len(lesson.dataset.classes) > 2 else None
    if lesson.asked_first <= 1:
        variety = message("Here only one question is ever asked first.")
    board.step("differ", whose, variety, rest=5)
    board.say(*shared_narration.differ(lesson))
    board.step("one-row", _one_row(lesson, terms), motion=min(1 + 0.5 * lesson.rounds, 4), rest=4)
    board.say(*shared_narration.one_row(lesson, terms))


def _one_row(lesson: Lesson, terms: Terms) -> str:
    if lesson.dataset.classes and terms.knows_rate:
        return message(
            "For one row, the start plus {rate} times what each tree says "
            "gives {class} a chance of {row_prediction}."
        )
    if lesson.dataset.classes:
        return message(
            "For one row, the start plus what each tree says gives {class} a chance of {row_prediction}."
        )
    total = message("For one row, the start plus what each tree says gives {row_prediction}.")
    if terms.knows_rate:
        total = message(
            "For one row, the start plus {rate} times what each tree says gives {row_prediction}."
        )
    return sentences(total, message("The truth is {row_truth}."))
