"""Which features a scene shows, when the table offers more than it has room for."""

from collections.abc import Sequence

import numpy as np

from splitviz.base.errors import InputError
from splitviz.data.column import Column, Feature
from splitviz.data.names import matches, some_of
from splitviz.data.request import Mention, Preference
from splitviz.engine import Growth, criterion_named
from splitviz.engine.arrays import Floats, Mask, Targets
from splitviz.engine.criteria import FOR_CLASSES, FOR_NUMBERS
from splitviz.engine.scan import TIE


def mentioned_column(columns: Sequence[Column], mention: Mention) -> Column | None:
    by_name = matches(mention.column, [column.name for column in columns])
    found = by_name or matches(mention.column, [column.variable.label for column in columns])
    return columns[found[0]] if found else None


def offered_features(columns: Sequence[Column], rows: Mask, mentions: Sequence[Mention]) -> list[Feature]:
    """A column with two values asks about the one that was mentioned, if one was."""
    values = {mentioned_column(columns, mention): mention.value for mention in mentions}
    return [feature for column in columns for feature in column.features(rows, values.get(column))]


def mentioned_features(features: Sequence[Feature], mentions: Sequence[Mention], room: int) -> list[Feature]:
    columns, found = list(dict.fromkeys(feature.column for feature in features)), []
    for mention in mentions:
        column = mentioned_column(columns, mention)
        if own := [feature for feature in features if feature.column is column]:
            # A cut that names no value of its column is refused later, with the values to choose from.
            places = matches(mention.value or "", [feature.variable.category for feature in own])
            found.append(own[places[0] if places else 0])
    found = list(dict.fromkeys(found))
    if len(found) > room:
        names = some_of([feature.variable.name for feature in found])
        raise InputError(
            f"The cuts ask about {len(found)} features ({names}), but this scene shows {room}. "
            "Give fewer --cut."
        )
    return found


def best_features(
    features: Sequence[Feature],
    first: Sequence[Feature],
    gains: Sequence[float],
    room: int,
    *,
    every_column: bool,
) -> list[Feature]:
    """The `first` features and then those that gain most, all in their own order."""
    gain, chosen = dict(zip(features, gains, strict=True)), list(first)
    while len(chosen) < room:
        rest = [feature for feature in features if feature not in chosen]
        used = {feature.column for feature in chosen if every_column}
        rest = [feature for feature in rest if feature.column not in used] or rest
        top = max(gain[feature] for feature in rest)
        chosen.append(next(feature for feature in rest if gain[feature] >= top - abs(top) * TIE))
    return [feature for feature in features if feature in chosen]


def split_gain(x: Floats, y: Targets, n_classes: int, preference: Preference) -> float:
    """Rows × impurity removed by the best split; below zero where there is no split at all."""
    suitable = list(FOR_CLASSES if n_classes else FOR_NUMBERS)
    name = preference.criterion if preference.criterion in suitable else suitable[0]
    growth = Growth(criterion_named(name, n_classes), min_samples_leaf=preference.min_samples_leaf)
    present = ~np.isnan(x)
    x, y = x[present], y[present]
    if not (len(x) and (scan := growth.scan(x, y))):
        return -1.0
    return len(x) * max(growth.criterion.group(y).impurity - scan.best_score, 0.0)
