"""Tables in `[defaults]` are merged row by row, and a row applies to each clip that has what it names."""

from collections.abc import Mapping, Sequence
from typing import Any

from splitviz.base.errors import InputError, suggest
from splitviz.data.dataset import Dataset
from splitviz.data.names import value_matches
from splitviz.data.value_names import values_meant
from splitviz.lecture.file import Entry
from splitviz.lesson.builtin import scene_named
from splitviz.lesson.data_scene import DataScene
from splitviz.lesson.options import read_options
from splitviz.lesson.presentation import Presentation
from splitviz.lesson.scene import Scene

_OF_STEPS = {"caption": "step", "say": "step"}
TABLES = {"label": "column", "class_name": "class", "value_name": "value", **_OF_STEPS}


class DefaultTables:
    def __init__(self) -> None:
        self._offered: dict[str, set[str]] = {table: set() for table in TABLES}
        self._used: dict[str, set[str]] = {table: set() for table in TABLES}

    def merged(self, entry: Entry, options: Mapping[str, Any]) -> dict[str, dict[str, str]]:
        """Each inherited table, with the clip's own rows. `options` hold none of the inherited ones."""
        merged: dict[str, dict[str, str]] = {}

        def merge(table: str, offered: list[str], suited: list[str]) -> None:
            self._offered[table].update(offered)
            self._used[table].update(suited)
            merged[table] = {name: entry.inherited[table][name] for name in suited} | entry.own.get(table, {})

        if of_data := [table for table in TABLES if table in entry.inherited and table not in _OF_STEPS]:
            scene = _scene(entry, {**options, "class_name": {}, "value_name": {}})
            assert isinstance(scene, DataScene)
            for table in of_data:
                suited = [name for name in entry.inherited[table] if _has(scene.dataset, table, name)]
                merge(table, _names(scene.dataset, table), suited)
            if "value_name" in merged:
                _drop_overruled(scene.dataset, merged["value_name"], entry.own.get("value_name", {}))
        # Last, since a point or a cut may go by the names above.
        if of_steps := [table for table in _OF_STEPS if table in entry.inherited]:
            scene = _scene(entry, {**options, **merged})
            steps = [step.name for step in (scene.stand_in() or scene).steps()]
            for table in of_steps:
                merge(table, steps, [name for name in entry.inherited[table] if name in steps])
        return merged

    def check_all_used(self, entries: Sequence[Entry]) -> None:
        for table, thing in TABLES.items():
            for name in (name for entry in entries for name in entry.inherited.get(table, ())):
                if name not in self._used[table]:
                    offered = sorted(self._offered[table])
                    mend = suggest(name, offered) if offered else "Leave it out."
                    raise InputError(f"{table}: no clip has a {thing} {name!r}. {mend}")


def _drop_overruled(dataset: Dataset, names: dict[str, str], own: Mapping[str, str]) -> None:
    """A default for `Sex:male` would otherwise outrank the clip's own name for `male`."""
    named = {meaning for key in own for meaning in values_meant(dataset, key)}
    for key in names.keys() - own.keys():
        if named.issuperset(values_meant(dataset, key)):
            del names[key]


def _scene(entry: Entry, options: Mapping[str, Any]) -> Scene:
    kind = scene_named(entry.scene)
    return kind(**read_options(options, kind, Presentation)[0])


def _names(dataset: Dataset, table: str) -> list[str]:
    if table == "label":
        return [each.name for each in dataset.variables]
    if table == "class_name":
        return list(dataset.classes)
    return [value for each in dataset.variables for value in each.categories]


def _has(dataset: Dataset, table: str, name: str) -> bool:
    if table == "label":
        return any(name.casefold() == each.name.casefold() for each in dataset.variables)
    if table == "class_name":
        return bool(value_matches(name, dataset.classes))
    return bool(values_meant(dataset, name))
