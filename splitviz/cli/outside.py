"""Run a scene from a user's own file, and point at their line when it goes wrong."""

import inspect
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

from splitviz.base.errors import InputError, SplitvizError
from splitviz.base.paths import user_path
from splitviz.cli.scene_names import is_scene_file
from splitviz.lesson.scene import Scene

_MODULE = "splitviz_outside_scene"  # not the file's own name, which might hide a real module


def scene_in(name: str) -> type[Scene]:
    path = user_path(name)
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
        if is_scene_file(name) and (message := _fault_in(name, error)):
            raise InputError(message) from error
        raise


def _fault_in(name: str, error: BaseException) -> str | None:
    """None if the file is not to blame, as for bad data or a full disk."""
    if isinstance(error, SyntaxError) and error.filename == name:
        return f"{name}, line {error.lineno}: SyntaxError: {error.msg}"
    if type(error) is SplitvizError and isinstance(error.__cause__, OSError):
        return _fault_in(name, error.__cause__)  # met while writing, but perhaps not by the writer
    frames = list(traceback.walk_tb(error.__traceback__))
    lines = [line for frame, line in frames if frame.f_code.co_filename == name]
    place = f"{name}, line {lines[-1]}" if lines else name
    if isinstance(error, SplitvizError):
        about_steps = frames[-1][0].f_globals.get("__name__", "").startswith("splitviz.story")
        return f"{place}: {error}" if lines and about_steps else None
    if isinstance(error, OSError | MemoryError) and not lines:
        return None
    return f"{place}: {type(error).__name__}: {error}"
