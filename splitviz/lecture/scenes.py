"""The scenes of one lecture. Clips that differ only in presentation share one, so it is fitted once."""

from collections.abc import Mapping
from typing import Any

from splitviz.lesson.builtin import scene_named
from splitviz.lesson.options import read_options
from splitviz.lesson.presentation import Presentation
from splitviz.lesson.scene import Scene


class Scenes:
    def __init__(self) -> None:
        self._made: dict[tuple[str, str], Scene] = {}

    def of(self, name: str, options: Mapping[str, Any]) -> Scene:
        kind = scene_named(name)
        own = read_options(options, kind, Presentation)[0]
        return self._made.setdefault((name, repr(sorted(own.items()))), kind(**own))
