"""Make a typer command of a list of flags."""

from collections.abc import Callable, Sequence
from inspect import Parameter, Signature
from typing import Annotated, Any

import typer
from typer.core import MarkupMode, TyperCommand

from splitviz.base.plain import one_line
from splitviz.cli.completion import offers
from splitviz.cli.flags import Flag, Given, Operand
from splitviz.cli.help_text import literal, markup_for, unlabel_switches
from splitviz.cli.syntax import Syntax

_GROUP_ORDER = ("Options", "Practice", "Lesson", "Data", "Tree", "Page", "Picture", "Time", "Sound", "Output")


def build_command(
    about: str, flags: Sequence[Flag], run: Callable[[Given], None], operand: Operand | None = None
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
            unlabel_switches(self.get_params(ctx))
            super().format_help(ctx, formatter)

    def callback(**values: Any) -> None:
        given = {by_key[key]: value for key, value in values.items() if value is not None}
        given.update((flag, flag.switches_to) for flag in flags if flag.is_switch and flag in given)
        run(given)

    markup = markup_for(flags)
    # Typer learns a command's options from the signature of its function.
    parameters = [_parameter(key, each, markup) for key, each in by_key.items()]
    callback.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    app = typer.Typer(add_completion=False, rich_markup_mode=markup)
    app.command(cls=Checked, help=literal(about, markup))(callback)
    command = typer.main.get_command(app)
    assert isinstance(command, TyperCommand)
    return command


def _by_group(flags: Sequence[Flag]) -> list[Flag]:
    """In the order of the help screen's panels, where groups of a scene's own come last."""
    groups = [*_GROUP_ORDER, *(flag.group for flag in flags)]
    return sorted(flags, key=lambda flag: groups.index(flag.group))


def _parameter(key: str, each: Flag | Operand, markup: MarkupMode) -> Parameter:
    if isinstance(each, Operand):
        argument = typer.Argument(
            metavar=each.metavar, help=literal(each.help, markup), autocompletion=_completer(each.choices)
        )
        return Parameter(key, Parameter.KEYWORD_ONLY, annotation=Annotated[str, argument])
    option = typer.Option(
        *each.spellings,
        metavar=each.metavar and one_line(each.metavar),
        help=literal(_description(each), markup),
        show_default=False,
        rich_help_panel=literal(each.group, markup),
        autocompletion=_completer(each.choices or each.words or each.examples, or_a_file=bool(each.examples)),
    )
    return Parameter(key, Parameter.KEYWORD_ONLY, annotation=Annotated[_type(each), option], default=None)


def _type(flag: Flag) -> object:
    if flag.is_switch:
        return bool | None
    return list[str] | None if flag.repeats else str | None


def _description(flag: Flag) -> str:
    description = flag.help
    if flag.default is not None:
        description += f" (default: {flag.default})"
    if flag.choices:  # here they wrap between words; in the metavar's column they would break anywhere
        choices = (f'"{choice}"' if choice in (".", ",") else choice for choice in flag.choices)
        description += f"\n\none of: {', '.join(choices)}"
    return description


def _completer(names: Sequence[str], or_a_file: bool = False) -> Callable[[str], list[str]]:
    def complete(incomplete: str) -> list[str]:
        return offers(incomplete, names, or_a_file)

    return complete
