"""The target and the features of a user's table: those that they named, or else those that make sense."""

from collections.abc import Sequence
from dataclasses import dataclass

from splitviz.base.errors import InputError
from splitviz.base.limits import MAX_FEATURES
from splitviz.base.plain import one_line
from splitviz.data.columns.assemble import check_named_count
from splitviz.data.columns.column import Column
from splitviz.data.columns.judge import Expect, judge, variable_named
from splitviz.data.columns.logs import logged
from splitviz.data.columns.spellings import settle_spellings
from splitviz.data.columns.unfit import unfit_anyway, unfit_features, unfit_target
from splitviz.data.dataset import Variable
from splitviz.data.names import find, is_name, matches, quoted, some_of, x_names
from splitviz.data.request import Request
from splitviz.data.table import Table, too_many_features
from splitviz.engine import Task

_TARGET_OF: dict[Task | None, Expect] = {None: "target", "classification": "classes", "regression": "numbers"}


@dataclass(frozen=True)
class Named:
    """The places of the columns that the options name."""

    x: list[int]
    y: int | None
    dropped: list[int]
    as_text: set[int]
    logged: set[int]
    free: list[int]  # those in none of x, y and drop


@dataclass(frozen=True)
class Chosen:
    features: list[Column]
    target: Column
    unfit: tuple[Variable, ...]
    notes: tuple[str, ...]


def named_columns(names: Sequence[str], request: Request) -> Named:
    wanted = x_names(request.x)
    if wanted is None or not (request.y is None or is_name(request.y)):
        raise InputError("With this data, x and y must be column names. To pass arrays, leave data out.")
    x = [find(name, names) for name in wanted]
    y = None if request.y is None else find(str(request.y), names)
    dropped = sorted(
        {index for name in request.drop for index in matches(name, names) or [find(name, names)]}
    )
    free = [index for index in range(len(names)) if index not in {*x, y, *dropped}]
    if twice := [index for index in x if x.count(index) > 1]:
        raise InputError(f"--x names {names[twice[0]]!r} twice. Name each feature once.")
    if y is not None and y in x:
        raise InputError(f"{names[y]!r} is both a feature and the target. Name another --x or --y.")
    if both := [index for index in dropped if index in x or index == y]:
        raise InputError(f"--drop leaves out {names[both[0]]!r}, which --x or --y names. Name it only once.")
    if dropped and len(names) - len(dropped) < 2:
        raise InputError("--drop must leave a feature and a target. Drop fewer columns.")
    if y is None and not free:
        raise InputError("--x names every column, which leaves none to predict. Leave the target out.")
    check_named_count(len(x), request.needs)
    as_text, logs = ({find(name, names) for name in option} for option in (request.as_text, request.log))
    if clash := as_text & logs:
        raise InputError(
            f"--log needs numbers, but --as-text names {names[min(clash)]!r}. Name it only once."
        )
    return Named(x, y, dropped, as_text, logs, free)


def choose_columns(table: Table, request: Request) -> Chosen:
    if len(table.names) < 2:
        raise InputError(
            f"The table has only one column, {quoted(table.names[0])}, but needs a feature and a target. "
            "In a text file, part the columns with commas, semicolons, tabs or spaces."
        )
    named, notes = named_columns(table.names, request), list(table.notes)
    left_out = dict.fromkeys(named.dropped, "--drop")
    y, free = named.y, list(named.free)
    if y is None:
        while len(free) > 1 and (reason := unfit_target(table, free[-1])):
            left_out[free.pop()] = reason
        y = free.pop()
        last = "the last column" if y == len(table.names) - 1 else "the last free column"
        notes.append(f"took {last}, {one_line(table.names[y])}, as the target (or --y)")
    target = judge(table, y, "text" if y in named.as_text else _TARGET_OF[request.task])
    features, unfit = _features(table, named.x or free, named, request)
    left_out |= unfit
    reasons = left_out_notes(left_out, table.names)
    if not features:
        raise InputError(f"No column can serve as a feature: {'; '.join(reasons)}. Name one with --x.")
    used = {y: target, **features}
    for index, column in used.items():
        find(column.name, table.names)  # refuses a name that two columns share
        used[index] = settle_spellings(column, table, index, request.spellings)
        if index in named.logged:
            used[index] = logged(used[index], target, table, index)
    unused = [variable_named(table.names[index]) for index in sorted(left_out) if left_out[index] != "empty"]
    return Chosen([used[index] for index in features], used[y], tuple(unused), (*notes, *reasons))


def left_out_notes(left_out: dict[int, str], names: Sequence[str]) -> list[str]:
    by_reason: dict[str, list[str]] = {}
    for index, reason in left_out.items():
        by_reason.setdefault(reason, []).append(names[index])
    return [f"left out {some_of(columns)} ({reason})" for reason, columns in by_reason.items()]


def _features(
    table: Table, offered: list[int], named: Named, request: Request
) -> tuple[dict[int, Column], dict[int, str]]:
    """The columns that serve, and why each of the others does not."""
    if len(offered) > MAX_FEATURES + 1:  # one may yet prove to be a row id
        raise too_many_features(len(offered))
    columns, unfit = {}, {}
    for index in offered:
        try:
            columns[index] = judge(table, index, "text" if index in named.as_text else "feature")
        except InputError:
            if named.x or not (reason := unfit_anyway(table, index)):
                raise
            unfit[index] = reason
    if not named.x:
        unfit |= unfit_features(columns, table, request)
    return {index: column for index, column in columns.items() if index not in unfit}, unfit
