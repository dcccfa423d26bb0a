"""The step after `render`, `explain` and the like. The scene comes first, since it decides the options."""

from splitviz.base.errors import InputError
from splitviz.cli.completion import files_here
from splitviz.cli.flags import HELP
from splitviz.cli.help_text import help_screen
from splitviz.cli.menu import Command, Menu
from splitviz.cli.scene_names import by_topic, is_scene_file
from splitviz.lesson.builtin import SCENES, WITH_A_WORKSHEET

_FILES = {".py": "A scene that you wrote", ".toml": "The lessons of a lecture file"}
_SUFFIXES = {"script": (".py", ".toml"), "worksheet": (".toml",)}  # the other actions take only .py


class SceneMenu(Menu):
    def __init__(self, action: str, about: str) -> None:
        super().__init__(name=action, help=about, rich_markup_mode=None)
        self._action, self._about = action, about
        self._scenes = WITH_A_WORKSHEET if action == "worksheet" else tuple(SCENES)
        self._suffixes = _SUFFIXES.get(action, (".py",))

    def names(self) -> list[str]:
        return [*self._scenes, *(name for suffix in self._suffixes for name in files_here(f"*{suffix}"))]

    def about(self, name: str) -> str:
        return SCENES[name].gist if name in SCENES else _FILES[".toml" if _is_lecture(name) else ".py"]

    def screen(self) -> str:
        command, own = f"splitviz {self._action}", [(f"FILE{each}", _FILES[each]) for each in self._suffixes]
        examples = [
            (f"{command} grow", "on data that is built in"),
            (f"{command} grow --help", "its options"),
        ]
        sections = {**by_topic(self._scenes), "Your own": own}
        return help_screen(f"{command} SCENE [OPTIONS]", f"{self._about}.", sections, examples)

    def own_flags(self, words: list[str]) -> list[str]:
        if words and (is_scene_file(words[0]) or not words[0].startswith("-")):
            return []
        if any(word in HELP.spellings for word in words):
            return [HELP.long]
        scenes = ", ".join(self._scenes)
        raise InputError(f"Name a scene first, as in: splitviz {self._action} 1d. The scenes are {scenes}.")

    def build(self, name: str, completing: bool) -> Command:
        from splitviz.cli.reading_script import lecture_script_command  # these import numpy
        from splitviz.cli.scene_commands import scene_command

        if self._action == "script" and _is_lecture(name):
            return lecture_script_command(name)
        return scene_command(self._action, name, completing)


class WorksheetMenu(SceneMenu):
    def build(self, name: str, completing: bool) -> Command:
        from splitviz.cli.worksheet_command import lecture_worksheet_command, lesson_worksheet_command

        return lecture_worksheet_command(name) if _is_lecture(name) else lesson_worksheet_command(name)


def _is_lecture(name: str) -> bool:
    return name.lower().endswith(".toml")
