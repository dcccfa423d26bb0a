"""The axes of a table's target and of its features."""

from collections.abc import Sequence

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.engine.questions import thresholds_on
from splitviz.panels.plots.axis import Axis
from splitviz.stage.theme import Theme
from splitviz.words.table import Words


def target_axis(theme: Theme, words: Words) -> Axis:
    dataset = words.dataset
    if not dataset.classes:
        # A model fitted on other rows may predict beyond these.
        predictions = [node.group.prediction for node in dataset.model.tree.leaves] if dataset.model else []
        return Axis.of(dataset.target, np.append(dataset.y, predictions))
    return Axis.lanes(
        dataset.target.label, dataset.classes, [theme.group(k) for k in range(len(dataset.classes))]
    )


def feature_axis(dataset: Dataset, feature: int, order: Sequence[int] = ()) -> Axis:
    """Text values go in the `order` of their codes, if one is given."""
    variable, values = dataset.features[feature], dataset.x[:, feature]
    if variable.is_unordered:
        return Axis.of(variable, values, order or alike_together(dataset, feature))
    asked = (
        [node.split.question for node in dataset.model.tree.branches if node.split] if dataset.model else []
    )
    return Axis.of(variable, np.append(values, [each.threshold for each in thresholds_on(feature, asked)]))


def spread_axis(dataset: Dataset, feature: int, order: Sequence[int] = ()) -> Axis:
    """A feature's axis, on which the rows that share a number have room to lie side by side."""
    return feature_axis(dataset, feature, order).drawn_apart(dataset.x[:, feature])


def alike_together(dataset: Dataset, feature: int) -> list[int]:
    """Codes by their mean target or class number, so that each side of a split tends to be in one piece."""
    if not dataset.features[feature].is_unordered:
        return []
    values, count = dataset.x[:, feature], len(dataset.features[feature].categories)
    is_known = ~np.isnan(values)
    codes = values[is_known].astype(np.intp)
    totals, rows = np.bincount(codes, dataset.y[is_known], count), np.bincount(codes, minlength=count)
    return list(map(int, np.argsort(totals / np.maximum(rows, 1), kind="stable")))
