"""Trees on rows with gaps and weights, against scikit-learn, node by node."""

import by_hand
import numpy as np
import pytest
from ensemble_support import allowed_in, grow_forest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from splitviz.engine import Growth, Rows, criterion_named, grow
from splitviz.engine.medians import running_median


def problem(seed, criterion, gaps, weighted):
    random = np.random.RandomState(seed)
    n, width = random.randint(30, 100), random.randint(1, 4)
    x = (random.normal(size=(n, width)) * random.choice([4, 256])).round() / 4  # exact in float32
    is_gap = random.uniform(size=x.shape) < random.choice([0.05, 0.3]) * gaps
    y = x[:, 0] / x[:, 0].std() + random.normal(0, 2) * is_gap[:, 0] + random.normal(0, 0.5, n)
    x[is_gap] = np.nan
    weights = random.exponential(size=n) * (random.uniform(size=n) > 0.1) if weighted else None
    limits = {"max_depth": int(random.randint(1, 5)), "min_samples_leaf": int(random.choice([1, 1, 6]))}
    if criterion.endswith("_error"):
        return x, y, weights, limits, DecisionTreeRegressor
    return x, np.digitize(y, np.quantile(y, [0.3, 0.7])), weights, limits, DecisionTreeClassifier


@pytest.mark.parametrize(("gaps", "weighted"), [(True, False), (False, True), (True, True)])
@pytest.mark.parametrize("criterion", ["squared_error", "absolute_error", "gini", "entropy"])
def test_every_node_splits_as_scikit_learn_does_on_its_rows(criterion, gaps, weighted):
    kinds = set()
    for seed in range(25):
        x, y, weights, limits, kind = problem(seed, criterion, gaps, weighted)
        tree = grow(x, y, Growth(criterion_named(criterion, 3), **limits), weights=weights)
        weights = np.ones(len(y)) if weights is None else weights
        x, y, weights = x[weights > 0], y[weights > 0], weights[weights > 0]
        for node, rows in tree.route(x):
            model = kind(criterion=criterion, **limits | {"max_depth": 1}).fit(
                x[rows], y[rows], weights[rows]
            )
            stump, group = model.tree_, node.group
            assert (group.n, group.size) == (len(rows), pytest.approx(weights[rows].sum()))
            assert group.impurity == pytest.approx(stump.impurity[0], abs=1e-9)
            assert ([share for share in group.shares if share] or [group.value]) == pytest.approx(
                stump.value[0, 0]
            )
            assert bool(node.split) == (stump.node_count > 1 and node.depth < limits["max_depth"])
            if not node.split:
                continue
            ours = sum(child.total_impurity for child in tree.children(node))
            assert ours == pytest.approx(stump.impurity[1:] @ stump.weighted_n_node_samples[1:], abs=1e-8)
            if not node.split.tied:
                question = node.split.question
                theirs = stump.feature[0], stump.threshold[0], stump.missing_go_to_left[0]
                assert (question.feature, question.threshold, question.gaps_left) == theirs
                if np.isnan(x[rows, question.feature]).any():
                    kinds.add("alone" if np.isinf(question.threshold) else question.gaps_left)
    assert kinds == ({True, False, "alone"} if gaps else set())


@pytest.mark.parametrize("seed", range(10))
def test_every_cut_with_gaps_is_scored_and_described_rightly(seed):
    x, y, _, _, _ = problem(seed, "squared_error", gaps=True, weighted=False)
    x[0, 0] = np.nan
    search = Growth(criterion_named("squared_error")).search(Rows(0, x[:, 0], y))
    assert len(search) == 2 * (len(np.unique(x[~np.isnan(x[:, 0]), 0])) - 1) + 1
    for cut in search:
        left = cut.question.goes_left(x[:, 0])
        assert cut.score == pytest.approx(by_hand.score(y, left, "squared_error"))
        assert [side.value for side in cut.sides] == pytest.approx([y[left].mean(), y[~left].mean()])


@pytest.mark.parametrize("seed", range(20))
def test_a_weighted_median_is_that_of_as_many_copies(seed):
    random = np.random.RandomState(seed)
    y, copies = random.randint(12, size=25).astype(float), random.randint(1, 6, 25)
    running = running_median(y, copies.astype(float))
    for count in range(1, 26):
        repeated = np.repeat(y[:count], copies[:count])
        assert running.median[count - 1] == np.median(repeated)
        assert running.distance[count - 1] == np.abs(repeated - np.median(repeated)).sum()


def test_a_forest_draws_a_column_whose_only_news_is_its_gaps_but_not_one_of_gaps_alone():
    x = np.column_stack([np.full(40, np.nan), np.tile([1, np.nan], 20), np.zeros(40)])
    members = list(grow_forest(x, np.tile([0, 1], 20), Growth(criterion_named("gini", 2)), 5, 1, seed=0))
    assert [allowed_in(member)[0] for member in members] == [(1,)] * 5 and members[-1].oob_error == 0
