"""`lecture`, `data` and `list`: the commands that take no scene."""

import sys

from typer.core import TyperCommand

from splitviz.base.paths import user_path
from splitviz.cli.build import build_command
from splitviz.cli.flags import Given, Operand, flags_of, values_of
from splitviz.cli.outputs import Outputs, output_flags
from splitviz.cli.scene_names import builtin_summary
from splitviz.cli.terminal import say
from splitviz.data.builtin import BUILTINS, as_csv
from splitviz.lesson.builtin import SCENES
from splitviz.lesson.options import read_options
from splitviz.lesson.presentation import Presentation
from splitviz.lesson.table_scenes import DataScene

_OF_ONE_CLIP = ("title", "caption", "only")
_OF_GENERATED_DATA = ("samples", "seed", "noise")


def lecture_command() -> TyperCommand:
    operand = Operand("FILE.toml", "the lecture")
    flags = flags_of(Presentation, without=_OF_ONE_CLIP)

    def run(given: Given) -> None:
        from splitviz.lecture.assemble import Lecture

        file = user_path(given[operand])
        outputs = Outputs(file.stem, given)
        lecture = Lecture(file, read_options(values_of(flags, given), Presentation)[0])
        notes = outputs.write(lecture.programme)
        say("\n".join([lecture.summary(), *notes]))

    about = "Render the clips of a lecture file as one. Picture and time options replace its [defaults]."
    return build_command(about, [*flags, *output_flags("FILE")], run, operand)


def data_command() -> TyperCommand:
    operand = Operand("NAME", ", ".join(BUILTINS), choices=tuple(BUILTINS))
    flags = [flag for flag in flags_of(DataScene) if flag.name in _OF_GENERATED_DATA]

    def run(given: Given) -> None:
        sys.stdout.write(as_csv(given[operand], **read_options(values_of(flags, given), DataScene)[0]))

    return build_command("Print a built-in data set as CSV.", flags, run, operand)


def list_command() -> TyperCommand:
    def run(_: Given) -> None:
        print("Scenes:")
        for name in SCENES:
            print(f"  {name:14}{builtin_summary(name)}")
        print("\nData sets:")
        for name, builtin in BUILTINS.items():
            print(f"  {name:14}{builtin.description}")

    return build_command("List the scenes and the built-in data sets.", [], run)


BUILDERS = {"lecture": lecture_command, "data": data_command, "list": list_command}
