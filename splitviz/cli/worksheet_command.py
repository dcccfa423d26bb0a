"""`splitviz worksheet`, for a scene or a lecture file."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from typer.core import TyperCommand

from splitviz.base.paths import user_path
from splitviz.cli.build import build_command
from splitviz.cli.flags import Flag, Given, flags_of, values_of
from splitviz.cli.status import status_line
from splitviz.cli.terminal import print_path, say
from splitviz.lesson.by_hand import ByHand
from splitviz.lesson.data_scene import DataScene
from splitviz.lesson.options import read_options
from splitviz.sheets.api import Worksheet
from splitviz.sheets.cells import MOST_FEATURES, MOST_ROWS
from splitviz.sheets.lessons import lesson_named
from splitviz.sheets.options import Layout, Practice, Saving, lesson_options

_JSON = Flag(
    name="json",
    long="--json",
    help="print the tables, questions and answers; only -o then writes files",
)
_OUTPUT = Flag(
    name="output",
    long="--output",
    short="-o",
    help=".pdf or .md, with the solutions beside it; repeat for more",
    metavar="PATH",
    repeats=True,
)
_DATA_HELP = (
    f"your own table, of at most {MOST_ROWS} rows and {MOST_FEATURES} features, in place of a practice one"
)


def lesson_worksheet_command(name: str) -> TyperCommand:
    kind = lesson_named(name)
    about = f"Write a worksheet on {name}, and its solutions."
    return _command(about, name, _lesson_flags(kind), partial(Worksheet.of_lesson, name, kind))


def lecture_worksheet_command(name: str) -> TyperCommand:
    path = user_path(name)
    about = f"Write one worksheet on the lessons of {path.name}, and its solutions."
    return _command(about, path.stem, [], partial(Worksheet.of_lecture, path))


def _lesson_flags(kind: type[DataScene]) -> list[Flag]:
    """Each shows the default that it has on paper."""
    assert issubclass(kind, ByHand)
    heeded, flags = lesson_options(kind), []
    for flag in flags_of(kind):
        if flag.name == "data":
            flags.append(replace(flag, help=_DATA_HELP))
        elif (default := kind.hand_options.get(flag.name)) not in (None, ()):
            flags.append(replace(flag, help=flag.help.partition(" (default")[0], default=default))
        elif flag.name in heeded:
            flags.append(flag)
    return flags


def _command(
    about: str, stem: str, own_flags: list[Flag], make: Callable[[Mapping[str, object]], Worksheet]
) -> TyperCommand:
    flags = [*own_flags, *flags_of(Practice), *flags_of(Layout)]
    usual = f"output/{stem}-worksheet.pdf"
    output = replace(_OUTPUT, default=usual)

    def run(given: Given) -> None:
        paths: list[Path] = [user_path(path) for path in given.get(output, [] if _JSON in given else [usual])]
        saving = Saving(**read_options(values_of(flags_of(Saving), given), Saving)[0])
        with status_line("setting the exercises"):
            worksheet = make(values_of(flags, given))
        notes = []
        if paths:
            # Standard output holds either the JSON or the paths.
            tell = (lambda path: say(str(path))) if _JSON in given else print_path
            with status_line("drawing the figures", tell) as report:
                notes = worksheet.notes_on(worksheet.write(paths, saving, report))
        if _JSON in given:
            print(json.dumps(worksheet.explain(), allow_nan=False))
        say("\n".join([worksheet.summary(), *notes]))

    return build_command(about, [*flags, output, _JSON, *flags_of(Saving)], run)
