"""XGBoost, from the JSON that it saves a model as."""

import json
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from splitviz.data.models.libraries.foreign import (
    LEAF,
    Categories,
    Foreign,
    ForeignTree,
    Summing,
    not_supported,
    several_targets,
)
from splitviz.engine.arrays import Floats

_Json = dict[str, Any]
_FOR_CLASSES = "binary:logistic", "multi:softprob", "multi:softmax"


def read_xgboost(model: Any) -> Foreign:
    """A wrapper such as XGBClassifier, or a bare Booster."""
    is_wrapper = hasattr(model, "get_booster")
    booster = model.get_booster() if is_wrapper else model
    learner = json.loads(booster.save_raw("json"))["learner"]
    _check(model, learner)
    ensemble, objective = learner["gradient_booster"], learner["objective"]["name"]
    saved = ensemble.get("gbtree", ensemble)["model"]
    columns = max(int(learner["learner_model_param"]["num_class"]), 1)

    # A wrapper that stopped early predicts with its best round, and a bare Booster with every one.
    ends = saved["iteration_indptr"]
    best = learner["attributes"].get("best_iteration") if is_wrapper else None
    used = ends[-1 if best is None else int(best) + 1]
    by_class = [[at for at in range(used) if saved["tree_info"][at] == column] for column in range(columns)]
    order = [at for stage in zip(*by_class, strict=True) for at in stage]

    rate = _learning_rate(booster, saved["trees"])
    shares = ensemble.get("weight_drop", [1.0] * used)
    trees = [_tree(saved["trees"][at], shares[at], rate) for at in order]
    classifies = hasattr(model, "predict_proba") if is_wrapper else objective in _FOR_CLASSES
    return Foreign(
        name=type(model).__name__ if is_wrapper else "XGBoost",
        trees=trees,
        joining=Summing(
            start=_start(learner, columns),
            learning_rate=rate or 1.0,
            library="xgboost",
            importance_kind="gain",
            rounds_fitted=ends[-1] // columns,
            knows_rate=rate is not None,
            oddity=_oddity(model, learner, saved),
        ),
        n_inputs=int(learner["learner_model_param"]["num_feature"]),
        input_names=learner["feature_names"],
        categories=_categories(learner["feature_types"], saved),
        classes=range(max(columns, 2)) if classifies else (),
        numbers_classes=True,
        float32=True,
        strict=True,
        sums_in_float32=True,
        absent_is_gap=True,
        predict=None if is_wrapper else booster.inplace_predict,
    )


def _check(model: Any, learner: _Json) -> None:
    if learner["gradient_booster"]["name"] == "gblinear":
        raise not_supported(model, "booster='gblinear' has no trees. Fit it with booster='gbtree'.")
    if (targets := int(learner["learner_model_param"]["num_target"])) > 1:
        raise several_targets(targets)
    if getattr(model, "multi_strategy", None) == "multi_output_tree":
        raise not_supported(model, "its leaves hold several scores. Fit it without multi_strategy.")
    if not np.isnan(missing := getattr(model, "missing", np.nan)):
        raise not_supported(model, f"it takes {missing:g} for a gap. Make those cells NaN, and fit it again.")


def _start(learner: _Json, columns: int) -> Floats:
    """It is saved as a prediction, so a chance must go back to log-odds."""
    base = np.array(json.loads(learner["learner_model_param"]["base_score"]), dtype=np.float32)
    start = np.broadcast_to(base.astype(np.float64), columns)
    return np.log(start / (1 - start)) if learner["objective"]["name"] == "binary:logistic" else start


def _learning_rate(booster: Any, trees: list[_Json]) -> float | None:
    """None unless the gains bear it out: a model from a file reports the default, and a rate may change."""
    ensemble = json.loads(booster.save_config())["learner"]["gradient_booster"]
    settings = ensemble.get("gbtree", ensemble)["tree_train_param"]
    rate = float(str(np.float32(settings["eta"])))  # 0.1, not 0.100000001
    first = next((tree for tree in trees if tree["left_children"][0] != LEAF), None)
    return rate if rate and first and _was_grown_at(first, rate, float(settings["lambda"])) else None


def _was_grown_at(tree: _Json, rate: float, reg_lambda: float) -> bool:
    """Two leaves' scores, each weight² × (H + λ), add up to their parent's and its gain."""
    left, right = tree["left_children"], tree["right_children"]
    at = 0
    while branches := [child for child in (left[at], right[at]) if left[child] != LEAF]:
        at = branches[0]
    cover, leaves = np.array(tree["sum_hessian"]) + reg_lambda, [left[at], right[at]]
    weights = np.array(tree["split_conditions"])[leaves] / rate
    before = tree["base_weights"][at] ** 2 * cover[at]
    return bool(np.isclose(weights**2 @ cover[leaves], before + tree["loss_changes"][at], rtol=1e-3, atol=0))


def _oddity(model: Any, learner: _Json, saved: _Json) -> str:
    objective = learner["objective"]["name"]
    if callable(getattr(model, "objective", None)):
        return "an objective of your own"
    if objective not in ("reg:squarederror", *_FOR_CLASSES):
        return f"objective={objective!r}"
    if learner["gradient_booster"]["name"] == "dart":
        return "booster='dart'"
    at_once = int(saved["gbtree_model_param"]["num_parallel_tree"])
    return f"num_parallel_tree={at_once}" if at_once > 1 else ""


def _categories(types: list[str], saved: _Json) -> dict[int, Categories]:
    """Since XGBoost 3.1, a model keeps the levels of pandas' categories. Other columns were coded by hand."""
    encodings, found = saved.get("cats", {}).get("enc", []), {}
    for place in (place for place, kind in enumerate(types) if kind == "c"):
        if encodings and encodings[place]["values"]:
            found[place] = _from_pandas(encodings[place])
        else:
            codes = {
                code
                for tree in saved["trees"]
                for at, own in _right_codes(tree).items()
                if tree["split_indices"][at] == place
                for code in own
            }
            found[place] = Categories(tuple(sorted(codes)), "itself")
    return found


def _from_pandas(encoding: _Json) -> Categories:
    if "offsets" not in encoding:
        return Categories(tuple(encoding["values"]), "pandas")
    kept = np.array(encoding["values"]).astype(np.uint8).tobytes()
    if kept.isascii():
        levels = (kept[start:end].decode() for start, end in pairwise(encoding["offsets"]))
        return Categories(tuple(levels), "pandas")

    # It keeps as many bytes as the levels have letters, so any beyond ASCII leave them cut short.
    def recognises(texts: Sequence[str]) -> bool:
        return len(texts) + 1 == len(encoding["offsets"]) and "".join(texts).encode().startswith(kept)

    return Categories((), "pandas", recognises)


def _right_codes(tree: _Json) -> dict[int, list[int]]:
    spans = zip(tree["categories_nodes"], tree["categories_segments"], tree["categories_sizes"], strict=True)
    return {at: tree["categories"][start : start + size] for at, start, size in spans}


def _tree(tree: _Json, share: float, rate: float | None) -> ForeignTree:
    left, right = np.array(tree["left_children"]), np.array(tree["right_children"])
    gaps_left, codes = np.array(tree["default_left"], dtype=bool), _right_codes(tree)
    # The categories that a split lists go right, so its sides change places.
    turned = [at for at in codes if left[at] != LEAF]
    left[turned], right[turned], gaps_left[turned] = right[turned], left[turned], ~gaps_left[turned]
    conditions = np.array(tree["split_conditions"], dtype=np.float32).astype(np.float64)
    leaf_steps = conditions / (rate or 1.0)  # a leaf keeps its value where a split keeps its threshold
    return ForeignTree(
        left=left,
        right=right,
        input=np.array(tree["split_indices"]),
        threshold=conditions,
        gaps_left=gaps_left,
        n=np.zeros(len(left), dtype=np.intp),
        weight=np.array(tree["sum_hessian"], dtype=np.float64),
        impurity=np.zeros(len(left)),
        value=share * np.where(left == LEAF, leaf_steps, tree["base_weights"] if rate else np.nan),
        credit=np.array(tree["loss_changes"], dtype=np.float64),
        left_codes={at: codes[at] for at in turned},
    )
