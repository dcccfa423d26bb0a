"""What `permute` says, against scikit-learn's `permutation_importance` and brute force."""

from functools import cache, cached_property
from itertools import combinations

import by_hand
import numpy as np
import pandas as pd
import pytest
from claims import Claims, items, number, pick, says, shows, shows_fall, tables
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.inspection import permutation_importance
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from xgboost import XGBRegressor

import splitviz
from splitviz.engine.forest import bootstrap
from splitviz.engine.validation import deal

NOISE, CLOSE = "added noise", 1e-9


class Shuffled:
    """One clip. A model is asked itself; the trees of the clip's own forest are walked row by row."""

    def __init__(self, frame, **options):
        self.options, self.model, self.seed = options, options.get("model"), options.get("seed", 0)
        self.has_classes = frame.y.dtype.kind != "f"
        task = {} if self.model else {"task": "classification" if self.has_classes else "regression"}
        clip = splitviz.clip("permute", data=frame, x=list(frame.columns[:-1]), y="y", **task, **options)
        self.facts, self.scene = clip.explain(), clip.film.scene
        self.table, self.y = frame.drop(columns="y"), frame.y.to_numpy(str if self.has_classes else float)
        self.train = self.test = np.arange(len(frame))
        if not self.model and self.scene.splits:
            self.table[NOISE] = self.scene.subject.dataset.x[:, -1]
            self.test = deal(len(frame), max(options.get("test_size", 0.25), 2 / len(frame)), self.seed).test
            self.train = np.setdiff1d(self.train, self.test)
        self.names, self.x = list(self.table), self.table.to_numpy(float)
        self.drops = cache(self._drops)

    @staticmethod
    def walk(tree, row):
        way = [tree.root]
        while split := way[-1].split:
            way.append(tree.nodes[split.children[int(row[split.feature] > split.question.threshold)]])
        return way

    def predict(self, x):
        if self.model:
            return self.model.predict(pd.DataFrame(x, columns=self.names))
        leaves = [[self.walk(tree, row)[-1].group for tree in self.scene.subject.trees] for row in x]
        if not self.has_classes:
            return np.array([np.mean([leaf.value for leaf in row]) for row in leaves])
        shares = np.mean([[leaf.shares for leaf in row] for row in leaves], axis=1)
        return np.unique(self.y)[shares.round(9).argmax(axis=1)]

    def score(self, x):
        truth, error = self.y[self.test], by_hand.error(self.predict(x), self.y[self.test])
        if self.has_classes:
            return 1 - error
        return 1 - error / truth.var() if np.ptp(truth) else float(not error)

    def fit(self, x, y):
        raise AssertionError("Nothing is fitted again.")

    def _drops(self, *names):
        """scikit-learn shuffles a column of row numbers, and the named columns follow it."""
        columns, held = [self.names.index(name) for name in names], self.x[self.test]

        def scoring(_, order, y):
            x = held.copy()
            x[:, columns] = held[order[:, 0]][:, columns]
            return self.score(x)

        order, repeats = np.arange(len(held))[:, None], self.options.get("repeats", 5)
        return permutation_importance(
            self, order, None, scoring=scoring, n_repeats=repeats, random_state=self.seed
        ).importances[0]

    @cached_property
    def baseline(self):
        return self.score(self.x[self.test])

    @cached_property
    def means(self):
        return pd.Series({name: self.drops(name).mean() for name in self.names})

    @cached_property
    def credits(self):
        if isinstance(self.model, XGBRegressor):
            totals = pd.Series(self.model.get_booster().get_score(importance_type="total_gain"))
            totals = totals.reindex(self.names, fill_value=0).to_numpy()
        elif self.model:
            totals = self.model.feature_importances_
        else:
            totals = sum(self._removed(*each) for each in enumerate(self.scene.subject.trees))
        return pd.Series(totals / (totals.sum() or 1), self.names)

    def _removed(self, index, tree):
        criterion, totals = "gini" if self.has_classes else "squared_error", np.zeros(len(self.names))
        rows = self.train[bootstrap(len(self.train), self.seed, index)]
        ways = [{node.id for node in self.walk(tree, row)} for row in self.x[rows]]
        for node in tree.branches:
            parts = (self.y[rows[[at in way for way in ways]]] for at in (node.id, *node.split.children))
            whole, *sides = (len(y) * by_hand.impurity(y, criterion) for y in parts)
            totals[node.split.feature] += whole - sum(sides) if by_hand.below(sum(sides), whole) else 0
        return totals / (totals.sum() or 1)

    @cached_property
    def focus(self):
        return leaders(self.means.drop(NOISE, errors="ignore"))[0]

    @cached_property
    def correlations(self):
        table = self.table.drop(columns=NOISE, errors="ignore").corr()
        return pd.Series({pair: table.loc[pair] for pair in combinations(table, 2)}).dropna()

    @property
    def pair(self):
        return self.facts["pair"]["features"]

    @property
    def score_name(self):
        return "accuracy" if self.has_classes else "R²"


def leaders(values):
    return list(values.index[values > values.max() - CLOSE])


def place(values, name):
    return 1 + (values > values[name] + CLOSE).sum()


def is_clear(gains):
    return len(gains) > 1 and gains.mean() > max(2 * gains.std(ddof=1) / np.sqrt(len(gains)), CLOSE)


def are_named(text, names):
    """A long list ends in "3 more"."""
    *first, last = items(text)
    if last.endswith(" more"):
        return first == names[: len(first)] and len(first) + number(last) == len(names)
    return [*first, last] == names


permute = Claims()
permute.general(
    "Add a column of pure noise: random numbers that say nothing about y.",
    "More values offer more cuts, and some fit the training rows by luck.",
    "Such credit can mislead.",
    "That breaks any link to y.",
    "Repeat.",
    "More would show a spread.",
    "Do that for every column.",
    "Correlated columns can cover for each other.",
    "Credit earned in training can mislead.",
    "Lucky cuts do not help on new rows.",
    "Shuffle columns in held-out rows instead, and correlated ones together.",
)


@permute("Grow {}, and credit each column with the impurity that its splits remove.")
def _(case, trees):
    assert number(trees) == len(case.scene.subject.trees) == case.options["trees"]


@permute("Credit each column with the impurity that its splits remove.")
def _(case):
    assert case.facts["importance_kind"] == "impurity" and not isinstance(case.model, XGBRegressor)


@permute("Credit each column with its splits’ total gain: how far they cut the training loss.")
def _(case):
    assert case.facts["importance_kind"] == "gain" and isinstance(case.model, XGBRegressor)


@permute("Here none earns any.", "In this model no split improves the fit, so every bar is empty.")
def _(case):
    assert not case.credits.any()


@permute("The largest share, {}, goes to {}.")
def _(case, share, names):
    assert shows(share, case.credits.max()) and are_named(names, leaders(case.credits))


@permute("The noise gets {} of the credit, and {} only {}.")
def _(case, noise, name, less):
    assert shows_fall(noise, case.credits[NOISE], less, case.credits[name])


@permute("Here no column gets less than the noise, yet it still gets {}.")
def _(case, share):
    assert NOISE in leaders(-case.credits) and number(share) > 0 and shows(share, case.credits[NOISE])


@permute("Here the noise gets none.", "This time the noise earns nothing, but we cannot count on that.")
def _(case):
    assert case.credits[NOISE] == 0


@permute(
    "The noise has {} different values, and {} has {}.",
    "The noise, with {} values, gets more tries than {}, with {}.",
)
def _(case, many, name, few):
    counts = case.table.iloc[case.train].nunique()
    assert number(many) == counts[NOISE] > counts[name] == number(few)


@permute("The noise has {} different values.")
def _(case, many):
    assert number(many) == case.table.iloc[case.train][NOISE].nunique()


@permute(
    "So score the forest on {} that it never saw.",
    "Luck does not carry over to new data, so we test on {} held out from training.",
)
def _(case, rows):
    assert number(rows) == len(case.test) and list(case.scene.subject.trained) == list(case.train)
    assert {tree.root.group.n for tree in case.scene.subject.trees} == {len(case.y) - len(case.test)}


@permute("So score the model on {}, which should be ones that it never saw.")
def _(case, rows):
    assert case.model and number(rows) == len(case.y)


@permute("Its accuracy, the share that it gets right, is {}.")
def _(case, score):
    assert case.has_classes and shows(score, case.baseline)


@permute("Its R² is {}, where 1 is perfect and 0 is as good as the mean.")
def _(case, score):
    assert np.ptp(case.y[case.test]) and shows(score, case.baseline)


@permute("They all have the same y, so R² can tell little: it counts as {}.")
def _(case, score):
    assert not np.ptp(case.y[case.test]) and number(score) == case.baseline


@permute(
    "One fixed guess does no worse, so shuffling can tell little.",
    "That is no better than one fixed guess, so treat what follows with care.",
)
def _(case):
    truth = case.y[case.test]
    guess = max(np.mean(truth == label) for label in truth) if case.has_classes else 0
    assert case.baseline < guess + CLOSE


@permute(
    "Shuffle {} among these rows, and leave the rest alone.",
    "To test the column {}, we take away its information, without training again.",
)
def _(case, name):
    assert name == case.focus


@permute("The same model predicts again, and {} falls from {} to {}.")
def _(case, score, before, after):
    shuffled = case.baseline - case.drops(case.focus)[0]
    assert score == case.score_name and shows_fall(before, case.baseline, after, shuffled)


@permute("The same model predicts again, and this time {} rises from {} to {}.")
def _(case, score, before, after):
    shuffled = case.baseline - case.drops(case.focus)[0]
    assert score == case.score_name and shows_fall(after, shuffled, before, case.baseline)


@permute("The same model predicts again, and this time {} stays at {}: no drop.")
def _(case, score, before):
    assert score == case.score_name and shows(before, case.baseline)
    assert abs(case.drops(case.focus)[0]) < CLOSE


@permute("The model relied on that column.", "The bigger the drop, the more the model relies on that column.")
def _(case):
    assert case.drops(case.focus)[0] > 0


@permute("That is a drop below 0.")
def _(case):
    assert case.drops(case.focus)[0] < 0


@permute("The mean drop over {} is its permutation importance: {}, with a standard deviation of {}.")
def _(case, repeats, mean, std):
    drops = case.drops(case.focus)
    assert number(repeats) == len(drops) > 1 and shows(mean, drops.mean()) and shows(std, drops.std())


@permute("From just one shuffle, its permutation importance is {}.")
def _(case, drop):
    assert shows(drop, case.drops(case.focus).item())


@permute("Now {} ranks above the noise: {} against {}.")
def _(case, name, more, less):
    assert case.credits[name] < case.credits[NOISE] and is_clear(case.drops(name) - case.drops(NOISE))
    assert shows_fall(more, case.means[name], less, case.means[NOISE])


@permute("Shuffling {} costs {}, not clearly more than the noise’s {}, which is mere chance.")
def _(case, name, cost, noise):
    assert not is_clear(case.drops(name) - case.drops(NOISE)) and number(cost) > number(noise)
    assert shows(cost, case.means[name]) and shows(noise, case.means[NOISE])


@permute("Shuffling {} costs {}, no more than the noise’s {}, which is mere chance.")
def _(case, name, cost, noise):
    assert case.means[name] < case.means[NOISE] + CLOSE
    assert shows(cost, case.means[name]) and shows(noise, case.means[NOISE])


@permute("Shuffling the noise costs {}.")
def _(case, cost):
    assert shows(cost, case.means[NOISE])


@permute("On average, none of them lowers the score.")
def _(case):
    assert case.means.max() < CLOSE


@permute("Both rankings put {} first.")
def _(case, name):
    assert name in leaders(case.credits) and name in leaders(case.means)


@permute("Credit puts {} first, but shuffling {} costs more.")
def _(case, names, other):
    assert are_named(names, leaders(case.credits))
    assert case.means[other] > case.means[leaders(case.credits)].max()


@permute("But {} slips from place {} to {}.")
def _(case, name, before, after):
    assert place(case.credits, name) == number(before) < number(after) == place(case.means, name)


@permute("One catch: {} and {} have a correlation of {}.")
def _(case, one, other, correlation):
    assert [one, other] == case.pair
    assert abs(number(correlation)) >= 0.5 and shows(correlation, case.correlations[one, other])


@permute("Here the closest numeric ones, {} and {}, have a correlation of only {}.")
def _(case, one, other, correlation):
    assert (one, other) in leaders(case.correlations.abs())
    assert abs(number(correlation)) < 0.5 and shows(correlation, case.correlations[one, other])


@permute("Shuffled alone, they cost {} and {}.")
def _(case, *costs):
    assert all(map(shows, costs, case.means[case.pair]))


def covers(case):
    both = case.drops(*case.pair)
    return is_clear(both) and is_clear(both - sum(map(case.drops, case.pair)))


@permute("Shuffled together they cost {}, more than those two added up.")
def _(case, cost):
    assert shows(cost, case.drops(*case.pair).mean()) and number(cost) > case.means[case.pair].sum()


@permute(
    "Each was covering for the other.",
    "So testing one at a time made this pair look less important than it is.",
)
def _(case):
    assert covers(case)


@permute("Shuffled together they cost {}: here, no clear sign that they cover for each other.")
def _(case, cost):
    assert shows(cost, case.drops(*case.pair).mean()) and not covers(case)


# Narration that no caption shares a check with.
permute.general(
    "How can we tell which columns a model really relies on?",
    "Each row is one example, and we want to predict the column y from the others.",
    "As a trap, we add a column of random numbers, which we call noise.",
    "How much importance does that column deserve?",
    "It deserves none, so let us see what it gets from a forest of decision trees.",
    "One common answer looks back at how the model was trained.",
    "Each split in a tree asks about one column, which gets credit for fitting the training rows better.",
    "To see how credit can mislead, look at how many different values each column has.",
    "A tree may cut between any two neighbouring numbers, so more values mean more tries.",
    "Given enough tries, some cut looks good by pure luck.",
    "Luck does not carry over to new data, so our test rows should be new to the model.",
    "The dots are those rows, and a cross marks a wrong prediction.",
    "The dots are those rows, and the nearer to the diagonal, the better the prediction.",
    "We shuffle its values like cards, and deal them back to the rows at random.",
    "If the model relies on this column, what should happen to the score?",
    "The score should fall, so let us predict again, using the shuffled values.",
    "The whisker at the end of its bar shows how much the drops vary.",
    "What drop would you expect from shuffling the noise?",
    "Expect about zero, because the noise has no information to lose.",
    "Now every column gets the same test, and we rank them by their drops.",
    "Follow the lines from each column’s old rank to its new one.",
    "Correlated columns carry similar information, so when one is shuffled, the other may cover for it.",
    "When we shuffle just one, the other may cover for it, and keep the drop small.",
    "If so, will shuffling both cost more or less than their two drops added up?",
    "Expect more, because when we shuffle both in the same order, neither can cover.",
    "Credit shows what the trees used in training, and shuffling shows what their predictions need.",
    "Neither one proves cause and effect in the real world.",
    "Remember: score on new rows, shuffle a column, score again, and the drop is its importance.",
)


@permute("Each bar is a column’s share of that credit, and the longest is {}.")
def _(case, share):
    assert says(share, case.credits.max())


@permute("The noise, which knows nothing, collects {} of all the credit.")
def _(case, share):
    assert says(share, case.credits[NOISE]) and number(share) > 0


@permute("It even beats {}, a real column.")
def _(case, name):
    assert case.credits[name] < case.credits[NOISE]


@permute("The model is right on {} of {}, an accuracy of {}.")
def _(case, right, rows, score):
    assert (number(right), number(rows)) == (round(case.baseline * len(case.test)), len(case.test))
    assert case.has_classes and says(score, case.baseline)


@permute(
    "Our score, R squared, is {}: the share of squared error that we save "
    "compared with always guessing the mean."
)
def _(case, score):
    assert np.ptp(case.y[case.test]) and says(score, case.baseline)


@permute("These rows do not differ in y, so our score, R squared, means little here.")
def _(case):
    assert not np.ptp(case.y[case.test])


@permute("Subtract the new score from the old: {} minus {} gives a drop of {}.")
def _(case, *scores):
    drop = case.drops(case.focus)[0]
    assert all(map(says, scores, [case.baseline, case.baseline - drop, drop]))


@permute("A drop of zero or less gives no sign that the model needs this column.")
def _(case):
    assert case.drops(case.focus)[0] < CLOSE


@permute("One shuffle could be a fluke, so we do {}, each with its own drop.")
def _(case, repeats):
    assert number(repeats) == len(case.drops(case.focus)) > 1


@permute("We shuffled only once, so this drop could be a fluke.")
def _(case):
    assert len(case.drops(case.focus)) == 1


@permute(
    "Shuffling is also called permuting, so the average drop, {}, is this column’s permutation importance."
)
def _(case, mean):
    assert says(mean, case.means[case.focus])


@permute("We test every column in turn, and the noise gets {}.")
def _(case, mean):
    assert says(mean, case.means[NOISE])


@permute("No column has a larger drop than {}.")
def _(case, name):
    assert name in leaders(case.means)


@permute("This time {} comes out clearly above the noise.")
def _(case, name):
    assert is_clear(case.drops(name) - case.drops(NOISE))


@permute("Even this test cannot put {} clearly above the noise.")
def _(case, name):
    assert not is_clear(case.drops(name) - case.drops(NOISE))


@permute("Shuffling has a blind spot, so look at the plot of {} and {}.")
def _(case, *names):
    assert list(names) == case.pair


@permute("They are correlated, which means that one helps you to guess the other.")
def _(case):
    assert abs(case.correlations[tuple(case.pair)]) >= 0.5


@permute("No two numeric columns here are more correlated than these, and their link is not strong.")
def _(case):
    assert tuple(case.pair) in leaders(case.correlations.abs()) and case.correlations.abs().max() < 0.5


@permute("Their separate drops add up to {}.")
def _(case, total):
    assert says(total, case.means[case.pair].sum())


@permute("Shuffled together, they give a drop of {}.")
def _(case, drop):
    assert says(drop, case.drops(*case.pair).mean())


@permute("That does not clearly show any covering, but it was worth checking.")
def _(case):
    assert not covers(case)


def seeded_cases():
    for index, (random, x, y) in enumerate(tables(44, lengths=(5, 14, 24, 40))):
        frame = pd.DataFrame(x, columns=list("abc")[: x.shape[1]])
        if index % 2:
            frame["twin"] = frame.a + random.normal(0, 0.2, len(x)).round(2)
        options = {"repeats": pick(random, 1, 4, 4, 4), "seed": index}
        if index % 4 < 3:
            sizes = {"trees": pick(random, 1, 3), "test_size": pick(random, 0.25, 0.5)}
            yield Shuffled(frame.assign(y=y), max_depth=pick(random, 1, 4), **sizes, **options)
            continue
        kinds = [DecisionTreeRegressor(max_depth=3), RandomForestRegressor(2)]
        if by_hand.has_classes(y):
            kinds = [DecisionTreeClassifier(max_depth=3), RandomForestClassifier(2)]
        model = pick(random, *kinds).set_params(random_state=0).fit(frame, y)
        yield Shuffled(frame.assign(y=y), model=model, **options)


def made_cases():
    random = np.random.RandomState(0)
    frame = pd.DataFrame(random.normal(size=(60, 3)).round(2), columns=list("abc"))
    frame["twin"] = frame.a + random.normal(0, 0.05, 60).round(2)
    y = 3 * frame.a + frame.b + random.normal(0, 0.3, 60)
    booster = XGBRegressor(n_estimators=3, max_depth=3, n_jobs=1).fit(frame, y)
    yield Shuffled(frame.assign(y=y), model=booster, repeats=2)
    yield Shuffled(frame.assign(y=y), trees=4, max_features=1, max_depth=4)
    coarse = frame.assign(b=frame.b > 0, twin=frame.c > 0).astype(float)
    truth = 5 * coarse.b + coarse.twin + random.normal(size=60)
    overfitted = RandomForestRegressor(3, random_state=0).fit(coarse[:30], truth[:30])
    yield Shuffled(coarse.assign(y=truth)[30:].reset_index(drop=True), model=overfitted, repeats=2)
    chequer = pd.DataFrame({"a": [0.5, 0.5, 1.5, 1.5], "b": [0.5, 1.5, 0.5, 1.5]})
    stump = DecisionTreeClassifier(max_depth=1).fit(chequer, list("pqqp"))
    yield Shuffled(chequer.assign(y=list("pqqp")), model=stump)
    flat = DecisionTreeRegressor(max_depth=1).fit(frame, y)
    yield Shuffled(frame[:6].assign(y=1.5), model=flat, repeats=2)


def with_true_json(case):
    facts = case.facts
    if "permutation" in facts:
        keys = [name.replace(" ", "_") for name in case.names]
        assert list(facts["permutation"]) == list(facts["importances"]) == facts["features"] == keys
        assert list(facts["importances"].values()) == pytest.approx(list(case.credits), abs=1e-6)
        spreads = [*facts["permutation"].values(), *filter(None, [facts["pair"]])]
        groups = [[name] for name in case.names] + ([case.pair] if facts["pair"] else [])
        for spread, drops in zip(spreads, (case.drops(*group) for group in groups), strict=True):
            expected = pytest.approx((drops.mean(), drops.std()), rel=1e-5, abs=1e-6)
            assert (spread["mean"], spread["std"]) == expected
        assert facts["baseline"] == pytest.approx(case.baseline, abs=1e-6)
        assert facts["scoring"] == ("accuracy" if case.has_classes else "r2")
    return case


def test_every_claim_of_permute():
    permute.hold(map(with_true_json, (*seeded_cases(), *made_cases())))
