"""What `1d` shows and says, against brute force."""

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
    says_fall,
    shows,
    shows_fall,
    tables,
)
from speakable import assert_speakable
from split_claims import assert_weighted_side, guesses

import splitviz


class Scan(Case):
    def scored(self, threshold):
        left = self.x[:, 0] <= threshold
        weighted = self.options["score"] == "weighted"
        return by_hand.Cut(0, threshold, left, by_hand.score(self.y, left, self.criterion, weighted))

    @cached_property
    def tried(self):
        thresholds = [cut.threshold for cut in self.cuts]
        if self.options["thresholds"] == "grid":
            thresholds = np.linspace(self.x.min(), self.x.max(), len(self.y))[1:-1]
        found = map(self.scored, thresholds)
        return [cut for cut in found if self.least <= cut.left.sum() <= len(self.y) - self.least]

    @property
    def best(self):
        return by_hand.winners(self.tried)[0]

    def leading_guesses(self, who):
        scored = [self.scored(float(cut[3:])) for cut in self.options["cut"]]
        leaders = by_hand.winners(scored)
        assert items(who.split(" ", 1)[1]) == [ascii_uppercase[scored.index(cut)] for cut in leaders]
        return leaders

    @property
    def best_guess_score(self):
        return min(self.scored(float(cut[3:])).score for cut in self.options["cut"])

    @property
    def new_value(self):
        return number(self.facts["steps"][0]["placeholders"]["new"])

    @property
    def new_rows(self):
        """Those on the side that the new point goes to."""
        return self.y[self.best.left == (self.new_value <= self.best.threshold)]


one_d = Claims()
one_d.general("Predict y from a with one question.", "Where would you cut?", "Each stick is an error.")


@one_d("With no split, the tree predicts the commonest class for all: {}.")
def _(case, label):
    assert label == by_hand.commonest(case.y)[0]


@one_d("The classes tie, so the first is taken.")
def _(case):
    assert len(by_hand.commonest(case.y if case.step == "no-split" else case.new_rows)) > 1


@one_d(
    "With no split, predict the {} for all.",
    "Each side predicts its {}; the bigger side’s error counts more.",
)
def _(case, centre):
    assert (centre, case.criterion) in [("mean", "squared_error"), ("median", "absolute_error")]
    assert case.step == "no-split" or case.options["score"] == "weighted"


@one_d("Each side predicts its commonest class (shaded).")
def _(case):
    assert case.has_classes


@one_d("Try all {} {}.", "Try {} {}.")
def _(case, count, which):
    assert count == "each" or number(count) == len(case.tried)
    assert ("allowed" in which, "grid" in which) == (case.least > 1, case.options["thresholds"] == "grid")


@one_d("The score adds the two sides’ {}, unweighted.")
def _(case, measure):
    assert (measure, case.options["score"]) == (case.measure, "sum")


@one_d("The lowest {} is {}, at {}.")
def _(case, name, score, rule):
    assert name == (
        f"weighted {case.measure}" if case.options["score"] == "weighted" else f"{case.measure} sum"
    )
    assert shows(score, case.best.score) and case.is_rule_of(rule, case.best)
    is_tied = len({cut.left.sum() for cut in by_hand.winners(case.tried)}) > 1
    assert ("It is a tie" in case.facts["steps"][3]["caption"]) == is_tied


one_d.general("It is a tie, so the lowest threshold wins.")  # checked with the sentence before it


@one_d("One question, two leaves: {} falls from {} to {}.")
def _(case, measure, before, after):
    assert measure == case.measure
    assert shows_fall(before, case.parent, after, by_hand.score(case.y, case.best.left, case.criterion))


@one_d("One question, two leaves: {} stays at {}.")
def _(case, measure, after):
    assert same(case.parent, by_hand.score(case.y, case.best.left, case.criterion))
    assert measure == case.measure and shows(after, case.parent)


@one_d("A new point with a = {} answers “{}”, so the tree predicts {}.")
def _(case, value, answer, predicted):
    rule = case.facts["steps"][0]["placeholders"]["rule"]
    assert (answer == "yes") == (number(value) <= case.best.threshold) == (number(value) <= number(rule[4:]))
    assert shows(predicted, by_hand.prediction(case.new_rows, case.criterion))


@one_d("{} beat every threshold that was tried, but left too few points on one side.")
def _(case, who):
    for guess in case.leading_guesses(who):
        assert below(guess.score, case.best.score) and min(guess.left.sum(), (~guess.left).sum()) < case.least


@one_d("{} beat every threshold that was tried.")
def _(case, who):
    assert below(case.leading_guesses(who)[0].score, case.best.score)


@one_d("{} parted the points as the best cut does, and scored the same.")
def _(case, who):
    assert all((guess.left == case.best.left).all() for guess in case.leading_guesses(who))


@one_d("{} scored as well as the best cut.")
def _(case, who):
    assert same(case.leading_guesses(who)[0].score, case.best.score)


@one_d("{} came closest: {} against the best, {}.", "{} fell short: {} against the best, {}.")
def _(case, who, theirs, best):
    assert shows_fall(theirs, case.leading_guesses(who)[0].score, best, case.best.score)


@one_d("CART {} and picks {}: {} partition.")
def _(case, how, rule, likeness):
    cart = by_hand.winners(case.cuts)[0]
    assert ("weights" in how) == (case.options["score"] == "sum")
    assert case.is_rule_of(rule, cart) and (likeness == "the same") == (cart.left == case.best.left).all()


# The narration.
one_d.general(
    "How does a decision tree decide where to split its data?",
    "Our tree may ask one question: whether a is at most some value, called the threshold.",
    "That cuts the points into two groups, called leaves, and each leaf makes one prediction.",
    "Before we calculate anything, how would you divide these points?",
    "Each stick shows the error for one point: its actual value minus our prediction.",
    "The more mixed the classes are, the worse that works, so we measure the mixing.",
    "Now watch the curve trace the scores: the lower it dips, the better the cut.",
    "Here is the finished tree, with its one question and a leaf for each answer.",
    "To grow a bigger tree, we would repeat the same search inside each leaf.",
    "Now see how well you guessed: the shorter the bar, the better the cut.",
)
RECIPES = {
    "squared_error": "Square every error, add up the squares, and divide by the number of points.",
    "absolute_error": "Drop any minus signs, add up the errors, and divide by the number of points.",
    "gini": "For each class, multiply its share of the points by one minus that share, then add up.",
    "entropy": "For each class, multiply its share by the base-two logarithm of that share, "
    "then add up and drop the minus sign.",
    "misclassification": "Take the commonest class’s share of the points, and subtract it from one.",
}
CENTRES = {"squared_error": "mean", "absolute_error": "median"}


@one_d(*RECIPES.values())
def _(case):
    assert RECIPES[case.criterion] in case.facts["steps"][1]["narration"]


@one_d("Here are {} points, and we want to predict y from a.")
def _(case, rows):
    assert number(rows) == len(case.y)


@one_d(
    "First try no cut at all, and always predict the {} of y, which is {}.",
    "First try no cut at all, and always predict the {}, or middle value, which is {}.",
    "First try no cut at all, and always predict the {}, {}.",
)
def _(case, centre, predicted):
    assert centre == CENTRES.get(case.criterion, "commonest class")
    assert says(predicted, by_hand.prediction(case.y, case.criterion))


@one_d("The result is called the {}: here it is {}, and we want it smaller.")
def _(case, measure, value):
    assert measure == case.spoken_measure and says(value, case.parent)


@one_d(
    "The tree sorts the distinct values of a, and tries a threshold halfway between each pair of neighbours."
)
def _(case):
    values = np.unique(case.x)
    assert [cut["threshold"] for cut in case.facts["scan"]] == pytest.approx((values[1:] + values[:-1]) / 2)


@one_d(
    "The tree tries a cut between each pair of neighbouring values, if it leaves at least {} on each side."
)
def _(case, rows):
    assert number(rows) == case.least and len(case.facts["scan"]) == len(case.cuts)


@one_d("This version of the search tries thresholds at even steps along a.")
def _(case):
    assert case.options["thresholds"] == "grid"


@one_d("There is only one cut to try here, so let us see how good it is.")
def _(case):
    assert len(case.tried) == 1


@one_d("Each side of a cut predicts its own {}, and measures its errors from there.")
def _(case, centre):
    assert centre == CENTRES[case.criterion]


@one_d("Each side of a cut predicts its own commonest class, and gets its own {}.")
def _(case, measure):
    assert case.has_classes and measure == case.spoken_measure


@one_d("To score the cut, multiply each side’s {} by its share of the points, and add the two.")
def _(case, measure):
    assert (measure, case.options["score"]) == (case.spoken_measure, "weighted")


@one_d("To score the cut, this version just adds the {} of one side to the other’s.")
def _(case, measure):
    assert (measure, case.options["score"]) == (case.spoken_measure, "sum")


@one_d("The star marks the lowest score, so the winning question is whether {}.")
def _(case, rule):
    assert case.is_rule_of(rule, case.best)


@one_d("The left side’s share is {} out of {}, and we multiply that by its {}, {}.")
def _(case, part, total, measure, value):
    assert measure == case.spoken_measure
    assert_weighted_side(case, case.best.left, part, total, value)


@one_d("The right side’s share is {} out of {}, and we multiply that by {}.")
def _(case, *figures):
    assert_weighted_side(case, ~case.best.left, *figures)


@one_d("The {} is {} on the left, and {} on the right.")
def _(case, measure, *values):
    assert measure == case.spoken_measure
    for value, rows in zip(values, (case.best.left, ~case.best.left), strict=True):
        assert says(value, by_hand.impurity(case.y[rows], case.criterion))


@one_d("Add the two results, and you have this cut’s score, {}.")
def _(case, score):
    assert says(score, case.best.score)


@one_d("The left leaf predicts {}, and the right leaf predicts {}.")
def _(case, *predictions):
    for predicted, rows in zip(predictions, (case.best.left, ~case.best.left), strict=True):
        assert says(predicted, by_hand.prediction(case.y[rows], case.criterion))


@one_d("The {} goes from {} down to {}, and that drop of {} is called the gain.")
def _(case, measure, before, after, drop):
    assert says(drop, number(before) - number(after))
    error = by_hand.score(case.y, case.best.left, case.criterion)
    assert measure == case.spoken_measure and says_fall(before, case.parent, after, error)


@one_d("Overall, the {} is no lower than before, so this cut gains nothing.")
def _(case, measure):
    assert measure == case.spoken_measure
    assert same(case.parent, by_hand.score(case.y, case.best.left, case.criterion))


@one_d("Your turn: what will the tree predict for a new point, where a is {}?")
def _(case, value):
    assert number(value) == case.new_value


@one_d("We ask whether {}, and the answer is {}, so we follow the {} branch.")
def _(case, rule, answer, branch):
    assert case.is_rule_of(rule, case.best)
    (is_yes,) = case.goes_left(rule, np.array([[case.new_value]]))
    assert (answer, branch) == (("yes", "left") if is_yes else ("no", "right"))


@one_d("That leaf predicts {}, as it does for every point that lands there.")
def _(case, predicted):
    assert says(predicted, by_hand.prediction(case.new_rows, case.criterion))


@one_d("Your best guess scores {}, and the tree’s cut scores {}.")
def _(case, theirs, own):
    assert says(theirs, case.best_guess_score) and says(own, case.best.score)
    assert (theirs == own) == same(case.best_guess_score, case.best.score)


@one_d("The tree missed your cut only because it was not among those that it could try.")
def _(case):
    assert below(case.best_guess_score, case.best.score)


@one_d("A grid can step over the best cut, so the standard method, called CART, tries every midpoint.")
def _(case):
    assert case.options["thresholds"] == "grid"


@one_d(
    "Plain adding lets a tiny side count as much as a big one, "
    "so the standard method, called CART, weights them by size."
)
def _(case):
    assert case.options["score"] == "sum"


@one_d("Here it asks whether {}, which {}.")
def _(case, rule, outcome):
    cart = by_hand.winners(case.cuts)[0]
    is_alike = (cart.left == case.best.left).all()
    assert case.is_rule_of(rule, cart)
    assert outcome == (
        "happens to make the same two groups" if is_alike else "divides the points differently"
    )


@one_d("Remember: try each cut, weight each side’s {} by its share of the points, and keep the lowest score.")
def _(case, measure):
    assert measure == case.spoken_measure


def test_every_claim_of_1d():
    one_d.hold(
        Scan(
            "1d",
            x,
            y,
            criterion=any_criterion(random, y),
            min_samples_leaf=pick(random, 1, 1, 2),
            thresholds=pick(random, "midpoints", "midpoints", "grid"),
            score=pick(random, "weighted", "weighted", "sum"),
            cut=guesses(random, x, random.randint(4)),
        )
        for random, x, y in tables(260, widths=[1])
    )


@pytest.mark.parametrize(
    ("values", "options", "said"),
    [
        (2, {}, "only two of them"),
        (5, {}, "the mean of y for each value. Then we line"),
        (5, {"task": "classification"}, "the share of “y equals 1” for each value"),
        (5, {"categories": "one-hot"}, "one value against all the others"),
        (5, {"criterion": "absolute_error"}, "scores each way of dealing them"),
        (14, {"criterion": "absolute_error"}, "quick but not sure"),
    ],
)
def test_the_narration_of_text_tells_the_search_that_was_made(values, options, said):
    random = np.random.RandomState(values)
    frame = pd.DataFrame({"a": list("abcdefghijklmn"[:values]) * 9, "y": random.randint(2, size=9 * values)})
    clip = splitviz.clip("1d", data=frame, x="a", y="y", **{"task": "regression"} | options)
    facts = clip.explain()
    spoken = {step["name"]: step["narration"] for step in facts["steps"]}
    assert_speakable(clip)
    assert "a chosen set of values" in spoken["data"] and said in spoken["sort"]
    assert "halfway" not in spoken["scan"]
    assert ("only one cut" in spoken["scan"]) == (values == 2 or "categories" in options)
    new = facts["steps"][0]["placeholders"]["new"]
    assert ("the answer is yes" in spoken["predict"]) == (new in facts["tree"]["categories"])
    if "It can be proved" in spoken["sort"]:
        y = frame.y.to_numpy(str if "task" in options else float)
        scores = [by_hand.score(y, left, facts["criterion"]) for left in by_hand.subsets(list(frame.a))]
        assert min(cut["score"] for cut in facts["scan"]) == pytest.approx(min(scores))
