"""What `grow` says, against brute force."""

from itertools import chain

import by_hand
import numpy as np
import pandas as pd
import pytest
from claims import Case, Claims, items, number, says, says_fall, shows, tables
from sklearn.ensemble import GradientBoostingRegressor
from speakable import assert_speakable
from tree_cases import Replayed, tree_options

import splitviz

TIE_RULE = "go to the first feature, then the lowest threshold."


class Grown(Case):
    @property
    def node(self):
        return self.tree.branches()[0 if "root" in self.step else self.step_number - 1]

    @property
    def caption(self):
        return next(step["caption"] for step in self.facts["steps"] if step["name"] == self.step)

    def rows_at(self, node):
        return sum(node in self.tree.way(row) for row in self.x)

    def assert_asks(self, rule):
        assert (self.goes_left(rule, self.node.x) == self.node.cut.left).all()

    def assert_wins(self, rule):
        self.assert_asks(rule)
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


class Regrown(Replayed, Grown):
    pass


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
    assert len(by_hand.commonest(case.tree.y)) > 1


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


# A fitted tree's captions.
@grow("There the model predicts {}.")
def _(case, predicted):
    assert shows(predicted, case.tree.prediction)


grow.general("Its two answers are leaves, for now.")


@grow(
    "The model’s first question is {}.",
    "A leaf that asks a question of its own becomes an internal node: {}.",
    "Next: {}.",
)
def _(case, rule):
    case.assert_asks(rule)


# The narration.
grow.general(
    "How does a decision tree grow out of a table of data?",
    "Each dot is one example, and we want to predict y from its other values, called features.",
    "To do better it needs a cut: a yes or no question about one feature, which makes two groups.",
    "This tree is already fitted, so we replay its yes or no questions one at a time.",
    "Each feature tries its possible cuts, so we need a way to say which is best.",
    "Watch the cut’s value, called the threshold, sweep along as a curve traces the score.",
    "A lower score is better, so where would you cut?",
    "We call this choice greedy, because it never checks whether a worse cut would pay off later.",
    "A node that asks no question is called a leaf, but it need not stay one.",
    "We run the very same search again, as if this group were the whole table.",
    "Which cut wins this time?",
    "It is a leaf no longer: a node that asks a question is called an internal node.",
    "Repeating one search inside each new group is called recursive splitting.",
    "The rest of the tree grows in just the same way, so let us speed up.",
    "When do you think all this splitting should stop?",
    "A branch stops growing when there is nothing left to separate, or at a limit that we set.",
    "Limits matter, because tiny leaves tend to learn the noise in the data.",
    "Back on the plot, every leaf owns a region, fenced in by the cuts on its way from the root.",
    "Remember the recipe: find the best cut, split the node, and repeat on each side until you must stop.",
    "Remember, a tree is built one question at a time, and each turns one leaf into two.",
)


@grow("A tree is made of boxes called nodes, and at first all {} sit in one, the root.")
def _(case, rows):
    assert number(rows) == len(case.y)


@grow("With no question asked yet, they all get the same prediction: their {}, {}.")
def _(case, centre, predicted):
    assert says(predicted, {"mean": np.mean, "median": np.median}[centre](case.y))
    assert says(predicted, case.tree.prediction)


@grow("With no question asked yet, they all get the commonest class, {}.")
def _(case, predicted):
    assert predicted == by_hand.commonest(case.y)[0] == case.tree.prediction


@grow("With no question asked yet, they all get the same prediction, {}.")
def _(case, predicted):
    assert says(predicted, case.tree.prediction)


@grow(
    "We judge a group by its {}: square each member’s distance from the group’s mean, and take the average.",
    "We judge a group by its {}: its members’ average distance from their median.",
    "We judge how mixed a group is by its {}: "
    "square each class’s share, add them up, and take that from one.",
    "We judge how mixed a group is by its {}: "
    "multiply each class’s share by its base two logarithm, add up, and drop the minus sign.",
    "We judge how mixed a group is by its {}: the share outside its leading class.",
    "To score a cut, multiply each side’s {} by its share of the whole, and add the two.",
    "A feature’s bar shows its best gain: the {} before the cut, minus that score.",
)
def _(case, measure):
    assert measure == case.spoken_measure


@grow("The {} was {}, and the winning cut lowers it to {}.")
def _(case, measure, before, after):
    assert measure == case.spoken_measure and says_fall(before, case.parent, after, case.tree.cut.score)


@grow("Even the winning cut leaves the {} at {}.")
def _(case, measure, score):
    assert measure == case.spoken_measure and says(score, case.parent)
    assert by_hand.same(case.parent, case.tree.cut.score)


@grow(
    "The root asks whether {}, with yes going left and no going right.",
    "The best cut for this group asks whether {}.",
    "It splits on whether {}.",
    "Here the tree asks whether {}.",
)
def _(case, rule):
    case.assert_asks(rule)


@grow("That sends {} to the left and {} to the right, and each side gets its own prediction.")
def _(case, *sides):
    assert list(map(number, sides)) == list(map(case.rows_at, case.tree.children))


@grow("Take the outlined leaf, where {}, and forget everything but its {}.")
def _(case, condition, rows):
    inside = case.goes_left(condition.replace("above", "at most")) == ("at most" in condition)
    assert number(rows) == inside.sum() and np.array_equal(case.x[inside], case.node.x)


@grow("Notice that a different feature won, because each node chooses for its own group alone.")
def _(case):
    assert case.node.cut.feature != case.tree.cut.feature


@grow("Notice that {} is chosen again: a tree may ask about a feature as often as it likes.")
def _(case, name):
    assert case.names.index(name) == case.node.cut.feature == case.tree.cut.feature


@grow(
    "Another leaf gets a search of its own, using only its {}.",
    "Next comes a leaf with {}.",
    "We move on to a leaf that holds {}.",
)
def _(case, rows):
    assert number(rows) == case.rows_at(case.node)


@grow("That makes {}, and every split turns one leaf into two.")
def _(case, more):
    assert number(more) == len(case.tree.branches()) - 7


@grow("Here we limited the depth to {}: the most questions on any way from the root to a leaf.")
def _(case, depth):
    assert number(depth) == case.options["max_depth"] == case.tree.levels()[-1].depth


@grow("The depth here is {}: that is the most questions on any way from the root to a leaf.")
def _(case, depth):
    assert number(depth) == case.tree.levels()[-1].depth


@grow("Every example has ended in exactly one of the {} leaves, and gets that leaf’s prediction.")
def _(case, leaves):
    assert number(leaves) == len(case.tree.leaves())


@grow("Anything new that falls in region R1, for example, reaches the leftmost leaf and gets {}.")
def _(case, predicted):
    assert says(predicted, case.tree.leaves()[0].prediction)


def test_every_claim_of_grow():
    grown = (Grown("grow", x, y, **tree_options(random, y, [1, 2, 2, 5])) for random, x, y in tables(180))
    replayed = (Regrown("grow", x, y, depth=3) for _, x, y in tables(6, lengths=[40]))
    grow.hold(chain(grown, replayed))


@pytest.mark.parametrize("scene", ["grow", "surface"])
def test_a_boosters_tree_is_said_to_learn_from_residuals(scene):
    x = pd.DataFrame(np.random.RandomState(0).normal(size=(30, 2)), columns=["a", "b"])
    model = GradientBoostingRegressor(n_estimators=2, max_depth=1).fit(x, x.a)
    clip = splitviz.clip(scene, model=model, data=x.assign(y=x.a), y="y", tree=1)
    assert_speakable(clip)
    spoken = " ".join(step["narration"] for step in clip.explain()["steps"])
    assert "learns from residuals" in spoken and "their mean" not in spoken and "the mean of" not in spoken
