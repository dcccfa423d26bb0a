"""Which column of the table stands for each that a model was fitted on, and which is its target."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from splitviz.base.errors import InputError, suggest
from splitviz.base.plain import one_line
from splitviz.data.columns.choose import Named
from splitviz.data.models.levels import as_labels
from splitviz.data.models.source import Source
from splitviz.data.names import find, matches, quoted, some_of, value_matches


@dataclass(frozen=True)
class Match:
    place: int  # in the table
    value: str | None = None  # the fitted column is 1 for this value of it, as one-hot `island_Biscoe` is


def match_by_name(
    fitted: Sequence[str], needed: Collection[int], source: Source, named: Named, notes: list[str]
) -> tuple[dict[int, Match], int]:
    """A match for each of the `needed` among the `fitted` columns, and the target's place."""
    names = [name.strip() for name in fitted]
    found = {index: _named(names[index], source, names) for index in sorted(needed)}
    used = {match.place for match in found.values()}
    also_fitted = {place for name in names for place in matches(name, source.names)}
    if named.x and not used <= set(named.x) <= used | also_fitted:
        raise InputError(f"The model was fitted on {some_of(names)}, but x names others. Leave x out.")
    if named.y is not None and named.y in used:
        raise InputError(
            f"{quoted(source.names[named.y])} is one of the model's features. Name its target as y."
        )
    if dropped := [source.names[place] for place in named.dropped if place in used]:
        raise InputError(f"The model was fitted on {some_of(dropped)}, so drop cannot leave that out.")
    return found, _target_place(source, {*used, *also_fitted, *named.dropped}, named.y, notes)


def match_in_order(
    count: int | None, source: Source, named: Named, notes: list[str]
) -> tuple[list[int], int]:
    """The places of the `count` fitted columns, or of all if it is unknown, and the target's place."""
    y = _target_place(source, {*named.x, *named.dropped}, named.y, notes)
    places = named.x or [place for place in named.free if place != y]
    if count not in (None, len(places)):
        raise InputError(
            f"The model was fitted on {count} features, but the data offers {len(places)}: "
            f"{some_of([source.names[place] for place in places])}. "
            "Name the fitted columns, in order, with x."
        )
    if source.named and not named.x:
        notes.append("the model keeps no feature names, so took the columns in order")
    return list(places), y


def _target_place(source: Source, used: set[int], y: int | None, notes: list[str]) -> int:
    if y is not None:
        return y
    free = [place for place in range(len(source.names)) if place not in used]
    if not free:
        raise InputError("The data holds the model's features but no target. Pass it as y.")
    notes.append(f"took the last free column, {one_line(source.names[free[-1]])}, as the target")
    return free[-1]


def _joined(name: str) -> str:
    """As LightGBM keeps a name."""
    return name.replace(" ", "_")


def _label_for(value: str, labels: Sequence[str], is_text: bool) -> str | None:
    """The label that the end of a one-hot name stands for. Of numbers, `class_1.0` stands for 1."""
    if value in labels:
        return value
    if is_text:
        return next((label for label in labels if _joined(label) == value), None)
    return next((labels[place] for place in value_matches(value, labels)), None)


def _named(name: str, source: Source, fitted: Sequence[str]) -> Match:
    for spelling, known in ((name, source.names), (_joined(name), [_joined(each) for each in source.names])):
        if matches(spelling, known):
            return Match(find(spelling, known))
    stems = [known for known in source.names if _joined(name).startswith(f"{_joined(known)}_")]
    if stem := max(stems, key=len, default=""):
        place, value = find(stem, source.names), name[len(stem) + 1 :]
        column = source.read(place, "labels")
        labels = as_labels(column).labels
        siblings = [each[len(stem) + 1 :] for each in fitted if _joined(each).startswith(f"{_joined(stem)}_")]
        if any(_label_for(each, labels, bool(column.labels)) for each in siblings):
            return Match(place, _label_for(value, labels, bool(column.labels)) or value)
    raise InputError(f"The model was fitted on {name!r}, which the data lacks. {suggest(name, source.names)}")
