"""Run a scene from a user's own file, and point at their line when it goes wrong."""

import inspect
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from splitviz.errors import InputError, SplitvizError
from splitviz.scene import Scene

_MODULE = "splitviz_outside_scene"  # not the file's own name, which might hide a real module


def is_scene_file(name: str) -> bool:
    return name.lower().endswith(".py")


def scene_in(name: str) -> type[Scene]:
    path = Path(name).expanduser()
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}. Check the path.") from error
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    module.__file__ = str(path.absolute())
    sys.path.append(str(path.absolute().parent))  # for modules kept beside it
    exec(compile(source, name, "exec"), vars(module))
    defined = {
        each
        for each in vars(module).values()
        if isinstance(each, type) and issubclass(each, Scene) and each.__module__ == _MODULE
    }
    scenes = [each for each in defined if not any(each in other.__mro__[1:] for other in defined)]
    if len(scenes) != 1:
        found = " and ".join(sorted(each.__name__ for each in scenes)) or "none"
        raise InputError(f"{name} should define one subclass of splitviz.Scene, and it has {found}.")
    return _complete(name, scenes[0])


def _complete(name: str, scene: type[Scene]) -> type[Scene]:
    wanted = [key for base in scene.__mro__ for key in inspect.get_annotations(base)]
    missing = [*sorted(scene.__abstractmethods__)]
    missing += [key for key in ("question", "default_data") if key in wanted and not hasattr(scene, key)]
    if missing:
        raise InputError(f"{name}: the class {scene.__name__} must define {' and '.join(missing)}.")
    return scene


@contextmanager
def pointing_into(name: str) -> Iterator[None]:
    """While a scene file runs, a fault becomes a message with the last line of that file to be reached."""
    try:
        yield
    except Exception as error:
        if not is_scene_file(name):
            raise
        frames = list(traceback.walk_tb(error.__traceback__))
        lines = [line for frame, line in frames if frame.f_code.co_filename == name]
        if isinstance(error, SyntaxError) and error.filename == name:
            raise InputError(f"{name}, line {error.lineno}: SyntaxError: {error.msg}") from error
        # Bad data or a full disk is no fault of the file, but asking after a step that it lacks is.
        about_steps = frames[-1][0].f_globals.get("__name__", "").startswith("splitviz.story")
        if isinstance(error, SplitvizError) and not (lines and about_steps):
            raise
        if isinstance(error, OSError | MemoryError) and not lines:
            raise
        kind = "" if isinstance(error, SplitvizError) else f"{type(error).__name__}: "
        raise InputError(f"{name}{f', line {lines[-1]}' if lines else ''}: {kind}{error}") from error
