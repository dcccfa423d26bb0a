"""Declare an option once, as a scene's field, for the command line, the Python call and the lecture file."""

import math
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cache
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from splitviz.base.errors import InputError, suggest
from splitviz.base.limits import MAX_SIZE, MIN_SIZE
from splitviz.base.plain import plain

Size = tuple[int, int]
NO_LIMIT = "none"


@dataclass(frozen=True)
class Option:
    """Goes in a field's `Annotated[...]`. The field's type says what values it takes."""

    help: str
    metavar: str | None = None
    group: str = "Lesson"
    least: float | None = None
    most: float | None = None
    liftable: bool = False  # a limit: "none", or None in Python, raises it to `most`
    repeat: bool = False  # for a field typed `object`: the command line may give it more than once
    takes_table: bool = False  # for one too: a lecture may give it a table, as Python may a dict
    of_values: bool = False  # a mapping's keys are cells of a table, so they need not be text
    python_only: bool = False
    name: str | None = None  # what users call it, where a method of the scene has taken that name


@dataclass(frozen=True)
class Declared:
    """An option as one scene has it."""

    name: str
    field: str
    kind: Any
    optional: bool
    default: object
    option: Option

    @property
    def flag(self) -> str:
        dashed = self.name.replace("_", "-")
        return f"--no-{dashed}" if self.default is True else f"--{dashed}"

    @property
    def choices(self) -> tuple[str, ...]:
        return get_args(self.kind) if get_origin(self.kind) is Literal else ()

    @property
    def repeats(self) -> bool:
        return self.option.repeat or self.kind in (tuple[str, ...], Mapping[str, str])

    def read(self, value: object) -> object:
        """The value in the field's type. Text is read as the command line would give it."""
        if self.kind is object or (value is None and self.optional):
            return value
        if self.option.liftable and _is_no_limit(value):
            return self.option.most
        if self.kind in (int, float):
            return self._number(value)
        if self.kind == Size:
            return self._size(value)
        if self.kind == tuple[str, ...]:
            return self._texts(value)
        if self.kind == Mapping[str, str]:
            return self._pairs(value)
        if self.kind is bool:
            if not isinstance(value, bool):
                raise self._refusal("true or false", value)
            return value
        text = os.fspath(value) if isinstance(value, os.PathLike) else value
        if not isinstance(text, str):
            raise self._refusal(" or ".join(self.choices) or "text", value)
        if self.choices and text not in self.choices:
            raise InputError(f"{self.flag} cannot be {text!r}. {suggest(text, self.choices)}")
        return text

    def _refusal(self, wanted: str, value: object) -> InputError:
        return InputError(f"{self.flag} takes {wanted}, not {value!r}.")

    def _number(self, value: object) -> float:
        least, most = self.option.least, self.option.most
        wanted = "a whole number" if self.kind is int else "a number"
        if least is not None:
            wanted += f" from {least:,} " + ("up" if most is None else f"to {most:,}")
        if self.option.liftable:
            wanted += f", or {NO_LIMIT}"
        if isinstance(value, bool) or not isinstance(value, (str, Integral if self.kind is int else Real)):
            raise self._refusal(wanted, value)
        try:
            number: float = self.kind(value)
            finite = math.isfinite(number)
        except (ValueError, OverflowError):
            raise self._refusal(wanted, value) from None
        if not finite or (least is not None and number < least) or (most is not None and number > most):
            raise self._refusal(wanted, number)
        return number

    def _size(self, value: object) -> Size:
        text = "x".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
        if not (found := re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", text)):
            raise self._refusal("a width and a height in pixels, such as 1280x720", value)
        width, height = int(found[1]), int(found[2])
        if not (MIN_SIZE[0] <= width <= MAX_SIZE[0] and MIN_SIZE[1] <= height <= MAX_SIZE[1]):
            raise self._refusal("a size from {}x{} to {}x{}".format(*MIN_SIZE, *MAX_SIZE), value)
        if not 0.5 <= width / height <= 3:
            raise self._refusal("a width from half to three times the height", value)
        return width, height

    def _texts(self, value: object) -> tuple[str, ...]:
        texts = (
            tuple(value) if isinstance(value, Iterable) and not isinstance(value, str | Mapping) else (value,)
        )
        if not all(isinstance(text, str) for text in texts):
            raise self._refusal("text, or a list of texts", value)
        return tuple(map(str, texts))

    def _pairs(self, value: object) -> dict[str, str]:
        if isinstance(value, Mapping):
            value = _with_text_keys(value) if self.option.of_values else value
            for text in value.values():
                if not isinstance(text, str):
                    raise self._refusal("text in quotes for each name", text)
            texts = (plain(str(text)) for text in value.values())
            return dict(zip(self._texts(list(value)), texts, strict=True))
        pairs = [_pair(text) for text in self._texts(value)]
        if not all(len(pair) == 2 for pair in pairs):
            raise self._refusal(self.option.metavar or "NAME=TEXT", value)
        return {name.strip(): plain(text) for name, text in pairs}


def _is_no_limit(value: object) -> bool:
    return value is None or (isinstance(value, str) and value.strip().casefold() == NO_LIMIT)


def _pair(text: str) -> list[str]:
    """Parted at its first equals sign, passing over one in a name such as `<=50K`."""
    pair = re.split(r"(?<![<>])=", text, maxsplit=1)
    return pair if len(pair) == 2 else text.split("=", 1)


def _with_text_keys(table: Mapping[object, object]) -> dict[str, object]:
    """`{"Sex": {1: "male"}}` is `{"Sex:1": "male"}`."""
    flat: dict[str, object] = {}
    for key, value in table.items():
        if isinstance(value, Mapping):
            flat |= {f"{key}:{inner}": text for inner, text in value.items()}
        else:
            flat[str(key)] = value
    return flat


@cache
def declared(owner: type) -> dict[str, Declared]:
    """A dataclass's options by name. A subclass that only gives a new default keeps the description."""
    described = {
        name: hint.__metadata__[0]
        for ancestor in reversed(owner.__mro__)
        for name, hint in get_type_hints(ancestor, include_extras=True).items()
        if get_origin(hint) is Annotated and isinstance(hint.__metadata__[0], Option)
    }
    hints, options = get_type_hints(owner), {}
    for field in fields(owner):
        kinds = (
            get_args(hints[field.name])
            if get_origin(hints[field.name]) in (Union, UnionType)
            else (hints[field.name],)
        )
        default = field.default_factory() if callable(field.default_factory) else field.default
        option = described.get(field.name, Option(""))
        name = option.name or field.name
        options[name] = Declared(name, field.name, kinds[0], NoneType in kinds, default, option)
    return options


def dealt(given: Mapping[str, object], *groups: Mapping[str, Declared]) -> list[dict[str, Any]]:
    """Check the options given, and deal them out to the groups that have them. They keep their names."""
    known = [name for group in groups for name in group]
    for name in given:
        if name not in known:
            raise InputError(f"There is no option {name!r} here. {suggest(name, known, most=40)}")
    return [
        {name: option.read(given[name]) for name, option in group.items() if name in given}
        for group in groups
    ]


def read_options(given: Mapping[str, object], *owners: type) -> list[dict[str, Any]]:
    """The same for the dataclasses that declare them, by the names of their fields."""
    groups = list(map(declared, owners))
    return [
        {group[name].field: value for name, value in values.items()}
        for group, values in zip(groups, dealt(given, *groups), strict=True)
    ]
