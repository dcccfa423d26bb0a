"""What the page asks in `xgboost`."""

from splitviz.story.exercise import Amount, Ask, Exercise, Grid, Working
from splitviz.text.arithmetic import Equation, Term, term
from splitviz.text.messages import message, notation
from splitviz.text.numbers import Digits
from splitviz.words.common import SIDES

from .figures import as_typed
from .lesson import Lesson
from .terms import GAIN, WEIGHT, Terms


def quiz(lesson: Lesson, terms: Terms) -> list[Ask]:
    asks = [_gain(lesson, terms)]
    if lesson.followed_leaf.group.prediction:
        asks.append(_shrunk_weight(lesson, terms))
    return asks


def _gain(lesson: Lesson, terms: Terms) -> Ask:
    root = lesson.grown.root
    sums = [lesson.sums[node.id] for node in (*lesson.grown.children(root), root)]
    written, names = list(map(terms.sums, sums)), [*SIDES, message("no cut")]
    scores: list[Term] = [term(g).squared() / (term(h) + terms.reg_lambda) for g, h in written]
    gain = lesson.first.scan.best_gain
    line = Equation(GAIN, (scores[0] + scores[1] - scores[2],), gain, Digits.of(gain).finer())
    exercise = Exercise(
        "gain",
        message(
            "Add the left and right scores, and subtract the score with no cut. What is this cut’s gain?"
        ),
        Amount.of(line),
        [line, message("Gain measures how much a cut helps, so we want the highest.")],
    )
    given: Working = [
        notation("{} = G²/(H + λ)", message("score")),
        notation("λ = {}", terms.reg_lambda),
        Grid(
            [message("rows"), notation("G"), notation("H")],
            [[name, *each] for name, each in zip(names, written, strict=True)],
        ),
    ]
    return Ask("gain", exercise, given)


def _shrunk_weight(lesson: Lesson, terms: Terms) -> Ask:
    sums, high = lesson.sums[lesson.followed_leaf.id], as_typed(lesson.lambdas[-1])
    (g, h), weight = terms.sums(sums), sums.weight(high.value)
    line = Equation(WEIGHT, (-term(g) / (term(h) + high),), weight, Digits.of(weight))
    exercise = Exercise(
        "shrunk-weight",
        message(
            "One leaf’s weight is {weight}. What does it become if λ is raised to {high}?",
            weight=terms.weight(sums, lesson.reg_lambda),
            high=high,
        ),
        Amount.of(line),
        [
            notation("{} = −G/(H + λ)", WEIGHT),
            line,
            message("λ is added to the divisor, so it pulls every weight toward 0."),
        ],
    )
    return Ask("lambda", exercise, [Grid([notation("G"), notation("H")], [[g, h]])])
