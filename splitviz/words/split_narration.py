"""What more than one of the lessons on one tree's splits says aloud."""

from splitviz.engine import Group
from splitviz.text.messages import message
from splitviz.text.numbers import Digits, whole
from splitviz.words.table import Words

ON_A_CALCULATOR = message(
    "Calculators use another base, so divide each share’s ordinary logarithm by the logarithm of two."
)
OF_A_BOOSTER = message("This tree is part of a boosted model, and learns from residuals: the errors so far.")


def task(words: Words) -> str:
    return message("Here are {rows}, and we want to predict {y} from {x}.", y=words.target_name)


def weighted_sides(left: Group, right: Group, digits: Digits) -> tuple[str, str]:
    """The two products of a weighted score, with the figures that its card shows."""
    n = whole(left.n + right.n)
    return (
        message(
            "The left side’s share is {part} out of {total}, "
            "and we multiply that by its {impurity}, {value}.",
            part=whole(left.n),
            total=n,
            value=digits(left.impurity),
        ),
        message(
            "The right side’s share is {part} out of {total}, and we multiply that by {value}.",
            part=whole(right.n),
            total=n,
            value=digits(right.impurity),
        ),
    )
