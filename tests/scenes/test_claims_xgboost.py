"""Each sentence of `xgboost` against brute force, and each figure against the dial on show."""

import json
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest
from awkward import TABLES
from checks import FULL_HD, assert_clean_text, captions, read, words_at
from claims import NAMES, Claims, number, pick, says, shows, tables
from frame_checks import assert_good_stills

import splitviz
from splitviz.lesson.projector import Projector
from splitviz.stage.marks import Label
from splitviz.story import Moment

claim = Claims()


class Cut(NamedTuple):
    feature: int
    threshold: float
    left: np.ndarray  # a mask of the whole table, as is `right`
    right: np.ndarray
    gain: float


class Branch(NamedTuple):
    rows: np.ndarray
    depth: int
    cut: Cut | None
    sides: tuple = ()

    def below(self):
        return [self, *(node for side in self.sides for node in side.below())]


class Case:
    def __init__(self, x, y, as_text=False, **options):
        self.x, self.options, self.names, self.step = x, options, NAMES[: x.shape[1]], ""
        self.has_classes = y.dtype.kind == "U"
        self.second_class = max(y.tolist())
        self.y = (y == self.second_class) + 0.0 if self.has_classes else y
        self.start = self.y.mean()
        self.g = self.start - self.y
        self.h = np.full(len(y), self.start * (1 - self.start) if self.has_classes else 1.0)
        self.reg_lambda, self.depth = options.get("reg_lambda", 1), options.get("max_depth", 2)
        self.noise = 1e-9 * (self.g**2).sum()
        frame = pd.DataFrame(x, columns=self.names).assign(y=y)
        if as_text:  # the codes are in the order of G/H, so that a threshold on them is the same question
            frame["a"] = frame["a"].map("v{:.0f}".format)
        task = "classification" if self.has_classes else "regression"
        self.facts = splitviz.clip("xgboost", data=frame, x=self.names, y="y", task=task, **options).explain()
        self.all = np.ones(len(y), dtype=bool)

    def weight(self, rows, reg_lambda):
        return -self.g[rows].sum() / (self.h[rows].sum() + reg_lambda)

    def score(self, rows):
        return self.g[rows].sum() ** 2 / (self.h[rows].sum() + self.reg_lambda)

    def gain(self, left, right, reg_lambda):
        scores = [-self.g[rows].sum() * self.weight(rows, reg_lambda) for rows in (left, right, left | right)]
        return scores[0] + scores[1] - scores[2]

    def cuts(self, rows, feature):
        """Each threshold with the gaps on its better side, and the gaps alone."""
        column, cuts = self.x[:, feature], []
        gaps, values = rows & np.isnan(column), np.unique(column[rows & ~np.isnan(column)])
        for below, above in pairwise([*values, np.inf] if gaps.any() else values):
            lefts = [rows & (column <= below), rows & (column <= below) | gaps]
            ways = [
                Cut(
                    feature,
                    (below + above) / 2,
                    left,
                    rows & ~left,
                    self.gain(left, rows & ~left, self.reg_lambda),
                )
                for left in lefts
                if (rows & ~left).any()
            ]
            cuts.append(max(ways, key=lambda cut: cut.gain))
        return cuts

    def best(self, cuts):
        """Of ties, the first feature's highest threshold."""
        top = max(cut.gain for cut in cuts)
        return min((cut for cut in cuts if cut.gain >= top - self.noise), key=lambda cut: (cut[0], -cut[1]))

    def grow(self, rows, depth):
        cuts = [cut for feature in range(len(self.names)) for cut in self.cuts(rows, feature)]
        if depth == self.depth or not cuts or (cut := self.best(cuts)).gain <= self.noise:
            return Branch(rows, depth, None)
        return Branch(rows, depth, cut, (self.grow(cut.left, depth + 1), self.grow(cut.right, depth + 1)))

    @cached_property
    def root(self):
        return self.grow(self.all, 0)

    @property
    def branches(self):
        return [node for node in self.root.below() if node.cut]

    @property
    def leaves(self):
        return [node for node in self.root.below() if not node.cut]

    def fallen(self, gamma):
        return [
            node
            for node in self.branches
            if all(each.cut.gain < gamma - self.noise for each in node.below() if each.cut)
        ]

    def holds(self, rule):
        """The rows for which a printed rule is true."""
        rule = rule.replace(" is at most ", " ≤ ").replace(" is above ", " > ").replace(" is v", " = v")
        name, sign, *values = rule.replace(",", "").replace(" or ", " ").split()
        column = self.x[:, self.names.index(name)]
        if sign == "is":
            return np.isnan(column) == (values == ["missing"])
        if sign == "=":
            return np.isin(column, [int(value[1:]) for value in values])
        known = column <= number(values[0]) if sign == "≤" else column > number(values[0])
        return known | (np.isnan(column) & ("missing" in values))

    def said(self, placeholder):
        return self.facts["steps"][0]["placeholders"][placeholder]

    def root_cuts(self, name):
        return self.cuts(self.all, self.names.index(name))

    def binned(self, most):
        """The cuts left on the binned feature: that nearest to each quantile, and the gaps alone."""
        name = self.said("binned_feature")
        column, cuts = self.x[:, self.names.index(name)], self.root_cuts(name)
        inner = [cut for cut in cuts if np.isfinite(cut.threshold)]
        rows_left = np.array([(column <= cut.threshold).sum() for cut in inner])
        quantiles = (~np.isnan(column)).sum() * np.arange(1, most) / most
        return [inner[at] for at in {np.abs(rows_left - each).argmin() for each in quantiles}] + cuts[
            len(inner) :
        ]

    @property
    def shown_bins(self):
        column = self.x[:, self.names.index(self.said("binned_feature"))]
        return int(np.clip(len(np.unique(column[~np.isnan(column)])) // 2, 2, 8))

    def kept(self, most):
        exact = self.root_cuts(self.said("binned_feature"))
        return max(cut.gain for cut in self.binned(most)) / max(cut.gain for cut in exact)


claim.general(
    "A row’s loss says how wrong it is.",
    "Its trees add to the log-odds, which stretch a chance onto an endless scale.",
    "A leaf’s weight is added to the prediction; λ, our choice, shrinks it.",
    "A leaf’s weight is added to the log-odds; λ, our choice, shrinks it.",
    "The higher a leaf’s score, the more its weight helps.",
    "On each side, G and H sum g and h.",
    "Sweep each side again.",
    "Every feature is swept alike.",
    "For speed, XGBoost cuts only between bins.",
    "For speed, XGBoost also pools numbers into bins, and cuts only between them.",
)


@claim("XGBoost starts from the mean, {}, and grows trees to mend it.")
def _(case, mean):
    assert shows(mean, case.start) or abs(case.start) < 1e-12


@claim("XGBoost starts by giving every row the same chance p of {}: its share, {}.")
def _(case, name, share):
    assert name == case.second_class and shows(share, case.start)


@claim("An even chance is 0, and p = {} gives about {}.")
def _(case, share, log_odds):
    assert shows(share, case.start) and shows(log_odds, np.log(case.start / (1 - case.start)))


@claim(
    "Its gradient g is the loss’s slope: prediction minus truth.",
    "Its gradient g is the loss’s slope: p minus y, where y is 1 for {} or else 0.",
)
def _(case, name=None):
    assert name == (case.second_class if case.has_classes else None)
    if left := case.facts["tree"].get("left"):
        assert left["gradient"] == pytest.approx(case.g[case.root.cut.left].sum())


@claim(
    "Its hessian h is how fast that slope changes: here, always {}.",
    "Its hessian h is how fast that slope changes: p(1 − p), for now {} in every row.",
)
def _(case, hessian):
    assert shows(hessian, case.h[0]) and case.facts["tree"]["hessian"] == pytest.approx(case.h.sum())


@claim("Try {}.")
def _(case, rule):
    assert (case.holds(rule) == case.root.cut.left).all()


@claim("Left plus right, less no cut, is the gain: {}.")
def _(case, gain):
    assert shows(gain, case.root.cut.gain)


@claim("The same score is worked for every cut, but {} allows only this one.")
def _(case, name):
    assert len(case.root_cuts(name)) == 1 and name == case.names[case.root.cut.feature]


@claim("Sweep all {} cuts of {}.")
def _(case, count, name):
    assert number(count) == len(case.root_cuts(name)) and name == case.names[case.root.cut.feature]


@claim("Line up the values of {} by G ÷ H, and sweep those {} cuts.")
def _(case, name, count):
    assert number(count) == len(case.root_cuts(name))


@claim("Gaps go to whichever side gains more.")
def _(case):
    assert np.isnan(case.x[:, case.root.cut.feature]).any()


def _winners(case, cuts):
    return [cut for cut in cuts if cut.gain >= case.root.cut.gain - case.noise]


@claim("The highest gain is at {}.")
def _(case, rule):
    (winner,) = _winners(case, case.root_cuts(rule[0]))
    assert (case.holds(rule) == winner.left).all()


@claim("Several tie, and {} is taken.")
def _(case, rule):
    assert len(_winners(case, case.root_cuts(rule[0]))) > 1 and (case.holds(rule) == case.root.cut.left).all()


@claim("The best cut of {} gains the most.")
def _(case, name):
    assert [each for each in case.names if _winners(case, case.root_cuts(each))] == [name]


@claim("Some tie, so the first of them is taken: {}.")
def _(case, name):
    first, *others = (each for each in case.names if _winners(case, case.root_cuts(each)))
    assert first == name and others


@claim("Where {}, the best cut is {}, which gains {}.")
def _(case, condition, rule, gain):
    (side,) = (side for side in case.root.sides if (side.rows == case.holds(condition)).all())
    assert (case.holds(rule) & side.rows == side.cut.left).all() and shows(gain, side.cut.gain)


@claim("Growth stops at depth {}, or where no cut gains above 0.")
def _(case, depth):
    assert min(leaf.depth for leaf in case.leaves) < number(depth) == max(leaf.depth for leaf in case.leaves)


@claim("That makes {} leaves.")
def _(case, count):
    assert number(count) == len(case.leaves)


@claim("Growth stops at depth {}, with {} leaves.")
def _(case, depth, count):
    assert number(count) == len(case.leaves) == 2 ** number(depth) == 2**case.depth


@claim("No further cut gains above 0, so growth stops with {} leaves.")
def _(case, count):
    assert number(count) == len(case.leaves) and all(leaf.depth < case.depth for leaf in case.leaves)


@claim("Keep these cuts, and raise λ to {}.")
def _(case, high):
    assert number(high) > case.reg_lambda


@claim("The weights shrink toward 0: {} becomes {}.")
def _(case, before, after):
    high = number(case.said("high_lambda"))
    assert abs(number(after)) < abs(number(before))
    assert any(
        shows(before, case.weight(leaf.rows, case.reg_lambda)) and shows(after, case.weight(leaf.rows, high))
        for leaf in case.leaves
    )


@claim("A new tree would make no cut that gains below 0.")
def _(case):
    high = number(case.said("high_lambda"))
    assert any(case.gain(node.cut.left, node.cut.right, high) < 0 for node in case.branches)


@claim("Back at λ = {}, charge γ for each cut.")
def _(case, given):
    assert number(given) == case.reg_lambda
    kept = len(case.branches) - len(case.fallen(case.options.get("gamma", 0)))
    assert json.dumps(case.facts["tree"]).count('"left": {') == kept


@claim("At γ = {} all stay.")
def _(case, gamma):
    assert number(gamma) == case.options["gamma"] and not case.fallen(number(gamma))


@claim("At γ = {}, a gain of {} is too little: that branch falls.")
def _(case, gamma, gain):
    (fallen,) = case.fallen(number(gamma))
    assert shows(gain, fallen.cut.gain) and number(gain) < number(gamma)


@claim("At γ = {}, {} cuts gain too little, and fall.")
def _(case, gamma, count):
    assert number(count) == len(case.fallen(number(gamma)))


@claim("A weak cut stays if one under it does.")
def _(case):
    gamma = number(case.said("high_gamma"))
    assert sum(node.cut.gain < gamma for node in case.branches) > len(case.fallen(gamma))


@claim(
    "No feature here has both a gain and enough numbers to show that.",
    "This table has no column on which we could show that.",
)
def _(case):
    for name, column in zip(case.names, case.x.T, strict=True):
        is_text = name == "a" and "categories" in case.facts["tree"]
        has_few = len(np.unique(column[~np.isnan(column)])) < 3
        assert is_text or has_few or max(cut.gain for cut in case.root_cuts(name)) <= case.noise


@claim("Here we pool {} into {} bins.")
def _(case, name, count):
    assert number(count) == 1 + sum(np.isfinite(cut.threshold) for cut in case.binned(case.shown_bins))
    for search in case.facts["bins"]:
        if search["bins"] in (None, number(count)):
            cuts = case.binned(case.shown_bins) if search["bins"] else case.root_cuts(name)
            assert (search["feature"], search["cuts"]) == (name, len(cuts))
            assert search["gain"] == pytest.approx(max(cut.gain for cut in cuts))


@claim(
    "At the root it tries {}, not {}, and still gets the best gain.",
    "At the root it tries {}, not {}, and keeps {} of the best gain on {}.",
)
def _(case, tried, exact, kept=None, name=None):
    assert number(tried) == len(case.binned(case.shown_bins)) < number(exact)
    assert number(exact) == len(case.root_cuts(name or case.said("binned_feature")))
    share = case.kept(case.shown_bins)
    assert shows(kept, share) and number(kept) < 1 if kept else share == pytest.approx(1)


@claim("With {} bins it would keep {} of the gain.")
def _(case, count, kept):
    assert shows(kept, case.kept(int(count))) and number(kept) < 1


# The narration.
claim.general(
    "How does XGBoost choose a tree’s questions, and its answers?",
    "Each dot is one row of our table, and we want to predict y.",
    "Each tree then adds a correction, and we will build the first one.",
    "Correcting that guess could push it past 100%, so our trees add to a score that has no limits.",
    "Divide the chance by 1 minus the chance to get the odds, then take the natural logarithm.",
    "The curve turns any log-odds back into a chance.",
    "The curve shows one row’s loss, the price of being wrong: half of its squared error.",
    "The curve shows one row’s loss, which is high when its true class gets a low chance.",
    "Its slope is called the gradient, and is simply the prediction minus the truth.",
    "Slide along the curve, and the slope changes, at a rate called the hessian.",
    "For this loss, it is always 1.",
    "In any group of rows, the gradients add up to big G, and the hessians to big H.",
    "To judge the cut, give each leaf a score: G squared, divided by the sum of H and λ.",
    "Gain measures how much a cut helps, so we want the highest.",
    "Every column, or feature, gets the same search, and each bar shows one feature’s best gain.",
    "We stop at a chosen depth, or sooner if no cut has a positive gain.",
    "In practice, each row adds only a set share of its leaf’s weight.",
    "What will happen to the weights if we raise λ?",
    "They shrink toward zero, because we divide by more.",
    "Leaves with few rows lose the largest share, so one odd row has less pull.",
    "We put λ back, and try a second brake, γ: the least gain a cut must earn.",
    "Working up from the leaves, we remove cuts until we meet one that earns enough.",
    "On a large table, trying every cut is slow.",
    "So XGBoost groups neighbouring values into bins, and tries only the cuts between them.",
    "Can we still get the best gain?",
    "Fewer bins make the search quicker, but risk missing the best cut.",
    "Remember: G and H give every weight and every gain, while λ and γ keep the tree cautious.",
)


@claim("The first guess is the same for every row: the mean, {}.")
def _(case, mean):
    assert says(mean, case.start)


@claim("Our first guess at any row’s chance of {} is its share of all the rows, {}.")
def _(case, name, share):
    assert name == case.second_class and says(share, case.start)


@claim("That score is called the log-odds: it is 0 for an even chance, and here it is {}.")
def _(case, score):
    assert says(score, np.log(case.start / (1 - case.start)))


@claim("Count the truth as 1 for {}, and as 0 for any other row.")
def _(case, name):
    assert name == case.second_class


@claim("For example, {} minus {} gives {}.")
def _(case, prediction, truth, gradient):
    assert says(prediction, case.start)
    assert any(says(truth, y) and says(gradient, g) for y, g in zip(case.y, case.g, strict=True))


@claim("It is the chance times 1 minus the chance, here {}.")
def _(case, hessian):
    assert says(hessian, case.h[0])


@claim("Let’s ask whether {}, which cuts the rows into two groups, called leaves.")
def _(case, rule):
    assert (case.holds(rule) == case.root.cut.left).all()


@claim("A leaf’s correction, or weight, is minus G divided by the sum of H and λ, a brake we set to {}.")
def _(case, given):
    assert number(given) == case.reg_lambda


@claim(
    "In the {} leaf, G is {} and H is {}, so the weight is {}.",
    "In the {} leaf, G is {} and H is {}, which gives {}.",
)
def _(case, side, g, h, weight):
    rows = getattr(case.root.cut, side)
    assert says(g, case.g[rows].sum()) and says(h, case.h[rows].sum())
    assert says(weight, case.weight(rows, case.reg_lambda))


@claim("The left leaf scores {}, and the right leaf {}.")
def _(case, left, right):
    assert says(left, case.score(case.root.cut.left)) and says(right, case.score(case.root.cut.right))


@claim("With no cut, all the rows together would score {}.")
def _(case, score):
    assert says(score, case.score(case.all))


@claim("Add the two leaves and subtract that, and you have the cut’s gain, {}.")
def _(case, gain):
    assert says(gain, case.root.cut.gain)


@claim("With just one way to cut {}, that is easy to find.")
def _(case, name):
    assert len(case.root_cuts(name)) == 1 and name == case.names[case.root.cut.feature]


@claim("We try each cut of {} in turn, and plot its gain.")
def _(case, name):
    assert len(case.root_cuts(name)) > 1 and name == case.names[case.root.cut.feature]


@claim("Words have no order, so we first sort them by G divided by H.")
def _(case):
    assert "categories" in case.facts["tree"]


@claim("None beats the cut we just worked out, so it gets the star.")
def _(case):
    worked = case.holds(case.said("rule"))
    highest = max(cut.gain for cut in case.root_cuts(case.said("feature")))
    assert case.gain(worked, ~worked, case.reg_lambda) >= highest - case.noise


@claim("None beats {}, so its cut becomes the tree’s first question.")
def _(case, name):
    assert name == case.names[case.root.cut.feature]


def _swept_side(case):
    (side,) = (side for side in case.root.sides if (side.rows == case.holds(case.said("side"))).all())
    return side


@claim("Now we repeat the search inside each leaf, such as the one where {}.")
def _(case, condition):
    assert (case.holds(condition) == _swept_side(case).rows).all()


@claim("Its best question is whether {}, with a gain of {}.")
def _(case, rule, gain):
    side = _swept_side(case)
    assert (case.holds(rule) & side.rows == side.cut.left).all() and says(gain, side.cut.gain)


@claim("This time, the score to subtract is that leaf’s own, {}.")
def _(case, score):
    assert says(score, case.score(_swept_side(case).rows))


@claim("With λ at {}, a weight of {} has become {}.")
def _(case, high, before, after):
    assert any(
        says(before, case.weight(leaf.rows, case.reg_lambda))
        and says(after, case.weight(leaf.rows, number(high)))
        for leaf in case.leaves
    )


@claim("With γ at {}, the cut that gains {} goes, and its rows share one leaf.")
def _(case, gamma, gain):
    assert any(says(gain, node.cut.gain) for node in case.fallen(number(gamma)))
    assert number(gain) < number(gamma)


@claim("With {} bins, we have {} of {} to try, instead of {}.")
def _(case, count, tried, name, exact):
    cuts = case.binned(case.shown_bins)
    assert number(count) == 1 + sum(np.isfinite(cut.threshold) for cut in cuts)
    assert (number(tried), number(exact)) == (len(cuts), len(case.root_cuts(name)))


@claim("Yes, here a cut between bins gains just as much.")
def _(case):
    assert case.kept(case.shown_bins) == pytest.approx(1)


@claim("No, the best cut between bins gets {} of it.")
def _(case, kept):
    assert says(kept, case.kept(case.shown_bins)) and number(kept) < 1


def cases():
    for random, x, y in tables(55, lengths=(5, 8, 14, 24)):
        if y.dtype.kind == "U" and len(set(y)) > 2:
            continue
        if y.dtype.kind != "U" and len(set(y)) > 4 and random.rand() < 0.4:
            x[1::4, 0] = np.nan
            x = np.column_stack([x[:, :2], random.normal(size=len(x)).round(2)])
        settings = {"reg_lambda": pick(random, 1, 1, 0, 4.5), "gamma": pick(random, 0, 0, 0.3, 2)}
        yield Case(x, y, max_depth=pick(random, 1, 2, 2, 3), **settings)
    codes = np.arange(12.0)[:, None] % 4
    yield Case(codes, np.arange(12) / 10 - codes[:, 0] ** 2, as_text=True, max_depth=1)
    yield Case(np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]] * 3), np.array([0, 8, 9, 0.0] * 3), gamma=30)


def test_every_sentence_is_true():
    claim.hold(cases())


def test_with_no_options_it_gives_the_figures_worked_on_paper():
    clip = splitviz.clip("xgboost")
    root = clip.explain()["tree"]
    left, right = root["left"], root["right"]
    assert (root["threshold"], right["threshold"], left["gain"]) == (2.5, 5.5, None)
    assert (root["gain"], right["gain"]) == pytest.approx((19.2, 7.9875))
    assert [node["weight"] for node in (left, right["left"], right["right"])] == [-2, 1.875, -0.75]
    assert words_at(clip, "gradients", "g") == ["3.5", "2.5", "−1.5", "−3.5", "−2.5", "1.5"]
    assert words_at(clip, "gain", "result")[1:] == ["12", "7.2", "0", "19.2"]
    assert words_at(clip, "tree", "weight") == words_at(clip, "tree", "step") == ["−2", "1.875", "−0.75"]
    assert words_at(clip, "gamma", "weight") == ["−2", "1.2"]
    assert words_at(clip, "gamma", "dial") == ["γ = 10"]


def test_a_gamma_that_is_given_prunes_the_json_and_is_where_the_dial_stops():
    clip = splitviz.clip("xgboost", gamma=10)
    right = clip.explain()["tree"]["right"]
    assert (right["weight"], right["gain"], "left" in right) == (1.2, None, False)
    felled = splitviz.clip("xgboost", gamma=25)
    assert "left" not in felled.explain()["tree"] and "1 leaf" in felled.summary()
    assert words_at(felled, "gamma", "dial") == ["γ = 25"]


def test_explain_prints_gains_and_weights(run):
    printed = run("explain", "xgboost")[1]
    assert "root: x <= 2.5 (n 6, weight 0, gain 19.2)" in printed and "leaf (n 2, weight -2)" in printed


def frames(clip, step, count=30):
    """What each says, by role."""
    projector, end = Projector(clip.film, FULL_HD), clip.film.timeline.end_of(step)
    for elapsed in np.linspace(1, end.elapsed, count):
        said = {}
        for mark in projector.marks(Moment(end.timeline, end.index, float(elapsed))):
            if isinstance(mark, Label):
                said.setdefault(mark.role, []).append(mark.text)
        yield said


def test_each_frame_of_the_dials_shows_the_figures_of_the_value_on_show():
    clip, seen = splitviz.clip("xgboost"), set()
    for said in [*frames(clip, "lambda"), *frames(clip, "gamma")]:
        (dial,) = said.get("dial", ["γ = 0"])
        name, value = dial[0], read(dial[4:])
        seen.add(dial)
        reg_lambda = value if name == "λ" else 1
        weights = [-g / (h + reg_lambda) for g, h in ((6, 2), (-7.5, 3), (1.5, 1), (-6, 4))]
        root_gain = 36 / (2 + reg_lambda) + 36 / (4 + reg_lambda)
        assert shows(said["gain"][0].split()[1], root_gain)
        for text in said["weight"] + said["step"]:
            assert any(shows(text, weight) for weight in weights)
        if name == "γ" and value < 7.9875:
            assert said["weight"] == ["−2", "1.875", "−0.75"]
    assert {"λ = 1", "λ = 2", "λ = 5", "λ = 10", "γ = 7", "γ = 8", "γ = 10"} <= seen


@pytest.mark.parametrize("table", ["text_and_gaps", "mixed_numeric_target"])
def test_the_sum_on_the_card_can_be_redone_in_every_frame_of_a_sweep(table):
    for said in frames(splitviz.clip("xgboost", **TABLES[table]()), "sweep", 12):
        tops, bottoms = said["fraction"][2::2], said["fraction"][3::2]
        _, *scores, gain = said["result"]
        redone = [
            read(top.strip("()²")) ** 2 / sum(map(read, bottom.split(" + ")))
            for top, bottom in zip(tops, bottoms, strict=True)
        ]
        redone.append(read(scores[0]) + read(scores[1]) - read(scores[2]))
        for value, sign, text in zip(redone, said["sign"], [*scores, gain], strict=True):
            assert shows(text, value) if sign == "=" else value == pytest.approx(read(text), rel=2e-3)


@pytest.mark.parametrize(
    "options",
    [
        {"data": "sine", "max_depth": 6, "reg_lambda": 0},
        {"data": "tennis", "max_depth": 3},
        {"data": "loans", "x": "income", "gamma": 1e6},
    ],
)
def test_deep_trees_texts_and_gaps_make_good_stills(options):
    assert_good_stills(splitviz.clip("xgboost", **options))


def test_a_table_on_which_no_cut_gains_is_one_leaf():
    frame = pd.DataFrame({"a": [0.5, 0.5, 1.5, 1.5], "b": [0.5, 1.5, 0.5, 1.5], "y": [1.5, 4.5, 4.5, 1.5]})
    assert (
        "nothing to split: no cut gains above 0" in captions(splitviz.clip("xgboost", data=frame))["no-split"]
    )


@pytest.mark.parametrize(
    ("options", "refusal"),
    [
        ({"data": "penguins", "y": "species"}, "species has 3 classes. Name another --y"),
        ({"reg_lambda": -1}, "--reg-lambda takes a number from 0"),
        ({"gamma": -1}, "--gamma takes a number from 0"),
        ({"criterion": "gini"}, "no option 'criterion'"),
        ({"model": object()}, "model"),
    ],
)
def test_what_it_cannot_do_is_refused(options, refusal):
    with pytest.raises(splitviz.InputError, match=refusal):
        splitviz.clip("xgboost", **options).explain()


def test_weights_in_the_billions_fit_their_cards():
    random = np.random.RandomState(0)
    frame = pd.DataFrame(random.normal(size=(12, 3)), columns=["a", "b", "y"]).assign(
        y=lambda own: own.y * 3e9
    )
    assert_clean_text(splitviz.clip("xgboost", data=frame, max_depth=4), shares=(1,), changes=())
