"""What `gini` shows and says, against brute force."""

from collections import Counter
from functools import cached_property
from string import ascii_uppercase

import by_hand
import numpy as np
import pandas as pd
import pytest
from by_hand import below, same
from claims import (
    Case,
    Claims,
    any_criterion,
    items,
    number,
    pick,
    says,
    shows,
    tables,
)
from speakable import assert_speakable
from split_claims import assert_weighted_side, guesses

import splitviz


class Trials(Case):
    @cached_property
    def trials(self):
        found = {}
        for letter, cut in zip(ascii_uppercase, self.facts["cuts"], strict=False):
            feature, threshold = self.names.index(cut["feature"]), cut["threshold"]
            left = self.x[:, feature] <= threshold
            found[letter] = by_hand.Cut(feature, threshold, left, by_hand.score(self.y, left, self.criterion))
        return found

    @property
    def trial(self):
        """The one that this step works."""
        return self.trials[ascii_uppercase[self.step_number - 1]]

    def side(self, name):
        return self.y[{"left": self.trial.left, "right": ~self.trial.left}[name]]

    @property
    def leaders(self):
        winners = by_hand.winners(list(self.trials.values()))
        return [letter for letter, cut in self.trials.items() if cut in winners]

    def scanned(self, tried, rule):
        """The scan's winner, once what is said of the scan has been checked."""
        count = {"the": 1, "both": 2}.get(tried.split()[0]) or number(tried.removeprefix("all "))
        assert (count, "allowed" in tried) == (len(self.cuts), self.least > 1)
        assert self.is_rule_of(rule, self.tree.cut)
        assert ("Ties go" in self.facts["steps"][-1]["caption"]) == self.tree.tied
        return self.tree.cut


gini = Claims()
gini.general("Points that answer yes go left, and the rest go right.")
gini.general("Ties go to the first feature, then the lowest threshold.")  # checked in `scanned`


@gini("The impurity, here {}, measures how {} a group is.")
def _(case, measure, how):
    assert (measure, how) == (case.measure, "mixed" if case.has_classes else "spread out")


@gini("For all {} points it is {}.")
def _(case, rows, parent):
    assert number(rows) == len(case.y) and shows(parent, case.parent)


@gini("Try cut A: {}.")
def _(case, rule):
    assert case.is_rule_of(rule, case.trials["A"])


@gini("The lower the weighted {}, the better.")
def _(case, measure):
    assert measure == case.measure


@gini("Work out {} on each side, term by term: {} and {}.")
def _(case, measure, left, right):
    assert measure == case.measure
    goes_left = case.trials["A"].left
    assert shows(left, by_hand.impurity(case.y[goes_left], case.criterion))
    assert shows(right, by_hand.impurity(case.y[~goes_left], case.criterion))


@gini("Weight each side by its share of the points: cut A’s weighted {} is {}.")
def _(case, measure, score):
    assert measure == case.measure and shows(score, case.trials["A"].score)


@gini("The same for cut {}, {}: its weighted {} is {}.")
def _(case, letter, rule, measure, score):
    assert measure == case.measure
    assert case.is_rule_of(rule, case.trials[letter]) and shows(score, case.trials[letter].score)


@gini("Both sides are pure.")
def _(case):
    assert case.trial.score == 0


@gini("No cut tried so far scores below the parent’s {}, so none gains anything.")
def _(case, parent):
    assert shows(parent, case.parent) and all(same(cut.score, case.parent) for cut in case.trials.values())


@gini(
    "Cut {} has the lowest weighted {}, and so the largest {}: {}.",
    "Cuts {} tie for the lowest weighted {}, and so for the largest {}: {}.",
)
def _(case, letters, measure, name, gain):
    assert items(letters) == case.leaders and measure == case.measure
    assert_gain(case, name, gain)


@gini("Cut A’s {} over the parent is {}.")
def assert_gain(case, name, gain):
    assert name == ("information gain" if case.criterion == "entropy" else "gain")
    assert number(gain) > 0 and shows(gain, case.parent - case.trials[case.leaders[0]].score)


@gini("A tree tries {}, and picks {}: the same partition as cut {}.")
def _(case, tried, rule, letter):
    assert len(set(case.scanned(tried, rule).left == case.trials[letter].left)) == 1


@gini("A tree tries {}, and picks {}, which beats cut {} with a weighted {} of {}.")
def _(case, tried, rule, letter, measure, score):
    assert measure == case.measure
    best = case.scanned(tried, rule)
    assert (
        letter in case.leaders and below(best.score, case.trials[letter].score) and shows(score, best.score)
    )


@gini("A tree tries {}, and picks {}, which scores the same as cut {}.")
def _(case, tried, rule, letter):
    assert same(case.scanned(tried, rule).score, case.trials[letter].score)


@gini("A tree tries {}, and picks {}.")
def _(case, tried, rule):
    assert below(case.trials[case.leaders[0]].score, case.scanned(tried, rule).score)


@gini("Cut {} leaves too few points on one side.")
def _(case, letter):
    assert min(case.trials[letter].left.sum(), (~case.trials[letter].left).sum()) < case.least


# The narration.
gini.general(
    "How can a little arithmetic tell us which cut is best?",
    "A cut is a yes-or-no question about one measurement, or feature, "
    "and a good one keeps similar points together.",
    "To find out, use the same recipe on each side, counting only the points on that side.",
    "To find out, use each side’s own shares, and skip any class that has no points there.",
    "Calculators use another base, so divide each share’s ordinary logarithm by the logarithm of two.",
    "We need one score for the cut, so why not just average these two numbers?",
    "A plain average would let a tiny side count as much as a big one, "
    "so we weight each by its share of the points.",
    "Now that we can score a cut, we ask how much it improves on the parent.",
    "The larger the gain, the better the cut.",
    "Watch it plot the score of each one, looking for the lowest.",
    "Remember: measure each side, weight the sides by their size, and choose the largest gain.",
)


def largest_class(y):
    return max(Counter(y).values())


def term(share, criterion):
    return {"gini": share - share**2, "entropy": -share * np.log2(share)}[criterion]


@gini("We start with all {} points, called the parent group, and measure how {}.")
def _(case, rows, what):
    assert number(rows) == len(case.y)
    assert what == ("mixed their classes are" if case.has_classes else "much y varies among them")


@gini("First find each class’s share of the group, written p: for {}, that is {} out of {}.")
def _(case, label, part, total):
    assert label == by_hand.commonest(case.y)[0]
    assert (number(part), number(total)) == (largest_class(case.y), len(case.y))


@gini("One minus that share is {} out of {}, and multiplying the two gives this class’s term, {}.")
def _(case, rest, total, value):
    count, n = largest_class(case.y), len(case.y)
    assert (case.criterion, number(rest), number(total)) == ("gini", n - count, n)
    assert says(value, term(count / n, "gini"))


@gini(
    "That share’s base-two logarithm is minus {}: "
    "drop the sign and multiply by the share, to get this class’s term, {}."
)
def _(case, size, value):
    share = largest_class(case.y) / len(case.y)
    assert case.criterion == "entropy" and says(size, -np.log2(share)) and says(value, term(share, "entropy"))


@gini("No class has more, so we would predict this one, and get all the other points wrong.")
def _(case):
    assert case.criterion == "misclassification"


@gini(
    "Add up the terms of all the classes, and you have the parent’s {}, {}.",
    "So the parent’s {} is one minus that largest share, which is {}.",
    "Divide by the number of points, and you have the parent’s {}, {}.",
)
def _(case, measure, value):
    assert measure == case.spoken_measure and says(value, case.parent)


@gini("The mean is {}, and each point’s error is its own value minus that mean.")
def _(case, mean):
    assert case.criterion == "squared_error" and says(mean, case.y.mean())


@gini("The middle value, or median, is {}, and each point’s error is its distance from there.")
def _(case, median):
    assert case.criterion == "absolute_error" and says(median, np.median(case.y))


@gini("Square every error and add up the squares, which gives {}.")
def _(case, total):
    assert says(total, np.sum((case.y - case.y.mean()) ** 2))


@gini("Add up all those distances, which gives {}.")
def _(case, total):
    assert says(total, np.abs(case.y - np.median(case.y)).sum())


@gini(
    "Let us test cut {}, which asks whether {}.",
    "Next comes cut {}, which asks whether {}.",
    "Follow the same steps for cut {}, which asks whether {}.",
)
def _(case, letter, rule):
    assert case.trials[letter] is case.trial and case.is_rule_of(rule, case.trial)


@gini("Answering yes sends {} to the side that we call left, and no sends {} to the right.")
def _(case, left, right):
    assert (number(left), number(right)) == (len(case.side("left")), len(case.side("right")))


@gini("Which side do you expect to have the lower {}?")
def _(case, measure):
    assert measure == case.spoken_measure


@gini(
    "The {} side holds just one class, so we call it pure, and its {} is zero.",
    "The {} side is pure, with just one class, so its {} is zero.",
)
def _(case, side, measure):
    assert measure == case.spoken_measure and len(set(case.side(side))) == 1


@gini("On the {}, the classes’ terms are {}, which add up to {}.")
def _(case, side, values, total):
    y = case.side(side)
    for value, count in zip(items(values), np.unique(y, return_counts=True)[1], strict=True):
        assert says(value, term(count / len(y), case.criterion))
    assert says(total, by_hand.impurity(y, case.criterion))
    assert says(total, sum(map(number, items(values)))) or total.startswith("about ")


@gini("On the {}, the share outside the commonest class is {} out of {}, which is {}.")
def _(case, side, part, total, value):
    y = case.side(side)
    assert (number(part), number(total)) == (len(y) - largest_class(y), len(y))
    assert case.criterion == "misclassification" and says(value, number(part) / len(y))


@gini("On the {}, they are measured from {}, and it comes to {}.")
def assert_errors(case, side, centre, value):
    assert says(centre, by_hand.prediction(case.side(side), case.criterion))
    assert says(value, by_hand.impurity(case.side(side), case.criterion))


@gini("On the left, errors are measured from {}, and the {} comes to {}.")
def _(case, centre, measure, value):
    assert measure == case.spoken_measure
    assert_errors(case, "left", centre, value)


@gini("The left side’s share is {} out of {}, and we multiply that by its {}, {}.")
def _(case, part, total, measure, value):
    assert measure == case.spoken_measure
    assert_weighted_side(case, case.trial.left, part, total, value)


@gini("The right side’s share is {} out of {}, and we multiply that by {}.")
def _(case, *figures):
    assert_weighted_side(case, ~case.trial.left, *figures)


@gini("Add the two results, and you have this cut’s score: a weighted {} of {}.")
def _(case, measure, score):
    assert measure == case.spoken_measure and says(score, case.trial.score)


@gini("The {} is {} on the left, and {} on the right.")
def _(case, measure, *values):
    assert measure == case.spoken_measure
    for value, side in zip(values, ("left", "right"), strict=True):
        assert says(value, by_hand.impurity(case.side(side), case.criterion))


@gini("Out of {}, the sides hold {} and {}, so the weighted score is {}.")
def _(case, rows, left, right, score):
    sizes = [len(case.y), len(case.side("left")), len(case.side("right"))]
    assert [number(each) for each in (rows, left, right)] == sizes and says(score, case.trial.score)


@gini(
    "Look at the two sides: each holds just one class, so each scores zero.",
    "Whatever the weights, that makes a score of zero, and no cut can do better.",
)
def _(case):
    assert len(set(case.side("left"))) == len(set(case.side("right"))) == 1


@gini("Take the parent’s {}, subtract the cut’s score, and you have its {}.")
def _(case, measure, name):
    assert measure == case.spoken_measure
    assert name == ("information gain" if case.criterion == "entropy" else "gain")


@gini("For cut A, that is {} minus {}, which leaves {}.")
def _(case, parent, score, gain):
    own = case.trials["A"].score
    assert says(parent, case.parent) and says(score, own)
    assert says(gain, 0 if same(case.parent, own) else case.parent - own)


@gini("So far, then, we have done no better than making no cut at all.")
def _(case):
    assert all(same(cut.score, case.parent) for cut in case.trials.values())


@gini(
    "The longest bar belongs to cut {}, which wins with a gain of {}.",
    "The longest bars belong to cuts {}, which tie with a gain of {}.",
)
def _(case, letters, gain):
    assert items(letters) == case.leaders
    assert number(gain) > 0 and says(gain, case.parent - case.trials[case.leaders[0]].score)


@gini(
    "A tree does not guess: for each feature shown, it sorts the distinct values, "
    "and tries a threshold halfway between each pair of neighbours."
)
def _(case):
    tried = sorted(cut["threshold"] for cut in case.facts["scan"])
    assert tried == pytest.approx(sorted(cut.threshold for cut in case.cuts))


@gini("It skips any cut that leaves fewer than {} on a side.")
def _(case, rows):
    assert number(rows) == case.least


@gini("The winner asks whether {}, and makes the same two groups as cut {}.")
def _(case, rule, letter):
    assert (
        case.is_rule_of(rule, case.tree.cut) and len(set(case.tree.cut.left == case.trials[letter].left)) == 1
    )


@gini("The winner asks whether {}, and beats every cut that we worked by hand.")
def _(case, rule):
    assert case.is_rule_of(rule, case.tree.cut)
    assert all(below(case.tree.cut.score, cut.score) for cut in case.trials.values())


@gini("Of the questions that it tries, the winner asks whether {}.")
def _(case, rule):
    assert case.is_rule_of(rule, case.tree.cut)


@gini("That threshold lies halfway between two neighbouring values in the data, {} and {}.")
def _(case, low, high):
    cut = case.tree.cut
    x = case.x[:, cut.feature]
    assert says(low, x[cut.left].max()) and says(high, x[~cut.left].min()) and number(low) < number(high)


def test_every_claim_of_gini():
    gini.hold(
        Trials(
            "gini",
            x,
            y,
            criterion=any_criterion(random, y),
            min_samples_leaf=pick(random, 1, 1, 3),
            cut=guesses(random, x, random.randint(4)),
        )
        for random, x, y in tables(220, widths=[1, 2])
    )


@pytest.mark.parametrize("column", [list("uvwuvwuu"), [1, 2, 3, 4, 5, None, 7, None]])
def test_the_narration_of_text_or_gaps_speaks_of_a_ranking_and_no_midpoint(column):
    clip = splitviz.clip(
        "gini",
        x=["a", "b"],
        y="y",
        data=pd.DataFrame({"a": column, "b": np.arange(8) / 3, "y": list("pqqpqppq")}),
    )
    spoken = clip.explain()["steps"][-1]["narration"]
    assert_speakable(clip)
    assert "a whole list of questions" in spoken and "largest gains" in spoken and "halfway" not in spoken
