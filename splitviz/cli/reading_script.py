"""`splitviz script`: the narration as a lecturer reads it, with a file name for each recording."""

from collections.abc import Iterator
from pathlib import Path

from typer.core import TyperCommand

from splitviz.base.paths import user_path
from splitviz.base.plain import inert, one_line
from splitviz.cli.build import build_command
from splitviz.cli.commands import lecture_flags
from splitviz.cli.flags import Given, values_of
from splitviz.cli.status import status_line
from splitviz.lesson.film import Film
from splitviz.lesson.options import read_options
from splitviz.lesson.presentation import Presentation


def print_script(film: Film, folder: str = "") -> None:
    print(inert("\n".join(_lines(film, folder))))


def _lines(film: Film, folder: str) -> Iterator[str]:
    # A slide with nothing but its title draws it as a card does, so it is that step's caption.
    yield f"# {film.title or film.question or film.script.spans[0].caption}\n"
    for step in film.script.playing:
        yield f"{folder}{step.name}.wav"
        for line in step.lines:
            yield f"    {one_line(line.text)}"
            if line.is_question:
                yield "    ..."  # time to think
        yield ""


def lecture_script_command(name: str) -> TyperCommand:
    flags = lecture_flags()

    def run(given: Given) -> None:
        overrides = read_options(values_of(flags, given), Presentation)[0]
        with status_line(f"checking {name}"):
            from splitviz.lecture.assemble import films_of

            films = films_of(user_path(name), overrides)
        for folder, film in films.items():
            print_script(film, f"{folder}/")

    return build_command(f"Print the narration of {Path(name).name}, a folder for each clip.", flags, run)
