"""What the page asks in `predict` of a forest or a booster: what the trees' answers come to."""

from splitviz.story.exercise import Amount, Ask, Exercise, Grid
from splitviz.text import counts
from splitviz.text.arithmetic import Equation, exp, term
from splitviz.text.messages import message
from splitviz.text.numbers import Digits, exactly, is_nearly_none_or_all

from .lesson import EnsembleLesson
from .terms import EnsembleTerms

_PERCENT, _SCORE = Digits(0), Digits(-2)
_SURE_SCORE = 2.9  # past this, whole percents are too coarse for the chance


def quiz(lesson: EnsembleLesson, terms: EnsembleTerms) -> list[Ask]:
    if len(lesson.trees_of(lesson.column)) < 2:
        return []
    asks = [_sum(lesson, terms), _chance(lesson, terms)] if lesson.booster else [_average(lesson, terms)]
    return [ask for ask in asks if ask]


def _average(lesson: EnsembleLesson, terms: EnsembleTerms) -> Ask | None:
    total, count, mean = terms.working.total, len(lesson.ways), float(lesson.answers.mean())
    if lesson.answers.min() == lesson.answers.max():
        return None
    values = {"trees": counts.trees(count), "sum": total}
    if not lesson.dataset.classes:
        given = message("The predictions of the {trees} add up to {sum}.", **values)
        prompt = message("What does the forest predict?")
        why = message(
            "The forest takes the average: add the predictions up, and divide by the number of trees."
        )
        worked = Equation(message("average"), (term(total) / count,), mean, terms.words.target)
    elif is_nearly_none_or_all(mean):
        return None
    else:
        label = terms.class_name(lesson.column)
        given = message("The votes of the {trees} for {label} add up to {sum}.", label=label, **values)
        prompt = message("What chance does the forest give {label}, in percent?", label=label)
        why = message("A class’s chance is its average vote.")
        worked = Equation(message("chance"), (term(100) * (term(total) / count),), 100 * mean, _PERCENT)
    return Ask("average", Exercise("average", prompt, Amount.of(worked), [why, worked]), [given])


def _sum(lesson: EnsembleLesson, terms: EnsembleTerms) -> Ask:
    assert lesson.booster
    model, total = lesson.booster.predictor, terms.working.total
    start, rate = terms.working.digits(float(model.start[lesson.column])), exactly(model.learning_rate)
    figures: dict[str, str] = {message("start"): start, message("sum of the steps"): total}
    how, added = message("Add the steps, which have the learning rate in them, to the start."), term(total)
    if lesson.booster.knows_rate:
        figures[message("learning rate")] = rate
        how, added = message("Add the steps, each times the learning rate, to the start."), term(rate) * total
    prompt, name, digits = message("What does the model predict?"), message("prediction"), terms.words.target
    if lesson.dataset.classes:
        prompt = message("What is the score of {label}?", label=terms.class_name(lesson.column))
        name, digits = message("score"), _SCORE
    worked = Equation(name, (term(start) + added,), float(lesson.running_scores[-1, lesson.column]), digits)
    # The lesson has yet to say how steps are added, so that is given.
    given = Grid(list(figures), [list(figures.values())])
    why = message("Every row has the same start, and each tree moves it up or down.")
    return Ask("sum", Exercise("sum", prompt, Amount.of(worked), [why, worked]), [how, given])


def _chance(lesson: EnsembleLesson, terms: EnsembleTerms) -> Ask | None:
    if not lesson.dataset.classes or lesson.columns > 1:
        return None
    chance, score = float(lesson.chances[1]), _SCORE(float(lesson.running_scores[-1, 0]))
    if abs(score.seen) > _SURE_SCORE:
        return None
    logistic = term(100) / (term(1) + exp(-term(score)))
    worked = Equation(message("chance"), (logistic,), 100 * chance, _PERCENT)
    exercise = Exercise(
        "chance",
        message("What chance does the model give {label}, in percent?", label=terms.class_name(0)),
        Amount.of(worked),
        [message("A score above 0 gives more than half, and a score below 0 gives less."), worked],
    )
    given = message("The score is {score}, and a chance is 1 ÷ (1 + exp(−score)).", score=score)
    return Ask("chance", exercise, [given])
