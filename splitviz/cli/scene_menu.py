"""The step after `render`, `explain` and the like. The scene comes first, since it decides the options."""

from splitviz.base.errors import InputError
from splitviz.cli.completion import files_here
from splitviz.cli.flags import HELP
from splitviz.cli.menu import Command, Menu
from splitviz.cli.scene_names import builtin_summary, has_worksheet, is_scene_file
from splitviz.lesson.builtin import SCENES


class SceneMenu(Menu):
    heading = "Scenes"

    def __init__(self, action: str, about: str) -> None:
        super().__init__(
            name=action,
            help=about,
            options_metavar="",
            subcommand_metavar="SCENE [OPTIONS]",
            epilog=f"`splitviz {action} SCENE --help` lists a scene's options.",
        )
        self._action = action

    def scenes(self) -> list[str]:
        return list(SCENES)

    def names(self, completing: bool) -> list[str]:
        files = files_here("*.py") if completing else ["FILE.py"]
        if self._action == "script":
            files += files_here("*.toml") if completing else ["FILE.toml"]
        return [*self.scenes(), *files]

    def about(self, name: str) -> str:
        if _is_lecture(name):
            return "Every clip of a lecture."
        return builtin_summary(name) if name in SCENES else "A scene of your own."

    def own_flags(self, words: list[str]) -> list[str]:
        if words and (is_scene_file(words[0]) or not words[0].startswith("-")):
            return []
        if any(word in HELP.spellings for word in words):
            return [HELP.long]
        scenes = ", ".join(self.scenes())
        raise InputError(f"Name a scene first, as in: splitviz {self._action} 1d. The scenes are {scenes}.")

    def build(self, name: str, completing: bool) -> Command:
        from splitviz.cli.reading_script import lecture_script_command  # these import numpy
        from splitviz.cli.scene_commands import scene_command

        if self._action == "script" and _is_lecture(name):
            return lecture_script_command(name)
        return scene_command(self._action, name, completing)


class WorksheetMenu(SceneMenu):
    def scenes(self) -> list[str]:
        return list(filter(has_worksheet, SCENES))

    def names(self, completing: bool) -> list[str]:
        return [*self.scenes(), *(files_here("*.toml") if completing else ["FILE.toml"])]

    def about(self, name: str) -> str:
        return (
            "Each lesson of a lecture that has a worksheet." if _is_lecture(name) else builtin_summary(name)
        )

    def build(self, name: str, completing: bool) -> Command:
        from splitviz.cli.worksheet_command import lecture_worksheet_command, lesson_worksheet_command

        return lecture_worksheet_command(name) if _is_lecture(name) else lesson_worksheet_command(name)


def _is_lecture(name: str) -> bool:
    return name.lower().endswith(".toml")
