"""What `limits` says, against brute force."""

from functools import cached_property

import by_hand
import numpy as np
from claims import Claims, number, says, shows

import splitviz
from splitviz.data.sets.builtin import BUILTINS


class Limited:
    def __init__(self, seed):
        self.options, self.facts = {"seed": seed}, splitviz.clip("limits", seed=seed).explain()

    def data(self, name, samples=None, later=0):
        columns = BUILTINS[name].columns(samples, self.options["seed"] + later, None)
        *x, y = (column.values for column in columns)
        return np.column_stack(x), y if name == "trend" else y.astype(str)

    @cached_property
    def staircase(self):
        return by_hand.grow(*self.data("diagonal"), "gini", 6)

    @cached_property
    def steps_up(self):
        return by_hand.grow(*self.data("trend"), "squared_error", 3)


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
    tree, (x, y) = case.staircase, case.data("diagonal", 5000, later=1)
    assert number(leaves) == len(tree.leaves())
    assert number(share) > 0 and shows(share, by_hand.error(tree.predict(x), y))


@limits("Within the data, a tree follows this rising trend in steps.")
def _(case):
    x, y = case.data("trend")
    assert by_hand.error(case.steps_up.predict(x), y) < 0.1 * y.var()


@limits("Past the data it stays flat: at x = {} the trend gives {}, and the tree {}.")
def _(case, beyond, trend, flat):
    x, _ = case.data("trend")
    assert x.max() < number(beyond) == number(trend)
    assert shows(flat, case.steps_up.predict([[number(beyond)]])[0])


# The narration.
limits.general(
    "What kinds of pattern does a decision tree find hard to learn?",
    "A tree cuts the plot in two, and scores the cut by Gini impurity: "
    "zero for unmixed sides, and one half for evenly mixed ones.",
    "Watch that score as a cut sweeps along one feature, and then along the other.",
    "A tree is greedy: it takes whichever cut scores best right now, and never plans ahead.",
    "Where would you put the first cut, if you could plan one move ahead?",
    "Put it straight down the middle.",
    "To follow that line, you would have to compare the two features with each other.",
    "But a tree asks about one feature at a time, so each cut is horizontal or vertical.",
    "With only cuts like these, how could it get nearer to the line?",
    "It can cut again and again, and build a staircase out of ever smaller boxes.",
    "Go further out and the error only grows, because the same leaf answers every time.",
    "A tree can never predict more than the largest value that it learnt from.",
    "All three limits come straight from the way a tree is built.",
    "Choosing one cut at a time makes it greedy, and one feature for each cut makes it boxy.",
    "Giving each leaf one fixed answer makes it flat beyond its data.",
    "Remember to be wary of a tree when features only matter together, "
    "when a boundary slants, or when you forecast beyond your data.",
)


@limits(
    "In this first pattern opposite corners share a class, and its name is exclusive or.",
    "But now one more cut in each half sorts every point correctly.",
    "So a small, perfect tree exists, and the greedy search walked straight past it.",
)
def _(case):
    x, y = case.data("xor")
    assert (((x[:, 0] > 0) != (x[:, 1] > 0)) == (y == "1.0")).all()
    assert case.facts["xor"]["centred_error"] == 0 < case.facts["xor"]["greedy_error"]


@limits(
    "Both curves are flat, because every cut leaves an even mix on each side.",
    "On its own that gains nothing, since each half is still an even mix.",
)
def _(case):
    x, y = case.data("xor")
    for cut in by_hand.cuts(x, y, "gini"):
        assert np.mean(y[cut.left] == "1.0") == np.mean(y[~cut.left] == "1.0") == 0.5


@limits("With nothing to choose between them, it takes the first one that it tried, at the very edge.")
def _(case):
    x, y = case.data("xor")
    assert set(x[by_hand.grow(x, y, "gini", 1).cut.left, 0]) == {x[:, 0].min()}


@limits("After a second level of cuts it gets {} wrong, hardly better than tossing a coin.")
def _(case, share):
    x, y = case.data("xor")
    error = by_hand.error(by_hand.grow(x, y, "gini", 2).predict(x), y)
    assert says(share, error) and 0.45 < error < 0.5


@limits(
    "In the second pattern, the true boundary between the classes is the dashed line.",
    "If we gave it the difference between the two features, a single cut would do.",
)
def _(case):
    x, y = case.data("diagonal")
    assert ((x[:, 1] - x[:, 0] > 0) == (y == "1.0")).all()


@limits("As the tree gets deeper, the curve tests it on new points, and its error goes from {} to {}.")
def _(case, before, after):
    x, y = case.data("diagonal", 5000, later=1)
    assert says(before, by_hand.error(case.staircase.predict(x, depth=1), y))
    assert says(after, by_hand.error(case.staircase.predict(x), y))


@limits("But it has taken {} boxes, called leaves, to imitate one straight line.")
def _(case, leaves):
    assert number(leaves) == len(case.staircase.leaves())


@limits(
    "In the third pattern we predict a number, y, which rises steadily with x.",
    "Each leaf predicts the mean of its own points, so the prediction climbs in steps.",
    "Where there is data, those steps stay near the dashed trend.",
)
def _(case):
    x, _ = case.data("trend")
    assert (np.diff([leaf.prediction for leaf in case.steps_up.leaves()]) > 0).all()
    assert np.abs(case.steps_up.predict(x) - x[:, 0]).max() < 1


@limits("Now try the tree’s questions yourself: what does it predict when x is {}?")
def _(case, beyond):
    assert number(beyond) == case.facts["trend"]["x"]


@limits("Every answer is no, so we join the points at the edge of the data, in the last leaf.")
def _(case):
    leaf = case.steps_up.way([case.facts["trend"]["x"]])[-1]
    assert leaf is case.steps_up.leaves()[-1] and leaf.x.max() == case.data("trend")[0].max()


@limits("That leaf still predicts {}, while the trend has climbed to {}.")
def _(case, flat, trend):
    assert says(flat, case.steps_up.leaves()[-1].prediction) and number(trend) == case.facts["trend"]["x"]


def test_every_claim_of_limits():
    limits.hold(map(Limited, range(2)))
