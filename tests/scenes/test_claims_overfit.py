"""What `overfit` says, against brute force."""

from functools import cached_property
from itertools import pairwise
from types import SimpleNamespace

import by_hand
import numpy as np
from by_hand import below, first_lowest, is_clear_gain, same
from claims import Case, Claims, any_criterion, number, pick, says, says_fall, shows, shows_fall, tables


class Deepened(Case):
    @cached_property
    def errors(self):
        """By part, then by depth from 0."""
        parts = vars(self.clip.film.scene.lesson.parts)
        assert sorted(np.concatenate(list(parts.values()))) == list(range(len(self.y)))
        tree = self.grown(parts["train"])
        depths = range(tree.levels()[-1].depth + 1)
        return SimpleNamespace(
            **{
                part: [by_hand.error(tree.predict(self.x[rows], depth), self.y[rows]) for depth in depths]
                for part, rows in parts.items()
            }
        )

    @property
    def best(self):
        return first_lowest(self.errors.validation)

    @property
    def first(self):
        return min(self.best, 1)

    @property
    def passes_test(self):
        parts = self.clip.film.scene.lesson.parts
        tree, rows = self.grown(parts.train), parts.test[:, None]
        before, after = (
            [by_hand.error(tree.predict(self.x[row], depth), self.y[row]) for row in rows]
            for depth in (0, self.best)
        )
        return is_clear_gain(before, after)

    def leaves_at(self, depth):
        tree = self.grown(self.clip.film.scene.lesson.parts.train)
        return 1 + sum(bool(node.children) and node.depth < depth for node in tree.levels())

    def deepest(self, depth, name, train, validation):
        """The deepest tree's two errors, once what is said of it has been checked."""
        errors = self.errors.train[-1], self.errors.validation[-1]
        assert (number(depth), name) == (len(self.errors.train) - 1, self.error_name)
        assert shows(train, errors[0]) and shows(validation, errors[1])
        return errors


overfit = Claims()


@overfit("Train on {} rows.")
def _(case, rows):
    assert (
        number(rows) == len(case.y) - 2 * (len(case.y) // 4) == len(case.clip.film.scene.lesson.parts.train)
    )


@overfit("Keep {} to choose the depth, and hide {} for one final test.")
def _(case, validation, test):
    parts = case.clip.film.scene.lesson.parts
    assert (number(validation), number(test)) == (len(parts.validation), len(parts.test))


@overfit("Start at depth {}, and measure the {} on training and on validation rows.")
def _(case, depth, name):
    assert (number(depth), name) == (case.first, case.error_name)


overfit.general("Let it grow deeper.")


@overfit("By depth {}, validation {} is down to {}.")
def _(case, depth, _, error):
    validation = case.errors.validation
    assert number(depth) == case.best and shows(error, validation[case.best])
    assert below(validation[case.best], validation[case.first])


@overfit("Now it chases chance detail: training {} falls to {}, but validation rises to {}.")
def _(case, _, train, validation):
    errors, best_error = case.errors, case.facts["steps"][0]["placeholders"]["best_error"]
    assert shows(train, errors.train[-1]) and below(errors.train[-1], errors.train[case.best])
    assert shows_fall(validation, errors.validation[-1], best_error, errors.validation[case.best])


@overfit("Going deeper does not help: at depth {}, validation {} is {}.")
def _(case, depth, _, error):
    assert case.best < number(depth) == len(case.errors.train) - 1 and shows(
        error, case.errors.validation[-1]
    )


@overfit("On this data the validation {} never turns up.")
def _(case, _):
    assert not any(below(*pair) for pair in pairwise(case.errors.validation[case.first :]))


@overfit("Several depths tie for the lowest validation {}.")
def _(case, _):
    assert sum(same(error, min(case.errors.validation)) for error in case.errors.validation) > 1


@overfit(
    "It is lowest from depth {}.",
    "Choose the shallowest: {}.",
    "Choose the depth with the lowest validation MSE: {}.",
    "Choose the depth with the lowest validation error rate: {}.",
    "Here no tree does better on the validation rows than depth {}.",
)
def _(case, depth):
    assert number(depth) == case.best


@overfit(
    "Only now score the hidden test rows, once: MSE {}.",
    "Only now score the hidden test rows, once: error rate {}.",
)
def _(case, error):
    assert shows(error, case.errors.test[case.best])


@overfit("That is no gain over no split at all, {}.")
def _(case, error):
    assert shows(error, case.errors.test[0]) and not below(case.errors.test[case.best], case.errors.test[0])


@overfit("No split at all scores {}; on so few rows, the gain could be chance.")
def _(case, error):
    assert shows(error, case.errors.test[0]) and not case.passes_test
    assert below(case.errors.test[case.best], case.errors.test[0])


@overfit("That is far from the validation score: each is only an estimate.")
def _(case):
    low, high = sorted([case.errors.test[case.best], case.errors.validation[case.best]])
    assert high > 1.49 * low


@overfit("Depth {} is best on the validation rows, but the test rows show no clear gain from it.")
def _(case, depth):
    assert number(depth) == case.best > 0 and not case.passes_test


@overfit("Too shallow misses the pattern; too deep fits chance detail.")
def _(case):
    train, validation = case.errors.train, case.errors.validation
    assert train[1] > train[case.best] > train[-1]
    assert validation[1] > validation[case.best] < validation[-1] and case.passes_test


@overfit("Depth {} lies between.")
def _(case, depth):
    assert 1 < number(depth) == case.best < len(case.errors.train) - 1


@overfit("Here the shallowest tree is best: more cuts do not help on the validation rows.")
def _(case):
    assert case.best == case.first < len(case.errors.train) - 1


@overfit("Depth {} overfits: training {} is {}, and validation {}.")
def _(case, *said):
    train, validation = case.deepest(*said)
    is_past_best = train < case.errors.train[case.best] and validation > case.errors.validation[case.best]
    assert is_past_best or validation >= 2 * train


@overfit("At depth {} no overfitting shows: training {} is {}, and validation {}.")
def _(case, *said):
    train, validation = case.deepest(*said)
    assert validation - train <= 0.05 * case.errors.train[0]


@overfit("At depth {}, training {} is {}, and validation {}.")
def _(case, *said):
    case.deepest(*said)


# The narration.
overfit.general(
    "How many questions should we let a decision tree ask?",
    "A tree is only useful if it predicts well on rows that it has never seen.",
    "So we deal our rows into three sets, and the tree learns only from the training set.",
    "The validation set stands in for new rows while we compare trees.",
    "The test set stays locked away until the very end.",
    "A tree’s depth is the most questions it asks before it reaches a leaf, where it predicts.",
    "Each extra level lets the leaves split again, so the tree can follow finer detail.",
    "The chart tracks both errors as the depth grows, and lower is better.",
    "What do you expect the two errors to do if we go deeper still?",
    "Watch the two curves as the leaves multiply, with fewer and fewer training rows in each.",
    "So which depth would you choose?",
    "We go by the validation curve, and take its lowest point, marked with a star.",
    "Training error would be a poor guide, since it rewards a tree for memorising its own rows.",
    "Now, is the winner’s validation error a fair forecast for new data?",
    "Not quite: we picked this tree for doing well on those very rows, perhaps partly by luck.",
    "The test rows played no part in any choice, so they give a fair estimate.",
    "That is the figure to report, and we must not go back and tune the tree to improve it.",
    "A tree overfits when it learns details of its training rows that do not hold for new ones.",
    "The best depth depends on the data, so find it afresh for each new table.",
    "Remember: learn on the training rows, choose on the validation rows, and test only once.",
)


@overfit(
    "Our first tree has depth {}, and just {}.",
    "The line shows what our first tree predicts, with depth {} and just {}.",
)
def _(case, depth, leaves):
    assert (number(depth), number(leaves)) == (case.first, case.leaves_at(case.first))


@overfit("We score it by mean squared error: square how far off each prediction is, and take the mean.")
def _(case):
    assert not case.has_classes


@overfit("To measure its error, we find the share of rows that it puts in the wrong class.")
def _(case):
    assert case.has_classes


@overfit("That comes to {} on the training rows, and {} on the validation rows.")
def _(case, train, validation):
    assert says(train, case.errors.train[case.first]) and says(validation, case.errors.validation[case.first])


@overfit("The validation error was {}, and has fallen to {}, so the extra splits seem to help.")
def _(case, before, after):
    assert says_fall(before, case.errors.validation[case.first], after, case.errors.validation[case.best])


@overfit("At depth {}, the tree has {}, and its training error is {}.")
def _(case, depth, leaves, error):
    assert (number(depth), number(leaves)) == (len(case.errors.train) - 1, case.leaves_at(number(depth)))
    assert says(error, case.errors.train[-1])


@overfit(
    "But the validation error climbs to {}, because the extra splits fit noise that new rows do not share."
)
def _(case, error):
    train, validation = case.errors.train, case.errors.validation
    assert says(error, validation[-1]) and below(validation[case.best], validation[-1])
    assert below(train[-1], train[case.best])


@overfit("The validation error ends at {}, so the extra splits bring no gain on unseen rows.")
def _(case, error):
    assert says(error, case.errors.validation[-1]) and case.best < len(case.errors.train) - 1


@overfit("That is depth {}, with {}.")
def _(case, depth, leaves):
    assert (number(depth), number(leaves)) == (case.best, case.leaves_at(case.best))


@overfit("The validation error was {}, and the test error is {}.")
def _(case, validation, test):
    assert says(test, case.errors.test[case.best]) and says(validation, case.errors.validation[case.best])


@overfit("That is not clearly better than asking no questions at all, so be wary of this tree.")
def _(case):
    assert case.best > 0 and not case.passes_test


@overfit("The shallowest tree underfits: it is too simple, even for its own training rows.")
def _(case):
    for errors in (case.errors.train, case.errors.validation):
        assert below(errors[case.best], errors[case.first])


@overfit("The deepest tree overfits: it learns details of its training rows that do not hold for new ones.")
def _(case):
    train, validation = case.errors.train, case.errors.validation
    is_past_best = train[-1] < train[case.best] and validation[-1] > validation[case.best]
    assert is_past_best or validation[-1] >= 2 * train[-1]


def test_a_balanced_error_is_explained_as_one():
    y = np.array(list("pppq" * 6))
    case = Case("overfit", np.c_[y == "q"], y, class_weight="balanced")
    assert "the share of each class that it gets wrong" in case.facts["steps"][1]["narration"]


def test_every_claim_of_overfit():
    overfit.hold(
        Deepened("overfit", x, y, criterion=any_criterion(random, y), max_depth=pick(random, 1, 3, 8))
        for random, x, y in tables(220, lengths=[5, 12, 30, 60])
    )
