"""What `boost` says, against brute force."""

from functools import cached_property
from itertools import pairwise
from types import SimpleNamespace

import by_hand
import numpy as np
import pytest
from boost_speech import GENERAL_SPEECH
from by_hand import below, first_lowest, is_clear_gain, same
from claims import Case, Claims, number, pick, says, says_fall, shows, shows_fall, tables


class Boosted(Case):
    """Boosting from the textbook. It takes from the clip only the rows dealt, and how far a step was cut."""

    @cached_property
    def parts(self):
        return {part: rows for part, rows in vars(self.clip.film.scene.lesson.parts).items() if len(rows)}

    @cached_property
    def targets(self):
        if not self.has_classes:
            return self.y[:, None]
        return (self.y[:, None] == np.array(self.facts["classes"])).astype(float)

    @cached_property
    def scored(self):
        """The second of two classes, or the commonest of more."""
        return 1 if self.targets.shape[1] == 2 else self.targets[self.parts["train"]].sum(axis=0).argmax()

    @property
    def followed_row(self):
        row = self.clip.film.scene.lesson.followed_row
        assert row in self.parts["train"]
        return row

    @property
    def first_questions(self):
        assert self.worked
        return {(cut.feature, cut.threshold) for cut in self.first_cuts if cut}

    @property
    def scored_class(self):
        return self.facts["classes"][self.scored]

    @cached_property
    def leftmost(self):
        """The training rows in that leaf of the first tree, and their mean residual."""
        train = self.parts["train"]
        residuals = (self.targets - self.fitted(self.worked.scores[0]))[train, self.scored]
        tree = leaf = by_hand.grow(self.x[train], residuals, "squared_error", self.options["max_depth"])
        while leaf.cut:
            leaf = leaf.children[0]
        return train[[tree.way(row)[-1] is leaf for row in self.x[train]]], leaf.prediction

    def fitted(self, scores):
        """With two classes, the first one's score stays at 0."""
        if not self.has_classes:
            return scores
        powers = np.exp(scores - scores.max(axis=1, keepdims=True))
        return powers / powers.sum(axis=1, keepdims=True)

    def loss(self, scores, rows):
        if not self.has_classes:
            return by_hand.error(scores[rows, 0], self.y[rows])
        own = (scores * self.targets).sum(axis=1)
        return float(np.mean((np.logaddexp.reduce(scores, axis=1) - own)[rows]))

    def full_steps(self, scores):
        train, fitted, classes = self.parts["train"], self.fitted(scores), self.targets.shape[1]
        residuals, steps = self.targets - fitted, np.zeros_like(scores)
        for column in [1] if classes == 2 else range(classes):
            tree = by_hand.grow(
                self.x[train], residuals[train, column], "squared_error", self.options["max_depth"]
            )
            if column == self.scored:
                self.first_cuts.append(tree.cut)
            leaves = np.array([id(tree.way(row)[-1]) for row in self.x])
            for leaf in set(leaves):
                rows = train[leaves[train] == leaf]
                chance = fitted[rows, column]
                divisor = np.sum(chance * (1 - chance)) if self.has_classes else len(rows)
                steps[leaves == leaf, column] = residuals[rows, column].sum() / divisor if divisor else 0
        return steps * (classes - 1) / classes if classes > 2 else steps

    @cached_property
    def worked(self):
        train, cut_to = (
            self.parts["train"],
            {each["round"]: each["share"] for each in self.facts["shortened"]},
        )
        self.first_cuts = []
        start = self.targets[train].mean(axis=0)
        if self.has_classes:
            start = np.log(np.maximum(start, np.finfo(np.float32).eps))
        scores, overshot = [np.tile(start, (len(self.y), 1))], []
        for count in range(1, self.options["trees"] + 1):
            change = self.options["learning_rate"] * self.full_steps(scores[-1])
            if self.loss(scores[-1] + change, train) > self.loss(scores[-1], train) * (1 + 1e-9) + 1e-14:
                overshot.append(count)
            scores.append(scores[-1] + cut_to.get(count, 1) * change)
        assert overshot == list(cut_to)
        losses = {part: [self.loss(each, rows) for each in scores] for part, rows in self.parts.items()}
        return SimpleNamespace(**losses, overshot=overshot, scores=scores)

    @property
    def best(self):
        assert self.facts["best"] == first_lowest(self.worked.validation)
        return self.facts["best"]


boost = Claims()
boost.general(
    "Each stick is a residual: what the model still gets wrong.",
    "Give them their own panel.",
    "Fit a small tree to the residuals.",
    "Fit a second tree to what is left.",
    "So keep no tree.",
    "Raising one raises its chance.",
)


@boost("Boosting starts with the training rows’ mean, {}.")
def _(case, mean):
    assert shows(mean, case.y[case.parts["train"]].mean())


@boost("Boosting starts from the training shares: {} has a chance p of {} everywhere.")
def _(case, label, share):
    assert shows(share, np.mean(case.y[case.parts["train"]] == label))


@boost("A residual is what is still wrong: 1 for {} or else 0, minus that chance.")
def _(case, label):
    is_label = case.y[case.parts["train"]] == label
    residuals = is_label - is_label.mean()
    assert case.facts["tree"]["left"]["value"] == pytest.approx(
        by_hand.grow(case.x[case.parts["train"]], residuals, "squared_error", 1).children[0].prediction
    )


@boost("Trees add to a score that rises with p: the log-odds, ln(p ÷ (1 − p)).")
def _(case):
    chance = np.mean(case.y[case.parts["train"]] == case.facts["classes"][1])
    assert case.facts["start"]["score"] == pytest.approx([np.log(chance / (1 - chance))])


@boost("Each class gets its own.", "Trees add to a score for each class.")
def _(case):
    assert len(case.facts["start"]["score"]) == len(case.facts["classes"]) > 2


@boost("A leaf’s step is {}/{} of its mean residual ÷ p(1 − p).")
def _(case, fewer, classes):
    train, (start, after, *_) = case.parts["train"], case.worked.scores
    chance, leaf = case.fitted(start)[0, case.scored], case.facts["tree"]
    while "left" in leaf:
        goes_left = case.x[train[0], case.names.index(leaf["feature"])] <= leaf["threshold"]
        leaf = leaf["left" if goes_left else "right"]
    step = number(fewer) / number(classes) * leaf["value"] / (chance * (1 - chance))
    assert (after - start)[train[0], case.scored] == pytest.approx(case.options["learning_rate"] * step)


@boost("A leaf’s step is its mean residual ÷ p(1 − p).")
def _(case):
    assert len(case.facts["classes"]) == 2 and 1 not in case.worked.overshot


@boost(
    "Add it, scaled by the learning rate, {}.",
    "Scale it by {}, and add it too.",
    "Add it to the log-odds, times the learning rate, {}.",
    "Add it to the class’s score, times the learning rate, {}.",
    "Turn its leaves into steps too, and add {} times each.",
    "Add it to the score, times the learning rate, {}.",
)
def _(case, rate):
    assert number(rate) == case.options["learning_rate"]
    assert case.facts["stages"][case.step_number - 1]["train"] == pytest.approx(
        case.worked.train[case.step_number]
    )


@boost("Training MSE falls from {} to {}.")
def _(case, before, after):
    assert shows_fall(before, case.worked.train[0], after, case.worked.train[1])


@boost("Training MSE stays at {}.")
def _(case, error):
    assert shows(error, case.worked.train[1]) and same(*case.worked.train[:2])


@boost("Each leaf’s mean becomes a step, shortened here or it would raise the training log loss.")
def _(case):
    assert case.step_number in case.worked.overshot


@boost("Again and again: each tree mends some of what those before it left.")
def _(case):
    assert all(later < earlier for earlier, later in pairwise(case.worked.train[2:]))


@boost("Again and again, though the training {} all but stops falling.")
def _(case, _):
    train = case.worked.train
    assert train[-2] - train[-1] < 1e-9 * train[0]


@boost("In {} the steps are shortened, or they would raise the training log loss.")
def _(case, rounds):
    assert number(rounds) == sum(count > 2 for count in case.worked.overshot)


@boost("These are the trees for {}.")
def _(case, label):
    assert label == case.facts["classes"][case.scored]


@boost("Each tree is fitted to new residuals, so their first questions vary.")
def _(case):
    assert len(case.first_questions) > 1


@boost("Here only one question is ever asked first.")
def _(case):
    assert len(case.first_questions) == 1


@boost("For one row, the start plus {} times what each tree says gives {} a chance of {}.")
def _(case, rate, label, chance):
    assert (number(rate), label) == (case.options["learning_rate"], case.facts["classes"][case.scored])
    assert shows(chance, case.fitted(case.worked.scores[-1])[case.followed_row, case.scored])


@boost("For one row, the start plus {} times what each tree says gives {}.")
def _(case, rate, prediction):
    assert number(rate) == case.options["learning_rate"]
    assert shows(prediction, case.worked.scores[-1][case.followed_row, 0])


@boost("The truth is {}.")
def _(case, truth):
    assert shows(truth, case.y[case.followed_row])


@boost("With {}, training {} goes from {} to {}.")
def _(case, trees, _, before, after):
    assert number(trees) == case.options["trees"]
    assert shows_fall(before, case.worked.train[0], after, case.worked.train[-1])


@boost("With {}, training {} stays at {}.")
def _(case, trees, _, error):
    assert number(trees) == case.options["trees"]
    assert shows(error, case.worked.train[0]) and same(case.worked.train[0], case.worked.train[-1])


@boost("No rows were held out to check it.")
def _(case):
    assert len(case.parts["train"]) == len(case.y)


@boost("Validation {} never falls below where it starts, {}.")
def _(case, _, error):
    assert case.best == 0 and shows(error, case.worked.validation[0])


@boost("With {}, validation {} falls from {} to {}, its lowest yet.")
def _(case, trees, _, before, after):
    assert number(trees) == case.best == case.options["trees"]
    assert shows_fall(before, case.worked.validation[0], after, case.worked.validation[-1])


@boost("Stop at {}: validation {} is lowest there, at {}.")
def _(case, trees, _, error):
    assert number(trees) == case.best and shows(error, case.worked.validation[case.best])


@boost("With {} it overfits, at {}.")
def _(case, trees, error):
    worked, best_error = case.worked, case.facts["steps"][0]["placeholders"]["best_error"]
    assert number(trees) == case.options["trees"] and worked.train[-1] < worked.train[case.best]
    assert shows_fall(error, worked.validation[-1], best_error, worked.validation[case.best])


@boost("With {} it is about the same.")
def _(case, trees):
    validation = case.worked.validation
    assert number(trees) == case.options["trees"]
    assert validation[-1] == pytest.approx(validation[case.best], rel=0.02, abs=0.001 * validation[0])


@boost("Only now score the test rows, once: {} with {}, against {} with none.")
def _(case, error, trees, start):
    assert number(trees) == case.best
    assert shows(error.split()[-1], case.worked.test[case.best]) and shows(start, case.worked.test[0])
    holds = "does not hold" not in case.facts["steps"][-1]["caption"]
    assert (
        holds
        == below(case.worked.test[case.best], case.worked.test[0])
        == (number(error.split()[-1]) < number(start))
    )
    rows = case.parts["test"][:, None]
    before, after = ([case.loss(case.worked.scores[count], row) for row in rows] for count in (0, case.best))
    is_doubted = "could be chance" in case.facts["steps"][-1]["caption"]
    assert is_doubted == (holds and not is_clear_gain(before, after))


# Both are checked with the sentence before them.
boost.general(
    "The validation rows’ gain does not hold on these.", "On so few rows, that gain could be chance."
)


@boost("Only now score the test rows, once: {} with no tree.")
def _(case, error):
    assert case.best == 0 and shows(error.split()[-1], case.worked.test[0])


@boost("Boosting did not help on the validation rows.")
def _(case):
    assert case.best == 0


# The narration.
boost.general(
    *GENERAL_SPEECH,
    "Each leaf’s value is the mean residual of its rows.",
    "A mean residual is a change in chance, so we must turn it into a step in the score.",
    "So we take truth minus prediction again, and grow a fresh tree on those numbers.",
    "The rows’ chances can now differ, so each leaf averages the divisor over its rows.",
    "Now we repeat: find the residuals, fit a tree, scale it, and add it.",
    "Too many trees can start to learn the noise in the training rows, which is called overfitting.",
    "So the validation rows, which stand in for new data, decide how many to keep.",
    "The validation rows made that choice, so a fair score needs fresh ones: the test rows.",
)


@boost(
    "The model learns only from the training rows, and the others are held back for later.",
    "Watch the curve for the validation rows, which no tree learns from.",
)
def _(case):
    assert not set(case.parts["train"]) & {*case.parts["validation"], *case.parts["test"]}


@boost("The first guess is the same for every row: the mean, {}.")
def _(case, mean):
    assert says(mean, case.y[case.parts["train"]].mean())


@boost("Our first guess at any row’s chance of {} is its share of the training rows, {}.")
def _(case, label, share):
    assert label == case.scored_class and says(share, np.mean(case.y[case.parts["train"]] == label))


@boost("That score is called the log-odds: it is 0 for an even chance, and here it is {}.")
def _(case, score):
    first, second = case.targets[case.parts["train"]].sum(axis=0)
    tiny = np.finfo(np.float32).eps  # in place of a class that no training row has
    assert says(score, np.log(max(second / (first + second), tiny) / max(first / (first + second), tiny)))


@boost(
    "Count the truth as 1 for {}, and as 0 for any other row.",
    "Every class gets its own tree in each round, and we follow the one for {}.",
)
def _(case, label):
    assert label == case.scored_class


@boost("That comes to {} for rows of that class, and to {} for the rest.")
def _(case, own, others):
    share = case.targets[case.parts["train"], case.scored].mean()
    assert says(own, 1 - share) and says(others, -share)


@boost(
    "A tree can chase noise, so we multiply its values by a learning rate, here {}.",
    "We multiply each step by a safety factor, the learning rate of {}, and add it to the score.",
)
def _(case, rate):
    assert number(rate) == case.options["learning_rate"]


@boost("In the leftmost leaf, {} plus {} times {} gives about {}.")
def _(case, start, rate, mean, after):
    (rows, residual), scores = case.leftmost, case.worked.scores
    assert says(start, scores[0][0, 0]) and number(rate) == case.options["learning_rate"]
    assert says(mean, residual) and says(after, scores[1][rows[0], 0])


@boost(
    "Multiply the current chance by 1 minus that chance, and divide the leaf’s mean by the result.",
    "Multiply the current chance by 1 minus that chance, divide the leaf’s mean by the result, "
    "and keep {} parts in {}.",
)
def _(case, kept="1", parts="1"):
    (rows, mean), start = case.leftmost, case.worked.scores[0]
    chance = case.fitted(start)[0, case.scored]
    step = number(kept) / number(parts) * mean / (chance * (1 - chance))
    assert step == pytest.approx(case.full_steps(start)[rows[0], case.scored])


@boost("In the leftmost leaf, a mean of {} becomes a step of {}.")
def _(case, mean, step):
    (rows, residual), (start, after, *_) = case.leftmost, case.worked.scores
    assert says(mean, residual)
    assert says(step, (after - start)[rows[0], case.scored] / case.options["learning_rate"])


@boost("Here full steps would overshoot and raise the error, so we shorten them.")
def _(case):
    assert case.step_number in case.worked.overshot


@boost("On the training rows, the {} began at {}, and is now {}.")
def _(case, error, before, after):
    assert error == ("log loss" if case.has_classes else "mean squared error")
    train = case.worked.train
    assert says(before, train[0]) and says(after, train[2 if case.step == "add-2" else -1])


@boost("They vary, as each tree faces the residuals that the earlier ones left.")
def _(case):
    assert len(case.first_questions) > 1


@boost("Here there is only one, though new residuals can call for new questions.")
def _(case):
    assert len(case.first_questions) == 1


@boost("For this row we predict {}, against a truth of {}.")
def _(case, prediction, truth):
    assert says(prediction, case.worked.scores[-1][case.followed_row, 0])
    assert says(truth, case.y[case.followed_row])


@boost("This row’s chance of {} comes to {}.")
def _(case, label, chance):
    assert label == case.scored_class
    assert says(chance, case.fitted(case.worked.scores[-1])[case.followed_row, case.scored])


@boost("Their error is lowest with {}, so that is the model we keep.")
def _(case, trees):
    assert number(trees) == case.best > 0


@boost("No number of trees lowers their error, so we keep only the first guess.")
def _(case):
    assert case.best == 0


@boost("It is {} there, and climbs to {} with {}.")
def _(case, low, high, trees):
    validation = case.worked.validation
    assert number(trees) == case.options["trees"]
    assert says_fall(high, validation[-1], low, validation[case.best])


@boost("With the first guess alone, their {} is {}.")
def _(case, _, error):
    assert says(error, case.worked.test[0])


@boost("With {}, it is {}.")
def _(case, trees, error):
    assert number(trees) == case.best and says(error, case.worked.test[case.best])


@boost("So on these rows, boosting has not helped.")
def _(case):
    assert not below(case.worked.test[case.best], case.worked.test[0])


@boost("With so few test rows, that difference could be luck.")
def _(case):
    rows = case.parts["test"][:, None]
    before, after = ([case.loss(case.worked.scores[count], row) for row in rows] for count in (0, case.best))
    assert not is_clear_gain(before, after)


def one_in_fifty(seed):
    random = np.random.RandomState(seed)
    return random.normal(size=(150, 2)).round(1), np.where(random.permutation(150) < 3, "rare", "usual")


def test_every_claim_of_boost():
    chequer = [[0, 0], [0, 1], [1, 0], [1, 1]], [0.5, 1.5, 1.5, 0.5]
    seeded = [
        Boosted(
            "boost",
            x,
            y,
            trees=pick(random, 1, 3, 6),
            learning_rate=pick(random, 0.3, 1.0),
            max_depth=pick(random, 1, 2),
            test_size=pick(random, 0, 0.25, 0.25),
        )
        for random, x, y in tables(160, widths=[1, 2], lengths=[3, 8, 24, 48])
    ]
    whole = {"trees": 6, "learning_rate": 1.0, "max_depth": 1, "test_size": 0}
    overshooting = [Boosted("boost", *one_in_fifty(seed), **whole) for seed in range(8)]
    boost.hold([*seeded, *overshooting, Boosted("boost", *chequer, **whole)])
