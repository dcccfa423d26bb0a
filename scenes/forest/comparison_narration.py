"""What is said as `forest` compares bagging with fewer features a split."""

from splitviz.story import Speech, moving
from splitviz.text.messages import message
from splitviz.text.rounding import about_each

from .comparison import Comparison
from .terms import PAIR_SHOWN, Terms

_VERDICT = {
    "lower": message("This time the random forest clearly wins, with the lower error."),
    "higher": message("This time bagging clearly wins, so limiting the features does not always help."),
    "unclear": message("Their gap is too small or too uncertain to name a winner."),
}


def second_forest() -> Speech:
    offers = message("Bagging offers each split every feature, while the random forest offers only {fewer}.")
    return [
        message("To see what limiting the features does, compare two forests with the same samples."),
        moving(offers),
        message("Judging by their first questions, which forest’s trees will be more alike?"),
    ]


def alike(comparison: Comparison) -> Speech:
    if comparison.dataset.classes:
        measured = message(
            "Over all pairs, agreement is {bagging_likeness} for bagging, "
            "and {fewer_likeness} for the random forest."
        )
    else:
        measured = message(
            "Over all pairs, the correlation is {bagging_likeness} for bagging, "
            "and {fewer_likeness} for the random forest."
        )
    pair = message("Take two trees from each forest, and compare their predictions on rows that neither saw.")
    return [
        moving(pair, PAIR_SHOWN),
        None
        if comparison.dataset.classes
        else message("The nearer their correlation is to 1, the more the two rise and fall together."),
        moving(measured),
        message("When trees make the same mistake, their average makes it too."),
    ]


def verdict(comparison: Comparison, terms: Terms) -> Speech:
    bagging, fewer = about_each(*(terms.error(side.single_error) for side in comparison.sides))
    return [
        message("Offering fewer features is a trade: trees tend to be less alike, but each is often weaker."),
        message(
            "One tree’s error averages {bagging} with bagging, and {fewer} in the random forest.",
            bagging=bagging,
            fewer=fewer,
        ),
        moving(message("Now watch the errors of the two whole forests.")),
        _VERDICT[comparison.error_change],
    ]
