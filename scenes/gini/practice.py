"""A generated table for `gini`: who passed an exam, by their hours of study and of sleep."""

from itertools import pairwise

import numpy as np
from numpy.random import Generator

from splitviz.data.dataset import Dataset, Variable
from splitviz.engine import Cut
from splitviz.text.counts import ROW
from splitviz.text.messages import message

from .lesson import Lesson

USUAL_ROWS = 10
_STUDY, _SLEEP = np.arange(1, 10), np.arange(4, 10)
_LUCK = 0.7  # beside the effect of study and sleep, which is about 1
_LEAST_APART = 0.01  # scores


def table(random: Generator, rows: int) -> Dataset:
    cells = random.choice(len(_STUDY) * len(_SLEEP), rows, replace=False)
    x = np.column_stack([_STUDY[cells // len(_SLEEP)], _SLEEP[cells % len(_SLEEP)]]).astype(np.float64)
    effects = (x - x.mean(axis=0)) / [_STUDY.std(), _SLEEP.std()]
    marks = effects @ random.dirichlet([1, 1]) + random.normal(0, _LUCK, rows)
    failures = rows // 2 + random.integers(-1, 2)
    return Dataset(
        x,
        (marks.argsort().argsort() >= failures).astype(np.intp),
        (Variable("study", message("hours of study")), Variable("sleep", message("hours of sleep"))),
        Variable("result", message("result"), kind="category"),
        (message("failed"), message("passed")),
        noun=ROW,
    )


def is_friendly(lesson: Lesson, cuts: list[Cut]) -> bool:
    """Three clearly different scores, on both features. None is perfect, which would need no working."""
    scores = sorted(cut.score for cut in cuts)
    are_apart = all(high - low >= _LEAST_APART for low, high in pairwise([0, *scores]))
    has_both_features = len({cut.question.feature for cut in cuts}) == 2
    has_lone_row = len(lesson.dataset) >= USUAL_ROWS and any(
        side.n == 1 for cut in cuts for side in cut.sides
    )
    if has_lone_row:
        return False
    return len(cuts) == 3 and are_apart and has_both_features and not lesson.split.tied
