"""What is said in each step of `criteria`."""

from splitviz.story import Speech, moving
from splitviz.text.messages import listed, message
from splitviz.text.rounding import about
from splitviz.words.split_narration import task

from .lesson import Agreement, Lesson
from .terms import OUTLIER_LIFTED, Terms

# Shares of a curve's length.
_EVEN_MIX = _NO_ERROR = 1 / 2
_ERROR_OF_ONE = 2 / 3


def class_curves() -> Speech:
    return [
        message("Does it matter how a tree measures impurity, that is, how mixed a group is?"),
        message(
            "Picture a group with just one class in it: we call it pure, and all three measures are zero."
        ),
        moving(
            message("As we mix in a second class, every measure climbs, until the mix is half and half."),
            until=_EVEN_MIX,
        ),
        message("At this peak, entropy is one, while Gini impurity and the error rate are both one half."),
        moving(message("Keep going, and the second class takes over, until the group is pure again.")),
    ]


def shapes() -> Speech:
    return [
        moving(message("What matters is not the height of each curve, but its shape on the way down.")),
        message(
            "The error rate is just the share outside the commonest class, so it falls at a steady pace."
        ),
        message(
            "Gini impurity and entropy fall slowly near the middle, and fastest as the group becomes pure."
        ),
        message("So those two give extra credit to a cut that makes one side pure, or nearly pure."),
    ]


def class_data(lesson: Lesson, terms: Terms) -> Speech:
    scores = {name: about(terms.words.impurity(group.impurity)) for name, group in lesson.wholes.items()}
    return [
        moving(
            message(
                "To see whether that matters, take these {rows}, and try to tell their classes apart by {x}."
            )
        ),
        message(
            "With no cut, the error rate is {misclassification}, the Gini impurity is {gini}, "
            "and the entropy is {entropy}.",
            **scores,
        ),
        message(
            "Each measure has its own scale, so we compare the cuts that they choose, not their numbers."
        ),
        message("Do you think that all three will choose the same cut?"),
    ]


def sweep(terms: Terms) -> Speech:
    return [
        moving(
            message("We place a cut along {x}, and apply every measure to each side of it."),
            until=terms.sweep_start,
        ),
        message(
            "To score the cut, we multiply each side’s result by its share of the points, and add the two."
        ),
        moving(message("Now watch the scores, one row for each measure, as we try each cut in turn.")),
        message("Lower is better, so the stars mark the cuts that each measure likes best."),
    ]


def class_verdict(lesson: Lesson) -> Speech:
    return [
        message("Let us take a closer look, starting with the mix of classes on each side."),
        *_class_agreement(lesson),
        message(
            "Remember: Gini impurity and entropy usually agree, "
            "and they see progress that the error rate can miss."
        ),
    ]


def _class_agreement(lesson: Lesson) -> Speech:
    match lesson.agreement:
        case Agreement.NO_CHOICE:
            return [
                moving(
                    message("There was only one cut to try, so the measures had nothing to disagree about.")
                )
            ]
        case Agreement.SAME:
            return [
                moving(
                    message(
                        "The three measures put their stars in the same place, so here any of them would do."
                    )
                )
            ]
        case Agreement.DIFFERENT:
            return [
                moving(
                    message(
                        "Follow the stars, and you see that the measures do not all favour the same cuts."
                    )
                ),
                message(
                    "The error rate only counts mistakes, "
                    "while the other two also care how pure each side is."
                ),
            ]
        case Agreement.BUT_FOR_A_TIE:
            tie = message(
                "With each side predicting its commonest class, more than one cut gets {wrong} wrong, "
                "so the error rate sees a tie.",
                wrong=lesson.dataset.count(lesson.fewest_wrong),
            )
            choice = message(
                "Gini impurity and entropy break that tie, and both choose cut {cut}.",
                cut=listed(lesson.favourites("gini")),
            )
            pure = message("That cut leaves a side pure, and a pure side never needs another question.")
            return [
                moving(tie, until=1 / 3),
                moving(choice),
                pure if lesson.gini_leaves_a_side_pure else None,
            ]


def error_curves() -> Speech:
    return [
        message("When a tree predicts a number, does it matter how we measure its errors?"),
        moving(
            message("An error is the actual value minus the prediction, and it costs less as it nears zero."),
            until=_NO_ERROR,
        ),
        moving(
            message(
                "An error of one costs one, whether we square it or just take its size, the absolute error."
            ),
            until=_ERROR_OF_ONE,
        ),
        message("So what will each measure charge for an error of three?"),
        moving(message("The absolute error is just three, but the squared error shoots up to nine.")),
    ]


def number_data(lesson: Lesson, terms: Terms) -> Speech:
    mean, median = map(terms.words.with_unit, lesson.wholes.values())
    return [
        moving(task(terms.words)),
        message(
            "With no cut, the mean squared error is smallest if we predict the mean, which is {mean}.",
            mean=mean,
        ),
        message(
            "The mean absolute error is smallest at the dashed line: "
            "the median, or middle value, which is {median}.",
            median=median,
        ),
    ]


def choice(lesson: Lesson) -> Speech:
    asks = message("Here both trees ask whether {squared_error_rule}.")
    if lesson.agreement not in (Agreement.SAME, Agreement.NO_CHOICE):
        asks = message(
            "The first asks whether {squared_error_rule}, and the second whether {absolute_error_rule}."
        )
    return [
        message(
            "Each measure now has its own tree, drawn as a step: "
            "solid for squared error, dashed for absolute."
        ),
        asks,
        message("Which tree would you trust more, if one value in the data were wildly wrong?"),
    ]


def outlier() -> Speech:
    return [
        moving(
            message("Let us test that, by lifting one value far above the rest, as a typing mistake might."),
            until=OUTLIER_LIFTED,
        ),
        message("Such a point is called an outlier, and squaring makes a large error count for far more."),
        moving(message("Keep your eye on the two steps while we score every cut again.")),
    ]


def outlier_verdict(lesson: Lesson) -> Speech:
    squared = message("With squared error, the tree keeps its question this time.")
    if lesson.outlier_moves("squared_error"):
        squared = message(
            "With squared error, one point has changed the question to whether {squared_error_outlier_rule}."
        )
    absolute = message("With absolute error, the cut stays where it was.")
    if lesson.outlier_moves("absolute_error"):
        absolute = message("With absolute error, the tree now asks whether {absolute_error_outlier_rule}.")
    return [
        squared,
        absolute,
        message(
            "A mean is pulled by how far away a value is, but a median only counts it as above or below."
        ),
        message(
            "Remember: squared error punishes big misses hardest, "
            "so absolute error is usually safer with outliers."
        ),
    ]
