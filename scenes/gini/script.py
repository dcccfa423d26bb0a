"""The steps of `gini`."""

from splitviz.story import Step, Storyboard
from splitviz.text.messages import Values, listed, message, plural
from splitviz.words.common import THRESHOLD, all_questions, all_thresholds
from splitviz.words.rules import Rule

from . import narration
from .lesson import Lesson, Trial, Verdict
from .terms import Terms


def steps(lesson: Lesson, terms: Terms) -> list[Step]:
    board = Storyboard(_values(lesson, terms))
    if lesson.dataset.classes:
        meaning = message("The impurity, here {impurity}, measures how mixed a group is.")
    else:
        meaning = message("The impurity, here {impurity}, measures how spread out a group is.")
    board.step("parent", meaning, message("For all {rows} it is {parent}."), motion=4, rest=1.5)
    board.say(*narration.parent(lesson, terms))

    first, *others = lesson.trials
    values = board.values | _trial_values(first, terms)
    board.step(
        "cut-{number}-sort",
        _sorting(terms.rules[first.name]),
        motion=3,
        number=1,
        values=values,
    )
    board.say(*narration.sort(lesson, first))
    board.step(
        "cut-{number}-sides",
        message("Work out {impurity} on each side, term by term: {left} and {right}."),
        motion=4.2,
        number=1,
        values=values,
    )
    board.say(*narration.sides(first, terms))
    board.step(
        "cut-{number}",
        message("Weight each side by its share of the points: cut {name}’s weighted {impurity} is {score}."),
        motion=2.2,
        rest=2,
        number=1,
        values=values,
    )
    board.say(*narration.weighting(first, terms))
    for number, trial in enumerate(others, 2):
        board.step(
            "cut-{number}",
            message("The same for cut {name}, {rule}: its weighted {impurity} is {score}."),
            message("Both sides are pure.") if trial.cut.score == 0 else None,
            motion=5.5,
            rest=1.8,
            number=number,
            values=board.values | _trial_values(trial, terms),
        )
        board.say(*narration.later_cut(lesson, trial, number, terms))

    board.step("compare", _comparison(lesson, terms), motion=2.6, rest=3)
    board.say(*narration.compare(lesson, terms))
    tie = message("Ties go to the first feature, then the lowest threshold.")
    if lesson.dataset.texts:
        tie = message("Ties go to the first feature, then the first cut tried.")
    board.step("scan", _scan(lesson), tie if lesson.split.tied else None, motion=4.5, rest=3)
    board.say(*narration.scan(lesson, terms))
    if lesson.dataset.asks_only_thresholds:
        board.drag(THRESHOLD)
    return board.steps


def _sorting(rule: Rule) -> str:
    if rule.kind == "category":
        return message("Try cut {name}: {rule}. Those points go left, and the rest go right.")
    return message("Try cut {name}: {rule}. Points that answer {left_answer} go left, and the rest go right.")


def _values(lesson: Lesson, terms: Terms) -> Values:
    words, digits = terms.words, terms.digits
    return {
        "rows": lesson.dataset.count(len(lesson.dataset)),
        "impurity": words.impurity_name,
        "parent": digits(lesson.parent.impurity),
        "winner": listed(trial.name for trial in lesson.winners),
        "gain": digits(lesson.gain),
        "candidates": _counted(lesson),
        "best_rule": words.rule(lesson.split.question).text,
        "best_score": digits(lesson.best.score),
    }


def _counted(lesson: Lesson) -> str:
    if lesson.dataset.asks_only_thresholds:
        return plural("{n} threshold", "{n} thresholds", lesson.candidates)
    return all_questions(lesson.candidates, is_restricted=False)


def _trial_values(trial: Trial, terms: Terms) -> dict[str, str]:
    rule, cut = terms.rules[trial.name], trial.cut
    return {
        "name": trial.name,
        "rule": rule.text,
        "left_answer": rule.answers[0],
        "left": terms.digits(cut.sides[0].impurity),
        "right": terms.digits(cut.sides[1].impurity),
        "score": terms.digits(cut.score),
    }


def _comparison(lesson: Lesson, terms: Terms) -> str:
    if not lesson.gain:
        return message("No cut tried so far scores below the parent’s {parent}, so none gains anything.")
    name = terms.gain_name
    if len(lesson.trials) == 1:
        return message(
            "The lower the weighted {impurity}, the better. "
            "Cut {winner}’s {gain_name} over the parent is {gain}.",
            gain_name=name,
        )
    if len(lesson.winners) > 1:
        return message(
            "Cuts {winner} tie for the lowest weighted {impurity}, "
            "and so for the largest {gain_name}: {gain}.",
            gain_name=name,
        )
    return message(
        "Cut {winner} has the lowest weighted {impurity}, and so the largest {gain_name}: {gain}.",
        gain_name=name,
    )


def _tried(lesson: Lesson) -> str:
    is_restricted = lesson.growth.min_samples_leaf > 1
    if not lesson.dataset.asks_only_thresholds:
        return all_questions(lesson.candidates, is_restricted)
    if lesson.candidates == 1:
        return message("the only allowed threshold") if is_restricted else message("the only threshold")
    if lesson.candidates == 2:
        return message("both allowed thresholds") if is_restricted else message("both thresholds")
    return all_thresholds(lesson.candidates, is_restricted)


def _scan(lesson: Lesson) -> str:
    verdict, trial = lesson.verdict
    values = {"thresholds": _tried(lesson), "cut": trial.name}
    if lesson.dataset.set_aside:  # a tree on the whole table would try more
        return _scan_of_two_features(verdict, values)
    match verdict:
        case Verdict.SAME_PARTITION:
            return message(
                "A tree tries {thresholds}, and picks {best_rule}: the same partition as cut {cut}.", **values
            )
        case Verdict.BETTER:
            return message(
                "A tree tries {thresholds}, and picks {best_rule}, "
                "which beats cut {cut} with a weighted {impurity} of {best_score}.",
                **values,
            )
        case Verdict.SAME_SCORE:
            return message(
                "A tree tries {thresholds}, and picks {best_rule}, which scores the same as cut {cut}.",
                **values,
            )
        case Verdict.TRIAL_BARRED:
            return message(
                "A tree tries {thresholds}, and picks {best_rule}. "
                "Cut {cut} leaves too few points on one side.",
                **values,
            )
        case Verdict.TRIAL_UNTRIED:
            return message(
                "A tree tries {thresholds}, and picks {best_rule}. Cut {cut} is better, but not among them.",
                **values,
            )


def _scan_of_two_features(verdict: Verdict, values: Values) -> str:
    match verdict:
        case Verdict.SAME_PARTITION:
            return message(
                "On just these two features, a tree tries {thresholds}, and picks {best_rule}: "
                "the same partition as cut {cut}.",
                **values,
            )
        case Verdict.BETTER:
            return message(
                "On just these two features, a tree tries {thresholds}, and picks {best_rule}, "
                "which beats cut {cut} with a weighted {impurity} of {best_score}.",
                **values,
            )
        case Verdict.SAME_SCORE:
            return message(
                "On just these two features, a tree tries {thresholds}, and picks {best_rule}, "
                "which scores the same as cut {cut}.",
                **values,
            )
        case Verdict.TRIAL_BARRED:
            return message(
                "On just these two features, a tree tries {thresholds}, and picks {best_rule}. "
                "Cut {cut} leaves too few points on one side.",
                **values,
            )
        case Verdict.TRIAL_UNTRIED:
            return message(
                "On just these two features, a tree tries {thresholds}, and picks {best_rule}. "
                "Cut {cut} is better, but not among them.",
                **values,
            )
