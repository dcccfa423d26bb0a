"""`messages`: write a catalogue to translate, or bring one up to date."""

import os
from pathlib import Path

from typer.core import TyperCommand

from splitviz.base.errors import InputError
from splitviz.base.paths import user_path
from splitviz.cli.build import build_command
from splitviz.cli.flags import Flag, Given, Operand
from splitviz.cli.terminal import print_path, say
from splitviz.export.files import check_writable, replacing
from splitviz.text.builtin import LANGUAGES
from splitviz.text.catalogue import is_catalogue, locale_named, read_catalogue
from splitviz.text.starter import Starter, bare_template, started, updated

_LANGUAGE = Operand(
    "LANGUAGE",
    f"a code such as fr or pt_BR ({', '.join(LANGUAGES)} come filled in), or your FILE.po to update",
    choices=tuple(LANGUAGES),
    optional=True,
)
_OUTPUT = Flag(
    name="output",
    long="--output",
    short="-o",
    help="a new file (default: LANGUAGE.po, or FILE.new.po)",
    metavar="FILE.po",
)


def messages_command() -> TyperCommand:
    return build_command("Write a catalogue of messages, for --language.", [_OUTPUT], _run, _LANGUAGE)


def _run(given: Given) -> None:
    language = given.get(_LANGUAGE)
    starter, usual_path = _starter(language)
    path = user_path(given[_OUTPUT]) if _OUTPUT in given else usual_path
    if not is_catalogue(path.name):
        raise InputError(f"A catalogue's name ends in .po, and {path} does not. Choose another name.")
    if os.path.lexists(path):
        raise InputError(
            f"{path} is there already, so it is left as it is. "
            f"Choose another name with -o, or bring it up to date with: splitviz messages {path}"
        )
    check_writable(path, force=False)
    with replacing(path, force=False, stamped=False) as draft:
        draft.write_bytes(starter.text.encode())
    print_path(path)
    say(f"{starter.messages:,} messages, {starter.untranslated:,} to translate. Use: --language {path}.")
    if language is None:
        say("Name its language in the header, or start again with a code, as in: splitviz messages fr")


def _starter(language: str | None) -> tuple[Starter, Path]:
    if language is None:
        return bare_template(), Path("messages.po")
    if is_catalogue(language):
        return updated(read_catalogue(language)), user_path(language).with_suffix(".new.po")
    if not (locale := locale_named(language)):
        raise InputError(f"No language has the code {language!r}. Give one such as fr, ja or pt_BR.")
    return started(locale), Path(f"{language}.po")
