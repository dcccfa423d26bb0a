"""What is said in each step of `predict`, for a forest or a booster."""

from splitviz.story import Speech, moving
from splitviz.text.messages import message
from splitviz.text.numbers import whole

from ..narration import AIM, FOLLOWING, verdict
from .lesson import EnsembleLesson
from .softmax import Softmax
from .terms import (
    AT_THE_LEAF,
    CARDS_IN,
    FALLING,
    POWERS_IN,
    SUM_IN,
    TOTAL_IN,
    WORKING_OUT,
    EnsembleTerms,
    Walk,
)


def trees(lesson: EnsembleLesson) -> Speech:
    opening: Speech = [
        moving(message("When a model has many trees, how do they make one prediction?")),
        message("Each small drawing is a decision tree, and this model uses {trees}."),
        message("A tree asks yes or no questions, from its root at the top down to an end, called a leaf."),
    ]
    if not lesson.booster:
        return [
            *opening,
            message(
                "In a forest the trees are grown separately, with some randomness, so they can disagree."
            ),
        ]
    mending = message("In boosting the trees are grown in turn, each to correct the errors left so far.")
    if lesson.columns > 1:
        steps = message(
            "Each class keeps a score, and a leaf holds a step up or down for one of those scores."
        )
    elif lesson.dataset.classes:
        steps = message("A leaf holds a step up or down for one score, and a high score speaks for {class}.")
    else:
        steps = message("A leaf holds no finished prediction, only a step up or down.")
    return [*opening, None if lesson.booster.oddity else mending, steps]


def row() -> Speech:
    return [
        moving(FOLLOWING, FALLING),
        AIM,
        moving(message("Every tree gets the same values, but each asks its own questions about them.")),
    ]


def first_walk(lesson: EnsembleLesson, terms: EnsembleTerms, walk: Walk) -> Speech:
    first = walk.questions[0]
    own = {"rule": first.rule.text, "value": terms.values[first.feature]}
    if first.goes_left:
        asking = message(
            "It first asks whether {rule}, and the value is {value}, so the answer is yes.", **own
        )
    else:
        asking = message(
            "It first asks whether {rule}, and the value is {value}, so the answer is no.", **own
        )
    going_on = moving(message("Each answer picks the next branch, until we arrive at a leaf."), AT_THE_LEAF)
    if lesson.booster or not lesson.dataset.classes:
        answer = _leaf(lesson)
    else:
        answer = message(
            "The leaf shares out one vote, in proportion to the classes that it saw in training, "
            "and {class} gets {answer}."
        )
    return [
        message("Look closely at tree {tree}, where yes goes left and no goes right."),
        moving(asking, AT_THE_LEAF / len(walk.questions)),
        going_on if len(walk.questions) > 1 else None,
        moving(answer),
    ]


def later_walk(lesson: EnsembleLesson, number: int) -> Speech:
    walking = message("Now the same values go down tree {tree}, and meet that tree’s questions.")
    if number > 2:
        walking = message("Here is one more, tree {tree}, so check each answer as it appears.")
    return [moving(walking, AT_THE_LEAF), moving(_leaf(lesson))]


def _leaf(lesson: EnsembleLesson) -> str:
    if lesson.columns > 1:
        return message("This tree works for {class}, and its leaf holds a step of {answer}.")
    if lesson.booster:
        return message("This leaf holds a step of {answer}.")
    if lesson.dataset.classes:
        return message("This leaf gives {class} a vote of {answer}.")
    return message("This tree’s own prediction is {answer}.")


def answers(lesson: EnsembleLesson) -> Speech:
    shown = message("Each dot is one tree’s answer, and the rings mark the trees that we followed.")
    if lesson.dataset.classes and not lesson.booster:
        shown = message(
            "A tile shows which class a tree votes for, and a divided tile would be a shared vote."
        )
    return [
        moving(message("Every tree works in the same way, so let us collect all their answers.")),
        shown,
        message("Steps above the zero line push up, and steps below it push down.")
        if lesson.booster
        else None,
        message("How would you combine all these answers into one?"),
    ]


def average(lesson: EnsembleLesson, terms: EnsembleTerms) -> Speech:
    own = {"count": whole(len(lesson.ways)), "average": terms.working.lines[0].result}
    if lesson.dataset.classes:
        adding = message("First add up the votes for {class}, which come to {sum}.")
        dividing = message(
            "Then divide by the number of trees, {count}, to get its chance, {average}.", **own
        )
    else:
        adding = message("First add up all the predictions, which come to {sum}.")
        dividing = message("Then divide by the number of trees, {count}, to get {average}.", **own)
    return [
        moving(message("A forest gives every tree an equal say, so it takes their average."), CARDS_IN),
        moving(adding, SUM_IN[1]),
        moving(dividing),
        message("Where trees err in different directions, averaging lets their mistakes partly cancel."),
    ]


def boosted_sum(lesson: EnsembleLesson) -> Speech:
    assert lesson.booster
    start = message(
        "A boosted model adds them up, from a start that is the same for every {row}: here, {start}."
    )
    if lesson.columns > 1:
        start = message(
            "A boosted model adds them up class by class, and {class} always starts from {start}."
        )
    # Every library lets its user set the start, and older XGBoost never estimates it: so "usually".
    origin = message(
        "The start is fixed before any tree is grown, usually as the average of {y} in training."
    )
    if lesson.dataset.classes:
        origin = message(
            "The start is fixed before any tree is grown, usually by how common each class was in training."
        )
    if lesson.booster.knows_rate:
        adding = message(
            "The listed steps come to {sum}, and we scale them by the learning rate, "
            "which sets how hard each tree pushes."
        )
        reaching = message("So take {rate} times {sum}, add the start, and you reach {score}.")
    else:
        adding = message(
            "The listed steps come to {sum}, and they are already scaled to the size that the model uses."
        )
        reaching = message("Add that to the start, and you reach {score}.")
    return [start, origin, moving(adding, WORKING_OUT), moving(reaching)]


def chance(terms: EnsembleTerms) -> Speech:
    if isinstance(terms.formula, Softmax):
        return _softmax(terms.formula, terms)
    return [
        message("That score, called a log-odds, can be any size, so this curve squeezes it into a chance."),
        moving(
            message("Go up from our score, {score}, to the curve, and then straight across."), WORKING_OUT
        ),
        moving(
            message(
                "As a formula, raise the number e to minus the score, add one, and divide one by the result."
            )
        ),
        message("That gives {class} a chance of {chance}, and the other class gets the rest."),
    ]


def _softmax(formula: Softmax, terms: EnsembleTerms) -> Speech:
    powers = formula.powers(terms.working.digits)
    raising = message(
        "So raise the number e to the power of each score, which for {class} gives {power}.",
        power=powers.powers[formula.column],
    )
    return [
        message("Every class now has a score, but chances must be positive, and add up to one."),
        moving(raising, POWERS_IN[1]),
        moving(
            message("Add these up over all the classes, to get {total}.", total=powers.total), TOTAL_IN[1]
        ),
        moving(
            message(
                "This recipe, called softmax, ends by dividing each by that total, and {class} gets {chance}."
            )
        ),
    ]


def result(lesson: EnsembleLesson) -> Speech:
    outcome = message("So all the trees together give one prediction, {prediction}.")
    if lesson.dataset.classes:
        outcome = message("No class has a higher chance than {prediction}, so that is the prediction.")
    moral = message("Remember, a forest sends the same values down every tree, and averages their answers.")
    if lesson.booster:
        moral = message(
            "Remember, a boosted model begins at a fixed start, and adds one scaled step from each tree."
        )
    return [moving(outcome), verdict(lesson.dataset, lesson.truth, lesson.prediction), moral]
