"""`forest`'s comparison with bagging, and its replay of a fitted forest, held to scikit-learn."""

import json
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from checks import FULL_HD, assert_clean_text, captions, read
from claims import shows
from frame_checks import assert_good_stills
from sklearn.compose import make_column_transformer
from sklearn.ensemble import (
    ExtraTreesClassifier,
    ExtraTreesRegressor,
    GradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeRegressor

import splitviz
from splitviz.engine.forest import bootstrap
from splitviz.lesson.projector import Projector
from splitviz.stage.marks import Dots, Label

COMPARING = ["second-forest", "alike", "comparison"]


def table(classes=False, names="abcd", rows=80, seed=0):
    random = np.random.RandomState(seed)
    x = pd.DataFrame(random.normal(size=(rows, len(names))).round(2), columns=list(names))
    y = x.sum(axis=1) + random.normal(0, 0.5, rows)
    return x, pd.qcut(y, 3, list("pqr")).astype(str) if classes else y


def clip_of(x, y, **options):
    return splitviz.clip("forest", data=x.assign(y=y), y="y", **options)


def marks(clip, step, role):
    shown = Projector(clip.film, FULL_HD).marks(clip.film.timeline.end_of(step))
    return [mark for mark in shown if mark.role == role]


def texts(clip, step, role):
    return [mark.text for mark in marks(clip, step, role) if isinstance(mark, Label)]


def test_bagging_beside_fewer_features_is_scikit_learns_trees_on_the_same_draws():
    x, y = table(rows=150)
    size = {"max_depth": 2, "min_samples_leaf": 15}
    listed = clip_of(x, y + 1e6, trees=8, max_features=1, **size).explain()["comparison"]["bagging"]
    said = np.ma.masked_all((8, len(x)))
    for index in range(8):
        rows = bootstrap(len(x), 0, index)
        theirs = DecisionTreeRegressor(**size).fit(x.iloc[rows], y[rows])
        said[index] = np.ma.array(theirs.predict(x), mask=np.isin(range(len(x)), rows))
        assert listed["oob_errors"][index] == pytest.approx(((said.mean(axis=0) - y.to_numpy()) ** 2).mean())
    pairs = [pair for own in said.T for pair in permutations(own.compressed(), 2)]
    assert listed["likeness"] == pytest.approx(np.corrcoef(np.transpose(pairs))[0, 1])
    assert listed["single_error"] == pytest.approx(((said - y.to_numpy()) ** 2).mean(axis=1).mean())


@pytest.mark.parametrize(
    ("classes", "given", "fewer"), [(False, None, 3), (False, 5, 5), (True, None, 3), (True, 10, 3)]
)
def test_the_other_forest_is_bagging_or_has_a_third_or_the_square_root(classes, given, fewer):
    x, y = table(classes, "abcdefghij", rows=40)
    listed = clip_of(x, y, trees=3, max_depth=1, max_features=given).explain()["comparison"]
    assert (listed["bagging"]["max_features"], listed["fewer_features"]["max_features"]) == (10, fewer)


@pytest.mark.parametrize(
    ("names", "options", "said"),
    [("a", {}, "with one feature"), ("ab", {"trees": 1}, "too little"), ("ab", {"compare": "never"}, "")],
)
def test_some_forests_are_not_compared(names, options, said):
    clip = clip_of(*table(names=names), **{"trees": 3, "max_depth": 1} | options)
    assert clip.explain()["comparison"] is None and list(captions(clip))[-1] == "result"
    assert (f"no comparison: {said}" in clip.summary()) == bool(said)


def test_slow_bagging_is_grown_only_when_asked_for(monkeypatch):
    monkeypatch.setattr("splitviz.scenes.forest._MOST_BAGGED", 100)
    options = {"trees": 3, "max_depth": 1}
    assert "--compare always" in clip_of(*table(True), **options).summary()
    assert list(captions(clip_of(*table(True), **options, compare="always")))[-3:] == COMPARING
    assert list(captions(clip_of(*table(), **options)))[-3:] == COMPARING  # fewer features cost less


def test_the_pair_on_show_left_those_rows_out_and_the_boxes_are_where_they_differ():
    x, y = table(True, rows=200)
    clip = clip_of(x, y, trees=5, max_depth=3)
    comparison = clip.film.scene.lesson.comparison
    places, rows, _ = comparison.pair
    assert not any(np.isin(rows, bootstrap(len(x), 0, place)).any() for place in places)
    said = [[side.scores.trees[at].predict(x.to_numpy()[rows]) for at in places] for side in comparison.sides]
    agreed = [int((one == other).sum()) for one, other in said]
    assert [text.split(".")[0] for text in texts(clip, "alike", "pair")] == [
        f"They agree on {count} of {len(rows)}" for count in agreed
    ]
    assert len(marks(clip, "alike", "differs")) == 2 * len(rows) - sum(agreed)


@pytest.mark.parametrize(
    ("classes", "settings"),
    [(False, {}), (True, {}), (True, {"max_samples": 0.5}), (True, {"class_weight": "balanced_subsample"})],
)
def test_a_fitted_forest_on_its_training_rows_has_its_own_out_of_bag_score(classes, settings):
    x, y = table(classes)
    kind = RandomForestClassifier if classes else RandomForestRegressor
    model = kind(25, max_depth=3, oob_score=True, random_state=0, **settings).fit(x, y)
    clip = clip_of(x, y, model=model)
    facts, lesson = json.loads(json.dumps(clip.explain(), allow_nan=False)), clip.film.scene.lesson
    scale = 1 if classes else np.var(y)
    assert facts["trees"][-1]["oob_error"] == pytest.approx((1 - model.oob_score_) * scale)
    assert (facts["scored_on"], facts["comparison"]) == ("out-of-bag", None)
    assert [tree["leaves"] for tree in facts["trees"]] == [tree.get_n_leaves() for tree in model]

    values = facts["steps"][0]["placeholders"]
    times = np.bincount(model.estimators_samples_[0], minlength=len(x))
    assert [read(values["repeated"]), read(values["left_out"])] == [(times > 1).sum(), (times == 0).sum()]
    row = x.iloc[[lesson.polled_row]]
    assert shows(values["average"], model.predict_proba(row).max() if classes else model.predict(row)[0])
    for exhibit, theirs in zip(lesson.lone_trees, model, strict=False):
        assert exhibit.tree.predict(x.to_numpy()) == pytest.approx(theirs.predict(x.to_numpy()))
    assert ("as fitted" in captions(clip)["ask"]) == ("class_weight" in settings)
    first = model[0].predict_proba(row.to_numpy())[0] if classes else model[0].predict(row.to_numpy())
    assert shows(values["first_answer"], first[model.predict_proba(row).argmax() if classes else 0])
    assert ("model:" in " ".join(texts(clip, "ask", "prediction"))) == ("class_weight" in settings)


@pytest.mark.parametrize("supplied", ["new", "shuffled", "with more"])
def test_other_rows_are_scored_as_they_are_and_nothing_is_called_out_of_bag(supplied):
    (x, y), (new_x, new_y) = table(), table(seed=1)
    model = RandomForestRegressor(6, max_depth=3, random_state=0).fit(x, y)
    known, new = x.assign(y=y), new_x.assign(y=new_y)
    data = {"new": new, "shuffled": known[::-1], "with more": pd.concat([known, new])}[supplied]
    clip = splitviz.clip("forest", model=model, data=data.reset_index(drop=True), y="y")
    facts, said, rows = clip.explain(), captions(clip), data[x.columns]
    assert list(said) == ["one-tree", "more-trees", "features", "average", "ask", "vote", "score", "result"]
    assert "cannot tell" in said["score"] and "only if these rows are new" in said["result"]
    assert (facts["scored_on"], facts["trees"][-1]["oob_error"]) == ("supplied", None)
    values = facts["steps"][0]["placeholders"]
    assert shows(values["forest_error"], np.mean((model.predict(rows) - data.y) ** 2))
    alone = [np.mean((tree.predict(rows.to_numpy()) - data.y) ** 2) for tree in model]
    assert shows(values["single_error"], np.mean(alone))


def test_extra_trees_do_not_resample_and_try_random_thresholds():
    x, y = table(True, "ab")
    model = ExtraTreesClassifier(4, max_depth=3, random_state=0).fit(x, y)
    clip = clip_of(x, y, model=model)
    said = captions(clip)
    assert "bootstrap" not in said and "no resampling" in said["more-trees"]
    assert "one threshold on each, picked at random" in said["features"]
    assert "rows it was fitted on" in said["result"]
    assert clip.explain()["trees"][-1]["error"] == pytest.approx(1 - model.score(x, y))
    assert_good_stills(clip)

    model = ExtraTreesRegressor(1, max_depth=2, bootstrap=True, random_state=0).fit(*table(names="ab"))
    lone = clip_of(*table(names="ab"), model=model)
    assert (
        list(captions(lone))[:2] == ["one-tree", "bootstrap"] and "bagging" not in captions(lone)["features"]
    )
    assert_clean_text(lone, shares=(0.5,), changes=())


def test_of_a_models_split_only_the_feature_that_it_used_is_marked():
    x, y = table(True)
    x["kind"] = np.resize(["red", "green", "blue"], len(x))
    coding = make_column_transformer((OneHotEncoder(), ["kind"]), remainder="passthrough")
    clip = clip_of(x, y, model=make_pipeline(coding, RandomForestClassifier(3, random_state=0)).fit(x, y))
    assert "5 features are coded as 7 columns, and a split may use a random 2" in captions(clip)["features"]
    assert len(texts(clip, "features", "allowed")) == 1 and not marks(clip, "features", "struck")
    heaped = [mark.points.array for mark in marks(clip, "one-tree", "rows") if isinstance(mark, Dots)]
    assert len(np.vstack(heaped)) == len(x)


@pytest.mark.parametrize(
    ("model", "options", "refusal"),
    [
        (DecisionTreeRegressor(max_depth=2), {}, "Use the scene grow"),
        (GradientBoostingRegressor(n_estimators=2), {}, "Use the scene boost"),
        (RandomForestRegressor(2), {"trees": 2}, "trees has no effect"),
        (RandomForestRegressor(2), {"max_features": 1}, "max_features has no effect"),
    ],
)
def test_other_models_and_options_for_growing_are_refused(model, options, refusal):
    x, y = table()
    with pytest.raises(splitviz.InputError, match=refusal):
        clip_of(x, y, model=model.fit(x, y), **options)


def test_the_leaf_that_the_row_reaches_names_a_class_that_is_only_a_code():
    x, y = table(rows=400)
    clip = splitviz.clip("forest", data=x.assign(Survived=(y > 0) * 1), trees=1, max_depth=4)
    assert set(texts(clip, "ask", "prediction")) == {"Survived = 0", "Survived = 1"}


def test_trees_that_remember_every_row_have_no_error_left_by_rounding():
    x, y = table()
    clip = clip_of(x, y, model=ExtraTreesRegressor(7, random_state=0).fit(x, y))
    assert {tree["error"] for tree in clip.explain()["trees"]} == {0}
    assert_clean_text(clip)
