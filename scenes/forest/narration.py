"""What is said in `forest`, up to its result."""

from splitviz.story import Speech, moving
from splitviz.text.messages import message
from splitviz.text.numbers import whole
from splitviz.text.rounding import about_each

from .grown import Grown
from .lesson import OTHER_TREES, Lesson
from .replayed import Replayed
from .terms import ARRIVED, CHARTED, DIMMED, POLLED, REACHED_LEAF, Terms, first_split_made


def one_tree(lesson: Grown | Replayed) -> Speech:
    return [
        moving(message("Why grow a whole forest, when one tree can already predict?"), ARRIVED),
        moving(message("A tree sorts the rows, drawn as dots, into groups by asking about their features.")),
        message("The final groups are called leaves, and each leaf makes one prediction."),
        message("Would slightly different data give us the same tree?")
        if isinstance(lesson, Grown)
        else message("This tree is the first in a forest that has already been trained."),
    ]


def resample(lesson: Grown) -> Speech:
    return [
        moving(message("To find out, we grow a new tree on a random sample of our rows."), 1 / OTHER_TREES),
        moving(message("Watch its questions as we try two more samples.")),
        message("The predictions change, so part of what a tree learns is luck.")
        if lesson.resampling_matters
        else message("Here the predictions hold steady, but on noisy data they often change."),
        message("A forest grows many trees, so that luck can average out."),
    ]


def more_trees(lesson: Replayed) -> Speech:
    return [
        moving(message("Watch the questions at the top as we look further into the forest.")),
        message("Each tree learned from its own random sample of rows, so the trees can disagree.")
        if lesson.resamples
        else message("These trees all learned from the same rows, so only random choices set them apart."),
    ]


def bootstrap(lesson: Lesson) -> Speech:
    draws = lesson.first.draws
    picked = message("When the sample is full, ringed rows have come up repeatedly, and dim rows never.")
    if draws is not None and draws.sum() == len(draws):
        picked = message(
            "After as many picks as there are rows, ringed rows have come up repeatedly, and dim rows never."
        )
    return [
        message("Each tree gets a bootstrap sample: pick a row at random, put it back, and pick again."),
        moving(picked, DIMMED),
        moving(message("So this tree never sees {left_out} of the rows.")),
    ]


def features(lesson: Grown | Replayed) -> Speech:
    name = _method(lesson)
    why = message("Averaging helps most when the trees make different mistakes.")
    if lesson.allows_all:
        every = message("In this forest, though, every split gets to choose among all the features.")
        return [why, moving(every), name]
    offered = message("So each split is offered only some of the columns, drawn at random.")
    if isinstance(lesson, Grown):
        offered = message(
            "So each split draws {allowed} of the {features}, and finds its best question there."
        )
    return [
        why,
        moving(offered, first_split_made(lesson)),
        moving(message("Every split draws afresh, so even the strongest feature is not always on offer.")),
        name,
    ]


def _method(lesson: Grown | Replayed) -> str | None:
    if isinstance(lesson, Replayed) and lesson.model.random_cuts:
        return message("This model also picks its thresholds at random, a method known as extra trees.")
    if isinstance(lesson, Replayed) and not lesson.resamples:
        return None
    if lesson.allows_all:
        return message("Averaging such trees, each on its own bootstrap sample, is known as bagging.")
    return message("Random rows and random features together make a random forest.")


def average(lesson: Lesson) -> Speech:
    if lesson.size == 1:
        return [
            message("With only one tree, there is nothing to average yet."),
            message("In practice, a forest has dozens of trees, or hundreds."),
        ]
    plot = message("The plot shows the average of their predictions.")
    if lesson.dataset.classes:
        plot = message("The shading is their average vote, and it is pale where the classes nearly tie.")
    return [
        moving(message("Now we add tree after tree, each grown separately, until we have {trees}.")),
        plot
        if lesson.dataset.fits_a_map
        else message("The bars count how often each feature is asked first."),
    ]


def ask(lesson: Lesson) -> Speech:
    answer = message("That leaf predicts {first_answer}, but this is only one tree’s opinion.")
    if lesson.dataset.classes:
        answer = message(
            "A leaf answers with each class’s share, and this one gives {first_answer} to {prediction}."
        )
    return [
        message("To see how a forest predicts, take one row, and start with the first tree."),
        moving(message("The row follows the questions down to the outlined leaf."), REACHED_LEAF),
        moving(answer),
    ]


def vote(lesson: Lesson) -> Speech:
    averaged = message(
        "Add up the answers and divide by {size}, the number of trees, to get {average}.",
        size=whole(lesson.size),
    )
    return [
        moving(message("The same row goes down every tree, and each gives its own answer."), POLLED),
        moving(averaged),
        message("No class has a larger average, so the forest predicts {prediction}.")
        if lesson.dataset.classes
        else message("That average is the forest’s prediction for this row."),
        message("To test the forest fairly on a training row, which trees should vote?")
        if lesson.is_out_of_bag
        else None,
    ]


def scoring(lesson: Lesson) -> Speech:
    said: Speech = [
        message("Now we measure the forest’s error on the rows that were supplied."),
        message("Every tree votes on every row, and we check the result against the truth."),
    ]
    if lesson.is_out_of_bag:
        said = [
            message("Ask only the trees that left that row out, because to them it is new."),
            message("Testing every row that way gives the out-of-bag error."),
        ]
    if lesson.scores.error is None:
        return said
    curve = message(
        "The curve follows the error as trees are added, and the dashed line shows an average tree."
    )
    dots = message("Each row’s dot now moves to show how its prediction compares with the truth.")
    return [*said, moving(curve, CHARTED), None if lesson.dataset.fits_a_map else moving(dots)]


def result(lesson: Lesson, terms: Terms) -> Speech:
    scores = lesson.scores
    if scores.error is None or scores.single_error is None:
        return [
            message("Here every tree drew every row, so nothing is left to test on."),
            message("With more rows or more trees, we could expect some to be left out."),
        ]
    if not lesson.is_out_of_bag:
        verdict = message("Be careful, because a forest usually looks too good on its own training rows.")
    elif scores.beats_its_trees:
        verdict = message("The forest wins, because some of its trees’ mistakes cancel out.")
    else:
        verdict = message("So on this data, averaging has not helped.")
    alone, together = about_each(terms.error(scores.single_error), terms.error(scores.error))
    return [
        message("Our measure is the error rate, the share of rows predicted wrongly.")
        if lesson.dataset.classes
        else message("Our measure is the mean squared error: square each miss, then take the average."),
        message(
            "It is {alone} for an average tree, and {together} for the forest.",
            alone=alone,
            together=together,
        ),
        verdict,
    ]


def closing() -> str:
    return message("Remember: make the trees differ, average their answers, and test on rows they never saw.")
