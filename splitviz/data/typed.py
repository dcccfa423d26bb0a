"""Cuts and points as a lecturer types them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import isnan, nan
from typing import Any

import numpy as np

from splitviz.base.errors import InputError, suggest
from splitviz.data.dataset import Dataset, Variable
from splitviz.data.names import some_of, value_matches
from splitviz.data.numerals import plain_number
from splitviz.data.values import parse_value
from splitviz.engine.questions import Subset, Threshold, YesOrNo, is_known

MOST_CUTS = 5
_MISSING = "missing"
_GAP_WORDS = {_MISSING, "", "?", "na", "nan", "nat", "<na>"}  # the last three are how Python writes one


def parse_cuts(dataset: Dataset, texts: Sequence[str]) -> list[YesOrNo]:
    if len(texts) > MOST_CUTS:
        raise InputError(f"{MOST_CUTS} cuts fit in the picture, not {len(texts)}. Give fewer --cut.")
    return [_parse_cut(dataset, text) for text in texts]


def mentions(texts: Sequence[str], labels: Mapping[str, str]) -> tuple[str, ...]:
    """The columns that cuts ask about, before there is a dataset. `labels` are other names for columns."""
    names = (_cut_parts(text)[0] for text in texts)
    return tuple(
        next((column for column, label in labels.items() if _is_label(name, label.strip())), name)
        for name in names
    )


def _is_label(typed: str, label: str) -> bool:
    return _same(typed, label) or _same(typed, f"log({label})")


def _cut_parts(text: str) -> tuple[str, str, bool]:
    """The name, the value, and whether that is a threshold. A text value may be one such as `<=50K`."""
    if found := re.fullmatch(r"(.*[^=,\s])\s*(?:<=|≤)(.*)", text, re.DOTALL):
        return found[1].strip(), found[2].strip(), True
    name, equals, value = text.partition("=")
    if not equals or name.endswith((">", "!", "<")):
        column = re.split("[<>!≥]", name)[0].strip() or "x"
        raise InputError(
            f'--cut {text!r} is not a cut. Write "{column}<=THRESHOLD" or "{column}=TEXT", in quotes.'
        )
    return name.strip(), value.strip(), False


def _parse_cut(dataset: Dataset, text: str) -> YesOrNo:
    """`x<=0.2`, `x<=0.2 or missing`, `x=missing`, or `odor=a,l,n` for a text column."""
    name, value, is_threshold = _cut_parts(text)
    feature = _feature_named(dataset, name, "--cut")
    variable = dataset.features[feature]
    question: YesOrNo
    if is_threshold and variable.is_unordered:
        example = f"{variable.name}={variable.categories[0]}"
        raise InputError(f'--cut {text!r}: that column holds text, so write "{example}".')
    if is_threshold:
        value, gaps_left = re.subn(rf"\s+or\s+{_MISSING}$", "", value, flags=re.IGNORECASE)
        threshold = (
            _code(variable, value, f"--cut {text!r}") + 0.5
            if variable.ordered
            else _number(variable, name, value)
        )
        question = Threshold(feature, threshold, gaps_left=bool(gaps_left))
    elif variable.kind == "category":
        question = _subset(feature, variable, value, text)
    elif _is_gap(variable, value):
        question = is_known(feature)
    else:
        raise InputError(f'--cut {text!r}: that column holds no text, so write "{variable.name}<=THRESHOLD".')
    if len(np.unique(question.answers(dataset.x[:, feature]))) == 1:
        raise InputError(f"--cut {text!r} puts every row on one side. Choose a cut inside the data.")
    return question if dataset.gaps[feature] else replace(question, gaps_left=False)


def _subset(feature: int, variable: Variable, listing: str, text: str) -> YesOrNo:
    """Commas part the values, but for those within a value's own name."""
    pieces, values = listing.split(","), []
    while pieces:
        runs = (",".join(pieces[:count]).strip() for count in range(len(pieces), 0, -1))
        value = next((run for run in runs if _places(variable, run)), pieces[0].strip())
        values.append(value)
        del pieces[: value.count(",") + 1]
    gaps = [value for value in values if value and _is_gap(variable, value)]
    codes = {_code(variable, value, f"--cut {text!r}") for value in values if value not in gaps}
    return Subset(feature, tuple(sorted(codes)), gaps_left=bool(gaps)) if codes else is_known(feature)


def _number(variable: Variable, name: str, text: str) -> float:
    """If logged, `price` takes a value as the table has it, and `log(price)` as the picture does."""
    value = parse_value(variable, text)
    if not variable.logged or not (_same(name, variable.name) or _same(name, variable.inner_label)):
        return value
    if value <= 0:
        raise InputError(
            f"{variable.name} is logged, so it needs a number above 0, not {text!r}. "
            f"To give the log itself, call it log({variable.name})."
        )
    return float(np.log(value))


def _places(variable: Variable, value: str) -> list[int]:
    """By the table's own value, or the name that it was given. An exact spelling counts first."""
    both = [*variable.written_categories, *variable.categories]
    return [place % len(variable.categories) for place in value_matches(value, both)]


def _code(variable: Variable, value: str, where: str) -> int:
    if not (places := _places(variable, value)):
        mend = suggest(value, [*variable.written_categories, *variable.categories])
        raise InputError(f"{where}: {variable.name} is never {value!r}. {mend}")
    return places[0]


def _is_gap(variable: Variable, value: str) -> bool:
    return value.casefold() in _GAP_WORDS and not _places(variable, value)


def parse_point(dataset: Dataset, given: object) -> dict[int, float]:
    """`x1=1,x2=2`, or the same as a dict or a frame's row: the value of each feature that it settles.

    It names the table's own columns, even where a model's features are a pipeline's outputs. A gap is NaN.
    """
    own = len(dataset.features) - dataset.n_outputs
    columns = (*dataset.features[:own], *dataset.transformed)
    point = _values_given(replace(dataset, features=columns), given)
    if not dataset.model_row:
        return point
    if dataset.n_outputs and (lacking := [each.name for at, each in enumerate(columns) if at not in point]):
        raise InputError(
            f"--point needs a value for {some_of(lacking)} too, since the pipeline works on them all."
        )
    row = dataset.model_row({columns[at].name: value for at, value in point.items()})
    if dataset.n_outputs:
        return dict(enumerate(row.tolist()))
    return {at: value for at, value in point.items() if at < own}


def _values_given(dataset: Dataset, given: object) -> dict[int, float]:
    point: dict[int, float] = {}
    for name, value in _point_pairs(dataset, given):
        feature = _feature_named(dataset, name, "--point")
        if feature in point:
            raise InputError(f"--point gives {name.strip()} twice. Give it once.")
        variable = dataset.features[feature]
        if _is_gap(variable, value):
            if not variable.takes_gaps:
                raise InputError(
                    f"--point: the model cannot predict with a gap in {variable.name}. Give a value."
                )
            point[feature] = nan
        elif variable.kind == "category":
            point[feature] = _code(variable, value, "--point")
        else:
            point[feature] = _number(variable, name, value)
    return point


def _point_pairs(dataset: Dataset, given: object) -> list[tuple[str, str]]:
    example = f'"{dataset.features[0].name}=1"'
    if hasattr(given, "iloc"):
        given = _row_of_a_frame(dataset, given)
    if isinstance(given, Mapping):
        return [(str(name), _written(value)) for name, value in given.items()]
    if not isinstance(given, str):
        raise InputError(f"point takes a dict, or text such as {example}, not a {type(given).__name__}.")
    parts = [part.rpartition("=") for part in re.split(r",(?=[^,]*=)", given)]
    if not all(equals for _, equals, _ in parts):
        raise InputError(f"--point {given!r} needs a value for each name, as in {example}.")
    return [(name, value.strip()) for name, _, value in parts]


def _row_of_a_frame(dataset: Dataset, given: Any) -> dict[object, object]:
    """It has the target too, and columns that are not used."""
    if given.ndim == 2 and len(given) != 1:
        raise InputError(f"point takes one row, not {len(given):,}. Pass frame.iloc[0].")
    cells = given.to_dict("records")[0] if given.ndim == 2 else given.to_dict()
    names = {feature.name for feature in dataset.features}
    return {name: value for name, value in cells.items() if str(name).strip() in names}


def _written(value: object) -> str:
    if value is None or (isinstance(value, float) and isnan(value)):
        return ""
    return plain_number(float(value)) if isinstance(value, float) else str(value).strip()


def _same(typed: str, name: str) -> bool:
    return typed.strip().casefold() == name.casefold()


def _goes_by(variable: Variable, typed: str) -> bool:
    names = [variable.name, variable.label]
    if variable.logged:
        names += [variable.inner_label, f"log({variable.name})"]
    return any(_same(typed, name) for name in names)


def _feature_named(dataset: Dataset, name: str, flag: str) -> int:
    numbered = list(enumerate(dataset.features))
    exact = [index for index, variable in numbered if variable.name == name.strip()]
    if found := exact or [index for index, v in numbered if _goes_by(v, name)]:
        return found[0]
    if any(_same(name, unused.name) for unused in (*dataset.set_aside, *dataset.unfit)):
        raise InputError(f"{flag}: {name.strip()!r} is not a feature here. Name the features with --x.")
    mend = suggest(name.strip(), [variable.name for variable in (*dataset.features, *dataset.set_aside)])
    raise InputError(f"{flag}: {name.strip()!r} is not a feature here (see --x). {mend}")
