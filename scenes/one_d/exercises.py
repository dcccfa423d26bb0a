"""What the page asks during `1d`: how many cuts there are, the winner's score, and a prediction."""

from splitviz.story.exercise import Ask, Exercise
from splitviz.text.arithmetic import Equation, term, total
from splitviz.text.messages import message
from splitviz.text.numbers import Digits, whole
from splitviz.words.cut_working import CutWorking, how_many, one_of_the_leaves, worked_out
from splitviz.words.paper_cuts import MIDPOINTS

from .lesson import Lesson
from .terms import Terms


def quiz(lesson: Lesson, terms: Terms) -> list[Ask]:
    working = CutWorking(terms.words, lesson.growth.criterion.name, terms.digits)
    asks = [
        _no_split(lesson, working),
        _thresholds(lesson, terms),
        _best_score(lesson, terms, working),
        _prediction(lesson, terms),
    ]
    return [ask for ask in asks if ask]


def threshold_count(name: str, values: int, thresholds: int) -> Exercise:
    prompt = message("How many thresholds does the tree try on {x}?", x=name)
    why = message("There is one in each space between two distinct values. Equal values cannot be parted.")
    return how_many(
        "thresholds", prompt, Equation(message("thresholds"), (term(values) - 1,), thresholds, Digits(0)), why
    )


def _no_split(lesson: Lesson, working: CutWorking) -> Ask | None:
    why = message(
        "A cut is of use only if its weighted {impurity} is lower than this.", impurity=working.measure.name
    )
    return working.ask_no_cut("no-split", "no-split", lesson.root, why)


def _thresholds(lesson: Lesson, terms: Terms) -> Ask | None:
    if lesson.hops or lesson.growth.min_samples_leaf > 1 or len(lesson.scan) <= 2:
        return None
    name, values = terms.words.name(0), len(set(lesson.scan.x.tolist()))
    distinct = message(
        "Among these {rows}, the number of distinct values of {x} is {count}.",
        rows=lesson.dataset.count(len(lesson.dataset)),
        x=name,
        count=whole(values),
    )
    return Ask("scan", threshold_count(name, values, len(lesson.scan)), [distinct, MIDPOINTS])


def _best_score(lesson: Lesson, terms: Terms, working: CutWorking) -> Ask | None:
    cut, last = lesson.winner.cut, lesson.scan[len(lesson.scan) - 1]
    if terms.digits(last.score) == terms.digits(lesson.best.score):
        return None  # the sweep ended on that score
    line, why = working.weighted(cut), working.weighting
    if not lesson.is_weighted:
        added = total(working.figure(side.impurity) for side in cut.sides)
        line = Equation(terms.score_name, (added,), lesson.best.score, terms.digits)
        why = message("The score adds the two sides’ {impurity}, unweighted.", impurity=working.measure.name)
    starred = message("The star is at {rule}, which makes these two sides.", rule=terms.rule.text)
    prompt = message("What is this cut’s {score}?", score=terms.score_name)
    return Ask("best", worked_out("score", prompt, line, why), [starred, working.impurities(cut.sides)])


def _prediction(lesson: Lesson, terms: Terms) -> Ask | None:
    words = terms.words
    leaves = [words.with_unit(side) for side in (lesson.best.left, lesson.best.right)]
    if not (answer := one_of_the_leaves(leaves, terms.new_side)):
        return None
    prompt = message(
        "What does the tree predict for a new point with {x} = {new}?", x=words.name(0), new=terms.new_text
    )
    return Ask(
        "predict",
        Exercise("predict", prompt, answer, [way_down(terms.rule.text, terms.new_side, answer.text)]),
    )


def way_down(rule: str, side: int, prediction: str) -> str:
    values = {"rule": rule, "prediction": prediction}
    if side:
        return message(
            "The answer to “{rule}?” is no, so the point goes right. That leaf predicts {prediction}.",
            **values,
        )
    return message(
        "The answer to “{rule}?” is yes, so the point goes left. That leaf predicts {prediction}.", **values
    )
