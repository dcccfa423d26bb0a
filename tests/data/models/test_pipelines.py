"""A pipeline is shown in the table's own names and units, and still predicts as it does."""

import io

import numpy as np
import pandas as pd
import pytest
from data_support import loaded, names, refusal
from mixed_models import (
    FEATURES,
    KINDS,
    NUMBERS,
    TEXTS,
    as_categories,
    assert_predicts,
    mixed_table,
    predictor_of,
    preparation,
    unfitted,
)
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.compose import ColumnTransformer, make_column_selector, make_column_transformer
from sklearn.decomposition import PCA
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    MaxAbsScaler,
    MinMaxScaler,
    OneHotEncoder,
    OrdinalEncoder,
    RobustScaler,
    StandardScaler,
    TargetEncoder,
)
from sklearn.tree import DecisionTreeClassifier

from splitviz.data.sets.written import as_csv
from splitviz.engine import Threshold
from splitviz.text.catalogue import read_language
from splitviz.text.messages import written

TRAIN, OTHERS = mixed_table(), mixed_table(400, seed=1)


def side_by_side(numbers, texts, **options):
    return make_column_transformer(
        (make_pipeline(*numbers), NUMBERS), (make_pipeline(*texts), TEXTS), **options
    )


def fit(*steps, kind="rf", frame=TRAIN, columns=FEATURES, **options):
    return make_pipeline(*steps, unfitted(kind, "spend", 4, **options)).fit(frame[columns], frame.spend)


def assert_undone(model, frame=OTHERS, columns=FEATURES):
    data = loaded(frame, y="spend", model=model)
    assert_predicts(data, model.predict(frame[columns]))
    assert set(names(data)) <= set(columns) and not data.opaque_steps
    for place, feature in enumerate(data.features):
        if feature.kind == "number":
            np.testing.assert_array_equal(data.x[:, place], frame[feature.name])
    return data


@pytest.mark.parametrize("scaler", [StandardScaler, MinMaxScaler, MaxAbsScaler, RobustScaler])
def test_a_threshold_is_in_the_tables_units(scaler):
    frame = pd.DataFrame({"age": [20.0, 30, 40, 50], "spend": [0.0, 0, 1, 1]})
    data = loaded(frame, y="spend", model=fit(scaler(), kind="tree", frame=frame, columns=["age"]))
    assert (names(data), data.model.tree.root.split.question.threshold) == (["age"], pytest.approx(35))


@pytest.mark.parametrize("number_type", [np.float64, np.float32])
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_after_scalers_encoders_and_imputers(kind, number_type):
    train, others = (frame.astype(dict.fromkeys(NUMBERS, number_type)) for frame in (TRAIN, OTHERS))
    assert_undone(fit(preparation(), kind=kind, frame=train), others)


@pytest.mark.parametrize("kind", ["rf", "xgb"])
def test_values_that_no_supplied_row_has_go_the_models_way(kind):
    """As a typed point's may, even exactly on a threshold."""
    frame = TRAIN.dropna().assign(age=lambda rows: rows.age.round())
    model = fit(StandardScaler(), MinMaxScaler(), kind=kind, frame=frame, columns=NUMBERS)
    unseen = OTHERS[NUMBERS].dropna()
    predictor = predictor_of(loaded(frame[:1], y="spend", model=model))
    np.testing.assert_allclose(predictor.predict(unseen.to_numpy()), model.predict(unseen), atol=1e-5)


@pytest.mark.parametrize(
    ("numbers", "texts"),
    [
        ([StandardScaler(with_mean=False), SimpleImputer()], [OneHotEncoder(drop="first")]),
        ([SimpleImputer(add_indicator=True), RobustScaler()], [OrdinalEncoder()]),
        (["passthrough"], [SimpleImputer(strategy="most_frequent"), OrdinalEncoder(), StandardScaler()]),
        ([SimpleImputer(strategy="constant", fill_value=-1)], [OneHotEncoder(max_categories=3)]),
        ([MinMaxScaler(clip=True)], [SimpleImputer(strategy="constant", fill_value="none"), OneHotEncoder()]),
        ([FunctionTransformer()], [TargetEncoder(target_type="continuous")]),
        ([StandardScaler(with_std=False)], [OrdinalEncoder(encoded_missing_value=-1)]),
    ],
)
@pytest.mark.parametrize("kind", ["rf", "xgb"])
def test_each_way_to_prepare_a_column(kind, numbers, texts):
    data = assert_undone(fit(side_by_side(numbers, texts, sparse_threshold=0), kind=kind))
    assert data.features[1].categories == tuple(sorted(TRAIN.town.dropna().unique()))


def test_either_piece_of_a_two_valued_column_asks_the_same_question():
    frame = TRAIN.assign(plan=TRAIN.plan.replace("basic", "top"))
    model = make_pipeline(OneHotEncoder(), unfitted("rf", "spend", max_features=1)).fit(
        frame[["plan"]], frame.spend
    )
    assert {tree.tree_.feature[0] for tree in model[-1].estimators_} == {0, 1}
    trees = predictor_of(loaded(frame, y="spend", model=model)).trees
    assert {tree.root.split.question.codes for tree in trees} == {(1,)}


def test_an_indicator_asks_whether_the_value_is_known():
    frame = pd.DataFrame({"age": [1, 2, 3, np.nan, np.nan], "spend": [0.0, 0, 0, 9, 9]})
    model = fit(
        SimpleImputer(add_indicator=True), StandardScaler(), kind="tree", frame=frame, columns=["age"]
    )
    assert loaded(frame, y="spend", model=model).model.tree.root.split.question == Threshold(0, np.inf)


def test_numbers_that_are_encoded_become_text_and_unknown_values_keep_their_names():
    encoder = OneHotEncoder(handle_unknown="ignore", drop="if_binary", sparse_output=False)
    train, others = (frame.assign(plan=frame.plan == "top") for frame in (TRAIN, OTHERS))
    others = others.assign(town=others.town.replace("Elm", "New"), visits=others.visits.replace(3, 77))
    model = fit(make_column_transformer((encoder, ["visits", *TEXTS]), remainder="passthrough"), frame=train)
    with pytest.warns(UserWarning, match="unknown categories"):
        data = assert_undone(model, others)
    assert (data.features[1].categories[-1], data.features[4].categories[-1]) == ("New", "77")


@pytest.mark.parametrize(
    "first", ["passthrough", SimpleImputer(missing_values="?", strategy="most_frequent")]
)
def test_a_question_mark_is_whatever_it_was_to_the_model(first):
    frame = TRAIN.assign(town=TRAIN.town.fillna("?"))
    model = fit(side_by_side(["passthrough"], [first, OneHotEncoder(handle_unknown="ignore")]), frame=frame)
    frame.to_csv("table.csv", index=False)
    for table in (frame, "table.csv"):
        assert_predicts(loaded(table, y="spend", model=model), model.predict(frame[FEATURES]))


def test_columns_picked_by_type_or_place_selected_weighted_or_dropped():
    numbers = make_column_selector(dtype_include="number")
    parts = [("n", SimpleImputer(), numbers), ("t", OneHotEncoder(sparse_output=False), [1])]
    prepare = ColumnTransformer(parts, transformer_weights={"n": 3}).set_output(transform="pandas")
    model = fit(prepare, "passthrough", SelectKBest(f_regression, k=5))
    assert "plan" not in names(assert_undone(model))
    assert_predicts(
        loaded(OTHERS.drop(columns="plan"), y="spend", model=model), model.predict(OTHERS[FEATURES])
    )


def test_a_search_a_pipeline_within_one_and_a_pipeline_on_arrays():
    inner = Pipeline([("scale", MaxAbsScaler()), ("model", unfitted("gb", "spend"))])
    pipeline = Pipeline([("prepare", preparation()), ("inner", inner)])
    search = GridSearchCV(pipeline, {"inner__model__max_depth": [1, 3]}, cv=2)
    assert "is not fitted" in refusal(OTHERS, y="spend", model=search)
    assert_undone(search.fit(TRAIN[FEATURES], TRAIN.spend))
    assert "refit=True" in refusal(
        OTHERS,
        y="spend",
        model=GridSearchCV(pipeline, {}, cv=2, refit=False).fit(TRAIN[FEATURES], TRAIN.spend),
    )
    model = make_pipeline(StandardScaler(), unfitted("rf", "spend")).fit(
        TRAIN[NUMBERS].to_numpy(), TRAIN.spend
    )
    assert_predicts(
        loaded(OTHERS, x=NUMBERS, y="spend", model=model), model.predict(OTHERS[NUMBERS].to_numpy())
    )


@pytest.mark.parametrize("kind", ["hgb", "xgb", "lgbm"])
def test_native_categories_that_pass_through_a_pipeline(kind):
    prepare = make_column_transformer((StandardScaler(), NUMBERS), remainder="passthrough")
    train, others = (as_categories(frame).assign(spend=frame.spend) for frame in (TRAIN, OTHERS))
    assert_undone(fit(prepare.set_output(transform="pandas"), kind=kind, frame=train), others)


def test_native_categories_after_an_encoder():
    assert_undone(
        fit(side_by_side(["passthrough"], [OrdinalEncoder()]), kind="hgb", categorical_features=[3, 4])
    )


def test_xgboost_takes_the_zeros_of_a_sparse_matrix_for_gaps():
    assert_undone(fit(side_by_side([StandardScaler()], [OneHotEncoder()], sparse_threshold=1), kind="xgb"))
    model = fit(side_by_side(["passthrough"], [OneHotEncoder()], sparse_threshold=1), kind="xgb")
    assert "sparse_threshold=0" in refusal(OTHERS, y="spend", model=model)  # no visit would be no number


def test_a_step_that_cannot_be_undone_is_named_and_its_outputs_shown():
    model = fit(side_by_side([SimpleImputer(), PCA(2), StandardScaler()], [OneHotEncoder()]))
    data = loaded(OTHERS, y="spend", model=model)
    assert_predicts(data, model.predict(OTHERS[FEATURES]))
    assert (names(data), data.opaque_steps) == ([*TEXTS, "pca0", "pca1"], ("PCA",))
    np.testing.assert_allclose(data.x[:, 2:], model[0].transformers_[0][1][:2].transform(OTHERS[NUMBERS]))
    assert "the step PCA cannot be undone" in data.notes[0]


class WithRatio(TransformerMixin, BaseEstimator):
    def fit(self, x, y=None):
        return self

    def transform(self, x):
        return x[NUMBERS].assign(ratio=x["sum paid"] / x.age, is_top=x.plan == "top")


@pytest.mark.parametrize(
    ("step", "shown"),
    [
        (("log", FunctionTransformer(np.log1p)), ["age (log)", "sum paid (log)", "visits (log)"]),
        (("knnimputer", KNNImputer()), ["age (KNNImputer)", "sum paid (KNNImputer)", "visits (KNNImputer)"]),
        (("own", WithRatio()), ["age (own)", "sum paid (own)", "visits (own)", "ratio", "is_top"]),
    ],
)
def test_such_an_output_does_not_pass_for_the_tables_column(step, shown):
    columns = FEATURES if step[0] == "own" else NUMBERS
    model = Pipeline([step, ("model", unfitted("rf", "spend"))]).fit(TRAIN[columns], TRAIN.spend)
    data = loaded(OTHERS[[*columns, "spend"]], y="spend", model=model)
    assert_predicts(data, model.predict(OTHERS[columns]))
    assert names(data) == shown


def test_rows_that_the_model_cannot_take():
    gaps, complete = OTHERS.age.isna(), TRAIN.dropna()
    for steps, kind in (([StandardScaler()], "gb"), ([PCA()], "rf")):
        data = loaded(OTHERS, y="spend", model=fit(*steps, kind=kind, frame=complete, columns=NUMBERS))
        assert (data.dropped, data.gappy) == (gaps.sum(), ("age",))
    unfit = make_pipeline(StandardScaler(), unfitted("tree", "spend").fit(TRAIN[NUMBERS], TRAIN.spend))
    assert "StandardScaler is not fitted" in refusal(TRAIN, x=NUMBERS, y="spend", model=unfit)
    strange = OTHERS.assign(town=OTHERS.town.replace("Elm", "New"))
    assert "cannot predict these rows" in refusal(strange, y="spend", model=fit(preparation()))


@pytest.mark.parametrize("encoder", [OneHotEncoder, OrdinalEncoder])
def test_a_built_in_sets_values_and_classes_are_still_translated(encoder):
    days = pd.read_csv(io.StringIO(as_csv("tennis")))
    model = make_pipeline(encoder(), DecisionTreeClassifier()).fit(days[["outlook"]], days.play)
    data, german = loaded("tennis", y="play", model=model), read_language("de")
    assert [written(each, german) for each in data.features[0].categories] == ["bewölkt", "Regen", "sonnig"]
    assert [written(each, german) for each in data.classes] == ["nein", "ja"]
