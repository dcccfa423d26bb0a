"""XGBoost's tree, against the library's exact method and against brute force."""

import json
from itertools import combinations

import numpy as np
import pytest
import xgboost

from splitviz.engine.boosting_loss import SquaredLoss, TwoClassLoss
from splitviz.engine.gain_growth import GainGrowth, pruned
from splitviz.engine.second_order import derivatives


def growth_of(x, y, reg_lambda=1.0, has_classes=False, texts=()):
    loss = TwoClassLoss() if has_classes else SquaredLoss()
    slopes = derivatives(loss, y, np.tile(loss.start(y), (len(y), 1)))
    return GainGrowth(np.asarray(x, dtype=float).reshape(len(y), -1), slopes, reg_lambda, texts)


def library_tree(x, y, has_classes, **settings):
    """Its one tree as nested dicts, and each row's weight."""
    settings |= {
        "tree_method": "exact",
        "min_child_weight": 0,
        "eta": 1,
        "nthread": 1,
        "base_score": y.mean(),
    }
    settings["objective"] = "binary:logistic" if has_classes else "reg:squarederror"
    table = xgboost.DMatrix(x, y, nthread=1)
    booster = xgboost.train(settings, table, 1)
    start = np.log(y.mean() / (1 - y.mean())) if has_classes else y.mean()
    dump = booster.get_dump(with_stats=True, dump_format="json")[0]
    return json.loads(dump), booster.predict(table, output_margin=True) - start


def library_gains(node):
    if "leaf" in node:
        return []
    return [node["gain"], *(gain for child in node["children"] for gain in library_gains(child))]


def test_six_points_on_paper():
    tree = growth_of(np.arange(1, 7), np.array([1.0, 2, 6, 8, 7, 3])).grow(2)
    assert [node.split.question.threshold for node in tree.branches] == [2.5, 5.5]
    assert [node.split.gain for node in tree.branches] == pytest.approx([19.2, 7.9875])
    assert [leaf.group.value for leaf in tree.leaves] == pytest.approx([-2, 1.875, -0.75])
    assert [leaf.group.value for leaf in pruned(tree, 10).leaves] == pytest.approx([-2, 1.2])
    assert [len(pruned(tree, gamma).leaves) for gamma in (7.9875, 7.9876, 19.2, 19.21)] == [3, 2, 2, 1]


@pytest.mark.parametrize("gap_share", [0, 0.25])
@pytest.mark.parametrize("has_classes", [False, True])
def test_trees_are_the_librarys_even_in_ties(has_classes, gap_share):
    for seed in range(40):
        random = np.random.RandomState(seed)
        x = random.randint(random.choice([4, 200]), size=(random.choice([12, 40, 150]), 3)) / 4
        y = x[:, 0] / x.max() + (x[:, 1] > x[:, 2]) + random.normal(0, 0.5, len(x))
        y = (y > np.quantile(y, 0.6)).astype(int) if has_classes else y
        x[random.rand(*x.shape) < gap_share] = np.nan
        reg_lambda, gamma, depth = random.choice([0.5, 1, 7]), random.choice([0, 0.7, 2.3]), 1 + seed % 4
        ours = pruned(growth_of(x, y, reg_lambda, has_classes).grow(depth), gamma)
        theirs, weights = library_tree(x, y, has_classes, reg_lambda=reg_lambda, gamma=gamma, max_depth=depth)
        assert ours.predict(x) == pytest.approx(weights, abs=1e-5), seed
        gains = sorted(node.split.gain for node in ours.branches)
        assert gains == pytest.approx(sorted(library_gains(theirs)), abs=1e-4), seed
        if ours.root.split and np.isfinite((question := ours.root.split.question).threshold):
            assert (f"f{question.feature}", question.threshold) == (
                theirs["split"],
                theirs["split_condition"],
            )
            assert question.gaps_left == (theirs["missing"] == theirs["yes"])


def test_with_no_lambda_a_weight_is_the_mean_residual():
    random = np.random.RandomState(0)
    x, y = random.randint(50, size=(60, 2)) / 2, random.normal(size=60)
    _, weights = library_tree(x, y, False, reg_lambda=0, max_depth=3)
    tree = growth_of(x, y, 0).grow(3)
    assert tree.predict(x) == pytest.approx(weights, abs=1e-5)
    for node, rows in tree.route(x):
        assert node.group.value == pytest.approx(y[rows].mean() - y.mean())


def test_a_weak_cut_stays_while_a_strong_one_hangs_under_it():
    x, y = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]] * 3), np.array([0, 8, 9, 0.0] * 3)
    tree = growth_of(x, y).grow(2)
    assert tree.root.split.gain < 5
    assert len(pruned(tree, 5).leaves) == 4 == 1 + len(library_gains(library_tree(x, y, False, gamma=5)[0]))


@pytest.mark.parametrize("reg_lambda", [0, 1, 20])
def test_sorting_a_text_by_g_over_h_finds_its_best_subset(reg_lambda):
    for seed in range(15):
        random = np.random.RandomState(seed)
        codes, y = random.randint(6, size=30), random.normal(size=30)
        x = np.where((codes == 5) & (seed % 2 == 1), np.nan, codes)
        g = y.mean() - y

        def score(rows, g=g):
            return g[rows].sum() ** 2 / (rows.sum() + reg_lambda)

        subsets = (np.isin(codes, each) for size in range(1, 6) for each in combinations(range(6), size))
        best = max(score(left) + score(~left) for left in subsets if 0 < left.sum() < 30)
        split = growth_of(x, y, reg_lambda, texts=[0]).grow(1).root.split
        left = split.question.goes_left(x)
        assert (split.gain, score(left) + score(~left)) == pytest.approx((best, best))


def test_each_cuts_sums_are_those_of_the_rows_that_its_question_parts():
    random = np.random.RandomState(1)
    x, y = (
        np.where(random.rand(50, 2) < 0.2, np.nan, random.randint(7, size=(50, 2))),
        random.randint(2, size=50),
    )
    growth = growth_of(x, y, has_classes=True, texts=[1])
    for scan in growth.scans(np.arange(50)):
        assert len(scan) == 7
        for cut in range(len(scan)):
            for sums, rows in zip(scan.sides(cut), scan.question(cut).part(x, np.arange(50)), strict=True):
                p = y.mean()
                assert (sums.g, sums.h) == pytest.approx(((p - y[rows]).sum(), len(rows) * p * (1 - p)))


@pytest.mark.parametrize(
    ("column", "bins", "thresholds"),
    [
        ([1, 2, 3, 4, 5, 6], 3, [2.5, 4.5]),
        ([1, 2, 3, 4, 5, 6], 9, [1.5, 2.5, 3.5, 4.5, 5.5]),
        (np.arange(100) ** 2, 4, [600.5, 2450.5, 5550.5]),
        ([0] * 20 + [1, 2, 3, 4], 4, [0.5]),
        ([1, 2, 3, 4, np.nan, np.nan], 2, [2.5, np.inf]),
    ],
)
def test_bins_hold_as_many_rows_each_as_ties_allow(column, bins, thresholds):
    (scan,) = growth_of(column, np.arange(len(column)) + 0.0).scans(np.arange(len(column)))
    assert [scan.question(cut).threshold for cut in scan.between_bins(bins)] == thresholds


def test_a_gain_that_is_only_rounding_splits_nothing_and_a_tiny_real_one_does():
    x = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
    assert not growth_of(x, np.array([0.1, 0.7, 0.7, 0.1]), 0).grow(2).root.split
    assert growth_of(x, 1e-9 * np.array([1, 1, 3, 3])).grow(1).root.split.feature == 0
