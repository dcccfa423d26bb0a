"""A built-in set, with the columns that suit the scene unless the user names others."""

from collections.abc import Sequence
from dataclasses import replace

from splitviz.data.assemble import assemble
from splitviz.data.builtin import Builtin
from splitviz.data.columns.choose import named_columns
from splitviz.data.dataset import Dataset
from splitviz.data.request import Needs, Request
from splitviz.data.selection import mentioned_column


def from_builtin(builtin: Builtin, request: Request) -> Dataset:
    columns = builtin.columns(request.samples, request.seed, request.noise)
    names = [column.name for column in columns]
    named = named_columns(names, request)
    x, y = named.x, named.y
    if y is None:
        y = _usual_target(builtin, names, x, request)
    needs = request.needs
    count = _usual_count(needs)
    chosen = x or _usual_features(builtin, names, y)
    if not x and builtin.features:
        mentioned = [mentioned_column(columns, mention) for mention in request.preference.mentions]
        asked = [place for place, column in enumerate(columns) if column in mentioned and place != y]
        others = [place for place in chosen if place not in asked]
        spare = others if count is None else others[: max(count - len(asked), 0)]
        chosen = [place for place in dict.fromkeys([*chosen, *asked]) if place in asked or place in spare]
    elif not x:
        needs = replace(needs, most=count)
    task = request.task
    if task is None and names[y] in (builtin.classes, builtin.numbers):
        task = "classification" if names[y] == builtin.classes else "regression"
    request = replace(request, task=task, needs=needs)
    dataset = assemble([columns[index] for index in chosen], columns[y], request, named=bool(x))
    coefficients = None
    if builtin.coefficients and names[y] == builtin.numbers:
        coefficients = tuple(builtin.coefficients[feature.name] for feature in dataset.features)
    return replace(dataset, noun=builtin.noun, coefficients=coefficients)


def _usual_target(builtin: Builtin, names: list[str], x: Sequence[int], request: Request) -> int:
    wanted = [builtin.classes, builtin.numbers]
    if (request.task or request.needs.task) == "regression":
        wanted = [builtin.numbers, *builtin.features, builtin.classes]
    ranked = [names.index(name) for name in [*wanted, *reversed(names)] if name]
    return next(index for index in ranked if index not in x)


def _usual_count(needs: Needs) -> int | None:
    caps = [cap for cap in (needs.usual, needs.most) if cap is not None]
    return max(min(caps), needs.least) if caps else None


def _usual_features(builtin: Builtin, names: list[str], y: int) -> list[int]:
    return [names.index(name) for name in builtin.features or names if name != names[y]]
