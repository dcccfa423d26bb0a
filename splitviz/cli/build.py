"""Make a typer command of a list of flags."""

from collections.abc import Callable, Sequence
from inspect import Parameter, Signature
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from splitviz.base.plain import one_line, plain
from splitviz.cli.completion import offers
from splitviz.cli.flags import Flag, Given, Operand
from splitviz.cli.help_text import Rows, Sections, fits_beside, help_screen
from splitviz.cli.syntax import Syntax

_GROUP_ORDER = ("Practice", "Lesson", "Data", "Tree", "Page", "Output", "Picture", "Time", "Sound")
_RARER_GROUPS = ("Names", "Reading a table")


def build_command(
    about: str,
    flags: Sequence[Flag],
    run: Callable[[Given], None],
    operand: Operand | None = None,
    examples: Rows = (),
) -> TyperCommand:
    """`run` gets what was given, as text. The options check it, as they do in Python and in a lecture."""
    flags = _by_group(flags)
    inputs: list[Flag | Operand] = [*flags, operand] if operand else [*flags]
    # Numbered, since a scene's option may have any name, and several owners may use the same one.
    by_key = {f"input_{number}": each for number, each in enumerate(inputs)}

    class Checked(TyperCommand):
        def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
            if not ctx.resilient_parsing:  # a line that is being completed is not yet whole
                args = Syntax(ctx.command_path, flags, operand).checked(args)
            return super().parse_args(ctx, args)

        def format_help(self, ctx: Any, formatter: Any) -> None:
            usage = f"{ctx.command_path} {operand.usage}" if operand else ctx.command_path
            usage += " [OPTIONS]" if flags else ""
            formatter.write(help_screen(usage, about, _sections(flags, operand), examples))

    def callback(**values: Any) -> None:
        given = {by_key[key]: value for key, value in values.items() if value is not None}
        given.update((flag, flag.switches_to) for flag in flags if flag.is_switch and flag in given)
        run(given)

    # Typer learns a command's options from the signature of its function.
    parameters = [_parameter(key, each) for key, each in by_key.items()]
    callback.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(cls=Checked)(callback)
    command = typer.main.get_command(app)
    assert isinstance(command, TyperCommand)
    return command


def _by_group(flags: Sequence[Flag]) -> list[Flag]:
    """In the order of the help screen, where groups of a scene's own come last."""
    groups = [*_GROUP_ORDER, *_RARER_GROUPS, *(flag.group for flag in flags)]
    return sorted(flags, key=lambda flag: groups.index(flag.group))


def _sections(flags: Sequence[Flag], operand: Operand | None) -> Sections:
    sections = {"Argument": [(operand.metavar, operand.help)]} if operand else {}
    for flag in flags:
        sections.setdefault(flag.group, []).append(_row(flag))
    return sections


def _row(flag: Flag) -> tuple[str, str]:
    """Choices stand in place of the value's name, where there is room."""
    name, description = ", ".join(flag.spellings), flag.help
    if flag.default is not None:
        description += f" (default: {flag.default})"
    choices = [f'"{choice}"' if choice in (".", ",") else choice for choice in flag.choices]
    if choices and fits_beside(with_choices := f"{name} {'|'.join(choices)}"):
        return with_choices, description
    if choices:
        description += f"; one of {', '.join(choices)}"
    return one_line(f"{name} {flag.metavar or ''}"), description


def _parameter(key: str, each: Flag | Operand) -> Parameter:
    if isinstance(each, Operand):
        argument = typer.Argument(metavar=each.metavar, autocompletion=_completer(each.choices))
        default = None if each.optional else Parameter.empty
        return Parameter(key, Parameter.KEYWORD_ONLY, annotation=Annotated[str, argument], default=default)
    option = typer.Option(
        *each.spellings,
        help=plain(each.help),  # some shells show it beside an offer
        autocompletion=_completer(each.choices or each.words or each.examples, or_a_file=bool(each.examples)),
    )
    return Parameter(key, Parameter.KEYWORD_ONLY, annotation=Annotated[_type(each), option], default=None)


def _type(flag: Flag) -> object:
    if flag.is_switch:
        return bool | None
    return list[str] | None if flag.repeats else str | None


def _completer(names: Sequence[str], or_a_file: bool = False) -> Callable[[str], list[str]]:
    def complete(incomplete: str) -> list[str]:
        return offers(incomplete, names, or_a_file)

    return complete
