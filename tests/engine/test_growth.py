"""Whole trees against scikit-learn, node by node."""

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from splitviz.engine import Growth, criterion_named, grow


def problem(seed, criterion):
    random = np.random.RandomState(seed)
    n, width = random.randint(30, 120), random.randint(1, 5)
    x = (random.normal(size=(n, width)) * random.choice([4, 1024])).round() / 4  # exact in float32
    y = np.sin(x[:, 0] / x[:, 0].std()) + x[:, -1] / x[:, -1].std() + random.normal(0, 0.5, n)
    limits = {
        "max_depth": int(random.randint(1, 7)),
        "min_samples_leaf": int(random.choice([1, 3, 8])),
        "min_samples_split": int(random.choice([2, 12])),
    }
    if criterion.endswith("_error"):
        return x, y, limits, DecisionTreeRegressor
    return x, np.digitize(y, np.quantile(y, [0.3, 0.7])), limits, DecisionTreeClassifier


@pytest.mark.parametrize("criterion", ["squared_error", "absolute_error", "gini", "entropy"])
@pytest.mark.parametrize("seed", range(10))
def test_every_node_does_as_well_as_scikit_learn_on_its_rows(criterion, seed):
    x, y, limits, kind = problem(seed, criterion)
    tree = grow(x, y, Growth(criterion_named(criterion, 3), **limits))
    for node, rows in tree.route(x):
        stump = kind(criterion=criterion, **limits | {"max_depth": 1}).fit(x[rows], y[rows]).tree_
        assert (node.group.n, node.group.impurity) == (len(rows), pytest.approx(stump.impurity[0], abs=1e-9))
        present = [share for share in node.group.shares if share] or [node.group.value]
        assert present == pytest.approx(stump.value[0, 0])
        assert bool(node.split) == (stump.node_count > 1 and node.depth < limits["max_depth"])
        if node.split:
            ours = sum(child.total_impurity for child in tree.children(node))
            assert ours == pytest.approx(stump.impurity[1:] @ stump.n_node_samples[1:], abs=1e-8)
            if not node.split.tied:
                assert (node.split.feature, node.split.question.threshold) == (
                    stump.feature[0],
                    stump.threshold[0],
                )


@pytest.mark.parametrize("criterion", ["squared_error", "gini", "entropy"])
def test_predictions_paths_and_importances_equal_scikit_learns_where_nothing_tied(criterion):
    compared = 0
    for seed in range(30):
        x, y, limits, kind = problem(seed, criterion)
        tree = grow(x, y, Growth(criterion_named(criterion, 3), **limits))
        if any(node.split.tied for node in tree.branches):
            continue
        compared += 1
        theirs, fresh = kind(criterion=criterion, **limits).fit(x, y), x[::-1] + 0.3
        assert tree.predict(fresh) == pytest.approx(theirs.predict(fresh))
        assert tree.importances() == pytest.approx(theirs.feature_importances_, abs=1e-9)
        assert [len(tree.path(row)) for row in fresh] == theirs.decision_path(fresh).sum(axis=1).A1.tolist()
        if kind is DecisionTreeClassifier:
            assert tree.predict_shares(fresh) == pytest.approx(theirs.predict_proba(fresh))
    assert compared >= 8


def test_ties_go_to_the_first_feature_then_the_lowest_threshold():
    column = np.arange(6.0)
    y = np.array([0.1, 0.7, 0.3, 0.3, 0.7, 0.1])
    split = grow(
        np.column_stack([-column, column]), y, Growth(criterion_named("squared_error"), 1)
    ).root.split
    assert (split.feature, split.question.threshold, split.tied) == (0, -4.5, True)


def test_xor_grows_through_a_split_that_gains_nothing():
    x, y = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])
    tree = grow(x, y, Growth(criterion_named("gini", 2)))
    assert tree.predict(x).tolist() == [0, 1, 1, 0]
    assert tree.importances().tolist() == [0, 1]


def test_right_where_scikit_learns_variance_is_not():
    growth, x = Growth(criterion_named("squared_error")), np.arange(20.0)[:, None]
    assert len(grow(x, np.full(20, 100.1), growth).nodes) == 1
    assert grow(x[:2], np.array([1e9, 1e9 + 1]), growth).predict(x[:2]).tolist() == [1e9, 1e9 + 1]


def test_misclassification_on_paper():
    x, y = np.arange(8.0)[:, None], np.array([0, 0, 0, 1, 0, 1, 1, 1])
    tree = grow(x, y, Growth(criterion_named("misclassification", 2), 1))
    assert (tree.root.split.question.threshold, tree.root.split.tied, tree.impurity) == (2.5, True, 1 / 8)


def test_a_tied_leaf_predicts_the_first_class():
    tree = grow(np.zeros((4, 1)), np.array([2, 1, 2, 1]), Growth(criterion_named("gini", 3)))
    assert tree.predict(np.zeros((1, 1))).tolist() == [1]


@pytest.mark.parametrize("seed", range(5))
def test_ids_run_level_by_level_from_left_to_right(seed):
    x, y, _, _ = problem(seed, "gini")
    tree = grow(x, y, Growth(criterion_named("gini", 3)))
    by_level = sorted(tree.below(tree.root), key=lambda node: node.depth)
    assert [node.id for node in by_level] == list(tree.nodes) == list(range(len(by_level)))
    assert all(child.parent == node.id for node in by_level for child in tree.children(node))
