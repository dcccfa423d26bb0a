"""Command-line flags, made from the options that scenes declare."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from splitviz.lesson.options import NO_LIMIT, Declared, declared
from splitviz.text.builtin import LANGUAGES

_WORDS = {"theme": ("light", "dark")}  # not taken from the themes, which would make help wait for numpy


@dataclass(frozen=True, kw_only=True)
class Flag:
    name: str  # of the option that it sets
    long: str
    short: str | None = None
    help: str
    group: str = "Output"
    metavar: str | None = None  # None for a switch, which takes no value
    switches_to: bool = True
    repeats: bool = False
    # For the help screen only: a flag that was not given stays absent.
    default: object = field(default=None, compare=False)
    choices: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()  # names that it takes besides those of files
    words: tuple[str, ...] = ()  # that it takes besides numbers, or a path that is left to the shell

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.short, self.long) if self.short else (self.long,)

    @property
    def is_switch(self) -> bool:
        return self.metavar is None


@dataclass(frozen=True)
class Operand:
    """The one word of a command that no flag announces, such as the lecture's file."""

    metavar: str
    help: str
    choices: tuple[str, ...] = ()
    optional: bool = False

    @property
    def usage(self) -> str:
        return f"[{self.metavar}]" if self.optional else self.metavar


Given = Mapping[Flag | Operand, Any]
HELP = Flag(name="help", long="--help", short="-h", help="show this help")


def flags_of(owner: type, without: Collection[str] = ()) -> list[Flag]:
    options = [each for each in declared(owner).values() if not each.option.python_only]
    return [_flag(each) for each in options if each.name not in without]


def _flag(each: Declared) -> Flag:
    option = each.option
    if each.kind is bool:
        return Flag(
            name=each.name, long=each.flag, help=option.help, group=option.group, switches_to=not each.default
        )
    return Flag(
        name=each.name,
        long=each.flag,
        help=option.help,
        group=option.group,
        metavar=option.metavar or ("NAME" if each.choices else "VALUE"),
        repeats=each.repeats,
        default=each.default if isinstance(each.default, str | int | float) else None,
        choices=each.choices,
        examples=tuple(LANGUAGES) if each.name == "language" else (),
        words=(NO_LIMIT,) if option.liftable else _WORDS.get(each.name, ()),
    )


def values_of(flags: Iterable[Flag], given: Given) -> dict[str, Any]:
    """The values of those of `flags` that were given, by their options' names."""
    return {flag.name: given[flag] for flag in flags if flag in given}
