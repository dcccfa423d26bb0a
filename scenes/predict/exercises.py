"""What the page asks in `predict`: the leaf for this row, and how sure that leaf is."""

from splitviz.story.exercise import Amount, Ask, Choice, Exercise, Grid
from splitviz.text.arithmetic import Equation, term
from splitviz.text.messages import message, notation
from splitviz.text.numbers import Digits, is_nearly_none_or_all, whole
from splitviz.words.common import SIDES

from .lesson import Lesson
from .terms import Question, Terms

_DEEPEST_IN_WORDS = 2  # a deeper tree may be drawn folded


def quiz(lesson: Lesson, terms: Terms) -> list[Ask]:
    way = _leaf(lesson, terms) if lesson.tree.depth <= _DEEPEST_IN_WORDS else _turn(terms)
    return [ask for ask in (way, _chance(lesson, terms)) if ask]


def _going(terms: Terms, asked: Question) -> str:
    values = {"rule": asked.rule.text, "value": terms.values[asked.feature]}
    if asked.goes_left:
        return message("The tree asks whether {rule}. It is {value}, so the row goes left.", **values)
    return message("The tree asks whether {rule}. It is {value}, so the row goes right.", **values)


def _leaf(lesson: Lesson, terms: Terms) -> Ask:
    words, leaves = terms.words, lesson.tree.leaves
    options = [
        message("leaf {number}: {prediction}", number=whole(number), prediction=words.prediction(leaf.group))
        for number, leaf in enumerate(leaves, 1)
    ]
    exercise = Exercise(
        "leaf",
        message("Which leaf does this row reach? Count the leaves from the left."),
        Choice(options, [leaves.index(lesson.leaf)]),
        [_going(terms, asked) for asked in terms.questions],
    )
    row = Grid([words.name(feature) for feature in terms.values], [list(terms.values.values())])
    # Once the row is plotted, a map gives its leaf away, and any plot its first answer.
    plot_tells = lesson.dataset.fits_a_map or len(terms.questions) == 1
    return Ask("row" if plot_tells else "question-1", exercise, [row])


def _turn(terms: Terms) -> Ask | None:
    """At the second question, since the first step has shown how."""
    if len(terms.questions) < 2 or terms.questions[1].rule.briefer:  # a long list of values is cut short
        return None
    asked = terms.questions[1]
    exercise = Exercise(
        "turn",
        message("Next, the tree asks whether {rule}. Which way does the row go?", rule=asked.rule.text),
        Choice(SIDES, [0 if asked.goes_left else 1]),
        [_going(terms, asked)],
    )
    return Ask(
        asked.step, exercise, [notation("{} = {}", asked.rule.short_name, terms.values[asked.feature])]
    )


def _chance(lesson: Lesson, terms: Terms) -> Ask | None:
    group, words = lesson.leaf.group, terms.words
    counts_rows = group.counts and group.weight is None and not lesson.dataset.model_stands_apart
    if not counts_rows or max(group.tally) == group.n or is_nearly_none_or_all(max(group.shares)):
        return None
    label, count = words.prediction(group), max(group.tally)
    worked = Equation(
        message("chance"), (term(100) * (term(count) / group.n),), 100 * max(group.shares), Digits(0)
    )
    exercise = Exercise(
        "chance",
        message("What chance does this leaf give {label}, in percent?", label=label),
        Amount.of(worked),
        [message("A class’s chance is its share of the rows that the leaf learnt from."), worked],
    )
    counts = Grid([label, message("others")], [[whole(count), whole(group.n - count)]])
    return Ask("leaf", exercise, [counts])
