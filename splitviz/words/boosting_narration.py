"""Sentences that the lessons on boosting share."""

from splitviz.text.messages import message
from splitviz.text.rounding import about

MEAN_FIRST = message("The first guess is the same for every row: the mean, {start}.")
ENDLESS_SCORE = message(
    "Correcting that guess could push it past 100%, so our trees add to a score that has no limits."
)
TO_LOG_ODDS = message(
    "Divide the chance by 1 minus the chance to get the odds, then take the natural logarithm."
)
ONE_OR_ZERO = message("Count the truth as 1 for {class}, and as 0 for any other row.")
NEEDS_NEW_ROWS = message("Only rows the model never learned from can show how good it really is.")


def dots_and_aim(target: str) -> str:
    return message("Each dot is one row of our table, and we want to predict {y}.", y=target)


def log_odds_named(score: str) -> str:
    return message(
        "That score is called the log-odds: it is 0 for an even chance, and here it is {score}.",
        score=about(score),
    )
