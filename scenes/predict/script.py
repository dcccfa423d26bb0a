"""The steps of `predict`."""

from math import isnan

from splitviz.story import Step, Storyboard
from splitviz.text.messages import message, plural
from splitviz.text.numbers import percent, whole
from splitviz.words.common import class_tie
from splitviz.words.table import Words

from . import narration
from .lesson import Lesson
from .terms import Question, Terms


def steps(lesson: Lesson, terms: Terms) -> list[Step]:
    dataset, words, leaf, leaves = lesson.dataset, terms.words, lesson.leaf.group, len(lesson.tree.leaves)
    values = {
        "row": dataset.noun.one,
        "rows": dataset.count(len(dataset)),
        "y": words.target_name,
        "leaves": whole(leaves),
        "leaf_rows": dataset.count(dataset.rows_at(lesson.leaf).n),
        "prediction": words.with_unit(leaf),
        "share": percent(max(leaf.shares, default=1)),
    }
    if lesson.truth is None:
        board, truth = Storyboard(values), None
        arrival = message("Here is a new {row}, whose {y} we do not know. It starts at the root.")
    else:
        board, truth = (
            Storyboard(values | {"truth": words.target_value(lesson.truth)}),
            message("The truth: {truth}."),
        )
        arrival = message("Take one {row}, and pretend we do not know its {y}. It starts at the root.")
    size = plural("It has {n} leaf.", "It has {n} leaves.", leaves)
    board.step("tree", message("This tree has learnt to predict {y}."), size, motion=1.5, rest=1.5)
    board.say(*narration.tree(lesson, terms))
    board.step("row", arrival, motion=1.5)
    board.say(*narration.row(terms))
    for number, asked in enumerate(terms.first_questions, 1):
        own = {
            "rule": asked.rule.text,
            "feature": asked.rule.short_name,
            "value": terms.values[asked.feature],
            "answer": asked.answer,
        }
        narrowing = message("Its region narrows.") if number == 1 and dataset.fits_a_map else None
        motion = 3.2 if number < 3 else 2.6
        board.step(
            "question-{number}",
            _asking(asked, lesson),
            narrowing,
            motion=motion,
            number=number,
            values=values | own,
        )
        board.say(*narration.question(lesson, terms, number))
    if terms.later_questions:
        caption = message("The questions go on until it reaches a leaf.")
        board.step("more-questions", caption, motion=min(1.2 * len(terms.later_questions), 8))
        board.say(*narration.more_questions(lesson, terms))
    board.step("leaf", _landing(lesson, words), class_tie(leaf), truth, motion=1, rest=3)
    board.say(*narration.leaf(lesson, terms))
    board.step(
        "all-rows",
        message("Now send every {row} down the tree. Each ends in exactly one leaf."),
        motion=6,
        rest=2,
    )
    board.say(*narration.all_rows(lesson))
    return board.steps


def _asking(asked: Question, lesson: Lesson) -> str:
    if asked.rule.kind == "missing":
        return message("Is {feature} known? It is {value}, so {answer}.")
    is_gap = isnan(lesson.row[asked.feature])
    if asked.rule.kind == "threshold" and not is_gap:
        return message("Is {rule}? It is {value}, so {answer}.")
    if asked.goes_left:
        return message("Its {feature} is {value}, so it goes left.")
    return message("Its {feature} is {value}, so it goes right.")


def _landing(lesson: Lesson, words: Words) -> str:
    dataset = lesson.dataset
    if dataset.model_stands_apart and dataset.classes:
        return message("It lands in a leaf where the model predicts {prediction}, with a chance of {share}.")
    if dataset.model_stands_apart:
        return message("It lands in a leaf where the model predicts {prediction}.")
    if dataset.classes and lesson.leaf.group.weight is not None:
        return message(
            "It lands in a leaf where {prediction} has {share} of the weight, so that is the prediction."
        )
    if dataset.classes:
        return message("It lands in a leaf where {share} are {prediction}, so that is the prediction.")
    if words.by_median:
        return message("It lands in a leaf, and gets that leaf’s median: {prediction}.")
    return message("It lands in a leaf, and gets that leaf’s mean: {prediction}.")
