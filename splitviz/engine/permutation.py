"""Permutation importance (Breiman, 2001): how far a model's score drops when a column is shuffled."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from splitviz.engine.arrays import Floats, Ints, Targets
from splitviz.engine.boosting import Predictor
from splitviz.engine.criteria import Task
from splitviz.engine.validation import losses

Columns = tuple[int, ...]  # features that are shuffled as one, so that they keep their link to each other
_BATCH_CELLS = 4_000_000  # 32 MB


def score(predicted: Floats, y: Targets, task: Task) -> float:
    """Accuracy, or for numbers R²: 1 for perfect predictions, and 0 for always the mean."""
    loss = float(losses(predicted, y, task).mean())
    if task == "classification":
        return 1 - loss
    if y.min() == y.max():  # R² would divide by zero, so scikit-learn's convention is followed
        return float(loss == 0)
    return 1 - loss / float(y.var())


def shuffles(n: int, repeats: int, seed: int) -> Ints:
    """For each repeat, the row from which each row takes its value.

    They are the shuffles of scikit-learn's `permutation_importance` with this `random_state`.
    """
    random = np.random.RandomState(np.random.RandomState(seed).randint(2**31, dtype=np.int64))
    mixer, orders = np.arange(n), [np.arange(n)]
    for _ in range(repeats):
        random.shuffle(mixer)
        orders.append(orders[-1][mixer])
    return np.array(orders[1:], dtype=np.intp)


def shuffled_predictions(
    model: Predictor, x: Floats, shuffled: Sequence[Columns], orders: Ints
) -> Iterator[Floats]:
    """The predictions for a copy of `x` with the first columns in each order, then the next, and so on.

    Many copies go down the trees at once, which is far quicker than one by one.
    """
    copies, at_once = list(product(shuffled, orders)), max(_BATCH_CELLS // x.size, 1)
    for start in range(0, len(copies), at_once):
        batch = copies[start : start + at_once]
        stack = np.tile(x, (len(batch), 1, 1))
        for copy, (columns, order) in zip(stack, batch, strict=True):
            copy[:, columns] = x[np.ix_(order, columns)]
        yield from model.predict(stack.reshape(-1, x.shape[1])).reshape(len(batch), -1)


@dataclass(frozen=True, eq=False)
class Permutation:
    baseline: float  # the score with nothing shuffled
    scores: Floats  # a row for each set of columns, with its score in each repeat

    @property
    def drops(self) -> Floats:
        return self.baseline - self.scores

    @property
    def means(self) -> Floats:
        return np.asarray(self.drops.mean(axis=1))

    @property
    def stds(self) -> Floats:
        return np.asarray(self.drops.std(axis=1))


def permute(
    model: Predictor, x: Floats, y: Targets, task: Task, shuffled: Sequence[Columns], orders: Ints
) -> Permutation:
    """The model is never fitted again. Its rows here should be ones that it has not seen."""
    scores = [score(predicted, y, task) for predicted in shuffled_predictions(model, x, shuffled, orders)]
    return Permutation(score(model.predict(x), y, task), np.reshape(scores, (len(shuffled), len(orders))))
