"""Many columns scanned at once, against the search of one column at a time."""

import numpy as np
import pytest

from splitviz.engine import Growth, criterion_named, growth
from splitviz.engine.columns import Columns, Scans
from splitviz.engine.forest import bootstrap, grow_trees
from splitviz.engine.scan import Scan, lowest
from splitviz.engine.search import Choice

CRITERIA = ["squared_error", "absolute_error", "gini", "entropy", "misclassification"]


def problem(random, name, gaps):
    """Few values and repeated columns, so that many cuts tie."""
    n = random.randint(2, 25)
    x = random.randint(random.choice([2, 5, 1000]), size=(n, 5))[:, random.randint(5, size=7)] / 1.0
    x[random.uniform(size=x.shape) < gaps] = np.nan
    y = random.randint(3, size=n)
    weights = random.uniform(0.1, 3, n) if random.randint(2) else None
    return x, 1e9 + y / 10 if name.endswith("_error") else y, weights, int(random.choice([1, 1, 2, 4]))


@pytest.mark.parametrize("name", CRITERIA)
def test_each_line_has_the_very_scores_of_its_own_scan(name):
    random, criterion = np.random.RandomState(0), criterion_named(name, 3)
    for _ in range(20):
        x, y, weights, least = problem(random, name, gaps=0.1)
        for column, scores in zip(x.T, Scans(x.T, y, weights, criterion, least).scores, strict=True):
            alone = Scan(column, y, criterion, weights=weights, min_samples_leaf=least)
            assert np.flatnonzero(np.isfinite(scores)).tolist() == (alone.n_left - 1).tolist()
            assert scores[alone.n_left - 1].tolist() == alone.scores.tolist()


@pytest.mark.parametrize("name", CRITERIA)
@pytest.mark.parametrize("cells", [40, 10_000])
def test_the_choice_is_the_first_best_of_each_columns_own_search(name, cells, monkeypatch):
    monkeypatch.setattr(growth, "_STACKED_CELLS", cells)
    random, ties = np.random.RandomState(cells), set()
    for _ in range(25):
        x, y, weights, least = problem(random, name, gaps=random.choice([0, 0.05]))
        x[:, 2] %= 4
        rules = Growth(criterion_named(name, 3), min_samples_leaf=least, texts={2: 4})
        columns = Columns(x, np.arange(len(y)), (0, 1, 2, 4, 5, 6), y, weights)

        expected = None
        if searches := [search for search in map(rules.search, columns) if len(search)]:
            first, *equals = lowest(np.array([search.best_score for search in searches]))
            winner = searches[first]
            expected = Choice(winner.question(winner.best), bool(equals) or winner.tied)
            ties.add(expected.tied)
        assert repr(rules.choose(columns)) == repr(expected)  # which also tells a numpy bool from a plain one
    assert ties == {False, True}


def test_a_forest_draws_only_features_that_vary_at_the_node_and_as_many_as_it_can():
    random, rules = np.random.RandomState(0), Growth(criterion_named("gini", 3))
    for seed in range(20):
        x, y, _, _ = problem(random, "gini", gaps=random.choice([0, 0.6]))
        [(tree, _)] = grow_trees(x, y, rules, trees=1, max_features=3, seed=seed)
        own_x = x[bootstrap(len(y), seed, 0)]
        for node, rows in tree.route(own_x):
            if node.drawn is not None:
                vary = {place for place, column in enumerate(own_x[rows].T) if len(np.unique(column)) > 1}
                assert set(node.drawn) <= vary and len(node.drawn) == min(len(vary), 3)
