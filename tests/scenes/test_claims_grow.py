"""What `grow` says, against brute force."""

import by_hand
import numpy as np
from claims import Case, Claims, items, number, shows, tables
from tree_cases import tree_options

TIE_RULE = "go to the first feature, then the lowest threshold."


class Grown(Case):
    @property
    def node(self):
        return self.tree.branches()[0 if "root" in self.step else self.step_number - 1]

    @property
    def caption(self):
        return next(step["caption"] for step in self.facts["steps"] if step["name"] == self.step)

    def assert_wins(self, rule):
        assert (self.goes_left(rule, self.node.x) == self.node.cut.left).all()
        assert ("a tie" in self.caption) == self.node.tied

    def obstacle(self, leaf):
        if len(set(leaf.y)) == 1:
            return "is pure"
        if len(leaf.y) < max(self.options["min_samples_split"], 2 * self.least):
            return "is too small to split"
        if not by_hand.cuts(leaf.x, leaf.y, self.criterion):
            return "has rows that no cut can part"
        if not by_hand.cuts(leaf.x, leaf.y, self.criterion, self.least):
            return "has no cut with enough rows on each side"
        assert leaf.depth == self.options["max_depth"]
        return "is at the depth limit"


grow = Claims()
grow.general(
    "Growth is greedy: take the best split now, never look ahead.", "A node with no split is a leaf."
)
grow.general(f"That was a tie; ties {TIE_RULE}")  # checked in `assert_wins`


@grow("A tree starts as one node, the root, with {}.")
def _(case, rows):
    assert number(rows) == len(case.y)


@grow("It predicts their {}: {}.")
def _(case, centre, predicted):
    assert centre == {"squared_error": "mean", "absolute_error": "median"}.get(
        case.criterion, "commonest class"
    )
    assert shows(predicted, case.tree.prediction)


@grow("The classes tie, so the first is taken.")
def _(case):
    assert len(by_hand.commonest(case.y)) > 1


@grow("Try every {}, and score each by its weighted {}.")
def _(case, which, measure):
    assert ("allowed" in which, "every feature" in which) == (case.least > 1, len(case.names) > 1)
    assert measure == case.measure


@grow("Find each feature’s best question: its gain is the fall in {}.")
def _(case, measure):
    assert len(case.names) > 2 and measure == case.measure


@grow("The more a node’s rows differ in y, the higher its {}.")
def _(case, measure):
    assert measure == case.measure


@grow(
    "The winner is {}: it gains the most.",
    "The winner is {}.",
    "Here the winner is {}, and the leaf becomes an internal node.",
)
def _(case, rule):
    case.assert_wins(rule)


@grow("Search again in this one: just the {} where {}.")
def _(case, rows, condition):
    inside = case.goes_left(condition.replace(" > ", " ≤ ")) == (" ≤ " in condition)
    assert number(rows) == inside.sum() and np.array_equal(case.x[inside], case.node.x)


@grow("Among these {}, the winner is {} (a tie).", "Among these {}, the winner is {}.")
def _(case, rows, rule):
    assert number(rows) == len(case.node.y)
    case.assert_wins(rule)


@grow("In {} the counts tie, so the first in the key is taken.")
def _(case, names):
    leaves = enumerate(case.tree.leaves(), 1)
    tied = [f"R{place}" for place, leaf in leaves if len(by_hand.commonest(leaf.y)) > 1]
    assert items(names) == (tied if len(tied) < 4 else [*tied[:2], f"{len(tied) - 2} more"])


@grow("And so on, level by level: {}.")
def _(case, more):
    assert number(more) == len(case.tree.branches()) - 7


@grow(f"Ties ({{}} here) {TIE_RULE}")
def _(case, ties):
    assert number(ties) == sum(node.tied for node in case.tree.branches()[7:])


@grow("The whole tree has {} leaves, and a depth of {}.")
def _(case, leaves, depth):
    assert (number(depth), number(leaves)) == (case.tree.levels()[-1].depth, len(case.tree.leaves()))


@grow("It stopped at the depth limit.")
def _(case):
    assert {case.obstacle(leaf) for leaf in case.tree.leaves()} == {"is at the depth limit"}


@grow("It stopped because every leaf {}.")
def _(case, reasons):
    assert set(items(reasons)) == {case.obstacle(leaf) for leaf in case.tree.leaves()}


@grow("Each leaf is one region, R1 to R{}, with one prediction for all of it.")
def _(case, leaves):
    assert number(leaves) == len(case.tree.leaves())


def test_every_claim_of_grow():
    grow.hold(Grown("grow", x, y, **tree_options(random, y, [1, 2, 2, 5])) for random, x, y in tables(180))
