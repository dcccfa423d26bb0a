"""`render`, `explain`, `script` and `preview`, each for one scene."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from typer.core import TyperCommand

from splitviz.api import Clip
from splitviz.base.errors import InputError
from splitviz.base.plain import inert
from splitviz.cli.build import build_command
from splitviz.cli.flags import HELP, Flag, Given, flags_of, values_of
from splitviz.cli.outputs import Outputs, output_flags
from splitviz.cli.outside import pointing_into, scene_in
from splitviz.cli.reading_script import print_script
from splitviz.cli.report import report
from splitviz.cli.scene_names import is_scene_file
from splitviz.cli.status import status_line
from splitviz.cli.terminal import say
from splitviz.data.sets.builtin import BUILTINS
from splitviz.lesson.builtin import scene_named
from splitviz.lesson.data_scene import DataScene
from splitviz.lesson.facts import Facts
from splitviz.lesson.presentation import SILENT, Presentation
from splitviz.lesson.scene import Scene

_JSON = Flag(name="json", long="--json", help="print every number, as JSON")


def scene_command(action: str, name: str, completing: bool) -> TyperCommand:
    with pointing_into(name):
        return _command(action, name, _scene(name, completing))


def _command(action: str, name: str, scene: type[Scene]) -> TyperCommand:
    stem = Path(name).stem
    clip_flags = [*_scene_flags(scene), *flags_of(Presentation)]
    action_flags = {"render": output_flags(stem), "explain": [_JSON]}.get(action, [])
    _refuse_clashes(name, [*clip_flags, *action_flags, HELP])

    def run(given: Given) -> None:
        def fitted(**fixed: object) -> Clip:
            with status_line(f"fitting {stem}"):
                return Clip.of(stem, scene, values_of(clip_flags, given) | fixed)

        with pointing_into(name):
            if action == "render":
                _render(Outputs(stem, given), fitted())
            elif action == "explain":
                _explain(fitted(), as_json=_JSON in given)
            elif action == "script":
                print_script(fitted(**SILENT).film)
            else:
                _preview(fitted())

    about = (scene.__doc__ or "").strip().partition("\n")[0]
    examples = _examples(name, issubclass(scene, DataScene)) if action == "render" else []
    return build_command(about, [*clip_flags, *action_flags], run, examples=examples)


def _examples(name: str, takes_data: bool) -> list[tuple[str, str]]:
    render = f"splitviz render {name}"
    return [
        (f"{render} --draft", "a small, quick look"),
        *([(f"{render} --data my.csv", "on your own table")] if takes_data else []),
        (f"{render} -o a.pptx", "a slide for each step"),
        (f"splitviz explain {name}", "its steps and their placeholders"),
    ]


def _scene(name: str, completing: bool) -> type[Scene]:
    if not is_scene_file(name):
        return scene_named(name)
    # Pressing Tab must not run a user's code, so it offers only the options that every scene has.
    if completing:
        return Scene
    with status_line(f"running {name}"):
        return scene_in(name)


def _scene_flags(scene: type[Scene]) -> list[Flag]:
    flags = flags_of(scene)
    if not issubclass(scene, DataScene):
        return flags
    return [
        replace(flag, default=scene.default_data, examples=tuple(BUILTINS)) if flag.name == "data" else flag
        for flag in flags
    ]


def _refuse_clashes(name: str, flags: Sequence[Flag]) -> None:
    """Of two flags that are spelt alike, the first is the scene's."""
    first: dict[str, Flag] = {}
    for flag in flags:
        if earlier := first.get(flag.long):
            raise InputError(
                f"{name}: there is already an option {flag.long}. Rename the field {earlier.name}."
            )
        first[flag.long] = flag


def _render(outputs: Outputs, clip: Clip) -> None:
    notes = outputs.write(clip.programme())
    say("\n".join([_summary(clip), *notes]))


def _explain(clip: Clip, as_json: bool) -> None:
    with status_line("gathering the numbers"):
        facts, summary = clip.explain(brief=not as_json), clip.summary()
        text = _json(facts) if as_json else inert(report(summary, facts))
    print(text)
    if as_json:
        say(summary)


def _json(facts: Facts) -> str:
    """A long list is written row by row, since one call on it would stop the status line for seconds."""
    dumps = json.JSONEncoder(allow_nan=False).encode

    def dumped(value: object) -> str:
        return f"[{', '.join(map(dumps, value))}]" if isinstance(value, list) else dumps(value)

    members = (f"{dumps(str(key))}: {dumped(value)}" for key, value in facts.items())
    return f"{{{', '.join(members)}}}"


def _preview(clip: Clip) -> None:
    if clip.film.narrator:
        raise InputError("The preview has no sound. To hear it soon, render with --draft.")
    with status_line("loading matplotlib"):
        from splitviz.cli.preview import show
    say(_summary(clip))
    show(clip.film)


def _summary(clip: Clip) -> str:
    with status_line("summing up"):  # it may tell of a result that no step showed
        return clip.summary()
