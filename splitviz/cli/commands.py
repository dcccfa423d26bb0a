"""`lecture`, `data` and `list`: the commands that take no scene."""

import sys
from pathlib import Path

import typer
from typer.core import TyperCommand

from splitviz.base.errors import InputError
from splitviz.base.paths import user_path
from splitviz.cli.build import build_command
from splitviz.cli.flags import Flag, Given, Operand, flags_of, values_of
from splitviz.cli.help_text import columns
from splitviz.cli.outputs import Outputs, output_flags
from splitviz.cli.scene_names import by_topic
from splitviz.cli.status import status_line
from splitviz.cli.terminal import print_path, say
from splitviz.data.sets.builtin import BUILTINS, Generated
from splitviz.data.sets.written import as_csv
from splitviz.lesson.builtin import SCENES, WITH_A_WORKSHEET
from splitviz.lesson.data_scene import DataScene
from splitviz.lesson.options import read_options
from splitviz.lesson.presentation import Presentation

_OF_ONE_CLIP = ("title", "caption", "say", "only")
_OF_GENERATED_DATA = ("samples", "seed", "noise")
_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_TABLES = Flag(
    name="output",
    long="--output",
    short="-o",
    help="csv or tsv; repeat for more (default: print it)",
    metavar="PATH",
    repeats=True,
)
_FORCE = Flag(name="force", long="--force", help="replace a file that holds something else")


def lecture_flags() -> list[Flag]:
    return flags_of(Presentation, without=_OF_ONE_CLIP)


def lecture_command() -> TyperCommand:
    operand = Operand("FILE.toml", "the lecture")
    flags = lecture_flags()

    def run(given: Given) -> None:
        file = user_path(given[operand])
        outputs = Outputs(file.stem, given)
        overrides = read_options(values_of(flags, given), Presentation)[0]
        asks_for_sound = Presentation(**overrides).has_sound
        with status_line(f"checking {file}"):
            from splitviz.lecture.assemble import Lecture

            lecture = Lecture(file, overrides, is_heard=outputs.have_sound or asks_for_sound)
        notes = outputs.write(lecture.programme)
        with status_line("summing up"):
            summary = lecture.summary()
        say("\n".join([summary, *notes]))

    about = "Render the clips of a lecture file as one. These options replace its [defaults]."
    return build_command(about, [*flags, *output_flags("FILE")], run, operand)


def data_command() -> TyperCommand:
    operand = Operand("NAME", ", ".join(BUILTINS), choices=tuple(BUILTINS))
    flags = [flag for flag in flags_of(DataScene) if flag.name in _OF_GENERATED_DATA]

    def run(given: Given) -> None:
        options = read_options(values_of(flags, given), DataScene)[0]

        def text(separator: str) -> str:
            with status_line(f"making the rows of {given[operand]}"):
                return as_csv(given[operand], separator=separator, **options)

        if _TABLES in given:
            separators = {path: _separator(path) for path in map(user_path, given[_TABLES])}
            _write_tables({path: text(each).encode() for path, each in separators.items()}, _FORCE in given)
        else:
            sys.stdout.write(text(","))

    about = "Print a built-in data set as CSV, or write it to a file."
    return build_command(about, [*flags, _TABLES, _FORCE], run, operand)


def _separator(path: Path) -> str:
    if path.suffix.lower() not in _SEPARATORS:
        raise InputError(
            f"A data set is written as .csv or .tsv, and {path} is neither. Choose another name."
        )
    return _SEPARATORS[path.suffix.lower()]


def _write_tables(contents: dict[Path, bytes], force: bool) -> None:
    """A table has no room for a stamp, so without `force` it replaces only its own like."""
    from splitviz.export.files import check_writable, replacing

    for path, content in contents.items():
        check_writable(path, force=True)
        if not force and path.exists() and path.read_bytes() not in (b"", content):
            raise InputError(
                f"{path} holds something else, so it is left as it is. "
                "Choose another name, or add --force to replace it."
            )
    for path, content in contents.items():
        with replacing(path, force=True, stamped=False) as draft:
            draft.write_bytes(content)
        print_path(path)


def list_command() -> TyperCommand:
    def run(_: Given) -> None:
        fixed, generated = list[tuple[str, str]](), list[tuple[str, str]]()
        for name, builtin in BUILTINS.items():
            (generated if isinstance(builtin, Generated) else fixed).append((name, builtin.description))
        sections = {f"Scenes on {topic.lower()}": rows for topic, rows in by_topic(SCENES).items()}
        sections |= {"Data sets": fixed, "Generated data sets, which take --samples and --seed": generated}
        typer.echo(columns(sections))
        print(f"\nWorksheets: {', '.join(WITH_A_WORKSHEET)}")

    return build_command("List the scenes and the built-in data sets.", [], run)


BUILDERS = {"lecture": lecture_command, "data": data_command, "list": list_command}
