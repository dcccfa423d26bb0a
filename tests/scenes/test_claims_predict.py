"""What `predict` says of one tree, against brute force."""

from functools import cached_property

import by_hand
import numpy as np
import pytest
from by_hand import same
from claims import Case, Claims, number, pick, shows, tables
from tree_cases import tree_options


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
