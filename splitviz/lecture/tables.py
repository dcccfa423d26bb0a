"""Tables in `[defaults]` are merged row by row, and a row applies to each clip that has what it names."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from splitviz.base.errors import InputError, suggest
from splitviz.data.dataset import Dataset
from splitviz.data.names import value_matches
from splitviz.data.value_names import values_meant
from splitviz.lecture.file import Entry, Values, located
from splitviz.lecture.scenes import Scenes
from splitviz.lesson.data_scene import DataScene
from splitviz.story import Step

_OF_NAMES = {"label": "column", "class_name": "class", "value_name": "value"}
_OF_STEPS = {"caption": "step", "say": "step"}
_TABLES = _OF_NAMES | _OF_STEPS


class DefaultTables:
    def __init__(self, path: Path, scenes: Scenes) -> None:
        self._path, self._scenes = path, scenes
        self._offered: dict[str, set[str]] = {table: set() for table in _TABLES}
        self._used: dict[str, set[str]] = {table: set() for table in _TABLES}
        self._misfits: dict[tuple[str, str], str] = {}  # why a row did not suit a step of its name

    def with_names(self, entry: Entry) -> Values:
        """A lesson's options, with the shared names that suit its data. It is read, but not fitted."""
        options = {key: value for key, value in entry.inherited.items() if key not in _TABLES} | entry.own
        if shared := [table for table in _OF_NAMES if table in entry.inherited]:
            scene = self._scenes.of(entry.scene, {**options, "class_name": {}, "value_name": {}})
            assert isinstance(scene, DataScene)
            for table in shared:
                suited = [name for name in entry.inherited[table] if _has(scene.dataset, table, name)]
                options[table] = self._merged(entry, table, _names(scene.dataset, table), suited)
            if "value_name" in shared:
                _drop_overruled(scene.dataset, options["value_name"], entry.own.get("value_name", {}))
        return options

    def with_steps(self, entry: Entry, named: Values) -> Values:
        """It follows `with_names`, since a point or a cut may go by those. Only fitting tells the steps."""
        options = dict(named)
        if shared := [table for table in _OF_STEPS if table in entry.inherited]:
            scene = self._scenes.of(entry.scene, named)
            steps = {step.name: step for step in (scene.stand_in() or scene).steps()}
            for table in shared:
                meant = [steps[name] for name in entry.inherited[table] if name in steps]
                suited = [step.name for step in meant if self._fills(entry, table, step)]
                options[table] = self._merged(entry, table, list(steps), suited)
        return options

    def _fills(self, entry: Entry, table: str, step: Step) -> bool:
        """Lessons share names such as `choose`, so a row is for those that have its placeholders too."""
        try:
            step.recaptioned(entry.inherited[table][step.name])
        except InputError as error:
            self._misfits.setdefault((table, step.name), str(error))
            return False
        return True

    def check_names_used(self, entries: Sequence[Entry]) -> None:
        self._check_used(_OF_NAMES, entries)

    def check_steps_used(self, entries: Sequence[Entry]) -> None:
        self._check_used(_OF_STEPS, entries)

    def _merged(self, entry: Entry, table: str, offered: list[str], suited: list[str]) -> dict[str, str]:
        self._offered[table].update(offered)
        self._used[table].update(suited)
        return {**{name: entry.inherited[table][name] for name in suited}, **entry.own.get(table, {})}

    def _check_used(self, tables: Mapping[str, str], entries: Sequence[Entry]) -> None:
        for table, thing in tables.items():
            for name in (name for entry in entries for name in entry.inherited.get(table, ())):
                if name not in self._used[table]:
                    offered = sorted(self._offered[table])
                    mend = suggest(name, offered) if offered else "Leave it out."
                    fault = self._misfits.get((table, name), f"no clip has a {thing} {name!r}. {mend}")
                    with located(f"{self._path}, [defaults]"):
                        raise InputError(f"{table}: {fault}")


def _drop_overruled(dataset: Dataset, names: dict[str, str], own: Mapping[str, str]) -> None:
    """A default for `Sex:male` would otherwise outrank the clip's own name for `male`."""
    named = {meaning for key in own for meaning in values_meant(dataset, key)}
    for key in names.keys() - own.keys():
        if named.issuperset(values_meant(dataset, key)):
            del names[key]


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
