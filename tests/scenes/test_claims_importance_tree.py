"""What `importance` says of one tree, against brute force."""

from functools import cached_property

import numpy as np
from by_hand import below, same
from claims import Case, items, number, says, shows, tables
from importance_claims import shared_claims
from sklearn.tree import DecisionTreeRegressor
from tree_cases import tree_options

import splitviz


class Credited(Case):
    target = "y"

    @cached_property
    def removed(self):
        totals = [(node.total, sum(child.total for child in node.children)) for node in self.tree.branches()]
        return [0 if same(before, after) else before - after for before, after in totals]

    @cached_property
    def asked(self):
        return [self.names[node.cut.feature] for node in self.tree.branches()]

    @property
    def split_in_hand(self):
        return self.asked[self.step_number - 1], self.removed[self.step_number - 1]

    @cached_property
    def totals(self):
        splits = list(zip(self.removed, self.asked, strict=True))
        return {name: sum(amount for amount, asked in splits if asked == name) for name in self.names}

    @property
    def importances(self):
        return {name: total / sum(self.removed) for name, total in self.totals.items()}

    def uses_of(self, name):
        return self.asked.count(name)


importance = shared_claims()
importance.general(
    "None has any credit yet.",
    "That goes to its bar.",
    "Scaled to sum to 1, these are the importances.",
    "Importance is not a count of uses: it adds up what a feature’s splits remove.",
)


@importance("A tree will predict y from {}.")
def _(case, features):
    assert number(features) == len(case.names)


@importance("The first split, on {}, lowers rows × {} by {}.")
def _(case, name, measure, amount):
    assert (name, measure) == (case.asked[0], case.measure) and shows(amount, case.removed[0])


@importance("The next, on {}, removes {} more.")
def _(case, name, amount):
    assert name == case.asked[1] and shows(amount, case.removed[1])


@importance("So on for all {} splits: each adds what it removes to its feature’s bar.")
def _(case, splits):
    assert number(splits) == len(case.removed)


@importance("Ties ({} here) go to the first feature, then the lowest threshold.")
def _(case, ties):
    assert number(ties) == sum(node.tied for node in case.tree.branches())


@importance("The largest is {}: {}.", "Tied for the lead are {}: {}.")
def _(case, names, share):
    top = max(case.importances.values())
    assert items(names) == [name for name in case.names if same(case.importances[name], top)]
    assert shows(share, top)


@importance(
    "No split removed any impurity, so every importance is 0.",
    "Here not one split improved the fit, so there is no credit to share out.",
    "In that case, we give every feature an importance of zero.",
)
def _(case):
    assert not any(case.removed)


@importance("Importance is not a count of uses: {} has {} and {} has {}, yet {} matters more.")
def _(case, more, more_uses, less, less_uses, again):
    assert number(more_uses) == case.asked.count(more) <= case.asked.count(less) == number(less_uses)
    assert again == more and below(case.importances[less], case.importances[more])


@importance("Before the split, multiply the number of rows by their impurity: {} times {}.")
def _(case, rows, impurity):
    assert number(rows) == len(case.y) and says(impurity, case.parent)


def test_every_claim_of_importance():
    seeded = [
        Credited("importance", x, y, **tree_options(random, y, (1, 2, 4))) for random, x, y in tables(160)
    ]
    # Each feature removes the same: y is their sum, on a full grid.
    grid = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    even = Credited("importance", grid, grid.sum(axis=1) + 0.5, max_depth=2, min_samples_leaf=1)
    importance.hold([*seeded, even])


def test_importance_counts_the_pairs_that_it_puts_in_the_true_order():
    verdicts = set()
    for seed, (samples, noise, columns) in enumerate(
        [(300, 0, [1, 5, 9]), (300, 0, range(10)), (100, 500, range(10))]
    ):
        clip = splitviz.clip(
            "importance", samples=samples, noise=noise, seed=seed, x=[f"x{j}" for j in columns]
        )
        dataset = clip.film.scene.dataset
        theirs = DecisionTreeRegressor(max_depth=10, min_samples_leaf=10).fit(dataset.x, dataset.y)
        shares = theirs.feature_importances_
        in_order = [shares[high] > shares[low] for high in range(len(shares)) for low in range(high)]
        step = clip.explain()["steps"][-2]
        caption, pairs = step["caption"], len(in_order)
        assert f"Out of {pairs} pairs of features, importance puts {sum(in_order)} in" in step["narration"]
        verdict = (
            "exactly right" if all(in_order) else "broadly" if np.mean(in_order) >= 0.7 else "poor guide"
        )
        assert verdict in caption
        assert all(in_order) or f"{sum(in_order)} of {len(in_order)} pairs" in caption
        verdicts.add(verdict)
    assert len(verdicts) == 3
