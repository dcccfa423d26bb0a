"""Command-line flags, made from the options that scenes declare."""

import argparse
import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NoReturn

from splitviz.base.errors import InputError, suggest
from splitviz.lesson.options import Declared, declared

_GROUP_ORDER = ("Lesson", "Data", "Tree", "Picture", "Time", "Output")


class Parser(argparse.ArgumentParser):
    """Raises `InputError` rather than printing a page of usage. Flags that were not given stay absent."""

    def __init__(self, command: str, usage: str, description: str) -> None:
        super().__init__(
            f"splitviz {command}",
            f"%(prog)s {usage}".rstrip(),
            description.replace("%", "%%"),
            allow_abbrev=False,
            argument_default=argparse.SUPPRESS,
        )
        self._groups = {title: self.add_argument_group(title.lower()) for title in _GROUP_ORDER}

    def group(self, title: str) -> argparse._ArgumentGroup:
        if title not in self._groups:
            self._groups[title] = self.add_argument_group(title.lower())
        return self._groups[title]

    def read(self, arguments: Sequence[str]) -> dict[str, Any]:
        """A value may start with a dash, as in `--title "-1"`, unless it is itself one of the flags."""
        flags, joined = self._option_string_actions, [""]
        for word in arguments:
            wants_value = joined[-1] in flags and flags[joined[-1]].nargs is None
            if wants_value and word.startswith("-") and word.partition("=")[0] not in flags:
                joined[-1] += f"={word}"
            else:
                joined.append(word)
        return vars(self.parse_args(joined[1:]))

    def error(self, message: str) -> NoReturn:
        if unknown := re.match(r"unrecognized arguments: (-[\w-]+)", message):
            flags = re.findall(r"(?<=  )--[\w-]+", self.format_help())
            raise InputError(f"There is no option {unknown[1]} here. {suggest(unknown[1], flags, most=40)}")
        raise InputError(f"{message[0].upper()}{message[1:]}. See {self.prog} --help.")

    def add_options(
        self, *owners: type, notes: Mapping[str, str] | None = None, without: Collection[str] = ()
    ) -> None:
        for owner in owners:
            for each in declared(owner).values():
                if not each.option.python_only and each.name not in without:
                    _add(self.group(each.option.group), each, (notes or {}).get(each.name))


def _add(group: argparse._ArgumentGroup, each: Declared, default: object) -> None:
    description = each.option.help.replace("%", "%%")
    if each.kind is bool:
        action = "store_false" if each.default else "store_true"
        group.add_argument(each.flag, dest=each.name, action=action, help=description)
        return
    if each.choices and each.option.metavar:
        description = f"{description}: {', '.join(each.choices)}"
    default = default or (each.default if isinstance(each.default, str | int | float) else None)
    group.add_argument(
        each.flag,
        dest=each.name,
        action="append" if each.repeats else "store",
        metavar=each.option.metavar or "|".join(each.choices) or each.name.upper(),
        help=description
        if default is None
        else f"{description} (default: {str(default).replace('%', '%%')})",
    )
