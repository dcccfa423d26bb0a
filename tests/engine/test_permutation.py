"""Permutation importance, against scikit-learn and against one shuffled copy at a time."""

import numpy as np
import pytest
from ensemble_support import grow_forest
from sklearn.inspection import permutation_importance
from sklearn.metrics import accuracy_score, r2_score

from splitviz.engine import Growth, criterion_named, grow, permutation
from splitviz.engine.boosting import boost
from splitviz.engine.forest import Averaged
from splitviz.engine.permutation import permute, score, shuffled_predictions, shuffles

SQUARED = Growth(criterion_named("squared_error"), max_depth=3)
SCORES = {"classification": accuracy_score, "regression": r2_score}


def table(task):
    """The last column is constant, and the first has gaps."""
    random = np.random.RandomState(0)
    x = np.column_stack([random.normal(size=(90, 3)), np.ones(90)])
    y = 2 * x[:, 0] + x[:, 1] * x[:, 2] + random.normal(size=90)
    x[::7, 0] = np.nan
    return x, np.digitize(y, [-1, 1]) if task == "classification" else y


def fitted(kind, task, x, y):
    classes = 3 if task == "classification" else 0
    growth = Growth(criterion_named("gini", 3), max_depth=3) if classes else SQUARED
    if kind == "boosted":
        return boost(x, y, classes, SQUARED, 3, 0.5)
    if kind == "forest":
        return Averaged([member.tree for member in grow_forest(x, y, growth, 4, 2, 0)])
    return grow(x, y, growth)


class Estimator:
    def __init__(self, model, task):
        self.model, self.task = model, task

    def fit(self, x, y):
        raise AssertionError("Nothing is fitted again.")

    def score(self, x, y):
        return SCORES[self.task](y, self.model.predict(x))


@pytest.mark.parametrize("task", SCORES)
@pytest.mark.parametrize(("kind", "seed"), [("tree", 0), ("forest", 7), ("boosted", 2**32 - 1)])
def test_every_drop_is_scikit_learns_for_the_same_seed(kind, seed, task):
    x, y = table(task)
    model, held, truth = fitted(kind, task, x[:60], y[:60]), x[60:].copy(), y[60:]
    ours = permute(model, held, truth, task, [(0,), (1,), (2,), (3,)], shuffles(30, 4, seed))
    np.testing.assert_array_equal(held, x[60:])
    theirs = permutation_importance(Estimator(model, task), held, truth, n_repeats=4, random_state=seed)
    np.testing.assert_allclose(ours.drops, theirs.importances, atol=1e-12)
    np.testing.assert_allclose(ours.means, theirs.importances_mean, atol=1e-12)
    np.testing.assert_allclose(ours.stds, theirs.importances_std, atol=1e-12)
    assert ours.baseline == pytest.approx(Estimator(model, task).score(held, truth))
    assert ours.means[0] > 0 and not ours.drops[3].any()


@pytest.mark.parametrize("copies_at_once", [0, 4, 100])
def test_batches_predict_as_one_copy_at_a_time_would_and_columns_move_together(copies_at_once, monkeypatch):
    x, y = table("regression")
    monkeypatch.setattr(permutation, "_BATCH_CELLS", copies_at_once * x.size)
    model, orders, shuffled = fitted("forest", "regression", x, y), shuffles(90, 3, 1), [(1,), (0, 2), (2,)]
    expected = [
        model.predict(np.array([[x[order[i] if j in moved else i, j] for j in range(4)] for i in range(90)]))
        for moved in shuffled
        for order in orders
    ]
    np.testing.assert_array_equal(list(shuffled_predictions(model, x, shuffled, orders)), expected)


@pytest.mark.parametrize(
    ("predicted", "y"),
    [([2, 2], [2, 2]), ([2, 3], [2, 2]), ([0.2] * 3, [0.1] * 3), ([1e9, 1e9 + 3], [1e9 + 1, 1e9 + 2])],
)
def test_r_squared_of_a_constant_or_far_off_target(predicted, y):
    expected = r2_score(y, predicted) if np.ptp(y) else float(predicted == y)
    assert score(np.array(predicted, float), np.array(y, float), "regression") == pytest.approx(expected)
