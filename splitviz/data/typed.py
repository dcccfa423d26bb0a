"""Cuts and points as a lecturer types them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from splitviz.data.dataset import Dataset
from splitviz.data.values import parse_value
from splitviz.engine.arrays import Floats
from splitviz.errors import InputError, suggest

MOST_CUTS = 5


@dataclass(frozen=True)
class Cut:
    feature: int
    threshold: float


def parse_cuts(dataset: Dataset, texts: Sequence[str]) -> list[Cut]:
    if len(texts) > MOST_CUTS:
        raise InputError(f"{MOST_CUTS} cuts fit in the picture, not {len(texts)}. Give fewer --cut.")
    return [_parse_cut(dataset, text) for text in texts]


def _parse_cut(dataset: Dataset, text: str) -> Cut:
    """`x<=0.2`, or `island=Biscoe` for a text column."""
    if found := re.fullmatch(r"(.*)(?:<=|≤)(.*)", text, re.DOTALL):
        feature = _features_named(dataset, found[1], "--cut")[0]
        if dataset.features[feature].kind == "category":
            raise InputError(
                f"--cut {text!r}: that column holds text, so write {dataset.features[feature].name!r}."
            )
        cut = Cut(feature, parse_value(dataset.features[feature], found[2]))
        values = dataset.x[:, feature]
        if not values.min() <= cut.threshold < values.max():
            raise InputError(
                f"--cut {text!r} puts every row on one side. Choose a threshold inside the data."
            )
        return cut
    name, _, value = text.partition("=")
    for feature, variable in enumerate(dataset.features):
        if variable.kind == "category" and _same(name, variable.column) and _same(value, variable.category):
            return Cut(feature, 0.5)
    first = dataset.features[0]
    example = first.name if first.kind == "category" else f"{first.name}<=THRESHOLD"
    raise InputError(f'--cut {text!r} is not a cut on this data. Write it as "{example}", in quotes.')


def parse_point(dataset: Dataset, text: str) -> Floats:
    """`x1=1,x2=2`. A feature that is not given is NaN."""
    point = np.full(len(dataset.features), np.nan)
    for part in re.split(r",(?=[^,]*=)", text):
        name, equals, value = part.rpartition("=")
        if not equals:
            raise InputError(
                f'--point {text!r} needs a value for each name, as in "{dataset.features[0].column}=1".'
            )
        features = _features_named(dataset, name, "--point")
        if not np.isnan(point[features[0]]):
            raise InputError(f"--point gives {name.strip()} twice. Give it once.")
        variables = [dataset.features[feature] for feature in features]
        if variables[0].kind != "category":
            point[features[0]] = parse_value(variables[0], value)
            continue
        point[features] = [_same(value, variable.category) for variable in variables]
        every_value_known = dataset.x[:, features].sum(axis=1).all()
        if every_value_known and not point[features].any():
            categories = [variable.category for variable in variables]
            raise InputError(
                f"--point: {name.strip()} is never {value.strip()!r}. {suggest(value, categories)}"
            )
    return point


def _same(typed: str, name: str) -> bool:
    return typed.strip().casefold() == name.casefold()


def _features_named(dataset: Dataset, name: str, flag: str) -> list[int]:
    """One feature, or all those made from one text column."""
    numbered = list(enumerate(dataset.features))
    exact = [index for index, variable in numbered if variable.column == name.strip()]
    if found := exact or [index for index, v in numbered if _same(name, v.column) or _same(name, v.label)]:
        return found
    columns = [variable.column for variable in dataset.features]
    raise InputError(
        f"{flag}: {name.strip()!r} is not a feature here (see --x). {suggest(name.strip(), columns)}"
    )
