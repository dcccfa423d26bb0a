"""The worksheet of prune, solved from its printed text."""

import re
import statistics
from collections import Counter
from fractions import Fraction

import pandas as pd
import pytest
from printed_tree import PrintedTree, exact, is_rounded, lecturers_table, named
from sheet_support import facts, printed
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from splitviz.base.errors import InputError


def _total(targets, method):
    counts, n = Counter(targets).values(), len(targets)
    if method.startswith("Gini"):
        return n - Fraction(sum(count**2 for count in counts), n)
    if method.startswith("Error rate"):
        return Fraction(n - max(counts))
    values = list(map(exact, targets))
    if method.startswith("MAE"):
        return sum(abs(value - statistics.median(values)) for value in values)
    return n * statistics.pvariance(values)


def _solve(sheet):
    """Returns each cut's alpha, its links and the leaves that are left."""
    tree, (totalling, *weakest, listing, cheapest) = PrintedTree(sheet), sheet.exercises
    totals = {node: _total(tree.targets(node), sheet.briefing[-1]) for node in [*tree.rules, *tree.leaves()]}
    assert named(totalling.answer).keys() == totals.keys()
    assert all(is_rounded(text, totals[node]) for node, text in named(totalling.answer).items())

    def impurity(leaves):
        return sum(totals[leaf] for leaf in leaves) / len(tree.rows)

    pruned, path, trees = set(), [], [tree.leaves()]
    while "A" not in pruned:
        links = [node for node in tree.rules if not pruned & set(_down_to(tree, node))]
        under = {link: tree.leaves(link, pruned) for link in links}
        gains = {link: (impurity([link]) - impurity(own)) / (len(own) - 1) for link, own in under.items()}
        least = [link for link in links if gains[link] == min(gains.values())]
        pruned |= set(least)
        trees.append(tree.leaves("A", pruned))
        path.append((gains[least[0]], least, len(trees[-1])))
    assert [re.split(", | or ", each.answer) for each in weakest] == [links for _, links, _ in path[:2]]
    for (alpha, left), (gain, _, leaves) in zip(named(listing.answer).items(), path, strict=True):
        assert is_rounded(alpha.removeprefix("α = "), gain)
        assert int(left.split()[0]) == leaves

    price = exact(re.search(r"α = (\S+),", cheapest.prompt)[1])
    costs = sorted((impurity(leaves) + price * len(leaves), len(leaves)) for leaves in trees)
    assert costs[0][0] < costs[1][0]
    assert int(cheapest.answer) == costs[0][1]
    return path


def _down_to(tree, node):
    way = tree.way(tree.at(node)[0])
    return way[: way.index(node) + 1]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"seed": 1, "samples": 6},
        {"seed": 2, "criterion": "misclassification"},
        {"seed": 3, "criterion": "absolute_error", "samples": 14},
    ],
)
def test_a_generated_sheet_gives_the_printed_answers_with_no_tie(options):
    assert all(len(links) == 1 for _, links, _ in _solve(printed("prune", **options)))


@pytest.mark.parametrize("options", [lecturers_table("kind"), lecturers_table("price"), {"data": "tennis"}])
def test_a_lecturers_table_gives_the_printed_answers(options):
    _solve(printed("prune", **options))


def test_links_that_tie_are_pruned_together():
    frame = pd.DataFrame({"a": [1.5, 2, 3, 4, 5, 6, 7, 8], "y": [1.5, 1.5, 3.5, 3.5, 21.5, 21.5, 23.5, 23.5]})
    path = _solve(printed("prune", data=frame, x="a", y="y", task="regression"))
    assert [links for _, links, _ in path] == [["B", "C"], ["A"]]


@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error"])
def test_the_path_is_scikit_learns(criterion):
    """Where splits tie, scikit-learn may grow another tree, so several of its seeds are tried."""
    grower = DecisionTreeRegressor if criterion == "squared_error" else DecisionTreeClassifier
    weakest = set()
    for seed in range(6):
        sheet = facts("prune", seed=seed, criterion=criterion)["sheets"][0]
        answers = {each["name"]: each["answer"]["text"] for each in sheet["exercises"]}
        x, y = sheet["table"]["x"], sheet["table"]["y"]
        alphas = [alpha.removeprefix("α = ") for alpha in named(answers["path"])]
        paths = (
            grower(criterion=criterion, max_depth=3, max_leaf_nodes=5, random_state=state)
            .cost_complexity_pruning_path(x, y)
            .ccp_alphas[1:]
            for state in range(12)
        )
        assert any(len(path) == len(alphas) and all(map(is_rounded, alphas, path)) for path in paths), seed
        assert len(answers["weakest"]) == len(answers["next-weakest"]) == 1
        weakest.add(answers["weakest"])
    assert len(weakest) > 1


def test_too_little_to_prune_is_refused():
    frame = pd.DataFrame({"a": [1.5, 2, 3, 4, 5, 6], "y": list("pppqqq")})
    with pytest.raises(InputError, match="3 leaves or more"):
        facts("prune", data=frame, x="a", y="y")
    with pytest.raises(InputError, match="5 rows or more"):
        facts("prune", data=frame.iloc[1:5], x="a", y="y")
    with pytest.raises(InputError, match="Raise --max-depth"):
        facts("prune", max_depth=1)
