"""Show classes, and the values of features, under the lecturer's own names. No order and no split changes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from splitviz.base.errors import InputError, suggest
from splitviz.data.dataset import Dataset, Variable
from splitviz.data.names import folded, matches, quoted, some_of, value_matches
from splitviz.data.numerals import plain_number
from splitviz.engine.arrays import Floats


def with_class_names(dataset: Dataset, names: Mapping[str, str]) -> Dataset:
    if not names:
        return dataset
    if not dataset.classes:
        raise InputError(
            f"--class-name needs classes, but {dataset.target.name} is read as numbers. "
            "Leave it out, or name another --y."
        )
    shown = _renamed(dataset.target.name, dataset.classes, names, "--class-name")
    return replace(dataset, classes=shown, own_classes=dataset.classes)


def with_value_names(dataset: Dataset, names: Mapping[str, str]) -> Dataset:
    """A key is `VALUE`, for every text column that has it, or `COLUMN:VALUE`, which outranks that."""
    general: dict[Variable, dict[str, str]] = {}
    particular: dict[Variable, dict[str, str]] = {}
    for key, text in names.items():
        if not (meant := values_meant(dataset, key)):
            raise _unknown(dataset, key)
        for variable, value in meant:
            (general if value == key else particular).setdefault(variable, {})[value] = text
    for feature, variable in enumerate(dataset.features):
        if own := general.get(variable, {}) | particular.get(variable, {}):
            dataset = _with_feature_named(dataset, feature, own)
    for variable in dataset.set_aside:  # not shown, but a slip is still a slip
        if variable.categories and variable in particular:
            _renamed(variable.name, variable.categories, particular[variable], "--value-name")
    return dataset


def values_meant(dataset: Dataset, key: str) -> list[tuple[Variable, str]]:
    """Each column that a key is about, with the value that it names. The clip need not have room for it."""
    texts = [each for each in (*dataset.features, *dataset.set_aside) if each.categories]
    if exact := [(each, key) for each in texts if key in each.categories]:
        return exact
    columns = [*dataset.features, *dataset.set_aside, *dataset.unfit]
    for colon in (place for place, letter in enumerate(key) if letter == ":"):
        if found := matches(key[:colon].strip(), [each.name for each in columns]):
            return [(columns[found[0]], key[colon + 1 :].strip())]
    return [(each, key) for each in texts if value_matches(key, each.categories)]


def _with_feature_named(dataset: Dataset, feature: int, names: Mapping[str, str]) -> Dataset:
    if dataset.features[feature].kind != "category":
        dataset = _with_two_numbers_as_text(dataset, feature)
    variable = dataset.features[feature]
    shown = _renamed(variable.name, variable.categories, names, "--value-name")
    if dataset.gaps[feature] and "missing" in set(shown) - set(variable.categories):
        raise InputError(
            f"--value-name: “missing” is what the gaps in {variable.name} are called. Use another name."
        )
    return _with_variable(
        dataset, feature, replace(variable, categories=shown, own_categories=variable.categories)
    )


def _with_two_numbers_as_text(dataset: Dataset, feature: int) -> Dataset:
    """Two values can be parted in only one way. More, read as text, could give another tree."""
    variable, column = dataset.features[feature], dataset.x[:, feature]
    values = _distinct(column)
    if dataset.model or dataset.ensemble:
        raise InputError(
            f"--value-name: the model asks about {variable.name} as a number. "
            "Say what its values mean with --label."
        )
    if variable.logged:
        raise InputError(
            f"--value-name: {variable.name} is logged, so it stays a number. Leave one option out."
        )
    if len(values) > 2 or variable.kind == "date":
        raise InputError(
            f"--value-name: {variable.name} is read as {variable.kind}s. "
            f"To name its values, add --as-text {quoted(variable.name)}; that can change the tree."
        )
    x = dataset.x.copy(order="F")
    x[:, feature] = np.where(np.isnan(column), np.nan, np.searchsorted(values, column))
    text = replace(variable, kind="category", unit="", categories=tuple(map(plain_number, values.tolist())))
    notes = (*dataset.notes, f"read {variable.name} as text, to name its values")
    return _with_variable(replace(dataset, x=x, notes=notes), feature, text)


def _with_variable(dataset: Dataset, feature: int, variable: Variable) -> Dataset:
    features = dataset.features
    return replace(dataset, features=(*features[:feature], variable, *features[feature + 1 :]))


def _distinct(column: Floats) -> Floats:
    return np.unique(column[~np.isnan(column)])


def _renamed(column: str, values: Sequence[str], names: Mapping[str, str], flag: str) -> tuple[str, ...]:
    shown = list(values)
    for value, text in names.items():
        if len(places := value_matches(value, values)) != 1:
            raise InputError(
                f"{flag}: {column} is never {quoted(value)} in the rows used. {suggest(value, values)}"
            )
        if not text.strip():
            raise InputError(f"{flag} gives {quoted(value)} an empty name. Write one after the = sign.")
        if any(value_matches(other.strip(), values) for other in re.findall("[,;]([^,;=]+)=", text)):
            raise InputError(f"{flag} takes one name at a time, not {quoted(text)}. Repeat {flag} for each.")
        shown[places[0]] = " ".join(text.split())
    for name in shown:
        if len(alike := [quoted(own) for own, each in zip(values, shown, strict=True) if each == name]) > 1:
            raise InputError(
                f"{flag}: in {column}, {' and '.join(alike[:2])} would both be shown as {quoted(name)}. "
                "Give each its own name."
            )
    return tuple(shown)


def _unknown(dataset: Dataset, key: str) -> InputError:
    column, colon, value = (part.strip() for part in key.rpartition(":"))
    is_of_target = not colon or folded(column) == folded(dataset.target.name)
    coded = [
        variable.name
        for variable, cells in zip(dataset.features, dataset.x.T, strict=True)
        if variable.kind == "number"
        and len(numbers := _distinct(cells)) <= 2
        and value_matches(key, [plain_number(number) for number in numbers.tolist()])
    ]
    mends = []
    if coded:
        mends.append(f'For a number in {some_of(coded)}, name the column, as in "{coded[0]}:{key}".')
    if is_of_target and value_matches(value, dataset.classes):
        mends.append(f"For a class of {dataset.target.name}, use --class-name.")
    if colon and not mends:
        names = [each.name for each in (*dataset.features, *dataset.set_aside)]
        return InputError(
            f"--value-name: this clip has no feature {quoted(column)}. {suggest(column, names)}"
        )
    known = [each for variable in dataset.features for each in variable.categories]
    usual = suggest(key, known) if known else 'For a number, name the column, as in "COLUMN:VALUE".'
    return InputError(
        f"--value-name: no text feature has the value {quoted(key)}. {' '.join(mends) or usual}"
    )
