"""What `criteria` shows and says, against brute force."""

import by_hand
import numpy as np
from claims import (
    Case,
    Claims,
    items,
    number,
    says,
    tables,
)


class Measures(Case):
    def winners(self, criterion, y=None):
        return by_hand.winners(by_hand.cuts(self.x, self.y if y is None else y, criterion))

    def starred(self, criterion):
        return {cut.threshold for cut in self.winners(criterion)}

    def assert_picks(self, criterion, text):
        """The letters are the starred cuts on show, and the count is of all the others."""
        scene = self.clip.film.scene
        shown = {letter: self.cuts[place].threshold for letter, place in scene.lesson.finalists.items()}
        letters = [letter for letter, threshold in shown.items() if threshold in self.starred(criterion)]
        unseen = len(self.starred(criterion)) - len(letters)
        assert [item.split()[0] for item in items(text)] == ([*letters, str(unseen)] if unseen else letters)

    @property
    def with_outlier(self):
        y, outlier = self.y.copy(), self.facts["outlier"]
        y[np.flatnonzero((self.x[:, 0] == outlier["x"]) & (y == outlier["from"]))[0]] = outlier["to"]
        return y


criteria = Claims()
criteria.general(
    "All three measures are 0 for a pure group, and highest for an even mix.",
    "With two classes, all three measures are 0 for a pure group, and highest for an even mix.",
    "Error rate is made of straight lines.",
    "Gini and entropy bulge, so they reward a purer side.",
    "One sweep, scored three ways.",
    "Each measure stars its lowest score.",
    "That is why trees do not grow on error rate.",
    "Squared error makes a big miss count for far more than absolute error does.",
    "One sweep, scored two ways: MSE around each side’s mean, MAE around its median.",
)
FOR_CLASSES, FOR_NUMBERS = ("misclassification", "gini", "entropy"), ("squared_error", "absolute_error")


@criteria(
    "Now put all three to work on {} points.",
    "Take the mean of each over {} points: the mean squared error, MSE, and the mean absolute error, MAE.",
)
def _(case, rows):
    assert number(rows) == len(case.y)


@criteria(
    "On this data all three measures agree: cut {}.",
    "On this data all three measures agree: a tie between {}.",
)
def _(case, picks):
    assert len(case.cuts) > 1
    assert case.starred("misclassification") == case.starred("gini") == case.starred("entropy")
    case.assert_picks("gini", picks)


@criteria(
    "With {} there is only one cut to choose, so the measures cannot disagree.",
    "There is only one cut to choose, so both take {}.",
)
def _(case, subject):
    (cut,) = case.cuts
    assert subject == case.facts["winners"][0]["feature"] or case.is_rule_of(subject, cut)


@criteria("Error rate cannot tell {} apart.")
def _(case, picks):
    assert len(items(picks)) > 1
    case.assert_picks("misclassification", picks)


@criteria("Gini and entropy prefer {}, which leaves a side pure.")
def _(case, letter):
    (cut,) = case.winners("gini")
    assert min(len(set(case.y[cut.left])), len(set(case.y[~cut.left]))) == 1
    for criterion in ("gini", "entropy"):
        case.assert_picks(criterion, letter)


@criteria("Gini and entropy prefer {}.")
def _(case, letter):
    for criterion in ("gini", "entropy"):
        case.assert_picks(criterion, letter)


@criteria("Here they differ: error rate picks {}; Gini picks {}; entropy picks {}.")
def _(case, *picks):
    for criterion, text in zip(FOR_CLASSES, picks, strict=True):
        case.assert_picks(criterion, text)
    letters = [[item for item in items(text) if len(item) == 1] for text in picks]
    assert not letters[0] == letters[1] == letters[2]


@criteria("Both choose {}.")
def _(case, rule):
    assert all(case.is_rule_of(rule, case.winners(criterion)[0]) for criterion in FOR_NUMBERS)


@criteria("MSE chooses {}, and MAE {}.")
def _(case, *rules):
    assert rules[0] != rules[1]
    for criterion, rule in zip(FOR_NUMBERS, rules, strict=True):
        assert case.is_rule_of(rule, case.winners(criterion)[0])


@criteria("Only a tie parts them: one cut is lowest by both.")
def _(case):
    assert case.starred("squared_error") & case.starred("absolute_error")


@criteria("Now make one point an outlier, and score every cut again.")
def _(case):
    assert case.facts["outlier"]["to"] - case.y.max() > 3 * np.ptp(case.y)


@criteria("With one outlier, MSE’s cut {}; MAE’s cut {}.")
def _(case, *outcomes):
    for criterion, outcome in zip(FOR_NUMBERS, outcomes, strict=True):
        before, after = case.winners(criterion)[0], case.winners(criterion, case.with_outlier)
        verb, _, rule = outcome.removesuffix(" (a tie)").split(" ", 2)
        assert (verb == "stays") == (before.threshold == after[0].threshold) and case.is_rule_of(
            rule, after[0]
        )
        assert outcome.endswith("(a tie)") == (before.threshold in [cut.threshold for cut in after[1:]])


# The narration.
criteria.general(
    "Does it matter how a tree measures impurity, that is, how mixed a group is?",
    "Picture a group with just one class in it: we call it pure, and all three measures are zero.",
    "As we mix in a second class, every measure climbs, until the mix is half and half.",
    "At this peak, entropy is one, while Gini impurity and the error rate are both one half.",
    "Keep going, and the second class takes over, until the group is pure again.",
    "What matters is not the height of each curve, but its shape on the way down.",
    "The error rate is just the share outside the commonest class, so it falls at a steady pace.",
    "Gini impurity and entropy fall slowly near the middle, and fastest as the group becomes pure.",
    "So those two give extra credit to a cut that makes one side pure, or nearly pure.",
    "Each measure has its own scale, so we compare the cuts that they choose, not their numbers.",
    "Do you think that all three will choose the same cut?",
    "We place a cut along a, and apply every measure to each side of it.",
    "To score the cut, we multiply each side’s result by its share of the points, and add the two.",
    "Now watch the scores, one row for each measure, as we try each cut in turn.",
    "Lower is better, so the stars mark the cuts that each measure likes best.",
    "Let us take a closer look, starting with the mix of classes on each side.",
    "The error rate only counts mistakes, while the other two also care how pure each side is.",
    "Remember: Gini impurity and entropy usually agree, and they see progress that the error rate can miss.",
    "When a tree predicts a number, does it matter how we measure its errors?",
    "An error is the actual value minus the prediction, and it costs less as it nears zero.",
    "An error of one costs one, whether we square it or just take its size, the absolute error.",
    "So what will each measure charge for an error of three?",
    "The absolute error is just three, but the squared error shoots up to nine.",
    "Each measure now has its own tree, drawn as a step: solid for squared error, dashed for absolute.",
    "Which tree would you trust more, if one value in the data were wildly wrong?",
    "Let us test that, by lifting one value far above the rest, as a typing mistake might.",
    "Such a point is called an outlier, and squaring makes a large error count for far more.",
    "Keep your eye on the two steps while we score every cut again.",
    "A mean is pulled by how far away a value is, but a median only counts it as above or below.",
    "Remember: squared error punishes big misses hardest, so absolute error is usually safer with outliers.",
)


@criteria(
    "To see whether that matters, take these {} points, and try to tell their classes apart by a.",
    "Here are {} points, and we want to predict y from a.",
)
def _(case, rows):
    assert number(rows) == len(case.y)


@criteria("With no cut, the error rate is {}, the Gini impurity is {}, and the entropy is {}.")
def _(case, *values):
    for criterion, value in zip(FOR_CLASSES, values, strict=True):
        assert says(value, by_hand.impurity(case.y, criterion))


@criteria("There was only one cut to try, so the measures had nothing to disagree about.")
def _(case):
    assert len(case.cuts) == 1


@criteria("The three measures put their stars in the same place, so here any of them would do.")
def _(case):
    assert case.starred("misclassification") == case.starred("gini") == case.starred("entropy")


@criteria("Follow the stars, and you see that the measures do not all favour the same cuts.")
def _(case):
    assert not case.starred("misclassification") == case.starred("gini") == case.starred("entropy")


@criteria(
    "With each side predicting its commonest class, more than one cut gets {} wrong, "
    "so the error rate sees a tie."
)
def _(case, wrong):
    first, _, *_ = case.winners("misclassification")
    sides = case.y[first.left], case.y[~first.left]
    assert number(wrong) == sum((y != by_hand.commonest(y)[0]).sum() for y in sides)


@criteria("Gini impurity and entropy break that tie, and both choose cut {}.")
def _(case, letter):
    for criterion in ("gini", "entropy"):
        assert case.starred(criterion) < case.starred("misclassification")
        case.assert_picks(criterion, letter)


@criteria("That cut leaves a side pure, and a pure side never needs another question.")
def _(case):
    (cut,) = case.winners("gini")
    assert min(len(set(case.y[cut.left])), len(set(case.y[~cut.left]))) == 1


@criteria("With no cut, the mean squared error is smallest if we predict the mean, which is {}.")
def _(case, mean):
    assert says(mean, case.y.mean())


@criteria("The mean absolute error is smallest at the dashed line: the median, or middle value, which is {}.")
def _(case, median):
    assert says(median, np.median(case.y))


@criteria("Here both trees ask whether {}.")
def _(case, rule):
    assert all(case.is_rule_of(rule, case.winners(criterion)[0]) for criterion in FOR_NUMBERS)


@criteria("The first asks whether {}, and the second whether {}.")
def _(case, *rules):
    assert rules[0] != rules[1]
    for criterion, rule in zip(FOR_NUMBERS, rules, strict=True):
        assert case.is_rule_of(rule, case.winners(criterion)[0])


@criteria(
    "With {} error, the tree keeps its question this time.",
    "With {} error, the cut stays where it was.",
)
def _(case, kind):
    before, after = (case.winners(f"{kind}_error", y)[0] for y in (case.y, case.with_outlier))
    assert before.threshold == after.threshold


@criteria(
    "With {} error, one point has changed the question to whether {}.",
    "With {} error, the tree now asks whether {}.",
)
def _(case, kind, rule):
    before, after = (case.winners(f"{kind}_error", y)[0] for y in (case.y, case.with_outlier))
    assert before.threshold != after.threshold and case.is_rule_of(rule, after)


def test_every_claim_of_criteria():
    criteria.hold(Measures("criteria", x, y) for _, x, y in tables(260, widths=[1]))
