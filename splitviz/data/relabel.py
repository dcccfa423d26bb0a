"""Show columns under the lecturer's own names."""

from collections.abc import Mapping
from dataclasses import replace

from splitviz.base.errors import InputError, suggest
from splitviz.data.dataset import Dataset, Variable


def relabelled(dataset: Dataset, labels: Mapping[str, str]) -> Dataset:
    columns = {variable.name.casefold(): variable.name for variable in dataset.variables}
    for name in labels:
        if name.casefold() not in columns:
            raise InputError(
                f"--label: this clip shows no column {name!r}. {suggest(name, columns.values())}"
            )
    chosen = {name.casefold(): " ".join(text.split()) for name, text in labels.items()}

    def relabel(variable: Variable) -> Variable:
        label = chosen.get(variable.name.casefold())
        return variable if label is None else replace(variable, label=label, unit="")

    return replace(
        dataset,
        features=tuple(map(relabel, dataset.features)),
        set_aside=tuple(map(relabel, dataset.set_aside)),
        unfit=tuple(map(relabel, dataset.unfit)),
        target=relabel(dataset.target),
    )
