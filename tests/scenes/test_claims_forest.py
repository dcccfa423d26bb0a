"""What `forest` says, against brute force."""

from functools import cached_property
from itertools import chain, permutations

import by_hand
import numpy as np
import pytest
from by_hand import below, same
from claims import Case, Claims, number, pick, shows, shows_fall, tables
from ensemble_support import allowed_in
from scipy.stats import sem

from splitviz.engine.forest import bootstrap

SIDES = "bagging", "fewer_features"


class Averaged(Case):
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
            assert listed["oob_error"] == pytest.approx(self.out_of_bag(places[: place + 1]))
        return self.out_of_bag(places), np.mean(own) if own else None

    @cached_property
    def rivals(self):
        """For bagging, then for fewer features: each row's votes by the trees that left it out."""
        comparison = self.clip.film.scene.lesson.comparison
        forests = (
            [self.grown(rows) for rows in self.draws[: self.options["trees"]]],
            self.regrown(comparison.fewer.scores.members),
        )
        return [
            [
                [
                    self.vote(tree, point)
                    for tree, drawn in zip(trees, self.draws, strict=False)
                    if row not in drawn
                ]
                for row, point in enumerate(self.x)
            ]
            for trees in forests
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


forest = Claims()
forest.general("That is the problem with one tree.", "That is called bagging.")
forest.general("Averaging cannot cancel a shared mistake.")


@forest("Here is one tree, grown on all {} points.")
def _(case, rows):
    assert number(rows) == len(case.y)


@forest("Resample the rows, and the tree changes.")
def _(case):
    assert not case.is_steady


@forest("Resample the rows, and here it still predicts the same for every one.")
def _(case):
    assert case.is_steady


@forest("Each tree draws its rows with replacement: here it repeats {}, and leaves out {}.")
def _(case, repeated, left_out):
    times = [list(case.draws[0]).count(row) for row in range(len(case.y))]
    assert (number(repeated), number(left_out)) == (sum(count > 1 for count in times), times.count(0))


@forest("At each split, a tree may use only {} of the {} features, picked at random.")
def _(case, allowed, features):
    drawn = [
        len(each)
        for member in case.clip.film.scene.lesson.scores.members
        for each in allowed_in(member).values()
    ]
    assert max(drawn, default=0) <= number(allowed) < number(features) == len(case.names)


@forest("Here every split may use every feature, so only the rows differ.")
def _(case):
    for rows, tree in zip(case.draws, case.trees, strict=False):
        assert tree.predict(case.x) == case.grown(rows).predict(case.x)


@forest("Grow {} trees like this, and average them.")
def _(case, trees):
    assert number(trees) == len(case.trees)


@forest("This forest has just that one tree.")
def _(case):
    assert len(case.trees) == 1


@forest("Weak colour means a close vote.")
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


@forest("No tree left a row out, so there is no out-of-bag error.")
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


@forest("The forest’s error is clearly lower.")
def _(case):
    assert case.error_change == case.facts["comparison"]["error_change"] == "lower"


@forest("The forest’s error is clearly higher.")
def _(case):
    assert case.error_change == case.facts["comparison"]["error_change"] == "higher"


@forest("The error is {} against {}: on {} points, too close to call.")
def _(case, fewer, bagging, rows):
    assert number(rows) == len(case.y)
    assert shows(fewer, case.facts["comparison"]["fewer_features"]["oob_error"])
    assert shows(bagging, case.facts["comparison"]["bagging"]["oob_error"])
    assert case.error_change == case.facts["comparison"]["error_change"] == "unclear"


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
    forest.hold(chain(cases, [one_good_feature(), only_noise()]))
