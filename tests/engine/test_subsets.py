"""Splits on text, against every subset tried by brute force."""

import by_hand
import numpy as np
import pytest

from splitviz.engine import Growth, Rows, criterion_named, grow
from splitviz.engine.lineup import Lineup
from splitviz.engine.questions import EachValue
from splitviz.engine.scan import Scan
from splitviz.engine.subsets import Method

TARGETS = [
    ("squared_error", 0),
    ("absolute_error", 0),
    ("gini", 2),
    ("entropy", 2),
    ("misclassification", 2),
    ("gini", 4),
    ("entropy", 3),
]


def problem(seed, classes, values=None, gaps=None):
    """Codes with gaps, the target as the engine holds it, and both again as `by_hand` does."""
    random = np.random.RandomState(seed)
    n, values = random.randint(8, 60) + 4 * (values or 0), values or random.randint(2, 7)
    x = random.randint(values, size=n).astype(float)
    if seed % 2 if gaps is None else gaps:
        x[random.uniform(size=n) < 0.2] = np.nan
    y = random.normal(size=values + 1)[np.nan_to_num(x, nan=values).astype(int)] + random.normal(size=n)
    y = np.argsort(np.argsort(y)) * classes // n if classes else y.round(1)
    return x, y, values, [None if np.isnan(code) else code for code in x], y.astype(str) if classes else y


def growth_of(name, classes, values, **more):
    return Growth(criterion_named(name, classes), texts={0: values}, **more)


@pytest.mark.parametrize("one_hot", [False, True])
@pytest.mark.parametrize(("name", "classes"), TARGETS)
def test_the_best_subset_is_the_best_of_all(name, classes, one_hot):
    for seed in range(40):
        x, y, values, texts, labels = problem(seed, classes)
        least = [1, 1, 5][seed % 3]
        search = growth_of(name, classes, values, min_samples_leaf=least, one_hot=one_hot).search(
            Rows(0, x, y)
        )
        scores = [by_hand.score(labels, left, name) for left in by_hand.subsets(texts, least, one_hot)]
        assert bool(search) == bool(scores)
        if not scores:
            continue
        assert search.best_score == pytest.approx(min(scores), abs=1e-12)
        for cut, score in zip(search, search.scores, strict=True):
            left = cut.question.goes_left(x)
            assert score == pytest.approx(by_hand.score(labels, left, name), abs=1e-12)
            assert [side.n for side in cut.sides] == [left.sum(), (~left).sum()]
        if search.method is not Method.SORTED:
            assert len(search) == len(scores)
            assert search.tied == (np.isclose(scores, min(scores), rtol=1e-11, atol=0).sum() > 1)


@pytest.mark.parametrize(("name", "classes"), TARGETS)
def test_a_weight_is_as_many_copies_of_the_row(name, classes):
    for seed in range(15):
        x, y, values, _, _ = problem(seed, classes)
        copies, growth = np.random.RandomState(seed).randint(1, 5, len(y)), growth_of(name, classes, values)
        repeated = growth.search(Rows(0, np.repeat(x, copies), np.repeat(y, copies)))
        assert growth.search(Rows(0, x, y, copies * 0.37)).best_score == pytest.approx(repeated.best_score)


@pytest.mark.parametrize(("name", "classes"), TARGETS)
def test_a_sweep_along_the_lineup_finds_the_best_subset(name, classes):
    for seed in range(20):
        x, y, _, _, _ = problem(seed, classes, values=[None, 15][seed % 2], gaps=False)
        codes, x = np.unique(x, return_inverse=True)
        growth = growth_of(name, classes, len(codes))
        search = growth.search(Rows(0, x.astype(float), y))
        lineup = Lineup.of(search)
        scan = Scan(lineup.places(x), y, growth.criterion)
        assert scan.best_score == pytest.approx(search.best_score)
        for candidate in scan:
            question = lineup.question(candidate)
            assert question.goes_left(x).sum() == candidate.left.n
            assert lineup.threshold(question) == candidate.threshold


@pytest.mark.parametrize(("name", "classes"), [("absolute_error", 0), ("gini", 3)])
def test_twelve_values_are_tried_in_full_and_thirteen_by_the_heuristic(name, classes):
    x, y, _, _, _ = problem(1, classes, values=12, gaps=True)
    growth = growth_of(name, classes, 12)
    assert len(growth.search(Rows(0, x, y))) == 2**12 - 1 and not growth.guessed_features

    x, y, _, _, labels = problem(1, classes, values=13, gaps=False)
    growth = growth_of(name, classes, 13)
    members = [labels[x == code] for code in range(13)]
    keys = [[np.median(rows) for rows in members]] if not classes else []
    keys += [[np.mean(rows == str(label)) for rows in members] for label in range(classes)]
    prefixes = [np.argsort(key, kind="stable")[:count] for key in keys for count in range(1, 13)]
    best = min(by_hand.score(labels, np.isin(x, prefix), name) for prefix in prefixes)
    assert growth.search(Rows(0, x, y)).best_score == pytest.approx(best) and growth.guessed_features == [0]


@pytest.mark.parametrize("seed", range(10))
def test_a_value_or_a_gap_that_a_node_never_saw_joins_its_larger_side(seed):
    x, y, values, _, _ = problem(seed, 0, gaps=False)
    tree = grow(x[:, None], y, growth_of("squared_error", 0, values + 1))
    for node in tree.branches:
        sizes = [child.group.n for child in tree.children(node)]
        assert (
            sizes[node.split.question.answer(values)]
            == sizes[node.split.question.answer(np.nan)]
            == max(sizes)
        )


@pytest.mark.parametrize("name", ["squared_error", "absolute_error"])
def test_pure_subsets_score_exactly_nothing_at_any_size(name):
    x, y = np.arange(30.0) % 5, np.array([100.1, 1e9 + 0.3, 100.1, 100.1, 1e9 + 0.3] * 6)
    tree = grow(x[:, None], y, growth_of(name, 0, 5))
    assert (tree.root.split.question.codes, len(tree.leaves)) == ((1, 4), 2)
    assert growth_of(name, 0, 5).search(Rows(0, x, y)).best_score == 0


def test_a_branch_for_each_value():
    values = np.array([2, 0, 1, np.nan])
    assert EachValue(0, (0, 2), has_gap_branch=True, fallback=1).answers(values).tolist() == [1, 0, 1, 2]
    assert EachValue(0, (0, 2), has_gap_branch=False, fallback=0).answers(values).tolist() == [1, 0, 0, 0]
