"""Command-line flags, made from the options that scenes declare."""

import argparse
import re
from collections.abc import Mapping
from typing import NoReturn

from splitviz.errors import InputError, suggest
from splitviz.options import Declared, declared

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

    def error(self, message: str) -> NoReturn:
        if unknown := re.match(r"unrecognized arguments: (-[\w-]+)", message):
            flags = re.findall(r"(?<=  )--[\w-]+", self.format_help())
            raise InputError(f"{self.prog} has no option {unknown[1]}. {suggest(unknown[1], flags, most=40)}")
        raise InputError(f"{message[0].upper()}{message[1:]}. See {self.prog} --help.")

    def add_options(self, *owners: type, notes: Mapping[str, str] | None = None) -> None:
        options = [
            each for owner in owners for each in declared(owner).values() if not each.option.python_only
        ]
        for title in dict.fromkeys([*_GROUP_ORDER, *(each.option.group for each in options)]):
            group = self.add_argument_group(title.lower())
            for each in options:
                if each.option.group == title:
                    _add(group, each, (notes or {}).get(each.name))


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
        help=description if default is None else f"{description} (default: {default})",
    )
