"""What the script and the picture of `boost` must agree on."""

from dataclasses import replace

import numpy as np

from splitviz.data.dataset import Dataset, Variable
from splitviz.engine.arrays import Floats
from splitviz.text import counts
from splitviz.text.messages import message, message_in
from splitviz.text.numbers import Digits, exactly
from splitviz.words.common import TRAINING, TREES
from splitviz.words.errors import ErrorWords
from splitviz.words.measures import MEAN
from splitviz.words.table import Words

from .grown import Grown
from .lesson import Lesson
from .replay import Replay

STEP = message_in("what a leaf adds", "step")
DOTS_IN, SCALED = 0.5, 0.4  # shares of a motion: the rows have come, and a tree is ready to be added


def words_for(dataset: Dataset, values: Floats, name: str) -> Words:
    """For a small tree, whose leaves hold values like these in place of the target."""
    dataset = replace(dataset, y=np.resize(values, len(dataset)), classes=(), target=Variable(name, name))
    words = Words(dataset, "squared_error", float(values.var()))
    words.centre_name = name
    return words


def mean_words(lesson: Grown) -> Words:
    """For a slow round's tree of mean residuals."""
    return words_for(lesson.dataset, lesson.residuals[0], MEAN)


def grown_step_words(lesson: Grown, number: int) -> Words:
    """For the same tree, once its means have become steps."""
    steps = [leaf.group.prediction for leaf in lesson.stepped_tree(number).leaves]
    return words_for(lesson.dataset, np.array(steps), STEP)


def step_words(lesson: Replay, number: int) -> Words:
    """For a fitted model's tree of one slow round."""
    tree = lesson.small_tree(number)
    words = words_for(lesson.dataset, tree.predict(lesson.dataset.x), STEP)
    if not tree.root.split:  # its step is often just what rounding left of a zero
        words.target = Digits.across(lesson.residuals[number - 1])
    return words


class Terms:
    def __init__(self, lesson: Lesson, words: Words) -> None:
        self.words, self.rate = words, exactly(lesson.model.learning_rate)
        self.knows_rate = not isinstance(lesson, Replay) or lesson.booster.knows_rate
        watched, errors = lesson.watched, lesson.row_errors
        compared = [[each[0], each[lesson.best]] for each in lesson.errors.values()]
        compared.append(errors[:2])
        if lesson.ends_above_lowest:
            compared.append([watched[lesson.lowest], watched[-1]])
        scale = watched[0] or errors[0] or max(errors)
        self.error = ErrorWords(lesson.dataset, scale, *compared, log_loss=True)
        # With more than two classes, a round has a tree for each.
        has_many = len(lesson.dataset.classes) > 2
        self.counted, self.count_name = (
            (counts.rounds, message("rounds")) if has_many else (counts.trees, TREES)
        )
        if isinstance(lesson, Replay):
            self.rows_name, self.rows_heading = message("on these rows"), message("Rows supplied")
            self.rows_in_order = message("rows supplied, in order of {y}", y=words.target_name)
        else:
            self.rows_name, self.rows_heading = TRAINING, message("Training rows")
            self.rows_in_order = message("training rows, in order of {y}", y=words.target_name)
