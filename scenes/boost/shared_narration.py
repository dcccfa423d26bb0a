"""What `boost` speaks alike, whoever fitted the model."""

from splitviz.story import Speech, moving
from splitviz.text.messages import message
from splitviz.text.numbers import Digits
from splitviz.text.rounding import about_each
from splitviz.words.boosting_narration import (
    ENDLESS_SCORE,
    ONE_OR_ZERO,
    TO_LOG_ODDS,
    dots_and_aim,
    log_odds_named,
)
from splitviz.words.working import SCORE

from .lesson import Lesson
from .terms import DOTS_IN, Terms

QUESTION = message("Can many rough trees add up to one good model?")
KEY_IDEA = message(
    "Here is the key idea: a tree is grown to predict the residuals, instead of the true values."
)
SORTING = message("Its yes or no questions sort rows with similar residuals into groups, called leaves.")
SCALING = message("A tree can chase noise, so we multiply its values by a learning rate, here {rate}.")
ADDING = message("Then each row adds its leaf’s scaled value to its prediction.")
NEW_RESIDUALS = message("The second tree aims at the new residuals: whatever is still wrong after the first.")
ONLY_ADDS = message("The first tree stays as it is, because boosting only ever adds.")
ADDED_ALIKE = message("This tree is added on top, in just the same way.")
CHART = message("The chart follows the error as the trees pile up.")
MORAL = message("Remember: start with a simple guess, and let each new tree correct what is still wrong.")
_RESIDUAL = Digits(-2, least=2)


def task(terms: Terms) -> Speech:
    """The opening, where the target is a number."""
    return [
        moving(QUESTION, DOTS_IN),
        dots_and_aim(terms.words.target_name),
        message("Gradient boosting makes a crude guess, and then corrects it, tree by tree."),
    ]


def scores(lesson: Lesson) -> Speech:
    """What the trees add to, where the target is classes."""
    if len(lesson.dataset.classes) > 2:
        return [
            message(
                "Correcting that guess could push it past 100%, so our trees add to a score for each class."
            ),
            message("The higher a class’s score is against the others, the higher its chance."),
        ]
    return [ENDLESS_SCORE, TO_LOG_ODDS, log_odds_named(SCORE(lesson.start))]


def residuals(lesson: Lesson) -> Speech:
    sticks = moving(message("Each stick is one row’s residual: the truth minus our prediction."))
    if not lesson.dataset.classes:
        return [
            sticks,
            message("Square the residuals and average them, and you have the mean squared error."),
            message("When a residual is above zero, should that prediction go up or down?"),
            message("Up, because we guessed too low, so a residual is just the correction we need."),
        ]
    chance, own = lesson.first_prediction, 1 - lesson.first_prediction
    return [
        ONE_OR_ZERO,
        sticks,
        message(
            "That comes to {own} for rows of that class, and to {others} for the rest.",
            own=_RESIDUAL(own),
            others=_RESIDUAL(-chance),
        ),
        message("Our measure of error is the log loss, which is high when the true class gets a low chance."),
    ]


def whose_tree(lesson: Lesson) -> str | None:
    whose = message("Every class gets its own tree in each round, and we follow the one for {class}.")
    return whose if len(lesson.dataset.classes) > 2 else None


def what_next(lesson: Lesson) -> str | None:
    return message("What should the next tree try to predict?") if lesson.rounds > 1 else None


def errors_after(lesson: Lesson, terms: Terms, rounds: int) -> dict[str, str]:
    before, after = about_each(*(terms.error(lesson.row_errors[count]) for count in (0, rounds)))
    return {"before": before, "after": after}


def differ(lesson: Lesson) -> Speech:
    variety = message("They vary, as each tree faces the residuals that the earlier ones left.")
    if lesson.asked_first <= 1:
        variety = message("Here there is only one, though new residuals can call for new questions.")
    return [
        message("This list shows the questions that the trees start with."),
        variety,
        message("No tree works alone: each is only a correction to what came before."),
    ]


def one_row(lesson: Lesson, terms: Terms) -> Speech:
    follow = moving(
        message("To predict a row, send it down every tree, and note the value of each leaf it reaches.")
    )
    add = message("Add those up, multiply by the learning rate, and add the starting value.")
    if not terms.knows_rate:
        add = message("Add those up, together with the starting value.")
    if not lesson.dataset.classes:
        return [
            follow,
            add,
            message("For this row we predict {row_prediction}, against a truth of {row_truth}."),
        ]
    to_chance = message(
        "To turn that log-odds into a chance, raise e to minus the log-odds, "
        "add 1, and divide 1 by the result."
    )
    if len(lesson.dataset.classes) > 2:
        to_chance = message(
            "Then raise e to the power of each class’s score, and a class’s share of the total is its chance."
        )
    return [follow, add, to_chance, message("This row’s chance of {class} comes to {row_prediction}.")]
