"""The numbers and captions of `criteria`, `overfit`, `prune`, `limits`, `forest` and `boost`."""

import numpy as np
import pandas as pd
import pytest
from checks import FULL_HD, assert_clean_text, redrawn, visible
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.metrics import mean_squared_error
from sklearn.tree import DecisionTreeRegressor

import splitviz
from splitviz.film import Projector


def captions(clip):
    return {step["name"]: step["caption"] for step in clip.explain()["steps"]}


def noisy_table(n=80, seed=0):
    random = np.random.RandomState(seed)
    x = random.uniform(0, 6, n).astype(np.float32).astype(float)
    return pd.DataFrame({"x": x, "y": np.sin(x) + random.normal(0, 0.4, n)})


CLEAN_STEP = pd.DataFrame({"x": np.r_[0:40, 60:100] + 0.5, "y": ["a"] * 40 + ["b"] * 40})


def test_error_rate_ties_where_gini_and_entropy_do_not():
    clip = splitviz.clip("criteria")
    scans = clip.explain()["scans"]
    assert [(cut["left"]["value"], cut["right"]["value"]) for cut in scans["gini"]] == [
        ([300, 100], [100, 300]),
        ([400, 200], [0, 200]),
    ]
    assert [cut["score"] for cut in scans["misclassification"]] == [0.25, 0.25]
    assert [cut["score"] for cut in scans["gini"]] == pytest.approx([3 / 8, 1 / 3])
    assert [cut["score"] for cut in scans["entropy"]] == pytest.approx([0.811278, 0.688722], abs=1e-6)
    assert captions(clip)["verdict"].startswith(
        "Error rate cannot tell A and B apart. Gini and entropy prefer B"
    )


def test_criteria_says_when_they_agree():
    assert "all three measures agree" in captions(splitviz.clip("criteria", data=CLEAN_STEP))["verdict"]


def test_one_outlier_moves_the_squared_cut_and_not_the_absolute():
    clip = splitviz.clip("criteria", data="two-clusters")
    facts, dataset = clip.explain(), clip.film.scene.dataset
    y = np.where(dataset.y == facts["outlier"]["from"], facts["outlier"]["to"], dataset.y)
    for winner in facts["winners_with_outlier"]:
        stump = DecisionTreeRegressor(criterion=winner["criterion"], max_depth=1).fit(dataset.x, y)
        assert winner["threshold"] == pytest.approx(stump.tree_.threshold[0], abs=1e-6)
    assert "MSE’s cut moves" in captions(clip)["verdict"]
    assert "MAE’s cut stays" in captions(clip)["verdict"]


def test_overfit_equals_scikit_learn_on_the_training_rows_alone():
    frame = noisy_table()
    clip = splitviz.clip("overfit", data=frame)
    facts, parts = clip.explain(), clip.film.scene.parts
    assert sorted(np.concatenate(list(parts.values()))) == list(range(80))

    def error(depth, part):
        train, rows = frame.iloc[parts["train"]], frame.iloc[parts[part]]
        return mean_squared_error(
            rows.y, DecisionTreeRegressor(max_depth=depth).fit(train[["x"]], train.y).predict(rows[["x"]])
        )

    for level in facts["depths"]:
        assert (level["train"], level["validation"]) == pytest.approx(
            (error(level["depth"], "train"), error(level["depth"], "validation"))
        )
    assert facts["best_depth"] == min(facts["depths"], key=lambda level: level["validation"])["depth"]
    assert facts["test"] == pytest.approx(error(facts["best_depth"], "test"))


def test_test_rows_change_nothing_but_the_test_score():
    frame = noisy_table()
    clip = splitviz.clip("overfit", data=frame)
    frame.loc[clip.film.scene.parts["test"], "y"] += 50
    before, after = clip.explain(), splitviz.clip("overfit", data=frame).explain()
    assert (before["depths"], before["tree"]) == (after["depths"], after["tree"])
    assert after["test"] > 2000


def test_overfit_says_what_happened():
    assert "lies between" in captions(splitviz.clip("overfit"))["compare"]
    clean = captions(splitviz.clip("overfit", noise=0, max_depth=5))
    assert "never turns up" in clean["choose"]
    assert "no overfitting" in clean["compare"]
    assert not any("memorises" in caption or "chases" in caption for caption in clean.values())


def test_prune_gives_scikit_learns_path_and_stops_at_the_lowest_error():
    frame = noisy_table()
    facts = splitviz.clip("prune", data=frame, max_depth=5, folds=4).explain()
    theirs = DecisionTreeRegressor(max_depth=5).cost_complexity_pruning_path(frame[["x"]], frame.y)
    assert [step["alpha"] for step in facts["path"]] == pytest.approx(theirs.ccp_alphas)
    assert [step["impurity"] for step in facts["path"]] == pytest.approx(theirs.impurities)
    assert (
        facts["best_leaves"]
        == min(facts["path"], key=lambda step: (step["cv_error"], step["leaves"]))["leaves"]
    )


def test_prune_draws_the_chosen_trees_regions_and_says_when_it_does_not_help():
    clip = splitviz.clip("prune")
    projector = Projector(clip.film, FULL_HD)
    projector.show(clip.film.timeline.end)
    assert len(visible(projector, "regions")[0].get_paths()) == clip.explain()["best_leaves"]
    unhelpful = splitviz.clip("prune", data=CLEAN_STEP)
    assert "does not help" in captions(unhelpful)["result"]
    assert_clean_text(unhelpful)


@pytest.mark.parametrize("seed", [None, 1, 2])
def test_the_limits_hold_on_any_draw(seed):
    facts = splitviz.clip("limits", seed=seed).explain()
    assert facts["xor"]["best_first_score"] == facts["xor"]["parent_impurity"] == 0.5
    assert facts["xor"]["centred_error"] == 0
    assert facts["xor"]["greedy_error"] > 0.45
    assert facts["diagonal"][0]["error"] > facts["diagonal"][-1]["error"] > 0
    assert facts["trend"]["prediction"] < 7


def test_forest_lists_its_out_of_bag_errors_and_names_bagging():
    clip = splitviz.clip("forest", trees=12, max_features=2)
    assert [tree["oob_error"] for tree in clip.explain()["trees"]] == [
        member.oob_error for member in clip.film.scene.members
    ]
    assert len(clip.explain()["trees"]) == 12
    assert "bagging" in captions(clip)["features"]
    assert "only 1 of the 2" in captions(splitviz.clip("forest", trees=3))["features"]


def test_the_bootstrap_rings_exactly_the_repeated_rows():
    clip = splitviz.clip("forest", trees=3)
    projector, draws = Projector(clip.film, FULL_HD), clip.film.scene.draws(0)
    projector.show(clip.film.timeline.end_of("bootstrap"))
    assert len(visible(projector, "repeats")[0].get_xdata()) == (draws > 1).sum()
    assert (
        sum(len(dots.get_xdata()) for dots in visible(projector, "points") if dots.get_alpha() < 1)
        == (draws == 0).sum()
    )


@pytest.mark.parametrize("scene", ["forest", "boost"])
@pytest.mark.parametrize("features", [["up"], ["across", "up"], ["up", "across"]])
def test_an_ensembles_wash_has_each_classs_colour_where_its_points_are(scene, features):
    across, up = np.random.RandomState(0).uniform(size=(2, 60))
    frame = pd.DataFrame({"across": across, "up": up, "kind": np.where(up > 0.5, "orange", "blue")})
    film = splitviz.clip(scene, data=frame, x=features, trees=8).film
    projector = Projector(film, FULL_HD)
    pixels = redrawn(projector, film.timeline.end).astype(int)
    for dots, warmth in zip(visible(projector, "points"), (-1, 1), strict=True):
        x, y = np.median(dots.get_xydata(), axis=0).astype(int)
        patch = pixels[y - 25 : y + 25, x - 25 : x + 25]
        assert warmth * np.median(patch[..., 0] - patch[..., 2]) > 15


@pytest.mark.parametrize("test_size", [0, 0.25])
def test_boost_stages_equal_scikit_learns_on_the_training_rows_alone(test_size):
    frame = noisy_table()
    clip = splitviz.clip("boost", data=frame, trees=15, learning_rate=0.2, test_size=test_size)
    test, train = (frame.iloc[rows] for rows in clip.film.scene.parts)
    theirs = GradientBoostingRegressor(n_estimators=15, learning_rate=0.2, max_depth=2).fit(
        train[["x"]], train.y
    )
    assert (len(test), len(train)) == (80 * test_size, 80 - 80 * test_size)
    for name, rows in (("train", train), ("test", test)):
        expected = (
            [mean_squared_error(rows.y, p) for p in theirs.staged_predict(rows[["x"]])]
            if len(rows)
            else [None] * 15
        )
        assert [stage[name] for stage in clip.explain()["stages"]] == pytest.approx(expected)
    assert ("No rows were held out" in captions(clip)["result"]) == (test_size == 0)


@pytest.mark.parametrize("scene", ["forest", "boost"])
@pytest.mark.parametrize("trees", [1, 2])
def test_the_smallest_ensembles_draw(scene, trees):
    assert_clean_text(splitviz.clip(scene, trees=trees), shares=(0.5, 1), changes=())


@pytest.mark.parametrize(
    ("scene", "options", "message"),
    [
        ("forest", {"max_features": 3}, "only 2 features"),
        ("prune", {"samples": 4}, "--folds 4"),
        ("overfit", {"samples": 4}, "5 or more"),
        ("boost", {"criterion": "absolute_error"}, "Leave out --criterion"),
        ("criteria", {"criterion": "gini"}, "Leave out --criterion"),
        ("limits", {"data": "penguins"}, "no option 'data'"),
    ],
)
def test_bad_options_name_the_mend(scene, options, message):
    with pytest.raises(splitviz.InputError, match=message):
        splitviz.clip(scene, **options)
