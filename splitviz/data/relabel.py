"""Show columns under the lecturer's own names."""

import re
from collections.abc import Mapping
from dataclasses import replace

from splitviz.base.errors import InputError, suggest
from splitviz.data.dataset import Dataset, Variable
from splitviz.data.names import matches

_SAYS_LOG = re.compile(r"\b(log|ln)\b", re.IGNORECASE)


def relabelled(dataset: Dataset, labels: Mapping[str, str]) -> Dataset:
    columns = [variable.name for variable in dataset.variables]
    chosen: dict[str, str] = {}
    for name, text in labels.items():
        if not (found := matches(name, columns)):
            raise InputError(f"--label: this clip shows no column {name!r}. {suggest(name, columns)}")
        chosen |= {columns[place]: " ".join(text.split()) for place in found}

    def relabel(variable: Variable) -> Variable:
        label = chosen.get(variable.name)
        if label is None:
            return variable
        if variable.logged and _SAYS_LOG.search(label):
            return replace(variable, label=label)
        return variable.shown_as(label)

    return replace(
        dataset,
        features=tuple(map(relabel, dataset.features)),
        set_aside=tuple(map(relabel, dataset.set_aside)),
        unfit=tuple(map(relabel, dataset.unfit)),
        transformed=tuple(map(relabel, dataset.transformed)),
        target=relabel(dataset.target),
    )
