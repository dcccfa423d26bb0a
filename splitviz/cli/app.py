"""The typer app: `splitviz` and its commands."""

import os
from contextlib import suppress
from typing import Annotated

import typer

from splitviz.base.errors import InputError, suggest
from splitviz.base.version import VERSION
from splitviz.cli.flags import HELP
from splitviz.cli.help_text import columns, help_screen
from splitviz.cli.menu import Command, Menu
from splitviz.cli.scene_menu import SceneMenu, WorksheetMenu

_COMPLETION_REQUEST = "_SPLITVIZ_COMPLETE"  # set by the shell when Tab is pressed
_WITH_A_SCENE = {
    "render": "Write a scene as a video, GIF, deck, web page, PDF or still",
    "explain": "Print the numbers behind a scene, and its steps",
    "script": "Print the narration of a scene or lecture, to record it",
    "worksheet": "Write exercises for paper, and their solutions",
    "preview": "Play a scene in a window",
}
_COMMANDS = _WITH_A_SCENE | {
    "lecture": "Write the clips of a lecture file as one video, deck or page",
    "data": "Print a built-in data set as CSV",
    "messages": "Write a catalogue of messages to translate",
    "list": "List the scenes, which are the lessons, and the data sets",
}
_ABOUT = "Turn a table of data into an animation of how a decision tree learns."
_OWN_FLAGS = [
    ("-h, --help", "show this help; it works after any command too"),
    ("--version", "show the version"),
    ("--install-completion", "make the Tab key complete commands in this shell"),
    ("--show-completion", "print the script that does so"),
]
_EXAMPLES = [
    ("splitviz list", "the lessons"),
    ("splitviz render 1d --draft", "a first, quick clip: output/1d.mp4"),
    ("splitviz render grow --data my.csv", "a tree that predicts the last column"),
    ("splitviz render grow --help", "that lesson's options"),
]


class CommandMenu(Menu):
    def names(self) -> list[str]:
        return list(_COMMANDS)

    def about(self, name: str) -> str:
        return _COMMANDS[name]

    def screen(self) -> str:
        commands = {"Commands": list(_COMMANDS.items())}
        head = help_screen("splitviz COMMAND [OPTIONS]", _ABOUT, commands, _EXAMPLES)
        return f"{head}\n\n{columns({'Options': _OWN_FLAGS})}"

    def own_flags(self, words: list[str]) -> list[str]:
        first = words[0] if words else HELP.long
        if first in (*HELP.spellings, "--version"):
            return [first]
        return words if first in ("--install-completion", "--show-completion") else []

    def build(self, name: str, completing: bool) -> Command:
        if name not in _COMMANDS:
            raise InputError(f"There is no command {name!r}. {suggest(name, _COMMANDS)}")
        if name == "worksheet":
            return WorksheetMenu(name, _WITH_A_SCENE[name])
        if name in _WITH_A_SCENE:
            return SceneMenu(name, _WITH_A_SCENE[name])
        if name == "messages":
            from splitviz.cli.messages_command import messages_command  # imports babel

            return messages_command()
        from splitviz.cli.commands import BUILDERS  # imports numpy

        return BUILDERS[name]()


def _show_version(context: typer.Context, wanted: bool) -> None:
    if wanted and not context.resilient_parsing:
        print(f"splitviz {VERSION}")
        raise typer.Exit


_VERSION = typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)


def _splitviz(version: Annotated[bool, _VERSION] = False) -> None:
    """Only here to declare `--version`."""


def _app(with_typers_flags: bool) -> typer.Typer:
    return typer.Typer(
        cls=CommandMenu,
        callback=_splitviz,
        add_completion=with_typers_flags,
        add_help_option=with_typers_flags,
        rich_markup_mode=None,
        context_settings={"help_option_names": list(HELP.spellings)},
    )


def run(arguments: list[str]) -> int:
    if os.environ.get(_COMPLETION_REQUEST):
        return _complete()
    # Typer imports pydantic to read its own flags, even unused: a wait that `render --help` can do without.
    names_a_command = bool(arguments) and arguments[0] in _COMMANDS
    app = _app(with_typers_flags=not names_a_command)
    # Not `app()`, which has endings of its own for Ctrl-C and a closed pipe.
    command = typer.main.get_command(app)
    try:
        with command.make_context("splitviz", arguments) as context:
            command.invoke(context)
    except typer.Exit as ending:
        return ending.exit_code
    except typer.TyperException as error:
        raise InputError(f"{error.format_message().rstrip('.')}. See splitviz --help.") from error
    return 0


def _complete() -> int:
    """A line that cannot be completed, as with a misspelt scene, gets no offers and no message."""
    with suppress(Exception, KeyboardInterrupt):
        command = typer.main.get_command(_app(with_typers_flags=True))
        command.main([], "splitviz", _COMPLETION_REQUEST)  # answers, and exits
    return 1
