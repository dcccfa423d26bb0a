"""The steps of `forest` that compare bagging with fewer features a split."""

from splitviz.story import Storyboard
from splitviz.text.messages import Values, message
from splitviz.text.numbers import whole
from splitviz.words.common import TREES

from . import comparison_narration as narration
from .comparison import Comparison
from .terms import Terms

_ERROR = {
    "lower": message("The forest’s error is clearly lower."),
    "higher": message("The forest’s error is clearly higher."),
    "unclear": message("The error is {fewer_error} against {bagging_error}: on {rows}, too close to call."),
}


def values(comparison: Comparison, terms: Terms) -> Values:
    bagging, fewer = comparison.sides
    return {
        "fewer": whole(fewer.allowed),
        "bagging_error": terms.error(bagging.error),
        "fewer_error": terms.error(fewer.error),
        "bagging_likeness": terms.likeness(bagging.likeness),
        "fewer_likeness": terms.likeness(fewer.likeness),
    }


def compare(board: Storyboard, comparison: Comparison, terms: Terms, began_with_bagging: bool) -> None:
    if began_with_bagging:
        caption = message("Grow a second forest on the same draws, allowing only {fewer} of the {features}.")
    else:
        caption = message("Grow a second forest on the same draws, allowing every feature: that is bagging.")
    board.step("second-forest", caption, motion=3, rest=2.5)
    board.say(*narration.second_forest())
    if comparison.dataset.classes:
        caption = message(
            "With bagging, two trees agree {bagging_likeness} of the time; "
            "with fewer features, {fewer_likeness}."
        )
    else:
        caption = message(
            "With bagging, two trees have a correlation of {bagging_likeness}; "
            "with fewer features, {fewer_likeness}."
        )
    why = message("Averaging cannot cancel a shared mistake.")
    board.step("alike", caption, why, motion=2.5, rest=4)
    board.say(*narration.alike(comparison))
    verdicts = _likeness(comparison), _ERROR[comparison.error_change]
    board.step("comparison", *verdicts, motion=2.5, rest=4)
    board.say(*narration.verdict(comparison, terms))
    board.drag(TREES)


def _likeness(comparison: Comparison) -> str:
    if comparison.likeness_change == "lower":
        return message("Here fewer features make the trees less alike.")
    if comparison.likeness_change == "higher":
        return message("Here fewer features make the trees more alike.")
    if comparison.are_equally_alike:
        return message("Here fewer features leave the trees just as alike.")
    if comparison.fewer.likeness < comparison.bagging.likeness:
        return message("Here fewer features make the trees a little less alike.")
    return message("Here fewer features make the trees a little more alike.")
