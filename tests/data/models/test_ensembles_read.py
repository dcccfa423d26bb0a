"""A forest or booster is held to its own library's predictions, on every row."""

import lightgbm
import numpy as np
import pandas as pd
import pytest
import xgboost
from data_support import labels, loaded, names, refusal
from mixed_models import (
    FEATURES,
    KINDS,
    NATIVE,
    NUMBERS,
    TARGETS,
    as_categories,
    assert_predicts,
    fitted,
    labels_for,
    mixed_table,
    own_predictions,
    predictor_of,
    unfitted,
)
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import LinearRegression

from splitviz.data.models.members import training_draws, with_one_tree
from splitviz.engine import Tree

TRAIN, OTHERS = mixed_table(), mixed_table(300, seed=1)
OTHERS.loc[::7, ["plan", "sum paid"]] = np.nan  # gaps where the model saw none
X = as_categories(TRAIN)
UNSMOOTHED = {"lgbm": {"cat_l2": 0}}


def others_for(kind):
    return OTHERS if kind in NATIVE else OTHERS.dropna(subset="plan")  # an encoder refuses what it never saw


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_on_a_mixed_table_with_gaps(kind, target):
    model, as_fitted = fitted(kind, target, TRAIN)
    for rows in (TRAIN, others_for(kind)):
        data = loaded(rows, y=target, model=model)
        assert_predicts(data, own_predictions(model, as_fitted(rows)))
        assert (names(data), len(data)) == (FEATURES, len(rows))
        assert target == "spend" or labels(data) == rows[target].tolist()


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_serves_as_well_as_the_frame(kind):
    model, as_fitted = fitted(kind, "tier", TRAIN)
    TRAIN.to_csv("table.csv", index=False, na_rep="NA")
    assert_predicts(loaded("table.csv", y="tier", model=model), model.predict_proba(as_fitted(TRAIN)))


@pytest.mark.parametrize("kind", KINDS)
def test_a_few_rows_still_know_every_value(kind):
    model, as_fitted = fitted(kind, "spend", TRAIN)
    data = loaded(TRAIN[:2], y="spend", model=model)
    assert_predicts(data, model.predict(as_fitted(TRAIN[:2])))
    assert set(data.features[1].categories) == set(TRAIN.town.dropna())


@pytest.mark.parametrize("kind", KINDS)
def test_arrays(kind):
    x = TRAIN[NUMBERS].fillna(0).to_numpy()
    model = unfitted(kind, "spend").fit(x, TRAIN.spend)
    assert_predicts(loaded(x, y=TRAIN.spend, model=model), getattr(model, "booster_", model).predict(x))


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("kind", ["xgb", "lgbm"])
def test_a_bare_booster_from_a_file(kind, target):
    model = unfitted(kind, target, learning_rate=0.2).fit(X, labels_for("xgb", TRAIN, target))
    if kind == "xgb":
        booster = xgboost.Booster(model_file=model.get_booster().save_raw("json"))
    else:
        booster = lightgbm.Booster(model_str=model.booster_.model_to_string())
    data = loaded(OTHERS, y=target, model=booster)
    assert_predicts(data, own_predictions(model, as_categories(OTHERS)))
    # XGBoost's file does not keep the rate, and then claims the default.
    rate = data.ensemble.predictor.learning_rate, data.ensemble.knows_rate
    assert rate == ((1, False) if kind == "xgb" else (0.2, True))


@pytest.mark.parametrize(
    ("options", "rate"), [({}, 0.3), ({"tree_method": "exact"}, 0.3), ({"eta": 0.05}, 0.05)]
)
def test_xgboosts_learning_rate(options, rate):
    model = unfitted("xgb", "spend", enable_categorical=False, **options).fit(TRAIN[NUMBERS], TRAIN.spend)
    assert loaded(TRAIN, y="spend", model=model).ensemble.predictor.learning_rate == rate


@pytest.mark.parametrize("kind", ["xgb", "lgbm"])
def test_a_rate_that_changed_on_the_way_is_not_claimed(kind):
    first = unfitted(kind, "spend", 3, learning_rate=0.5).fit(X, TRAIN.spend)
    going_on = {"xgb_model" if kind == "xgb" else "init_model": first}
    model = unfitted(kind, "spend", 3, learning_rate=0.05).fit(X, TRAIN.spend, **going_on)
    data = loaded(TRAIN, y="spend", model=model)
    assert_predicts(data, model.predict(X))
    assert not data.ensemble.knows_rate


def test_a_booster_that_started_far_from_its_target_is_not_taken_for_anothers():
    model = unfitted("lgbm", "spend", 2, boost_from_average=False).fit(X, TRAIN.spend + 1000)
    assert_predicts(loaded(X, y=TRAIN.spend + 1000, model=model), model.predict(X))


@pytest.mark.parametrize("kind", ["gb", *NATIVE])
def test_a_booster_starts_from_the_mean_or_the_log_odds(kind):
    share = (TRAIN.stays == "yes").mean()
    for target, start in (("spend", TRAIN.spend.mean()), ("stays", np.log(share / (1 - share)))):
        boosted = loaded(TRAIN, y=target, model=fitted(kind, target, TRAIN)[0]).ensemble.predictor
        assert boosted.start == pytest.approx([start], abs=1e-4)


@pytest.mark.parametrize(
    ("kind", "target", "options", "oddity"),
    [
        ("gb", "spend", {"loss": "huber", "subsample": 0.5}, "huber"),
        ("gb", "tier", {"init": "zero"}, ""),
        ("hgb", "spend", {"loss": "absolute_error", "l2_regularization": 3}, "absolute_error"),
        ("hgb", "tier", {"class_weight": "balanced"}, ""),
        ("rf", "tier", {"class_weight": "balanced_subsample", "max_samples": 0.5}, None),
        ("xgb", "spend", {"base_score": -40, "gamma": 30, "tree_method": "approx"}, ""),
        ("xgb", "stays", {"base_score": 0.9, "scale_pos_weight": 3, "max_cat_to_onehot": 1}, ""),
        ("xgb", "tier", {"objective": "multi:softmax"}, ""),
        ("xgb", "tier", {"booster": "dart", "rate_drop": 0.5}, "dart"),
        ("xgb", "tier", {"num_parallel_tree": 3, "subsample": 0.6}, "num_parallel_tree=3"),
        ("xgb", "spend", {"objective": "reg:absoluteerror"}, "reg:absoluteerror"),
        ("lgbm", "stays", {"boost_from_average": False, "use_missing": False}, ""),
        ("lgbm", "tier", {"boosting_type": "dart", "drop_rate": 0.5}, "dart"),
        ("lgbm", "tier", {"boosting_type": "rf", "subsample": 0.6, "subsample_freq": 1}, "rf"),
        ("lgbm", "spend", {"objective": "quantile", "alpha": 0.8}, "quantile"),
        ("lgbm", "spend", {"min_child_samples": 500}, ""),
    ],
)
def test_other_settings(kind, target, options, oddity):
    model, as_fitted = fitted(kind, target, TRAIN, **options)
    rows = others_for(kind)
    data = loaded(rows, y=target, model=model)
    assert_predicts(data, own_predictions(model, as_fitted(rows)), tolerance=1e-4)
    if oddity is not None:
        assert oddity in data.ensemble.oddity and bool(oddity) == bool(data.ensemble.oddity)


def test_early_stopping_is_followed_as_each_library_follows_it():
    x, watched = as_categories(OTHERS), [(as_categories(OTHERS), OTHERS.spend)]
    model = unfitted("xgb", "spend", 200, early_stopping_rounds=3).fit(
        X, TRAIN.spend, eval_set=watched, verbose=0
    )
    wrapper, bare = (loaded(OTHERS, y="spend", model=each) for each in (model, model.get_booster()))
    assert_predicts(wrapper, model.predict(x))
    assert_predicts(bare, model.get_booster().predict(xgboost.DMatrix(x, enable_categorical=True)))
    rounds = len(wrapper.ensemble.predictor.stages)
    assert rounds == model.best_iteration + 1 == wrapper.ensemble.rounds_fitted - 3

    training = lightgbm.Dataset(X, TRAIN.spend)
    booster = lightgbm.train(
        {"verbose": -1, "learning_rate": 0.5, "num_threads": 1, "early_stopping_round": 3},
        training,
        valid_sets=[training.create_valid(*watched[0])],
        keep_training_booster=True,
    )
    data = loaded(OTHERS, y="spend", model=booster)
    assert_predicts(data, booster.predict(x))
    assert len(data.ensemble.predictor.stages) == booster.best_iteration == data.ensemble.rounds_fitted - 3

    for kind, options in (("gb", {}), ("hgb", {"early_stopping": True})):
        model, as_fitted = fitted(
            kind, "spend", TRAIN, trees=200, n_iter_no_change=2, learning_rate=0.5, **options
        )
        data = loaded(TRAIN, y="spend", model=model)
        assert_predicts(data, model.predict(as_fitted(TRAIN)))
        assert len(data.ensemble.predictor.stages) < 200


def test_xgboost_asks_below_where_the_others_ask_at_most():
    x, y = np.array([[1.0], [1], [3], [3]]), [0.0, 0, 1, 1]
    model = xgboost.XGBRegressor(n_estimators=1, tree_method="exact", min_child_weight=0).fit(x, y)
    question = predictor_of(loaded(x, y=y, model=model)).trees[0].root.split.question
    assert (question.threshold, question.answer(2.0), question.answer(1.999)) == (2, 1, 0)
    assert model.predict([[2.0]]) == model.predict([[3.0]]) != model.predict([[1.999]])


def test_lightgbms_cut_beside_zero_is_zero():
    x, y = np.repeat([[0.0], [1.0]], 10, axis=0), np.repeat([0.0, 1.0], 10)
    model = unfitted("lgbm", "spend", 1).fit(x, y)
    assert predictor_of(loaded(x, y=y, model=model)).trees[0].root.split.question.threshold == 0


@pytest.mark.parametrize("kind", NATIVE)
def test_categories_that_are_numbers_ranked_or_beyond_ascii(kind):
    towns = {"Aby": "Århus", "Cove": "北京", "Elm": "Élan"}
    frame = TRAIN.assign(
        town=TRAIN.town.replace(towns).astype("category"), visits=(TRAIN.visits * 5).astype("category")
    )
    frame["plan"] = pd.Categorical(frame.plan, ["top", "basic", "plus"], ordered=True)
    model = unfitted(kind, "spend").fit(frame[FEATURES], frame.spend)
    frame.to_csv("table.csv", index=False)
    for table in (frame, "table.csv"):
        data = loaded(table, y="spend", model=model)
        assert_predicts(data, model.predict(frame[FEATURES]))
        assert sorted(data.texts) == [1, 3, 4]


@pytest.mark.parametrize("kind", NATIVE)
def test_categories_that_were_coded_by_hand(kind):
    def coded(rows):
        return np.column_stack([rows.age, 2 * as_categories(rows).town.cat.codes.replace(-1, np.nan) + 1])

    settings = {"hgb": {"categorical_features": [1]}, "xgb": {"feature_types": ["q", "c"]}}.get(kind, {})
    fitting = {"categorical_feature": [1]} if kind == "lgbm" else {}
    model = unfitted(kind, "spend", **settings).fit(coded(TRAIN), TRAIN.spend, **fitting)
    x = coded(OTHERS)
    x[:9, 1] = 4  # a code that it never saw
    data = loaded(x, y=OTHERS.spend, model=model)
    assert_predicts(data, getattr(model, "booster_", model).predict(x))
    assert list(data.texts) == [1]


@pytest.mark.parametrize("kind", ["rf", "lgbm"])
def test_dummies_of_texts_with_spaces_and_of_numbers_go_back_to_their_columns(kind):
    frame = TRAIN.assign(visits=TRAIN.visits.astype(float))
    dummies = pd.get_dummies(frame[FEATURES], columns=["town", "plan", "visits"], drop_first=True)
    model = unfitted(kind, "spend").fit(dummies, frame.spend)
    data = loaded(frame, y="spend", model=model)
    assert_predicts(data, model.predict(dummies))
    assert sorted(names(data)) == sorted(FEATURES)


@pytest.mark.parametrize("kind", KINDS)
def test_importances_are_the_librarys_own(kind):
    x = TRAIN[NUMBERS].fillna(0)
    model = unfitted(kind, "tier").fit(x, labels_for(kind, TRAIN, "tier"))
    if kind == "xgb":
        expected = np.array([model.get_booster().get_score(importance_type="total_gain")[name] for name in x])
    elif kind == "lgbm":
        expected = model.booster_.feature_importance("gain")
    elif kind == "hgb":  # it has none of its own
        nodes = np.concatenate([tree.nodes for stage in model._predictors for tree in stage])
        expected = np.bincount(nodes["feature_idx"], nodes["gain"] * (1 - nodes["is_leaf"]))
    else:
        expected = model.feature_importances_
    predictor = predictor_of(loaded(x, y=TRAIN.tier, model=model))
    np.testing.assert_allclose(predictor.importances(), expected / expected.sum(), atol=1e-5)
    for packed in getattr(predictor, "trees", [predictor])[:2]:
        plain = Tree(dict(packed.nodes), packed.n_features)
        assert packed.credits() == pytest.approx(plain.credits())
        assert (packed.uses().tolist(), packed.depth, packed.leaf_count) == (
            plain.uses().tolist(),
            plain.depth,
            len(plain.leaves),
        )


def test_one_tree_of_a_booster_is_set_beside_its_residuals():
    model, as_fitted = fitted("gb", "spend", TRAIN)
    before = list(model[-1].staged_predict(model[0].transform(as_fitted(TRAIN))))
    third = with_one_tree(loaded(TRAIN, y="spend", model=model), 2)
    np.testing.assert_allclose(third.y, TRAIN.spend - before[1])
    np.testing.assert_allclose(0.1 * third.model.tree.predict(third.x), before[2] - before[1], atol=1e-12)
    assert not third.model.stands_apart


@pytest.mark.parametrize(("kind", "l2"), [("gb", 0), ("hgb", 0), ("xgb", 1), ("lgbm", 0)])
def test_every_nodes_step_is_that_of_its_training_rows(kind, l2):
    whole = loaded(
        TRAIN,
        y="spend",
        model=fitted(kind, "spend", TRAIN, trees=2, max_depth=3, **UNSMOOTHED.get(kind, {}))[0],
    )
    assert whole.ensemble.predictor.trees[0].root.group.value == 0
    second = with_one_tree(whole, 1)
    for node, rows in second.model.tree.route(second.x):
        assert node.group.value == pytest.approx(second.y[rows].sum() / (len(rows) + l2), abs=1e-4)


def test_a_forests_draws_are_known_only_for_its_own_rows_in_order():
    model, _ = fitted("rf", "spend", TRAIN)
    data = loaded(TRAIN, y="spend", model=model)
    draws = training_draws(data, data.ensemble)
    assert draws[5].tolist() == np.bincount(model[-1].estimators_samples_[5], minlength=len(TRAIN)).tolist()
    for rows in (TRAIN[::-1], TRAIN[:100], others_for("rf"), pd.concat([TRAIN, TRAIN[:5]])):
        data = loaded(rows, y="spend", model=model)
        assert training_draws(data, data.ensemble) is None


class Shifted(RandomForestRegressor):
    def predict(self, x):
        return super().predict(x) + (np.asarray(x)[:, 0] == 18)


class Cautious(RandomForestClassifier):
    def predict(self, x):
        return self.classes_[(self.predict_proba(x)[:, 1] > 0.9).astype(int)]


PLAIN, POSITIVE = TRAIN[NUMBERS].fillna(18), TRAIN.spend.abs()


@pytest.mark.parametrize(
    ("model", "y", "words"),
    [
        (Shifted(2), TRAIN.spend, "not supported"),
        (Cautious(5), TRAIN.stays, "not supported"),
        (unfitted("gb", "spend", init=LinearRegression()), TRAIN.spend, "not supported"),
        (unfitted("gb", "stays", loss="exponential"), TRAIN.stays, "It has loss='exponential'"),
        (unfitted("hgb", "spend", loss="poisson"), POSITIVE, "It has loss='poisson'"),
        (unfitted("xgb", "spend", objective="reg:gamma"), POSITIVE, "It has objective='reg:gamma'"),
        (unfitted("xgb", "spend", booster="gblinear", enable_categorical=False), POSITIVE, "has no trees"),
        (unfitted("xgb", "spend", missing=0), POSITIVE, "takes 0 for a gap"),
        (unfitted("lgbm", "spend", objective="tweedie"), POSITIVE, "It has objective='tweedie'"),
        (unfitted("lgbm", "spend", linear_tree=True), POSITIVE, "without linear_tree"),
        (unfitted("lgbm", "spend", zero_as_missing=True), POSITIVE, "without zero_as_missing"),
        (unfitted("lgbm", "stays", objective="multiclass", num_class=2), TRAIN.stays, "the binary objective"),
        (unfitted("lgbm", "stays", sigmoid=2), TRAIN.stays, "not supported"),
    ],
)
def test_a_model_that_we_would_get_wrong_is_refused(model, y, words):
    assert words in refusal(PLAIN, y=y, model=model.fit(PLAIN, y))


@pytest.mark.parametrize("kind", KINDS)
def test_an_unfitted_model_or_another_target_is_refused(kind):
    assert "is not fitted" in refusal(PLAIN, y=POSITIVE, model=unfitted(kind, "spend"))
    model = unfitted(kind, "spend").fit(PLAIN, POSITIVE)
    assert "what it was fitted to" in refusal(PLAIN, y=POSITIVE + 1000, model=model)


def test_classes_that_were_numbered_in_another_order_are_not_guessed():
    model = unfitted("xgb", "stays").fit(X, (TRAIN.stays == "no").astype(int))
    assert "mixes up 'no' and 'yes'" in refusal(TRAIN, y="stays", model=model)
    assert "rows of every class" in refusal(TRAIN[TRAIN.stays == "no"], y="stays", model=model)
