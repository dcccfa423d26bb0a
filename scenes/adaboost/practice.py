"""A table on which two rounds of `adaboost` can be worked by hand."""

from math import isclose

import numpy as np
from numpy.random import Generator

from splitviz.data.dataset import Dataset, Variable
from splitviz.engine import Growth
from splitviz.text.counts import ROW
from splitviz.text.messages import message, message_in

from .lesson import Lesson, question_of

ROUNDS = 2
STORY = message("Each row is one student, with the hours of study and of sleep before an exam.")
_USUAL_ROWS = 9, 10
_HOURS = message_in("unit: hours", "h")
_STUDY = Variable("study", message_in("column: time spent", "study"), _HOURS)
_SLEEP = Variable("sleep", message_in("column: time spent", "sleep"), _HOURS)
_RESULT = Variable("result", message_in("column", "result"))
_CLASSES = message_in("value of result", "fail"), message_in("value of result", "pass")
_STUDY_HOURS, _SLEEP_HOURS = np.arange(1, 15), np.arange(3, 11)
_TABLES_A_TRY = 200
_LUCK = 0.3  # against a range of 1 in each feature


def _table(random: Generator, rows: int | None) -> Dataset:
    """Study and sleep both help to pass an exam, so no one stump tells who does."""
    rows = rows or int(random.choice(_USUAL_ROWS))
    study = np.sort(random.choice(_STUDY_HOURS[: rows + 2], rows, replace=False))
    x = np.column_stack([study, random.choice(_SLEEP_HOURS, rows)]).astype(np.float64)
    readiness = (x / [np.ptp(study), np.ptp(_SLEEP_HOURS)]).sum(axis=1) + random.normal(0, _LUCK, rows)
    passes = readiness > np.quantile(readiness, random.uniform(0.35, 0.65))
    return Dataset(x, passes.astype(np.intp), (_STUDY, _SLEEP), _RESULT, _CLASSES, noun=ROW)


def _ties_by_error_rate(dataset: Dataset) -> bool:
    """In either round. Most tables do, and this tells far sooner than fitting the stumps."""
    goes_left = np.array([column <= value for column in dataset.x.T for value in np.unique(column)[:-1]])
    mistakes = np.vstack([goes_left == dataset.y, goes_left != dataset.y])  # a line for each stump
    first_errors = mistakes.sum(axis=1)
    wrong = mistakes[first_errors.argmin()]
    second_errors = mistakes @ np.where(wrong, (~wrong).sum(), wrong.sum())
    return any((errors == errors.min()).sum() > 1 for errors in (first_errors, second_errors))


def friendly_table(random: Generator, rows: int | None, growth: Growth) -> Dataset:
    """Few rows tie so often, above all by error rate, that one try looks at many tables."""
    for _ in range(_TABLES_A_TRY):
        dataset = _table(random, rows)
        if growth.criterion.name == "misclassification" and _ties_by_error_rate(dataset):
            continue
        if is_friendly(Lesson(dataset, growth, ROUNDS, np.arange(len(dataset)))):
            break
    return dataset


def is_friendly(lesson: Lesson) -> bool:
    """Two clear winners on different features, with unequal says. More is asked of a longer table."""
    if len(lesson.rounds) < ROUNDS:
        return False
    first, second = lesson.slow_rounds
    # By error rate, too few tables are free of ties to ask this of them as well.
    vote_does_harm = (
        lesson.growth.criterion.name != "misclassification" and lesson.mistakes[-1] > first.mistakes
    )
    if len(lesson.dataset) >= min(_USUAL_ROWS) and (first.mistakes == 1 or vote_does_harm):
        return False
    for worked in (first, second):
        has_a_tied_leaf = any(leaf.group.classes_tie for leaf in worked.stump.leaves)
        if worked.is_tied or worked.says_one_class or has_a_tied_leaf:
            return False
    asks_the_same = question_of(first.stump).feature == question_of(second.stump).feature
    return not (asks_the_same or isclose(first.alpha, second.alpha))
