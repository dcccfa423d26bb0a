"""What each command does with its arguments."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from splitviz.api import Clip
from splitviz.base.errors import InputError
from splitviz.base.paths import user_path
from splitviz.base.plain import inert
from splitviz.cli.arguments import Parser
from splitviz.cli.outside import is_scene_file, pointing_into, scene_in
from splitviz.cli.report import report
from splitviz.cli.terminal import print_path, progress_bar, say
from splitviz.data.builtin import BUILTINS, as_csv
from splitviz.export.delivery import FORMATS, Delivery
from splitviz.export.programme import Programme
from splitviz.lesson.builtin import SCENES, scene_named
from splitviz.lesson.options import declared, read_options
from splitviz.lesson.presentation import Presentation
from splitviz.lesson.scene import Scene
from splitviz.lesson.table_scenes import DataScene

_OF_ONE_CLIP = ("title", "caption", "only")


def _about(scene: type) -> str:
    return (scene.__doc__ or "").strip().partition("\n")[0]


@contextmanager
def _scene(command: str, arguments: list[str]) -> Iterator[tuple[str, type[Scene], Parser]]:
    """The scene comes first, since it decides which options there are."""
    if not arguments or (arguments[0].startswith("-") and not is_scene_file(arguments[0])):
        if {"-h", "--help"} & set(arguments):
            print(f"usage: splitviz {command} SCENE [options]\n\n{_scene_lines()}")
            print(f"  {'FILE.py':14}A scene of your own.\n")
            print(f"`splitviz {command} SCENE --help` lists a scene's options.")
            raise SystemExit(0)
        raise InputError(
            f"Name a scene first, as in: splitviz {command} 1d. The scenes are {', '.join(SCENES)}."
        )
    name = arguments[0]
    with pointing_into(name):
        scene = scene_in(name) if is_scene_file(name) else scene_named(name)
        parser = Parser(f"{command} {name}", "[options]", _about(scene))
        notes = {"data": scene.default_data} if issubclass(scene, DataScene) else {}
        parser.add_options(scene, Presentation, notes=notes)
        yield Path(name).stem, scene, parser


def _add_outputs(parser: Parser, stem: str) -> None:
    about = f"{', '.join(FORMATS)}; repeat for more (default: output/{stem}.mp4)"
    parser.group("Output").add_argument(
        "-o", "--output", action="append", metavar="PATH", help=about.replace("%", "%%")
    )
    parser.add_options(Delivery)


def _take_outputs(options: dict[str, Any], stem: str) -> tuple[list[Path], Delivery]:
    paths = [user_path(path) for path in options.pop("output", [f"output/{stem}.mp4"])]
    given = {name: options.pop(name) for name in declared(Delivery) if name in options}
    given.setdefault("jobs", 2 if (os.cpu_count() or 1) >= 4 else 1)
    return paths, Delivery(**read_options(given, Delivery)[0])


def _save(programme: Programme, paths: list[Path], delivery: Delivery) -> list[str]:
    """Returns notes for the summary."""
    from splitviz.export.save import save

    return save(programme, paths, delivery, progress_bar, print_path).notes


def render(arguments: list[str]) -> None:
    with _scene("render", arguments) as (name, scene, parser):
        _add_outputs(parser, name)
        options = parser.read(arguments[1:])
        paths, delivery = _take_outputs(options, name)
        lesson = Clip.of(name, scene, options)
        notes = _save(lesson.programme(), paths, delivery)
        say("\n".join([lesson.summary(), *notes]))


def explain(arguments: list[str]) -> None:
    with _scene("explain", arguments) as (name, scene, parser):
        parser.add_argument("--json", action="store_true", help="print every number, as JSON")
        options = parser.read(arguments[1:])
        as_json = options.pop("json", False)
        lesson = Clip.of(name, scene, options)
        if as_json:
            print(json.dumps(lesson.explain(), allow_nan=False))
            say(lesson.summary())
        else:
            print(inert(report(lesson.summary(), lesson.explain(brief=True))))


def preview(arguments: list[str]) -> None:
    with _scene("preview", arguments) as (name, scene, parser):
        lesson = Clip.of(name, scene, parser.read(arguments[1:]))
        from splitviz.cli.preview import show

        say(lesson.summary())
        show(lesson.film)


def lecture(arguments: list[str]) -> None:
    about = "Render the clips of a lecture file as one. Picture and time options replace its [defaults]."
    parser = Parser("lecture", "FILE.toml [options]", about)
    parser.add_argument("file", metavar="FILE.toml", help="the lecture")
    parser.add_options(Presentation, without=_OF_ONE_CLIP)
    _add_outputs(parser, "FILE")
    options = parser.read(arguments)
    file = user_path(options.pop("file"))
    paths, delivery = _take_outputs(options, file.stem)
    from splitviz.lecture.assemble import Lecture

    whole = Lecture(file, read_options(options, Presentation)[0])
    notes = _save(whole.programme, paths, delivery)
    say("\n".join([whole.summary(), *notes]))


def data(arguments: list[str]) -> None:
    parser = Parser("data", "NAME [options]", "Print a built-in data set as CSV.")
    parser.add_argument("name", metavar="NAME", help=", ".join(BUILTINS))
    shared = {name: declared(DataScene)[name] for name in ("samples", "seed", "noise")}
    for each in shared.values():
        parser.add_argument(each.flag, metavar=each.option.metavar, help=each.option.help)
    given = parser.read(arguments)
    options: dict[str, Any] = {name: each.read(given.get(name)) for name, each in shared.items()}
    sys.stdout.write(as_csv(given["name"], **options))


def _scene_lines() -> str:
    return "\n".join(["Scenes:", *(f"  {name:14}{_about(scene_named(name))}" for name in SCENES)])


def list_all(arguments: list[str]) -> None:
    Parser("list", "", "List the scenes and the built-in data sets.").read(arguments)
    print(_scene_lines())
    print(
        "\nData sets:", *(f"  {name:14}{builtin.description}" for name, builtin in BUILTINS.items()), sep="\n"
    )
