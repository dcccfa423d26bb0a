"""What the page asks in `limits`."""

from splitviz.engine import Threshold
from splitviz.story.exercise import Amount, Ask, Choice, Exercise, Grid
from splitviz.text.arithmetic import Equation
from splitviz.text.messages import message
from splitviz.text.numbers import exactly

from .lesson import BEYOND, Lesson
from .terms import Terms

_FIRST_CUTS = Threshold(0, -1.0), Threshold(0, 0.0), Threshold(0, 1.0), Threshold(1, -1.0), Threshold(1, 1.0)


def quiz(lesson: Lesson, terms: Terms) -> list[Ask]:
    return [_first_cut(lesson, terms), _prediction_beyond(lesson, terms)]


def _first_cut(lesson: Lesson, terms: Terms) -> Ask:
    rules = [terms.xor.typed_rule(cut).text for cut in _FIRST_CUTS]
    errors = list(map(lesson.error_after, _FIRST_CUTS))
    right = [place for place, error in enumerate(errors) if error == min(errors)]
    tried = Grid(
        [message("first cut"), message("wrong")],
        [[rule, terms.rate(error)] for rule, error in zip(rules, errors, strict=True)],
        right,
    )
    exercise = Exercise(
        "first-cut",
        message("Each half will get one more cut. Which first cut then leaves the fewest points wrong?"),
        Choice(rules, right),
        [tried, message("A cut down the middle gains nothing by itself, but lets one more sort each half.")],
    )
    return Ask("xor-solved", exercise)


def _prediction_beyond(lesson: Lesson, terms: Terms) -> Ask:
    line = Equation(message("prediction"), (), lesson.flat_prediction, terms.trend.target)
    exercise = Exercise(
        "beyond",
        message(
            "At x = {beyond} the trend gives {beyond}. What does the tree predict?", beyond=exactly(BEYOND)
        ),
        Amount.of(line),
        [message("Every answer is no, so the last leaf predicts its mean, however large x is."), line],
    )
    return Ask("beyond", exercise)
