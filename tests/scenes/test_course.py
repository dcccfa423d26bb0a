"""The numbers and captions of `criteria`, `overfit`, `prune`, `limits`, `forest` and `boost`."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from checks import FULL_HD, assert_clean_text, captions, read, redrawn, visible, words_at
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.metrics import log_loss, mean_squared_error
from sklearn.tree import DecisionTreeRegressor

import splitviz
from splitviz.engine.forest import bootstrap
from splitviz.lesson.projector import Projector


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
    facts, parts = clip.explain(), vars(clip.film.scene.lesson.parts)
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
    frame.loc[clip.film.scene.lesson.parts.test, "y"] += 50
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


def test_forest_has_the_out_of_bag_errors_and_importances_of_scikit_learns_trees_on_its_draws():
    frame = noisy_table(200).assign(z=noisy_table(200, seed=1).x)
    x, y = frame[["x", "z"]].to_numpy(), frame.y.to_numpy()
    facts = splitviz.clip("forest", data=frame, y="y", trees=12, max_depth=3, min_samples_leaf=12).explain()
    votes, shares = np.ma.masked_all((12, 200)), []
    for index, listed in enumerate(facts["trees"]):
        rows = bootstrap(200, 0, index)
        theirs = DecisionTreeRegressor(max_depth=3, min_samples_leaf=12).fit(x[rows], y[rows])
        votes[index] = np.ma.array(theirs.predict(x), mask=np.isin(range(200), rows))
        assert listed["own_error"] == pytest.approx(((votes[index] - y) ** 2).mean())
        assert listed["oob_error"] == pytest.approx(((votes.mean(axis=0) - y) ** 2).mean())
        shares.append(theirs.feature_importances_)
    assert len(shares) == 12
    assert list(facts["importances"].values()) == pytest.approx(np.mean(shares, axis=0))


def test_forest_names_bagging():
    clip = splitviz.clip("forest", trees=3, max_features=2)
    assert "bagging" in captions(clip)["features"]
    assert "only 1 of the 2" in captions(splitviz.clip("forest", trees=3))["features"]


def test_the_bootstrap_rings_exactly_the_repeated_rows():
    clip = splitviz.clip("forest", trees=3)
    projector, draws = Projector(clip.film, FULL_HD), clip.film.scene.lesson.draws(0)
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
    pixels = redrawn(projector, film.timeline.end_of("more" if scene == "boost" else "result")).astype(int)
    for dots, warmth in zip(visible(projector, "points"), (-1, 1), strict=True):
        x, y = np.median(dots.get_xydata(), axis=0).astype(int)
        patch = pixels[y - 25 : y + 25, x - 25 : x + 25]
        assert warmth * np.median(patch[..., 0] - patch[..., 2]) > 15


@pytest.mark.parametrize("test_size", [0, 0.25])
def test_boost_stages_equal_scikit_learns_on_the_training_rows_alone(test_size):
    frame = noisy_table()
    clip = splitviz.clip("boost", data=frame, trees=15, learning_rate=0.2, test_size=test_size)
    facts, parts = (
        clip.explain(),
        {part: frame.iloc[rows] for part, rows in vars(clip.film.scene.lesson.parts).items()},
    )
    train = parts["train"]
    theirs = GradientBoostingRegressor(n_estimators=15, learning_rate=0.2, max_depth=2).fit(
        train[["x"]], train.y
    )
    assert facts["split"] == {
        "train": 80 - 160 * test_size,
        "validation": 80 * test_size,
        "test": 80 * test_size,
    }
    for part, rows in parts.items():
        expected = [None] * 16
        if len(rows):
            staged = [np.full(len(rows), train.y.mean()), *theirs.staged_predict(rows[["x"]])]
            expected = [mean_squared_error(rows.y, predicted) for predicted in staged]
        assert [stage[part] for stage in (facts["start"], *facts["stages"])] == pytest.approx(expected)
    assert ("No rows were held out" in captions(clip)["result"]) == (test_size == 0)


def test_boosts_test_rows_change_nothing_but_the_test_scores():
    frame = noisy_table()
    clip = splitviz.clip("boost", data=frame)
    frame.loc[clip.film.scene.lesson.parts.test, "y"] += 50
    before, after = clip.explain(), splitviz.clip("boost", data=frame).explain()
    assert (before["best"], before["tree"]) == (after["best"], after["tree"])
    assert [stage["validation"] for stage in before["stages"]] == [
        stage["validation"] for stage in after["stages"]
    ]
    assert min(stage["test"] for stage in after["stages"]) > 2000


def test_on_pure_noise_boost_reports_no_gain_on_the_whole():
    reported, chosen_on = [], []
    for seed in range(40):
        frame = pd.DataFrame(np.random.RandomState(seed).normal(size=(60, 2)), columns=["x", "y"])
        facts = splitviz.clip("boost", data=frame, trees=12).explain()
        start, kept = facts["start"], [facts["start"], *facts["stages"]][facts["best"]]
        reported.append(kept["test"] / start["test"])
        chosen_on.append(kept["validation"] / start["validation"])
    assert np.mean(chosen_on) < 1 < np.mean(reported)


def test_boosts_summary_json_and_last_frame_give_the_same_round():
    clip = splitviz.clip("boost")
    facts = clip.explain()
    best = facts["best"]
    assert 0 < best < 40
    test = f"{facts['stages'][best - 1]['test']:.3f}"
    assert f"best at {best} of 40 rounds" in clip.summary() and f"test MSE {test}" in clip.summary()
    assert (words_at(clip, "result", "trees"), words_at(clip, "result", "test")) == ([str(best)], [test])
    assert not words_at(clip, "choose", "test")


def test_the_leaves_beside_the_sum_give_the_loss_on_show():
    cancer = load_breast_cancer(as_frame=True)
    frame = cancer.data.assign(kind=cancer.target_names[cancer.target])
    clip = splitviz.clip("boost", data=frame, test_size=0, trees=1)
    leaves = words_at(clip, "add-1", "prediction")
    assert leaves == ["step −1.530", "step 1.010", "step 0.419", "step 2.635"]
    assert words_at(clip, "add-1", "start") == ["= −0.521 at the start"]
    theirs = DecisionTreeRegressor(max_depth=2, random_state=0).fit(cancer.data, cancer.target)
    _, leaf = np.unique(theirs.apply(cancer.data), return_inverse=True)
    log_odds = -0.521 + 0.3 * np.array([read(text[5:]) for text in leaves])[leaf]
    loss = log_loss(frame.kind == "malignant", 1 / (1 + np.exp(-log_odds)))
    assert words_at(clip, "add-1", "training") == [f"{loss:.3f}"] == ["0.448"]


@pytest.mark.parametrize("seed", range(6))
def test_every_alpha_on_show_gives_scikit_learn_the_tree_beside_it(run, seed):
    frame = noisy_table(60, seed)
    frame.to_csv("wave.csv", index=False)
    clip = splitviz.clip("prune", data=frame, max_depth=4)
    facts, projector = clip.explain(), Projector(clip.film, FULL_HD)
    pairs = {(facts["best_alpha"], facts["best_leaves"]), *((s["alpha"], s["leaves"]) for s in facts["path"])}
    pairs.add((read(clip.summary().split("at alpha ")[1].split(";")[0]), facts["best_leaves"]))
    report = run("explain", "prune", "--data", "wave.csv", "--max-depth", 4)[1]
    pairs.add((float(re.search(r"best_alpha: (.*)", report)[1]), facts["best_leaves"]))
    rows = re.findall(r"^  ([\d.e-]+) +(\d+) ", report.split("path:")[1].split("steps:")[0], re.MULTILINE)
    pairs |= {(float(alpha), int(leaves)) for alpha, leaves in rows}
    end = clip.film.timeline.end_of("path")
    for elapsed in np.linspace(0.5, end.elapsed, 40):
        shown = {
            mark.role: mark.text
            for mark in projector.marks(replace(end, elapsed=elapsed))
            if mark.role in ("α", "leaves") and hasattr(mark, "text")
        }
        pairs.add((read(shown["α"]), int(shown["leaves"])))
    assert len(rows) > 5 and len(pairs) > 1.5 * len(facts["path"])
    for alpha, leaves in pairs:
        assert (
            DecisionTreeRegressor(max_depth=4, ccp_alpha=alpha).fit(frame[["x"]], frame.y).get_n_leaves()
            == leaves
        )


def test_overfit_sees_overfitting_under_a_flat_validation_curve():
    random = np.random.RandomState(0)
    conclusions = []
    for _ in range(12):
        frame = pd.DataFrame(random.uniform(size=(60, 2))).assign(y=random.choice(["yes", "no"], 60))
        conclusions.append(captions(splitviz.clip("overfit", data=frame))["compare"])
    assert not any("no overfitting" in caption for caption in conclusions)
    assert sum("overfits" in caption for caption in conclusions) >= 9


def test_overfit_seldom_finds_a_pattern_in_coin_flips():
    found = 0
    for seed in range(60):
        random = np.random.RandomState(seed)
        frame = pd.DataFrame(random.uniform(size=(100, 2))).assign(y=random.choice(["yes", "no"], 100))
        found += "pattern" in captions(splitviz.clip("overfit", data=frame))["compare"]
    assert found <= 3


def test_criteria_does_not_agree_on_a_cut_that_only_one_measure_stars():
    # Error rate stars four cuts here, and the other two only the first and the last of them.
    frame = pd.DataFrame({"x": [0.05, 0.11, 0.12, 0.18, 0.61, 1.62, 2.51, 6.7, 54.1], "y": list("aaabbbccc")})
    assert captions(splitviz.clip("criteria", data=frame))["verdict"] == (
        "Here they differ: error rate picks A, B, C or 1 other cut; Gini picks A or C; entropy picks A or C."
    )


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
