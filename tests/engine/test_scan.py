"""The scan against brute force, exact fractions and scikit-learn."""

import dataclasses
import math
import statistics
from collections import Counter
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from splitviz import scan_splits
from splitviz.engine import Scan, criterion_named
from splitviz.engine.scan import highest


def shares(y):
    return [count / len(y) for count in Counter(y).values()]


TEXTBOOK = {
    "squared_error": statistics.pvariance,
    "absolute_error": lambda y: statistics.fmean(abs(value - statistics.median(y)) for value in y),
    "gini": lambda y: sum(p * (1 - p) for p in shares(y)),
    "entropy": lambda y: -sum(p * math.log2(p) for p in shares(y)),
    "misclassification": lambda y: 1 - max(shares(y)),
}


def table(seed, criterion):
    random = np.random.RandomState(seed)
    n = random.randint(2, 40)
    x = random.normal(size=n).round(random.choice([0, 1, 6]))
    return x, (x + random.normal(size=n)).round(2) if criterion.endswith("_error") else random.randint(
        3, size=n
    )


@pytest.mark.parametrize("criterion", TEXTBOOK)
@pytest.mark.parametrize("seed", range(12))
def test_every_record_equals_brute_force(criterion, seed):
    x, y = table(seed, criterion)
    values, impurity, lowest = sorted(set(x)), TEXTBOOK[criterion], math.inf
    records = list(scan_splits(x, y, criterion))
    assert [record.threshold for record in records] == [(a + b) / 2 for a, b in pairwise(values)]
    for record in records:
        sides = y[x <= record.threshold].tolist(), y[x > record.threshold].tolist()
        for group, side in zip((record.left, record.right), sides, strict=True):
            assert (group.n, group.impurity) == (len(side), pytest.approx(impurity(side), abs=1e-12))
            expected = {"squared_error": statistics.fmean, "absolute_error": statistics.median}.get(criterion)
            assert group.value == pytest.approx(
                expected(side) if expected else [side.count(k) for k in sorted(set(y))]
            )
        score = sum(len(side) * impurity(side) for side in sides) / len(y)
        if score < lowest - 1e-12:
            lowest, leader = score, record.threshold
        assert (record.score, record.best_score) == pytest.approx((score, lowest), abs=1e-12)
        assert record.best_threshold == leader


@pytest.mark.parametrize("criterion", ["squared_error", "absolute_error", "gini", "entropy"])
@pytest.mark.parametrize("seed", range(6))
def test_the_winner_scores_as_scikit_learns_stump(criterion, seed):
    random = np.random.RandomState(seed)
    x = random.normal(size=200).astype(np.float32)
    y = np.sin(2 * x) + random.normal(0, 0.4, 200)
    kind = DecisionTreeRegressor if criterion.endswith("_error") else DecisionTreeClassifier
    y = y if criterion.endswith("_error") else np.digitize(y, [-0.5, 0.5])
    stump = kind(criterion=criterion, max_depth=1).fit(x[:, None], y).tree_
    *_, last = scan_splits(x, y, criterion)
    assert last.best_score == pytest.approx(stump.impurity[1:] @ stump.n_node_samples[1:] / 200)
    assert last.best_threshold == pytest.approx(stump.threshold[0])


@pytest.mark.parametrize("offsets", [(1e9, 1e9), (0, 1e9), (-1e12, 1e12)])
def test_small_differences_on_a_large_target_stay_exact(offsets):
    x = np.arange(30.0)
    y = np.repeat(offsets, 15) + np.random.RandomState(0).normal(0, 0.01, 30)
    for record in scan_splits(x, y):
        for group, side in ((record.left, y[x <= record.threshold]), (record.right, y[x > record.threshold])):
            assert group.impurity == pytest.approx(
                float(statistics.pvariance(map(Fraction, side))), rel=1e-12
            )


def test_small_differences_on_a_large_feature_are_all_tried():
    x = 1e9 + np.arange(10) * 1e-3
    records = list(scan_splits(x, [0.0] * 4 + [1.0] * 6))
    assert [record.left.n for record in records] == list(range(1, 10))
    assert x[3] < records[-1].best_threshold < x[4]


def test_a_threshold_between_neighbouring_floats_parts_them():
    low = np.nextafter(1.0, 2)
    (record,) = scan_splits([low, np.nextafter(low, 2)], [0.0, 1.0])
    assert record.threshold == low


def test_a_constant_target_has_no_impurity_at_all():
    assert {record.score for record in scan_splits(np.arange(20), [100.1] * 20)} == {0.0}


def test_rounding_noise_does_not_break_a_tie():
    for seed in range(50):
        half = np.random.RandomState(seed).normal(size=9)
        scan = Scan(np.arange(18.0), np.concatenate([half, half[::-1]]), criterion_named("squared_error"))
        assert scan.tied
        assert scan.thresholds[scan.best] < 8.5


def test_the_grid_and_the_unweighted_sum_on_paper():
    records = list(scan_splits([0, 1, 2, 3, 4], [0, 2, 4, 10, 10], thresholds="grid", score="sum"))
    assert [record.threshold for record in records] == [1, 2, 3]
    assert [(record.left.n, record.right.n) for record in records] == [(2, 3), (3, 2), (4, 1)]
    assert [record.score for record in records] == pytest.approx([1 + 8, 8 / 3 + 0, 14 + 0])
    assert [r.threshold for r in scan_splits([0, 1, 4], [0, 1, 2], thresholds="grid", grid_points=3)] == [2]


def test_records_cannot_be_changed():
    record = next(scan_splits([0, 1], ["a", "b"], "gini"))
    assert record.left.value == (1, 0)
    with pytest.raises(dataclasses.FrozenInstanceError):
        record.score = 0


@pytest.mark.parametrize(
    ("x", "y", "options"),
    [
        ([], [], {}),
        ([1, 2], [1], {}),
        ([1, np.nan], [1, 2], {}),
        ([1, 2], [1, 2], {"score": "mean"}),
        ([1, 2], [1, 2], {"criterion": "mse"}),
    ],
)
def test_bad_arguments_are_refused(x, y, options):
    with pytest.raises(ValueError, match=r"must|weighted|Unknown"):
        list(scan_splits(x, y, **options))


def test_amounts_that_differ_only_by_rounding_tie_for_the_highest():
    assert highest(np.array([0.3, 0.299999, 0.1 + 0.2, 0])) == [0, 2]
    assert highest(np.zeros(2)) == [0, 1]
