"""Chosen columns become a `Dataset`: the task is settled, unusable rows are dropped, classes are numbered."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_CATEGORIES, MAX_CLASSES, MAX_FEATURES
from splitviz.data.columns.column import Column
from splitviz.data.columns.selection import best_columns, mentioned_columns, split_gain
from splitviz.data.dataset import Dataset
from splitviz.data.names import quoted, some_of
from splitviz.data.request import Needs, Request
from splitviz.data.table import too_many_features
from splitviz.engine import Task
from splitviz.engine.arrays import Floats, Mask, Targets

FEW_VALUES = 10  # whole numbers are classes if there are no more than this, each twice on average


def assemble(columns: Sequence[Column], target: Column, request: Request, *, named: bool) -> Dataset:
    """With `named`, the user chose these columns."""
    notes: list[str] = []
    task = _settle_task(target, request.task, notes)
    _check_columns(columns, request.needs, named)
    if request.preference.one_hot:
        columns = [replace(column, ordered=False) for column in columns]
    room, set_aside = request.needs.most, []
    if room is not None and len(columns) > room:
        asked = mentioned_columns(columns, request.preference.mentions, room)
        labelled = complete_rows([target])
        y, classes = _targets(target, task, labelled)
        gains = [split_gain(column, labelled, y, len(classes), request) for column in columns]
        chosen = best_columns(columns, asked, gains, room)
        set_aside = [column.feature for column in columns if column not in chosen]
        reason = "to suit the cuts" if asked else f"the best of {len(columns)} features"
        notes.append(f"took {some_of([column.name for column in chosen])}, {reason}")
        columns = chosen

    needs_every_feature = request.gaps == "drop" or (len(columns) == 1 and not request.needs.empty_rows)
    needed = [*columns, target] if needs_every_feature else [target]
    complete = complete_rows(needed)
    kept = complete if request.needs.empty_rows else _with_some_feature(columns, complete)
    columns = [column.among(kept) for column in columns]
    y, classes = _targets(target, task, kept)
    if logs := [column.name for column in (*columns, target) if column.variable.logged]:
        notes.append(f"took the natural log of {some_of(logs)}")
    return Dataset(
        x=_matrix(columns, kept),
        y=y,
        features=tuple(column.feature for column in columns),
        target=target.variable,
        classes=classes,
        dropped=int((~kept).sum()),
        gappy=with_gaps(needed),
        had_empty_rows=bool((kept != complete).any()),
        set_aside=tuple(set_aside),
        notes=(*notes, *(note for column in (*columns, target) for note in column.notes)),
    )


def _with_some_feature(columns: Sequence[Column], rows: Mask) -> Mask:
    kept: Mask = rows & ~np.all([np.isnan(column.values) for column in columns], axis=0)
    if not kept.any():
        raise InputError(
            "No usable rows: each lacks the target or every feature. Choose other columns with --x and --y."
        )
    return kept


def _matrix(columns: Sequence[Column], kept: Mask) -> Floats:
    x = np.empty((int(kept.sum()), len(columns)), order="F")  # a scan reads one column at a time
    for index, column in enumerate(columns):
        x[:, index] = column.values[kept]
    return x


def check_named_count(count: int, needs: Needs) -> None:
    if needs.most is not None and count > needs.most:
        raise InputError(
            f"This scene shows at most {_features(needs.most)}, but {count} were given. "
            f"Name {needs.most} with --x."
        )


def _features(count: int) -> str:
    return "1 feature" if count == 1 else f"{count} features"


def _check_columns(columns: Sequence[Column], needs: Needs, named: bool) -> None:
    if len(columns) > MAX_FEATURES:
        raise too_many_features(len(columns))
    for column in columns:
        complete_rows([column])
        if len(column.labels) > MAX_CATEGORIES:
            raise InputError(
                f"{quoted(column.name)} holds {len(column.labels):,} different texts; "
                f"the limit is {MAX_CATEGORIES}. Merge some, or name another --x."
            )
    if len(columns) < needs.least:
        names = some_of([column.name for column in columns])
        mend = "Repeat --x to name more." if named else "Choose other data, or another scene."
        raise InputError(f"This scene needs {_features(needs.least)}, but has only {names}. {mend}")


def with_gaps(columns: Sequence[Column]) -> tuple[str, ...]:
    return tuple(column.name for column in columns if np.isnan(column.values).any())


def complete_rows(columns: Sequence[Column]) -> Mask:
    """The rows with a value in every one of the columns, of which there must be some."""
    kept: Mask = ~np.any([np.isnan(column.values) for column in columns], axis=0)
    if not kept.any():
        names = some_of(with_gaps(columns))
        raise InputError(
            f"No usable rows: each has a missing value in {names}. Choose other columns with --x and --y."
        )
    return kept


def _settle_task(target: Column, asked: Task | None, notes: list[str]) -> Task:
    name = quoted(target.name)
    if target.variable.kind == "date":
        raise InputError(f"The target {name} holds dates. Name a column of numbers or classes with --y.")
    if asked == "regression" and target.labels:
        raise InputError(
            f"Regression needs numbers, but {name} holds text such as {quoted(target.labels[0])}. "
            "Use --task classification, or another --y."
        )
    if target.variable.logged:
        if asked == "classification":
            raise InputError(f"--log makes {name} a number, not classes. Leave out --log or --task.")
        return "regression"
    if asked or target.labels:
        return asked or "classification"
    values = target.present
    if (values == np.round(values)).all() and 1 < len(np.unique(values)) <= min(FEW_VALUES, len(values) / 2):
        notes.append(f"read the whole numbers in {target.variable.label} as classes (or --task regression)")
        return "classification"
    return "regression"


def _targets(target: Column, task: Task, kept: Mask) -> tuple[Targets, tuple[str, ...]]:
    values = target.values[kept]
    if task == "regression":
        return values, ()
    distinct, first, y = np.unique(values, return_index=True, return_inverse=True)
    if len(distinct) > MAX_CLASSES:
        mend = "Merge some, or name another --y." if target.labels else "Use --task regression."
        raise InputError(
            f"The target {quoted(target.name)} has {len(distinct):,} classes; "
            f"the limit is {MAX_CLASSES}. {mend}"
        )
    return y, target.spell(np.flatnonzero(kept)[first])
