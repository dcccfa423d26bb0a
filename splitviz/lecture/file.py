"""Read a lecture file, and check all that can be checked without opening its data."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from splitviz.base.errors import InputError, suggest
from splitviz.base.paths import FONT_FILES, file_beside, user_path
from splitviz.base.plain import one_line, plain
from splitviz.base.toml_file import check_has_version, read_toml
from splitviz.data.sets.builtin import BUILTINS
from splitviz.export.delivery import Delivery
from splitviz.lecture.slide import Slide
from splitviz.lesson.builtin import SCENES, scene_named
from splitviz.lesson.options import Declared, declared
from splitviz.lesson.presentation import Presentation
from splitviz.stage.look import THEME_KEYS
from splitviz.text.catalogue import is_catalogue

FORMAT_VERSION = 1
SLIDE = "slide"
_TOP_KEYS = ("version", "title", "defaults", "clip")
_OF_THE_WHOLE = ("size", "fps", "draft")
_OF_A_FOREST = ("trees", "max_features")
_OF_STEPS = ("only", "caption", "captions", "say")  # of a lesson's: a slide inherits none of them
_PATHS_START = "Paths start from the lecture file's folder."

Values = dict[str, Any]


@dataclass(frozen=True)
class Entry:
    """One `[[clip]]`. Its values are checked, and its paths are whole."""

    origin: str
    scene: str
    number: int  # lessons and slides are counted apart, so that adding a slide renumbers no lesson
    own: Values
    inherited: Values  # the defaults that its scene has

    @property
    def is_slide(self) -> bool:
        return self.scene == SLIDE

    @property
    def values(self) -> Values:
        """A table of its own replaces a shared one here. `DefaultTables` merges them."""
        return self.inherited | self.own

    @property
    def title(self) -> str:
        """Of a slide."""
        return one_line(plain(self.own["title"]))


@dataclass(frozen=True)
class LectureFile:
    title: str
    entries: list[Entry]


def read_lecture(path: Path, overrides: Mapping[str, Any]) -> LectureFile:
    """`overrides` are checked options that replace those in `[defaults]`."""
    with located(str(path)):
        document = _document(path)
    folder, defaults = path.absolute().parent, document.get("defaults", {})
    with located(f"{path}, [defaults]"):
        _check_defaults(defaults, folder)
    entries, counts = [], Counter[str]()
    for table in document["clip"]:
        own, kind = dict(table), SLIDE if table.get("scene") == SLIDE else "clip"
        counts[kind] += 1
        with located(origin := f"{path}, {kind} {counts[kind]}"):
            scene = _scene(own)
        label = one_line(str(own.get("title", ""))) if scene == SLIDE else scene
        with located(origin := f"{origin} ({label})" if label else origin):
            for key in own.keys() & _OF_THE_WHOLE:
                raise InputError(f"{key} belongs to the whole lecture. Move it to [defaults].")
            if scene == SLIDE:
                own, inherited = _slide(own, defaults, folder)
            else:
                own, inherited = _lesson(scene, own, defaults, folder)
            entries.append(Entry(origin, scene, counts[kind], own, inherited | dict(overrides)))
    return LectureFile(one_line(plain(document.get("title", ""))), entries)


@contextmanager
def located(origin: str) -> Iterator[None]:
    """Say where a refusal comes from, and spell its options as the file does."""
    try:
        yield
    except InputError as error:
        message = re.sub(
            r"(?<![\w'\"/-])--(?:no-)?([a-z][a-z-]*)", lambda flag: flag[1].replace("-", "_"), str(error)
        )
        raise InputError(f"{origin}: {message}") from error


def _document(path: Path) -> dict[str, Any]:
    document = read_toml(path, FORMAT_VERSION)
    if document.keys() & {SLIDE, "slides"}:
        raise InputError(
            'A slide is a clip, which keeps it in order. Write [[clip]], and under it scene = "slide".'
        )
    for key in document:
        if key in declared(Presentation).keys() - _TOP_KEYS:
            raise InputError(f"{key} is an option. Move it under [defaults].")
    _check_keys(document, _TOP_KEYS)
    check_has_version(document, FORMAT_VERSION)
    if not isinstance(document.get("title", ""), str):
        raise InputError("title takes text. Put it in quotes.")
    if not isinstance(document.get("defaults", {}), dict):
        raise InputError("defaults is one table. Write [defaults], in single brackets.")
    clips = document.get("clip")
    if not (clips and isinstance(clips, list) and all(isinstance(each, dict) for each in clips)):
        raise InputError('There are no clips. Add [[clip]], in double brackets, and under it scene = "1d".')
    return document


def _scene(table: dict[str, Any]) -> str:
    """Take the scene's name out of a clip's table."""
    if "scene" not in table:
        misspelt = [key for key in table if suggest(key, ["scene"]).startswith("Did")]
        _check_keys(misspelt, ["scene"])
        raise InputError('It names no scene. Add one, such as scene = "1d".')
    name = str(table.pop("scene"))
    if name not in (known := [*SCENES, SLIDE]):
        raise InputError(f"There is no built-in scene {name!r}. {suggest(name, known)}")
    return name


def _lesson(scene: str, table: Values, defaults: Values, folder: Path) -> tuple[Values, Values]:
    """Its own values, and those that it inherits."""
    options = _options_of(scene)
    _check_keys(table, options)
    # A count meant for `forest` or `boost` would make this another lesson, so the clip has to ask for it.
    withheld = _OF_A_FOREST if scene == "importance" and "trees" not in table else ()
    shared = {key: value for key, value in defaults.items() if key in options and key not in withheld}
    inherited = _read(shared, options, folder)
    return _read(table, options, folder), inherited


def _slide(table: Values, defaults: Values, folder: Path) -> tuple[Values, Values]:
    """Its own values, and those that it inherits."""
    looks = {name: each for name, each in declared(Presentation).items() if name not in _OF_STEPS}
    del looks["title"]
    options = declared(Slide) | {"say": declared(Presentation)["say"]} | looks
    _check_keys(table, options)
    # As one text, `say` is for the whole slide, whatever equals signs it has.
    whole = {"say": plain(table["say"])} if isinstance(table.get("say"), str) else {}
    own = _read({key: value for key, value in table.items() if key not in whole}, options, folder) | whole
    if not one_line(own.get("title", "")):
        raise InputError('A slide needs a title. Add one, such as title = "What is a tree?".')
    if "picture" in own:
        own["picture"] = file_beside(folder, own["picture"], _PATHS_START)
    return own, _read({key: value for key, value in defaults.items() if key in looks}, looks, folder)


def _options_of(scene: str) -> dict[str, Declared]:
    options = declared(scene_named(scene)) | declared(Presentation)
    return {name: each for name, each in options.items() if not each.option.python_only}


def _check_keys(keys: Iterable[str], known: Iterable[str]) -> None:
    for key in keys:
        if key not in known:
            raise InputError(f"There is no key {key!r} here. {_home_of(key) or suggest(key, known, most=40)}")


def _home_of(key: str) -> str:
    """Where a key goes that is spelt right, but belongs in no lecture file."""
    if output := declared(Delivery).get(key):
        return f"It is an output option, so give '{output.flag}' on the command line."
    if key in set(THEME_KEYS) - {*_TOP_KEYS, *declared(Presentation), "text"}:  # text is as likely a slide's
        return "It belongs in a theme file, which the key theme names."
    return ""


def _check_defaults(defaults: Mapping[str, Any], folder: Path) -> None:
    """Each must be an option of some scene, with a value that some scene takes."""
    scenes = [_options_of(scene) for scene in SCENES]
    _check_keys(defaults, dict.fromkeys(name for options in scenes for name in options))
    for key, value in defaults.items():
        refusals, holders = [], [options for options in scenes if key in options]
        for options in holders:
            try:
                _read({key: value}, options, folder)
            except InputError as error:
                refusals.append(error)
        if len(refusals) == len(holders):
            raise refusals[0]


def _read(table: Mapping[str, Any], options: Mapping[str, Declared], folder: Path) -> dict[str, Any]:
    values: dict[str, Any] = {key: options[key].read(value) for key, value in table.items()}
    for key, value in values.items():
        # In Python these also take frames and arrays, so their declarations let anything through.
        is_a_table = options[key].option.takes_table and isinstance(value, dict)
        if options[key].kind is object and not is_a_table:
            texts = value if options[key].repeats and isinstance(value, list) else [value]
            if not all(isinstance(text, str) for text in texts):
                raise InputError(f"{key} takes text, not {value!r}. Put it in quotes.")
    if values.get("data") == "-":
        raise InputError("A lecture cannot read standard input. Give data the name of a file.")
    if (data := values.get("data")) is not None and data not in BUILTINS:
        mend = _PATHS_START if Path(data).suffix else suggest(data, BUILTINS)
        values["data"] = file_beside(folder, data, mend)
    if values.get("font", "").lower().endswith(FONT_FILES):
        values["font"] = str(file_beside(folder, values["font"], _PATHS_START))
    if values.get("theme", "").lower().endswith(".toml"):
        values["theme"] = str(file_beside(folder, values["theme"], _PATHS_START))
    if is_catalogue(values.get("language", "")):
        values["language"] = str(file_beside(folder, values["language"], _PATHS_START))
    if values.get("voice", "").lower().endswith(".onnx"):
        values["voice"] = str(folder / user_path(values["voice"]))
    if values.get("recordings"):
        values["recordings"] = str(folder / user_path(values["recordings"]))
    return values
