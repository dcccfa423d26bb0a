"""scikit-learn's trees, forests and two gradient boosters."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from splitviz.base.errors import InputError
from splitviz.data.models.libraries.foreign import (
    LEAF,
    Averaging,
    Categories,
    Foreign,
    ForeignTree,
    Summing,
    check_depth,
    several_targets,
)
from splitviz.engine.arrays import Floats, Ints, Targets
from splitviz.engine.scan import TIE

_CRITERIA = {
    "gini": "gini",
    "entropy": "entropy",
    "log_loss": "entropy",
    "squared_error": "squared_error",
    "friedman_mse": "squared_error",
    "absolute_error": "absolute_error",
}


def read_tree(model: Any) -> Foreign:
    foreign = _foreign(model, [_tree(model)], None)
    # One tree of a forest has floats for classes, counted from 0.
    is_numbered = hasattr(model, "classes_") and model.classes_.dtype.kind == "f"
    return replace(foreign, criterion=_criterion(model), numbers_classes=is_numbered)


def read_forest(model: Any) -> Foreign:
    first = model.estimators_[0]
    averaging = Averaging(
        inputs_allowed=int(first.max_features_),
        random_cuts=first.splitter == "random",
        picks=(lambda: model.estimators_samples_) if model.bootstrap else None,
        rows_fitted=model._n_samples,
    )
    trees = [_tree(each) for each in model.estimators_]
    return replace(_foreign(model, trees, averaging), criterion=_criterion(model))


def read_gradient_booster(model: Any) -> Foreign:
    start = model._raw_predict_init(np.zeros((1, model.n_features_in_), dtype=np.float32))[0]
    summing = _summing(model, start, len(model.estimators_))
    trees = [_tree(each) for each in model.estimators_.ravel()]
    if hasattr(model, "classes_"):  # only the leaves' mean residuals were turned into steps
        trees = [replace(tree, value=np.where(tree.left == LEAF, tree.value, np.nan)) for tree in trees]
    return _foreign(model, trees, replace(summing, importance_kind="impurity"))


def read_histogram_booster(model: Any) -> Foreign:
    inputs, categories = np.arange(model.n_features_in_), {}
    if model.is_categorical_ is not None:  # it encodes those inputs itself, and puts them first
        inputs = np.argsort(~model.is_categorical_, kind="stable")
        encoder = model._preprocessor.named_transformers_["encoder"]
        categories = {
            int(place): Categories(tuple(levels.tolist()), "place")
            for place, levels in zip(inputs, encoder.categories_, strict=False)
        }
    trees = [
        _histogram_tree(predictor, inputs, model.learning_rate)
        for stage in model._predictors
        for predictor in stage
    ]
    summing = _summing(model, model._baseline_prediction.ravel(), len(model._predictors))
    return replace(_foreign(model, trees, summing), float32=False, categories=categories)


def _foreign(model: Any, trees: Sequence[ForeignTree], joining: Averaging | Summing | None) -> Foreign:
    return Foreign(
        name=type(model).__name__,
        trees=trees,
        joining=joining,
        n_inputs=model.n_features_in_,
        input_names=list(getattr(model, "feature_names_in_", ())),
        classes=model.classes_.tolist() if hasattr(model, "classes_") else (),
        float32=True,
        routes_gaps=hasattr(model, "__sklearn_tags__") and model.__sklearn_tags__().input_tags.allow_nan,
    )


def _summing(model: Any, start: Floats, rounds: int) -> Summing:
    return Summing(
        start=start,
        learning_rate=float(model.learning_rate),
        library="scikit-learn",
        importance_kind="gain",
        rounds_fitted=rounds,
        oddity="" if model.loss in ("squared_error", "log_loss") else f"loss={model.loss!r}",
    )


def _criterion(model: Any) -> str:
    if model.criterion not in _CRITERIA:
        raise InputError(
            f"The criterion {model.criterion!r} is not supported. Fit with one of {', '.join(_CRITERIA)}."
        )
    return _CRITERIA[model.criterion]


def _tree(model: Any) -> ForeignTree:
    fitted = model.tree_
    if fitted.n_outputs > 1:
        raise several_targets(fitted.n_outputs)
    check_depth(fitted.max_depth)
    left, right, weight = fitted.children_left, fitted.children_right, fitted.weighted_n_node_samples
    impurity = np.maximum(fitted.impurity, 0.0)  # its variance can round to below zero
    total = weight * impurity
    removed = total - total[left] - total[right]
    return ForeignTree(
        left=left,
        right=right,
        input=fitted.feature,
        threshold=fitted.threshold,
        gaps_left=fitted.missing_go_to_left.astype(bool),
        n=fitted.n_node_samples,
        weight=weight,
        impurity=impurity,
        value=_class_totals(fitted) if hasattr(model, "classes_") else fitted.value[:, 0, 0],
        credit=np.where(removed > TIE * total, removed, 0.0),
    )


def _class_totals(fitted: Any) -> Targets:
    """scikit-learn keeps shares, so whole counts come back with rounding noise."""
    totals = fitted.value[:, 0, :] * fitted.weighted_n_node_samples[:, None]
    whole = totals.round()
    return np.asarray(whole.astype(np.int64) if (np.abs(totals - whole) <= 1e-12 * whole).all() else totals)


def _histogram_tree(predictor: Any, inputs: Ints, learning_rate: float) -> ForeignTree:
    nodes, is_leaf = predictor.nodes, predictor.nodes["is_leaf"].astype(bool)
    bitsets = predictor.raw_left_cat_bitsets.astype("<u4").view(np.uint8)
    return ForeignTree(
        left=np.where(is_leaf, LEAF, nodes["left"].astype(np.intp)),
        right=nodes["right"].astype(np.intp),
        input=inputs[nodes["feature_idx"]],
        threshold=nodes["num_threshold"],
        gaps_left=nodes["missing_go_to_left"].astype(bool),
        n=nodes["count"].astype(np.intp),
        weight=nodes["count"].astype(np.float64),
        impurity=np.zeros(len(nodes)),
        value=np.select(
            [is_leaf, nodes["depth"] > 0], [nodes["value"] / learning_rate, nodes["value"]], np.nan
        ),
        credit=nodes["gain"],
        left_codes={
            at: np.flatnonzero(np.unpackbits(bitsets[nodes["bitset_idx"][at]], bitorder="little")).tolist()
            for at in np.flatnonzero(nodes["is_categorical"].astype(bool) & ~is_leaf).tolist()
        },
    )
