"""A `point` gets the model's own answer or is refused, even if no row supplied is like it."""

import numpy as np
import pandas as pd
import pytest
from mixed_models import FEATURES, KINDS, NUMBERS, TEXTS, fitted, mixed_table, unfitted
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, RobustScaler, StandardScaler

import splitviz
from splitviz.data.typed import parse_point

TABLE = mixed_table()


def predicted(model, point, rows=TABLE):
    return splitviz.clip("predict", model=model, data=rows, y="spend", point=point).explain()["prediction"]


@pytest.mark.parametrize("scaler", [StandardScaler, RobustScaler])
@pytest.mark.parametrize("kind", KINDS)
def test_a_value_on_a_rescaled_threshold(kind, scaler):
    rows = TABLE.dropna().astype({"age": int})[["age", "spend"]]
    model = make_pipeline(scaler(), unfitted(kind, "spend", 4)).fit(rows[["age"]], rows.spend)
    dataset = splitviz.clip("importance", model=model, data=rows, y="spend").film.scene.dataset
    predictor = dataset.ensemble.predictor if dataset.ensemble else dataset.model.tree
    halves = pd.DataFrame({"age": np.arange(18, 80, 0.5)})
    np.testing.assert_allclose(predictor.predict(halves.to_numpy()), model.predict(halves), atol=1e-5)
    assert parse_point(dataset, "age=30.5") == {0: 30.5}


def test_a_zero_that_xgboost_would_take_for_a_gap_is_refused():
    rows = TABLE.assign(visits=TABLE.visits.replace(0, np.nan), spend=TABLE.spend + 20 * (TABLE.visits == 0))
    rows.loc[rows.visits == 1, "spend"] -= 20
    prepare = make_column_transformer((OneHotEncoder(), TEXTS), remainder="passthrough", sparse_threshold=1)
    model = make_pipeline(prepare, unfitted("xgb", "spend")).fit(rows[FEATURES], rows.spend)
    point = rows[FEATURES].dropna().iloc[[0]]
    assert predicted(model, point, rows) == pytest.approx(model.predict(point)[0], abs=1e-5)
    with pytest.raises(splitviz.InputError, match=r"for this row.*sparse_threshold=0"):
        predicted(model, point.assign(visits=0), rows)


@pytest.mark.parametrize("kind", ["tree", "rf"])
def test_it_is_in_the_tables_columns_even_past_a_step_that_cannot_be_undone(kind):
    parts = (make_pipeline(SimpleImputer(), PCA(2), StandardScaler()), NUMBERS), (OneHotEncoder(), TEXTS)
    model = make_pipeline(make_column_transformer(*parts), unfitted(kind, "spend")).fit(
        TABLE[FEATURES], TABLE.spend
    )
    point = {"age": 33.3, "town": "Elm", "sum paid": 7, "plan": "top", "visits": 9}
    assert predicted(model, point) == pytest.approx(model.predict(pd.DataFrame([point]))[0])
    del point["visits"]
    with pytest.raises(splitviz.InputError, match="needs a value for visits too"):
        predicted(model, point)


def test_it_may_name_a_column_that_a_selector_leaves_out():
    rows = TABLE.dropna()
    model = make_pipeline(SelectKBest(f_regression, k=1), unfitted("tree", "spend")).fit(
        rows[NUMBERS], rows.spend
    )
    point = {"age": 33, "sum paid": 7, "visits": 1}
    assert predicted(model, point, rows) == model.predict(pd.DataFrame([point]))[0]


def test_a_row_of_a_frame_with_its_gaps_and_other_columns():
    model, as_fitted = fitted("lgbm", "spend", TABLE)
    place = int(TABLE.town.isna().argmax())
    for point in (TABLE.iloc[place], TABLE.iloc[[place]]):
        assert predicted(model, point) == pytest.approx(model.predict(as_fitted(TABLE))[place])
    with pytest.raises(splitviz.InputError, match="one row, not 2"):
        predicted(model, TABLE[:2])
