"""What can be told of a scene from its name, without running it."""

import ast
from importlib.util import find_spec
from pathlib import Path

from splitviz.lesson.builtin import SCENES, scene_named


def is_scene_file(name: str) -> bool:
    return name.lower().endswith(".py")


def summary_of(scene: type) -> str:
    return _first_line(scene.__doc__)


def builtin_summary(name: str) -> str:
    """Read from the scene's source where it can be, since importing a scene means waiting for numpy."""
    source = _source(SCENES[name])
    return _first_line(ast.get_docstring(source)) if source else summary_of(scene_named(name))


def has_worksheet(name: str) -> bool:
    """Told from the source too."""
    if source := _source(SCENES[name]):
        return "ByHand" in map(ast.unparse, source.bases)
    return hasattr(scene_named(name), "worksheet")


def _source(place: str) -> ast.ClassDef | None:
    module, _, class_name = place.partition(":")
    spec = find_spec(f"splitviz.scenes.{module}")
    if spec is None or spec.origin is None or not spec.origin.endswith(".py"):
        return None
    for node in ast.parse(Path(spec.origin).read_bytes()).body:
        if isinstance(node, ast.ClassDef) and node.name == class_name:
            return node
    return None


def _first_line(docstring: str | None) -> str:
    return (docstring or "").strip().partition("\n")[0]
