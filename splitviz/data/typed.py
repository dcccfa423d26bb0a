"""Cuts and points as a lecturer types them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from splitviz.base.errors import InputError, suggest
from splitviz.data.dataset import Dataset
from splitviz.data.names import matches
from splitviz.data.request import Mention
from splitviz.data.values import parse_value
from splitviz.engine.arrays import Floats

MOST_CUTS = 5


@dataclass(frozen=True)
class Cut:
    feature: int
    threshold: float


def parse_cuts(dataset: Dataset, texts: Sequence[str]) -> list[Cut]:
    if len(texts) > MOST_CUTS:
        raise InputError(f"{MOST_CUTS} cuts fit in the picture, not {len(texts)}. Give fewer --cut.")
    return [_parse_cut(dataset, text) for text in texts]


def mentions(texts: Sequence[str], labels: Mapping[str, str]) -> tuple[Mention, ...]:
    """What cuts ask about, before there is a dataset. `labels` are other names for columns."""
    found = []
    for text in texts:
        name, value, is_threshold = _cut_parts(text)
        column = next((column for column, label in labels.items() if _same(name, label.strip())), name)
        found.append(Mention(column, None if is_threshold else value))
    return tuple(found)


def _cut_parts(text: str) -> tuple[str, str, bool]:
    """The name, the value, and whether that is a threshold. A text value may be one such as `<=50K`."""
    if found := re.fullmatch(r"(.*[^=\s])\s*(?:<=|≤)(.*)", text, re.DOTALL):
        return found[1].strip(), found[2].strip(), True
    name, equals, value = text.partition("=")
    if not equals or name.endswith((">", "!", "<")):
        column = re.split("[<>!≥]", name)[0].strip() or "x"
        raise InputError(
            f'--cut {text!r} is not a cut. Write "{column}<=THRESHOLD" or "{column}=TEXT", in quotes.'
        )
    return name.strip(), value.strip(), False


def _parse_cut(dataset: Dataset, text: str) -> Cut:
    """`x<=0.2`, or `island=Biscoe` for a text column."""
    name, value, is_threshold = _cut_parts(text)
    features = _features_named(dataset, name, "--cut")
    first = dataset.features[features[0]]
    if is_threshold == (first.kind == "category"):
        held, example = ("text", first.name) if is_threshold else ("no text", f"{first.name}<=THRESHOLD")
        raise InputError(f'--cut {text!r}: that column holds {held}, so write "{example}".')
    if is_threshold:
        cut = Cut(features[0], parse_value(first, value))
    elif places := matches(value, [dataset.features[feature].category for feature in features]):
        cut = Cut(features[places[0]], 0.5)
    else:
        known = [
            each.category for each in (*dataset.features, *dataset.set_aside) if each.column == first.column
        ]
        raise InputError(f"--cut {text!r} is not a cut on this data. {suggest(value, known)}")
    values = dataset.x[:, cut.feature]
    if not values.min() <= cut.threshold < values.max():
        raise InputError(f"--cut {text!r} puts every row on one side. Choose a cut inside the data.")
    return cut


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
        point[features] = 0
        for place in matches(value.strip(), [variable.category for variable in variables])[:1]:
            point[features[place]] = 1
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
    columns = [variable.column for variable in (*dataset.features, *dataset.set_aside)]
    raise InputError(
        f"{flag}: {name.strip()!r} is not a feature here (see --x). {suggest(name.strip(), columns)}"
    )
