"""What is said in each step of `gini`. An impurity's own arithmetic is in `impurity_narration`."""

from splitviz.story import Speech, moving
from splitviz.text.messages import message
from splitviz.text.numbers import whole
from splitviz.text.rounding import about
from splitviz.words.split_narration import ON_A_CALCULATOR, weighted_sides

from . import impurity_narration
from .lesson import Lesson, Trial, Verdict
from .terms import BARS_GROWN, FIRST_CUT_DRAWN, LATER_CUT, PARENT, SWEPT, Terms


def parent(lesson: Lesson, terms: Terms) -> Speech:
    aim = message(
        "We start with all {rows}, called the parent group, and measure how mixed their classes are."
    )
    if not lesson.dataset.classes:
        aim = message(
            "We start with all {rows}, called the parent group, and measure how much {y} varies among them.",
            y=terms.words.target_name,
        )
    return [
        moving(message("How can a little arithmetic tell us which cut is best?"), until=PARENT.arrived),
        moving(aim, until=PARENT.heaped),
        *impurity_narration.of_the_parent(lesson.parent, terms),
    ]


def sort(lesson: Lesson, trial: Trial) -> Speech:
    left, right = (lesson.dataset.count(side.n) for side in trial.cut.sides)
    sent = message(
        "Answering yes sends {first} to the side that we call left, and no sends {second} to the right.",
        first=left,
        second=right,
    )
    return [
        message(
            "A cut is a yes-or-no question about one measurement, or feature, "
            "and a good one keeps similar points together."
        ),
        moving(message("Let us test cut {name}, which asks whether {rule}."), until=FIRST_CUT_DRAWN),
        moving(sent),
        message("Which side do you expect to have the lower {impurity}?"),
    ]


def sides(trial: Trial, terms: Terms) -> Speech:
    start = message("To find out, use the same recipe on each side, counting only the points on that side.")
    end = message("We need one score for the cut, so why not just average these two numbers?")
    if terms.criterion == "entropy":
        start = message(
            "To find out, use each side’s own shares, and skip any class that has no points there."
        )
        end = ON_A_CALCULATOR
    left, right = trial.cut.sides
    return [
        start,
        moving(impurity_narration.of_the_left(left, terms), until=1 / 2),
        moving(impurity_narration.of_the_right(right, terms)),
        end,
    ]


def weighting(trial: Trial, terms: Terms) -> Speech:
    left, right = weighted_sides(trial.cut.sides[0], trial.cut.sides[1], terms.digits)
    return [
        message(
            "A plain average would let a tiny side count as much as a big one, "
            "so we weight each by its share of the points."
        ),
        moving(left, until=1 / 3),
        moving(right, until=2 / 3),
        moving(
            message("Add the two results, and you have this cut’s score: a weighted {impurity} of {score}.")
        ),
    ]


def later_cut(lesson: Lesson, trial: Trial, number: int, terms: Terms) -> Speech:
    start = message("Next comes cut {name}, which asks whether {rule}.")
    if number % 2:
        start = message("Follow the same steps for cut {name}, which asks whether {rule}.")
    scores = message("The {impurity} is {left} on the left, and {right} on the right.")
    total = message(
        "Out of {rows}, the sides hold {first} and {second}, so the weighted score is {total}.",
        total=about(terms.digits(trial.cut.score)),
        first=whole(trial.cut.sides[0].n),
        second=whole(trial.cut.sides[1].n),
    )
    if trial.cut.score == 0:
        total = message("Whatever the weights, that makes a score of zero, and no cut can do better.")
        if lesson.dataset.classes:
            scores = message("Look at the two sides: each holds just one class, so each scores zero.")
    return [moving(start, until=LATER_CUT.given), moving(scores, until=LATER_CUT.worked), moving(total)]


def compare(lesson: Lesson, terms: Terms) -> Speech:
    first, digits = lesson.trials[0], terms.digits
    example = message(
        "For cut {cut}, that is {parent} minus {score}, which leaves {own}.",
        cut=first.name,
        score=digits(first.cut.score),
        own=about(digits(lesson.gain_of(first.cut))),
    )
    return [
        message("Now that we can score a cut, we ask how much it improves on the parent."),
        moving(
            message(
                "Take the parent’s {impurity}, subtract the cut’s score, and you have its {gain_name}.",
                gain_name=terms.gain_name,
            ),
            until=BARS_GROWN,
        ),
        example,
        moving(_winner(lesson, terms)),
    ]


def _winner(lesson: Lesson, terms: Terms) -> str:
    if not lesson.gain:
        return message("So far, then, we have done no better than making no cut at all.")
    if len(lesson.trials) == 1:
        return message("The larger the gain, the better the cut.")
    gain = about(terms.digits(lesson.gain))
    if len(lesson.winners) > 1:
        return message(
            "The longest bars belong to cuts {winner}, which tie with a gain of {gain}.", gain=gain
        )
    return message("The longest bar belongs to cut {winner}, which wins with a gain of {gain}.", gain=gain)


def scan(lesson: Lesson, terms: Terms) -> Speech:
    how = message("A tree does not guess: for each feature shown, it scores a whole list of questions.")
    watch = message("Here come the ones with the largest gains, and the best goes to the top.")
    if lesson.dataset.asks_only_thresholds:
        how = message(
            "A tree does not guess: for each feature shown, it sorts the distinct values, "
            "and tries a threshold halfway between each pair of neighbours."
        )
        watch = message("Watch it plot the score of each one, looking for the lowest.")
    least = lesson.growth.min_samples_leaf
    skips = message(
        "It skips any cut that leaves fewer than {least} on a side.", least=lesson.dataset.count(least)
    )
    starts_at_once = least == 1 and not lesson.dataset.asks_only_thresholds  # or a list would stand empty
    return [
        moving(how, until=SWEPT / 2) if starts_at_once else how,
        skips if least > 1 else None,
        moving(watch, until=SWEPT),
        moving(_choice(lesson)),
        None if least > 1 else _midpoint(lesson, terms),  # the step has room for only one of the two
        message("Remember: measure each side, weight the sides by their size, and choose the largest gain."),
    ]


def _choice(lesson: Lesson) -> str:
    verdict, trial = lesson.verdict
    if verdict is Verdict.SAME_PARTITION:
        return message(
            "The winner asks whether {best_rule}, and makes the same two groups as cut {cut}.", cut=trial.name
        )
    if verdict is Verdict.BETTER:
        return message("The winner asks whether {best_rule}, and beats every cut that we worked by hand.")
    return message("Of the questions that it tries, the winner asks whether {best_rule}.")


def _midpoint(lesson: Lesson, terms: Terms) -> str | None:
    if not (found := lesson.neighbours):
        return None
    threshold, *values = found
    below, above = (terms.words.value(threshold.feature, value, [threshold]) for value in values)
    return message(
        "That threshold lies halfway between two neighbouring values in the data, {below} and {above}.",
        below=below,
        above=above,
    )
