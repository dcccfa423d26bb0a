"""What `predict` says of one tree, against brute force."""

from functools import cached_property
from itertools import chain

import by_hand
import numpy as np
import pandas as pd
import pytest
from by_hand import same
from claims import Case, Claims, number, pick, says, shows, tables
from speakable import assert_speakable
from tree_cases import Replayed, tree_options

import splitviz


class Followed(Case):
    @cached_property
    def row(self):
        return np.array(list(self.facts["point"].values()))

    @cached_property
    def way(self):
        return self.tree.way(self.row)

    @property
    def answered(self):
        """How many questions this step's narration has answered, when it asks the next."""
        return {"row": 0, "more-questions": 6}.get(self.step) if self.step[-1].isalpha() else self.step_number

    @property
    def truths(self):
        return self.y[(self.x == self.row).all(axis=1)]


class Refollowed(Replayed, Followed):
    pass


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
    candidates = [y for y in case.truths if shows(truth, y)]
    assert candidates
    if truth == case.facts["steps"][0]["placeholders"]["prediction"] and not case.has_classes:
        assert any(same(y, case.way[-1].prediction) for y in candidates)


@predict("It lands in a leaf where the model predicts {}, with a chance of {}.")
def _(case, label, share):
    leaf = case.way[-1]
    assert label == leaf.prediction and shows(share, np.mean(leaf.y == label))


@predict("It lands in a leaf where the model predicts {}.")
def _(case, predicted):
    assert shows(predicted, case.way[-1].prediction)


# The narration.
predict.general(
    "Once a tree has been grown, how do we use it to make a prediction?",
    "A tree is a chain of yes or no questions, and it begins at the top box, called the root.",
    "The ends of the branches are called leaves, and each holds a prediction of y.",
    "Let us follow one point, marked by the square.",
    "We want to predict its value of y, using only the features on its card.",
    "Check the card: does it go left for yes, or right for no?",
    "It follows that branch, and everything down the other one is ruled out.",
    "Among the dots, only those that gave the same answer stay bright.",
    "Notice that the first answer decided which question came second.",
    "Anything else that gives the same answers gets exactly the same prediction.",
    "Now watch all the others make the same kind of journey, each by its own answers.",
    "The further a dot’s value is from its leaf’s prediction, the larger its error.",
    "Remember, to predict, start at the root, follow the answers down, and report what the leaf says.",
)


@predict("Each question is about one feature: something that we know, such as {}.")
def _(case, name):
    assert name == case.names[case.tree.cut.feature]


@predict(
    "The plot shows the same tree another way, with one region for each leaf.",
    "On the plot, only the outlined part is still possible.",
)
def _(case):
    assert len(case.names) <= 2


@predict(
    "The root asks whether {}.",
    "The next box asks whether {}, so which way now?",
    "Next, the tree asks whether {}.",
)
def _(case, rule):
    node = case.way[case.answered]
    assert (case.goes_left(rule, node.x) == node.cut.left).all()


@predict("Here {} is {}, so the answer is {}.")
def _(case, name, value, answer):
    cut = case.way[case.answered - 1].cut
    assert name == case.names[cut.feature] and says(value, case.row[cut.feature])
    assert answer == ("yes" if case.row[cut.feature] <= cut.threshold else "no")


@predict("That branch ends in a leaf, so there is nothing more to ask.")
def _(case):
    assert case.way[case.answered].cut is None


@predict("One answer at a time, it reaches a leaf after {} questions in all.")
def _(case, questions):
    assert number(questions) == len(case.way) - 1


@predict("To predict, the tree relies on its training data, which put {} in this same leaf.")
def _(case, rows):
    assert number(rows) == len(case.way[-1].y)


@predict("Average their values of y, and that mean, {}, is our prediction.")
def _(case, predicted):
    assert case.criterion == "squared_error" and says(predicted, np.mean(case.way[-1].y))


@predict("Put their values of y in order, and the middle, {}, is our prediction.")
def _(case, predicted):
    assert case.criterion == "absolute_error" and says(predicted, np.median(case.way[-1].y))


@predict("Of those, {} has {} and no class has more, so it is our prediction.")
def _(case, label, count):
    leaf = case.way[-1]
    assert label == leaf.prediction and number(count) == (leaf.y == label).sum()


@predict("Divide {} by {}, and you get the tree’s chance for that class, {}.")
def _(case, count, total, share):
    leaf = case.way[-1]
    assert (number(count), number(total)) == ((leaf.y == leaf.prediction).sum(), len(leaf.y))
    assert says(share, number(count) / number(total))


@predict("This leaf’s prediction, {}, was fixed when the model was fitted.")
def _(case, predicted):
    assert says(predicted, case.way[-1].prediction)


@predict("The model gives that class a chance of {}.")
def _(case, share):
    assert says(share, np.mean(case.way[-1].y == case.way[-1].prediction))


@predict("The true value is {}, and any difference between the two is the model’s error.")
def _(case, truth):
    assert any(says(truth, y) for y in case.truths)


@predict("The true class is {}, so this time the model is {}.")
def _(case, truth, verdict):
    assert truth in case.truths and verdict == ("right" if truth == case.way[-1].prediction else "wrong")


@predict("A whole heap is treated alike, so this tree can make at most {} different predictions.")
def _(case, leaves):
    assert number(leaves) == len(case.tree.leaves())


@predict(
    "A dot whose class differs from its leaf’s prediction is a mistake, and that happens for {} of the {}."
)
def _(case, wrong, rows):
    assert (number(wrong), number(rows)) == ((case.tree.predict(case.x) != case.y).sum(), len(case.y))


@predict("But the tree learnt from this very data, so only new data can test it fairly.")
def _(case):
    assert "model" not in case.options


def test_every_claim_of_predict():
    def point(random, x):
        values = ",".join(f"{name}={random.normal():.3f}" for name in "abc"[: x.shape[1]])
        return pick(random, None, None, values)

    followed = (
        Followed("predict", x, y, point=point(random, x), **tree_options(random, y, [1, 2, 9]))
        for random, x, y in tables(180)
    )
    replayed = (Refollowed("predict", x, y, depth=3) for _, x, y in tables(8, lengths=[40]))
    predict.hold(chain(followed, replayed))


def narration(**options):
    clip = splitviz.clip("predict", **options)
    assert_speakable(clip)
    return {step["name"]: step["narration"] for step in clip.explain()["steps"]}


def test_a_weighted_leaf_is_not_worked_out_from_its_counts():
    # One p weighs as much as all four q, so it has two thirds of a leaf that it shares with two.
    table = pd.DataFrame({"a": [0.5, 0.5, 0.5, 1.5, 1.5], "y": list("pqqqq")})
    spoken = narration(data=table, class_weight="balanced", point="a=0.5")["leaf"]
    assert "By weight, p has 67% and no class has more" in spoken and "Divide" not in spoken


def test_a_gap_is_not_said_to_answer_the_question():
    spoken = narration(data="tennis", point="outlook=missing,humidity=high")
    assert spoken["question-1"].startswith("We do not know outlook, so we take the branch")
