"""Pruning, forests and boosting against scikit-learn."""

import numpy as np
import pytest
from ensemble_support import allowed_in, grow_forest, staged_loss
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from sklearn.metrics import log_loss, mean_squared_error
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from splitviz.engine import Growth, Rows, criterion_named, grow
from splitviz.engine.boosting import boost
from splitviz.engine.forest import Averaged, bootstrap
from splitviz.engine.pruning import cross_validate, pruned, pruning_path, typical_alphas
from splitviz.engine.validation import deal, losses, make_folds

SQUARED = criterion_named("squared_error")


def wave(seed, n=120, width=1):
    random = np.random.RandomState(seed)
    x = random.uniform(0, 6, (n, width)).astype(np.float32).astype(np.float64)
    return x, np.sin(x).sum(axis=1) + random.normal(0, 0.4, n)


@pytest.mark.parametrize("seed", range(8))
def test_the_pruning_path_equals_scikit_learns(seed):
    x, y = wave(seed)
    tree = grow(x, y, Growth(SQUARED, 6))
    path, theirs = pruning_path(tree), DecisionTreeRegressor(max_depth=6).cost_complexity_pruning_path(x, y)
    assert [step.alpha for step in path] == pytest.approx(theirs.ccp_alphas, abs=1e-12)
    assert [step.impurity for step in path] == pytest.approx(theirs.impurities, abs=1e-12)
    for place, alpha in enumerate(typical_alphas(path)[:-1]):
        refitted = DecisionTreeRegressor(max_depth=6, ccp_alpha=alpha).fit(x, y)
        assert path[place].leaves == refitted.get_n_leaves()
        assert pruned(tree, path[: place + 1]).predict(x) == pytest.approx(refitted.predict(x))


def test_the_pruning_path_for_classes_has_scikit_learns_alphas():
    x, y = wave(1)
    y = (y > 0).astype(np.intp)
    path = pruning_path(grow(x, y, Growth(criterion_named("gini", 2), 4)))
    theirs = DecisionTreeClassifier(max_depth=4).cost_complexity_pruning_path(x, y)
    assert [step.alpha for step in path] == pytest.approx(theirs.ccp_alphas, abs=1e-12)
    assert [step.impurity for step in path] == pytest.approx(theirs.impurities, abs=1e-12)


def test_cross_validation_equals_refitting_without_each_fold():
    (x, y), alphas = wave(2, n=103), np.array([0.0, 0.003, 0.02, 0.2, 9.0])
    folds = make_folds(y, "regression", 5, seed=4)
    assert sorted(np.concatenate(folds)) == list(range(103))
    expected = np.zeros(5)
    for held in folds:
        kept = np.delete(np.arange(103), held)
        for place, alpha in enumerate(alphas):
            model = DecisionTreeRegressor(max_depth=4, ccp_alpha=alpha).fit(x[kept], y[kept])
            expected[place] += ((model.predict(x[held]) - y[held]) ** 2).sum() / 103
    assert cross_validate(x, y, Growth(SQUARED, 4), alphas, 5, seed=4).errors == pytest.approx(expected)


def test_each_fold_has_its_share_of_each_class():
    y = np.repeat([0, 1, 2], [50, 25, 10])
    assert {tuple(np.bincount(y[fold])) for fold in make_folds(y, "classification", 5, seed=0)} == {
        (10, 5, 2)
    }


@pytest.mark.parametrize("classes", [0, 3])
def test_bagged_trees_and_their_out_of_bag_error_equal_scikit_learn_on_the_same_draws(classes):
    x, y = wave(3, n=300, width=1 if classes else 3)
    y = np.digitize(y, [-0.5, 0.5]) if classes else y
    kind, growth = (
        (DecisionTreeClassifier, Growth(criterion_named("gini", 3), 2, 12))
        if classes
        else (DecisionTreeRegressor, Growth(SQUARED, 3, 12))
    )
    votes = [[] for _ in y]
    for index, member in enumerate(grow_forest(x, y, growth, 8, x.shape[1], seed=5)):
        rows = bootstrap(len(y), 5, index)
        theirs = kind(max_depth=growth.max_depth, min_samples_leaf=12).fit(x[rows], y[rows])
        assert member.tree.predict(x) == pytest.approx(theirs.predict(x))
        left_out = sorted(set(range(len(y))) - set(rows))
        for row, vote in zip(
            left_out, (theirs.predict_proba if classes else theirs.predict)(x[left_out]), strict=True
        ):
            votes[row].append(vote)
        averages = [(np.mean(own, axis=0), truth) for own, truth in zip(votes, y, strict=True) if own]
        errors = [mean.argmax() != truth if classes else (mean - truth) ** 2 for mean, truth in averages]
        assert member.oob_error == pytest.approx(np.mean(errors))


def test_features_are_drawn_anew_at_each_split_and_a_constant_one_takes_no_place():
    x, y = wave(4, width=5)
    x[:, 0] = 1
    (member,) = grow_forest(x, y, Growth(SQUARED, 4), 1, 2, seed=0)
    assert len(set(allowed_in(member).values())) > 2
    for node in member.tree.branches:
        assert node.split.feature in allowed_in(member)[node.id]
        assert len(allowed_in(member)[node.id]) == 2
        assert 0 not in allowed_in(member)[node.id]


@pytest.mark.parametrize("rate", [0.1, 0.7])
def test_boosted_stages_equal_scikit_learns(rate):
    (x, y), (fresh, _) = wave(5), wave(6)
    theirs = GradientBoostingRegressor(n_estimators=25, max_depth=2, learning_rate=rate).fit(x, y)
    ours = boost(x, y, 0, Growth(SQUARED, 2), 25, rate)
    for scores, expected in zip(
        list(ours.staged_scores(fresh))[1:], theirs.staged_predict(fresh), strict=True
    ):
        assert scores[:, 0] == pytest.approx(expected)
    assert staged_loss(ours, x, y)[1:] == pytest.approx(
        [mean_squared_error(y, p) for p in theirs.staged_predict(x)]
    )


@pytest.mark.parametrize("edges", [[0.3], [-0.5, 0.4]])
def test_boosted_classes_equal_scikit_learns(edges):
    x, y = wave(7, n=200)
    y = np.digitize(y, edges)
    theirs = GradientBoostingClassifier(
        n_estimators=12, max_depth=2, learning_rate=0.3, min_samples_leaf=10
    ).fit(x, y)
    ours = boost(x, y, len(edges) + 1, Growth(SQUARED, 2, 10), 12, 0.3)
    for scores, expected in zip(list(ours.staged_scores(x))[1:], theirs.staged_predict_proba(x), strict=True):
        assert ours.loss.predictions(scores) == pytest.approx(expected)
        assert ours.loss.mean(y, scores) == pytest.approx(log_loss(y, expected))


@pytest.mark.parametrize("classes", [2, 3])
def test_no_round_raises_the_training_loss_and_until_one_would_it_equals_scikit_learn(classes):
    overshot = 0
    for seed in range(20):
        random = np.random.RandomState(seed)
        x = random.normal(size=(400, 2)).astype(np.float32).astype(np.float64)
        y = np.maximum(classes - 1 - random.permutation(400) // 4, 0)  # four rows of each rare class
        ours = boost(x, y, classes, Growth(SQUARED, 2), 15, 1.0)
        theirs = GradientBoostingClassifier(n_estimators=1, max_depth=2, learning_rate=1, random_state=0).fit(
            x, y
        )
        their_scores = theirs.decision_function(x).reshape(400, -1)
        loss = staged_loss(ours, x, y)
        assert (np.diff(loss) <= 1e-14).all() and loss[-1] < loss[0]
        if ours.stages[0].share == 1:
            assert loss[1] == pytest.approx(ours.loss.mean(y, their_scores))
        else:
            assert ours.loss.mean(y, their_scores) > loss[0]
        overshot += any(stage.share < 1 for stage in ours.stages)
    assert overshot >= 3


def test_a_forests_importances_are_those_of_scikit_learns_trees_on_the_same_draws():
    x, y = wave(8, n=200, width=3)
    members = list(grow_forest(x, y, Growth(SQUARED, 3, 12), 6, 3, seed=1))
    theirs = [
        DecisionTreeRegressor(max_depth=3, min_samples_leaf=12).fit(x[rows], y[rows]).feature_importances_
        for rows in (bootstrap(200, 1, index) for index in range(6))
    ]
    assert Averaged([member.tree for member in members]).importances() == pytest.approx(
        np.mean(theirs, axis=0)
    )


@pytest.mark.parametrize("kind", [np.int64, np.uint8])
def test_whole_numbers_are_regressed_when_the_task_says_so(kind):
    x, y = wave(9, n=60)
    whole = np.round(10 * y + 40).astype(kind)
    assert losses(np.array([1.0, 5.0]), np.array([4, 5], dtype=kind), "regression").tolist() == [9, 0]
    assert losses(np.array([1.0, 5.0]), np.array([4.0, 5.0]), "classification").tolist() == [1, 0]
    for criterion in (SQUARED, criterion_named("absolute_error")):
        growth, alphas = Growth(criterion, 3), np.array([0.0, 1.0, 9.0])
        as_whole, as_floats = (
            cross_validate(x, each, growth, alphas, 4, 0).errors for each in (whole, whole + 0.0)
        )
        assert as_whole.tolist() == as_floats.tolist() and as_whole.min() > 1
    as_whole, as_floats = (
        next(grow_forest(x, each, Growth(SQUARED, 3), 1, 1, 0)) for each in (whole, whole + 0.0)
    )
    assert as_whole.oob_error == as_floats.oob_error > 1


@pytest.mark.parametrize("name", ["gini", "entropy", "misclassification"])
def test_a_class_criterion_must_be_told_of_every_class(name):
    with pytest.raises(ValueError, match="needs n_classes"):
        criterion_named(name)
    for y in ([0, 1, 2], [0, -1, 1], [0, 0.5, 1]):
        with pytest.raises(ValueError, match="class numbers"):
            Growth(criterion_named(name, 2)).search(Rows(0, np.arange(3.0), np.array(y)))


@pytest.mark.parametrize(
    ("n", "share", "sizes"),
    [
        (200, 0.25, [100, 50, 50]),
        (100, 0.1, [80, 10, 10]),
        (100, 0.9, [7, 3, 90]),
        (100, 0, [100, 0, 0]),
        (10, 0.01, [8, 1, 1]),
        (4, 0.9, [2, 1, 1]),
        (3, 0.25, [3, 0, 0]),
    ],
)
def test_each_row_is_dealt_to_one_part(n, share, sizes):
    parts = deal(n, share, seed=3)
    assert list(parts.sizes.values()) == sizes
    assert sorted([*parts.train, *parts.validation, *parts.test]) == list(range(n))
