"""What can be told of a scene from its name, without running it."""

from collections.abc import Iterable

from splitviz.cli.help_text import Sections
from splitviz.lesson.builtin import SCENES


def is_scene_file(name: str) -> bool:
    return name.lower().endswith(".py")


def by_topic(names: Iterable[str]) -> Sections:
    topics: dict[str, list[tuple[str, str]]] = {}
    for name in names:
        topics.setdefault(SCENES[name].topic, []).append((name, SCENES[name].gist))
    return topics
