"""Best-first growth, pruning at one alpha and balanced classes, against scikit-learn."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from ensemble_support import allowed_in, grow_forest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils.class_weight import compute_sample_weight

from splitviz.engine import Growth, Rows, criterion_named, grow
from splitviz.engine.forest import bootstrap
from splitviz.engine.growth import best_first_order
from splitviz.engine.pruning import pruned, pruning_path, selectable

GINI = criterion_named("gini", 3)


def problem(seed, criterion, gaps=False):
    random = np.random.RandomState(seed)
    x = (random.normal(size=(random.randint(80, 160), 3)) * 1024).round() / 4  # exact in float32
    y = np.sin(x[:, 0] / 200) + x[:, 2] / 256 + random.normal(0, 0.5, len(x))
    x[random.uniform(size=x.shape) < 0.1 * gaps] = np.nan
    return x, y if criterion.endswith("_error") else np.digitize(y, np.quantile(y, [0.6, 0.85]))


def partition(leaf_ids):
    return {tuple(np.flatnonzero(leaf_ids == leaf)) for leaf in np.unique(leaf_ids)}


def shape(tree):
    return [(node.depth, node.group, node.split and node.split.question) for node in tree.below(tree.root)]


@pytest.mark.parametrize("gaps", [False, True])
@pytest.mark.parametrize("criterion", ["squared_error", "absolute_error", "gini", "entropy"])
def test_each_option_and_each_combination_gives_scikit_learns_tree(criterion, gaps):
    is_numeric = criterion.endswith("_error")
    for has_leaves, has_alpha, balanced in product([0, 1], [0, 1], [False] if is_numeric else [False, True]):
        compared = 0
        for seed in range(12):
            x, y = problem(seed, criterion, gaps)
            limits = {
                "max_leaf_nodes": 2 + seed % 7 if has_leaves else None,
                "ccp_alpha": [0.011, 0.023, 0.047][seed % 3] * has_alpha,
                "max_depth": [3, 4, 2, 3][seed % 4],
                "min_samples_leaf": [1, 7][seed % 2],
            }
            growth = Growth(criterion_named(criterion, 3), **limits, balanced=balanced)
            unpruned = grow(x, y, replace(growth, ccp_alpha=0.0))
            if any(node.split.tied for node in unpruned.branches):
                continue  # scikit-learn breaks a tie at random
            theirs = DecisionTreeRegressor() if is_numeric else DecisionTreeClassifier()
            theirs.set_params(criterion=criterion, random_state=0, **limits)
            if balanced:
                theirs.set_params(class_weight="balanced")
            fitted = theirs.fit(x, y).tree_
            if (fitted.impurity[fitted.children_left > 0] < 1e-12).any():
                continue  # under weights its rounding can hide that a node is pure, and then it splits it
            tree, compared = grow(x, y, growth), compared + 1
            assert partition(tree.apply(x)) == partition(theirs.apply(x))
            assert tree.importances() == pytest.approx(theirs.feature_importances_, abs=1e-9)
            if is_numeric:
                assert tree.predict(x) == pytest.approx(theirs.predict(x))
            else:
                assert tree.predict_shares(x) == pytest.approx(theirs.predict_proba(x))
            if compared == 4:
                break
        assert compared >= 2


@pytest.mark.parametrize("seed", range(3))
def test_each_alpha_of_the_path_gives_its_tree(seed):
    x, y = problem(seed, "gini")
    growth = Growth(GINI, max_depth=5)
    whole = grow(x, y, growth)
    path = pruning_path(whole)
    for place in selectable(path):
        if place == 0 or path[place].alpha:
            tree = grow(x, y, replace(growth, ccp_alpha=path[place].alpha))
            assert shape(tree) == shape(pruned(whole, path[: place + 1]))
            could_split = {tuple(rows) for node, rows in whole.route(x) if node.split}
            for node, rows in tree.route(x):
                assert node.pruned == (not node.split and tuple(rows) in could_split)


@pytest.mark.parametrize("limits", [{"max_leaf_nodes": 9}, {"ccp_alpha": 0.01}])
@pytest.mark.parametrize("seed", range(3))
def test_ids_still_run_level_by_level_from_left_to_right(seed, limits):
    tree = grow(*problem(seed, "gini"), Growth(GINI, **limits))
    by_level = sorted(tree.below(tree.root), key=lambda node: node.depth)
    assert [node.id for node in by_level] == list(tree.nodes) == list(range(len(by_level)))
    assert all(child.parent == node.id for node in by_level for child in tree.children(node))


@pytest.mark.parametrize("seed", range(3))
def test_the_first_branches_in_best_first_order_are_the_tree_of_that_size_even_in_ties(seed):
    random = np.random.RandomState(seed)
    x, y = random.randint(4, size=(30, 3)).astype(float), random.randint(3, size=30)
    whole = grow(x, y, Growth(GINI))
    order = [node.id for node in best_first_order(whole)]
    assert sorted(order) == [node.id for node in whole.branches]
    for splits in range(1, len(order) + 2):
        top = whole.keeping(lambda node, made=order[:splits]: node.id in made)
        assert shape(grow(x, y, Growth(GINI, max_leaf_nodes=splits + 1))) == shape(top)
    assert best_first_order(whole.to_depth(0)) == []


@pytest.mark.parametrize("tally", [(164, 139), (7, 3, 11), (1, 0, 48), (700_001, 333)])
def test_a_balanced_root_ties_exactly_and_keeps_its_rows(tally):
    y = np.repeat(range(len(tally)), tally)[::-1]
    growth = Growth(criterion_named("gini", len(tally)), max_depth=0, balanced=True)
    root = grow(np.zeros((len(y), 1)), y, growth).root.group
    assert (root.classes_tie, root.prediction, root.tally, root.n) == (True, 0, tally, len(y))
    assert len(set(root.counts) - {0}) == 1 and root.size == pytest.approx(len(y))


def test_a_search_under_weights_has_each_sides_rows_and_weights():
    x, y = problem(0, "gini", gaps=True)
    growth = Growth(GINI, balanced=True)
    weights = compute_sample_weight("balanced", y)
    for cut in growth.search(Rows(0, x[:, 0], y, growth.weights(y))):
        left = cut.question.goes_left(x[:, 0])
        for side, rows in zip(cut.sides, (left, ~left), strict=True):
            assert side.tally == tuple(np.bincount(y[rows], minlength=3))
            assert np.allclose(side.counts, np.bincount(y[rows], weights[rows], minlength=3))


def test_a_forest_draws_rows_by_their_weights_and_each_node_keeps_its_own_draw():
    x, y = problem(1, "gini")
    weights, growth = compute_sample_weight("balanced", y), Growth(GINI, max_leaf_nodes=8, balanced=True)
    for index, member in enumerate(grow_forest(x, y, growth, 4, 1, seed=0)):
        rows = bootstrap(len(y), 0, index, weights)
        assert member.tree.root.group.counts == tuple(np.bincount(y[rows]))
        assert len(member.tree.leaves) == 8
        assert all(allowed_in(member)[node.id] == (node.split.feature,) for node in member.tree.branches)
