"""What `prune` says, against brute force."""

import re
from functools import cached_property
from itertools import pairwise
from statistics import stdev

import by_hand
import numpy as np
import pytest
from by_hand import below, same
from claims import Case, Claims, any_criterion, number, pick, says, shows, shows_fall, tables

from splitviz.engine.validation import make_folds


class Pruned(Case):
    def pruned_at(self, alpha):
        return by_hand.pruned_at(self.tree, alpha)

    def leaves_at(self, alpha):
        return len(self.tree.leaves(pruned=self.pruned_at(alpha)))

    @property
    def said(self):
        return self.facts["steps"][0]["placeholders"]

    @cached_property
    def gone_early(self):
        """The nodes that are leaves by the time that a link is worked out."""
        has_early_cuts = any(step["name"] == "early-cuts" for step in self.facts["steps"])
        return self.pruned_at(number(self.said["early_alpha"])) if has_early_cuts else set()

    @cached_property
    def gains(self):
        """For each link that is left then, the impurity that it removes for each leaf that it adds."""
        found, waiting = {}, [self.tree]
        for node in waiting:
            if len(leaves := node.leaves(pruned=self.gone_early)) > 1:
                left = sum(leaf.total for leaf in leaves)
                removed = 0 if same(node.total, left) else node.total - left
                found[node] = removed / len(self.y) / (len(leaves) - 1)
                waiting += node.children
        return found

    @property
    def weakest(self):
        return {node for node, gain in self.gains.items() if same(gain, min(self.gains.values()))}

    @cached_property
    def worked(self):
        """Of the weakest links, the one that the clip works out, and its leaves."""
        example = self.clip.film.scene.lesson.example
        sizes = sorted(leaf.group.n for leaf in example.leaves)
        links = ((node, node.leaves(pruned=self.gone_early)) for node in self.weakest)
        return next(
            (node, leaves)
            for node, leaves in links
            if sorted(len(leaf.y) for leaf in leaves) == sizes
            and same(node.total, example.node.total_impurity)
        )

    @cached_property
    def folds(self):
        codes = np.unique(self.y, return_inverse=True)[1]
        return make_folds(codes, self.facts["task"], self.options["folds"], seed=0)

    @cached_property
    def fold_errors(self):
        """Of each tree that an alpha gives, by its leaves."""
        points = [step["alpha"] for step in self.facts["path"][1:]]
        points = [low for low, high in pairwise([*points, np.inf]) if high == np.inf or not same(low, high)]
        middles = [np.sqrt(low * high) or 1e-13 * self.parent for low, high in pairwise(points)]
        trees = [self.grown(np.delete(np.arange(len(self.y)), held)) for held in self.folds]
        return {
            self.leaves_at(alpha): [
                by_hand.error(tree.predict(self.x[held], pruned=by_hand.pruned_at(tree, alpha)), self.y[held])
                for held, tree in zip(self.folds, trees, strict=True)
            ]
            for alpha in [0, *middles, 1e6 * self.parent]
        }

    @cached_property
    def errors(self):
        shares = [len(held) / len(self.y) for held in self.folds]
        return {leaves: float(np.dot(errors, shares)) for leaves, errors in self.fold_errors.items()}

    def standard_error(self, leaves):
        return stdev(self.fold_errors[leaves]) / len(self.folds) ** 0.5

    @property
    def equals(self):
        """The leaves of each tree with the lowest error."""
        return [leaves for leaves, error in self.errors.items() if same(error, min(self.errors.values()))]

    @cached_property
    def kept(self):
        """The leaves of the tree that the options ask for."""
        lowest = min(self.equals)
        if "leaves" in self.options:
            return max(leaves for leaves in self.errors if leaves <= self.options["leaves"])
        if "ccp_alpha" in self.options:
            return self.leaves_at(self.options["ccp_alpha"])
        if self.options.get("rule") == "one-se":
            ceiling = self.errors[lowest] + self.standard_error(lowest)
            return min(leaves for leaves, error in self.errors.items() if not below(ceiling, error))
        return lowest

    def keeps(self, alpha):
        sizes = {
            self.leaves_at(number(alpha)),
            self.leaves_at(self.facts["best_alpha"]),
            self.facts["best_leaves"],
        }
        return sizes == {self.kept}

    def compared(self, kept, whole):
        """The errors of the whole tree and of the kept one, once their sizes have been checked."""
        assert (number(kept), number(whole)) == (self.kept, len(self.tree.leaves()))
        return self.errors[number(whole)], self.errors[self.kept]


prune = Claims()
prune.general(
    "Are they all worth having? Charge a price, α, for each.",
    "Prune it.",
    "Prune them.",
    "As α rises, the branches that gain the least go first.",
    "Look closely at the next cut.",
    "With α high enough, only the root is left.",
)


@prune("This tree has {} leaves.")
def _(case, leaves):
    assert number(leaves) == len(case.tree.leaves())


@prune("At α = {}, the tree is down to {}.")
def _(case, alpha, leaves):
    assert case.leaves_at(number(alpha)) == number(leaves) < len(case.tree.leaves())


@prune("The weakest link lowers {} the least per extra leaf: {}.")
def _(case, measure, gain):
    assert not case.gone_early and measure == case.measure and shows(gain, min(case.gains.values()))


@prune("Of the links left, the weakest lowers {} the least per extra leaf: {}.")
def _(case, measure, gain):
    assert case.gone_early and measure == case.measure and shows(gain, min(case.gains.values()))


@prune("Here {} separate branches tie.")
def _(case, count):
    assert number(count) == len(case.weakest & set(case.tree.leaves(pruned=case.weakest | case.gone_early)))


@prune(
    "At α = {}, that branch costs more than it gains.", "At α = {}, each of them costs more than it gains."
)
def _(case, alpha):
    assert number(alpha) > number(case.said["least_gain"])
    assert case.leaves_at(number(alpha)) == len(case.tree.leaves(pruned=case.weakest | case.gone_early))


@prune(
    "To score an α, cross-validate: test on each of {} parts in turn, after growing and pruning on the rest."
)
def _(case, folds):
    assert number(folds) == case.options["folds"]


@prune("As α rises, the weakest link goes again and again, until only the root is left.")
def _(case):
    assert len(case.errors) > 3


@prune("The whole tree, at α = 0, scores {}.")
def _(case, error):
    assert shows(error, case.errors[len(case.tree.leaves())])


@prune("Each bar reaches one standard error up and down.")
def _(case):
    found = {step["leaves"]: step["cv_se"] for step in case.facts["path"]}
    for leaves, error in case.errors.items():
        assert found[leaves] == pytest.approx(case.standard_error(leaves), abs=1e-12 * error)


@prune("Keep the tree with the lowest cross-validated {}, at α = {}.")
def _(case, name, alpha):
    assert name == case.error_name and case.keeps(alpha) and case.kept == min(case.equals)


@prune("Of equals, it is the smallest.")
def _(case):
    assert len(case.equals) > 1


@prune("The lowest cross-validated {} is {} ± {}, with {}.")
def _(case, name, error, standard_error, leaves):
    assert (name, number(leaves), case.facts["lowest_leaves"]) == (case.error_name, *[min(case.equals)] * 2)
    assert shows(error, min(case.errors.values())) and shows(
        standard_error, case.standard_error(number(leaves))
    )


@prune("Keep the smallest tree within one standard error (shaded), at α = {}.")
def _(case, alpha):
    assert case.options["rule"] == "one-se" and case.keeps(alpha)


@prune("Keep the largest tree with at most {}, at α = {}.")
def _(case, leaves, alpha):
    assert number(leaves) == case.options["leaves"] and case.keeps(alpha)


@prune("Keep the tree that α = {} gives.")
def _(case, alpha):
    assert number(alpha) == case.options["ccp_alpha"] and case.keeps(alpha)


@prune("On this data pruning does not help: the whole tree, with {} leaves, does best.")
def _(case, leaves):
    assert case.equals == [number(leaves)] == [len(case.tree.leaves())] == [case.kept]


@prune("Nothing is pruned: with {}, the cross-validated {} is {}.")
def _(case, leaves, _, error):
    assert shows(error, case.compared(leaves, leaves)[0])


@prune("With {} instead of {}, the cross-validated {} is about the same: {}.")
def _(case, kept, whole, _, error):
    before, after = case.compared(kept, whole)
    assert shows(error, after) and before == pytest.approx(after, rel=0.02, abs=0.001 * case.errors[1])


@prune("With {} instead of {}, the cross-validated {} falls from {} to {}.")
def _(case, kept, whole, _, *texts):
    before, after = case.compared(kept, whole)
    assert shows_fall(texts[0], before, texts[1], after)


@prune("With {} instead of {}, the cross-validated {} rises from {} to {}.")
def _(case, kept, whole, _, *texts):
    before, after = case.compared(kept, whole)
    assert shows_fall(texts[1], after, texts[0], before)


@prune("The same folds chose α, so that figure is optimistic.")
def _(case):
    assert not {"leaves", "ccp_alpha"} & set(case.options)


# The narration.
prune.general(
    "How much of a large decision tree is worth keeping?",
    "Each tip of the tree is a leaf, which gives one prediction to a group of rows.",
    "So to that score we add a price, α, for every leaf, and look for the lowest total cost.",
    "We get there by pruning, which turns a whole branch back into a single leaf.",
    "At a price of zero, leaves are free, so nothing needs to go.",
    "As we raise the price, the least useful branches stop paying for their leaves.",
    "Each extra leaf costs α, so compare that price with the gain.",
    "Then we work out the gains again, and look for the next weakest link.",
    "But how can we tell which price is right?",
    "Each round leaves one fold out, grows and prunes a tree on the rest, and tests it on that fold.",
    "The standard error says how uncertain that figure is, from how much the rounds disagree.",
    "Now we raise the price from zero, pruning link after link, and cross-validate as we go.",
    "The training curve scores rows that the tree has already seen, so it flatters large trees.",
    "The cross-validated curve is the one to watch, and lower is better.",
    "Which tree would you keep?",
    "Remember: grow a large tree, prune its weakest links, and judge the price by cross-validation.",
)


@prune("More leaves fit the training rows better, lowering the {}, but some may only fit noise.")
def _(case, measure):
    assert measure == case.spoken_measure


@prune("Let us pause at {}, and work out which branch goes next.")
def _(case, leaves):
    assert number(leaves) == len(case.tree.leaves(pruned=case.gone_early))


@prune("The marked branch is our weakest link: it does the least to earn its leaves.")
def _(case):
    assert case.worked


@prune("Take each leaf’s size times its {}: these total {}, against {} when merged into one.")
def _(case, measure, apart, merged):
    node, leaves = case.worked
    assert measure == case.spoken_measure and says(merged, node.total)
    assert says(apart, sum(leaf.total for leaf in leaves))


@prune("Divide the difference by the size of the table, {}, and this branch lowers the tree’s score by {}.")
def _(case, rows, removed):
    node, leaves = case.worked
    assert number(rows) == len(case.y) and says(removed, case.gains[node] * (len(leaves) - 1))


@prune(
    "It needs {} extra leaf for that, so it gains {} per leaf, and no branch gains less.",
    "It needs {} extra leaves for that, so it gains {} per leaf, and no branch gains less.",
)
def _(case, extra, gain):
    assert number(extra) == len(case.worked[1]) - 1 and says(gain, min(case.gains.values()))


@prune("Once the price passes {}, the tree is cheaper with those leaves merged into one.")
def _(case, gain):
    assert says(gain, min(case.gains.values()))


@prune("We need to test on unseen rows, so we deal the data into {} parts, called folds.")
def _(case, folds):
    assert number(folds) == case.options["folds"]


@prune("Pooling the rounds gives the cross-validated {}, which is {} with no pruning.")
def _(case, name, error):
    assert name == ("error rate" if case.has_classes else "mean squared error")
    assert says(error, case.errors[len(case.tree.leaves())])


@prune("This time a limit was set in advance, so the curve does not make the choice.")
def _(case):
    assert {"leaves", "ccp_alpha"} & set(case.options)


@prune(
    "Scores within one standard error of the lowest are too close to call, so we take the smallest such tree."
)
def _(case):
    assert case.options["rule"] == "one-se"


@prune("Several trees share the lowest score, so we take the simplest of them.")
def _(case):
    assert len(case.equals) > 1 and case.kept == min(case.equals)


@prune("We go back to the lowest point of the cross-validated curve.")
def _(case):
    assert case.equals == [case.kept]


@prune("The star marks our choice, with {}.")
def _(case, leaves):
    assert number(leaves) == case.kept


@prune("To get it, we take the tree grown on all the rows, and prune at a price of {}.")
def _(case, alpha):
    assert case.keeps(alpha)


@prune("This time we end up keeping the whole tree, just as it was grown.")
def _(case):
    assert case.kept == len(case.tree.leaves())


@prune("The pruned tree is easier to explain, {} on unseen rows.")
def _(case, verdict):
    before, after = case.errors[len(case.tree.leaves())], case.errors[case.kept]
    is_close = before == pytest.approx(after, rel=0.02, abs=0.001 * case.errors[1])
    assert case.kept < len(case.tree.leaves())
    assert {
        "and it also did better": below(after, before),
        "but it did worse": below(before, after),
        "and it did about as well": is_close,
    }[verdict]


@prune("Still, we picked it for its good score, so a fair final estimate needs fresh test rows.")
def _(case):
    assert not {"leaves", "ccp_alpha"} & set(case.options)


CHOICES = [{}, {}, {"rule": "min"}, {"rule": "one-se"}, {"rule": "one-se"}]
CHOICES += [{"leaves": 1}, {"leaves": 3}, {"leaves": 6}, {"ccp_alpha": 0}, {"ccp_alpha": 0.037}]


def test_every_claim_of_prune():
    prune.hold(
        Pruned(
            "prune",
            x,
            y,
            criterion=any_criterion(random, y),
            max_depth=pick(random, 2, 4),
            folds=3,
            **pick(random, *CHOICES),
        )
        for random, x, y in tables(160, lengths=[5, 8, 14, 24])
    )


def test_with_balanced_classes_the_link_is_worked_from_weights():
    # A p weighs 2 and a q 2/3. The leaves are two p with one q, and five q.
    x, y = [[0]] * 3 + [[1]] * 5, list("ppqqqqqq")
    steps = Case("prune", x, y, class_weight="balanced", folds=2).facts["steps"]
    spoken = next(step["narration"] for step in steps if step["name"] == "weakest")
    apart, merged = re.search(r"leaf’s weight times .* total (.+), against (.+) when", spoken).groups()
    assert says(apart, 14 / 3 * 2 * 6 / 7 * 1 / 7) and says(merged, 8 * 0.5)
