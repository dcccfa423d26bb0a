"""What each command does with its arguments."""

import json
import sys
from pathlib import Path
from typing import Any

from splitviz.api import clip, scene_named
from splitviz.catalogue import SCENES
from splitviz.cli.arguments import Parser
from splitviz.cli.report import report
from splitviz.cli.terminal import inert, progress_bar, say
from splitviz.data.builtin import BUILTINS, as_csv
from splitviz.errors import InputError
from splitviz.options import declared
from splitviz.presentation import Presentation
from splitviz.scene import DataScene


def _about(scene: type) -> str:
    return (scene.__doc__ or "").strip().partition("\n")[0]


def _scene_parser(command: str, arguments: list[str]) -> Parser:
    """The scene comes first, since it decides which options there are."""
    if not arguments or arguments[0].startswith("-"):
        if {"-h", "--help"} & set(arguments):
            print(f"usage: splitviz {command} SCENE [options]\n\n{_scene_lines()}\n")
            print(f"`splitviz {command} SCENE --help` lists a scene's options.")
            raise SystemExit(0)
        raise InputError(
            f"Name a scene first, as in: splitviz {command} 1d. The scenes are {', '.join(SCENES)}."
        )
    scene = scene_named(arguments[0])
    parser = Parser(f"{command} {arguments[0]}", "[options]", _about(scene))
    parser.add_options(
        scene, Presentation, notes={"data": scene.default_data} if issubclass(scene, DataScene) else {}
    )
    return parser


def render(arguments: list[str]) -> None:
    parser = _scene_parser("render", arguments)
    parser.add_argument(
        "-o", "--output", metavar="PATH", help="the extension picks the format (default: output/SCENE.mp4)"
    )
    options = vars(parser.parse_args(arguments[1:]))
    path = Path(options.pop("output", f"output/{arguments[0]}.mp4")).expanduser()
    lesson = clip(arguments[0], **options)
    from splitviz.export.save import save

    with progress_bar(path.name) as progress:
        save(lesson.film, path, progress)
    say(lesson.summary())
    print(inert(str(path)))


def explain(arguments: list[str]) -> None:
    parser = _scene_parser("explain", arguments)
    parser.add_argument("--json", action="store_true", help="print every number, as JSON")
    options = vars(parser.parse_args(arguments[1:]))
    as_json = options.pop("json", False)
    lesson = clip(arguments[0], **options)
    if as_json:
        print(json.dumps(lesson.explain(), allow_nan=False))
        say(lesson.summary())
    else:
        print(inert(report(lesson.summary(), lesson.explain(brief=True))))


def data(arguments: list[str]) -> None:
    parser = Parser("data", "NAME [options]", "Print a built-in data set as CSV.")
    parser.add_argument("name", metavar="NAME", help=", ".join(BUILTINS))
    shared = {name: declared(DataScene)[name] for name in ("samples", "seed", "noise")}
    for each in shared.values():
        parser.add_argument(each.flag, metavar=each.option.metavar, help=each.option.help)
    given = vars(parser.parse_args(arguments))
    options: dict[str, Any] = {name: each.read(given.get(name)) for name, each in shared.items()}
    sys.stdout.write(as_csv(given["name"], **options))


def _scene_lines() -> str:
    return "\n".join(["Scenes:", *(f"  {name:14}{_about(scene_named(name))}" for name in SCENES)])


def list_all(arguments: list[str]) -> None:
    Parser("list", "", "List the scenes and the built-in data sets.").parse_args(arguments)
    print(_scene_lines())
    print(
        "\nData sets:", *(f"  {name:14}{builtin.description}" for name, builtin in BUILTINS.items()), sep="\n"
    )
