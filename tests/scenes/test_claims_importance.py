"""What `importance` says of forests and boosted models, against each library's own record of its trees."""

import json
from functools import cache, cached_property

import numpy as np
import pandas as pd
import pytest
from checks import assert_clean_text, read, words_at
from claims import items, number, says, says_fall, shows
from frame_checks import assert_good_stills
from importance_claims import shared_claims
from mixed_models import FEATURES, NUMBERS, fitted, labels_for, mixed_table, unfitted
from sklearn.tree import DecisionTreeRegressor

import splitviz
from splitviz.engine.forest import bootstrap

TABLE = mixed_table(120).assign(noise=np.random.RandomState(1).normal(size=120))
COLUMNS = [*NUMBERS, "noise"]
TABLE[COLUMNS] = TABLE[COLUMNS].fillna(40.0).astype(np.float32).astype(float)


def level_by_level(root, describe):
    """Each split's feature and credit. `describe` gives those and the children, or None for a leaf."""
    waiting, splits = [root], []
    for node in waiting:
        if found := describe(node):
            splits.append(found[:2])
            waiting += found[2:]
    return splits


def scikit_splits(model):
    tree = model.tree_
    total = tree.weighted_n_node_samples * tree.impurity

    def describe(at):
        left, right = tree.children_left[at], tree.children_right[at]
        return left >= 0 and (tree.feature[at], total[at] - total[left] - total[right], left, right)

    return level_by_level(0, describe)


def histogram_splits(tree):
    def describe(at):
        node = tree.nodes[at]
        return not node["is_leaf"] and (node["feature_idx"], node["gain"], node["left"], node["right"])

    return level_by_level(0, describe)


def splits_by_tree(kind, model):
    if kind == "xgb":
        return [
            level_by_level(
                json.loads(text),
                lambda node: (
                    "split" in node and (COLUMNS.index(node["split"]), node["gain"], *node["children"])
                ),
            )
            for text in model.get_booster().get_dump(with_stats=True, dump_format="json")
        ]
    if kind == "lgbm":
        keys = "split_feature", "split_gain", "left_child", "right_child"
        return [
            level_by_level(
                tree["tree_structure"], lambda node: keys[0] in node and tuple(map(node.get, keys))
            )
            for tree in model.booster_.dump_model()["tree_info"]
        ]
    if kind == "hgb":
        return [histogram_splits(tree) for stage in model._predictors for tree in stage]
    return [scikit_splits(tree) for tree in np.ravel(np.array(model.estimators_, dtype=object))]


class Credited:
    """A clip, beside the splits of each of its trees as another library has them."""

    def __init__(self, kind, target, trees, /, **options):
        self.kind, self.target, self.trees, self.options = kind, target, trees, options
        self.is_forest = kind in ("own", "rf", "et")
        self.clip = splitviz.clip("importance", **options)
        self.facts = self.clip.explain()
        self.credits, self.uses = np.zeros((2, len(trees), len(COLUMNS)))
        for place, splits in enumerate(trees):
            for feature, credit in splits:
                self.credits[place, feature] += credit
                self.uses[place, feature] += 1
        self.earners = [place for place, splits in enumerate(trees) if splits]
        self.first = trees[self.earners[0]]

    @cached_property
    def amounts(self):
        credits = self.credits[self.earners]
        return credits / credits.sum(axis=1)[:, None] if self.is_forest else credits

    @property
    def importances(self):
        return dict(zip(COLUMNS, self.amounts.sum(axis=0) / self.amounts.sum(), strict=True))

    @property
    def top(self):
        return max(COLUMNS, key=self.importances.get)

    @property
    def totals(self):
        return dict(zip(COLUMNS, self.credits.sum(axis=0), strict=True))

    @property
    def split_in_hand(self):
        feature, credit = self.first[int(self.step[-1]) - 1]
        return COLUMNS[feature], credit

    @property
    def spoken_measure(self):
        return "mean squared error" if self.target == "spend" else "Gini impurity"

    @property
    def root(self):
        """The first tree's size and impurity."""
        if self.kind == "own":
            return len(TABLE), TABLE.spend.to_numpy()[bootstrap(len(TABLE), self.options["seed"], 0)].var()
        tree = self.options["model"].estimators_[self.earners[0]].tree_
        return tree.weighted_n_node_samples[0], tree.impurity[0]

    def of(self, name):
        return self.amounts[:, COLUMNS.index(name)]

    def uses_of(self, name):
        return self.uses[:, COLUMNS.index(name)].sum()


@cache
def own_forest(trees=5, seed=0):
    x, y, limits = TABLE[COLUMNS].to_numpy(), TABLE.spend.to_numpy(), {"max_depth": 2, "min_samples_leaf": 10}
    draws = [bootstrap(len(y), seed, index) for index in range(trees)]
    theirs = [scikit_splits(DecisionTreeRegressor(**limits).fit(x[rows], y[rows])) for rows in draws]
    return Credited(
        "own", "spend", theirs, data=TABLE, x=COLUMNS, y="spend", trees=trees, seed=seed, **limits
    )


@cache
def supplied(kind, target, rows=None, **options):
    model = unfitted(kind, target, **{"trees": 4} | options).fit(
        TABLE[COLUMNS], labels_for(kind, TABLE, target)
    )
    return Credited(kind, target, splits_by_tree(kind, model), model=model, data=TABLE[:rows], y=target)


def roughly(text, value):
    """The libraries keep a gain in six digits or so."""
    return any(shows(text, value * (1 + off)) for off in (0, -1e-5, 1e-5))


claims = shared_claims()
claims.general("That goes to its bar.", "Each dot is one tree’s share.")


@claims("A forest of {} predicts {} from {}.", "A boosted model of {} predicts {}.")
def _(case, trees, target, *features):
    assert (number(trees), target, bool(features)) == (len(case.trees), case.target, case.is_forest)
    assert all(number(each) == len(COLUMNS) for each in features)


@claims("We start with tree {}, on rows drawn at random, with repeats.")
def _(case, place):
    assert int(place) == case.earners[0] + 1
    assert case.kind == "own" or (case.options["model"].bootstrap and len(case.options["data"]) == len(TABLE))


@claims(
    "We start with tree {}.",
    "Here tree {} fits the residuals: spend less the prediction so far.",
    "Scaled to sum to 1, these are the shares that tree {} gives the features.",
)
def _(case, place):
    assert int(place) == case.earners[0] + 1


@claims("Here tree {} fits the residuals: 1 if {}, else 0, less the chance so far.")
def _(case, place, name):
    assert int(place) == case.earners[0] + 1
    assert name == ("stays = yes" if case.target == "stays" else "abc"[case.earners[0] % 3])


@claims(
    "The first split, on {}, lowers rows × MSE by {}.",
    "The first split, on {}, lowers rows × Gini by {}.",
    "The first split, on {}, lowers weight × Gini by {}.",
    "The first split, on {}, lowers the residuals’ impurity by {}.",
    "The first split, on {}, has a gain of {}.",
    "The next, on {}, removes {} more.",
    "The next, on {}, gains {}.",
)
def _(case, name, amount):
    assert name == case.split_in_hand[0] and roughly(amount, case.split_in_hand[1])


@claims(
    "So on for all {} splits: each adds what it removes to its feature’s bar.",
    "So on for all {} splits: each adds its gain to its feature’s bar.",
)
def _(case, count):
    assert number(count) == len(case.first)


@claims("Next, tree {} gives its own shares.", "Next, tree {} earns credit too.")
def _(case, place):
    assert int(place) == case.earners[1] + 1


@claims("The forest averages them: {} gets {}.")
def _(case, name, share):
    assert case.is_forest and shows(share, case.of(name)[:2].mean())


@claims("A boosted model adds it on: {} now has {}.")
def _(case, name, total):
    assert not case.is_forest and roughly(total, case.of(name)[:2].sum())


@claims("The bars are the averages over {}.", "The bars add up the credit of {}.")
def _(case, trees):
    assert number(trees) == len(case.earners)


@claims("The other {} trees earn nothing.")
def _(case, count):
    assert number(count) == len(case.trees) - len(case.earners)


@claims("The first {} trees earn {} of it.", "The first tree earns {} of it.")
def _(case, *said):
    count = int(said[0]) if len(said) > 1 else 1
    assert shows(said[-1], case.credits[:count].sum() / case.credits.sum())


@claims(
    "These averages are the forest’s {} importances.",
    "Scaled to sum to 1, these totals are the {} importances.",
)
def _(case, kind):
    assert kind == ("gain" if case.kind in ("hgb", "xgb", "lgbm") else "impurity")
    assert kind == case.facts["importance_kind"] and f"{kind} importance" in case.clip.summary()


@claims("The largest is {}: {}.")
def _(case, name, share):
    assert name == case.top and roughly(share, case.importances[name])


@claims("The trees differ: they give {} from {} to {}.")
def _(case, name, lowest, highest):
    assert shows(lowest, case.of(name).min()) and shows(highest, case.of(name).max())
    assert number(lowest) < number(highest)


@claims("The trees agree on {}: each gives it {}.")
def _(case, name, share):
    assert all(shows(share, each) for each in case.of(name))


@claims("It comes first in {} of {}.")
def _(case, wins, trees):
    assert (number(wins), number(trees)) == (
        (case.of(case.top) == case.amounts.max(axis=1)).sum(),
        len(case.earners),
    )


@claims("Importance is not a count of uses: {} has {} and {} has {}, yet {} matters more.")
def _(case, more, more_uses, less, less_uses, again):
    assert number(more_uses) == case.uses_of(more) <= case.uses_of(less) == number(less_uses)
    assert again == more and case.importances[more] > case.importances[less]


@claims(
    "Importance is not a count of uses: it adds up what a feature’s splits remove.",
    "Importance is not a count of uses: it adds up the gains of a feature’s splits.",
)
def _(case):
    assert list(case.facts["importances"].values()) == pytest.approx(
        list(case.importances.values()), abs=1e-5
    )


@claims(
    "XGBoost’s own feature_importances_ is by default the gain per use, scaled to sum to 1.",
    "It divides each feature’s total gain by its number of splits, then turns those into shares.",
)
def _(case):
    theirs = case.options["model"].feature_importances_
    assert list(case.facts["gain_per_use"].values()) == pytest.approx(theirs, abs=1e-5)


@claims(
    "LightGBM’s own feature_importances_ is by default this count.",
    "It simply counts the splits, however little each one helped.",
)
def _(case):
    assert list(case.facts["uses"].values()) == case.options["model"].feature_importances_.tolist()


def library_leaders(case):
    theirs = case.options["model"].feature_importances_
    return [name for name, own in zip(COLUMNS, theirs, strict=True) if own == theirs.max()]


@claims("By that measure, the lead goes to {}.")
def _(case, names):
    assert items(names) == library_leaders(case) != [case.top]


@claims("By that measure too, the lead goes to {}.")
def _(case, name):
    assert [name] == library_leaders(case) == [case.top]


claims.general(
    "Each split asks about one feature, and earns credit for improving the fit.",
    "Each feature has a bar, which collects the credit for all the splits that ask about it.",
    "A second tree is credited in the same way, and its bars stand beside the first tree’s.",
    "Every other feature gets its average in the same way.",
    "A bar is the average of its dots, and it tends to settle as more trees arrive.",
    "Early trees usually earn the most, because later ones have less error left to fix.",
    "A single tree’s importances can be unsteady, so an average of many is safer.",
)


@claims(
    "A forest averages many trees, so we begin by working through just one of them.",
    "Before we combine trees, we divide each bar by the sum of all the bars.",
    "That turns credit into shares, so that no tree counts for more than another.",
    "Now we take the whole forest, with a dot for the share that each tree gives each feature.",
    "Each tree’s shares add up to 1, so their averages do too.",
)
def _(case):
    assert case.is_forest


@claims(
    "A boosted model adds up trees, each trained on the residuals, the errors that still remain.",
    "Nothing is scaled yet, so a tree that helps more counts for more.",
    "Now we add up all the trees, and a larger square means more credit at that stage.",
)
def _(case):
    assert not case.is_forest


@claims("The model works out that credit during training, and calls it the gain.")
def _(case):
    assert case.kind in ("hgb", "xgb", "lgbm")


@claims("That credit is the impurity removed: how much less the residuals vary after the split.")
def _(case):
    assert case.kind == "gb"


@claims("Before the split, multiply the {} by their impurity: {} times {}.")
def _(case, size, *factors):
    caption = next(step["caption"] for step in case.facts["steps"] if step["name"] == case.step)
    assert size == ("rows’ total weight" if "weight ×" in caption else "number of rows")
    assert all(map(says, factors, case.root))


@claims("This tree begins by splitting its rows on {}.")
def _(case, name):
    assert name == case.split_in_hand[0]


@claims(
    "We take its credit straight from the model’s record, and it is {}.",
    "Its credit, {}, is added to whatever that feature’s bar already holds.",
)
def _(case, amount):
    assert says(amount, case.split_in_hand[1])


@claims("For {}, add {} and {}, then divide by two to get {}.")
def _(case, name, *shares):
    assert case.is_forest and all(map(says, shares, [*case.of(name)[:2], case.of(name)[:2].mean()]))


@claims("For {}, we simply add the two credits, which makes {}.")
def _(case, name, total):
    assert not case.is_forest and says(total, case.of(name)[:2].sum())


@claims("On average, {} gets {} of a tree’s credit.")
def _(case, name, share):
    assert name == case.top and says(share, case.of(name).mean())


@claims("Look along the outlined strip, where each dot is one tree’s opinion of {}.")
def _(case, name):
    assert name == case.top


@claims("One tree gives it {}, while another gives it {}.")
def _(case, lowest, highest):
    assert says_fall(highest, case.of(case.top).max(), lowest, case.of(case.top).min())


@claims("Here they all give it practically the same share.")
def _(case):
    assert np.ptp(case.of(case.top)) < 0.001


@claims("If you ask this model’s library for its importances, by default you get a different measure.")
def _(case):
    assert case.kind in ("xgb", "lgbm")


@claims("Here both measures agree on first place, but always check which one you are given.")
def _(case):
    assert library_leaders(case) == [case.top]


@claims("Here that changes first place, so always check which measure you are given.")
def _(case):
    assert library_leaders(case) != [case.top]


def cases():
    return [
        own_forest(),
        own_forest(2, seed=3),
        supplied("rf", "stays", max_depth=4),
        supplied("rf", "tier", rows=50, max_depth=3),
        supplied("rf", "spend", trees=1, max_depth=2),
        supplied("rf", "spend", bootstrap=False, max_depth=1),
        supplied("rf", "spend", trees=12, max_depth=2, min_impurity_decrease=3.5),
        supplied("rf", "spend", trees=12, max_depth=2, min_impurity_decrease=4.5),
        supplied("et", "spend", max_depth=3),
        supplied("gb", "spend", trees=2),
        supplied("gb", "tier", subsample=0.7),
        supplied("hgb", "stays"),
        supplied("xgb", "spend"),
        supplied("xgb", "tier", trees=4, gamma=6),
        supplied("lgbm", "spend"),
        supplied("lgbm", "stays", trees=2, num_leaves=2),
    ]


def test_every_claim():
    claims.hold(cases())


def test_the_json_is_of_the_whole_model():
    for case in cases():
        facts = json.loads(json.dumps(case.facts, allow_nan=False))
        assert facts["importances"] == pytest.approx(case.importances, abs=1e-5)
        assert facts["uses"] == {name: case.uses_of(name) for name in COLUMNS}
        if case.kind in ("rf", "et", "gb"):
            theirs = case.options["model"].feature_importances_
            assert list(facts["importances"].values()) == pytest.approx(theirs)
        assert ("spread" in facts) == (case.is_forest and len(case.earners) > 1)
        for name, spread in facts.get("spread", {}).items():
            own = case.of(name)
            assert spread == pytest.approx({"min": own.min(), "max": own.max(), "std": own.std()})


@pytest.mark.parametrize("kind", ["rf", "gb"])
def test_the_one_hot_pieces_of_a_column_are_added_up(kind):
    frame = mixed_table(120)
    model, _ = fitted(kind, "stays", frame, trees=3)
    pieces = pd.Series(model[-1].feature_importances_, model[0].get_feature_names_out())
    expected = {name: pieces.filter(like=f"__{name}").sum() for name in FEATURES}
    facts = splitviz.clip("importance", model=model, data=frame, y="stays").explain()
    assert facts["importances"] == pytest.approx(expected)


@pytest.mark.parametrize("options", [{}, {"max_features": 3, "class_weight": "balanced"}])
def test_the_forest_is_that_of_the_forest_lesson(options):
    given = {"data": TABLE, "x": COLUMNS, "y": "tier", "trees": 3, "max_depth": 3, "min_samples_leaf": 4}
    ours, theirs = (splitviz.clip(scene, **given, **options).explain() for scene in ("importance", "forest"))
    assert ours["importances"] == pytest.approx(theirs["importances"])
    assert ours["max_features"] == theirs["max_features"] == options.get("max_features", 2)


@pytest.mark.parametrize("case", [own_forest, lambda: supplied("gb", "tier", subsample=0.7)])
def test_the_figures_on_screen_are_the_trees_own(case):
    case = case()
    combine = np.mean if case.is_forest else np.sum
    pair = [*case.amounts[0], *case.amounts[1], *combine(case.amounts[:2], axis=0)]
    for step, expected in (("second-tree", pair), ("all-trees", combine(case.amounts, axis=0))):
        figures = [text for text in words_at(case.clip, step, "figure") if "–" not in text]
        assert all(roughly(*both) for both in zip(sorted(figures, key=read), sorted(expected), strict=True))
    (working,) = words_at(case.clip, "second-tree", "sum")
    worked, sign, result = working.rsplit(" ", 2)
    answer = eval(worked.replace("÷", "/"))
    assert answer == pytest.approx(read(result), rel=0.01)
    assert sign == "≈" or round(answer, len(result.partition(".")[2])) == read(result)
    assert f"{case.facts['importance_kind']} importance" in words_at(case.clip, "uses")


def test_a_fitted_tree_is_worked_over_the_rows_that_it_drew():
    case = supplied("rf", "stays", max_depth=4)
    tree = case.options["model"].estimators_[0].tree_
    totals = tree.value[:, 0] * tree.weighted_n_node_samples[:, None]
    expected = totals[[0, tree.children_left[0], tree.children_right[0]]].round().ravel()
    assert sorted(map(read, words_at(case.clip, "split-1", "count"))) == sorted(expected)


def test_the_new_steps_are_well_laid_out():
    assert_clean_text(own_forest().clip, shares=(0.3, 0.6, 1), changes=())
    assert_good_stills(own_forest().clip, (1080, 1080))
    assert_good_stills(supplied("xgb", "spend").clip)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"max_features": 2}, "Add --trees"),
        ({"trees": 2, "max_features": 11, "samples": 20}, "only 10 features"),
        ({"data": pd.DataFrame({"a": [0.5, 1.5], "y": [1.5, 2.5]}), "trees": 2, "seed": 5}, "None of the 2"),
    ],
)
def test_a_forest_that_cannot_be_shown_is_refused(options, words):
    with pytest.raises(splitviz.InputError, match=words):
        splitviz.clip("importance", min_samples_leaf=1, **options).explain()


def test_a_model_has_its_own_number_of_trees():
    with pytest.raises(splitviz.InputError, match="trees has no effect"):
        splitviz.clip("importance", **supplied("xgb", "spend").options, trees=5)
