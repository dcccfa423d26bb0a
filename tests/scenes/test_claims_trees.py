"""What `grow`, `surface` and `predict` say, against brute force."""

from functools import cached_property

import by_hand
import numpy as np
import pytest
from by_hand import same
from claims import Case, Claims, any_criterion, items, number, pick, shows, shows_fall, tables

TIE_RULE = "go to the first feature, then the lowest threshold."


def tree_options(random, y, depths):
    return {
        "criterion": any_criterion(random, y),
        "max_depth": pick(random, *depths),
        "min_samples_leaf": pick(random, 1, 1, 1, 3),
        "min_samples_split": pick(random, 2, 2, 7),
    }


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


surface = Claims()
surface.general(
    "The same points twice: y is colour on the map, and height in 3-D.",
    "One cut makes two plateaus, each at the height its own points predict.",
    "Each is one region of the map, and one leaf of the tree.",
    "A tree predicts flat steps, never a slope.",
)


@surface("With no split, the tree predicts {} everywhere: one flat plateau.")
def _(case, predicted):
    assert shows(predicted, case.tree.prediction)


@surface("The classes tie, so the first is taken.")
def _(case):
    assert len(by_hand.commonest(case.y)) > 1


@surface("Depth {}: {} plateaus.", "On to depth {}: {} plateaus.")
def _(case, depth, plateaus):
    assert number(plateaus) == len(case.tree.leaves(int(depth))) > len(case.tree.leaves(int(depth) - 1))


def left_over(case):
    return sum(leaf.total for leaf in case.tree.leaves()) / len(case.y)


@surface("With {} plateaus, training {} fell from {} to {}.")
def _(case, plateaus, measure, before, after):
    assert (number(plateaus), measure) == (len(case.tree.leaves()), case.measure)
    assert shows_fall(before, case.parent, after, left_over(case))


@surface("With {} plateaus, training {} stayed at {}.")
def _(case, plateaus, measure, after):
    assert (number(plateaus), measure) == (len(case.tree.leaves()), case.measure)
    assert same(case.parent, left_over(case)) and shows(after, case.parent)


def test_every_claim_of_surface():
    surface.hold(
        Case("surface", x, y, **tree_options(random, y, [1, 3, 9]))
        for random, x, y in tables(120, widths=[2])
    )


class Followed(Case):
    @cached_property
    def row(self):
        return np.array(list(self.facts["point"].values()))

    @cached_property
    def way(self):
        return self.tree.way(self.row)


predict = Claims()
predict.general(
    "This tree has learnt to predict y.",
    "Take one point, and pretend we do not know its y.",
    "Here is a new point, whose y we do not know.",
    "It starts at the root.",
    "Now send every point down the tree.",
    "Each ends in exactly one leaf.",
)


@predict("It has {} leaves.")
def _(case, leaves):
    assert number(leaves) == len(case.tree.leaves())


@predict("Is {} ≤ {}? It is {}, so {}.")
def _(case, name, threshold, value, answer):
    node = case.way[case.step_number - 1]
    own = case.row[node.cut.feature]
    assert (case.goes_left(f"{name} ≤ {threshold}", node.x) == node.cut.left).all()
    assert shows(value, own) and number(value) == pytest.approx(own, rel=0.01)
    assert (answer == "yes") == (own <= node.cut.threshold) == (number(value) <= number(threshold))


@predict("Its region narrows.")
def _(case):
    assert len(case.names) <= 2


@predict("The questions go on until it reaches a leaf.")
def _(case):
    assert len(case.way) > 6


@predict("It lands in a leaf where {} are {}, so that is the prediction.")
def _(case, share, label):
    leaf = case.way[-1]
    assert label == leaf.prediction and shows(share, np.mean(leaf.y == label))


@predict("The classes tie, so the first is taken.")
def _(case):
    assert len(by_hand.commonest(case.way[-1].y)) > 1


@predict("It lands in a leaf, and gets that leaf’s {}: {}.")
def _(case, centre, predicted):
    assert (centre == "median") == (case.criterion == "absolute_error")
    assert shows(predicted, case.way[-1].prediction)


@predict("The truth: {}.")
def _(case, truth):
    candidates = [y for y in case.y[(case.x == case.row).all(axis=1)] if shows(truth, y)]
    assert candidates
    if truth == case.facts["steps"][0]["placeholders"]["prediction"] and not case.has_classes:
        assert any(same(y, case.way[-1].prediction) for y in candidates)


def test_every_claim_of_predict():
    def point(random, x):
        values = ",".join(f"{name}={random.normal():.3f}" for name in "abc"[: x.shape[1]])
        return pick(random, None, None, values)

    predict.hold(
        Followed("predict", x, y, point=point(random, x), **tree_options(random, y, [1, 2, 9]))
        for random, x, y in tables(180)
    )


@pytest.mark.parametrize("scene", ["1d", "gini", "grow", "predict", "importance", "prune", "forest"])
def test_nothing_to_split_is_said_only_when_true_and_for_the_right_reason(scene):
    reasons = set()
    for random, x, y in tables(70, widths=[1], lengths=[1, 2, 3, 5]):
        x = x * pick(random, 0, 1, 1)
        options = {"min_samples_leaf": pick(random, 1, 2)} | ({"folds": 2} if scene == "prune" else {})
        case = Case(scene, x, y, **options, **({"trees": 2} if scene == "forest" else {}))
        step = case.facts["steps"][0]
        assert step["caption"].startswith("There is nothing to split") == (case.tree.cut is None)
        if case.tree.cut is None:
            holds = {
                "there is only one point": len(y) == 1,
                "every point has the same y": len(set(y)) == 1,
                "every point has the same a": len(set(x[:, 0])) == 1,
                "no cut leaves 2 rows on each side (--min-samples-leaf)": case.least == 2,
            }
            reasons.add(reason := step["placeholders"]["reason"])
            assert holds[reason] and shows(step["placeholders"]["prediction"], case.tree.prediction)
            assert ("classes tie" in step["caption"]) == (case.has_classes and len(by_hand.commonest(y)) > 1)
    assert len(reasons) == 4
