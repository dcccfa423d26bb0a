"""A table matched to a fitted model: its features in the model's order, its classes the model's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from splitviz.base.errors import InputError, suggest
from splitviz.base.plain import one_line
from splitviz.data.columns.assemble import complete_rows, matrix, with_gaps
from splitviz.data.columns.choose import Named, named_columns
from splitviz.data.columns.column import Column
from splitviz.data.columns.judge import Expect, judge
from splitviz.data.columns.spellings import settle_spellings
from splitviz.data.dataset import Dataset, Variable
from splitviz.data.fitted import Model
from splitviz.data.models.replay import Input, check_model, replay, routes_gaps
from splitviz.data.models.target import model_targets, target_expectation
from splitviz.data.names import find, matches, quoted, some_of
from splitviz.data.request import Needs, Request
from splitviz.data.table import Table
from splitviz.engine.arrays import Floats

_ONE_HOT_GAP = "nan"  # as in `island_nan`
FLOAT32_MAX = float(np.finfo(np.float32).max)


@dataclass(frozen=True)
class Source:
    names: Sequence[str]
    read: Callable[[int, Expect], Column]
    named: bool = True  # false for an array, whose columns count by position
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Fitted:
    """One of the model's own features: a column of numbers, or 1 where a text column has some value."""

    column: Column
    value: str | None = None
    is_one_hot: bool = False  # it is 0 for a gap


def source_of(table: Table, request: Request) -> Source:
    """Which columns are read, and as what, is for the model to say."""
    # scikit-learn sorts labels whatever their ranks, and a forest's tree knows them only by that order.
    table = replace(table, declared=dict.fromkeys(table.declared, ()))

    def read(index: int, expect: Expect) -> Column:
        spellings = request.spellings
        if expect == "numbers":
            spellings = "merge"  # the only texts that serve as numbers are true and false, however spelt
        elif expect == "labels" and spellings is None:
            spellings = "keep"  # the model knows which labels there are
        return settle_spellings(judge(table, index, expect), table, index, spellings)

    return Source(table.names, read, table.has_names, table.notes)


def from_model(source: Source, request: Request) -> Dataset:
    model: Any = request.model
    check_model(model)
    _check_options(model, request)
    source = replace(source, read=cache(source.read))
    named = named_columns(source.names, replace(request, needs=Needs()))
    notes = list(source.notes)
    fitted, y = _match_columns(model, source, named, notes)
    columns, inputs = _by_column(fitted)
    _check_fits_scene(len(columns), request.needs)
    target = source.read(y, target_expectation(model))
    needed = [target]
    if request.gaps == "drop":
        needed = [*columns, target]
    elif not routes_gaps(model):  # one-hot encoding turns a gap into zeros, which any model can route
        needed = [*(each.column for each in fitted if not each.is_one_hot), target]
    kept = complete_rows(needed)
    values = matrix(columns, kept)
    if (beyond := (np.abs(values) > FLOAT32_MAX).any(axis=0)).any():
        name = quoted(columns[beyond.argmax()].name)
        raise InputError(f"{name} holds a number too large for the model's float32. Leave that row out.")
    targets, classes = model_targets(model, target, kept, notes)
    replayed = replay(model, inputs, values, targets, len(classes))
    if not classes:
        _check_same_target(replayed, targets, target, notes)
    return Dataset(
        x=values,
        y=targets,
        features=tuple(column.feature for column in columns),
        target=target.variable,
        classes=classes,
        dropped=int((~kept).sum()),
        gappy=with_gaps(needed),
        notes=(*notes, *dict.fromkeys(note for column in (*columns, target) for note in column.notes)),
        model=replayed,
    )


def _check_options(model: Any, request: Request) -> None:
    task = "classification" if hasattr(model, "classes_") else "regression"
    if request.task not in (None, task):
        raise InputError(f"The model was fitted for {task}, not {request.task}. Leave task out.")
    if request.as_text:
        raise InputError("A model reads each column as it was fitted. Leave as_text out.")
    if request.log:
        raise InputError(
            "A model reads each column as it was fitted. Leave log out, and pass the logs as the data."
        )


def _check_fits_scene(count: int, needs: Needs) -> None:
    if not needs.least <= count <= (needs.most or count):
        bound = f"at least {needs.least}" if count < needs.least else f"at most {needs.most}"
        raise InputError(
            f"This scene shows {bound} of a model's features, but this model has {count}. "
            "Fit it on as many, or choose another scene."
        )


def _match_columns(model: Any, source: Source, named: Named, notes: list[str]) -> tuple[list[_Fitted], int]:
    x, y = named.x, named.y
    fitted_names = [str(name).strip() for name in getattr(model, "feature_names_in_", ())]
    if fitted_names and source.named:
        features = [_feature_named(name, source, fitted_names) for name in fitted_names]
        used = {find(feature.column.name, source.names) for feature in features}
        if x and set(x) != used:
            raise InputError(
                f"The model was fitted on {some_of(fitted_names)}, but x names others. Leave x out."
            )
        if y in used:
            raise InputError(
                f"{quoted(source.names[y])} is one of the model's features. Name its target as y."
            )
        if needed := [source.names[index] for index in named.dropped if index in used]:
            raise InputError(f"The model was fitted on {some_of(needed)}, so drop cannot leave that out.")
        return features, _target_place(source, {*used, *named.dropped}, y, notes)
    y = _target_place(source, {*x, *named.dropped}, y, notes)
    places = x or [index for index in named.free if index != y]
    if len(places) != model.tree_.n_features:
        raise InputError(
            f"The model was fitted on {model.tree_.n_features} features, but the data offers {len(places)}: "
            f"{some_of([source.names[index] for index in places])}. "
            "Name the fitted columns, in order, with x."
        )
    if source.named and not x:
        notes.append("the model keeps no feature names, so took the columns in order")
    features = [_numeric(source.read(index, "numbers")) for index in places]
    if fitted_names:
        features = [
            replace(old, column=replace(old.column, variable=Variable(name, one_line(name))))
            for old, name in zip(features, fitted_names, strict=True)
        ]
    return features, y


def _by_column(fitted: Sequence[_Fitted]) -> tuple[list[Column], list[Input]]:
    """The table's columns, and what each of the model's features says of them."""
    originals = list(dict.fromkeys(each.column for each in fitted))
    columns, inputs = list(originals), []
    for each in fitted:
        feature = originals.index(each.column)
        column = columns[feature]
        if each.value is None:
            inputs.append(Input(feature))
        elif each.value == _ONE_HOT_GAP and each.value not in column.labels:
            inputs.append(Input(feature, marks_gaps=True))
        else:
            labels = tuple(dict.fromkeys([*column.labels, each.value]))  # these rows may lack the value
            columns[feature] = replace(column, labels=labels, ordered=False)
            inputs.append(Input(feature, labels.index(each.value), each.is_one_hot))
    return columns, inputs


def _target_place(source: Source, used: set[int], y: int | None, notes: list[str]) -> int:
    if y is not None:
        return y
    free = [index for index in range(len(source.names)) if index not in used]
    if not free:
        raise InputError("The data holds the model's features but no target. Pass it as y.")
    notes.append(f"took the last free column, {one_line(source.names[free[-1]])}, as the target")
    return free[-1]


def _feature_named(name: str, source: Source, fitted_names: Sequence[str]) -> _Fitted:
    """The column of that name, or one value of a text column, as in one-hot `island_Biscoe`."""
    if matches(name, source.names):
        return _numeric(source.read(find(name, source.names), "numbers"))
    if stem := max((known for known in source.names if name.startswith(f"{known}_")), key=len, default=""):
        column, value = source.read(find(stem, source.names), "labels"), name.removeprefix(f"{stem}_")
        if any(f"{stem}_{label}" in fitted_names for label in column.labels):
            return _Fitted(column, value, is_one_hot=True)
    raise InputError(f"The model was fitted on {name!r}, which the data lacks. {suggest(name, source.names)}")


def _numeric(column: Column) -> _Fitted:
    truths = [label.casefold() for label in column.labels]
    if truths and set(truths) <= {"false", "true"}:
        return _Fitted(column, column.labels[truths.index("true")] if "true" in truths else "True")
    if truths or column.variable.kind == "date":
        held = "text" if truths else "dates"
        raise InputError(
            f"The model was fitted on numbers, but {quoted(column.name)} holds {held}. "
            "Pass the columns encoded as they were for the fit."
        )
    return _Fitted(column)


def _check_same_target(model: Model, y: Floats, target: Column, notes: list[str]) -> None:
    """On the very rows it was fitted to, the model's overall prediction must be this target's."""
    if model.counts_differ or model.weighted:
        return
    fitted = model.tree.root.group.prediction
    centre = np.median(y) if model.criterion == "absolute_error" else y.mean()
    if np.isclose(fitted, centre, rtol=1e-6, atol=1e-6 * np.ptp(y)):
        return
    if model.tree.depth and not y.min() <= fitted <= y.max():
        raise InputError(
            f"The model predicts about {fitted:.3g}, but {quoted(target.name)} is about {centre:.3g}. "
            "Pass as y what it was fitted to; for a boosted tree, the residuals."
        )
    notes.append(f"the model was fitted to other values than these of {target.variable.label}")
