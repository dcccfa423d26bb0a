"""The worksheets of a lecture file's lessons."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from typing import Any

from splitviz.base.errors import InputError
from splitviz.base.waits import doing
from splitviz.data.sets.builtin import BUILTINS, Generated
from splitviz.lecture.clips import lessons_of
from splitviz.lecture.file import Entry, located, read_lecture
from splitviz.lecture.sound import silenced
from splitviz.lesson.builtin import WITH_A_WORKSHEET
from splitviz.lesson.by_hand import ByHand
from splitviz.lesson.options import declared
from splitviz.lesson.style import STYLE_OPTIONS
from splitviz.sheets.cells import MOST_FEATURES, MOST_ROWS
from splitviz.sheets.lessons import (
    Assignment,
    Posed,
    PracticeTables,
    lesson_named,
    on_own_table,
    scene_for_paper,
    those_with_a_worksheet,
)
from splitviz.sheets.options import DATA_OPTIONS, Layout, Practice

Options = Mapping[str, Any]


def read_course(path: Path, practice: Options, layout: Options) -> Assignment:
    """`layout` replaces what the file's [defaults] say, and its title that of the whole."""
    overrides = {name: layout[name] for name in STYLE_OPTIONS if layout.get(name)}
    file = read_lecture(path, overrides)
    title = file.title if layout.get("title") is None else layout["title"]
    lessons, left_out, inputs = [], [], [path.absolute()]
    for entry, options in lessons_of(path, silenced(file.entries)):
        inputs += [value for value in options.values() if isinstance(value, Path)]
        if entry.scene in WITH_A_WORKSHEET:
            lessons.append(_Lesson(entry, options, practice, layout))
        elif entry.scene not in left_out:
            left_out.append(entry.scene)
    if not lessons:
        raise InputError(f"No lesson of {path} has a worksheet. {those_with_a_worksheet()}")
    tables, numbers = PracticeTables(), range(1, Practice(**practice).variants + 1)
    variants = [[lesson.pose(tables, number) for lesson in lessons] for number in numbers]
    return Assignment(variants, [lesson.notes for lesson in lessons], title, left_out, inputs)


class _Lesson:
    """One clip, with as much of its table and its options as suits paper."""

    def __init__(self, entry: Entry, options: Options, practice: Options, layout: Options) -> None:
        self._entry, self._kind = entry, lesson_named(entry.scene)
        assert issubclass(self._kind, ByHand)
        self._data = {name: options[name] for name in DATA_OPTIONS if name in options}
        self._hand = {name: options[name] for name in self._kind.hand_options if name in options}
        self._is_logged = bool(options.get("log"))
        self._practice = Practice(**{"seed": options.get("seed") or 0, **practice})
        shown = {
            name: options[name] for name in declared(Layout) if options.get(name)
        }  # a section needs a title
        self._layout = Layout(**shown, paper=layout.get("paper", Layout.paper))
        self.notes: list[str] = []

    def pose(self, tables: PracticeTables, variant: int) -> Posed:
        lesson = self._entry.scene, self._kind
        with located(self._entry.origin), doing("setting the exercises", self._entry.origin):
            if variant > 1:
                return tables.pose(lesson, self._hand, self._layout, self._practice, variant)
            reason = self._why_not_its_table()
            if not reason:
                try:
                    return self._suited(
                        lambda hand: on_own_table(*lesson, {**self._data, **hand}, self._layout)
                    )
                except InputError as refusal:
                    reason = f"its own does not suit paper ({str(refusal).partition('. ')[0].rstrip('.')})"
            self.notes.append(f"a practice table, since {reason}")
            return self._suited(lambda hand: tables.pose(lesson, hand, self._layout, self._practice, variant))

    def _why_not_its_table(self) -> str:
        if self._practice.variants > 1:
            return "each group needs another"
        if isinstance(BUILTINS.get(str(self._data.get("data", self._kind.default_data))), Generated):
            return "its own is generated"
        if self._is_logged:
            return "its own has logarithms"
        # A table that cannot be read is a fault of the file, and is not passed over.
        dataset = scene_for_paper(self._kind, self._data).dataset
        is_large = len(dataset) > MOST_ROWS or len(dataset.features) > MOST_FEATURES
        return "its own is too large" if is_large else ""

    def _suited(self, pose: Callable[[Options], Posed]) -> Posed:
        """With as many of the clip's options as the worksheet takes."""
        for kept in _ever_fewer(self._hand):
            with suppress(InputError):
                return self._keeping(kept, pose(kept))
        return self._keeping({}, pose({}))

    def _keeping(self, kept: Options, posed: Posed) -> Posed:
        if dropped := [name for name in self._hand if name not in kept]:
            self.notes.append(f"without its {' and '.join(dropped)}, which did not suit")
        self._hand = dict(kept)
        return posed


def _ever_fewer(options: Options) -> Iterator[Options]:
    for count in range(len(options), 0, -1):
        yield from map(dict, combinations(options.items(), count))
