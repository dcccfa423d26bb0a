"""What `overfit`, `prune`, `forest`, `boost` and `limits` say, against brute force."""

from functools import cached_property
from itertools import pairwise
from types import SimpleNamespace

import by_hand
import numpy as np
import pytest
from by_hand import below, same
from claims import Case, Claims, any_criterion, number, pick, shows, shows_fall, tables

import splitviz
from splitviz.data.sets.builtin import BUILTINS
from splitviz.engine.forest import bootstrap
from splitviz.engine.validation import make_folds


def first_lowest(errors):
    return next(place for place, error in enumerate(errors) if same(error, min(errors)))


def is_clear_gain(before, after):
    """A paired t of over 2, from the sums."""
    gains = np.subtract(before, after)
    n, total, squares = len(gains), gains.sum(), (gains**2).sum()
    return total > 0 and total**2 * (n - 1) > 4 * (n * squares - total**2) * (1 + 1e-9)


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


@overfit("That is no clear gain over no split at all, {}.")
def _(case, error):
    assert shows(error, case.errors.test[0]) and not case.passes_test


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


def test_every_claim_of_overfit():
    overfit.hold(
        Deepened("overfit", x, y, criterion=any_criterion(random, y), max_depth=pick(random, 1, 3, 8))
        for random, x, y in tables(220, lengths=[5, 12, 30, 60])
    )


class Pruned(Case):
    @cached_property
    def gains(self):
        """For each link, the impurity that it removes for each leaf that it adds."""
        found = []
        for node in self.tree.branches():
            left = sum(leaf.total for leaf in node.leaves())
            removed = 0 if same(node.total, left) else node.total - left
            found.append(removed / len(self.y) / (len(node.leaves()) - 1))
        return found

    @property
    def weakest(self):
        links = zip(self.tree.branches(), self.gains, strict=True)
        return [node for node, gain in links if same(gain, min(self.gains))]

    def leaves_at(self, alpha):
        return len(self.tree.leaves(pruned=by_hand.pruned_at(self.tree, alpha)))

    @cached_property
    def errors(self):
        """The cross-validated error of each tree that an alpha gives, by its leaves."""
        points = [step["alpha"] for step in self.facts["path"][1:]]
        points = [low for low, high in pairwise([*points, np.inf]) if high == np.inf or not same(low, high)]
        middles = [np.sqrt(low * high) or 1e-13 * self.parent for low, high in pairwise(points)]
        codes = np.unique(self.y, return_inverse=True)[1]
        folds = make_folds(codes, self.facts["task"], self.options["folds"], seed=0)
        trees = [self.grown(np.delete(np.arange(len(self.y)), held)) for held in folds]
        errors = {}
        for alpha in [0, *middles, 1e6 * self.parent]:
            total = 0
            for held, tree in zip(folds, trees, strict=True):
                predicted = tree.predict(self.x[held], pruned=by_hand.pruned_at(tree, alpha))
                total += len(held) * by_hand.error(predicted, self.y[held])
            errors[self.leaves_at(alpha)] = total / len(self.y)
        return errors

    @property
    def equals(self):
        """The leaves of each tree with the lowest error."""
        return [leaves for leaves, error in self.errors.items() if same(error, min(self.errors.values()))]


prune = Claims()
prune.general(
    "Are they all worth having? Charge a price, α, for each.",
    "Prune it.",
    "Prune them.",
    "The same folds chose α, so that figure is optimistic.",
    "With α high enough, only the root is left.",
)


@prune("This tree has {} leaves.")
def _(case, leaves):
    assert number(leaves) == len(case.tree.leaves())


@prune("The weakest link lowers {} the least per extra leaf: {}.")
def _(case, measure, gain):
    assert measure == case.measure and shows(gain, min(case.gains))


@prune("Here {} separate branches tie.")
def _(case, count):
    assert number(count) == len([leaf for leaf in case.tree.leaves(pruned=case.weakest) if leaf.cut])


@prune(
    "At α = {}, that branch costs more than it gains.", "At α = {}, each of them costs more than it gains."
)
def _(case, alpha):
    assert number(alpha) > number(case.facts["steps"][0]["placeholders"]["least_gain"])
    assert case.leaves_at(number(alpha)) == len(case.tree.leaves(pruned=case.weakest))


@prune(
    "To score an α, cross-validate: test on each of {} parts in turn, after growing and pruning on the rest."
)
def _(case, folds):
    assert number(folds) == case.options["folds"]


@prune("As α rises, the weakest link goes again and again, until only the root is left.")
def _(case):
    assert len(case.errors) > 3


@prune("Keep the tree with the lowest cross-validated {}, at α = {}.")
def _(case, name, alpha):
    assert name == case.error_name
    assert case.leaves_at(number(alpha)) == case.leaves_at(case.facts["best_alpha"]) == min(case.equals)


@prune("Of equals, it is the smallest.")
def _(case):
    assert len(case.equals) > 1


@prune("On this data pruning does not help: the whole tree, with {} leaves, does best.")
def _(case, leaves):
    assert case.equals == [number(leaves)] == [len(case.tree.leaves())]


@prune("With {} instead of {}, the cross-validated {} is about the same: {}.")
def _(case, kept, whole, _, error):
    assert (number(kept), number(whole)) == (min(case.equals), len(case.tree.leaves()))
    lowest, unpruned = case.errors[number(kept)], case.errors[number(whole)]
    assert shows(error, lowest) and unpruned == pytest.approx(lowest, rel=0.02, abs=0.001 * case.errors[1])


@prune("With {} instead of {}, the cross-validated {} falls from {} to {}.")
def _(case, kept, whole, _, before, after):
    assert (number(kept), number(whole)) == (min(case.equals), len(case.tree.leaves()))
    assert shows_fall(before, case.errors[number(whole)], after, case.errors[number(kept)])


def test_every_claim_of_prune():
    prune.hold(
        Pruned("prune", x, y, criterion=any_criterion(random, y), max_depth=pick(random, 2, 4), folds=3)
        for random, x, y in tables(140, lengths=[5, 8, 14, 24])
    )


class Averaged(Case):
    @cached_property
    def draws(self):
        return [
            bootstrap(len(self.y), self.options["seed"], index)
            for index in range(max(self.options["trees"], 3))
        ]

    @cached_property
    def trees(self):
        members = self.clip.film.scene.lesson.members
        return [
            self.grown(rows, allowed=member.allowed)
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
        verdicts = [
            self.leaders(votes[row])[0] if self.has_classes else np.mean(votes[row]) for row in judged
        ]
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

    @property
    def poll(self):
        return [self.vote(tree, self.clip.film.scene.lesson.poll[0]) for tree in self.trees]

    @property
    def is_steady(self):
        usual = self.tree.predict(self.x)
        return all(self.grown(rows).predict(self.x) == pytest.approx(usual) for rows in self.draws[:3])


forest = Claims()
forest.general("That is the problem with one tree.", "That is called bagging.")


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
    drawn = [len(each) for member in case.clip.film.scene.lesson.members for each in member.allowed.values()]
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


@forest("Put one point to every tree, and average their answers: {}.")
def _(case, average):
    assert shows(average, np.mean(case.poll))


@forest("Put one point to every tree, and average their class shares: {} {}, with {}.")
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


def test_every_claim_of_forest():
    forest.hold(
        Averaged(
            "forest", x, y, trees=pick(random, 1, 2, 6), max_depth=pick(random, 1, 3), seed=random.randint(9)
        )
        for random, x, y in tables(150, lengths=[2, 3, 8, 14, 24])
    )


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


@boost("Each class gets its own.", "Each leaf takes a Newton step.")
def _(case):
    assert len(case.facts["classes"]) > 2


@boost("A leaf’s step is its mean residual ÷ p(1 − p).")
def _(case):
    assert len(case.facts["classes"]) == 2 and 1 not in case.worked.overshot


@boost(
    "Add it, scaled by the learning rate, {}.",
    "Scale it by {}, and add it too.",
    "Add it to the log-odds, times the learning rate, {}.",
    "Add it to the class’s score, times the learning rate, {}.",
    "Turn its leaves into steps too, and add {} times each.",
    "Add them, times the learning rate, {}.",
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


@boost("Here the leaves’ Newton steps would raise the training log loss, so they are shortened.")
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


class Limited:
    def __init__(self, seed):
        self.options, self.facts = {"seed": seed}, splitviz.clip("limits", seed=seed).explain()

    def data(self, name, samples=None, later=0):
        columns = BUILTINS[name].columns(samples, self.options["seed"] + later, None)
        *x, y = (column.values for column in columns)
        return np.column_stack(x), y if name == "trend" else y.astype(str)


limits = Claims()
limits.general(
    "Greed cannot see that far.",
    "But every cut is parallel to an axis.",
    "A staircase chases the line.",
    "A tree never looks ahead, cuts only along the axes, and cannot continue a trend.",
)


@limits("Here no first cut helps: every one leaves Gini at {}.")
def _(case, score):
    x, y = case.data("xor")
    assert (
        {round(cut.score, 12) for cut in by_hand.cuts(x, y, "gini")}
        == {number(score)}
        == {by_hand.impurity(y, "gini")}
    )


@limits("All cuts tie, so a greedy tree just takes the first.")
def _(case):
    found = by_hand.cuts(*case.data("xor"), "gini")
    assert by_hand.winners(found) == found


@limits("At depth 2 it gets {} wrong.")
def _(case, share):
    x, y = case.data("xor")
    assert shows(share, by_hand.error(by_hand.grow(x, y, "gini", 2).predict(x), y))


@limits("Yet a cut at the centre, then one in each half, gets {} wrong.")
def _(case, share):
    x, y = case.data("xor")
    for half in (x[:, 0] <= 0, x[:, 0] > 0):
        assert by_hand.error(by_hand.grow(x[half], y[half], "gini", 1).predict(x[half]), y[half]) == number(
            share
        )


@limits("One slanted line parts these classes.")
def _(case):
    x, y = case.data("diagonal")
    assert ((x[:, 1] > x[:, 0]) == (y == "1.0")).all()


@limits("With {} leaves, {} of new points are still wrong.")
def _(case, leaves, share):
    tree, (x, y) = by_hand.grow(*case.data("diagonal"), "gini", 6), case.data("diagonal", 5000, later=1)
    assert number(leaves) == len(tree.leaves())
    assert number(share) > 0 and shows(share, by_hand.error(tree.predict(x), y))


@limits("Within the data, a tree follows this rising trend in steps.")
def _(case):
    x, y = case.data("trend")
    assert by_hand.error(by_hand.grow(x, y, "squared_error", 3).predict(x), y) < 0.1 * y.var()


@limits("Past the data it stays flat: at x = {} the trend gives {}, and the tree {}.")
def _(case, beyond, trend, flat):
    x, y = case.data("trend")
    assert x.max() < number(beyond) == number(trend)
    assert shows(flat, by_hand.grow(x, y, "squared_error", 3).predict([[number(beyond)]])[0])


def test_every_claim_of_limits():
    limits.hold(map(Limited, range(2)))
