"""What the page asks in `permute`."""

from splitviz.story.exercise import Amount, Ask, Choice, Exercise
from splitviz.text.arithmetic import Equation, term, total
from splitviz.text.messages import listed, message, plural
from splitviz.text.numbers import whole

from .lesson import Lesson
from .terms import Terms

_MOST_AVERAGED = 6
_NEAR_ZERO = 0.25  # of the way to the nearest wrong option


def quiz(lesson: Lesson, terms: Terms) -> list[Ask]:
    if lesson.has_no_spread:
        return []
    second = _noise_drop(lesson, terms) or _mean_drop(lesson, terms)
    return [ask for ask in (_drop(lesson, terms), second) if ask]


def _drop(lesson: Lesson, terms: Terms) -> Ask:
    if lesson.dataset.classes:
        rows = len(lesson.scored)
        right = [whole(lesson.right(stage)) for stage in (0, 1)]
        before, after = (term(count) / rows for count in right)
        prompt = message(
            "With {column} shuffled, the model is right on {right} of the {rows}. "
            "What is the drop in accuracy, as a decimal?",
            column=terms.name(lesson.focus),
            right=right[1],
            rows=plural("{n} row", "{n} rows", rows),
        )
    else:
        before, after = (term(terms.score(score)) for score in lesson.scores[:2])
        prompt = message(
            "With {column} shuffled, the model’s R² is {score}. What is the drop?",
            column=terms.name(lesson.focus),
            score=terms.score(lesson.scores[1]),
        )
    line = Equation(message("drop"), (before - after,), float(lesson.drops[0]), terms.score)
    why = message("The bigger the drop, the more the model relies on that column.")
    if lesson.first_drop <= 0:
        why = message("A drop of zero or less gives no sign that the model needs this column.")
    return Ask("drop", Exercise("drop", prompt, Amount.of(line), [line, why]))


def _noise_drop(lesson: Lesson, terms: Terms) -> Ask | None:
    """It is asked only where the noise's own luck bears the answer out."""
    if lesson.noise is None:
        return None
    drop, credit, watched = (
        lesson.means[lesson.noise],
        lesson.credits[lesson.noise],
        lesson.means[lesson.focus],
    )
    if abs(drop) >= _NEAR_ZERO * min(credit, watched):
        return None
    options = [
        message("about {credit}, its share of the credit", credit=terms.credit(credit)),
        message("about {drop}, as for {column}", drop=terms.score(watched), column=terms.name(lesson.focus)),
    ]
    place = (lesson.seed + len(lesson.scored)) % 3
    options.insert(place, message("about 0, as if nothing were shuffled"))
    exercise = Exercise(
        "noise-drop",
        message("What drop would you expect from shuffling the noise?"),
        Choice(options, [place]),
        [
            message("Expect about zero, because the noise has no information to lose."),
            message("Its credit came from lucky cuts, which do not help on new rows."),
            message("Here its mean drop is {drop}.", drop=terms.score(drop)),
        ],
    )
    return Ask("compare", exercise)


def _mean_drop(lesson: Lesson, terms: Terms) -> Ask | None:
    if not 1 < lesson.repeats <= _MOST_AVERAGED:
        return None
    drops, mean = list(map(terms.score, lesson.drops)), float(lesson.means[lesson.focus])
    line = Equation(message("mean"), (total(drops) / len(drops),), mean, terms.score)
    prompt = message(
        "A column’s permutation importance is its mean drop. What is the importance of {column}?",
        column=terms.name(lesson.focus),
    )
    given = message("Shuffled again and again, its drops are {drops}.", drops=listed(drops))
    why = message("One shuffle could be a fluke, so several are averaged.")
    return Ask("repeats", Exercise("mean-drop", prompt, Amount.of(line), [why, line]), [given])
