"""What `forest` says, against brute force."""

from functools import cached_property
from itertools import chain, permutations

import by_hand
import numpy as np
import pandas as pd
import pytest
from by_hand import below, same
from claims import Case, Claims, number, pick, says, shows, shows_fall, tables
from ensemble_support import allowed_in
from scipy.stats import sem
from sklearn.ensemble import ExtraTreesRegressor, RandomForestRegressor

from splitviz.engine.forest import bootstrap

SIDES = "bagging", "fewer_features"


class Averaged(Case):
    model = None

    @cached_property
    def draws(self):
        return [
            bootstrap(len(self.y), self.options["seed"], index)
            for index in range(max(self.options["trees"], 3))
        ]

    @cached_property
    def trees(self):
        return self.regrown(self.clip.film.scene.lesson.scores.members)

    def regrown(self, members):
        return [
            self.grown(rows, allowed=allowed_in(member))
            for rows, member in zip(self.draws, members, strict=False)
        ]

    def vote(self, tree, row):
        y = tree.way(row)[-1].y
        return (
            np.array([np.mean(y == label) for label in self.facts["classes"]])
            if self.has_classes
            else y.mean()
        )

    def leaders(self, votes):
        average = np.mean(votes, axis=0)
        return [
            label
            for label, share in zip(self.facts["classes"], average, strict=True)
            if same(share, max(average))
        ]

    def error(self, votes):
        """`votes` has a list for each row."""
        judged = [row for row in range(len(self.y)) if votes[row]]
        verdicts = [self.verdict(votes[row]) for row in judged]
        return by_hand.error(verdicts, self.y[judged]) if judged else None

    def out_of_bag(self, places):
        return self.error(
            [
                [
                    self.vote(self.trees[place], self.x[row])
                    for place in places
                    if row not in self.draws[place]
                ]
                for row in range(len(self.y))
            ]
        )

    @cached_property
    def errors(self):
        """The forest's, and the average of its trees' own."""
        places = range(len(self.trees))
        own = [error for place in places if (error := self.out_of_bag([place])) is not None]
        for place, listed in zip(places, self.facts["trees"], strict=True):
            assert listed.get("error", listed["oob_error"]) == pytest.approx(
                self.out_of_bag(places[: place + 1])
            )
        return self.out_of_bag(places), np.mean(own) if own else None

    @cached_property
    def forests(self):
        """With bagging, then with fewer features."""
        comparison = self.clip.film.scene.lesson.comparison
        return (
            [self.grown(rows) for rows in self.draws[: self.options["trees"]]],
            self.regrown(comparison.fewer.scores.members),
        )

    @cached_property
    def rivals(self):
        """For each of those, each row's votes by the trees that left it out."""
        return [
            [
                [
                    self.vote(tree, point)
                    for tree, drawn in zip(trees, self.draws, strict=False)
                    if row not in drawn
                ]
                for row, point in enumerate(self.x)
            ]
            for trees in self.forests
        ]

    def verdict(self, votes):
        return self.leaders(votes)[0] if self.has_classes else np.mean(votes)

    @cached_property
    def likenesses(self):
        """Of a list of every two trees' predictions for every row that both left out."""
        found = []
        for votes, key in zip(self.rivals, SIDES, strict=True):
            said = [[self.verdict([vote]) for vote in own] for own in votes]
            one, other = np.array([pair for own in said for pair in permutations(own, 2)]).T
            found.append(np.mean(one == other) if self.has_classes else np.corrcoef(one, other)[0, 1])
            listed = self.facts["comparison"][key]
            assert [listed["likeness"], listed["oob_error"]] == pytest.approx([found[-1], self.error(votes)])
        return found

    @property
    def error_change(self):
        """By a paired test at two standard errors, and by enough to see."""
        bagging, fewer = (
            np.array(
                [by_hand.error([self.verdict(own)], self.y[[row]]) for row, own in enumerate(votes) if own]
            )
            for votes in self.rivals
        )
        gaps = fewer - bagging
        no_model = by_hand.impurity(self.y, "misclassification" if self.has_classes else "squared_error")
        visible = max(0.02 * min(bagging.mean(), fewer.mean()), 0.001 * no_model)
        if len(gaps) < 2 or abs(gaps.mean()) <= max(2 * sem(gaps), visible):
            return "unclear"
        return "higher" if gaps.mean() > 0 else "lower"

    @property
    def poll(self):
        return [self.vote(tree, self.clip.film.scene.lesson.poll[0]) for tree in self.trees]

    @property
    def is_steady(self):
        usual = self.tree.predict(self.x)
        return all(self.grown(rows).predict(self.x) == pytest.approx(usual) for rows in self.draws[:3])


class Fitted(Averaged):
    """A regression forest's own trees and draws. Without its training rows, every tree judges every row."""

    def __init__(self, model, rows=30):
        random = np.random.RandomState(0)
        x = random.normal(size=(30, 3)).round(2)
        y = x.sum(axis=1) + random.normal(size=30)
        self.model = model.set_params(n_estimators=3, max_depth=2, random_state=0)
        model.fit(pd.DataFrame(x, columns=list("abc")), y)
        super().__init__("forest", x[:rows], y[:rows], model=model)
        self.trees, self.has_training_rows = model.estimators_, rows == len(x)
        self.draws = model.estimators_samples_ if model.bootstrap and self.has_training_rows else [[]] * 3

    def vote(self, tree, row):
        return tree.predict([row])[0]


forest = Claims()
forest.general("That is the problem with one tree.", "That is called bagging.")
forest.general("Averaging cannot cancel a shared mistake.")


@forest("Here is one tree, grown on all {} points.")
def _(case, rows):
    assert number(rows) == len(case.y)


@forest(
    "Resample the rows, and the tree changes.",
    "The predictions change, so part of what a tree learns is luck.",
)
def _(case):
    assert not case.is_steady


@forest(
    "Resample the rows, and here it still predicts the same for every one.",
    "Here the predictions hold steady, but on noisy data they often change.",
)
def _(case):
    assert case.is_steady


@forest("Each tree draws its rows with replacement: here it repeats {}, and leaves out {}.")
def _(case, repeated, left_out):
    times = [list(case.draws[0]).count(row) for row in range(len(case.y))]
    assert (number(repeated), number(left_out)) == (sum(count > 1 for count in times), times.count(0))


@forest(
    "At each split, a tree may use only {} of the {} features, picked at random.",
    "So each split draws {} of the {} features, and finds its best question there.",
)
def _(case, allowed, features):
    if case.model:
        assert case.trees[0].max_features_ == number(allowed) < number(features) == len(case.names)
        return
    drawn = [
        len(each)
        for member in case.clip.film.scene.lesson.scores.members
        for each in allowed_in(member).values()
    ]
    assert max(drawn, default=0) <= number(allowed) < number(features) == len(case.names)


@forest(
    "Here every split may use every feature, so only the rows differ.",
    "Here every split may use every feature.",
    "In this forest, though, every split gets to choose among all the features.",
)
def _(case):
    if case.model:
        assert case.trees[0].max_features_ == len(case.names)
        return
    for rows, tree in zip(case.draws, case.trees, strict=False):
        assert tree.predict(case.x) == case.grown(rows).predict(case.x)


@forest(
    "Grow {} trees like this, and average them.",
    "The model has {} trees like this, and averages them.",
    "Now we add tree after tree, each grown separately, until we have {} trees.",
)
def _(case, trees):
    assert number(trees) == len(case.trees)


@forest("This forest has just that one tree.", "With only one tree, there is nothing to average yet.")
def _(case):
    assert len(case.trees) == 1


@forest(
    "Weak colour means a close vote.",
    "The shading is their average vote, and it is pale where the classes nearly tie.",
)
def _(case):
    assert case.has_classes and len(case.names) <= 2


@forest("Put one row to the first tree: its leaf says {}.")
def _(case, answer):
    assert shows(answer, case.poll[0])


@forest("Put one row to the first tree: in its leaf, {} has a share of {}.")
def _(case, label, share):
    assert label == case.leaders(case.poll)[0]
    assert shows(share, case.poll[0][case.facts["classes"].index(label)])


@forest("Put it to every tree, and average their answers: {}.")
def _(case, average):
    assert shows(average, np.mean(case.poll))


@forest("Put it to every tree, and average their class shares: {} {}, with {}.")
def _(case, label, place, share):
    leaders = case.leaders(case.poll)
    assert (label, place) == (leaders[0], "leads" if len(leaders) == 1 else "ties for the lead")
    assert shows(share, np.mean(case.poll, axis=0).max())


@forest("Score each row with only the trees that left it out: the out-of-bag {}.")
def _(case, name):
    assert name == case.error_name


@forest(
    "No tree left a row out, so there is no out-of-bag error.",
    "Here every tree drew every row, so nothing is left to test on.",
)
def _(case):
    assert case.errors == (None, None)


@forest("On this data the forest’s {}, {}, is no better than its trees’ average, {}.")
def _(case, _, together, alone):
    assert shows(together, case.errors[0]) and shows(alone, case.errors[1]) and not below(*case.errors)


@forest("The forest’s {} ends at {}; its trees alone average {}.")
def _(case, _, together, alone):
    assert shows_fall(alone, case.errors[1], together, case.errors[0])


@forest("Grow a second forest on the same draws, allowing only {} of the {} features.")
def _(case, fewer, features):
    members = case.clip.film.scene.lesson.comparison.fewer.scores.members
    assert max(len(each) for member in members for each in allowed_in(member).values()) <= number(fewer)
    assert number(fewer) < number(features) == len(case.names) == case.facts["max_features"]


@forest("Grow a second forest on the same draws, allowing every feature: that is bagging.")
def _(case):
    own, bagging = case.facts["comparison"]["fewer_features"], case.facts["comparison"]["bagging"]
    assert own["oob_errors"] == [tree["oob_error"] for tree in case.facts["trees"]]
    assert bagging["oob_error"] == pytest.approx(case.error(case.rivals[0]))


@forest(
    "With bagging, two trees agree {} of the time; with fewer features, {}.",
    "With bagging, two trees have a correlation of {}; with fewer features, {}.",
)
def _(case, *texts):
    assert all(map(shows, texts, case.likenesses))
    assert texts[0].endswith("%") == case.has_classes


@forest("Here fewer features make the trees less alike.")
def _(case):
    assert 1 - case.likenesses[0] < 0.901 * (1 - case.likenesses[1])


@forest("Here fewer features make the trees more alike.")
def _(case):
    assert 1 - case.likenesses[1] < 0.901 * (1 - case.likenesses[0])


@forest("Here fewer features make the trees a little less alike.")
def _(case):
    assert 1 - case.likenesses[1] > 1 - case.likenesses[0] >= 0.899 * (1 - case.likenesses[1])


@forest("Here fewer features make the trees a little more alike.")
def _(case):
    assert 1 - case.likenesses[0] > 1 - case.likenesses[1] >= 0.899 * (1 - case.likenesses[0])


@forest("Here fewer features leave the trees just as alike.")
def _(case):
    assert case.likenesses[0] == pytest.approx(case.likenesses[1])


@forest(
    "The forest’s error is clearly lower.", "This time the random forest clearly wins, with the lower error."
)
def _(case):
    assert case.error_change == case.facts["comparison"]["error_change"] == "lower"


@forest(
    "The forest’s error is clearly higher.",
    "This time bagging clearly wins, so limiting the features does not always help.",
)
def _(case):
    assert case.error_change == case.facts["comparison"]["error_change"] == "higher"


@forest("The error is {} against {}: on {} points, too close to call.")
def _(case, fewer, bagging, rows):
    assert number(rows) == len(case.y)
    assert shows(fewer, case.facts["comparison"]["fewer_features"]["oob_error"])
    assert shows(bagging, case.facts["comparison"]["bagging"]["oob_error"])
    assert case.error_change == case.facts["comparison"]["error_change"] == "unclear"


# Of a fitted model.
forest.general(
    "Here is the first tree of a fitted model.",
    "A fair test needs new ones.",
    "That is a fair test only if these rows are new to it.",
)


@forest("Here are {} more of its trees.")
def _(case, others):
    assert number(others) == len(case.trees) - 1


@forest(
    "Each was grown on its own resample of the training rows.",
    "Each tree learned from its own random sample of rows, so the trees can disagree.",
)
def _(case):
    assert case.model.bootstrap


@forest(
    "Each was grown on all the training rows, with no resampling.",
    "These trees all learned from the same rows, so only random choices set them apart.",
)
def _(case):
    assert not case.model.bootstrap


@forest(
    "It tries just one threshold on each, picked at random.",
    "This model also picks its thresholds at random, a method known as extra trees.",
)
def _(case):
    assert case.trees[0].splitter == "random"


@forest("We cannot tell which rows a tree left out, so score all {} points supplied.")
def _(case, rows):
    assert number(rows) == len(case.y) and case.model.bootstrap and not case.has_training_rows


@forest("No resampling means no out-of-bag rows, so score all {} points supplied.")
def _(case, rows):
    assert number(rows) == len(case.y) and not case.model.bootstrap


@forest("The forest’s MSE is {}, on rows it was fitted on.")
def _(case, error):
    assert case.has_training_rows and shows(error, case.errors[0])


@forest("The forest’s MSE is {}; its trees alone average {}.")
def _(case, *errors):
    assert all(map(shows, errors, case.errors))


# Narration that no caption shares a check with.
forest.general(
    "Why grow a whole forest, when one tree can already predict?",
    "A tree sorts the rows, drawn as dots, into groups by asking about their features.",
    "The final groups are called leaves, and each leaf makes one prediction.",
    "Would slightly different data give us the same tree?",
    "This tree is the first in a forest that has already been trained.",
    "To find out, we grow a new tree on a random sample of our rows.",
    "Watch its questions as we try two more samples.",
    "A forest grows many trees, so that luck can average out.",
    "Watch the questions at the top as we look further into the forest.",
    "Each tree gets a bootstrap sample: pick a row at random, put it back, and pick again.",
    "When the sample is full, ringed rows have come up repeatedly, and dim rows never.",
    "Averaging helps most when the trees make different mistakes.",
    "Every split draws afresh, so even the strongest feature is not always on offer.",
    "Random rows and random features together make a random forest.",
    "Averaging such trees, each on its own bootstrap sample, is known as bagging.",
    "In practice, a forest has dozens of trees, or hundreds.",
    "The plot shows the average of their predictions.",
    "The bars count how often each feature is asked first.",
    "To see how a forest predicts, take one row, and start with the first tree.",
    "The row follows the questions down to the outlined leaf.",
    "The same row goes down every tree, and each gives its own answer.",
    "To test the forest fairly on a training row, which trees should vote?",
    "Ask only the trees that left that row out, because to them it is new.",
    "Testing every row that way gives the out-of-bag error.",
    "Now we measure the forest’s error on the rows that were supplied.",
    "The curve follows the error as trees are added, and the dashed line shows an average tree.",
    "Each row’s dot now moves to show how its prediction compares with the truth.",
    "With more rows or more trees, we could expect some to be left out.",
    "Be careful, because a forest usually looks too good on its own training rows.",
    "To see what limiting the features does, compare two forests with the same samples.",
    "Judging by their first questions, which forest’s trees will be more alike?",
    "Take two trees from each forest, and compare their predictions on rows that neither saw.",
    "The nearer their correlation is to 1, the more the two rise and fall together.",
    "When trees make the same mistake, their average makes it too.",
    "Offering fewer features is a trade: trees tend to be less alike, but each is often weaker.",
    "Now watch the errors of the two whole forests.",
    "Remember: make the trees differ, average their answers, and test on rows they never saw.",
)


@forest("After as many picks as there are rows, ringed rows have come up repeatedly, and dim rows never.")
def _(case):
    assert len(case.draws[0]) == len(case.y)


@forest("So this tree never sees {} of the rows.")
def _(case, left_out):
    assert number(left_out) == len(case.y) - len(set(case.draws[0]))


@forest("So each split is offered only some of the columns, drawn at random.")
def _(case):
    assert case.trees[0].max_features_ < len(case.names)


@forest("That leaf predicts {}, but this is only one tree’s opinion.")
def _(case, answer):
    assert says(answer, case.poll[0])


@forest("A leaf answers with each class’s share, and this one gives {} to {}.")
def _(case, share, label):
    assert says(share, case.poll[0][case.facts["classes"].index(label)])


@forest("Add up the answers and divide by {}, the number of trees, to get {}.")
def _(case, trees, average):
    assert number(trees) == len(case.trees) and says(average, np.max(np.mean(case.poll, axis=0)))


@forest("No class has a larger average, so the forest predicts {}.")
def _(case, label):
    assert label == case.verdict(case.poll)


@forest(
    "That average is the forest’s prediction for this row.",
    "Our measure is the mean squared error: square each miss, then take the average.",
)
def _(case):
    assert not case.has_classes


@forest("Our measure is the error rate, the share of rows predicted wrongly.")
def _(case):
    assert case.has_classes


@forest("Every tree votes on every row, and we check the result against the truth.")
def _(case):
    assert case.facts["trees"][-1]["error"] == pytest.approx(case.errors[0]) and not any(case.draws)


@forest("It is {} for an average tree, and {} for the forest.")
def _(case, alone, together):
    assert says(together, case.errors[0]) and says(alone, case.errors[1])
    assert number(together) < number(alone) or not below(*case.errors)


@forest("The forest wins, because some of its trees’ mistakes cancel out.")
def _(case):
    assert below(*case.errors)


@forest("So on this data, averaging has not helped.")
def _(case):
    assert not below(*case.errors)


@forest("Bagging offers each split every feature, while the random forest offers only {}.")
def _(case, fewer):
    members = case.clip.film.scene.lesson.comparison.fewer.scores.members
    drawn = [len(each) for member in members for each in allowed_in(member).values()]
    assert max(drawn, default=0) <= number(fewer) < len(case.names)


@forest(
    "Over all pairs, agreement is {} for bagging, and {} for the random forest.",
    "Over all pairs, the correlation is {} for bagging, and {} for the random forest.",
)
def _(case, *texts):
    assert all(map(says, texts, case.likenesses)) and texts[0].endswith("%") == case.has_classes


@forest("One tree’s error averages {} with bagging, and {} in the random forest.")
def _(case, *texts):
    for text, trees in zip(texts, case.forests, strict=True):
        own = [
            case.error([[] if row in drawn else [case.vote(tree, point)] for row, point in enumerate(case.x)])
            for tree, drawn in zip(trees, case.draws, strict=False)
        ]
        assert says(text, np.mean([error for error in own if error is not None]))


@forest("Their gap is too small or too uncertain to name a winner.")
def _(case):
    assert case.error_change == "unclear"


def one_good_feature():
    """Stumps that may not choose it are of no use."""
    x = np.random.RandomState(0).normal(size=(30, 3)).round(2)
    x[:, 0] += np.sign(x[:, 0])
    return Averaged("forest", x, 3.0 * (x[:, 0] > 0), trees=6, max_depth=1, max_features=1, seed=0)


def only_noise():
    """Fewer features happen to make its trees a little more alike."""
    x, y = np.random.RandomState(3).normal(size=(20, 3)), np.random.RandomState(4).normal(size=20)
    return Averaged("forest", x.round(2), y.round(1), trees=4, max_depth=1, seed=0)


def test_every_claim_of_forest():
    cases = (
        Averaged(
            "forest", x, y, trees=pick(random, 1, 2, 6), max_depth=pick(random, 1, 3), seed=random.randint(9)
        )
        for random, x, y in tables(150, lengths=[2, 3, 8, 14, 24])
    )
    fitted = [
        Fitted(RandomForestRegressor(max_features=2, max_samples=0.5)),
        Fitted(RandomForestRegressor(), rows=20),
        Fitted(ExtraTreesRegressor()),
    ]
    forest.hold(chain(cases, [one_good_feature(), only_noise()], fitted))
