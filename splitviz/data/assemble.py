"""Chosen columns become a `Dataset`: the task is settled, gaps are dropped, classes are numbered."""

from collections.abc import Sequence

import numpy as np

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_CLASSES, MAX_FEATURES
from splitviz.data.column import Column, Feature
from splitviz.data.dataset import Dataset
from splitviz.data.names import quoted, some_of
from splitviz.data.request import Mention, Needs, Request
from splitviz.data.selection import best_features, mentioned_features, offered_features, split_gain
from splitviz.engine import Task
from splitviz.engine.arrays import Floats, Mask, Targets

FEW_VALUES = 10  # whole numbers are classes if there are no more than this, each twice on average


def assemble(columns: Sequence[Column], target: Column, request: Request, *, named: bool) -> Dataset:
    """With `named`, the user chose these columns, and each must appear."""
    notes: list[str] = []
    task = _settle_task(target, request.task, notes)
    needs, mentions = request.needs, request.preference.mentions
    labelled = complete_rows([target])
    offered, set_aside = _offered(columns, labelled, mentions), []
    if needs.most is not None and len(offered) > needs.most:
        asked = mentioned_features(offered, mentions, needs.most)
        y, classes = _targets(target, task, labelled)
        gains = [split_gain(each.values()[labelled], y, len(classes), request.preference) for each in offered]
        features = best_features(offered, asked, gains, needs.most, every_column=named or bool(asked))
        set_aside = [feature.variable for feature in offered if feature not in features]
        names = some_of([feature.variable.name for feature in features])
        reason = "to suit the cuts" if asked else f"the best of {len(offered)} features"
        notes.append(f"took {names}, {reason}")
        columns = list(dict.fromkeys(feature.column for feature in features))
        kept = complete_rows([*columns, target])
    else:
        kept = complete_rows([*columns, target])
        features = _offered(columns, kept, mentions)
    _check_enough(features, needs, named)
    y, classes = _targets(target, task, kept)
    return Dataset(
        x=matrix(features, kept),
        y=y,
        features=tuple(feature.variable for feature in features),
        target=target.variable,
        classes=classes,
        dropped=int((~kept).sum()),
        gappy=with_gaps([*columns, target]),
        set_aside=tuple(set_aside),
        notes=(*notes, *(note for column in (*columns, target) for note in column.notes)),
    )


def matrix(features: Sequence[Feature], kept: Mask) -> Floats:
    x = np.empty((int(kept.sum()), len(features)), order="F")  # a scan reads one column at a time
    for index, feature in enumerate(features):
        x[:, index] = feature.values()[kept]
    return x


def check_named_count(count: int, needs: Needs) -> None:
    if needs.most is not None and count > needs.most:
        raise InputError(
            f"This scene shows at most {_features(needs.most)}, but {count} were given. "
            f"Name {needs.most} with --x."
        )


def _features(count: int) -> str:
    return "1 feature" if count == 1 else f"{count} features"


def _offered(columns: Sequence[Column], rows: Mask, mentions: Sequence[Mention]) -> list[Feature]:
    for column in columns:
        complete_rows([column])
        if len(column.labels) > MAX_FEATURES:
            raise InputError(
                f"{quoted(column.name)} holds {len(column.labels):,} different texts, each a feature; "
                f"the limit is {MAX_FEATURES}. Merge some, or name another --x."
            )
    features = offered_features(columns, rows, mentions)
    check_feature_count(len(features))
    return features


def check_feature_count(count: int) -> None:
    if count > MAX_FEATURES:
        raise InputError(f"There are {count:,} features; the limit is {MAX_FEATURES}. Name fewer with --x.")


def _check_enough(features: Sequence[Feature], needs: Needs, named: bool) -> None:
    if len(features) < needs.least:
        names = some_of([feature.variable.name for feature in features])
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
