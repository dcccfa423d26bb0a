"""The steps of `limits`."""

from splitviz.story import Step, Storyboard
from splitviz.text.messages import message, plural
from splitviz.text.numbers import exactly, whole
from splitviz.words.common import DEPTH, THRESHOLD

from . import narration
from .lesson import BEYOND, Lesson
from .terms import Terms


def steps(lesson: Lesson, terms: Terms) -> list[Step]:
    top = lesson.stairs[-1]
    board = Storyboard(
        {
            "gini": terms.xor.impurity(lesson.best_first_score),
            "greedy_error": terms.rate(lesson.greedy_error),
            "centred_error": terms.rate(lesson.centred_error),
            "leaves": whole(top.leaves),
            "stair_error": terms.rate(top.error),
            "beyond": exactly(BEYOND),
            "flat": terms.trend.target_value(lesson.flat_prediction),
        }
    )
    board.step(
        "xor", message("Here no first cut helps: every one leaves Gini at {gini}."), motion=6, rest=1.5
    )
    board.say(*narration.xor())
    board.drag(THRESHOLD)
    board.step(
        "xor-greedy",
        message("All cuts tie, so a greedy tree just takes the first."),
        message("At depth 2 it gets {greedy_error} wrong."),
        motion=2.5,
        rest=2,
    )
    board.say(*narration.greedy(lesson, terms))
    board.step(
        "xor-solved",
        message("Yet a cut at the centre, then one in each half, gets {centred_error} wrong."),
        message("Greed cannot see that far."),
        motion=3,
        rest=2,
    )
    board.say(*narration.solved())
    board.step(
        "diagonal",
        message("One slanted line parts these classes. But every cut is parallel to an axis."),
        motion=2,
    )
    board.say(*narration.diagonal())
    board.step(
        "staircase",
        message("A staircase chases the line."),
        plural(
            "With {n} leaf, {stair_error} of new points are still wrong.",
            "With {n} leaves, {stair_error} of new points are still wrong.",
            top.leaves,
        ),
        motion=7,
        rest=2,
    )
    board.say(*narration.staircase(lesson, terms))
    board.drag(DEPTH)
    board.step(
        "trend", message("Within the data, a tree follows this rising trend in steps."), motion=3, rest=1.5
    )
    board.say(*narration.trend())
    board.step(
        "beyond",
        message(
            "Past the data it stays flat: at x = {beyond} the trend gives {beyond}, and the tree {flat}."
        ),
        motion=3.5,
        rest=2,
    )
    board.say(*narration.beyond())
    board.step(
        "summary",
        message("A tree never looks ahead, cuts only along the axes, and cannot continue a trend."),
        rest=4,
    )
    board.say(*narration.summary())
    return board.steps
