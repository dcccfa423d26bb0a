"""What the page asks during `gini`: one side, then the weighting, then a whole cut, and its gain."""

from splitviz.story.exercise import Ask, Working
from splitviz.text.arithmetic import Equation, term
from splitviz.text.messages import message
from splitviz.text.numbers import whole
from splitviz.words.common import SIDES
from splitviz.words.cut_working import CutWorking, has_few_classes, survives_rounding, worked_out

from .lesson import Lesson, Trial
from .terms import Terms


def quiz(lesson: Lesson, terms: Terms) -> list[Ask]:
    working = CutWorking(terms.words, terms.criterion, terms.digits)
    first, last = lesson.trials[0], lesson.trials[-1]
    asks = [
        _one_side(lesson, first, terms, working),
        _weighting(first, working),
        _whole_cut(len(lesson.trials), last, terms, working) if last is not first else None,
        _gain(lesson, last, terms, working),
    ]
    return [ask for ask in asks if ask]


def _one_side(lesson: Lesson, trial: Trial, terms: Terms, working: CutWorking) -> Ask | None:
    """The more mixed one, since a pure side leaves nothing to work out."""
    side = int(trial.cut.sides[1].impurity > trial.cut.sides[0].impurity)
    group, name, impurity = trial.cut.sides[side], working.side_names[side], terms.words.impurity_name
    prompt = (
        message("What is the {impurity} of cut {name}’s left side?", impurity=impurity, name=trial.name),
        message("What is the {impurity} of cut {name}’s right side?", impurity=impurity, name=trial.name),
    )[side]
    given: Working
    if has_few_classes([group]):
        given, line = (
            [working.counts([group], [SIDES[side]]), working.formula],
            working.from_counts(name, group),
        )
        why = message("Each share is out of this side’s own rows, not the whole table’s.")
    elif not lesson.dataset.classes and group.n > 1:
        errors, n = terms.error_total(group), whole(group.n)
        added = message("That side’s squared errors add up to {total}.", total=errors)
        if terms.words.by_median:
            added = message("That side’s absolute errors add up to {total}.", total=errors)
        given, line = [added], Equation(name, (term(errors) / n,), group.impurity, terms.digits)
        why = message("Divide by this side’s own number of rows, not the whole table’s.")
    else:
        return None
    return Ask("cut-1-sides", worked_out("side", prompt, line, why), given)


def _score_prompt(trial: Trial, working: CutWorking) -> str:
    return message(
        "What is the weighted {impurity} of cut {name}?", impurity=working.measure.name, name=trial.name
    )


def _weighting(trial: Trial, working: CutWorking) -> Ask | None:
    if working.digits(trial.cut.score) in [working.digits(side.impurity) for side in trial.cut.sides]:
        return None  # it is on show already
    why = message("Each side counts by its share of the rows, so the bigger side counts for more.")
    if trial.cut.sides[0].n == trial.cut.sides[1].n:
        why = message("The sides are the same size, so here this is their plain average.")
    exercise = worked_out("weighted", _score_prompt(trial, working), working.weighted(trial.cut), why)
    return Ask("cut-1", exercise, [working.weighting])


def _whole_cut(number: int, trial: Trial, terms: Terms, working: CutWorking) -> Ask:
    given, lines = working.from_the_start(trial.cut)
    rule = message("Cut {name} asks whether {rule}.", name=trial.name, rule=terms.rules[trial.name].text)
    return Ask(f"cut-{number}", worked_out("cut", _score_prompt(trial, working), *lines), [rule, *given])


def _gain(lesson: Lesson, trial: Trial, terms: Terms, working: CutWorking) -> Ask | None:
    parent, gain = lesson.parent.impurity, lesson.gain_of(trial.cut)
    line = working.gain(terms.gain_name, parent, trial.cut, gain)
    if not (gain and trial.cut.score and survives_rounding(line)):
        return None
    before = message(
        "Before any cut, the {impurity} is {before}.",
        impurity=working.measure.name,
        before=working.figure(parent),
    )
    prompt = message("What is the {gain_name} of cut {name}?", gain_name=terms.gain_name, name=trial.name)
    why = message("The lower a cut’s score, the larger its gain, and the better the cut.")
    exercise = worked_out("gain", prompt, line, why)
    return Ask("compare", exercise, [before, working.gain_meaning])
