"""The flags that say which files to write, and the writing of them."""

from dataclasses import replace
from pathlib import Path

from splitviz.base.paths import user_path
from splitviz.base.waits import doing
from splitviz.cli.flags import Flag, Given, flags_of, values_of
from splitviz.cli.status import status_line
from splitviz.cli.terminal import print_path
from splitviz.export.delivery import FORMATS, VIDEOS, Delivery
from splitviz.export.programme import Programme
from splitviz.lesson.options import read_options

_OUTPUT = Flag(
    name="output",
    long="--output",
    short="-o",
    help=f"{', '.join(FORMATS)}; repeat for more",
    metavar="PATH",
    repeats=True,
)


def output_flags(stem: str) -> list[Flag]:
    return [replace(_OUTPUT, default=_usual_path(stem)), *flags_of(Delivery)]


def _usual_path(stem: str) -> str:
    return f"output/{stem}.mp4"


class Outputs:
    """Made before the lesson is, so that a bad option is refused without a wait."""

    def __init__(self, stem: str, given: Given) -> None:
        options = values_of(output_flags(stem), given)
        self._paths: list[Path] = [user_path(path) for path in options.pop("output", [_usual_path(stem)])]
        self._delivery = Delivery(**read_options(options, Delivery)[0])
        self._delivery.check(self._paths)

    @property
    def have_sound(self) -> bool:
        return any(path.suffix.lower() in VIDEOS for path in self._paths)

    def write(self, programme: Programme) -> list[str]:
        """Returns notes for the summary."""
        with status_line("laying out", print_path) as report:
            from splitviz.export.save import save

            saved = save(programme, self._paths, self._delivery, lambda name: doing(f"making {name}"), report)
        return saved.notes
