"""A fitted scikit-learn tree as our own `Tree`. It is read by its attributes and never refitted."""

from typing import Any

import numpy as np

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_CLASSES, MAX_DEPTH, MAX_FEATURES
from splitviz.data.dataset import Model
from splitviz.engine import Group, Node, Split, Tree, criterion_named
from splitviz.engine.arrays import Floats, Targets

CRITERIA = {
    "gini": "gini",
    "entropy": "entropy",
    "log_loss": "entropy",
    "squared_error": "squared_error",
    "friedman_mse": "squared_error",
    "absolute_error": "absolute_error",
}
_LEAF = -1


def check_model(model: Any) -> None:
    if not hasattr(model, "tree_"):
        raise InputError(_why_not_a_tree(model))
    tree = model.tree_
    if tree.n_outputs > 1:
        raise InputError(
            f"The model is multi-output: it predicts {tree.n_outputs} targets. Fit a tree to one."
        )
    if model.criterion not in CRITERIA:
        raise InputError(
            f"The criterion {model.criterion!r} is not supported. Fit with one of {', '.join(CRITERIA)}."
        )
    for count, limit, what, mend in (
        (tree.max_depth, MAX_DEPTH, "levels", "Fit it with a max_depth."),
        (tree.n_features, MAX_FEATURES, "features", "Fit it on fewer."),
        (tree.max_n_classes, MAX_CLASSES, "classes", "Merge some, and fit it again."),
    ):
        if count > limit:
            raise InputError(f"The model has {count:,} {what}; the limit is {limit}. {mend}")


def _why_not_a_tree(model: Any) -> str:
    if isinstance(model, type):
        return f"{model.__name__} is a class, not a fitted model. Pass {model.__name__}().fit(X, y)."
    kind = type(model).__name__
    if hasattr(model, "steps"):
        return (
            f"A {kind} is not one tree. Pass its last step, model[-1], "
            "with the data as that step sees it: model[:-1].transform(X)."
        )
    if hasattr(model, "best_estimator_"):
        return f"A {kind} is not one tree. Pass model.best_estimator_."
    if hasattr(model, "estimators_"):
        first = "[0, 0]" if getattr(model.estimators_, "ndim", 1) == 2 else "[0]"
        return f"A {kind} is not one tree. Pass one of its trees, such as model.estimators_{first}."
    if hasattr(model, "get_depth"):
        return f"The {kind} is not fitted. Call model.fit(X, y) first."
    return (
        f"A {kind} is not supported. Pass a fitted scikit-learn DecisionTreeClassifier or "
        "DecisionTreeRegressor, or one tree of a fitted forest: forest.estimators_[0]."
    )


def routes_gaps(model: Any) -> bool:
    """Whether the model itself would predict for a row with a missing value."""
    return hasattr(model, "__sklearn_tags__") and bool(model.__sklearn_tags__().input_tags.allow_nan)


def replay(model: Any, x: Floats, y: Targets, n_classes: int) -> Model:
    """The model's own tree, and beside it the rows of `x` and `y` that reach each node."""
    fitted, name = model.tree_, CRITERIA[model.criterion]
    tree, criterion = Tree(_nodes(fitted, bool(n_classes)), x.shape[1]), criterion_named(name, n_classes)
    nobody = Group(0, 0.0, (0,) * n_classes if n_classes else 0.0)
    return Model(
        tree=tree,
        criterion=name,
        supplied={node.id: criterion.group(y[rows]) if len(rows) else nobody for node, rows in tree.route(x)},
        weighted=not np.array_equal(fitted.weighted_n_node_samples, fitted.n_node_samples),
    )


def _nodes(fitted: Any, classifies: bool) -> dict[int, Node]:
    """Numbered level by level."""
    sizes = fitted.n_node_samples.tolist()
    left, right = fitted.children_left.tolist(), fitted.children_right.tolist()
    features, thresholds = fitted.feature.tolist(), fitted.threshold.tolist()
    missing_left, weights = fitted.missing_go_to_left.tolist(), fitted.weighted_n_node_samples.tolist()
    impurities = np.maximum(fitted.impurity, 0.0).tolist()  # its variance can round to below zero
    values = _class_totals(fitted) if classifies else fitted.value[:, 0, 0].tolist()
    nodes: dict[int, Node] = {}
    queue: list[tuple[int, int | None, int]] = [(0, None, 0)]
    for node_id, (at, parent, depth) in enumerate(queue):
        split = None
        if left[at] != _LEAF:
            first, gaps_left = len(queue), bool(missing_left[at])
            split = Split(
                features[at], thresholds[at], first, first + 1, missing_left=gaps_left, float32=True
            )
            queue += [(left[at], node_id, depth + 1), (right[at], node_id, depth + 1)]
        nodes[node_id] = Node(
            node_id, parent, depth, Group(sizes[at], impurities[at], values[at]), split, weights[at]
        )
    return nodes


def _class_totals(fitted: Any) -> list[tuple[float, ...]]:
    """scikit-learn keeps shares, so whole counts come back with rounding noise."""
    shares = fitted.value[:, 0, :]
    totals = shares / shares.sum(axis=1, keepdims=True) * fitted.weighted_n_node_samples[:, None]
    if np.allclose(totals, totals.round(), rtol=1e-12, atol=0):
        totals = totals.round().astype(np.int64)
    return [tuple(row) for row in totals.tolist()]
