"""Holding rows out of a fit, and scoring predictions on them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from splitviz.engine.arrays import Floats, Ints, Targets
from splitviz.engine.criteria import Task
from splitviz.engine.scan import lowest, no_worse
from splitviz.engine.tree import Tree

_FEWEST_NOT_TESTED = 3  # two to train on, and one to validate
_CLEAR_SHARE, _VISIBLE_SHARE = 0.02, 0.001


@dataclass(frozen=True, eq=False)
class Parts:
    """Training rows fit a model, validation rows choose its size, and test rows score the choice, once."""

    train: Ints
    validation: Ints
    test: Ints

    @property
    def sizes(self) -> dict[str, int]:
        return {"train": len(self.train), "validation": len(self.validation), "test": len(self.test)}


def deal(n: int, test_share: float, seed: int) -> Parts:
    """Validation gets as many rows as the test, up to a third of the rest. Both get some, or neither."""
    tested = 0
    if test_share and n > _FEWEST_NOT_TESTED:
        tested = min(max(int(n * test_share + 1e-9), 1), n - _FEWEST_NOT_TESTED)
    validating = min(tested, (n - tested) // 3)
    shuffled = np.random.RandomState(seed).permutation(n)
    validation, test, train = map(np.sort, np.split(shuffled, [validating, validating + tested]))
    return Parts(train, validation, test)


def make_folds(y: Targets, task: Task, count: int, seed: int) -> list[Ints]:
    """Shuffled parts of nearly one size, each with its share of every class."""
    rows = np.random.RandomState(seed).permutation(len(y))
    if task == "classification":
        rows = rows[np.argsort(y[rows], kind="stable")]
    return [np.sort(rows[fold::count]) for fold in range(count)]


def losses(predicted: Floats | float, y: Targets, task: Task) -> Floats:
    """Each row's squared error or, for classes, 1 where the class is wrong."""
    if task == "classification":
        return np.asarray(predicted != y, dtype=np.float64)
    return np.asarray(np.subtract(predicted, y, dtype=np.float64) ** 2)


def mean_loss(tree: Tree, x: Floats, y: Targets) -> float:
    """A tree's MSE on these rows, or its error rate."""
    return float(losses(tree.predict(x), y, tree.root.group.task).mean())


def is_clear_gain(before: Floats, after: Floats) -> bool:
    """Whether the same rows' losses fell by more than two standard errors, which chance seldom does."""
    gains = before - after
    return len(gains) > 1 and bool(gains.mean() > 2 * gains.std(ddof=1) / np.sqrt(len(gains)))


def is_clearly_worse(error: float, rival: float, no_model: float) -> bool:
    """By 2% of the rival, and by enough to see on a curve that starts from the error with no model."""
    return error - rival > max(_CLEAR_SHARE * rival, _VISIBLE_SHARE * no_model)


def is_tied(best: float, errors: Sequence[float]) -> bool:
    """Whether another of the errors is as low as the best of them."""
    return sum(no_worse(error, best) for error in errors) > 1


def first_lowest(errors: Sequence[float]) -> int:
    return int(lowest(np.array(errors))[0])
