"""What the page asks in `boost`."""

from collections.abc import Iterator

import numpy as np

from splitviz.story.exercise import Amount, Ask, Exercise, Grid, Working
from splitviz.text.arithmetic import Equation, Term, exp, term
from splitviz.text.messages import message, notation, sentences
from splitviz.text.numbers import Digits, Number, whole
from splitviz.words.working import SCORE

from .grown import Grown
from .lesson import Lesson
from .replay import Replay
from .terms import STEP, Terms, grown_step_words, mean_words, step_words

RESIDUAL, PREDICTION, RATE = message("residual"), message("prediction"), message("learning rate")
_TRUTH, _START, _LOG_ODDS = message("truth"), message("start"), message("log-odds")
_LEAF, _CHANCE = message("its leaf’s value"), Digits(-3, least=3)
_SUREST = 12  # a log-odds past this leaves no residual to speak of
_AFTER_ONE_TREE = message("What is this row’s residual once the first tree is added?")


def quiz(lesson: Grown | Replay, terms: Terms) -> list[Ask]:
    if lesson.dataset.classes:
        return [ask for ask in _of_classes(lesson, terms) if ask]
    asks = _first_residual(lesson, terms), _next_residual(lesson, terms), _sum_of_trees(lesson, terms)
    return [ask for ask in asks if ask]


def _facts(named: dict[str, str], terms: Terms | None = None) -> Grid:
    """With `terms`, the learning rate comes last if it is not already in the leaves."""
    if terms and terms.knows_rate:
        named = named | {RATE: terms.rate}
    return Grid(list(named), [list(named.values())])


def _added(start: Number, step: Number, terms: Terms) -> Term:
    return term(start) + (term(terms.rate) * step if terms.knows_rate else step)


def _example(lesson: Grown | Replay) -> tuple[int, float]:
    """A row's place among those on show, and its first step. It is in the leaf that the lesson reads out."""
    stage, x = lesson.model.stages[0], lesson.dataset.x[lesson.shown_rows]
    tree = lesson.small_tree(1)
    leaf = lesson.marked_leaf(1) if isinstance(lesson, Replay) else tree.leaves[0]
    is_in_it, steps = tree.apply(x) == leaf.id, stage.moves(x)[:, lesson.column]
    # Best is a row that the step moves the right way, and that still has far to go.
    place = int(np.lexsort([lesson.residuals[1] * steps, is_in_it])[-1])
    return place, float(steps[place])


def _first_residual(lesson: Lesson, terms: Terms) -> Ask:
    digits, place = terms.words.target, int(np.argsort(lesson.residuals[0])[len(lesson.shown_rows) // 4])
    truth, start = digits(float(lesson.dataset.y[lesson.shown_rows[place]])), digits(lesson.start)
    line = Equation(RESIDUAL, (term(truth) - start,), float(lesson.residuals[0][place]), digits)
    exercise = Exercise(
        "residual",
        message("A row’s truth is {truth}. What must be added to its prediction to get there?", truth=truth),
        Amount.of(line),
        [message("That is its residual: the truth minus the prediction."), line],
    )
    return Ask("residuals", exercise)


def _next_residual(lesson: Grown | Replay, terms: Terms) -> Ask | None:
    digits, (place, step) = terms.words.target, _example(lesson)
    leaf_words = step_words(lesson, 1) if isinstance(lesson, Replay) else mean_words(lesson)
    truth = digits(float(lesson.dataset.y[lesson.shown_rows[place]]))
    start, value = digits(lesson.start), leaf_words.target(step)
    moved = lesson.model.learning_rate * step
    predicted = Equation(PREDICTION, (_added(start, value, terms),), lesson.start + moved, digits)
    line = Equation(RESIDUAL, (term(truth) - predicted.result,), float(lesson.residuals[1][place]), digits)
    answer = Amount(line.result, Amount.of(line).within + abs(predicted.stages[0].value - predicted.value))
    if abs(moved) <= answer.within:  # the old residual would pass
        return None
    given: list[str | Grid] = [_facts({_TRUTH: truth, _START: start, _LEAF: value}, terms)]
    if terms.knows_rate:
        given.insert(0, message("A row adds its leaf’s value, times the learning rate, to its prediction."))
    why = message("The next tree is fitted to what is left.")
    exercise = Exercise("next-residual", _AFTER_ONE_TREE, answer, [predicted, line, why])
    return Ask("add-1", exercise, given)


def _sum_of_trees(lesson: Lesson, terms: Terms) -> Ask | None:
    if lesson.rounds < 2:
        return None
    digits = terms.words.target
    start, said = digits(lesson.start), digits.finer()(float(lesson.followed_steps.sum()))
    line = Equation(PREDICTION, (_added(start, said, terms),), lesson.followed_predictions[-1], digits)
    exercise = Exercise(
        "prediction",
        message(
            "For one row, the values from all {trees} add up to {total}. What does the model predict?",
            trees=terms.counted(lesson.rounds),
            total=said,
        ),
        Amount.of(line),
        [message("The trees are corrections to the start, so they are added to it, not averaged."), line],
    )
    return Ask("one-row", exercise, [_facts({_START: start}, terms)])


def _of_classes(lesson: Grown | Replay, terms: Terms) -> Iterator[Ask | None]:
    yield _class_residual(lesson, terms)
    if isinstance(lesson, Grown) and 1 not in lesson.shortened:
        yield _leaf_step(lesson)
    # With more classes, a chance depends on trees that are not shown.
    if len(lesson.dataset.classes) == 2 and isinstance(lesson, Replay):
        yield _next_class_residual(lesson, terms, "add-1")
    elif len(lesson.dataset.classes) == 2 and lesson.rounds > 1:
        yield _next_class_residual(lesson, terms, "fit-2")


def _first_chance(lesson: Lesson) -> Number:
    """With enough digits that 1 − p has three too."""
    chance = lesson.first_prediction
    return Digits.of(min(chance, 1 - chance))(chance)


def _one_or_zero(lesson: Lesson, terms: Terms) -> str:
    name = terms.words.target_value(lesson.scored_class)
    return message("The truth counts as 1 for {name}, and otherwise as 0.", name=name)


def _class_residual(lesson: Lesson, terms: Terms) -> Ask:
    chance = _first_chance(lesson)
    line = Equation(RESIDUAL, (term(0) - chance,), -lesson.first_prediction, _CHANCE)
    other = terms.words.target_value(0 if lesson.scored_class else 1)
    exercise = Exercise(
        "residual",
        message("A residual is the truth minus p. What is it for a row whose truth is {name}?", name=other),
        Amount.of(line),
        [line, message("It is below 0, because for this row the chance should fall.")],
    )
    return Ask("residuals", exercise, [_one_or_zero(lesson, terms), notation("p = {}", chance)])


def _leaf_step(lesson: Grown) -> Ask:
    classes, chance = len(lesson.dataset.classes), _first_chance(lesson)
    mean = mean_words(lesson).target(lesson.small_tree(1).leaves[0].group.prediction)
    worked = term(mean) / (term(chance) * (term(1) - chance))
    rule = message("A leaf’s step is its mean residual ÷ p(1 − p).")
    if classes > 2:
        worked = term(classes - 1) / classes * worked
        rule = message(
            "A leaf’s step is {fewer}/{classes} of its mean residual ÷ p(1 − p).",
            fewer=whole(classes - 1),
            classes=whole(classes),
        )
    step = lesson.stepped_tree(1).leaves[0].group.prediction
    line = Equation(STEP, (worked,), step, grown_step_words(lesson, 1).target)
    why = message("A mean residual is a change in chance, so we must turn it into a step in the score.")
    prompt = message("The leftmost leaf’s mean residual is {mean}. What is its step?", mean=mean)
    exercise = Exercise("step", prompt, Amount.of(line), [why, line])
    return Ask("add-1", exercise, [rule, notation("p = {}", chance)])


def _next_class_residual(lesson: Grown | Replay, terms: Terms, before: str) -> Ask | None:
    place, step = _example(lesson)
    leaf_words = step_words(lesson, 1) if isinstance(lesson, Replay) else grown_step_words(lesson, 1)
    label, residual = int(lesson.dataset.y[lesson.shown_rows[place]]), float(lesson.residuals[1][place])
    start, value = SCORE(lesson.start), leaf_words.target(step)
    moved = lesson.start + lesson.model.learning_rate * step
    if abs(moved) > _SUREST:
        return None
    score = Equation(_LOG_ODDS, (_added(start, value, terms),), moved, SCORE)
    logistic = term(1) / (term(1) + exp(-term(score.result)))
    chance = Equation(notation("p"), (logistic,), label - residual, _CHANCE)
    line = Equation(RESIDUAL, (term(label) - chance.result,), residual, Digits(_CHANCE.place))
    named: dict[str, str] = {
        _TRUTH: terms.words.target_value(label),
        _START: start,
        message("its leaf’s step"): value,
    }
    rule = message("A row adds its leaf’s step to its log-odds.")
    if terms.knows_rate:
        rule = message("A row adds its leaf’s step, times the learning rate, to its log-odds.")
    given: Working = [
        sentences(rule, message("Then p = 1 ÷ (1 + exp(−log-odds))."), _one_or_zero(lesson, terms)),
        _facts(named, terms),
    ]
    exercise = Exercise("next-residual", _AFTER_ONE_TREE, Amount.of(line), [score, chance, line])
    return Ask(before, exercise, given)
