"""The way in from Python: `worksheet()`."""

import os
import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from splitviz.base.errors import InputError
from splitviz.base.paths import user_path
from splitviz.export.inputs import scene_inputs
from splitviz.lesson.data_scene import DataScene
from splitviz.lesson.facts import Facts
from splitviz.lesson.options import dealt, declared
from splitviz.lesson.scene import Scene
from splitviz.sheets import lessons
from splitviz.sheets.facts import sheet_facts
from splitviz.sheets.lessons import Assignment
from splitviz.sheets.options import Layout, Practice, Saving, lesson_options
from splitviz.text import counts


class Worksheet:
    """Exercises on one lesson or on a lecture's, with their solutions."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        first = assignment.variants[0]
        self._styles = [posed.layout.style() for posed in first]
        # Noted now, since the working directory may change before it is saved.
        self._inputs = [
            *assignment.inputs,
            *(path for posed in first for path in scene_inputs(posed.scene)),
            *(path for style in self._styles for path in style.inputs),
        ]

    @classmethod
    def of_lesson(cls, name: str, kind: type[DataScene], given: Mapping[str, object]) -> "Worksheet":
        options, asked, shown = dealt(given, lesson_options(kind), declared(Practice), declared(Layout))
        practice, layout = Practice(**asked), Layout(**shown)
        if lessons.has_own_table(options):
            lessons.check_for_own_table(asked)
            return cls(Assignment([[lessons.on_own_table(name, kind, options, layout)]], [[]]))
        lessons.check_for_practice(kind, options)
        tables, numbers = lessons.PracticeTables(), range(1, practice.variants + 1)
        variants = [[tables.pose((name, kind), options, layout, practice, number)] for number in numbers]
        return cls(Assignment(variants, [[f"a practice table from seed {practice.seed}"]]))

    @classmethod
    def of_lecture(cls, path: Path, given: Mapping[str, object]) -> "Worksheet":
        from splitviz.sheets.course import read_course  # imports matplotlib

        return cls(read_course(path, *dealt(given, declared(Practice), declared(Layout))))

    def explain(self) -> Facts:
        """The tables, questions and answers, as `--json` prints them."""
        sheets = [
            sheet_facts(posed, number, style.language)
            for number, variant in enumerate(self._assignment.variants, 1)
            for posed, style in zip(variant, self._styles, strict=True)
        ]
        return {"sheets": sheets, "left_out": list(self._assignment.left_out)}

    def save(self, path: str | os.PathLike[str], **options: object) -> list[Path]:
        """Write a .pdf or .md file, and its solutions beside it. Takes `force`, and returns every path."""
        for name in options:
            if name in declared(Layout) or name in declared(Practice):
                raise InputError(f"save() takes only force. Give {name} to worksheet().")
        paths = self.write([user_path(path)], Saving(**dealt(options, declared(Saving))[0]))
        for note in self.notes_on(paths):
            warnings.warn(note, stacklevel=2)
        return paths

    def write(
        self, paths: Sequence[Path], saving: Saving, written: Callable[[Path], object] = lambda _: None
    ) -> list[Path]:
        """`written` hears of each file as soon as it is in place."""
        from splitviz.sheets.compose import compose  # these import matplotlib
        from splitviz.sheets.save import save_pairs

        document = partial(compose, self._assignment, self._styles)
        return save_pairs(document, paths, self._inputs, saving.force, written)

    def notes_on(self, written: Sequence[Path]) -> list[str]:
        """What the user should hear about the files beside those just written."""
        from splitviz.sheets.save import stale_figure_notes

        return stale_figure_notes(written, self._inputs)

    def summary(self) -> str:
        assignment, lines = self._assignment, []
        for posed, notes in zip(assignment.variants[0], assignment.notes, strict=True):
            if posed.is_practice:
                table: list[str] = [counts.rows(len(posed.scene.dataset))]
            else:
                table = DataScene.summary(posed.scene)  # a lesson's own phrases may tell an answer
            exercises = f"{len(posed.sheet.exercises)} exercises"
            lines.append(f"{posed.name}: {'; '.join([exercises, *table, *notes])}")
        if len(assignment.variants) > 1:
            lines.append(f"{len(assignment.variants)} variants, each starting on a new sheet")
        if assignment.left_out:
            lines.append(f"left out, having no worksheet: {', '.join(assignment.left_out)}")
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<Worksheet {self.summary()}>"


def worksheet(scene_or_file: str | os.PathLike[str] | type[Scene], /, **options: object) -> Worksheet:
    """For a scene or a lecture file. Options are those of `splitviz worksheet SCENE --help`."""
    if isinstance(scene_or_file, type):
        name = scene_or_file.__name__
        return Worksheet.of_lesson(name, lessons.checked_lesson(name, scene_or_file), options)
    if not isinstance(scene_or_file, str | os.PathLike):
        raise InputError(
            f"worksheet() takes a scene's name or a lecture file, not {type(scene_or_file).__name__}."
        )
    name = os.fspath(scene_or_file)
    if name.lower().endswith(".toml"):
        return Worksheet.of_lecture(user_path(name), options)
    return Worksheet.of_lesson(name, lessons.lesson_named(name), options)
