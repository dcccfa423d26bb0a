"""A fitted scikit-learn tree as our own `Tree`. It is read by its attributes and never refitted."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_CLASSES, MAX_DEPTH, MAX_FEATURES
from splitviz.data.fitted import Model
from splitviz.engine import Group, Node, Split, Tree, criterion_named
from splitviz.engine.arrays import Floats, Targets
from splitviz.engine.questions import Question, Subset, Threshold, is_known

CRITERIA = {
    "gini": "gini",
    "entropy": "entropy",
    "log_loss": "entropy",
    "squared_error": "squared_error",
    "friedman_mse": "squared_error",
    "absolute_error": "absolute_error",
}
_LEAF = -1


@dataclass(frozen=True)
class Input:
    """What one of the model's features says of one of ours: its number, or 1 for one value or for a gap."""

    feature: int
    code: int | None = None
    is_one_hot: bool = False  # it is 0 for a gap, not missing
    marks_gaps: bool = False

    def question(self, threshold: float, gaps_left: bool) -> tuple[Question, bool]:
        """The model's split as ours, and whether its yes is the model's right."""
        if self.marks_gaps or np.isinf(threshold):
            return is_known(self.feature), False
        if self.code is None:
            return Threshold(self.feature, threshold, float32=True, gaps_left=gaps_left), False
        return Subset(self.feature, (self.code,), gaps_left=not (self.is_one_hot or gaps_left)), True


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


def replay(model: Any, inputs: Sequence[Input], x: Floats, y: Targets, n_classes: int) -> Model:
    """The model's own tree, and beside it the rows of `x` and `y` that reach each node."""
    fitted, name = model.tree_, CRITERIA[model.criterion]
    tree, criterion = (
        Tree(_nodes(fitted, inputs, bool(n_classes)), x.shape[1]),
        criterion_named(name, n_classes),
    )
    nobody = Group(0, 0.0, (0,) * n_classes if n_classes else 0.0)
    return Model(
        tree=tree,
        criterion=name,
        supplied={node.id: criterion.group(y[rows]) if len(rows) else nobody for node, rows in tree.route(x)},
        weighted=not np.array_equal(fitted.weighted_n_node_samples, fitted.n_node_samples),
    )


def _nodes(fitted: Any, inputs: Sequence[Input], classifies: bool) -> dict[int, Node]:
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
            question, is_mirrored = inputs[features[at]].question(thresholds[at], bool(missing_left[at]))
            split = Split(question, (len(queue), len(queue) + 1))
            children = (right[at], left[at]) if is_mirrored else (left[at], right[at])
            queue += [(child, node_id, depth + 1) for child in children]
        group = Group(sizes[at], impurities[at], values[at], weights[at])
        nodes[node_id] = Node(node_id, parent, depth, group, split)
    return nodes


def _class_totals(fitted: Any) -> list[tuple[float, ...]]:
    """scikit-learn keeps shares, so whole counts come back with rounding noise."""
    shares = fitted.value[:, 0, :]
    totals = shares / shares.sum(axis=1, keepdims=True) * fitted.weighted_n_node_samples[:, None]
    if np.allclose(totals, totals.round(), rtol=1e-12, atol=0):
        totals = totals.round().astype(np.int64)
    return [tuple(row) for row in totals.tolist()]
