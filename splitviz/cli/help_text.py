"""Keep typer's help screens to what was written."""

from collections.abc import Iterable, Sequence
from shutil import get_terminal_size

from typer.core import DEFAULT_MARKUP_MODE, MarkupMode, TyperOption

from splitviz.base.plain import plain
from splitviz.cli.flags import Flag

_BORDERS_AND_GAPS = 18  # columns of a panel

# Typer reads help as rich markup. An empty pair of tags after a character parts it from the next, so it opens
# no [tag] and no :emoji:. Rich's own `escape` lets emoji through, and loses the backslash of `\[1]`.
_BREAK = "[none][/]"
_DEFUSED = str.maketrans({"[": "[" + _BREAK, ":": ":" + _BREAK, "\\": "\\\\" + _BREAK})


def literal(text: str, markup: MarkupMode = DEFAULT_MARKUP_MODE) -> str:
    return plain(text) if markup is None else plain(text).translate(_DEFUSED)


def markup_for(flags: Sequence[Flag]) -> MarkupMode:
    """None, for a plain list, where panels would cut a name short, or the user set TYPER_USE_RICH=0."""
    longest_name = max((len(name) for flag in flags for name in (flag.long, *flag.choices)), default=0)
    longest_metavar = max((len(flag.metavar or "") for flag in flags), default=0)
    # When a panel is tight, the flags and their descriptions get equal shares of it.
    needed = 2 * longest_name + longest_metavar + _BORDERS_AND_GAPS
    return DEFAULT_MARKUP_MODE if needed <= get_terminal_size().columns else None


def unlabel_switches(parameters: Iterable[object]) -> None:
    """Typer writes `<bool>` after a switch, even its own `--help`, which reads as if a value must follow."""
    for parameter in parameters:
        if isinstance(parameter, TyperOption) and parameter.is_flag:
            parameter.metavar = ""
