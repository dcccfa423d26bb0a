"""A small table of journeys to work, for the worksheet of `id3`."""

from itertools import product

import numpy as np
from numpy.random import Generator

from splitviz.data.dataset import Dataset, Variable
from splitviz.text.counts import DAY
from splitviz.text.messages import message, message_in

from .lesson import Lesson

STORY = message("Each row is one day’s journey to work, by bike or by bus.")
USUAL_ROWS = 10
_VALUES = {
    message_in("column", "sky"): (
        message_in("value of sky", "clear"),
        message_in("value of sky", "cloudy"),
        message_in("value of sky", "wet"),
    ),
    message_in("column", "traffic"): (
        message_in("value of traffic", "calm"),
        message_in("value of traffic", "dense"),
        message_in("value of traffic", "jammed"),
    ),
    message_in("column", "bag"): (message_in("value of bag", "big"), message_in("value of bag", "small")),
}
_FEATURES = tuple(
    Variable(str(label), label, kind="category", categories=own) for label, own in _VALUES.items()
)
_TRANSPORT = Variable("transport", message_in("column", "transport"), kind="category")
_CLASSES = message_in("value of transport", "bike"), message_in("value of transport", "bus")
_CLEAR_LEAD = 0.03  # of a winner's score over the next


def journeys(random: Generator, rows: int) -> Dataset:
    """Days that all differ. One feature settles some of them, and a second feature each of the rest."""
    sizes = [len(values) for values in _VALUES.values()]
    days = np.array(list(product(*map(range, sizes))))
    days = days[random.choice(len(days), rows, replace=False)]
    first, *others = random.permutation(len(sizes))
    y = np.zeros(rows, dtype=np.intp)
    settled = random.integers(sizes[first])
    for value in range(sizes[first]):
        own, second = days[:, first] == value, random.choice(others)
        by_value = random.permutation([0, 1, int(random.integers(2))][: sizes[second]])
        y[own] = random.integers(2) if value == settled else by_value[days[own, second]]
    return Dataset(days.astype(np.float64), y, _FEATURES, _TRANSPORT, _CLASSES, noun=DAY)


def is_friendly(lesson: Lesson) -> bool:
    """Each winner leads clearly, the first does not finish the job, and two levels do."""
    tree, score = lesson.tree, lesson.growth.score
    if not tree.root.split or lesson.root.ends_pure or len(lesson.root.offers) < tree.n_features:
        return False
    if tree.depth > 2 or (tree.depth == 2 and lesson.mixed_leaves) or lesson.has_tied_leaf:
        return False
    ranked = (sorted(map(score, contest.offers), reverse=True) for contest in lesson.contests)
    return all(best - max(others, default=0) >= _CLEAR_LEAD for best, *others in ranked)
