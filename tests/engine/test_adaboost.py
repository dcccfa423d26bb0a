"""AdaBoost against scikit-learn, brute force and paper."""

from math import log

import by_hand
import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier

from splitviz.data.sets.builtin import BUILTINS
from splitviz.engine import Growth, criterion_named
from splitviz.engine.adaboost import adaboost


def fitted(x, y, most, **growth):
    x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=np.intp)
    classes = int(y.max()) + 1
    return adaboost(x, y, classes, Growth(criterion_named("gini", classes), max_depth=1, **growth), most)


def test_ten_points_give_the_three_stumps_worked_on_paper():
    *x, y = (column.values for column in BUILTINS["ten-points"].columns(None, None, None))
    model = fitted(x := np.column_stack(x), y, 3)
    splits = [stump.root.split for stump in model.trees]
    assert [(each.feature, each.question.threshold) for each in splits] == [(0, 8.5), (0, 4.5), (1, 8.5)]
    assert [each.error for each in model.rounds] == pytest.approx([3 / 10, 3 / 14, 3 / 22])
    assert [round(each.alpha, 4) for each in model.rounds] == [0.4236, 0.6496, 0.9229]
    assert (model.predict(x) == y).all()
    assert [each.tied for each in splits] == [True, False, False]  # x2 ≤ 8.5 would do as well at first


@pytest.mark.parametrize("classes", [2, 3, 6])
@pytest.mark.parametrize("seed", range(3))
def test_it_is_scikit_learns_with_half_its_weights(seed, classes):
    random = np.random.RandomState(seed)
    x, new = random.normal(size=(2, 200, 3)).astype(np.float32).astype(float)
    score = x[:, 0] * x[:, 1] + x[:, 2] + random.normal(0, 0.5, 200)
    y = np.argsort(np.argsort(score)) * classes // 200
    ours, theirs = fitted(x, y, 15), AdaBoostClassifier(n_estimators=15, random_state=0).fit(x, y)
    assert [each.error for each in ours.rounds] == pytest.approx(theirs.estimator_errors_)
    assert [2 * each.alpha for each in ours.rounds] == pytest.approx(theirs.estimator_weights_)
    for votes, predicted in zip(list(ours.staged_votes(x))[1:], theirs.staged_predict(x), strict=True):
        assert (votes.argmax(axis=1) == predicted).all()
    assert (ours.predict(new) == theirs.predict(new)).all()
    assert ours.importances() == pytest.approx(theirs.feature_importances_)


@pytest.mark.parametrize("classes", [2, 3])
def test_with_text_and_gaps_each_stump_is_the_best_for_its_weights(classes):
    random = np.random.RandomState(classes)
    x = np.column_stack([random.randint(4, size=60), random.randint(6, size=60)]).astype(float)
    y = (x.sum(axis=1).astype(int) + (random.rand(60) < 0.2)) % classes
    x[random.rand(60, 2) < 0.15] = np.nan
    sides = by_hand.subsets([None if np.isnan(code) else code for code in x[:, 0]])
    sides += [(x[:, 1] <= cut) | (gaps & np.isnan(x[:, 1])) for cut in range(5) for gaps in (False, True)]
    sides.append(np.isnan(x[:, 1]))

    def gini(left):
        totals = [np.bincount(y[side], weights[side]) for side in (left, ~left)]
        return sum(each.sum() - (each**2).sum() / each.sum() for each in totals)

    model, weights = fitted(x, y, 8, texts={0: 4}), np.full(60, 1 / 60)
    assert {stump.root.split.feature for stump in model.trees} == {0, 1}
    for each, theirs in zip(model.rounds, model.staged_weights(x, y), strict=False):
        assert theirs == pytest.approx(weights)
        assert gini(each.stump.apply(x) == 1) == pytest.approx(min(map(gini, sides)))
        wrong = each.stump.predict(x) != y
        error = weights[wrong].sum()
        assert (each.error, 2 * each.alpha) == pytest.approx((error, log((1 / error - 1) * (classes - 1))))
        weights = np.where(wrong, weights * (classes - 1) / error, weights / (1 - error)) / classes


def test_a_stump_with_no_mistake_is_the_whole_model():
    model = fitted(x := np.array([[1.0], [2], [3], [4]]), y := [0, 0, 1, 1], 10)
    assert [(each.error, each.alpha) for each in model.rounds] == [(0, np.inf)]
    assert model.is_perfect and model.predict(x).tolist() == y and model.importances().tolist() == [1]


@pytest.mark.parametrize(
    ("x", "y", "kept", "chance"),
    [
        ([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], 0, 1 / 2),
        ([[0]] * 3 + [[1]] * 3, [0, 1, 2] * 2, 0, 2 / 3),
        ([[0]] * 3 + [[1]] * 3, [0, 0, 1, 1, 1, 0], 1, 1 / 2),
    ],
)
def test_a_stump_no_better_than_chance_ends_it_and_has_no_vote(x, y, kept, chance):
    model = fitted(x, y, 10)
    assert len(model.rounds) == kept
    assert (model.refused.error, model.refused.alpha) == (pytest.approx(chance), 0)


def test_a_row_that_is_always_right_never_weighs_nothing():
    x, y = np.arange(5.0)[:, None], np.array([0, 1, 2, 3, 3])
    with np.errstate(all="raise"):
        model = fitted(x, y, 500)
    assert len(model.rounds) == 500 and all(0 < each.alpha < np.inf for each in model.rounds)
    assert min(weights.min() for weights in model.staged_weights(x, y)) > 0
