"""LightGBM, from the text that it saves a model as: blocks of `key=value` lines."""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from splitviz.data.models.libraries.foreign import (
    LEAF,
    Categories,
    Foreign,
    ForeignTree,
    Summing,
    not_supported,
)
from splitviz.engine.arrays import Floats, Ints

_Block = dict[str, str]
_FOR_CLASSES = "binary", "multiclass", "multiclassova"
# The bits of a split's `decision_type`.
_IS_CATEGORICAL, _GAPS_LEFT, _ZERO_IS_A_GAP, _SAW_GAPS = 1, 2, 4, 8
_INFINITY, _ZERO = 1e300, float(np.float32(1e-35))  # as it writes them in a threshold


def read_lightgbm(model: Any) -> Foreign:
    """A wrapper such as LGBMClassifier, or a bare Booster. The text ends at the best round, as they do."""
    is_wrapper = hasattr(model, "booster_")
    booster = model.booster_ if is_wrapper else model
    body, _, tail = booster.model_to_string().partition("\nend of trees")
    head, *blocks = map(_block, body.split("\nTree="))
    settings = dict(re.findall(r"^\[(\w+): (.*)\]$", tail, re.MULTILINE))
    if settings["linear_tree"] == "1":
        raise not_supported(model, "its leaves hold lines, not values. Fit it without linear_tree.")
    if any((_ints(block, "decision_type") & _ZERO_IS_A_GAP).any() for block in blocks):
        raise not_supported(model, "it takes 0 for a gap. Fit it without zero_as_missing.")

    columns, objective = int(head["num_tree_per_iteration"]), head.get("objective", "custom").split()[0]
    if "average_output" in head:
        start, rate, shrunk = np.zeros(columns), columns / len(blocks), 1.0
    else:
        start = np.array([_bias(block) for block in blocks[:columns]])
        rate = shrunk = _learning_rate(blocks, float(settings["learning_rate"])) or 1.0
    biases = np.pad(start, (0, len(blocks) - columns))
    trees = [_tree(block) for block in blocks]
    trees = [
        replace(tree, value=(tree.value - bias) / shrunk) for tree, bias in zip(trees, biases, strict=True)
    ]

    names = booster.feature_name()
    classes = list(range(max(columns, 2))) if objective in _FOR_CLASSES and not is_wrapper else []
    return Foreign(
        name=type(model).__name__ if is_wrapper else "LightGBM",
        trees=trees,
        joining=Summing(
            start=start,
            learning_rate=rate,
            library="lightgbm",
            importance_kind="gain",
            rounds_fitted=booster.current_iteration(),
            knows_rate=rate != 1 or float(settings["learning_rate"]) == 1,
            oddity=_oddity(objective, settings["boosting"]),
        ),
        n_inputs=len(names),
        input_names=() if names == [f"Column_{place}" for place in range(len(names))] else names,
        categories=_categories(head["feature_infos"].split()),
        unplaced_levels=booster.pandas_categorical or (),
        classes=model.classes_.tolist() if hasattr(model, "classes_") else classes,
        numbers_classes=not is_wrapper,
        float32=False,
        predict=None if is_wrapper else booster.predict,
    )


def _block(text: str) -> _Block:
    return {key: value for key, _, value in (line.partition("=") for line in text.splitlines())}


def _floats(block: _Block, key: str) -> Floats:
    return np.array(block.get(key, "").split(), dtype=np.float64)


def _ints(block: _Block, key: str) -> Ints:
    return _floats(block, key).astype(np.intp)


def _bias(first: _Block) -> float:
    """The start is added into each class's first tree, which then says that it is not shrunk."""
    if float(first["shrinkage"]) != 1:
        return 0.0
    return float(_floats(first, "internal_value" if first["num_leaves"] != "1" else "leaf_value")[0])


def _learning_rate(blocks: list[_Block], last: float) -> float | None:
    """None if it changed on the way. A first tree, or one with no split, says 1 whatever the rate."""
    rates = [float(block["shrinkage"]) for block in blocks if float(block["shrinkage"]) != 1]
    return last if np.allclose(rates, last, rtol=1e-5, atol=0) else None


def _oddity(objective: str, boosting: str) -> str:
    if objective not in ("regression", "binary", "multiclass"):
        return f"objective={objective!r}"
    return f"boosting={boosting!r}" if boosting in ("dart", "rf") else ""


def _categories(infos: list[str]) -> dict[int, Categories]:
    """A number's entry is its range in brackets, and a category's is its codes, with -1 for the rest."""
    return {
        place: Categories(tuple(sorted(code for code in map(int, info.split(":")) if code >= 0)), "itself")
        for place, info in enumerate(infos)
        if info != "none" and not info.startswith("[")
    }


def _tree(block: _Block) -> ForeignTree:
    """It numbers splits from 0 up and leaves from -1 down. Here the leaves follow the splits."""
    kinds, threshold = _ints(block, "decision_type"), _floats(block, "threshold")
    splits, leaves = len(kinds), int(block["num_leaves"])

    def children(key: str) -> Ints:
        own = _ints(block, key)
        return np.pad(np.where(own < 0, splits + ~own, own), (0, leaves), constant_values=LEAF)

    is_categorical = (kinds & _IS_CATEGORICAL) > 0
    # A split that saw no gap takes one for 0.
    gaps_left = np.where(kinds & _SAW_GAPS, (kinds & _GAPS_LEFT) > 0, threshold >= 0) & ~is_categorical
    n = np.concatenate([_ints(block, "internal_count"), _ints(block, "leaf_count")])
    bounds, bitsets = (
        4 * _ints(block, "cat_boundaries"),
        _ints(block, "cat_threshold").astype("<u4").view(np.uint8),
    )
    left_codes = {}
    for at in np.flatnonzero(is_categorical).tolist():
        start, end = bounds[int(threshold[at]) :][:2]
        left_codes[at] = np.flatnonzero(np.unpackbits(bitsets[start:end], bitorder="little")).tolist()
    return ForeignTree(
        left=children("left_child"),
        right=children("right_child"),
        input=np.pad(_ints(block, "split_feature"), (0, leaves)),
        threshold=np.pad(
            np.select([threshold >= _INFINITY, threshold == _ZERO], [np.inf, 0.0], threshold), (0, leaves)
        ),
        gaps_left=np.pad(gaps_left, (0, leaves)),
        n=n,
        weight=n.astype(np.float64),
        impurity=np.zeros(splits + leaves),
        value=np.concatenate([_floats(block, "internal_value"), _floats(block, "leaf_value")]),
        credit=np.pad(_floats(block, "split_gain"), (0, leaves)),
        left_codes=left_codes,
    )
