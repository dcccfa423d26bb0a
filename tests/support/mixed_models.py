"""A mixed table with gaps, and each kind of model that can be fitted to it."""

import lightgbm
import numpy as np
import pandas as pd
import xgboost
from sklearn import ensemble, tree
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from splitviz.engine import Tree

NUMBERS, TEXTS = ["age", "sum paid", "visits"], ["town", "plan"]
FEATURES = ["age", "town", "sum paid", "plan", "visits"]
TARGETS = ["spend", "stays", "tier"]  # a number, two classes and three
NATIVE = ["hgb", "xgb", "lgbm"]  # these take pandas' categories themselves
KINDS = ["tree", "rf", "et", "gb", *NATIVE]
_TOWNS = ["Aby", "Big Bay", "Cove", "Dale", "Elm", "Ford"]


def mixed_table(size=240, seed=0):
    """Ages are whole or halves, so that other rows fall exactly on thresholds."""
    random = np.random.RandomState(seed)
    town, plan = random.randint(6, size=size), random.randint(3, size=size)
    age, paid, visits = (
        random.randint(36, 160, size) / 2,
        random.lognormal(3, 1, size),
        random.poisson(2, size),
    )
    spend = age / 10 + 3 * (town % 2) - 2 * plan + np.log(paid) + visits / 2 + random.normal(size=size)
    frame = pd.DataFrame({"age": age, "town": np.array(_TOWNS)[town], "sum paid": paid})
    frame = frame.assign(plan=np.array(["basic", "plus", "top"])[plan], visits=visits)
    for name, effect in (("age", 4), ("town", -4)):
        is_gap = random.uniform(size=size) < 0.15
        frame[name], spend = frame[name].mask(is_gap), spend + effect * is_gap
    tier = np.array(["a", "b", "c"])[np.digitize(spend, [7, 11])]
    return frame.assign(spend=spend, stays=np.where(spend > 9, "yes", "no"), tier=tier)


def unfitted(kind, target, trees=8, **options):
    task = "Regressor" if target == "spend" else "Classifier"
    module, name, usual = {
        "tree": (tree, "DecisionTree", {"max_depth": 6}),
        "rf": (ensemble, "RandomForest", {"n_estimators": trees}),
        "et": (ensemble, "ExtraTrees", {"n_estimators": trees}),
        "gb": (ensemble, "GradientBoosting", {"n_estimators": trees}),
        "hgb": (ensemble, "HistGradientBoosting", {"max_iter": trees, "min_samples_leaf": 5}),
        "xgb": (xgboost, "XGB", {"n_estimators": trees, "enable_categorical": True, "n_jobs": 1}),
        "lgbm": (lightgbm, "LGBM", {"n_estimators": trees, "n_jobs": 1, "verbose": -1}),
    }[kind]
    if kind == "lgbm":
        usual |= {"min_child_samples": 5, "min_data_per_group": 5}
    return getattr(module, name + task)(**usual | options, random_state=0)


def as_categories(frame):
    types = {"town": pd.CategoricalDtype(_TOWNS), "plan": pd.CategoricalDtype(["top", "plus", "basic"])}
    return frame[FEATURES].astype(types)


def labels_for(kind, frame, target):
    """XGBoost takes classes only as numbers."""
    return (
        frame[target].astype("category").cat.codes if kind == "xgb" and target != "spend" else frame[target]
    )


def preparation():
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    return make_column_transformer((numbers, NUMBERS), (OneHotEncoder(), TEXTS))


def fitted(kind, target, frame, **options):
    """The model, and what turns a table into the form that it takes."""
    model, y = unfitted(kind, target, **options), labels_for(kind, frame, target)
    if kind in NATIVE:
        return model.fit(as_categories(frame), y), as_categories
    return make_pipeline(preparation(), model).fit(frame[FEATURES], y), lambda rows: rows[FEATURES]


def predictor_of(dataset):
    return dataset.ensemble.predictor if dataset.ensemble else dataset.model.tree


def assert_predicts(dataset, expected, tolerance=1e-5):
    """`expected` has the library's number, or its chances, for every row. A drawn path is the same path."""
    predictor = predictor_of(dataset)
    ours = predictor.predict_shares(dataset.x) if dataset.classes else predictor.predict(dataset.x)
    np.testing.assert_allclose(ours, expected, atol=tolerance, rtol=0)
    for packed in getattr(predictor, "trees", [predictor])[:4]:
        by_questions = Tree(dict(packed.nodes), packed.n_features)
        np.testing.assert_array_equal(by_questions.apply(dataset.x), packed.apply(dataset.x))


def own_predictions(model, x):
    return model.predict_proba(x) if hasattr(model, "predict_proba") else model.predict(x)
